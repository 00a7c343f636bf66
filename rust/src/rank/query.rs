//! A prompt as weighted words.

use super::index::{library_rarity, Index, Postings};
use super::reader::FOLLOW_UP_WORDS;
use crate::format::table::{pair_key, Key};
use crate::text::ask::{Span, Zone};
use crate::text::lexicon::{term, Class, Entry, Lexicon, Role};

/// Each costs a read of the index. Past this many, the weakest words change nothing.
const MAX_WORDS: usize = 64;
/// Sentences past the last share its number.
pub const MAX_SENTENCES: usize = 16;
/// A skill with a word in its body alone makes the word less rare by this much of a skill.
const BODY_HOLDER: f32 = 0.3;
/// Another language's own spelling stands beside its translation, and must not double it.
const FOREIGN_WORTH: f32 = 0.7;
/// Words of a pasted block weigh less than this, and say nothing of the user's habits.
const STORED_WEIGHT: f32 = 0.2;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Origin {
    Prompt(Zone),
    /// What a typo probably meant.
    Corrected,
    /// Two neighbours, read as one word.
    Joined,
    /// Related to a typed word by the user's own concepts.
    Related,
    /// From the prompts before a short follow-up.
    Earlier,
}

pub struct Word<'a> {
    pub stem: String,
    /// As it was written.
    pub text: String,
    pub term: Key,
    pub entry: Entry<'a>,
    pub origin: Origin,
    pub role: Role,
    /// Whether it opens its sentence as a verb would: "review this", not "a review".
    pub is_opening: bool,
    /// False in an idiom, where it points to concepts but matches no skill's words.
    pub is_literal: bool,
    /// How much its place in the prompt makes it count, up to 1.
    pub weight: f32,
    /// A bit for each sentence that holds it.
    pub sentences: u16,
    pub postings: Postings,
    /// `weight` times both rarities.
    pub worth: f32,
}

/// Two neighbouring words.
#[derive(Clone, Copy)]
pub struct Pair {
    pub first: Key,
    pub second: Key,
    pub weight: f32,
    pub sentences: u16,
}

impl Pair {
    pub fn key(&self) -> Key {
        pair_key(self.first, self.second)
    }
}

#[derive(Default)]
pub struct Query<'a> {
    pub spans: Vec<Span<'a>>,
    pub words: Vec<Word<'a>>,
    /// Every pair of neighbours, for concepts: "not working" is one.
    pub phrases: Vec<Pair>,
    /// Neighbours once function words are dropped, for names and descriptions.
    pub pairs: Vec<Pair>,
    /// Why the prompt gets no ranking at all.
    pub unscored: Option<&'static str>,
    pub is_chatter: bool,
    pub is_question: bool,
    /// Whether it joins requests with "and" or "then".
    pub lists_jobs: bool,
    pub is_follow_up: bool,
}

impl Word<'_> {
    pub fn is_typed(&self) -> bool {
        self.origin == Origin::Prompt(Zone::Ask)
    }

    /// Whether it is part of the request, however it was spelt.
    pub fn is_asked(&self) -> bool {
        matches!(self.origin, Origin::Prompt(Zone::Ask | Zone::FileType) | Origin::Corrected | Origin::Joined)
    }

    /// Whether the skill's name or description holds it.
    pub fn describes(&self, skill: usize) -> bool {
        self.postings.of(skill).is_some_and(|posting| posting.is_in_summary())
    }

    /// Whether it only came with the request, in a paste, a quotation, code or a path.
    pub fn is_aside(&self) -> bool {
        matches!(self.origin, Origin::Prompt(_)) && !self.is_asked()
    }

    /// Whether a skill or the shipped data already holds the word, so that storing it reveals nothing.
    pub(super) fn is_storable(&self) -> bool {
        let is_known = self.entry.rarity < 1.0 || self.entry.specificity > 0.0 || self.postings.holders > 0;
        is_known && self.stem.len() <= 20 && self.stem.bytes().filter(u8::is_ascii_digit).count() <= 2
    }

    /// Its share of the prompt's length. Foreign spellings that no skill holds only repeat their translation.
    pub fn mass(&self) -> f32 {
        let counts = if self.role != Role::Word && self.postings.holders == 0 { 0.15 } else { 1.0 };
        counts * self.weight * self.weight.sqrt() * self.entry.rarity * self.entry.rarity
    }
}

