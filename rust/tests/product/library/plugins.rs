//! Which plugins load, and where their skills are.

use super::{document, hints, host_settings, names, quoted, reason, remove, settle, skill, GATED, MANUAL};
use crate::home::{write, Home};
use std::path::PathBuf;

/// The plugin `kit@market`, laid out as Claude Code installs it.
pub struct Kit<'a>(pub &'a Home);

impl Kit<'_> {
    /// Enabled for the user, at version 1.0.0, with the skill `lint`.
    pub fn install(home: &Home) -> Kit<'_> {
        let kit = Kit(home);
        skill(kit.folder("1.0.0").join("skills/lint"), "");
        kit.record("1.0.0", r#""scope": "user""#);
        kit.market("git", r#"{"name": "kit", "source": "./kit"}"#);
        kit.switch(true);
        kit
    }

    fn folder(&self, version: &str) -> PathBuf {
        self.0.config.join("plugins/cache/market/kit").join(version)
    }

    fn market_folder(&self) -> PathBuf {
        self.0.config.join("plugins/marketplaces/market")
    }

    fn record(&self, version: &str, scope: &str) {
        let record = format!(r#"{{{scope}, "installPath": {}}}"#, quoted(&self.folder(version)));
        let records = format!(r#"{{"version": 2, "plugins": {{"kit@market": [{record}]}}}}"#);
        write(&self.0.config.join("plugins/installed_plugins.json"), records);
    }

    fn market(&self, kind: &str, entries: &str) {
        let place = quoted(&self.market_folder());
        let known = format!(r#"{{"market": {{"source": {{"source": "{kind}"}}, "installLocation": {place}}}}}"#);
        write(&self.0.config.join("plugins/known_marketplaces.json"), known);
        write(&self.market_folder().join(".claude-plugin/marketplace.json"), format!(r#"{{"plugins": [{entries}]}}"#));
    }

    pub fn switch(&self, is_on: bool) {
        host_settings(self.0, &format!(r#""enabledPlugins": {{"kit@market": {is_on}}}"#));
    }
}

#[test]
fn a_plugin_needs_its_switch_its_record_and_its_catalog_entry() {
    let breaks: [fn(&Kit); 7] = [
        |kit| kit.switch(false),
        |kit| host_settings(kit.0, r#""enabledPlugins": {}"#),
        |kit| write(&kit.0.project.join(".claude/settings.json"), r#"{"enabledPlugins": {"kit@market": false}}"#),
        |kit| kit.record("1.0.0", r#""scope": "project", "projectPath": "/another/project""#),
        |kit| kit.market("git", ""),
        |kit| remove(kit.0.config.join("plugins/known_marketplaces.json")),
        |kit| remove(kit.folder("1.0.0")),
    ];
    for (number, damage) in breaks.iter().enumerate() {
        let home = Home::empty();
        let kit = Kit::install(&home);
        settle(&home);
        assert!(hints(&home, "kit:lint"));
        damage(&kit);
        assert!(!hints(&home, "kit:lint"), "case {number}");
        assert_eq!(names(&home), [""; 0], "case {number}");
    }
}

#[test]
fn only_the_recorded_version_counts_and_an_update_shows_at_the_next_prompt() {
    let home = Home::empty();
    let kit = Kit::install(&home);
    skill(kit.folder("2.0.0").join("skills/pack"), "");
    skill(kit.market_folder().join("kit/skills/unreleased"), "");
    assert_eq!(names(&home), ["kit:lint"]);
    settle(&home);
    kit.record("2.0.0", &format!(r#""scope": "project", "projectPath": {}"#, quoted(&home.project)));
    assert_eq!([hints(&home, "kit:lint"), hints(&home, "kit:pack")], [false, true]);
}

#[test]
fn a_directory_marketplace_is_read_in_place() {
    let home = Home::empty();
    let kit = Kit::install(&home);
    kit.market("directory", r#"{"name": "kit", "source": "./kit"}"#);
    skill(kit.market_folder().join("kit/skills/live"), "");
    assert_eq!(names(&home), ["kit:live"]);
    settle(&home);
    skill(kit.market_folder().join("kit/skills/newer"), "");
    assert!(hints(&home, "kit:newer"));
}

#[test]
fn the_manifest_and_the_catalog_entry_say_where_skills_are() {
    let usual = r#""source": "./kit""#;
    let picks = r#""source": "./", "skills": ["./one"]"#;
    let cases: [(&str, &str, &[&str], &[&str]); 11] = [
        (r#"{"name": "tools"}"#, usual, &["skills/a/SKILL.md"], &["tools:a"]),
        ("{}", usual, &["skills/a.b c/SKILL.md", "skills/x/deeper/SKILL.md"], &["kit:a-b-c"]),
        ("{}", usual, &["commands/a/b.md", "commands/c/SKILL.md", "commands/c/d/e.md"], &["kit:a:b", "kit:c"]),
        ("{}", usual, &["SKILL.md"], &["kit:1-0-0"]),
        ("{}", usual, &["skills/SKILL.md", "skills/a/SKILL.md"], &["kit:skills"]),
        (r#"{"skills": "./more"}"#, usual, &["skills/a/SKILL.md", "more/b/SKILL.md"], &["kit:a", "kit:b"]),
        (r#"{"skills": ["../outside"]}"#, usual, &["../outside/SKILL.md", "README.md"], &[]),
        (r#"{"commands": ["./own/a.md"]}"#, usual, &["own/a.md", "commands/b.md"], &["kit:a"]),
        (
            "{}",
            r#""source": "./kit", "skills": ["./one"]"#,
            &["skills/a/SKILL.md", "one/SKILL.md"],
            &["kit:a", "kit:one"],
        ),
        ("{}", picks, &["skills/a/SKILL.md", "one/SKILL.md"], &["kit:one"]),
        ("{broken", usual, &["skills/a/SKILL.md"], &[]),
    ];
    for (manifest, entry, files, expected) in cases {
        let home = Home::empty();
        let kit = Kit::install(&home);
        let folder = kit.folder("1.0.0");
        remove(folder.join("skills"));
        kit.market("git", &format!(r#"{{"name": "kit", {entry}}}"#));
        write(&folder.join(".claude-plugin/plugin.json"), manifest);
        files.iter().for_each(|file| write(&folder.join(file), document("Does a job.", "")));
        assert_eq!(names(&home), expected, "{manifest} {entry} {files:?}");
    }
}

#[test]
fn a_plugins_skill_needs_a_description_and_ignores_paths_and_overrides() {
    let home = Home::empty();
    let skills = Kit::install(&home).folder("1.0.0").join("skills");
    skill(skills.join("gated"), GATED);
    skill(skills.join("manual"), MANUAL);
    skill(skills.join("pack"), "name: kit:zipper\n");
    write(&skills.join("bare/SKILL.md"), "Only a body.\n");
    write(&skills.join("when/SKILL.md"), "---\nwhen_to_use: When asked.\n---\nBody.\n");
    write(&home.project.join(".claude/settings.json"), r#"{"skillOverrides": {"kit:lint": "off"}}"#);
    assert_eq!(names(&home), ["kit:gated", "kit:lint", "kit:pack", "kit:when"]);
    assert!(reason(&home, "bare/SKILL.md").contains("no description"));
    assert_eq!(home.named("use the zipper skill"), ["kit:pack"]);
}

#[test]
fn a_plugin_that_is_one_skill_takes_its_declared_name() {
    let home = Home::empty();
    let folder = Kit::install(&home).folder("1.0.0");
    remove(folder.join("skills"));
    skill(&folder, "name: tidy\n");
    assert_eq!(names(&home), ["kit:tidy"]);
}

#[test]
fn a_personal_skill_folder_with_a_manifest_is_a_plugin_too() {
    let home = Home::empty();
    let folder = home.config.join("skills/folder");
    skill(&folder, "");
    skill(folder.join("skills/inner"), "");
    write(&folder.join(".claude-plugin/plugin.json"), r#"{"name": "kit"}"#);
    assert_eq!(names(&home), ["folder", "kit:inner"]);
    host_settings(&home, r#""enabledPlugins": {"kit@skills-dir": false}"#);
    assert_eq!(names(&home), ["folder"]);
}
