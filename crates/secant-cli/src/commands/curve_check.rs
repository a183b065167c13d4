//! `secant curve check`

use clap::Args;
use secant::{Curve, CurveReport, Finding, Outcome};
use serde_json::{Value, json};

use crate::{
    curves::parse_parameters,
    failure::{Failure, Status},
    input::Input,
    output::Output,
};

#[derive(Args)]
pub struct Check {
    /// A name, alias or OID, or a file of parameters or a key
    #[arg(default_value = "-")]
    curve: String,
    /// Write a JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    output: Output,
}

impl Check {
    pub fn run(self) -> Result<(), Failure> {
        let sink = self.output.text()?;
        let report = match parse_parameters(&self.curve) {
            Ok(parameters) => parameters.check(),
            // Some values are too far out to be held, and a key is refused with its curve.
            Err(failure) if failure.status == Status::Invalid => {
                let json =
                    json!({"name": null, "valid": false, "reason": failure.cause, "checks": []});
                let text = if self.json {
                    format!("{json:#}\n")
                } else {
                    "invalid\n".to_owned()
                };
                return sink.finish_with(text.as_bytes()).and(Err(failure));
            }
            Err(failure) => return Err(failure),
        };
        // Of equal curves, the one that was asked for.
        let named = Curve::from_name(&self.curve)
            .ok()
            .or(report.named_curve().cloned());
        let name = named.as_ref().map(Curve::name);
        let failed = report
            .findings()
            .iter()
            .find(|finding| finding.outcome == Outcome::Fail);
        let cause = failed.map(|Finding { check, detail, .. }| {
            format!("the curve fails the {check} check: {detail}")
        });
        let text = if self.json {
            let checks: Value = report.findings().iter().map(to_json).collect();
            let json = json!({"name": name, "valid": report.is_valid(), "reason": cause, "checks": checks});
            format!("{json:#}\n")
        } else {
            table(&report, name)
        };
        sink.finish_with(text.as_bytes())?;
        cause.map_or(Ok(()), |cause| {
            let file = Input::from(std::ffi::OsString::from(self.curve));
            Err(file.blame(Failure::invalid(cause).advise("do not use this curve")))
        })
    }
}

fn word(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Pass => "pass",
        Outcome::Warning => "warning",
        Outcome::Fail => "fail",
        _ => "skipped",
    }
}

fn to_json(finding: &Finding) -> Value {
    json!({"check": finding.check, "outcome": word(finding.outcome), "detail": finding.detail})
}

fn table(report: &CurveReport, name: Option<&str>) -> String {
    let rows = report.findings().iter().map(
        |Finding {
             check,
             outcome,
             detail,
             ..
         }| { format!("{:<8} {check:<17} {detail}\n", word(*outcome)) },
    );
    let verdict = if report.is_valid() {
        format!("valid {} curve\n", name.unwrap_or("custom"))
    } else {
        "invalid\n".to_owned()
    };
    rows.chain([verdict]).collect()
}
