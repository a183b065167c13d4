//! The curves that a case can name.

use core::mem::MaybeUninit;

use secant::{Curve, CurveParameters, CurveStorage};
use secant_firmware::Fields;

/// A run-time curve takes its values from the case.
#[inline(always)]
pub fn choose(name: &[u8], case: &mut Fields) -> Option<Curve> {
    crate::choose!(name, "CURVES", {
        "secp112r2" => Some(Curve::SECP112R2),
        "secp160r1" => Some(Curve::SECP160R1),
        "P-192" => Some(Curve::P192),
        "P-224" => Some(Curve::P224),
        "P-256" => Some(Curve::P256),
        "secp256k1" => Some(Curve::SECP256K1),
        "brainpoolP160r1" => Some(Curve::BRAINPOOL_P160R1),
        "brainpoolP192r1" => Some(Curve::BRAINPOOL_P192R1),
        "brainpoolP256r1" => Some(Curve::BRAINPOOL_P256R1),
        #[cfg(feature = "max-384")]
        "P-384" => Some(Curve::P384),
        #[cfg(feature = "max-640")]
        "P-521" => Some(Curve::P521),
        #[cfg(feature = "binary")]
        "K-163" => Some(Curve::K163),
        #[cfg(feature = "binary")]
        "B-163" => Some(Curve::B163),
        #[cfg(feature = "binary")]
        "K-233" => Some(Curve::K233),
        #[cfg(all(feature = "binary", feature = "max-384"))]
        "K-283" => Some(Curve::K283),
        "prime" => prime(case),
        #[cfg(feature = "binary")]
        "binary" => binary(case),
    })
}

#[inline(never)]
fn prime(case: &mut Fields) -> Option<Curve> {
    let [p, a, b, generator, n] = case.take();
    store(&CurveParameters::prime(p, a, b, generator, n).ok()?)
}

/// The polynomial is a trinomial, given as its two exponents.
#[cfg(feature = "binary")]
#[inline(never)]
fn binary(case: &mut Fields) -> Option<Curve> {
    let [&[m, middle], a, b, generator, n] = case.take() else {
        return None;
    };
    store(&CurveParameters::binary(m.into(), &[middle.into()], a, b, generator, n).ok()?)
}

fn store(parameters: &CurveParameters) -> Option<Curve> {
    #[unsafe(link_section = ".uninit")]
    static mut STORAGE: MaybeUninit<CurveStorage> = MaybeUninit::uninit();
    let storage = &raw mut STORAGE;
    // SAFETY: a case makes one curve, and nothing of it outlives the case.
    let storage = unsafe { &mut *storage };
    Curve::from_parameters_in(parameters, storage.write(const { CurveStorage::new() })).ok()
}
