//! One P-256 point spread over eight lanes.
//!
//! With T = bZ carried along, the complete formulas of [`super::projective`] are two products deep,
//! and each level has at most eight products: one per lane. A level forms its factors from the
//! loose results of the one before, tightens them once, and permutes them into place.
//!
//! The limbs of a point stay below 2^59, and those that are tightened below 2^61.

use super::Group;
use crate::arch::lanes::Lanes;
use crate::field::prime::p256::Elem;
use crate::field::prime::p256_lanes::{CLEAR, Loose, Tight, spread};
use crate::word::Mask;

/// The group.
#[derive(Clone, Copy)]
pub struct AcrossLanes<L: Lanes> {
    lanes: L,
    /// [1, 1, 1, b, b, b, −b, b]
    entry_factors: Tight<L>,
}

/// The lanes [X, X, Y, Y, Z, Z, T, T].
#[derive(Clone, Copy)]
pub struct Point<L: Lanes>(pub Loose<L>);

/// The lanes [X, Y, Z, T, bY, bX, X − T, bX − 3Z]. Any point can be an entry, the identity too.
#[derive(Clone, Copy)]
pub struct Entry<L: Lanes>(Loose<L>);

const SWAP_PAIRS: [u64; 8] = [1, 0, 3, 2, 5, 4, 7, 6];

/// Names the lanes of a vector, in order.
macro_rules! name_lanes {
    ($($name:pat),*) => { let [$($name),*]: [u64; 8] = [0, 1, 2, 3, 4, 5, 6, 7]; };
}

/// The bit mask of some lanes.
macro_rules! lanes {
    ($($lane:expr),*) => { 0 $(| 1 << $lane)* };
}

impl<L: Lanes> AcrossLanes<L> {
    /// The group, from 1, b and −b as elements of the scalar field.
    pub fn new(lanes: L, [one, b, minus_b]: [Elem; 3]) -> Self {
        let factors = [one, one, one, b, b, b, minus_b, b];
        let entry_factors = lanes.run(
            #[inline(always)]
            || Loose::from_elements(lanes, &factors).tighten(),
        );
        Self {
            lanes,
            entry_factors,
        }
    }

    /// The entry of a point, whose T is not read.
    pub fn entry(&self, Point(point): &Point<L>) -> Entry<L> {
        self.lanes.run(
            #[inline(always)]
            || {
                name_lanes!(x, _, y, _, z, _, _, _);
                let point = point.tighten();
                let products = point
                    .permute([x, y, z, z, y, x, z, x])
                    .times(&self.entry_factors);
                let terms = point.loose().permute([x, x, x, x, x, x, x, z]);
                let terms =
                    terms.plus(&terms.shift([CLEAR, CLEAR, CLEAR, CLEAR, CLEAR, CLEAR, CLEAR, 1]));
                Entry(products.combine(&terms, lanes!(6), lanes!(7)))
            },
        )
    }

    /// ```text
    /// V = T − 2X    d = (X − Z)(X + Z)
    /// A = YY − 3ZV    B = YY + 3ZV    w = 3d    u = 6XV + 9d
    /// X′ = 2(XY·A − YZ·u)    Y′ = A·B + w·u    Z′ = 4YZ·(A + B)    T′ = 4YT·(A + B)
    /// ```
    #[inline(always)]
    fn doubled(Point(point): &Point<L>) -> Point<L> {
        name_lanes!(x2, x_plus_z, y, _, z, z_minus_x, t, v);
        let terms = point
            .permute([0, z, 0, 0, 0, 0, 0, 0])
            .shift([0, 0, 0, 0, 0, 0, 0, 1]);
        let first = point
            .combine(&terms, lanes!(x2, x_plus_z), lanes!(z_minus_x, v))
            .tighten();
        let left = first.permute([x2, y, y, y, z, x2, x_plus_z, x_plus_z]);
        let products = left.times(&first.permute([y, z, t, y, v, v, z_minus_x, z_minus_x]));

        // [2XY, YZ, YT, YY, 3ZV, 6XV, −3d, −9d]
        let scaled = products.plus(&products.shift([CLEAR, CLEAR, CLEAR, CLEAR, 1, 1, 1, 3]));
        name_lanes!(xy2, yz, yt, a, b, xv6, minus_w, minus_u);
        let terms = scaled.permute([0, 1, 2, b, a, 5, 6, xv6]);
        let second = scaled
            .combine(&terms, lanes!(b), lanes!(a, minus_u))
            .tighten();
        let left = second.permute([xy2, yz, a, minus_w, yz, yz, yt, yt]);
        let products = left.times(&second.permute([a, minus_u, b, minus_u, a, b, a, b]));
        Self::add_pairs(&products.shift([0, 1, 0, 0, 2, 2, 2, 2]))
    }

