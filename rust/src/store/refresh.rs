//! Brings a view into step with the skills on disk, indexing as little as it can.

use super::library::Library;
use super::segments::{self, fingerprint, SegmentId};
use super::view::{self, View};
use super::{disk, listings};
use crate::format::hash::{mix, Set};
use crate::host::discovery::{discover, Request, Skill};
use crate::host::paths::Paths;
use crate::host::system;
use crate::host::walk::SMALL_LIBRARY;
use crate::rank::index::Index;
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::time::{Duration, Instant};
use std::{env, fs, io};

/// Leaves a hook time to tidy up and still answer within 100 ms. A small library is exempt.
const HOOK_DEADLINE: Duration = Duration::from_millis(60);
/// About what indexing one skill takes on one core.
const SKILL_COST: Duration = Duration::from_micros(150);
const LOCK_PATIENCE: Duration = Duration::from_secs(30);
/// Past this size a prompt checks only for new and removed skills, and leaves edits to the host's report.
const TRUSTED_LIBRARY: usize = 2000;
/// A large base is rebuilt once this share of it has changed.
const MAX_CHANGED: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    /// A prompt found that a folder or a setting changed.
    Prompt,
    /// A hook has reason to check every file.
    Report,
    /// Someone is willing to wait.
    Command,
}

/// The library as it now is. In a hook, a long job goes to a background process, and this gives `None`.
pub fn refresh(paths: &Paths, listing: u64, occasion: Occasion) -> Option<Library> {
    let patience = if occasion == Occasion::Command { LOCK_PATIENCE } else { Duration::ZERO };
    let lock = disk::lock(&segments::index_folder(paths).join("lock"), patience);
    let outcome = update(paths, listing, occasion, lock.is_ok());
    let is_finished = outcome.as_ref().is_some_and(|(_, is_tidy)| *is_tidy);
    let needs_helper = match lock {
        Ok(_) => !is_finished,
        // The lock's holder may have looked before the edit that was just reported.
        Err(cause) => cause.kind() == io::ErrorKind::WouldBlock && occasion == Occasion::Report,
    };
    if needs_helper && occasion != Occasion::Command {
        // If it cannot start, the next prompt tries again.
        let _ = start_helper(paths, listing);
    }
    outcome.map(|(library, _)| library)
}

fn start_helper(paths: &Paths, listing: u64) -> io::Result<()> {
    let mut command = Command::new(env::current_exe()?);
    command.args(["--refresh", "--listing", &listing.to_string()]);
    paths.only_skills.iter().for_each(|folder| _ = command.arg("--skills").arg(folder));
    system::in_own_group(&mut command)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .map(drop)
}

/// The newest view that this one is likely to share a base with.
fn previous_view(paths: &Paths, listing: u64) -> Option<View> {
    let own = [view::path(paths, listing), view::path(paths, 0)];
    let newest = own.iter().max_by_key(|path| fs::metadata(path).and_then(|file| file.modified()).ok());
    View::load(newest?).or_else(|| disk::by_age(&view::folder(paths)).iter().find_map(|(_, path)| View::load(path)))
}

/// One prompt can refresh twice, so the clock starts once.
fn hook_deadline() -> Instant {
    static DEADLINE: OnceLock<Instant> = OnceLock::new();
    *DEADLINE.get_or_init(|| Instant::now() + HOOK_DEADLINE)
}

/// The library, and whether its index needs no more work.
fn update(paths: &Paths, listing: u64, occasion: Occasion, may_save: bool) -> Option<(Library, bool)> {
    let in_hook = occasion != Occasion::Command;
    let listed = (listing != 0).then(|| listings::load(paths, listing)).flatten();
    let deadline = in_hook.then(hook_deadline);
    let mut request =
        Request { listing: listed.as_ref(), former: listings::former_names(paths), deadline, ..Request::default() };
    let mut base = None;
    let View { segments: previous, mut hidden, .. } = previous_view(paths, listing).unwrap_or_default();
    for id in previous {
        let Some(segment) = id.open(paths) else { break };
        let Some(fingerprints) = segments::contents(&segment, &std::mem::take(&mut hidden), &mut request.known) else {
            disk::discard(&id.path(paths));
            break;
        };
        base = base.or(Some((id, segment, fingerprints)));
    }
    request.trusts_known = occasion == Occasion::Prompt && request.known.len() > TRUSTED_LIBRARY;
    let mut discovery = discover(paths, &request)?;
    if listing != 0 {
        // Typed commands and SessionStart check every file for that view, and this one follows it.
        discovery.inputs.watch(&view::path(paths, 0));
        if listed.is_none() {
            discovery.inputs.watch(&listings::path(paths, listing));
        }
    }

    let all: Vec<&Skill> = discovery.skills.iter().collect();
    let (mut index, mut ids, mut unindexed, mut is_tidy) = (Index::default(), Vec::new(), all.clone(), true);
    if let Some((id, segment, in_base)) = base.filter(|_| all.len() > SMALL_LIBRARY) {
        let (changed, hidden) = compare(&all, &in_base);
        is_tidy = (changed.len() + hidden.len()) * MAX_CHANGED <= id.skills;
        if is_tidy || in_hook && changed.len() <= SMALL_LIBRARY {
            (index, ids, unindexed) = (Index { segments: vec![segment], hidden }, vec![id], changed);
        }
    }
    let mut has_built = false;
    if !unindexed.is_empty() {
        let id = SegmentId::of(&unindexed, ids.first().copied());
        let end = Instant::now() + SKILL_COST * unindexed.len() as u32;
        let segment = match id.open(paths) {
            Some(segment) => segment,
            None if all.len() > SMALL_LIBRARY && deadline.is_some_and(|deadline| end > deadline) => return None,
            None => {
                has_built = true;
                id.build(paths, &unindexed, &index, may_save)?
            }
        };
        index.segments.push(segment);
        ids.push(id);
    }
    let digest = all.iter().map(|skill| fingerprint(skill)).fold(0, mix);
    let view = View::new(ids, index.hidden.clone(), digest, &discovery.inputs.watched);
    if may_save {
        view.save(&view::path(paths, listing));
        listings::remember_names(paths, request.former, &discovery);
        if has_built {
            view::collect_garbage(paths);
        }
    }
    Some((Library { index, view }, is_tidy))
}

/// The skills that the base lacks, and the numbers of those in it that are gone.
fn compare<'a>(skills: &[&'a Skill], in_base: &[u64]) -> (Vec<&'a Skill>, Vec<usize>) {
    let mut unmatched: Set<u64> = in_base.iter().copied().collect();
    let changed = skills.iter().copied().filter(|skill| !unmatched.remove(&fingerprint(skill))).collect();
    (changed, (0..in_base.len()).filter(|&number| unmatched.contains(&in_base[number])).collect())
}
