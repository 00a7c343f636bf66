//! The second pass: the evidence for one candidate, as the numbers that `weights` weighs.

use super::card::Card;
use super::index::Postings;
use super::memory::Habit;
use super::query::{Query, MAX_SENTENCES};
use super::topics::Topics;

/// Positions in `Features`. `weights.rs` says what each means.
#[derive(Clone, Copy)]
pub enum Feature {
    AllFields,
    Name,
    Description,
    Headings,
    Body,
    Pairs,
    BestSentence,
    BestWord,
    NameCovered,
    NameMissing,
    Excluded,
    PromptCovered,
    Concept,
    ConceptCloseness,
    MainConcept,
    X1,
    X2,
    X3,
    X4,
    Resemblance,
    Use,
    UseOnTopic,
    Unused,
}

pub const FEATURES: usize = Feature::Unused as usize + 1;
pub const FIRST_OF_HISTORY: usize = Feature::Resemblance as usize;
pub type Features = [f32; FEATURES];

/// What all candidates are measured against.
pub struct Reading<'a> {
    pub query: &'a Query<'a>,
    pub pairs: &'a [(Postings, f32)],
    pub topics: &'a Topics,
    length: f32,
    /// The bit and the length of each sentence.
    sentences: Vec<(u16, f32)>,
}

impl<'a> Reading<'a> {
    pub fn new(query: &'a Query<'a>, pairs: &'a [(Postings, f32)], topics: &'a Topics) -> Self {
        let used = query.words.iter().fold(0, |all, word| all | word.sentences);
        let bits = (0..MAX_SENTENCES).map(|number| 1 << number).filter(|bit| used & bit != 0);
        let sentences = bits.map(|bit| (bit, query.length(bit))).collect();
        Reading { query, pairs, topics, length: query.length(u16::MAX), sentences }
    }

    pub fn features(&self, skill: usize, card: &Card, habit: Habit) -> Features {
        use Feature::*;
        let mut values = [0.0; FEATURES];
        let mut add = |feature: Feature, amount: f32| values[feature as usize] += amount;
        let (mut in_sentences, mut best_word, mut covered) = ([0.0_f32; MAX_SENTENCES], 0.0_f32, 0.0);
        let mut sum = 0.0;
        let mut second = 0.0_f32;
        for word in &self.query.words {
            let Some(fields) = word.postings.of(skill).map(|posting| posting.fields()) else { continue };
            let (worth, presence) = (word.worth / self.length, fields.presence());
            if fields.is_excluded {
                add(Excluded, worth);
            }
            add(AllFields, worth * presence);
            sum += word.worth * presence;
            add(Name, if fields.in_name { worth } else { 0.0 });
            add(Description, worth * fields.description);
            add(Headings, worth * fields.headings);
            add(Body, worth * fields.body);
            second = second.max(best_word.min(word.worth * presence));
            best_word = best_word.max(word.worth * presence);
            covered += word.mass() * presence.sqrt();
            for (sum, (bit, length)) in in_sentences.iter_mut().zip(&self.sentences) {
                *sum += if word.sentences & bit != 0 { word.worth * presence / length } else { 0.0 };
            }
        }
        add(BestSentence, in_sentences.into_iter().fold(0.0, f32::max));
        add(BestWord, best_word);
        add(X1, second);
        add(X2, (sum / self.length).sqrt());
        add(PromptCovered, covered / (self.length * self.length));
        let shared = self.pairs.iter().filter(|(postings, _)| postings.of(skill).is_some());
        add(Pairs, shared.map(|(_, worth)| worth).sum::<f32>() / self.length);

        let typed = |term| self.query.word(term).map_or(0.0, |word| word.weight);
        let whole: f32 = card.name_terms.iter().map(|(_, weight)| weight).sum();
        let held: f32 = card.name_terms.iter().map(|&(term, weight)| weight * typed(term)).sum();
        add(NameCovered, (held / (whole + knob!("NC_PAD", 0.1))).powi(2));
        add(
            NameMissing,
            card.name_terms.iter().map(|&(term, weight)| weight * (1.0 - typed(term))).fold(0.0, f32::max),
        );

        let likely = |&(concept, share): &(usize, f32)| self.topics.probabilities[concept] * share * share;
        let concept = card.concepts.iter().map(likely).sum::<f32>().sqrt();
        add(Concept, concept);
        add(
            ConceptCloseness,
            card.concepts.iter().map(|&(concept, share)| self.topics.closeness[concept] * share).fold(0.0, f32::max),
        );
        add(MainConcept, card.concepts.first().map_or(0.0, |&(concept, _)| self.topics.probabilities[concept].sqrt()));
        let mass: f32 = card.concepts.iter().map(|c| c.1.powi(3)).sum::<f32>() + 0.002;
        add(
            X3,
            card.concepts
                .iter()
                .map(|c| c.1.powi(3) * (self.topics.probabilities[c.0] * 400.0 + 0.2).ln())
                .sum::<f32>()
                / mass
                / 5.0,
        );
        add(X4, card.concepts.iter().map(|c| c.1.powi(3) * self.topics.probabilities[c.0]).sum::<f32>() / mass);

        add(Resemblance, habit.resemblance);
        add(Use, habit.familiarity);
        add(UseOnTopic, habit.familiarity * concept);
        add(Unused, habit.neglect);
        values
    }
}
