//! The engine for a prime curve with one operation spread over eight lanes. A serial engine lends it
//! its field, and does the sums that lanes would not make faster.

use core::marker::PhantomData;

use zeroize::Zeroizing;

use super::model::coefficient;
use super::plan::ROW_LEN;
use super::prime::SUM_TABLE_LEN;
use super::{ColumnKit, Engine, Plan, Product, Term, rows};
use crate::arch::lanes::Lanes;
use crate::curve::{Affine, Domain};
use crate::field::ops::FieldOps;
use crate::field::prime::lanes::{LaneField, LaneModulus, LaneShape, Tight, to_limbs};
use crate::field::prime::{Compact, Modulus};
use crate::field::{Element, Field, SingleField, columns, pow_vartime};
use crate::group::Group;
use crate::group::columns::JacobianLanes;
use crate::group::projective::Projective;
use crate::group::spread::{Coefficients, Entry, Formulas, Point, SpreadGroup};
use crate::multiply::lane_rows::LaneRows;
use crate::multiply::{self, NafTerm, OddDigits, endomorphism, spread_prime};
use crate::word::Int;

/// The generator's odd multiples for sums. A NAF's digit is a signed byte, so more would go unused.
const GENERATOR_TABLE_LEN: usize = 64;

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

    /// The generator's table in the lanes' form, where x stands as x·R.
    fn compute_rows(&self, domain: &Domain, serial: &dyn FieldOps) -> LaneRows<N, ROW_LEN> {
        // The product of an element and a plain integer is plain.
        let convert = |value: Element| to_limbs(&Int(serial.mul(&value, &self.radix.0)));
        let coordinates = rows::coordinates(domain, serial, rows::row_count(domain))
            .into_iter()
            .map(convert);
        LaneRows::new(rows::in_rows(&std::vec::Vec::from_iter(coordinates)))
    }
}

/// Odd multiples, and their images if there are any.
fn both_lists<E, T: AsRef<[E]>>((multiples, images): &(T, Option<T>)) -> [&[E]; 2] {
    [multiples.as_ref(), images.as_ref().map_or(&[], T::as_ref)]
}

/// The engine for the shape `S` and the formulas `F`. `ENDOMORPHISM` is for secp256k1.
pub struct SpreadPrimeEngine<'a, L, S, F, const N: usize, const ENDOMORPHISM: bool = false> {
    domain: &'a Domain,
    serial: &'a dyn Engine,
    field: LaneField<'a, L, S, N>,
    constants: &'a Constants<N>,
    formulas: PhantomData<F>,
}

