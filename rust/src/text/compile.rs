//! Turns the plain-text data files into a `Lexicon`. The build script and the fitting tool run this.

use super::concept_file::{self, Group};
use super::lexicon::{self, term, Class, Lexicon, Link, Role, LEANING_SCALE, WEIGHT_SCALE};
use super::spelling;
use super::stem::stem;
use super::words::{self, Shape};
use crate::format::hash::Map;
use crate::format::table::{pair_key, record_key, text_key, Builder, Key};
use std::collections::BTreeMap;

/// Small buckets: a lookup scans one in memory.
const BUCKET_BYTES: usize = 96;
/// What a group's user lines, cues, author lines and skill names give to reading a prompt, and a skill.
const ASKED_BLEND: [f32; 4] = [1.0, 0.1, 0.3, 0.3];
const AUTHORED_BLEND: [f32; 4] = [0.2, 0.05, 1.0, 0.6];
/// The cue "pull request" is only a weak cue for "pull".
const WORD_OF_PHRASE: f32 = 0.25;
/// Keeps a group of few lines from being sure of every word in them.
const LINES_PADDING: f32 = 4.0;
/// Weaker links only enlarge the binary.
const MIN_WEIGHT: f32 = 0.015;

#[derive(Clone, Default)]
pub struct Sources {
    pub abbreviations: String,
    pub glossary: String,
    pub plain_words: String,
    pub rarity: String,
    pub concepts: String,
    pub leanings: String,
}

impl Sources {
    pub fn read(read: impl Fn(&str) -> String) -> Sources {
        Sources {
            abbreviations: read("abbreviations.txt"),
            glossary: read("glossary.txt"),
            plain_words: read("plain-words.txt"),
            rarity: read("rarity.txt"),
            concepts: read("concepts.txt"),
            leanings: read("leanings.txt"),
        }
    }
}

/// The `label: items` lines of a data file.
pub fn labelled_lines(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.lines().filter(|line| !line.starts_with("//")).filter_map(|line| line.split_once(':'))
}

struct Draft {
    rarity: Option<f32>,
    class: Class,
    specificity: f32,
    links: BTreeMap<usize, Link>,
}

impl Default for Draft {
    fn default() -> Self {
        Draft { rarity: None, class: Class::Content, specificity: 0.0, links: BTreeMap::new() }
    }
}

type Drafts = Map<Key, Draft>;
type Vector = BTreeMap<Key, f32>;

pub fn compile(sources: &Sources) -> Vec<u8> {
    let variants = variant_table(sources).finish(0, BUCKET_BYTES);
    let reader = Lexicon(&variants);
    let mut drafts = Drafts::default();
    for (percent, stems) in labelled_lines(&sources.rarity) {
        let rarity = percent.parse::<f32>().ok().map(|percent| percent / 100.0);
        stems.split_whitespace().for_each(|stem| drafts.entry(term(stem)).or_default().rarity = rarity);
    }
    for (label, words) in labelled_lines(&sources.plain_words) {
        let class = if label == "chatter" { Class::Chatter } else { Class::Function };
        words.split_whitespace().for_each(|word| drafts.entry(term(&stem(word))).or_default().class = class);
    }
    let mut groups = concept_file::parse(&sources.concepts);
    groups.sort_by_key(|group| group.name != "none");
    link_concepts(&groups, reader, &mut drafts);
    let biases = add_leanings(&sources.leanings, &groups, &mut drafts);

    let mut table = variant_table(sources);
    for (&key, draft) in &drafts {
        table.add(key, |out| write_entry(draft, &mut out.0));
    }
    for (number, group) in groups.iter().enumerate() {
        table.add(record_key(lexicon::CONCEPT_NAME, number), |out| out.0.extend(group.name.bytes()));
        table.add(text_key(lexicon::CONCEPT_NUMBER, group.name.as_bytes()), |out| _ = out.size(number));
    }
    table.add(record_key(lexicon::CONCEPT_BIASES, 0), |out| out.0.extend(biases));
    for (shelf, words) in spelling::shelve(common_words(&groups).iter().map(String::as_str)) {
        table.add(record_key(lexicon::SPELLINGS, shelf), |out| out.0.extend(words.bytes()));
    }
    table.finish(0, BUCKET_BYTES)
}

