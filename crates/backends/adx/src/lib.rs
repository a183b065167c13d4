//! The back end for x86-64 since Broadwell and Zen. It has serial kernels on ADX and PCLMULQDQ, and four
//! lanes of AVX2. Its columns also use FMA and VPCLMULQDQ where the processor has them.

#![cfg(all(
    target_arch = "x86_64",
    target_pointer_width = "64",
    not(feature = "limb32")
))]

mod depths;
mod serial;

use secant_math::arch::quad::FloatQuad;
use secant_math::arch::x86_64::{Adx, Fma};
use secant_math::by_binary_field;
use secant_math::curve::{Domain, FieldData, Tuning};
use secant_math::engine::{
    Backend, ColumnKit, Depths, Engine, Operation, QuadEngine, ScalarOperation, Summer, Thresholds,
    binary_field, quad_columns,
};
use secant_math::field::columns::{Moves, binary::BinaryLoops};
use secant_math::field::prime::Modulus;
use secant_math::field::prime::quad::{
    Constants, FloatField, FloatShape, IntegerField, MersenneP521, QuadField, shapes::*,
};
pub use serial::SerialAdx;

/// The back end, if the processor has its features.
pub fn detect() -> Option<&'static dyn Backend> {
    // A token has no size, so this allocates nothing.
    Some(Box::leak(Box::new(AdxBackend(SerialAdx(Adx::detect()?)))))
}

struct AdxBackend(SerialAdx);

impl AdxBackend {
    fn token(&self) -> Adx {
        self.0.0
    }

    fn with_prime_engine(
        &self,
        (domain, p): (&Domain, &Modulus),
        serial: &dyn Engine,
        operation: Operation,
    ) {
        let q = self.token().avx2();
        macro_rules! integers {
            ($shape:ty, $len:literal) => {{
                let build = || Constants::new::<$shape>(q, p, serial.field());
                IntegerField::<_, $shape, $len>::new(q, domain.tables.get_now(build))
            }};
        }
        macro_rules! run {
            ($shape:ty, $len:literal) => {
                operation(&QuadEngine::<_, $len> {
                    domain,
                    lanes: integers!($shape, $len),
                    serial,
                    sums: None,
                })
            };
        }
        macro_rules! by_size {
            ($($len:literal)*) => {
                match p.bits() + ROOM {
                    $(bits if bits <= $len * <Any as QuadShape<$len>>::BITS as usize => run!(Any, $len),)*
                    _ => unreachable!("no prime has more than 640 bits"),
                }
            };
        }
        match domain.tuning {
            Tuning::P224 => run!(P224, 8),
            Tuning::P256 => run!(P256, 9),
            Tuning::P384 => {
                self.with_spread_engine((integers!(P384, 14), P384), (domain, serial), operation)
            }
            Tuning::P521 => {
                self.with_spread_engine((MersenneP521(q), P521), (domain, serial), operation)
            }
            Tuning::Secp256k1 => run!(Secp256k1, 9),
            Tuning::Generic | Tuning::Sm2 | Tuning::NistPolynomial => by_size!(7 9 12 14 19 24),
        }
    }

    /// For a prime so long that one point across the lanes beats serial code.
    fn with_spread_engine<F: QuadField<N>, S: FloatShape<M>, const N: usize, const M: usize>(
        &self,
        (lanes, shape): (F, S),
        (domain, serial): (&Domain, &dyn Engine),
        operation: Operation,
    ) {
        let sums: Summer = &|sum| match self.token().fma() {
            Some(fma) => with_floats(FloatField(fma, shape), |field| sum.compute_vartime(field)),
            None => sum.compute_vartime(lanes),
        };
        operation(&QuadEngine::<_, N, true> {
            domain,
            lanes,
            serial,
            sums: Some(sums),
        });
    }
}

/// Runs `body` with a field for public values, in the mode that it needs.
fn with_floats<S: Copy, T>(
    field: FloatField<Fma, S>,
    mut body: impl FnMut(FloatField<Fma, S>) -> T,
) -> T {
    let mut result = None;
    field
        .0
        .with_default_rounding(&mut || result = Some(body(field)));
    result.expect("the body has run")
}

impl Backend for AdxBackend {
    fn with_engine(&self, domain: &Domain, operation: Operation) {
        match &domain.field {
            FieldData::Prime(p) => self.0.with_engine(domain, &mut |serial| {
                self.with_prime_engine((domain, p), serial, operation);
            }),
            FieldData::Binary(..) => self.0.with_engine(domain, operation),
        }
    }

    fn with_columns(
        &self,
        (domain, engine): (&Domain, &dyn Engine),
        is_public: bool,
        visit: &mut dyn FnMut(ColumnKit),
    ) {
        let adx = self.token();
        if let (FieldData::Binary(polynomial, _), Some(wide)) = (&domain.field, adx.vpclmul()) {
            by_binary_field!(domain, polynomial, |reducer, WORDS| {
                let field = binary_field::<_, _, WORDS>(domain, (adx, reducer)).on(wide);
                let loops = &BinaryLoops {
                    field,
                    serial: engine.field(),
                };
                engine.columns(&mut |kit| {
                    visit(ColumnKit {
                        loops,
                        ladder: Some(loops),
                        ..kit
                    })
                });
            });
        } else {
            let curve = (domain, engine);
            match (adx.fma().filter(|_| is_public), domain.tuning) {
                (Some(fma), Tuning::P384) => with_floats(FloatField(fma, P384), |field| {
                    quad_columns(field, curve, visit)
                }),
                (Some(fma), Tuning::P521) => with_floats(FloatField(fma, P521), |field| {
                    quad_columns(field, curve, visit)
                }),
                _ => engine.columns(visit),
            }
        }
    }

    fn with_scalars(&self, n: &Modulus, is_secret: bool, operation: ScalarOperation) {
        self.0.with_scalars(n, is_secret, operation);
    }

    fn moves(&self) -> &dyn Moves {
        &self.0
    }

    fn depths(&self, domain: &Domain) -> Depths {
        depths::of(domain)
    }

    fn thresholds(&self, domain: &Domain) -> Thresholds {
        let is_long = domain.tuning == Tuning::Generic && domain.order_bits() > 400;
        let [fixed, variable, double, combined, rows] = match (domain.is_binary(), domain.koblitz())
        {
            // A loop over hinted signatures has half-size scalars, and on these curves it beats plain
            // columns. So combining starts as early as columns do.
            (false, _) if is_long => [32, 7, 16, 16, 64],
            (false, _) => [32, 7, 16, 64, 64],
            _ if self.token().vpclmul().is_none() => return self.0.thresholds(domain),
            (true, None) => [16, 7, 8, 64, 128],
            (true, Some(_)) => [16, 16, 24, 64, 128],
        };
        Thresholds {
            fixed,
            variable,
            double,
            combined,
            last_block: 7,
            rows,
        }
    }
}
