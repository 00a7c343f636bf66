//! What the user taught, `taught.tsv`: a skill, a tab and a prompt on each line.
//!
//! Lines are only ever added. A later line for the same prompt replaces an earlier one.

use crate::format::hash::Set;
use crate::format::tsv;
use crate::host::files;
use crate::host::paths::Paths;
use crate::rank::lessons::Lesson;
use crate::text::one_line;
use std::path::PathBuf;

/// Stands for "no skill", here and after `--skill`.
pub const NO_SKILL: &str = "none";

pub fn path(paths: &Paths) -> PathBuf {
    paths.data.join("taught.tsv")
}

/// The lessons in force, oldest first. A line that is not one is an error.
pub fn read(paths: &Paths) -> Result<Vec<Lesson>, String> {
    let text = files::read_text(&path(paths))?;
    check(&text).map(|()| in_force(&text))
}

/// As `read`, but a bad line costs only itself.
pub fn read_what_can_be(paths: &Paths) -> Vec<Lesson> {
    in_force(&files::read_text(&path(paths)).unwrap_or_default())
}

pub fn add(paths: &Paths, skill: &str, prompt: &str) -> Result<(), String> {
    let row = tsv::row(&[skill, prompt]);
    // A name that starts with `#` must not read as a comment.
    let row = row.strip_prefix('#').map_or(row.clone(), |rest| format!("\\x23{rest}"));
    let with_lesson = |text: &str| {
        let gap = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
        check(text).map(|()| Some([text, gap, &row].concat()))
    };
    super::edit_user_file(paths, &path(paths), with_lesson).map(drop)
}

fn lines(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.trim_start_matches('\u{feff}').lines().map(str::trim)
}

fn lesson(line: &str) -> Option<Lesson> {
    let (skill, prompt) = line.split_once('\t').filter(|_| !line.contains('\r'))?;
    let skill = if skill.trim() == NO_SKILL { "" } else { skill.trim() };
    Some(Lesson { skill: tsv::unescape(skill).into_owned(), prompt: tsv::unescape(prompt.trim()).into_owned() })
}

fn check(text: &str) -> Result<(), String> {
    let is_bad = |line: &str| !line.is_empty() && !line.starts_with('#') && lesson(line).is_none();
    lines(text).position(is_bad).map_or(Ok(()), |at| Err(format!("line {} is not a skill, a tab and a prompt", at + 1)))
}

fn in_force(text: &str) -> Vec<Lesson> {
    let mut prompts = Set::default();
    let latest_first = lines(text).rev().filter(|line| !line.starts_with('#')).filter_map(lesson);
    let mut lessons: Vec<Lesson> =
        latest_first.filter(|lesson| prompts.insert(one_line(&lesson.prompt).to_lowercase())).collect();
    lessons.reverse();
    lessons
}