fn variant_table(sources: &Sources) -> Builder {
    let mut variants = BTreeMap::new();
    for (file, marker) in [(&sources.abbreviations, ""), (&sources.glossary, " ")] {
        for (english, list) in labelled_lines(file) {
            let mut stems = String::from(marker);
            words::split(english, |word, shape| {
                if shape == Shape::Word {
                    stems.extend([&stem(word), " "]);
                }
            });
            for variant in list.split(',') {
                let mut word = String::new();
                variant.trim().chars().for_each(|c| words::push_folded(c, &mut word));
                let key = lexicon::variant_key(&word, &stem(&word));
                variants.entry(key).or_insert_with(|| stems.trim_end().to_owned());
            }
        }
    }
    let mut table = Builder::default();
    variants.into_iter().for_each(|(key, stems)| table.add(key, |out| out.0.extend(stems.bytes())));
    table
}

/// The words of a line, then each pair of neighbours with the two words that make it.
fn read_line(reader: Lexicon, line: &str) -> (Vec<Key>, Vec<[Key; 3]>) {
    let mut words = Vec::new();
    reader.stems(line, |stem, role| words.extend((role == Role::Word).then(|| term(stem))));
    let pairs = words.windows(2).map(|pair| [pair_key(pair[0], pair[1]), pair[0], pair[1]]).collect();
    (words, pairs)
}

/// For one group, how much each word and pair is used by users and by authors.
fn usage(group: &Group, reader: Lexicon, drafts: &Drafts, pair_rarity: &mut Vector) -> [Vector; 2] {
    let is_content = |key: &Key| drafts.get(key).map_or(true, |draft| draft.class != Class::Function);
    let mut count = |lines: &[&str], is_cue: bool| {
        let mut counts = Vector::new();
        for line in lines {
            let (mut words, pairs) = read_line(reader, line);
            let word_weight = if is_cue && words.len() > 1 { WORD_OF_PHRASE } else { 1.0 };
            words.sort_unstable();
            words.dedup();
            words.into_iter().filter(is_content).for_each(|word| *counts.entry(word).or_default() += word_weight);
            for [pair, first, second] in pairs {
                let rarity = |key| drafts.get(&key).and_then(|draft| draft.rarity).unwrap_or(1.0);
                // A pair is about half as telling as its rarer word, which is counted as well.
                pair_rarity.insert(pair, 0.5 * (rarity(first).max(rarity(second)) + 0.2));
                if is_cue || is_content(&first) || is_content(&second) {
                    *counts.entry(pair).or_default() += 1.0;
                }
            }
        }
        counts
    };
    let name = group.name.replace('-', " ");
    let skill_names = group.authored.iter().filter_map(|line| Some(line.split_once(':')?.0));
    let names: Vec<&str> = skill_names.chain((group.name != "none").then_some(&*name)).collect();
    let (asked, cues) = (count(&group.asked, false), count(&group.cues, true));
    let (authored, named) = (count(&group.authored, false), count(&names, false));
    let lines = |lines: &[&str]| lines.len() as f32 + LINES_PADDING;
    let blend = |shares: [f32; 4]| {
        let mut usage = Vector::new();
        let parts =
            [(&asked, lines(&group.asked)), (&cues, 1.0), (&authored, lines(&group.authored)), (&named, lines(&names))];
        for (part, ((counts, lines), share)) in parts.into_iter().zip(shares).enumerate() {
            for (&key, &count) in counts {
                // A pair that one line used by chance says little.
                if part == 1 || part == 3 || count > 1.0 || !pair_rarity.contains_key(&key) {
                    *usage.entry(key).or_default() += share * if part == 1 { count.min(1.5) } else { count } / lines;
                }
            }
        }
        usage
    };
    [blend(ASKED_BLEND), blend(AUTHORED_BLEND)]
}

