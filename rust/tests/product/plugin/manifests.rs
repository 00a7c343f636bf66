//! The files that Claude Code reads agree with each other and with the crate.

use super::{commands_for, names_in, repository, shipped, shipped_json};

#[test]
fn the_plugin_and_the_crate_are_in_step() {
    let plugin = shipped_json(".claude-plugin/plugin.json");
    assert_eq!(plugin.text_at("name"), env!("CARGO_PKG_NAME"));
    assert_eq!(plugin.text_at("version"), env!("CARGO_PKG_VERSION"));
    assert_eq!(plugin.text_at("license"), env!("CARGO_PKG_LICENSE"));
}

#[test]
fn the_build_script_asks_for_the_crates_oldest_rust() {
    let minor = env!("CARGO_PKG_RUST_VERSION").split('.').nth(1).unwrap();
    assert!(shipped("build.sh").contains(&format!("\nOLDEST_RUST={minor}\n")));
}

#[test]
fn the_marketplace_offers_this_folder_under_its_own_name() {
    let marketplace = shipped_json(".claude-plugin/marketplace.json");
    let entries = marketplace.get("plugins").items().iter();
    let offered: Vec<_> = entries.map(|entry| (entry.text_at("name"), entry.text_at("source"))).collect();
    assert_eq!((marketplace.text_at("name"), offered), ("skill-matcher", vec![("skill-matcher", "./")]));
}

#[test]
fn the_stats_command_is_manual_only() {
    let plugin = shipped_json(".claude-plugin/plugin.json");
    let commands: Vec<String> = plugin.get("commands").texts().map(shipped).collect();
    assert_eq!(commands.len(), 1);
    assert!(commands[0].contains("\ndisable-model-invocation: true\n") && commands[0].contains("--stats"));
}

#[test]
fn every_event_runs_the_prompts_one_command() {
    let prompt = commands_for("UserPromptSubmit");
    assert_eq!(prompt.len(), 1);
    for event in ["UserPromptExpansion", "PostToolUse", "ConfigChange"] {
        assert_eq!(commands_for(event), prompt, "{event}");
    }
    assert_eq!(commands_for("SessionStart")[1..], prompt);
}

#[test]
fn only_tool_calls_are_filtered() {
    for (event, groups) in shipped_json("hooks/hooks.json").get("hooks").members() {
        let matchers: Vec<&str> = groups.items().iter().map(|group| group.text_at("matcher")).collect();
        assert_eq!(matchers, [if event == "PostToolUse" { "Skill" } else { "" }], "{event}");
    }
}

/// Claude Code would load a `skills`, `commands` or `bin` folder here as part of the plugin.
#[test]
fn the_top_level_holds_nothing_else() {
    let mut names = names_in(repository());
    names.retain(|name| !name.starts_with('.'));
    assert_eq!(names, ["LICENSE", "README.md", "build.sh", "hooks", "rust"]);
}
