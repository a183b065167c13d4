//! A prepared key as bytes, which a host writes and firmware keeps in flash. `docs/formats.md` has the layout.
//!
//! It holds a comb (Lim and Lee, "More flexible exponentiation with precomputation", 1994) for the generator and
//! one for the key. The points are plain numbers, so the same bytes serve every build on every processor.

use core::fmt;

use secant_engine::{self as engine, Affine, Domain, Int, Term};

use super::verify::verdict;
use crate::{Backend, Curve, Error, PublicKey, Signature, bytes::room};

const VERSION: u8 = 1;
/// The version, and the curve's tag.
const HEADER_LEN: usize = 9;
const CHECKSUM_LEN: usize = 4;

/// A scalar is cut into this many runs of bits, and a column takes one bit of each.
const TEETH: usize = 5;
/// The points of a comb: one for each column but that of zeros.
const POINTS: usize = (1 << TEETH) - 1;
/// With fewer, a point of a comb could be the identity.
const LEAST_ORDER_BITS: usize = 32;

/// A public key with its multiples, in bytes that were prepared ahead of time. It gives the verdicts of the key in
/// about two thirds of the time, and needs no memory but the stack.
///
/// Whoever can change the bytes can forge signatures, as with any key. A checksum finds accidents.
///
/// ```
/// use secant::{Curve, FlashKey, Hash, SecretKey};
///
/// let key = SecretKey::from_bytes(Curve::P256, &[7; 32])?;
/// let mut buffer = [0; 3981];
/// let bytes = FlashKey::write(&key.public_key(), &mut buffer)?;
///
/// let digest = Hash::Sha256.digest(b"image");
/// let signature = key.sign_digest_deterministic(&digest, Hash::Sha256);
/// FlashKey::from_bytes(Curve::P256, bytes)?.verify_digest(&digest, &signature)?;
/// # Ok::<(), secant::Error>(())
/// ```
#[derive(Clone)]
pub struct FlashKey<'a> {
    curve: Curve,
    points: &'a [u8],
}

impl<'a> FlashKey<'a> {
    /// The bytes in a prepared key on `curve`: 3,981 on P-256.
    pub fn size(curve: &Curve) -> usize {
        HEADER_LEN + 2 * POINTS * 2 * curve.field_bytes() + CHECKSUM_LEN
    }

    /// Prepares `key` at the start of `buffer`, and returns that part. It takes as long as some fifty verifications.
    ///
    /// # Errors
    ///
    /// [`Error::BufferTooSmall`] below [`size`](Self::size), or [`Error::UnsupportedParameters`] on a toy curve.
    pub fn write(key: &PublicKey, buffer: &'a mut [u8]) -> Result<&'a [u8], Error> {
        let (domain, width) = (key.curve.domain(), key.curve.field_bytes());
        if domain.order_bits() < LEAST_ORDER_BITS {
            let what = "an order of fewer than 32 bits, too few for a prepared key";
            return Err(Error::UnsupportedParameters { what });
        }
        let bytes = room(buffer, Self::size(&key.curve))?;
        let (body, checksum) = bytes.split_at_mut(bytes.len() - CHECKSUM_LEN);
        let (start, points) = body.split_at_mut(HEADER_LEN);
        start.copy_from_slice(&header(domain));
        for (place, point) in points.chunks_exact_mut(2 * width).enumerate() {
            let (base, mut scalar) = ([domain.generator(), &key.point][place / POINTS], Int::ZERO);
            for tooth in (0..TEETH).filter(|tooth| (place % POINTS + 1) >> tooth & 1 == 1) {
                scalar.set_bit(tooth * spacing(domain));
            }
            let multiple = engine::sum_vartime(domain, &Int::ZERO, &[Term::new(&scalar, base)]);
            let Affine { x, y } =
                multiple.expect("the scalar is positive, and has fewer bits than n");
            x.write_be_bytes(&mut point[..width]);
            y.write_be_bytes(&mut point[width..]);
        }
        checksum.copy_from_slice(&checksum_of(body));
        Ok(bytes)
    }

    /// Takes what [`write`](Self::write) made for a key on `curve`.
    ///
    /// # Errors
    ///
    /// [`Error::MalformedPreparedKey`] for any other bytes.
    #[inline]
    pub fn from_bytes(curve: Curve, bytes: &'a [u8]) -> Result<Self, Error> {
        Backend::active()?;
        if let Some((body, checksum)) = bytes.split_last_chunk()
            && let Some((start, points)) = body.split_first_chunk()
            && bytes.len() == Self::size(&curve)
            && *start == header(curve.domain())
            && *checksum == checksum_of(body)
        {
            return Ok(Self { curve, points });
        }
        Err(Error::MalformedPreparedKey)
    }

    /// As [`PublicKey::verify`].
    pub fn verify(&self, message: &[u8], signature: &Signature) -> Result<(), Error> {
        self.verify_digest(&self.curve.default_digest(message), signature)
    }

    /// As [`PublicKey::verify_digest`].
    pub fn verify_digest(&self, digest: &[u8], signature: &Signature) -> Result<(), Error> {
        self.curve.require_same(&signature.curve)?;
        let (domain, e) = (self.curve.domain(), self.curve.scalar_of_digest(digest)?);
        let (equation, spacing) = (signature.equation(&e), spacing(domain));
        let scalars = equation.quotients_vartime(domain);
        let addend = |column: usize, comb: usize| {
            let bit = |tooth| usize::from(scalars[comb % 2].bit_vartime(tooth * spacing + column));
            let teeth: usize = (0..TEETH).map(|tooth| bit(tooth) << tooth).sum();
            self.point(comb * POINTS + teeth.checked_sub(1)?)
        };
        let point = engine::grid_sum_vartime(domain, [spacing, 2], &addend);
        verdict(
            point.is_some_and(|point| {
                equation.accepts_vartime(domain, &point, signature.known.get())
            }),
        )
    }

    fn point(&self, place: usize) -> Option<Affine> {
        let width = self.curve.field_bytes();
        let coordinate = |index: usize| {
            let value = Int::from_low_be_words(self.points.get(index * width..)?.get(..width)?);
            self.curve
                .domain()
                .is_element_vartime(&value)
                .then_some(value)
        };
        Some(Affine {
            x: coordinate(2 * place)?,
            y: coordinate(2 * place + 1)?,
        })
    }
}

impl fmt::Debug for FlashKey<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FlashKey")
            .field("curve", &self.curve)
            .finish_non_exhaustive()
    }
}

/// The bits in each run of a scalar.
fn spacing(domain: &Domain) -> usize {
    domain.order_bits().div_ceil(TEETH)
}

fn header(domain: &Domain) -> [u8; HEADER_LEN] {
    let mut header = [VERSION; _];
    header[1..].copy_from_slice(&domain.tag().to_be_bytes());
    header
}

/// FNV-1a. Points of erased or half-written flash lie on other curves, where signatures can be forged.
fn checksum_of(bytes: &[u8]) -> [u8; CHECKSUM_LEN] {
    let mut sum = 0x811c_9dc5_u32;
    for &byte in bytes {
        sum = (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    }
    sum.to_be_bytes()
}
