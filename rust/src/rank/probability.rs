//! From features to a score that orders the skills, and to the probability that each one fits.

use super::features::Feature;
use super::score::{sort_by, Hit, Ranking};
use super::stack::Fit;
use super::weights::{Weights, CONTEXT};

/// Score gained on the project's own stack.
const OWN_STACK: f32 = 0.7;
/// Score and log-odds lost on a rival's. It takes a hint of 0.9 below the default threshold.
pub(super) const RIVAL_STACK: f32 = -2.5;
const NAMED: f32 = 0.99;
const RULED_OUT: f32 = 0.01;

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

impl Ranking<'_> {
    /// Orders the hits and sets their probabilities, from their features alone.
    pub fn weigh(&mut self, weights: &Weights) {
        order(&mut self.hits, weights);
        let best = self.hits.iter().map(|hit| hit.score).fold(f32::MIN, f32::max);
        let odds = |hit: &Hit| (hit.score - best).exp();
        let total: f32 = self.hits.iter().filter(|hit| hit.is_contender).map(odds).sum();
        let (query, topics) = (&self.query, &self.topics);
        let (length, topic) = (query.length(u16::MAX).ln(), topics.leading.first().map_or(0.0, |topic| topic.1));
        let mut ceiling = if query.is_chatter { 0.0 } else { 1.0_f32 };
        for hit in &mut self.hits {
            let share = (odds(hit) / total).min(1.0);
            let context: [f32; CONTEXT] = [
                1.0,
                share,
                (share + 0.001).ln(),
                length,
                topics.none(),
                topic,
                (self.skills as f32 + 10.0).ln() / 5.0 * knob!("G_LIB", 0.0),
                topics.closeness[0],
            ];
            let from_features = hit.features.iter().zip(&weights.features).map(|(value, weight)| value * weight.1);
            let from_context = context.iter().zip(&weights.context).map(|(value, weight)| value * weight);
            let log_odds = from_features.chain(from_context).sum::<f32>() + stack_shift(hit.stack).min(0.0);
            let feature = |feature: Feature| hit.features[feature as usize];
            let is_ruled_out = feature(Feature::Excluded) > 2.0 * feature(Feature::AllFields);
            hit.probability = ceiling.min(if is_ruled_out { RULED_OUT } else { 1.0 / (1.0 + (-log_odds).exp()) });
            hit.context = context;
            // The score orders better than the probability does, so no skill passes one above it.
            if !hit.is_named && !is_ruled_out {
                ceiling = hit.probability;
            }
        }
        self.hits.iter_mut().filter(|hit| hit.is_named).for_each(|hit| hit.probability = NAMED);
        self.sort();
    }
}
