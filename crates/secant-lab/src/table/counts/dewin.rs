//! What De Win et al. say of recodings in section 5, as tables.

use num_bigint::BigUint;

use super::method_note;
use crate::{
    Result,
    curve::{Curve, Points},
    integer::{Seeded, power_of_two},
    measure::{Mean, Meter, count_on, scalars},
    multiply::{Cut, Method, Recoding, joint::Joint},
    table::{Table, cells, tenths},
};

/// Seeded scalars of exactly that length.
fn of_length(bits: usize, count: usize) -> Vec<BigUint> {
    let mut seeded = Seeded(1998);
    (0..count)
        .map(|_| power_of_two(bits - 1) + seeded.bits(bits - 1))
        .collect()
}

/// Equations 1 and 2, for λ = ⌊log₂ k⌋ (errata D1).
fn estimate(recoding: Recoding, lambda: f64, w: usize) -> Option<f64> {
    let (stored, w) = (recoding.table_len(w) as f64, w as f64);
    match recoding {
        Recoding::Naf => {
            Some(stored + lambda + 2.0 - w + (lambda + 1.0 - w / 2.0) / (w + 4.0 / 3.0))
        }
        Recoding::KoyamaTsuruoka => {
            Some(lambda + 2.75 - w + (lambda + 1.25) / (w + 1.5) + stored - 1.0)
        }
        _ => None,
    }
}

pub fn equation1(meter: &Meter) -> Result<Table> {
    let (curve, scalars) = (
        Curve::on_kernels("c2tnb191v1")?,
        of_length(191, meter.scalars),
    );
    let (mut table, widths) = (Table::new("recoding|w2|w3|w4|w5|w6|w7"), [2, 3, 4, 5, 6, 7]);
    for recoding in Recoding::ALL {
        let count = |&w: &usize| {
            Ok(tenths(
                count_on(curve.projective(), Method::Sliding(recoding, w), &scalars)?
                    .1
                    .operations(),
            ))
        };
        let paper = widths.map(|w| estimate(recoding, 190.0, w).map_or("-".into(), tenths));
        table.row(recoding.name(), &paper.join(" "), &cells(&widths, &count)?);
    }
    table.note(&format!(
        "Additions and doublings for {} seeded scalars of 191 bits, the table included. The paper's figures are its \
         equations 1 and 2. The first takes 4/3 as the mean run of zeros, which is too long at w = 2 (errata D3).",
        meter.scalars
    ));
    Ok(table)
}

pub fn section5_2(meter: &Meter) -> Result<Table> {
    let mut table = Table::new("bits|recoding|best_w|operations|gain_percent");
    for (bits, papers_row) in [(160, "4"), (200, "5 - 2.6"), (521, "6"), (2000, "7 - 1.3")] {
        let (scalars, mut baseline) = (of_length(bits, meter.scalars), None);
        for recoding in Recoding::ALL {
            let total = |w| {
                let run = |k| {
                    let digits = recoding.windows(k, w);
                    let (doublings, additions) = (
                        digits.len() - 1,
                        digits.iter().filter(|&&digit| digit != 0).count() - 1,
                    );
                    recoding.table_len(w) + doublings + additions
                };
                (scalars.iter().map(run).sum::<usize>(), w)
            };
            let (total, w) = (3..=8).map(total).fold((usize::MAX, 0), Ord::min);
            let operations = total as f64 / scalars.len() as f64;
            let gain = 100.0 * (1.0 - operations / *baseline.get_or_insert(operations));
            let paper = if recoding == Recoding::Naf {
                papers_row
            } else {
                ""
            };
            table.row(
                &format!("{bits}|{}", recoding.name()),
                paper,
                &[w.to_string(), tenths(operations), tenths(gain)],
            );
        }
    }
    table.note(&format!(
        "Means over {} seeded scalars. No curve is as long as the last, so these operations are read off the digits \
         that each recoding gives. The gain is over plain bits. The paper's figures come from equation 1, whose run of \
         zeros is too long for even w and too short for odd w (errata D3).",
        meter.scalars
    ));
    Ok(table)
}

pub fn section5_3(meter: &Meter) -> Result<Table> {
    let curve = Curve::on_kernels("c2tnb191v1")?;
    let (system, mut table) = (
        curve.projective(),
        Table::new("method|points_stored|additions|doublings|operations"),
    );
    let mut row = |name: &str, stored: String, mean: Mean| {
        table.row(
            name,
            "",
            &[
                stored,
                tenths(mean.additions()),
                tenths(mean.doublings),
                tenths(mean.operations()),
            ],
        );
    };
    for method in [
        Method::FixedBinary,
        Method::FixedWindow(Cut::Plain, 4),
        Method::FixedWindow(Cut::Naf, 4),
        Method::FixedWindow(Cut::Balanced, 4),
        Method::Brickell {
            base: 29,
            multipliers: 2,
        },
        Method::Brickell {
            base: 31,
            multipliers: 4,
        },
        Method::TwoCombs(4),
        Method::Sliding(Recoding::Naf, 4),
    ] {
        let (stored, mean) = meter.count(system, method)?;
        row(&method.to_string(), stored.to_string(), mean);
    }
    let (k, g) = (scalars(&curve, 2 * meter.scalars), curve.generator());
    let q = curve.affine().doubled(&g, 100);
    for (name, joint) in [
        ("k·P + l·Q: Shamir's trick (w=2)", Joint::Shamir(2)),
        (
            "k·P + l·Q: sliding window over the NAFs (w=2)",
            Joint::Sliding(2),
        ),
        ("k·P + l·Q: joint sparse form", Joint::SparseForm),
    ] {
        let mean = Mean::of(&curve, meter.scalars, &mut |i| {
            joint.sum(&system, [&k[2 * i], &k[2 * i + 1]], [&g, &q]);
        });
        row(name, String::new(), mean);
    }
    table.note(&format!("On c2tnb191v1. {}", method_note(meter)));
    Ok(table)
}
