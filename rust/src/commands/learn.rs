//! `--learn` and `--forget`.

use super::matcher::Matcher;
use super::terminal::{counted, percent, section, table};
use super::Outcome;
use crate::format::hash::Map;
use crate::host::paths::Paths;
use crate::host::transcript::{self, Step};
use crate::rank::query::storable_stems_of;
use crate::rank::score::Context;
use crate::rank::voice::{Verdict, VOICES};
use crate::store::events::Prompted;
use crate::store::learned::{self, Invocation, InvocationId, Learned};
use crate::store::{self, conversation, disk, memory, offers, settings, taught};
use std::io::{self, IsTerminal, Write};
use std::{fs, path::Path};

/// Prompts that are ranked for the report. More would not move its percentages.
const SAMPLE: u64 = 4000;
/// New invocations are saved once there are this many, which bounds the memory in use.
const BATCH: usize = 30_000;
/// Reading a prompt's words takes most of the time, and past this many a skill's words no longer change.
const PROMPTS_PER_SKILL: usize = 1000;
const SHOWN_SKILLS: usize = 15;

#[derive(Default)]
struct Findings {
    known: Learned,
    prompted: Prompted,
    unsaved: Vec<Invocation>,
    saved: usize,
    failure: Option<String>,
    prompts: usize,
    invocations: usize,
    unreadable: usize,
    voices: [usize; 4],
    fitted: Map<String, usize>,
    /// Every skill that was invoked, and how many of its invocations were new.
    invoked: Map<String, usize>,
}

/// The latest request of a session.
#[derive(Default)]
struct Request {
    /// How many prompts there have been.
    turn: usize,
    id: String,
    text: String,
}

pub fn run(paths: &Paths) -> Outcome {
    let matcher = Matcher::for_command(paths)?;
    if !matcher.settings.learning {
        return Err(format!("learning is off; remove \"learning\": false from {}", settings::path(paths).display()));
    }
    let transcripts = transcript::all(paths);
    if transcripts.is_empty() {
        return Ok(format!("No transcripts yet in {}\n", paths.config.join("projects").display()));
    }
    let mut known = Learned::read(paths).map_err(|cause| disk::unreadable(&learned::path(paths), &cause))?;
    // Only a hook sees what subagents invoke.
    let invoked = std::mem::take(&mut known.profiles).into_keys().map(|skill| (skill, 0)).collect();
    let mut findings = Findings { known, invoked, prompted: Prompted::read(paths), ..Findings::default() };
    let (total, mut done) = (transcripts.iter().map(|(_, size)| size).sum::<u64>().max(1), 0);
    for (path, size) in &transcripts {
        show_progress(&format!("Reading transcripts: {}%", 100 * done / total));
        done += size;
        // Half of the sample goes to the first prompts read, and half is spread over the rest.
        findings.read(path, &matcher, (SAMPLE / 2 + SAMPLE / 2 * done / total) as usize);
    }
    show_progress("");
    findings.save(paths);
    memory::open(paths, true);
    findings.failure.take().map_or_else(|| Ok(findings.report(transcripts.len())), Err)
}

fn show_progress(line: &str) {
    if io::stderr().is_terminal() {
        // Progress is only a courtesy.
        let _ = write!(io::stderr(), "\r{line:30}\r");
    }
}

impl Findings {
    fn read(&mut self, path: &Path, matcher: &Matcher, sample: usize) {
        let session = path.file_stem().unwrap_or_default().to_string_lossy();
        let mut request = Request::default();
        let outcome = transcript::read(path, 0, |step| match step {
            Step::Unreadable => self.unreadable += 1,
            Step::Prompt { id, text } => {
                request = Request { turn: request.turn + 1, id: id.into(), text: text.into() };
                self.count_prompt(text, matcher, sample);
            }
            Step::Typed { id, skill, arguments } => {
                // Claude Code's own commands, such as /clear, are typed the same way.
                let Some((_, card)) = matcher.library.index.resolve(skill) else { return };
                request.id = id.into();
                if !arguments.trim().is_empty() {
                    request.text = arguments.into();
                }
                self.count_invocation(&session, &request, card.name, matcher);
            }
            Step::Call { id, skill } => {
                // A turn that no person began, such as a task's notification, has no words to learn.
                let unasked = Request { id: id.into(), text: String::new(), ..request };
                let cause = if id == request.id { &request } else { &unasked };
                self.count_invocation(&session, cause, matcher.library.listed_name(skill), matcher);
            }
        });
        self.unreadable += usize::from(outcome.is_err());
    }

