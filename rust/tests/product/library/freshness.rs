//! A change on disk shows at the next prompt; an edit, once the host reports it.

use super::plugins::Kit;
use super::{document, hints, host_settings, new_session, remove, settle, skill, MANUAL};
use crate::home::{write, Home};
use std::fs;

const NAME: &str = "zebra-tamer";

/// Each step, from a settled index, and whether the next prompt hints `name`.
#[track_caller]
fn check(home: &Home, name: &str, steps: &[(&dyn Fn(), bool)]) {
    for (number, (step, expected)) in steps.iter().enumerate() {
        settle(home);
        step();
        assert_eq!(hints(home, name), *expected, "step {number}");
    }
}

#[test]
fn adding_and_removing_show_in_every_source() {
    for place in [".claude/skills", "project/.claude/skills", "managed/.claude/skills", ".claude/commands"] {
        let home = Home::empty();
        let (folder, aside) = (home.root.join(place).join(NAME), home.root.join("aside"));
        let steps: [(&dyn Fn(), bool); 6] = [
            (&|| skill(&folder, ""), true),
            (&|| remove(folder.join("SKILL.md")), false),
            (&|| skill(&folder, ""), true),
            (&|| fs::rename(&folder, &aside).unwrap(), false),
            (&|| fs::rename(&aside, &folder).unwrap(), true),
            (&|| remove(home.root.join(place)), false),
        ];
        check(&home, NAME, &steps);
    }
}

#[test]
fn switching_off_and_on_shows() {
    let home = Home::empty();
    let (kit, local) = (Kit::install(&home), home.project.join(".claude/settings.local.json"));
    check(&home, "kit:lint", &[(&|| kit.switch(false), false), (&|| kit.switch(true), true)]);
    home.add_skill(NAME, "Tames zebras.");
    let steps: [(&dyn Fn(), bool); 4] = [
        (&|| write(&local, r#"{"skillOverrides": {"zebra-tamer": "off"}}"#), false),
        (&|| remove(&local), true),
        (&|| host_settings(&home, r#""permissions": {"deny": ["Skill(zebra-tamer)"]}"#), false),
        (&|| host_settings(&home, r#""permissions": {"deny": ["Skill(zebra-taker)"]}"#), true),
    ];
    check(&home, NAME, &steps);
}

#[test]
fn an_edit_shows_once_it_is_reported() {
    let home = Home::empty();
    let folder = home.config.join("skills").join(NAME);
    for (event, source) in [("ConfigChange", "skills"), ("SessionStart", "startup")] {
        skill(&folder, MANUAL);
        let edit = || {
            skill(&folder, "");
            home.hook(event, &new_session(), vec![("source", source.into())]);
        };
        check(&home, NAME, &[(&|| (), false), (&edit, true)]);
    }
}

#[test]
fn a_skill_about_to_be_named_is_checked_without_a_report() {
    let home = Home::empty();
    home.add_skill(NAME, "Tames zebras.");
    settle(&home);
    home.add_skill(NAME, "Feeds zebras.");
    assert!(home.prompt(&new_session(), "use the zebra-tamer skill").contains("Feeds zebras."));
    check(&home, NAME, &[(&|| skill(home.config.join("skills").join(NAME), MANUAL), false)]);
}

#[test]
fn a_typed_command_sees_an_edit_that_keeps_the_size() {
    let home = Home::with_library();
    for animal in ["quokka", "wombat", "walrus"] {
        write(&home.skill_path("keeper"), document(&format!("Looks after a {animal}."), ""));
        assert_eq!(home.query(animal).get("ranked").items()[0].text_at("name"), "keeper");
    }
}

#[test]
fn two_projects_keep_their_own_skills() {
    let mut home = Home::empty();
    for project in ["first", "second"] {
        skill(home.root.join(project).join(format!(".claude/skills/{project}-tamer")), "");
    }
    for (project, expected) in [("first", [true, false]), ("second", [false, true]), ("first", [true, false])] {
        home.project = home.root.join(project);
        assert_eq!(["first-tamer", "second-tamer"].map(|name| hints(&home, name)), expected);
    }
}
