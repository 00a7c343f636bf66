//! Bad input and a hostile machine. The hook exits 0, and the user's data stays whole.

use super::client::{assert_has, count, prompt_event, stats, taught_home, RITUAL};
use crate::home::{finish, tree, write, Home};
use std::process::{Command, Stdio};

/// The binary, run after a line of shell such as a `ulimit`.
#[cfg(unix)]
fn after(home: &Home, setup: &str, arguments: &[&str]) -> Command {
    let mut shell = home.program("sh");
    shell.args(["-c", &format!(r#"{setup}; exec "$0" "$@""#), env!("CARGO_BIN_EXE_skill-matcher")]).args(arguments);
    shell
}

fn within_a_gigabyte(home: &Home, arguments: &[&str]) -> Command {
    #[cfg(target_os = "linux")]
    return after(home, "ulimit -v 1000000", arguments);
    #[cfg(not(target_os = "linux"))]
    home.command(arguments)
}

#[test]
fn input_that_is_no_event_draws_silence() {
    let (home, event) = (Home::with_library(), prompt_event("s", "use the tdd skill"));
    let odd = [
        "null",
        "[]",
        r#"{"hook_event_name": "UserPromptSubmit", "prompt": 7}"#,
        r#"{"hook_event_name": "PostToolUse", "tool_name": "Skill", "tool_input": []}"#,
        r#"{"hook_event_name": "UserPromptExpansion"}"#,
        r#"{"hook_event_name": "FromTheFuture", "prompt": "use the tdd skill"}"#,
    ];
    let large = ["[".repeat(1 << 20), r#"{"a":"#.repeat(1 << 20), format!("[{}0]", "0,".repeat(4_000_000))];
    let cut = (0..event.len()).step_by(7).map(|end| &event[..end]);
    let huge = prompt_event("s", &"use the tdd skill. ".repeat(5_500_000));
    for input in
        cut.chain(odd.map(str::as_bytes)).chain(large.iter().map(String::as_bytes)).chain([&[0xff, 0][..], &huge])
    {
        let run = finish(&mut within_a_gigabyte(&home, &["--hook"]), input);
        assert_eq!((run.code, &*run.out, &*run.err), (Some(0), "", ""));
    }
    let run = finish(&mut within_a_gigabyte(&home, &["--query", "-"]), &huge);
    assert_eq!(run.code, Some(1));
    assert_has(&run.err, "larger than 8 MB");
}

#[test]
fn an_odd_prompt_still_gets_its_hint() {
    let home = Home::with_library();
    let long = "word ".repeat(1_500_000);
    for noise in [&br"\ud83d"[..], br"\udc00\ud83d\u0041", br"\u0000\u001b[2J", b"\xff\xc3", long.as_bytes()] {
        let event = [br#"{"hook_event_name": "UserPromptSubmit", "prompt": "use the tdd skill. "#, noise, br#""}"#];
        let run = finish(&mut within_a_gigabyte(&home, &["--hook"]), &event.concat());
        assert_eq!(run.code, Some(0));
        assert_has(&run.out, "Use the tdd skill");
    }
}

#[test]
fn any_session_id_is_kept_apart_and_inside_our_folders() {
    let (home, long) = (taught_home(), "x".repeat(100_000));
    let others = |home: &Home| {
        tree(&home.root)
            .into_iter()
            .filter(|path| !path.starts_with(&home.cache) && !path.starts_with(&home.data))
            .count()
    };
    let before = others(&home);
    let ids = ["../../escape", "/", ".", "a\tb\nc", "a\\x09b", "a\0b", "CON", "会话", "A", "a", &long];
    for id in ids {
        assert_has(&home.prompt(id, RITUAL), "pymc");
        assert_eq!(home.prompt(id, RITUAL), "");
    }
    let report = stats(&home);
    assert_eq!(["sessions", "offered", "skipped_rows"].map(|key| count(&report, key)), [ids.len(), ids.len(), 0]);
    assert_eq!(others(&home), before);
}

#[cfg(unix)]
#[test]
fn any_skill_name_stays_text_everywhere() {
    use super::client::{teach, Session};
    for name in ["say \"hi\"", "it's", "back\\x41slash", "a,b", "$(id) `id`", "# hash", "naïve 名"] {
        let home = Home::empty();
        home.add_skill(name, "Paint the \u{1b}[2J fence.");
        teach(&home, RITUAL, name);
        let session = Session::new(&home, "s");
        let hint = session.say(RITUAL);
        assert!(hint.starts_with(&format!("Closest skill: {name}.\n")), "{hint}");
        session.call(name);
        assert_eq!(session.say(RITUAL), "");
        let report = stats(&home);
        assert_eq!((count(&report, "followed"), count(&report, "skipped_rows")), (1, 0));
        assert_eq!(report.get("skills").items()[0].text_at("name"), name);
        assert_eq!(home.named(RITUAL), [name]);
        let commands: [&[&str]; 5] = [
            &["--query", RITUAL, "--skill", name],
            &["--stats"],
            &["--learn"],
            &["--mute", name],
            &["--query", RITUAL, "--skill", name],
        ];
        for out in commands.map(|command| home.ok(command)) {
            assert!(!out.contains(|c: char| c.is_control() && c != '\n'), "{out:?}");
        }
        assert_eq!(home.named(RITUAL), [""; 0]);
    }
}

#[cfg(unix)]
#[test]
fn a_name_that_the_host_would_not_list_is_never_hinted_and_harms_no_output() {
    for name in ["a\tb", "new\nline", "\u{1b}[31mred"] {
        let home = Home::empty();
        home.add_skill(name, "Paint the fence.");
        assert_eq!(home.prompt("s", &format!("use the {name} skill to paint the fence")), "");
        super::client::Session::new(&home, "s").call(name);
        let report = stats(&home);
        assert_eq!((report.get("skills").items()[0].text_at("name"), count(&report, "skipped_rows")), (name, 0));
        for command in [&["--stats"][..], &["--learn"], &["--mute", name], &["--unmute", name]] {
            let run = home.run(command);
            assert!(!(run.out + &run.err).contains(|c: char| c.is_control() && c != '\n'), "{command:?}");
        }
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_costs_no_hint_and_none_of_the_users_data() {
    use super::client::{stored, Session};
    let home = taught_home();
    home.set(r#"{"threshold": 0.4}"#);
    Session::new(&home, "s").call("tdd");
    Session::past(&home, "past").call("vitest");
    std::fs::remove_dir_all(&home.cache).unwrap();
    let files = || ["taught.tsv", "learned.tsv", "settings.json", "events.tsv"].map(|name| stored(&home, name));
    let before = files();
    let call = br#"{"hook_event_name": "UserPromptExpansion", "session_id": "t", "command_name": "pymc"}"#;
    let full = |arguments: &[&str], input: &[u8]| finish(&mut after(&home, "ulimit -f 0", arguments), input);
    assert_has(&full(&["--query", RITUAL], b"").out, "Closest skill: pymc");
    assert_has(&full(&["--hook"], &prompt_event("t", RITUAL)).out, "Closest skill: pymc");
    assert_eq!(full(&["--hook"], call).code, Some(0));
    for command in [&["--teach", "paint it", "--skill", "tdd"][..], &["--mute", "tdd"], &["--learn"]] {
        let run = full(command, b"");
        assert_eq!(run.code, Some(1));
        assert_has(&run.err, "free space");
    }
    assert_eq!(files(), before);
    assert!(tree(&home.root).iter().all(|path| !path.to_string_lossy().ends_with(".tmp")));
}

#[test]
fn a_home_that_cannot_be_written_still_gets_hints() {
    // A file in a folder's place refuses writes even to root.
    let home = Home::with_library();
    write(&home.cache, "");
    write(&home.data, "");
    assert_has(&home.prompt("s", "use the tdd skill"), "Use the tdd skill");
    assert_eq!(home.named("use the tdd skill"), ["tdd"]);
    let run = home.run(&["--mute", "tdd"]);
    assert_eq!(run.code, Some(1));
    assert_has(&run.err, "cannot write");
}

#[test]
fn with_no_home_the_hook_is_silent_and_a_command_says_why() {
    let home = Home::with_library();
    let run = finish(home.command(&["--hook"]).env_remove("HOME"), &prompt_event("s", "use the tdd skill"));
    assert_eq!((run.code, &*run.out), (Some(0), ""));
    let run = finish(home.command(&["--stats"]).env_remove("HOME"), b"");
    assert_eq!(run.code, Some(1));
    assert_has(&run.err, "set HOME");
    let run = finish(home.command(&["--hook"]).env("HOME", home.root.join("gone")), &prompt_event("s", "hi"));
    assert_eq!((run.code, &*run.out, &*run.err), (Some(0), "", ""));
}

#[test]
fn a_closed_pipe_is_a_normal_ending() {
    use std::io::Write;
    let home = Home::with_library();
    for arguments in [&["--hook"][..], &["--query", "-"]] {
        let piped = Stdio::piped;
        let mut child = home.command(arguments).stdin(piped()).stdout(piped()).stderr(piped()).spawn().unwrap();
        drop(child.stdout.take());
        child.stdin.take().unwrap().write_all(&prompt_event("s", "please use the tdd skill now")).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
    assert_eq!(count(&stats(&home), "suggestions"), 1);
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_cannot_be_written_fails_a_command_but_not_the_hook() {
    let home = Home::with_library();
    let run = finish(&mut after(&home, "exec > /dev/full", &["--query", "hi"]), b"");
    assert_eq!(run.code, Some(1));
    assert_has(&run.err, "cannot write the output");
    let run = finish(&mut after(&home, "exec > /dev/full", &["--hook"]), &prompt_event("s", "use the tdd skill"));
    assert_eq!(run.code, Some(0));
}

#[test]
fn input_that_never_ends_does_not_hang_the_hook() {
    let home = Home::empty();
    let mut child = home.command(&["--hook"]).stdin(Stdio::piped()).spawn().unwrap();
    let _open = child.stdin.take();
    assert_eq!(child.wait().unwrap().code(), Some(0));
}
