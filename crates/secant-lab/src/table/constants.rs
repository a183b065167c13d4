//! The tables of sizes and curves, from the product's catalogue.

use std::f64::consts::{LN_2, PI};

use num_bigint::BigUint;

use super::{Table, tenths};
use crate::{
    Result,
    curve::{Curve, modulus},
    field::binary::Binary32,
    measure::Meter,
    recode::tau::Koblitz,
};

/// The orders of K-163, K-233 and K-283, which two papers print.
const KOBLITZ_ORDERS: [&str; 3] = [
    "4000000000000000000020108A2E0CC0D99F8A5EF",
    "8000000000000000000000000000069D5BB915BCD46EFB1AD5F173ABDF",
    "1FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFE9AE2ED07577265DFF7F94451E061E163C61",
];
const POLYNOMIALS: [&str; 3] = [
    "x^163+x^7+x^6+x^3+1",
    "x^233+x^74+1",
    "x^283+x^12+x^7+x^5+1",
];

pub fn field_sizes(_: &Meter) -> Result<Table> {
    let mut table = Table::new("symmetric_key_bits|example_cipher|prime_field_bits|binary_field_m");
    for (strength, cipher, paper) in [
        (80, "SKIPJACK", "192 163"),
        (112, "Triple-DES", "224 233"),
        (128, "AES Small", "256 283"),
        (192, "AES Medium", "384 409"),
        (256, "AES Large", "521 571"),
    ] {
        let smallest = |family| {
            let curves = secant::Curve::all().filter(|curve| curve.name().starts_with(family));
            let enough = curves.filter(|curve| curve.order_bits() >= 2 * strength);
            enough
                .map(|curve| curve.field_bits())
                .min()
                .map(|bits| bits.to_string())
                .unwrap_or_default()
        };
        table.row(
            &format!("{strength}|{cipher}"),
            paper,
            &["P-", "B-"].map(smallest),
        );
    }
    table.note("Ours is the smallest of NIST's fields whose curve has an order of twice the strength in bits.");
    Ok(table)
}

pub fn nist_binary_curves(_: &Meter) -> Result<Table> {
    let mut table = Table::new("curve|reduction_polynomial|a|b|n|h");
    let [k163, k233, k283] = KOBLITZ_ORDERS;
    let curves = [
        (
            "B-163",
            1,
            "20A601907B8C953CA1481EB10512F78744A3205FD",
            "40000000000000000000292FE77E70C12A4234C33",
            2,
        ),
        (
            "B-233",
            1,
            "66647EDE6C332C7F8C0923BB58213B333B20E9CE4281FE115F7D8F90AD",
            "1000000000000000000000000000013E974E72F8A6922031D2603CFE0D7",
            2,
        ),
        (
            "B-283",
            1,
            "27B680AC8B8596DA5A4AF8A19A0303FCA97FD7645309FA2A581485AF6263E313B79A2F5",
            "3FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEF90399660FC938A90165B042A7CEFADB307",
            2,
        ),
        ("K-163", 1, "1", k163, 2),
        ("K-233", 0, "1", k233, 4),
        ("K-283", 0, "1", k283, 4),
    ];
    for ((name, a, b, n, h), polynomial) in curves.into_iter().zip(POLYNOMIALS.iter().cycle()) {
        let curve = secant::Curve::from_name(name)?;
        let digits = curve.field_bits().next_multiple_of(32) / 4;
        let in_words = |hex: &str| {
            if hex.len() == 1 {
                hex.into()
            } else {
                format!("0x{hex:0>digits$}")
            }
        };
        let [our_a, our_b, our_n] = [curve.a(), curve.b(), curve.order()]
            .map(|bytes| in_words(&format!("{:X}", BigUint::from_bytes_be(&bytes))));
        let field = Binary32::new(&modulus(&curve))?;
        table.row(
            name,
            &format!("{polynomial} {a} {} {} {h}", in_words(b), in_words(n)),
            &[
                field.to_string(),
                our_a,
                our_b,
                our_n,
                curve.cofactor().to_string(),
            ],
        );
    }
    table.note("Ours are from the product's catalogue.");
    Ok(table)
}

pub fn koblitz_curves(_: &Meter) -> Result<Table> {
    let mut table = Table::new("m|reduction_polynomial|equation|n_hex|h");
    for (i, (m, term, h)) in [(163, "X^2+", 2), (233, "", 4), (283, "", 4)]
        .into_iter()
        .enumerate()
    {
        let curve = Curve::on_words(&format!("K-{m}"))?;
        let koblitz = Koblitz::of(&curve)?;
        let n = koblitz.subgroup_order();
        table.row(
            &m.to_string(),
            &format!(
                "{} Y^2+XY=X^3+{term}1 {} {h}",
                POLYNOMIALS[i], KOBLITZ_ORDERS[i]
            ),
            &[
                Binary32::new(&modulus(&curve.product))?.to_string(),
                format!("Y^2+XY=X^3+{}1", if koblitz.mu == 1 { "X^2+" } else { "" }),
                format!("{n:X}"),
                (koblitz.group_order() / &n).to_string(),
            ],
        );
    }
    table.note("Our n is the norm of (τ^m − 1)/(τ − 1), and h comes from the count 2^m + 1 − V_m.");
    Ok(table)
}

/// log₂ of the steps of Pollard's rho, √(π·2^k)/2 (errata B1).
fn rho_bits(k: usize) -> f64 {
    (PI.log2() + k as f64) / 2.0 - 1.0
}

/// log₂ of the number field sieve's L(1/3, 1.923), scaled so that 1024 bits give 80.
fn sieve_bits(bits: usize) -> f64 {
    let exponent = |bits: f64| 1.923 * (bits * LN_2 * (bits * LN_2).ln().powi(2)).cbrt();
    80.0 + (exponent(bits as f64) - exponent(1024.0)) / LN_2
}

pub fn key_sizes(_: &Meter) -> Result<Table> {
    let mut table = Table::new("symmetric_key_bits|example_cipher|ecc_key_bits|dl_rsa_key_bits");
    let mut attacks = Table::new("strength|log₂ of rho's steps|log₂ of the sieve's steps");
    for (labels, strength, ecc, rsa) in [
        ("80|SKIPJACK", 80, 160, 1024),
        ("168|Triple-DES", 112, 224, 2048),
        ("128|128-bit AES", 128, 256, 3072),
        ("192|192-bit AES", 192, 384, 7680),
        ("256|256-bit AES", 256, 512, 15360),
    ] {
        let mut k = strength;
        while rho_bits(k).round() < strength as f64 {
            k += 1;
        }
        table.row(
            labels,
            &format!("{ecc} {rsa}"),
            &[k.to_string(), rsa.to_string()],
        );
        attacks.row(
            &strength.to_string(),
            "",
            &[rho_bits(k), sieve_bits(rsa)].map(tenths),
        );
    }
    table.note(
        "Our curve size is the least at which Pollard's rho reaches the strength, to the nearest bit. Triple-DES has \
         168 bits of key and 112 of strength (errata B1). The RSA sizes are a convention and are only repeated; the \
         estimate below, which is fixed to 80 at 1024 bits, shows how well they fit.",
    );
    table
        .appendices
        .push(("The best attacks at those sizes", attacks));
    Ok(table)
}
