//! `--query`.

use crate::home::{finish, json, skill_text, write, Home};
use crate::hooks::client::assert_has;

const PROMPT: &str = "review this terraform plan for drift";

#[test]
fn it_prints_the_hint_and_then_the_evidence() {
    let home = Home::with_library();
    let out = home.ok(&["--query", PROMPT]);
    let (hint, rest) = out.split_once("\n\nRanked\n").unwrap();
    assert_eq!(hint, home.prompt("s", PROMPT));
    let best = rest.lines().next().unwrap();
    ["terraform-review", " terraform ", " drift "].iter().for_each(|part| assert_has(best, part));
    assert!(!out.contains('\u{1b}'), "a pipe gets no colour");
}

#[test]
fn silence_comes_with_its_reason() {
    let home = Home::with_library();
    home.set(r#"{"threshold": 1}"#);
    for (prompt, reason) in
        [("thanks", "this is chatter"), ("/tdd", "a typed command"), (PROMPT, "no skill reaches 1.00")]
    {
        let out = home.ok(&["--query", prompt]);
        assert!(out.starts_with("silent: ") && out.lines().next().unwrap().ends_with(reason), "{out}");
    }
    assert_has(&Home::empty().ok(&["--query", PROMPT]), "no skills were found");
}

#[test]
fn json_ranks_the_best_few_even_in_silence() {
    let home = Home::with_library();
    home.set(r#"{"threshold": 1}"#);
    let answer = home.query(PROMPT);
    assert_eq!((answer.text_at("voice"), answer.get("named").items()), ("silent", &[][..]));
    let ranked = answer.get("ranked").items();
    assert_eq!(ranked[0].text_at("name"), "terraform-review");
    assert!(ranked[0].get("words").texts().any(|word| word == "drift"));
    assert!(std::path::Path::new(ranked[0].text_at("path")).is_file());
    let probabilities: Vec<f64> = ranked.iter().map(|hit| hit.get("probability").number().unwrap()).collect();
    assert!(ranked.len() <= 5 && probabilities.windows(2).all(|pair| pair[0] >= pair[1]), "{probabilities:?}");
}

#[test]
fn a_dash_reads_standard_input() {
    let home = Home::with_library();
    let ask = |input: &[u8]| finish(&mut home.command(&["--query", "-", "--json"]), input);
    assert_eq!(json(&ask(format!("\u{feff}{PROMPT}\r\n").as_bytes()).out), home.query(PROMPT));
    assert_has(&ask(b"\xff\xfeh\0i\0").err, "not UTF-8");
}

#[test]
fn it_says_why_a_skill_lost() {
    let home = Home::with_library();
    home.ok(&["--mute", "vitest"]);
    for (prompt, skill, why) in [
        (PROMPT, "facturas", "It is behind terraform-review"),
        (PROMPT, "facturas", "--teach"),
        (PROMPT, "Terraform Review", "terraform-review ranks 1"),
        (PROMPT, "vitest", "vitest is muted"),
        ("don't use the tdd skill", "tdd", "asks not to use it"),
    ] {
        assert_has(&home.ok(&["--query", prompt, "--skill", skill]), why);
    }
}

#[test]
fn a_folder_of_skills_stands_in_for_the_library() {
    let home = Home::with_library();
    write(&home.project.join("kit/pdf/SKILL.md"), skill_text("pdf", "Fill in PDF forms."));
    let named = |prompt| json(&home.ok(&["--skills", "kit", "--query", prompt, "--json"])).get("named").to_string();
    assert_eq!([named("use the pdf skill"), named("use the tdd skill")], [r#"["pdf"]"#, "[]"]);
}
