//! Reads one typed line: its sentences, and the quotes, code, paths and negations inside them.

use super::ask::{Spans, Zone};
use super::{is_among, negation};

const QUOTES: [(char, char, Zone); 7] = [
    ('`', '`', Zone::Code),
    ('"', '"', Zone::Quoted),
    ('\'', '\'', Zone::Quoted),
    ('“', '”', Zone::Quoted),
    ('‘', '’', Zone::Quoted),
    ('«', '»', Zone::Quoted),
    ('「', '」', Zone::Quoted),
];

/// Lower case, without the punctuation around it or the apostrophes within.
pub(super) fn bare(chunk: &str) -> String {
    let word = chunk.trim_matches(|c: char| !c.is_alphanumeric());
    word.chars().filter(|c| !matches!(c, '\'' | '’')).map(|c| c.to_ascii_lowercase()).collect()
}

pub(super) fn read<'a>(line: &'a str, out: &mut Spans<'a>) {
    let (mut at, mut run, mut run_zone) = (0, 0, Zone::Ask);
    let (mut negated, mut previous) = (0, String::new());
    let may_trail = negation::may_trail(line);
    while let Some(gap) = line[at..].find(|c: char| !c.is_whitespace()) {
        let (start, rest) = (at + gap, &line[at + gap..]);
        let (len, mut zone) = quoted(rest, start == 0).unwrap_or_else(|| chunk(rest));
        let (text, word) = (&rest[..len], bare(&rest[..len]));
        at = start + len;
        if negated > 0 && is_among(&word, "but just only so then instead because") {
            negated = 0;
        }
        if may_trail && negation::trails(text, &line[at..]) {
            negated = negated.max(1);
        }
        if negated > 0 {
            (zone, negated) = (Zone::Negated, negated - 1);
        }
        negated = negated.max(negation::reach(&previous, &word, &line[at..]));
        if zone != run_zone {
            out.push(&line[run..start], run_zone);
            (run, run_zone) = (start, zone);
        }
        if let Some(extension) = extension(text).filter(|_| zone == Zone::Path) {
            out.push(extension, Zone::FileType);
        }
        let ends_sentence = text.ends_with(['.', '?', '!', '。', '？', '！']);
        let ends_clause = ends_sentence || text.ends_with([',', ';', ':', ')', '，', '—', '-']);
        (negated, previous) = if ends_clause { (0, String::new()) } else { (negated, word) };
        if ends_sentence {
            out.push(&line[run..at], run_zone);
            run = at;
            out.sentence += 1;
        }
    }
    out.push(&line[run..], run_zone);
}

/// The length of the quotation that `text` opens with. A line that is one quotation is the ask.
fn quoted(text: &str, starts_line: bool) -> Option<(usize, Zone)> {
    let text_in_brackets = text.trim_start_matches('(');
    let &(open, close, zone) = QUOTES.iter().find(|quote| text_in_brackets.starts_with(quote.0))?;
    let inside = &text_in_brackets[open.len_utf8()..];
    let mut afters = inside.match_indices(close).map(|(at, _)| &inside[at + close.len_utf8()..]);
    let after = afters.find(|after| !after.starts_with(|c: char| c.is_ascii_alphabetic()))?;
    let after = after.trim_start_matches(['.', ',', '?', '!', ')', ';', ':']);
    (!starts_line || !after.trim().is_empty()).then_some((text.len() - after.len(), zone))
}

/// The length and kind of the run of characters that `text` opens with.
fn chunk(text: &str) -> (usize, Zone) {
    let is_wide = |c: char| c >= '\u{3000}';
    let wide = text.starts_with(is_wide);
    let len = text.find(|c: char| c.is_whitespace() || is_wide(c) != wide).unwrap_or(text.len());
    let len = text[..len].find(['。', '？', '！', '，']).map_or(len, |at| at + '。'.len_utf8());
    let word = text[..len].trim_end_matches(['.', ',', '?', '!', ':', ';', ')']).trim_start_matches('(');
    let slashes = word.bytes().filter(|byte| b"/\\".contains(byte)).count();
    // "and/or" and "CI/CD" are words.
    let is_path = slashes > 0 && (word.contains(['.', '_', '~']) || slashes > 2 || word.ends_with('/'))
        || slashes > 1 && word.starts_with(['/', 's'])
        || word.starts_with('@')
        || extension(word).is_some();
    let is_camel_case =
        word.starts_with(char::is_lowercase) && word.bytes().skip(3).any(|b| b.is_ascii_uppercase()) && word.len() > 7;
    let is_code = word.contains(['_', '(', '=', '{', '<']) || word.contains("::") || word.starts_with("--");
    (
        len,
        if is_path {
            Zone::Path
        } else if is_code || is_camel_case && slashes == 0 {
            Zone::Code
        } else {
            Zone::Ask
        },
    )
}

/// The extension of a file's name. "Next.js", "ASP.NET", "v1.2" and "e.g" have none.
fn extension(chunk: &str) -> Option<&str> {
    let (name, extension) = chunk.trim_end_matches(|c: char| !c.is_alphanumeric()).rsplit_once('.')?;
    let is_product = extension == "js"
        && is_among(&name.to_ascii_lowercase(), "next node vue nuxt three react d3 chart express nest p5");
    let is_extension = (2..=5).contains(&extension.len())
        && extension.starts_with(|c: char| c.is_ascii_lowercase())
        && extension.bytes().all(|byte| byte.is_ascii_alphanumeric());
    (is_extension && !is_product && name.ends_with(char::is_alphanumeric)).then_some(extension)
}
