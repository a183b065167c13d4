//! Tables 4 to 7 of Hankerson, López Hernandez and Menezes.

use super::{SHORTER_SCALARS, formula_costs, method_note};
use crate::{
    Result,
    curve::{Coordinates, Curve, System},
    field::FieldCounts,
    measure::{Mean, Meter},
    multiply::{Cut, Method, WIDTHS},
    table::{Table, tenths},
};

pub fn table4(_: &Meter) -> Result<Table> {
    let curve = Curve::on_kernels("B-163")?;
    let mut table = Table::new("coordinates|general_addition|mixed_addition|doubling");
    for (coordinates, paper) in [
        (Coordinates::Affine, "1I+2M - 1I+2M"),
        (Coordinates::Standard, "13M 12M 7M"),
        (Coordinates::Jacobian, "14M 10M 5M"),
        (Coordinates::LopezDahab, "14M 9M 4M"),
    ] {
        let system = curve.system(coordinates)?;
        let mut ours = formula_costs(&system).map(|cost| {
            FieldCounts {
                squarings: 0,
                ..cost
            }
            .to_string()
        });
        if !system.is_projective() {
            ours[1].clear();
        }
        table.row(coordinates.name(), paper, &ours);
    }
    table.note(
        "Counted on B-163; squarings are free. The paper does not print the formulas behind the three cells that \
         differ, and ours are one multiplication apart from its counts (errata H6).",
    );
    Ok(table)
}

pub fn table5(meter: &Meter) -> Result<Table> {
    let (random, koblitz) = (Curve::on_kernels("B-163")?, Curve::on_kernels("K-163")?);
    let columns: Vec<_> = WIDTHS
        .map(|w| format!("w{w}_points_stored|w{w}_field_ops"))
        .collect();
    let mut table = Table::new(&format!("method|{}", columns.join("|")));
    let by_width = |system: System, method: fn(usize) -> Method| {
        let mut cells = Vec::new();
        for w in WIDTHS {
            let (stored, mean) = meter.count(system, method(w))?;
            cells.extend([stored.to_string(), tenths(mean.total())]);
        }
        Result::Ok(cells)
    };
    table.row(
        "fixed-base window (affine)",
        "81 756 54 648 40 624 32 732 27 1068 23 1788 20 3288",
        &by_width(random.affine(), |w| Method::FixedWindow(Cut::Plain, w))?,
    );
    table.row(
        "fixed-base comb (projective)",
        "2 885 6 660 14 514 30 419 62 363 126 311 254 272",
        &by_width(random.projective(), Method::Comb)?,
    );
    table.extra(
        "two combs (projective)",
        &by_width(random.projective(), Method::TwoCombs)?,
    );
    table.extra(
        "window TNAF on K-163 (projective)",
        &by_width(koblitz.projective(), Method::FixedTnaf)?,
    );
    table.note(&format!("{} {SHORTER_SCALARS}", method_note(meter)));
    Ok(table)
}

pub fn table6(meter: &Meter) -> Result<Table> {
    let mut table = Table::new(
        "w|precomputed_points|fixed_base_m163_additions|fixed_base_m233_additions|fixed_base_m283_additions|\
         window_m163_additions|window_m233_additions|window_m283_additions|note",
    );
    let curves = [
        Curve::on_kernels("K-163")?,
        Curve::on_kernels("K-233")?,
        Curve::on_kernels("K-283")?,
    ];
    for (w, paper) in [
        (2, "0 54 78 94 54 78 94"),
        (3, "1 41 58 71 42 59 72"),
        (4, "3 33 47 57 36 50 60"),
        (5, "7 27 39 47 34 46 54"),
        (6, "15 23 33 40 38 48 55"),
        (7, "31 20 29 35 51 64 66"),
    ] {
        let mut ours = vec![String::new(); 7];
        for (i, curve) in curves.iter().enumerate() {
            // The two algorithms share their loop, which has the mixed additions. The table has the rest.
            let (stored, mean) = meter.count(curve.projective(), Method::WindowTnaf(w))?;
            ours[0] = stored.to_string();
            ours[1 + i] = tenths(mean.mixed_additions);
            ours[4 + i] = tenths(mean.additions());
        }
        table.row(&w.to_string(), paper, &ours);
    }
    table.note(&method_note(meter));
    table.note("The paper's 64 at w = 7 and m = 233 should be 29 + 31 = 60 (errata H14).");
    Ok(table)
}

