//! Seeded property tests and mutation fuzzers for each parser.
//!
//! `SKILL_MATCHER_FUZZ_ROUNDS` raises the rounds. A failure names its round, which is also its seed.

mod formats;
mod readers;

use skill_matcher::format::hash::mix;
use std::panic::{catch_unwind, AssertUnwindSafe};

const USUAL_ROUNDS: u64 = 2000;
/// What the parsers give meaning to, and characters of every width.
const PIECES: &str = "\"|'|\\|\\u|\\ud83d|\\x|[|]|{|}|,|:|: |- |#| #|---|\n|\n  |\r\n|\t| |\0|\x1b|>|&a |*a|!|~|=|//|\
                      é|日|😀|\u{a0}|\u{85}|\u{2028}|\u{feff}|-1e999|99999999999999999999|null|true|a|pdf";

pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Random {
        Random(seed)
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        (mix(mix(self.0, 0), self.0) % limit as u64) as usize
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    fn piece(&mut self) -> &'static str {
        PIECES.split('|').nth(self.below(PIECES.split('|').count() + 1)).unwrap_or("|")
    }

    fn several<T>(&mut self, limit: usize, mut make: impl FnMut(&mut Random) -> T) -> Vec<T> {
        (0..self.below(limit + 1)).map(|_| make(self)).collect()
    }

    fn text(&mut self) -> String {
        self.several(8, Random::piece).concat()
    }

    fn mutated_bytes(&mut self, sample: &[u8]) -> Vec<u8> {
        let mut bytes = sample.to_vec();
        for _ in 0..=self.below(5) {
            let start = self.below(bytes.len() + 1);
            let end = bytes.len().min(start + self.below(12));
            let (range, new) = match self.below(12) {
                0 => (start..bytes.len(), Vec::new()),
                1 | 2 => (start..end, Vec::new()),
                3 => (start..start, bytes[start..end].repeat(self.below(200))),
                4 | 5 => (start..end.min(start + 1), vec![self.below(256) as u8]),
                6 | 7 => (start..end, self.piece().into()),
                _ => (start..start, self.piece().into()),
            };
            bytes.splice(range, new);
        }
        bytes
    }

    fn mutated(&mut self, sample: &str) -> String {
        String::from_utf8_lossy(&self.mutated_bytes(sample.as_bytes())).into_owned()
    }
}

/// Runs `check` once a round or, if it is slow, once in `cost` rounds.
fn rounds(cost: u64, mut check: impl FnMut(&mut Random)) {
    let count = std::env::var("SKILL_MATCHER_FUZZ_ROUNDS").map_or(USUAL_ROUNDS, |count| count.parse().unwrap());
    for round in 0..count / cost {
        let outcome = catch_unwind(AssertUnwindSafe(|| check(&mut Random::new(round))));
        assert!(outcome.is_ok(), "round {round} failed");
    }
}
