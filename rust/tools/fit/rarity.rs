//! Makes `rarity.txt`: how unusual each word is in talk to an agent.

use crate::suite::Data;
use skill_matcher::format::hash::{Map, Set};
use skill_matcher::text::concept_file;
use skill_matcher::text::lexicon::{Lexicon, Role};
use std::collections::BTreeMap;

/// A word ships only if this many projects used it, so that no private word does.
pub const MIN_PROJECTS: usize = 3;
/// A word from published skills must also be in this many.
const MIN_SKILLS: f32 = 12.0;

/// Beside real prompts at 1: the concepts' user lines, then descriptions and bodies, which stand in
/// for general English.
const BLEND: [f32; 3] = [0.5, 0.05, 0.02];
/// The frequencies that are wholly rare, and not rare at all.
const FREQUENCIES: (f32, f32) = (0.0003, 0.4);

const HEADER: &str = "// Made by tools/fit. Rarity in percent, then stems. A word that is not here has 100.\n";

/// How many of `texts` hold each stem, and how many texts there are.
fn spread<'a>(texts: impl Iterator<Item = &'a str>, lexicon: Lexicon) -> (Map<String, f32>, f32) {
    let (mut counts, mut total) = (Map::<String, f32>::default(), 0.0);
    for text in texts {
        stems(text, lexicon).into_iter().for_each(|stem| *counts.entry(stem).or_default() += 1.0);
        total += 1.0;
    }
    (counts, f32::max(total, 1.0))
}

fn stems(text: &str, lexicon: Lexicon) -> Set<String> {
    let mut stems = Set::default();
    lexicon.stems(text, |stem, role| {
        let is_word = stem.len() <= 20 && (stem.len() <= 3 || stem.bytes().filter(u8::is_ascii_digit).count() <= 2);
        if role != Role::Part && is_word && !stems.contains(stem) {
            stems.insert(stem.to_owned());
        }
    });
    stems
}

/// The stems that enough projects used. Each text comes with its project.
fn used_by_several<'a>(texts: impl Iterator<Item = (&'a str, usize)>, lexicon: Lexicon) -> Set<String> {
    let mut projects = Map::<String, Set<usize>>::default();
    for (text, project) in texts {
        stems(text, lexicon).into_iter().for_each(|stem| _ = projects.entry(stem).or_default().insert(project));
    }
    projects.into_iter().filter(|(_, projects)| projects.len() >= MIN_PROJECTS).map(|(stem, _)| stem).collect()
}

pub fn shared_stems(data: &Data, lexicon: Lexicon) -> Set<String> {
    used_by_several(data.real_cases().map(|(case, project)| (&*case.prompt, project)), lexicon)
}

pub fn table(data: &Data, concepts: &str, lexicon: Lexicon) -> String {
    let groups = concept_file::parse(concepts);
    let (mut prompts, shared) =
        (spread(data.real_cases().map(|(case, _)| &*case.prompt), lexicon), shared_stems(data, lexicon));
    prompts.0.retain(|stem, _| shared.contains(stem));
    let asked = spread(groups.iter().flat_map(|group| group.asked.iter().copied()), lexicon);
    let descriptions = spread(data.pool.iter().map(|skill| &*skill.description), lexicon);
    let bodies = spread(data.pool.iter().map(|skill| &*skill.body), lexicon);
    let share =
        |(counts, total): &(Map<String, f32>, f32), stem: &str| counts.get(stem).map_or(0.0, |count| count / total);
    let by_source = data.pool_sources.iter().zip(&data.pool).map(|(source, skill)| (&*skill.body, *source));
    let widespread = used_by_several(by_source, lexicon);
    let published = widespread.iter().filter(|stem| bodies.0[*stem] >= MIN_SKILLS);
    let mut lines = BTreeMap::<u32, Vec<&str>>::new();
    for stem in published.chain(&shared).chain(asked.0.keys()).collect::<Set<_>>() {
        let frequency = share(&prompts, stem)
            + BLEND[0] * share(&asked, stem)
            + BLEND[1] * share(&descriptions, stem)
            + BLEND[2] * share(&bodies, stem);
        let (least, most) = FREQUENCIES;
        let rarity = (most / (frequency + least)).ln() / (most / least).ln();
        lines.entry(((rarity * 50.0).round() as u32 * 2).clamp(2, 98)).or_default().push(stem);
    }
    let mut text = String::from(HEADER);
    for (percent, mut stems) in lines {
        stems.sort_unstable();
        stems.chunks(16).for_each(|stems| text += &format!("{percent}: {}\n", stems.join(" ")));
    }
    text
}
