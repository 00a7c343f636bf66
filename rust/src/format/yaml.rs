//! The YAML that skill headers are written in. Line breaks in a value become spaces, and numbers stay text.

use super::hash::Map;
use super::json::Json;

/// Real headers nest four or five deep; this keeps the stack safe.
const MAX_DEPTH: usize = 128;
/// Each alias is a copy, so a small header could otherwise fill memory. Later ones read as null.
const MAX_ALIASES: usize = 100;

type Value = Json<'static>;

/// `None` if the text is not valid YAML.
pub fn parse(text: &str) -> Option<Value> {
    let lines: Vec<&str> = text.lines().collect();
    if text.contains('\0') || lines.iter().any(|line| line.starts_with('\t') && !is_filler(line)) {
        return None;
    }
    Parser::default().block(&lines, 0)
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
    (!line.starts_with(|c| "[]{}|>*@`%".contains(c))).then(|| (key, value.trim()))
}

fn without_comment(line: &str) -> &str {
    line.split_once(" #").map_or(line, |(before, _)| before)
}

#[derive(Default)]
struct Parser {
    /// Only strings and flags are kept; an alias of anything else reads as null.
    anchors: Map<String, Value>,
    aliases: usize,
}

impl Parser {
    /// Lines that hold one mapping, list or scalar.
    fn block(&mut self, lines: &[&str], depth: usize) -> Option<Value> {
        let Some(start) = lines.iter().position(|line| !is_filler(line)) else { return Some(Json::Null) };
        let (mut lines, margin) = (&lines[start..], indent(lines[start]));
        let is_list = list_item(lines[0]).is_some();
        if depth > MAX_DEPTH {
            return None;
        } else if !is_list && key_and_value(lines[0]).is_none() {
            return self.value(lines[0].trim(), &lines[1..], depth);
        }
        let is_nested = |line: &&&str| {
            let closes_brackets = line.trim_start().starts_with([']', '}']);
            is_filler(line) || indent(line) > margin || closes_brackets || (!is_list && list_item(line).is_some())
        };
        let (mut items, mut members) = (Vec::new(), Vec::new());
        while let [line, rest @ ..] = lines {
            let (nested, next) = rest.split_at(rest.iter().take_while(is_nested).count());
            if indent(line) != margin {
                return None;
            } else if is_list {
                let first = format!("{} {}", &line[..margin], list_item(line)?);
                items.push(self.block(&[&[first.as_str()], nested].concat(), depth + 1)?);
            } else {
                let (key, first) = key_and_value(line)?;
                let is_scalar = !is_filler(first) && !first.starts_with(['[', '{', '&', '!']);
                if is_scalar && nested.iter().any(|line| !is_filler(line) && indent(line) <= margin) {
                    return None;
                }
                members.push((key.into(), self.value(first, nested, depth)?));
            }
            lines = next;
        }
        Some(if is_list { Json::List(items) } else { Json::Object(members) })
    }

    /// A value that starts with `first` and may go on in `more`.
    fn value(&mut self, first: &str, more: &[&str], depth: usize) -> Option<Value> {
        let whole = || [&[first], more].concat().join("\n");
        let ends = |rest: &str| rest.lines().all(is_filler);
        let (word, after_word) = first.split_once(' ').unwrap_or((first, ""));
        match first.chars().next().unwrap_or('#') {
            _ if depth > MAX_DEPTH => None,
            '#' => self.block(more, depth + 1),
            '|' | '>' => literal(first, more),
            '"' | '\'' => quoted(&whole()).filter(|(_, rest)| ends(rest)).map(|(text, _)| text.into()),
            '[' | '{' => flow(&whole(), depth).filter(|(_, rest)| ends(rest)).map(|(value, _)| value),
            '@' | '`' | '%' | ']' | '}' => None,
            '-' | '?' if word.len() == 1 => None,
            '!' => self.value(after_word.trim(), more, depth + 1),
            '&' => {
                let value = self.value(after_word.trim(), more, depth + 1)?;
                let is_kept = matches!(value, Json::Text(_) | Json::Bool(_));
                self.anchors.insert(word[1..].to_owned(), if is_kept { value.clone() } else { Json::Null });
                Some(value)
            }
            '*' => {
                let is_alone = is_filler(after_word) && more.iter().all(|line| is_filler(line));
                let value = self.anchors.get(&word[1..]).filter(|_| is_alone)?;
                self.aliases += 1;
                Some(if self.aliases > MAX_ALIASES { Json::Null } else { value.clone() })
            }
            _ => plain(first, more),
        }
    }
}

