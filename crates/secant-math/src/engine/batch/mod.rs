//! Many operations on one curve. Every result equals that of the operation alone.
//!
//! The work goes through columns of points where there is enough of it, and through a loop
//! otherwise.

mod claim;
mod combination;
mod judge;
mod nonce_points;
mod scalars;
mod secret;
mod sizes;
mod verify;

use std::vec::Vec;

pub use claim::Claim;
pub(super) use sizes::{LEAST_ORDER_BITS, whole_blocks_of_rows};
pub use verify::Combiner;

use super::dispatch::hosted::visit;
use super::domain::Tuning;
use super::{Affine, Domain, Engine};
use crate::arch::{Cpu, cpu};
use crate::field::bulk::{Choices, Columns};
use crate::group::bulk::{Affines, Points, View, view};
use crate::multiply::bulk::comb::{Rows, SecretRows};
use crate::multiply::bulk::window;
use crate::multiply::tau;
use crate::word::Int;

/// A curve on a back end.
#[derive(Clone, Copy)]
pub struct Batch<'a> {
    pub(super) domain: &'a Domain,
    pub(super) cpu: Cpu,
    /// Whether columns are used even where a loop is faster, which checks ask for.
    pub(super) is_forced: bool,
}

impl<'a> Batch<'a> {
    /// The curve on the active back end.
    pub fn new(domain: &'a Domain) -> Self {
        Self {
            domain,
            cpu: cpu(),
            is_forced: core::cfg_select! {
                feature = "audit" => { crate::arch::audit::tables() == Some(true) }
                _ => { false }
            },
        }
    }

    /// Runs `body` with columns for secrets.
    fn with_columns(&self, body: &mut dyn FnMut(&Bulk)) {
        self.with_field(|kernels, cpu| Columns::new(kernels, cpu), body);
    }

    /// Runs `body` with columns for public values.
    pub(super) fn with_columns_vartime(&self, body: &mut dyn FnMut(&Bulk)) {
        self.with_field(|kernels, cpu| Columns::new_vartime(kernels, cpu), body);
    }

    fn with_field(&self, new: NewColumns, body: &mut dyn FnMut(&Bulk)) {
        let domain = self.domain;
        domain.hasten_tables();
        keep_pages();
        visit(self.cpu, domain, &mut |engine| {
            engine.with_kernels(&mut |kernels, jacobians| {
                let field = new(kernels, self.cpu);
                body(&Bulk {
                    domain,
                    engine,
                    group: Affines::new(&field, jacobians, domain.a(), domain.is_binary()),
                });
            });
        });
    }
}

/// glibc gives freed memory back to the system unless it has once seen a larger block freed. Each
/// batch would then fault its pages in again, which takes a sixth of a combination's time.
fn keep_pages() {
    use core::sync::atomic::{AtomicBool, Ordering::Relaxed};
    static IS_DONE: AtomicBool = AtomicBool::new(false);
    if !IS_DONE.swap(true, Relaxed) {
        drop(core::hint::black_box(Vec::<u8>::with_capacity(4 << 20)));
    }
}

type NewColumns = for<'a> fn(&'a dyn crate::field::bulk::Kernels, Cpu) -> Columns<'a>;

/// A curve with its columns.
pub(super) struct Bulk<'a> {
    pub domain: &'a Domain,
    pub engine: &'a dyn Engine,
    pub group: Affines<'a>,
}

impl<'a> Bulk<'a> {
    pub(super) fn load<'b>(&self, count: usize, point: &dyn Fn(usize) -> &'b Affine) -> Points<'a> {
        let f = self.group.field;
        [
            f.load(count, &|index| &point(index).x),
            f.load(count, &|index| &point(index).y),
        ]
    }

    fn store(&self, points: View, count: usize) -> Vec<Affine> {
        let [x, y] = points.map(|axis| self.group.field.store(axis, count));
        let points = x.into_iter().zip(y);
        points.map(|(x, y)| Affine { x, y }).collect()
    }

    /// The compression bits of public points.
    fn compression_bits(&self, [x, y]: View) -> Vec<Choices> {
        let f = self.group.field;
        match self.domain.is_binary() {
            true => f.is_odd(&f.mul(y, &f.invert(x))),
            false => f.is_odd(y),
        }
    }

    /// Each scalar times its own public point.
    fn mul(&self, scalars: &[Int], points: View) -> Points<'a> {
        match self.domain.koblitz() {
            Some(koblitz) => tau::bulk::mul(&self.group, koblitz, scalars, points),
            None if self.domain.tuning == Tuning::Secp256k1 => {
                window::mul_by_halves(&self.group, scalars, points)
            }
            None => window::mul(&self.group, &self.domain.n, scalars, points),
        }
    }

    /// Each scalar times the generator.
    fn mul_base(&self, scalars: &[Int]) -> Points<'a> {
        let (group, order) = (&self.group, &self.domain.n);
        let rows = self.domain.tables.secret_columns[self.layout()]
            .get_now(|| SecretRows::new_vartime(group, order, view(&self.generator())));
        rows.mul(group, order, scalars)
    }

    /// The generator's rows for public scalars. They fill whole blocks.
    pub(super) fn generator_rows(&self) -> &'a Rows {
        self.domain.tables.public_columns[self.layout()].get_now(|| {
            let len = sizes::generator_row_len(self.domain);
            let count = sizes::whole_blocks_of_rows(self.domain, len);
            Rows::new_vartime(&self.group, (view(&self.generator()), 1), len, count)
        })
    }

    fn generator(&self) -> Points<'a> {
        self.load(1, &|_| self.domain.generator())
    }

    pub(super) fn is_lanewise(&self) -> bool {
        self.group.field.layout().is_lanewise
    }

    /// Which of a pair of tables has the form of these columns.
    fn layout(&self) -> usize {
        usize::from(self.is_lanewise())
    }
}
