//! Labelled suites: a folder with `skills.jsonl` and `cases.jsonl`, each plain or `.xz`.

use skill_matcher::format::hash::hash_text;
use skill_matcher::format::json::Json;
use skill_matcher::format::table::{Builder, Table};
use skill_matcher::host::files;
use skill_matcher::host::skill_file::SkillFile;
use skill_matcher::rank::index::{Index, Segment};
use skill_matcher::rank::indexer;
use skill_matcher::rank::skill_terms::SkillText;
use skill_matcher::text::lexicon::Lexicon;
use std::path::Path;
use std::process::Command;

#[derive(Clone, Default)]
pub struct Case {
    pub prompt: String,
    pub want: Vec<String>,
    /// Acceptable, though not needed.
    pub ok: Vec<String>,
    pub banned: Vec<String>,
    pub is_silent: bool,
    /// Sampled at random from real traffic.
    pub is_traffic: bool,
    /// Real prompts have one; prompts that a skill's author wrote do not.
    pub project: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Prompts that people typed.
    Real,
    /// A skill collection's own trigger tests.
    Authored,
    Resized,
}

pub struct Suite {
    pub name: String,
    pub skills: Vec<SkillText>,
    pub cases: Vec<Case>,
    /// The labels speak only of this many of the skills.
    pub labelled: usize,
    pub kind: Kind,
}

#[derive(Default)]
pub struct Data {
    pub suites: Vec<Suite>,
    /// Unlabelled skills from `pool.jsonl`.
    pub pool: Vec<SkillText>,
    /// For each of them, a hash of its repository.
    pub pool_sources: Vec<usize>,
}

fn rows(folder: &Path, stem: &str) -> Option<Vec<Json<'static>>> {
    let (plain, packed) = (folder.join(format!("{stem}.jsonl")), folder.join(format!("{stem}.jsonl.xz")));
    let unpack = || Command::new("xz").arg("-dc").arg(&packed).output().expect("xz is needed for .xz files").stdout;
    let text = files::into_text(std::fs::read(plain).ok().or_else(|| packed.exists().then(unpack))?);
    let parse = |line| Json::parse(line).unwrap_or_else(|cause| panic!("{stem} in {}: {cause}", folder.display()));
    Some(text.lines().map(|line| parse(line).into_owned()).collect())
}

/// `None` for a skill that the model cannot invoke.
fn skill(row: &Json) -> Option<SkillText> {
    let (name, file) = (row.text_at("name"), SkillFile::parse(row.text_at("text").to_owned()));
    let alias = Some(file.declared_name()).filter(|alias| *alias != name).unwrap_or("").to_owned();
    (!file.is_manual_only() && !file.waits_for_paths()).then(|| file.into_text(name, &alias))
}

fn case(row: &Json) -> Case {
    let names = |key| row.get(key).texts().map(str::to_owned).collect();
    Case {
        prompt: row.text_at("prompt").to_owned(),
        want: names("want"),
        ok: names("ok"),
        banned: names("not"),
        is_silent: row.get("silent").flag() == Some(true),
        is_traffic: row.text_at("sample") == "random",
        project: row.get("project").number().map(|number| number as usize),
    }
}

impl Data {
    /// Adds every suite at or below `folder`.
    pub fn read(&mut self, folder: &Path) {
        for row in rows(folder, "pool").unwrap_or_default() {
            self.pool.extend(skill(&row));
            self.pool_sources.resize(self.pool.len(), hash_text(row.text_at("repo")) as usize);
        }
        if let Some((skills, cases)) = rows(folder, "skills").zip(rows(folder, "cases")) {
            let skills: Vec<SkillText> = skills.iter().filter_map(skill).collect();
            let cases: Vec<Case> = cases.iter().map(case).collect();
            let kind = if cases.iter().any(|case| case.project.is_some()) { Kind::Real } else { Kind::Authored };
            let name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
            self.suites.push(Suite { name, labelled: skills.len(), skills, cases, kind });
        }
        let mut inside: Vec<_> =
            files::entries(folder).map(|entry| entry.path()).filter(|path| path.is_dir()).collect();
        inside.sort();
        inside.iter().for_each(|folder| self.read(folder));
    }

    /// Repeats the first suite of real prompts on far smaller and larger libraries, so that the
    /// probability holds at any size.
    pub fn add_resized(&mut self) {
        let Some(real) = self.suites.iter().find(|suite| suite.is_real()) else { return };
        let resized = |size: usize, skills: Vec<SkillText>, labelled| {
            let mut cases = real.cases.clone();
            cases.iter_mut().for_each(|case| case.want.retain(|name| skills.iter().any(|skill| skill.name == *name)));
            Suite { name: format!("{size} skills"), skills, cases, labelled, kind: Kind::Resized }
        };
        let mut suites = Vec::new();
        for (size, count) in [(10, 8), (40, 2)] {
            for first in 0..count {
                let skills: Vec<_> =
                    real.skills.iter().skip(first).step_by((real.skills.len() / size).max(1)).cloned().collect();
                let labelled = skills.len();
                suites.push(resized(size, skills, labelled));
            }
        }
        let others =
            self.pool.iter().step_by(3).filter(|other| real.skills.iter().all(|skill| skill.name != other.name));
        suites.push(resized(2000, real.skills.iter().chain(others).take(2000).cloned().collect(), real.labelled));
        self.suites.extend(suites);
    }

    pub fn real_cases(&self) -> impl Iterator<Item = (&Case, usize)> {
        self.suites
            .iter()
            .filter(|suite| suite.is_real())
            .flat_map(|suite| &suite.cases)
            .filter_map(|case| Some((case, case.project?)))
    }
}

impl Suite {
    pub fn is_real(&self) -> bool {
        self.kind == Kind::Real
    }
}

pub fn indexes(suites: &[Suite], lexicon: Lexicon) -> Vec<Index> {
    let index = |Suite { skills, .. }: &Suite| {
        let table = indexer::build(lexicon, skills.len(), &|number| skills[number].clone(), &Index::default());
        Index { segments: vec![Segment { table: in_memory(table), skills: skills.len() }], hidden: Vec::new() }
    };
    suites.iter().map(index).collect()
}

pub fn in_memory(table: Builder) -> Table {
    Table::open(Box::new(table.finish(0, indexer::BUCKET_BYTES)), 0).expect("a new table opens")
}
