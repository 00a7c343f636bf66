//! What the user taught, `taught.tsv`: a skill, a tab and a prompt on each line.
//!
//! It is only ever appended to. A later line for the same prompt replaces an earlier one.

use super::disk;
use crate::format::hash::Set;
use crate::format::tsv;
use crate::host::files;
use crate::host::paths::Paths;
use crate::rank::memory::Lesson;
use crate::text::one_line;
use std::path::PathBuf;

/// Stands for "no skill", here and after `--skill`.
pub const NO_SKILL: &str = "none";

pub fn path(paths: &Paths) -> PathBuf {
    paths.data.join("taught.tsv")
}

/// The lessons in force, oldest first.
pub fn read(paths: &Paths) -> Result<Vec<Lesson>, String> {
    let text = files::read_text(&path(paths))?;
    let mut prompts = Set::default();
    let rows = text.trim_start_matches('\u{feff}').lines().rev().filter_map(|line| line.split_once('\t'));
    let lesson = |(skill, prompt): (&str, &str)| Lesson {
        skill: if skill.trim() == NO_SKILL { String::new() } else { tsv::unescape(skill.trim()).into_owned() },
        prompt: tsv::unescape(prompt.trim()).into_owned(),
    };
    let mut lessons: Vec<Lesson> =
        rows.map(lesson).filter(|lesson| prompts.insert(one_line(&lesson.prompt).to_lowercase())).collect();
    lessons.reverse();
    Ok(lessons)
}

pub fn add(paths: &Paths, skill: &str, prompt: &str) -> Result<(), String> {
    let path = path(paths);
    read(paths).map_err(|cause| disk::unreadable(&path, &cause))?;
    disk::append(&path, &tsv::row(&[skill, prompt])).map_err(|cause| disk::unwritable(&path, &cause))
}
