//! Ranks the skills for one prompt. The hook, `--query`, `--test` and the fitting tool all call `rank`.

use super::card::Card;
use super::features::{Features, Reading};
use super::index::Index;
use super::memory::Recall;
use super::named::Named;
use super::query::{Origin, Query, Word};
use super::stack::{self, Fit};
use super::topics::Topics;
use super::weights::CONTEXT;
use super::{corrections, probability, search, Model};
use crate::format::table::Table;
use crate::text::lexicon::Role;

/// How many candidates compete for the probability, however many are asked for.
pub const CONTENDERS: usize = 12;
/// An earlier prompt's word beside a typed one. Lower, and "the same for X" is ruled by X.
const EARLIER_WEIGHT: f32 = 0.9;
/// The manifests are read only if a skill for some stack scores this near the leader.
const STACK_REACH: f32 = 1.5;

type Topic<'a> = dyn Fn(&Index) -> Vec<String> + 'a;

/// What is known beyond the prompt and the skills.
#[derive(Clone, Copy, Default)]
pub struct Context<'a> {
    pub memory: Option<&'a Table>,
    pub user_concepts: &'a str,
    /// Gives the stems of the conversation's topic. It is called only for a follow-up.
    pub topic: Option<&'a Topic<'a>>,
    /// Gives the project's stacks. It reads files, so it is called only if a candidate has one.
    pub project_stacks: Option<&'a dyn Fn() -> u64>,
    pub is_muted: Option<&'a dyn Fn(&str) -> bool>,
    /// Rank at least this many.
    pub depth: usize,
    /// Skills to rank however poorly they do.
    pub include: &'a [usize],
}

#[derive(Default)]
pub struct Hit {
    pub skill: usize,
    pub card: Card,
    pub features: Features,
    pub context: [f32; CONTEXT],
    pub score: f32,
    pub probability: f32,
    pub is_named: bool,
    pub is_taught: bool,
    /// Whether it shares in the softmax. Those ranked only on request do not, so depth changes no probability.
    pub is_contender: bool,
    pub stack: Fit,
    /// What the probability was multiplied by, because the skill's hints keep being ignored.
    pub patience: f32,
    /// The near-identical skills that this one stands for.
    pub copies: Vec<String>,
}

impl Hit {
    /// Its own name, then those of its copies.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.card.name).chain(&self.copies).map(String::as_str)
    }
}

pub struct Ranking<'a> {
    pub query: Query<'a>,
    pub topics: Topics,
    pub named: Named,
    /// Whether a taught case settled the outcome.
    pub is_taught: bool,
    /// Best first.
    pub hits: Vec<Hit>,
}

pub fn rank<'a>(prompt: &'a str, index: &Index, model: Model<'a>, context: &Context) -> Ranking<'a> {
    let mut query = Query::read(prompt, model.lexicon, index);
    let cued = corrections::apply(context.user_concepts, &mut query, model.lexicon);
    if let Some(topic) = context.topic.filter(|_| query.is_follow_up) {
        for stem in &topic(index) {
            query.add(Word {
                weight: EARLIER_WEIGHT,
                sentences: 1 << 15,
                ..Word::new(stem, stem, Origin::Earlier, model.lexicon)
            });
        }
    }
    query.look_up(index);
    let topics = Topics::read(&query, model.lexicon, &cued);
    let named = Named::read(&query.spans, index);
    let recall = context
        .memory
        .filter(|_| query.unscored.is_none())
        .and_then(|table| Recall::read(table, &query, prompt))
        .unwrap_or_default();
    let pairs = search::shared_pairs(&query, index);
    let lesson = recall.lesson.as_ref();

    let found = search::candidates(&query, &pairs, &topics, index, CONTENDERS.max(context.depth));
    let (leading, rest) = found.split_at(CONTENDERS.min(found.len()));
    let remembered =
        recall.recalled.iter().chain(lesson.map(|lesson| &lesson.0)).filter_map(|name| Some(index.resolve(name)?.0));
    let contenders: Vec<usize> = named.asked.iter().chain(leading).copied().chain(remembered).collect();
    let reading = Reading::new(&query, &pairs, &topics);
    let mut hits = Vec::<Hit>::with_capacity(contenders.len() + rest.len() + 1);
    for &skill in contenders.iter().chain(rest).chain(context.include) {
        let is_new = !named.refused.contains(&skill) && hits.iter().all(|hit| hit.skill != skill);
        let Some(card) = is_new.then(|| index.card(skill)).flatten() else { continue };
        let is_named = named.asked.contains(&skill);
        if is_named || !context.is_muted.is_some_and(|is_muted| is_muted(&card.name)) {
            hits.push(Hit {
                skill,
                features: reading.features(skill, &card, recall.habit(&card.name)),
                card,
                is_named,
                is_contender: contenders.contains(&skill),
                patience: 1.0,
                ..Hit::default()
            });
        }
    }
    probability::order(&mut hits, model.weights);
    if let Some(project_stacks) = context.project_stacks.filter(|_| !query.is_chatter) {
        weigh_stacks(&mut hits, project_stacks, &query, model);
    }
    let mut ranking = Ranking { query, topics, named, is_taught: false, hits: without_copies(hits) };
    ranking.weigh(model.weights);
    if let Some((skill, overlap)) = lesson {
        ranking.is_taught = overlap.apply(skill, &mut ranking.hits);
        ranking.sort();
    }
    ranking
}

