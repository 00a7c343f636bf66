//! Building and writing JSON: `{}` gives one line, `{:#}` indents.

use super::json::Json;
use std::fmt::{self, Display, Formatter, Write};

pub fn object<'a>(members: impl IntoIterator<Item = (&'a str, Json<'a>)>) -> Json<'a> {
    Json::Object(members.into_iter().map(|(key, value)| (key.into(), value)).collect())
}

pub fn list<'a, T: Into<Json<'a>>>(items: impl IntoIterator<Item = T>) -> Json<'a> {
    Json::List(items.into_iter().map(Into::into).collect())
}

impl<'a> From<&'a str> for Json<'a> {
    fn from(text: &'a str) -> Self {
        Json::Text(text.into())
    }
}

impl From<String> for Json<'_> {
    fn from(text: String) -> Self {
        Json::Text(text.into())
    }
}

impl From<usize> for Json<'_> {
    fn from(count: usize) -> Self {
        Json::Number(count.to_string().into())
    }
}

impl From<f32> for Json<'_> {
    fn from(value: f32) -> Self {
        Json::Number(format!("{:.4}", if value.is_finite() { value } else { 0.0 }).into())
    }
}

impl<'a, T: Into<Json<'a>>> From<Option<T>> for Json<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Json::Null, Into::into)
    }
}

impl Display for Json<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write_value(self, 0, out)
    }
}

fn write_value(value: &Json, depth: usize, out: &mut Formatter) -> fmt::Result {
    let (open, close, entries): (_, _, Vec<_>) = match value {
        Json::Null => return out.write_str("null"),
        Json::Bool(flag) => return write!(out, "{flag}"),
        Json::Number(digits) => return out.write_str(digits),
        Json::Text(text) => return write_text(text, out),
        Json::List(items) => ('[', ']', items.iter().map(|item| (None, item)).collect()),
        Json::Object(members) => ('{', '}', members.iter().map(|(key, item)| (Some(key), item)).collect()),
    };
    let indented = out.alternate() && !entries.is_empty();
    let new_line = |depth: usize| if indented { format!("\n{}", "  ".repeat(depth)) } else { String::new() };
    out.write_char(open)?;
    for (position, (key, item)) in entries.into_iter().enumerate() {
        write!(out, "{}{}", if position > 0 { "," } else { "" }, new_line(depth + 1))?;
        if let Some(key) = key {
            write_text(key, out)?;
            out.write_str(if indented { ": " } else { ":" })?;
        }
        write_value(item, depth + 1, out)?;
    }
    write!(out, "{}{close}", new_line(depth))
}

fn write_text(text: &str, out: &mut Formatter) -> fmt::Result {
    out.write_char('"')?;
    let mut written = 0;
    for (at, c) in text.char_indices().filter(|&(_, c)| c == '"' || c == '\\' || c.is_control()) {
        out.write_str(&text[written..at])?;
        written = at + c.len_utf8();
        match c {
            '"' | '\\' => write!(out, "\\{c}")?,
            '\n' => out.write_str("\\n")?,
            _ => write!(out, "\\u{:04x}", c as u32)?,
        }
    }
    write!(out, "{}\"", &text[written..])
}
