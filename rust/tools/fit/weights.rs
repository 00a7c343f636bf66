//! Fits the numbers in `rank/weights.rs`: first the order of the skills, then the probability.

use crate::newton::{self, Choice};
use crate::suite::Kind;
use crate::Trial;
use skill_matcher::rank::features::{Feature, FEATURES, FIRST_OF_HISTORY};
use skill_matcher::rank::score::Hit;
use skill_matcher::rank::weights::{Weights, CONTEXT};

/// The probability is fitted on this many leading skills.
const LEADERS: usize = 4;
const ORDER_RIDGE: f64 = 0.5;
const PROBABILITY_RIDGE: f64 = 1.0;
/// What a case counts for in the order, where an authored one is 1. Real prompts are few, and matter most.
const ORDER_OF_REAL: f32 = 2.0;
const ORDER_OF_ACCEPTABLE: f32 = 0.1;
/// What a candidate counts for in the probability, where one on a real prompt is 1.
const REAL_ACCEPTABLE: f32 = 0.85;
const AUTHORED_WANTED: f32 = 2.1;
const AUTHORED_BANNED: f32 = 3.0;
/// Authors name one skill where a neighbour would often do.
const AUTHORED_OTHER: f32 = 0.6;

/// Fits the weights of a cold start or, leaving those alone, the weights of history.
pub fn fit(trials: &mut [&mut Trial], weights: &mut Weights, is_history: bool) {
    let mut free: Vec<usize> =
        if is_history { FIRST_OF_HISTORY..Feature::Routine as usize } else { 0..FIRST_OF_HISTORY }.collect();
    let mut order = weights.features.map(|weight| weight.0);
    let choices: Vec<Choice> = trials.iter().filter_map(|trial| order_choice(trial)).collect();
    newton::fit(&choices, &mut order, &free, ORDER_RIDGE);
    weights.features.iter_mut().zip(order).for_each(|(weight, fitted)| weight.0 = fitted);

    trials.iter_mut().for_each(|trial| trial.ranking.weigh(weights));
    let mut odds: Vec<f32> = weights.features.iter().map(|weight| weight.1).chain(weights.context).collect();
    free.extend((FEATURES..FEATURES + CONTEXT).filter(|_| !is_history));
    let choices: Vec<Choice> = trials.iter().flat_map(|trial| fit_choices(trial)).collect();
    newton::fit(&choices, &mut odds, &free, PROBABILITY_RIDGE);
    weights.features.iter_mut().zip(&odds).for_each(|(weight, &fitted)| weight.1 = fitted);
    weights.context.copy_from_slice(&odds[FEATURES..]);
}

/// Which of the candidates is wanted or, where none is, acceptable.
fn order_choice(trial: &Trial) -> Option<Choice> {
    let case = trial.case;
    let (right, worth) = match case.project {
        Some(_) if case.want.is_empty() => (&case.ok, ORDER_OF_ACCEPTABLE),
        Some(_) => (&case.want, ORDER_OF_REAL),
        None => (&case.want, 1.0),
    };
    let hits =
        trial.ranking.hits.iter().filter(|hit| right.contains(&hit.card.name) || !case.ok.contains(&hit.card.name));
    let options: Vec<_> = hits.map(|hit| (hit.features.to_vec(), right.contains(&hit.card.name))).collect();
    let counts = options.iter().any(|option| option.1)
        && trial.ranking.named.asked.is_empty()
        && trial.suite.kind != Kind::Resized;
    counts.then_some(Choice { options, weight: trial.weight * worth })
}

/// For each leading candidate that the labels speak of, whether it fits.
fn fit_choices(trial: &Trial) -> Vec<Choice> {
    let (case, ranking) = (trial.case, &trial.ranking);
    // Among 2,000 skills only the popular ones have labels, so that library checks the fit but does not shape it.
    let counts =
        trial.suite.labelled == trial.suite.skills.len() && !ranking.query.is_chatter && ranking.named.asked.is_empty();
    let choice = |hit: &Hit| {
        let (is_wanted, is_ok) = (case.want.contains(&hit.card.name), case.ok.contains(&hit.card.name));
        let weight = match case.project {
            Some(_) if is_ok => REAL_ACCEPTABLE,
            Some(_) => 1.0,
            None if case.is_silent || case.banned.contains(&hit.card.name) => AUTHORED_BANNED,
            None if is_wanted => AUTHORED_WANTED,
            None if case.want.is_empty() => return None,
            None => AUTHORED_OTHER,
        };
        let (inputs, fits) = (hit.features.iter().copied().chain(hit.context).collect(), is_wanted || is_ok);
        Some(Choice {
            options: vec![(inputs, fits), (vec![0.0; FEATURES + CONTEXT], !fits)],
            weight: weight * trial.weight,
        })
    };
    ranking.hits.iter().take(LEADERS).filter(|_| counts).filter_map(choice).collect()
}

/// The source file with each line of numbers replaced, in order.
pub fn rewrite(source: &str, weights: &Weights) -> String {
    let features = weights.features.iter().map(|(order, odds)| format!("({order:.2}, {odds:.2}),"));
    let mut numbers = features.chain(weights.context.iter().map(|weight| format!("{weight:.2},")));
    let line = |line: &str| {
        let holds_numbers = line.trim_start().starts_with(|c: char| c.is_ascii_digit() || "(-".contains(c));
        holds_numbers
            .then(|| numbers.next())
            .flatten()
            .map_or(format!("{line}\n"), |numbers| format!("        {numbers}\n"))
    };
    source.lines().map(line).collect()
}
