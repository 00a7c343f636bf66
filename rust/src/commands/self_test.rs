//! `--test`: cases made from the user's own skills and lessons.

use super::matcher::Matcher;
use super::terminal::{self, counted, some_of};
use super::Outcome;
use crate::host::paths::Paths;
use crate::rank::score::{Context, Hit};
use crate::rank::voice::Verdict;
use crate::store::learned::{self, Learned};
use crate::store::{disk, taught};
use crate::text::one_line;

const CHATTER: [&str; 8] =
    ["hi", "thanks, looks good", "ok, go ahead", "yes please", "continue", "no", "great, thank you!", "go on"];

struct Tester<'a> {
    matcher: Matcher<'a>,
    failures: Vec<String>,
    copies: usize,
}

impl Tester<'_> {
    /// `wanted` is a skill's name, or empty for silence.
    fn check(&mut self, prompt: &str, wanted: &str) {
        let ranking = self.matcher.rank(prompt, Context::default());
        let named = Verdict::of(&ranking, self.matcher.settings.threshold).hits();
        let is_wanted = |hit: &&Hit| hit.names().any(|name| name == wanted);
        let repeats = matches!(named[..], [first, second] if first.card.is_copy_of(&second.card));
        self.copies += named.iter().filter(|hit| is_wanted(hit) && !hit.copies.is_empty()).count();
        if repeats || !(named.iter().any(is_wanted) || named.is_empty() && wanted.is_empty()) {
            let or_silence = |names: String| if names.is_empty() { "silence".into() } else { names };
            let got = or_silence(named.iter().map(|hit| hit.card.name.as_str()).collect::<Vec<_>>().join(" or "));
            self.failures
                .push(one_line(&format!("FAIL \"{prompt}\": wanted {}, got {got}", or_silence(wanted.into()))) + "\n");
        }
    }
}

pub fn run(paths: &Paths) -> Outcome {
    let lessons = taught::read(paths).map_err(|cause| disk::unreadable(&taught::path(paths), &cause))?;
    let matcher = Matcher::for_command(paths)?;
    if matcher.settings.learning {
        Learned::read(paths).map_err(|cause| disk::unreadable(&learned::path(paths), &cause))?;
    }
    let index = &matcher.library.index;
    let names = matcher.names();
    // A lesson for a skill of another project, or for a muted one, cannot hold here.
    let (lessons, idle): (Vec<_>, Vec<_>) = lessons.into_iter().partition(|lesson| {
        lesson.skill.is_empty() || index.resolve(&lesson.skill).is_some() && !matcher.settings.is_muted(&lesson.skill)
    });
    if !idle.is_empty() {
        let skills = some_of(idle.iter().map(|lesson| lesson.skill.as_str()));
        terminal::complain(&format!(
            "warning: not tested, as the skill is muted or not indexed here: lessons for {skills}"
        ));
    }
    let mut tester = Tester { matcher, failures: Vec::new(), copies: 0 };
    names.iter().for_each(|name| tester.check(&format!("use the {name} skill"), name));
    let copies = tester.copies;
    let chatter: Vec<&str> =
        CHATTER.into_iter().filter(|prompt| lessons.iter().all(|lesson| lesson.prompt != *prompt)).collect();
    chatter.iter().for_each(|prompt| tester.check(prompt, ""));
    lessons.iter().for_each(|lesson| tester.check(&lesson.prompt, &lesson.skill));
    if !tester.failures.is_empty() {
        terminal::print(&tester.failures.concat())?;
        return Err(format!("{} failed; --query PROMPT --skill NAME says why", counted(tester.failures.len(), "case")));
    }
    let (skills, taught) = (counted(names.len(), "skill"), counted(lessons.len(), "taught case"));
    Ok(format!(
        "ok: {skills} found by name, {} chatter prompts silent, {copies} with copies collapsed, {taught}\n",
        chatter.len()
    ))
}