impl<'a, L: Lanes, S: LaneShape<N>, F: Formulas<N>, const N: usize, const ENDOMORPHISM: bool>
    SpreadPrimeEngine<'a, L, S, F, N, ENDOMORPHISM>
{
    /// The engine of `domain`, whose prime is `p`.
    pub fn new(lanes: L, domain: &'a Domain, p: &'a Modulus, serial: &'a dyn Engine) -> Self {
        let constants = domain
            .tables
            .get_now(|| Constants::new(domain, p, S::RADIX_BITS));
        let field = LaneField::new(lanes, &constants.modulus);
        Self {
            domain,
            serial,
            field,
            constants,
            formulas: PhantomData,
        }
    }

    fn group(&self) -> SpreadGroup<'a, L, S, F, N> {
        SpreadGroup::new(self.field, &self.constants.coefficients)
    }

    fn jacobians(&self) -> JacobianLanes<'a, L, S, N> {
        let Coefficients { one, a, .. } = &self.constants.coefficients;
        let (field, a) = (self.field, coefficient(self.domain, |_| a));
        JacobianLanes { field, a, one }
    }

    /// Plain integers are the Montgomery form of (x/R : y/R : 1/R), which is the same point.
    fn entry(&self, group: &SpreadGroup<L, S, F, N>, q: &Affine) -> Entry<L, N> {
        let [x, y, z] = [&q.x, &q.y, &Int::ONE].map(to_limbs);
        group.entry(&self.field.lanes.run(
            #[inline(always)]
            || Point(*Tight::load(self.field.lanes, [&x, &x, &y, &y, &z, &z, &z, &z]).loose()),
        ))
    }

    /// The coordinates are plain residues with a common factor, so any serial field can take them for
    /// its elements.
    fn product(&self, Point(point): &Point<L, N>) -> Product {
        let residues = self.field.lanes.run(
            #[inline(always)]
            || self.field.residues(point),
        );
        Product {
            is_homogeneous: true,
            ..Product::new(residues.map(|value| value.0))
        }
    }

    /// Whether to use a point's table. Only the serial engine can read one, and its doublings are slower
    /// than spread ones, so that pays only if the table leaves few of them.
    fn gains_from(&self, plan: &Plan) -> bool {
        let fraction = if ENDOMORPHISM { 16 } else { 6 };
        plan.doublings() <= self.domain.order_bits() / fraction
    }

    /// Inlined, it would add its table to the stack that a signature has to wipe.
    #[inline(never)]
    fn multiple(&self, k: &Int, q: &Affine) -> Point<L, N> {
        let group = self.group();
        let q = self.entry(&group, q);
        if const { ENDOMORPHISM } {
            let table = group.odd_multiples_vartime(&q, endomorphism::TABLE_LEN);
            endomorphism::mul(&group, k, table, |entry| {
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

    fn lone_sum_vartime(&self, u1: &Int, u2: &Int, q: &Affine) -> Product {
        let (group, generator) = (self.group(), self.domain.generator());
        // Only the stored table may use the heap.
        let few = |point| self.odd_multiples_vartime(point, |entry| [entry; SUM_TABLE_LEN]);
        let stored = self.domain.tables.get(|| {
            self.odd_multiples_vartime(generator, |entry| std::vec![entry; GENERATOR_TABLE_LEN])
        });
        let (of_q, computed) = (few(q), stored.is_none().then(|| few(generator)));
        let of_generator = stored.map(both_lists).or(computed.as_ref().map(both_lists));
        let (of_generator, of_q) = (of_generator.unwrap_or_default(), both_lists(&of_q));
        self.product(&if const { ENDOMORPHISM } {
            let [[a1, a2], [b1, b2]] = &[u1, u2].map(endomorphism::split);
            let terms = [
                a1.term_vartime(of_generator[0]),
                a2.term_vartime(of_generator[1]),
                b1.term_vartime(of_q[0]),
                b2.term_vartime(of_q[1]),
            ];
            multiply::sum_vartime(&group, terms)
        } else {
            let terms = [NafTerm::new(u1, of_generator[0]), NafTerm::new(u2, of_q[0])];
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
        let build = || {
            self.constants
                .compute_rows(self.domain, self.serial.field())
        };
        let Some(rows) = self.domain.tables.get(build) else {
            return self.multiple(k, self.domain.generator());
        };
        let group = l.run(
            #[inline(always)]
            || Projective {
                field: self.field,
                a: Tight::splat(l, a),
                three_b: Tight::splat(l, three_b),
                formulas: self.formulas,
            },
        );
        spread_prime::comb(
            &group,
            one,
            rows,
            &OddDigits::new(k, &self.domain.n, ROW_LEN),
        )
    }
}

impl<L: Lanes, S: LaneShape<N>, F: Formulas<N>, const N: usize, const ENDOMORPHISM: bool> Engine
    for SpreadPrimeEngine<'_, L, S, F, N, ENDOMORPHISM>
{
    fn mul_base(&self, k: &Int) -> Zeroizing<Product> {
        Zeroizing::new(self.product(&self.base_multiple(k)))
    }

    fn mul(&self, k: &Int, q: &Affine) -> Zeroizing<Product> {
        Zeroizing::new(self.product(&self.multiple(k, q)))
    }

    fn sum_vartime(&self, of_generator: &Int, terms: &[Term]) -> Product {
        match terms {
            [term] if !term.table.is_some_and(|table| self.gains_from(table.plan)) => {
                let negated = term.negative.then(|| self.domain.negated(term.point));
                let point = negated.as_ref().unwrap_or(term.point);
                self.lone_sum_vartime(of_generator, term.scalar, point)
            }
            _ => self.serial.sum_vartime(of_generator, terms),
        }
    }

    fn gains_from_short_scalars(&self, plan: Option<&Plan>) -> bool {
        plan.is_some_and(|plan| self.gains_from(plan))
    }

    fn field(&self) -> &dyn FieldOps {
        self.serial.field()
    }

    fn columns(&self, visit: &mut dyn FnMut(ColumnKit)) {
        self.serial.columns(&mut |serial| {
            let jacobians = self.jacobians();
            visit(ColumnKit {
                loops: &columns::lanes::Prime {
                    field: self.field,
                    radix_squared: &self.constants.radix_squared,
                    serial: serial.loops,
                },
                jacobians: Some(&jacobians),
                ladder: None,
                horner_vartime: serial.horner_vartime,
                total_x_vartime: Some(&|column| {
                    jacobians.total_vartime(column).map(|value| value.0)
                }),
            });
        });
    }
}
