//! `--doctor`: why it is not working, and why a skill never fires. Each finding names its fix.

mod alike;
mod library;

use super::stats::tally::Tally;
use super::terminal::{bold, counted, section, some_of, table};
use super::{list, VERSION};
use crate::format::date::{timestamp, DAY};
use crate::host::files::{self, Inputs};
use crate::host::paths::Paths;
use crate::host::settings::HostSettings;
use crate::store::learned::{self, Learned};
use crate::store::settings::{self, Settings};
use crate::store::{conversation, disk, events, taught};
use crate::text::one_line;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

/// Older judge failures have probably been mended.
const RECENT_DAYS: u64 = 7;

pub struct Finding {
    problem: String,
    fix: String,
}

fn finding(problem: impl Into<String>, fix: impl Into<String>) -> Finding {
    Finding { problem: problem.into(), fix: fix.into() }
}

pub fn run(paths: &Paths) -> String {
    let (settings, discovery) = (Settings::read(paths), list::discovery(paths));
    let (toolchain, last_run) = (toolchain(paths), last_run(paths));
    let budget = library::budget(&discovery.skills);
    let shown = |path: &Path| path.display().to_string();
    let facts = [
        ("binary", format!("{VERSION} at {}", shown(&std::env::current_exe().unwrap_or_default()))),
        ("toolchain", toolchain.clone().unwrap_or("none found".into())),
        ("hook last ran", last_run.map_or("never".into(), |age| timestamp(files::now().saturating_sub(age.as_secs())))),
        ("Claude Code", shown(&paths.config)),
        ("project", shown(&paths.project)),
        ("your data", shown(&paths.data)),
        ("cache", shown(&paths.cache)),
        ("skills", format!("{} indexed, {} skipped", discovery.skills.len(), discovery.skipped.len())),
        ("listing budget", if budget.is_some() { "exceeded" } else { "every description fits" }.into()),
    ];
    let mut setup = installation(paths, toolchain.is_some(), last_run.is_some());
    setup.extend(user_files(paths, &settings));
    let fix = "mend the file; until then its skills and rules are not seen";
    setup.extend(discovery.inputs.faults.iter().map(|(path, cause)| finding(disk::cannot_read(path, cause), fix)));
    let groups = [
        ("Setup", setup),
        ("Skipped or shadowed", library::skipped(&discovery.skipped, false)),
        ("Descriptions", library::descriptions(&discovery.skills)),
        ("Too alike to tell apart", alike::findings(&discovery.skills)),
        ("Listing budget", budget.into_iter().collect()),
    ];
    let count = groups.iter().map(|(_, findings)| findings.len()).sum();
    let mut text = format!("{}\n{}", bold("skill-matcher"), table(facts.map(|(label, fact)| [label.into(), fact])));
    text += &section("Left out on purpose", &lines(library::skipped(&discovery.skipped, true)));
    text.extend(groups.into_iter().map(|(title, findings)| section(title, &lines(findings))));
    text + &format!("\n{}\n", counted(count, "finding"))
}

/// Findings that share a fix stand together, above it.
fn lines(findings: Vec<Finding>) -> String {
    let mut groups: Vec<(String, String)> = Vec::new();
    for Finding { problem, fix } in findings {
        let line = format!("  {}\n", one_line(&problem));
        match groups.iter_mut().find(|group| group.1 == fix) {
            Some(group) => group.0 += &line,
            None => groups.push((line, fix)),
        }
    }
    groups.iter().flat_map(|(problems, fix)| [problems.clone(), format!("    fix: {}\n", one_line(fix))]).collect()
}

fn toolchain(paths: &Paths) -> Option<String> {
    let cargo = paths.cargo()?;
    // From the root, as in `build.sh`, so that the project's own toolchain file has no say.
    let output = Command::new(&cargo)
        .arg("--version")
        .current_dir("/")
        .output()
        .ok()
        .filter(|output| output.status.success())?;
    Some(format!("{} at {}", files::into_text(output.stdout).trim(), cargo.display()))
}

fn last_run(paths: &Paths) -> Option<Duration> {
    let logged =
        std::fs::metadata(events::path(paths)).and_then(|log| log.modified()).ok().and_then(|time| time.elapsed().ok());
    disk::by_age(&conversation::folder(paths)).first().map(|newest| newest.0).into_iter().chain(logged).min()
}

fn installation(paths: &Paths, has_toolchain: bool, has_run: bool) -> Vec<Finding> {
    let failure = paths.cache.join("build-failed.log");
    let hooks_are_off = HostSettings::read(paths, &mut Inputs::default()).hooks_are_off;
    let unwritable = |folder: &Path| {
        let refusal = folder.exists().then(|| disk::lock(&folder.join(".lock"), Duration::from_secs(1)))?.err()?;
        Some(finding(
            format!("cannot write in {}: {refusal}", folder.display()),
            "check its permissions and the disk's free space",
        ))
    };
    let found = [
        (!has_toolchain).then(|| {
            finding(
                "no working cargo was found, so updates cannot be built",
                "install Rust 1.75 or later from https://rustup.rs",
            )
        }),
        failure.exists().then(|| {
            finding(
                "the last build failed",
                format!("read {}, mend the cause and run the plugin's build.sh", failure.display()),
            )
        }),
        hooks_are_off.then(|| finding("disableAllHooks is set", "remove it from Claude Code's settings")),
        (!has_run).then(|| {
            finding(
                "the hook has never run",
                "run /plugin install skill-matcher@skill-matcher in Claude Code, then start a new session",
            )
        }),
        unwritable(&paths.cache),
        unwritable(&paths.data),
    ];
    found.into_iter().flatten().collect()
}

fn user_files(paths: &Paths, settings: &Settings) -> Vec<Finding> {
    let bad_value = |(path, fault): &(std::path::PathBuf, String)| {
        finding(format!("{}: {fault}", path.display()), "correct or remove it; until then the default is used")
    };
    let mut findings: Vec<Finding> = settings.faults.iter().map(bad_value).collect();
    let concepts = settings::concepts_path(paths);
    let unread = [
        (learned::path(paths), Learned::read(paths).err()),
        (taught::path(paths), taught::read(paths).err()),
        (concepts.clone(), files::read_text(&concepts).err()),
    ];
    findings.extend(unread.into_iter().filter_map(|(path, cause)| {
        Some(finding(disk::cannot_read(&path, &cause?), "mend the file, or move it aside"))
    }));
    if !settings.mutes.is_empty() {
        findings.push(finding(
            format!("muted: {}", some_of(settings.mutes.iter().map(String::as_str))),
            "if you want one back, run --unmute NAME",
        ));
    }
    let since = timestamp(files::now().saturating_sub(RECENT_DAYS * DAY));
    let recent = Tally::read(&events::path(paths), &since, &str::to_owned).unwrap_or_default();
    if recent.judge_failures > 0 {
        let problem = format!(
            "the judge failed {} of {} this week; last time, {}",
            recent.judge_failures,
            counted(recent.judged, "call"),
            recent.last_judge_failure
        );
        findings
            .push(finding(problem, "check \"judge\" and \"judge_timeout_ms\" in settings.json; --query TEXT tries it"));
    }
    findings
}
