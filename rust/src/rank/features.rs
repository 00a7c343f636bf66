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
    AllFieldsRoot,
    Name,
    Description,
    SummaryRoot,
    Body,
    Pairs,
    BestSentence,
    BestWord,
    NameCovered,
    NameMissing,
    NameEnding,
    Excluded,
    PromptCovered,
    DescriptionLength,
    Concept,
    ConceptOdds,
    ConceptAmongTopics,
    ConceptCloseness,
    MainConcept,
    Resemblance,
    Use,
    UseOnTopic,
    Unused,
    Routine,
}

pub const FEATURES: usize = Feature::Routine as usize + 1;
pub const FIRST_OF_HISTORY: usize = Feature::Resemblance as usize;
pub type Features = [f32; FEATURES];

/// Keeps a name of one everyday word, such as `team`, from ever being wholly covered.
const NAME_PADDING: f32 = 0.06;

/// What all candidates are measured against.
pub struct Reading<'a> {
    query: &'a Query<'a>,
    pairs: &'a [(Postings, f32)],
    topics: &'a Topics,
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
        let mut values = [0.0; FEATURES];
        self.words(skill, &mut values);
        self.name(card, &mut values);
        self.concepts(card, &mut values);
        values[Feature::DescriptionLength as usize] = (card.described_words as f32 + 5.0).ln() / 3.0;
        values[Feature::Resemblance as usize] = habit.resemblance;
        values[Feature::Use as usize] = habit.familiarity;
        values[Feature::UseOnTopic as usize] = habit.familiarity * values[Feature::ConceptAmongTopics as usize];
        values[Feature::Unused as usize] = habit.neglect;
        values[Feature::Routine as usize] = habit.routine;
        values
    }

    fn words(&self, skill: usize, values: &mut Features) {
        use Feature::*;
        let mut add = |feature: Feature, amount: f32| values[feature as usize] += amount;
        let (mut in_sentences, mut best_word, mut all, mut summary) = ([0.0_f32; MAX_SENTENCES], 0.0_f32, 0.0, 0.0);
        for word in &self.query.words {
            let Some(fields) = word.postings.of(skill).map(|posting| posting.fields()) else { continue };
            let (worth, presence) = (word.worth / self.length, fields.presence());
            all += worth * presence;
            summary += if fields.in_name || fields.description > 0.0 { word.worth } else { 0.0 };
            best_word = best_word.max(word.worth * presence);
            add(Excluded, if fields.is_excluded { worth } else { 0.0 });
            add(Name, if fields.in_name { worth } else { 0.0 });
            add(Description, worth * fields.description);
            add(Body, worth * fields.body);
            add(PromptCovered, word.mass() * presence.sqrt() / (self.length * self.length));
            for (sum, (bit, length)) in in_sentences.iter_mut().zip(&self.sentences) {
                *sum += if word.sentences & bit != 0 { word.worth * presence / length } else { 0.0 };
            }
        }
        add(AllFields, all);
        add(AllFieldsRoot, f32::sqrt(all));
        add(SummaryRoot, f32::sqrt(summary));
        add(BestSentence, in_sentences.into_iter().fold(0.0, f32::max));
        add(BestWord, best_word);
        let shared = self.pairs.iter().filter(|(postings, _)| postings.of(skill).is_some());
        add(Pairs, shared.map(|(_, worth)| worth).sum::<f32>() / self.length);
    }

    fn name(&self, card: &Card, values: &mut Features) {
        let (mut whole, mut held, mut missing, mut ending) = (NAME_PADDING, 0.0, 0.0_f32, 0.0);
        for &(term, weight) in &card.name_terms {
            ending = weight * self.query.word(term).map_or(0.0, |word| word.weight);
            (whole, held, missing) = (whole + weight, held + ending, missing.max(weight - ending));
        }
        values[Feature::NameCovered as usize] = f32::powi(held / whole, 2);
        values[Feature::NameMissing as usize] = missing;
        values[Feature::NameEnding as usize] = ending;
    }

    fn concepts(&self, card: &Card, values: &mut Features) {
        use Feature::*;
        let mut add = |feature: Feature, amount: f32| values[feature as usize] += amount;
        let Topics { probabilities, closeness, .. } = self.topics;
        // Cubes let a skill's main concept outweigh those that it only touches.
        let whole = card.concepts.iter().map(|(_, share)| share.powi(3)).sum::<f32>() + 0.002;
        let mut expected = 0.0;
        for &(concept, share) in &card.concepts {
            let (probability, part) = (probabilities[concept], share.powi(3) / whole);
            expected += probability * share * share;
            add(ConceptOdds, part * (probability * probabilities.len() as f32 + 0.2).ln() / 5.0);
            add(ConceptAmongTopics, part * (probability / (1.001 - self.topics.none())).sqrt());
            add(ConceptCloseness, 3.0 * share * closeness[concept]);
        }
        add(Concept, f32::sqrt(expected));
        add(MainConcept, card.concepts.first().map_or(0.0, |&(concept, _)| probabilities[concept].sqrt()));
    }
}
