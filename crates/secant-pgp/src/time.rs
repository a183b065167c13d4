//! Times as OpenPGP has them: seconds since 1970.

use std::{
    fmt::Display,
    time::{Duration, UNIX_EPOCH},
};

use pgp::types::Timestamp;

pub fn now() -> u64 {
    seconds(Timestamp::now())
}

pub fn seconds(time: Timestamp) -> u64 {
    time.as_secs().into()
}

pub fn show(time: u64) -> impl Display {
    humantime::format_rfc3339_seconds(UNIX_EPOCH + Duration::from_secs(time))
}

/// `-` is no bound.
#[derive(Clone, Copy)]
pub struct Bound(pub Option<u64>);

pub fn parse_bound(text: &str) -> Result<Bound, &'static str> {
    let time = match text {
        "-" => return Ok(Bound(None)),
        "now" => return Ok(Bound(Some(now()))),
        date if date.len() == "YYYY-MM-DD".len() => {
            humantime::parse_rfc3339(&format!("{date}T00:00:00Z"))
        }
        time => humantime::parse_rfc3339(time),
    };
    let elapsed = time
        .ok()
        .and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    let elapsed =
        elapsed.ok_or("write a time in UTC, such as 2030-01-31T12:00:00Z, or now, or -")?;
    Ok(Bound(Some(elapsed.as_secs())))
}
