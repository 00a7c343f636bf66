//! What happened in past sessions: prompts and invocations. Other lines are passed over.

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

/// Each `id` is the `prompt_id` that a hook was given, or empty if the client recorded none.
pub enum Step<'a> {
    Prompt {
        id: &'a str,
        text: &'a str,
    },
    /// A typed `/skill`, or one of Claude Code's own commands.
    Typed {
        id: &'a str,
        skill: &'a str,
        arguments: &'a str,
    },
    /// A call of the Skill tool that was not refused.
    Call {
        id: &'a str,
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

pub fn read(path: &Path, offset: u64, on_step: impl FnMut(Step)) -> io::Result<()> {
    let mut reader = Reader { on_step, prompt_id: String::new(), waiting: Vec::new() };
    each_line(path, offset, |line| match line {
        Some(line) => reader.line(line),
        None => (reader.on_step)(Step::Unreadable),
    })?;
    reader.end_turn();
    Ok(())
}

struct Reader<F> {
    on_step: F,
    prompt_id: String,
    /// The tool-use id and the skill of each call whose result is still to come.
    waiting: Vec<(String, String)>,
}

impl<F: FnMut(Step)> Reader<F> {
    fn line(&mut self, line: &str) {
        // Most bytes are tool output, which a search rules out far faster than a parse.
        let may_matter = match crate::text::head(line, 1000).contains("\"tool_result\"") {
            true => !self.waiting.is_empty(),
            false => line.contains("\"user\"") || line.contains("\"Skill\""),
        };
        if !may_matter && line.trim_end().ends_with('}') || line.trim().is_empty() {
            return;
        }
        let Ok(row) = Json::parse(line) else { return (self.on_step)(Step::Unreadable) };
        if ["isMeta", "isSidechain", "isCompactSummary"].iter().any(|key| row.get(key).flag() == Some(true)) {
            return;
        }
        let (id, content) = (row.text_at("promptId"), row.get("message").get("content"));
        for block in content.items() {
            match block.text_at("type") {
                "tool_use" if block.text_at("name") == "Skill" => {
                    self.waiting.push((block.text_at("id").into(), block.get("input").text_at("skill").into()))
                }
                "tool_result" => return content.items().iter().for_each(|block| self.result(id, block)),
                _ => {}
            }
        }
        let text = content.text().or_else(|| content.items().iter().rev().find_map(|block| block.get("text").text()));
        if let Some(text) = text.filter(|text| row.text_at("type") == "user" && !text.starts_with("[Request interr")) {
            self.end_turn();
            self.prompt_id.replace_range(.., id);
            self.message(id, text);
        }
    }

    fn result(&mut self, id: &str, block: &Json) {
        let Some(place) = self.waiting.iter().position(|call| call.0 == block.text_at("tool_use_id")) else { return };
        let (_, skill) = self.waiting.remove(place);
        if block.get("is_error").flag() != Some(true) {
            (self.on_step)(Step::Call { id: if id.is_empty() { &self.prompt_id } else { id }, skill: &skill });
        }
    }

    /// A call with no recorded result still shows what the model chose.
    fn end_turn(&mut self) {
        for (_, skill) in self.waiting.drain(..) {
            (self.on_step)(Step::Call { id: &self.prompt_id, skill: &skill });
        }
    }

    fn message(&mut self, id: &str, text: &str) {
        let tagged = |tag: &str| Some(text.split_once(&format!("<{tag}>"))?.1.split_once(&format!("</{tag}>"))?.0);
        if ask::unscored(text).is_none() {
            (self.on_step)(Step::Prompt { id, text });
        } else if text.starts_with('/') {
            // A forked skill is recorded as it was typed.
            let (skill, arguments) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
            (self.on_step)(Step::Typed { id, skill, arguments });
        } else if let Some(skill) = tagged("command-name") {
            (self.on_step)(Step::Typed { id, skill, arguments: tagged("command-args").unwrap_or("") });
        }
    }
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
