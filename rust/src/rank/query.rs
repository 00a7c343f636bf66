//! A prompt as weighted words.

use super::index::{library_rarity, Index, Postings};
use crate::format::table::{pair_key, Key};
use crate::text::ask::{self, Span, Zone};
use crate::text::lexicon::{term, Class, Entry, Lexicon, Role};
use crate::text::words::{self, Shape};
use crate::text::{is_among, spelling};

/// Each costs a read of the index. Past this many, the weakest words change nothing.
const MAX_WORDS: usize = 64;
const MAX_CORRECTIONS: usize = 4;
/// Sentences past the last share its number.
pub const MAX_SENTENCES: usize = 16;
const FOLLOW_UP_WORDS: usize = 7;
const FOLLOW_UP_MARKS: &str = "same too also again another likewise similar similarli";

#[derive(Clone, PartialEq, Debug)]
pub enum Origin {
    Prompt(Zone),
    /// What a typo probably meant.
    Corrected,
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
    pub is_follow_up: bool,
}

fn zone_weight(zone: Zone) -> f32 {
    match zone {
        Zone::Ask => 1.0,
        Zone::FileType => knob!("Z_TYPE", 0.6),
        Zone::Path => knob!("Z_PATH", 0.3),
        Zone::Code => knob!("Z_CODE", 0.4),
        Zone::Log => knob!("Z_LOG", 0.3),
        Zone::Quoted => knob!("Z_QUOTE", 0.3),
        Zone::Pasted => 0.15,
        Zone::Negated => knob!("Z_NEG", 0.0),
    }
}

impl Word<'_> {
    pub fn is_typed(&self) -> bool {
        self.origin == Origin::Prompt(Zone::Ask)
    }

    /// Whether a skill or the shipped data already holds the word, so that storing it reveals nothing.
    fn is_storable(&self, index: &Index) -> bool {
        let is_shipped = self.entry.rarity < 1.0 || self.entry.specificity > 0.0;
        let is_known = is_shipped || self.postings.holders > 0 || index.postings(self.term).holders > 0;
        is_known && self.stem.len() <= 20 && self.stem.bytes().filter(u8::is_ascii_digit).count() <= 2
    }

    /// Its share of the prompt's length. Foreign spellings that no skill holds only repeat their translation.
    pub fn mass(&self) -> f32 {
        let counts = if self.role != Role::Word && self.postings.holders == 0 { knob!("FOREIGN", 0.15) } else { 1.0 };
        counts * self.weight.powf(knob!("MASS_W", 1.0)) * self.entry.rarity * self.entry.rarity
    }
}

