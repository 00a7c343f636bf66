//! Makes `leanings.txt`: corrections to the concepts' word weights, from labelled real prompts.
//!
//! A softmax over the concepts that the suite's library covers, and "none", is nudged towards the
//! concepts of the wanted skills.

use crate::rarity::MIN_PROJECTS;
use crate::suite::Case;
use skill_matcher::format::hash::{Map, Set};
use skill_matcher::format::table::{pair_key, Key};
use skill_matcher::rank::index::Index;
use skill_matcher::rank::score::Ranking;
use skill_matcher::rank::topics::{self, softmax, SHARPNESS};
use skill_matcher::text::lexicon::{term, Lexicon};
use std::collections::BTreeMap;

const HEADER: &str = "// Made by tools/fit. For each concept, corrections in thousandths; * is its bias.\n";
const BIAS: &str = "*";
const BIAS_INPUT: f32 = 0.8;
/// Stopping early is what keeps the corrections small.
const EPOCHS: usize = 4;
const RATE: f32 = 0.25;
/// Nine prompts in ten want nothing, and would drown the rest.
const UNWANTED_RATE: f32 = 0.5;
/// How right an acceptable skill's concept is, and "none" beside it, where a wanted one's is 1.
const ACCEPTABLE: f32 = 0.5;
const NONE_BESIDE_ACCEPTABLE: f32 = 0.1;
const MIN_THOUSANDTHS: i32 = 5;

pub struct Example {
    pub project: usize,
    /// Each word or pair by name, with its weight in the prompt.
    clues: Vec<(String, f32)>,
    /// For each concept in play: its number, its closeness to the prompt, and how right it is.
    concepts: Vec<(usize, f32, f32)>,
}

/// The concepts that some skill in the library mainly belongs to. The labels say nothing of the others.
pub fn covered(index: &Index) -> Vec<usize> {
    let main = index.skills().filter_map(|skill| Some(index.card(skill)?.concepts.first()?.0));
    let mut covered: Vec<usize> = main.chain([Lexicon::NONE]).collect();
    covered.sort_unstable();
    covered.dedup();
    covered
}

impl Example {
    pub fn new(
        case: &Case,
        ranking: &Ranking,
        index: &Index,
        covered: &[usize],
        shared: &Set<String>,
        lexicon: Lexicon,
    ) -> Option<Example> {
        let mut names = Map::<Key, String>::default();
        lexicon.stems(&case.prompt, |stem, _| names.extend(shared.get(stem).map(|stem| (term(stem), stem.clone()))));
        for pair in &ranking.query.phrases {
            let name =
                names.get(&pair.first).zip(names.get(&pair.second)).map(|(first, second)| format!("{first}_{second}"));
            names.extend(name.map(|name| (pair_key(pair.first, pair.second), name)));
        }
        let clues = topics::clues(&ranking.query, lexicon)
            .into_iter()
            .filter_map(|clue| Some((names.get(&clue.key)?.clone(), clue.weight)));
        let mut rightness = Map::<usize, f32>::default();
        rightness.insert(
            Lexicon::NONE,
            if !case.want.is_empty() {
                0.0
            } else if case.ok.is_empty() {
                1.0
            } else {
                NONE_BESIDE_ACCEPTABLE
            },
        );
        let skills = case.want.iter().map(|name| (name, 1.0)).chain(case.ok.iter().map(|name| (name, ACCEPTABLE)));
        for (card, worth) in skills.filter_map(|(name, worth)| Some((index.resolve(name)?.1, worth))) {
            for &(concept, share) in &card.concepts {
                let own = rightness.entry(concept).or_default();
                *own = own.max(worth * (share / card.concepts[0].1).powi(3));
            }
        }
        let concepts = covered.iter().map(|&concept| {
            (concept, ranking.topics.closeness[concept], rightness.get(&concept).copied().unwrap_or(0.0))
        });
        let example = Example {
            project: case.project?,
            clues: clues.chain([(BIAS.into(), BIAS_INPUT)]).collect(),
            concepts: concepts.collect(),
        };
        (!ranking.query.is_chatter
            && ranking.query.unscored.is_none()
            && example.concepts.iter().any(|concept| concept.2 > 0.0))
        .then_some(example)
    }
}

pub fn table(examples: &[&Example], lexicon: Lexicon) -> String {
    let mut rows = BTreeMap::<&str, usize>::new();
    for (name, _) in examples.iter().flat_map(|example| &example.clues) {
        let next = rows.len();
        rows.entry(name).or_insert(next);
    }
    let mut projects = Map::<&str, Set<usize>>::default();
    for example in examples {
        example.clues.iter().for_each(|(name, _)| _ = projects.entry(name).or_default().insert(example.project));
    }
    let mut columns: Vec<usize> = examples
        .iter()
        .flat_map(|example| &example.concepts)
        .map(|concept| concept.0)
        .collect::<Set<_>>()
        .into_iter()
        .collect();
    columns.sort_unstable();
    let mut logits = vec![vec![0.0_f32; columns.len()]; rows.len()];
    for epoch in 0..EPOCHS {
        let rate = RATE * (1.0 - epoch as f32 / EPOCHS as f32);
        // A stride that is prime to the count visits every example, with projects well mixed.
        for example in (0..examples.len()).map(|step| examples[(step * 7919 + epoch) % examples.len()]) {
            let clues: Vec<(usize, f32)> = example
                .clues
                .iter()
                .filter(|(name, _)| projects[name.as_str()].len() >= MIN_PROJECTS)
                .map(|(name, weight)| (rows[name.as_str()], *weight))
                .collect();
            nudge(&mut logits, &clues, example, &columns, rate);
        }
    }
    let mut text = String::from(HEADER);
    for (column, &concept) in columns.iter().enumerate() {
        let scale = |name: &str| if name == BIAS { BIAS_INPUT } else { 1.0 } * 1000.0 / SHARPNESS;
        let amounts = rows.iter().map(|(name, &row)| (name, (logits[row][column] * scale(name)).round() as i32));
        let items: Vec<String> = amounts
            .filter(|(_, amount)| amount.abs() >= MIN_THOUSANDTHS)
            .map(|(name, amount)| format!("{name}{amount:+}"))
            .collect();
        items.chunks(10).for_each(|items| text += &format!("{}: {}\n", lexicon.concept_name(concept), items.join(" ")));
    }
    text
}

/// One step of gradient ascent on the log of the probability that a right concept gets.
fn nudge(logits: &mut [Vec<f32>], clues: &[(usize, f32)], example: &Example, columns: &[usize], rate: f32) {
    let places: Vec<usize> =
        example.concepts.iter().map(|concept| columns.partition_point(|&column| column < concept.0)).collect();
    let mut shares: Vec<f32> = example.concepts.iter().map(|concept| SHARPNESS * concept.1).collect();
    for &(row, weight) in clues {
        shares.iter_mut().zip(&places).for_each(|(share, &place)| *share += weight * logits[row][place]);
    }
    softmax(&mut shares);
    let right: f32 = shares.iter().zip(&example.concepts).map(|(share, concept)| share * concept.2).sum();
    let rate = rate * if example.concepts[Lexicon::NONE].2 > 0.0 { UNWANTED_RATE } else { 1.0 };
    for ((share, concept), &place) in shares.iter().zip(&example.concepts).zip(&places) {
        let step = rate * (share * concept.2 / right.max(1e-9) - share);
        if step.abs() > 1e-4 {
            clues.iter().for_each(|&(row, weight)| logits[row][place] += step * weight);
        }
    }
}
