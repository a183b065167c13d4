//! Which implementation of the arithmetic runs.

use core::fmt;

use secant_math::BackendError;

use crate::Error;

/// An implementation of the arithmetic. Every back end gives the same bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// Plain Rust, for any CPU.
    Portable,
    /// x86-64 with ADX, BMI2 and AVX2.
    Adx,
    /// x86-64 with AVX-512 IFMA.
    Avx512,
    /// 64-bit Arm with PMULL, which serves binary curves.
    Neon,
    /// The lane code over plain arrays. Only builds for this project's own checks have it.
    #[doc(hidden)]
    EmulatedLanes,
}

impl Backend {
    /// The back end in use: the one that the environment variable `SECANT_BACKEND` names, or else
    /// the fastest that this CPU has. The variable is read once.
    ///
    /// # Errors
    ///
    /// If the variable names no back end, or one that cannot run here. Every constructor of a key
    /// then fails in the same way.
    #[inline]
    pub fn active() -> Result<Self, Error> {
        match secant_math::Backend::active() {
            Ok(backend) => Ok(Self::from_math(backend)),
            Err(BackendError::Unknown) => Err(Error::UnknownBackend),
            Err(BackendError::Unsupported(backend)) => {
                Err(Error::UnsupportedBackend(Self::from_math(backend)))
            }
        }
    }

    /// Its name, as `SECANT_BACKEND` takes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Adx => "adx",
            Self::Avx512 => "avx512",
            Self::Neon => "neon",
            Self::EmulatedLanes => "avx512-emulated",
        }
    }

    fn from_math(backend: secant_math::Backend) -> Self {
        match backend {
            secant_math::Backend::Portable => Self::Portable,
            secant_math::Backend::Adx => Self::Adx,
            secant_math::Backend::Avx512 => Self::Avx512,
            secant_math::Backend::Neon => Self::Neon,
            _ => Self::EmulatedLanes,
        }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
