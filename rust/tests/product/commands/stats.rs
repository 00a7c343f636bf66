//! `--stats`.

use crate::home::{json, skill_text, write, Home};
use crate::hooks::client::{append, assert_has, count, stats, taught_home, Session, RITUAL};

/// Adds a row, given as its kind, session, how, skills, probabilities and rank.
fn log(home: &Home, row: &str) {
    let mut columns: Vec<&str> = row.split(' ').collect();
    columns.resize(6, "");
    let row = format!("2020-03-01T10:00:00Z\t{}\t0.50\t0badcafe\t\tv1\n", columns.join("\t"));
    append(&home.data.join("events.tsv"), row);
}

#[test]
fn with_no_log_it_says_where_the_log_will_be() {
    let home = Home::empty();
    let out = home.ok(&["--stats"]);
    assert!(out.starts_with("No log yet") && out.ends_with("events.tsv\n"), "{out}");
    assert_eq!(count(&stats(&home), "suggestions"), 0);
}

#[test]
fn a_skill_is_followed_only_if_invoked_later_in_the_session_that_offered_it() {
    let home = Home::empty();
    write(&home.skill_path("pdf"), skill_text("forms", "Fill in PDF forms."));
    home.add_skill("idle", "Never used.");
    for row in [
        "suggested a closest pdf 0.60",
        "suggested a decisive pdf 0.90",
        "invoked a model forms",
        "invoked a model pdf",
        "invoked b user tdd",
        "missed b unhinted tdd 0.31 2",
        "suggested b two-fit tdd,pdf 0.60,0.55",
        "invoked c subagent pdf",
    ] {
        log(&home, row);
    }
    let expected = "\
suggestions 3 (closest 1, two-fit 1, decisive 1)
skills named 2
invocations 4 (model 2, typed 1, subagents 1)
followed 1 of 3 (33%)
covering 2020-03-01 to 2020-03-01
sessions 3 (1.00 hints each)

Skills
  skill  offered  followed  invoked  injected
  pdf    2        1         3        0
  tdd    1        0         1        0

Follow rate by voice
  closest  1 of 1  100%
  two-fit  0 of 2  0%

Misses: named, or invoked with no hint
  tdd  1 time  last ranked 2 at 0.31
";
    let out = home.ok(&["--stats"]);
    assert_eq!(out.split("\nWhat to do next").next(), Some(expected));
    assert_has(&out, "never used  idle\n");
    let report = stats(&home);
    let keys = ["suggestions", "skills_named", "invocations", "followed", "offered", "sessions", "misses"];
    assert_eq!(keys.map(|key| count(&report, key)), [3, 2, 4, 1, 3, 3, 1]);
}

#[test]
fn since_leaves_out_older_rows() {
    let home = taught_home();
    log(&home, "suggested old closest tdd 0.60");
    let session = Session::new(&home, "s");
    session.say(RITUAL);
    session.call("pymc");
    assert_has(&home.ok(&["--stats"]), "followed 1 of 2 (50%)");
    assert_has(&home.ok(&["--stats", "--since", "7"]), "followed 1 of 1 (100%)");
}

#[test]
fn torn_and_foreign_rows_are_counted_and_skipped() {
    let home = Home::empty();
    log(&home, "teleported s x tdd");
    log(&home, "suggested s shouted tdd 0.90");
    append(&home.data.join("events.tsv"), b"time,kind\n\xff\xfe\n\n2020-03-01T10:00:00Z\tinvoked\ts\tmodel\ttd\n");
    log(&home, "invoked s model tdd");
    let out = home.ok(&["--stats"]);
    assert_has(&out, "skipped 5 unreadable rows");
    assert_has(&out, "invocations 1 ");
}

#[test]
fn a_skill_that_nags_is_named_until_it_is_muted() {
    let home = Home::with_library();
    (0..5).for_each(|session| log(&home, &format!("suggested {session} closest team 0.60")));
    assert_has(&home.ok(&["--stats"]), "team; silence one with --mute NAME");
    home.ok(&["--mute", "team"]);
    assert_eq!(stats(&home).get("nagging"), &json("[]"));
}

#[test]
fn a_threshold_is_recommended_once_there_is_evidence() {
    // How many weak hints were ignored, strong hints followed, and skills narrowly missed.
    for (ignored, followed, missed, advised) in
        [(20, 20, 0, None), (40, 40, 0, Some(0.6)), (0, 60, 0, Some(0.5)), (0, 60, 10, Some(0.4))]
    {
        let home = Home::empty();
        home.set(r#"{"threshold": 0.5}"#);
        (0..ignored).for_each(|session| log(&home, &format!("suggested i{session} closest team 0.57")));
        for session in 0..followed {
            log(&home, &format!("suggested f{session} decisive tdd 0.85"));
            log(&home, &format!("invoked f{session} model tdd"));
        }
        (0..missed).for_each(|session| log(&home, &format!("missed m{session} unhinted pdf 0.45 1")));
        assert_eq!(stats(&home).get("recommended_threshold").number(), advised);
    }
}
