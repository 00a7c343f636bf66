//! UserPromptSubmit: the path that every prompt takes.

use super::invocation::{log_miss, standing};
use crate::commands::matcher::Matcher;
use crate::host::event::Event;
use crate::host::paths::Paths;
use crate::host::{system, transcript};
use crate::rank::card::name_tag;
use crate::rank::query::storable_stems_of;
use crate::rank::score::{Context, Hit, Ranking, CONTENDERS};
use crate::respond::{judge, Reply};
use crate::store::conversation::{Conversation, Mark, Prompt};
use crate::store::events::{Entry, Kind, Log, NAMED};
use crate::store::library::Library;
use crate::store::offers;
use crate::store::refresh::Occasion;
use crate::store::settings::Settings;
use crate::text::ask;

/// How many earlier prompts go to a judge with a follow-up.
const EARLIER_PROMPTS: usize = 3;

pub fn answer(paths: &Paths, event: &Event, prompt: &str) -> Option<String> {
    if ask::unscored(prompt).is_some() {
        return None;
    }
    let mut conversation = super::conversation(paths, event);
    let listing = conversation.progress.listing;
    let mut matcher = Matcher::new(paths, Settings::read(paths), Library::quickly(paths, listing)?);
    let is_learning = matcher.settings.learning;
    let earlier = || transcript::prompts_before(event.transcript, prompt, EARLIER_PROMPTS);
    // With learning off no words are kept, so the topic is read from the host's transcript.
    let topic = |index: &_| match is_learning {
        true => conversation.topic(),
        false => earlier()
            .iter()
            .rev()
            .map(|text| storable_stems_of(text, index))
            .find(|stems| !stems.is_empty())
            .unwrap_or_default(),
    };
    let request = Context { topic: Some(&topic), ..Context::default() };
    let mut ranking = matcher.rank_for_reply(prompt, request, listing, Occasion::Report)?;
    let (settings, index) = (&matcher.settings, &matcher.library.index);
    let log = super::log(paths, event, settings, Some(matcher.library.view.digest));

    if judge::is_needed(&ranking, index, settings) {
        system::exit_after(super::WATCHDOG + settings.judge_timeout);
        let earlier = if ranking.query.leans_on_earlier() { earlier() } else { Vec::new() };
        let outcome = judge::consult(&mut ranking, prompt, &earlier, index, paths, settings);
        let cause = outcome.as_ref().err().map_or(String::new(), |cause| format!(" {cause}"));
        let note = format!("{:08x}{cause}", judge::template_hash());
        log.append(&Entry {
            kind: Kind::Judged,
            how: if outcome.is_ok() { "ok" } else { "failed" },
            note: &note,
            ..Entry::default()
        });
    }
    let reply = Reply::to(&ranking, index, paths, settings, &conversation);
    if matcher.library.discard_damage(paths) {
        return None;
    }
    log_named(&matcher, &ranking, prompt, &mut conversation, &log);
    conversation.add_prompt(&Prompt {
        id: event.prompt_id.to_owned(),
        stems: if is_learning { ranking.query.storable_stems() } else { Vec::new() },
        ranking: ranking.hits.iter().take(CONTENDERS).map(|hit| (name_tag(&hit.card.name), hit.probability)).collect(),
    });
    record(&reply, &mut conversation, &log, is_learning);
    conversation.save();
    (!reply.context.is_empty()).then(|| event.answer(&reply.context, reply.for_user(settings.show).as_deref()))
}

/// A skill that the user had to name is a measured miss: logs how it ranks without its name.
fn log_named(matcher: &Matcher, ranking: &Ranking, prompt: &str, conversation: &mut Conversation, log: &Log) {
    for hit in ranking.hits.iter().filter(|hit| hit.is_named) {
        if !conversation.holds(&hit.card.name) {
            let phrases = ranking.named.phrases.iter();
            let unnamed = phrases.fold(prompt.to_owned(), |text, phrase| text.replace(phrase, " "));
            log_miss(log, NAMED, &hit.card.name, standing(matcher, &unnamed, hit.skill));
            conversation.mark(Mark::Named, &hit.card.name);
        }
    }
}

fn record(reply: &Reply, conversation: &mut Conversation, log: &Log, is_learning: bool) {
    let hinted = reply.hint.hits();
    for hit in
        hinted.iter().filter(|hit| is_learning && !hit.is_named && !conversation.has(Mark::Offered, &hit.card.name))
    {
        offers::record(log.paths, &hit.card.name, false);
    }
    let parts: [(_, _, &[&Hit], _); 3] = [
        (Kind::Injected, "", &reply.injected, Mark::Injected),
        (Kind::Suggested, reply.hint.voice(), &hinted, Mark::Offered),
        (Kind::Catalog, "", &reply.listed, Mark::Offered),
    ];
    for (kind, how, hits, mark) in parts.into_iter().filter(|part| !part.2.is_empty()) {
        let skills: Vec<&str> = hits.iter().map(|hit| hit.card.name.as_str()).collect();
        skills.iter().for_each(|skill| conversation.mark(mark, skill));
        let note = if hits[0].is_named { NAMED } else { "" };
        log.append(&Entry {
            kind,
            how,
            skills,
            probabilities: hits.iter().map(|hit| hit.probability).collect(),
            rank: None,
            note,
        });
    }
}
