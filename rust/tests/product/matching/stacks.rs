//! The project's manifests choose among skills for one job.

use crate::home::{write, Home};

#[track_caller]
fn check(files: &[(&str, &str)], prompt: &str, expected: &[&str]) {
    let home = Home::with_library();
    std::fs::remove_dir_all(home.config.join("skills/tdd")).unwrap();
    std::fs::remove_dir_all(home.config.join("skills/vitest")).unwrap();
    home.add_skill("java-junit", "Write unit tests for Java with JUnit: assertions, mocks and test coverage.");
    home.add_skill("python-pytest", "Write unit tests for Python with pytest: assertions, mocks and test coverage.");
    home.add_skill("react-forms", "Build forms in React: fields, validation and error messages.");
    home.add_skill("vue-forms", "Build forms in Vue: fields, validation and error messages.");
    files.iter().for_each(|(name, text)| write(&home.project.join(name), text));
    assert_eq!(home.named(prompt), expected, "{prompt:?} with {files:?}");
}

const TESTS: &str = "write unit tests with mocks for the parser";
const FORM: &str = "build a form with validation and error messages";

#[test]
fn the_own_language_wins() {
    check(&[("pom.xml", "<project/>")], TESTS, &["java-junit"]);
    check(&[("pyproject.toml", "[project]")], TESTS, &["python-pytest"]);
    check(&[("backend/requirements.txt", "requests")], TESTS, &["python-pytest"]);
}

#[test]
fn any_language_wins_in_its_own_project() {
    let stacks = [
        ("Rust", "Cargo.toml"),
        ("Python", "setup.py"),
        ("Ruby", "Gemfile"),
        ("PHP", "composer.json"),
        ("Elixir", "mix.exs"),
        ("Swift", "Package.swift"),
    ];
    for (own, manifest) in stacks {
        let home = Home::empty();
        for (language, _) in stacks {
            home.add_skill(&format!("{language}-tests"), &format!("Write unit tests in {language}."));
        }
        write(&home.project.join(manifest), "");
        assert_eq!(home.named("write unit tests for the parser"), [format!("{own}-tests")]);
    }
}

#[test]
fn the_own_framework_wins() {
    check(&[("package.json", r#"{"dependencies": {"vue": "3"}}"#)], FORM, &["vue-forms"]);
    check(&[("package.json", r#"{"dependencies": {"react": "19"}}"#)], FORM, &["react-forms"]);
}

#[test]
fn skills_for_rival_stacks_are_held_back() {
    check(&[("go.mod", "module example")], TESTS, &[]);
}

#[test]
fn a_stack_that_the_prompt_names_is_no_rival() {
    check(&[("go.mod", "module example")], "write JUnit unit tests for the Java client", &["java-junit"]);
}
