//! What the host's listing in a transcript adds to the disk.

use super::plugins::Kit;
use super::{document, field, hints_in, new_session, quoted, remove, settle, skill, GATED};
use crate::home::{finish, json, write, Home};
use skill_matcher::format::json::Json;
use skill_matcher::format::json_out::{list, object};
use std::fs;

/// A transcript's line. Each entry is written as the host shows it: `name (alias): description`.
pub fn line(is_whole: bool, entries: &[&str]) -> String {
    let content = entries.iter().map(|entry| format!("- {entry}")).collect::<Vec<_>>().join("\n");
    let names = entries.iter().map(|entry| entry.split(' ').next().unwrap().trim_end_matches(':'));
    let attachment = object([
        ("type", "skill_listing".into()),
        ("content", content.into()),
        ("isInitial", Json::Bool(is_whole)),
        ("names", list(names)),
        ("digests", list(entries.iter().copied())),
    ]);
    format!("{}\n", object([("attachment", attachment), ("type", "attachment".into())]))
}

struct Session<'a>(&'a Home, String);

impl Session<'_> {
    fn with<'a>(home: &'a Home, text: &str) -> Session<'a> {
        let session = Session(home, new_session());
        session.append(text);
        session
    }

    fn append(&self, text: &str) {
        let path = self.0.transcript(&self.1);
        write(&path, fs::read_to_string(&path).unwrap_or_default() + text);
    }

    #[track_caller]
    fn hints(&self, name: &str) -> bool {
        hints_in(self.0, &self.1, name)
    }
}

#[test]
fn a_listed_skill_with_no_file_is_hinted_in_its_session_alone() {
    let home = Home::empty();
    let session = Session::with(&home, &line(true, &["dev:pack (dev:zipper): Packs &lt;files&gt;.", "added-dir"]));
    let hint = home.prompt(&session.1, "use the zipper skill");
    assert!(hint.contains("Use the dev:pack skill") && hint.contains("Packs <files>."), "{hint}");
    assert!(session.hints("added-dir"));
    assert!(!Session::with(&home, "").hints("added-dir"));
}

#[test]
fn a_resumed_session_forgets_what_the_host_loaded_on_the_way() {
    let home = Home::empty();
    let session = Session::with(&home, &(line(true, &["from-the-start"]) + &line(false, &["activated"])));
    assert!(session.hints("activated"));
    home.hook("SessionStart", &session.1, vec![("source", "resume".into())]);
    assert_eq!([session.hints("activated"), session.hints("from-the-start")], [false, true]);
}

#[test]
fn a_later_session_gets_the_edited_description() {
    let home = Home::empty();
    for description in ["Packs boxes.", "Packs crates."] {
        let session = Session::with(&home, &line(true, &[&format!("dev:pack: {description}")]));
        assert!(home.prompt(&session.1, "use the dev:pack skill").contains(description));
    }
}

#[test]
fn the_listing_gives_the_real_bundled_set() {
    let home = Home::empty();
    write(&home.config.join("settings.json"), "{}");
    assert!(Session::with(&home, "").hints("security-review"));
    let session = Session::with(&home, &line(true, &["brand-new: Came with an update."]));
    assert_eq!([session.hints("security-review"), session.hints("brand-new")], [false, true]);
}

#[test]
fn a_paths_skill_is_hinted_once_the_host_activates_it() {
    let home = Home::empty();
    skill(home.config.join("skills/rust-style"), GATED);
    let session = Session::with(&home, &line(true, &["other-skill"]));
    assert!(!session.hints("rust-style"));
    let activation = line(false, &["rust-style: Does a job."]);
    session.append(&activation[..100]);
    assert!(!session.hints("rust-style"));
    session.append(&activation[100..]);
    assert_eq!([session.hints("rust-style"), session.hints("other-skill")], [true, true]);
    assert!(!Session::with(&home, &line(true, &["other-skill"])).hints("rust-style"));
}

