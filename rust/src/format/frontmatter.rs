//! The YAML header of a Markdown file, read as Claude Code reads it.
//!
//! That is strict YAML first. If it fails, top-level values that hold YAML's special characters are
//! taken as plain text and the header is read again. If that fails too, every field is lost.

use super::json::Json;

const MAX_DEPTH: usize = 32;

pub struct Document<'a> {
    /// An object, or null where there is no header or an invalid one.
    pub fields: Json<'static>,
    pub is_invalid: bool,
    pub body: &'a str,
}

pub fn parse(text: &str) -> Document<'_> {
    let text = text.trim_start_matches('\u{feff}');
    let Some((header, body)) = split(text) else {
        return Document { fields: Json::Null, is_invalid: false, body: text };
    };
    let lines: Vec<&str> = header.lines().collect();
    let fields = block(&lines, 0, false).or_else(|| block(&lines, 0, true));
    Document { is_invalid: fields.is_none(), fields: fields.unwrap_or_default(), body }
}

/// The header ends at the next `---`, even in the middle of a line.
fn split(text: &str) -> Option<(&str, &str)> {
    let (opening, rest) = text.strip_prefix("---")?.split_once('\n')?;
    let (header, body) = rest.split_once("---").filter(|_| opening.trim().is_empty())?;
    Some((header, body.trim_start()))
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

fn is_filler(line: &str) -> bool {
    line.trim().is_empty() || line.trim_start().starts_with('#')
}

fn list_item(line: &str) -> Option<&str> {
    line.trim_start().strip_prefix('-').filter(|rest| rest.is_empty() || rest.starts_with([' ', '\t']))
}

fn key_and_value(line: &str) -> Option<(String, &str)> {
    let line = line.trim_start();
    let (key, rest) = if line.starts_with(['"', '\'']) {
        quoted(line)?
    } else {
        let plain = without_comment(line).trim_end();
        let ends_key = |&at: &usize| plain[at + 1..].chars().next().map_or(true, |c| c == ' ' || c == '\t');
        let colon = plain.match_indices(':').map(|(at, _)| at).find(ends_key)?;
        (line[..colon].trim_end().to_owned(), &line[colon..])
    };
    let value = rest.trim_start().strip_prefix(':')?;
    (!line.starts_with(['[', '{'])).then(|| (key, value.trim()))
}

/// Lines that hold one mapping, list or scalar.
fn block(lines: &[&str], depth: usize, lenient: bool) -> Option<Json<'static>> {
    let Some(start) = lines.iter().position(|line| !is_filler(line)) else { return Some(Json::Null) };
    let (mut lines, margin) = (&lines[start..], indent(lines[start]));
    let is_list = list_item(lines[0]).is_some();
    if depth > MAX_DEPTH {
        return None;
    } else if !is_list && key_and_value(lines[0]).is_none() {
        return scalar(lines[0].trim(), &lines[1..]);
    }
    let (mut items, mut members) = (Vec::new(), Vec::new());
    while let [line, rest @ ..] = lines {
        let is_nested =
            |line: &&&str| is_filler(line) || indent(line) > margin || (!is_list && list_item(line).is_some());
        let (nested, next) = rest.split_at(rest.iter().take_while(is_nested).count());
        if indent(line) != margin {
            return None;
        } else if is_list {
            let first = format!("{} {}", &line[..margin], list_item(line)?);
            items.push(block(&[&[first.as_str()], nested].concat(), depth + 1, false)?);
        } else {
            let (key, value) = key_and_value(line)?;
            let value = if is_filler(value) {
                block(nested, depth + 1, false)?
            } else if lenient && needs_quotes(value) {
                nested.iter().all(|line| is_filler(line)).then(|| value.to_owned().into())?
            } else {
                scalar(value, nested)?
            };
            members.push((key.into(), value));
        }
        lines = next;
    }
    Some(if is_list { Json::List(items) } else { Json::Object(members) })
}

fn needs_quotes(value: &str) -> bool {
    let is_quoted = ['"', '\''].iter().any(|&quote| value.starts_with(quote) && value.ends_with(quote));
    !is_quoted && (value.contains(": ") || value.contains(|c| "{}[]*&#!|>%@`".contains(c)))
}

fn without_comment(line: &str) -> &str {
    line.split_once(" #").map_or(line, |(before, _)| before)
}

