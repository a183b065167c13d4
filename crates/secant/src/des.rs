//! Triple-DES (FIPS 46-3) with no table that is indexed by the key or the data. Only old formats use it.
//!
//! Bits are numbered as in the standard: from 1, the most significant first.

use core::marker::PhantomData;

use aes::cipher::{
    Block, BlockCipherDecBackend, BlockCipherDecClosure, BlockCipherDecrypt, BlockCipherEncBackend,
    BlockCipherEncClosure, BlockCipherEncrypt, BlockSizeUser, InOut, Key, KeyInit, KeySizeUser,
    ParBlocksSizeUser,
    array::ArraySize,
    consts::{U1, U8},
};
use zeroize::Zeroizing;

/// The four rows of each S-box, with a hex digit for each column.
#[rustfmt::skip]
const S_BOXES: [[u64; 4]; 8] = [
    [0xe4d12fb83a6c5907, 0x0f74e2d1a6cb9538, 0x41e8d62bfc973a50, 0xfc8249175b3ea06d],
    [0xf18e6b34972dc05a, 0x3d47f28ec01a69b5, 0x0e7ba4d158c6932f, 0xd8a13f42b67c05e9],
    [0xa09e63f51dc7b428, 0xd709346a285ecbf1, 0xd6498f30b12c5ae7, 0x1ad069874fe3b52c],
    [0x7de3069a1285bc4f, 0xd8b56f03472c1ae9, 0xa690cb7df13e5284, 0x3f06a1d8945bc72e],
    [0x2c417ab6853fd0e9, 0xeb2c47d150fa3986, 0x421bad78f9c5630e, 0xb8c71e2d6f09a453],
    [0xc1af92680d34e75b, 0xaf427c9561de0b38, 0x9ef528c3704a1db6, 0x432c95fabe17608d],
    [0x4b2ef08d3c975a61, 0xd0b7491ae35c2f86, 0x14bdc37eaf680592, 0x6bd814a7950fe23c],
    [0xd2846fb1a93e50c7, 0x1fd8a374c56b0e92, 0x7b419ce206adf358, 0x21e74a8dfc90356b],
];

const IP: [u8; 64] = [
    58, 50, 42, 34, 26, 18, 10, 2, 60, 52, 44, 36, 28, 20, 12, 4, 62, 54, 46, 38, 30, 22, 14, 6,
    64, 56, 48, 40, 32, 24, 16, 8, 57, 49, 41, 33, 25, 17, 9, 1, 59, 51, 43, 35, 27, 19, 11, 3, 61,
    53, 45, 37, 29, 21, 13, 5, 63, 55, 47, 39, 31, 23, 15, 7,
];
const P: [u8; 32] = [
    16, 7, 20, 21, 29, 12, 28, 17, 1, 15, 23, 26, 5, 18, 31, 10, 2, 8, 24, 14, 32, 27, 3, 9, 19,
    13, 30, 6, 22, 11, 4, 25,
];
const PC_1: [u8; 56] = [
    57, 49, 41, 33, 25, 17, 9, 1, 58, 50, 42, 34, 26, 18, 10, 2, 59, 51, 43, 35, 27, 19, 11, 3, 60,
    52, 44, 36, 63, 55, 47, 39, 31, 23, 15, 7, 62, 54, 46, 38, 30, 22, 14, 6, 61, 53, 45, 37, 29,
    21, 13, 5, 28, 20, 12, 4,
];
const PC_2: [u8; 48] = [
    14, 17, 11, 24, 1, 5, 3, 28, 15, 6, 21, 10, 23, 19, 12, 4, 26, 8, 16, 7, 27, 20, 13, 2, 41, 52,
    31, 37, 47, 55, 30, 40, 51, 45, 33, 48, 44, 49, 39, 56, 34, 53, 46, 42, 50, 36, 29, 32,
];
const SHIFTS: [u8; 16] = [1, 1, 2, 2, 2, 2, 2, 2, 1, 2, 2, 2, 2, 2, 2, 1];

/// For each input of six bits, the outputs of all eight boxes, a hex digit each.
const OUTPUTS: [u32; 64] = {
    let (mut outputs, mut at) = ([0; 64], 0);
    while at < 8 * 64 {
        let (s_box, input) = (at / 64, at % 64);
        let row = S_BOXES[s_box][input >> 4 & 2 | input & 1];
        let digit = row >> (60 - 4 * (input >> 1 & 15)) & 15;
        outputs[input] = outputs[input] << 4 | digit as u32;
        at += 1;
    }
    outputs
};

const INVERSE_IP: [u8; 64] = {
    let (mut inverse, mut at) = ([0; 64], 0);
    while at < 64 {
        inverse[IP[at] as usize - 1] = at as u8 + 1;
        at += 1;
    }
    inverse
};

/// The key's bit for input j of a box is in word j / 4, in the box's hex digit, with the value 2^(j % 4).
type RoundKey = [u32; 2];

/// Encrypts, decrypts and encrypts under a key of `N` bytes. One of 8 or 16 is repeated, so 8 give plain DES.
pub(crate) struct TripleDes<N>(Zeroizing<[[RoundKey; 16]; 3]>, PhantomData<N>);

/// The bits at `places` of a value that has `width` of them.
#[inline(always)]
fn pick(value: u64, width: u8, places: &[u8]) -> u64 {
    let append = |picked: u64, place: &u8| picked << 1 | value >> (width - place) & 1;
    places.iter().fold(0, append)
}

