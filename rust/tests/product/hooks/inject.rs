//! `"mode": "inject"`.

use super::client::{assert_has, count, stats, teach, Session, RITUAL};
use crate::home::{write, Home};

fn add(home: &Home, name: &str, header: &str, body: &str) {
    write(&home.skill_path(name), format!("---\ndescription: The {name} procedure.\n{header}\n---\n{body}\n"));
}

fn injecting() -> Home {
    let home = Home::empty();
    home.set(r#"{"mode": "inject"}"#);
    home
}

#[test]
fn a_sure_skill_is_sent_whole_once_and_again_after_a_compaction() {
    let home = injecting();
    add(&home, "alpha", "", "First step.\r\nSee [notes](notes.md).");
    teach(&home, RITUAL, "alpha");
    let session = Session::new(&home, "s");
    let text = session.say(RITUAL);
    assert_has(&text, "First step.\nSee [notes](notes.md).");
    assert_has(&text, &format!("Base directory for this skill: {}", home.root.display()));
    assert!(!text.contains("description:"));
    assert_eq!([session.say(RITUAL), session.say(RITUAL), session.say("use the alpha skill")], ["", "", ""]);
    for _ in 0..2 {
        assert_eq!(session.start("compact"), text);
        assert_eq!(session.say(RITUAL), "");
    }
    assert_eq!(session.start("resume"), "");
    let report = stats(&home);
    assert_eq!(["injections", "suggestions", "followed"].map(|key| count(&report, key)), [1, 0, 0]);
}

#[test]
fn a_skill_that_needs_the_host_or_does_not_fit_is_hinted() {
    let (long, astral) = ("word ".repeat(2000), "😀".repeat(5000));
    for (header, body) in [
        ("context: fork", "Steps."),
        ("model: haiku", "Steps."),
        ("allowed-tools: Bash", "Steps."),
        ("hooks:\n  Stop:\n    - hooks: []", "Steps."),
        ("", "Status: !`git status`"),
        ("", "Work on $ARGUMENTS."),
        ("", "Work on $1."),
        ("", "Run ${CLAUDE_SKILL_DIR}/go.sh"),
        ("", ""),
        ("", &long),
        ("", &astral),
    ] {
        let home = injecting();
        add(&home, "alpha", header, body);
        let text = home.prompt("s", "use the alpha skill");
        assert!(text.starts_with("Use the alpha skill for this.") && text.len() < 400, "{header}: {text}");
    }
}

#[test]
fn a_skill_that_needs_permission_is_hinted() {
    let home = injecting();
    add(&home, "alpha", "", "Steps.");
    write(&home.config.join("settings.json"), r#"{"permissions": {"ask": ["Skill(alpha)"]}}"#);
    assert!(home.prompt("s", "use the alpha skill").starts_with("Use the alpha skill for this."));
}

#[test]
fn at_most_three_skills_are_sent() {
    let home = injecting();
    ["alpha", "bravo", "delta", "gamma"].iter().for_each(|name| add(&home, name, "", &format!("Do {name}.")));
    let text = home.prompt("s", "use the alpha skill, the bravo skill, the delta skill and the gamma skill");
    assert_eq!(text.matches("Base directory").count(), 3, "{text}");
}

#[test]
fn what_passes_the_hosts_limit_is_hinted_and_never_cut() {
    let home = injecting();
    ["alpha", "bravo"].iter().for_each(|name| add(&home, name, "", &(format!("{name} ").repeat(1000) + "END")));
    let session = Session::new(&home, "s");
    let both = session.say("use the alpha skill and the bravo skill");
    assert_eq!((both.matches("END").count(), both.matches(" skill for this.").count()), (1, 1));
    assert_has(&session.say("use the alpha skill and the bravo skill"), "END");
    let again = session.start("compact");
    assert_eq!(again.matches("END").count(), 1);
    assert_has(&again, "In use before the compaction: ");
    assert!(both.len().max(again.len()) <= 10_000);
}
