//! The YAML header of a Markdown file, read as Claude Code reads it.
//!
//! That is strict YAML first. If it fails, top-level values that hold YAML's special characters are
//! quoted, leading tabs become spaces, and the header is read again. If that fails too, every field is lost.

use super::json::Json;
use super::yaml;

pub struct Document<'a> {
    /// An object, or null where there is no header or an invalid one.
    pub fields: Json<'static>,
    pub has_header: bool,
    pub is_invalid: bool,
    pub body: &'a str,
}

pub fn parse(text: &str) -> Document<'_> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let Some((header, body)) = split(text) else {
        return Document { fields: Json::Null, has_header: false, is_invalid: false, body: text };
    };
    let fields = yaml::parse(header).or_else(|| yaml::parse(&header.lines().map(mended).collect::<String>()));
    let fields = fields.filter(|fields| matches!(fields, Json::Object(_) | Json::Null));
    Document { has_header: true, is_invalid: fields.is_none(), fields: fields.unwrap_or_default(), body }
}

/// The header ends at the next `---`, even in the middle of a line.
fn split(text: &str) -> Option<(&str, &str)> {
    let (opening, rest) = text.strip_prefix("---")?.split_once('\n')?;
    let (header, body) = rest.split_once("---").filter(|_| opening.trim().is_empty())?;
    Some((header, body.trim_start()))
}

fn mended(line: &str) -> String {
    let is_simple = |key: &str| !key.is_empty() && key.chars().all(|c| c.is_ascii_alphabetic() || "_-".contains(c));
    match line.split_once(':').filter(|(key, value)| is_simple(key) && value.starts_with(char::is_whitespace)) {
        Some((key, value)) if needs_quotes(value.trim()) => format!("{key}: '{}'\n", value.trim().replace('\'', "''")),
        _ => {
            let rest = line.trim_start_matches('\t');
            format!("{}{rest}\n", "  ".repeat(line.len() - rest.len()))
        }
    }
}

fn needs_quotes(value: &str) -> bool {
    let is_between = |open: char, close: char| value.starts_with(open) && value.ends_with(close);
    let is_sound =
        is_between('"', '"') || is_between('\'', '\'') || is_between('[', ']') && yaml::parse(value).is_some();
    !is_sound && (value.contains(": ") || value.contains(|c| "{}[]*&#!|>%@`".contains(c)))
}
