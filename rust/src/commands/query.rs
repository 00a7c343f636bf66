//! `--query`: what the hook would say to a prompt, and why.

use super::arguments::Options;
use super::matcher::Matcher;
use super::terminal::{section, table};
use super::Outcome;
use crate::format::json::Json;
use crate::format::json_out::{list, object};
use crate::format::tsv::hundredths;
use crate::host::paths::Paths;
use crate::rank::features::Feature;
use crate::rank::query::Origin;
use crate::rank::score::{Context, Hit, Ranking};
use crate::rank::stack::Fit;
use crate::rank::voice::Verdict;
use crate::rank::LEXICON;
use crate::respond::{catalog, judge, Reply};
use crate::store::conversation::Conversation;
use crate::store::refresh::Occasion;
use crate::store::segments;
use crate::store::settings::Mode;
use crate::text::ask::Zone;
use crate::text::lexicon::Role;
use crate::text::{one_line, shorten};

const SHOWN_SKILLS: usize = 5;
const SHOWN_CLOSENESS: f32 = 0.08;
const SHOWN_WORDS: usize = 8;

pub fn run(paths: &Paths, prompt: &str, options: &Options) -> Outcome {
    let mut matcher =
        if options.skill.is_some() { Matcher::for_command(paths) } else { Matcher::for_one_prompt(paths) }?;
    let selects = options.top.is_some() || options.min_probability.is_some();
    if selects {
        let settings = &mut matcher.settings;
        settings.mode = Mode::Catalog;
        settings.top = options.top.unwrap_or(settings.top);
        settings.min_probability = options.min_probability.unwrap_or(settings.min_probability);
    }
    let loser = options.skill.as_deref().map(|name| matcher.skill_called(name)).transpose()?;
    let include: Vec<usize> = loser.iter().map(|(skill, _)| *skill).collect();
    let request = Context { include: &include, ..Context::default() };
    let mut ranking = matcher
        .rank_for_reply(prompt, request, 0, Occasion::Command)
        .ok_or("the index is damaged; run the command again")?;
    let (settings, index) = (&matcher.settings, &matcher.library.index);
    let judged = judge::is_needed(&ranking, index, settings).then(|| {
        match judge::consult(&mut ranking, prompt, &[], index, paths, settings) {
            Ok(()) => "ok".to_owned(),
            Err(cause) => format!("failed, so this is the local result: {cause}"),
        }
    });
    let reply = Reply::to(&ranking, index, paths, settings, &Conversation::default());
    let shown =
        if selects { catalog::select(&ranking, settings) } else { ranking.hits.iter().take(SHOWN_SKILLS).collect() };
    let verdict = Verdict::of(&ranking, settings.threshold);
    let loss = loser.map(|(_, name)| why_lost(&name, &ranking, &matcher));
    if options.json {
        let topics = concepts(&ranking)
            .map(|(name, probability)| object([("name", name.into()), ("probability", probability.into())]));
        let answer = object([
            ("voice", verdict.voice().into()),
            ("named", list(verdict.hits().iter().map(|hit| hit.card.name.as_str()))),
            ("ranked", list(shown.iter().map(|hit| hit_json(hit, &ranking, &matcher)))),
            ("context", reply.context.as_str().into()),
            ("concepts", list(topics)),
            ("judge", judged.into()),
            ("why", loss.into()),
        ]);
        return Ok(format!("{answer}\n"));
    }
    let said = reply.context.lines().map(|line| one_line(line) + "\n").collect::<String>();
    let rows = shown.iter().map(|hit| [hundredths(hit.probability), hit.card.name.clone(), evidence(hit, &ranking)]);
    Ok([
        if said.is_empty() { format!("silent: {}\n", why_silent(&ranking, &matcher)) } else { said },
        section("Ranked", &table(rows)),
        section(
            "Read as",
            &table(reading(&ranking).into_iter().chain(judged.map(|outcome| ["judge".into(), outcome]))),
        ),
        section("Why", &table(loss.map(|loss| [loss]))),
    ]
    .concat())
}

fn hit_json<'a>(hit: &'a Hit, ranking: &'a Ranking, matcher: &Matcher) -> Json<'a> {
    let index = &matcher.library.index;
    object([
        ("name", hit.card.name.as_str().into()),
        ("probability", hit.probability.into()),
        ("description", index.description(hit.skill).into()),
        ("path", segments::location(index, hit.skill).map(|(path, _)| path.to_string_lossy().into_owned()).into()),
        ("words", list(ranking.evidence(hit).into_iter().map(|(word, _)| word.text.as_str()))),
        ("copies", list(hit.copies.iter().map(String::as_str))),
    ])
}

