//! SessionStart: check every skill, tidy the cache, and mend what a compaction dropped.

use crate::host::event::Event;
use crate::host::paths::Paths;
use crate::respond::inject;
use crate::store::conversation::{self, Conversation, Mark};
use crate::store::events::{Entry, Kind};
use crate::store::library::Library;
use crate::store::refresh::{refresh, Occasion};
use crate::store::settings::{Mode, Settings};
use crate::store::{disk, listings, memory, offers};

/// Claude Code keeps a session for 30 days, so it can be resumed that long.
const KEPT_DAYS: u64 = 30;
const KEPT_FILES: usize = 1000;

pub fn start(paths: &Paths, event: &Event, source: &str) -> Option<String> {
    let settings = Settings::read(paths);
    let library = refresh(paths, 0, Occasion::Report);
    if source == "compact" {
        return rearm(paths, event, &settings);
    } else if source == "resume" {
        let mut conversation = Conversation::open(paths, event.session);
        conversation.rewind(listings::restart(paths, event.transcript));
        conversation.save();
    }
    super::log(paths, event, &settings, library.map(|library| library.view.digest))
        .append(&Entry { kind: Kind::Session, ..Entry::default() });
    for folder in [conversation::folder(paths), listings::folder(paths), memory::folder(paths)] {
        disk::prune(&folder, KEPT_DAYS, KEPT_FILES);
    }
    offers::trim(paths);
    memory::open(paths, settings.learning);
    None
}

/// The host re-attaches invoked skills, but drops hints and injected text.
fn rearm(paths: &Paths, event: &Event, settings: &Settings) -> Option<String> {
    let mut conversation = super::conversation(paths, event);
    let library =
        (settings.mode == Mode::Inject).then(|| Library::quickly(paths, conversation.progress.listing)).flatten();
    let (text, sent) = library.map(|library| inject::again(paths, &library.index, &conversation)).unwrap_or_default();
    conversation
        .rewrite(|mark, skill| mark == Mark::Loaded || mark == Mark::Injected && sent.iter().any(|name| name == skill));
    (!text.is_empty()).then(|| event.answer(&text, None))
}
