//! What a back end's crate provides.

use core::{marker::PhantomData, panic::RefUnwindSafe};
use std::vec::Vec;

use super::binary::{BinaryEngine, Methods};
use super::{ColumnKit, Engine, ScalarColumns};
use crate::arch::carryless::{Carryless, Line};
use crate::curve::Domain;
use crate::field::binary::{Gf, Reducer};
use crate::field::columns::{BLOCK, Moves};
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
    /// The sizes from which columns beat a loop on `domain`.
    fn thresholds(&self, domain: &Domain) -> Thresholds;
    /// The stack that its work on secrets takes on `domain`.
    fn depths(&self, domain: &Domain) -> Depths;

    /// Hands over the columns of `domain`, whose engine is `engine`. They see secrets unless `is_public`.
    fn with_columns(
        &self,
        (_domain, engine): (&Domain, &dyn Engine),
        _is_public: bool,
        visit: &mut dyn FnMut(ColumnKit),
    ) {
        engine.columns(visit);
    }

    /// The regular τ-adic expansion of each scalar.
    fn recode_tau(&self, curve: &Koblitz, scalars: &[Int]) -> Digits {
        tau::columns::recode_serially(curve, scalars)
    }
}

/// The fewest items for which each kind of work goes into columns. The example `batch_sweep`
/// measures them.
#[derive(Clone, Copy)]
pub struct Thresholds {
    /// Multiples of the generator.
    pub fixed: usize,
    /// Multiples of other points.
    pub variable: usize,
    /// Sums of one multiple of each kind.
    pub double: usize,
    /// One sum of many multiples.
    pub combined: usize,
    /// The items that repay a block of their own, which costs as much as a full one. Without lanes, that
    /// is all eight.
    pub last_block: usize,
    /// The multiples of one point that repay rows for it.
    pub rows: usize,
}

impl Thresholds {
    /// For work at which columns never beat a loop.
    pub const NEVER: usize = usize::MAX;

    /// Those of a back end without lanes. Its columns gain only by sharing inversions, and so lose to a
    /// ladder or to Jacobian doublings. A carry-less multiplier speeds up the loop more than the columns.
    pub fn serial(domain: &Domain, has_carryless_multiplier: bool) -> Self {
        let [fixed, variable, double, combined] = match (domain.is_binary(), domain.koblitz()) {
            (false, _) => [32, Self::NEVER, Self::NEVER, 64],
            (true, None) => [24, Self::NEVER, Self::NEVER, 64],
            (true, Some(_)) if !has_carryless_multiplier => [16, 16, 32, 96],
            (true, Some(_)) if domain.order_bits() > 256 => [24, 96, 96, 96],
            (true, Some(_)) => [24, 512, 512, 96],
        };
        Self {
            fixed,
            variable,
            double,
            combined,
            last_block: BLOCK,
            rows: if domain.is_binary() { 128 } else { 64 },
        }
    }
}

/// The bytes of stack that a multiplication by a secret takes, all of which are wiped after it.
#[derive(Clone, Copy)]
pub struct Depths {
    /// A multiple of the generator, from its table.
    pub fixed: usize,
    /// A multiple of any other point.
    pub variable: usize,
}

impl Depths {
    /// From the first row that is long enough for `domain`. A row has the most bits of its fields, and the two figures that
    /// `secant-subject depths` measures, in our release profile or in Cargo's default one. A margin allows for other compilers.
    #[inline]
    pub fn by_size(domain: &Domain, rows: &[(usize, [usize; 2])]) -> Self {
        let row = rows.iter().find(|row| domain.field_bits() <= row.0);
        let [fixed, variable] = row
            .expect("the last row has the most bits")
            .1
            .map(|bytes| bytes + bytes / 16 + 256);
        let depths = Self { fixed, variable };
        // The frames of a scheme are wiped with these, and take up to 8 kB.
        debug_assert!(depths.most() + (8 << 10) <= crate::Depth::LIMIT);
        depths
    }

    /// Those of a back end without lanes.
    pub fn serial(domain: &Domain) -> Self {
        Self::by_size(domain, &[(256, [7200, 10500]), (640, [7600, 14000])])
    }

    /// Enough for all other work: a generator without its table, or columns. Both are slow beside the wiping.
    pub fn most(self) -> usize {
        self.fixed.max(self.variable) + 4096
    }
}

/// A binary field's bit matrices, in the layout of the kernels `K`.
struct Matrices<K>(Vec<Line>, PhantomData<fn() -> K>);

/// The field of a binary curve on `W` words, with its matrices if they are due.
pub fn binary_field<K: Carryless + 'static, R: Reducer, const W: usize>(
    domain: &Domain,
    (kernels, reducer): (K, R),
) -> Gf<'_, K, R, W> {
    let field = Gf::new(kernels, reducer);
    let build = || Matrices::<K>(field.compute_matrices(), PhantomData);
    field.with_matrices(domain.tables.get(build).map_or(&[][..], |all| &all.0))
}

/// Calls `operation` with the engine of a binary curve on `W` words, by the methods `M`.
pub fn with_binary_engine<'a, K, R, M, const W: usize>(
    domain: &'a Domain,
    kernels_and_reducer: (K, R),
    operation: Operation,
) where
    K: Carryless + 'static,
    R: Reducer,
    M: Methods<Gf<'a, K, R, W>>,
{
    operation(&BinaryEngine::<_, M>::new(
        domain,
        binary_field(domain, kernels_and_reducer),
    ));
}

/// Evaluates `$body` with the reducer of a binary curve and the constant `$words`: the tuned reducer for
/// NIST's five polynomials, or else the polynomial itself and the size of its class.
#[macro_export]
macro_rules! by_binary_field {
    ($domain:expr, $polynomial:expr, |$reducer:ident, $words:ident| $body:expr) => {
        $crate::by_binary_field!(
            $domain, $polynomial, |$reducer, $words| $body;
            tuned 163 233 283 409 571; classes 0 1 2 3
        )
    };
    (
        $domain:expr, $polynomial:expr, |$reducer:ident, $words:ident| $body:expr;
        tuned $($m:literal)*; classes $($class:literal)*
    ) => {{
        use $crate::curve::{BINARY_CLASSES, Tuning};
        match $polynomial.degree() {
            $($m if $domain.tuning == Tuning::NistPolynomial => {
                const $words: usize = usize::div_ceil($m, 64);
                let $reducer = $crate::field::binary::Nist::<$m>;
                $body
            })*
            $(m if m <= BINARY_CLASSES[$class] => {
                const $words: usize = BINARY_CLASSES[$class] / 64;
                let $reducer = $polynomial;
                $body
            })*
            _ => unreachable!("a domain is built for a size class"),
        }
    }};
}
