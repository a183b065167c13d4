//! The curves of the cases, as the host and as an image know them.

use secant::{Curve, CurveParameters};

use crate::Result;
use crate::script::from_hex;

/// p, a, b, G's x and y, and n of random curves of prime order, found with PARI/GP. The catalogue has
/// none of these sizes.
const RANDOM_176: [&str; 6] = [
    "f6dc8d64720c0d7138dece479ff333d7ffabe4b01c1f",
    "1b899772653180eaae9ec0fca79020df88f96e6d550c",
    "f16d3cdffec3f3f89c9c1bd260537638a37cbc89e7e7",
    "45e392f2dbdba07085a64af473a693a2720994bf76ac",
    "d2a15f10bee01603bccbafb14d51a4241d8145e1f17a",
    "f6dc8d64720c0d7138decd65b27e7af0be45e369cf4f",
];
const RANDOM_208: [&str; 6] = [
    "ee969c706467690673c38a13b6b506d91ca8d9b772918f0d2097",
    "89778ff027c00a0f02aa01a2c28a0556313abd996860b56e2f55",
    "4eb31ba7fc323f3d1eef9d5dffec7ff3ba148686d38c9f41263b",
    "48335a0345f712614adcf2aea6c0d0b34b32a26bd786fe79b7b8",
    "5106d9ab2b1cd03409b262904e13bb43c60f9221549d6716e3dd",
    "ee969c706467690673c38a13b66cd348c79623e48d98843d4b1d",
];

pub struct Subject {
    pub name: &'static str,
    pub curve: Curve,
    /// The name in the image, and the values of a run-time curve.
    pub fields: Vec<Vec<u8>>,
}

impl Subject {
    /// A name of the catalogue, or one for a curve that the image builds at run time.
    pub fn new(name: &'static str) -> Result<Self> {
        let run_time = match name {
            "random-176" => from_values(RANDOM_176)?,
            "random-208" => from_values(RANDOM_208)?,
            "run-time-128" => Curve::SECP128R2,
            "run-time-binary" => Curve::SECT193R1,
            _ => {
                return Ok(Self {
                    name,
                    curve: Curve::from_name(name)?,
                    fields: vec![name.into()],
                });
            }
        };
        let curve = run_time;
        let mut fields = match curve.is_binary() {
            true => vec!["binary".into(), vec![193, 15]],
            false => vec!["prime".into(), curve.modulus().to_vec()],
        };
        let values = [curve.a(), curve.b(), curve.generator(), curve.order()];
        fields.extend(values.map(|value| value.to_vec()));
        Ok(Self {
            name,
            curve,
            fields,
        })
    }

    pub fn name_in_image(&self) -> String {
        String::from_utf8_lossy(&self.fields[0]).into()
    }

    /// The least features of an image that serves the curve.
    pub fn features(&self) -> String {
        let kind = if self.curve.is_binary() { "binary" } else { "" };
        match self.curve.field_bits() {
            ..=256 => kind.into(),
            257..=384 => format!("{kind} max-384"),
            _ => format!("{kind} max-640"),
        }
    }
}

fn from_values(values: [&str; 6]) -> Result<Curve> {
    let [p, a, b, x, y, n] = values.map(|value| from_hex(value).unwrap_or_default());
    let parameters = CurveParameters::prime(&p, &a, &b, &[vec![4], x, y].concat(), &n)?;
    Ok(Curve::from_parameters(&parameters)?)
}
