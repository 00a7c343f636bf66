//! How far a taught case carries to another prompt.

use super::query::{Origin, Query, Word};
use super::score::Hit;
use crate::format::table::{text_key, Key};
use crate::text::lexicon::Role;
use crate::text::{head, is_among, words};

const WHOLE_PROMPT: u8 = 4;
const TAUGHT_PROBABILITY: f32 = 0.95;
/// Each starts to count at the first value, and settles the matter at the second. First, the cosine.
const LIKENESS: (f32, f32) = (0.4, 0.62);
/// The share of a "no skill" lesson that the prompt must hold: the word that set it apart must be there.
const LESSON_HELD: (f32, f32) = (0.5, 0.68);
/// The share of the prompt that a lesson must explain to silence skills: as "no skill", and as rivals of its own.
const SILENCE_EXPLAINED: (f32, f32) = (0.3, 0.6);
const RIVALS_EXPLAINED: (f32, f32) = (0.55, 0.8);
/// Rivals always lose this much, so that the taught skill leads.
const MIN_SILENCING: f32 = 0.1;
/// One shared word carries a lesson only if it is this rare, or is all that the lesson has.
const TELLING_RARITY: f32 = 0.95;

#[derive(Clone, PartialEq, Debug)]
pub struct Lesson {
    /// Empty for "no skill".
    pub skill: String,
    pub prompt: String,
}

/// Lets a taught prompt be found again even if it has no words that count.
pub(super) fn whole_prompt_key(prompt: &str) -> Key {
    let mut kept = String::new();
    words::split(head(prompt, 4000), |word, _| {
        if !is_among(word, "please pls can could you now") {
            kept.extend([word, " "]);
        }
    });
    text_key(WHOLE_PROMPT, if kept.is_empty() { prompt.trim() } else { &kept }.as_bytes())
}

/// Common words count a little too.
pub(super) fn weight(word: &Word) -> f32 {
    let place = match word.origin {
        Origin::Joined => 0.0,
        _ if word.is_asked() && word.role != Role::Part => 1.0,
        _ => word.weight,
    };
    place * (0.15 + word.entry.rarity)
}

/// What a prompt and one lesson have in common. Both are vectors of length 1.
#[derive(Clone, Copy, Default)]
pub struct Overlap {
    pub cosine: f32,
    of_lesson: f32,
    of_prompt: f32,
    words: usize,
    is_telling: bool,
}

pub(super) fn unit(mut vector: Vec<(Key, f32)>, padding: f32) -> Vec<(Key, f32)> {
    let length = (padding + vector.iter().map(|(_, weight)| weight * weight).sum::<f32>()).sqrt();
    vector.iter_mut().for_each(|(_, weight)| *weight /= length);
    vector
}

pub(super) fn ramp(value: f32, (from, to): (f32, f32)) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

impl Overlap {
    pub(super) const WHOLE: Overlap =
        Overlap { cosine: 2.0, of_lesson: 1.0, of_prompt: 1.0, words: 2, is_telling: true };

    pub(super) fn add(&mut self, word: &Word, in_prompt: f32, in_lesson: f32) {
        self.cosine += in_prompt * in_lesson;
        self.of_lesson += in_lesson * in_lesson;
        self.of_prompt += in_prompt * in_prompt;
        self.words += usize::from(in_prompt * in_lesson > 0.0);
        self.is_telling |= word.entry.rarity >= TELLING_RARITY;
    }

    /// From 0, for a prompt that the lesson says nothing about, to 1.
    pub fn strength(&self) -> f32 {
        if self.words > 1 || self.is_telling || self.of_lesson > 0.9 {
            ramp(self.cosine, LIKENESS)
        } else {
            0.0
        }
    }

    /// Moves the taught skill towards certainty, and the others towards nothing. True if all the way.
    pub(super) fn apply(&self, skill: &str, hits: &mut [Hit]) -> bool {
        let is_taught = |hit: &Hit| hit.names().any(|name| name == skill);
        if !skill.is_empty() && !hits.iter().any(is_taught) {
            return false;
        }
        let strength = self.strength();
        let silencing = strength
            * match skill {
                "" => ramp(self.of_prompt, SILENCE_EXPLAINED) * ramp(self.of_lesson, LESSON_HELD),
                _ => ramp(self.of_prompt, RIVALS_EXPLAINED).max(MIN_SILENCING),
            };
        for hit in hits.iter_mut().filter(|hit| !hit.is_named) {
            let (target, pull) = if is_taught(hit) { (TAUGHT_PROBABILITY, strength) } else { (0.0, silencing) };
            hit.is_taught = is_taught(hit) && strength == 1.0;
            hit.probability += pull * (target - hit.probability);
        }
        silencing == 1.0
    }
}

/// The prompt as a vector of length 1, word by word.
pub(super) fn vector(query: &Query) -> Vec<(Key, f32)> {
    unit(query.words.iter().map(|word| (word.term, weight(word))).collect(), 1e-6)
}
