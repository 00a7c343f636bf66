//! The user's own concept groups, applied to the prompt so that they need no new index.

use super::query::{Origin, Query, Word};
use crate::format::table::Key;
use crate::text::concept_file;
use crate::text::lexicon::{term, Class, Lexicon, Role};

/// Just below a typed word, so that one of those is never replaced.
const RELATED_WEIGHT: f32 = 0.95;
/// A word this rare stands for its whole sentence.
const TELLING_RARITY: f32 = 0.9;

/// Adds the words of each group that the prompt touches. Returns the shipped concepts so extended.
pub fn apply<'a>(concepts: &str, query: &mut Query<'a>, lexicon: Lexicon<'a>) -> Vec<usize> {
    let typed: Vec<Key> = query.words.iter().filter(|word| word.is_asked()).map(|word| word.term).collect();
    let content = |text: &str| {
        let mut words = Vec::new();
        lexicon.stems(text, |stem, role| {
            let entry = lexicon.entry_or_unknown(term(stem));
            if role != Role::Part && entry.class != Class::Function {
                words.push((stem.to_owned(), entry.rarity, typed.contains(&term(stem))));
            }
        });
        words
    };
    let holds_cue = |cue: &&str| {
        let words = content(cue);
        !words.is_empty() && words.iter().all(|word| word.2)
    };
    let holds_line = |line: &&str| {
        let words = content(line);
        let held = || words.iter().filter(|word| word.2).map(|word| word.1);
        held().any(|rarity| rarity >= TELLING_RARITY)
            || 2.0 * held().sum::<f32>() > words.iter().map(|word| word.1).sum()
    };
    let mut cued = Vec::new();
    for group in concept_file::parse(concepts) {
        if !group.cues.iter().any(holds_cue) && !group.asked.iter().any(holds_line) {
            continue;
        }
        query.is_chatter = false;
        if let Some(concept) = lexicon.concept_named(group.name) {
            cued.push(concept);
            if group.authored.is_empty() {
                continue;
            }
        }
        let related = if group.authored.is_empty() { [group.cues, group.asked].concat() } else { group.authored };
        for (stem, ..) in related.iter().chain([&group.name]).flat_map(|line| content(line)) {
            query.add(Word {
                weight: RELATED_WEIGHT,
                role: Role::Part,
                ..Word::new(&stem, &stem, Origin::Related, lexicon)
            });
        }
    }
    cued
}
