//! What was learned and taught, compiled so that a prompt reads only its own words.

use super::disk::{self, Worth};
use super::learned::{self, Learned};
use super::{taught, BUILD_ID};
use crate::format::hash::{hash, mix};
use crate::format::table::Table;
use crate::host::files;
use crate::host::paths::Paths;
use crate::rank::{indexer, memory, LEXICON};
use std::path::PathBuf;

pub fn folder(paths: &Paths) -> PathBuf {
    paths.cache.join("memory")
}

pub fn path(paths: &Paths) -> PathBuf {
    folder(paths).join(format!("{:x}", hash(BUILD_ID, paths.data.as_os_str().as_encoded_bytes())))
}

/// `None` if nothing was learned or taught.
pub fn open(paths: &Paths, is_learning: bool) -> Option<Table> {
    let stamps =
        [if is_learning { files::stamp(&learned::path(paths)) } else { 0 }, files::stamp(&taught::path(paths))];
    if stamps == [0, 0] {
        return None;
    }
    // The stamps seed the checksums, so a stale table reads as a damaged one.
    let seed = stamps.into_iter().fold(BUILD_ID, mix);
    disk::open_table(&path(paths), seed).filter(Table::is_readable).or_else(|| {
        // `--doctor` reports a file that cannot be read.
        let learned = if is_learning { Learned::read(paths).unwrap_or_default() } else { Learned::default() };
        let table = memory::build(&learned.profiles, &taught::read_what_can_be(paths), LEXICON);
        let bytes = table.finish(seed, indexer::BUCKET_BYTES);
        // Unsaved, it is only built again next time.
        let _ = disk::replace(&path(paths), &bytes, Worth::Cache);
        Table::open(Box::new(bytes), seed)
    })
}
