//! The command line, as one typed command and its options.

use crate::store::settings::MAX_TOP;
use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

pub enum Command {
    Help,
    Version,
    Hook,
    Query(String),
    List,
    Stats,
    Test,
    Doctor,
    Learn,
    Forget,
    Teach(String),
    Mute(String),
    Unmute(String),
    Refresh,
}

#[derive(Default)]
pub struct Options {
    pub json: bool,
    pub skills: Option<PathBuf>,
    pub skill: Option<String>,
    pub top: Option<usize>,
    pub min_probability: Option<f32>,
    pub since_days: Option<u64>,
    /// Which of the host's listings a hook wants indexed. Only hooks pass it.
    pub listing: Option<u64>,
}

pub struct Arguments {
    pub command: Command,
    pub options: Options,
}

/// The options that only some commands take.
const OWNERS: [(&str, &str); 6] = [
    ("--json", "--query --list --stats"),
    ("--skill", "--query --teach"),
    ("--top", "--query"),
    ("--min-probability", "--query"),
    ("--since", "--stats"),
    ("--listing", "--refresh"),
];

impl Arguments {
    pub fn parse(arguments: Vec<OsString>) -> Result<Arguments, String> {
        let (mut commands, mut options, mut given) = (Vec::new(), Options::default(), Vec::new());
        let mut arguments = arguments.into_iter();
        while let Some(argument) = arguments.next() {
            let argument = argument.to_string_lossy();
            let (flag, mut attached) =
                argument.split_once('=').map_or((&*argument, None), |(flag, value)| (flag, Some(value.into())));
            // In `--query --json`, the text was forgotten.
            let mut next = || arguments.next().filter(|next| OWNERS.iter().all(|option| next != option.0));
            let mut value =
                || attached.take().or_else(&mut next).ok_or_else(|| misuse(&format!("{flag} needs a value")));
            let mut text = || value().map(|value| value.to_string_lossy().into_owned());
            let mut command = |command| commands.push((command, flag.to_owned()));
            match flag {
                "--help" | "-h" => return Ok(Arguments { command: Command::Help, options }),
                "--version" | "-V" => command(Command::Version),
                "--hook" => command(Command::Hook),
                "--query" => command(Command::Query(text()?)),
                "--list" => command(Command::List),
                "--stats" => command(Command::Stats),
                "--test" => command(Command::Test),
                "--doctor" => command(Command::Doctor),
                "--learn" => command(Command::Learn),
                "--forget" => command(Command::Forget),
                "--teach" => command(Command::Teach(text()?)),
                "--mute" => command(Command::Mute(text()?)),
                "--unmute" => command(Command::Unmute(text()?)),
                "--refresh" => command(Command::Refresh),
                "--json" => options.json = true,
                "--skill" => options.skill = Some(text()?),
                "--top" => options.top = Some(number(flag, &text()?, 1..=MAX_TOP)?),
                "--min-probability" => options.min_probability = Some(number(flag, &text()?, 0.0..=1.0)?),
                "--since" => options.since_days = Some(number(flag, &text()?, 1..=36_500)?),
                "--listing" => options.listing = Some(number(flag, &text()?, 0..=u64::MAX)?),
                "--skills" => options.skills = Some(folder(value()?.into())?),
                _ if flag.starts_with('-') => return Err(misuse(&format!("unknown flag {flag}"))),
                _ => {
                    return Err(misuse(&format!(
                        "unexpected argument \"{argument}\" (a prompt goes after --query, in quotes)"
                    )))
                }
            }
            if attached.is_some() {
                return Err(misuse(&format!("{flag} takes no value")));
            }
            given.extend(OWNERS.iter().find(|option| option.0 == flag));
        }
        if let [(_, first), (_, second), ..] = &commands[..] {
            return Err(misuse(&format!("{first} and {second} cannot be combined")));
        }
        let (command, flag) = commands.pop().unwrap_or((Command::Help, String::new()));
        match given.iter().find(|(_, owners)| !crate::text::is_among(&flag, owners)) {
            Some((option, owners)) => Err(misuse(&format!("{option} goes only with {}", owners.replace(' ', " or ")))),
            None => Ok(Arguments { command, options }),
        }
    }
}

fn misuse(cause: &str) -> String {
    format!("{cause}; see skill-matcher --help")
}

fn number<T: FromStr + PartialOrd + std::fmt::Display>(
    flag: &str,
    text: &str,
    range: RangeInclusive<T>,
) -> Result<T, String> {
    let number = text.trim().parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| {
        misuse(&format!("{flag} needs a number from {} to {}, not \"{text}\"", range.start(), range.end()))
    })
}

fn folder(path: PathBuf) -> Result<PathBuf, String> {
    match std::fs::read_dir(&path) {
        Ok(_) => Ok(path),
        Err(cause) => {
            Err(format!("cannot read {}: {cause}; give --skills a folder that holds NAME/SKILL.md", path.display()))
        }
    }
}
