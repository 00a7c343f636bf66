//! A lesson carries to prompts like it, and no further.

use crate::home::Home;

#[track_caller]
fn check((taught, skill): (&str, &str), cases: &[(&str, &[&str])]) {
    let home = Home::with_library();
    home.ok(&["--teach", taught, "--skill", skill]);
    for (prompt, expected) in cases {
        assert_eq!(home.named(prompt), *expected, "{prompt:?} after {taught:?}");
    }
}

#[test]
fn a_lesson_needs_more_than_one_ordinary_word() {
    check(
        ("get this ready for friday", "last-tag"),
        &[("can you get it ready by friday", &["last-tag"]), ("is it friday", &[]), ("are you ready?", &[])],
    );
}

#[test]
fn a_word_of_the_users_own_carries_a_lesson() {
    check(("zorblify the report", "pymc"), &[("zorblify these", &["pymc"]), ("print the report", &[])]);
}

#[test]
fn a_lesson_leaves_the_rest_of_a_prompt_its_skill() {
    let prompt = "shrink the container image and get the Dockerfile ready for friday";
    let home = Home::with_library();
    home.ok(&["--teach", "get this ready for friday", "--skill", "last-tag"]);
    assert!(home.named(prompt).contains(&"docker-images".to_owned()));
}

#[test]
fn no_skill_holds_only_with_the_word_that_set_it_apart() {
    check(
        ("write a Dockerfile for my homework", "none"),
        &[("my homework needs a Dockerfile", &[]), ("write a Dockerfile", &["docker-images"])],
    );
}

#[test]
fn politeness_does_not_hide_a_lesson() {
    check(("do the thing", "pymc"), &[("Do the thing, please!", &["pymc"]), ("do the other", &[])]);
}
