//! What one session has been told and has loaded, and the topic of its last prompts.
//!
//! Rows are appended, so hooks that run at once lose nothing. A prompt is kept only as the sorted stems
//! of words that skills or the shipped data already hold.

use super::disk::{self, Worth};
use super::listings::Progress;
use crate::format::hash::hash_text;
use crate::format::tsv;
use crate::host::paths::Paths;
use std::path::PathBuf;

/// Past this size, old prompts are dropped from the file.
const FOLD_BYTES: usize = 12 << 10;
const MAX_BYTES: u64 = 1 << 20;
/// How many prompts back a follow-up can reach.
const KEPT_PROMPTS: usize = 4;
/// A hint is given once, and once more if it is ignored.
const MAX_OFFERS: usize = 2;

#[derive(Default)]
pub struct Prompt {
    pub id: String,
    pub stems: Vec<String>,
    /// The leading skills, as `name_tag`s, with their probabilities.
    pub ranking: Vec<(u32, f32)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Offered,
    /// The user asked for it by name.
    Named,
    Loaded,
    Injected,
}

const MARKS: [(Mark, &str); 4] =
    [(Mark::Offered, "offered"), (Mark::Named, "named"), (Mark::Loaded, "loaded"), (Mark::Injected, "injected")];

#[derive(Default)]
pub struct Conversation {
    /// `None` if nothing is to be kept.
    path: Option<PathBuf>,
    stored: String,
    unsaved: String,
    turn: usize,
    pub progress: Progress,
    /// Each with its turn and its skill.
    marks: Vec<(Mark, usize, String)>,
}

pub fn folder(paths: &Paths) -> PathBuf {
    paths.cache.join("sessions")
}

impl Conversation {
    pub fn open(paths: &Paths, session: &str) -> Conversation {
        if session.is_empty() {
            // Callers with no session would otherwise silence each other.
            return Conversation::default();
        }
        let path = folder(paths).join(format!("{:x}", hash_text(session)));
        let mut state =
            Conversation { stored: disk::read_end(&path, MAX_BYTES), path: Some(path), ..Conversation::default() };
        for line in state.stored.lines().filter(|line| !line.starts_with("prompt\t")) {
            if let [kind, turn, skill] = &tsv::fields(line)[..] {
                let mark = MARKS.iter().find(|mark| mark.1 == kind).zip(turn.parse().ok());
                state.marks.extend(mark.map(|(mark, turn)| (mark.0, turn, skill.to_string())));
            }
        }
        let position = |row: &str| {
            let mut numbers = row.split('\t').map(|number| number.parse::<u64>().ok());
            Some((numbers.next()?? as u32 as usize, Progress { offset: numbers.next()??, listing: numbers.next()?? }))
        };
        let latest = state.prompt_rows().find_map(position);
        (state.turn, state.progress) = latest.unwrap_or_default();
        state
    }

    /// Latest first, without their label.
    fn prompt_rows(&self) -> impl Iterator<Item = &str> {
        self.stored.lines().rev().filter_map(|line| line.strip_prefix("prompt\t")).take(KEPT_PROMPTS)
    }

    /// The last few prompts, latest first.
    pub fn prompts(&self) -> impl Iterator<Item = Prompt> + '_ {
        self.prompt_rows().filter_map(|row| {
            let [_, _, _, id, stems, ranking] = &tsv::fields(row)[..] else { return None };
            let place = |entry: &str| {
                entry.split_once(':').and_then(|(tag, probability)| tag.parse().ok().zip(probability.parse().ok()))
            };
            Some(Prompt {
                id: id.to_string(),
                stems: stems.split_whitespace().map(str::to_owned).collect(),
                ranking: ranking.split(' ').filter_map(place).collect(),
            })
        })
    }

    /// The stems of the last prompt that had a topic.
    pub fn topic(&self) -> Vec<String> {
        self.prompts().map(|prompt| prompt.stems).find(|stems| !stems.is_empty()).unwrap_or_default()
    }

    /// How many prompts there have been.
    pub fn turn(&self) -> usize {
        self.turn
    }

    /// Starts the next turn.
    pub fn add_prompt(&mut self, prompt: &Prompt) {
        self.turn += 1;
        self.unsaved += &self.prompt_row(prompt);
    }

    fn prompt_row(&self, prompt: &Prompt) -> String {
        let ranking: Vec<String> = prompt
            .ranking
            .iter()
            .map(|&(tag, probability)| format!("{tag}:{}", tsv::hundredths(probability)))
            .collect();
        let [turn, offset, listing] =
            [self.turn as u64, self.progress.offset, self.progress.listing].map(|number| number.to_string());
        tsv::row(&["prompt", &turn, &offset, &listing, &prompt.id, &prompt.stems.join(" "), &ranking.join(" ")])
    }

    /// Replaces the progress through the transcript, without starting a turn.
    pub fn rewind(&mut self, progress: Progress) {
        self.progress = progress;
        self.unsaved += &self.prompt_row(&Prompt::default());
    }

    pub fn mark(&mut self, mark: Mark, skill: &str) {
        self.unsaved += &mark_row(mark, self.turn, skill);
        self.marks.push((mark, self.turn, skill.to_owned()));
    }

    pub fn marked(&self, mark: Mark) -> impl DoubleEndedIterator<Item = &str> {
        self.marks.iter().filter(move |own| own.0 == mark).map(|own| own.2.as_str())
    }

    pub fn has(&self, mark: Mark, skill: &str) -> bool {
        self.marked(mark).any(|marked| marked == skill)
    }

    /// Whether the skill's text is in the conversation.
    pub fn holds(&self, skill: &str) -> bool {
        self.has(Mark::Loaded, skill) || self.has(Mark::Injected, skill)
    }

    /// Whether offering the skill on the coming prompt would nag.
    pub fn would_nag(&self, skill: &str) -> bool {
        let offers = || self.marks.iter().filter(|own| own.0 == Mark::Offered && own.2 == skill);
        offers().count() >= MAX_OFFERS || offers().any(|offer| offer.1 == self.turn)
    }

    /// Forgets the marks that `is_kept` refuses, and all but the last prompts.
    pub fn rewrite(&mut self, is_kept: impl Fn(Mark, &str) -> bool) {
        self.marks.retain(|(mark, _, skill)| is_kept(*mark, skill));
        self.stored += &std::mem::take(&mut self.unsaved);
        let mut rows: Vec<String> = self.prompt_rows().map(|row| format!("prompt\t{row}\n")).collect();
        rows.reverse();
        rows.extend(self.marks.iter().map(|(mark, turn, skill)| mark_row(*mark, *turn, skill)));
        self.stored = rows.concat();
        // Lost state costs at worst a repeated hint.
        let _ = self.path.as_ref().map(|path| disk::replace(path, self.stored.as_bytes(), Worth::Cache));
    }

    pub fn save(&mut self) {
        if self.stored.len() > FOLD_BYTES + 64 * self.marks.len() {
            self.rewrite(|_, _| true);
        } else if let Some(path) = self.path.as_ref().filter(|_| !self.unsaved.is_empty()) {
            // As above.
            let _ = disk::append(path, &std::mem::take(&mut self.unsaved));
        }
    }
}

fn mark_row(mark: Mark, turn: usize, skill: &str) -> String {
    tsv::row(&[MARKS[mark as usize].1, &turn.to_string(), skill])
}
