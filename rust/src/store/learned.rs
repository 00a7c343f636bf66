//! What was learned, `learned.tsv`: word counts summed for each skill, and which invocations they include.

use super::disk::{self, Worth};
use crate::format::hash::{hash, hash_text};
use crate::format::tsv;
use crate::host::files;
use crate::host::paths::Paths;
use crate::rank::memory::{Profile, Profiles};
use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::PathBuf;

const HEADER: &str = "skill-matcher learned\tv1";
/// The worth of an invocation that followed our own hint. At 1, a wrong hint would teach itself.
const PROMPTED_WEIGHT: f32 = 0.3;

#[derive(Default)]
pub struct Learned {
    pub profiles: Profiles,
    counted: BTreeSet<u64>,
}

/// A skill's use after a prompt.
pub struct Invocation<'a> {
    pub session: &'a str,
    pub prompt_id: &'a str,
    pub skill: &'a str,
    pub stems: &'a [String],
    pub was_hinted: bool,
}

impl Invocation<'_> {
    /// The same in a hook and in a transcript. A UUID is enough alone, and survives a forked session.
    fn id(&self) -> u64 {
        let scope = if self.prompt_id.len() >= 32 { "" } else { self.session };
        hash(hash(hash_text(scope), self.prompt_id.as_bytes()), self.skill.as_bytes()) >> 16
    }
}

pub fn path(paths: &Paths) -> PathBuf {
    paths.data.join("learned.tsv")
}

impl Learned {
    pub fn read(paths: &Paths) -> Result<Learned, String> {
        files::read_text(&path(paths)).and_then(|text| Learned::parse(&text))
    }

    pub fn parse(text: &str) -> Result<Learned, String> {
        let mut learned = Learned::default();
        let lines = text.trim_start_matches('\u{feff}').lines().enumerate().filter(|(_, line)| !line.trim().is_empty());
        for (position, (number, line)) in lines.enumerate() {
            if position == 0 && line.trim_end() != HEADER {
                return Err("it is not in a format that this version knows".into());
            } else if position > 0 && learned.read_row(line).is_none() {
                return Err(format!("line {} is malformed", number + 1));
            }
        }
        Ok(learned)
    }

    fn read_row(&mut self, line: &str) -> Option<()> {
        let count = |text: &str| text.parse::<f32>().ok().filter(|count| count.is_finite() && *count > 0.0);
        match &tsv::fields(line.trim_end())[..] {
            [kind, skill, uses, words @ ..] if kind == "skill" => {
                let word =
                    |entry: &str| entry.rsplit_once(':').and_then(|(stem, uses)| Some((stem.to_owned(), count(uses)?)));
                let words = words.iter().flat_map(|words| words.split_whitespace()).map(word).collect::<Option<_>>()?;
                self.profiles.insert(skill.to_string(), Profile { uses: count(uses)?, words });
            }
            [kind, ids] if kind == "counted" => {
                for id in ids.split_whitespace() {
                    self.counted.insert(u64::from_str_radix(id, 16).ok()?);
                }
            }
            _ => return None,
        }
        Some(())
    }

    /// Counts an invocation, unless it has been counted. True if it was new.
    pub fn add(&mut self, invocation: &Invocation) -> bool {
        let is_new = self.counted.insert(invocation.id()) || invocation.prompt_id.is_empty();
        if is_new {
            let weight = if invocation.was_hinted { PROMPTED_WEIGHT } else { 1.0 };
            self.profiles.entry(invocation.skill.to_owned()).or_default().add(invocation.stems, weight);
        }
        is_new
    }

    /// A start for new learning that skips what this has counted.
    pub fn without_profiles(self) -> Learned {
        Learned { profiles: Profiles::new(), ..self }
    }

    pub fn merge(&mut self, other: Learned) -> bool {
        self.counted.extend(other.counted);
        for (skill, new) in other.profiles {
            let profile = self.profiles.entry(skill).or_default();
            profile.uses += new.uses;
            new.words.into_iter().for_each(|(stem, count)| *profile.words.entry(stem).or_default() += count);
        }
        true
    }

    fn to_text(&self) -> String {
        let mut text = format!("{HEADER}\n");
        for (skill, profile) in &self.profiles {
            let words: Vec<String> =
                profile.words.iter().map(|(stem, &count)| format!("{stem}:{}", tsv::hundredths(count))).collect();
            text += &tsv::row(&["skill", skill, &tsv::hundredths(profile.uses), &words.join(" ")]);
        }
        if !self.counted.is_empty() {
            text += "counted\t";
            self.counted.iter().for_each(|id| _ = write!(text, "{id:x} "));
            text += "\n";
        }
        text
    }

    /// Lets `change` add to what was learned, and saves it if `change` says so.
    /// A file that cannot be read is left alone.
    pub fn update(paths: &Paths, change: impl FnOnce(&mut Learned) -> bool) -> Result<(), String> {
        let path = path(paths);
        let _lock = super::lock_user_data(paths).map_err(|cause| disk::unwritable(&path, &cause))?;
        let mut learned = Learned::read(paths).map_err(|cause| disk::unreadable(&path, &cause))?;
        if !change(&mut learned) {
            return Ok(());
        }
        disk::replace(&path, learned.to_text().as_bytes(), Worth::UserData)
            .map_err(|cause| disk::unwritable(&path, &cause))
    }
}
