//! `--learn` and `--forget`.

use super::matcher::Matcher;
use super::terminal::{counted, percent, section, table};
use super::Outcome;
use crate::format::hash::{Map, Set};
use crate::host::paths::Paths;
use crate::host::transcript::{self, Step};
use crate::rank::query::storable_stems_of;
use crate::rank::score::Context;
use crate::rank::voice::{Verdict, VOICES};
use crate::store::learned::{self, Invocation, Learned};
use crate::store::{conversation, disk, memory, offers, settings, taught};
use std::io::{self, IsTerminal, Write};
use std::{fs, path::Path};

/// Prompts that are ranked for the report. More would not move its percentages.
const SAMPLE: u64 = 4000;

#[derive(Default)]
struct Findings {
    learned: Learned,
    prompts: usize,
    invocations: usize,
    new_invocations: usize,
    unreadable: usize,
    voices: [usize; 4],
    fitted: Map<String, usize>,
    invoked: Set<String>,
}

pub fn run(paths: &Paths) -> Outcome {
    let matcher = Matcher::for_command(paths)?;
    if !matcher.settings.learning {
        return Err(format!("learning is off; remove \"learning\": false from {}", settings::path(paths).display()));
    }
    let known = Learned::read(paths).map_err(|cause| disk::unreadable(&learned::path(paths), &cause))?;
    let mut findings = Findings { learned: known.without_profiles(), ..Findings::default() };
    let transcripts = transcript::all(paths);
    let (total, mut done) = (transcripts.iter().map(|(_, size)| size).sum::<u64>().max(1), 0);
    for (path, size) in &transcripts {
        show_progress(&format!("Reading transcripts: {}%", 100 * done / total));
        done += size;
        // Half of the sample goes to the first prompts read, and half is spread over the rest.
        findings.read(path, &matcher, (SAMPLE / 2 + SAMPLE / 2 * done / total) as usize);
    }
    show_progress("");
    if findings.new_invocations > 0 {
        Learned::update(paths, |learned| learned.merge(std::mem::take(&mut findings.learned)))?;
        memory::open(paths, true);
    }
    if transcripts.is_empty() {
        return Ok(format!("No transcripts yet in {}\n", paths.config.join("projects").display()));
    }
    Ok(findings.report(transcripts.len()))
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
        let (mut prompt_id, mut prompt, mut hints) = (String::new(), String::new(), Set::default());
        let index = &matcher.library.index;
        let outcome = transcript::read(path, 0, |step| {
            let skill = match step {
                Step::Unreadable => return self.unreadable += 1,
                Step::Hint(line) => return hints.extend(transcript::names_in_hint(line)),
                Step::Prompt { id, text } => {
                    (prompt_id, prompt) = (id.to_owned(), text.to_owned());
                    return self.count_prompt(text, matcher, sample);
                }
                // Claude Code's own commands, such as /clear, are typed the same way.
                Step::Typed { id, skill, arguments } => {
                    let Some((_, card)) = index.resolve(skill) else { return };
                    prompt_id = id.to_owned();
                    if !arguments.trim().is_empty() {
                        prompt = arguments.to_owned();
                    }
                    card.name
                }
                Step::Call { skill } => matcher.library.listed_name(skill),
            };
            let (stems, was_hinted) = (storable_stems_of(&prompt, index), hints.contains(&skill));
            let invocation =
                Invocation { session: &session, prompt_id: &prompt_id, skill: &skill, stems: &stems, was_hinted };
            self.new_invocations += usize::from(self.learned.add(&invocation));
            self.invocations += 1;
            self.invoked.insert(skill);
        });
        self.unreadable += usize::from(outcome.is_err());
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
        let mut unused: Vec<_> = self.fitted.iter().filter(|(name, _)| !self.invoked.contains(*name)).collect();
        unused.sort_unstable_by(|a, b| (b.1, a.0).cmp(&(a.1, b.0)));
        let unused = unused.into_iter().take(15).map(|(name, &count)| [name.clone(), counted(count, "prompt")]);
        let basis = if sampled < self.prompts { format!(" (from a sample of {sampled})") } else { String::new() };
        [
            format!("Read {} in {}.\n", counted(self.prompts, "prompt"), counted(transcripts, "transcript")),
            format!("Found {}, of which {} new.\n", counted(self.invocations, "invocation"), self.new_invocations),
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
