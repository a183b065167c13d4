//! The columns of a prime curve on four lanes.

use super::model::coefficient;
use super::{ColumnKit, Engine};
use crate::arch::quad::Quad;
use crate::curve::Domain;
use crate::field::columns::quad::{FourIntegers, QuadLoops};
use crate::field::prime::quad::QuadField;
use crate::group::quad::QuadJacobian;
use crate::word::Int;

/// Hands over the columns of a field on four lanes. `serial` is any engine for the same curve.
pub fn quad_columns<F: QuadField<N>, const N: usize>(
    field: F,
    (domain, serial): (&Domain, &dyn Engine),
    visit: &mut dyn FnMut(ColumnKit),
) {
    let enter = |a: &Int| {
        field.quad().run(
            #[inline(always)]
            || field.elements([a; 4]),
        )
    };
    let group = QuadJacobian {
        field,
        a: coefficient(domain, enter),
    };
    serial.columns(&mut |kit| {
        visit(ColumnKit {
            loops: &QuadLoops {
                field,
                serial: serial.field(),
            },
            jacobians: Some(&group),
            ladder: None,
            horner_vartime: kit.horner_vartime,
            total_x_vartime: Some(&|column| group.total_vartime(column).map(|value| value.0)),
        });
    });
}
