//! The timings of De Win, Mister, Preneel and Wiener.

use super::{KERNELS, ecdsa_times, field_time, kernel_time, operands};
use crate::{
    Result,
    curve::{Curve, Points, System, catalogue::IMPROVED_191, kernels, modulus},
    field::{
        Arithmetic, Element,
        binary::{self, Binary32, normal::NormalBasis},
        prime::{Inversion, Prime32, Reduction},
    },
    integer::Seeded,
    log::Log,
    measure::{Meter, ProductTimes},
    multiply::{Cut, Method, Recoding, joint::Joint, window::powers},
    scheme::{
        discrete_log::Group,
        ecdsa::{Ecdsa, Verification},
    },
    table::{Table, cells, microseconds, milliseconds},
};

const CURVES: &str = "The curves are P-192 and c2tnb191v1, the second also over x^191+x^51+1, which suits the almost \
                      inverse; the paper does not name its own (errata D6).";

/// The curve over the authors' choice: Barrett and Kaliski, or the almost inverse.
fn load(name: &str) -> Result<Curve> {
    Curve::named(name, |curve| {
        if !curve.is_binary() {
            return Ok(Box::new(Prime32::new(&modulus(curve), Reduction::Barrett)?));
        }
        let mut field = Binary32::new(&modulus(curve))?;
        field.inversion = binary::Inversion::Almost;
        Ok(Box::new(field))
    })
}

/// The authors' coordinates.
fn system(curve: &Curve) -> System<'_> {
    if curve.is_binary() {
        curve.affine()
    } else {
        curve.projective()
    }
}

pub fn table1(meter: &Meter) -> Result<Table> {
    let curves = [load("P-192")?, load("c2tnb191v1")?, load(IMPROVED_191)?];
    let mut table =
        Table::new("operation|gfp_us|gf2n_standard_trinomial_us|gf2n_improved_trinomial_us");
    let times = |time: &dyn Fn(&Curve) -> Result<f64>| {
        cells(&curves, &|curve| time(curve).map(microseconds))
    };
    let in_field = |operation: fn(&dyn Arithmetic, &Element, &Element) -> Element| {
        times(&|curve| {
            Ok(field_time(
                meter,
                curve.field().inner,
                &modulus(&curve.product),
                operation,
            ))
        })
    };
    table.row("addition", "1.6 0.6 0.6", &in_field(|f, a, b| f.add(a, b))?);
    table.row(
        "multiplication",
        "7.8 39 39",
        &in_field(|f, a, b| f.mul(a, b))?,
    );
    table.row("squaring", "7.6 2.6 2.6", &in_field(|f, a, _| f.square(a))?);
    table.row("inverse", "180 159 126", &in_field(|f, a, _| f.invert(a))?);
    for (name, paper, is_sum) in [
        ("EC addition", "103 242 215", true),
        ("EC double", "76 246 220", false),
    ] {
        let ours = times(&|curve| {
            let (system, g) = (system(curve), curve.generator());
            let points = &powers(&system, &g, 3, meter.timed_inputs + 1)[1..];
            Ok(meter.short_seconds(|i| {
                if is_sum {
                    system.sum(&points[i], &g)
                } else {
                    system.doubled(&points[i], 1)
                }
            }))
        })?;
        table.row(name, paper, &ours);
    }

    let p = modulus(&curves[0].product);
    let montgomery = field_time(
        meter,
        &Prime32::new(&p, Reduction::Montgomery)?,
        &p,
        |f, a, b| f.mul(a, b),
    );
    table.extra(
        "multiplication, Montgomery residues",
        &[microseconds(montgomery)],
    );
    let field = Binary32::new(&modulus(&curves[1].product))?;
    let (basis, elements) = (
        NormalBasis::new(&field, &Log::default())?,
        operands(meter, &field, &field.polynomial()),
    );
    let normal = meter.seconds(|i| basis.mul(&elements[i], &elements[i + 1]));
    table.extra(
        "multiplication, normal basis",
        &[String::new(), microseconds(normal)],
    );
    for (name, inversion) in [
        ("binary Euclid", Inversion::Binary),
        ("Euclid", Inversion::Euclid),
        ("Fermat", Inversion::Fermat),
    ] {
        let mut field = Prime32::new(&p, Reduction::Barrett)?;
        field.inversion = inversion;
        table.extra(
            &format!("inverse, {name}"),
            &[microseconds(field_time(meter, &field, &p, |f, a, _| {
                f.invert(a)
            }))],
        );
    }
    for (name, operation) in KERNELS {
        let ours = times(&|curve| {
            Ok(kernel_time(
                meter,
                &*kernels(&curve.product)?,
                &modulus(&curve.product),
                operation,
            ))
        })?;
        table.extra(&format!("Secant: {name}"), &ours);
    }
    table.note(&format!(
        "{CURVES} Prime points are Jacobian, with a mixed addition, and binary ones are affine."
    ));
    Ok(table)
}

