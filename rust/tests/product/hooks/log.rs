//! What the hook writes to `events.tsv`.

use super::client::{append, count, logged, stats, stored, taught_home, Session, RITUAL};
use crate::home::{skill_text, write, Home};
use skill_matcher::format::date::is_timestamp;

#[test]
fn a_suggestion_is_one_row_with_its_probability_threshold_and_library() {
    let home = taught_home();
    home.set(r#"{"threshold": 0.6}"#);
    home.prompt("s1", RITUAL);
    home.prompt("s1", "thanks");
    home.add_skill("pdf", "Fill in PDF forms.");
    home.prompt("s2", RITUAL);
    let [first, second] = &logged(&home, "suggested")[..] else { panic!("{}", stored(&home, "events.tsv")) };
    assert!(is_timestamp(&first[0]));
    assert_eq!(first[1..], ["suggested", "s1", "closest", "pymc", &first[5], "", "0.60", &first[8], "", "v1"]);
    assert!((0.6..=1.0).contains(&first[5].parse::<f32>().unwrap()));
    assert!(first[8].len() == 8 && first[8] != second[8], "the digest follows the library");
    assert_eq!(stored(&home, "events.tsv").lines().count(), 2);
}

#[test]
fn invocations_are_logged_under_the_listed_name_with_their_caller() {
    let home = Home::empty();
    write(&home.skill_path("pdf"), skill_text("forms", "Fill in PDF forms."));
    let session = Session::new(&home, "s");
    session.call("forms");
    session.call("/pdf");
    session.type_command("pdf", "");
    session.report_call("forms", r#""agent_id": "a1""#);
    session.report_call("pdf", r#""tool_response": {"success": false}"#);
    session.call("from-elsewhere");
    let rows: Vec<String> = logged(&home, "invoked").iter().map(|row| row[3..5].join(" ")).collect();
    assert_eq!(rows, ["model pdf", "model pdf", "user pdf", "subagent pdf", "model from-elsewhere"]);
}

#[test]
fn a_miss_is_logged_with_the_standing_that_the_skill_had_unaided() {
    let home = Home::with_library();
    home.set(r#"{"threshold": 1}"#);
    let session = Session::new(&home, "s");
    session.say("review this terraform plan for drift");
    session.call("terraform-review");
    session.call("terraform-review");
    session.say("use the sql-tuning skill on these slow SQL queries");
    session.call("sql-tuning");
    session.type_command("helm-charts", "write a helm chart for kubernetes");
    session.say("thanks");
    session.call("facturas");
    let rows: Vec<String> = logged(&home, "missed").iter().map(|row| [&*row[3], &row[4], &row[6]].join(" ")).collect();
    assert_eq!(
        rows,
        ["unhinted terraform-review 1", "named sql-tuning 1", "unhinted helm-charts 1", "unhinted facturas "]
    );
}

#[test]
fn typed_commands_log_nothing() {
    let home = taught_home();
    for command in
        ["--list", "--stats", "--test", "--learn", "--forget", "--refresh", "--query=use the tdd skill", "--mute=tdd"]
    {
        home.ok(&[command]);
    }
    assert!(!home.data.join("events.tsv").exists());
}

#[test]
fn a_torn_row_costs_only_itself() {
    let home = taught_home();
    append(&home.data.join("events.tsv"), "2026-01-01T00:00:00Z\tsuggested\ts\tclos");
    home.prompt("s", RITUAL);
    let report = stats(&home);
    assert_eq!((count(&report, "suggestions"), count(&report, "skipped_rows")), (1, 1));
}
