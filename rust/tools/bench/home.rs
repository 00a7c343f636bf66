//! A lived-in scratch home, written from the lines of `concepts.txt`.

use skill_matcher::format::hash::mix;
use skill_matcher::format::json::Json;
use skill_matcher::format::json_out::{list, object};
use skill_matcher::text::concept_file::{self, Group};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// About 6 KB, as in published skills.
const BODY_LINES: usize = 110;
const LOG_ROWS_PER_SKILL: usize = 100;
const PAST_PROMPTS_PER_SKILL: usize = 5;

pub struct Home {
    pub root: PathBuf,
    pub names: Vec<String>,
    pub prompts: Vec<&'static str>,
}

fn pick<T: Copy>(items: &[T], seed: usize, draw: usize) -> T {
    items[mix(seed as u64, draw as u64) as usize % items.len()]
}

pub fn write(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().expect("a file has a folder"))
        .and_then(|()| fs::write(path, text))
        .expect("the scratch home is writable");
}

fn skill(number: usize, groups: &[Group], prompts: &[&str]) -> (String, String) {
    let group = &groups[number % groups.len()];
    let description =
        [0, 1].map(|draw| pick(&group.authored, number, draw).rsplit(": ").next().unwrap_or("")).join(" ");
    let line = |draw| if draw % 3 == 0 { pick(&group.asked, number, draw) } else { pick(prompts, number, draw) };
    let body: Vec<&str> = (0..BODY_LINES).map(line).collect();
    (
        format!("{}-{number}", group.name),
        format!("---\ndescription: {}\n---\n{}\n", Json::from(description), body.join("\n")),
    )
}

fn turn(role: &str, content: Json) -> String {
    format!("{}\n", object([("type", role.into()), ("message", object([("content", content)]))]))
}

impl Home {
    pub fn new(skills: usize) -> Home {
        let mut groups = concept_file::parse(include_str!("../../src/data/concepts.txt"));
        let prompts: Vec<&str> = groups.iter().flat_map(|group| group.asked.iter().copied()).collect();
        groups.retain(|group| !group.authored.is_empty() && !group.asked.is_empty());
        let root = std::env::temp_dir().join(format!("skill-matcher-bench-{}-{skills}", std::process::id()));
        let mut home = Home { root, names: Vec::new(), prompts };
        for (name, text) in (0..skills).map(|number| skill(number, &groups, &home.prompts)) {
            write(&home.root.join(format!(".claude/skills/{name}/SKILL.md")), &text);
            home.names.push(name);
        }
        write(&home.root.join("project/package.json"), r#"{"dependencies": {"react": "19"}}"#);
        home.write_past();
        home
    }

    fn write_past(&self) {
        let (mut log, mut past, reply) = (String::new(), String::new(), "The work goes on. ".repeat(1000));
        for row in 0..LOG_ROWS_PER_SKILL * self.names.len() {
            let (kind, skill) =
                (if row % 3 == 2 { "invoked" } else { "suggested" }, &self.names[row / 3 % self.names.len()]);
            let how = if row % 3 == 2 { "model" } else { "closest" };
            log += &format!("2027-01-01T00:00:00Z\t{kind}\ts{}\t{how}\t{skill}\t0.60\t\t0.50\t\t\tv1\n", row / 12);
        }
        for number in 0..PAST_PROMPTS_PER_SKILL * self.names.len() {
            let input = object([("skill", self.names[number % 40].as_str().into())]);
            let call = object([("type", "tool_use".into()), ("name", "Skill".into()), ("input", input)]);
            past += &turn("user", self.prompt(number).into());
            past += &turn("assistant", if number % 5 == 0 { list([call]) } else { reply.as_str().into() });
        }
        write(&self.root.join(".claude/skill-matcher/events.tsv"), &log);
        write(&self.root.join(".claude/projects/project/past.jsonl"), &past);
    }

    pub fn prompt(&self, number: usize) -> &'static str {
        pick(&self.prompts, 0, number)
    }

    /// A hook's input. The session's transcript grows by a reply first, as it would.
    pub fn event<'a>(&self, name: &'a str, session: usize, fields: Vec<(&'a str, Json<'a>)>) -> String {
        let transcript = self.root.join(format!("session-{session}.jsonl"));
        let reply = turn("assistant", "The work goes on. ".repeat(2000).into());
        File::options()
            .append(true)
            .create(true)
            .open(&transcript)
            .and_then(|mut file| file.write_all(reply.as_bytes()))
            .expect("the scratch home is writable");
        let common = [
            ("hook_event_name", name.into()),
            ("session_id", session.to_string().into()),
            ("transcript_path", transcript.to_string_lossy().into_owned().into()),
        ];
        object(common.into_iter().chain(fields)).to_string()
    }

    /// The time that `sh` takes to become `program` and end, as when the host runs a hook.
    pub fn time(&self, program: &Path, arguments: &[&str], input: &str) -> Duration {
        write(&self.root.join("input"), input);
        let mut command = Command::new("/bin/sh");
        command.args(["-c", r#"exec "$0" "$@""#]).arg(program).args(arguments);
        command.env_clear().env("HOME", &self.root).env("CLAUDE_PROJECT_DIR", self.root.join("project"));
        command.stdin(File::open(self.root.join("input")).expect("it was just written")).stdout(Stdio::null());
        let start = Instant::now();
        assert!(command.status().is_ok_and(|status| status.success()), "{} {arguments:?} failed", program.display());
        start.elapsed()
    }
}

impl Drop for Home {
    fn drop(&mut self) {
        // It is in the temporary folder.
        let _ = fs::remove_dir_all(&self.root);
    }
}
