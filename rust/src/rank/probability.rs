//! From features to a score that orders the skills, and to the probability that each one fits.

use super::limits::{self, Doubt};
use super::query::Query;
use super::score::{sort_by, Hit, Ranking};
use super::stack::Fit;
use super::weights::{Weights, CONTEXT};

/// Score and log-odds gained on the project's own stack: about what typing the stack's name would give.
const OWN_STACK: f32 = 1.0;
/// Score lost on a rival's: enough to give its share of the softmax to any other skill for the job.
const RIVAL_STACK: f32 = -12.0;
/// A later skill with a job of its own is looked for this far down.
const MAX_JOBS: usize = 5;
/// About one telling word.
const OWN_JOB_WORTH: f32 = 0.4;
const NAMED: f32 = 0.99;
/// The score of "no skill" in the softmax. Without it, the last candidate left would hold it all.
const NO_SKILL: f32 = -1.0;

fn stack_shift(fit: Fit) -> f32 {
    match fit {
        Fit::Neutral => 0.0,
        Fit::Own => OWN_STACK,
        Fit::Rival => RIVAL_STACK,
    }
}

/// Sets each hit's score, and puts the best first.
pub(super) fn order(hits: &mut Vec<Hit>, weights: &Weights) {
    for hit in hits.iter_mut() {
        let terms = hit.features.iter().zip(&weights.features).map(|(value, weight)| value * weight.0);
        hit.score = terms.sum::<f32>() + stack_shift(hit.stack);
    }
    sort_by(hits, |hit| hit.score + if hit.is_named { 1000.0 } else { 0.0 });
}

/// The contenders' part of the softmax's sum, where the `best` score counts 1.
fn contending(hits: &[Hit], best: f32) -> f32 {
    hits.iter().filter(|hit| hit.is_contender).map(|hit| (hit.score - best).exp()).sum()
}

/// Each hit's share of the softmax. One with a job of its own does not compete with those above it.
fn shares(hits: &[Hit], query: &Query, best: f32) -> Vec<f32> {
    let odds = |score: f32| (score - best).exp();
    let total = |hits: &[Hit]| contending(hits, best) + odds(NO_SKILL);
    let all = total(hits);
    let share = |(place, hit): (usize, &Hit)| {
        let is_apart = query.lists_jobs && (1..MAX_JOBS).contains(&place) && has_own_job(hit, &hits[..place], query);
        (odds(hit.score) / if is_apart { total(&hits[place..]) } else { all }).min(1.0)
    };
    hits.iter().enumerate().map(share).collect()
}

/// Whether most of what backs `hit` is words that `above` lack.
fn has_own_job(hit: &Hit, above: &[Hit], query: &Query) -> bool {
    let (mut own, mut shared) = (0.0, 0.0);
    for word in query.words.iter().filter(|word| word.is_asked() && word.describes(hit.skill)) {
        *(if above.iter().any(|other| word.describes(other.skill)) { &mut shared } else { &mut own }) += word.worth;
    }
    own > OWN_JOB_WORTH && own > 2.0 * shared
}

impl Ranking<'_> {
    /// Orders the hits and sets their probabilities, from their features alone.
    pub fn weigh(&mut self, weights: &Weights) {
        order(&mut self.hits, weights);
        let best = self.hits.iter().map(|hit| hit.score).fold(f32::MIN, f32::max);
        let (query, topics) = (&self.query, &self.topics);
        let length = query.length(u16::MAX).ln();
        let summarised = query.share(|word| word.postings.list.iter().any(|posting| posting.is_in_summary()));
        let known = query.share(|word| word.postings.holders > 0);
        let question = f32::from(u8::from(query.is_question));
        let mut ceiling = if query.is_chatter { 0.0 } else { 1.0_f32 };
        let shares = shares(&self.hits, query, best);
        for (hit, share) in self.hits.iter_mut().zip(shares) {
            let context: [f32; CONTEXT] =
                [1.0, share, (share + 0.001).ln(), length, topics.none(), question, summarised, known];
            let from_features = hit.features.iter().zip(&weights.features).map(|(value, weight)| value * weight.1);
            let from_context = context.iter().zip(&weights.context).map(|(value, weight)| value * weight);
            let log_odds = from_features.chain(from_context).sum::<f32>() + stack_shift(hit.stack).max(0.0);
            let fitted = 1.0 / (1.0 + (-log_odds).exp());
            let doubt = (fitted > limits::RULED_OUT).then(|| limits::doubt(hit, query)).flatten();
            let probability = fitted.min(doubt.as_ref().map_or(1.0, Doubt::ceiling));
            (hit.probability, hit.context) = (probability.min(ceiling), context);
            // The score orders better than the probability does, so none passes a live rival above it.
            if !hit.is_named && matches!(doubt, None | Some(Doubt::Coincidence)) {
                ceiling = hit.probability;
            }
        }
        if !query.is_chatter && self.hits.iter().all(|hit| hit.probability < limits::FLOOR && !hit.is_named) {
            let lead = 1.0 / contending(&self.hits, best);
            let lifted = limits::lifted(&self.hits, lead, query, topics).map(|place| &mut self.hits[place]);
            if let Some(hit) = lifted.filter(|hit| limits::doubt(hit, query).is_none()) {
                hit.probability = limits::FLOOR;
            }
        }
        limits::level_twins(&mut self.hits, query);
        self.hits.iter_mut().filter(|hit| hit.is_named).for_each(|hit| hit.probability = NAMED);
        self.sort();
    }
}