    /// ```text
    /// m = X₁Z₂ + Z₁(X₂ − T₂)    k = Z₁(bX₂ − 3Z₂) − X₁(X₂ − T₂)    d = X₁X₂ − Z₁Z₂
    /// xy = X₁Y₂ + Y₁X₂    yz = Y₁Z₂ + Z₁Y₂    bxy = b·xy    byz = b·yz
    /// A = Y₁Y₂ + 3m    B = Y₁Y₂ − 3m    u = 3k    w = 3d
    /// X′ = A·xy − yz·u    Y′ = A·B + w·u    Z′ = B·yz + xy·w    T′ = B·byz + bxy·w
    /// ```
    #[inline(always)]
    fn sum(Point(point): &Point<L>, Entry(entry): &Entry<L>) -> Point<L> {
        name_lanes!(x, minus_x, y, zero, z, minus_z, _, _);
        let own = point
            .minus(&point.shift([CLEAR, 1, CLEAR, 0, CLEAR, 1, CLEAR, CLEAR]))
            .tighten();
        name_lanes!(x2, y2, z2, t2, by2, bx2, x2_minus_t2, bx2_minus_3z2);
        let entry = entry.tighten();
        // [Y₁Y₂, −m, k, d, xy, yz, bxy, byz]
        let products = Tight::sum_of_products([
            [
                &own.permute([y, minus_x, minus_x, x, x, y, x, y]),
                &entry.permute([y2, z2, x2_minus_t2, x2, y2, z2, by2, t2]),
            ],
            [
                &own.permute([zero, minus_z, z, minus_z, y, z, y, z]),
                &entry.permute([x2, x2_minus_t2, bx2_minus_3z2, z2, x2, y2, bx2, by2]),
            ],
        ]);

        let scaled = products.plus(&products.shift([CLEAR, 1, 1, 1, CLEAR, CLEAR, CLEAR, CLEAR]));
        name_lanes!(a, b, u, w, xy, yz, bxy, byz);
        let second = scaled
            .combine(&scaled.permute(SWAP_PAIRS), lanes!(b), lanes!(a))
            .tighten();
        let left = second.permute([a, yz, a, w, b, xy, b, bxy]);
        let products = left.times(&second.permute([xy, u, b, u, yz, w, byz, w]));
        let zero = products.minus(&products);
        Self::add_pairs(&products.blend(lanes!(1), &zero.minus(&products)))
    }

    #[inline(always)]
    fn add_pairs(products: &Loose<L>) -> Point<L> {
        Point(products.plus(&products.permute(SWAP_PAIRS)))
    }
}

impl<L: Lanes> Group for AcrossLanes<L> {
    type Point = Point<L>;
    type Entry = Entry<L>;

    fn identity(&self) -> Point<L> {
        let keep_y = [CLEAR, CLEAR, 0, 0, CLEAR, CLEAR, CLEAR, CLEAR];
        self.lanes.run(
            #[inline(always)]
            || Point(self.entry_factors.loose().permute([0; 8]).shift(keep_y)),
        )
    }

    fn lift(&self, Entry(entry): &Entry<L>) -> Point<L> {
        self.lanes.run(
            #[inline(always)]
            || Point(entry.permute([0, 0, 1, 1, 2, 2, 3, 3])),
        )
    }

    fn double(&self, p: &mut Point<L>, times: usize) {
        self.lanes.run(
            #[inline(always)]
            || {
                let mut point = *p;
                for _ in 0..times {
                    point = Self::doubled(&point);
                }
                *p = point;
            },
        );
    }

    fn add(&self, p: &mut Point<L>, q: &Entry<L>) {
        self.lanes.run(
            #[inline(always)]
            || *p = Self::sum(p, q),
        );
    }

    fn negate_if(&self, negate: Mask, Entry(entry): &Entry<L>) -> Entry<L> {
        let l = self.lanes;
        l.run(
            #[inline(always)]
            || {
                let y_lanes = l.load(&[0, !0, 0, 0, !0, 0, 0, 0]);
                Entry(entry.negate_if(l.and(spread(l, negate), y_lanes)))
            },
        )
    }

    fn lookup(&self, table: &[Entry<L>], index: usize) -> Entry<L> {
        self.lanes.run(
            #[inline(always)]
            || {
                let mut found = table[0].0;
                for (position, Entry(entry)) in table.iter().enumerate().skip(1) {
                    found =
                        found.replace_if(spread(self.lanes, Mask::equal(position, index)), entry);
                }
                Entry(found)
            },
        )
    }

    fn odd_multiples_vartime<const N: usize>(&self, q: &Entry<L>, len: usize) -> [Entry<L>; N] {
        let mut multiple = self.lift(q);
        let mut twice = multiple;
        self.double(&mut twice, 1);
        let step = self.entry(&twice);
        let mut table = [*q; N];
        for entry in table.iter_mut().take(len).skip(1) {
            self.add(&mut multiple, &step);
            *entry = self.entry(&multiple);
        }
        table
    }
}
