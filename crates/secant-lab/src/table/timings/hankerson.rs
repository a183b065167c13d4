//! The timings of Hankerson, López Hernandez and Menezes.

use super::{KERNELS, field_time, kernel_time, operands};
use crate::{
    Result,
    curve::{Curve, modulus},
    field::{
        binary::{Binary32, Inversion, Multiplier, Reduction, Wide},
        product, words,
    },
    measure::{Meter, ProductTimes, scalars},
    multiply::{Method, TauMethod, joint::Joint},
    scheme::ecdsa::{Ecdsa, Verification},
    table::{Table, cells, microseconds},
};

const TIMES: &str = "m163_us|m233_us|m283_us";

/// The three curves of a type.
fn curves(kind: &str) -> Result<Vec<Curve>> {
    let letter = if kind == "Koblitz" { 'K' } else { 'B' };
    [163, 233, 283]
        .iter()
        .map(|m| Curve::on_words(&format!("{letter}-{m}")))
        .collect()
}

fn on_curves(kind: &str, time: &dyn Fn(&Curve) -> Result<f64>) -> Result<Vec<String>> {
    cells(&curves(kind)?, &|curve| time(curve).map(microseconds))
}

/// Adds the product's row for each type of curve.
fn add_product(
    table: &mut Table,
    meter: &Meter,
    labels: &str,
    time: fn(ProductTimes) -> f64,
) -> Result {
    for kind in ["random", "Koblitz"] {
        table.extra(
            &format!("{kind}|{labels}"),
            &on_curves(kind, &|curve| meter.product(&curve.product).map(time))?,
        );
    }
    Ok(())
}

pub fn table3(meter: &Meter) -> Result<Table> {
    let mut table = Table::new(&format!("operation|method|algorithm|{TIMES}"));
    let times = |time: &dyn Fn(Binary32, &num_bigint::BigUint) -> f64| {
        on_curves("random", &|curve| {
            let f = modulus(&curve.product);
            Ok(time(Binary32::new(&f)?, &f))
        })
    };
    let reduce = |reduction| {
        times(&|mut field, f| {
            field.reduction = reduction;
            let operands = operands(meter, &field, f);
            let wide = |i: usize| {
                let mut c: Wide = words::resized(&operands[i]);
                words::xor_at(&mut c, &operands[i + 1], field.degree() - 1);
                c
            };
            let products: Vec<_> = (0..meter.timed_inputs).map(wide).collect();
            meter.short_seconds(|i| field.reduce(products[i]))
        })
    };
    table.row(
        "addition||",
        "0.10 0.12 0.13",
        &times(&|field, f| field_time(meter, &field, f, |f, a, b| f.add(a, b)))?,
    );
    table.row(
        "reduction|word at a time|alg-6",
        "0.18 0.22 0.35",
        &reduce(Reduction::ByWords)?,
    );
    for (multiplier, labels, paper) in [
        (
            Multiplier::ShiftAndAdd,
            "shift-and-add|alg-1",
            "16.36 27.14 37.95",
        ),
        (
            Multiplier::RightToLeftComb,
            "right-to-left comb|alg-2",
            "6.87 12.01 14.74",
        ),
        (
            Multiplier::LeftToRightComb,
            "left-to-right comb|alg-3",
            "8.40 12.93 15.81",
        ),
        (
            Multiplier::WindowedComb,
            "windowed comb (w=4)|alg-4",
            "3.00 5.07 6.23",
        ),
        (
            Multiplier::Karatsuba,
            "Karatsuba|karatsuba",
            "3.92 7.04 8.01",
        ),
    ] {
        let ours = times(&|mut field, f| {
            field.multiplier = multiplier;
            field_time(meter, &field, f, |f, a, b| f.mul(a, b))
        })?;
        table.row(
            &format!("multiplication with reduction|{labels}"),
            paper,
            &ours,
        );
    }
    table.row(
        "squaring|table|alg-7",
        "0.40 0.55 0.75",
        &times(&|field, f| field_time(meter, &field, f, |f, a, _| f.square(a)))?,
    );
    for (inversion, labels, paper) in [
        (
            Inversion::Euclid,
            "extended Euclid|alg-8",
            "30.99 53.22 70.32",
        ),
        (
            Inversion::Almost,
            "almost inverse|alg-9",
            "42.49 68.63 104.28",
        ),
        (
            Inversion::ModifiedAlmost,
            "modified almost inverse|alg-10",
            "40.26 73.05 96.49",
        ),
    ] {
        let ours = times(&|mut field, f| {
            field.inversion = inversion;
            field_time(meter, &field, f, |f, a, _| f.invert(a))
        })?;
        table.row(&format!("inversion|{labels}"), paper, &ours);
    }
    table.extra("reduction|bit at a time|alg-5", &reduce(Reduction::ByBits)?);
    let montgomery = times(&|field, f| {
        let operands = operands(meter, &field, f);
        meter.short_seconds(|i| field.montgomery_product(&operands[i], &operands[i + 1]))
    })?;
    table.extra("multiplication with reduction|Montgomery|", &montgomery);
    let kernels = crate::curve::kernels(&secant::Curve::B163)?.kernels();
    for (name, operation) in KERNELS {
        let ours = times(&|field, f| kernel_time(meter, &*product::binary(&field), f, operation))?;
        table.extra(&format!("{name}|Secant|{kernels}"), &ours);
    }
    Ok(table)
}