    fn count_invocation(&mut self, session: &str, request: &Request, skill: String, matcher: &Matcher) {
        if skill.is_empty() {
            return;
        }
        self.invocations += 1;
        let new = self.invoked.entry(skill.clone()).or_default();
        let prompt_id = if request.id.is_empty() { request.turn.to_string() } else { request.id.clone() };
        let id = InvocationId::new(session, &prompt_id, &skill);
        if !self.known.has_counted(id) {
            *new += 1;
            let text = if *new <= PROMPTS_PER_SKILL { &request.text } else { "" };
            let stems = storable_stems_of(text, &matcher.library.index);
            self.unsaved.push(Invocation { id, was_prompted: self.prompted.has(session, &skill), skill, stems });
        }
        if self.unsaved.len() >= BATCH {
            self.save(matcher.paths);
        }
    }

    /// The file is checked again under its lock, since a hook may have counted one of these meanwhile.
    fn save(&mut self, paths: &Paths) {
        if !self.unsaved.is_empty() && self.failure.is_none() {
            match learned::record(paths, &self.unsaved) {
                Ok(new) => self.saved += new,
                Err(message) => self.failure = Some(message),
            }
        }
        self.unsaved.clear();
    }

    fn count_prompt(&mut self, prompt: &str, matcher: &Matcher, sample: usize) {
        self.prompts += 1;
        if self.voices.iter().sum::<usize>() < sample {
            let ranking = matcher.rank(prompt, Context::default());
            let verdict = Verdict::of(&ranking, matcher.settings.threshold);
            self.voices[verdict.number()] += 1;
            verdict.hits().iter().for_each(|hit| *self.fitted.entry(hit.card.name.clone()).or_default() += 1);
        }
    }

    fn report(&self, transcripts: usize) -> String {
        let sampled = self.voices.iter().sum();
        let voices = VOICES
            .iter()
            .zip(self.voices)
            .filter(|_| sampled > 0)
            .map(|(voice, count)| [voice.to_string(), format!("{}%", percent(count, sampled))]);
        let mut unused: Vec<_> = self.fitted.iter().filter(|(name, _)| !self.invoked.contains_key(*name)).collect();
        unused.sort_unstable_by(|a, b| (b.1, a.0).cmp(&(a.1, b.0)));
        let unused =
            unused.into_iter().take(SHOWN_SKILLS).map(|(name, &count)| [name.clone(), counted(count, "prompt")]);
        let basis = if sampled < self.prompts { format!(" (from a sample of {sampled})") } else { String::new() };
        [
            format!("Read {} in {}.\n", counted(self.prompts, "prompt"), counted(transcripts, "transcript")),
            format!("Found {}, of which {} new.\n", counted(self.invocations, "invocation"), self.saved),
            if self.unreadable > 0 {
                format!("Skipped {}.\n", counted(self.unreadable, "unreadable line"))
            } else {
                String::new()
            },
            section(&format!("Voices that they would draw{basis}"), &table(voices)),
            section("Skills that fitted but were never invoked", &table(unused)),
        ]
        .concat()
    }
}

pub fn forget(paths: &Paths) -> Outcome {
    let _lock = store::lock_user_data(paths).map_err(|cause| disk::unwritable(&learned::path(paths), &cause))?;
    for path in [learned::path(paths), offers::path(paths), memory::folder(paths), conversation::folder(paths)] {
        match if path.is_dir() { fs::remove_dir_all(&path) } else { fs::remove_file(&path) } {
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => return Err(disk::unwritable(&path, &cause)),
            _ => {}
        }
    }
    let kept = Some(taught::path(paths)).filter(|path| path.exists());
    let note =
        kept.map_or(String::new(), |path| format!("What you taught stays; to drop it, delete {}\n", path.display()));
    Ok(format!("Erased what was learned.\n{note}"))
}
