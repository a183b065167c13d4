use std::{path::Path, process::Command};

use secant_lab::{
    checklist::{Action, ENTRIES},
    table,
    trace::{self, Choices},
};

/// The output, or else the message. With no search path, `openssl` is never found.
fn lab(arguments: &str) -> Result<String, String> {
    let output = Command::new(env!("CARGO_BIN_EXE_secant-lab"))
        .args(arguments.split(' '))
        .env("PATH", "")
        .output()
        .unwrap();
    match output.status.code() {
        Some(0) => Ok(String::from_utf8(output.stdout).unwrap()),
        Some(2) if output.stdout.is_empty() => Err(String::from_utf8(output.stderr).unwrap()),
        _ => panic!("{arguments}: {output:?}"),
    }
}

#[test]
fn every_row_is_listed_and_points_to_something() {
    let rows: Vec<serde_json::Value> = serde_json::from_str(&lab("list --json").unwrap()).unwrap();
    let text = lab("list").unwrap();
    assert_eq!(rows.len(), ENTRIES.len());
    for (row, entry) in rows.iter().zip(ENTRIES) {
        assert!(row["id"] == entry.id && text.contains(entry.id));
        match entry.path() {
            Some(path) => assert!(
                Path::new(env!("CARGO_MANIFEST_DIR"))
                    .join("../..")
                    .join(&path)
                    .exists(),
                "{path}"
            ),
            None => assert!(
                row["implemented_in"].is_null()
                    && row["note"].as_str().unwrap().contains("Nothing to run")
            ),
        }
        if let Action::Table(name) = entry.action {
            table::find(name).unwrap();
        }
    }
}

/// A walk checks its own result.
#[test]
fn every_trace_runs_or_says_why_not() {
    for entry in ENTRIES
        .iter()
        .filter(|entry| matches!(entry.action, Action::Trace(..)))
    {
        let text = trace::run(entry.id, Choices::default())
            .unwrap_or_else(|error| panic!("{}: {error}", entry.id));
        assert!(
            text.lines().count() > 6 && text.contains("variable-time"),
            "{text}"
        );
        for (curve, scalar) in [
            ("toy-prime", None),
            ("toy-binary", Some(0u32)),
            ("toy-koblitz", Some(991)),
            ("toy-koblitz-0", None),
        ] {
            let choices = Choices {
                curve: Some(curve.into()),
                scalar: scalar.map(Into::into),
                width: None,
            };
            if let Err(error) = trace::run(entry.id, choices) {
                assert!(
                    !error.0.contains("fault in the lab") && !error.0.contains("the curve fails"),
                    "{} on {curve}: {error}",
                    entry.id
                );
            }
        }
    }
}

#[test]
fn a_trace_shows_digits_table_and_operations() {
    let text = lab("trace hankerson2000/alg-14 --scalar 0x2d --width 3").unwrap();
    for part in [
        "Digits, highest first: 3 0 0 0 -3",
        "Table: G, 3G",
        "48G − 3G = 45G",
        "Cost: 2A + 5D",
    ] {
        assert!(text.contains(part), "{part} is not in {text}");
    }
}

#[test]
fn a_table_shows_the_papers_figures_beside_ours() {
    assert!(
        lab("table hankerson2000-table4")
            .unwrap()
            .contains("13M [14M]")
    );
    let expected = "operation,affine,projective,modified_jacobian\naddition,1I+3M,16M,13M+6S\ndoubling,1I+4M,10M,4M+4S\n";
    assert_eq!(lab("table aydos2001-figure1 --csv").unwrap(), expected);
}

#[test]
fn mistakes_are_explained() {
    for (arguments, reason) in [
        (
            "table hankerson-table7",
            "The nearest are: hankerson2000-table7",
        ),
        ("table \u{1b}[2J", r"\u{1b}[2J"),
        ("trace alg-22", "The nearest are: hankerson2000/alg-22"),
        (
            "trace hankerson2000/exp-field",
            "secant-lab table hankerson2000-table3",
        ),
        ("trace dewin1998/basis-subfield", "Nothing to run"),
        (
            "trace hankerson2000/alg-20 --curve B-163",
            "not a Koblitz curve",
        ),
        (
            "trace hankerson2000/future-halving --curve P-256",
            "halving needs a binary curve",
        ),
        (
            "trace hankerson2000/future-halving --curve K-233",
            "cofactor 4",
        ),
        (
            "trace hankerson2000/alg-2 --curve P-256",
            "is a prime curve",
        ),
        (
            "trace dewin1998/basis-normal --curve B-163",
            "no optimal normal basis",
        ),
        ("trace hankerson2000/alg-11 --curve K-164", "K-163"),
        (
            "trace hankerson2000/alg-11 --curve P-521",
            "at most 384 bits",
        ),
        ("trace hankerson2000/alg-11 --scalar 984", "at most 983"),
        ("trace hankerson2000/alg-11 --scalar ten", "decimal digits"),
        ("trace hankerson2000/alg-11 --width 4", "has no window"),
        ("trace hankerson2000/alg-14 --width 40", "2 to 8"),
        ("table dewin1998-table2", "Install OpenSSL"),
        ("report -o no-such-folder/page.html", "cannot write"),
    ] {
        let message = lab(arguments).unwrap_err();
        assert!(message.contains(reason), "{arguments}: {message}");
    }
}
