//! Builds one segment of the index, on every core.

use super::card::Card;
use super::index::{library_rarity, Index, CARD, DESCRIPTION, SPELLINGS};
use super::posting::Posting;
use super::skill_terms::{SkillReader, SkillText};
use crate::format::table::{record_key, Builder, Key};
use crate::text::lexicon::Lexicon;
use crate::text::spelling;
use std::thread;

/// A thread costs about as much as reading this many skills.
const SKILLS_PER_THREAD: usize = 40;
const MAX_THREADS: usize = 8;
/// Past this many holders, a term in a body alone says too little to be worth reading on each prompt.
const COMMON_TERM: usize = 200;
/// A bucket is one read; smaller ones only enlarge the directory.
pub const BUCKET_BYTES: usize = 256;

/// The records of `count` skills. `beside` is the rest of the library, if this is only a part.
pub fn build(lexicon: Lexicon, count: usize, load: &(dyn Fn(usize) -> SkillText + Sync), beside: &Index) -> Builder {
    let cores = if count < 2 * SKILLS_PER_THREAD { 1 } else { thread::available_parallelism().map_or(1, usize::from) };
    let threads = cores.min(MAX_THREADS).min(count / SKILLS_PER_THREAD).max(1);
    let read_part = move |part: usize| {
        let mut reader = SkillReader::new(lexicon);
        let read = |skill| {
            let text = load(skill);
            (reader.read(skill, &text), text.description)
        };
        let cards: Vec<(Card, String)> = (count * part / threads..count * (part + 1) / threads).map(read).collect();
        reader.postings.sort_unstable();
        (reader.postings, reader.spellings, cards)
    };
    let parts = thread::scope(|scope| {
        let spawn = |part| (part, thread::Builder::new().spawn_scoped(scope, move || read_part(part)));
        let others: Vec<_> = (1..threads).map(spawn).collect();
        let mut parts = vec![read_part(0)];
        // A thread that could not start leaves its part to this one.
        parts.extend(others.into_iter().map(|(part, thread)| {
            thread.ok().and_then(|thread| thread.join().ok()).unwrap_or_else(|| read_part(part))
        }));
        parts
    });

    let mut table = Builder::default();
    let postings: Vec<&[u64]> = parts.iter().map(|part| &part.0[..]).collect();
    add_postings(postings.clone(), &mut table);
    let mut spellings: Vec<&str> = parts.iter().flat_map(|part| &part.1).map(String::as_str).collect();
    spellings.sort_unstable();
    spellings.dedup();
    for (shelf, words) in spelling::shelve(spellings.into_iter()) {
        table.add(record_key(SPELLINGS, shelf), |out| out.0.extend(words.bytes()));
    }
    for (skill, (card, description)) in parts.iter().flat_map(|part| &part.2).enumerate() {
        let mut card = card.clone();
        for (term, weight) in &mut card.name_terms {
            let holders =
                postings.iter().map(|part| holders(part, *term)).sum::<usize>() + beside.postings(*term).holders;
            *weight *= library_rarity(holders, count + beside.size());
        }
        table.add(record_key(CARD, skill), |out| card.write(out));
        table.add(record_key(DESCRIPTION, skill), |out| _ = out.text(description));
    }
    table
}

fn term_of(entry: u64) -> Key {
    (entry >> 32) as Key
}

fn holders(postings: &[u64], term: Key) -> usize {
    postings.partition_point(|&entry| term_of(entry) <= term) - postings.partition_point(|&entry| term_of(entry) < term)
}

/// Merges the sorted parts, one term at a time.
fn add_postings(mut parts: Vec<&[u64]>, table: &mut Builder) {
    let mut list = Vec::new();
    while let Some(term) = parts.iter().filter_map(|part| part.first()).map(|&entry| term_of(entry)).min() {
        list.clear();
        for part in &mut parts {
            let (own, rest) = part.split_at(part.iter().take_while(|&&entry| term_of(entry) == term).count());
            list.extend(own.iter().map(|&entry| Posting(entry as u32)));
            *part = rest;
        }
        table.add(term, |out| {
            out.size(list.len());
            let kept = list.iter().filter(|posting| list.len() <= COMMON_TERM || posting.is_in_summary());
            kept.for_each(|posting| _ = out.word(posting.0));
        });
    }
}
