//! The indexed library, ready to score against.

use super::conversation::Conversation;
use super::refresh::{refresh, Occasion};
use super::view::{self, View};
use super::{disk, segments};
use crate::host::files;
use crate::host::paths::{self, Paths};
use crate::rank::index::Index;

pub struct Library {
    pub index: Index,
    pub view: View,
}

/// The listing that the hook last used in the session whose Bash tool ran this command; else 0.
pub fn session_listing(paths: &Paths) -> u64 {
    let session = paths::session().filter(|_| paths.only_skills.is_none());
    session.map_or(0, |session| Conversation::open(paths, &session).progress.listing)
}

impl Library {
    /// For a hook: checks a handful of files, whatever the library's size.
    pub fn quickly(paths: &Paths, listing: u64) -> Option<Library> {
        let fresh = View::load(&view::path(paths, listing)).filter(View::is_fresh);
        let library = fresh.and_then(|view| Some(Library { index: view.open(paths)?, view }));
        library.or_else(|| refresh(paths, listing, Occasion::Prompt))
    }

    /// For a typed command: checks every skill.
    pub fn thoroughly(paths: &Paths) -> Result<Library, String> {
        let on_disk = refresh(paths, 0, Occasion::Command);
        let listing = Some(session_listing(paths)).filter(|&listing| listing != 0);
        listing.map_or(on_disk, |listing| refresh(paths, listing, Occasion::Command)).ok_or_else(|| {
            format!("cannot index the skills; delete {} and try again", paths.cache.join("indexes").display())
        })
    }

    /// As `thoroughly`, and with every block of the index checked, for commands that read much of it.
    pub fn verified(paths: &Paths) -> Result<Library, String> {
        let library = Library::thoroughly(paths)?;
        library.index.segments.iter().for_each(|segment| segment.table.verify());
        if library.discard_damage(paths) {
            Library::thoroughly(paths)
        } else {
            Ok(library)
        }
    }

    /// Whether a skill's file is as it was indexed.
    pub fn is_current(&self, skill: usize) -> bool {
        segments::location(&self.index, skill).map_or(true, |(path, stamp)| files::stamp(&path) == stamp)
    }

    /// Removes any segment in which a read met damage, so that the next refresh rebuilds it.
    pub fn discard_damage(&self, paths: &Paths) -> bool {
        let damaged =
            self.view.segments.iter().zip(&self.index.segments).filter(|(_, segment)| segment.table.is_damaged());
        damaged.map(|(id, _)| disk::discard(&id.path(paths))).count() > 0
    }

    /// The name that the host lists for a name or an alias; the name itself if it is not indexed.
    pub fn listed_name(&self, name: &str) -> String {
        self.index.resolve(name).map_or_else(|| name.trim_start_matches('/').to_owned(), |(_, card)| card.name)
    }
}
