//! Groups of skills whose descriptions say nearly the same.

use super::{finding, Finding};
use crate::commands::terminal::some_of;
use crate::format::hash::Map;
use crate::format::table::Key;
use crate::host::discovery::Skill;
use crate::rank::LEXICON;
use crate::text::lexicon::{term, Class};

/// The share of their words that two descriptions must have in common.
const ALIKE: f32 = 0.7;
/// Alike descriptions share one of their rarest words, so only those are compared. This keeps it linear.
const RAREST_WORDS: usize = 4;
const RIVALS_PER_WORD: usize = 16;

pub fn findings(skills: &[Skill]) -> Vec<Finding> {
    let words: Vec<Vec<Key>> = skills.iter().map(|skill| content_words(&skill.description)).collect();
    let mut spread = Map::<Key, usize>::default();
    words.iter().flatten().for_each(|&word| *spread.entry(word).or_default() += 1);
    let mut holders = Map::<Key, Vec<usize>>::default();
    // A group is kept at the place of its first skill.
    let (mut groups, mut group_of) = (vec![Vec::new(); skills.len()], Vec::with_capacity(skills.len()));
    for (skill, own) in words.iter().enumerate() {
        let mut rarest: Vec<(usize, Key)> =
            own.iter().map(|word| (spread[word], *word)).filter(|word| word.0 > 1).collect();
        rarest.sort_unstable();
        rarest.truncate(RAREST_WORDS);
        let mut rivals = rarest
            .iter()
            .filter_map(|(_, word)| holders.get(word))
            .flat_map(|list| list.iter().rev().take(RIVALS_PER_WORD));
        let rival = rivals.find(|&&rival| overlap(own, &words[rival]) >= ALIKE);
        group_of.push(rival.map_or(skill, |&rival| group_of[rival]));
        groups[group_of[skill]].push(skills[skill].name.as_str());
        rarest.iter().for_each(|&(_, word)| holders.entry(word).or_default().push(skill));
    }
    let describe = |group: Vec<&str>| {
        let problem = format!("{}: nearly the same description", some_of(group.into_iter()));
        finding(problem, "remove or mute all but one, or say in each description what sets it apart")
    };
    groups.into_iter().filter(|group| group.len() > 1).map(describe).collect()
}

fn content_words(text: &str) -> Vec<Key> {
    let mut words = Vec::new();
    LEXICON.stems(text, |stem, _| words.push(term(stem)));
    words.sort_unstable();
    words.dedup();
    words.retain(|&word| LEXICON.entry_or_unknown(word).class != Class::Function);
    words
}

fn overlap(first: &[Key], second: &[Key]) -> f32 {
    let shared = first.iter().filter(|word| second.binary_search(word).is_ok()).count();
    shared as f32 / (first.len() + second.len() - shared) as f32
}
