//! Curves from explicit parameters.

use secant_math::{Int, engine::Domain};
use sha2::{Digest, Sha512};

use super::{Curve, CurveParameters, Source, check};
use crate::{Backend, Bytes, Error};

#[cfg(all(feature = "alloc", not(target_has_atomic = "ptr")))]
pub(super) use alloc::rc::Rc as Arc;
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
pub(super) use alloc::sync::Arc;

/// A valid curve that equals none of the catalogue.
pub(super) struct Custom {
    pub domain: Domain,
    /// A hash of every value of the domain.
    pub fingerprint: [u8; 32],
    #[cfg(feature = "alloc")]
    pub seed: super::Seed,
}

/// Room for one custom curve where there is no heap. See [`Curve::from_parameters_in`].
#[derive(Default)]
pub struct CurveStorage(Option<Custom>);

impl CurveStorage {
    /// Empty storage.
    pub const fn new() -> Self {
        Self(None)
    }
}

impl Curve {
    /// The named curve with these values, the generator included; or else a custom curve, if the
    /// parameters are valid and neither anomalous nor of small embedding degree. The seed plays no
    /// part: [`CurveParameters::check`] tests it.
    #[cfg(feature = "alloc")]
    pub fn from_parameters(parameters: &CurveParameters) -> Result<Self, Error> {
        Self::named_or_custom(parameters, |custom| Source::Shared(Arc::new(custom)))
    }

    /// Validates parameters as `from_parameters` does, and keeps a custom curve in `storage` for
    /// good instead of on the heap.
    ///
    /// ```
    /// use secant::{Curve, CurveParameters, CurveStorage, SecretKey};
    ///
    /// // Firmware takes this from a static cell.
    /// let storage: &'static mut CurveStorage = Box::leak(Box::default());
    /// let parameters = CurveParameters::prime(&[17], &[2], &[2], &[3, 5], &[19])?;
    /// let curve = Curve::from_parameters_in(&parameters, storage)?;
    /// let key = SecretKey::from_bytes(curve, &[2])?;
    /// assert_eq!(*key.public_key().to_sec1(false), [4, 6, 3]);
    /// # Ok::<(), secant::Error>(())
    /// ```
    pub fn from_parameters_in(
        parameters: &CurveParameters,
        storage: &'static mut CurveStorage,
    ) -> Result<Self, Error> {
        Self::named_or_custom(parameters, |custom| {
            Source::Stored(storage.0.insert(custom))
        })
    }

    fn named_or_custom(
        parameters: &CurveParameters,
        keep: impl FnOnce(Custom) -> Source,
    ) -> Result<Self, Error> {
        Backend::active()?;
        if let Some(named) = parameters.named() {
            return Ok(named);
        }
        let domain = check::sound_domain(&parameters.values)?;
        Ok(Self(keep(Custom {
            fingerprint: fingerprint(&domain),
            domain,
            #[cfg(feature = "alloc")]
            seed: parameters.seed.clone(),
        })))
    }
}

fn fingerprint(domain: &Domain) -> [u8; 32] {
    let width = (domain.field_bytes() + 1).min(Int::MAX_BYTES);
    let mut hash = Sha512::new_with_prefix([domain.is_binary().into(), width as u8]);
    let g = domain.generator();
    // These determine n and the cofactor.
    for value in [domain.modulus(), domain.a(), domain.b(), &g.x, &g.y] {
        hash.update(&*Bytes::new().with_int(value, width));
    }
    let digest = hash.finalize();
    core::array::from_fn(|index| digest[index])
}
