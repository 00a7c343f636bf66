//! The command in `hooks.json`, run as Claude Code runs it.

use super::commands_for;
use crate::home::{finish, json, write, Home};
use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

const PROMPT: &str = r#"{"hook_event_name":"UserPromptSubmit","session_id":"s","prompt":"use the pdf-forms skill"}"#;

fn install(cache: &Path) {
    fs::create_dir_all(cache.join("bin")).unwrap();
    symlink(env!("CARGO_BIN_EXE_skill-matcher"), cache.join("bin/skill-matcher")).unwrap();
}

#[track_caller]
fn check(home: &Home, cache_home: &Path, is_hinted: bool) {
    home.add_skill("pdf-forms", "Fill in PDF forms.");
    let mut shell = home.program("/bin/sh");
    shell.arg("-c").args(commands_for("UserPromptSubmit")).env("XDG_CACHE_HOME", cache_home);
    let run = finish(&mut shell, PROMPT.as_bytes());
    assert_eq!((run.code, run.err.as_str()), (Some(0), ""));
    if is_hinted {
        let answer = json(&run.out);
        assert!(answer.get("hookSpecificOutput").text_at("additionalContext").contains("Use the pdf-forms skill"));
    } else {
        assert_eq!(run.out, "");
    }
}

#[test]
fn the_binary_is_found_under_home() {
    let home = Home::empty();
    install(&home.cache);
    check(&home, Path::new(""), true);
}

#[test]
fn the_binary_is_found_in_a_chosen_cache() {
    let home = Home::empty();
    let cache_home = home.root.join("it's a $cache *");
    install(&cache_home.join("skill-matcher"));
    check(&home, &cache_home, true);
}

#[test]
fn without_a_binary_to_run_the_hook_is_silent() {
    let home = Home::empty();
    check(&home, Path::new(""), false);
    write(&home.cache.join("bin/skill-matcher"), "not executable");
    check(&home, Path::new(""), false);
}
