//! Lengths of time as people and PGN write them.

use std::time::Duration;

use crate::rules::{Refusal, refuse};
use crate::text::quoted;

/// No clock is longer, so sums of times never overflow.
pub const LONGEST: Duration = Duration::from_secs(10_000 * 3600);
pub const SECOND: f64 = 1.0;
pub const MINUTE: f64 = 60.0;

/// Reads `50ms`, `90s`, `5m`, `1h`, `5:00` or `1:30:00`. A bare number is seconds.
pub fn read_duration(text: &str) -> Result<Duration, Refusal> {
    read_in(text, SECOND)
}

/// As [`read_duration`], with a bare number counted in units of `bare` seconds.
pub fn read_in(text: &str, bare: f64) -> Result<Duration, Refusal> {
    let Some(seconds) = seconds_in(&text.trim().to_ascii_lowercase(), bare) else {
        refuse!("{} is not a time like 50ms, 90s or 5:00", quoted(text));
    };
    if seconds > LONGEST.as_secs_f64() {
        refuse!("{} is past the limit of {} hours", quoted(text), LONGEST.as_secs() / 3600);
    }
    Ok(Duration::from_millis((seconds * 1000.0).round() as u64))
}

fn seconds_in(text: &str, bare: f64) -> Option<f64> {
    let number = |text: &str| {
        let is_plain = text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
        text.parse::<f64>().ok().filter(|_| is_plain)
    };
    if let Some((first, rest)) = text.split_once(':') {
        let add = |sum: f64, part| Some(sum * 60.0 + number(part).filter(|&it| it < 60.0)?);
        return rest.splitn(2, ':').try_fold(number(first)?, add);
    }
    let amount = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let unit = match &text[amount.len()..] {
        "" => bare,
        "ms" => 0.001,
        "s" | "sec" => SECOND,
        "m" | "min" => MINUTE,
        "h" => 60.0 * MINUTE,
        _ => return None,
    };
    Some(number(amount.trim_end())? * unit)
}

/// `1:05:00`, `4:58`, and tenths below twenty seconds: `0:09.3`.
pub fn clock_face(time: Duration) -> String {
    let (hours, minutes, seconds) = split(time);
    match time.as_secs() {
        0..20 => format!("0:{seconds:02}.{}", time.subsec_millis() / 100),
        20..3600 => format!("{minutes}:{seconds:02}"),
        _ => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// `0:04:58.25`, as in a `[%clk]` comment.
pub fn exact_clock(time: Duration) -> String {
    let (hours, minutes, seconds) = split(time);
    format!("{hours}:{minutes:02}:{seconds:02}{}", fraction(time))
}

/// `300` or `0.02`.
pub fn exact_seconds(time: Duration) -> String {
    format!("{}{}", time.as_secs(), fraction(time))
}

fn fraction(time: Duration) -> String {
    format!(".{:03}", time.subsec_millis()).trim_end_matches('0').trim_end_matches('.').to_owned()
}

fn split(time: Duration) -> (u64, u64, u64) {
    (time.as_secs() / 3600, time.as_secs() / 60 % 60, time.as_secs() % 60)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_in_each_form() {
        let forms = [("50ms", 50), ("90s", 90_000), ("5:00", 300_000), ("1.5m", 90_000)];
        for (text, millis) in forms.into_iter().chain([("1:00:01.25", 3_601_250), ("2", 2_000)]) {
            let time = read_duration(text).unwrap();
            assert_eq!(time, Duration::from_millis(millis));
            assert_eq!(read_duration(&exact_clock(time)), Ok(time));
            assert_eq!(read_duration(&exact_seconds(time)), Ok(time));
        }
        for text in ["", "-5", "1e9", "inf", "5:61", "1:2:3:4", "5x", "s", "99999999999h"] {
            assert!(read_duration(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_low_clock_shows_tenths() {
        let faces = [9_370, 298_000, 3_900_000].map(Duration::from_millis).map(clock_face);
        assert_eq!(faces, ["0:09.3", "4:58", "1:05:00"]);
    }
}
