//! The event log, `events.tsv`: one row for each thing that happened, and never any prompt text.
//!
//! `docs/formats.md` describes the columns. The version comes last, where it also proves the row whole.

use super::disk;
use crate::format::hash::{hash_text, mix, Set};
use crate::format::{date, tsv};
use crate::host::paths::Paths;
use crate::host::{files, transcript};
use crate::rank::voice::VOICES;
use std::borrow::Cow;
use std::path::PathBuf;

const VERSION: &str = "v1";
const COLUMNS: usize = 11;

/// The `how` of a miss, and the note of a hint, when the user asked for the skill by name.
pub const NAMED: &str = "named";

pub fn path(paths: &Paths) -> PathBuf {
    paths.data.join("events.tsv")
}

#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub enum Kind {
    #[default]
    Session,
    Suggested,
    Injected,
    Catalog,
    Invoked,
    Missed,
    Judged,
}

const KINDS: [(Kind, &str); 7] = [
    (Kind::Session, "session"),
    (Kind::Suggested, "suggested"),
    (Kind::Injected, "injected"),
    (Kind::Catalog, "catalog"),
    (Kind::Invoked, "invoked"),
    (Kind::Missed, "missed"),
    (Kind::Judged, "judged"),
];

#[derive(Default)]
pub struct Entry<'a> {
    pub kind: Kind,
    /// The voice, who invoked, why it is a miss, or how the judge did.
    pub how: &'a str,
    pub skills: Vec<&'a str>,
    pub probabilities: Vec<f32>,
    pub rank: Option<usize>,
    pub note: &'a str,
}

/// What the rows of one hook run share.
pub struct Log<'a> {
    pub paths: &'a Paths,
    pub session: &'a str,
    pub threshold: f32,
    pub library: Option<u64>,
}

impl Log<'_> {
    pub fn append(&self, entry: &Entry) {
        let mut row = date::timestamp(files::now());
        let mut column = |items: &[&str], separator: char| {
            row.push('\t');
            for (position, item) in items.iter().enumerate() {
                row.extend((position > 0).then_some(','));
                tsv::escape(item, separator, &mut row);
            }
        };
        [KINDS[entry.kind as usize].1, self.session, entry.how].iter().for_each(|text| column(&[text], '\t'));
        column(&entry.skills, ',');
        let probabilities: Vec<String> = entry.probabilities.iter().copied().map(tsv::hundredths).collect();
        let rank = entry.rank.map_or(String::new(), |rank| rank.to_string());
        let library = self.library.map_or(String::new(), |digest| format!("{:08x}", digest as u32));
        [&probabilities.join(","), &rank, &tsv::hundredths(self.threshold), &library, entry.note, VERSION]
            .iter()
            .for_each(|text| column(&[text], '\t'));
        // A full disk may lose a statistic; it must not fail the hook.
        let _ = disk::append(&path(self.paths), &(row + "\n"));
    }
}

/// A row that was read back. Its fields are decoded only when asked for.
pub struct Row<'a> {
    pub time: &'a str,
    pub kind: Kind,
    pub session: &'a str,
    pub how: &'a str,
    columns: [&'a str; COLUMNS],
}

impl<'a> Row<'a> {
    /// `None` for a torn or foreign row.
    pub fn parse(line: &'a str) -> Option<Row<'a>> {
        let line = line.trim_start_matches('\u{feff}').trim_end();
        let (mut columns, mut count, mut start) = ([""; COLUMNS], 0, 0);
        for (at, _) in line.bytes().enumerate().filter(|&(_, byte)| byte == b'\t') {
            *columns.get_mut(count)? = &line[start..at];
            (count, start) = (count + 1, at + 1);
        }
        let [time, kind, session, how, ..] = columns;
        let kind = KINDS.iter().find(|known| known.1 == kind)?.0;
        if kind == Kind::Suggested && !VOICES[1..].contains(&how) {
            return None;
        }
        (count == COLUMNS - 1 && &line[start..] == VERSION && date::is_timestamp(time)).then_some(Row {
            time,
            kind,
            session,
            how,
            columns,
        })
    }

    pub fn skills(&self) -> impl Iterator<Item = Cow<'a, str>> {
        self.columns[4].split(',').filter(|name| !name.is_empty()).map(tsv::unescape)
    }

    /// The first skill's.
    pub fn probability(&self) -> Option<f32> {
        self.columns[5].split(',').next()?.parse().ok()
    }

    pub fn rank(&self) -> Option<usize> {
        self.columns[6].parse().ok()
    }

    pub fn note(&self) -> Cow<'a, str> {
        tsv::unescape(self.columns[9])
    }
}

/// The skills that we brought up in each session, less those that the user named there.
#[derive(Default)]
pub struct Prompted(Set<u64>);

impl Prompted {
    pub fn read(paths: &Paths) -> Prompted {
        let (mut offered, mut named) = (Set::default(), Vec::new());
        // With no log, we have prompted nothing.
        let _ = transcript::each_line(&path(paths), 0, |line| {
            let Some(row) = line.and_then(Row::parse) else { return };
            let keys = row.skills().map(|skill| Prompted::key(&tsv::unescape(row.session), &skill));
            match row.kind {
                Kind::Suggested | Kind::Injected | Kind::Catalog => offered.extend(keys),
                Kind::Missed if row.how == NAMED => named.extend(keys),
                _ => {}
            }
        });
        named.iter().for_each(|key| _ = offered.remove(key));
        Prompted(offered)
    }

    pub fn has(&self, session: &str, skill: &str) -> bool {
        self.0.contains(&Prompted::key(session, skill))
    }

    fn key(session: &str, skill: &str) -> u64 {
        mix(hash_text(session), hash_text(skill))
    }
}
