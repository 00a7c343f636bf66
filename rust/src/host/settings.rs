//! Claude Code's settings, as far as they decide which skills can be invoked.

use super::files::Inputs;
use super::paths::Paths;
use crate::format::hash::Map;
use crate::format::json::Json;
use crate::text::is_among;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct HostSettings {
    /// By `name@marketplace`.
    pub plugins: BTreeMap<String, bool>,
    pub bundled_are_off: bool,
    pub hooks_are_off: bool,
    overrides: Map<String, String>,
    denied: Vec<String>,
    asked: Vec<String>,
}

impl HostSettings {
    pub fn read(paths: &Paths, inputs: &mut Inputs) -> HostSettings {
        let weakest_first = [
            Some(paths.config.join("settings.json")),
            Some(paths.project.join(".claude/settings.json")),
            Some(paths.project.join(".claude/settings.local.json")),
            paths.main_checkout().or_else(|| paths.repository()).map(|root| root.join(".claude/settings.local.json")),
            Some(paths.managed.join("managed-settings.json")),
        ];
        let mut files: Vec<_> = weakest_first.into_iter().flatten().collect();
        files.dedup();
        let mut settings = HostSettings::default();
        for path in files {
            let file = inputs.watched_json(&path);
            match invalid_key(&file) {
                Some(key) => {
                    inputs.faults.push((path, format!("\"{key}\" is not valid, so Claude Code ignores the file")))
                }
                None => settings.merge(&file),
            }
        }
        settings
    }

    fn merge(&mut self, file: &Json) {
        for (plugin, state) in file.get("enabledPlugins").members() {
            self.plugins.insert(plugin.to_string(), state.flag() == Some(true));
        }
        for (skill, state) in file.get("skillOverrides").members() {
            self.overrides.insert(skill.to_string(), state.text().unwrap_or("on").to_owned());
        }
        self.bundled_are_off = file.get("disableBundledSkills").flag().unwrap_or(self.bundled_are_off);
        let switch = file.get("env").text_at("CLAUDE_CODE_DISABLE_BUNDLED_SKILLS");
        self.bundled_are_off |= ["1", "true"].contains(&switch);
        self.hooks_are_off = file.get("disableAllHooks").flag().unwrap_or(self.hooks_are_off);
        for (rules, kind) in [(&mut self.denied, "deny"), (&mut self.asked, "ask")] {
            let all = file.get("permissions").get(kind).texts();
            rules.extend(all.filter(|rule| rule.starts_with("Skill(") || fits(rule, "Skill")).map(str::to_owned));
        }
    }

    /// The `skillOverrides` value that hides a skill, if one does. Plugin skills ignore these.
    pub fn hiding_override(&self, name: &str) -> Option<&str> {
        self.overrides.get(name).map(String::as_str).filter(|state| ["off", "user-invocable-only"].contains(state))
    }

    /// The rule that denies a skill, given its name and its alias.
    pub fn denying_rule(&self, names: &[&str; 2]) -> Option<&str> {
        matching_rule(&self.denied, names)
    }

    pub fn asks_first(&self, names: &[&str; 2]) -> bool {
        matching_rule(&self.asked, names).is_some()
    }
}

/// The first of the keys that we read whose value Claude Code would reject.
fn invalid_key<'a>(file: &'a Json) -> Option<&'a str> {
    fn each(value: &Json, is_valid: fn(&str, &Json) -> bool) -> bool {
        matches!(value, Json::Object(members) if members.iter().all(|(key, value)| is_valid(key, value)))
    }
    let is_valid = |key: &str, value: &Json| match key {
        "enabledPlugins" => each(value, |_, state| matches!(state, Json::Bool(_) | Json::List(_))),
        "skillOverrides" => {
            each(value, |_, state| is_among(state.text().unwrap_or(""), "on name-only user-invocable-only off"))
        }
        "permissions" => each(value, |kind, rules| !is_among(kind, "allow ask deny") || matches!(rules, Json::List(_))),
        "disableBundledSkills" | "disableAllHooks" => value.flag().is_some(),
        _ => true,
    };
    file.members().iter().find(|(key, value)| !is_valid(key, value)).map(|(key, _)| &**key)
}

fn matching_rule<'a>(rules: &'a [String], &[name, alias]: &[&str; 2]) -> Option<&'a str> {
    let covers = |rule: &str, name: &str| {
        let Some(rule) = rule.strip_prefix("Skill(") else { return true };
        let Some(pattern) = rule.strip_suffix(')').map(|pattern| pattern.trim_start_matches('/')) else { return false };
        if let Some(glob) = pattern.strip_prefix("skill:") {
            return fits(glob.trim().trim_start_matches('/'), name);
        }
        let prefix = pattern.strip_suffix(" *").or_else(|| pattern.strip_suffix(":*"));
        prefix.map_or(pattern == name || pattern == "*", |prefix| name.starts_with(prefix))
    };
    let plugin = &name[..name.find(':').map_or(0, |colon| colon + 1)];
    let covers_alias =
        |rule: &str| !alias.is_empty() && (covers(rule, alias) || covers(rule, &[plugin, alias].concat()));
    rules.iter().map(String::as_str).find(|rule| covers(rule, name) || covers_alias(rule))
}

/// Whether `text` matches `glob`, in which `*` stands for anything.
fn fits(glob: &str, text: &str) -> bool {
    let Some((first, rest)) = glob.split_once('*') else { return glob == text };
    let (middle, last) = rest.rsplit_once('*').unwrap_or(("", rest));
    let between = text.strip_prefix(first).and_then(|text| text.strip_suffix(last));
    between.and_then(|text| middle.split('*').try_fold(text, |text, part| Some(text.split_once(part)?.1))).is_some()
}
