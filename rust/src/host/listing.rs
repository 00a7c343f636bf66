//! The host's own list of skills, from a session's transcript.
//!
//! The format is internal to Claude Code. Anything unexpected reads as no listing.

use super::{files, system};
use crate::format::hash::{hash, Map};
use crate::format::json::Json;
use std::collections::BTreeMap;
use std::fs::File;
use std::path::Path;

/// Each listed name, with its description if the host kept one.
pub type Listing = BTreeMap<String, String>;

const MARK: &str = "\"skill_listing\"";
const CHUNK_BYTES: usize = 12 << 10;
/// One prompt reads no more of the transcript than this. The next carries on from there.
const MAX_SCAN_BYTES: u64 = 4 << 20;
const MAX_LINE_BYTES: usize = 8 << 20;

/// Whole lines that hold a listing, from `offset` on, and the offset to go on from.
pub fn new_lines(transcript: &Path, offset: u64) -> (Vec<String>, u64) {
    let Ok((file, size)) = files::open(transcript) else { return (Vec::new(), offset) };
    let mut line_start = if offset > size { 0 } else { offset };
    let (mut at, end) = (line_start, size.min(line_start + MAX_SCAN_BYTES));
    let (mut lines, mut buffer) = (Vec::new(), [0; CHUNK_BYTES]);
    while at < end {
        let Ok(len @ 1..) = system::read_at(&file, at, &mut buffer) else { break };
        let chunk = ascii(&mut buffer[..len]);
        let hit = chunk.contains(MARK).then(|| chunk.find(MARK)).flatten();
        if let Some(newline) = chunk[..hit.unwrap_or(len)].rfind('\n') {
            line_start = at + newline as u64 + 1;
        }
        if hit.is_some() {
            let Some(line) = whole_line(&file, line_start) else { return (lines, line_start) };
            line_start += line.len() as u64;
            at = line_start.max(at + 1);
            lines.push(files::into_text(line));
        } else {
            // Chunks overlap, so that the mark cannot fall between two.
            at += if len == CHUNK_BYTES { len - MARK.len() } else { len } as u64;
        }
    }
    // A line too long to scan in one go is passed over.
    (lines, if at.saturating_sub(line_start) > MAX_SCAN_BYTES / 2 { at } else { line_start })
}

/// The bytes as text of the same length: good for finding ASCII marks, wherever a chunk was cut.
fn ascii(bytes: &mut [u8]) -> &str {
    if !bytes.is_ascii() {
        bytes.iter_mut().for_each(|byte| *byte = (*byte).min(0x7f));
    }
    std::str::from_utf8(bytes).unwrap_or_default()
}

/// The line at `start` with its end, cut at the limit. `None` while it is still being written.
fn whole_line(file: &File, start: u64) -> Option<Vec<u8>> {
    let mut line = Vec::new();
    while line.len() < MAX_LINE_BYTES {
        let known = line.len();
        line.resize(known + CHUNK_BYTES, 0);
        let len = system::read_at(file, start + known as u64, &mut line[known..]).ok().filter(|&len| len > 0)?;
        line.truncate(known + len);
        if line[known..].contains(&b'\n') {
            line.truncate(known + line[known..].iter().position(|&byte| byte == b'\n')? + 1);
            break;
        }
    }
    Some(line)
}

pub struct Update<'a> {
    attachment: &'a Json<'a>,
    /// It replaces the listing, where others add to it.
    pub is_whole: bool,
}

impl<'a> Update<'a> {
    pub fn of(line: &'a Json<'a>) -> Option<Update<'a>> {
        let attachment = line.get("attachment");
        let names = attachment.get("names");
        let has_names = matches!(names, Json::List(names) if names.iter().all(|name| name.text().is_some()));
        let is_ours = attachment.text_at("type") == "skill_listing" && line.get("isSidechain").flag() != Some(true);
        (is_ours && has_names).then_some(Update { attachment, is_whole: attachment.get("isInitial").flag()? })
    }

    /// Identifies the listing that results from applying this to the one with digest `before`.
    pub fn digest(&self, before: u64) -> u64 {
        let names = self.attachment.get("names").texts();
        names.fold(if self.is_whole { 1 } else { before }, |sum, name| sum.wrapping_add(hash(1, name.as_bytes()))) | 1
    }

    pub fn apply(&self, listing: &mut Listing) {
        let mut described = Map::default();
        for entry in self.attachment.text_at("content").strip_prefix("- ").unwrap_or("").split("\n- ") {
            if let Some((names, description)) = entry.split_once(": ") {
                described.entry(names.split(" (").next().unwrap_or(names)).or_insert(description);
            }
        }
        for name in self.attachment.get("names").texts() {
            listing.insert(name.to_owned(), crate::text::one_line(described.get(name).unwrap_or(&"")));
        }
    }
}