impl<'a> Query<'a> {
    /// The prompt's words. `look_up` must follow before they are scored.
    pub fn read(prompt: &'a str, lexicon: Lexicon<'a>, index: &Index) -> Query<'a> {
        let mut query = Query { unscored: ask::unscored(prompt), ..Query::default() };
        if query.unscored.is_some() {
            return query;
        }
        let spans = ask::spans(prompt);
        let last = spans.last().map_or(0, |span| span.sentence);
        let (mut corrections, mut is_marked) = (0, false);
        for span in &spans {
            let is_middle = span.sentence > 1 && span.sentence + 1 < last;
            let weight = zone_weight(span.zone) * if is_middle { knob!("MIDDLE", 0.7) } else { 1.0 };
            let sentences = 1 << span.sentence.min(MAX_SENTENCES - 1);
            let (mut previous, mut previous_content) = (None, None);
            words::split(span.text, |word, shape| {
                let may_be_typo = span.zone == Zone::Ask && shape == Shape::Word && corrections < MAX_CORRECTIONS;
                let corrected = may_be_typo.then(|| correct(word, lexicon, index, &mut corrections)).flatten();
                let origin = if corrected.is_some() { Origin::Corrected } else { Origin::Prompt(span.zone) };
                lexicon.stems_of_word(corrected.as_deref().unwrap_or(word), shape, &mut |stem, role| {
                    let weight = weight * if role == Role::Part { knob!("PART", 0.4) } else { 1.0 };
                    let text = if shape == Shape::Run { stem } else { word };
                    let added =
                        query.add(Word { role, weight, sentences, ..Word::new(stem, text, origin.clone(), lexicon) });
                    is_marked |= span.zone == Zone::Ask && is_among(stem, FOLLOW_UP_MARKS);
                    if role == Role::Word && weight > 0.0 {
                        let pair = |first| Pair { first, second: term(stem), weight, sentences };
                        query.phrases.extend(previous.replace(term(stem)).map(pair));
                        query.pairs.extend(added.then(|| previous_content.replace(term(stem))).flatten().map(pair));
                    }
                });
            });
        }
        let has_translation = query.words.iter().any(|word| word.role == Role::Word);
        let is_topic = |word: &Word| {
            word.entry.class == Class::Content
                && (word.role != Role::Foreign || !has_translation || word.stem.len() == 6 && query.words.len() > 8)
        };
        query.is_chatter = !query.words.iter().any(is_topic)
            && !query.phrases.iter().any(|pair| pair.first == term("not") || pair.first == term("doesnt"));
        let opening = crate::text::head(prompt.trim_start(), 12).to_ascii_lowercase();
        is_marked |= ["and ", "now for ", "now the ", "what about ", "how about "]
            .iter()
            .any(|start| opening.starts_with(start));
        query.is_follow_up = is_marked && !query.is_chatter && query.words.len() <= FOLLOW_UP_WORDS;
        query.spans = spans;
        query
    }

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
        for word in &mut self.words {
            word.postings = index.postings(word.term);
            let foreign = if word.role == Role::Foreign { knob!("FOREIGN_W", 0.7) } else { 1.0 };
            word.worth = foreign
                * word.weight
                * word.entry.rarity.powf(knob!("Q_RAR", 1.0))
                * library_rarity(word.postings.holders, index.size());
        }
    }

    /// What sums are divided by, so that a long prompt does not outscore a short one by bulk.
    pub fn length(&self, sentences: u16) -> f32 {
        let words = self.words.iter().filter(|word| word.sentences & sentences != 0);
        (knob!("LEN0", 1.0) + words.map(Word::mass).sum::<f32>()).sqrt()
    }

    /// Whether a reader would need the prompts before this one to understand it.
    pub fn leans_on_earlier(&self) -> bool {
        self.is_follow_up || self.words.len() <= FOLLOW_UP_WORDS
    }

    pub fn word(&self, term: Key) -> Option<&Word<'a>> {
        self.words.iter().find(|word| word.term == term)
    }

    /// The stems that may be kept, in an order that says nothing of the sentence.
    pub fn storable_stems(&self, index: &Index) -> Vec<String> {
        let kept = self
            .words
            .iter()
            .filter(|word| word.weight >= 0.5 && word.entry.class == Class::Content && word.is_storable(index));
        let mut stems: Vec<String> = kept.map(|word| word.stem.clone()).collect();
        stems.sort_unstable();
        stems
    }
}

pub fn storable_stems_of(prompt: &str, index: &Index) -> Vec<String> {
    Query::read(prompt, super::LEXICON, index).storable_stems(index)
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
            weight: 1.0,
            sentences: 1,
            postings: Postings::default(),
            worth: 0.0,
        }
    }
}

/// The word that `word` was meant to be, if neither the shipped data nor any skill knows it.
fn correct(word: &str, lexicon: Lexicon, index: &Index, tries: &mut usize) -> Option<String> {
    spelling::shelf(word)?;
    let mut is_known = false;
    lexicon.stems_of_word(word, Shape::Word, &mut |stem, _| {
        is_known = is_known || lexicon.entry(term(stem)).is_some() || index.postings(term(stem)).holders > 0;
    });
    if is_known {
        return None;
    }
    *tries += 1;
    spelling::shelves_near(word).find_map(|shelf| {
        let pick = |words: &[u8]| spelling::correct(word, words);
        pick(lexicon.spellings(shelf)).or_else(|| index.spelling(shelf, pick))
    })
}
