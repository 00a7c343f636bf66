//! What the hook learns from invocations, and what it must never keep.

use super::client::{assert_has, probability, stored, taught_home, uses, Session, RITUAL};
use crate::home::{tree, write, Home};
use std::fs;

const HABIT: &str = "prepare the quarterly invoice numbers for the board meeting";

#[test]
fn prompts_that_led_to_a_skill_make_it_likelier() {
    for is_typed in [false, true] {
        let home = Home::with_library();
        let cold = home.query(HABIT);
        let before = probability(&home, HABIT, "dataviz");
        for id in 0..8 {
            let session = Session::new(&home, id);
            if is_typed {
                session.type_command("dataviz", HABIT);
            } else {
                session.say(HABIT);
                session.call("dataviz");
            }
        }
        assert!(probability(&home, HABIT, "dataviz") > before);
        assert_has(&home.ok(&["--query", HABIT]), "used after similar prompts");
        assert_has(&home.ok(&["--forget"]), "Erased");
        assert_eq!(home.query(HABIT), cold);
    }
}

#[test]
fn an_invocation_that_we_prompted_counts_for_less() {
    let home = taught_home();
    let session = Session::new(&home, "s");
    for (prompt, skill) in [(RITUAL, "pymc"), (HABIT, "tdd"), ("use the vitest skill", "vitest")] {
        session.say(prompt);
        session.call(skill);
    }
    let all = || ["pymc", "tdd", "vitest"].map(|skill| uses(&home, skill));
    assert_eq!(all(), [0.3, 1.0, 1.0]);
    let by_hook = stored(&home, "learned.tsv");
    home.ok(&["--forget"]);
    assert_eq!(all(), [0.0; 3]);
    home.ok(&["--learn"]);
    assert_eq!(stored(&home, "learned.tsv"), by_hook, "--learn reads the same lesson in the transcript");
}

#[test]
fn the_hook_and_learn_never_count_the_same_invocation() {
    for is_old in [false, true] {
        let home = Home::with_library();
        let session = Session::new(&home, "s");
        let session = if is_old { session.of_an_old_client() } else { session };
        session.say("thanks");
        session.say(HABIT);
        session.call("tdd");
        session.call("tdd");
        session.type_command("pymc", "fit the sales data");
        session.say("<task-notification>done</task-notification>");
        session.call("vitest");
        let by_hook = stored(&home, "learned.tsv");
        assert_eq!(["tdd", "pymc", "vitest"].map(|skill| uses(&home, skill)), [1.0; 3]);
        assert_has(&home.ok(&["--learn"]), "Found 4 invocations, of which 0 new.");
        assert_eq!(stored(&home, "learned.tsv"), by_hook);
    }
}

#[test]
fn a_skill_that_is_never_followed_gets_quieter_until_it_is_used() {
    let (home, prompt) = (Home::with_library(), "review this terraform plan for drift");
    let now = || probability(&home, prompt, "terraform-review");
    let at_first = now();
    let spoke: Vec<bool> =
        (0..40).map(|id| home.prompt(&id.to_string(), prompt).contains("terraform-review")).collect();
    assert!(spoke[..4].iter().all(|&spoke| spoke) && !spoke[39], "{spoke:?}");
    assert!(now() < at_first);
    assert_has(&home.ok(&["--query", prompt]), "often ignored");
    assert_has(&home.prompt("named", "use the terraform-review skill"), "terraform-review");
    Session::new(&home, "used").call("terraform-review");
    assert_has(&home.prompt("again", prompt), "terraform-review");
}

#[test]
fn a_secret_in_a_prompt_reaches_no_file_of_ours() {
    let secrets = ["zqxvkjwplm", "sk-live-9f8e7qzx6c5b4a", "Xq7Zp0Lm93Kd", "48151623429", "пзщфыхцъ"];
    for settings in ["{}", r#"{"mode": "inject"}"#, r#"{"mode": "catalog"}"#, r#"{"judge": ["cat"]}"#] {
        let home = Home::with_library();
        home.set(settings);
        let prompt = format!("review this terraform plan, my password is {}", secrets.join(" and "));
        for session in [Session::new(&home, "live"), Session::past(&home, "past")] {
            session.say(&prompt);
            session.call("terraform-review");
            session.say(&format!("now the same for {}", secrets[0]));
            session.say(&format!("use the {} skill or the tdd skill", secrets[0]));
            session.type_command("pymc", &prompt);
            session.start("compact");
        }
        home.ok(&["--learn"]);
        assert_has(&stored(&home, "learned.tsv"), "terraform:");
        for path in [tree(&home.data), tree(&home.cache)].concat().iter().filter(|path| path.is_file()) {
            let text = String::from_utf8_lossy(&fs::read(path).unwrap()).to_lowercase();
            for part in ["zqxvkj", "9f8e7", "qzx6c", "xq7zp", "48151623", "пзщф", "my password"] {
                assert!(!text.contains(part), "{part} is in {}", path.display());
            }
        }
    }
}

#[cfg(unix)]
#[test]
fn all_of_our_files_are_private() {
    use std::os::unix::fs::PermissionsExt;
    let home = taught_home();
    let session = Session::new(&home, "s");
    session.start("startup");
    session.say(RITUAL);
    session.call("pymc");
    home.ok(&["--mute", "tdd"]);
    for path in [tree(&home.data), tree(&home.cache)].concat() {
        assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o077, 0, "{}", path.display());
    }
}

#[test]
fn forgetting_leaves_no_word_of_any_prompt_and_keeps_the_corrections() {
    let home = taught_home();
    let session = Session::new(&home, "s");
    session.say(HABIT);
    session.call("tdd");
    write(&home.data.join("learned.4242.tmp"), stored(&home, "learned.tsv"));
    let holders = || {
        let files = [tree(&home.data), tree(&home.cache.join("sessions"))].concat();
        files.iter().filter(|path| fs::read_to_string(path).is_ok_and(|text| text.contains("board"))).count()
    };
    assert_eq!(holders(), 3);
    assert_has(&home.ok(&["--forget"]), "taught.tsv");
    assert_eq!((holders(), stored(&home, "offers.tsv")), (0, String::new()));
    assert_eq!(home.named(RITUAL), ["pymc"]);
}

#[test]
fn with_learning_off_nothing_is_learned_or_used() {
    let home = taught_home();
    let cold = home.query(HABIT);
    let habit = Session::new(&home, "before");
    habit.type_command("tdd", HABIT);
    assert_ne!(home.query(HABIT), cold);
    let files = || [stored(&home, "learned.tsv"), stored(&home, "offers.tsv")];
    let before = files();
    home.set(r#"{"learning": false}"#);
    assert_eq!(home.query(HABIT), cold);
    let session = Session::new(&home, "s");
    assert_has(&session.say(RITUAL), "pymc");
    session.say(HABIT);
    session.call("vitest");
    assert_eq!(files(), before);
    for state in tree(&home.cache.join("sessions")) {
        assert!(!fs::read_to_string(state).unwrap_or_default().contains("board"));
    }
    let run = home.run(&["--learn"]);
    assert_eq!(run.code, Some(1));
    assert_has(&run.err, "learning is off");
}
