//! Headers, each with the result that Claude Code's own listing shows.

use super::{document, field, list, GATED, MANUAL};
use crate::home::{write, Home};

const BODY: Option<&str> = Some("Body text.");
const KEPT: Option<&str> = Some("Kept.");

/// Each file's text, and its description; `None` if it is not listed.
#[track_caller]
fn check<T: AsRef<str>>(cases: &[(T, Option<&str>)]) {
    let home = Home::empty();
    cases.iter().enumerate().for_each(|(number, case)| write(&home.skill_path(&format!("s{number}")), case.0.as_ref()));
    let list = list(&home);
    for (number, (text, expected)) in cases.iter().enumerate() {
        assert_eq!(field(&list, &format!("s{number}"), "description").as_deref(), *expected, "{:?}", text.as_ref());
    }
}

/// Lines that follow `description: Kept.`.
#[track_caller]
fn check_fields(cases: &[(&str, Option<&str>)]) {
    check(&cases.iter().map(|&(extra, expected)| (document("Kept.", extra), expected)).collect::<Vec<_>>());
}

#[test]
fn every_way_to_write_a_description_however_the_file_is_saved() {
    let values = [
        ("Crème brûlée, 日本語", "Crème brûlée, 日本語"),
        ("Use when: asked", "Use when: asked"),
        ("Before # after", "Before"),
        ("C# tips", "C# tips"),
        (r#""Say \"hi\"\n\u00e9 \ud83d\ude00""#, "Say \"hi\" é 😀"),
        ("'It''s quoted'", "It's quoted"),
        ("\"One\n  two\"", "One two"),
        ("One\n  two", "One two"),
        ("One\n\ttwo", "One two"),
        ("\n  On the next line", "On the next line"),
        ("|\n  One.\n  - Two.\n\n  # Three.", "One. - Two. # Three."),
        (">- # folded\n  One\n  two.", "One two."),
        ("|2\n    One\n  two", "One two"),
        ("*Bold* start", "*Bold* start"),
        ("[beta] Does things", "[beta] Does things"),
        ("!!str Tagged", "Tagged"),
        ("Cut --- here", "Cut"),
        ("First.\ndescription: Second.", "Second."),
        ("\n  - a\n  - list", "Body text."),
        ("\"\"", "Body text."),
    ];
    let saves: [fn(String) -> String; 3] =
        [|text| text, |text| text.replace('\n', "\r\n"), |text| format!("\u{feff}{text}")];
    saves.iter().for_each(|save| check(&values.map(|(value, shown)| (save(document(value, "")), Some(shown)))));
}

#[test]
fn with_no_description_the_first_line_stands_in() {
    check(&[
        ("## A heading\n\nMore.\n", Some("A heading")),
        ("---\nname: x\n---\n\nFirst.\nSecond.\n", Some("First.")),
        ("\n---\ndescription: Late.\n---\n", Some("---")),
        ("---\ndescription: Never closed.\n", Some("---")),
        ("", Some("")),
        (&"x".repeat(200), Some(&("x".repeat(97) + "..."))),
    ]);
}

#[test]
fn other_fields_in_any_valid_form_cost_nothing() {
    let forms = [
        "tags: [\n  a,\n  b\n]\n",
        "metadata: {\n  \"a\": {b: [1, 2]},\n}\n",
        "metadata:\n  tags: [\n    a # why\n  ]\n",
        "links: [http://example.com/a, b:c]\n",
        "allowed-tools:\n- Read\n- Bash(git:*)\n",
        "hooks:\n  Stop:\n    - hooks:\n        - type: command\n",
        "metadata:\n\tauthor: tabs\n",
        "argument-hint: [from] [to]\n",
        "tools: , Read\n",
        "base: &base\n  a: b\nmetadata:\n  copy: *base\n",
    ];
    check_fields(&forms.map(|extra| (extra, KEPT)));
    check(&[
        ("---\n{\"description\": \"Kept.\"}\n---\n", KEPT),
        ("---\nabout: &about Kept.\ndescription: *about\n---\n", KEPT),
    ]);
}

#[test]
fn invalid_yaml_loses_every_field() {
    check_fields(&[
        ("tags: [a, b\n  : }\n", BODY),
        ("disable-model-invocation: true\ntags: [a, b\n  : }\n", BODY),
        ("metadata:\n  a: b: c\n", BODY),
        ("k8s: a: b\n", BODY),
        ("path: \"C:\\Users\"\n", BODY),
        ("note: - dash\n", BODY),
        ("stray text\n", BODY),
        ("- a list after text\n", BODY),
        ("note: |\n  a\n# comment\n  b\n", BODY),
        ("@author: me\n", BODY),
        ("note: a\0b\n", BODY),
    ]);
}

#[test]
fn when_to_use_is_appended_and_the_pair_is_cut() {
    check_fields(&[
        ("when_to_use: When asked.\n", Some("Kept. - When asked.")),
        ("when-to-use: When asked.\n", KEPT),
        (&format!("when_to_use: {}\n", "é".repeat(2000)), Some(&format!("Kept. - {}…", "é".repeat(1527)))),
    ]);
}

#[test]
fn manual_only_and_inactive_skills_are_left_out() {
    check_fields(&[
        (MANUAL, None),
        ("disable-model-invocation: \"true\"\n", None),
        ("disable-model-invocation: Yes # mine\n", None),
        ("tags: [\n  a\n]\ndisable-model-invocation: true\n", None),
        (&format!("notes: {}\n{MANUAL}", "x".repeat(100_000)), None),
        ("disable-model-invocation: false\n", KEPT),
        ("metadata:\n  disable-model-invocation: true\n", KEPT),
        ("user-invocable: false\n", KEPT),
        (GATED, None),
        ("paths:\n  - \"**\"\n  - src/**\n", None),
        ("paths: \"**\"\n", KEPT),
        ("paths: []\n", KEPT),
        ("argument-hint: [a] [b]\npaths: [\"**\"]\n", KEPT),
    ]);
}

#[test]
fn tags_and_the_body_are_ranked() {
    let home = Home::with_library();
    write(&home.skill_path("tagged"), document("Does a job.", "tags: [quokka]\n"));
    write(&home.skill_path("nested"), document("Does a task.", "metadata: {tags: [axolotl]}\n"));
    write(&home.skill_path("bodied"), document("Does a chore.", "") + "# Pangolin\n\nFeed the pangolin.\n");
    for (word, name) in [("quokka", "tagged"), ("axolotl", "nested"), ("pangolin", "bodied")] {
        assert_eq!(home.query(word).get("ranked").items()[0].text_at("name"), name);
    }
}
