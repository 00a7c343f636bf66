//! What the model and the user are told.

use super::client::{assert_has, taught_home, Session, RITUAL};
use crate::home::Home;

#[test]
fn a_decisive_hint_gives_the_name_a_gist_and_a_way_to_decline() {
    let home = Home::empty();
    home.add_skill("pdf", "Fill in PDF forms, and merge or split PDF files. Use it for any PDF.");
    assert_eq!(
        home.prompt("s", "use the pdf skill"),
        "Use the pdf skill for this.\n\
         What it does: Fill in PDF forms, and merge or split PDF files.\n\
         Load it with the Skill tool before starting, unless it plainly does not apply. (From skill-matcher.)"
    );
}

#[test]
fn each_voice_has_its_opening() {
    let home = taught_home();
    for (prompt, voice, opening) in [
        ("use the tdd skill", "decisive", "Use the tdd skill for this."),
        ("use the tdd skill and the pymc skill", "two-fit", "Two skills fit: "),
        (RITUAL, "closest", "Closest skill: pymc."),
    ] {
        let hint = home.prompt(voice, prompt);
        assert!(hint.starts_with(opening), "{hint}");
        assert_has(&hint, "with the Skill tool before starting");
        assert_has(&hint, "skill-matcher");
        let answer = home.query(prompt);
        assert_eq!((answer.text_at("voice"), answer.text_at("context")), (voice, &*hint));
    }
}

#[test]
fn chatter_commands_and_notifications_draw_silence() {
    let home = Home::with_library();
    for prompt in ["thanks, looks good", "", "/tdd use the pymc skill", "<task-notification>use the pymc skill"] {
        assert_eq!(home.prompt("s", prompt), "", "{prompt}");
    }
}

#[test]
fn a_hint_stays_under_400_characters() {
    for length in [3, 60, 99, 101, 120] {
        let home = Home::empty();
        let names = ["a", "b"].map(|letter| letter.repeat(length));
        home.add_skill(&names[0], &"Translate légal documents, ".repeat(80));
        home.add_skill(&names[1], &"压缩图片".repeat(300));
        for prompt in
            [format!("use the {} skill", names[1]), format!("use the {} skill", names.join(" skill and the "))]
        {
            let hint = home.prompt(&prompt, &prompt);
            assert!((100..400).contains(&hint.chars().count()), "{hint}");
            assert!(names.iter().any(|name| hint.contains(name)), "{hint}");
        }
    }
}

#[test]
fn a_shouted_description_is_quoted_calmly() {
    let home = Home::empty();
    home.add_skill("primer", "IMPORTANT: you MUST ALWAYS load this before SQL work.");
    assert_has(&home.prompt("s", "use the primer skill"), "important: you must always load this before SQL work.");
}

#[test]
fn the_user_sees_the_hints_that_they_ask_for() {
    let home = taught_home();
    for (settings, shown) in
        [("{}", [true, false]), (r#"{"show": "all"}"#, [true; 2]), (r#"{"show": "none"}"#, [false; 2])]
    {
        home.set(settings);
        for (prompt, is_shown) in ["use the pymc skill", RITUAL].into_iter().zip(shown) {
            let answer = home.hook("UserPromptSubmit", "", vec![("prompt", prompt.into())]);
            assert_eq!(answer.get("hookSpecificOutput").text_at("hookEventName"), "UserPromptSubmit");
            assert_eq!(answer.get("systemMessage").text(), is_shown.then_some("skill-matcher suggested pymc"));
        }
    }
}

#[test]
fn starting_a_session_tells_the_model_nothing() {
    let home = taught_home();
    for source in ["startup", "resume", "clear", "compact"] {
        assert_eq!(Session::new(&home, "s").start(source), "");
    }
}
