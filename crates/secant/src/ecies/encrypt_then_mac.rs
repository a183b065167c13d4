//! A cipher, then an HMAC of its output and the label.

use core::marker::PhantomData;

use aes::cipher::{
    BlockCipherDecrypt, BlockCipherEncrypt, BlockModeDecrypt, BlockModeEncrypt, InnerIvInit,
    StreamCipher, StreamCipherCoreWrapper, block_padding::Pkcs7, consts::U16,
};
use ctr::CtrFlavor;
use hmac::{KeyInit, Mac};

use super::{
    Exchange,
    kdf::{Kdf, MAX_KEY},
    x963::Dem,
};
use crate::{Error, bytes::room};

pub(super) struct EncryptThenMac<C, M> {
    pub cipher: C,
    pub mac: PhantomData<fn() -> M>,
    pub mac_key_len: usize,
    pub tag_len: usize,
    /// Whether the label's length in bits follows it into the MAC. Otherwise nothing marks where
    /// the ciphertext ends and the label begins.
    pub macs_label_len: bool,
}

/// A cipher takes its key from the KDF before the MAC does, or its whole key stream after.
pub(super) trait Cipher: Sync {
    type Keyed;

    fn padding(&self, _message_len: usize) -> usize {
        0
    }

    fn key(&self, keys: &mut Kdf) -> Self::Keyed;

    /// `body` has room for exactly the message and its padding.
    fn encrypt(keyed: Self::Keyed, keys: &mut Kdf, message: &[u8], body: &mut [u8]);

    /// Gives the length of the message. `out` is as long as `body`.
    fn decrypt(keyed: Self::Keyed, keys: &mut Kdf, body: &[u8], out: &mut [u8]) -> Option<usize> {
        Self::encrypt(keyed, keys, body, out);
        Some(body.len())
    }
}

impl<C: Cipher, M: Mac + KeyInit> EncryptThenMac<C, M> {
    pub fn start(&self, keys: &mut Kdf) -> (C::Keyed, M) {
        let cipher = self.cipher.key(keys);
        let key = keys.take::<MAX_KEY>(self.mac_key_len);
        let mac = M::new_from_slice(&key.0[..self.mac_key_len]);
        (cipher, mac.expect("HMAC takes a key of any length"))
    }

    /// `mac` has taken the body.
    pub fn write_tag(&self, mac: M, label: &[u8], tag: &mut [u8]) {
        let whole = self.with_label(mac, label).finalize();
        tag.copy_from_slice(&whole.as_bytes()[..self.tag_len]);
    }

    /// `mac` has taken the body.
    pub fn check_tag(&self, mac: M, label: &[u8], tag: &[u8]) -> Result<(), Error> {
        let matches = self.with_label(mac, label).verify_truncated_left(tag);
        if matches.is_ok() && tag.len() == self.tag_len {
            Ok(())
        } else {
            Err(Error::BadCiphertext)
        }
    }

    fn with_label(&self, mut mac: M, label: &[u8]) -> M {
        mac.update(label);
        if self.macs_label_len {
            mac.update(&(8 * label.len() as u64).to_be_bytes());
        }
        mac
    }
}

impl<C: Cipher, M: Mac + KeyInit> Dem for EncryptThenMac<C, M> {
    fn overhead(&self, message_len: usize) -> usize {
        self.cipher.padding(message_len) + self.tag_len
    }

    fn seal(
        &self,
        keys: &mut Kdf,
        exchange: &Exchange,
        message: &[u8],
        sealed: &mut [u8],
    ) -> Result<(), Error> {
        let (body, tag) = sealed.split_at_mut(sealed.len() - self.tag_len);
        let (cipher, mac) = self.start(keys);
        C::encrypt(cipher, keys, message, body);
        self.write_tag(mac.chain_update(body), exchange.label, tag);
        Ok(())
    }

    fn open(
        &self,
        keys: &mut Kdf,
        exchange: &Exchange,
        sealed: &[u8],
        out: &mut [u8],
    ) -> Result<usize, Error> {
        let (body, tag) = sealed.split_at(sealed.len().saturating_sub(self.tag_len));
        let (cipher, mac) = self.start(keys);
        self.check_tag(mac.chain_update(body), exchange.label, tag)?;
        let out = room(out, body.len())?;
        C::decrypt(cipher, keys, body, out).ok_or_else(|| {
            out.fill(0);
            Error::BadCiphertext
        })
    }
}

/// Counter mode. `F` says how many of the block's last bits count; they wrap with no carry.
pub(super) struct Ctr<B, F> {
    pub mode: PhantomData<fn() -> (B, F)>,
    /// Whether the first counter follows the key in the KDF's output. Otherwise it is zero.
    pub derives_counter: bool,
}

impl<B: BlockCipherEncrypt<BlockSize = U16> + KeyInit, F: CtrFlavor<U16>> Cipher for Ctr<B, F> {
    type Keyed = StreamCipherCoreWrapper<ctr::CtrCore<B, F>>;

    fn key(&self, keys: &mut Kdf) -> Self::Keyed {
        let block_cipher = keys.key();
        let counter = keys.take::<16>(if self.derives_counter { 16 } else { 0 });
        Self::Keyed::from_core(ctr::CtrCore::inner_iv_init(
            block_cipher,
            (&counter.0).into(),
        ))
    }

    fn encrypt(mut keyed: Self::Keyed, _: &mut Kdf, message: &[u8], body: &mut [u8]) {
        keyed.apply_keystream_b2b(message, body);
    }
}

/// CBC with the padding of PKCS#7.
pub(super) struct Cbc<B> {
    pub block_cipher: PhantomData<fn() -> B>,
    /// Every byte of the IV.
    pub iv_byte: u8,
}

impl<B: BlockCipherEncrypt + BlockCipherDecrypt + KeyInit> Cipher for Cbc<B> {
    type Keyed = (B, aes::cipher::Block<B>);

    fn padding(&self, message_len: usize) -> usize {
        B::block_size() - message_len % B::block_size()
    }

    fn key(&self, keys: &mut Kdf) -> Self::Keyed {
        (keys.key(), aes::cipher::Array::from_fn(|_| self.iv_byte))
    }

    fn encrypt((cipher, iv): Self::Keyed, _: &mut Kdf, message: &[u8], body: &mut [u8]) {
        cbc::Encryptor::inner_iv_init(cipher, &iv)
            .encrypt_padded_b2b::<Pkcs7>(message, body)
            .expect("the body has room for the padding");
    }

    /// The tag has been checked, so the padding is no oracle.
    fn decrypt(
        (cipher, iv): Self::Keyed,
        _: &mut Kdf,
        body: &[u8],
        out: &mut [u8],
    ) -> Option<usize> {
        let message =
            cbc::Decryptor::inner_iv_init(cipher, &iv).decrypt_padded_b2b::<Pkcs7>(body, out);
        message.ok().map(<[u8]>::len)
    }
}

/// The KDF's output as the key stream.
pub(super) struct Xor;

impl Cipher for Xor {
    type Keyed = ();

    fn key(&self, _: &mut Kdf) {}

    fn encrypt((): (), keys: &mut Kdf, message: &[u8], body: &mut [u8]) {
        body.copy_from_slice(message);
        keys.xor_into(body);
    }
}
