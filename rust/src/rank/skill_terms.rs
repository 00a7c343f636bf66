//! Reads one skill's text into postings and a card.

use super::card::{short_name, Card, Sketch};
use super::index::concept_key;
use super::posting::{Fields, Posting};
use super::stack;
use crate::format::hash::{hash_text, Map, Set};
use crate::format::table::{pair_key, Key};
use crate::text::lexicon::{term, Class, Entry, Lexicon, Role};
use crate::text::mentions::name_key;
use crate::text::stem::stem;
use crate::text::words::{self, Shape};
use crate::text::{description, head, spelling};

#[derive(Clone, Default)]
pub struct SkillText {
    pub name: String,
    pub alias: String,
    pub description: String,
    pub tags: String,
    pub body: String,
}

const NAME: usize = 0;
const DESCRIPTION: usize = 1;
const EXCLUSION: usize = 2;
const HEADINGS: usize = 3;
const BODY: usize = 4;

/// More of a body ranks no better; a quarter of it puts the wanted skill first 1.5 points less often.
const BODY_BYTES: usize = 12_000;
/// In finding a skill's concepts, a word of its name counts as this many of its description.
const NAME_USES: f32 = 2.5;
/// A word that no concept knows still shows that the skill is about something else.
const UNKNOWN_SPECIFICITY: f32 = 0.7;
/// `rust-tests` is about tests first. At 1 it would be about Rust, and lose to `python-tests` in any project.
const STACK_WORD: f32 = 0.5;
const MIN_MEMBERSHIP: f32 = 0.05;
const MAX_CONCEPTS: usize = 8;

struct Seen {
    term: Key,
    /// Uses in each field of the skill being read.
    uses: [u16; 5],
}

/// Reads many skills in turn, and stems each distinct word once.
pub struct SkillReader<'a> {
    lexicon: Lexicon<'a>,
    /// For each word, its stretch of `meanings`.
    words: Map<u64, (u32, u32)>,
    meanings: Vec<(u32, Role)>,
    numbers: Map<Key, u32>,
    terms: Vec<Seen>,
    in_skill: Vec<u32>,
    stacks: Map<Key, u64>,
    /// Each is a term above a posting, so that sorting groups them by term.
    pub postings: Vec<u64>,
    pub spellings: Set<String>,
}

impl<'a> SkillReader<'a> {
    pub fn new(lexicon: Lexicon<'a>) -> Self {
        SkillReader {
            lexicon,
            words: Map::default(),
            meanings: Vec::new(),
            numbers: Map::default(),
            terms: Vec::new(),
            in_skill: Vec::new(),
            stacks: stack::bits_by_term(lexicon),
            postings: Vec::new(),
            spellings: Set::default(),
        }
    }

    pub fn read(&mut self, skill: usize, text: &SkillText) -> Card {
        let name = short_name(&text.name);
        let plugin = &text.name[..text.name.len() - name.len()];
        let mut pairs = Vec::new();
        let name_terms = self.summary(name, NAME, &mut pairs);
        self.summary(&text.alias, NAME, &mut pairs);
        let mut described = Vec::new();
        for (part, is_exclusion) in description::parts(&text.description) {
            if is_exclusion {
                self.count(part, EXCLUSION, |_| {});
            } else {
                for part in description::without_preambles(part) {
                    described.extend(self.summary(part, DESCRIPTION, &mut pairs));
                }
            }
        }
        self.summary(&text.tags, DESCRIPTION, &mut pairs);
        self.count(plugin, HEADINGS, |_| {});
        self.body(head(&text.body, BODY_BYTES));
        pairs.sort_unstable();
        pairs.dedup();

        let own = || self.in_skill.iter().map(|&number| &self.terms[number as usize]);
        let stacks_in =
            |terms: &[Key]| terms.iter().filter_map(|term| self.stacks.get(term)).fold(0, |all, bit| all | bit);
        let card = Card {
            described_name: name_terms.iter().copied().filter(|term| described.contains(term)).collect(),
            described_words: described.len(),
            name: text.name.clone(),
            alias: text.alias.clone(),
            concepts: self.concepts(&pairs),
            stacks: stack::of_skill(stacks_in(&name_terms), stacks_in(&described)),
            description: Sketch::of(described.iter().copied()),
            body: Sketch::of(own().filter(|seen| seen.uses[BODY] > 0 && seen.uses[NAME] == 0).map(|seen| seen.term)),
            name_terms: name_terms.iter().map(|&term| (term, self.lexicon.entry_or_unknown(term).rarity)).collect(),
        };
        let mut names = [&text.name, name, &text.alias, &format!("{plugin}{}", text.alias)].map(name_key).to_vec();
        names.truncate(if text.alias.is_empty() { 2 } else { 4 });
        names.sort_unstable();
        names.dedup();
        let concepts = card.concepts.iter().map(|&(concept, share)| (concept_key(concept), share));
        for (key, strength) in pairs.into_iter().chain(names).map(|key| (key, 1.0)).chain(concepts) {
            self.postings.push(u64::from(key) << 32 | u64::from(Posting::with_strength(skill, strength).0));
        }
        self.post_words(skill);
        card
    }

    /// Counts a name or a description, notes its pairs and spellings, and returns its words in order.
    fn summary(&mut self, text: &str, field: usize, pairs: &mut Vec<Key>) -> Vec<Key> {
        let mut terms = Vec::new();
        self.count(text, field, |term| terms.push(term));
        pairs.extend(terms.windows(2).map(|pair| pair_key(pair[0], pair[1])));
        words::split(text, |word, _| {
            if spelling::shelf(word).is_some() && !self.spellings.contains(word) {
                self.spellings.insert(word.to_owned());
            }
        });
        terms
    }

