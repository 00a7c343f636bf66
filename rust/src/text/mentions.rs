//! Finds where a prompt asks for a skill by name, or asks not to use one.

use super::ask::{Span, Zone};
use super::clauses::bare;
use super::{is_among, words};
use crate::format::table::{text_key, Key};

const NAME_KEY: u8 = 2;
const MAX_NAME_WORDS: usize = 10;
const MAX_MENTIONS: usize = 6;
const USING: &str = "use using run invoke load apply call try with via follow activate";
/// Before a name, these make the skill the thing worked on, not the tool to work with.
const WORKING_ON: &str = "a an new edit fix update delete remove improve create write rename install uninstall \
    disable mute rewrite modify";

/// A key that `Git Commit`, `git-commit` and `git_commit` share.
pub fn name_key(name: &str) -> Key {
    let mut letters = String::new();
    name.chars().filter(|&c| c.is_alphanumeric() || c == '+').for_each(|c| words::push_folded(c, &mut letters));
    text_key(NAME_KEY, if letters.is_empty() { name } else { &letters }.as_bytes())
}

pub struct Mention {
    /// The ways to read the name, longest first.
    pub readings: Vec<String>,
    pub is_refused: bool,
}

pub fn mentions(spans: &[Span]) -> Vec<Mention> {
    let is_own = |span: &&Span| match span.zone {
        Zone::Ask | Zone::Negated | Zone::Path => true,
        Zone::Code | Zone::Quoted => span.text.split_whitespace().nth(3).is_none(),
        _ => false,
    };
    let own = spans.iter().filter(is_own);
    let chunks: Vec<(&str, Zone)> =
        own.flat_map(|span| span.text.split_whitespace().map(|text| (text, span.zone))).collect();
    let word = |at: usize| chunks.get(at).map_or(String::new(), |chunk| bare(chunk.0));
    let phrase = |from: usize, to: usize| {
        let words: Vec<&str> = chunks[from..to].iter().map(|chunk| chunk.0).collect();
        words.join(" ").trim_matches(|c| "`\"'“”‘’,?!/()".contains(c)).trim_end_matches('.').to_owned()
    };
    let verb_before = |at: usize| {
        let before = word(at.wrapping_sub(1));
        if is_among(&before, "the my our your") {
            word(at.wrapping_sub(2))
        } else {
            before
        }
    };
    let mut mentions = Vec::new();
    for (at, &(text, zone)) in chunks.iter().enumerate() {
        let is_skill = super::head(text, 5).eq_ignore_ascii_case("skill") && is_among(&word(at), "skill skills")
            || ["技能", "スキル", "스킬"].iter().any(|skill| text.starts_with(skill));
        let is_joined = text.trim_matches(|c: char| !c.is_alphanumeric()).contains(['-', ':', '_']);
        let readings: Vec<String> = if is_skill {
            let first = at.saturating_sub(MAX_NAME_WORDS);
            let before = (first..at).filter(|&from| !is_among(&verb_before(from), WORKING_ON));
            let from = at + 1 + usize::from(is_among(&word(at + 1), "called named"));
            let after = (from + 1..=chunks.len().min(from + 3)).rev();
            let after = after.filter(|_| at == 0 || is_among(&verb_before(at), USING) || word(at - 1).len() < 4);
            before.map(|from| phrase(from, at)).chain(after.map(|to| phrase(from, to))).collect()
        } else if is_joined && (chunks.len() == 1 || is_among(&verb_before(at), USING))
            || text.starts_with('/') && zone != Zone::Path && is_among(&verb_before(at), USING)
            || at == 1 && chunks.len() == 2 && is_among(&word(0), "use invoke")
        {
            vec![phrase(at, at + 1)]
        } else {
            continue;
        };
        mentions.push(Mention { readings, is_refused: zone == Zone::Negated });
        if mentions.len() == MAX_MENTIONS {
            break;
        }
    }
    mentions
}