fn schedule(key: u64, round_keys: &mut [RoundKey; 16]) {
    const HALF: u64 = (1 << 28) - 1;
    let mut halves = pick(key, 64, &PC_1);
    for (round_key, shift) in round_keys.iter_mut().zip(SHIFTS) {
        let rotated = |half: u64| (half << shift | half >> (28 - shift)) & HALF;
        halves = rotated(halves >> 28) << 28 | rotated(halves & HALF);
        for (at, place) in PC_2.iter().enumerate() {
            let (s_box, j, bit) = (at / 6, at % 6, (halves >> (56 - place)) as u32 & 1);
            round_key[j / 4] |= bit << (28 - 4 * s_box + j % 4);
        }
    }
}

/// The cipher function. It serves all boxes at once: each of the six input bits keeps one half of the
/// candidates for the output, under a mask that has a hex digit for each box.
fn f(right: u32, key: &RoundKey) -> u32 {
    let mut candidates = OUTPUTS;
    for j in 0..6 {
        // The expansion E gives box k, from 0, the bit 4k + j as its input j.
        let expanded = right.rotate_right((36 - j as u32) % 32);
        let bits = (expanded ^ key[j / 4] >> (j % 4)) & 0x1111_1111;
        let mask = (bits << 4).wrapping_sub(bits);
        let (if_clear, if_set) = candidates.split_at_mut(32 >> j);
        for (kept, other) in if_clear.iter_mut().zip(if_set) {
            *kept ^= mask & (*kept ^ *other);
        }
    }
    pick(candidates[0].into(), 32, &P) as u32
}

/// Between the three passes, IP and its inverse cancel.
fn crypt(keys: &[[RoundKey; 16]; 3], block: [u8; 8], decrypts: bool) -> [u8; 8] {
    let block = pick(u64::from_be_bytes(block), 64, &IP);
    let (mut left, mut right) = ((block >> 32) as u32, block as u32);
    for pass in 0..3 {
        let keys = &keys[if decrypts { 2 - pass } else { pass }];
        let is_backward = decrypts != (pass == 1);
        for round in 0..16 {
            let key = &keys[if is_backward { 15 - round } else { round }];
            (left, right) = (right, left ^ f(right, key));
        }
        (left, right) = (right, left);
    }
    pick(u64::from(left) << 32 | u64::from(right), 64, &INVERSE_IP).to_be_bytes()
}

impl<N: ArraySize> KeySizeUser for TripleDes<N> {
    type KeySize = N;
}

impl<N: ArraySize> KeyInit for TripleDes<N> {
    fn new(key: &Key<Self>) -> Self {
        let mut cipher = Self(Zeroizing::default(), PhantomData);
        for (round_keys, key) in cipher.0.iter_mut().zip(key.as_chunks().0.iter().cycle()) {
            schedule(u64::from_be_bytes(*key), round_keys);
        }
        cipher
    }
}

impl<N> BlockSizeUser for TripleDes<N> {
    type BlockSize = U8;
}

impl<N> ParBlocksSizeUser for TripleDes<N> {
    type ParBlocksSize = U1;
}

impl<N> BlockCipherEncrypt for TripleDes<N> {
    fn encrypt_with_backend(&self, work: impl BlockCipherEncClosure<BlockSize = U8>) {
        work.call(self);
    }
}

impl<N> BlockCipherEncBackend for TripleDes<N> {
    fn encrypt_block(&self, mut block: InOut<Block<Self>>) {
        *block.get_out() = crypt(&self.0, block.get_in().0, false).into();
    }
}

impl<N> BlockCipherDecrypt for TripleDes<N> {
    fn decrypt_with_backend(&self, work: impl BlockCipherDecClosure<BlockSize = U8>) {
        work.call(self);
    }
}

impl<N> BlockCipherDecBackend for TripleDes<N> {
    fn decrypt_block(&self, mut block: InOut<Block<Self>>) {
        *block.get_out() = crypt(&self.0, block.get_in().0, true).into();
    }
}

#[cfg(test)]
mod tests {
    use aes::cipher::consts::{U16, U24};

    use super::*;

    /// Each entry of each box is met about 150 times.
    fn agrees_with<Peer: KeyInit + BlockCipherEncrypt<BlockSize = U8>, N: ArraySize>() {
        for seed in 0..200u8 {
            let bytes = crate::Hash::Sha256.digest(&[seed]);
            let (key, plain) = (&bytes[..N::USIZE], bytes[24..].try_into().unwrap());
            let ours = TripleDes::<N>::new_from_slice(key).unwrap();
            let [mut found, mut expected]: [Block<Peer>; 2] = [plain; 2];
            BlockCipherEncrypt::encrypt_block(&ours, &mut found);
            (Peer::new_from_slice(key).unwrap()).encrypt_block(&mut expected);
            assert_eq!(found, expected);
            BlockCipherDecrypt::decrypt_block(&ours, &mut found);
            assert_eq!(found, plain);
        }
    }

    #[test]
    fn each_length_of_key_agrees_with_rustcrypto() {
        agrees_with::<::des::Des, U8>();
        agrees_with::<::des::TdesEde2, U16>();
        agrees_with::<::des::TdesEde3, U24>();
    }
}
