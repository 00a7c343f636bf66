//! The user's settings. A bad value is noted and its default used, so a hook always runs.

use crate::format::json::Json;
use crate::format::json_out::list;
use crate::host::files;
use crate::host::paths::Paths;
use crate::rank::voice::DEFAULT_THRESHOLD;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub const MAX_TOP: usize = 200;
const MAX_JUDGE_CANDIDATES: usize = 1000;
/// The host drops a prompt hook's output after 30 s.
const MAX_JUDGE_TIMEOUT_MS: usize = 25_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Hint,
    Inject,
    Catalog,
}

/// Which hints the user sees too.
#[derive(Clone, Copy, PartialEq)]
pub enum Show {
    All,
    Decisive,
    None,
}

pub struct Settings {
    pub threshold: f32,
    pub mutes: Vec<String>,
    pub show: Show,
    pub learning: bool,
    pub mode: Mode,
    pub top: usize,
    pub min_probability: f32,
    /// The program and its arguments; empty for no judge.
    pub judge: Vec<String>,
    pub judge_candidates: usize,
    pub judge_timeout: Duration,
    /// Each bad file or value, and what is wrong with it.
    pub faults: Vec<(PathBuf, String)>,
}

pub fn path(paths: &Paths) -> PathBuf {
    paths.data.join("settings.json")
}

pub fn concepts_path(paths: &Paths) -> PathBuf {
    paths.data.join("concepts.txt")
}

pub fn project_path(paths: &Paths) -> PathBuf {
    paths.project.join(".claude/skill-matcher.json")
}

fn probability(value: &Json) -> Result<f32, String> {
    value
        .number()
        .filter(|number| (0.0..=1.0).contains(number))
        .map(|number| number as f32)
        .ok_or_else(|| "must be a number from 0 to 1".into())
}

fn whole(value: &Json, most: usize) -> Result<usize, String> {
    let fits = |number: &f64| (1.0..=most as f64).contains(number) && number.fract() == 0.0;
    value
        .number()
        .filter(fits)
        .map(|number| number as usize)
        .ok_or_else(|| format!("must be a whole number from 1 to {most}"))
}

fn strings(value: &Json) -> Result<Vec<String>, String> {
    let texts: Vec<String> = value.texts().map(str::to_owned).collect();
    (matches!(value, Json::List(items) if items.len() == texts.len()))
        .then_some(texts)
        .ok_or_else(|| "must be a list of strings".into())
}

fn choice<T: Copy>(value: &Json, choices: [(&str, T); 3]) -> Result<T, String> {
    let chosen = choices.iter().find(|choice| Some(choice.0) == value.text()).map(|choice| choice.1);
    chosen.ok_or_else(|| format!("must be \"{}\", \"{}\" or \"{}\"", choices[0].0, choices[1].0, choices[2].0))
}

impl Settings {
    pub fn read(paths: &Paths) -> Settings {
        let mut settings = Settings {
            threshold: DEFAULT_THRESHOLD,
            mutes: Vec::new(),
            show: Show::Decisive,
            learning: true,
            mode: Mode::Hint,
            top: 10,
            min_probability: 0.25,
            judge: Vec::new(),
            judge_candidates: 50,
            judge_timeout: Duration::from_secs(10),
            faults: Vec::new(),
        };
        settings.merge(&path(paths), false);
        settings.merge(&project_path(paths), true);
        settings
    }

    fn merge(&mut self, path: &Path, is_project: bool) {
        let file =
            files::read_json(path).map_err(|cause| self.faults.push((path.to_owned(), cause))).unwrap_or_default();
        for (key, value) in file.members().iter().filter(|(_, value)| *value != Json::Null) {
            if let Err(rule) = self.set(key, value, is_project) {
                self.faults.push((path.to_owned(), format!("\"{key}\" {rule}")));
            }
        }
    }

    fn set(&mut self, key: &str, value: &Json, is_project: bool) -> Result<(), String> {
        match key {
            "threshold" => self.threshold = probability(value)?,
            "mutes" => self.mutes.extend(strings(value)?),
            _ if is_project => return Err("is ignored: a project may set only \"mutes\" and \"threshold\"".into()),
            "show" => {
                self.show = choice(value, [("decisive", Show::Decisive), ("all", Show::All), ("none", Show::None)])?
            }
            "learning" => self.learning = value.flag().ok_or("must be true or false")?,
            "mode" => {
                self.mode = choice(value, [("hint", Mode::Hint), ("inject", Mode::Inject), ("catalog", Mode::Catalog)])?
            }
            "top" => self.top = whole(value, MAX_TOP)?,
            "min_probability" => self.min_probability = probability(value)?,
            "judge" => self.judge = strings(value)?,
            "judge_candidates" => self.judge_candidates = whole(value, MAX_JUDGE_CANDIDATES)?,
            "judge_timeout_ms" => {
                self.judge_timeout = Duration::from_millis(whole(value, MAX_JUDGE_TIMEOUT_MS)? as u64)
            }
            _ => return Err("is not a setting".into()),
        }
        Ok(())
    }

    /// The probability below which this mode says nothing.
    pub fn bar(&self) -> f32 {
        if self.mode == Mode::Catalog {
            self.min_probability
        } else {
            self.threshold
        }
    }

    pub fn is_muted(&self, skill: &str) -> bool {
        self.mutes.iter().any(|mute| covers(mute, skill))
    }
}

/// A mute is a name, or the start of names and a `*`.
pub fn covers(mute: &str, skill: &str) -> bool {
    mute.strip_suffix('*').map_or(mute == skill, |prefix| skill.starts_with(prefix))
}

/// Changes the user's own mutes, and keeps the rest of the file. Returns whether anything changed.
pub fn edit_mutes(paths: &Paths, edit: impl FnOnce(&mut Vec<String>)) -> Result<bool, String> {
    super::edit_user_file(paths, &path(paths), |text| {
        let file = files::parse_json(text)?;
        let before = match file.get("mutes") {
            Json::Null => Vec::new(),
            value => strings(value).map_err(|rule| format!("\"mutes\" {rule}"))?,
        };
        let mut mutes = before.clone();
        edit(&mut mutes);
        let mut members = file.members().to_vec();
        members.retain(|(key, _)| key != "mutes");
        members.push(("mutes".into(), list(mutes.clone())));
        Ok((mutes != before).then(|| format!("{:#}\n", Json::Object(members))))
    })
}
