//! `--learn`.

use super::fails;
use crate::home::{write, Home};
use crate::hooks::client::{append, assert_has, stored, taught_home, uses, Session, RITUAL};
use std::fs;

#[test]
fn with_no_transcripts_it_says_where_it_looked() {
    assert_has(&Home::empty().ok(&["--learn"]), "No transcripts yet in ");
}

#[test]
fn it_reports_what_it_found_and_counts_nothing_twice() {
    let home = taught_home();
    let session = Session::past(&home, "s");
    session.say(RITUAL);
    session.say("use the tdd skill");
    session.call("tdd");
    session.say("thanks");
    session.say("go on");
    let expected = "Read 4 prompts in 1 transcript.\nFound 1 invocation, of which 1 new.\n\n\
        Voices that they would draw\n  silent    50%\n  closest   25%\n  two-fit   0%\n  decisive  25%\n\n\
        Skills that fitted but were never invoked\n  pymc  1 prompt\n";
    let run = home.run(&["--learn"]);
    assert_eq!((&*run.out, &*run.err), (expected, ""));
    session.say("mock the clock");
    session.call("vitest");
    // A forked session starts as a copy.
    fs::copy(home.transcript("s"), home.transcript("fork")).unwrap();
    assert_has(&home.ok(&["--learn"]), "Found 4 invocations, of which 1 new.");
    assert_has(&home.ok(&["--learn"]), "of which 0 new.");
    assert_eq!([uses(&home, "tdd"), uses(&home, "vitest")], [1.0; 2]);
}

#[test]
fn it_learns_typed_skills_but_not_refused_calls_or_the_clients_own_commands() {
    let home = Home::with_library();
    let session = Session::past(&home, "s");
    session.say("plot the sales");
    session.call_in_vain("tdd");
    session.call_in_vain("invented");
    session.type_command("dataviz", "");
    session.type_command("compact", "keep the notes");
    session.type_command("pymc", "fit the budget");
    // How the client records a typed skill that forks.
    session.say("/review the parser");
    assert_has(&home.ok(&["--learn"]), "Read 1 prompt in 1 transcript.\nFound 3 invocations");
    let learned = stored(&home, "learned.tsv");
    let rows: Vec<&str> = learned.lines().filter(|row| row.starts_with("skill\t")).collect();
    assert_eq!(rows.len(), 3);
    for (row, (skill, word)) in rows.iter().zip([("dataviz", "plot:"), ("pymc", "budget:"), ("review", "parse")]) {
        assert!(row.contains(skill) && row.contains(word), "{row}");
    }
}

#[test]
fn lines_that_cannot_be_read_are_skipped() {
    let home = Home::with_library();
    let overlong = format!(r#"{{"type": "user", "message": {{"content": "{}"}}}}"#, "x".repeat(9 << 20));
    let aside = r#"{"type": "user", "isMeta": true, "message": {"content": "Base directory for this skill"}}"#;
    for line in
        [&b"not json"[..], b"\xff\xfe", br#"{"type": "user", "mess"#, overlong.as_bytes(), aside.as_bytes(), b""]
    {
        append(&home.transcript("s"), [line, b"\r\n"].concat());
    }
    let session = Session::past(&home, "s");
    session.say("mock the clock");
    session.call("vitest");
    let out = home.ok(&["--learn"]);
    assert_has(
        &out,
        "Read 1 prompt in 1 transcript.\nFound 1 invocation, of which 1 new.\nSkipped 4 unreadable lines.",
    );
}

#[test]
fn a_learned_file_that_cannot_be_parsed_is_never_overwritten() {
    let home = taught_home();
    for (text, cause) in
        [("skill-matcher learned\tv2\n", "line 1"), ("skill-matcher learned\tv1\nskill\ttdd\tmany\n", "line 2")]
    {
        write(&home.data.join("learned.tsv"), text);
        let session = Session::new(&home, cause);
        assert_has(&session.say(RITUAL), "pymc");
        session.call("pymc");
        fails(&home, &["--learn"], cause);
        fails(&home, &["--test"], cause);
        assert_eq!(stored(&home, "learned.tsv"), text);
    }
}
