//! What the shipped data knows about words: translations, rarity and concept weights.
//!
//! `compile` makes the bytes at build time, so a prompt pays only for the words that it holds.

use super::stem::stem;
use super::words::{self, Shape};
use crate::format::bytes::Reader;
use crate::format::table::{get_trusted, record_key, text_key, Key};

pub(super) const VARIANT: u8 = 1;
pub(super) const CONCEPT_NAME: u8 = 1;
pub(super) const CONCEPT_BIASES: u8 = 2;
pub(super) const SPELLINGS: u8 = 3;
pub(super) const CONCEPT_NUMBER: u8 = 4;
/// The longest glossary entry in a script without spaces, in characters.
const MAX_UNSPACED: usize = 10;
/// A stored concept weight of 255 is this much.
pub(super) const WEIGHT_SCALE: f32 = 0.8 / 255.0;
pub(super) const LEANING_SCALE: f32 = 0.4 / 127.0;

pub fn term(stem: &str) -> Key {
    text_key(0, stem.as_bytes())
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Role {
    /// In the run of words, where it can pair with its neighbours.
    Word,
    /// A camelCase part.
    Part,
    /// Another language's own spelling, beside any translation.
    Foreign,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Class {
    Content,
    /// Grammar. It counts only inside a concept's phrases.
    Function,
    /// "thanks", "continue": a prompt with nothing else is chatter.
    Chatter,
}

#[derive(Clone, Copy)]
pub struct Entry<'a> {
    /// From 0, in every other prompt, to 1, never seen.
    pub rarity: f32,
    pub class: Class,
    /// How few concepts have the word, from 0 to 1.
    pub specificity: f32,
    links: &'a [u8],
}

impl Entry<'_> {
    pub const UNKNOWN: Entry<'static> = Entry { rarity: 1.0, class: Class::Content, specificity: 0.0, links: &[] };

    pub fn links(&self) -> impl Iterator<Item = Link> + '_ {
        self.links.chunks_exact(5).map(|link| Link {
            concept: u16::from_le_bytes([link[0], link[1]]).into(),
            asked: f32::from(link[2]) * WEIGHT_SCALE,
            authored: f32::from(link[3]) * WEIGHT_SCALE,
            leaning: f32::from(link[4] as i8) * LEANING_SCALE,
        })
    }
}

/// How strongly a word or a pair of words points to a concept.
#[derive(Clone, Copy, Default)]
pub struct Link {
    pub concept: usize,
    /// In a prompt.
    pub asked: f32,
    /// In a skill's name or description.
    pub authored: f32,
    /// The correction to `asked` that labelled prompts showed.
    pub leaning: f32,
}

#[derive(Clone, Copy)]
pub struct Lexicon<'a>(pub &'a [u8]);

impl<'a> Lexicon<'a> {
    /// The concept of prompts that need no skill.
    pub const NONE: usize = 0;

    pub fn entry(self, term: Key) -> Option<Entry<'a>> {
        let [rarity, class, specificity, links @ ..] = get_trusted(self.0, term)? else { return None };
        let class = *[Class::Content, Class::Function, Class::Chatter].get(usize::from(*class))?;
        Some(Entry { rarity: f32::from(*rarity) / 255.0, class, specificity: f32::from(*specificity) / 255.0, links })
    }

    pub fn entry_or_unknown(self, term: Key) -> Entry<'a> {
        self.entry(term).unwrap_or(Entry::UNKNOWN)
    }

    fn text(self, key: Key) -> Option<&'a str> {
        std::str::from_utf8(get_trusted(self.0, key)?).ok()
    }

    pub fn concept_name(self, concept: usize) -> &'a str {
        self.text(record_key(CONCEPT_NAME, concept)).unwrap_or_default()
    }

    pub fn concept_named(self, name: &str) -> Option<usize> {
        Reader(get_trusted(self.0, text_key(CONCEPT_NUMBER, name.as_bytes()))?).size()
    }

    /// For each concept, how likely it is before any word is read.
    pub fn concept_biases(self) -> impl Iterator<Item = f32> + 'a {
        let biases = get_trusted(self.0, record_key(CONCEPT_BIASES, 0)).unwrap_or_default();
        biases.iter().map(|&bias| f32::from(bias as i8) * LEANING_SCALE)
    }

    /// The space-separated words on one of `spelling`'s shelves.
    pub fn spellings(self, shelf: usize) -> &'a [u8] {
        get_trusted(self.0, record_key(SPELLINGS, shelf)).unwrap_or_default()
    }

    /// The stems of `text`, in order.
    pub fn stems(self, text: &str, mut emit: impl FnMut(&str, Role)) {
        words::split(text, |word, shape| self.meanings(word, &stem(word), shape, &mut emit));
    }

    /// The stems that a word stands for. `own` is its own stem.
    pub fn meanings(self, word: &str, own: &str, shape: Shape, emit: &mut dyn FnMut(&str, Role)) {
        if shape == Shape::Run {
            return self.stems_of_run(word, emit);
        } else if word.bytes().all(|byte| byte.is_ascii_digit()) && word.len() > 3 {
            return;
        }
        let role = if shape == Shape::Part { Role::Part } else { Role::Word };
        match self.text(variant_key(word, own)) {
            None => emit(own, role),
            Some(english) => {
                // A leading space marks a translation. Its own stem still meets a skill in that language.
                if english.starts_with(' ') {
                    emit(own, Role::Foreign);
                }
                english.split_ascii_whitespace().for_each(|stem| emit(stem, role));
            }
        }
    }

    /// Each pair of characters, and the translation of each longest glossary match.
    fn stems_of_run(self, run: &str, emit: &mut dyn FnMut(&str, Role)) {
        let starts: Vec<usize> = run.char_indices().map(|(at, _)| at).chain([run.len()]).collect();
        let mut translated_to = 0;
        for (position, &start) in starts.iter().enumerate() {
            if let Some(&end) = starts.get(position + 2) {
                emit(&run[start..end], Role::Foreign);
            }
            let ends = starts.iter().skip(position + 1).take(MAX_UNSPACED).rev();
            let mut matches = ends
                .filter(|_| start >= translated_to)
                .filter_map(|&end| Some((end, self.text(text_key(VARIANT, &run.as_bytes()[start..end]))?)));
            if let Some((end, english)) = matches.next() {
                english.split_ascii_whitespace().for_each(|stem| emit(stem, Role::Word));
                translated_to = end;
            }
        }
    }
}

/// Latin-script variants must match exactly, lest their stems catch English words.
pub(super) fn variant_key(word: &str, stem: &str) -> Key {
    text_key(VARIANT, if word.is_ascii() { word } else { stem }.as_bytes())
}
