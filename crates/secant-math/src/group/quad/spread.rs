//! One point in the four lanes, as [X, Z², Y, Z³], with x = X/Z² and y = Y/Z³. The identity has Z = 0.
//!
//! The formulas are Jacobian ones in which Z itself never appears (from those of Cohen, Miyaji and Ono,
//! "Efficient elliptic curve exponentiation using mixed coordinates", 1998, section 2.2). A
//! doubling is one vector square and two products, and a sum of two such points is four products. So a
//! table needs no inversion.
//!
//! [`Group`] is only for a = −3, and for the fields of P-384 and P-521. In those, every product is within
//! ±0.7p. Y is a difference of two products, and the other lanes are products. On floats, the last `tighten`
//! leaves each lane within ±0.51p. So Z is 0 modulo p only if all its limbs are 0.
//!
//! The comments give each lane's content. A *size* bounds its limbs on the integers of P-384, as a multiple of 2^28; the
//! sizes of two factors may multiply to 9. On those of P-521, a left factor has up to two tight elements and a right one up to five.
//! On floats no sum has more than seven, and [`tighten`](QuadField::tighten) leaves both factors tight, but for 2Y.

use core::ops::Range;

use super::jacobian::FourPoints;
use crate::arch::{opaque, quad::Quad};
use crate::field::columns::quad::FourIntegers;
use crate::field::prime::quad::{Addend::Nothing, QuadField, Vector, blank, each_limb};
use crate::group::Group;
use crate::word::{Int, Mask};

type Point<F, const N: usize> = [Vector<F>; N];

/// The factors and products of a formula. One set serves a whole run of doublings, and is not cleared between them.
struct Scratch<F: QuadField<N>, const N: usize> {
    left: Point<F, N>,
    right: Point<F, N>,
    middle: Point<F, N>,
    last: Point<F, N>,
    one: Point<F, N>,
}

impl<F: QuadField<N>, const N: usize> Scratch<F, N> {
    #[inline(always)]
    fn new(f: &F) -> Self {
        let q = f.quad();
        Self {
            left: blank(q),
            right: blank(q),
            middle: blank(q),
            last: blank(q),
            one: f.one(),
        }
    }
}

/// The numbers of the limbs. Where they outnumber the registers, a loop is faster than its unrolled form, in
/// which the compiler reads everything first and has to store it again. So the count is hidden.
#[inline(always)]
fn limbs<const N: usize>() -> Range<usize> {
    0..if N <= 11 { N } else { opaque(N).min(N) }
}

/// The group.
pub struct QuadSpread<F, const N: usize>(pub F);

impl<F: QuadField<N>, const N: usize> QuadSpread<F, N> {
    /// The point (x, y).
    pub fn point(&self, x: &Int, y: &Int) -> Point<F, N> {
        self.0.quad().run(
            #[inline(always)]
            || self.0.elements([x, &Int::ONE, y, &Int::ONE]),
        )
    }

    /// The point that all four lanes hold. Some may hold it as (X, −Y, −Z), which is the same point.
    #[inline(always)]
    pub fn gathered(&self, [x, y, z]: &FourPoints<F, N>) -> Point<F, N> {
        let f = &self.0;
        let zz = f.square(z);
        // [X, Z², Y, Z²] times [1, 1, 1, Z], all from lane 0. The product makes X and Y as small as the rest.
        let left = f.shuffle([&f.shuffle([x, y], [0, 0, 4, 4]), &zz], [0, 4, 2, 4]);
        f.mul(&left, &f.shuffle([&f.one(), z], [0, 1, 2, 4]))
    }

    /// Integers X, Y and Z below p, with x = X/Z and y = Y/Z.
    pub fn homogeneous(&self, p: &Point<F, N>) -> [Int; 3] {
        let f = &self.0;
        let [x, z, y, _] = f.quad().run(
            #[inline(always)]
            // [X·Z³, Z²·Z³, Y·Z², –]
            || f.integers(&f.mul(p, &f.shuffle([p, p], [3, 3, 1, 1]))),
        );
        [x, y, z]
    }

