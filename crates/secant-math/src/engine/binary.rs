//! The engine for any binary curve over any implementation of its field.

use core::marker::PhantomData;

use zeroize::Zeroizing;

use super::plan::ROW_LEN;
use super::{Engine, Plan, PointTable, Product, Term};
use crate::curve::{Affine, Domain};
use crate::field::Element;
use crate::field::binary::BinaryField;
use crate::group::{
    Group,
    lambda::{Lambda, LambdaPoint},
};
use crate::multiply::comb;
use crate::multiply::ladder::{self, Rungs};
use crate::multiply::tau::{self, Koblitz};
use crate::word::Int;
#[cfg(feature = "std")]
use {
    super::{ColumnKit, rows},
    crate::field::columns::serial::{InLane, SerialLoops},
    crate::field::ops::{Erasable, Erased, FieldOps},
};

type Row<F> = [[<F as BinaryField>::Packed; 2]; ROW_LEN];

core::cfg_select! {
    feature = "std" => {
        /// A field that an engine can work in.
        pub trait EngineField: BinaryField + Erasable + InLane {}
        impl<F: BinaryField + Erasable + InLane> EngineField for F {}

        fn erase<F: EngineField>(f: &F, a: &F::Elem) -> Element {
            f.erase(a)
        }
    }
    _ => {
        /// A field that an engine can work in.
        pub trait EngineField: BinaryField<Elem = Element, Packed = Element> {}
        impl EngineField for crate::field::binary::Compact<'_> {}

        #[inline(always)]
        fn erase<F: EngineField>(_: &F, a: &Element) -> Element {
            *a
        }
    }
}

/// Lambda coordinates, with the multiplication methods `M`.
pub struct BinaryEngine<'a, F: EngineField, M> {
    pub(super) domain: &'a Domain,
    pub(super) group: Lambda<F>,
    #[cfg(feature = "std")]
    pub(super) erased: Erased<F>,
    methods: PhantomData<M>,
}

/// What differs between serial code and code that is spread over lanes.
pub trait Methods<F: EngineField>: Sized {
    /// [`ladder::climb`].
    fn climb(f: &F, b: &F::Elem, x: &F::Elem, k: &Int, bits: usize) -> Rungs<F>;
    /// [`tau::mul`].
    fn tau_mul(group: &Lambda<F>, curve: &Koblitz, k: &Int, q: &LambdaPoint<F>) -> LambdaPoint<F>;
    /// k·G, if there is a table for it.
    fn comb(engine: &BinaryEngine<F, Self>, k: &Int) -> Option<LambdaPoint<F>>;

    /// [`Engine::columns`].
    #[cfg(feature = "std")]
    fn columns(engine: &BinaryEngine<F, Self>, visit: &mut dyn FnMut(ColumnKit));

    /// k·G plus a term by its table, if the table pays.
    fn tabled_sum_vartime(
        _: &BinaryEngine<F, Self>,
        _k: &Int,
        _: (&Term, &PointTable),
    ) -> Option<LambdaPoint<F>> {
        None
    }

    /// [`tau::mul_vartime`].
    fn tau_mul_vartime(
        group: &Lambda<F>,
        curve: &Koblitz,
        k: &Int,
        q: &LambdaPoint<F>,
    ) -> LambdaPoint<F> {
        Self::tau_mul(group, curve, k, q)
    }

    /// [`Self::comb`] for a public k.
    fn comb_vartime(engine: &BinaryEngine<F, Self>, k: &Int) -> Option<LambdaPoint<F>> {
        Self::comb(engine, k)
    }
}

impl<'a, F: EngineField, M: Methods<F>> BinaryEngine<'a, F, M> {
    /// The engine of `domain` over `field`.
    pub fn new(domain: &'a Domain, field: F) -> Self {
        Self {
            domain,
            group: Lambda::new(field, domain.a()),
            #[cfg(feature = "std")]
            erased: Erased(field),
            methods: PhantomData,
        }
    }

