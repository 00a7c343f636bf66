//! Times every hook and command, beside a hook that does nothing. Unix only.
//!
//!     cargo run --release --example bench -- "$(../build.sh)" [SKILLS...]

mod home;

use home::{write, Home};
use skill_matcher::format::json_out::object;
use std::path::Path;
use std::time::Duration;

const PROMPTS: usize = 300;
const PROMPTS_PER_SESSION: usize = 30;
const RUNS: usize = 9;

type Row = (&'static str, String);

fn quantile(mut times: Vec<Duration>, percent: usize) -> f64 {
    times.sort();
    times[times.len() * percent / 100].as_secs_f64() * 1000.0
}

/// The times of `count` prompts, and the median of the floor, which runs in turns with them.
fn race(home: &Home, binary: &Path, count: usize, prompt: impl Fn(usize) -> String) -> (Vec<Duration>, f64) {
    let nothing =
        ["/bin/true", "/usr/bin/true"].map(Path::new).into_iter().find(|path| path.exists()).expect("true exists");
    let run = |number: usize| {
        let event =
            home.event("UserPromptSubmit", number / PROMPTS_PER_SESSION, vec![("prompt", prompt(number).into())]);
        (home.time(nothing, &[], &event), home.time(binary, &["--hook"], &event))
    };
    let (floors, times) = (0..count).map(run).unzip();
    (times, quantile(floors, 50))
}

fn prompt_rows(home: &Home, binary: &Path) -> Vec<Row> {
    let (times, floor) =
        race(home, binary, PROMPTS, |number| [0, 1, 2].map(|part| home.prompt(3 * number + part)).join(". "));
    let log: String = (0..16_000)
        .map(|line| format!("2027-01-01T10:11:12Z ERROR job {line} failed at src/job.rs:{line}\n"))
        .collect();
    let (pasted, paste_floor) = race(home, binary, RUNS, |_| format!("why does this fail?\n{log}"));
    vec![
        ("floor, ms", format!("{floor:.2}")),
        ("prompt, median, floors", format!("{:.2}", quantile(times.clone(), 50) / floor)),
        ("prompt, p95, floors", format!("{:.2}", quantile(times, 95) / floor)),
        ("1 MB paste, floors", format!("{:.2}", quantile(pasted, 50) / paste_floor)),
    ]
}

fn measure(skills: usize, binary: &Path) -> Vec<Row> {
    let home = Home::new(skills);
    let row = |label, runs, run: &dyn Fn(usize) -> Duration| {
        (label, format!("{:.1}", quantile((0..runs).map(run).collect(), 50)))
    };
    let command = |label, runs, arguments: &[&str]| row(label, runs, &|_| home.time(binary, arguments, ""));
    let hook = |name, run: usize, fields| home.time(binary, &["--hook"], &home.event(name, 100 + run, fields));
    let mut rows = vec![command("first index, ms", 1, &["--refresh"]), command("--learn, ms", 1, &["--learn"])];
    rows.splice(0..0, prompt_rows(&home, binary));
    let invoked = |run: usize| {
        vec![("tool_name", "Skill".into()), ("tool_input", object([("skill", home.names[run].as_str().into())]))]
    };
    let added = |run| {
        write(
            &home.root.join(format!(".claude/skills/added-{run}/SKILL.md")),
            "---\ndescription: Fold paper cranes.\n---\n",
        );
        hook("UserPromptSubmit", run, vec![("prompt", "fold a paper crane".into())])
    };
    rows.extend([
        row("SessionStart, ms", RUNS, &|run| hook("SessionStart", run, vec![("source", "startup".into())])),
        row("PostToolUse, ms", RUNS, &|run| hook("PostToolUse", run, invoked(run))),
        row("ConfigChange, ms", RUNS, &|run| hook("ConfigChange", run, Vec::new())),
        row("prompt after a new skill, ms", RUNS, &added),
        command("--query, ms", RUNS, &["--query", "review my code"]),
        command("--list, ms", 3, &["--list"]),
        command("--stats, ms", 3, &["--stats"]),
        command("--test, ms", 3, &["--test"]),
        command("--doctor, ms", 3, &["--doctor"]),
    ]);
    rows
}

fn main() {
    let mut arguments = std::env::args().skip(1);
    let binary = arguments.next().and_then(|path| std::fs::canonicalize(path).ok());
    let sizes: Option<Vec<usize>> = arguments.map(|size| size.parse().ok().filter(|&size| size >= 40)).collect();
    let (Some(binary), Some(mut sizes)) = (binary, sizes) else {
        eprintln!("bench: give the binary's path, then any library sizes of 40 or more");
        std::process::exit(1);
    };
    if sizes.is_empty() {
        sizes = vec![200, 2000, 20_000];
    }
    let columns: Vec<Vec<Row>> = sizes.iter().map(|&size| measure(size, &binary)).collect();
    println!("{:30}{}", "skills", sizes.iter().map(|size| format!("{size:>10}")).collect::<Vec<_>>().concat());
    for (number, (label, _)) in columns[0].iter().enumerate() {
        println!(
            "{label:30}{}",
            columns.iter().map(|rows| format!("{:>10}", rows[number].1)).collect::<Vec<_>>().concat()
        );
    }
}