    /// Turns a table that starts with q into q, 3q, 5q and so on. The order of q must exceed twice its length.
    pub fn fill_odd_multiples_vartime(&self, table: &mut [Point<F, N>]) {
        let mut twice = table[0];
        self.double(&mut twice, 1);
        for index in 1..table.len() {
            table[index] = table[index - 1];
            self.add_incomplete(&mut table[index], &twice);
        }
    }

    /// Whether a point is the identity.
    fn is_identity_vartime(&self, p: &Point<F, N>) -> bool {
        self.zeros(p)[1].is_set_vartime()
    }

    /// Whether X is 0, and whether Z is.
    fn zeros(&self, p: &Point<F, N>) -> [Mask; 2] {
        let q = self.0.quad();
        let [x, zz, ..] = q.run(
            #[inline(always)]
            || {
                let mut any = F::Quad::ZERO;
                for &limb in p {
                    any = q.or(any, self.0.limb_bits(limb));
                }
                q.store(any)
            },
        );
        [Mask::is_zero(x), Mask::is_zero(zz)]
    }

    fn assign_if(&self, mask: Mask, p: &mut Point<F, N>, if_set: &Point<F, N>) {
        let q = self.0.quad();
        q.run(
            #[inline(always)]
            || {
                let mask = q.opaque(q.splat(mask.wide() as i64));
                *p = each_limb!(F::Quad, |i| q.select(mask, if_set[i], p[i]));
            },
        );
    }

    /// ```text
    /// m = 3X² − 3Z⁴    v = 4Y²    w = 2Y·v    s = X·v
    /// X′ = m² − 2s    Y′ = m·(s − X′) − w·Y    Z′² = v·Z²    Z′³ = w·Z³
    /// ```
    #[inline(always)]
    fn double_once(&self, p: &mut Point<F, N>, scratch: &mut Scratch<F, N>) {
        let (f, q, zero) = (&self.0, self.0.quad(), F::Quad::ZERO);
        let Scratch {
            left,
            right,
            middle,
            last,
            one,
        } = scratch;
        // [3X², 3Z⁴, v, 0]
        f.scaled_square_into([last, right], p, [3, 3, 4, 0]);
        for i in limbs::<N>() {
            // [m, v, v, v], of size 1.
            let a = last[i];
            left[i] = f.sub_limbs(
                q.shuffle(a, a, [0, 2, 2, 2]),
                q.shuffle(a, zero, [1, 5, 6, 7]),
            );
        }
        f.tighten(left);
        for i in limbs::<N>() {
            // [m, Z², 2Y, X], of sizes [1, 1, 2, 1].
            let a = p[i];
            let moved = f.add_limbs(
                q.shuffle(a, a, [0, 1, 2, 0]),
                q.shuffle(zero, a, [0, 1, 6, 3]),
            );
            right[i] = q.shuffle(left[i], moved, [0, 5, 6, 7]);
        }
        // [m², Z′², w, s]
        f.mul_into::<1>(middle, [left, right], Nothing);

        for i in limbs::<N>() {
            // [s, s, w, w], and [X′, X′, –, –].
            let a = middle[i];
            let crossed = q.shuffle(a, a, [3, 3, 2, 2]);
            let next_x = f.sub_limbs(q.shuffle(a, a, [0, 0, 2, 2]), f.add_limbs(crossed, crossed));
            // [m, 1, w, w]; and [s − X′, X′, Y, Z³], of sizes [3, 2, 1, 1].
            left[i] = q.shuffle(
                q.shuffle(left[i], one[i], [0, 5, 6, 7]),
                crossed,
                [0, 1, 6, 7],
            );
            let upper = q.shuffle(next_x, p[i], [0, 1, 6, 7]);
            right[i] = q.shuffle(f.sub_limbs(crossed, next_x), upper, [0, 5, 6, 7]);
        }
        self.finish(p, scratch);
    }

