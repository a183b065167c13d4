//! Seeded mutations of a batch's records.

use serde_json::{Value, json};

use crate::{
    DIGEST, POINT, SCALAR, der,
    mutation::{mutant, rounds},
    random::Seeded,
    sample, text,
};

const LINES: usize = 1500;
/// No line ends, so that a record stays one line.
const JSON: &[u8] = b"\"\"\\\\{}[]:,-.eu0019af \t\x00\x7f\x9b\xc2\xff";

/// The record with a mutation in one value, which keeps the rest readable, or anywhere in its text.
fn changed(record: &Value, rng: &mut Seeded) -> Vec<u8> {
    let mut record = record.clone();
    let mut line = if rng.below(2) == 0 {
        let fields = record.as_object_mut().unwrap();
        let field = rng.below(fields.len());
        let value = fields.values_mut().nth(field).unwrap();
        let bytes = mutant(value.as_str().unwrap_or("").as_bytes(), b"0018af-", rng);
        *value = String::from_utf8_lossy(&bytes).into();
        record.to_string().into_bytes()
    } else {
        // A line that starts otherwise is refused unread.
        [
            b"{",
            &mutant(&record.to_string().as_bytes()[1..], JSON, rng)[..],
        ]
        .concat()
    };
    line.retain(|byte| !b"\r\n".contains(byte));
    line.push(b'\n');
    line
}

#[test]
fn every_line_gets_one_answer_that_is_safe_to_show() {
    let folder = sample();
    let records = [
        (
            "verify",
            json!({"id": ["é\n", {"a": 1.5}], "curve": "P-256", "key": POINT, "message": "sample", "signature": der(), "hint": 1}),
        ),
        (
            "verify",
            json!({"curve": "1.2.840.10045.3.1.7", "key": POINT, "digest": DIGEST, "hash": "sha256", "signature": der()}),
        ),
        (
            "sign",
            json!({"id": "a", "curve": "K-283", "key": format!("00000000{SCALAR}"), "message_hex": "0042", "hash": "sha1"}),
        ),
        (
            "derive",
            json!({"curve": "P-256", "key": SCALAR, "peer": POINT, "cofactor": true}),
        ),
    ];
    rounds(2, |rng| {
        for (command, record) in &records {
            let mut input: Vec<_> = (0..LINES).flat_map(|_| changed(record, rng)).collect();
            if rng.below(4) == 0 {
                let text = format!("\u{feff}{}", String::from_utf8_lossy(&input));
                input = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
            }
            folder.write("records", &input);
            let run = folder.secant(&format!("batch {command} records"));
            assert_eq!(run.status, Some(2));
            assert!(run.stderr.starts_with("records: 1500,"), "{}", run.stderr);

            let (output, mut served) = (text(run.stdout), 0);
            assert_eq!(output.lines().count(), LINES);
            for (line, number) in output.lines().zip(1..) {
                assert!(!line.contains(char::is_control), "{line:?}");
                assert!(line.starts_with(&format!("{{\"line\":{number},")), "{line}");
                serde_json::from_str::<serde::de::IgnoredAny>(line).expect(line);
                served += usize::from(!line.contains("\"error\":"));
            }
            assert!(served > LINES / 50, "{command}: {served}");
        }
    });
}
