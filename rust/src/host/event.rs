//! What Claude Code sends a hook, and what a hook may answer.

use crate::format::json::Json;
use crate::format::json_out::object;
use std::path::Path;

/// Several times the largest prompt that a model can take.
pub const MAX_INPUT_BYTES: u64 = 8 << 20;
/// Past this, the host hands the model a file's path in place of the text. It counts UTF-16 units.
pub const MAX_CONTEXT_UNITS: usize = 10_000;

pub enum Kind<'a> {
    SessionStart { source: &'a str },
    Prompt(&'a str),
    Invoked(Call<'a>),
    SkillsChanged,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Caller {
    Model,
    /// By typing `/skill`.
    User,
    Subagent,
}

/// As the event log names them, in the order of `Caller`.
pub const CALLERS: [&str; 3] = ["model", "user", "subagent"];

impl Caller {
    pub fn label(self) -> &'static str {
        CALLERS[self as usize]
    }
}

pub struct Call<'a> {
    /// A listed name or an alias.
    pub skill: &'a str,
    pub caller: Caller,
    /// What the user typed after `/skill`.
    pub arguments: &'a str,
    /// False for a subagent's call or a forked skill, whose text goes elsewhere.
    pub stays_in_conversation: bool,
}

pub struct Event<'a> {
    pub name: &'a str,
    pub session: &'a str,
    pub prompt_id: &'a str,
    pub transcript: &'a Path,
    pub kind: Kind<'a>,
}

impl<'a> Event<'a> {
    pub fn of(input: &'a Json<'a>) -> Option<Event<'a>> {
        let name = input.text_at("hook_event_name");
        let short = |text: &'a str| Some(crate::text::head(text, 300)).filter(|text| !text.is_empty());
        let kind = match name {
            "SessionStart" => Kind::SessionStart { source: input.text_at("source") },
            "UserPromptSubmit" => Kind::Prompt(input.get("prompt").text()?),
            "UserPromptExpansion" if input.text_at("expansion_type") != "mcp_prompt" => Kind::Invoked(Call {
                skill: short(input.text_at("command_name"))?,
                caller: Caller::User,
                arguments: input.text_at("command_args"),
                stays_in_conversation: true,
            }),
            "PostToolUse" if input.text_at("tool_name") == "Skill" => {
                let response = Some(input.get("tool_response"))
                    .filter(|response| response.get("success").flag() != Some(false))?;
                let caller = if input.get("agent_id").text().is_some() { Caller::Subagent } else { Caller::Model };
                let stays_in_conversation = caller == Caller::Model && response.text_at("status") != "forked";
                Kind::Invoked(Call {
                    skill: short(input.get("tool_input").text_at("skill"))?,
                    caller,
                    arguments: "",
                    stays_in_conversation,
                })
            }
            "ConfigChange" | "FileChanged" => Kind::SkillsChanged,
            _ => return None,
        };
        let id = |key| short(input.text_at(key)).unwrap_or("");
        Some(Event {
            name,
            session: id("session_id"),
            prompt_id: id("prompt_id"),
            transcript: Path::new(input.text_at("transcript_path")),
            kind,
        })
    }

    /// The hook's output: `context` for the model, and perhaps a line for the user.
    pub fn answer(&self, context: &str, for_user: Option<&str>) -> String {
        let output = object([("hookEventName", self.name.into()), ("additionalContext", context.into())]);
        let shown = for_user.map(|line| ("systemMessage", line.into()));
        format!("{}\n", object([("hookSpecificOutput", output)].into_iter().chain(shown)))
    }
}
