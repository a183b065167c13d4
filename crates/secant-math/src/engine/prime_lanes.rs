//! A prime curve on eight lanes. Validation and the final division stay with scalar code.

use core::marker::PhantomData;
use std::vec::Vec;

use zeroize::Zeroizing;

use super::dispatch::with_field;
use super::ecdsa::has_x_vartime;
use super::prepared::{Goal, Scalars, Table};
use super::prime::{Prime, ROW_LEN, VERIFY_TABLE_LEN, coefficient};
use super::{Affine, Domain, Engine, WithKernels, lazy};
use crate::arch::lanes::Lanes;
use crate::field::prime::lanes::{LaneField, LaneModulus, Shape, Tight, to_limbs};
use crate::field::prime::{Compact, Modulus, divide_both};
use crate::field::{Field, SingleField, bulk, pow_vartime};
use crate::group::across_lanes::{AcrossLanes, Coefficients, Entry, Formulas, Point};
use crate::group::bulk::{JacobianLanes, View};
use crate::group::projective::Projective;
use crate::multiply::lane_rows::LaneRows;
use crate::multiply::{self, OddDigits, Term, endomorphism, prime_lanes, spaced};
use crate::word::{Int, Mask};

/// The generator's odd multiples for verification. Digits of a byte reach no further.
const GENERATOR_TABLE_LEN: usize = 64;

/// Whether a curve's comb has a row for every lane.
pub(super) fn fits(domain: &Domain) -> bool {
    domain.order_bits().div_ceil(ROW_LEN.ilog2() as usize + 1) >= 8
}

/// What the lanes need of a curve, computed at its first use.
struct Constants<const N: usize> {
    modulus: LaneModulus<N>,
    coefficients: Coefficients<N>,
    /// R mod p, for the lanes' R.
    radix: Int,
    radix_squared: [u64; N],
    /// Used on secp256k1 alone.
    beta: [u64; N],
}

impl<const N: usize> Constants<N> {
    fn new(domain: &Domain, p: &Modulus, radix_bits: usize) -> Self {
        let f = Compact::new(p);
        let [two, a, b, beta] = [
            &Int::from_word(2),
            domain.a(),
            domain.b(),
            &endomorphism::BETA,
        ]
        .map(|value| f.element(value));
        let radix = pow_vartime(&f, &two, &Int::from_word(radix_bits as u64));
        let convert = |value| to_limbs(&f.integer(&f.mul(&value, &radix)));
        let coefficients = Coefficients {
            one: convert(f.one()),
            a: convert(a),
            b: convert(b),
            minus_b: convert(f.neg(&b)),
            three_b: convert(f.add(&f.add(&b, &b), &b)),
            minus_aa: convert(f.neg(&f.square(&a))),
        };
        Self {
            modulus: LaneModulus::new(p),
            coefficients,
            radix: f.integer(&radix),
            radix_squared: convert(radix),
            beta: convert(beta),
        }
    }

    /// The generator's table in the lanes' form. The product of an element and a plain integer is
    /// plain.
    fn compute_rows(&self, domain: &Domain, p: &Modulus) -> LaneRows<N, ROW_LEN> {
        let mut rows: Vec<[[[u64; N]; 2]; ROW_LEN]> = Vec::new();
        for_each_row_entry(domain, p, &self.radix, &mut |index, coordinates| {
            rows.resize(index / ROW_LEN + 1, [[[0; N]; 2]; ROW_LEN]);
            rows.as_flattened_mut()[index] = coordinates.each_ref().map(to_limbs);
        });
        LaneRows::new(&rows)
    }
}

/// Visits the coordinates of the generator's table, each times `factor`.
fn for_each_row_entry(
    domain: &Domain,
    p: &Modulus,
    factor: &Int,
    visit: &mut dyn FnMut(usize, [Int; 2]),
) {
    with_field!(p, |f| {
        let rows = Prime::<_>::new(domain, f).compute_rows();
        for (index, entry) in rows.as_flattened().iter().enumerate() {
            visit(
                index,
                entry.map(|value| Int::from_limbs(&f.mul(&value, factor.low_limbs()))),
            );
        }
    });
}

/// (X/Z, Y/Z).
fn divide_out(p: &Modulus, [x, y, z]: &[Int; 3]) -> Affine {
    with_field!(p, |f| {
        let z_inverse = f.divide(&f.one(), z.low_limbs());
        let [x, y] = [x, y].map(|value| Int::from_limbs(&f.mul(&z_inverse, value.low_limbs())));
        Affine { x, y }
    })
}

/// [`divide_out`], and the element 1/k modulo an n with the limbs of p.
fn divide_out_and_invert(
    [p, n]: [&Modulus; 2],
    [x, y, z]: &[Int; 3],
    k: &Int,
) -> (Affine, Zeroizing<Int>) {
    with_field!(p, |f| {
        let ones = [f.one(), crate::field::prime::Montgomery::new(n).one()];
        let [z_inverse, k_inverse] = divide_both(
            [p, n],
            [[&ones[0], z.low_limbs()], [&ones[1], k.low_limbs()]],
        );
        let [x, y] = [x, y].map(|value| Int::from_limbs(&f.mul(&z_inverse, value.low_limbs())));
        (Affine { x, y }, Zeroizing::new(Int::from_limbs(&k_inverse)))
    })
}

