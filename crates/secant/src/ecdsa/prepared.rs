//! Keys that verify often enough to repay a table.

use core::fmt;

#[cfg(feature = "std")]
use secant_engine::columns::{LaneTable, Planner};
use secant_engine::{Plan, PointTable, tables};

use super::verify::verdict;
use crate::{Curve, Error, PublicKey, Signature};

/// A public key with a table of its multiples. It gives the verdicts of the key, sooner.
///
/// The caller bounds the table's size. The smallest holds one point beside the key, and helps most
/// with signatures that have a hint. The largest leaves verification almost no doublings.
///
/// ```
/// # #[cfg(feature = "std")] {
/// use secant::{Curve, SecretKey};
///
/// let key = SecretKey::generate(Curve::P256)?;
/// let prepared = key.public_key().prepare();
/// prepared.verify(b"reading 42", &key.sign(b"reading 42")?)?;
/// # }
/// # Ok::<(), secant::Error>(())
/// ```
pub struct PreparedKey {
    key: PublicKey,
    table: Multiples,
}

enum Multiples {
    None,
    Stored(Plan, &'static [u8]),
    #[cfg(feature = "alloc")]
    Owned(Plan, alloc::boxed::Box<[u8]>),
    #[cfg(feature = "std")]
    Lanes(LaneTable),
}

#[cfg(feature = "alloc")]
impl PublicKey {
    /// The key with its largest table, of up to 330 kB on P-256 and 1.6 MB on P-521.
    pub fn prepare(&self) -> PreparedKey {
        PreparedKey::new(self, usize::MAX)
    }
}

impl PreparedKey {
    /// The key with the fastest table of at most `size` bytes. Below [`least_size`](Self::least_size)
    /// it has none.
    #[cfg(feature = "alloc")]
    pub fn new(key: &PublicKey, size: usize) -> Self {
        let (domain, with) = (key.curve.domain(), |table| Self::with(key, table));
        #[cfg(feature = "std")]
        if let Some(table) = LaneTable::new_vartime(&Planner::new(domain), &key.point, size) {
            return with(Multiples::Lanes(table));
        }
        with(Plan::within(domain, size).map_or(Multiples::None, |plan| {
            let mut bytes = alloc::vec![0; plan.size()].into_boxed_slice();
            tables::fill_vartime(domain, &key.point, &plan, &mut bytes);
            Multiples::Owned(plan, bytes)
        }))
    }

    /// As `new`, with the table in `buffer` for good instead of on the heap.
    ///
    /// ```
    /// use secant::{Curve, Hash, PreparedKey, SecretKey};
    ///
    /// let key = SecretKey::from_bytes(Curve::P256, &[7; 32])?;
    /// // Firmware takes this from a static cell.
    /// let buffer: &'static mut [u8] = Box::leak(Box::new([0; 2048]));
    /// let prepared = PreparedKey::in_buffer(&key.public_key(), buffer);
    /// let digest = Hash::Sha256.digest(b"image");
    /// prepared.verify_digest(&digest, &key.sign_digest_deterministic(&digest, Hash::Sha256))?;
    /// # Ok::<(), secant::Error>(())
    /// ```
    pub fn in_buffer(key: &PublicKey, buffer: &'static mut [u8]) -> Self {
        let domain = key.curve.domain();
        let table = Plan::within(domain, buffer.len()).map_or(Multiples::None, |plan| {
            tables::fill_vartime(domain, &key.point, &plan, buffer);
            Multiples::Stored(plan, buffer)
        });
        Self::with(key, table)
    }

    fn with(key: &PublicKey, table: Multiples) -> Self {
        Self {
            key: key.clone(),
            table,
        }
    }

    /// The bytes in the smallest table for a key on `curve`. It is 0 on a toy curve, which has none.
    pub fn least_size(curve: &Curve) -> usize {
        Plan::least(curve.domain()).map_or(0, |plan| plan.size())
    }

    /// The bytes in this key's table.
    pub fn size(&self) -> usize {
        match &self.table {
            Multiples::None => 0,
            Multiples::Stored(plan, _) => plan.size(),
            #[cfg(feature = "alloc")]
            Multiples::Owned(plan, _) => plan.size(),
            #[cfg(feature = "std")]
            Multiples::Lanes(table) => table.size(),
        }
    }

    /// The key.
    pub fn public_key(&self) -> &PublicKey {
        &self.key
    }

    /// As [`PublicKey::verify`].
    pub fn verify(&self, message: &[u8], signature: &Signature) -> Result<(), Error> {
        self.verify_digest(&self.key.curve.default_digest(message), signature)
    }

    /// As [`PublicKey::verify_digest`].
    pub fn verify_digest(&self, digest: &[u8], signature: &Signature) -> Result<(), Error> {
        self.key.curve.require_same(&signature.curve)?;
        let (domain, key, known) = (
            self.key.curve.domain(),
            &self.key.point,
            signature.known.get(),
        );
        let e = self.key.curve.scalar_of_digest(digest)?;
        let equation = signature.equation(&e);
        let table = match &self.table {
            Multiples::None => None,
            Multiples::Stored(plan, bytes) => Some(PointTable { plan, bytes }),
            #[cfg(feature = "alloc")]
            Multiples::Owned(plan, bytes) => Some(PointTable { plan, bytes }),
            // ECDSA* also needs the y of the sum, which the lanes leave without its sign.
            #[cfg(feature = "std")]
            Multiples::Lanes(table) => {
                if matches!(known, super::Known::Nothing | super::Known::Hint(_))
                    && let Some(is_valid) = table.sum_has_x_vartime(
                        domain,
                        equation.quotients_vartime(domain).each_ref(),
                        &signature.r,
                    )
                {
                    return verdict(is_valid);
                }
                None
            }
        };
        verdict(equation.holds_vartime(domain, (key, table.as_ref()), known))
    }
}

impl fmt::Debug for PreparedKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PreparedKey")
            .field("key", &self.key)
            .field("size", &self.size())
            .finish()
    }
}