fn concepts<'a>(ranking: &'a Ranking) -> impl Iterator<Item = (&'static str, f32)> + 'a {
    // A common concept is somewhat likely for any prompt; only those that its words point to are shown.
    let is_shown =
        |topic: &&(usize, f32)| ranking.topics.closeness[topic.0] >= SHOWN_CLOSENESS && !ranking.query.is_chatter;
    let leading = ranking.topics.leading.iter().filter(is_shown);
    leading.map(|&(concept, probability)| (LEXICON.concept_name(concept), probability))
}

fn why_silent(ranking: &Ranking, matcher: &Matcher) -> String {
    match ranking.query.unscored {
        Some(reason) => format!("not scored, as it is {reason}"),
        None if matcher.library.index.size() == 0 => "no skills were found; see skill-matcher --doctor".into(),
        None if ranking.is_taught => "you taught that prompts like this need no skill".into(),
        None if ranking.query.is_chatter => "this is chatter".into(),
        None => format!("no skill reaches {}", hundredths(matcher.settings.bar())),
    }
}

fn evidence(hit: &Hit, ranking: &Ranking) -> String {
    let feature = |feature: Feature| hit.features[feature as usize];
    let words = ranking.evidence(hit).into_iter().take(SHOWN_WORDS);
    let words: Vec<String> = words.map(|(word, earned)| format!("{} {}", word.text, hundredths(earned))).collect();
    let shared = concepts(ranking)
        .map(|(name, _)| name)
        .find(|name| hit.card.concepts.iter().any(|own| LEXICON.concept_name(own.0) == *name));
    let notes = [
        (hit.is_named, "you named it".into()),
        (hit.is_taught, "you taught it".into()),
        (!words.is_empty(), words.join(", ")),
        (shared.is_some(), format!("concept {}", shared.unwrap_or_default())),
        (feature(Feature::Resemblance) > 0.1, "used after similar prompts".into()),
        (feature(Feature::Excluded) > 0.05, "its description rules this out".into()),
        (hit.stack == Fit::Own, "for this project's stack".into()),
        (hit.stack == Fit::Rival, "for another stack".into()),
        (hit.patience < 1.0, "often ignored".into()),
        (!hit.copies.is_empty(), format!("also installed as {}", hit.copies.join(", "))),
    ];
    notes.into_iter().filter(|note| note.0).map(|note| note.1).collect::<Vec<String>>().join("; ")
}

/// The words that counted, those that were read as others, the parts set aside, and the concepts.
fn reading(ranking: &Ranking) -> Vec<[String; 2]> {
    let words = |origin: Origin| {
        let own = ranking
            .query
            .words
            .iter()
            .filter(|word| word.origin == origin && (word.role != Role::Foreign || word.postings.holders > 0));
        let mut shown: Vec<String> = own
            .map(|word| {
                if origin == Origin::Corrected {
                    format!("{} → {}", word.text, word.stem)
                } else {
                    word.text.clone()
                }
            })
            .collect();
        shown.dedup();
        shown.join(", ")
    };
    let topics: Vec<String> =
        concepts(ranking).map(|(name, probability)| format!("{name} {}", hundredths(probability))).collect();
    let mut rows = vec![
        ["words".into(), words(Origin::Prompt(Zone::Ask))],
        ["typos".into(), words(Origin::Corrected)],
        ["your concepts".into(), words(Origin::Related)],
        ["concepts".into(), topics.join(", ")],
    ];
    for span in
        ranking.query.spans.iter().filter(|span| !matches!(span.zone, Zone::Ask | Zone::FileType)).take(SHOWN_WORDS)
    {
        let effect = if span.zone == Zone::Negated { "ignored" } else { "weak" };
        rows.push([format!("{effect} ({})", span.zone.label()), shorten(span.text, 70)]);
    }
    rows.retain(|row| !row[1].is_empty());
    rows
}

fn why_lost(name: &str, ranking: &Ranking, matcher: &Matcher) -> String {
    let Some(place) = ranking.hits.iter().position(|hit| hit.names().any(|own| own == name)) else {
        return match matcher.settings.is_muted(name) {
            true => format!("{name} is muted; undo that with --unmute"),
            false => format!("{name} lost: the prompt asks not to use it"),
        };
    };
    let (hit, leader) = (&ranking.hits[place], &ranking.hits[0]);
    let standing = format!("{name} ranks {} at {}", place + 1, hundredths(hit.probability));
    if hit.card.name != name {
        return format!("{name} is a copy of {}, which stands for both", hit.card.name);
    } else if Verdict::of(ranking, matcher.settings.threshold).hits().iter().any(|named| named.skill == hit.skill) {
        return format!("{standing}, and is named in the hint");
    }
    let lacks = ranking.query.words.iter().filter(|word| word.is_typed() && !word.describes(hit.skill));
    let lacks: Vec<&str> = lacks.take(SHOWN_WORDS).map(|word| word.text.as_str()).collect();
    let own = evidence(hit, ranking);
    let causes = [
        (place > 0, format!("It is behind {} at {}.", leader.card.name, hundredths(leader.probability))),
        (
            hit.probability < matcher.settings.threshold,
            format!("It is below the threshold of {}.", hundredths(matcher.settings.threshold)),
        ),
        (ranking.query.is_chatter || ranking.query.unscored.is_some(), "The prompt asks for nothing.".into()),
        (own.is_empty(), "It shares no word or concept with the prompt.".into()),
        (!own.is_empty(), format!("Its evidence: {own}.")),
        (!lacks.is_empty(), format!("Its name and description lack: {}.", lacks.join(", "))),
    ];
    let causes: Vec<String> = causes.into_iter().filter(|cause| cause.0).map(|cause| cause.1).collect();
    format!("{standing}. {} To fix it, use --teach with this prompt and --skill {name}", causes.join(" "))
}
