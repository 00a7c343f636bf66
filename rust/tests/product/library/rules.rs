//! Claude Code's settings: overrides, deny rules, and how the files merge.

use super::{host_settings, names, reason, skill};
use crate::home::{write, Home};

#[test]
fn deny_rules_refuse_what_the_host_refuses() {
    let all = ["deck", "dep", "deploy", "deploy-prod", "kit:lint", "kit:pack"];
    let home = Home::empty();
    let skills = home.config.join("skills");
    ["dep", "deploy", "deploy-prod", "kit/skills/lint"].iter().for_each(|folder| skill(skills.join(folder), ""));
    skill(skills.join("deck"), "name: slides\n");
    skill(skills.join("kit/skills/pack"), "name: zip\n");
    write(&skills.join("kit/.claude-plugin/plugin.json"), r#"{"name": "kit"}"#);
    let cases: [(&[&str], &[&str]); 8] = [
        (&["Skill(dep)", "Skill(/dep)", "Skill(skill:dep)"], &["dep"]),
        (&["Skill(dep *)", "Skill(dep:*)", "Skill(skill:dep*)"], &["dep", "deploy", "deploy-prod"]),
        (&["Skill(skill:*-prod)", "Skill(skill:d*y*d)"], &["deploy-prod"]),
        (&["Skill(deck)", "Skill(slides)", "Skill(sli *)"], &["deck"]),
        (&["Skill(kit:*)"], &["kit:lint", "kit:pack"]),
        (&["Skill(kit:pack)", "Skill(kit:zip)", "Skill(zip)"], &["kit:pack"]),
        (&["Skill", "Skill(*)", "Sk*", "*"], &all),
        (&["Skill()", "Skill(dep*)", "Skill(DEP)", "Skill(lint)", "Skill(dep now)", "Skills", "Bash(dep)"], &[]),
    ];
    for (rule, denied) in cases.iter().flat_map(|(rules, denied)| rules.iter().map(move |rule| (rule, denied))) {
        host_settings(&home, &format!(r#""permissions": {{"deny": ["{rule}"]}}"#));
        assert_eq!(names(&home), Vec::from_iter(all.into_iter().filter(|name| !denied.contains(name))), "{rule}");
    }
}

#[test]
fn overrides_hide_a_skill_only_when_the_model_cannot_invoke_it() {
    let home = Home::empty();
    ["a", "b", "c", "d"].iter().for_each(|name| home.add_skill(name, "Does a job."));
    host_settings(&home, r#""skillOverrides": {"a": "on", "b": "name-only", "c": "user-invocable-only", "d": "off"}"#);
    assert_eq!(names(&home), ["a", "b"]);
    assert_eq!(reason(&home, "d/SKILL.md"), "skillOverrides sets it to off");
}

#[test]
fn each_settings_file_overrides_the_one_before() {
    let mut home = Home::empty();
    let root = home.project.clone();
    home.project = root.join("app");
    home.add_skill("a", "Does a job.");
    host_settings(&home, r#""skillOverrides": {"a": "off"}"#);
    let steps = [
        (root.join("app/.claude/settings.json"), "on", 1),
        // Shared settings count in the start folder alone.
        (root.join(".claude/settings.json"), "off", 1),
        (root.join("app/.claude/settings.local.json"), "off", 0),
        (root.join(".claude/settings.local.json"), "on", 1),
        (home.root.join("managed/managed-settings.json"), "off", 0),
    ];
    for (path, state, count) in steps {
        write(&path, format!("\u{feff}{{\r\n\t\"skillOverrides\": {{\"a\": \"{state}\"}}\r\n}}\r\n"));
        assert_eq!(names(&home).len(), count, "{path:?}");
    }
}

#[test]
fn a_settings_file_that_cannot_be_used_is_named_with_the_cause() {
    let home = Home::empty();
    home.add_skill("a", "Does a job.");
    let off = r#""skillOverrides": {"a": "off"}"#;
    let cases = [
        (format!("{{\n{off},\n}}"), "on line 3"),
        (format!("// mine\n{{{off}}}"), "on line 1"),
        (format!(r#"{{{off}, "permissions": {{"deny": "Skill"}}}}"#), "\"permissions\" is not valid"),
        (format!(r#"{{{off}, "enabledPlugins": {{"a@b": "true"}}}}"#), "\"enabledPlugins\" is not valid"),
        (r#"{"skillOverrides": {"a": "off", "b": "disabled"}}"#.into(), "\"skillOverrides\" is not valid"),
        ("[]".into(), "JSON object"),
        ("{\0}\0".into(), "not UTF-8"),
        ("[".repeat(100_000), "deeper than 128"),
        (" ".repeat(17 << 20), "larger than 16 MB"),
    ];
    for (text, cause) in cases {
        write(&home.project.join(".claude/settings.json"), text);
        assert_eq!(names(&home), ["a"]);
        assert!(reason(&home, "settings.json").contains(cause), "{cause}");
    }
}
