//! The hint's wording. It stays short and calm: the model refuses shouted hook text as an injection.

use crate::rank::index::Index;
use crate::rank::score::Hit;
use crate::rank::voice::Verdict;
use crate::store::conversation::Conversation;
use crate::text::{description, is_among, one_line, shorten};

pub const MAX_CHARS: usize = 399;
const MAX_GIST_CHARS: usize = 160;
/// A first sentence shorter than this is a title, not a gist.
const MIN_GIST_BYTES: usize = 40;
/// Longer than these, one name or two together leave no room for the rest.
const MAX_NAME_CHARS: usize = 270;
const MAX_PAIR_CHARS: usize = 200;
/// Authors shout these to win the model's attention. In a hook's text, that reads as an injection.
const SHOUTS: &str = "ALWAYS NEVER MUST IMPORTANT CRITICAL MANDATORY REQUIRED IMMEDIATELY PROACTIVELY BEFORE AFTER \
    FIRST EVERY ANY ALL ONLY USE THIS SKILL WHEN WHENEVER FOR YOU DO NOT BE USED TRIGGER";

/// What is left of a verdict once the conversation's loaded and ignored skills are taken out.
pub fn if_new<'a>(verdict: Verdict<'a>, conversation: &Conversation) -> Verdict<'a> {
    let hits = verdict.hits();
    let new: Vec<&Hit> = hits.iter().copied().filter(|hit| is_new(hit, conversation)).collect();
    match new[..] {
        _ if new.len() == hits.len() => verdict,
        // With the leader gone, the runner-up would pass for the best fit.
        [only] if only.is_named || only.skill == hits[0].skill && !is_held(hits[1], conversation) => {
            Verdict::among(&new)
        }
        _ => Verdict::Silent,
    }
}

pub(super) fn is_held(hit: &Hit, conversation: &Conversation) -> bool {
    hit.names().any(|name| conversation.holds(name))
}

/// A skill that the user asks for again is never a nag.
pub(super) fn is_new(hit: &Hit, conversation: &Conversation) -> bool {
    !is_held(hit, conversation) && (hit.is_named || !hit.names().any(|name| conversation.would_nag(name)))
}

/// The verdict, less any name that there is no room for.
pub fn fitted(verdict: Verdict) -> Verdict {
    let chars = |hit: &Hit| hit.card.name.chars().count();
    match verdict.hits()[..] {
        [first, ..] if chars(first) > MAX_NAME_CHARS => Verdict::Silent,
        [first, second] if chars(first) + chars(second) > MAX_PAIR_CHARS => Verdict::among(&[first]),
        _ => verdict,
    }
}

pub fn text(index: &Index, verdict: Verdict) -> String {
    let name = |hit: &Hit| one_line(&hit.card.name);
    let (opening, request) = match verdict {
        Verdict::Silent => return String::new(),
        Verdict::Closest(hit) => (
            ["Closest skill: ", &name(hit)].concat(),
            "If it fits, load it with the Skill tool before starting; if not, carry on.",
        ),
        Verdict::TwoFit(first, second) => (
            ["Two skills fit: ", &name(first), " or ", &name(second)].concat(),
            "Load the better one with the Skill tool before starting, or neither if they do not apply.",
        ),
        Verdict::Decisive(hit) => (
            ["Use the ", &name(hit), " skill for this"].concat(),
            "Load it with the Skill tool before starting, unless it plainly does not apply.",
        ),
    };
    let closing = ["\n", request, " (From skill-matcher.)"].concat();
    let hits = verdict.hits();
    let labels: &[&str] = if hits.len() == 1 { &["\nWhat it does: "] } else { &["\nThe first: ", "\nThe second: "] };
    let fixed = opening.chars().count() + 1 + closing.len() + labels.concat().len();
    let room = (MAX_CHARS.saturating_sub(fixed) / hits.len()).min(MAX_GIST_CHARS);
    let mut text = opening + ".";
    for (hit, label) in hits.iter().zip(labels).filter(|_| room > 1) {
        let gist = gist(&index.description(hit.skill), room);
        if !gist.is_empty() {
            text.extend([label, gist.as_str()]);
        }
    }
    text + &closing
}

/// A description's opening, calmly and in at most `limit` characters.
fn gist(text: &str, limit: usize) -> String {
    let mut end = 0;
    for sentence in description::sentences(text) {
        if end < MIN_GIST_BYTES {
            end += sentence.len();
        } else {
            break;
        }
    }
    let mut gist = String::new();
    for word in shorten(&text[..end], limit).split_inclusive(' ') {
        let is_shouted = is_among(word.trim_matches(|c: char| !c.is_alphanumeric()), SHOUTS);
        gist += &if is_shouted { word.to_ascii_lowercase() } else { word.to_owned() };
    }
    gist
}
