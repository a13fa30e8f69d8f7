//! Dates and times, which a workbook keeps as numbers of days.

use calamine::{ExcelDateTime, ExcelDateTimeType};

const DAY_SECONDS: u64 = 86_400;
/// Spreadsheets keep this many significant digits of a number. Any more are the noise of binary fractions.
const DIGITS: i32 = 15;

/// A date, a time or a duration in ISO 8601, with any fraction of a second.
pub(super) fn text(moment: ExcelDateTime, is_1904: bool) -> String {
    let serial = moment.as_f64();
    if !(0.0..f64::from(u32::MAX)).contains(&serial) {
        return serial.to_string();
    }
    let (seconds, fraction) = seconds(serial);
    let (days, of_day) = (seconds / DAY_SECONDS, seconds % DAY_SECONDS);
    let clock = |seconds: u64| format!("{:02}:{:02}:{:02}{fraction}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    if serial < 1.0 || moment.is_duration() {
        return clock(seconds);
    }
    let midnight = ExcelDateTime::new(days as f64, ExcelDateTimeType::DateTime, is_1904);
    let (year, month, day, ..) = midnight.to_ymd_hms_milli();
    let date = format!("{year:04}-{month:02}-{day:02}");
    if of_day == 0 && fraction.is_empty() { date } else { format!("{date} {}", clock(of_day)) }
}

/// The whole seconds in a number of days, and the point with the 3, 6 or 9 decimals that it needs, if any.
fn seconds(serial: f64) -> (u64, String) {
    let of_day = serial.fract() * DAY_SECONDS as f64;
    let last_digit = 10_f64.powf(serial.log10().floor() + f64::from(1 - DIGITS));
    let noise = (last_digit / 2.0 + serial * f64::EPSILON) * DAY_SECONDS as f64;
    let is_enough = |&decimals: &u32| {
        let scale = f64::from(10_u32.pow(decimals));
        ((of_day * scale).round() / scale - of_day).abs() <= noise
    };
    let decimals = [0, 3, 6].into_iter().find(is_enough).unwrap_or(9);
    let scale = 10_u64.pow(decimals);
    let units = (of_day * scale as f64).round() as u64;
    let fraction = if decimals == 0 { String::new() } else { format!(".{:01$}", units % scale, decimals as usize) };
    (serial as u64 * DAY_SECONDS + units / scale, fraction)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fractions_of_a_second_stay_and_noise_goes() {
        for (serial, expected) in [
            (0.0, "00:00:00"),
            (0.1 / 86_400.0, "00:00:00.100"),
            (0.000_002 / 86_400.0, "00:00:00.000002"),
            (45_352.0, "2024-03-01"),
            (45_352.395_833_333_3, "2024-03-01 09:30:00"),
            (45_352.0 + 0.2 / 86_400.0, "2024-03-01 00:00:00.200"),
            (45_353.0 - 0.000_1 / 86_400.0, "2024-03-01 23:59:59.999900"),
            (45_352.999_999_999_99, "2024-03-02"),
        ] {
            assert_eq!(text(ExcelDateTime::new(serial, ExcelDateTimeType::DateTime, false), false), expected);
        }
        assert_eq!(text(ExcelDateTime::new(1.0, ExcelDateTimeType::DateTime, true), true), "1904-01-02");
    }
}
