//! `--hook`: answers one Claude Code event. It always exits 0, and silence is its answer to any fault.

mod invocation;
mod prompt;
mod session;

use super::terminal;
use crate::format::json::Json;
use crate::host::event::{Event, Kind};
use crate::host::paths::{self, Paths};
use crate::host::system;
use crate::store::conversation::Conversation;
use crate::store::events::Log;
use crate::store::listings;
use crate::store::refresh::{refresh, Occasion};
use crate::store::settings::Settings;
use std::time::Duration;

/// Far past any real run. It ends a hook that waits on a dead mount, or on input that never closes.
const WATCHDOG: Duration = Duration::from_secs(4);

pub fn run(paths: &Paths) -> Option<String> {
    if paths::is_judging() {
        return None;
    }
    std::panic::set_hook(Box::new(|_| std::process::exit(0)));
    system::exit_after(WATCHDOG);
    let text = terminal::input().ok()?;
    let input = Json::parse(&text).ok()?;
    let event = Event::of(&input)?;
    match event.kind {
        Kind::Prompt(text) => return prompt::answer(paths, &event, text),
        Kind::SessionStart { source } => return session::start(paths, &event, source),
        Kind::Invoked(ref call) => invocation::record(paths, &event, call),
        Kind::SkillsChanged => drop(refresh(paths, 0, Occasion::Report)),
    }
    None
}

/// The session's state, with the host's latest listing taken in.
fn conversation(paths: &Paths, event: &Event) -> Conversation {
    let mut conversation = Conversation::open(paths, event.session);
    conversation.progress = listings::catch_up(paths, event.transcript, conversation.progress);
    conversation
}

fn log<'a>(paths: &'a Paths, event: &Event<'a>, settings: &Settings, library: Option<u64>) -> Log<'a> {
    Log { paths, session: event.session, threshold: settings.threshold, library }
}
