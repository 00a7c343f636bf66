//! From text to terms. Prompts, skills and concept groups all pass through here.

pub mod ask;
pub mod clauses;
pub mod compile;
pub mod concept_file;
pub mod description;
pub mod lexicon;
pub mod mentions;
mod negation;
pub mod spelling;
pub mod stem;
pub mod word_list;
pub mod words;

/// The longest start of `text` within `bytes`.
pub fn head(text: &str, bytes: usize) -> &str {
    let end = (0..=bytes.min(text.len())).rev().find(|&at| text.is_char_boundary(at));
    &text[..end.unwrap_or(0)]
}

/// The longest end of `text` within `bytes`.
pub fn tail(text: &str, bytes: usize) -> &str {
    let start = (text.len().saturating_sub(bytes)..text.len()).find(|&at| text.is_char_boundary(at));
    &text[start.unwrap_or(text.len())..]
}

/// `text` on one line, with nothing that a terminal would act on.
pub fn one_line(text: &str) -> String {
    let is_gap =
        |c: char| c.is_whitespace() || c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.split(is_gap).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// `text` on one line of at most `limit` characters, cut between words where it can be.
pub fn shorten(text: &str, limit: usize) -> String {
    let line = one_line(head(text, 8 * limit));
    if line.chars().count() <= limit {
        return line;
    }
    let kept: String = line.chars().take(limit.saturating_sub(1)).collect();
    let words = kept.rsplit_once(' ').map(|(words, _)| words).filter(|words| words.len() > kept.len() / 2);
    format!("{}…", words.unwrap_or(&kept).trim_end_matches([',', ';', ':', '.']))
}

/// Whether `word` is one of the space-separated `words`.
pub fn is_among(word: &str, words: &str) -> bool {
    words.as_bytes().split(|&byte| byte == b' ').any(|listed| listed == word.as_bytes())
}
