//! The first pass: a rough score for every skill that shares anything with the prompt.

use super::index::{concept_key, Index, Postings};
use super::query::Query;
use super::topics::Topics;

/// Each costs a read of the index.
const MAX_PAIRS: usize = 16;
/// Beside a word's 1. These only choose the candidates, so they need not be exact.
const PAIR_WORTH: f32 = 0.3;
const CONCEPT_WORTH: f32 = 1.3;

/// Keeps the `count` highest, highest first. Ties keep their order.
pub fn keep_best(scored: &mut Vec<(usize, f32)>, count: usize) {
    *scored = best(scored.iter().copied(), count);
}

fn best(scored: impl Iterator<Item = (usize, f32)>, count: usize) -> Vec<(usize, f32)> {
    let (mut best, mut bar) = (Vec::<(usize, f32)>::new(), f32::MIN);
    for item in scored {
        if item.1 > bar {
            best.insert(best.partition_point(|kept| kept.1 >= item.1), item);
            best.truncate(count);
            bar = best.last().filter(|_| best.len() == count).map_or(bar, |last| last.1);
        }
    }
    best
}

/// The prompt's pairs that some name or description holds, each with its worth.
pub fn shared_pairs(query: &Query, index: &Index) -> Vec<(Postings, f32)> {
    let mut keys = Vec::new();
    let mut worths = Vec::new();
    for pair in &query.pairs {
        let held = |term| query.word(term).filter(|word| word.postings.holders > 0);
        if let (Some(first), Some(second), false) = (held(pair.first), held(pair.second), keys.contains(&pair.key())) {
            worths.push((keys.len(), pair.weight * (first.entry.rarity + second.entry.rarity) / 2.0));
            keys.push(pair.key());
        }
    }
    keep_best(&mut worths, MAX_PAIRS);
    let found = worths.into_iter().map(|(at, worth)| (index.postings(keys[at]), worth));
    found
        .filter(|(postings, _)| postings.holders > 0)
        .map(|(postings, worth)| {
            let rarity = super::index::library_rarity(postings.holders, index.size());
            (postings, worth * rarity)
        })
        .collect()
}

/// The `count` most promising skills, best first.
pub fn candidates(
    query: &Query,
    pairs: &[(Postings, f32)],
    topics: &Topics,
    index: &Index,
    count: usize,
) -> Vec<usize> {
    let mut scores = vec![0.0_f32; index.slots()];
    let mut add = |skill: usize, amount: f32| scores.get_mut(skill).into_iter().for_each(|score| *score += amount);
    let length = query.length(u16::MAX);
    for word in &query.words {
        let worth = word.worth / length;
        word.postings.list.iter().for_each(|posting| add(posting.skill(), worth * posting.fields().presence()));
    }
    for (postings, worth) in pairs {
        postings.list.iter().for_each(|posting| add(posting.skill(), PAIR_WORTH * worth / length));
    }
    for &(concept, probability) in &topics.leading {
        let worth = CONCEPT_WORTH * probability.sqrt();
        index
            .postings(concept_key(concept))
            .list
            .iter()
            .for_each(|posting| add(posting.skill(), worth * posting.strength()));
    }
    let scored = scores.iter().copied().enumerate().filter(|(_, score)| *score > 0.0);
    best(scored, count).into_iter().map(|(skill, _)| skill).collect()
}
