//! Exactly the skills that Claude Code would let the model invoke, and why each other file is left out.

use super::files::{Inputs, Stamp};
use super::listing::Listing;
use super::paths::Paths;
use super::settings::HostSettings;
use super::skill_file::{Flaw, SkillFile};
use super::walk::{choice, mistake, Found, KnownFiles, Naming, Owner, Refusal, Skipped, Source, Walk};
use super::{fileless, plugins};
use crate::format::hash::{hash_text, Map, Set};
use crate::rank::index::MAX_SKILLS;
use std::path::{Path, PathBuf};
use std::time::Instant;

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

/// `None` only if the deadline passed.
pub fn discover(paths: &Paths, request: &Request) -> Option<Discovery> {
    let nothing = KnownFiles::default();
    let mut walk = Walk::new(if request.trusts_known { &request.known } else { &nothing }, request.deadline);
    let settings = find_files(paths, request.listing, &mut walk);
    let (mut skills, mut refused) = (Vec::with_capacity(walk.found.len()), Vec::new());
    let mut winners = Map::<&str, &Path>::default();
    for (number, file) in walk.found.iter().enumerate() {
        if number % 16 == 0 && walk.is_late() {
            return None;
        }
        let examined = if let Some(winner) = winners.get(file.name.as_str()) {
            Err(mistake(format!("shadowed by {}", winner.display()), "rename one of the two"))
        } else if skills.len() >= MAX_SKILLS {
            Err(mistake(format!("only {MAX_SKILLS} skills are indexed"), "remove skills that you do not use"))
        } else {
            // A file that the model cannot invoke leaves its name to the next.
            examine(file, request).and_then(|skill| {
                winners.insert(&file.name, &file.path);
                permitted(skill, &settings)
            })
        };
        match examined {
            Ok(skill) => skills.push(skill),
            Err(refusal) => refused.push((file.name.clone(), file.path.clone(), refusal)),
        }
    }
    refused.into_iter().for_each(|(name, path, refusal)| walk.skip(&name, &path, refusal));
    let mut discovery = Discovery { skills, skipped: walk.skipped, inputs: walk.inputs };
    if paths.only_skills.is_none() {
        fileless::add(&mut discovery, &settings, request);
    }
    Some(discovery)
}

/// Walks every source, those that win a clash first.
fn find_files(paths: &Paths, listing: Option<&Listing>, walk: &mut Walk) -> HostSettings {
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
    let main_checkout = paths.main_checkout();
    for kind in ["skills", "commands"] {
        // A worktree that lacks the folder uses the main checkout's.
        let lacks_own = roots.last().is_some_and(|(root, _)| main_checkout.is_some() && !root.join(kind).exists());
        let borrowed = main_checkout.as_ref().filter(|_| lacks_own).map(|main| (main.join(".claude"), Source::Project));
        for (root, source) in roots.iter().chain(&borrowed) {
            match root.join(kind) {
                folder if !walk.inputs.watch(&folder) => {}
                folder if kind == "skills" => walk.skills(&folder, own(*source)),
                folder => walk.commands(&folder, own(*source), 0),
            }
        }
    }
    listing.into_iter().for_each(|listing| nested(paths, listing, walk));
    plugins::among_skills(&settings, walk);
    plugins::installed(paths, &settings, walk);
    settings
}

/// The skills below the project that the host has loaded. On a clash it lists `sub:name`.
fn nested(paths: &Paths, listing: &Listing, walk: &mut Walk) {
    for folder in listing.folders.iter().map(Path::new) {
        let Some(place) = folder.strip_prefix(&paths.project).ok().and_then(|below| below.ancestors().nth(2)) else {
            continue;
        };
        let known = walk.found.len();
        walk.inputs.watch(folder);
        walk.skills(folder, Owner { source: Source::Project, prefix: "" });
        for found in walk.found.split_off(known) {
            let scoped = format!("{}:{}", place.to_string_lossy().replace('\\', "/"), found.name);
            let name = [scoped, found.name.clone()].into_iter().find(|name| listing.skills.contains_key(name));
            walk.found.extend(name.map(|name| Found { name, ..found }));
        }
    }
}

/// The host leaves out a name that could pass for something else in its listing.
fn is_listable(name: &str) -> bool {
    let is_invisible = |c| matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{feff}');
    let is_odd = |c: char| c.is_control() || c.is_whitespace() || c == '<' || c == '>' || is_invisible(c);
    name.split(' ').all(|word| !word.is_empty() && !word.contains(is_odd)) && !name.contains(": ")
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
    let is_in_plugin = found.source == Source::Plugin;
    if !is_listable(&found.name) {
        return Err(mistake(
            "Claude Code does not list a name like this",
            "rename it with letters, digits and hyphens",
        ));
    } else if !is_in_plugin && found.name.split(':').next() == Some("anthropic-skills") {
        return Err(mistake("the name `anthropic-skills` is reserved", "rename it"));
    }
    let file = SkillFile::read(&found.path)
        .map_err(|cause| mistake(format!("cannot be read: {cause}"), "make it a readable UTF-8 file"))?;
    let is_gated = !is_in_plugin && found.naming == Naming::Skill && file.waits_for_paths();
    if file.is_manual_only() {
        return Err(choice("manual only", "remove disable-model-invocation from its frontmatter"));
    } else if is_in_plugin && !file.describes_itself() {
        let reason = "a plugin's skill with no description is not listed";
        return Err(mistake(reason, "give it a description in valid YAML"));
    } else if is_gated && !request.listing.is_some_and(|listing| listing.skills.contains_key(&found.name)) {
        let reason = "not active until Claude reads a file that matches its paths";
        return Err(choice(reason, "remove paths from its frontmatter to have it always"));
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

pub(super) fn permitted(skill: Skill, settings: &HostSettings) -> Result<Skill, Refusal> {
    if let Some(state) = settings.hiding_override(&skill.name).filter(|_| skill.source != Source::Plugin) {
        let fix = "remove it from skillOverrides in Claude Code's settings";
        Err(choice(format!("skillOverrides sets it to {state}"), fix))
    } else if let Some(rule) = settings.denying_rule(&[&skill.name, &skill.alias]) {
        let fix = "remove the rule from permissions.deny in Claude Code's settings";
        Err(choice(format!("denied by the rule {rule}"), fix))
    } else {
        Ok(skill)
    }
}

impl Skill {
    pub(super) fn fileless(name: &str, description: &str) -> Skill {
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