    /// The sum of points other than the identity. For p = −q it is the identity, and for p = q all zeros.
    ///
    /// ```text
    /// u = X·Z₂²    s = Y·Z₂³    h = X₂·Z² − u    r = Y₂·Z³ − s    v = u·h²
    /// X′ = r² − h³ − 2v    Y′ = r·(v − X′) − s·h³    Z′² = Z²·Z₂²·h²    Z′³ = Z³·Z₂³·h³
    /// ```
    fn add_incomplete(&self, p: &mut Point<F, N>, other: &Point<F, N>) {
        let (f, q, zero) = (&self.0, self.0.quad(), F::Quad::ZERO);
        q.run(
            #[inline(always)]
            || {
                let (scratch, first, gaps) = (
                    &mut Scratch::new(f),
                    &mut blank::<_, N>(q),
                    &mut blank::<_, N>(q),
                );
                let Scratch {
                    left,
                    right,
                    middle: third,
                    last: second,
                    one,
                } = scratch;
                for i in limbs::<N>() {
                    right[i] = q.shuffle(other[i], zero, [1, 0, 3, 2]);
                }
                // [u, X₂·Z², s, Y₂·Z³]
                f.mul_into::<1>(first, [p, right], Nothing);

                let alternate = [0, 5, 2, 7];
                for i in limbs::<N>() {
                    // [h, −h, r, −r], of size 1.
                    gaps[i] = f.sub_limbs(q.shuffle(first[i], zero, [1, 0, 3, 2]), first[i]);
                }
                f.tighten(gaps);
                for i in limbs::<N>() {
                    left[i] = q.shuffle(gaps[i], p[i], alternate);
                    right[i] = q.shuffle(gaps[i], other[i], alternate);
                }
                // [h², Z²·Z₂², r², Z³·Z₂³]
                f.mul_into::<1>(second, [left, right], Nothing);

                for i in limbs::<N>() {
                    // [u, Z²·Z₂², h, h], and h² in every lane.
                    left[i] = q.shuffle(
                        q.shuffle(first[i], second[i], alternate),
                        gaps[i],
                        [0, 1, 4, 4],
                    );
                    right[i] = q.shuffle(second[i], zero, [0; 4]);
                }
                // [v, Z′², h³, h³]
                f.mul_into::<1>(third, [left, right], Nothing);

                for i in limbs::<N>() {
                    // [v, v, h³, h³]; r² − h³ in lane 2; and [X′, X′, –, –].
                    let (a, difference) = (
                        q.shuffle(third[i], zero, [0, 0, 2, 2]),
                        f.sub_limbs(second[i], third[i]),
                    );
                    let next_x =
                        f.sub_limbs(q.shuffle(difference, zero, [2; 4]), f.add_limbs(a, a));
                    // [r, 1, s, Z³·Z₂³]; and [v − X′, X′, h³, h³], of sizes [4, 3, 1, 1].
                    let upper = q.shuffle(first[i], second[i], alternate);
                    left[i] = q.shuffle(
                        q.shuffle(gaps[i], one[i], [2, 5, 6, 7]),
                        upper,
                        [0, 1, 6, 7],
                    );
                    let upper = q.shuffle(next_x, a, [0, 1, 6, 7]);
                    right[i] = q.shuffle(f.sub_limbs(a, next_x), upper, [0, 5, 6, 7]);
                }
                self.finish(p, scratch);
            },
        );
    }

