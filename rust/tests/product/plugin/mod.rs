//! The plugin around the binary: its manifests, hook commands, build script and examples.

#[cfg(unix)]
mod by_hand;
#[cfg(unix)]
mod checkout;
mod examples;
#[cfg(unix)]
mod hook_commands;
mod manifests;
#[cfg(unix)]
mod session;

use crate::home::json;
use skill_matcher::format::json::Json;
use std::fs;
use std::path::Path;

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn shipped(path: &str) -> String {
    fs::read_to_string(repository().join(path)).unwrap_or_else(|cause| panic!("cannot read {path}: {cause}"))
}

fn shipped_json(path: &str) -> Json<'static> {
    json(&shipped(path))
}

/// The shell commands that the plugin registers for an event.
fn commands_for(event: &str) -> Vec<String> {
    let manifest = shipped_json("hooks/hooks.json");
    let hooks = manifest.get("hooks").get(event).items().iter().flat_map(|group| group.get("hooks").items());
    hooks.map(|hook| hook.text_at("command").to_owned()).collect()
}

/// Sorted.
fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}
