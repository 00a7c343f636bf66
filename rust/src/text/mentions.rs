//! Finds where a prompt asks for a skill by name, or asks not to use one.

use super::ask::{Span, Zone};
use super::clauses::bare;
use super::{is_among, words};
use crate::format::table::{text_key, Key};

const NAME_KEY: u8 = 2;
const MAX_NAME_WORDS: usize = 10;
const MAX_MENTIONS: usize = 6;
const USING: &str = "use using run invoke load apply call try with via follow activate";
const NEGATING: &str = "not dont didnt shouldnt mustnt never stop without avoid";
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

#[derive(PartialEq)]
enum Stance {
    Request,
    Refusal,
    /// Talk about the skill.
    Remark,
}

/// What the clause around the mention at `at` says of it.
fn stance(chunks: &[(&str, Zone)], at: usize, is_skill: bool) -> Stance {
    let in_clause = |chunk: &&(&str, Zone)| !chunk.0.ends_with([',', '.', ';', ':', '!', '?']);
    let before = chunks[..at].iter().rev().take(2 * MAX_NAME_WORDS).take_while(in_clause).map(|chunk| bare(chunk.0));
    let before: Vec<String> = before.take_while(|word| !is_among(word, "but and so then")).collect();
    let after: Vec<String> = chunks[at + 1..].iter().take(MAX_NAME_WORDS).map(|chunk| bare(chunk.0)).collect();
    let has = |words: &[String], list: &str| words.iter().any(|word| is_among(word, list));
    // The name's own words come after the verb, and may be anything.
    let leading = &before[before.iter().position(|word| is_among(word, USING)).unwrap_or(before.len())..];
    let (is_negated, is_why) = (has(leading, NEGATING), has(leading, "why"));
    let is_subject = is_skill
        && in_clause(&&chunks[at])
        && has(&after[..after.len().min(1)], "is was isnt has keeps does doesnt seems");
    if is_subject && leading.is_empty() {
        if has(&after, NEGATING) {
            Stance::Refusal
        } else {
            Stance::Remark
        }
    // "Why not use it" and "don't forget to use it" ask for the skill; "why did you use it" does not.
    } else if is_why && !is_negated && has(leading, "did are") || is_negated && !is_why && !has(leading, "forget") {
        Stance::Refusal
    } else {
        Stance::Request
    }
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
        let first = at.saturating_sub(MAX_NAME_WORDS);
        let readings: Vec<String> = if is_skill {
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
        let is_refused = match stance(&chunks, at, is_skill) {
            Stance::Remark if zone != Zone::Negated => continue,
            stance => zone == Zone::Negated || stance == Stance::Refusal,
        };
        if is_skill && word(at) == "skills" {
            // Each name in "the a, b and c skills" ends before a comma or a conjunction.
            let ends =
                (first + 1..at).filter(|&end| is_among(&word(end), "and or") || chunks[end - 1].0.ends_with(','));
            mentions.extend(
                ends.map(|end| Mention { readings: (first..end).map(|from| phrase(from, end)).collect(), is_refused }),
            );
        }
        mentions.push(Mention { readings, is_refused });
        if mentions.len() >= MAX_MENTIONS {
            break;
        }
    }
    mentions
}