/// A value that starts with `first` and may go on in `more`. Line breaks become spaces.
fn scalar(first: &str, more: &[&str]) -> Option<Json<'static>> {
    let whole = || [&[first], more].concat().join("\n");
    let ends = |rest: &str| rest.lines().all(is_filler);
    match first.chars().next()? {
        '|' | '>' => {
            let is_header = without_comment(first)[1..].trim().chars().all(|c| "+-123456789".contains(c));
            let margin = more.iter().find(|line| !line.trim().is_empty()).map_or(0, |line| indent(line));
            let is_text = |line: &&str| indent(line) >= margin.max(1);
            let text: Vec<&str> = more.iter().copied().filter(is_text).map(str::trim).collect();
            let is_whole = more.iter().all(|line| is_text(line) || is_filler(line));
            (is_header && is_whole).then(|| text.join(" ").into())
        }
        '"' | '\'' => quoted(&whole()).filter(|(_, rest)| ends(rest)).map(|(text, _)| text.into()),
        '[' | '{' => flow(&whole(), 0).filter(|(_, rest)| ends(rest)).map(|(value, _)| value),
        '@' | '`' | '%' | '*' | ',' | ']' | '}' => None,
        '&' | '!' => match first.split_once(' ') {
            Some((_, value)) if !value.trim_start().starts_with(['&', '!']) => scalar(value.trim(), more),
            _ => Some(Json::Null),
        },
        _ => plain(first, more),
    }
}

fn plain(first: &str, more: &[&str]) -> Option<Json<'static>> {
    let (mut text, mut ended) = (String::new(), false);
    for line in [first].iter().chain(more).filter(|line| !line.trim().is_empty()) {
        let part = if is_filler(line) { "" } else { without_comment(line).trim() };
        if (ended && !part.is_empty()) || part.contains(": ") || part.ends_with(':') {
            return None;
        }
        ended |= part.len() < line.trim().len();
        text.extend([" ", part]);
    }
    Some(match text.trim() {
        "~" | "null" | "Null" | "NULL" => Json::Null,
        "true" | "True" | "TRUE" => Json::Bool(true),
        "false" | "False" | "FALSE" => Json::Bool(false),
        text => text.to_owned().into(),
    })
}

/// The string that `text` opens with, and what follows its closing quote.
fn quoted(text: &str) -> Option<(String, &str)> {
    let mut chars = text.chars();
    let (quote, mut out) = (chars.next()?, String::new());
    loop {
        match chars.next()? {
            '\'' if quote == '\'' && chars.as_str().starts_with('\'') => out.extend(chars.next()),
            c if c == quote => return Some((out, chars.as_str())),
            '\\' if quote == '"' => match chars.next()? {
                '\n' => chars = chars.as_str().trim_start().chars(),
                'n' | 't' | 'r' | ' ' | '0' | 'a' | 'b' | 'e' | 'f' | 'v' | 'N' | '_' | 'L' | 'P' => out.push(' '),
                c @ ('"' | '\\' | '/') => out.push(c),
                c => {
                    let digits = 2 << "xuU".find(c)?;
                    let hex = |chars: &mut std::str::Chars| {
                        u32::from_str_radix(&chars.take(digits).collect::<String>(), 16).ok()
                    };
                    let mut code = hex(&mut chars)?;
                    if (0xd800..0xdc00).contains(&code) && chars.as_str().starts_with("\\u") {
                        chars.nth(1);
                        code = 0x10000 + ((code & 0x3ff) << 10 | hex(&mut chars)? & 0x3ff);
                    }
                    out.push(char::from_u32(code).unwrap_or('\u{fffd}'));
                }
            },
            c => out.push(c),
        }
    }
}

/// A `[…]` or `{…}` value, flattened to a list, and what follows it.
fn flow(text: &str, depth: usize) -> Option<(Json<'static>, &str)> {
    let close = if text.starts_with('[') { ']' } else { '}' };
    let (mut items, mut rest) = (Vec::new(), text[1..].trim_start());
    while !rest.starts_with(close) {
        let (item, after) = match rest.chars().next()? {
            '#' => {
                rest = rest.split_once('\n')?.1.trim_start();
                continue;
            }
            '[' | '{' if depth < MAX_DEPTH => flow(rest, depth + 1)?,
            '"' | '\'' => quoted(rest).map(|(text, after)| (text.into(), after))?,
            _ => {
                let (text, after) = rest.split_at(rest.find([',', '[', ']', '{', '}']).filter(|&at| at > 0)?);
                (text.trim().to_owned().into(), after)
            }
        };
        let is_key = matches!(&item, Json::Text(text) if text.ends_with(':'));
        items.push(item);
        rest = match after.trim_start().strip_prefix([',', ':']) {
            Some(next) => next.trim_start(),
            None if is_key || after.trim_start().starts_with([close, '#']) => after.trim_start(),
            None => return None,
        };
    }
    Some((Json::List(items), &rest[1..]))
}
