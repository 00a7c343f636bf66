//! The host's own list of skills, from a session's transcript.
//!
//! The format is internal to Claude Code. Anything unexpected reads as no listing.

use super::{files, system};
use crate::format::hash::{hash, mix, Map};
use crate::format::json::Json;
use crate::text::one_line;
use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::path::Path;

#[derive(Clone, Default, PartialEq)]
pub struct Listing {
    pub skills: BTreeMap<String, Listed>,
    /// The `skills` folders below the project that the host has loaded.
    pub folders: BTreeSet<String>,
}

#[derive(Clone, Default, PartialEq)]
pub struct Listed {
    pub alias: String,
    /// Empty if the host dropped it.
    pub description: String,
}

/// One of these is in each line that matters. Their common start rules out most chunks in one search.
const MARKS: [&str; 2] = ["\"skill_listing\"", "\"skillDir\""];
const MARK_START: &str = "\"skill";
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
        let hit = chunk.contains(MARK_START).then(|| MARKS.iter().filter_map(|mark| chunk.find(mark)).min()).flatten();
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
            at += if len == CHUNK_BYTES { len - MARKS[0].len() } else { len } as u64;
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

/// One line's news: the whole set of skills, some more of them, or a nested folder.
pub struct Update<'a> {
    attachment: &'a Json<'a>,
    /// It replaces the listed skills, where others add to them.
    pub is_whole: bool,
}

impl<'a> Update<'a> {
    pub fn of(line: &'a Json<'a>) -> Option<Update<'a>> {
        let attachment = Some(line.get("attachment")).filter(|_| line.get("isSidechain").flag() != Some(true))?;
        let names = attachment.get("names");
        let has_names = matches!(names, Json::List(names) if names.iter().all(|name| name.text().is_some()));
        let is_whole = match attachment.text_at("type") {
            "skill_listing" if has_names => attachment.get("isInitial").flag()?,
            "dynamic_skill" => false,
            _ => return None,
        };
        Some(Update { attachment, is_whole })
    }

    /// Identifies the listing that results from applying this to the one with digest `before`.
    /// The host's digests stand for the descriptions, which `content` keeps or drops by recent use.
    pub fn digest(&self, before: u64) -> u64 {
        let parts = ["names", "digests", "skillDir"].into_iter().flat_map(|key| self.attachment.get(key).texts());
        mix(before, parts.fold(self.is_whole.into(), |sum: u64, part| sum.wrapping_add(hash(1, part.as_bytes())))) | 1
    }

    pub fn apply(&self, listing: &mut Listing) {
        if self.is_whole {
            listing.skills.clear();
        }
        listing.folders.extend(self.attachment.get("skillDir").text().map(str::to_owned));
        let mut described = Map::default();
        for entry in self.attachment.text_at("content").strip_prefix("- ").unwrap_or("").split("\n- ") {
            let (label, description) = entry.split_once(": ").unwrap_or((entry, ""));
            described.entry(label).or_insert(("", description));
            if let Some((name, alias)) = label.strip_suffix(')').and_then(|label| label.split_once(" (")) {
                described.entry(name).or_insert((alias, description));
            }
        }
        for name in self.attachment.get("names").texts() {
            let (alias, description) = described.get(name).copied().unwrap_or_default();
            let alias = alias.split_once(':').map_or(alias, |(_, own)| own).to_owned();
            let description = one_line(description).replace("&lt;", "<").replace("&gt;", ">");
            listing.skills.insert(name.to_owned(), Listed { alias, description });
        }
    }
}