    fn coordinates(&self, point: &Affine) -> [F::Elem; 2] {
        [
            self.group.field.element(&point.x),
            self.group.field.element(&point.y),
        ]
    }

    #[cfg_attr(feature = "std", inline(never))]
    fn point(&self, point: &Affine) -> LambdaPoint<F> {
        self.group.point(&self.coordinates(point))
    }

    #[inline(always)]
    pub(super) fn product(&self, [x, l, z]: LambdaPoint<F>) -> Product {
        let f = &self.group.field;
        Product::new([erase(f, &x), erase(f, &l), erase(f, &z)])
    }

    /// Inlined, it would add its frame to the stack that a signature has to wipe.
    #[cfg_attr(feature = "std", inline(never))]
    fn multiple(&self, k: &Int, q: &Affine) -> LambdaPoint<F> {
        match self.domain.koblitz() {
            Some(koblitz) => M::tau_mul(&self.group, koblitz, k, &self.point(q)),
            None => self.by_ladder(k, q),
        }
    }

    /// Inlined, it would add its frame to the stack that a Koblitz curve has to wipe.
    #[cfg_attr(feature = "std", inline(never))]
    #[cfg_attr(not(feature = "std"), inline(always))]
    fn by_ladder(&self, k: &Int, q: &Affine) -> LambdaPoint<F> {
        let (f, q) = (&self.group.field, self.coordinates(q));
        let rungs = M::climb(
            f,
            &f.element(self.domain.b()),
            &q[0],
            k,
            self.domain.order_bits(),
        );
        ladder::recover(&self.group, &q, &rungs)
    }

    /// Off Koblitz curves this is the ladder too, which measures faster than a NAF in lambda
    /// coordinates.
    fn multiple_vartime(&self, k: &Int, q: &Affine) -> LambdaPoint<F> {
        match self.domain.koblitz() {
            Some(koblitz) => M::tau_mul_vartime(&self.group, koblitz, k, &self.point(q)),
            None => self.multiple(k, q),
        }
    }

    /// Adds k·q to `sum`, or k·G where there is no q.
    fn add_multiple_vartime(&self, sum: &mut LambdaPoint<F>, k: &Int, q: Option<&Affine>) {
        if k.is_zero().is_set_vartime() {
            return;
        }
        let by_table = q.map_or_else(|| M::comb_vartime(self, k), |_| None);
        let q = q.unwrap_or(self.domain.generator());
        let multiple = by_table.unwrap_or_else(|| self.multiple_vartime(k, q));
        match self.group.field.is_zero(&sum[2]).is_set_vartime() {
            true => *sum = multiple,
            false => self.group.add_point(sum, &multiple),
        }
    }

    #[cfg(feature = "std")]
    pub(super) fn horner_vartime(&self, points: &[Affine], shift: usize) -> Product {
        let (last, rest) = points.split_last().expect("there is a point");
        let mut sum = self.point(last);
        for point in rest.iter().rev() {
            self.group.double(&mut sum, shift);
            self.group.add_point(&mut sum, &self.point(point));
        }
        self.product(sum)
    }
}

