//! `build.sh`, run by SessionStart.

use super::checkout::{wait_until, Checkout};
use crate::home::{finish, write};
use std::fs;
use std::path::Path;

#[track_caller]
fn check_told_once(checkout: &Checkout, variables: &[(&str, &Path)], expected: &str) {
    // What the background build finds late is told by a later session.
    let mut messages = (0..100).map(|_| checkout.start_session(variables));
    let message = messages.find(|message| !message.is_empty()).unwrap_or_default();
    assert!(message.contains(expected), "{expected:?} is not in {message:?}");
    assert_eq!(checkout.start_session(variables), "");
}

#[test]
fn the_build_goes_on_behind_the_session_while_the_old_binary_serves() {
    let checkout = Checkout::new();
    checkout.build();
    checkout.edit("src/main.rs", "two");
    write(&checkout.fake("hold"), "");
    assert_eq!(checkout.start_session(&[]), "");
    wait_until(|| checkout.builds().len() == 2);
    assert_eq!(checkout.serving(), "one");

    checkout.release();
    let project = format!("{}\n", checkout.home.project.canonicalize().unwrap().display());
    wait_until(|| fs::read_to_string(checkout.fake("refreshed")).is_ok_and(|folder| folder == project));
    assert_eq!(checkout.serving(), "two");
}

#[test]
fn a_version_that_was_built_before_serves_at_once() {
    let checkout = Checkout::new();
    checkout.build();
    checkout.edit("src/main.rs", "two");
    checkout.build();
    checkout.edit("src/main.rs", "one");
    assert_eq!(checkout.start_session(&[]), "");
    assert_eq!((checkout.serving().as_str(), checkout.builds().len()), ("one", 2));
}

#[test]
fn a_missing_toolchain_is_told_once_and_its_arrival_noticed() {
    let checkout = Checkout::without_cargo();
    check_told_once(&checkout, &[], "Install Rust from https://rustup.rs");
    checkout.add_cargo(".cargo/bin", "1.80.0");
    assert_eq!(checkout.start_session(&[]), "");
    wait_until(|| checkout.fake("refreshed").exists());
    assert_eq!(checkout.serving(), "one");
}

#[test]
fn a_problem_that_was_mended_is_not_told() {
    let checkout = Checkout::without_cargo();
    assert_eq!(checkout.run().code, Some(1));
    checkout.add_cargo("tools", "1.80.0");
    let mut build = checkout.held_build();
    assert_eq!(checkout.start_session(&[]), "");
    checkout.release();
    assert!(build.wait().unwrap().success());
    wait_until(|| checkout.fake("refreshed").exists());
}

#[test]
fn an_old_toolchain_is_told_once() {
    let checkout = Checkout::without_cargo();
    checkout.add_cargo("tools", "1.70.0");
    check_told_once(&checkout, &[], "Rust 1.70 is too old");
}

#[test]
fn a_failed_build_is_told_once_with_its_log() {
    let checkout = Checkout::new();
    let cache_home = checkout.home.root.join(r#"Zoë's "odd" \n cache"#);
    write(&checkout.fake("error"), "error: no space left");
    let log = cache_home.join("skill-matcher/build-failed.log");
    check_told_once(&checkout, &[("XDG_CACHE_HOME", &cache_home)], log.to_str().unwrap());
}

#[test]
fn an_unwritable_cache_is_told_once() {
    let checkout = Checkout::new();
    let (file, notes) = (checkout.root.join("build.sh"), checkout.home.config.join("plugins/data/skill-matcher"));
    check_told_once(&checkout, &[("XDG_CACHE_HOME", &file), ("CLAUDE_PLUGIN_DATA", &notes)], "cannot write in");
}

#[test]
fn the_bash_tool_gets_the_command_on_its_path_once() {
    let checkout = Checkout::new();
    let (cache_home, file) = (checkout.home.root.join("it's $HOME `and` \\ more"), checkout.home.root.join("env.sh"));
    let variables = [("XDG_CACHE_HOME", cache_home.as_path()), ("CLAUDE_ENV_FILE", &file)];
    assert_eq!(finish(checkout.script().envs(variables), b"").code, Some(0));
    write(&file, "OTHER=kept");
    for _ in 0..2 {
        assert_eq!(checkout.start_session(&variables), "");
    }
    assert_eq!(fs::read_to_string(&file).unwrap().lines().count(), 2);
    let run = finish(checkout.shell().args(["-c", r#". "$0"; echo "$OTHER"; skill-matcher"#]).arg(&file), b"");
    assert_eq!((run.out.as_str(), run.err.as_str()), ("kept\none\n", ""));
}

#[test]
fn a_judges_session_is_left_alone() {
    let checkout = Checkout::new();
    let file = checkout.home.root.join("env.sh");
    assert_eq!(checkout.start_session(&[("SKILL_MATCHER_JUDGING", Path::new("1")), ("CLAUDE_ENV_FILE", &file)]), "");
    assert!(!checkout.home.cache.exists() && !file.exists());
}
