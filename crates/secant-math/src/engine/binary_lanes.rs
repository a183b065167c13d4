//! The multiplication methods of binary curves on eight lanes.

use super::binary::{Binary, Methods, ROW_LEN};
use super::{Domain, lazy};
use crate::arch::carryless::Eight;
use crate::arch::lanes::Lanes;
use crate::field::binary::Reducer;
use crate::field::bulk;
use crate::group::bulk::View;
use crate::group::lambda::Lambda;
use crate::multiply::OddDigits;
use crate::multiply::binary_lanes::{self, Narrow};
use crate::multiply::lane_rows::LaneRows;
use crate::multiply::tau::{self, Koblitz};
use crate::word::Int;

/// Verification uses the constant-time methods too: across lanes nothing is gained by skipping
/// zeros.
pub(super) struct Lanewise;

/// Whether a curve has work for eight lanes.
pub(super) fn fits(domain: &Domain) -> bool {
    domain.order_bits().div_ceil(ROW_LEN.ilog2() as usize + 1) >= 8
}

type Elems<L, const W: usize, const N: usize> = [[<L as Lanes>::Vector; W]; N];

impl<'a, L: Lanes, R: Reducer, const W: usize> Methods<Narrow<'a, L, R, W>> for Lanewise {
    fn climb(
        f: &Narrow<'a, L, R, W>,
        b: &[L::Vector; W],
        x: &[L::Vector; W],
        k: &Int,
        bits: usize,
    ) -> Elems<L, W, 4> {
        binary_lanes::climb(f, b, x, k, bits)
    }

    fn tau_mul(
        group: &Lambda<Narrow<'a, L, R, W>>,
        curve: &Koblitz,
        k: &Int,
        q: &Elems<L, W, 3>,
    ) -> Elems<L, W, 3> {
        tau::lanes::mul(&group.field, curve, k, q)
    }

    fn with_kernels(f: &Narrow<'a, L, R, W>, visit: super::WithKernels) {
        let field = f.on(Eight(f.kernels.0));
        visit(&bulk::lanes::Binary { field }, None);
    }

    fn total_vartime(group: &Lambda<Narrow<'a, L, R, W>>, terms: View) -> Option<Elems<L, W, 3>> {
        Some(binary_lanes::total(group, terms))
    }

    fn comb(curve: &Binary<Narrow<'a, L, R, W>, Self>, k: &Int) -> Option<Elems<L, W, 3>> {
        let rows = curve
            .domain
            .rows(lazy::LANES, || LaneRows::new(&curve.compute_rows()))?;
        Some(binary_lanes::comb(
            &curve.group,
            rows,
            &OddDigits::new(k, &curve.domain.n, ROW_LEN),
        ))
    }
}
