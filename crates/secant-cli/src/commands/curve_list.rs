//! `secant curve list`

use clap::Args;
use secant::Curve;
use serde_json::Value;

use super::curve_show::{field_type, to_json};
use crate::{failure::Failure, output::Output};

#[derive(Args)]
pub struct List {
    /// Write a JSON array, with each curve's parameters
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    output: Output,
}

impl List {
    pub fn run(self) -> Result<(), Failure> {
        let text = if self.json {
            format!(
                "{:#}\n",
                Curve::all().map(|curve| to_json(&curve)).collect::<Value>()
            )
        } else {
            table()
        };
        self.output.text()?.finish_with(text.as_bytes())
    }
}

fn table() -> String {
    let heading = ["NAME", "FIELD", "BITS", "COFACTOR", "OID", "ALIASES"].map(String::from);
    let mut rows = vec![heading];
    rows.extend(Curve::all().map(|curve| {
        [
            curve.name().to_owned(),
            field_type(&curve).to_owned(),
            curve.field_bits().to_string(),
            curve.cofactor().to_string(),
            curve.oid().unwrap_or("-").to_owned(),
            curve.aliases().join(", "),
        ]
    }));
    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
    rows.iter()
        .map(|row| {
            let cells = row.iter().enumerate();
            let line: String = cells
                .map(|(column, cell)| format!("{cell:0$}  ", width(column)))
                .collect();
            format!("{}\n", line.trim_end())
        })
        .collect()
}
