//! The back end for WebAssembly, where it takes the place of the portable one. Prime fields are on limbs of
//! 29 or 28 bits, and a build with `simd128` has four lanes for the columns of P-256 and secp256k1.
//!
//! The code is downloaded, so few fields have a copy of their own.

#![cfg(target_arch = "wasm32")]

use secant_math::curve::{Domain, FieldData, Tuning};
use secant_math::engine::{
    Backend, BinaryEngine, Depths, Operation, PrimeEngine, ScalarOperation, Scalars, Serial,
    Thresholds,
};
use secant_math::field::binary;
use secant_math::field::columns::{Mover, Moves};
use secant_math::field::prime::shapes::{Any, P256, QuadShape, Secp256k1};
use secant_math::field::prime::short_limbs::{self, ShortLimbs};
use secant_math::field::prime::{Compact, Modulus};

/// The back end.
pub fn detect() -> Option<&'static dyn Backend> {
    Some(&Wasm)
}

/// The back end, for where none has been selected.
pub struct Wasm;

/// The engine of a curve modulo `p`, which has the shape `S`.
fn on_short_limbs<'a, S: QuadShape<N>, const N: usize, const ENDOMORPHISM: bool>(
    domain: &'a Domain,
    p: &Modulus,
) -> PrimeEngine<'a, ShortLimbs<'a, S, N>, ENDOMORPHISM> {
    let constants = domain
        .tables
        .get_now(|| short_limbs::Constants::new::<S>(p));
    PrimeEngine::new(domain, ShortLimbs::new(constants))
}

impl Backend for Wasm {
    fn with_engine(&self, domain: &Domain, operation: Operation) {
        let p = match &domain.field {
            FieldData::Prime(p) => p,
            FieldData::Binary(polynomial, _) => {
                let field = binary::Compact(polynomial);
                return operation(&BinaryEngine::<_, Serial>::new(domain, field));
            }
        };
        match (domain.tuning, short_limbs::limbs_for(p)) {
            (Tuning::P256, _) => operation(&on_short_limbs::<P256, 9, false>(domain, p)),
            (Tuning::Secp256k1, _) => operation(&on_short_limbs::<Secp256k1, 9, true>(domain, p)),
            (_, Some(9)) => operation(&on_short_limbs::<Any, 9, false>(domain, p)),
            (_, Some(14)) => operation(&on_short_limbs::<Any, 14, false>(domain, p)),
            (_, Some(_)) => operation(&on_short_limbs::<Any, 19, false>(domain, p)),
            (_, None) => operation(&PrimeEngine::<_>::new(domain, Compact::new(p))),
        }
    }

    #[cfg(target_feature = "simd128")]
    fn with_columns(
        &self,
        (domain, engine): (&Domain, &dyn secant_math::engine::Engine),
        _is_public: bool,
        visit: &mut dyn FnMut(secant_math::engine::ColumnKit),
    ) {
        use core::arch::wasm32::v128;

        use secant_math::field::prime::quad::PackedField;

        let (build, p): (fn(_, _) -> _, _) = match (domain.tuning, &domain.field) {
            (Tuning::P256, FieldData::Prime(p)) => (PackedField::<v128>::new::<P256>, p),
            (Tuning::Secp256k1, FieldData::Prime(p)) => (PackedField::<v128>::new::<Secp256k1>, p),
            _ => return engine.columns(visit),
        };
        let field = domain.tables.get_now(|| build(p, engine.field()));
        secant_math::engine::quad_columns(field, (domain, engine), visit);
    }

    fn with_scalars(&self, n: &Modulus, _is_secret: bool, operation: ScalarOperation) {
        operation(&Scalars(Compact::new(n)));
    }

    fn moves(&self) -> &dyn Moves {
        self
    }

    /// On the stack in the module's memory, a multiple of the generator takes under 5.4 kB and any other under 10 kB.
    fn depths(&self, domain: &Domain) -> Depths {
        Depths::serial(domain)
    }

    fn thresholds(&self, domain: &Domain) -> Thresholds {
        let has_lanes = matches!(domain.tuning, Tuning::P256 | Tuning::Secp256k1);
        match has_lanes && cfg!(target_feature = "simd128") {
            true => Thresholds {
                fixed: 16,
                variable: 16,
                double: 16,
                combined: 64,
                last_block: 7,
                rows: 64,
            },
            false => Thresholds::serial(domain, false),
        }
    }
}

core::cfg_select! {
    target_feature = "simd128" => {
        use secant_math::{arch::simd128::Simd128, field::columns::TwoQuads};

        impl Mover for Wasm {
            type Vectors = TwoQuads<Simd128<core::arch::wasm32::v128>>;

            #[inline(always)]
            fn with_vectors(&self, body: impl FnOnce(Self::Vectors)) {
                body(TwoQuads(Simd128::new()));
            }
        }
    }
    _ => {
        use secant_math::field::columns::Plain;

        impl Mover for Wasm {
            type Vectors = Plain;

            #[inline(always)]
            fn with_vectors(&self, body: impl FnOnce(Plain)) {
                body(Plain::new());
            }
        }
    }
}
