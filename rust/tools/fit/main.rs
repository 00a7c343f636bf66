//! Regenerates `rarity.txt`, `leanings.txt` and the numbers in `weights.rs` from labelled suites, with
//! the product's own tokenizer and scorer, and prints cross-validated figures.
//!
//!     cargo run --release --example fit -- FOLDER... [--write]

mod figures;
mod leanings;
mod newton;
mod rarity;
mod suite;
mod weights;

use skill_matcher::rank::index::Index;
use skill_matcher::rank::memory::{self, Profiles};
use skill_matcher::rank::score::{rank, Context, Ranking};
use skill_matcher::rank::weights::{Weights, FITTED};
use skill_matcher::rank::{query::storable_stems_of, Model};
use skill_matcher::text::compile::{compile, Sources};
use skill_matcher::text::lexicon::Lexicon;
use std::collections::BTreeSet;
use std::path::Path;
use std::{env, fs};
use suite::{Case, Data, Kind, Suite};

/// Real prompts are held out by project, and authored ones by suite.
const FOLDS: usize = 5;
/// An authored suite with more cases than this counts for less than its size.
const AUTHORED_CASES: f32 = 150.0;
/// The resized suites repeat one set of prompts many times.
const RESIZED_WEIGHT: f32 = 0.3;
/// More, and one project's habits are trusted too far in the next.
const OWN_HISTORY_WEIGHT: f32 = 0.4;

/// One case, ranked with leanings that never saw its project.
pub struct Trial<'a> {
    suite: &'a Suite,
    fold: usize,
    /// Keeps a large suite from ruling the fit.
    weight: f32,
    case: &'a Case,
    ranking: Ranking<'a>,
}

fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let mut data = Data::default();
    arguments.iter().filter(|argument| *argument != "--write").for_each(|folder| data.read(Path::new(folder)));
    if !data.suites.iter().any(Suite::is_real) {
        eprintln!("fit: no suite of real prompts was found; usage: fit FOLDER... [--write]");
        std::process::exit(1);
    }
    data.add_resized();
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let read = |name: &str| fs::read_to_string(source.join(name)).unwrap_or_else(|cause| panic!("{name}: {cause}"));
    let mut sources = Sources { leanings: String::new(), ..Sources::read(|name| read(&format!("data/{name}"))) };
    if !data.pool.is_empty() {
        sources.rarity = rarity::table(&data, &sources.concepts, skill_matcher::rank::LEXICON);
    }
    let plain = compile(&sources);
    let indexes = suite::indexes(&data.suites, Lexicon(&plain));
    let tables = leaning_tables(&data, &indexes, Lexicon(&plain));
    let lexicons: Vec<Vec<u8>> =
        tables.iter().map(|table| compile(&Sources { leanings: table.clone(), ..sources.clone() })).collect();

    let mut cold =
        cold_trials(&data.suites, &indexes, |case| &lexicons[case.project.map_or(FOLDS, |project| project % FOLDS)]);
    let mut others = warm_trials(&data, &indexes, &lexicons[FOLDS + 1..], false);
    let mut own = warm_trials(&data, &indexes, &lexicons[FOLDS + 1..], true);
    own.iter_mut().for_each(|trial| trial.weight = OWN_HISTORY_WEIGHT);
    let fitted: Vec<Weights> = (0..=FOLDS).map(|fold| fit_without(fold, &mut cold, [&mut others, &mut own])).collect();
    for (title, trials) in
        [("No history", &mut cold), ("Own history", &mut own), ("Other projects' history", &mut others)]
    {
        trials.iter_mut().for_each(|trial| trial.ranking.weigh(&fitted[trial.fold]));
        figures::print(title, &data, trials);
    }
    println!("\nOf the skills given a probability, those that fit");
    figures::print_calibration(&cold);
    if arguments.iter().any(|argument| argument == "--write") {
        let weights = weights::rewrite(&read("rank/weights.rs"), &fitted[FOLDS]);
        for (name, text) in
            [("data/rarity.txt", &sources.rarity), ("data/leanings.txt", &tables[FOLDS]), ("rank/weights.rs", &weights)]
        {
            fs::write(source.join(name), text).unwrap_or_else(|cause| panic!("{name}: {cause}"));
        }
    }
}

