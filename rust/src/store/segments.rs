//! Index segments on disk. Each is named by a digest of its skills, so it never changes once written.

use super::disk::{self, Worth};
use super::BUILD_ID;
use crate::format::hash::{hash, mix};
use crate::format::table::{record_key, Table};
use crate::host::discovery::Skill;
use crate::host::files::Stamp;
use crate::host::paths::Paths;
use crate::host::skill_file::SkillFile;
use crate::host::walk::{Known, KnownFiles};
use crate::rank::index::{Index, Segment, FIRST_FREE_RECORD};
use crate::rank::skill_terms::SkillText;
use crate::rank::{indexer, LEXICON};
use std::path::PathBuf;

const LOCATION: u8 = FIRST_FREE_RECORD;
const CONTENTS: u8 = FIRST_FREE_RECORD + 1;
/// Skills in one record of the contents. A huge record would slow every word that shares its bucket.
const CONTENTS_PAGE: usize = 16;

/// Each build has its own indexes, so two versions can share the cache.
pub fn index_folder(paths: &Paths) -> PathBuf {
    paths.cache.join(format!("indexes/{BUILD_ID:x}"))
}

pub fn folder(paths: &Paths) -> PathBuf {
    index_folder(paths).join("segments")
}

#[derive(Clone, Copy, PartialEq)]
pub struct SegmentId {
    pub digest: u64,
    pub skills: usize,
}

/// Changes with anything that the skill's entries in the index depend on.
pub fn fingerprint(skill: &Skill) -> u64 {
    hash(
        hash(mix(skill.stamp, skill.is_plain.into()), skill.name.as_bytes()),
        skill.path.as_os_str().as_encoded_bytes(),
    )
}

impl SegmentId {
    pub fn of(skills: &[&Skill], beside: Option<SegmentId>) -> SegmentId {
        let digest =
            skills.iter().map(|skill| fingerprint(skill)).fold(beside.map_or(BUILD_ID, |base| base.digest), mix);
        SegmentId { digest, skills: skills.len() }
    }

    pub fn path(self, paths: &Paths) -> PathBuf {
        folder(paths).join(format!("{:x}", self.digest))
    }

    pub fn open(self, paths: &Paths) -> Option<Segment> {
        Some(Segment { table: disk::open_table(&self.path(paths), self.digest)?, skills: self.skills })
    }

    /// Indexes `skills`, and saves the result if it may and can.
    pub fn build(self, paths: &Paths, skills: &[&Skill], beside: &Index, may_save: bool) -> Option<Segment> {
        let load = |number: usize| {
            let skill = skills[number];
            match SkillFile::read(&skill.path) {
                Ok(file) => file.into_text(&skill.name, &skill.alias),
                Err(_) => SkillText {
                    name: skill.name.clone(),
                    alias: skill.alias.clone(),
                    description: skill.description.clone(),
                    ..SkillText::default()
                },
            }
        };
        let mut table = indexer::build(LEXICON, skills.len(), &load, beside);
        for (number, skill) in skills.iter().enumerate() {
            table.add(record_key(LOCATION, number), |out| {
                _ = out.text(&skill.path.to_string_lossy()).number(skill.stamp)
            });
        }
        for (page, skills) in skills.chunks(CONTENTS_PAGE).enumerate() {
            table.add(record_key(CONTENTS, page), |out| {
                for skill in skills {
                    let path = if skill.is_reusable { skill.path.to_string_lossy() } else { "".into() };
                    out.number(fingerprint(skill))
                        .text(&path)
                        .number(skill.stamp)
                        .text(&skill.alias)
                        .size(skill.is_plain.into());
                }
            });
        }
        let bytes = table.finish(self.digest, indexer::BUCKET_BYTES);
        if may_save {
            // Unsaved, it is only built again next time.
            let _ = disk::replace(&self.path(paths), &bytes, Worth::Cache);
        }
        Some(Segment { table: Table::open(Box::new(bytes), self.digest)?, skills: self.skills })
    }
}

/// The fingerprint of each of a segment's skills. Adds the files of those not `hidden` to `known`.
pub fn contents(segment: &Segment, hidden: &[usize], known: &mut KnownFiles) -> Option<Vec<u64>> {
    known.reserve(segment.skills);
    let mut fingerprints = Vec::with_capacity(segment.skills);
    for page in 0..segment.skills.div_ceil(CONTENTS_PAGE) {
        segment.table.get(record_key(CONTENTS, page), |from| {
            while !from.0.is_empty() {
                let is_hidden = hidden.binary_search(&fingerprints.len()).is_ok();
                fingerprints.push(from.number()?);
                let path = from.text()?;
                let file = Known { stamp: from.number()?, alias: from.string()?, is_plain: from.size()? == 1 };
                known.extend((!is_hidden).then(|| (path.into(), file)));
            }
            Some(())
        })?;
    }
    Some(fingerprints)
}

/// A skill's file, and its stamp when it was indexed. `None` for a skill without one.
pub fn location(index: &Index, skill: usize) -> Option<(PathBuf, Stamp)> {
    index.record(LOCATION, skill, |from| Some((from.text().filter(|path| !path.is_empty())?.into(), from.number()?)))
}
