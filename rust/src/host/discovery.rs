//! Exactly the skills that Claude Code would let the model invoke, and why each other file is left out.

use super::files::{Inputs, Stamp};
use super::listing::Listing;
use super::paths::Paths;
use super::plugins;
use super::settings::HostSettings;
use super::skill_file::{Flaw, SkillFile};
use super::walk::{Found, KnownFiles, Naming, Owner, Skipped, Source, Walk};
use crate::format::hash::{hash_text, Map, Set};
use crate::format::json::Json;
use crate::rank::index::MAX_SKILLS;
use crate::text::compile::labelled_lines;
use std::path::PathBuf;
use std::time::Instant;

/// The one bundled skill that `disableBundledSkills` leaves: it comes from this built-in plugin.
const BUILT_IN: (&str, &str) = ("plugin-authoring", "cc-plugin-plugin-authoring@builtin");
/// A library this small is always finished, however busy the machine.
pub const SMALL_LIBRARY: usize = 400;

pub struct Skill {
    pub name: String,
    pub alias: String,
    pub source: Source,
    /// Empty for a skill with no file that we know of.
    pub path: PathBuf,
    pub stamp: Stamp,
    /// Empty if the file was known, and so not read.
    pub description: String,
    pub flaw: Option<Flaw>,
    /// Whether the stamp alone shows that it can still be invoked.
    pub is_reusable: bool,
    pub is_plain: bool,
}

#[derive(Default)]
pub struct Discovery {
    pub skills: Vec<Skill>,
    pub skipped: Vec<Skipped>,
    pub inputs: Inputs,
}

#[derive(Default)]
pub struct Request<'a> {
    pub known: KnownFiles,
    /// Take known files as unchanged without looking.
    pub trusts_known: bool,
    pub listing: Option<&'a Listing>,
    /// Hashes of the names once seen on disk. The listing never drops a skill that was removed.
    pub former: Set<u64>,
    pub deadline: Option<Instant>,
}

