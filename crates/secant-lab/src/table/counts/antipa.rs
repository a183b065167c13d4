//! The estimate of Antipa et al., section 4.1.

use crate::{
    Result,
    curve::Curve,
    measure::{Mean, Meter},
    multiply::Method,
    scheme::{
        accelerated::{Equation, Verifier},
        ecdsa::{Ecdsa, Verification},
    },
    table::{Table, tenths},
};

/// (4M + 4S)/(8M + 3S), with S = 0.8M.
const DOUBLING_IN_ADDITIONS: f64 = 7.2 / 10.4;

pub fn section4_1(meter: &Meter) -> Result<Table> {
    let curve = Curve::on_kernels("P-384")?;
    let ecdsa = Ecdsa::new(
        curve.projective(),
        Method::TwoCombs(8),
        Verification::Apart(Method::Naf),
    )?;
    let (key, signed) = ecdsa.samples(meter.scalars);
    let count = |equation| {
        let verifier = Verifier::new(curve.projective(), equation);
        let key = verifier.certify(&key.public);
        let mean = Mean::of(&curve, signed.len(), &mut |i| {
            assert!(
                verifier.verify(&key, &signed[i].0, &signed[i].1),
                "a good signature passes"
            );
        });
        [
            mean.additions(),
            mean.doublings,
            mean.additions() + DOUBLING_IN_ADDITIONS * mean.doublings,
        ]
    };
    let mut table =
        Table::new("case|method|additions|doublings|total_in_additions|speedup_percent");
    for (case, equations, paper) in [
        (
            1,
            [Equation::Case1Baseline, Equation::Case1],
            ["194 384 459", "196 192 328 40"],
        ),
        (
            2,
            [Equation::Case2Baseline, Equation::Case2],
            ["196 192 328", "198 128 286 15"],
        ),
    ] {
        let [before, after @ [additions, doublings, total]] = equations.map(count);
        let gain = 100.0 * (before[2] / after[2] - 1.0);
        table.row(
            &format!("{case}|traditional"),
            paper[0],
            &before.map(tenths),
        );
        table.row(
            &format!("{case}|accelerated"),
            paper[1],
            &[additions, doublings, total, gain].map(tenths),
        );
    }
    table.note(&format!(
        "Means over {} seeded signatures, with D = 0.69A. A speed-up of 40% saves 29% of the time. As in the paper, \
         neither Euclid nor the square root that finds R is counted (errata N6).",
        meter.scalars
    ));
    Ok(table)
}
