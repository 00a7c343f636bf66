//! Ceilings and floors on the fitted probability, for cases that the labelled suites hold too few of.

use super::features::Feature;
use super::query::{Query, Word};
use super::score::Hit;
use super::stack::Fit;
use super::topics::{softmax, Topics};
use crate::text::lexicon::Role;

/// Just past the default threshold, and well short of it.
pub const FLOOR: f32 = 0.55;
const CEILING: f32 = 0.3;
pub const RULED_OUT: f32 = 0.01;
/// A floor needs the skill to hold this much of the softmax.
const UNRIVALLED: f32 = 0.65;
/// "team" and "review" are below the first rarity; products' names are above the second.
const EVERYDAY_RARITY: f32 = 0.48;
const PRODUCT_RARITY: f32 = 0.75;
/// A prompt of about one plain sentence.
const SHORT_MASS: f32 = 2.1;
/// A clear cue: this close to the skill's concepts, or this likely to mean its main one.
const CLEAR_CLOSENESS: f32 = 0.15;
const CLEAR_CHANCE: f32 = 0.12;
const CUE_SHARPNESS: f32 = 30.0;
/// What each side of a toss-up gets.
const TOSS_UP: f32 = 0.6;

pub enum Doubt {
    /// Its description rules the prompt out.
    Excluded,
    RivalStack,
    /// Its words are in what came with the request: a paste, a quotation, code or a path.
    OnlyBeside,
    /// Its name holds an everyday word of the prompt, and that is all.
    Coincidence,
}

impl Doubt {
    pub fn ceiling(&self) -> f32 {
        if matches!(self, Doubt::Excluded | Doubt::RivalStack) {
            RULED_OUT
        } else {
            CEILING
        }
    }
}

pub fn doubt(hit: &Hit, query: &Query) -> Option<Doubt> {
    let feature = |feature: Feature| hit.features[feature as usize];
    if feature(Feature::Excluded) > 2.0 * feature(Feature::AllFields) {
        return Some(Doubt::Excluded);
    } else if feature(Feature::Routine) > 0.0 {
        return None;
    } else if hit.stack == Fit::Rival {
        return Some(Doubt::RivalStack);
    }
    let (mut asked, mut aside, mut backers, mut is_everyday_name) = (0.0, 0.0, 0, false);
    for word in &query.words {
        let Some(posting) = word.postings.of(hit.skill) else { continue };
        *(if word.is_aside() { &mut aside } else { &mut asked }) += word.worth * posting.fields().presence();
        if posting.is_in_summary() && !word.is_aside() {
            backers += 1;
            let is_passing = || !word.is_opening && word.mass() < query.words.iter().map(Word::mass).sum::<f32>() / 2.0;
            is_everyday_name = posting.fields().in_name && word.entry.rarity < EVERYDAY_RARITY && is_passing();
        }
    }
    let is_lone = backers == 1 && feature(Feature::BestWord) > 0.75 * (asked + aside);
    if backers <= 1 && aside > 1.5 * asked {
        Some(Doubt::OnlyBeside)
    } else {
        (is_lone && is_everyday_name).then_some(Doubt::Coincidence)
    }
}

/// When no skill reaches the floor, the one that is lifted to it. `lead` is the leader's share of the softmax.
pub fn lifted(hits: &[Hit], lead: f32, query: &Query, topics: &Topics) -> Option<usize> {
    let products = || query.words.iter().filter(|word| word.is_asked() && word.entry.rarity >= PRODUCT_RARITY);
    let is_named_for =
        |hit: &Hit, word: &Word| word.postings.of(hit.skill).is_some_and(|posting| posting.fields().in_name);
    let leader = hits.first().filter(|_| lead >= UNRIVALLED);
    let mass = || query.words.iter().filter(|word| word.role != Role::Foreign).map(Word::mass).sum::<f32>();
    let is_plain_request = || mass() < SHORT_MASS && !query.is_question;
    if leader.is_some_and(|hit| {
        products().any(|word| is_named_for(hit, word)) || is_plain_request() && has_clear_cue(hit, topics)
    }) {
        return Some(0);
    }
    // Chance words can outscore a product's name, but not if one skill alone speaks of that product.
    let is_unique = |word: &&Word| word.postings.holders == 1;
    products().filter(is_unique).find_map(|word| hits.iter().position(|hit| is_named_for(hit, word)))
}

/// Skills for one job on different stacks are a toss-up when nothing says which stack is meant.
pub fn level_twins(hits: &mut [Hit], query: &Query) {
    let Some((leader, rest)) = hits.split_first_mut().filter(|(leader, _)| leader.probability > TOSS_UP) else {
        return;
    };
    let is_open = |hit: &Hit| {
        hit.card.stacks != 0 && hit.stack == Fit::Neutral && hit.features[Feature::Resemblance as usize] < 0.1
    };
    if !is_open(leader) || !query.words.iter().any(|word| word.describes(leader.skill)) {
        return;
    }
    for hit in rest.iter_mut().filter(|hit| is_open(hit) && hit.card.stacks != leader.card.stacks) {
        if query.words.iter().all(|word| word.describes(hit.skill) == word.describes(leader.skill)) {
            (hit.probability, leader.probability) = (TOSS_UP, TOSS_UP);
        }
    }
}

/// Judged before the leanings, which know only what was common in the labelled prompts.
fn has_clear_cue(hit: &Hit, topics: &Topics) -> bool {
    hit.features[Feature::ConceptCloseness as usize] > CLEAR_CLOSENESS
        || hit.card.concepts.first().is_some_and(|&(main, _)| {
            let mut chances: Vec<f32> = topics.closeness.iter().map(|closeness| CUE_SHARPNESS * closeness).collect();
            softmax(&mut chances);
            chances[main] > CLEAR_CHANCE
        })
}
