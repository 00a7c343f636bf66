//! Finds the skills and commands of the plugins that Claude Code would load.

use super::paths::Paths;
use super::settings::HostSettings;
use super::walk::{Naming, Owner, Source, Walk};
use crate::format::hash::Map;
use crate::format::json::Json;
use std::path::{Component, Path, PathBuf};

const REINSTALL: &str = "install it again with /plugin";

pub fn installed(paths: &Paths, settings: &HostSettings, walk: &mut Walk) {
    if settings.plugins.is_empty() {
        return;
    }
    let root = paths.config.join("plugins");
    let records = walk.inputs.watched_json(&root.join("installed_plugins.json"));
    let markets = walk.inputs.watched_json(&root.join("known_marketplaces.json"));
    let (mut catalogs, project_folders) = (Map::default(), paths.project_folders());
    for (id, &is_enabled) in settings.plugins.iter().filter(|(id, _)| !id.ends_with("@builtin")) {
        let (name, market_name) = id.rsplit_once('@').unwrap_or((id, ""));
        let records = records.get("plugins").get(id).items();
        let applies = |record: &&Json| {
            !["project", "local"].contains(&record.text_at("scope"))
                || project_folders.iter().any(|folder| folder == Path::new(record.text_at("projectPath")))
        };
        let installed = records.iter().find(applies).map(|record| PathBuf::from(record.text_at("installPath")));
        let shown = installed.clone().unwrap_or_else(|| root.join(id));
        let skip = |walk: &mut Walk, reason: &str, fix| {
            walk.skip(&format!("{name}:"), &shown, format!("the plugin {id} {reason}"), fix)
        };
        if !is_enabled {
            skip(walk, "is disabled", "enable it with /plugin");
            continue;
        }
        let market = markets.get(market_name);
        let location = Path::new(market.text_at("installLocation"));
        let catalog = catalogs.entry(market_name).or_insert_with(|| match market {
            Json::Null => Json::Null,
            _ if location.is_file() => walk.inputs.watched_json(location),
            _ => walk.inputs.watched_json(&location.join(".claude-plugin/marketplace.json")),
        });
        let Some(entry) = catalog.get("plugins").items().iter().find(|entry| entry.text_at("name") == name) else {
            skip(walk, "is in no known marketplace", "update or add its marketplace with /plugin");
            continue;
        };
        let in_place = entry.get("source").text().filter(|_| market.get("source").text_at("source") == "directory");
        match in_place.map(|source| inside(location, source)).or(installed) {
            Some(folder) => plugin(&folder, name, entry, in_place.is_some(), walk),
            None => skip(walk, "is not installed for this project", REINSTALL),
        }
    }
}

/// `relative` below `folder`. It cannot climb out.
fn inside(folder: &Path, relative: &str) -> PathBuf {
    let mut path = folder.to_owned();
    path.extend(Path::new(relative).components().filter(|part| matches!(part, Component::Normal(_))));
    path
}

/// One plugin. An installed copy never changes, so only an editable one has every part watched.
pub fn plugin(folder: &Path, listed_name: &str, entry: &Json, is_editable: bool, walk: &mut Walk) {
    let exists = |walk: &mut Walk, path: &Path| if is_editable { walk.inputs.watch(path) } else { path.exists() };
    let manifest_path = folder.join(".claude-plugin/plugin.json");
    let manifest = if exists(walk, &manifest_path) { walk.inputs.json(&manifest_path) } else { Json::Null };
    let name = manifest.get("name").text().unwrap_or(listed_name);
    let prefix = format!("{name}:");
    let owner = Owner { source: Source::Plugin, prefix: &prefix };
    let declared = |key: &str| -> Vec<PathBuf> {
        manifest.get(key).texts().chain(entry.get(key).texts()).map(|path| inside(folder, path)).collect()
    };
    let stem = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();

    let mut skills = declared("skills");
    let entry_picks = ["./", "."].contains(&entry.text_at("source")) && entry.get("skills").texts().next().is_some();
    let default = folder.join("skills");
    if !entry_picks && !skills.contains(&default) {
        if walk.inputs.watch(&default) {
            walk.skills(&default, owner);
        } else if skills.is_empty() {
            skills.push(folder.to_owned());
        }
    }
    for path in skills {
        let is_root = path == folder;
        let own_name = if is_root {
            stem(&path).replace(|c: char| !c.is_ascii_alphanumeric() && c != '_', "-")
        } else {
            stem(&path)
        };
        let naming = if is_root { Naming::PluginRoot } else { Naming::Skill };
        let is_one_skill = walk.add(prefix.clone() + &own_name, path.join("SKILL.md"), None, owner, naming);
        if !is_one_skill && (!is_root || !declared("skills").is_empty()) && walk.inputs.watch(&path) {
            walk.skills(&path, owner);
        }
    }

    let mut commands = declared("commands");
    if *manifest.get("commands") == Json::Null && !commands.contains(&folder.join("commands")) {
        commands.push(folder.join("commands"));
    }
    for path in commands {
        match stem(&path).strip_suffix(".md") {
            Some(name) => _ = walk.add(prefix.clone() + name, path, None, owner, Naming::Command),
            None if exists(walk, &path) => walk.commands(&path, owner, 0),
            None => {}
        }
    }
    for (name, command) in manifest.get("commands").members() {
        walk.add(prefix.clone() + name, inside(folder, command.text_at("source")), None, owner, Naming::Command);
    }
}
