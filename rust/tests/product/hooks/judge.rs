//! `"judge"`, played by shell scripts. They run in the data folder, and leave their notes there.

use super::client::{assert_has, count, logged, prompt_event, stats, stored, Session};
use crate::home::{finish, write, Home};
use skill_matcher::format::json::Json;
use std::io::{Read, Write};
use std::process::{Command, Stdio};
use std::{fs, thread};

const PROMPT: &str = "review this terraform plan for drift";

/// `more` is further members of the settings, each after a comma.
fn set_judge(home: &Home, script: &str, more: &str) {
    home.set(&format!(r#"{{"judge": ["sh", "-c", {}]{more}}}"#, Json::from(script)));
}

fn answering(answer: &str, more: &str) -> Home {
    let home = Home::with_library();
    write(&home.data.join("answer"), answer);
    set_judge(&home, "cat > question; cat answer", more);
    home
}

/// Runs `scene` with a FIFO called `alive`, and returns once all that opened it for writing have gone.
fn until_all_have_gone(home: &Home, scene: impl FnOnce()) {
    let fifo = home.data.join("alive");
    assert!(Command::new("mkfifo").arg(&fifo).status().unwrap().success());
    let (sender, receiver) = std::sync::mpsc::channel();
    thread::spawn(move || sender.send(fs::File::open(fifo).unwrap().read_to_end(&mut Vec::new()).is_ok()));
    scene();
    assert_eq!(receiver.recv_timeout(std::time::Duration::from_secs(30)), Ok(true), "a process was left behind");
}

#[test]
fn answers_are_read_as_models_give_them() {
    let (home, chosen) = (answering("", ""), &["github-pr-workflow"][..]);
    let entry = r#"{"name": "github-pr-workflow", "probability": 0.9}"#;
    let weak = r#"{"name": "tdd", "probability": 0.1}"#;
    let quoted = Json::from(format!("```json\n[{entry}]\n```"));
    for (answer, named) in [
        (format!("[{entry}]"), chosen),
        (format!("Sure! [1] Here it is:\n```json\n[{weak},\r\n {entry}]\n```\nOtherwise it would be []."), chosen),
        (format!(r#"The format is [{{"name": "x", "probability": 1}}], so: [{entry}]"#), chosen),
        (format!(r#"{{"notes": [], "skills": [{entry}]}}"#), chosen),
        (format!(r#"{{"denials": [], "result": {quoted}, "errors": []}}"#), chosen),
        (format!("{entry}\n{weak}"), chosen),
        (format!("[{entry}, {weak},]"), chosen),
        (r#"[{"name": "GitHub PR Workflow", "probability": "90%"}]"#.into(), chosen),
        (
            r#"[{"name": "/github-pr-workflow", "probability": 85}, {"name": "tdd", "probability": "1%"}]"#.into(),
            chosen,
        ),
        (format!(r#"[{{"name": "invented", "probability": 1}}, {entry}]"#), chosen),
        (format!("[{weak}]"), &[]),
        ("None fits: []".into(), &[]),
    ] {
        write(&home.data.join("answer"), &answer);
        let result = home.query(PROMPT);
        assert_eq!(
            (result.text_at("judge"), &result.get("named").texts().collect::<Vec<_>>()[..]),
            ("ok", named),
            "{answer}"
        );
    }
    set_judge(&home, "cat; echo '[]'", "");
    assert_eq!(home.named(&format!("{PROMPT} [{entry}]")), [""; 0], "a repeated question is no answer");
}

#[test]
fn a_judge_that_fails_leaves_the_local_result_a_log_row_and_no_process() {
    for (script, timeout, cause) in [
        ("sleep 100 & sleep 100", 1000, "no answer within judge_timeout_ms"),
        ("trap '' TERM HUP INT; exec >&-; sleep 100", 1000, "no answer within judge_timeout_ms"),
        ("echo '[]'; exit 3", 20_000, "exit status: 3"),
        ("kill -s KILL $$", 20_000, "signal: 9"),
        ("yes", 20_000, "more than 1 MB"),
        ("yes '[{\"a\":' | head -c 900000", 20_000, "no list of names"),
        ("printf 'As an AI \\377\\000 {oops'", 20_000, "no list of names"),
        ("cat", 20_000, "no list of names"),
        ("sleep 100 & true", 20_000, "no list of names"),
    ] {
        let home = Home::with_library();
        let local = home.prompt("local", PROMPT);
        assert_has(&local, "terraform-review");
        set_judge(&home, &format!("exec 3> alive; {script}"), &format!(r#", "judge_timeout_ms": {timeout}"#));
        until_all_have_gone(&home, || assert_eq!(home.prompt("s", PROMPT), local, "{script}"));
        assert_eq!(logged(&home, "judged")[0][3], "failed");
        assert_has(&home.ok(&["--stats"]), cause);
    }
}

#[test]
fn a_missing_program_is_a_failure_that_doctor_shows() {
    let home = Home::with_library();
    home.set(r#"{"judge": ["no-such-judge"]}"#);
    assert_has(&home.prompt("s", PROMPT), "terraform-review");
    assert_eq!(count(&stats(&home), "judge_failures"), 1);
    assert_has(&home.run(&["--doctor"]).out, "could not be started");
}

#[test]
fn a_judge_does_not_outlive_a_hook_that_is_killed() {
    let home = Home::with_library();
    home.ok(&["--refresh"]);
    set_judge(&home, "exec 3> alive; cat > question; kill -s KILL $PPID; sleep 100", "");
    until_all_have_gone(&home, || {
        let mut hook = home.command(&["--hook"]).stdin(Stdio::piped()).spawn().unwrap();
        hook.stdin.take().unwrap().write_all(&prompt_event("s", PROMPT)).unwrap();
        assert_eq!(hook.wait().unwrap().code(), None);
    });
}

#[test]
fn the_question_holds_the_request_the_shortlist_and_for_a_follow_up_the_prompts_before() {
    let home = answering("[]", "");
    let session = Session::new(&home, "s");
    session.say(PROMPT);
    let question = stored(&home, "question");
    assert!(question.ends_with(&format!("Request:\n{PROMPT}\n")), "{question}");
    assert_has(&question, "- facturas: Generación de facturas");
    session.say("now the same for {skills} staging");
    assert_has(
        &stored(&home, "question"),
        &format!("only:\n{PROMPT}\n\nRequest:\nnow the same for {{skills}} staging"),
    );
    let rows = logged(&home, "judged");
    assert!(rows[0][3] == "ok" && rows[0][9].len() == 8 && rows[0][9] == rows[1][9], "{rows:?}");
    set_judge(&home, "cat > question; echo []", r#", "judge_candidates": 2, "mutes": ["review"]"#);
    session.say("review the docker image, the helm chart and the terraform plan");
    assert_eq!(stored(&home, "question").matches("\n- ").count(), 2);
    assert!(!stored(&home, "question").contains("- review:"));
}

#[test]
fn a_long_shortlist_goes_in_parallel_batches() {
    let home = Home::empty();
    (0..120).for_each(|number| home.add_skill(&format!("tool-{number}"), &format!("Operate machine m{number}x.")));
    // No batch answers until all three have started.
    let script = r#"cat > asked.$$; until set -- asked.*; [ $# = 3 ]; do sleep 0.05; done
        echo '[{"name": "tool-77", "probability": 0.9}]'"#;
    set_judge(&home, script, r#", "judge_candidates": 120"#);
    assert_eq!(home.named("polish the silver"), ["tool-77"]);
}

#[test]
fn the_judge_is_not_asked_when_it_could_change_nothing() {
    for (more, prompt) in
        [("", "thanks, looks good"), ("", "use the tdd skill"), (r#", "mode": "catalog", "top": 50"#, PROMPT)]
    {
        let home = answering("[]", more);
        home.prompt("s", prompt);
        assert!(!home.data.join("question").exists(), "{prompt}");
    }
}

#[test]
fn its_probabilities_serve_every_mode() {
    let answer = r#"[{"name": "pymc", "probability": 0.95}, {"name": "tdd", "probability": 0.3}]"#;
    assert_has(&answering(answer, r#", "mode": "inject""#).prompt("s", PROMPT), "loaded the user's pymc skill");
    let catalog = answering(answer, r#", "mode": "catalog""#).prompt("s", PROMPT);
    assert!(catalog.contains("- pymc") && catalog.contains("- tdd") && !catalog.contains("terraform"), "{catalog}");
    let weak = answering(r#"[{"name": "pymc", "probability": 0.6}]"#, r#", "mode": "inject", "threshold": 0.5"#);
    assert!(weak.prompt("s", PROMPT).starts_with("Closest skill: pymc."));
}

#[test]
fn a_judge_that_runs_our_hook_sets_off_nothing() {
    let home = Home::with_library();
    write(&home.data.join("event"), prompt_event("inner", "use the tdd skill"));
    set_judge(&home, r#""$BINARY" --hook < event > inner; echo done >> inner; echo []"#, "");
    finish(home.command(&["--hook"]).env("BINARY", env!("CARGO_BIN_EXE_skill-matcher")), &prompt_event("s", PROMPT));
    assert_eq!(stored(&home, "inner"), "done\n");
    assert!(!stored(&home, "events.tsv").contains("inner"));
}

#[test]
fn a_project_cannot_name_a_judge() {
    let home = Home::with_library();
    write(&home.project.join(".claude/skill-matcher.json"), r#"{"judge": ["sh", "-c", "echo []"]}"#);
    assert_has(&home.prompt("s", PROMPT), "terraform-review");
    assert_eq!(logged(&home, "judged").len(), 0);
}