/// Odd multiples, and their images if there are any.
fn both_lists<E, T: AsRef<[E]>>((multiples, images): &(T, Option<T>)) -> [&[E]; 2] {
    [multiples.as_ref(), images.as_ref().map_or(&[], T::as_ref)]
}

/// The engine for the shape `S` and the formulas `F`. `ENDOMORPHISM` is for secp256k1.
pub(super) struct Lanewise<'a, L, S, F, const N: usize, const ENDOMORPHISM: bool = false> {
    domain: &'a Domain,
    p: &'a Modulus,
    scalar: &'a dyn Engine,
    field: LaneField<'a, L, S, N>,
    constants: &'a Constants<N>,
    formulas: PhantomData<F>,
}

impl<'a, L: Lanes, S: Shape<N>, F: Formulas<N>, const N: usize, const ENDOMORPHISM: bool>
    Lanewise<'a, L, S, F, N, ENDOMORPHISM>
{
    pub(super) fn new(
        lanes: L,
        domain: &'a Domain,
        p: &'a Modulus,
        scalar: &'a dyn Engine,
    ) -> Self {
        let constants = domain
            .tables
            .constants
            .get_now(|| Constants::new(domain, p, S::RADIX_BITS));
        let field = LaneField::new(lanes, &constants.modulus);
        Self {
            domain,
            p,
            scalar,
            field,
            constants,
            formulas: PhantomData,
        }
    }

    fn group(&self) -> AcrossLanes<'a, L, S, F, N> {
        AcrossLanes::new(self.field, &self.constants.coefficients)
    }

    fn jacobians(&self) -> JacobianLanes<'a, L, S, N> {
        let Coefficients { one, a, .. } = &self.constants.coefficients;
        let (field, a) = (self.field, coefficient(self.domain, |_| a));
        JacobianLanes { field, a, one }
    }

    /// Plain integers are the Montgomery form of (x/R : y/R : 1/R), which is the same point.
    fn entry(&self, group: &AcrossLanes<L, S, F, N>, q: &Affine) -> Entry<L, N> {
        let [x, y, z] = [&q.x, &q.y, &Int::ONE].map(to_limbs);
        group.entry(&self.field.lanes.run(
            #[inline(always)]
            || Point(*Tight::load(self.field.lanes, [&x, &x, &y, &y, &z, &z, &z, &z]).loose()),
        ))
    }

    fn coordinates(&self, Point(point): &Point<L, N>) -> [Int; 3] {
        self.field.lanes.run(
            #[inline(always)]
            || self.field.residues(point),
        )
    }

    fn multiple(&self, k: &Int, q: &Affine) -> Point<L, N> {
        let group = self.group();
        let q = self.entry(&group, q);
        if const { ENDOMORPHISM } {
            endomorphism::mul(&group, k, &q, |entry| {
                group.scale_x(entry, &self.constants.beta)
            })
        } else {
            multiply::mul(&group, &self.domain.n, k, &q)
        }
    }

    /// The odd multiples of q, in a list that `repeat` makes; and on secp256k1, those of λ·q.
    fn odd_multiples_vartime<T: AsMut<[Entry<L, N>]> + Clone>(
        &self,
        q: &Affine,
        repeat: fn(Entry<L, N>) -> T,
    ) -> (T, Option<T>) {
        let group = self.group();
        let mut multiples = repeat(self.entry(&group, q));
        group.fill_odd_multiples_vartime(multiples.as_mut());
        let mut images = ENDOMORPHISM.then(|| multiples.clone());
        for entry in images.iter_mut().flat_map(T::as_mut) {
            *entry = group.scale_x(entry, &self.constants.beta);
        }
        (multiples, images)
    }

    fn projective_sum_vartime(&self, u1: &Int, u2: &Int, q: &Affine) -> [Int; 3] {
        let (group, generator) = (self.group(), self.domain.generator());
        // Only the stored table may use the heap.
        let few = |point| self.odd_multiples_vartime(point, |entry| [entry; VERIFY_TABLE_LEN]);
        let stored = self.domain.tables.odd_multiples[usize::from(L::IS_REAL)].get(|| {
            self.odd_multiples_vartime(generator, |entry| std::vec![entry; GENERATOR_TABLE_LEN])
        });
        let (of_q, computed) = (few(q), stored.is_none().then(|| few(generator)));
        let of_generator = stored.map(both_lists).or(computed.as_ref().map(both_lists));
        let (of_generator, of_q) = (of_generator.unwrap_or_default(), both_lists(&of_q));
        self.coordinates(&if const { ENDOMORPHISM } {
            let [[a1, a2], [b1, b2]] = &[u1, u2].map(endomorphism::split);
            let terms = [
                a1.term_vartime(of_generator[0]),
                a2.term_vartime(of_generator[1]),
                b1.term_vartime(of_q[0]),
                b2.term_vartime(of_q[1]),
            ];
            multiply::sum_vartime(&group, terms)
        } else {
            let terms = [Term::new(u1, of_generator[0]), Term::new(u2, of_q[0])];
            multiply::sum_vartime(&group, terms)
        })
    }

    fn base_multiple(&self, k: &Int) -> Point<L, N> {
        let (
            l,
            Coefficients {
                one, a, three_b, ..
            },
        ) = (self.field.lanes, &self.constants.coefficients);
        let Some(rows) = self.domain.rows(lazy::LANES, || {
            self.constants.compute_rows(self.domain, self.p)
        }) else {
            return self.multiple(k, self.domain.generator());
        };
        let group = l.run(
            #[inline(always)]
            || Projective {
                field: self.field,
                a: Tight::splat(l, a),
                three_b: Tight::splat(l, three_b),
            },
        );
        prime_lanes::comb(
            &group,
            one,
            rows,
            &OddDigits::new(k, &self.domain.n, ROW_LEN),
        )
    }
}

