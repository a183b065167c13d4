//! Times as OpenPGP has them: seconds since 1970.

use jiff::{civil::Date, tz::Offset};
use pgp::types::Timestamp;

pub fn now() -> u64 {
    seconds(Timestamp::now())
}

pub fn seconds(time: Timestamp) -> u64 {
    time.as_secs().into()
}

/// A date and a lifetime have 32 bits each, so no time is near the library's last year.
pub fn show(time: u64) -> jiff::Timestamp {
    jiff::Timestamp::from_second(time as i64).unwrap_or(jiff::Timestamp::MAX)
}

/// `-` is no bound.
#[derive(Clone, Copy)]
pub struct Bound(pub Option<u64>);

/// ISO 8601 with a time zone, or a day, which begins at midnight in UTC.
pub fn parse_bound(text: &str) -> Result<Bound, &'static str> {
    let time = match text {
        "-" => return Ok(Bound(None)),
        "now" => return Ok(Bound(Some(now()))),
        day if day.len() <= "YYYY-MM-DD".len() => day
            .parse::<Date>()
            .and_then(|day| Offset::UTC.to_timestamp(day.into())),
        time => time.parse(),
    };
    let time = time.map_err(
        |_| "write a time in UTC or with its offset, such as 2030-01-31T12:00:00Z, or now, or -",
    )?;
    Ok(Bound(Some(time.as_second().try_into().unwrap_or(0))))
}
