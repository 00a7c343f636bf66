//! The example skills do what a first try with them expects.

use super::{names_in, repository};
use crate::home::{json, Home};
use skill_matcher::format::json::Json;

const FOLDER: &str = "rust/examples/skills";

fn run(arguments: &[&str]) -> Json<'static> {
    let folder = repository().join(FOLDER);
    json(&Home::empty().ok(&[arguments, &["--json", "--skills", folder.to_str().unwrap()]].concat()))
}

#[track_caller]
fn check(prompt: &str, expected: &[&str]) {
    let answer = run(&["--query", prompt]);
    let mut named: Vec<&str> = answer.get("named").texts().collect();
    named.sort();
    assert_eq!(named, expected, "prompt: {prompt:?}");
}

#[test]
fn every_example_is_indexed() {
    let list = run(&["--list"]);
    let mut listed: Vec<&str> = list.get("skills").items().iter().map(|skill| skill.text_at("name")).collect();
    listed.sort();
    assert_eq!(listed, names_in(&repository().join(FOLDER)));
}

#[test]
fn plain_requests_find_their_example() {
    check("fill in this PDF form", &["pdf-forms"]);
    check("write a commit message for the staged changes", &["commit-messages"]);
    check("fill in these PDFs", &["pdf-forms"]);
    check("this Postgres query is slow", &["sql-tuning"]);
    check("check this page for WCAG accessibility", &["accessibility-audit"]);
    check("write unit tests for the edge cases", &["jest-tests", "pytest-tests"]);
    check("thanks, looks good", &[]);
}
