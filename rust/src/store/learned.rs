//! What was learned, `learned.tsv`: word counts summed for each skill, and which invocations they include.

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
const IDS_IN_A_ROW: usize = 8;

#[derive(Default)]
pub struct Learned {
    pub profiles: Profiles,
    counted: BTreeSet<u64>,
}

/// Tells one invocation from all others, the same in a hook and in a transcript.
#[derive(Clone, Copy)]
pub struct InvocationId(u64);

impl InvocationId {
    /// A prompt's UUID is enough alone, and survives a forked session.
    pub fn new(session: &str, prompt_id: &str, skill: &str) -> InvocationId {
        let scope = if prompt_id.len() >= 32 { "" } else { session };
        InvocationId(hash(hash(hash_text(scope), prompt_id.as_bytes()), skill.as_bytes()) >> 16)
    }
}

/// A skill's use after a prompt.
pub struct Invocation {
    pub id: InvocationId,
    pub skill: String,
    pub stems: Vec<String>,
    /// Whether we brought the skill up, and the user did not.
    pub was_prompted: bool,
}

pub fn path(paths: &Paths) -> PathBuf {
    paths.data.join("learned.tsv")
}

impl Learned {
    pub fn read(paths: &Paths) -> Result<Learned, String> {
        files::read_text(&path(paths)).and_then(|text| Learned::parse(&text))
    }

    fn parse(text: &str) -> Result<Learned, String> {
        let mut learned = Learned::default();
        let lines = text.trim_start_matches('\u{feff}').lines().enumerate().filter(|(_, line)| !line.trim().is_empty());
        for (position, (number, line)) in lines.enumerate() {
            if position == 0 && line.trim_end() != HEADER {
                return Err(format!("line {} is not the header that this version knows", number + 1));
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

    pub fn has_counted(&self, id: InvocationId) -> bool {
        self.counted.contains(&id.0)
    }

    /// Counts an invocation, unless it has been counted. True if it was new.
    fn add(&mut self, invocation: &Invocation) -> bool {
        let is_new = self.counted.insert(invocation.id.0);
        if is_new {
            let weight = if invocation.was_prompted { PROMPTED_WEIGHT } else { 1.0 };
            self.profiles.entry(invocation.skill.clone()).or_default().add(&invocation.stems, weight);
        }
        is_new
    }

    fn to_text(&self) -> String {
        let mut text = format!("{HEADER}\n");
        for (skill, profile) in &self.profiles {
            let words: Vec<String> =
                profile.words.iter().map(|(stem, &count)| format!("{stem}:{}", tsv::hundredths(count))).collect();
            text += &tsv::row(&["skill", skill, &tsv::hundredths(profile.uses), &words.join(" ")]);
        }
        let ids: Vec<&u64> = self.counted.iter().collect();
        for row in ids.chunks(IDS_IN_A_ROW) {
            text += "counted";
            for (id, gap) in row.iter().zip(std::iter::once('\t').chain(std::iter::repeat(' '))) {
                _ = write!(text, "{gap}{id:x}");
            }
            text += "\n";
        }
        text
    }
}

/// Saves those of `invocations` that are new, and gives their number. A file that cannot be read is left alone.
pub fn record(paths: &Paths, invocations: &[Invocation]) -> Result<usize, String> {
    let (path, mut new) = (path(paths), 0);
    super::edit_user_file(paths, &path, |text| {
        let mut learned = Learned::parse(text)?;
        new = invocations.iter().filter(|invocation| learned.add(invocation)).count();
        Ok((new > 0).then(|| learned.to_text()))
    })?;
    Ok(new)
}
