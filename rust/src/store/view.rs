//! A view: one project's library, as a small file that names shared segments and what to watch.
//!
//! Deleting it changes speed, never results.

use super::disk::{self, Worth};
use super::segments::{self, SegmentId};
use super::BUILD_ID;
use crate::format::bytes::{Reader, Writer};
use crate::format::hash::{hash, Set};
use crate::host::files::{self, Stamp};
use crate::host::paths::Paths;
use crate::rank::index::Index;
use std::path::{Path, PathBuf};

#[derive(Clone, Default)]
pub struct View {
    /// The base, then perhaps what has changed since.
    pub segments: Vec<SegmentId>,
    pub hidden: Vec<usize>,
    /// Of the skills in the library and their versions.
    pub digest: u64,
    /// The watched paths and their stamps, left encoded: a prompt only walks them once.
    watched: Vec<u8>,
}

pub fn folder(paths: &Paths) -> PathBuf {
    segments::index_folder(paths).join("views")
}

/// Where the view is kept for this project and, unless it is 0, this digest of the host's listing.
pub fn path(paths: &Paths, listing: u64) -> PathBuf {
    let places = [&paths.config, &paths.managed, paths.only_skills.as_ref().unwrap_or(&paths.project)];
    let seed = listing ^ u64::from(paths.only_skills.is_some()) << 1;
    let key = places.iter().fold(seed, |key, place| hash(key, place.as_os_str().as_encoded_bytes()));
    folder(paths).join(format!("{key:x}"))
}

impl View {
    pub fn new(segments: Vec<SegmentId>, hidden: Vec<usize>, digest: u64, paths: &[(PathBuf, Stamp)]) -> View {
        let mut watched = Writer::default();
        paths.iter().for_each(|(path, stamp)| _ = watched.text(&path.to_string_lossy()).number(*stamp));
        View { segments, hidden, digest, watched: watched.0 }
    }

    pub fn load(path: &Path) -> Option<View> {
        let bytes = disk::read_sealed(path, BUILD_ID)?;
        let mut from = Reader(&bytes);
        Some(View {
            segments: from.list(|from| Some(SegmentId { digest: from.number()?, skills: from.size()? }))?,
            hidden: from.list(Reader::size)?,
            digest: from.number()?,
            watched: from.0.to_vec(),
        })
    }

    /// Writes only after a change.
    pub fn save(&self, path: &Path) {
        let mut out = Writer::default();
        out.list(&self.segments, |out, id| _ = out.number(id.digest).size(id.skills));
        out.list(&self.hidden, |out, &skill| _ = out.size(skill)).number(self.digest).0.extend(&self.watched);
        if disk::read_sealed(path, BUILD_ID).as_ref() != Some(&out.0) {
            // Unsaved, it is only worked out again next time.
            let _ = disk::replace(path, &disk::seal(out.0, BUILD_ID), Worth::Cache);
        }
    }

    /// Whether settings, plugin records and skill folders are as they were. Edits to a skill do not show.
    pub fn is_fresh(&self) -> bool {
        let mut from = Reader(&self.watched);
        std::iter::from_fn(|| Some((from.text()?, from.number()?)))
            .all(|(path, stamp)| files::stamp(Path::new(path)) == stamp)
    }

    pub fn open(&self, paths: &Paths) -> Option<Index> {
        let segments = self.segments.iter().map(|id| id.open(paths)).collect::<Option<_>>()?;
        Some(Index { segments, hidden: self.hidden.clone() })
    }
}

/// Removes old views, and the segments that no view names. Call it only while holding the index lock.
pub fn collect_garbage(paths: &Paths) {
    const KEPT_VIEWS: usize = 64;
    const KEPT_DAYS: u64 = 30;
    const KEPT_BUILDS: usize = 4;
    disk::prune(&folder(paths), KEPT_DAYS, KEPT_VIEWS);
    let views = files::entries(&folder(paths)).filter_map(|entry| View::load(&entry.path()));
    let in_use: Set<PathBuf> = views.flat_map(|view| view.segments).map(|id| id.path(paths)).collect();
    let segments = files::entries(&segments::folder(paths)).map(|entry| entry.path());
    segments.filter(|path| !in_use.contains(path)).for_each(|path| disk::discard(&path));
    let other_builds = disk::by_age(&paths.cache.join("indexes"))
        .into_iter()
        .filter(|(_, path)| *path != segments::index_folder(paths));
    other_builds.skip(KEPT_BUILDS - 1).for_each(|(_, path)| disk::discard(&path));
}
