//! Languages and frameworks: which a skill is written for, and which a project uses.

use crate::format::hash::Map;
use crate::format::table::Key;
use crate::text::compile::labelled_lines;
use crate::text::is_among;
use crate::text::lexicon::{term, Lexicon};

/// Words that name a stack in a skill's name, but are plain English in a description.
const AMBIGUOUS: &str = "go spring swift unity cargo";
/// Marks an ambiguous word's bit, above those of the stacks.
const AMBIGUOUS_SHIFT: usize = 48;
/// The manifests whose dependencies name frameworks.
pub const DEPENDENCY_FILES: &str = "package.json pyproject.toml requirements.txt Pipfile composer.json";

struct Stack {
    bit: u64,
    family: &'static str,
    words: &'static str,
    files: &'static str,
    dependencies: &'static str,
}

fn stacks() -> impl Iterator<Item = Stack> {
    labelled_lines(include_str!("../data/stacks.txt")).enumerate().filter_map(|(number, (family, rest))| {
        let mut columns = rest.split('|').map(str::trim);
        Some(Stack {
            bit: 1 << number,
            family,
            words: columns.next()?,
            files: columns.next()?,
            dependencies: columns.next()?,
        })
    })
}

pub(super) fn bits_by_term(lexicon: Lexicon) -> Map<Key, u64> {
    let mut bits = Map::<Key, u64>::default();
    for stack in stacks() {
        for word in stack.words.split(' ') {
            let bit = if is_among(word, AMBIGUOUS) { stack.bit << AMBIGUOUS_SHIFT } else { stack.bit };
            lexicon.stems(word, |stem, _| *bits.entry(term(stem)).or_default() |= bit);
        }
    }
    bits
}

/// A skill is for the stacks in its name, or else for those in its description if they are few.
pub(super) fn of_skill(in_name: u64, in_description: u64) -> u64 {
    let plain = |bits: u64| bits & ((1 << AMBIGUOUS_SHIFT) - 1);
    match plain(in_name) | in_name >> AMBIGUOUS_SHIFT {
        0 if plain(in_description).count_ones() <= 3 => plain(in_description),
        named => named,
    }
}

/// The stacks of a project with these file names, and this text in its `DEPENDENCY_FILES`.
pub fn of_project(files: &[String], manifests: &str) -> u64 {
    let is_marker =
        |marker: &str| files.iter().any(|file| file == marker || marker.starts_with('.') && file.ends_with(marker));
    let is_gap = |c: char| !c.is_ascii_alphanumeric() && !"@/-_".contains(c);
    let packages: Vec<&str> = manifests.split(is_gap).filter(|word| word.len() > 2).collect();
    let is_dependency = |name: &str| packages.iter().any(|package| package.eq_ignore_ascii_case(name));
    let is_used = |stack: &Stack| {
        stack.files.split_whitespace().any(is_marker) || stack.dependencies.split_whitespace().any(is_dependency)
    };
    stacks().filter(is_used).fold(0, |bits, stack| bits | stack.bit)
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum Fit {
    #[default]
    Neutral,
    Own,
    Rival,
}

/// A skill is a rival if, in some family, the project uses a stack and the skill is only for others.
/// A stack that the prompt itself names (`is_typed`) is never a rival.
pub fn fit(skill: u64, project: u64, is_typed: impl Fn(&str) -> bool) -> Fit {
    if skill == 0 || project == 0 {
        return Fit::Neutral;
    }
    let all: Vec<Stack> = stacks().filter(|stack| stack.bit & (skill | project) != 0).collect();
    let family =
        |of: &Stack| all.iter().filter(|stack| stack.family == of.family).fold(0, |bits, stack| bits | stack.bit);
    let is_rival =
        |stack: &&Stack| stack.bit & skill != 0 && family(stack) & project != 0 && family(stack) & project & skill == 0;
    let rivals: Vec<&Stack> = all.iter().filter(is_rival).collect();
    if rivals.is_empty() && skill & project != 0 {
        Fit::Own
    } else if rivals.iter().all(|stack| stack.words.split(' ').any(&is_typed)) {
        Fit::Neutral
    } else {
        Fit::Rival
    }
}
