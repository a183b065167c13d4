//! `secant curve show`

use clap::{Args, ValueEnum};
use secant::{Curve, text::encode_hex};
use serde_json::{Value, json};

use crate::{curves::parse_curve, failure::Failure, output::Output};

#[derive(Args)]
pub struct Show {
    /// A name, alias or OID, or a file of parameters or a key
    #[arg(default_value = "-")]
    curve: String,
    /// Write a JSON object
    #[arg(long, conflicts_with_all = ["format", "explicit"])]
    json: bool,
    /// Write a file of parameters
    #[arg(long)]
    format: Option<Format>,
    /// Write a file with the parameters spelled out instead of the OID
    #[arg(long)]
    explicit: bool,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// EC PARAMETERS in PEM
    Pem,
    /// ECParameters in DER
    Der,
}

impl Show {
    pub fn run(self) -> Result<(), Failure> {
        let curve = parse_curve(&self.curve)?;
        let curve = if self.explicit {
            curve.to_explicit()
        } else {
            curve
        };
        let text = match self.format {
            Some(Format::Der) => {
                let sink = self.output.binary("use --format pem, or add -o PATH")?;
                return sink.finish_with(&curve.to_der());
            }
            None if self.json => format!("{:#}\n", to_json(&curve)),
            None if !self.explicit => describe(&curve),
            Some(Format::Pem) | None => curve.to_pem(),
        };
        self.output.text()?.finish_with(text.as_bytes())
    }
}

pub fn field_type(curve: &Curve) -> &'static str {
    if curve.is_binary() { "binary" } else { "prime" }
}

pub fn to_json(curve: &Curve) -> Value {
    json!({
        "name": curve.oid().map(|_| curve.name()),
        "aliases": curve.aliases(),
        "oid": curve.oid(),
        "field": {
            "type": field_type(curve),
            "bits": curve.field_bits(),
            "modulus": format!("{:x}", curve.modulus()),
        },
        "a": format!("{:x}", curve.a()),
        "b": format!("{:x}", curve.b()),
        "generator": format!("{:x}", curve.generator()),
        "order": format!("{:x}", curve.order()),
        "cofactor": curve.cofactor(),
        "seed": seed(curve),
    })
}

fn seed(curve: &Curve) -> Option<String> {
    let digits = encode_hex(curve.parameters().seed()?);
    Some(String::from_utf8_lossy(&digits).into_owned())
}

fn describe(curve: &Curve) -> String {
    let (equation, modulus) = if curve.is_binary() {
        (
            "y^2 + xy = x^3 + ax^2 + b",
            ("polynomial", polynomial(&curve.modulus())),
        )
    } else {
        (
            "y^2 = x^3 + ax + b",
            ("p", format!("{:x}", curve.modulus())),
        )
    };
    [
        ("name", curve.to_string()),
        ("aliases", curve.aliases().join(", ")),
        ("oid", curve.oid().unwrap_or_default().to_owned()),
        (
            "field",
            format!("{}, {} bits", field_type(curve), curve.field_bits()),
        ),
        modulus,
        ("equation", equation.to_owned()),
        ("a", format!("{:x}", curve.a())),
        ("b", format!("{:x}", curve.b())),
        ("generator", format!("{:x}", curve.generator())),
        ("order", format!("{:x}", curve.order())),
        ("cofactor", curve.cofactor().to_string()),
        ("seed", seed(curve).unwrap_or_default()),
        ("strength", format!("about {} bits", curve.strength())),
    ]
    .iter()
    .filter(|(_, value)| !value.is_empty())
    .map(|(label, value)| format!("{label:<11} {value}\n"))
    .collect()
}

fn polynomial(bits: &[u8]) -> String {
    let terms: Vec<_> = (0..8 * bits.len())
        .rev()
        .filter(|exponent| (bits[bits.len() - 1 - exponent / 8] >> (exponent % 8)) & 1 == 1)
        .map(|exponent| match exponent {
            0 => "1".to_owned(),
            1 => "z".to_owned(),
            _ => format!("z^{exponent}"),
        })
        .collect();
    terms.join(" + ")
}
