//! Files as the first release wrote them. Every later release must open them, so `v1/` never changes.

use crate::home::{write, Home};
use crate::hooks::client::{assert_has, count, stats, stored, uses, Session, RITUAL};

const FILES: [(&str, &str); 6] = [
    ("concepts.txt", include_str!("v1/concepts.txt")),
    ("events.tsv", include_str!("v1/events.tsv")),
    ("learned.tsv", include_str!("v1/learned.tsv")),
    ("offers.tsv", include_str!("v1/offers.tsv")),
    ("settings.json", include_str!("v1/settings.json")),
    ("taught.tsv", include_str!("v1/taught.tsv")),
];
const HABIT: &str = "prepare the quarterly invoice numbers for the board meeting";

/// The files as they were written, and as a Windows editor saves them.
fn homes() -> [Home; 2] {
    let savers: [fn(&str) -> String; 2] =
        [str::to_owned, |text| format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n"))];
    savers.map(|save| {
        let home = Home::with_library();
        FILES.iter().for_each(|(name, text)| write(&home.data.join(name), save(text)));
        home
    })
}

#[test]
fn the_log() {
    for home in homes() {
        let report = stats(&home);
        let keys = "suggestions offered followed invocations injections catalogs misses judge_calls judge_failures skipped_rows";
        assert_eq!(keys.split(' ').map(|key| count(&report, key)).collect::<Vec<_>>(), [2, 3, 2, 3, 1, 1, 2, 2, 1, 0]);
        assert_eq!([report.text_at("from"), report.text_at("to")], ["2026-12-10", "2026-12-21"]);
        assert!(report.get("skills").items().iter().any(|skill| skill.text_at("name") == "a,b"));
    }
}

#[test]
fn settings_lessons_and_concepts() {
    for home in homes() {
        let run = home.run(&["--query", "start a team", "--skill", "team"]);
        assert_eq!(run.err, "");
        assert_has(&run.out, "team is muted");
        assert_eq!(home.named(RITUAL), ["pymc"]);
        assert_eq!(home.named("review this terraform plan for drift"), [""; 0]);
        assert_has(home.query("zorblify the intro").get("ranked").items()[0].text_at("name"), "humanizer");
        home.ok(&["--teach", "paint the fence", "--skill", "tdd"]);
        assert_has(&home.ok(&["--test"]), "3 taught cases");
    }
}

#[test]
fn what_was_learned_and_counted() {
    for home in homes() {
        assert_has(&home.ok(&["--query", HABIT, "--skill", "pymc"]), "used after similar prompts");
        for session in [Session::past(&home, "a"), Session::past(&home, "b").of_an_old_client()] {
            session.say(HABIT);
            session.call("pymc");
        }
        assert_has(&home.ok(&["--learn"]), "Found 2 invocations, of which 0 new.");
        Session::new(&home, "c").call("pymc");
        assert_eq!(uses(&home, "pymc"), 3.0);
        assert_has(&stored(&home, "learned.tsv"), "board:2.00");
    }
}

#[test]
fn ignored_offers() {
    for home in homes() {
        assert_has(&home.ok(&["--query", "speed up these slow SQL queries with indexes"]), "often ignored");
        assert!(!home.ok(&["--query", "write a helm chart for kubernetes"]).contains("often ignored"));
    }
}
