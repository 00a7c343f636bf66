//! Finds the skills and commands of the plugins that Claude Code would load.

use super::paths::Paths;
use super::settings::HostSettings;
use super::walk::{choice, mistake, plugin_skill_name, Naming, Owner, Source, Walk};
use crate::format::hash::Map;
use crate::format::json::Json;
use std::path::{Component, Path, PathBuf};

const MANIFEST: &str = ".claude-plugin/plugin.json";

/// Personal skill folders that hold a manifest. They need no record, and are on unless switched off.
pub fn among_skills(settings: &HostSettings, walk: &mut Walk) {
    for folder in std::mem::take(&mut walk.plugin_folders) {
        let manifest = super::files::read_json(&folder.join(MANIFEST)).unwrap_or_default();
        let name = manifest.get("name").text().map_or_else(|| file_name(&folder), str::to_owned);
        let id = format!("{name}@skills-dir");
        if settings.plugins.get(&id).copied().or(manifest.get("defaultEnabled").flag()) == Some(false) {
            walk.inputs.watch(&folder.join(MANIFEST));
            skip_disabled(&id, &name, &folder, walk);
        } else {
            plugin(&folder, &name, &Json::Null, Kind::AmongSkills, walk);
        }
    }
}

fn skip_disabled(id: &str, name: &str, folder: &Path, walk: &mut Walk) {
    walk.skip(&format!("{name}:"), folder, choice(format!("the plugin {id} is disabled"), "enable it with /plugin"));
}

pub fn installed(paths: &Paths, settings: &HostSettings, walk: &mut Walk) {
    if settings.plugins.is_empty() {
        return;
    }
    let root = paths.config.join("plugins");
    let records = walk.inputs.watched_json(&root.join("installed_plugins.json"));
    let markets = walk.inputs.watched_json(&root.join("known_marketplaces.json"));
    let (mut catalogs, mut project_folders) = (Map::default(), paths.project_folders());
    project_folders.extend(paths.main_checkout());
    for (id, &is_enabled) in &settings.plugins {
        let (name, market_name) = id.rsplit_once('@').unwrap_or((id, ""));
        if ["builtin", "skills-dir", "inline"].contains(&market_name) {
            continue;
        }
        let records = records.get("plugins").get(id).items();
        let applies = |record: &&Json| {
            !["project", "local"].contains(&record.text_at("scope"))
                || project_folders.iter().any(|folder| folder == Path::new(record.text_at("projectPath")))
        };
        let installed = records.iter().find(applies).map(|record| PathBuf::from(record.text_at("installPath")));
        let shown = installed.clone().unwrap_or_else(|| root.join(id));
        let skip = |walk: &mut Walk, reason: &str, fix| {
            walk.skip(&format!("{name}:"), &shown, mistake(format!("the plugin {id} {reason}"), fix))
        };
        if !is_enabled {
            skip_disabled(id, name, &shown, walk);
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
        match (in_place, installed) {
            (Some(source), _) => plugin(&inside(location, source), name, entry, Kind::InPlace, walk),
            (None, Some(folder)) if folder.is_dir() => plugin(&folder, name, entry, Kind::Copy, walk),
            (None, folder) => {
                folder.iter().for_each(|folder| _ = walk.inputs.watch(folder));
                skip(walk, "is not installed for this project", "install it again with /plugin");
            }
        }
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// `relative` below `folder`. It cannot climb out.
fn inside(folder: &Path, relative: &str) -> PathBuf {
    let mut path = folder.to_owned();
    path.extend(Path::new(relative).components().filter(|part| matches!(part, Component::Normal(_))));
    path
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// An installed copy never changes, so only the others have every part watched.
    Copy,
    InPlace,
    /// Its own `SKILL.md` is already listed, as a personal skill.
    AmongSkills,
}

fn plugin(folder: &Path, listed_name: &str, entry: &Json, kind: Kind, walk: &mut Walk) {
    let exists =
        |walk: &mut Walk, path: &Path| if kind == Kind::Copy { path.exists() } else { walk.inputs.watch(path) };
    let (manifest_path, faults) = (folder.join(MANIFEST), walk.inputs.faults.len());
    let manifest = if exists(walk, &manifest_path) { walk.inputs.json(&manifest_path) } else { Json::Null };
    if walk.inputs.faults.len() > faults {
        return;
    }
    let name = manifest.get("name").text().unwrap_or(listed_name);
    let prefix = format!("{name}:");
    let owner = Owner { source: Source::Plugin, prefix: &prefix };
    let declared = |key: &str| -> Vec<PathBuf> {
        manifest.get(key).texts().chain(entry.get(key).texts()).map(|path| inside(folder, path)).collect()
    };

    let mut skills = declared("skills");
    let entry_picks = ["./", "."].contains(&entry.text_at("source")) && entry.get("skills").texts().next().is_some();
    let (default, declares_skills) = (folder.join("skills"), !skills.is_empty());
    if !entry_picks && !skills.contains(&default) {
        if default.exists() || exists(walk, &default) {
            skills.insert(0, default);
        } else if !declares_skills && kind != Kind::AmongSkills {
            skills.push(folder.to_owned());
        }
    }
    for path in skills {
        let is_root = path == folder;
        let name = prefix.clone() + &plugin_skill_name(&file_name(&path));
        let naming = if is_root { Naming::PluginRoot } else { Naming::Skill };
        let is_listed = is_root && kind == Kind::AmongSkills && path.join("SKILL.md").exists();
        let is_one_skill = is_listed || walk.add(name, path.join("SKILL.md"), None, owner, naming);
        if !is_one_skill && (!is_root || declares_skills) {
            match kind {
                Kind::Copy => walk.watch_inner(&path),
                _ => _ = walk.inputs.watch(&path),
            }
            walk.skills(&path, owner);
        }
    }

    let mut commands = declared("commands");
    if *manifest.get("commands") == Json::Null && !commands.contains(&folder.join("commands")) {
        commands.push(folder.join("commands"));
    }
    for path in commands {
        match file_name(&path).strip_suffix(".md") {
            Some(name) => _ = walk.add(prefix.clone() + name, path, None, owner, Naming::Command),
            None if exists(walk, &path) => walk.commands(&path, owner, 0),
            None => {}
        }
    }
    for (name, command) in manifest.get("commands").members() {
        walk.add(prefix.clone() + name, inside(folder, command.text_at("source")), None, owner, Naming::Command);
    }
}
