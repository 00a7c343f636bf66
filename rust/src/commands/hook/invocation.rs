//! PostToolUse and UserPromptExpansion: a skill was invoked, so log it and learn from it.

use crate::commands::matcher::Matcher;
use crate::host::event::{Call, Caller, Event};
use crate::host::paths::Paths;
use crate::rank::query::storable_stems_of;
use crate::rank::score::Context;
use crate::store::conversation::{name_tag, Conversation, Mark, Prompt};
use crate::store::events::{Entry, Kind, Log};
use crate::store::learned::{Invocation, Learned};
use crate::store::library::Library;
use crate::store::settings::Settings;
use crate::store::{memory, offers};

/// A skill's rank, from 1, and its probability.
type Standing = Option<(usize, f32)>;

pub fn record(paths: &Paths, event: &Event, call: &Call) {
    let mut conversation = super::conversation(paths, event);
    let (settings, library) = (Settings::read(paths), Library::quickly(paths, conversation.progress.listing));
    let log = super::log(paths, event, &settings, library.as_ref().map(|library| library.view.digest));
    let found = library.as_ref().and_then(|library| library.index.resolve(call.skill));
    let name = found.as_ref().map_or(call.skill.trim_start_matches('/'), |(_, card)| &card.name);
    log.append(&Entry { kind: Kind::Invoked, how: call.caller.label(), skills: vec![name], ..Entry::default() });
    if let Some((library, (skill, _))) = library.zip(found.as_ref()) {
        draw_lessons(&Matcher::new(paths, settings, library), event, call, (*skill, name), &conversation, &log);
    }
    if call.stays_in_conversation && !conversation.has(Mark::Loaded, name) {
        conversation.mark(Mark::Loaded, name);
        conversation.save();
    }
}

fn draw_lessons(
    matcher: &Matcher,
    event: &Event,
    call: &Call,
    (skill, name): (usize, &str),
    conversation: &Conversation,
    log: &Log,
) {
    let was_hinted = conversation.has(Mark::Offered, name) || conversation.has(Mark::Injected, name);
    let is_cause =
        |prompt: &Prompt| call.caller == Caller::User || event.prompt_id.is_empty() || prompt.id == event.prompt_id;
    // A bare `/skill` answers the prompt before it.
    let (stems, standing) = if call.arguments.trim().is_empty() {
        let prompt = conversation.prompts().find(is_cause).unwrap_or_default();
        let place = prompt.ranking.iter().position(|entry| entry.0 == name_tag(name));
        (prompt.stems, place.map(|place| (place + 1, prompt.ranking[place].1)))
    } else {
        (storable_stems_of(call.arguments, &matcher.library.index), standing(matcher, call.arguments, skill))
    };
    if !was_hinted && !conversation.holds(name) {
        log_miss(log, "unhinted", name, standing);
    }
    if matcher.settings.learning {
        offers::record(matcher.paths, name, true);
        let invocation =
            Invocation { session: event.session, prompt_id: event.prompt_id, skill: name, stems: &stems, was_hinted };
        // `--doctor` reports a file that cannot be updated, and `--learn` makes up for what was lost.
        let _ = Learned::update(matcher.paths, |learned| learned.add(&invocation));
        // Compiled now, so that the next prompt need not.
        memory::open(matcher.paths, true);
    }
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
