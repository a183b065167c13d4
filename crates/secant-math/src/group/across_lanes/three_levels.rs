//! For any a, the products by the curve's constants take a level of their own.

use super::{Coefficients, Context, Formulas, add_pairs};
use crate::arch::lanes::Lanes;
use crate::field::prime::lanes::{CLEAR, Loose, Shape};

/// The formulas for any a. The spare lanes of a point or an entry hold sums of products too.
pub struct ThreeLevels;

impl<const N: usize> Formulas<N> for ThreeLevels {
    const Y_LANES: [u64; 8] = [0, !0, 0, 0, 0, 0, 0, 0];

    fn factors(
        Coefficients {
            a,
            three_b,
            minus_aa,
            ..
        }: &Coefficients<N>,
    ) -> [&[u64; N]; 8] {
        [a, three_b, a, minus_aa, three_b, a, a, a]
    }

    #[inline(always)]
    fn entry<L: Lanes, S: Shape<N>>(_: &Context<L, S, N>, p: &Loose<L, N>) -> Loose<L, N> {
        p.permute([0, 2, 4, 0, 0, 0, 0, 0])
    }

    #[inline(always)]
    fn doubled<L: Lanes, S: Shape<N>>(group: &Context<L, S, N>, p: &Loose<L, N>) -> Loose<L, N> {
        name_lanes!(x, _, y, _, z, _, _, _);
        let own = group.field.tighten(p);
        let left = own.permute([x, y, z, x, x, y, x, x]);
        let products = group
            .field
            .mul(&left, &own.permute([x, y, z, y, z, z, x, x]));
        finish(group, &products.shift([0, 0, 0, 1, 1, 1, 0, 0]))
    }

    #[inline(always)]
    fn sum<L: Lanes, S: Shape<N>>(
        group: &Context<L, S, N>,
        p: &Loose<L, N>,
        q: &Loose<L, N>,
    ) -> Loose<L, N> {
        name_lanes!(x, zero, y, _, z, _, _, _);
        let own = group.field.tighten(&p.shift([0, CLEAR, 0, 0, 0, 0, 0, 0]));
        name_lanes!(x2, y2, z2, _, _, _, _, _);
        let entry = group.field.tighten(q);
        let products = group.field.sum_of_products([
            [
                &own.permute([x, y, z, x, x, y, x, x]),
                &entry.permute([x2, y2, z2, y2, z2, z2, x2, x2]),
            ],
            [
                &own.permute([zero, zero, zero, y, z, z, zero, zero]),
                &entry.permute([x2, x2, x2, x2, x2, y2, x2, x2]),
            ],
        ]);
        finish(group, &products)
    }
}

/// The sum, from the lanes [xx, yy, zz, xy, xz, yz].
#[inline(always)]
fn finish<L: Lanes, S: Shape<N>, const N: usize>(
    group: &Context<L, S, N>,
    first: &Loose<L, N>,
) -> Loose<L, N> {
    let f = &group.field;
    name_lanes!(xx, yy, zz, xy, xz, yz, _, _);
    let scaled = f.mul(
        &f.tighten(first).permute([xz, zz, xx, zz, xz, zz, zz, zz]),
        &group.factors,
    );
    name_lanes!(t, _, most_of_u, _, three_b_xz, a_zz, _, _);
    let pairs = scaled.blend(0b0000_1111, &add_pairs(&scaled));

    let own = first.permute([yy, yy, xx, xx, xy, yz, xx, xx]);
    let own = own.plus(&own.shift([CLEAR, CLEAR, CLEAR, 1, CLEAR, CLEAR, CLEAR, CLEAR]));
    name_lanes!(a, b, u, w, xy, yz, _, _);
    let own = own.blend(lanes!(u), &pairs.permute([three_b_xz; 8]));
    let terms = pairs.permute([t, t, most_of_u, a_zz, t, t, t, t]);
    let last = f.tighten(&own.combine(&terms, lanes!(b, u, w), lanes!(a)));
    let left = last.permute([a, yz, a, w, b, xy, a, a]);
    let products = f.mul(&left, &last.permute([xy, u, b, u, yz, w, a, a]));
    add_pairs(&products.blend(lanes!(1), &products.negated()))
}
