//! `--stats`: which hints were followed, and what to do next.

mod advice;
pub mod tally;

use super::arguments::Options;
use super::matcher::Matcher;
use super::terminal::{counted, percent, section, some_of, table};
use super::Outcome;
use crate::format::date::{timestamp, DAY};
use crate::format::hash::Set;
use crate::format::json::Json;
use crate::format::json_out::{list, object};
use crate::format::tsv::hundredths;
use crate::host::files;
use crate::host::paths::Paths;
use crate::rank::voice::VOICES;
use crate::store::settings::{self, Settings};
use crate::store::{disk, events};
use crate::text::one_line;
use std::cmp::Reverse;
use std::io::ErrorKind;
use tally::{SkillTally, Tally};

/// Offered in this many sessions and followed in none.
const NAGGING: usize = 5;
const SHOWN_MISSES: usize = 15;

struct Report {
    tally: Tally,
    never_used: Vec<String>,
    settings: Settings,
    advised: Option<f32>,
}

pub fn run(paths: &Paths, options: &Options) -> Outcome {
    let (path, matcher) = (events::path(paths), Matcher::for_command(paths)?);
    let since = options.since_days.map_or(String::new(), |days| timestamp(files::now().saturating_sub(days * DAY)));
    let mut tally = match Tally::read(&path, &since, &|name| matcher.library.listed_name(name)) {
        Ok(tally) => tally,
        Err(cause) if cause.kind() != ErrorKind::NotFound => return Err(disk::unreadable(&path, &cause.to_string())),
        Err(_) if options.json => Tally::default(),
        Err(_) => return Ok(format!("No log yet. Once a hook has run, it will be at {}\n", path.display())),
    };
    let advised = advice::threshold(&tally, matcher.settings.threshold);
    tally.skills.sort_unstable_by(|a, b| (b.offered, b.invoked, &a.name).cmp(&(a.offered, a.invoked, &b.name)));
    let used: Set<&str> = tally
        .skills
        .iter()
        .filter(|skill| skill.invoked + skill.injected > 0)
        .map(|skill| skill.name.as_str())
        .collect();
    let mut never_used: Vec<String> =
        matcher.names().into_iter().filter(|name| !used.contains(name.as_str())).collect();
    never_used.sort_unstable();
    let report = Report { tally, never_used, settings: matcher.settings, advised };
    Ok(if options.json { format!("{}\n", report.json(paths)) } else { report.text(paths) })
}

fn followed(followed: usize, offered: usize) -> String {
    format!("followed {followed} of {offered} ({}%)", percent(followed, offered))
}

impl Report {
    fn nagging(&self) -> Vec<&str> {
        self.tally
            .skills
            .iter()
            .filter(|skill| skill.offered >= NAGGING && skill.followed == 0 && !self.settings.is_muted(&skill.name))
            .map(|skill| skill.name.as_str())
            .collect()
    }

    fn named(&self) -> usize {
        self.tally.total(|skill| usize::from(skill.offered > 0))
    }

    fn text(&self, paths: &Paths) -> String {
        let tally = &self.tally;
        let (suggestions, [model, user, subagent]) = (tally.by_voice.iter().sum::<usize>(), tally.callers);
        let voices: Vec<String> = (1..4).map(|voice| format!("{} {}", VOICES[voice], tally.by_voice[voice])).collect();
        let (injected, sessions) = (tally.total(|skill| skill.injected), tally.sessions.len());
        let lines = [
            (true, format!("suggestions {suggestions} ({})", voices.join(", "))),
            (true, format!("skills named {}", self.named())),
            (
                true,
                format!("invocations {} (model {model}, typed {user}, subagents {subagent})", model + user + subagent),
            ),
            (true, followed(tally.total(|skill| skill.followed), tally.offers.len())),
            (
                sessions > 0,
                format!("covering {} to {}", tally.first.get(..10).unwrap_or(""), tally.last.get(..10).unwrap_or("")),
            ),
            (
                sessions > 0,
                format!("sessions {sessions} ({} hints each)", hundredths(suggestions as f32 / sessions as f32)),
            ),
            (injected > 0, format!("injections {injected}")),
            (tally.catalogs > 0, format!("catalogs {}", tally.catalogs)),
            (
                tally.judged > 0,
                format!("judge asked {}, failed {}", counted(tally.judged, "time"), tally.judge_failures),
            ),
            (tally.judge_failures > 0, one_line(&format!("last judge failure: {}", tally.last_judge_failure))),
            (tally.unreadable > 0, format!("skipped {}", counted(tally.unreadable, "unreadable row"))),
        ];
        let summary: String = lines.into_iter().filter(|line| line.0).map(|line| line.1 + "\n").collect();
        let voices = VOICES.iter().zip(tally.followed_by_voice()).filter(|(_, counts)| counts.1 > 0);
        let voices = voices.map(|(voice, (taken, offered))| {
            [voice.to_string(), format!("{taken} of {offered}"), format!("{}%", percent(taken, offered))]
        });
        let header = (!tally.skills.is_empty())
            .then(|| ["skill", "offered", "followed", "invoked", "injected"].map(String::from));
        let row = |skill: &SkillTally| {
            let [offered, followed, invoked, injected] =
                [skill.offered, skill.followed, skill.invoked, skill.injected].map(|count| count.to_string());
            [skill.name.clone(), offered, followed, invoked, injected]
        };
        [
            summary,
            section("Skills", &table(header.into_iter().chain(tally.skills.iter().map(row)))),
            section("Follow rate by voice", &table(voices)),
            section("Misses: named, or invoked with no hint", &self.misses()),
            section("What to do next", &table(self.next_steps(paths))),
        ]
        .concat()
    }

