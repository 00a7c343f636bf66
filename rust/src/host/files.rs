//! Reading files that others wrote, and noticing when they change.

use super::system;
use crate::format::hash::{mix, Set};
use crate::format::json::Json;
use std::fs::{self, DirEntry, File, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

/// The largest settings file, plugin catalog or file of the user's that is read.
pub const MAX_FILE_BYTES: u64 = 16 << 20;
/// File times move in ticks, so a file this fresh could change again without showing it.
const CLOCK_TICK: Duration = Duration::from_millis(12);
/// The tick of file systems that keep whole seconds, such as FAT and HFS+.
const COARSE_TICK: Duration = Duration::from_secs(2);

/// A digest of a file's size and times. A missing file's is 0.
pub type Stamp = u64;

pub fn stamp_of(metadata: &Metadata) -> Stamp {
    let modified = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    let modified = modified.unwrap_or_default().as_nanos() as u64;
    system::identity(metadata).into_iter().fold(mix(metadata.len(), modified), mix) | 1
}

pub fn stamp(path: &Path) -> Stamp {
    fs::metadata(path).map_or(0, |metadata| stamp_of(&metadata))
}

/// The stamp to remember. For a file that is too fresh to trust, one that will not match later.
pub fn settled_stamp(metadata: &Metadata, now: SystemTime) -> Stamp {
    let modified = metadata.modified().unwrap_or(UNIX_EPOCH);
    let age = now.duration_since(modified).unwrap_or_else(|ahead| ahead.duration());
    let is_coarse = modified.duration_since(UNIX_EPOCH).is_ok_and(|time| time.subsec_nanos() == 0);
    stamp_of(metadata) ^ u64::from(age < if is_coarse { COARSE_TICK } else { CLOCK_TICK })
}

pub fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs()
}

/// Opens a regular file and gives its size. Opening a FIFO would hang.
pub fn open(path: &Path) -> io::Result<(File, u64)> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    Ok((File::open(path)?, metadata.len()))
}

/// Invalid bytes become U+FFFD.
pub fn into_text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
}

/// The first `limit` bytes.
pub fn read_start(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let (file, size) = open(path)?;
    let mut bytes = Vec::with_capacity(size.min(limit) as usize);
    file.take(size.min(limit)).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A whole text file; "" if there is none. The error names the cause.
pub fn read_text(path: &Path) -> Result<String, String> {
    match read_start(path, MAX_FILE_BYTES + 1) {
        Ok(bytes) if bytes.len() as u64 > MAX_FILE_BYTES => Err("it is larger than 16 MB".into()),
        Ok(bytes) if bytes.contains(&0) => Err("it is not UTF-8 text".into()),
        Ok(bytes) => Ok(into_text(bytes)),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(String::new()),
        Err(cause) => Err(cause.to_string()),
    }
}

/// A JSON object; null if the file is missing or blank.
pub fn read_json(path: &Path) -> Result<Json<'static>, String> {
    parse_json(&read_text(path)?)
}

/// The JSON object in a file's text; null if it is blank.
pub fn parse_json(text: &str) -> Result<Json<'static>, String> {
    if text.trim_start_matches('\u{feff}').trim().is_empty() {
        return Ok(Json::Null);
    }
    match Json::parse(text)? {
        object @ Json::Object(_) => Ok(object.into_owned()),
        _ => Err("it does not hold a JSON object".into()),
    }
}

/// A folder's entries, in no order; none if it cannot be read.
pub fn entries(folder: &Path) -> impl Iterator<Item = DirEntry> {
    fs::read_dir(folder).into_iter().flatten().map_while(Result::ok)
}

/// The files and folders that a result was drawn from, and those of them that could not be used.
#[derive(Default)]
pub struct Inputs {
    pub watched: Vec<(PathBuf, Stamp)>,
    pub faults: Vec<(PathBuf, String)>,
    missing: Set<PathBuf>,
}

impl Inputs {
    /// Call this before reading `path`, so that a change in between is not missed. True if it exists.
    pub fn watch(&mut self, path: &Path) -> bool {
        let metadata = fs::metadata(path);
        // One missing folder stands for everything that could appear below it.
        let missing = path.ancestors().take_while(|path| metadata.is_err() && !path.exists()).last();
        let stamp = metadata.as_ref().map_or(0, |metadata| settled_stamp(metadata, SystemTime::now()));
        let entry = (missing.unwrap_or(path).to_owned(), stamp);
        if stamp != 0 || self.missing.insert(entry.0.clone()) {
            self.watched.push(entry);
        }
        stamp != 0
    }

    pub fn json(&mut self, path: &Path) -> Json<'static> {
        read_json(path).map_err(|cause| self.faults.push((path.to_owned(), cause))).unwrap_or_default()
    }

    pub fn watched_json(&mut self, path: &Path) -> Json<'static> {
        if self.watch(path) {
            self.json(path)
        } else {
            Json::Null
        }
    }
}