/// The lines under `|` or `>`.
fn literal(first: &str, more: &[&str]) -> Option<Value> {
    let options = without_comment(first)[1..].trim();
    let is_header = options.chars().all(|c| "+-123456789".contains(c));
    let first_line = more.iter().find(|line| !line.trim().is_empty());
    let states_margin = options.contains(|c: char| c.is_ascii_digit());
    let margin = first_line.filter(|_| !states_margin).map_or(1, |line| indent(line).max(1));
    let is_text = |line: &&&str| indent(line) >= margin || line.trim().is_empty();
    let text: Vec<&str> = more.iter().take_while(is_text).map(|line| line.trim()).collect();
    let is_whole = more[text.len()..].iter().all(|line| is_filler(line));
    (is_header && is_whole).then(|| text.join(" ").into())
}

fn plain(first: &str, more: &[&str]) -> Option<Value> {
    let (mut text, mut ended) = (String::new(), false);
    for line in [first].iter().chain(more).filter(|line| !line.trim().is_empty()) {
        let part = if is_filler(line) { "" } else { without_comment(line).trim() };
        if (ended && !part.is_empty()) || part.contains(": ") || part.ends_with(':') {
            return None;
        }
        ended |= part.len() < line.trim().len();
        text.extend([" ", part]);
    }
    Some(typed(text.trim()))
}

fn typed(text: &str) -> Value {
    match text {
        "~" | "null" | "Null" | "NULL" => Json::Null,
        "true" | "True" | "TRUE" => Json::Bool(true),
        "false" | "False" | "FALSE" => Json::Bool(false),
        text => text.to_owned().into(),
    }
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

/// The value that `text` opens with, inside or as `[…]` or `{…}`, and what follows it.
fn flow(text: &str, depth: usize) -> Option<(Value, &str)> {
    let close = match text.chars().next()? {
        '[' | '{' if depth > MAX_DEPTH => return None,
        '[' => ']',
        '{' => '}',
        '"' | '\'' => return quoted(text).map(|(text, after)| (text.into(), after)),
        _ => {
            let is_gap = |c: char| c.is_whitespace() || ",[]{}".contains(c);
            let ends = |&(at, c): &(usize, char)| match c {
                ':' => text[at + 1..].starts_with(is_gap),
                '#' => text[..at].ends_with(is_gap),
                _ => ",[]{}".contains(c),
            };
            let (word, after) = text.split_at(text.char_indices().find(ends)?.0);
            return Some((typed(word.trim()), after));
        }
    };
    let (mut items, mut members, mut rest) = (Vec::new(), Vec::new(), past_filler(&text[1..]));
    while !rest.starts_with(close) {
        let (item, after) = flow(rest, depth + 1).filter(|_| !rest.starts_with(','))?;
        let (value, after) = match past_filler(after).strip_prefix(':') {
            Some(value) => flow(past_filler(value), depth + 1)?,
            None => (Json::Null, after),
        };
        match close {
            ']' => items.push(item),
            _ => members.push((item.text().unwrap_or("").to_owned().into(), value)),
        }
        let after = past_filler(after);
        rest = past_filler(after.strip_prefix(',').or(after.starts_with(close).then_some(after))?);
    }
    Some((if close == ']' { Json::List(items) } else { Json::Object(members) }, &rest[1..]))
}

fn past_filler(mut text: &str) -> &str {
    while let Some(comment) = text.trim_start().strip_prefix('#') {
        text = comment.split_once('\n').map_or("", |(_, rest)| rest);
    }
    text.trim_start()
}