impl<F: EngineField, M: Methods<F>> Engine for BinaryEngine<'_, F, M> {
    fn mul_base(&self, k: &Int) -> Zeroizing<Product> {
        let point = M::comb(self, k).unwrap_or_else(|| self.multiple(k, self.domain.generator()));
        Zeroizing::new(self.product(point))
    }

    fn mul(&self, k: &Int, q: &Affine) -> Zeroizing<Product> {
        Zeroizing::new(self.product(self.multiple(k, q)))
    }

    /// The methods of binary curves share no doublings, so this is a sum of separate multiples. It is
    /// inlined, so that firmware keeps only the code for the terms that it has.
    #[inline(always)]
    fn sum_vartime(&self, of_generator: &Int, terms: &[Term]) -> Product {
        if let [term] = terms
            && let Some(table) = term.table
            && let Some(sum) = M::tabled_sum_vartime(self, of_generator, (term, table))
        {
            return self.product(sum);
        }
        let mut sum = self.group.identity();
        for term in terms {
            let negated = term.negative.then(|| self.domain.negated(term.point));
            let point = negated.as_ref().unwrap_or(term.point);
            self.add_multiple_vartime(&mut sum, term.scalar, Some(point));
        }
        self.add_multiple_vartime(&mut sum, of_generator, None);
        self.product(sum)
    }

    #[inline(always)]
    fn gains_from_short_scalars(&self, _: Option<&Plan>) -> bool {
        false
    }

    #[cfg(feature = "std")]
    fn field(&self) -> &dyn FieldOps {
        &self.erased
    }

    #[cfg(feature = "std")]
    fn columns(&self, visit: &mut dyn FnMut(ColumnKit)) {
        M::columns(self, visit);
    }
}

/// The methods for one element at a time.
pub struct Serial;

impl Serial {
    /// The generator's rows, if they exist and are due.
    fn rows<'a, F: EngineField>(_engine: &BinaryEngine<'a, F, Self>) -> Option<&'a [Row<F>]> {
        core::cfg_select! {
            feature = "std" => { rows::get(_engine.domain, &_engine.erased, false) }
            _ => { None }
        }
    }
}

impl<F: EngineField> Methods<F> for Serial {
    fn climb(f: &F, b: &F::Elem, x: &F::Elem, k: &Int, bits: usize) -> Rungs<F> {
        ladder::climb(f, b, x, k, bits)
    }

    fn tau_mul(group: &Lambda<F>, curve: &Koblitz, k: &Int, q: &LambdaPoint<F>) -> LambdaPoint<F> {
        tau::mul(group, curve, k, q)
    }

    fn comb(engine: &BinaryEngine<F, Self>, k: &Int) -> Option<LambdaPoint<F>> {
        #[cfg(stored_combs)]
        if let found @ Some(_) = super::combs::mul(&engine.group, engine.domain, k) {
            return found;
        }
        Self::rows(engine).map(|rows| comb::mul(&engine.group, &engine.domain.n, k, rows))
    }

    #[cfg(feature = "std")]
    fn columns(engine: &BinaryEngine<F, Self>, visit: &mut dyn FnMut(ColumnKit)) {
        visit(ColumnKit {
            loops: &SerialLoops(engine.group.field),
            jacobians: None,
            ladder: None,
            horner_vartime: &|points, shift| engine.horner_vartime(points, shift),
            total_x_vartime: None,
        });
    }

    /// A table pays only if it leaves few doublings: the Frobenius map costs less than a third of a
    /// doubling, and a step of the ladder less than a doubling with its share of the additions.
    fn tabled_sum_vartime(
        engine: &BinaryEngine<F, Self>,
        k: &Int,
        (term, table): (&Term, &PointTable),
    ) -> Option<LambdaPoint<F>> {
        let domain = engine.domain;
        let fraction = if domain.koblitz().is_some() { 8 } else { 2 };
        if table.plan.doublings() > domain.order_bits() / fraction {
            return None;
        }
        let rows = if cfg!(feature = "std") {
            Self::rows(engine)?
        } else {
            &[]
        };
        Some(table.sum_vartime(&engine.group, (k, rows), (term.scalar, term.negative), None))
    }

    fn tau_mul_vartime(
        group: &Lambda<F>,
        curve: &Koblitz,
        k: &Int,
        q: &LambdaPoint<F>,
    ) -> LambdaPoint<F> {
        tau::mul_vartime(group, curve, k, q)
    }

    #[cfg(feature = "std")]
    fn comb_vartime(engine: &BinaryEngine<F, Self>, k: &Int) -> Option<LambdaPoint<F>> {
        Self::rows(engine).map(|rows| comb::mul_vartime(&engine.group, &engine.domain.n, k, rows))
    }
}