pub fn table8(meter: &Meter) -> Result<Table> {
    let mut table = Table::new(&format!(
        "curve_type|method|algorithm|coordinates|w|{TIMES}"
    ));
    let affine = on_curves("random", &|curve| {
        meter.time(curve.affine(), Method::Binary)
    })?;
    table.row("random|binary|alg-11|affine|", "9178 21891 34845", &affine);
    for (kind, method, algorithm, paper) in [
        ("random", Method::Binary, 11, "4716 10775 16123"),
        ("random", Method::Naf, 13, "4002 9303 13896"),
        ("random", Method::WindowNaf(4), 14, "3440 7971 11997"),
        ("random", Method::Ladder, 15, "3240 7697 11602"),
        ("random", Method::Comb(4), 17, "1683 3966 5919"),
        ("Koblitz", Method::Tnaf, 20, "1946 4349 6612"),
        ("Koblitz", Method::WindowTnaf(5), 22, "1442 2965 4351"),
        ("Koblitz", Method::FixedTnaf(6), 23, "1176 2243 3330"),
    ] {
        let (name, w) = (
            method.family().trim_end_matches(" ladder"),
            method.width().map(|w| w.to_string()),
        );
        let labels = format!(
            "{kind}|{name}|alg-{algorithm}|projective|{}",
            w.unwrap_or_default()
        );
        table.row(
            &labels,
            paper,
            &on_curves(kind, &|curve| meter.time(curve.projective(), method))?,
        );
    }
    add_product(&mut table, meter, "Secant, any point|||", |times| {
        times.variable_base
    })?;
    add_product(&mut table, meter, "Secant, fixed base|||", |times| {
        times.fixed_base
    })?;
    Ok(table)
}

pub fn table9(meter: &Meter) -> Result<Table> {
    let mut table = Table::new(&format!("curve_type|memory_constrained|method|{TIMES}"));
    for (kind, labels, method, paper) in [
        (
            "random",
            "no|fixed-base comb (w=4)",
            Method::Comb(4),
            "1683 3966 5919",
        ),
        (
            "random",
            "yes|Montgomery",
            Method::Ladder,
            "3240 7697 11602",
        ),
        (
            "Koblitz",
            "no|fixed-base window TNAF (w=6)",
            Method::FixedTnaf(6),
            "1176 2243 3330",
        ),
        ("Koblitz", "yes|TNAF", Method::Tnaf, "1946 4349 6612"),
    ] {
        table.row(
            &format!("{kind}|{labels}"),
            paper,
            &on_curves(kind, &|curve| meter.time(curve.projective(), method))?,
        );
    }
    add_product(&mut table, meter, "no|Secant", |times| times.fixed_base)?;
    Ok(table)
}

pub fn table10(meter: &Meter) -> Result<Table> {
    use {Method::*, Verification::Apart};
    let mut table = Table::new(&format!("curve_type|memory_constrained|method|{TIMES}"));
    for (kind, labels, base, verification, paper) in [
        (
            "random",
            "no|Montgomery + fixed-base comb (w=4)",
            Comb(4),
            Apart(Ladder),
            "5005 11798 17659",
        ),
        (
            "random",
            "no|simultaneous (w=2)",
            Naf,
            Verification::Joint(Joint::Shamir(2)),
            "4969 11332 16868",
        ),
        (
            "random",
            "yes|Montgomery",
            Ladder,
            Apart(Ladder),
            "6564 15531 23346",
        ),
        (
            "Koblitz",
            "no|window TNAF (w=5) + fixed-base window TNAF (w=6)",
            FixedTnaf(6),
            Apart(WindowTnaf(5)),
            "2702 5348 7826",
        ),
        ("Koblitz", "yes|TNAF", Tnaf, Apart(Tnaf), "3971 8832 13374"),
    ] {
        let ours = on_curves(kind, &|curve| {
            let ecdsa = Ecdsa::new(curve.projective(), base, verification)?;
            let (k, q) = (
                scalars(curve, meter.timed_inputs + 1),
                ecdsa.samples(0).0.public,
            );
            Ok(meter.seconds(|i| ecdsa.sum([&k[i], &k[i + 1]], &q)))
        })?;
        table.row(&format!("{kind}|{labels}"), paper, &ours);
    }
    add_product(
        &mut table,
        meter,
        "no|Secant, a whole verification",
        |times| times.verify,
    )?;
    Ok(table)
}

pub fn section5_3(meter: &Meter) -> Result<Table> {
    let curve = Curve::on_words("K-163")?;
    let (method, k) = (
        TauMethod::new(&curve, Some(5))?,
        scalars(&curve, meter.timed_inputs),
    );
    let reduced: Vec<_> = k.iter().map(|k| method.reduce(k)).collect();
    let digits: Vec<_> = reduced
        .iter()
        .map(|rho| method.digits(rho.clone()))
        .collect();
    let operations = meter
        .seconds(|i| method.curve_operations(&curve.projective(), &digits[i], &curve.generator()));
    let mut table = Table::new("component|algorithm|m163_w5_us");
    table.row(
        "partial reduction|alg-19",
        "50",
        &[microseconds(meter.seconds(|i| method.reduce(&k[i])))],
    );
    table.row(
        "recoding|alg-21",
        "126",
        &[microseconds(
            meter.seconds(|i| method.digits(reduced[i].clone())),
        )],
    );
    table.row(
        "curve operations|alg-22",
        "1266",
        &[microseconds(operations)],
    );
    table.extra(
        "Secant, all three|",
        &[microseconds(meter.product(&curve.product)?.variable_base)],
    );
    Ok(table)
}
