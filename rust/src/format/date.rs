//! UTC timestamps, written so that they sort as text.

pub const DAY: u64 = 86_400;

/// `2027-01-04T05:51:15Z` for seconds since 1970.
pub fn timestamp(seconds: u64) -> String {
    let (mut days, time) = (seconds / DAY, seconds % DAY);
    let is_leap = |year: u64| year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    let mut year = 1970;
    while days >= 365 + u64::from(is_leap(year)) {
        days -= 365 + u64::from(is_leap(year));
        year += 1;
    }
    let lengths = [31, 28 + u64::from(is_leap(year)), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
    let mut month = 0;
    while days >= lengths[month] {
        days -= lengths[month];
        month += 1;
    }
    let (hour, minute, second) = (time / 3600, time / 60 % 60, time % 60);
    format!("{year}-{:02}-{:02}T{hour:02}:{minute:02}:{second:02}Z", month + 1, days + 1)
}

pub fn is_timestamp(text: &str) -> bool {
    let fits = |(byte, shape): (u8, u8)| if shape == b'0' { byte.is_ascii_digit() } else { byte == shape };
    text.len() == 20 && text.bytes().zip(*b"0000-00-00T00:00:00Z").all(fits)
}
