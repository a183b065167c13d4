//! The timings of Aydos, Yanık and Koç.

use super::ecdsa_times;
use crate::{
    Result,
    curve::Curve,
    integer::Seeded,
    measure::Meter,
    scheme::{
        aydos::{Bits, CURVES, Protocol},
        handshake::Handshake,
    },
    table::{Table, cells, milliseconds},
};

const ROWS: [(&str, &str); 10] = [
    ("DES", "0.25 0.25 0.25 0.25 0.25"),
    ("SHA", "2 2 2 2 2"),
    ("point multiplication", "44.8 63.4 69.2 93.6 150.2"),
    ("signature generation", "46.4 65.4 71.3 96.2 153.5"),
    ("signature verification", "92.4 131.3 148.3 194.3 313.4"),
    ("protocol", "139.7 197.2 220 290.4 466.1"),
    ("Secant: point multiplication", ""),
    ("Secant: signature generation", ""),
    ("Secant: signature verification", ""),
    ("Secant: handshake", ""),
];

/// The seconds for each of the rows.
fn column(meter: &Meter, k: usize, name: &str) -> Result<[f64; ROWS.len()]> {
    let (curve, seeded) = (Curve::on_words(name)?, &mut Seeded(2001));
    let (protocol, handshake) = (
        Protocol::new(&curve, seeded)?,
        Handshake::new(&curve.product)?,
    );
    let (user, server) = (protocol.enrol(seeded)?, protocol.enrol(seeded)?);
    let lengths = protocol.run(&user, &server, seeded)?.messages;
    handshake.run()?;
    let [third, hashed] =
        [lengths[2], k + 128].map(|len| Bits::default().and(&seeded.bits(len), len));
    let ([_, sign, verify, multiply], product) = (
        ecdsa_times(meter, &protocol.ecdsa)?,
        meter.product(&curve.product)?,
    );
    Ok([
        meter.seconds(|_| third.cipher(&user.key.secret, 0)),
        meter.short_seconds(|_| hashed.hash()),
        multiply,
        sign,
        verify,
        meter.seconds(|_| protocol.run(&user, &server, seeded)) / 2.0,
        product.variable_base,
        product.sign,
        product.verify,
        meter.seconds(|_| handshake.run()) / 2.0,
    ])
}

pub fn figure6(meter: &Meter) -> Result<Table> {
    let columns = CURVES
        .iter()
        .map(|&(k, name)| column(meter, k, name))
        .collect::<Result<Vec<_>>>()?;
    let mut table = Table::new("operation|k160_ms|k176_ms|k192_ms|k208_ms|k256_ms");
    for (i, (name, paper)) in ROWS.into_iter().enumerate() {
        let ours = cells(&columns, &|column| Ok(milliseconds(column[i])))?;
        match paper {
            "" => table.extra(name, &ours),
            _ => table.row(name, paper, &ours),
        }
    }
    table.note(
        "Montgomery residues, modified Jacobian coordinates and the binary method, on random curves. Our protocol and \
         handshake are half of a run of both sides. The paper's protocol row is the sum of its others (errata A5).",
    );
    Ok(table)
}
