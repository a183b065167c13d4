//! The block ciphers of key files, all in CBC mode with PKCS#7 padding.

use cbc::cipher::{
    Block, BlockCipherDecrypt, BlockModeDecrypt, InnerIvInit, KeyInit,
    block_padding::{Padding, Pkcs7},
    consts::{U8, U16, U24},
};
use zeroize::Zeroizing;

use crate::{Error, des::TripleDes, format::text::Buffer};

#[derive(Clone, Copy)]
pub(super) enum Cipher {
    Aes128,
    Aes192,
    Aes256,
    Des,
    DesTwoKeys,
    DesThreeKeys,
    Rc2Bits40,
    Rc2Bits64,
    Rc2Bits128,
}

impl Cipher {
    /// By OpenSSL's name, in a `DEK-Info` header.
    pub fn named(name: &[u8]) -> Result<Self, Error> {
        use Cipher::*;
        [Aes128, Aes192, Aes256, Des, DesTwoKeys, DesThreeKeys]
            .into_iter()
            .find(|cipher| cipher.name().as_bytes().eq_ignore_ascii_case(name))
            .ok_or(Error::UnsupportedEncryption)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Aes128 => "aes-128-cbc",
            Self::Aes192 => "aes-192-cbc",
            Self::Aes256 => "aes-256-cbc",
            Self::Des => "des-cbc",
            Self::DesTwoKeys => "des-ede-cbc",
            Self::DesThreeKeys => "des-ede3-cbc",
            Self::Rc2Bits40 => "rc2-40-cbc",
            Self::Rc2Bits64 => "rc2-64-cbc",
            Self::Rc2Bits128 => "rc2-cbc",
        }
    }

    pub fn key_len(self) -> usize {
        match self {
            Self::Rc2Bits40 => 5,
            Self::Des | Self::Rc2Bits64 => 8,
            Self::Aes128 | Self::DesTwoKeys | Self::Rc2Bits128 => 16,
            Self::Aes192 | Self::DesThreeKeys => 24,
            Self::Aes256 => 32,
        }
    }

    pub fn block_len(self) -> usize {
        match self {
            Self::Aes128 | Self::Aes192 | Self::Aes256 => 16,
            _ => 8,
        }
    }

    /// `None` if the padding is wrong.
    pub fn decrypt(self, key: &[u8], iv: &[u8], data: &[u8]) -> Option<Buffer> {
        let decrypt = match self {
            Self::Aes128 => decrypt::<aes::Aes128>,
            Self::Aes192 => decrypt::<aes::Aes192>,
            Self::Aes256 => decrypt::<aes::Aes256>,
            Self::Des => decrypt::<TripleDes<U8>>,
            Self::DesTwoKeys => decrypt::<TripleDes<U16>>,
            Self::DesThreeKeys => decrypt::<TripleDes<U24>>,
            Self::Rc2Bits40 | Self::Rc2Bits64 | Self::Rc2Bits128 => decrypt::<rc2::Rc2>,
        };
        decrypt(key, iv, data)
    }
}

/// One block at a time: a key file has few, and the code for many at once takes seconds to compile.
fn decrypt<C: BlockCipherDecrypt + KeyInit>(key: &[u8], iv: &[u8], data: &[u8]) -> Option<Buffer> {
    let mut mode = cbc::Decryptor::inner_iv_slice_init(C::new_from_slice(key).ok()?, iv).ok()?;
    let mut plain = Zeroizing::new(data.to_vec());
    let (blocks, []) = Block::<C>::slice_as_chunks_mut(&mut plain) else {
        return None;
    };
    blocks
        .iter_mut()
        .for_each(|block| mode.decrypt_block(block));
    let len = Pkcs7::unpad_blocks(blocks).ok()?.len();
    plain.truncate(len);
    Some(plain)
}
