//! Chooses the code that serves a curve, once per operation.
//!
//! With `std` that is unrolled code for the curve's size, or a tuned engine for the active back
//! end. Without it there is one compact engine, called directly so that the linker can drop the
//! operations that a program does not use.

use super::Domain;
use super::prime::Prime;
#[cfg(feature = "std")]
use {
    super::{Engine, domain::Tuning, p256},
    crate::arch::{self, Cpu},
};

/// Evaluates `$body` with `$field` bound to the Montgomery field of `$modulus`.
#[cfg(feature = "std")]
macro_rules! with_field {
    ($modulus:expr, |$field:ident| $body:expr) => {
        with_field!($modulus, |$field| $body, classes 0 1 2 3 4)
    };
    ($modulus:expr, |$field:ident| $body:expr, classes $($class:literal)*) => {{
        use $crate::{engine::domain::SIZE_CLASSES, field::prime::Montgomery, word::words_for};
        match $modulus.limbs() {
            $(len if len == words_for(SIZE_CLASSES[$class]) => {
                let $field = Montgomery::<{ words_for(SIZE_CLASSES[$class]) }>::new($modulus);
                $body
            })*
            _ => unreachable!("a domain is built for a size class"),
        }
    }};
}

#[cfg(not(feature = "std"))]
macro_rules! with_field {
    ($modulus:expr, |$field:ident| $body:expr) => {{
        let $field = $crate::field::prime::Compact::new($modulus);
        $body
    }};
}

pub(super) use with_field;

#[cfg(feature = "std")]
pub(super) fn with_engine<R>(domain: &Domain, operation: impl FnOnce(&dyn Engine) -> R) -> R {
    with_engine_on(arch::cpu(), domain, operation)
}

#[cfg(feature = "std")]
pub(super) fn with_engine_on<R>(
    cpu: Cpu,
    domain: &Domain,
    operation: impl FnOnce(&dyn Engine) -> R,
) -> R {
    match domain.tuning {
        Tuning::P256 => p256::with_engine(cpu, operation),
        Tuning::Generic => with_field!(&domain.p, |field| operation(&Prime::new(domain, field))),
    }
}

#[cfg(not(feature = "std"))]
pub(super) fn with_engine<'a, R>(
    domain: &'a Domain,
    operation: impl FnOnce(&Prime<'a, crate::field::prime::Compact<'a>>) -> R,
) -> R {
    with_field!(&domain.p, |field| operation(&Prime::new(domain, field)))
}
