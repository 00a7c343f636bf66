//! The skills that disk cannot show: those in the session's listing if it has one, else the usual bundled ones.

use super::discovery::{permitted, Discovery, Request, Skill};
use super::settings::HostSettings;
use super::walk::Source;
use crate::format::hash::{hash_text, Set};
use crate::rank::index::MAX_SKILLS;
use crate::text::compile::labelled_lines;

/// The one bundled skill that `disableBundledSkills` leaves: it comes from this built-in plugin.
const BUILT_IN: (&str, &str) = ("plugin-authoring", "cc-plugin-plugin-authoring@builtin");

pub(super) fn add(discovery: &mut Discovery, settings: &HostSettings, request: &Request) {
    let bundled: Vec<(&str, &str)> = labelled_lines(include_str!("../data/bundled.txt")).collect();
    let indexed: Set<&str> = discovery.skills.iter().map(|skill| skill.name.as_str()).collect();
    let skipped: Set<&str> = discovery.skipped.iter().map(|file| file.name.as_str()).collect();
    let names: Vec<&str> = match request.listing {
        Some(listing) => listing.skills.keys().map(String::as_str).collect(),
        None => bundled.iter().map(|skill| skill.0).collect(),
    };
    let skill_for = |name: &str| match bundled.iter().find(|bundled| bundled.0 == name) {
        // The probabilities were checked against our short descriptions, and the host may have dropped its own.
        Some((_, ours)) => is_on(name, settings, request).then(|| Skill::fileless(name, ours.trim())),
        None if skipped.contains(name) || request.former.contains(&hash_text(name)) => None,
        None => {
            let listed = request.listing?.skills.get(name)?;
            let source = if name.contains(':') { Source::Plugin } else { Source::Bundled };
            Some(Skill { source, alias: listed.alias.clone(), ..Skill::fileless(name, &listed.description) })
        }
    };
    let candidates = names.into_iter().filter(|name| !indexed.contains(name)).filter_map(skill_for);
    let mut extras: Vec<Skill> = candidates.filter_map(|skill| permitted(skill, settings).ok()).collect();

    // `--plugin-dir` replaces an installed plugin of the same name.
    let replaced: Set<&str> = extras.iter().filter_map(plugin_of).collect();
    if let Some(listing) = request.listing.filter(|_| !replaced.is_empty()) {
        let is_replaced = |skill: &Skill| plugin_of(skill).is_some_and(|plugin| replaced.contains(plugin));
        discovery.skills.retain(|skill| !is_replaced(skill) || listing.skills.contains_key(&skill.name));
    }
    extras.truncate(MAX_SKILLS - discovery.skills.len());
    discovery.skills.extend(extras);
}

fn is_on(bundled: &str, settings: &HostSettings, request: &Request) -> bool {
    if bundled != BUILT_IN.0 {
        return !settings.bundled_are_off;
    }
    settings.plugins.get(BUILT_IN.1) != Some(&false) && (!settings.bundled_are_off || request.listing.is_some())
}

fn plugin_of(skill: &Skill) -> Option<&str> {
    skill.name.split_once(':').map(|(plugin, _)| plugin).filter(|_| skill.source == Source::Plugin)
}
