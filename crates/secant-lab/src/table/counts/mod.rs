//! The tables that are the same on every machine. The product's field kernels do the work, under
//! the counter.

pub mod antipa;
pub mod aydos;
pub mod dewin;
pub mod hankerson;

use secant_math::group::Group;

use crate::{
    curve::{Points, System},
    field::FieldCounts,
    measure::Meter,
};

/// The field operations in a general addition, a mixed one and a doubling.
fn formula_costs(system: &System) -> [FieldCounts; 3] {
    let (curve, g) = (system.curve, system.curve.generator());
    let (p, q) = (system.doubled(&g, 2), system.doubled(&g, 5));
    let cost = |work: &dyn Fn(&mut crate::curve::Point)| curve.count(|| work(&mut p.clone())).field;
    [
        cost(&|p| system.add(p, &q)),
        cost(&|p| system.add(p, &g)),
        cost(&|p| system.double(p, 1)),
    ]
}

fn method_note(meter: &Meter) -> String {
    format!(
        "Means over {} seeded scalars. An operation on O is free, as is the table of a fixed base.",
        meter.scalars
    )
}

/// Why our means lie a little below a paper's.
const SHORTER_SCALARS: &str = "The paper assumes scalars of m bits and pays for the leading digit, so its figures are a \
                               little higher. The way back to affine is charged, at I = 10M; squarings are free.";
