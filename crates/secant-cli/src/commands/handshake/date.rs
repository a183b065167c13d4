//! Dates in UTC as Unix time.

use std::time::{SystemTime, UNIX_EPOCH};

use crate::failure::Failure;

const DAY: u64 = 24 * 60 * 60;
const FIRST_YEAR: u64 = 1970;

pub fn now() -> Result<u64, Failure> {
    let elapsed = SystemTime::now().duration_since(UNIX_EPOCH);
    elapsed
        .map(|elapsed| elapsed.as_secs())
        .map_err(|_| Failure::error("the system's clock is before 1970").advise("set it"))
}

/// The last second of YYYY-MM-DD.
pub fn parse_end_of_day(text: &str) -> Result<u64, &'static str> {
    let number = |digits: &str, width| {
        let is_plain = digits.len() == width && digits.bytes().all(|byte| byte.is_ascii_digit());
        digits.parse::<u64>().ok().filter(|_| is_plain)
    };
    let parts = match text.split('-').collect::<Vec<_>>()[..] {
        [year, month, day] => (number(year, 4), number(month, 2), number(day, 2)),
        _ => (None, None, None),
    };
    let (Some(year), Some(month), Some(day)) = parts else {
        return Err("write the date as YYYY-MM-DD");
    };
    if year < FIRST_YEAR {
        return Err("the date is before 1970");
    }
    if !(1..=12).contains(&month) || !(1..=days_in(year, month)).contains(&day) {
        return Err("the calendar has no such day");
    }
    let earlier_months = (FIRST_YEAR..=year)
        .flat_map(|year| (1..=12).map(move |month| (year, month)))
        .take_while(|&earlier| earlier < (year, month));
    let days: u64 = earlier_months
        .map(|(year, month)| days_in(year, month))
        .sum();
    Ok((days + day) * DAY - 1)
}

fn days_in(year: u64, month: u64) -> u64 {
    let is_leap = year.is_multiple_of(400) || year.is_multiple_of(4) && !year.is_multiple_of(100);
    match month {
        2 => 28 + u64::from(is_leap),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}
