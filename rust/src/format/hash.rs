//! One fast hash, the same on every platform, for table keys, checksums and digests.
//!
//! `learned.tsv` stores values of it, so changing it needs a new version of that format.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasherDefault, Hasher};

const ODD: u64 = 0x9e37_79b9_7f4a_7c15;

pub fn mix(state: u64, value: u64) -> u64 {
    let product = u128::from(state.rotate_left(23) ^ value ^ 0xa076_1d64_78bd_642f) * u128::from(ODD);
    (product >> 64) as u64 ^ product as u64
}

pub fn hash(seed: u64, bytes: &[u8]) -> u64 {
    let mut chunks = bytes.chunks_exact(8);
    let mut state = mix(seed, bytes.len() as u64);
    for chunk in &mut chunks {
        state = mix(state, u64::from_le_bytes(chunk.try_into().unwrap_or_default()));
    }
    mix(state, chunks.remainder().iter().fold(0, |tail, &byte| tail << 8 | u64::from(byte)))
}

pub fn hash_text(text: &str) -> u64 {
    hash(0, text.as_bytes())
}

/// Cheaper than the standard hasher, which also asks the system for a seed.
#[derive(Default)]
pub struct FastHasher(u64);

impl Hasher for FastHasher {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = hash(self.0, bytes);
    }

    fn write_u8(&mut self, value: u8) {
        self.write_u64(value.into());
    }

    fn write_u32(&mut self, value: u32) {
        self.write_u64(value.into());
    }

    fn write_u64(&mut self, value: u64) {
        self.0 = mix(self.0, value);
    }
}

pub type Map<K, V> = HashMap<K, V, BuildHasherDefault<FastHasher>>;
pub type Set<K> = HashSet<K, BuildHasherDefault<FastHasher>>;
