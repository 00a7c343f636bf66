//! One `SKILL.md` or command file, understood as Claude Code understands it.

use super::files;
use crate::format::frontmatter;
use crate::format::json::Json;
use crate::rank::skill_terms::SkillText;
use crate::text::{head, is_among, one_line};
use std::path::Path;

/// This holds any real header, and all of the body that is ranked.
const USUAL_READ_BYTES: u64 = 64 << 10;
/// Claude Code loads no larger command or plugin skill.
pub const MAX_BYTES: u64 = 1 << 20;
/// Where Claude Code cuts a description. It counts UTF-16 units.
pub const MAX_DESCRIPTION_CHARS: usize = 1536;
const MAX_FIRST_LINE_CHARS: usize = 100;

/// What is wrong with a description.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Flaw {
    InvalidHeader,
    /// It is not on the first line, or is never closed.
    UnseenHeader,
    Missing,
    Cut,
}

pub struct SkillFile {
    text: String,
    body_start: usize,
    fields: Json<'static>,
    has_header: bool,
    is_invalid: bool,
}

impl SkillFile {
    pub fn read(path: &Path) -> Result<SkillFile, String> {
        let read = |limit| match files::read_start(path, limit) {
            Ok(bytes) if bytes.iter().take(4).any(|&byte| byte == 0) => Err("it is not UTF-8 text".into()),
            Ok(bytes) => Ok(SkillFile::parse(files::into_text(bytes))),
            Err(cause) => Err(cause.to_string()),
        };
        let file = read(USUAL_READ_BYTES)?;
        if file.has_unseen_header() && !file.is_whole() {
            return read(MAX_BYTES);
        }
        Ok(file)
    }

    pub fn parse(text: String) -> SkillFile {
        let frontmatter::Document { fields, has_header, is_invalid, body } = frontmatter::parse(&text);
        SkillFile { fields, has_header, is_invalid, body_start: text.len() - body.len(), text }
    }

    fn has_unseen_header(&self) -> bool {
        !self.has_header && self.body().trim_start().starts_with("---")
    }

    pub fn body(&self) -> &str {
        &self.text[self.body_start..]
    }

    pub fn is_whole(&self) -> bool {
        (self.text.len() as u64) < USUAL_READ_BYTES
    }

    pub fn declared_name(&self) -> &str {
        self.fields.text_at("name").trim()
    }

    fn own_description(&self) -> &str {
        let description = self.fields.get("description");
        description.flag().map_or(description.text().unwrap_or("").trim(), |flag| if flag { "true" } else { "false" })
    }

    fn when_to_use(&self) -> String {
        self.fields.get("when_to_use").texts().collect::<Vec<_>>().join(",")
    }

    /// A plugin's skill is listed only if this holds.
    pub fn describes_itself(&self) -> bool {
        !self.own_description().is_empty() || !self.when_to_use().trim().is_empty()
    }

    /// The text of the host's listing, and what is wrong with it.
    pub fn description(&self) -> (String, Option<Flaw>) {
        let mut text = one_line(self.own_description());
        if text.is_empty() {
            let first = self.body().lines().map(str::trim).find(|line| !line.is_empty()).unwrap_or("");
            let heading = first.trim_start_matches('#');
            text = one_line(head(if heading.starts_with(' ') { heading } else { first }, 1000));
            if text.chars().count() > MAX_FIRST_LINE_CHARS {
                text = text.chars().take(MAX_FIRST_LINE_CHARS - 3).collect::<String>() + "...";
            }
        }
        let when = one_line(&self.when_to_use());
        if !when.is_empty() {
            text = format!("{text} - {when}");
        }
        let is_cut = text.len() > MAX_DESCRIPTION_CHARS && text.encode_utf16().count() > MAX_DESCRIPTION_CHARS;
        if is_cut {
            let kept = char::decode_utf16(text.encode_utf16().take(MAX_DESCRIPTION_CHARS - 1));
            text = kept.flatten().chain(['…']).collect();
        }
        let flaws = [
            (self.is_invalid, Flaw::InvalidHeader),
            (self.has_unseen_header(), Flaw::UnseenHeader),
            (!self.describes_itself(), Flaw::Missing),
            (is_cut, Flaw::Cut),
        ];
        (text, flaws.into_iter().find(|flaw| flaw.0).map(|flaw| flaw.1))
    }

    pub fn is_manual_only(&self) -> bool {
        let value = self.fields.get("disable-model-invocation");
        value
            .flag()
            .unwrap_or_else(|| is_among(&value.text().unwrap_or("").trim().to_ascii_lowercase(), "true yes on 1"))
    }

    /// Whether the host loads it only once a matching file has been read.
    pub fn waits_for_paths(&self) -> bool {
        let mut patterns = self.fields.get("paths").texts().flat_map(|list| list.split(',')).map(str::trim);
        patterns.any(|pattern| !["", "**"].contains(&pattern.strip_suffix("/**").unwrap_or(pattern)))
    }

    /// Whether pasting the body would differ from invoking the skill, or would skip a permission prompt.
    pub fn needs_the_host(&self) -> bool {
        let is_set = |key: &str| match self.fields.get(key) {
            Json::Null => false,
            Json::List(items) => !items.is_empty(),
            value => !matches!(value.text(), Some("" | "inherit" | "inline")),
        };
        let keys =
            ["context", "agent", "hooks", "model", "effort", "allowed-tools", "disallowed-tools", "arguments", "shell"];
        let body = self.body();
        let takes_position =
            body.match_indices('$').any(|(at, _)| body[at + 1..].starts_with(|c: char| c.is_ascii_digit()));
        keys.into_iter().any(is_set)
            || takes_position
            || ["!`", "```!", "$ARGUMENTS", "${CLAUDE_", "${user_config."].iter().any(|mark| body.contains(mark))
    }

    pub fn into_text(mut self, name: &str, alias: &str) -> SkillText {
        let nested = self.fields.get("metadata");
        let lists = [&self.fields, nested]
            .into_iter()
            .flat_map(|fields| ["tags", "keywords", "triggers"].map(|key| fields.get(key)));
        let tags = lists.flat_map(Json::texts).collect::<Vec<_>>().join(", ");
        let description = self.description().0;
        self.text.drain(..self.body_start);
        SkillText {
            name: name.to_owned(),
            alias: alias.to_owned(),
            description,
            tags: head(&tags, 1000).to_owned(),
            body: self.text,
        }
    }
}
