//! A stand-in for Claude Code: it sends the events, and writes the transcript, that the real client does.

use crate::home::{json, Home};
use skill_matcher::format::json::Json;
use skill_matcher::format::json_out::{list, object};
use std::cell::Cell;
use std::fs;
use std::io::Write;
use std::path::Path;

/// Words that no shipped data links to any skill, so that only a lesson or a habit can.
pub const RITUAL: &str = "do the friday giraffe ritual";

pub struct Session<'a> {
    home: &'a Home,
    id: String,
    turn: Cell<usize>,
    has_hooks: bool,
    has_prompt_ids: bool,
}

impl<'a> Session<'a> {
    pub fn new(home: &'a Home, id: impl ToString) -> Session<'a> {
        Session { home, id: id.to_string(), turn: Cell::new(0), has_hooks: true, has_prompt_ids: true }
    }

    /// A session from before the plugin was installed.
    pub fn past(home: &'a Home, id: impl ToString) -> Session<'a> {
        Session { has_hooks: false, ..Session::new(home, id) }
    }

    pub fn of_an_old_client(self) -> Session<'a> {
        Session { has_prompt_ids: false, ..self }
    }

    fn prompt_id(&self) -> Json<'static> {
        self.has_prompt_ids.then(|| format!("{}-{:032}", self.id, self.turn.get())).into()
    }

    /// Sends an event whose own fields are the JSON object `fields`, and gives what the model is told.
    fn send(&self, event: &str, fields: &Json) -> String {
        let own = fields.members().iter().map(|(key, value)| (key.as_ref(), value.clone()));
        let fields = own.chain([("prompt_id", self.prompt_id())]).collect();
        let answer = if self.has_hooks { self.home.hook(event, &self.id, fields) } else { Json::Null };
        answer.get("hookSpecificOutput").text_at("additionalContext").to_owned()
    }

    fn record(&self, role: &str, content: Json) {
        let message = object([("role", role.into()), ("content", content)]);
        let id = if role == "user" { self.prompt_id() } else { Json::Null };
        let row = object([("promptId", id), ("type", role.into()), ("message", message)]);
        append(&self.home.transcript(&self.id), format!("{row}\n"));
    }

    pub fn start(&self, source: &str) -> String {
        self.send("SessionStart", &object([("source", source.into())]))
    }

    pub fn say(&self, prompt: &str) -> String {
        self.turn.set(self.turn.get() + 1);
        let context = self.send("UserPromptSubmit", &object([("prompt", prompt.into())]));
        self.record("user", prompt.into());
        context
    }

    fn record_call(&self, skill: &str, is_error: bool) {
        let input = object([("skill", skill.into())]);
        let call = [("type", "tool_use".into()), ("name", "Skill".into()), ("input", input), ("id", "t1".into())];
        self.record("assistant", list([object(call)]));
        let result = [("type", "tool_result".into()), ("is_error", Json::Bool(is_error)), ("tool_use_id", "t1".into())];
        self.record("user", list([object(result)]));
    }

    /// The model calls the Skill tool.
    pub fn call(&self, skill: &str) {
        self.record_call(skill, false);
        self.report_call(skill, r#""tool_response": {"success": true}"#);
    }

    /// The host refuses the model's call, and no hook hears of it.
    pub fn call_in_vain(&self, skill: &str) {
        self.record_call(skill, true);
    }

    /// PostToolUse alone, with more `members` of the event.
    pub fn report_call(&self, skill: &str, members: &str) {
        let skill = Json::from(skill);
        let fields = json(&format!(r#"{{"tool_name": "Skill", "tool_input": {{"skill": {skill}}}, {members}}}"#));
        assert_eq!(self.send("PostToolUse", &fields), "");
    }

    /// The user types `/skill arguments`.
    pub fn type_command(&self, skill: &str, arguments: &str) {
        self.turn.set(self.turn.get() + 1);
        assert_eq!(self.send("UserPromptSubmit", &object([("prompt", format!("/{skill} {arguments}").into())])), "");
        self.send("UserPromptExpansion", &object([("command_name", skill.into()), ("command_args", arguments.into())]));
        let text = format!("<command-name>/{skill}</command-name>\n<command-args>{arguments}</command-args>");
        self.record("user", text.into());
    }
}

pub fn append(path: &Path, content: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::OpenOptions::new().append(true).create(true).open(path).unwrap().write_all(content.as_ref()).unwrap();
}

#[track_caller]
pub fn teach(home: &Home, prompt: &str, skill: &str) {
    home.ok(&["--teach", prompt, "--skill", skill]);
}

/// The fixture library, in which `RITUAL` draws `pymc`.
pub fn taught_home() -> Home {
    let home = Home::with_library();
    teach(&home, RITUAL, "pymc");
    home
}

/// A file of ours in the user's data; empty if there is none.
pub fn stored(home: &Home, name: &str) -> String {
    fs::read_to_string(home.data.join(name)).unwrap_or_default()
}

/// The log's rows of one kind, as columns.
pub fn logged(home: &Home, kind: &str) -> Vec<Vec<String>> {
    let log = stored(home, "events.tsv");
    let rows = log.lines().map(|row| row.split('\t').map(str::to_owned).collect::<Vec<_>>());
    rows.filter(|row| row.get(1).is_some_and(|own| own == kind)).collect()
}

/// How much a skill's invocations add up to in `learned.tsv`.
pub fn uses(home: &Home, skill: &str) -> f32 {
    let (learned, start) = (stored(home, "learned.tsv"), format!("skill\t{skill}\t"));
    let row = learned.lines().find_map(|row| row.strip_prefix(&start));
    row.map_or(0.0, |row| row.split('\t').next().unwrap().parse().unwrap())
}

pub fn stats(home: &Home) -> Json<'static> {
    json(&home.ok(&["--stats", "--json"]))
}

#[track_caller]
pub fn count(report: &Json, key: &str) -> usize {
    report.get(key).number().unwrap() as usize
}

/// The probability that `--query` gives a skill.
pub fn probability(home: &Home, prompt: &str, skill: &str) -> f64 {
    let answer = home.query(prompt);
    let hit = answer.get("ranked").items().iter().find(|hit| hit.text_at("name") == skill);
    hit.map_or(0.0, |hit| hit.get("probability").number().unwrap())
}

#[track_caller]
pub fn assert_has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "no {wanted:?} in:\n{text}");
}

/// A prompt event, as bytes.
pub fn prompt_event(session: &str, prompt: &str) -> Vec<u8> {
    let fields = [("hook_event_name", "UserPromptSubmit"), ("session_id", session), ("prompt", prompt)];
    object(fields.map(|(key, value)| (key, value.into()))).to_string().into_bytes()
}
