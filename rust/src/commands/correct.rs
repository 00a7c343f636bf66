//! `--teach`, `--mute` and `--unmute`.

use super::matcher::Matcher;
use super::Outcome;
use crate::host::paths::Paths;
use crate::rank::score::Context;
use crate::store::settings::{self, Settings};
use crate::store::{memory, taught};
use crate::text::{ask, one_line};

/// A longer text is a paste, and would teach its contents rather than the request.
const MAX_LESSON_BYTES: usize = 10_000;

pub fn teach(paths: &Paths, prompt: &str, skill: Option<&str>) -> Outcome {
    let skill = skill.ok_or("--teach needs the right answer; add --skill NAME, or --skill none")?;
    let prompt = prompt.trim();
    if prompt.is_empty() || prompt.len() > MAX_LESSON_BYTES {
        return Err(format!("a taught prompt must have 1 to {MAX_LESSON_BYTES} bytes; give the request alone"));
    } else if let Some(reason) = ask::unscored(prompt) {
        return Err(format!("this prompt is never scored, as it is {reason}; teach the words of a request"));
    }
    let matcher = Matcher::for_command(paths)?;
    let name = if skill == taught::NO_SKILL { skill.to_owned() } else { matcher.skill_called(skill)?.1 };
    if skill != taught::NO_SKILL && matcher.settings.is_muted(&name) {
        return Err(format!("{name} is muted, so it would never be suggested; run --unmute first"));
    }
    let hits = matcher.rank(prompt, Context::default()).hits;
    if let Some(other) = hits.first().filter(|hit| hit.is_named && hit.names().all(|own| own != name)) {
        let other = &other.card.name;
        return Err(format!("this prompt asks for {other} by name, which always wins; teach it without the name"));
    }
    taught::add(paths, &name, prompt)?;
    memory::open(paths, matcher.settings.learning);
    let effect = if skill == taught::NO_SKILL { "draw no hint".into() } else { format!("suggest {}", one_line(&name)) };
    Ok(format!(
        "Taught: this prompt, and ones like it, now {effect}.\nIt is kept in {}\n",
        taught::path(paths).display()
    ))
}

pub fn mute(paths: &Paths, name: &str) -> Outcome {
    let matcher = Matcher::for_command(paths)?;
    let is_pattern = name.ends_with('*') && matcher.names().iter().any(|skill| settings::covers(name, skill));
    let name = if is_pattern { name.to_owned() } else { matcher.skill_called(name)?.1 };
    let is_new = settings::edit_mutes(paths, |mutes| {
        if !mutes.contains(&name) {
            mutes.push(name.clone());
        }
    })?;
    Ok(format!("{} is {} muted.\n", one_line(&name), if is_new { "now" } else { "already" }))
}

pub fn unmute(paths: &Paths, typed: &str) -> Outcome {
    // A skill that has been uninstalled can still be unmuted.
    let name = Matcher::for_command(paths)?.skill_called(typed).map_or_else(|_| typed.to_owned(), |(_, name)| name);
    let was_muted = settings::edit_mutes(paths, |mutes| mutes.retain(|mute| *mute != name && mute != typed))?;
    if Settings::read(paths).is_muted(&name) {
        let [own, project] = [settings::path(paths), settings::project_path(paths)];
        return Err(format!(
            "{name} is still muted, by a pattern in {} or by {}; remove it there",
            own.display(),
            project.display()
        ));
    }
    Ok(format!("{} {} muted.\n", one_line(&name), if was_muted { "is no longer" } else { "was not" }))
}
