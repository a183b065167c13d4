//! From a seed to a field and to candidate curves over it (ANSI X9.62-1998, A.3.3).

use secant::{CurveParameters, Hash, seed};

use super::gp::{Gp, hex, trouble};
use crate::failure::Failure;

/// The length of the seeds that X9.62's curves have.
pub const SEED_BYTES: usize = 20;

pub enum Field {
    /// Big-endian.
    Prime(Vec<u8>),
    /// The degree, and the middle exponents of the polynomial.
    Binary(usize, Vec<usize>),
}

impl Field {
    /// The first prime that is 3 modulo 4 from a point that the seed gives. That point starts with
    /// the bits 110, so that neither p nor n can have another length.
    pub fn prime(gp: &mut Gp, bits: usize, seed: &[u8]) -> Result<Self, Failure> {
        let low = hex(&seed::binary_b(&derive(seed, "field", 0), bits - 3));
        let [p] = integers(gp.ask(&format!("prime_from(3 * 2^{} + 0x{low})", bits - 2))?)?;
        Ok(Self::Prime(p))
    }

    pub fn binary(gp: &mut Gp, m: usize) -> Result<Self, Failure> {
        let middle = gp.ask(&format!("lowest_polynomial({m})"))?;
        Ok(Self::Binary(
            m,
            middle.iter().map(|e| small(e) as usize).collect(),
        ))
    }

    /// Candidate number `index`, if its order is prime, or twice or four times a prime in a
    /// binary field.
    pub fn try_candidate(
        &self,
        gp: &mut Gp,
        seed: &[u8],
        index: u64,
    ) -> Result<Option<CurveParameters>, Failure> {
        let seed = derive(seed, "curve", index);
        let (call, width) = match self {
            Self::Prime(p) => {
                let r = hex(&seed::prime_ratio(&seed, p));
                (format!("prime_curve(0x{}, 0x{r})", hex(p)), p.len())
            }
            Self::Binary(m, middle) => {
                let b = hex(&seed::binary_b(&seed, *m));
                (
                    format!("binary_curve({m}, {middle:?}, 0x{b})"),
                    m.div_ceil(8),
                )
            }
        };
        let answer = gp.ask(&call)?;
        if answer.is_empty() {
            return Ok(None);
        }
        let [a, b, x, y, n, h] = integers(answer)?;
        let padded = |value: &[u8]| [&vec![0; width.saturating_sub(value.len())], value].concat();
        let generator = [vec![4], padded(&x), padded(&y)].concat();
        let parameters = match self {
            Self::Prime(p) => CurveParameters::prime(p, &a, &b, &generator, &n),
            Self::Binary(m, middle) => CurveParameters::binary(*m, middle, &a, &b, &generator, &n),
        }?;
        Ok(Some(parameters.with_cofactor(small(&h)).with_seed(&seed)))
    }
}

/// The first bytes of SHA-256(purpose ‖ index ‖ seed), with the index in eight bytes, big-endian.
fn derive(seed: &[u8], purpose: &str, index: u64) -> Vec<u8> {
    let input = [purpose.as_bytes(), &index.to_be_bytes(), seed].concat();
    Hash::Sha256.digest(&input)[..SEED_BYTES].to_vec()
}

fn integers<const N: usize>(answer: Vec<Vec<u8>>) -> Result<[Vec<u8>; N], Failure> {
    answer
        .try_into()
        .map_err(|_| trouble("gave an answer that cannot be read"))
}

fn small(bytes: &[u8]) -> u32 {
    bytes
        .iter()
        .fold(0, |sum, &byte| (sum << 8) | u32::from(byte))
}
