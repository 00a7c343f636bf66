//! Findings about single skills, and about the host's listing.

use super::{finding, Finding};
use crate::host::discovery::Skill;
use crate::host::skill_file::{Flaw, MAX_DESCRIPTION_CHARS};
use crate::host::walk::{Skipped, Source};

/// The characters that Claude Code gives its listing, by the model's context window.
const BUDGETS: [(usize, &str); 2] = [(30_000, "1M"), (8_000, "200k")];
/// Bundled skills always keep their descriptions.
const BUNDLED_CHARS: usize = 6_450;

pub fn skipped(skipped: &[Skipped]) -> Vec<Finding> {
    skipped.iter().map(|file| finding(format!("{}: {}", file.path.display(), file.reason), file.fix)).collect()
}

pub fn descriptions(skills: &[Skill]) -> Vec<Finding> {
    let describe = |skill: &Skill| {
        let (problem, fix) = match skill.flaw? {
            Flaw::InvalidHeader => (
                "its frontmatter is invalid YAML, so every field is lost".into(),
                "quote the values and check the indentation in",
            ),
            Flaw::Missing => ("its description is missing".into(), "say what it does and when to use it in"),
            Flaw::Cut => (format!("its description is cut at {MAX_DESCRIPTION_CHARS} characters"), "shorten it in"),
        };
        Some(finding([&skill.name, ": ", &problem].concat(), format!("{fix} {}", skill.path.display())))
    };
    skills.iter().filter_map(describe).collect()
}

/// An estimate: the host also favours the skills that were used before.
pub fn budget(skills: &[Skill]) -> String {
    let own: Vec<&Skill> = skills.iter().filter(|skill| skill.source != Source::Bundled).collect();
    let names: usize = own.iter().map(|skill| skill.name.chars().count() + "- \n".len()).sum();
    let taken = names + if own.len() < skills.len() { BUNDLED_CHARS } else { 0 };
    let dropped = BUDGETS.map(|(budget, _)| {
        let mut room = budget.saturating_sub(taken);
        let fits = |skill: &&&Skill| {
            room.checked_sub(skill.description.chars().count() + ": ".len()).map(|left| room = left).is_some()
        };
        own.len() - own.iter().filter(fits).count()
    });
    if dropped == [0, 0] {
        return "the host has room for every description".into();
    }
    format!(
        "the host drops about {} of {} descriptions with a {}-token model, {} with {}; hints carry a gist, and \"mode\": \"catalog\" restores more",
        dropped[0], own.len(), BUDGETS[0].1, dropped[1], BUDGETS[1].1
    )
}
