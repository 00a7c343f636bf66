//! Each kind of fault that users of skill matchers report. A new miss is one more line in `cases.jsonl`.

use crate::home::{json, Home};

#[track_caller]
fn check(kind: &str) {
    let home = Home::with_library();
    let cases = include_str!("../../fixtures/cases.jsonl").lines().map(json);
    let cases: Vec<_> = cases.filter(|case| case.text_at("kind") == kind).collect();
    assert!(!cases.is_empty(), "no case of the kind {kind:?}");
    for case in cases {
        let (prompt, named) = (case.text_at("prompt"), home.named(case.text_at("prompt")));
        let names_any = |key: &str| case.get(key).texts().any(|name| named.iter().any(|own| own == name));
        assert!(names_any("want") || case.get("want").items().is_empty(), "{prompt:?} missed, and drew {named:?}");
        assert!(!names_any("not"), "{prompt:?} drew a banned skill: {named:?}");
        assert!(named.is_empty() || case.get("silent").flag() == Some(false), "{prompt:?} drew {named:?}");
    }
}

#[test]
fn requests_are_caught() {
    ["plain request", "other words", "rare name in a long sentence", "named skill"].into_iter().for_each(check);
}

#[test]
fn spellings_are_met() {
    ["abbreviation", "typo", "symbols in a word", "accents"].into_iter().for_each(check);
}

#[test]
fn other_languages_are_read() {
    ["no spaces between words", "another language"].into_iter().for_each(check);
}

#[test]
fn what_asks_for_nothing_draws_silence() {
    ["chatter", "off topic", "machine message", "typed command"].into_iter().for_each(check);
}

#[test]
fn a_word_that_is_only_there_is_not_enough() {
    ["everyday word as a name", "inside a word", "quoted text", "path or identifier", "pasted text"]
        .into_iter()
        .for_each(check);
}

#[test]
fn what_is_ruled_out_stays_out() {
    ["negation", "the skill's own exclusion"].into_iter().for_each(check);
}
