//! The four voices, copies, habits and the explanations.

use crate::home::Home;

#[track_caller]
fn check(home: &Home, prompt: &str, voice: &str, named: &[&str]) {
    let mut drawn = home.named(prompt);
    drawn.sort();
    assert_eq!(drawn, named, "{prompt:?}");
    assert_eq!(home.query(prompt).text_at("voice"), voice, "{prompt:?}");
}

#[test]
fn several_typed_words_are_decisive_and_inferred_ones_never() {
    let home = Home::with_library();
    check(&home, "fit a hierarchical Bayesian model with MCMC sampling", "decisive", &["pymc"]);
    check(&home, "make this email sound less robotic", "closest", &["humanizer"]);
    check(&home, "grafana", "closest", &["grafana-dashboards"]);
}

#[test]
fn two_different_skills_are_both_named() {
    let home = Home::with_library();
    home.add_skill("deploy-staging", "Roll out the current release to the staging cluster.");
    home.add_skill("deploy-production", "Roll out the current release to the production cluster.");
    check(&home, "roll out the current release to the cluster", "two-fit", &["deploy-production", "deploy-staging"]);
}

#[test]
fn copies_count_as_one() {
    let home = Home::with_library();
    let text = std::fs::read_to_string(home.skill_path("pymc")).unwrap();
    crate::home::write(&home.skill_path("pymc-copy"), text);
    assert_eq!(home.named("fit a hierarchical Bayesian model with MCMC sampling").len(), 1);
    assert!(home.ok(&["--list"]).contains("pymc-copy"));
}

#[test]
fn a_routine_outweighs_the_words() {
    let (home, prompt) = (Home::with_library(), "prepare the quarterly numbers for the board meeting");
    check(&home, prompt, "silent", &[]);
    for session in ["a", "b", "c", "d", "e"] {
        home.hook(
            "UserPromptExpansion",
            session,
            vec![("command_name", "pymc".into()), ("command_args", prompt.into())],
        );
    }
    assert_eq!(home.named(prompt), ["pymc"]);
    check(&home, "what should I cook tonight", "silent", &[]);
}

#[test]
fn a_query_shows_what_was_ignored_and_the_concept() {
    let shown = Home::with_library().ok(&["--query", "speed up this slow SQL query, without docker"]);
    for part in ["sql-tuning", "ignored (negated)", "docker", "slow-queries"] {
        assert!(shown.contains(part), "{part:?} is not in {shown}");
    }
}

#[test]
fn a_query_says_why_a_skill_lost() {
    let shown = Home::with_library().ok(&["--query", "speed up this slow SQL query", "--skill", "helm-charts"]);
    assert!(shown.contains("behind sql-tuning") && shown.contains("--teach"), "{shown}");
}