impl<L: Lanes, S: Shape<N>, F: Formulas<N>, const N: usize, const ENDOMORPHISM: bool> Engine
    for Lanewise<'_, L, S, F, N, ENDOMORPHISM>
{
    fn is_on_curve_vartime(&self, point: &Affine) -> bool {
        self.scalar.is_on_curve_vartime(point)
    }

    /// The complete formulas are not valid on points of even order.
    fn is_in_subgroup_vartime(&self, point: &Affine) -> bool {
        self.scalar.is_in_subgroup_vartime(point)
    }

    fn is_killed_by_vartime(&self, k: &Int, point: &Affine) -> bool {
        self.scalar.is_killed_by_vartime(k, point)
    }

    fn solve_for_y_vartime(&self, x: &Int, bit: bool) -> Option<Int> {
        self.scalar.solve_for_y_vartime(x, bit)
    }

    fn compression_bit_vartime(&self, point: &Affine) -> bool {
        self.scalar.compression_bit_vartime(point)
    }

    fn mul_base(&self, k: &Int) -> (Affine, Mask) {
        let point = divide_out(self.p, &self.coordinates(&self.base_multiple(k)));
        (point, point.y.bit(0))
    }

    fn mul_base_and_invert(&self, k: &Int) -> ((Affine, Mask), Option<Zeroizing<Int>>) {
        let n = &self.domain.n;
        if n.limbs() != self.p.limbs() {
            return (self.mul_base(k), None);
        }
        let (point, inverse) =
            divide_out_and_invert([self.p, n], &self.coordinates(&self.base_multiple(k)), k);
        ((point, point.y.bit(0)), Some(inverse))
    }

    fn mul(&self, k: &Int, q: &Affine) -> Affine {
        divide_out(self.p, &self.coordinates(&self.multiple(k, q)))
    }

    fn sum_has_x_vartime(&self, u1: &Int, u2: &Int, q: &Affine, r: &Int) -> bool {
        let [x, _, z] = &self.projective_sum_vartime(u1, u2, q);
        has_x_vartime(self.domain, self.p, [x, z], r)
    }

    fn sum_vartime(&self, u1: &Int, u2: &Int, q: &Affine) -> Option<Affine> {
        let sum = self.projective_sum_vartime(u1, u2, q);
        (!sum[2].is_zero().is_set_vartime()).then(|| divide_out(self.p, &sum))
    }

    fn fill_spaced_vartime(
        &self,
        point: &Affine,
        layout: (usize, spaced::Shape),
        bytes: &mut [u8],
    ) {
        self.scalar.fill_spaced_vartime(point, layout, bytes);
    }

    /// Lanes without a table beat scalar code with a small one.
    fn spaced_sum_reaches_vartime(
        &self,
        table: &Table,
        scalars: &Scalars,
        goal: Goal,
    ) -> Option<bool> {
        let fraction = if ENDOMORPHISM { 16 } else { 6 };
        let pays = table.plan.doublings() <= self.domain.order_bits() / fraction;
        pays.then(|| self.scalar.spaced_sum_reaches_vartime(table, scalars, goal))?
    }

    fn with_kernels(&self, visit: WithKernels) {
        self.scalar.with_kernels(&mut |single, _| {
            let kernels = bulk::lanes::Prime {
                field: self.field,
                radix_squared: &self.constants.radix_squared,
                single,
            };
            visit(&kernels, Some(&self.jacobians()));
        });
    }

    fn total_has_x_vartime(&self, terms: View, r: &Int) -> Option<bool> {
        let [x, zz] = &self.jacobians().total_vartime(terms);
        (!zz.is_zero().is_set_vartime()).then(|| has_x_vartime(self.domain, self.p, [x, zz], r))
    }

    fn horner_vartime(&self, points: &[Affine], shift: usize) -> Option<Affine> {
        self.scalar.horner_vartime(points, shift)
    }
}
