//! What one session remembers.

use super::client::{assert_has, taught_home, teach, Session, RITUAL};
use crate::home::{write, Home};
use std::fs;
use std::time::{Duration, SystemTime};

/// Which of `count` repeats of the taught prompt draw a hint.
fn hints(session: &Session, count: usize) -> Vec<bool> {
    (0..count).map(|_| !session.say(RITUAL).is_empty()).collect()
}

#[test]
fn an_ignored_hint_comes_back_once_and_not_on_the_next_prompt() {
    let home = taught_home();
    let session = Session::new(&home, "s");
    assert_eq!(hints(&session, 6), [true, false, true, false, false, false]);
    assert_has(&session.say("use the pymc skill"), "Use the pymc skill");
}

#[test]
fn a_loaded_skill_is_not_hinted() {
    let home = taught_home();
    let (by_model, by_user) = (Session::new(&home, "model"), Session::new(&home, "user"));
    by_model.call("pymc");
    by_user.type_command("pymc", "");
    for session in [by_model, by_user] {
        assert_eq!([session.say(RITUAL), session.say("use the pymc skill")], ["", ""]);
    }
}

#[test]
fn a_skill_that_ran_in_another_context_is_not_loaded() {
    let home = Home::empty();
    write(&home.skill_path("audit"), "---\ndescription: Audit the accounts.\ncontext: fork\n---\nSteps.\n");
    teach(&home, RITUAL, "audit");
    let session = Session::new(&home, "s");
    session.report_call("audit", r#""agent_id": "a1""#);
    session.report_call("audit", r#""tool_response": {"success": true, "status": "forked"}"#);
    session.type_command("audit", "");
    assert_has(&session.say(RITUAL), "audit");
}

#[test]
fn compaction_rearms_hints_but_resuming_does_not() {
    let home = taught_home();
    let session = Session::new(&home, "s");
    session.call("tdd");
    assert_eq!(hints(&session, 3), [true, false, true]);
    session.start("resume");
    assert_eq!(hints(&session, 2), [false, false]);
    session.start("compact");
    assert_eq!(hints(&session, 4), [true, false, true, false]);
    assert_eq!(session.say("use the tdd skill"), "", "the host attaches invoked skills again");
}

#[test]
fn a_follow_up_is_read_with_the_topic_before_it() {
    let follow_up = "now the same for the settings page";
    for settings in ["{}", r#"{"learning": false}"#] {
        let home = Home::with_library();
        home.set(settings);
        assert!(!home.prompt("alone", follow_up).contains("accessibility-audit"));
        let session = Session::new(&home, "s");
        session.say("audit the login page for WCAG accessibility with screen readers");
        assert_eq!([session.say("thanks"), session.say("go on")], ["", ""]);
        assert_has(&session.say(follow_up), "accessibility-audit");
    }
}

#[test]
fn parallel_sessions_keep_their_own_state() {
    let home = taught_home();
    std::thread::scope(|scope| {
        for id in 0..4 {
            let home = &home;
            scope.spawn(move || assert_eq!(hints(&Session::new(home, id), 4), [true, false, true, false]));
        }
    });
}

#[test]
fn events_with_no_session_do_not_silence_each_other() {
    let home = taught_home();
    assert!((0..4).all(|_| !home.prompt("", RITUAL).is_empty()));
}

#[test]
fn a_long_session_stays_small_and_keeps_what_matters() {
    let home = taught_home();
    let session = Session::new(&home, "s");
    session.call("tdd");
    hints(&session, 3);
    for _ in 0..120 {
        session.say("review the docker image, helm chart, terraform plan, sql query and grafana dashboard");
    }
    assert_eq!([session.say(RITUAL), session.say("use the tdd skill")], ["", ""]);
    let state = fs::read_dir(home.cache.join("sessions")).unwrap().next().unwrap().unwrap();
    assert!(state.metadata().unwrap().len() < 16 << 10);
}

#[test]
fn the_state_of_old_sessions_is_cleaned_up() {
    let home = taught_home();
    let states = || fs::read_dir(home.cache.join("sessions")).unwrap().map(|entry| entry.unwrap().path());
    home.prompt("old", RITUAL);
    let old = states().next().unwrap();
    let long_ago = SystemTime::now() - Duration::from_secs(31 * 86_400);
    fs::File::options().write(true).open(&old).unwrap().set_modified(long_ago).unwrap();
    home.prompt("recent", RITUAL);
    Session::new(&home, "new").start("startup");
    assert_eq!((old.exists(), states().count()), (false, 1));
}