/// A reason to leave a skill out, and the fix.
type Refusal = (String, &'static str);

/// `None` only if the deadline passed.
pub fn discover(paths: &Paths, request: &Request) -> Option<Discovery> {
    let nothing = KnownFiles::default();
    let mut walk = Walk::new(if request.trusts_known { &request.known } else { &nothing });
    let settings = find_files(paths, &mut walk);
    let found = std::mem::take(&mut walk.found);
    let deadline = request.deadline.filter(|_| found.len() > SMALL_LIBRARY);
    let (mut skills, mut winners) = (Vec::with_capacity(found.len()), Map::<String, usize>::default());
    for (number, file) in found.iter().enumerate() {
        if number % 16 == 0 && deadline.is_some_and(|deadline| Instant::now() > deadline) {
            return None;
        }
        let winner = *winners.entry(file.name.clone()).or_insert(number);
        let examined = if winner != number {
            Err((format!("shadowed by {}", found[winner].path.display()), "rename one of the two"))
        } else if skills.len() >= MAX_SKILLS {
            Err((format!("only {MAX_SKILLS} skills are indexed"), "remove skills that you do not use"))
        } else {
            examine(file, request).and_then(|skill| permitted(skill, &settings))
        };
        match examined {
            Ok(skill) => skills.push(skill),
            Err((reason, fix)) => walk.skip(&file.name, &file.path, reason, fix),
        }
    }
    let mut discovery = Discovery { skills, skipped: walk.skipped, inputs: walk.inputs };
    if paths.only_skills.is_none() {
        add_fileless(&mut discovery, &settings, request);
    }
    Some(discovery)
}

/// Walks every source, those that win a clash first.
fn find_files(paths: &Paths, walk: &mut Walk) -> HostSettings {
    let own = |source| Owner { source, prefix: "" };
    if let Some(folder) = &paths.only_skills {
        walk.inputs.watch(folder);
        walk.skills(folder, own(Source::Personal));
        return HostSettings::default();
    }
    let settings = HostSettings::read(paths, &mut walk.inputs);
    let mut roots = vec![(paths.managed.join(".claude"), Source::Managed), (paths.config.clone(), Source::Personal)];
    let in_project = paths.project_folders().into_iter().map(|folder| (folder.join(".claude"), Source::Project));
    roots.extend(in_project.filter(|(root, _)| *root != paths.config));
    for (root, source) in &roots {
        if walk.inputs.watch(&root.join("skills")) {
            walk.skills(&root.join("skills"), own(*source));
        }
    }
    for (root, source) in &roots {
        if walk.inputs.watch(&root.join("commands")) {
            walk.commands(&root.join("commands"), own(*source), 0);
        }
    }
    for folder in std::mem::take(&mut walk.plugin_folders) {
        let name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if settings.plugins.get(&format!("{name}@skills-dir")) != Some(&false) {
            plugins::plugin(&folder, &name, &Json::Null, true, walk);
            // Its own SKILL.md is listed once, under the folder's name.
            walk.found.retain(|found| found.naming != Naming::PluginRoot);
        }
    }
    plugins::installed(paths, &settings, walk);
    settings
}

/// Reads a file's header, unless it is known, and applies what the header decides.
fn examine(found: &Found, request: &Request) -> Result<Skill, Refusal> {
    let mut skill = Skill {
        source: found.source,
        path: found.path.clone(),
        stamp: found.stamp,
        is_plain: found.is_plain,
        ..Skill::fileless(&found.name, "")
    };
    let known = request.known.get(found.path.as_os_str());
    if let Some(known) = known.filter(|known| known.stamp == found.stamp && found.naming != Naming::PluginRoot) {
        return Ok(Skill { alias: known.alias.clone(), is_reusable: true, ..skill });
    }
    let file = SkillFile::read(&found.path)
        .map_err(|cause| (format!("cannot be read: {cause}"), "make it a readable UTF-8 file"))?;
    let is_in_plugin = found.source == Source::Plugin;
    let is_gated = !is_in_plugin && file.waits_for_paths();
    if file.is_manual_only() {
        return Err(("manual only".into(), "remove disable-model-invocation from its frontmatter"));
    } else if is_in_plugin && !file.describes_itself() {
        return Err((
            "a plugin's skill with no description is not listed".into(),
            "give it a description in valid YAML",
        ));
    } else if is_gated && !request.listing.is_some_and(|listing| listing.contains_key(&found.name)) {
        return Err((
            "not active until Claude reads a file that matches its paths".into(),
            "remove paths from its frontmatter to have it always",
        ));
    }
    let prefix = if is_in_plugin { found.name.split_inclusive(':').next().unwrap_or("") } else { "" };
    let declared = file.declared_name().strip_prefix(prefix).unwrap_or(file.declared_name());
    match found.naming {
        Naming::PluginRoot if !declared.is_empty() => skill.name = [prefix, declared].concat(),
        Naming::Skill if declared != &found.name[prefix.len()..] => skill.alias = declared.to_owned(),
        _ => {}
    }
    (skill.description, skill.flaw) = file.description();
    Ok(Skill { is_reusable: !is_gated, ..skill })
}

fn permitted(skill: Skill, settings: &HostSettings) -> Result<Skill, Refusal> {
    if let Some(state) = settings.hiding_override(&skill.name).filter(|_| skill.source != Source::Plugin) {
        Err((format!("skillOverrides sets it to {state}"), "remove it from skillOverrides in Claude Code's settings"))
    } else if let Some(rule) = settings.denying_rule(&[&skill.name, &skill.alias]) {
        Err((format!("denied by the rule {rule}"), "remove the rule from permissions.deny in Claude Code's settings"))
    } else {
        Ok(skill)
    }
}

/// Adds what disk cannot show: the session's listed skills if it has a listing, else the usual bundled ones.
fn add_fileless(discovery: &mut Discovery, settings: &HostSettings, request: &Request) {
    let bundled: Vec<(&str, &str)> = labelled_lines(include_str!("../data/bundled.txt")).collect();
    let names =
        discovery.skills.iter().map(|skill| &skill.name).chain(discovery.skipped.iter().map(|skipped| &skipped.name));
    let on_disk: Set<&str> = names.map(String::as_str).collect();
    let candidates = request
        .listing
        .map_or(bundled.clone(), |listing| listing.iter().map(|(name, text)| (&**name, &**text)).collect());
    let mut extras = Vec::new();
    for (name, listed) in candidates.into_iter().filter(|(name, _)| !on_disk.contains(name)) {
        let ours = bundled.iter().find(|bundled| bundled.0 == name);
        let plugin = name.split_inclusive(':').next().filter(|prefix| prefix.ends_with(':'));
        let is_gone = match ours {
            Some(_) if name == BUILT_IN.0 => {
                settings.plugins.get(BUILT_IN.1) == Some(&false)
                    || settings.bundled_are_off && request.listing.is_none()
            }
            Some(_) => settings.bundled_are_off,
            None => request.former.contains(&hash_text(name)),
        };
        let source = if plugin.is_some() { Source::Plugin } else { Source::Bundled };
        // The probabilities were checked against our short descriptions, and the host may have dropped its own.
        let skill = Skill { source, ..Skill::fileless(name, ours.map_or(listed, |ours| ours.1.trim())) };
        extras.extend(permitted(skill, settings).ok().filter(|_| !is_gone));
    }
    // `--plugin-dir` replaces an installed plugin of the same name.
    let replaced: Set<&str> = extras.iter().filter_map(|skill| Some(skill.name.split_once(':')?.0)).collect();
    if let Some(listing) = request.listing.filter(|_| !replaced.is_empty()) {
        let is_replaced =
            |skill: &Skill| skill.name.split_once(':').is_some_and(|(plugin, _)| replaced.contains(plugin));
        discovery
            .skills
            .retain(|skill| skill.source != Source::Plugin || !is_replaced(skill) || listing.contains_key(&skill.name));
    }
    extras.truncate(MAX_SKILLS - discovery.skills.len());
    discovery.skills.extend(extras);
}

impl Skill {
    fn fileless(name: &str, description: &str) -> Skill {
        Skill {
            name: name.to_owned(),
            alias: String::new(),
            source: Source::Bundled,
            path: PathBuf::new(),
            stamp: hash_text(description),
            description: description.to_owned(),
            flaw: None,
            is_reusable: false,
            is_plain: false,
        }
    }

    pub fn has_file(&self) -> bool {
        !self.path.as_os_str().is_empty()
    }
}
