//! `--teach`, `--mute`, `--unmute` and the user's own concepts.

use super::fails;
use crate::home::{json, skill_text, write, Home};
use crate::hooks::client::{append, assert_has, stored, taught_home, teach, RITUAL};

const PROMPT: &str = "review this terraform plan for drift";

#[test]
fn a_lesson_fixes_its_prompt_and_ones_like_it_at_the_next_prompt() {
    let home = Home::with_library();
    assert_eq!(home.prompt("", RITUAL), "");
    teach(&home, RITUAL, "pymc");
    for prompt in [RITUAL, "time for the giraffe ritual this friday"] {
        assert_has(&home.prompt("", prompt), "pymc");
    }
    assert_has(&home.prompt("", PROMPT), "terraform-review");
    teach(&home, PROMPT, "none");
    for prompt in [PROMPT, "please review the terraform plan for any drift"] {
        assert_eq!(home.prompt("", prompt), "");
    }
}

#[test]
fn a_later_lesson_replaces_an_earlier_one() {
    let home = taught_home();
    teach(&home, "Do the Friday\ngiraffe\tritual", "/tdd");
    assert_eq!(home.named(RITUAL), ["tdd"]);
    assert_has(&home.ok(&["--test"]), "1 taught case\n");
}

#[test]
fn a_lesson_that_could_not_hold_is_refused() {
    let home = Home::with_library();
    home.ok(&["--mute", "tdd"]);
    write(&home.skill_path("manual"), "---\ndescription: By hand.\ndisable-model-invocation: true\n---\n");
    fails(&home, &["--teach", RITUAL, "--skill", "tdd"], "run --unmute first");
    fails(&home, &["--teach", RITUAL, "--skill", "manual"], "is not indexed");
    fails(&home, &["--teach", "use the pymc skill", "--skill", "none"], "asks for pymc by name");
    assert_eq!(stored(&home, "taught.tsv"), "");
}

#[test]
fn a_mistyped_lesson_is_named_and_costs_only_itself() {
    let home = taught_home();
    append(&home.data.join("taught.tsv"), "tdd paint the fence\n");
    let before = stored(&home, "taught.tsv");
    assert_has(&home.prompt("s", RITUAL), "pymc");
    assert_has(&home.run(&["--query", RITUAL]).err, "line 2 is not a skill, a tab and a prompt");
    fails(&home, &["--test"], "line 2");
    fails(&home, &["--teach", "paint it", "--skill", "tdd"], "line 2");
    assert_eq!(stored(&home, "taught.tsv"), before);
}

#[test]
fn a_muted_skill_is_suggested_only_when_it_is_named() {
    let home = taught_home();
    home.set(r#"{"threshold": 0.450, "from-a-later-version": [1]}"#);
    assert_eq!(home.ok(&["--mute", "pymc"]), "pymc is now muted.\n");
    assert_eq!(home.ok(&["--mute", "PyMC"]), "pymc is already muted.\n");
    assert_eq!(
        json(&stored(&home, "settings.json")),
        json(r#"{"threshold": 0.450, "from-a-later-version": [1], "mutes": ["pymc"]}"#)
    );
    assert_eq!(home.prompt("", RITUAL), "");
    assert_has(&home.prompt("", "use the pymc skill"), "pymc");
    assert_eq!(home.ok(&["--unmute", "pymc"]), "pymc is no longer muted.\n");
    assert_eq!(home.ok(&["--unmute", "pymc"]), "pymc was not muted.\n");
    assert_has(&home.prompt("", RITUAL), "pymc");
}

#[test]
fn plugin_skills_are_muted_by_name_or_all_at_once() {
    let home = Home::empty();
    for plugin in ["kit", "box"] {
        let root = home.config.join("skills").join(plugin);
        write(&root.join(".claude-plugin/plugin.json"), format!(r#"{{"name": "{plugin}"}}"#));
        write(&root.join("skills/deploy/SKILL.md"), skill_text("deploy", &format!("Ship a {plugin}.")));
    }
    fails(&home, &["--mute", "deploy"], "give the full name");
    teach(&home, RITUAL, "kit:deploy");
    for mute in ["kit:deploy", "kit:*"] {
        home.ok(&["--mute", mute]);
        assert_eq!(home.named(RITUAL), [""; 0]);
        home.ok(&["--unmute", mute]);
        assert_eq!(home.named(RITUAL), ["kit:deploy"]);
    }
    home.ok(&["--mute", "kit:*"]);
    fails(&home, &["--unmute", "kit:deploy"], "still muted");
}

#[test]
fn a_skill_that_has_gone_can_still_be_unmuted() {
    let home = Home::empty();
    home.set(r#"{"mutes": ["gone"]}"#);
    assert_eq!(home.ok(&["--unmute", "gone"]), "gone is no longer muted.\n");
}

#[cfg(unix)]
#[test]
fn linked_settings_stay_linked() {
    let (home, real) = (taught_home(), "dotfiles/matcher.json");
    write(&home.root.join(real), "{}");
    std::os::unix::fs::symlink(home.root.join(real), home.data.join("settings.json")).unwrap();
    home.ok(&["--mute", "tdd"]);
    assert_has(&std::fs::read_to_string(home.root.join(real)).unwrap(), "tdd");
}

#[test]
fn adding_a_word_to_the_users_concepts_fixes_the_miss() {
    let (home, prompt) = (Home::with_library(), "zorblify the intro");
    assert_eq!(home.prompt("", prompt), "");
    for concepts in [
        "zorblify humanizer rewrite prose\n",
        "\u{feff}// Mine.\r\n\r\nZorblify, humanizer, rewrite prose\r\n",
        "# mine\n= rewrite prose with the humanizer\n~ zorblify\n",
    ] {
        write(&home.data.join("concepts.txt"), concepts);
        assert!(home.prompt("", prompt).starts_with("Closest skill: humanizer."), "{concepts}");
    }
}
