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
fn one_job_on_two_stacks_is_a_toss_up_until_one_is_named() {
    let home = Home::empty();
    home.add_skill("rust-tests", "Write unit tests in Rust with cargo test.");
    home.add_skill("python-tests", "Write unit tests in Python with pytest.");
    check(&home, "write unit tests", "two-fit", &["python-tests", "rust-tests"]);
    assert_eq!(home.named("write unit tests in Rust"), ["rust-tests"]);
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
fn a_reworded_copy_counts_as_one_but_a_variant_does_not() {
    for (name, addition, count) in [("pdf-tools", "Fast.", 1), ("pdf-scans", "Reads scans.", 2)] {
        let (home, description) = (Home::empty(), "Extract text and tables from PDF files, merge and split documents.");
        home.add_skill("pdf", description);
        home.add_skill(name, &format!("{description} {addition}"));
        assert_eq!(home.query("merge and split PDF files").get("ranked").items().len(), count, "{name}");
    }
}

#[test]
fn a_second_job_keeps_its_own_probability() {
    let home = Home::with_library();
    let catalog =
        home.ok(&["--query", "write a Dockerfile and make an Excel workbook with formulas", "--top", "5", "--json"]);
    let catalog = crate::home::json(&catalog);
    let mut listed: Vec<&str> = catalog.get("ranked").items().iter().map(|hit| hit.text_at("name")).collect();
    listed.sort();
    assert_eq!(listed, ["docker-images", "spreadsheets"]);
}

#[test]
fn a_routine_outweighs_the_words() {
    ["prepare the quarterly numbers for the board meeting", "do the standup wrapzle"]
        .into_iter()
        .for_each(check_routine);
}

fn check_routine(prompt: &str) {
    let home = Home::with_library();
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

#[test]
fn a_toss_up_is_hinted_and_not_injected() {
    let home = Home::empty();
    home.set(r#"{"mode": "inject"}"#);
    home.add_skill("react-components", "Build React components with hooks, props and state.");
    home.add_skill("vue-components", "Build Vue components with the composition API, props and state.");
    assert!(home.prompt("a", "build a component with props and state").starts_with("Two skills fit"));
}
