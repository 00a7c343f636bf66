//! What this user's past says: which words led to which skills, and the cases that they taught.
//!
//! Both are stored as weighted words and compared with the prompt by cosine.

use super::card::name_tag;
use super::index::Index;
use super::lessons::{self, ramp, unit, Lesson, Overlap};
use super::query::{Query, Word};
use super::search::keep_best;
use crate::format::hash::Map;
use crate::format::table::{record_key, Builder, Key, Table};
use crate::text::lexicon::{term, Lexicon};
use std::collections::BTreeMap;

const SUMMARY: u8 = 1;
const SKILL_NAME: u8 = 2;
/// The skills that history alone may bring among the candidates.
const MAX_RECALLED: usize = 3;
/// Added to squared lengths, so that one shared word makes no strong resemblance.
const PROFILE_PADDING: f32 = 1.5;
const PROMPT_PADDING: f32 = 0.5;
/// The uses of a skill, and of all other skills, at which familiarity and neglect reach a half.
const FAMILIAR_USES: f32 = 3.0;
const NEGLECT_USES: f32 = 100.0;
/// A prompt starts to count as a repeat at the first resemblance, and is one at the second.
const ROUTINE: (f32, f32) = (0.4, 0.75);

/// The invocations of one skill, and the words of the prompts before them, summed.
#[derive(Clone, Default, PartialEq, Debug)]
pub struct Profile {
    pub uses: f32,
    pub words: BTreeMap<String, f32>,
}

pub type Profiles = BTreeMap<String, Profile>;

impl Profile {
    pub fn add(&mut self, stems: &[String], weight: f32) {
        self.uses += weight;
        stems.iter().for_each(|stem| *self.words.entry(stem.clone()).or_default() += weight);
    }
}

/// History's evidence for one skill.
#[derive(Clone, Copy, Default)]
pub struct Habit {
    pub resemblance: f32,
    /// Grows from 0 to 1 with the skill's invocations.
    pub familiarity: f32,
    /// For a skill never invoked, grows from 0 to 1 with the invocations of others.
    pub neglect: f32,
    /// Near 1 when the skill was invoked many times after much this same prompt.
    pub routine: f32,
}

/// The table that `Recall` reads. Profiles are numbered first, then lessons.
pub fn build(profiles: &Profiles, lessons: &[Lesson], lexicon: Lexicon) -> Builder {
    let mut spread = Map::<&str, f32>::default();
    profiles
        .values()
        .flat_map(|profile| &profile.words)
        .for_each(|(stem, count)| *spread.entry(stem).or_default() += count);
    let learned = profiles.values().map(|profile| {
        let weigh = |(stem, count): (&String, &f32)| {
            let rarity = lexicon.entry_or_unknown(term(stem)).rarity;
            // Repeats count ever less, and so does a word that also led to other skills.
            (term(stem), count.powf(0.7) * rarity.powf(0.7) * (count / spread[stem.as_str()]).powf(0.3))
        };
        unit(profile.words.iter().map(weigh).collect(), PROFILE_PADDING)
    });
    let taught = lessons.iter().map(|lesson| {
        let query = Query::read(&lesson.prompt, lexicon, &Index::default());
        let mut vector = lessons::vector(&query);
        vector.push((lessons::whole_prompt_key(&lesson.prompt), 1.0));
        vector
    });
    let mut postings = Map::<Key, Vec<(usize, f32)>>::default();
    for (number, vector) in learned.chain(taught).enumerate() {
        vector.into_iter().for_each(|(term, weight)| postings.entry(term).or_default().push((number, weight)));
    }
    let mut table = Builder::default();
    for (term, list) in postings {
        table.add(term, |out| _ = out.list(&list, |out, &(number, weight)| _ = out.size(number).float(weight)));
    }
    for (number, skill) in profiles.keys().chain(lessons.iter().map(|lesson| &lesson.skill)).enumerate() {
        table.add(record_key(SKILL_NAME, number), |out| _ = out.text(skill));
    }
    let uses: Vec<(&String, &Profile)> = profiles.iter().collect();
    table.add(record_key(SUMMARY, 0), |out| {
        out.size(lessons.len()).list(&uses, |out, (name, profile)| _ = out.word(name_tag(name)).float(profile.uses));
    });
    table
}

/// The memory, as it bears on one prompt.
#[derive(Default)]
pub struct Recall {
    /// For each profile: its skill's `name_tag`, its uses and its resemblance to the prompt.
    profiles: Vec<(u32, f32, f32)>,
    /// The skills whose past prompts were most like this one.
    pub recalled: Vec<String>,
    /// The closest lesson's skill, if it is close enough to count.
    pub lesson: Option<(String, Overlap)>,
}

impl Recall {
    pub fn read(table: &Table, query: &Query, prompt: &str) -> Option<Recall> {
        let (lessons, mut profiles) = table.get(record_key(SUMMARY, 0), |from| {
            Some((from.size()?, from.list(|from| Some((from.word()?, from.float()?, 0.0)))?))
        })?;
        let mut overlaps = vec![Overlap::default(); lessons];
        let holders = |term: Key| {
            table.get(term, |from| from.list(|from| Some((from.size()?, from.float()?)))).unwrap_or_default()
        };
        // A word that is never stored must not make a repeated prompt look new.
        let storable = |word: &Word| if word.is_storable() { word.weight * word.entry.rarity } else { 0.0 };
        let as_history = unit(query.words.iter().map(|word| (word.term, storable(word))).collect(), PROMPT_PADDING);
        for ((word, (_, as_history)), (_, as_lesson)) in query.words.iter().zip(as_history).zip(lessons::vector(query))
        {
            for (number, weight) in holders(word.term) {
                match number.checked_sub(profiles.len()) {
                    None => profiles[number].2 += as_history * weight,
                    Some(lesson) => {
                        overlaps.get_mut(lesson).into_iter().for_each(|own| own.add(word, as_lesson, weight))
                    }
                }
            }
        }
        for (number, _) in if lessons > 0 { holders(lessons::whole_prompt_key(prompt)) } else { Vec::new() } {
            overlaps.get_mut(number.wrapping_sub(profiles.len())).into_iter().for_each(|own| *own = Overlap::WHOLE);
        }
        let name = |number: usize| table.get(record_key(SKILL_NAME, number), |from| from.string());
        let mut closest: Vec<(usize, f32)> =
            profiles.iter().map(|profile| profile.2).enumerate().filter(|own| own.1 > 0.1).collect();
        keep_best(&mut closest, MAX_RECALLED);
        // Of equally close lessons, the latest wins.
        let lesson = overlaps
            .into_iter()
            .enumerate()
            .filter(|own| own.1.strength() > 0.0)
            .max_by(|a, b| a.1.cosine.total_cmp(&b.1.cosine));
        Some(Recall {
            recalled: closest.into_iter().filter_map(|(number, _)| name(number)).collect(),
            lesson: lesson.and_then(|(number, overlap)| Some((name(profiles.len() + number)?, overlap))),
            profiles,
        })
    }

    pub fn habit(&self, skill: &str) -> Habit {
        let key = name_tag(skill);
        let Some(&(_, uses, resemblance)) = self.profiles.iter().find(|profile| profile.0 == key) else {
            let all: f32 = self.profiles.iter().map(|profile| profile.1).sum();
            return Habit { neglect: all / (all + NEGLECT_USES), ..Habit::default() };
        };
        let familiarity = uses / (uses + FAMILIAR_USES);
        Habit { resemblance, familiarity, neglect: 0.0, routine: ramp(resemblance, ROUTINE) * familiarity }
    }
}
