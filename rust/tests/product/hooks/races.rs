//! Many processes at once, and processes that are killed.

use super::client::{assert_has, count, prompt_event, stats, stored, taught_home, uses, Session, RITUAL};
use crate::home::{finish, tree, write, Home};
use skill_matcher::format::hash::mix;
use std::io::Write;
use std::process::Stdio;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{fs, thread};

#[test]
fn twenty_processes_lose_no_row_while_skills_and_the_binary_change() {
    let home = Home::with_library();
    let (binary, next) = (home.root.join("binary"), home.root.join("next"));
    // `cp` writes the copies: a file that this process has open for writing cannot be run.
    let replace_binary = || {
        assert!(home.program("cp").arg(env!("CARGO_BIN_EXE_skill-matcher")).arg(&next).status().unwrap().success());
        fs::rename(&next, &binary).unwrap();
    };
    replace_binary();
    home.ok(&["--refresh"]);
    let is_over = AtomicBool::new(false);
    let prompt = |session: String| {
        let run = finish(home.program(&binary).arg("--hook"), &prompt_event(&session, "use the tdd skill"));
        assert_eq!((run.code, &*run.err), (Some(0), ""));
        assert_has(&run.out, "Use the tdd skill");
    };
    thread::scope(|scope| {
        scope.spawn(|| {
            for round in (0..).take_while(|_| !is_over.load(Ordering::Relaxed)) {
                home.add_skill(&format!("passing-{round}"), "Here for a moment.");
                replace_binary();
                fs::remove_dir_all(home.skill_path(&format!("passing-{round}")).parent().unwrap()).unwrap();
            }
        });
        let work = |worker| scope.spawn(move || (0..10).for_each(|turn| prompt(format!("{worker}-{turn}"))));
        let outcomes: Vec<_> = (0..20).map(work).collect::<Vec<_>>().into_iter().map(|worker| worker.join()).collect();
        is_over.store(true, Ordering::Relaxed);
        assert!(outcomes.iter().all(Result::is_ok));
    });
    let report = stats(&home);
    assert_eq!(["suggestions", "misses", "skipped_rows"].map(|key| count(&report, key)), [200, 200, 0]);
}

#[test]
fn writers_at_once_lose_nothing_of_each_other() {
    let home = Home::with_library();
    let skills = ["tdd", "vitest", "dataviz", "review", "team", "workflow"];
    thread::scope(|scope| {
        for skill in skills {
            let home = &home;
            scope.spawn(move || {
                Session::new(home, skill).type_command("humanizer", "rewrite the intro");
                home.ok(&["--learn"]);
                home.ok(&["--teach", &format!("giraffe {skill}"), "--skill", "pymc"]);
                home.ok(&["--mute", skill]);
            });
        }
    });
    skills.iter().for_each(|skill| assert_has(&stored(&home, "settings.json"), skill));
    assert_eq!((uses(&home, "humanizer"), stored(&home, "taught.tsv").lines().count()), (6.0, 6));
}

#[test]
fn a_process_killed_at_any_moment_leaves_the_users_data_whole() {
    let home = taught_home();
    home.set(r#"{"mutes": ["team"]}"#);
    // A long file keeps each write going for long enough to be hit.
    let ids = (0..20_000).map(|id| format!("counted\t{id:x}\n")).collect::<Vec<_>>().concat();
    write(&home.data.join("learned.tsv"), format!("skill-matcher learned\tv1\nskill\tvitest\t7.00\tmock:7.00\n{ids}"));
    let commands: [&[&str]; 4] = [
        &["--hook"],
        &["--teach", "paint the fence", "--skill", "tdd"],
        &["--mute", "review"],
        &["--unmute", "review"],
    ];
    let mut lifetimes = [Duration::ZERO; 4];
    for round in 0..80 {
        let (which, start) = (round % 4, Instant::now());
        let mut child = home.command(commands[which]).stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
        let event =
            format!(r#"{{"hook_event_name": "UserPromptExpansion", "session_id": "{round}", "command_name": "tdd"}}"#);
        // Only the hook reads it.
        let _ = child.stdin.take().unwrap().write_all(event.as_bytes());
        if round >= 4 {
            thread::sleep(lifetimes[which] * (mix(1, round as u64) % 100) as u32 / 100);
            child.kill().unwrap();
        }
        child.wait().unwrap();
        if round < 4 {
            lifetimes[which] = start.elapsed();
        }
        assert_eq!(uses(&home, "vitest"), 7.0);
        assert_has(&stored(&home, "settings.json"), "team");
    }
    home.ok(&["--mute", "dataviz"]);
    assert!(tree(&home.data).iter().all(|path| !path.to_string_lossy().ends_with(".tmp")));
    assert_has(&home.ok(&["--test"]), "2 taught cases");
    assert_has(&home.prompt("s", RITUAL), "pymc");
    assert_eq!(count(&stats(&home), "skipped_rows"), 0);
}
