//! One file for each flag, and the hook. Only this folder prints.

mod arguments;
mod correct;
mod doctor;
mod hook;
mod learn;
mod list;
mod matcher;
mod query;
mod self_test;
mod stats;
mod terminal;

use crate::host::paths::Paths;
use crate::host::system;
use crate::store::library::Library;
use crate::store::refresh::{refresh, Occasion};
use arguments::{Arguments, Command};
use std::ffi::OsString;

/// The plugin's own manual-only command.
const STATS_COMMAND: &str = "skill-matcher:stats";
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The text to print, or the cause of a failure and the way out.
type Outcome = Result<String, String>;

/// Runs the command line, and gives the exit code.
pub fn run(arguments: Vec<OsString>) -> i32 {
    system::survive_failed_writes();
    let is_hook = arguments.iter().any(|argument| argument == "--hook");
    match Arguments::parse(arguments).and_then(execute).and_then(|text| terminal::print(&text)) {
        Ok(()) => 0,
        Err(message) => {
            terminal::complain(&message);
            i32::from(!is_hook)
        }
    }
}

fn execute(arguments: Arguments) -> Outcome {
    let Arguments { command, options } = arguments;
    let paths = || Paths::from_environment(options.skills.clone());
    match command {
        Command::Help => Ok(include_str!("help.txt").into()),
        Command::Version => Ok(format!("skill-matcher {VERSION}\n")),
        Command::Hook => Ok(hook::run(&paths()?).unwrap_or_default()),
        Command::Query(text) => query::run(&paths()?, &terminal::text_or_input(text)?, &options),
        Command::List => Ok(list::run(&paths()?, options.json)),
        Command::Stats => stats::run(&paths()?, &options),
        Command::Test => self_test::run(&paths()?),
        Command::Doctor => Ok(doctor::run(&paths()?)),
        Command::Learn => learn::run(&paths()?),
        Command::Forget => learn::forget(&paths()?),
        Command::Teach(text) => correct::teach(&paths()?, &terminal::text_or_input(text)?, options.skill.as_deref()),
        Command::Mute(name) => correct::mute(&paths()?, &name),
        Command::Unmute(name) => correct::unmute(&paths()?, &name),
        Command::Refresh => {
            let paths = paths()?;
            let library = Library::thoroughly(&paths)?;
            options.listing.and_then(|listing| refresh(&paths, listing, Occasion::Command));
            Ok(format!("indexed {}\n", terminal::counted(library.index.size(), "skill")))
        }
    }
}
