//! The report's plots, from the cells of its tables.

use super::{
    Results,
    chart::{Axis, Series, bars, lines},
};
use crate::{
    Result,
    multiply::{Recoding, WIDTHS},
};

/// A plot, and how to read it.
#[allow(missing_docs)]
pub struct Plot {
    pub title: &'static str,
    pub caption: &'static str,
    /// A file name, if the plot is of counts and so the same on every machine.
    pub file: Option<&'static str>,
    pub svg: String,
}

const fn linear(title: &'static str) -> Axis {
    Axis {
        title,
        is_logarithmic: false,
    }
}

const fn logarithmic(title: &'static str) -> Axis {
    Axis {
        title,
        is_logarithmic: true,
    }
}

fn storage(results: &Results) -> Result<String> {
    let table = results.get("hankerson2000-table5");
    let mut all = Vec::new();
    let rows = [
        "fixed-base window (affine)",
        "fixed-base comb (projective)",
        "two combs (projective)",
        "window TNAF on K-163 (projective)",
    ];
    for (colour, row) in rows.into_iter().enumerate() {
        let points = |read: &dyn Fn(&str) -> f64| {
            WIDTHS
                .map(|w| {
                    (
                        1.0 + read(&format!("w{w}_points_stored")),
                        read(&format!("w{w}_field_ops")),
                    )
                })
                .collect()
        };
        all.push(Series {
            name: row.into(),
            colour,
            is_papers: false,
            points: points(&|column| table.ours(row, column)),
        });
        if colour < 2 {
            let name = "as printed by Hankerson et al.".into();
            all.push(Series {
                name,
                colour,
                is_papers: true,
                points: points(&|column| table.paper(row, column)),
            });
        }
    }
    lines(
        &logarithmic("points in the table, with G"),
        &logarithmic("field multiplications for k·G"),
        &all,
    )
}

fn widths(results: &Results) -> Result<String> {
    let table = results.get("dewin1998-equation1");
    let points = |read: &dyn Fn(&str) -> f64| {
        (2..=7)
            .map(|w| (f64::from(w), read(&format!("w{w}"))))
            .collect()
    };
    let mut all = Vec::new();
    for (colour, row) in Recoding::ALL.map(Recoding::name).into_iter().enumerate() {
        all.push(Series {
            name: row.into(),
            colour,
            is_papers: false,
            points: points(&|column| table.ours(row, column)),
        });
    }
    let name = "equation 1 of De Win et al.".into();
    all.push(Series {
        name,
        colour: 1,
        is_papers: true,
        points: points(&|column| table.paper("NAF", column)),
    });
    lines(
        &linear("window width"),
        &linear("additions and doublings"),
        &all,
    )
}

fn fields(results: &Results) -> Result<String> {
    let table = results.get("lab-fields");
    let group = |row: &crate::table::Row| {
        let name = &row.cells[0].ours;
        (
            name.clone(),
            vec![table.ours(name, "lab_us"), table.ours(name, "Secant_us")],
        )
    };
    let groups: Vec<_> = table.rows.iter().map(group).collect();
    bars(
        &logarithmic("microseconds for k·P, on a logarithmic scale"),
        &["lab, 32-bit words", "Secant"],
        &groups,
    )
}

fn hints(results: &Results) -> Result<String> {
    let (counts, times) = (
        results.get("antipa2005-section4-1-counts"),
        results.get("antipa2005-section4-1-timings"),
    );
    let timed = |row| times.ours(row, "p384_ms");
    let shares = [
        (
            "the paper's ARM7, given R",
            times.paper("accelerated", "p384_ms") / times.paper("traditional", "p384_ms"),
        ),
        (
            "counted, given R",
            counts.ours("1|accelerated", "total_in_additions")
                / counts.ours("1|traditional", "total_in_additions"),
        ),
        ("lab, given R", timed("accelerated") / timed("traditional")),
        (
            "lab, with a hint",
            timed("R from a hint") / timed("traditional"),
        ),
        (
            "lab, with no hint",
            timed("R from its candidates") / timed("traditional"),
        ),
        (
            "Secant, with a hint",
            timed("Secant: hinted") / timed("Secant: plain"),
        ),
        ("plain verification", 1.0),
    ];
    let groups = shares.map(|(name, share)| (name.into(), vec![100.0 * share]));
    bars(
        &linear("percent of the cost of a plain verification, on P-384"),
        &[""],
        &groups,
    )
}

fn then_and_now(results: &Results) -> Result<String> {
    let groups = [
        (
            "P-192 verify (Pentium Pro)",
            "dewin1998-table2",
            "verification",
            "Secant: verification",
            "ecdsa_gfp_ms",
            1e3,
        ),
        (
            "B-163 k·P (Pentium II)",
            "hankerson2000-table8",
            "random|Montgomery",
            "random|Secant, any",
            "m163_us",
            1.0,
        ),
        (
            "K-283 k·P (Pentium II)",
            "hankerson2000-table8",
            "Koblitz|window",
            "Koblitz|Secant, any",
            "m283_us",
            1.0,
        ),
        (
            "K-163 sign (pager)",
            "brown2000-section5-5",
            "sign",
            "Secant: sign",
            "ecc_k163_ms",
            1e3,
        ),
        (
            "256-bit verify (ARM7)",
            "aydos2001-figure6",
            "signature verification",
            "Secant: signature verification",
            "k256_ms",
            1e3,
        ),
        (
            "P-384 verify (ARM7)",
            "antipa2005-section4-1-timings",
            "traditional",
            "Secant: plain",
            "p384_ms",
            1e3,
        ),
    ];
    let groups = groups.map(|(name, table, row, product, column, unit)| {
        let table = results.get(table);
        let times = [
            table.paper(row, column),
            table.ours(row, column),
            table.ours(product, column),
        ];
        (name.into(), times.map(|time| unit * time).to_vec())
    });
    bars(
        &logarithmic("microseconds, on a logarithmic scale"),
        &["the paper", "lab, 32-bit words", "Secant"],
        &groups,
    )
}

/// Every plot.
pub fn all(results: &Results) -> Result<Vec<Plot>> {
    Ok(vec![
        Plot {
            title: "Cost against stored points",
            caption: "Fixed-base methods at m = 163, for widths 2 to 8. The comb always gains from more memory. The \
                      window method stores fewer points as it widens, and pays for each possible digit.",
            file: Some("stored-points.svg"),
            svg: storage(results)?,
        },
        Plot {
            title: "Cost against window width",
            caption: "k·P for 191-bit scalars, with the table's cost. A wider window saves additions until its table costs more.",
            file: Some("window-width.svg"),
            svg: widths(results)?,
        },
        Plot {
            title: "Prime against binary against Koblitz",
            caption: "Three curves at each of 80, 112 and 128 bits of strength. The lab has no carry-less multiplier, as \
                      the papers had none; Secant uses one where the CPU has it.",
            file: None,
            svg: fields(results)?,
        },
        Plot {
            title: "Hinted against plain",
            caption: "Knowing the point R halves the doublings of a verification. A hint leaves a square root to pay for.",
            file: None,
            svg: hints(results)?,
        },
        Plot {
            title: "Then against now",
            caption: "The papers' machines, the same algorithms on this machine, and Secant on this machine.",
            file: None,
            svg: then_and_now(results)?,
        },
    ])
}
