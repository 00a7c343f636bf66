//! `--test`.

use crate::home::{write, Home};
use crate::hooks::client::{append, assert_has, taught_home, teach};
use std::fs;

#[test]
fn it_passes_on_an_empty_library() {
    let out = Home::empty().ok(&["--test"]);
    assert_eq!(out, "ok: 0 skills found by name, 8 chatter prompts silent, 0 with copies collapsed, 0 taught cases\n");
}

#[test]
fn it_counts_skills_copies_and_taught_cases() {
    let home = taught_home();
    let skills = fs::read_dir(home.config.join("skills")).unwrap().count() + 1;
    write(&home.skill_path("tdd-copy"), fs::read(home.skill_path("tdd")).unwrap());
    teach(&home, "review this terraform plan", "none");
    home.ok(&["--mute", "vitest"]);
    let out = home.ok(&["--test"]);
    assert_has(&out, &format!("ok: {skills} skills found by name"));
    assert!(out.ends_with(" 2 taught cases\n") && !out.contains(" 0 with copies"), "{out}");
}

#[test]
fn it_prints_each_failure_and_exits_1() {
    let home = taught_home();
    append(&home.data.join("taught.tsv"), "vitest\tuse the tdd skill\nof-another-project\tdeploy it\n");
    let run = home.run(&["--test"]);
    assert_eq!((run.code, &*run.out), (Some(1), "FAIL \"use the tdd skill\": wanted vitest, got tdd\n"));
    assert_has(&run.err, "1 case failed");
    assert_has(&run.err, "not indexed here: lessons for of-another-project");
}
