//! The armour of private keys. The `pgp` crate's base64 and checksum would index tables by their bytes.

use secant::text;
use zeroize::Zeroizing;

use crate::files::Buffer;

pub const BEGIN: &[u8] = b"-----BEGIN PGP PRIVATE KEY BLOCK-----\n\n";
const END: &[u8] = b"-----END PGP PRIVATE KEY BLOCK-----\n";

const LINE_DIGITS: usize = 64;

pub fn armored(packets: &[u8]) -> Buffer {
    let (digits, checksum) = (text::to_base64(packets), text::to_base64(&crc24(packets)));
    let mut parts = vec![BEGIN];
    let lines = digits.as_bytes().chunks(LINE_DIGITS);
    parts.extend(lines.flat_map(|line| [line, b"\n"]));
    parts.extend([b"=", checksum.as_bytes(), b"\n", END]);
    Zeroizing::new(parts.concat())
}

/// The packets of what follows [`BEGIN`] in a block that has no headers.
pub fn decoded(rest: &[u8]) -> Option<Buffer> {
    let digits = match rest.strip_suffix(END)?.trim_ascii_end() {
        // A checksum that was not on a line of its own.
        [digits @ .., b'=', _, _, _, last] if *last != b'=' => digits,
        digits => digits,
    };
    // The library would read these as the digits of another alphabet.
    let is_foreign = digits.contains(&b'-') || digits.contains(&b'_');
    text::decode_base64(digits).filter(|_| !is_foreign)
}

/// RFC 9580, 6.1.1, a bit at a time.
fn crc24(bytes: &[u8]) -> [u8; 3] {
    const POLYNOMIAL: u32 = 0x186_4cfb;
    let mut crc = 0xb7_04ce;
    for &byte in bytes {
        crc ^= u32::from(byte) << 16;
        for _ in 0..8 {
            // Hidden from the optimiser, which could make a branch or a table of it.
            let mask = std::hint::black_box((crc >> 23).wrapping_neg());
            crc = crc << 1 ^ POLYNOMIAL & mask;
        }
    }
    let [_, low @ ..] = crc.to_be_bytes();
    low
}
