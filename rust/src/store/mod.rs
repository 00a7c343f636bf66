//! Our own files: the user's data, which every release must read, and caches, which may vanish.

pub mod conversation;
pub mod disk;
pub mod events;
pub mod learned;
pub mod library;
pub mod listings;
pub mod memory;
pub mod offers;
pub mod refresh;
pub mod segments;
pub mod settings;
pub mod taught;
pub mod view;

use crate::host::files;
use crate::host::paths::Paths;
use crate::text::is_among;
use std::fs::File;
use std::io;
use std::path::Path;
use std::time::Duration;

/// Short of the hook's watchdog, so that a hook that gives up still finishes its other work.
const LOCK_PATIENCE: Duration = Duration::from_secs(3);

/// A digest of this build's sources.
const BUILD_ID: u64 = include!(concat!(env!("OUT_DIR"), "/build_id.rs"));

/// Held while a file of the user's is read, changed and written back.
pub fn lock_user_data(paths: &Paths) -> io::Result<File> {
    let lock = disk::lock(&paths.data.join(".lock"), LOCK_PATIENCE)?;
    // With the lock free, a half-written copy is what a killed process left.
    let is_leftover = |name: &str| {
        let parts: Vec<&str> = name.split('.').collect();
        matches!(parts[..], [file, _, "tmp"] if is_among(file, "learned offers settings taught"))
    };
    files::entries(&paths.data)
        .filter(|entry| is_leftover(&entry.file_name().to_string_lossy()))
        .for_each(|entry| disk::discard(&entry.path()));
    Ok(lock)
}

/// Replaces a file of the user's with what `edit` makes of its text, if anything. True if it did.
/// An error from `edit` says why the text cannot be understood, and leaves the file alone.
fn edit_user_file(
    paths: &Paths,
    path: &Path,
    edit: impl FnOnce(&str) -> Result<Option<String>, String>,
) -> Result<bool, String> {
    let _lock = lock_user_data(paths).map_err(|cause| disk::unwritable(path, &cause))?;
    let edited = files::read_text(path).and_then(|text| edit(&text));
    let Some(text) = edited.map_err(|cause| disk::unreadable(path, &cause))? else { return Ok(false) };
    if text.len() as u64 > files::MAX_FILE_BYTES {
        return Err(format!("{} would pass 16 MB; move it aside to start a new one", path.display()));
    }
    disk::replace(path, text.as_bytes(), disk::Worth::UserData).map_err(|cause| disk::unwritable(path, &cause))?;
    Ok(true)
}