    /// The last step of both formulas. left·right is [a, X′, b, Z′³], where Y′ = a − b: the idle lane
    /// multiplies X′ by 1, which makes it tight. Z′² is in lane 1 of the middle product.
    #[inline(always)]
    fn finish(
        &self,
        p: &mut Point<F, N>,
        Scratch {
            left,
            right,
            middle,
            last,
            ..
        }: &mut Scratch<F, N>,
    ) {
        let (f, q) = (&self.0, self.0.quad());
        f.tighten(right);
        f.mul_loosely_into(last, [left, right]);
        for i in limbs::<N>() {
            // [X′, X′, a − b, Z′³], of size 1.
            let a = last[i];
            let moved = f.sub_limbs(
                q.shuffle(a, a, [1, 1, 0, 3]),
                q.shuffle(F::Quad::ZERO, a, [0, 1, 6, 3]),
            );
            p[i] = q.shuffle(moved, middle[i], [0, 5, 2, 3]);
        }
        f.tighten(p);
    }
}

impl<F: QuadField<N>, const N: usize> Group for QuadSpread<F, N> {
    type Point = Point<F, N>;
    type Entry = Point<F, N>;

    fn identity(&self) -> Point<F, N> {
        let f = &self.0;
        f.quad().run(
            #[inline(always)]
            || f.shuffle([&f.one(), &[F::Quad::ZERO; N]], [0, 5, 2, 7]),
        )
    }

    fn lift(&self, entry: &Point<F, N>) -> Point<F, N> {
        *entry
    }

    #[inline(never)]
    fn double(&self, p: &mut Point<F, N>, times: usize) {
        self.0.quad().run(
            #[inline(always)]
            || {
                let scratch = &mut Scratch::new(&self.0);
                for _ in 0..times {
                    self.double_once(p, scratch);
                }
            },
        );
    }

    fn add(&self, p: &mut Point<F, N>, q: &Point<F, N>) {
        let ([_, was_identity], mut doubled) = (self.zeros(p), *q);
        self.double(&mut doubled, 1);
        self.add_incomplete(p, q);
        let [x_is_zero, z_is_zero] = self.zeros(p);
        self.assign_if(x_is_zero & z_is_zero, p, &doubled);
        self.assign_if(was_identity, p, q);
    }

    fn add_distinct(&self, p: &mut Point<F, N>, q: &Point<F, N>) {
        self.add_incomplete(p, q);
    }

    fn add_vartime(&self, p: &mut Point<F, N>, q: &Point<F, N>) {
        let was_identity = self.is_identity_vartime(p);
        if !was_identity {
            self.add_incomplete(p, q);
            let [x_is_zero, z_is_zero] = self.zeros(p);
            if !(x_is_zero & z_is_zero).is_set_vartime() {
                return;
            }
        }
        *p = *q;
        self.double(p, usize::from(!was_identity));
    }

    fn negate_if(&self, negate: Mask, p: &Point<F, N>) -> Point<F, N> {
        let q = self.0.quad();
        q.run(
            #[inline(always)]
            || {
                let mask = q.opaque(q.load(&[0, 0, negate.wide(), 0]));
                each_limb!(F::Quad, |i| q.select(
                    mask,
                    self.0.sub_limbs(F::Quad::ZERO, p[i]),
                    p[i]
                ))
            },
        )
    }

    /// Ten limbs at a time, which the registers hold.
    fn lookup(&self, table: &[Point<F, N>], index: usize) -> Point<F, N> {
        let q = self.0.quad();
        q.run(
            #[inline(always)]
            || {
                let (wanted, mut found) = (q.splat(index as i64), const { [F::Quad::ZERO; N] });
                for limbs in [0..N / 2, N / 2..N] {
                    for (position, entry) in (0..).zip(table) {
                        let hit = q.equal(wanted, q.splat(position));
                        for i in limbs.clone() {
                            found[i] = q.select(hit, entry[i], found[i]);
                        }
                    }
                }
                found
            },
        )
    }

    fn odd_multiples_vartime<const LEN: usize>(
        &self,
        q: &Point<F, N>,
        len: usize,
    ) -> [Point<F, N>; LEN] {
        let mut table = [*q; LEN];
        self.fill_odd_multiples_vartime(&mut table[..len]);
        table
    }
}
