//! A scratch home in which the real binary runs.

use skill_matcher::format::json::Json;
use skill_matcher::format::json_out::object;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, fs};

pub struct Home {
    pub root: PathBuf,
    /// Claude Code's folder.
    pub config: PathBuf,
    pub project: PathBuf,
    /// Our cache, and the user's data.
    pub cache: PathBuf,
    pub data: PathBuf,
}

pub struct Run {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

pub fn write(path: &Path, content: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, content).unwrap();
}

/// `path`, and every file and folder below it.
pub fn tree(path: &Path) -> Vec<PathBuf> {
    let below = fs::read_dir(path).into_iter().flatten().flat_map(|entry| tree(&entry.unwrap().path()));
    below.chain([path.to_owned()]).collect()
}

pub fn skill_text(name: &str, description: &str) -> String {
    let (name, description) = (Json::from(name), Json::from(description));
    format!("---\nname: {name}\ndescription: {description}\n---\n\nFollow the steps below.\n")
}

pub fn json(text: &str) -> Json<'static> {
    Json::parse(text).unwrap_or_else(|cause| panic!("{cause} in {text:?}")).into_owned()
}

/// Runs a command to its end, with `input` on its standard input.
pub fn finish(command: &mut Command, input: &[u8]) -> Run {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The program may rightly stop reading.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

impl Home {
    /// No skills at all, not even the bundled ones.
    pub fn empty() -> Home {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let name = format!("skill matcher {}-{}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
        let root = env::temp_dir().join(name);
        let (config, project) = (root.join(".claude"), root.join("project"));
        fs::create_dir_all(project.join(".git")).unwrap();
        write(&config.join("settings.json"), r#"{"disableBundledSkills": true}"#);
        Home { cache: root.join(".cache/skill-matcher"), data: config.join("skill-matcher"), root, config, project }
    }

    /// With the skills of `tests/fixtures/skills.jsonl`.
    pub fn with_library() -> Home {
        let home = Home::empty();
        for skill in include_str!("../fixtures/skills.jsonl").lines().map(json) {
            write(&home.skill_path(skill.text_at("name")), skill.text_at("text"));
        }
        home
    }

    pub fn skill_path(&self, name: &str) -> PathBuf {
        self.config.join("skills").join(name).join("SKILL.md")
    }

    pub fn add_skill(&self, name: &str, description: &str) {
        write(&self.skill_path(name), skill_text(name, description));
    }

    /// Writes our own `settings.json`.
    pub fn set(&self, settings: &str) {
        write(&self.data.join("settings.json"), settings);
    }

    /// Any program, with this home as all that it knows.
    pub fn program(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env_clear().current_dir(&self.project).env("HOME", &self.root);
        command.env("SKILL_MATCHER_MANAGED_DIR", self.root.join("managed"));
        command.envs(env::vars_os().filter(|(name, _)| name == "PATH" || name == "SYSTEMROOT"));
        command
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_skill-matcher"));
        command.args(arguments);
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        finish(&mut self.command(arguments), b"")
    }

    /// The output of a command that must succeed.
    #[track_caller]
    pub fn ok(&self, arguments: &[&str]) -> String {
        let run = self.run(arguments);
        assert_eq!(run.code, Some(0), "{arguments:?}: {}{}", run.out, run.err);
        run.out
    }

    #[track_caller]
    pub fn query(&self, prompt: &str) -> Json<'static> {
        json(&self.ok(&["--query", prompt, "--json"]))
    }

    /// The skills that a hint for `prompt` would name.
    #[track_caller]
    pub fn named(&self, prompt: &str) -> Vec<String> {
        self.query(prompt).get("named").texts().map(str::to_owned).collect()
    }

    pub fn transcript(&self, session: &str) -> PathBuf {
        self.config.join("projects/project").join(format!("{session}.jsonl"))
    }

    /// Sends one event to the hook, and gives its answer; null for silence.
    #[track_caller]
    pub fn hook<'a>(&self, event: &'a str, session: &'a str, fields: Vec<(&'a str, Json<'a>)>) -> Json<'static> {
        let transcript = self.transcript(session).to_string_lossy().into_owned();
        let common =
            [("hook_event_name", event.into()), ("session_id", session.into()), ("transcript_path", transcript.into())];
        let run =
            finish(&mut self.command(&["--hook"]), object(common.into_iter().chain(fields)).to_string().as_bytes());
        assert_eq!((run.code, run.err.as_str()), (Some(0), ""));
        if run.out.is_empty() {
            Json::Null
        } else {
            json(&run.out)
        }
    }

    /// What the model is told for a prompt; empty for silence.
    #[track_caller]
    pub fn prompt(&self, session: &str, prompt: &str) -> String {
        let answer = self.hook("UserPromptSubmit", session, vec![("prompt", prompt.into())]);
        answer.get("hookSpecificOutput").text_at("additionalContext").to_owned()
    }
}

impl Drop for Home {
    fn drop(&mut self) {
        // A leftover scratch folder harms no other test.
        let _ = fs::remove_dir_all(&self.root);
    }
}
