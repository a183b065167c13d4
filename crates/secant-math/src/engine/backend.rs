//! What a back end's crate provides.

use core::{marker::PhantomData, panic::RefUnwindSafe};
use std::vec::Vec;

use super::binary::{BinaryEngine, Methods};
use super::{Engine, ScalarColumns};
use crate::arch::carryless::{Carryless, Line};
use crate::curve::Domain;
use crate::field::binary::{Gf, Reducer};
use crate::field::columns::Moves;
use crate::field::prime::Modulus;
use crate::multiply::columns::Digits;
use crate::multiply::tau::{self, Koblitz};
use crate::word::Int;

/// Not generic, so that the choice among engines is compiled once and not once per operation.
pub type Operation<'a> = &'a mut dyn FnMut(&dyn Engine);
/// The same for integers modulo n.
pub type ScalarOperation<'a> = &'a mut dyn FnMut(&dyn ScalarColumns);

/// A family of kernels. Every back end gives the same bytes.
pub trait Backend: Sync + RefUnwindSafe {
    /// Calls `operation` with the engine of `domain`.
    fn with_engine(&self, domain: &Domain, operation: Operation);
    /// Calls `operation` with the loops for many integers modulo `n`.
    fn with_scalars(&self, n: &Modulus, is_secret: bool, operation: ScalarOperation);
    /// The loops that choose among the elements of columns.
    fn moves(&self) -> &dyn Moves;
    /// The sizes from which columns beat a loop.
    fn thresholds(&self) -> &Thresholds;

    /// The regular τ-adic expansion of each scalar.
    fn recode_tau(&self, curve: &Koblitz, scalars: &[Int]) -> Digits {
        tau::columns::recode_serially(curve, scalars)
    }
}

/// The fewest items for which each kind of work goes into columns, on a prime curve and on a binary
/// one. All are measured.
pub struct Thresholds {
    /// Multiples of the generator.
    pub fixed: [usize; 2],
    /// Multiples of other points.
    pub variable: [usize; 2],
    /// Sums of one multiple of each kind.
    pub double: [usize; 2],
    /// One sum of many multiples.
    pub combined: [usize; 2],
    /// Whether a block of eight costs little more than one element.
    pub has_lanes: bool,
}

/// A binary field's bit matrices, in the layout of the kernels `K`.
struct Matrices<K>(Vec<Line>, PhantomData<fn() -> K>);

/// Calls `operation` with the engine of a binary curve on `W` words, by the methods `M`.
pub fn with_binary_engine<'a, K, R, M, const W: usize>(
    domain: &'a Domain,
    (kernels, reducer): (K, R),
    operation: Operation,
) where
    K: Carryless + 'static,
    R: Reducer,
    M: Methods<Gf<'a, K, R, W>>,
{
    let field = Gf::new(kernels, reducer);
    let build = || Matrices::<K>(field.compute_matrices(), PhantomData);
    let matrices = domain.tables.get(build).map_or(&[][..], |all| &all.0);
    operation(&BinaryEngine::<_, M>::new(
        domain,
        field.with_matrices(matrices),
    ));
}

/// Calls `$operation` with the engine of a binary curve over `$kernels`, by the methods `$methods`:
/// the tuned one for NIST's five polynomials, or else the one for the field's size.
#[macro_export]
macro_rules! by_binary_field {
    ($domain:expr, $polynomial:expr, $kernels:expr, $methods:ty, $operation:expr) => {
        $crate::by_binary_field!(
            $domain, $polynomial, $kernels, $methods, $operation;
            tuned 163 233 283 409 571; classes 0 1 2 3
        )
    };
    (
        $domain:expr, $polynomial:expr, $kernels:expr, $methods:ty, $operation:expr;
        tuned $($m:literal)*; classes $($class:literal)*
    ) => {{
        use $crate::curve::{BINARY_CLASSES, Tuning};
        use $crate::{engine::with_binary_engine, field::binary::Nist};
        match $polynomial.degree() {
            $($m if $domain.tuning == Tuning::NistPolynomial => {
                const WORDS: usize = usize::div_ceil($m, 64);
                with_binary_engine::<_, _, $methods, WORDS>($domain, ($kernels, Nist::<$m>), $operation)
            })*
            $(m if m <= BINARY_CLASSES[$class] => {
                const WORDS: usize = BINARY_CLASSES[$class] / 64;
                with_binary_engine::<_, _, $methods, WORDS>($domain, ($kernels, $polynomial), $operation)
            })*
            _ => unreachable!("a domain is built for a size class"),
        }
    }};
}
