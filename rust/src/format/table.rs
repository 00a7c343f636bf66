//! A write-once hash table that is read a bucket at a time, so a lookup costs the same at any size.
//!
//! Layout: the bucket count, the offset of each bucket and of the end, then the buckets. A bucket is
//! a checksum followed by `key, length, value` entries. Damage never yields a wrong value.

use super::bytes::{Reader, Writer};
use super::hash::{hash, mix};
use std::cell::{Cell, RefCell};

pub type Key = u32;

/// The key of a piece of text. These are odd, so they never meet a `record_key`.
pub fn text_key(kind: u8, text: &[u8]) -> Key {
    hash(kind.into(), text) as Key | 1
}

pub fn pair_key(first: Key, second: Key) -> Key {
    mix(first.into(), u64::from(second) << 32) as Key | 1
}

/// The key of a numbered record. No two records share one.
pub fn record_key(kind: u8, number: usize) -> Key {
    (Key::from(kind) << 24 | number as Key).wrapping_mul(0x9e37_79b1) << 1
}

fn bucket_of(key: Key, buckets: u32) -> usize {
    ((u64::from(key) * u64::from(buckets)) >> 32) as usize
}

fn checksum(seed: u64, buckets: u32, bucket: usize, entries: &[u8]) -> u32 {
    hash(mix(seed, u64::from(buckets) << 32 | bucket as u64), entries) as u32
}

fn find(entries: &[u8], key: Key) -> Option<&[u8]> {
    let mut reader = Reader(entries);
    loop {
        let (found, value) = (reader.word()?, reader.bytes()?);
        if found == key {
            return Some(value);
        }
    }
}

#[derive(Default)]
pub struct Builder {
    values: Vec<u8>,
    entries: Vec<(Key, u32, u32)>,
}

impl Builder {
    pub fn add(&mut self, key: Key, write: impl FnOnce(&mut Writer)) {
        let mut writer = Writer(std::mem::take(&mut self.values));
        let start = writer.0.len();
        write(&mut writer);
        self.values = writer.0;
        self.entries.push((key, start as u32, self.values.len() as u32));
    }

    /// The table's bytes. They can be read only with the same `seed`.
    pub fn finish(mut self, seed: u64, bucket_bytes: usize) -> Vec<u8> {
        self.entries.sort_unstable();
        let size = self.values.len() + 6 * self.entries.len();
        let buckets = (size / bucket_bytes + 1) as u32;
        let mut directory = Writer::default();
        directory.word(buckets);
        let mut out = Writer(Vec::with_capacity(size + 12 * buckets as usize + 64));
        out.0.resize(8 + 4 * buckets as usize, 0);
        let mut entries = self.entries.iter().peekable();
        for bucket in 0..buckets as usize {
            let start = out.0.len();
            directory.word(start as u32);
            out.word(0);
            while let Some(&(key, from, to)) = entries.next_if(|entry| bucket_of(entry.0, buckets) == bucket) {
                out.word(key).bytes(&self.values[from as usize..to as usize]);
            }
            let sum = checksum(seed, buckets, bucket, &out.0[start + 4..]);
            out.0[start..start + 4].copy_from_slice(&sum.to_le_bytes());
        }
        directory.word(out.0.len() as u32);
        out.0[..directory.0.len()].copy_from_slice(&directory.0);
        out.0
    }
}

/// A lookup in a table that is compiled into the binary, and so needs no checking.
pub fn get_trusted(table: &[u8], key: Key) -> Option<&[u8]> {
    let bucket = bucket_of(key, Reader(table).word()?);
    let mut bounds = Reader(table.get(4 + 4 * bucket..)?);
    find(table.get(bounds.word()? as usize + 4..bounds.word()? as usize)?, key)
}

/// Where a table's bytes come from: a file, or memory.
pub trait Blocks {
    fn size(&self) -> usize;
    fn read_at(&self, offset: usize, buffer: &mut [u8]) -> Option<()>;
}

impl Blocks for Vec<u8> {
    fn size(&self) -> usize {
        self.len()
    }

    fn read_at(&self, offset: usize, buffer: &mut [u8]) -> Option<()> {
        buffer.copy_from_slice(self.get(offset..offset + buffer.len())?);
        Some(())
    }
}

pub struct Table {
    blocks: Box<dyn Blocks>,
    seed: u64,
    buckets: u32,
    /// One buffer serves every lookup: fresh memory costs more than the read that fills it.
    bucket: RefCell<Vec<u8>>,
    damaged: Cell<bool>,
}

impl Table {
    pub fn open(blocks: Box<dyn Blocks>, seed: u64) -> Option<Table> {
        let mut count = [0; 4];
        blocks.read_at(0, &mut count)?;
        let buckets = u32::from_le_bytes(count);
        Some(Table { blocks, seed, buckets, bucket: RefCell::default(), damaged: Cell::new(false) })
    }

    /// The value under `key`, as `read` decodes it. `read` must not use this table.
    pub fn get<T>(&self, key: Key, read: impl FnOnce(&mut Reader) -> Option<T>) -> Option<T> {
        let mut buffer = self.bucket.borrow_mut();
        let Some(entries) = self.read_bucket(bucket_of(key, self.buckets), &mut buffer) else {
            self.damaged.set(true);
            return None;
        };
        read(&mut Reader(find(entries, key)?))
    }

    /// Tries one bucket, which shows whether the seed is right.
    pub fn is_readable(&self) -> bool {
        self.read_bucket(0, &mut self.bucket.borrow_mut()).is_some()
    }

    /// Reads every bucket, so that `is_damaged` speaks for the whole table.
    pub fn verify(&self) {
        if (0..self.buckets as usize).any(|bucket| self.read_bucket(bucket, &mut self.bucket.borrow_mut()).is_none()) {
            self.damaged.set(true);
        }
    }

    /// Whether any lookup so far met damage, and so may have missed a value.
    pub fn is_damaged(&self) -> bool {
        self.damaged.get()
    }

    fn read_bucket<'a>(&self, bucket: usize, buffer: &'a mut Vec<u8>) -> Option<&'a [u8]> {
        let mut bounds = [0; 8];
        self.blocks.read_at(4 + 4 * bucket, &mut bounds)?;
        let mut bounds = Reader(&bounds);
        let (start, end) = (bounds.word()? as usize, bounds.word()? as usize);
        let len = end.checked_sub(start).filter(|_| end <= self.blocks.size())?;
        if buffer.len() < len {
            buffer.resize(len, 0);
        }
        self.blocks.read_at(start, &mut buffer[..len])?;
        let mut reader = Reader(&buffer[..len]);
        (reader.word()? == checksum(self.seed, self.buckets, bucket, reader.0)).then_some(reader.0)
    }
}
