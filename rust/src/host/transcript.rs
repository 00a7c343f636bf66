//! What happened in past sessions: prompts, our hints and invocations. Other lines are passed over.

use super::files;
use super::paths::Paths;
use crate::format::json::Json;
use crate::text::ask;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

/// Longer lines are tool output or images, and are skipped without being held.
const MAX_LINE_BYTES: u64 = 4 << 20;
/// How far back to look for the prompts before a follow-up.
const RECENT_BYTES: u64 = 2 << 20;

pub enum Step<'a> {
    Prompt {
        id: &'a str,
        text: &'a str,
    },
    Typed {
        id: &'a str,
        skill: &'a str,
        arguments: &'a str,
    },
    /// The whole line that records it.
    Hint(&'a str),
    Call {
        skill: &'a str,
    },
    Unreadable,
}

/// Every session's transcript, with its size.
pub fn all(paths: &Paths) -> Vec<(PathBuf, u64)> {
    let inside = files::entries(&paths.config.join("projects"))
        .flat_map(|project| files::entries(&project.path()).collect::<Vec<_>>());
    let transcripts = inside.filter(|entry| entry.file_name().to_string_lossy().ends_with(".jsonl"));
    transcripts.map(|entry| (entry.path(), entry.metadata().map_or(0, |metadata| metadata.len()))).collect()
}

/// Calls `on_line` with each line from `offset` on, or with `None` for one that is too long or not UTF-8.
pub fn each_line(path: &Path, offset: u64, mut on_line: impl FnMut(Option<&str>)) -> io::Result<()> {
    let (mut file, _) = files::open(path)?;
    file.seek(SeekFrom::Start(offset))?;
    let (mut reader, mut line, mut is_overlong) = (BufReader::with_capacity(128 << 10, file), Vec::new(), false);
    while reader.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? > 0 {
        let goes_on = line.len() as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n");
        if !is_overlong {
            on_line(std::str::from_utf8(&line).ok().filter(|_| !goes_on));
        }
        is_overlong = goes_on;
        line.clear();
    }
    Ok(())
}

pub fn read(path: &Path, offset: u64, mut on_step: impl FnMut(Step)) -> io::Result<()> {
    each_line(path, offset, |line| match line {
        Some(line) => steps(line, &mut on_step),
        None => on_step(Step::Unreadable),
    })
}

fn steps(line: &str, on_step: &mut impl FnMut(Step)) {
    // Most bytes are tool output, which a search rules out far faster than a parse.
    let start = crate::text::head(line, 1000);
    let is_hint = start.contains("\"hook_additional_context\"") && line.contains("skill-matcher");
    let may_matter = !start.contains("\"tool_result\"") && (line.contains("\"user\"") || line.contains("\"Skill\""));
    if is_hint {
        return on_step(Step::Hint(line));
    } else if !may_matter && line.trim_end().ends_with('}') || line.trim().is_empty() {
        return;
    }
    let Ok(row) = Json::parse(line) else { return on_step(Step::Unreadable) };
    let content = row.get("message").get("content");
    let is_aside = ["isMeta", "isSidechain", "isCompactSummary"].iter().any(|key| row.get(key).flag() == Some(true));
    if is_aside {
        return;
    } else if row.text_at("type") == "assistant" {
        let calls = content
            .items()
            .iter()
            .filter(|block| block.text_at("type") == "tool_use" && block.text_at("name") == "Skill");
        return calls.for_each(|call| on_step(Step::Call { skill: call.get("input").text_at("skill") }));
    }
    let text = content.text().or_else(|| content.items().iter().rev().find_map(|block| block.get("text").text()));
    let Some(text) = text.filter(|text| row.text_at("type") == "user" && !text.starts_with("[Request interrupted"))
    else {
        return;
    };
    let id = row.get("promptId").text().unwrap_or(row.text_at("uuid"));
    let tagged = |tag: &str| Some(text.split_once(&format!("<{tag}>"))?.1.split_once(&format!("</{tag}>"))?.0);
    if ask::unscored(text).is_none() {
        on_step(Step::Prompt { id, text });
    } else if let Some(skill) = tagged("command-name") {
        on_step(Step::Typed { id, skill, arguments: tagged("command-args").unwrap_or("") });
    }
}

/// The words of a recorded hint that could be the names that it offered.
pub fn names_in_hint(line: &str) -> Vec<String> {
    let row = Json::parse(line).unwrap_or_default();
    let lines = row.get("attachment").get("content").texts().flat_map(str::lines);
    let naming = lines.filter_map(|line| {
        let openings = ["Closest skill: ", "Two skills fit: ", "Use the ", "skill-matcher loaded the user's ", "- "];
        openings.iter().find_map(|opening| line.strip_prefix(opening))
    });
    let names = naming.flat_map(|rest| {
        rest.split(" skill").next().and_then(|rest| rest.split(": ").next()).unwrap_or(rest).split(" or ")
    });
    names.map(|name| name.trim_end_matches('.').to_owned()).collect()
}

/// The last `count` prompts of a session before `current`, oldest first.
pub fn prompts_before(transcript: &Path, current: &str, count: usize) -> Vec<String> {
    let size = std::fs::metadata(transcript).map_or(0, |metadata| metadata.len());
    let mut prompts = Vec::new();
    // Without a transcript, a follow-up simply goes alone.
    let _ = read(transcript, size.saturating_sub(RECENT_BYTES), |step| {
        if let Step::Prompt { text, .. } = step {
            prompts.push(text.to_owned());
        }
    });
    if prompts.last().is_some_and(|last| last == current) {
        prompts.pop();
    }
    prompts.split_off(prompts.len().saturating_sub(count))
}