/// A word's weight in a group grows with its use there, its absence elsewhere and its rarity.
fn link_concepts(groups: &[Group], reader: Lexicon, drafts: &mut Drafts) {
    let mut pair_rarity = Vector::new();
    let usages: Vec<[Vector; 2]> = groups.iter().map(|group| usage(group, reader, drafts, &mut pair_rarity)).collect();
    let mut totals = Map::<Key, (f32, f32)>::default();
    for (&key, &share) in usages.iter().flat_map(|[asked, _]| asked) {
        let (sum, most) = totals.entry(key).or_default();
        (*sum, *most) = (*sum + share.sqrt(), most.max(share.sqrt()));
    }
    let count = groups.len() as f32 + 1.0;
    for (key, (sum, most)) in totals {
        let draft = drafts.entry(key).or_default();
        draft.specificity = (count * most / sum).ln() / count.ln();
        draft.rarity = draft.rarity.or(pair_rarity.get(&key).map(|rarity| rarity.min(1.0)));
    }
    for (concept, sides) in usages.iter().enumerate() {
        for (side, usage) in sides.iter().enumerate() {
            let weigh = |(key, share): (&Key, &f32)| {
                let draft = &drafts[key];
                (*key, (share * draft.rarity.unwrap_or(1.0)).sqrt() * draft.specificity)
            };
            let weights: Vec<(Key, f32)> = usage.iter().map(weigh).collect();
            let length = weights.iter().map(|(_, weight)| weight * weight).sum::<f32>().sqrt();
            for (key, weight) in weights.into_iter().filter(|(_, weight)| weight / length > MIN_WEIGHT) {
                let link = drafts.entry(key).or_default().links.entry(concept).or_default();
                *(if side == 0 { &mut link.asked } else { &mut link.authored }) = weight / length;
            }
        }
    }
}

/// Applies `concept: stem+12 first_second-7 *+3` lines, in thousandths, and returns the `*` biases.
fn add_leanings(text: &str, groups: &[Group], drafts: &mut Drafts) -> Vec<u8> {
    let mut biases = vec![0; groups.len()];
    for (name, items) in labelled_lines(text) {
        let Some(concept) = groups.iter().position(|group| group.name == name) else { continue };
        for (stems, amount) in items.split_whitespace().filter_map(|item| Some(item.split_at(item.find(['+', '-'])?))) {
            let leaning = amount.parse::<f32>().unwrap_or(0.0) / 1000.0;
            match stems.split('_').map(term).reduce(pair_key).filter(|_| stems != "*") {
                Some(key) => drafts.entry(key).or_default().links.entry(concept).or_default().leaning = leaning,
                None => biases[concept] = leaning_byte(leaning),
            }
        }
    }
    biases
}

fn leaning_byte(leaning: f32) -> u8 {
    (leaning / LEANING_SCALE).round() as i8 as u8
}

fn write_entry(draft: &Draft, out: &mut Vec<u8>) {
    let byte = |value: f32| value.round() as u8;
    out.extend([byte(255.0 * draft.rarity.unwrap_or(1.0)), draft.class as u8, byte(255.0 * draft.specificity)]);
    for (&concept, link) in &draft.links {
        out.extend((concept as u16).to_le_bytes());
        out.extend([byte(link.asked / WEIGHT_SCALE), byte(link.authored / WEIGHT_SCALE), leaning_byte(link.leaning)]);
    }
}

/// The words that the groups use more than once, commonest first: what a typo may have meant.
fn common_words(groups: &[Group]) -> Vec<String> {
    let mut counts = Map::<String, usize>::default();
    for line in groups.iter().flat_map(|group| [&group.authored, &group.cues, &group.asked]).flatten() {
        words::split(line, |word, _| *counts.entry(word.to_owned()).or_default() += 1);
    }
    let mut words: Vec<_> = counts.into_iter().filter(|(_, count)| *count > 1).collect();
    words.sort_unstable_by(|a, b| (b.1, &a.0).cmp(&(a.1, &b.0)));
    words.into_iter().map(|(word, _)| word).collect()
}
