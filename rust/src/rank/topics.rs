//! What a prompt is about: a probability for each concept, and for "none".

use super::query::{Query, MAX_SENTENCES};
use super::search::keep_best;
use crate::format::table::Key;
use crate::text::lexicon::{Entry, Lexicon};

/// Each costs a read of the index.
const MAX_LEADING: usize = 5;
/// Turns closeness into log-odds. Sharper, and a prompt with two jobs loses the second.
pub const SHARPNESS: f32 = 20.0;
/// How far the best sentence pulls the whole prompt's closeness.
const BEST_SENTENCE: f32 = 0.5;
/// The closeness that the user's own cue adds: more than any shipped line reaches.
const CUED: f32 = 0.5;

/// A word or phrase that the concepts know, with its weight already divided by the prompt's length.
pub struct Clue<'a> {
    pub key: Key,
    pub entry: Entry<'a>,
    pub weight: f32,
    sentences: u16,
}

pub struct Topics {
    /// How close the prompt is to each concept's lines, before the leanings.
    pub closeness: Vec<f32>,
    pub probabilities: Vec<f32>,
    /// The likeliest concepts, "none" aside.
    pub leading: Vec<(usize, f32)>,
}

/// Long prompts are damped less here than for words: their length is mostly more of the same topic.
fn damping(length: f32) -> f32 {
    (length * length.sqrt()).sqrt()
}

pub fn clues<'a>(query: &Query<'a>, lexicon: Lexicon<'a>) -> Vec<Clue<'a>> {
    let length = damping(query.length(u16::MAX));
    let words = query.words.iter();
    let mut clues: Vec<Clue> = words
        .map(|word| Clue { key: word.term, entry: word.entry, weight: word.weight / length, sentences: word.sentences })
        .collect();
    for phrase in &query.phrases {
        let key = phrase.key();
        if let Some(entry) = lexicon.entry(key).filter(|_| clues.iter().all(|clue| clue.key != key)) {
            clues.push(Clue { key, entry, weight: phrase.weight / length, sentences: phrase.sentences });
        }
    }
    clues
}

pub fn softmax(values: &mut [f32]) {
    let most = values.iter().fold(f32::MIN, |most, &value| most.max(value));
    values.iter_mut().for_each(|value| *value = (*value - most).exp());
    let sum: f32 = values.iter().sum();
    values.iter_mut().for_each(|value| *value /= sum);
}

impl Topics {
    /// `cued` are concepts that the user's own groups point to.
    pub fn read(query: &Query, lexicon: Lexicon, cued: &[usize]) -> Topics {
        let clues = clues(query, lexicon);
        let mut probabilities: Vec<f32> = lexicon.concept_biases().collect();
        let mut closeness = vec![0.0; probabilities.len()];
        for clue in &clues {
            for link in clue.entry.links() {
                closeness[link.concept] += clue.weight * link.asked;
                probabilities[link.concept] += clue.weight * link.leaning;
            }
        }
        // The ask may be one sentence among many, so the best single sentence counts too.
        let used = clues.iter().fold(0, |all, clue| all | clue.sentences);
        if used.count_ones() > 1 {
            let whole = query.length(u16::MAX);
            let (mut best, mut own) = (closeness.clone(), closeness.clone());
            for sentence in (0..MAX_SENTENCES).map(|number| 1 << number).filter(|bit| used & bit != 0) {
                let scale = damping(whole / query.length(sentence));
                own.fill(0.0);
                for clue in clues.iter().filter(|clue| clue.sentences & sentence != 0) {
                    clue.entry.links().for_each(|link| own[link.concept] += scale * clue.weight * link.asked);
                }
                best.iter_mut().zip(&own).for_each(|(best, own)| *best = best.max(*own));
            }
            closeness.iter_mut().zip(best).for_each(|(whole, best)| *whole += BEST_SENTENCE * (best - *whole));
        }
        cued.iter().for_each(|&concept| closeness[concept] += CUED);
        probabilities.iter_mut().zip(&closeness).for_each(|(leaning, close)| *leaning = SHARPNESS * (*leaning + close));
        softmax(&mut probabilities);
        let mut leading: Vec<(usize, f32)> =
            probabilities.iter().copied().enumerate().skip(1).filter(|topic| topic.1 > 0.01).collect();
        keep_best(&mut leading, MAX_LEADING);
        Topics { closeness, probabilities, leading }
    }

    pub fn none(&self) -> f32 {
        self.probabilities[Lexicon::NONE]
    }
}