    fn misses(&self) -> String {
        let mut missed: Vec<&SkillTally> = self.tally.skills.iter().filter(|skill| skill.missed > 0).collect();
        missed.sort_by_key(|skill| Reverse(skill.missed));
        table(missed.into_iter().take(SHOWN_MISSES).map(|skill| {
            let (rank, probability) = skill.last_miss;
            let standing = rank
                .map_or("last unranked".into(), |rank| format!("last ranked {rank} at {}", hundredths(probability)));
            [skill.name.clone(), counted(skill.missed, "time"), standing]
        }))
    }

    fn next_steps(&self, paths: &Paths) -> Vec<[String; 2]> {
        let (nagging, now) = (self.nagging(), hundredths(self.settings.threshold));
        let threshold = match self.advised.map(hundredths) {
            None => format!("{now}; a recommendation needs {} hints", advice::MIN_OFFERS),
            Some(advised) if advised == now => format!("{now} suits you; we recommend keeping it"),
            Some(advised) => {
                format!("we recommend \"threshold\": {advised} (now {now}) in {}", settings::path(paths).display())
            }
        };
        let steps = [
            (true, "threshold", threshold),
            (
                self.tally.total(|skill| skill.missed) > 0,
                "misses",
                "fix one with --teach \"PROMPT\" --skill NAME".into(),
            ),
            (
                !nagging.is_empty(),
                "nagging",
                format!("{}; silence one with --mute NAME", some_of(nagging.iter().copied())),
            ),
            (!self.never_used.is_empty(), "never used", some_of(self.never_used.iter().map(String::as_str))),
        ];
        steps.into_iter().filter(|step| step.0).map(|(_, label, step)| [label.into(), step]).collect()
    }

    fn json(&self, paths: &Paths) -> Json<'_> {
        let tally = &self.tally;
        let by_voice = tally.followed_by_voice();
        let voice = |number: usize| {
            let (followed, offered) = by_voice[number];
            (
                VOICES[number],
                object([
                    ("suggestions", tally.by_voice[number].into()),
                    ("offered", offered.into()),
                    ("followed", followed.into()),
                ]),
            )
        };
        let skills = tally.skills.iter().map(|skill| {
            object([
                ("name", skill.name.as_str().into()),
                ("offered", skill.offered.into()),
                ("followed", skill.followed.into()),
                ("invoked", skill.invoked.into()),
                ("injected", skill.injected.into()),
                ("missed", skill.missed.into()),
            ])
        });
        object([
            ("log", events::path(paths).to_string_lossy().into_owned().into()),
            ("suggestions", tally.by_voice.iter().sum::<usize>().into()),
            ("voices", object((1..4).map(voice))),
            ("skills_named", self.named().into()),
            ("invocations", tally.callers.iter().sum::<usize>().into()),
            ("offered", tally.offers.len().into()),
            ("followed", tally.total(|skill| skill.followed).into()),
            ("from", tally.first.get(..10).into()),
            ("to", tally.last.get(..10).into()),
            ("sessions", tally.sessions.len().into()),
            ("injections", tally.total(|skill| skill.injected).into()),
            ("catalogs", tally.catalogs.into()),
            ("misses", tally.total(|skill| skill.missed).into()),
            ("judge_calls", tally.judged.into()),
            ("judge_failures", tally.judge_failures.into()),
            ("skipped_rows", tally.unreadable.into()),
            ("recommended_threshold", self.advised.into()),
            ("nagging", list(self.nagging())),
            ("never_used", list(self.never_used.iter().map(String::as_str))),
            ("skills", list(skills)),
        ])
    }
}
