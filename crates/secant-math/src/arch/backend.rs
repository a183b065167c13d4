//! Which back end runs.

#[cfg(feature = "std")]
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

#[cfg(all(target_arch = "aarch64", feature = "std"))]
use super::aarch64::Neon;
#[cfg(x86_backends)]
use super::x86_64::{Adx, Avx512};

/// A family of kernels. Every back end gives the same bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// Plain Rust on 64- or 32-bit limbs.
    Portable,
    /// ADX, BMI2, AVX2 and PCLMULQDQ.
    Adx,
    /// AVX-512 with IFMA, VPCLMULQDQ and GFNI.
    Avx512,
    /// NEON and PMULL on AArch64, for binary fields. Prime fields are as in `Portable`.
    Neon,
    /// The lane code of `Avx512` over plain arrays, which any machine and valgrind can run.
    #[cfg(feature = "audit")]
    EmulatedLanes,
}

/// Why a back end cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BackendError {
    /// `SECANT_BACKEND` names no back end.
    Unknown,
    /// This processor or this build lacks the back end.
    Unsupported(Backend),
}

impl Backend {
    /// In the order of the declaration, so that a discriminant indexes it.
    pub const ALL: &[Self] = &[
        Self::Portable,
        Self::Adx,
        Self::Avx512,
        Self::Neon,
        #[cfg(feature = "audit")]
        Self::EmulatedLanes,
    ];

    /// The name that `SECANT_BACKEND` takes.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Adx => "adx",
            Self::Avx512 => "avx512",
            Self::Neon => "neon",
            #[cfg(feature = "audit")]
            Self::EmulatedLanes => "avx512-emulated",
        }
    }

    /// Whether this build can run the back end on this processor.
    pub fn is_supported(self) -> bool {
        match self {
            Self::Portable => true,
            #[cfg(x86_backends)]
            Self::Adx => Adx::detect().is_some(),
            #[cfg(x86_backends)]
            Self::Avx512 => Avx512::detect().is_some(),
            #[cfg(all(target_arch = "aarch64", feature = "std"))]
            Self::Neon => Neon::detect().is_some(),
            #[cfg(all(x86_backends, feature = "audit"))]
            Self::EmulatedLanes => true,
            _ => false,
        }
    }

    /// The back end in use: the one selected, else the one in `SECANT_BACKEND`, else the fastest.
    #[inline]
    pub fn active() -> Result<Self, BackendError> {
        #[cfg(feature = "std")]
        match Self::ALL.get(usize::from(SELECTED.load(Relaxed))) {
            Some(&backend) => Ok(backend),
            None => Self::select_from_environment(),
        }
        #[cfg(not(feature = "std"))]
        Ok(Self::Portable)
    }

    /// Switches the whole process to this back end.
    #[cfg(feature = "std")]
    pub fn select(self) -> Result<(), BackendError> {
        if !self.is_supported() {
            return Err(BackendError::Unsupported(self));
        }
        // SAFETY: support was checked just above.
        unsafe { self.select_unchecked() };
        Ok(())
    }

    /// # Safety
    /// The processor must be able to run the back end's instructions.
    #[cfg(feature = "std")]
    pub(super) unsafe fn select_unchecked(self) {
        SELECTED.store(self as u8, Relaxed);
    }

    #[cfg(feature = "std")]
    #[cold]
    fn select_from_environment() -> Result<Self, BackendError> {
        let backend = match std::env::var_os("SECANT_BACKEND") {
            Some(name) if !name.is_empty() => *Self::ALL
                .iter()
                .find(|backend| name.eq_ignore_ascii_case(backend.name()))
                .ok_or(BackendError::Unknown)?,
            _ => [Self::Avx512, Self::Adx, Self::Neon]
                .into_iter()
                .find(|backend| backend.is_supported())
                .unwrap_or(Self::Portable),
        };
        backend.select().map(|()| backend)
    }
}

/// An index into `Backend::ALL`, or past it before the first use.
#[cfg(feature = "std")]
static SELECTED: AtomicU8 = AtomicU8::new(u8::MAX);

/// The active back end, with the token that unlocks its instructions.
#[cfg(feature = "std")]
#[derive(Clone, Copy, Debug)]
pub enum Cpu {
    /// No special instructions.
    Portable,
    /// See [`Backend::Adx`].
    #[cfg(x86_backends)]
    Adx(Adx),
    /// See [`Backend::Avx512`].
    #[cfg(x86_backends)]
    Avx512(Avx512),
    /// See [`Backend::Neon`].
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
    /// The lane code over plain arrays.
    #[cfg(all(x86_backends, any(test, feature = "audit")))]
    EmulatedLanes,
}

#[cfg(x86_backends)]
impl Cpu {
    /// The token for ADX, if this back end includes it.
    pub(crate) fn adx(self) -> Option<Adx> {
        match self {
            Self::Adx(adx) => Some(adx),
            Self::Avx512(lanes) => Some(lanes.adx()),
            _ => None,
        }
    }
}

#[cfg(all(test, feature = "std"))]
impl Cpu {
    /// Everything that this machine can run.
    pub(crate) fn available() -> std::vec::Vec<Self> {
        let mut all = std::vec::Vec::new();
        all.extend([Self::Portable]);
        #[cfg(x86_backends)]
        {
            all.extend(Adx::detect().map(Self::Adx));
            all.extend(Avx512::detect().map(Self::Avx512));
            all.push(Self::EmulatedLanes);
        }
        #[cfg(target_arch = "aarch64")]
        all.extend(Neon::detect().map(Self::Neon));
        all
    }
}

/// The token of the active back end. A bad `SECANT_BACKEND` is reported when a key is made, so
/// here it only falls back.
#[cfg(feature = "std")]
#[inline]
pub fn cpu() -> Cpu {
    match Backend::active() {
        // SAFETY: a back end becomes active only once the processor is known to run it.
        #[cfg(x86_backends)]
        Ok(Backend::Adx) => Cpu::Adx(unsafe { Adx::assume() }),
        // SAFETY: as above.
        #[cfg(x86_backends)]
        Ok(Backend::Avx512) => Cpu::Avx512(unsafe { Avx512::assume() }),
        // SAFETY: as above.
        #[cfg(target_arch = "aarch64")]
        Ok(Backend::Neon) => Cpu::Neon(unsafe { Neon::assume() }),
        #[cfg(all(x86_backends, feature = "audit"))]
        Ok(Backend::EmulatedLanes) => Cpu::EmulatedLanes,
        _ => Cpu::Portable,
    }
}
