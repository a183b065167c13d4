//! Comparisons that the papers leave to future work.

use crate::{
    Result,
    curve::{Coordinates, Curve, System},
    measure::Meter,
    multiply::Method,
    table::{Table, microseconds, tenths},
};

const COSTS: &str = "M|S|I|lab_us";

fn costs(
    meter: &Meter,
    name: &str,
    coordinates: Coordinates,
    method: Method,
) -> Result<Vec<String>> {
    let (counted, timed) = (Curve::on_kernels(name)?, Curve::on_words(name)?);
    let (_, mean) = meter.count(counted.system(coordinates)?, method)?;
    let mut cells = [mean.multiplications, mean.squarings, mean.inversions]
        .map(tenths)
        .to_vec();
    cells.push(microseconds(
        meter.time(timed.system(coordinates)?, method)?,
    ));
    Ok(cells)
}

pub fn coordinates(meter: &Meter) -> Result<Table> {
    let mut table = Table::new(&format!("curve|coordinates|method|{COSTS}"));
    for name in ["brainpoolP192r1", "B-163"] {
        let curve = Curve::on_words(name)?;
        let systems = Coordinates::ALL
            .iter()
            .filter_map(|&coordinates| curve.system(coordinates).ok());
        let mut rows: Vec<(System, _)> = systems
            .map(|system| (system, Method::WindowNaf(4)))
            .collect();
        if curve.is_binary() {
            rows.extend(
                [Method::Ladder, Method::Naf, Method::Halving]
                    .map(|method| (curve.projective(), method)),
            );
        }
        for (system, method) in rows {
            let labels = format!("{name}|{}|{method}", system.coordinates().name());
            table.row(
                &labels,
                "",
                &costs(meter, name, system.coordinates(), method)?,
            );
        }
    }
    table.note(&format!(
        "k·P, counted over {} seeded scalars. A halving also takes a trace, a half-trace and a square root, which are \
         timed and not counted.",
        meter.scalars
    ));
    Ok(table)
}

pub fn fields(meter: &Meter) -> Result<Table> {
    let mut table = Table::new(&format!("curve|method|{COSTS}|Secant_us"));
    for (prime, m) in [(192, 163), (224, 233), (256, 283)] {
        for (name, coordinates, method) in [
            (
                format!("P-{prime}"),
                Coordinates::Jacobian,
                Method::WindowNaf(4),
            ),
            (format!("B-{m}"), Coordinates::LopezDahab, Method::Ladder),
            (
                format!("K-{m}"),
                Coordinates::LopezDahab,
                Method::WindowTnaf(5),
            ),
        ] {
            let mut cells = costs(meter, &name, coordinates, method)?;
            cells.push(microseconds(
                meter
                    .product(&secant::Curve::from_name(&name)?)?
                    .variable_base,
            ));
            table.row(&format!("{name}|{method}"), "", &cells);
        }
    }
    table.note(&format!(
        "k·P for any point at 80, 112 and 128 bits of strength, counted over {} seeded scalars.",
        meter.scalars
    ));
    Ok(table)
}
