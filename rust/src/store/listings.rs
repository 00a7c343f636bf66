//! The host's listings, kept by digest, and the names that were once on disk.
//!
//! Sessions with the same skills share one listing, and so one view.

use super::disk::{self, Worth};
use super::view;
use crate::format::bytes::{Reader, Writer};
use crate::format::hash::{hash_text, Set};
use crate::format::json::Json;
use crate::host::discovery::Discovery;
use crate::host::listing::{self, Listed, Listing, Update};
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

pub fn path(paths: &Paths, digest: u64) -> PathBuf {
    folder(paths).join(format!("{digest:x}"))
}

pub fn load(paths: &Paths, digest: u64) -> Option<Listing> {
    let bytes = disk::read_sealed(&path(paths, digest), digest);
    if bytes.is_none() {
        // The next session to show this listing then writes it again.
        disk::discard(&path(paths, digest));
    }
    let bytes = bytes?;
    let mut from = Reader(&bytes);
    let skills =
        from.list(|from| Some((from.string()?, Listed { alias: from.string()?, description: from.string()? })))?;
    Some(Listing { skills: skills.into_iter().collect(), folders: from.list(Reader::string)?.into_iter().collect() })
}

fn save(paths: &Paths, digest: u64, listing: &Listing) -> Option<()> {
    let mut out = Writer::default();
    out.list(&Vec::from_iter(&listing.skills), |out, (name, listed)| {
        out.text(name).text(&listed.alias).text(&listed.description);
    });
    out.list(&Vec::from_iter(&listing.folders), |out, folder| _ = out.text(folder));
    disk::replace(&path(paths, digest), &disk::seal(out.0, digest), Worth::Cache).ok()
}

/// Takes in the listings that the transcript has gained since `progress`.
pub fn catch_up(paths: &Paths, transcript: &Path, progress: Progress) -> Progress {
    let (lines, offset) = listing::new_lines(transcript, progress.offset);
    let rows = lines.iter().filter_map(|line| Json::parse(line).ok());
    let listing = rows.fold(progress.listing, |digest, row| updated(paths, digest, &row).unwrap_or(digest));
    Progress { offset, listing }
}

/// For a resumed session. The host forgets what it loaded on the way, and writes no new listing, so
/// only the first one still holds.
pub fn restart(paths: &Paths, transcript: &Path) -> Progress {
    let (lines, _) = listing::new_lines(transcript, 0);
    let listing = lines.iter().find_map(|line| updated(paths, 0, &Json::parse(line).ok()?)).unwrap_or(0);
    Progress { offset: std::fs::metadata(transcript).map_or(0, |file| file.len()), listing }
}

/// The digest of the listing after `row`; `None` if that changes nothing.
fn updated(paths: &Paths, digest: u64, row: &Json) -> Option<u64> {
    let update = Update::of(row).filter(|update| update.is_whole || digest != 0)?;
    let next = update.digest(digest);
    if !path(paths, next).exists() {
        let before = (digest != 0).then(|| load(paths, digest)).flatten();
        let mut listing = before.clone().or(update.is_whole.then(Listing::default))?;
        update.apply(&mut listing);
        save(paths, next, Some(&listing).filter(|_| before.as_ref() != Some(&listing))?)?;
    }
    Some(next)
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
