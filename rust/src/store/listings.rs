//! The host's listings, kept by digest, and the names that were once on disk.
//!
//! Sessions with the same skills share one listing, and so one view.

use super::disk::{self, Worth};
use super::view;
use crate::format::bytes::{Reader, Writer};
use crate::format::hash::{hash_text, Set};
use crate::format::json::Json;
use crate::host::discovery::Discovery;
use crate::host::listing::{self, Listing, Update};
use crate::host::paths::Paths;
use std::path::{Path, PathBuf};

/// How far a session's transcript has been read, and the listing that it showed; 0 for none.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Progress {
    pub offset: u64,
    pub listing: u64,
}

pub fn folder(paths: &Paths) -> PathBuf {
    paths.cache.join("listings")
}

fn path(paths: &Paths, digest: u64) -> PathBuf {
    folder(paths).join(format!("{digest:x}"))
}

pub fn load(paths: &Paths, digest: u64) -> Option<Listing> {
    let bytes = disk::read_sealed(&path(paths, digest), digest);
    if bytes.is_none() {
        // The next session to show this listing then writes it again.
        disk::discard(&path(paths, digest));
    }
    Some(Reader(&bytes?).list(|from| Some((from.string()?, from.string()?)))?.into_iter().collect())
}

/// Takes in the listings that the transcript has gained since `progress`.
pub fn catch_up(paths: &Paths, transcript: &Path, progress: Progress) -> Progress {
    let (lines, offset) = listing::new_lines(transcript, progress.offset);
    let mut digest = progress.listing;
    for line in lines.iter().filter_map(|line| Json::parse(line).ok()) {
        let Some(update) = Update::of(&line) else { continue };
        let next = update.digest(digest);
        if !path(paths, next).exists() {
            let Some(mut listing) = (if update.is_whole { Some(Listing::new()) } else { load(paths, digest) }) else {
                continue;
            };
            let before = listing.len();
            update.apply(&mut listing);
            if !update.is_whole && listing.len() == before {
                continue;
            }
            let mut out = Writer::default();
            out.list(&listing.iter().collect::<Vec<_>>(), |out, (name, text)| _ = out.text(name).text(text));
            if disk::replace(&path(paths, next), &disk::seal(out.0, next), Worth::Cache).is_err() {
                continue;
            }
        }
        digest = next;
    }
    Progress { offset, listing: digest }
}

fn former_path(paths: &Paths) -> PathBuf {
    folder(paths).join(view::path(paths, 0).file_name().unwrap_or_default()).with_extension("names")
}

/// Hashes of the names that this project has had on disk.
pub fn former_names(paths: &Paths) -> Set<u64> {
    let bytes = disk::read_sealed(&former_path(paths), 0).unwrap_or_default();
    Reader(&bytes).list(Reader::number).unwrap_or_default().into_iter().collect()
}

pub fn remember_names(paths: &Paths, mut former: Set<u64>, discovery: &Discovery) {
    let before = former.len();
    former.extend(discovery.skills.iter().filter(|skill| skill.has_file()).map(|skill| hash_text(&skill.name)));
    if former.len() > before {
        let mut out = Writer::default();
        out.list(&former.into_iter().collect::<Vec<_>>(), |out, &name| _ = out.number(name));
        // Without it, a listed skill that is later removed could be hinted until the session ends.
        let _ = disk::replace(&former_path(paths), &disk::seal(out.0, 0), Worth::Cache);
    }
}