/// The seconds to make a key, to sign and to verify, for RSA and for DSA.
fn rivals(
    meter: &Meter,
    rsa_bits: usize,
    dsa_bits: usize,
    key_runs: usize,
) -> Result<[Vec<f64>; 2]> {
    let (openssl, group) = (
        &meter.openssl,
        Group::for_dsa(dsa_bits).expect("a listed size"),
    );
    let secrets = Seeded(5).scalars(&group.q, meter.timed_inputs);
    let keys = [
        openssl.rsa_key_generation(rsa_bits, key_runs)?,
        meter.seconds(|i| group.power(&secrets[i])),
    ];
    let [rsa, dsa] = [format!("rsa{rsa_bits}"), format!("dsa{dsa_bits}")]
        .map(|name| openssl.sign_and_verify(&name));
    Ok([[&keys[..1], &rsa?].concat(), [&keys[1..], &dsa?].concat()])
}

fn product_column(meter: &Meter, curve: &secant::Curve) -> Result<Vec<f64>> {
    let ProductTimes {
        fixed_base,
        sign,
        verify,
        variable_base,
        ..
    } = meter.product(curve)?;
    Ok(vec![fixed_base, sign, verify, variable_base])
}

pub fn table2(meter: &Meter) -> Result<Table> {
    let version = meter.openssl.version()?;
    let (mut lab, mut product, mut today) = (Vec::new(), Vec::new(), Vec::new());
    for name in ["c2tnb191v1", IMPROVED_191, "P-192"] {
        let curve = load(name)?;
        let ecdsa = |verification| {
            Ecdsa::new(
                system(&curve),
                Method::FixedWindow(Cut::Naf, 4),
                verification,
            )
        };
        let mut times = ecdsa_times(meter, &ecdsa(Verification::Joint(Joint::Sliding(2)))?)?;
        times[3] = meter.time(system(&curve), Method::Sliding(Recoding::Naf, 4))?;
        lab.push(times.to_vec());
        product.push(product_column(meter, &curve.product)?);
    }
    lab.extend(rivals(meter, 1024, 1024, 16)?);
    for curve in [
        secant::Curve::B283,
        secant::Curve::K283,
        secant::Curve::P256,
    ] {
        today.push(product_column(meter, &curve)?);
    }
    today.extend(rivals(meter, 3072, 2048, 4)?);

    let mut table = Table::new(
        "operation|ecdsa_gf2n_standard_ms|ecdsa_gf2n_improved_ms|ecdsa_gfp_ms|rsa_ms|dsa_ms",
    );
    let mut appendix = Table::new(
        "operation|Secant B-283 ms|Secant K-283 ms|Secant P-256 ms|RSA-3072 ms|DSA-2048 ms",
    );
    let across = |columns: &[Vec<f64>], i: usize| -> Vec<_> {
        columns
            .iter()
            .map(|column| column.get(i).copied().map(milliseconds).unwrap_or_default())
            .collect()
    };
    let rows = [
        ("key generation", "13.0 11.7 5.5 1s 22.7"),
        ("signature", "13.3 11.3 6.3 43.3 23.6"),
        ("verification", "68 60 26 0.65 28.3"),
        ("general point multiplication", "56 50 21.1"),
    ];
    for (i, (name, paper)) in rows.into_iter().enumerate() {
        table.row(name, paper, &across(&lab, i));
        appendix.row(name, "", &across(&today, i));
    }
    for (i, (name, _)) in rows.into_iter().enumerate() {
        table.extra(&format!("Secant: {name}"), &across(&product, i));
    }
    table.note(CURVES);
    table.note(&format!(
        "RSA and DSA have 1024 bits and are timed by the `speed` command of {version}, whose RSA has e = 65537 where the \
         paper's has 3, and whose DSA ends at 2048 bits. An RSA key's time includes the start of the command. A DSA key \
         is one power, on the big-integer crate."
    ));
    table.appendices.push(("At today's sizes", appendix));
    Ok(table)
}