    /// Headings and the opening lines say most about a skill's job.
    fn body(&mut self, body: &str) {
        let (mut in_code, opening) = (false, head(body, 500));
        self.count(opening, HEADINGS, |_| {});
        for line in body[opening.len()..].lines() {
            in_code ^= line.starts_with("```");
            if line.starts_with('#') && !in_code {
                self.count(line, HEADINGS, |_| {});
            }
        }
        self.count(body, BODY, |_| {});
    }

    fn count(&mut self, text: &str, field: usize, mut on_word: impl FnMut(Key)) {
        words::split(text, |word, shape| {
            let key = hash_text(word);
            let (from, to) = self.words.get(&key).copied().unwrap_or_else(|| self.learn(key, word, shape));
            for &(number, role) in &self.meanings[from as usize..to as usize] {
                let seen = &mut self.terms[number as usize];
                if seen.uses == [0; 5] {
                    self.in_skill.push(number);
                }
                seen.uses[field] = seen.uses[field].saturating_add(1);
                if role == Role::Word && shape != Shape::Part {
                    on_word(seen.term);
                }
            }
        });
    }

    #[cold]
    fn learn(&mut self, key: u64, word: &str, shape: Shape) -> (u32, u32) {
        let (from, lexicon) = (self.meanings.len() as u32, self.lexicon);
        lexicon.meanings(
            word,
            &stem(word),
            if shape == Shape::Run { shape } else { Shape::Word },
            &mut |stem, role| {
                let term = term(stem);
                if lexicon.entry_or_unknown(term).class != Class::Function {
                    let number = *self.numbers.entry(term).or_insert_with(|| {
                        self.terms.push(Seen { term, uses: [0; 5] });
                        self.terms.len() as u32 - 1
                    });
                    self.meanings.push((number, role));
                }
            },
        );
        *self.words.entry(key).or_insert((from, self.meanings.len() as u32))
    }

    /// The cosine of the name and description with each concept's author side, for the closest few.
    fn concepts(&self, pairs: &[Key]) -> Vec<(usize, f32)> {
        let words = self.in_skill.iter().map(|&number| &self.terms[number as usize]);
        let uses = words
            .map(|seen| (seen.term, NAME_USES * f32::from(seen.uses[NAME].min(1)) + f32::from(seen.uses[DESCRIPTION])));
        let pairs = pairs.iter().filter(|&&pair| self.lexicon.entry(pair).is_some()).map(|&pair| (pair, 1.0));
        let (mut cosines, mut squares) = (vec![0.0; self.lexicon.concept_biases().count()], 0.0);
        for (term, uses) in uses.filter(|(_, uses)| *uses > 0.0).chain(pairs) {
            let entry: Entry = self.lexicon.entry_or_unknown(term);
            let specificity = if entry.specificity > 0.0 { entry.specificity } else { UNKNOWN_SPECIFICITY };
            let part = if self.stacks.contains_key(&term) { STACK_WORD } else { 1.0 };
            let weight = part * (uses * uses.sqrt()).sqrt() * specificity * entry.rarity.sqrt();
            squares += weight * weight;
            entry.links().for_each(|link| cosines[link.concept] += weight * link.authored);
        }
        let length = f32::sqrt(squares + 1.0);
        let cosines = cosines.into_iter().map(|cosine| cosine / length).enumerate().skip(1);
        let mut concepts: Vec<(usize, f32)> = cosines.filter(|(_, cosine)| *cosine > MIN_MEMBERSHIP).collect();
        super::search::keep_best(&mut concepts, MAX_CONCEPTS);
        concepts
    }

    /// Turns the counts into postings and clears them for the next skill.
    fn post_words(&mut self, skill: usize) {
        let own = || self.in_skill.iter().map(|&number| &self.terms[number as usize]);
        // BM25's damping, against the typical length of each field in public skills.
        let damping = |field: usize, typical: f32, k: f32, b: f32| {
            k * (1.0 - b + b * own().map(|seen| f32::from(seen.uses[field])).sum::<f32>() / typical)
        };
        let description = damping(DESCRIPTION, 35.0, 1.0, 0.5);
        let headings = damping(HEADINGS, 90.0, 1.2, 0.5);
        let body = damping(BODY, 700.0, 3.0, 0.6);
        // A skill with hardly any body would lose to every skill with one, so its description stands in.
        let stand_in = (1.0 - own().filter(|seen| seen.uses[BODY] > 0).count() as f32 / 100.0).max(0.0);
        for number in self.in_skill.drain(..) {
            let seen = &mut self.terms[number as usize];
            let uses = std::mem::take(&mut seen.uses).map(f32::from);
            let share = |field: usize, damping: f32| uses[field] / (uses[field] + damping);
            let fields = Fields {
                in_name: uses[NAME] > 0.0,
                is_excluded: uses[EXCLUSION] > 0.0 && uses[NAME] + uses[DESCRIPTION] == 0.0,
                description: share(DESCRIPTION, description),
                headings: share(HEADINGS, headings),
                body: share(BODY, body).max(share(DESCRIPTION, description) * stand_in),
            };
            self.postings.push(u64::from(seen.term) << 32 | u64::from(Posting::new(skill, fields).0));
        }
    }
}
