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

/// A digest of this build's sources.
const BUILD_ID: u64 = include!(concat!(env!("OUT_DIR"), "/build_id.rs"));

/// Held while a file of the user's is read, changed and written back.
fn lock_user_data(paths: &crate::host::paths::Paths) -> std::io::Result<std::fs::File> {
    disk::lock(&paths.data.join(".lock"), std::time::Duration::from_secs(3))
}
