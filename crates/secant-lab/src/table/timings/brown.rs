//! The timings of Brown et al.

use secant::ecies::Scheme;

use super::ecdsa_times;
use crate::{
    Result,
    curve::Curve,
    integer::Seeded,
    measure::Meter,
    multiply::Method,
    scheme::{
        discrete_log::Group,
        ecdsa::{Ecdsa, Verification},
    },
    table::{Table, milliseconds},
};

const ROWS: [(&str, &str); 4] = [
    ("verify", "300 1800"),
    ("sign", "16000 1000"),
    ("sign and encrypt", "16400 2800"),
    ("verify and decrypt", "16200 2900"),
];

/// The rows, from the seconds of the four operations.
fn mail([sign, verify]: [f64; 2], [encrypt, decrypt]: [f64; 2]) -> [String; 4] {
    [verify, sign, sign + encrypt, verify + decrypt].map(milliseconds)
}

/// RSA encrypts as it verifies, and decrypts as it signs.
fn rsa(meter: &Meter, bits: usize) -> Result<[String; 4]> {
    let [private, public] = meter.openssl.sign_and_verify(&format!("rsa{bits}"))?;
    Ok(mail([private, public], [public, private]))
}

/// The product's ECDSA, and its ECAES on a session key.
fn product(meter: &Meter, curve: &secant::Curve) -> Result<[String; 4]> {
    let (times, keys, message) = (meter.product(curve)?, meter.product_keys(curve)?, [7; 24]);
    let public = keys[0].public_key();
    let ciphertext = Scheme::ECAES.encrypt(&public, b"", &message)?;
    let encrypt = meter.seconds(|_| Scheme::ECAES.encrypt(&public, b"", &message));
    let decrypt = meter.seconds(|_| Scheme::ECAES.decrypt(&keys[0], b"", &ciphertext));
    Ok(mail([times.sign, times.verify], [encrypt, decrypt]))
}

fn discrete_logarithms(meter: &Meter) -> Result<Table> {
    let mut table =
        Table::new("bits|DSA sign ms|DSA verify ms|ElGamal encrypt ms|ElGamal decrypt ms");
    for bits in [512, 768, 1024, 2048, 3072] {
        let mut ours = match bits {
            1024 | 2048 => meter
                .openssl
                .sign_and_verify(&format!("dsa{bits}"))?
                .map(milliseconds)
                .to_vec(),
            _ => vec![String::new(); 2],
        };
        let (group, seeded, exponent_bits) = (
            Group::safe(bits).expect("a listed size"),
            &mut Seeded(6),
            200 + bits / 32,
        );
        let (secret, message) = (seeded.bits(exponent_bits), seeded.scalar(&group.p));
        let key = group.power(&secret);
        let ciphertext = group.encrypt(&key, &message, exponent_bits, seeded);
        ours.push(milliseconds(meter.seconds(|_| {
            group.encrypt(&key, &message, exponent_bits, seeded)
        })));
        ours.push(milliseconds(
            meter.seconds(|_| group.decrypt(&secret, &ciphertext)),
        ));
        table.row(&bits.to_string(), "", &ours);
    }
    table.note(
        "DSA is OpenSSL's, at the sizes that every release times. ElGamal runs on the big-integer crate, modulo a safe \
         prime, with exponents of 200 + bits/32 bits. The paper's own figures are not in the text that we have.",
    );
    Ok(table)
}

pub fn section5_5(meter: &Meter) -> Result<Table> {
    let (version, curve) = (meter.openssl.version()?, Curve::on_words("K-163")?);
    let ecdsa = Ecdsa::new(
        curve.projective(),
        Method::FixedTnaf(6),
        Verification::Apart(Method::WindowTnaf(5)),
    )?;
    let [fixed_base, sign, verify, variable_base] = ecdsa_times(meter, &ecdsa)?;
    let then = [
        rsa(meter, 1024)?,
        mail([sign, verify], [fixed_base + variable_base, variable_base]),
    ];
    let tuned = product(meter, &curve.product)?;
    let now = [
        rsa(meter, 2048)?,
        rsa(meter, 3072)?,
        product(meter, &secant::Curve::K233)?,
        product(meter, &secant::Curve::K283)?,
    ];

    let mut table = Table::new("operation|rsa_1024_ms|ecc_k163_ms");
    let mut today = Table::new("operation|RSA-2048 ms|RSA-3072 ms|Secant K-233 ms|Secant K-283 ms");
    for (i, (name, paper)) in ROWS.into_iter().enumerate() {
        table.row(
            name,
            paper,
            &then.each_ref().map(|column| column[i].clone()),
        );
        today.row(name, "", &now.each_ref().map(|column| column[i].clone()));
    }
    for ((name, _), time) in ROWS.into_iter().zip(tuned) {
        table.extra(&format!("Secant: {name}"), &[String::new(), time]);
    }
    table.note(&format!(
        "RSA is timed by {version}. The last two operations are sums. The lab's encryption is its point multiplications \
         alone, and Secant's is the whole of ECAES."
    ));
    table.appendices.extend([
        ("At today's sizes", today),
        ("DSA and ElGamal", discrete_logarithms(meter)?),
    ]);
    Ok(table)
}