/// The additions, as a sum where they are of two kinds: affine, mixed and general, in that order.
fn additions(mean: &Mean) -> String {
    let kinds = [
        mean.affine_additions,
        mean.mixed_additions,
        mean.general_additions,
    ];
    let terms: Vec<_> = kinds
        .into_iter()
        .filter(|&count| count > 0.0)
        .map(tenths)
        .collect();
    terms.join("+")
}

pub fn table7(meter: &Meter) -> Result<Table> {
    let (random, koblitz) = (&Curve::on_kernels("B-163")?, &Curve::on_kernels("K-163")?);
    let mut table = Table::new("method|algorithm|coordinates|w|points_stored|A|D|M|I|total_M|note");
    for (curve, method, algorithm, affine, projective) in [
        (
            random,
            Method::Binary,
            11,
            "0 82 163 490 245 2940",
            "0 82 163 1390 1 1400",
        ),
        (
            random,
            Method::Naf,
            13,
            "0 54 163 434 217 2604",
            "0 54 163 1140 1 1150",
        ),
        (
            random,
            Method::WindowNaf(4),
            14,
            "3 36 164 400 200 2400",
            "3 3+33 164 955 5 1005",
        ),
        (
            random,
            Method::Ladder,
            15,
            "0 163 163 329 327 3600",
            "0 163 163 988 1 998",
        ),
        (
            random,
            Method::FixedWindow(Cut::Plain, 6),
            16,
            "27 89 0 178 89 1068",
            "27 27+62 0 1113 1 1123",
        ),
        (
            random,
            Method::Comb(4),
            17,
            "14 38 40 156 78 936",
            "14 38 40 504 1 514",
        ),
        (
            koblitz,
            Method::Tnaf,
            20,
            "0 54 0 108 54 648",
            "0 54 0 488 1 498",
        ),
        (
            koblitz,
            Method::WindowTnaf(5),
            22,
            "7 34 0 68 34 408",
            "7 7+27 0 261 8 341",
        ),
        (
            koblitz,
            Method::FixedTnaf(6),
            23,
            "15 23 0 46 23 276",
            "15 23 0 209 1 219",
        ),
    ] {
        let name = method.family().trim_end_matches(" ladder");
        let w = method.width().map(|w| w.to_string()).unwrap_or_default();
        for (system, coordinates, paper) in [
            (curve.affine(), "affine", affine),
            (curve.projective(), "projective", projective),
        ] {
            let (stored, mean) = meter.count(system, method)?;
            let mut ours = vec![stored.to_string(), additions(&mean)];
            ours.extend(
                [
                    mean.doublings,
                    mean.multiplications,
                    mean.inversions,
                    mean.total(),
                ]
                .map(tenths),
            );
            ours.push(String::from(match (algorithm, system.is_projective()) {
                (14 | 22, true) => "affine + mixed",
                (16, true) => "mixed + general",
                (15, _) => "x alone",
                _ => "",
            }));
            table.row(
                &format!("{name}|alg-{algorithm}|{coordinates}|{w}"),
                paper,
                &ours,
            );
        }
    }
    table.note(&format!(
        "B-163, and K-163 for the TNAF. {} {SHORTER_SCALARS}",
        method_note(meter)
    ));
    table.note("Projective algorithm 16 is lower still: our general addition takes 13M, not 14M (errata H6).");
    Ok(table)
}
