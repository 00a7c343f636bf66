//! Writes that survive other processes, a full disk and `kill -9`. All files are private to the user.

use crate::format::table::{Blocks, Table};
use crate::host::{files, system};
use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

/// Runs `open`, first making the folder of `path` if that is what it lacks.
fn in_folder<T>(path: &Path, open: impl Fn() -> io::Result<T>) -> io::Result<T> {
    match (open(), path.parent()) {
        (Err(cause), Some(folder)) if cause.kind() == io::ErrorKind::NotFound => {
            system::create_private_folder(folder).and_then(|()| open())
        }
        (opened, _) => opened,
    }
}

/// Adds whole rows in one write. A row torn by an earlier crash is closed first, so it costs only itself.
pub fn append(path: &Path, rows: &str) -> io::Result<()> {
    let mut file = in_folder(path, || system::private_file().read(true).append(true).create(true).open(path))?;
    let mut last = [b'\n'];
    if let Some(offset) = file.seek(SeekFrom::End(0))?.checked_sub(1) {
        system::read_at(&file, offset, &mut last)?;
    }
    file.write_all([if last == [b'\n'] { "" } else { "\n" }, rows].concat().as_bytes())
}

#[derive(PartialEq)]
pub enum Worth {
    Cache,
    /// Reaches the disk before it replaces the old file.
    UserData,
}

/// Replaces a file by rename, so that a reader sees the old one or the new one.
pub fn replace(path: &Path, bytes: &[u8], worth: Worth) -> io::Result<()> {
    // People link their settings into a dotfiles repository; the link must stay.
    let real = if worth == Worth::UserData { fs::canonicalize(path).ok() } else { None };
    let path = real.as_deref().unwrap_or(path);
    let temporary = path.with_extension(format!("{}.tmp", std::process::id()));
    let mut file = in_folder(path, || system::private_file().write(true).create(true).truncate(true).open(&temporary))?;
    let written = file.write_all(bytes).and_then(|()| if worth == Worth::UserData { file.sync_all() } else { Ok(()) });
    drop(file);
    let result = written.and_then(|()| fs::rename(&temporary, path));
    if result.is_err() {
        discard(&temporary);
    }
    result
}

/// Removes a cached file or folder. One that stays only wastes space.
pub fn discard(path: &Path) {
    let _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
}

/// Takes a lock, held until the file is dropped, waiting no longer than `patience`.
pub fn lock(path: &Path, patience: Duration) -> io::Result<File> {
    let start = Instant::now();
    loop {
        match in_folder(path, || system::try_lock(path))? {
            Some(file) => return Ok(file),
            None if start.elapsed() >= patience => {
                return Err(io::Error::new(io::ErrorKind::WouldBlock, "another skill-matcher is using it"))
            }
            None => std::thread::sleep(Duration::from_millis(2)),
        }
    }
}

/// The last `limit` bytes of a file, from the start of a line; "" if there is no file.
pub fn read_end(path: &Path, limit: u64) -> String {
    let Ok((file, size)) = files::open(path) else { return String::new() };
    let mut bytes = vec![0; size.min(limit) as usize];
    let len = system::read_at(&file, size.saturating_sub(limit), &mut bytes).unwrap_or(0);
    bytes.truncate(len);
    if size > limit {
        bytes.drain(..bytes.iter().position(|&byte| byte == b'\n').unwrap_or(len));
    }
    files::into_text(bytes)
}

/// A folder's entries with their ages, newest first.
pub fn by_age(folder: &Path) -> Vec<(Duration, PathBuf)> {
    let now = SystemTime::now();
    let aged = files::entries(folder).filter_map(|entry| {
        Some((now.duration_since(entry.metadata().ok()?.modified().ok()?).unwrap_or_default(), entry.path()))
    });
    let mut entries: Vec<_> = aged.collect();
    entries.sort_unstable_by_key(|entry| entry.0);
    entries
}

/// Removes what is older than `days`, or past the newest `count`.
pub fn prune(folder: &Path, days: u64, count: usize) {
    let entries = by_age(folder).into_iter().enumerate();
    let old = entries.filter(|(place, (age, _))| *place >= count || age.as_secs() > days * crate::format::date::DAY);
    old.for_each(|(_, (_, path))| discard(&path));
}

/// The message for a file that a typed command could not write.
pub fn unwritable(path: &Path, cause: &io::Error) -> String {
    format!("cannot write {}: {cause}; check its permissions and the disk's free space, then try again", path.display())
}

/// The message for a file of the user's that a typed command will not touch.
pub fn unreadable(path: &Path, cause: &str) -> String {
    format!("{}; mend the file, or move it aside", cannot_read(path, cause))
}

pub fn cannot_read(path: &Path, cause: &str) -> String {
    format!("cannot read {}: {cause}", path.display())
}

struct FileBlocks(File, u64);

impl Blocks for FileBlocks {
    fn size(&self) -> usize {
        self.1 as usize
    }

    fn read_at(&self, offset: usize, buffer: &mut [u8]) -> Option<()> {
        (system::read_at(&self.0, offset as u64, buffer).ok()? == buffer.len()).then_some(())
    }
}

pub fn open_table(path: &Path, seed: u64) -> Option<Table> {
    let (file, size) = files::open(path).ok()?;
    Table::open(Box::new(FileBlocks(file, size)), seed)
}

/// A small cache file with a checksum, which `read_sealed` verifies.
pub fn seal(mut bytes: Vec<u8>, seed: u64) -> Vec<u8> {
    bytes.extend(crate::format::hash::hash(seed, &bytes).to_le_bytes());
    bytes
}

pub fn read_sealed(path: &Path, seed: u64) -> Option<Vec<u8>> {
    let mut bytes = files::read_start(path, files::MAX_FILE_BYTES).ok()?;
    let len = bytes.len().checked_sub(8)?;
    let is_whole = bytes[len..] == crate::format::hash::hash(seed, &bytes[..len]).to_le_bytes();
    bytes.truncate(len);
    is_whole.then_some(bytes)
}
