//! The figures that `docs/benchmarks.md` defines, and the calibration.

use crate::suite::{Data, Kind};
use crate::Trial;
use skill_matcher::rank::score::Hit;
use skill_matcher::rank::voice::{Verdict, DEFAULT_THRESHOLD};
use std::collections::BTreeMap;

const COLUMNS: [&str; 6] = ["first", "caught", "sure", "barred", "wrong", "sure_right"];
/// Authored suites count alike in the first few columns, and pool their cases in the rest.
const AVERAGED: usize = 3;

fn percent(flags: impl Iterator<Item = bool>) -> f32 {
    let (hits, count) = flags.fold((0.0, 0.0), |(hits, count), flag| (hits + f32::from(u8::from(flag)), count + 1.0));
    100.0 * hits / count
}

fn is_in(hits: &[&Hit], names: &[String]) -> bool {
    hits.iter().any(|hit| names.contains(&hit.card.name))
}

fn figures(trials: &[&Trial], threshold: f32) -> [f32; 6] {
    let all = || trials.iter().map(|trial| (trial.case, &trial.ranking, Verdict::of(&trial.ranking, threshold)));
    let wanted = || all().filter(|(case, ..)| !case.want.is_empty());
    let is_sure = |verdict: &Verdict| matches!(verdict, Verdict::Decisive(_));
    let is_right = |case: &crate::suite::Case, verdict: Verdict| {
        is_in(&verdict.hits(), &case.want) || is_in(&verdict.hits(), &case.ok)
    };
    let bans = all().filter(|(case, ..)| case.is_silent || !case.banned.is_empty());
    let decisive =
        all().filter(|(case, _, verdict)| is_sure(verdict) && (case.project.is_some() || !case.want.is_empty()));
    [
        percent(wanted().map(|(case, ranking, _)| ranking.hits.first().is_some_and(|hit| is_in(&[hit], &case.want)))),
        percent(wanted().map(|(case, _, verdict)| is_in(&verdict.hits(), &case.want))),
        percent(wanted().map(|(.., verdict)| is_sure(&verdict))),
        percent(bans.map(|(case, _, verdict)| {
            verdict.number() > 0 && (case.is_silent || is_in(&verdict.hits(), &case.banned))
        })),
        percent(
            all()
                .filter(|(case, ..)| case.is_traffic)
                .map(|(case, _, verdict)| verdict.number() > 0 && !is_right(case, verdict)),
        ),
        percent(decisive.map(|(case, _, verdict)| is_right(case, verdict))),
    ]
}

fn print_row(name: &str, row: [f32; 6]) {
    let cell = |value: f32| if value.is_nan() { format!("{:>11}", "-") } else { format!("{value:11.1}") };
    println!("{name:24}{}", row.map(cell).concat());
}

pub fn print(title: &str, data: &Data, trials: &[Trial]) {
    println!("\n{title:24}{}", COLUMNS.map(|column| format!("{column:>11}")).concat());
    for threshold in [DEFAULT_THRESHOLD, DEFAULT_THRESHOLD + 0.1] {
        let mut each = Vec::new();
        for suite in data.suites.iter().filter(|suite| matches!(suite.kind, Kind::Real | Kind::Authored)) {
            let own: Vec<&Trial> = trials.iter().filter(|trial| trial.suite.name == suite.name).collect();
            let row = figures(&own, threshold);
            if suite.is_real() {
                print_row(&format!("{} at {threshold:.2}", suite.name), row);
            } else if !own.is_empty() {
                each.push(row);
            }
        }
        if !each.is_empty() {
            let mut row = figures(
                &trials.iter().filter(|trial| trial.suite.kind == Kind::Authored).collect::<Vec<_>>(),
                threshold,
            );
            (0..AVERAGED)
                .for_each(|column| row[column] = each.iter().map(|row| row[column]).sum::<f32>() / each.len() as f32);
            print_row(&format!("authored at {threshold:.2}"), row);
        }
    }
}

/// Of the skills given each probability, how many fit.
pub fn print_calibration(trials: &[Trial]) {
    let mut groups = BTreeMap::<&str, [Vec<bool>; 5]>::new();
    for trial in trials
        .iter()
        .filter(|trial| trial.case.project.is_some() || !trial.case.want.is_empty() || trial.case.is_silent)
    {
        let bands =
            groups.entry(if trial.suite.kind != Kind::Authored { &trial.suite.name } else { "authored" }).or_default();
        for hit in trial.ranking.hits.iter().filter(|hit| hit.skill < trial.suite.labelled && hit.probability > 0.05) {
            bands[((hit.probability * 5.0) as usize).min(4)]
                .push(is_in(&[hit], &trial.case.want) || is_in(&[hit], &trial.case.ok));
        }
    }
    println!("{:24}{}", "", ["0.1", "0.3", "0.5", "0.7", "0.9"].map(|band| format!("{band:>14}")).concat());
    for (name, bands) in groups {
        println!(
            "{name:24}{}",
            bands
                .map(|band| format!("{:>14}", format!("{:.0}% of {}", percent(band.iter().copied()), band.len())))
                .concat()
        );
    }
}
