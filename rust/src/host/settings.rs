//! Claude Code's settings, as far as they decide which skills can be invoked.

use super::files::Inputs;
use super::paths::Paths;
use crate::format::hash::Map;
use crate::format::json::Json;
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
        let repository =
            paths.project_folders().pop().filter(|root| *root != paths.project && root.join(".git").exists());
        let weakest_first = [
            Some(paths.config.join("settings.json")),
            Some(paths.project.join(".claude/settings.json")),
            Some(paths.project.join(".claude/settings.local.json")),
            repository.map(|root| root.join(".claude/settings.local.json")),
            Some(paths.managed.join("managed-settings.json")),
        ];
        let mut settings = HostSettings::default();
        weakest_first.into_iter().flatten().for_each(|path| settings.merge(&inputs.watched_json(&path)));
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
        self.hooks_are_off = file.get("disableAllHooks").flag().unwrap_or(self.hooks_are_off);
        for (rules, kind) in [(&mut self.denied, "deny"), (&mut self.asked, "ask")] {
            let about_skills = file.get("permissions").get(kind).texts().filter(|rule| rule.starts_with("Skill"));
            rules.extend(about_skills.map(str::to_owned));
        }
    }

    /// The `skillOverrides` value that hides a skill, if one does. Plugin skills ignore these.
    pub fn hiding_override(&self, name: &str) -> Option<&str> {
        self.overrides.get(name).map(String::as_str).filter(|state| ["off", "user-invocable-only"].contains(state))
    }

    /// The rule that denies a skill, by any of its names.
    pub fn denying_rule(&self, names: &[&str]) -> Option<&str> {
        matching_rule(&self.denied, names)
    }

    pub fn asks_first(&self, names: &[&str]) -> bool {
        matching_rule(&self.asked, names).is_some()
    }
}

fn matching_rule<'a>(rules: &'a [String], names: &[&str]) -> Option<&'a str> {
    let covers = |rule: &str, name: &str| match rule.strip_prefix("Skill(").and_then(|rule| rule.strip_suffix(')')) {
        None => rule == "Skill",
        Some("" | "*") => true,
        Some(pattern) => {
            let pattern = pattern.trim_start_matches('/');
            let prefix = pattern.strip_suffix(" *").or_else(|| pattern.strip_suffix(":*"));
            prefix.map_or(pattern == name, |prefix| name.starts_with(prefix))
        }
    };
    rules.iter().map(String::as_str).find(|rule| names.iter().any(|name| !name.is_empty() && covers(rule, name)))
}
