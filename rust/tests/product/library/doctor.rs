//! `--doctor` names each fault, with its fix.

use super::plugins::Kit;
use super::{document, skill, MANUAL};
use crate::home::{finish, write, Home};

/// The report holds `problem`, and the next fix after it holds `fix`.
#[track_caller]
fn check(report: &str, problem: &str, fix: &str) {
    let (_, rest) = report.split_once(problem).unwrap_or_else(|| panic!("no {problem:?} in\n{report}"));
    let given = rest.lines().find(|line| line.starts_with("    fix: ")).unwrap_or("");
    assert!(given.contains(fix), "{problem:?} is followed by {given:?}");
}

fn report(home: &Home) -> String {
    home.ok(&["--doctor"]).replace('\\', "/")
}

#[test]
fn it_reports_the_binary_the_paths_and_whether_the_hook_runs() {
    let home = Home::with_library();
    let before = finish(home.command(&["--doctor"]).env("PATH", ""), b"").out;
    for fact in [env!("CARGO_PKG_VERSION"), home.config.to_str().unwrap(), home.cache.to_str().unwrap()] {
        assert!(before.contains(fact), "{fact}");
    }
    check(&before, "no working cargo", "install Rust");
    check(&before, "the hook has never run", "/plugin install");
    home.prompt("session", "hello");
    assert!(!report(&home).contains("never"));
}

#[test]
fn it_names_what_stops_the_hook() {
    let home = Home::empty();
    write(&home.config.join("settings.json"), r#"{"disableAllHooks": true}"#);
    write(&home.project.join(".claude/settings.json"), "{\n\"a\": 1,\n}");
    write(&home.cache.join("build-failed.log"), "error");
    home.set(r#"{"threshold": "high"}"#);
    let report = report(&home);
    check(&report, "disableAllHooks", "remove it");
    check(&report, "on line 3", "mend the file");
    check(&report, "the last build failed", "build-failed.log");
    check(&report, "threshold", "the default is used");
}

#[test]
fn it_says_why_each_skill_never_fires() {
    let home = Home::empty();
    Kit::install(&home).switch(false);
    home.add_skill("same", "Is the personal one.");
    skill(home.project.join(".claude/skills/same"), "");
    skill(home.config.join("skills/typed"), MANUAL);
    let texts = [
        ("bare", "Only a body.".into()),
        ("late", format!("\n{}", document("Starts late.", ""))),
        ("broken", document("Is broken.", "tags: [a\n  : }\n")),
        ("pasted", "---\ndescription:\u{a0}Has a hard space.\n---\n".into()),
        ("long", document(&"word ".repeat(400), "")),
    ];
    texts.iter().for_each(|(name, text)| write(&home.skill_path(name), text));
    let report = report(&home);
    check(&report, "kit@market is disabled", "enable it");
    check(&report, "same/SKILL.md: shadowed by", "rename");
    check(&report, "typed/SKILL.md: manual only", "disable-model-invocation");
    check(&report, "bare/SKILL.md: its description is missing", "description:");
    check(&report, "late/SKILL.md: its frontmatter is not seen", "first line");
    check(&report, "broken/SKILL.md: its frontmatter is invalid", "indentation");
    check(&report, "pasted/SKILL.md: its frontmatter is invalid", "plain spaces");
    check(&report, "long/SKILL.md: its description is cut", "shorten");
    assert!(home.ok(&["--list"]).contains("5 descriptions missing, cut or invalid"));
}

#[test]
fn what_was_chosen_is_no_finding() {
    let home = Home::empty();
    let count = || report(&home).lines().last().unwrap().to_owned();
    let before = count();
    Kit::install(&home).switch(false);
    skill(home.config.join("skills/typed"), MANUAL);
    write(&home.config.join("skills/.git/HEAD"), "");
    skill(home.config.join("skills/synced/from-account"), "");
    assert_eq!(count(), before);
}

#[test]
fn alike_skills_are_named_together() {
    let home = Home::empty();
    home.add_skill("merge-a", "Merge, split and rotate PDF documents.");
    home.add_skill("merge-b", "Rotate, merge and split your PDF documents.");
    home.add_skill("merge-c", "Split, rotate and merge PDF documents quickly.");
    home.add_skill("scanner", "Read the text of scanned PDF documents.");
    check(&report(&home), "  merge-a, merge-b, merge-c: nearly the same", "sets it apart");
}

#[test]
fn it_estimates_the_descriptions_that_the_host_drops() {
    let home = Home::empty();
    assert!(report(&home).contains("every description fits"));
    write(&home.config.join("settings.json"), "{}");
    (100..300).for_each(|number| home.add_skill(&format!("skill-number{number}"), &"x".repeat(300)));
    let loss = "about 134 of 200 descriptions with a 1M-token model, and about 200 of 200 descriptions with a 200k";
    check(&report(&home), loss, "catalog");
    let raised = finish(home.command(&["--doctor"]).env("SLASH_COMMAND_TOOL_CHAR_BUDGET", "90000"), b"");
    assert!(raised.out.contains("every description fits"));
}
