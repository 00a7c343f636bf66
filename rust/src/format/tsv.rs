//! Rows of tab-separated fields, in which any text stays one field and prints harmlessly.

use std::borrow::Cow;
use std::fmt::Write;

/// Writes `\` as `\\`, and each control character or `separator` as `\xNN`.
pub fn escape(text: &str, separator: char, out: &mut String) {
    for c in text.chars() {
        match c {
            '\\' => out.push_str("\\\\"),
            _ if c.is_control() || c == separator => drop(write!(out, "\\x{:02x}", c as u32)),
            _ => out.push(c),
        }
    }
}

pub fn unescape(field: &str) -> Cow<'_, str> {
    if !field.bytes().any(|byte| byte == b'\\') {
        return Cow::Borrowed(field);
    }
    let (mut out, mut rest) = (String::new(), field);
    while let Some((before, after)) = rest.split_once('\\') {
        let code = after.strip_prefix('x').and_then(|hex| u8::from_str_radix(hex.get(..2)?, 16).ok());
        out.push_str(before);
        out.push(code.map_or('\\', char::from));
        rest = if code.is_some() { &after[3..] } else { after.strip_prefix('\\').unwrap_or(after) };
    }
    Cow::Owned(out + rest)
}

/// One row, with its line end.
pub fn row(fields: &[&str]) -> String {
    let mut out = String::new();
    for field in fields {
        escape(field, '\t', &mut out);
        out.push('\t');
    }
    out.pop();
    out + "\n"
}

pub fn fields(line: &str) -> Vec<Cow<'_, str>> {
    line.split('\t').map(unescape).collect()
}

/// `0.42`. Whole numbers keep the large float formatter off the prompt's path.
pub fn hundredths(value: f32) -> String {
    let value = (value * 100.0 + 0.5) as u32;
    format!("{}.{:02}", value / 100, value % 100)
}
