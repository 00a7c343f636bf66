//! The user's `settings.json`, and a project's `skill-matcher.json`.

use super::fails;
use crate::home::{write, Home};
use crate::hooks::client::{assert_has, logged, stored, taught_home, RITUAL};

const PROMPT: &str = "review this terraform plan for drift";

fn set_project(home: &Home, settings: &str) {
    write(&home.project.join(".claude/skill-matcher.json"), settings);
}

#[test]
fn the_threshold_holds_from_the_next_prompt_however_the_file_was_saved() {
    let home = Home::with_library();
    for settings in [r#"{"threshold": 1}"#, "\u{feff}{\r\n\t\"threshold\" : 1.0e0\r\n}\r\n"] {
        home.set("");
        assert_has(&home.prompt("", PROMPT), "terraform-review");
        home.set(settings);
        assert_eq!(home.prompt("", PROMPT), "");
    }
}

#[test]
fn a_project_sets_mutes_and_the_threshold_and_nothing_else() {
    let home = taught_home();
    home.set(r#"{"threshold": 1, "mutes": ["terraform-review"]}"#);
    set_project(&home, r#"{"threshold": 0.5, "mode": "catalog"}"#);
    assert!(home.prompt("", RITUAL).starts_with("Closest skill: pymc."));
    assert_has(&home.run(&["--doctor"]).out, "\"mode\" is ignored");
    set_project(&home, r#"{"threshold": 0.5, "mutes": ["pymc"]}"#);
    assert_eq!(home.prompt("", RITUAL), "");
    assert!(!home.prompt("", PROMPT).contains("terraform-review"));
    fails(&home, &["--unmute", "pymc"], "skill-matcher.json");
}

#[test]
fn a_bad_value_is_named_while_the_hook_runs_on_with_the_default() {
    let home = taught_home();
    for (settings, fault) in [
        (r#"{"threshold": 70}"#, "\"threshold\" must be a number from 0 to 1"),
        (r#"{"threshold": "0,7"}"#, "\"threshold\" must be a number"),
        (r#"{"treshold": 1}"#, "\"treshold\" is not a setting"),
        (r#"{"mutes": "pymc"}"#, "\"mutes\" must be a list of strings"),
        (r#"{"mode": "shout"}"#, "\"mode\" must be \"hint\", \"inject\" or \"catalog\""),
        (r#"{"show": true}"#, "\"show\" must be"),
        (r#"{"learning": "no"}"#, "\"learning\" must be true or false"),
        (r#"{"top": 2.5}"#, "\"top\" must be a whole number"),
        (r#"{"judge": "claude -p"}"#, "\"judge\" must be a list of strings"),
        (r#"{"judge_timeout_ms": 60000}"#, "from 1 to 25000"),
        ("{\n\"threshold\": 1,\n}", "line 3"),
        ("[]", "does not hold a JSON object"),
    ] {
        home.set(settings);
        assert!(home.prompt("", RITUAL).starts_with("Closest skill: pymc."), "{settings}");
        assert_has(&home.run(&["--doctor"]).out, fault);
        let query = home.run(&["--query", RITUAL]);
        assert_eq!(query.code, Some(0));
        assert_has(&query.err, fault);
    }
}

#[test]
fn settings_that_cannot_be_parsed_are_never_overwritten() {
    let home = Home::with_library();
    for settings in [r#"{"threshold": 0.7"#, "// mine\n{}", "[]", r#"{"mutes": ["tdd", 3]}"#, "{\0}\0"] {
        home.set(settings);
        fails(&home, &["--mute", "pymc"], "mend the file");
        fails(&home, &["--unmute", "tdd"], "mend the file");
        assert_eq!(stored(&home, "settings.json"), settings);
    }
}

#[test]
fn the_manual_gives_the_default_threshold() {
    let home = taught_home();
    home.prompt("s", RITUAL);
    let threshold: f32 = logged(&home, "suggested")[0][7].parse().unwrap();
    assert_has(include_str!("../../../docs/commands.md"), &format!("| `threshold` | `{threshold}` |"));
}