#[test]
fn a_nested_folder_is_read_from_disk_once_the_host_has_loaded_it() {
    let home = Home::empty();
    let folder = home.project.join("web/.claude/skills");
    home.add_skill("deploy", "Ships the backend.");
    write(&folder.join("page-speed/SKILL.md"), document("Makes pages fast.", ""));
    skill(folder.join("deploy"), "");
    let session = Session::with(&home, &line(true, &["deploy"]));
    assert!(!session.hints("page-speed"));
    let real = if cfg!(unix) { fs::canonicalize(&folder).unwrap() } else { folder.clone() };
    session.append(&format!("{{\"attachment\":{{\"type\":\"dynamic_skill\",\"skillDir\":{}}}}}\n", quoted(&real)));
    session.append(&line(false, &["web:deploy", "page-speed"]));
    assert!(home.prompt(&session.1, "use the page-speed skill").contains("Makes pages fast."));
    assert!(session.hints("web:deploy"));
    remove(folder.join("page-speed"));
    assert!(!session.hints("page-speed"));
}

#[test]
fn what_is_removed_or_disabled_goes_although_it_stays_listed() {
    let home = Home::empty();
    let kit = Kit::install(&home);
    home.add_skill("zebra-tamer", "Tames zebras.");
    let listing = line(true, &["zebra-tamer: Tames zebras.", "kit:lint: Does a job.", "added-dir"]);
    let check = || ["zebra-tamer", "kit:lint", "added-dir"].map(|name| Session::with(&home, &listing).hints(name));
    settle(&home);
    assert_eq!(check(), [true; 3]);
    remove(home.config.join("skills/zebra-tamer"));
    kit.switch(false);
    write(&home.project.join(".claude/settings.json"), r#"{"permissions": {"deny": ["Skill(added-dir)"]}}"#);
    assert_eq!(check(), [false; 3]);
}

#[test]
fn a_plugin_given_on_the_command_line_replaces_the_installed_one() {
    let home = Home::empty();
    Kit::install(&home);
    let session = Session::with(&home, &line(true, &["kit:draft: Is not released yet."]));
    assert_eq!([session.hints("kit:lint"), session.hints("kit:draft")], [false, true]);
}

#[test]
fn a_listing_is_found_wherever_it_lies_among_long_lines() {
    let home = Home::empty();
    for padding in (12_240..12_290).step_by(5).chain([300_000]) {
        let filler = format!("{{\"text\":\"é{}\"}}\n", "x".repeat(padding));
        let text = [filler.as_str(), &line(true, &["added-dir"]), &filler].concat();
        assert!(Session::with(&home, &text).hints("added-dir"), "{padding}");
    }
}

#[test]
fn a_changed_format_leaves_the_disk_to_decide() {
    let home = Home::empty();
    home.add_skill("zebra-tamer", "Tames zebras.");
    let usual = line(true, &["added-dir"]);
    let changes = [
        ("\"names\"", "\"skills\""),
        ("[\"added-dir\"]", "[{\"name\":\"added-dir\"}]"),
        ("\"isInitial\"", "\"initial\""),
        ("skill_listing", "skill_catalog"),
        ("{\"attachment\"", "{\"isSidechain\":true,\"attachment\""),
        ("}", ""),
    ];
    for (from, to) in changes {
        let session = Session::with(&home, &usual.replace(from, to));
        assert_eq!([session.hints("zebra-tamer"), session.hints("added-dir")], [true, false], "{to}");
    }
}

#[test]
fn a_command_in_the_bash_tool_sees_what_the_hook_sees() {
    let home = Home::empty();
    let session = Session::with(&home, &line(true, &["dev:pack: Packs files."]));
    home.prompt(&session.1, "hello");
    let run =
        |arguments: &[&str]| json(&finish(home.command(arguments).env("CLAUDE_CODE_SESSION_ID", &session.1), b"").out);
    assert_eq!(field(&run(&["--list", "--json"]), "dev:pack", "source").unwrap(), "plugin");
    assert_eq!(*run(&["--query", "use the dev:pack skill", "--json"]).get("named"), list(["dev:pack"]));
    assert_eq!(home.named("use the dev:pack skill"), [""; 0]);
}
