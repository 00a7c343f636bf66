//! Findings about single skills, and about the host's listing.

use super::{finding, Finding};
use crate::commands::STATS_COMMAND;
use crate::host::discovery::Skill;
use crate::host::paths;
use crate::host::skill_file::{Flaw, MAX_DESCRIPTION_CHARS};
use crate::host::walk::{Skipped, Source};

/// The characters that Claude Code gives its listing, by the model's context window.
const BUDGETS: [(usize, &str); 2] = [(30_000, "with a 1M-token model"), (8_000, "with a 200k-token model")];
/// Bundled skills always keep their descriptions.
const BUNDLED_CHARS: usize = 6_450;

pub fn skipped(skipped: &[Skipped], is_intended: bool) -> Vec<Finding> {
    let files = skipped.iter().filter(|file| file.is_intended == is_intended && file.name != STATS_COMMAND);
    files.map(|file| finding(format!("{}: {}", file.path.display(), file.reason), file.fix)).collect()
}

pub fn descriptions(skills: &[Skill]) -> Vec<Finding> {
    let describe = |skill: &Skill| {
        let (problem, fix) = match skill.flaw? {
            Flaw::InvalidHeader => (
                "its frontmatter is invalid YAML, so every field is lost".into(),
                "write each field as key: \"value\", with plain spaces, and check the indentation",
            ),
            Flaw::UnseenHeader => (
                "its frontmatter is not seen, so its description is missing".into(),
                "put --- on the very first line and again after the last field, with LF or CRLF line ends",
            ),
            Flaw::Missing => {
                ("its description is missing".into(), "add \"description:\", saying what it does and when to use it")
            }
            Flaw::Cut => (
                format!("its description is cut at {MAX_DESCRIPTION_CHARS} characters"),
                "shorten description and when_to_use",
            ),
        };
        Some(finding(format!("{}: {problem}", skill.path.display()), fix))
    };
    skills.iter().filter_map(describe).collect()
}

/// How many descriptions the host drops, if any.
/// An estimate: the host also favours the skills that were used before.
pub fn budget(skills: &[Skill]) -> Option<Finding> {
    let own: Vec<&Skill> = skills.iter().filter(|skill| skill.source != Source::Bundled).collect();
    let names: usize = own.iter().map(|skill| skill.name.chars().count() + "- \n".len()).sum();
    let taken = names + if own.len() < skills.len() { BUNDLED_CHARS } else { 0 };
    let loss = |&(budget, when): &(usize, &str)| {
        let mut room = budget.saturating_sub(taken);
        let fits = |skill: &&&Skill| {
            room.checked_sub(skill.description.chars().count() + ": ".len()).map(|left| room = left).is_some()
        };
        let dropped = own.len() - own.iter().filter(fits).count();
        (dropped > 0).then(|| format!("about {dropped} of {} descriptions {when}", own.len()))
    };
    let budgets = paths::listing_budget().map_or(BUDGETS.to_vec(), |budget| vec![(budget, "at the budget you set")]);
    let losses: Vec<String> = budgets.iter().filter_map(loss).collect();
    let fix = "hints carry a gist anyway; for more, set \"mode\": \"catalog\" or raise SLASH_COMMAND_TOOL_CHAR_BUDGET";
    (!losses.is_empty()).then(|| finding(format!("Claude Code drops {}", losses.join(", and ")), fix))
}
