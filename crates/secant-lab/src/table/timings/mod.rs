//! The tables that depend on the machine.

pub mod antipa;
pub mod aydos;
pub mod brown;
pub mod comparisons;
pub mod dewin;
pub mod hankerson;

use num_bigint::BigUint;

use crate::{
    Result,
    field::{
        Arithmetic, Element,
        product::{Operation, ProductField},
    },
    integer::{Seeded, bit_len},
    measure::Meter,
    scheme::ecdsa::Ecdsa,
};

/// Seeded operands for the field of `modulus`: one more than the timed inputs.
fn operands(meter: &Meter, field: &dyn Arithmetic, modulus: &BigUint) -> Vec<Element> {
    let mut seeded = Seeded(3);
    (0..=meter.timed_inputs)
        .map(|_| field.element(&seeded.bits(bit_len(modulus) - 1)))
        .collect()
}

/// The seconds that a field operation takes. One on a single operand ignores the second.
fn field_time(
    meter: &Meter,
    field: &dyn Arithmetic,
    modulus: &BigUint,
    operation: fn(&dyn Arithmetic, &Element, &Element) -> Element,
) -> f64 {
    let operands = operands(meter, field, modulus);
    meter.short_seconds(|i| operation(field, &operands[i], &operands[i + 1]))
}

/// The operations that the product's fields are timed on, by name.
const KERNELS: [(&str, Operation); 3] = [
    ("multiplication", Operation::Mul),
    ("squaring", Operation::Square),
    ("inversion", Operation::Invert),
];

fn kernel_time(
    meter: &Meter,
    field: &dyn ProductField,
    modulus: &BigUint,
    operation: Operation,
) -> f64 {
    const CHAIN: usize = 64;
    let operands = operands(meter, field, modulus);
    meter.seconds(|i| field.repeat(operation, &operands[i], CHAIN)) / CHAIN as f64
}

/// The seconds to make a key, to sign, to verify, and to multiply any point.
fn ecdsa_times(meter: &Meter, ecdsa: &Ecdsa) -> Result<[f64; 4]> {
    let ((key, signed), seeded) = (ecdsa.samples(meter.timed_inputs), &mut Seeded(4));
    let plain: Vec<_> = signed
        .iter()
        .map(|(_, signature)| signature.to_plain(ecdsa.curve()))
        .collect();
    ecdsa.multiply(&key.secret, &key.public)?;
    Ok([
        meter.seconds(|_| ecdsa.generate(seeded)),
        meter.seconds(|i| ecdsa.sign(&key.secret, &signed[i].0, seeded)),
        meter.seconds(|i| {
            ecdsa
                .verify(&key.public, &signed[i].0, &plain[i])
                .expect("a good signature passes")
        }),
        meter.seconds(|i| ecdsa.multiply(&signed[i].0, &key.public)),
    ])
}