impl<'a> Query<'a> {
    /// Adds a word or strengthens its earlier use. Returns false for a function word.
    pub fn add(&mut self, word: Word<'a>) -> bool {
        if word.entry.class == Class::Function {
            return false;
        }
        match self.words.iter_mut().find(|known| known.term == word.term) {
            Some(known) if known.weight >= word.weight => known.sentences |= word.sentences,
            Some(known) => *known = Word { sentences: known.sentences | word.sentences, ..word },
            None => self.words.push(word),
        }
        true
    }

    /// Reads the postings of the words that matter most, and drops the rest.
    pub fn look_up(&mut self, index: &Index) {
        self.words.retain(|word| word.weight > 0.0);
        if self.words.len() > MAX_WORDS {
            let strength =
                |word: &Word| word.weight * word.entry.rarity * if word.role == Role::Foreign { 0.5 } else { 1.0 };
            let mut best: Vec<(usize, f32)> = self.words.iter().map(strength).enumerate().collect();
            super::search::keep_best(&mut best, MAX_WORDS);
            let mut positions = 0..;
            self.words.retain(|_| positions.next().is_some_and(|position| best.iter().any(|kept| kept.0 == position)));
        }
        for word in self.words.iter_mut().filter(|word| word.is_literal) {
            word.postings = index.postings(word.term);
            let in_summary = word.postings.list.iter().filter(|posting| posting.is_in_summary()).count() as f32;
            let holders = in_summary + BODY_HOLDER * (word.postings.holders as f32 - in_summary);
            let worth = word.weight * word.entry.rarity * library_rarity(holders.max(1.0) as usize, index.size());
            word.worth = worth * if word.role == Role::Foreign { FOREIGN_WORTH } else { 1.0 };
        }
    }

    /// What sums are divided by, so that a long prompt does not outscore a short one by bulk.
    pub fn length(&self, sentences: u16) -> f32 {
        let words = self.words.iter().filter(|word| word.sentences & sentences != 0);
        (1.0 + words.map(Word::mass).sum::<f32>()).sqrt()
    }

    /// Whether a person would need the prompts before this one to understand it.
    pub fn leans_on_earlier(&self) -> bool {
        self.is_follow_up || self.words.len() <= FOLLOW_UP_WORDS
    }

    /// The share of the prompt, by mass, of the words that `counts` accepts.
    pub fn share(&self, counts: impl Fn(&Word) -> bool) -> f32 {
        self.words.iter().filter(|word| counts(word)).map(Word::mass).sum::<f32>() / self.length(u16::MAX).powi(2)
    }

    pub fn word(&self, term: Key) -> Option<&Word<'a>> {
        self.words.iter().find(|word| word.term == term)
    }

    /// The stems that may be kept, in an order that says nothing of the sentence.
    pub fn storable_stems(&self) -> Vec<String> {
        let kept = self.words.iter().filter(|word| {
            word.weight >= STORED_WEIGHT
                && word.entry.class == Class::Content
                && word.origin != Origin::Joined
                && word.is_storable()
        });
        let mut stems: Vec<String> = kept.map(|word| word.stem.clone()).collect();
        stems.sort_unstable();
        stems
    }
}

pub fn storable_stems_of(prompt: &str, index: &Index) -> Vec<String> {
    let mut query = Query::read(prompt, super::LEXICON, index);
    // The index need only be asked about words that the shipped data lacks.
    query
        .words
        .iter_mut()
        .filter(|word| !word.is_storable())
        .for_each(|word| word.postings = index.postings(word.term));
    query.storable_stems()
}

impl<'a> Word<'a> {
    pub fn new(stem: &str, text: &str, origin: Origin, lexicon: Lexicon<'a>) -> Word<'a> {
        let term = term(stem);
        Word {
            stem: stem.to_owned(),
            text: text.to_owned(),
            term,
            entry: lexicon.entry_or_unknown(term),
            origin,
            role: Role::Word,
            is_opening: false,
            is_literal: true,
            weight: 1.0,
            sentences: 1,
            postings: Postings::default(),
            worth: 0.0,
        }
    }
}
