//! `"mode": "catalog"`, and the same selection from `--query`.

use super::client::{assert_has, count, stats, Session};
use crate::home::{json, Home};

const BAYES: &str = "hierarchical Bayesian model in PyMC";

fn listed(catalog: &str) -> Vec<&str> {
    catalog.lines().filter_map(|line| Some(line.strip_prefix("- ")?.split_once(": ")?.0)).collect()
}

#[test]
fn fitting_skills_lead_and_nothing_fitting_means_no_catalog() {
    let home = Home::with_library();
    home.set(r#"{"mode": "catalog"}"#);
    for (prompt, first) in [
        (BAYES, Some("pymc")),
        ("staggered DiD", Some("difference-in-differences")),
        ("a name for my cat", None),
        ("hi", None),
    ] {
        let catalog = home.prompt(prompt, prompt);
        assert_eq!((listed(&catalog).first().copied(), catalog.is_empty()), (first, first.is_none()), "{catalog}");
    }
    let catalog = home.prompt("s", BAYES);
    assert_has(&catalog, "- pymc: Bayesian modelling with PyMC");
    assert_has(&catalog, "Unlisted skills remain available.");
    assert_eq!(count(&stats(&home), "catalogs"), 3);
}

#[test]
fn query_gives_other_programs_the_same_selection() {
    let (home, prompt) = (Home::with_library(), "review the docker image, the helm chart and the terraform plan");
    let skills = home.config.join("skills");
    let arguments =
        ["--query", prompt, "--top", "3", "--min-probability", "0", "--json", "--skills", skills.to_str().unwrap()];
    let answer = json(&home.ok(&arguments));
    let ranked: Vec<&str> = answer.get("ranked").items().iter().map(|hit| hit.text_at("name")).collect();
    assert_eq!(ranked.len(), 3);
    home.set(r#"{"mode": "catalog", "top": 3, "min_probability": 0}"#);
    assert_eq!(listed(&home.prompt("s", prompt)), ranked);
    assert_eq!(json(&home.ok(&["--query", "hi", "--top", "3", "--json"])).get("ranked").items(), []);
}

#[test]
fn named_skills_are_listed_whatever_the_limits() {
    let home = Home::with_library();
    home.set(r#"{"mode": "catalog", "top": 1, "min_probability": 1}"#);
    let catalog = home.prompt("s", "use the tdd skill and the pymc skill");
    let mut names = listed(&catalog);
    names.sort_unstable();
    assert_eq!(names, ["pymc", "tdd"]);
}

#[test]
fn a_catalog_is_not_repeated_and_leaves_out_loaded_skills() {
    let home = Home::with_library();
    home.set(r#"{"mode": "catalog"}"#);
    let session = Session::new(&home, "s");
    assert_has(&session.say(BAYES), "- pymc");
    assert_eq!(session.say(BAYES), "");
    session.call("pymc");
    assert!(!session.say(BAYES).contains("- pymc"));
}

#[test]
fn a_long_catalog_shortens_descriptions_to_fit_the_hosts_limit() {
    let home = Home::empty();
    for number in 0..60 {
        home.add_skill(
            &format!("chart-{number}"),
            &format!("Draw chart kind{number}. {}", "With légende. ".repeat(60)),
        );
    }
    home.ok(&["--refresh"]);
    home.set(r#"{"mode": "catalog", "top": 50, "min_probability": 0}"#);
    let catalog = home.prompt("s", "draw a chart");
    assert_eq!(listed(&catalog).len(), 50);
    assert!(catalog.encode_utf16().count() <= 10_000);
}
