//! PostToolUse and UserPromptExpansion: a skill was invoked, so log it and learn from it.

use crate::commands::matcher::Matcher;
use crate::format::frontmatter;
use crate::host::event::{Call, Caller, Event};
use crate::host::files;
use crate::host::paths::Paths;
use crate::rank::card::name_tag;
use crate::rank::query::storable_stems_of;
use crate::rank::score::Context;
use crate::store::conversation::{Conversation, Mark, Prompt};
use crate::store::events::{Entry, Kind, Log};
use crate::store::learned::{self, Invocation, InvocationId};
use crate::store::library::Library;
use crate::store::settings::Settings;
use crate::store::{memory, offers, segments};

/// A skill's rank, from 1, and its probability.
type Standing = Option<(usize, f32)>;

pub fn record(paths: &Paths, event: &Event, call: &Call) {
    // Looking at the stats must not change them.
    if call.skill == crate::commands::STATS_COMMAND {
        return;
    }
    let mut conversation = super::conversation(paths, event);
    let (settings, library) = (Settings::read(paths), Library::quickly(paths, conversation.progress.listing));
    let log = super::log(paths, event, &settings, library.as_ref().map(|library| library.view.digest));
    let found = library.as_ref().and_then(|library| library.index.resolve(call.skill));
    let name = found.as_ref().map_or(call.skill.trim_start_matches('/'), |(_, card)| &card.name);
    log.append(&Entry { kind: Kind::Invoked, how: call.caller.label(), skills: vec![name], ..Entry::default() });
    let was_held = conversation.holds(name);
    // Saved first, since learning may have to wait for another process.
    let known = library.zip(found.as_ref().map(|(skill, _)| *skill));
    let is_forked = || call.caller == Caller::User && known.as_ref().is_some_and(|known| forks(&known.0, known.1));
    if call.stays_in_conversation && !conversation.has(Mark::Loaded, name) && !is_forked() {
        conversation.mark(Mark::Loaded, name);
        conversation.save();
    }
    let Some((library, skill)) = known else { return };
    let matcher = Matcher::new(paths, settings, library);
    let (stems, standing) = cause(&matcher, event, call, (skill, name), &conversation);
    let was_hinted = conversation.has(Mark::Offered, name) || conversation.has(Mark::Injected, name);
    if !was_hinted && !was_held {
        log_miss(&log, "unhinted", name, standing);
    }
    if matcher.settings.learning {
        // Older clients give no id. `--learn` then numbers a session's prompts in the same way.
        let prompt_id =
            if event.prompt_id.is_empty() { conversation.turn().to_string() } else { event.prompt_id.into() };
        let id = InvocationId::new(event.session, &prompt_id, name);
        let was_prompted = was_hinted && !conversation.has(Mark::Named, name);
        learn(paths, Invocation { id, skill: name.to_owned(), stems, was_prompted });
    }
}

/// The event for a typed skill does not say whether it ran in a context of its own.
fn forks(library: &Library, skill: usize) -> bool {
    let text = segments::location(&library.index, skill).and_then(|(path, _)| files::read_text(&path).ok());
    text.is_some_and(|text| frontmatter::parse(&text).fields.text_at("context") == "fork")
}

/// The words of the request that led to the call, and where the skill stood for that request.
fn cause(
    matcher: &Matcher,
    event: &Event,
    call: &Call,
    (skill, name): (usize, &str),
    conversation: &Conversation,
) -> (Vec<String>, Standing) {
    if !call.arguments.trim().is_empty() {
        return (storable_stems_of(call.arguments, &matcher.library.index), standing(matcher, call.arguments, skill));
    }
    // A bare `/skill` answers the prompt before it.
    let is_cause =
        |prompt: &Prompt| call.caller == Caller::User || event.prompt_id.is_empty() || prompt.id == event.prompt_id;
    let prompt = conversation.prompts().find(is_cause).unwrap_or_default();
    let place = prompt.ranking.iter().position(|entry| entry.0 == name_tag(name));
    (prompt.stems, place.map(|place| (place + 1, prompt.ranking[place].1)))
}

fn learn(paths: &Paths, invocation: Invocation) {
    offers::record(paths, &invocation.skill, true);
    // `--doctor` reports a file that cannot be updated, and `--learn` makes up for what was lost.
    let _ = learned::record(paths, &[invocation]);
    // Compiled now, so that the next prompt need not.
    memory::open(paths, true);
}

pub fn standing(matcher: &Matcher, prompt: &str, skill: usize) -> Standing {
    let hits = matcher.rank(prompt, Context::default()).hits;
    hits.iter().position(|hit| hit.skill == skill).map(|place| (place + 1, hits[place].probability))
}

pub fn log_miss(log: &Log, how: &str, skill: &str, standing: Standing) {
    let probabilities = vec![standing.map_or(0.0, |(_, probability)| probability)];
    log.append(&Entry {
        kind: Kind::Missed,
        how,
        skills: vec![skill],
        probabilities,
        rank: standing.map(|(rank, _)| rank),
        note: "",
    });
}