/// One without each fold, one from every project, then one without each half.
fn leaning_tables(data: &Data, indexes: &[Index], lexicon: Lexicon) -> Vec<String> {
    let (shared, mut examples) = (rarity::shared_stems(data, lexicon), Vec::new());
    for (suite, index) in data.suites.iter().zip(indexes).filter(|(suite, _)| suite.is_real()) {
        let covered = leanings::covered(index);
        for case in &suite.cases {
            let ranking = rank(&case.prompt, index, Model { lexicon, weights: &FITTED }, &Context::default());
            examples.extend(leanings::Example::new(case, &ranking, index, &covered, &shared, lexicon));
        }
    }
    let from = |is_seen: &dyn Fn(usize) -> bool| {
        leanings::table(&examples.iter().filter(|example| is_seen(example.project)).collect::<Vec<_>>(), lexicon)
    };
    let folds = (0..=FOLDS).map(|fold| from(&|project| project % FOLDS != fold));
    folds.chain((0..2).map(|half| from(&|project| project % 2 != half))).collect()
}

fn trial<'a>(suite: &'a Suite, number: usize, case: &'a Case, ranking: Ranking<'a>) -> Trial<'a> {
    let authored = (AUTHORED_CASES / suite.cases.len() as f32).powf(0.7).min(1.0);
    let weight = match suite.kind {
        Kind::Real => 1.0,
        Kind::Authored => authored,
        Kind::Resized => RESIZED_WEIGHT,
    };
    Trial { suite, fold: case.project.unwrap_or(number) % FOLDS, weight, case, ranking }
}

fn cold_trials<'a>(suites: &'a [Suite], indexes: &[Index], lexicon: impl Fn(&Case) -> &'a Vec<u8>) -> Vec<Trial<'a>> {
    let mut trials = Vec::new();
    for (number, (suite, index)) in suites.iter().zip(indexes).enumerate() {
        for case in &suite.cases {
            let lexicon = Lexicon(lexicon(case));
            trials.push(trial(
                suite,
                number,
                case,
                rank(&case.prompt, index, Model { lexicon, weights: &FITTED }, &Context::default()),
            ));
        }
    }
    trials
}

/// Real prompts after a history: the earlier invocations in their own project, or all those of others.
/// A user's history is news to the shipped leanings, so those come from the other half of the projects.
fn warm_trials<'a>(data: &'a Data, indexes: &[Index], halves: &'a [Vec<u8>], is_own: bool) -> Vec<Trial<'a>> {
    let mut trials = Vec::new();
    for (suite, index) in data.suites.iter().zip(indexes).filter(|(suite, _)| suite.is_real()) {
        for project in suite.cases.iter().filter_map(|case| case.project).collect::<BTreeSet<_>>() {
            let (lexicon, mut profiles) = (Lexicon(&halves[project % 2]), Profiles::new());
            let learn = |profiles: &mut Profiles, case: &Case| {
                let stems = storable_stems_of(&case.prompt, index);
                profiles.entry(case.want[0].clone()).or_default().add(&stems, 1.0);
            };
            let others = data
                .real_cases()
                .filter(|&(case, other)| !case.want.is_empty() && other != project && other % 2 == project % 2);
            others.filter(|_| !is_own).for_each(|(case, _)| learn(&mut profiles, case));
            let mut memory = suite::in_memory(memory::build(&profiles, &[], lexicon));
            for case in suite.cases.iter().filter(|case| case.project == Some(project)) {
                let context = Context { memory: Some(&memory), ..Context::default() };
                trials.push(trial(
                    suite,
                    0,
                    case,
                    rank(&case.prompt, index, Model { lexicon, weights: &FITTED }, &context),
                ));
                if is_own && !case.want.is_empty() {
                    learn(&mut profiles, case);
                    memory = suite::in_memory(memory::build(&profiles, &[], lexicon));
                }
            }
        }
    }
    trials
}

fn fit_without<'a>(fold: usize, cold: &mut [Trial], warm: [&mut [Trial<'a>]; 2]) -> Weights {
    let mut weights = FITTED;
    weights::fit(&mut cold.iter_mut().filter(|trial| trial.fold != fold).collect::<Vec<_>>(), &mut weights, false);
    weights::fit(
        &mut warm.into_iter().flatten().filter(|trial| trial.fold != fold).collect::<Vec<_>>(),
        &mut weights,
        true,
    );
    weights
}