/// Puts `hits` in order of `key`, highest first. Ties keep their order.
pub(super) fn sort_by(hits: &mut Vec<Hit>, key: impl Fn(&Hit) -> f32) {
    let mut order: Vec<(usize, f32)> = hits.iter().map(key).enumerate().collect();
    search::keep_best(&mut order, hits.len());
    if order.iter().enumerate().any(|(place, from)| place != from.0) {
        let mut unsorted: Vec<Option<Hit>> = hits.drain(..).map(Some).collect();
        hits.extend(order.into_iter().filter_map(|(from, _)| unsorted[from].take()));
    }
}

fn weigh_stacks(hits: &mut [Hit], project_stacks: &dyn Fn() -> u64, query: &Query, model: Model) {
    let best = hits.iter().map(|hit| hit.score).fold(f32::MIN, f32::max);
    if !hits.iter().any(|hit| hit.card.stacks != 0 && hit.score > best - STACK_REACH) {
        return;
    }
    let is_typed = |word: &str| {
        let mut is_typed = false;
        model
            .lexicon
            .stems(word, |stem, _| is_typed |= query.words.iter().any(|word| word.stem == stem && word.is_asked()));
        is_typed
    };
    let project = project_stacks();
    for hit in hits {
        hit.stack = stack::fit(hit.card.stacks, project, is_typed);
    }
}

/// The best of each set of copies, by score. The one that the user named is kept.
fn without_copies(mut hits: Vec<Hit>) -> Vec<Hit> {
    let mut at = 1;
    while at < hits.len() {
        match hits[..at].iter().position(|kept| kept.card.is_copy_of(&hits[at].card)) {
            Some(kept) => {
                let copy = hits.remove(at);
                hits[kept].copies.push(copy.card.name);
            }
            None => at += 1,
        }
    }
    hits
}

impl Ranking<'_> {
    /// Restores the order after probabilities have changed.
    pub fn sort(&mut self) {
        sort_by(&mut self.hits, |hit| hit.probability + f32::from(u8::from(hit.is_named)));
    }

    /// The prompt's words that `hit` holds, with what each earned, best first.
    pub fn evidence(&self, hit: &Hit) -> Vec<(&Word<'_>, f32)> {
        let words = &self.query.words;
        let earned =
            |word: &Word| word.postings.of(hit.skill).map_or(0.0, |posting| word.worth * posting.fields().presence());
        let mut found: Vec<(usize, f32)> = words.iter().map(earned).enumerate().filter(|found| found.1 > 0.0).collect();
        search::keep_best(&mut found, words.len());
        found.into_iter().map(|(at, earned)| (&words[at], earned)).collect()
    }

    /// How many words that the user typed are in `hit`'s name or description.
    pub fn typed_backing(&self, hit: &Hit) -> usize {
        let backs = |word: &&Word| {
            word.is_typed()
                && word
                    .postings
                    .of(hit.skill)
                    .is_some_and(|posting| posting.is_in_summary() && !posting.fields().is_excluded)
        };
        let backers: Vec<&Word> = self.query.words.iter().filter(backs).collect();
        let mut written: Vec<&str> = backers.iter().map(|word| word.text.as_str()).collect();
        // "k8s" and "GitHub" are one word each, however many stems they give.
        written.dedup();
        written.len().saturating_sub(backers.iter().filter(|word| word.role == Role::Part).count())
    }
}
