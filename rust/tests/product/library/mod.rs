//! Which skills are seen, how the index keeps in step with them, and the parsers beneath it.

mod cache;
mod doctor;
mod freshness;
mod frontmatter;
mod fuzz;
mod listing;
mod odd_files;
mod plugins;
mod rules;
mod sources;

use crate::home::{json, write, Home};
use skill_matcher::format::json::Json;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;
use std::{fs, thread};

const MANUAL: &str = "disable-model-invocation: true\n";
const GATED: &str = "paths: \"*.rs\"\n";

/// A skill's text, with `extra` lines in its header.
fn document(description: &str, extra: &str) -> String {
    format!("---\ndescription: {description}\n{extra}---\n\nBody text.\n")
}

/// Makes `folder` a skill.
fn skill(folder: impl AsRef<Path>, extra: &str) {
    write(&folder.as_ref().join("SKILL.md"), document("Does a job.", extra));
}

fn new_session() -> String {
    static COUNT: AtomicUsize = AtomicUsize::new(0);
    format!("session-{}", COUNT.fetch_add(1, Ordering::Relaxed))
}

/// Whether the hook, asked for a skill by name, hints it.
#[track_caller]
fn hints_in(home: &Home, session: &str, name: &str) -> bool {
    home.prompt(session, &format!("use the {name} skill")).contains(&format!("Use the {name} skill"))
}

#[track_caller]
fn hints(home: &Home, name: &str) -> bool {
    hints_in(home, &new_session(), name)
}

/// Files that were just written are checked again on every prompt. This leaves an index that is trusted.
fn settle(home: &Home) {
    for _ in 0..2 {
        thread::sleep(Duration::from_millis(25));
        home.ok(&["--refresh"]);
    }
}

fn list(home: &Home) -> Json<'static> {
    json(&home.ok(&["--list", "--json"]))
}

fn names(home: &Home) -> Vec<String> {
    list(home).get("skills").items().iter().map(|skill| skill.text_at("name").to_owned()).collect()
}

/// One field of a listed skill.
fn field(list: &Json, name: &str, key: &str) -> Option<String> {
    let skill = list.get("skills").items().iter().find(|skill| skill.text_at("name") == name)?;
    Some(skill.text_at(key).to_owned())
}

/// Why the file whose path ends in `end` was left out.
#[track_caller]
fn reason(home: &Home, end: &str) -> String {
    let list = list(home);
    let file = list.get("skipped").items().iter().find(|file| Path::new(file.text_at("path")).ends_with(end));
    file.unwrap_or_else(|| panic!("{end} is not skipped in {list}")).text_at("reason").to_owned()
}

/// Writes Claude Code's user settings, with the bundled skills off.
fn host_settings(home: &Home, members: &str) {
    write(&home.config.join("settings.json"), format!(r#"{{"disableBundledSkills": true, {members}}}"#));
}

fn remove(path: impl AsRef<Path>) {
    fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path)).unwrap();
}

fn quoted(path: &Path) -> String {
    Json::from(path.to_str().unwrap()).to_string()
}
