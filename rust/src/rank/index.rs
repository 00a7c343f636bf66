//! Reads the index: one or more segments, less the skills that are hidden.
//!
//! A large library is a big segment that seldom changes and a small one of what has changed since.

use super::card::Card;
use super::posting::Posting;
use crate::format::bytes::Reader;
use crate::format::table::{record_key, text_key, Key, Table};
use crate::text::mentions::name_key;

/// A posting has 16 bits for the skill, which must also hold a segment's hidden ones.
pub const MAX_SKILLS: usize = 50_000;

pub(super) const CARD: u8 = 1;
pub(super) const DESCRIPTION: u8 = 2;
pub(super) const SPELLINGS: u8 = 3;
/// Record kinds from here on are the caller's own.
pub const FIRST_FREE_RECORD: u8 = 8;

pub(super) fn concept_key(concept: usize) -> Key {
    text_key(3, &(concept as u16).to_le_bytes())
}

pub struct Segment {
    pub table: Table,
    pub skills: usize,
}

#[derive(Default)]
pub struct Index {
    pub segments: Vec<Segment>,
    /// Skills that were removed or changed since their segment was written, in order.
    pub hidden: Vec<usize>,
}

/// The skills that hold a term.
#[derive(Default)]
pub struct Postings {
    /// How many do. `list` leaves out those with a very common term in their body alone.
    pub holders: usize,
    pub list: Vec<Posting>,
}

impl Postings {
    pub fn of(&self, skill: usize) -> Option<Posting> {
        self.list
            .get(self.list.partition_point(|posting| posting.skill() < skill))
            .copied()
            .filter(|posting| posting.skill() == skill)
    }
}

/// How few of `skills` hold a term, from 0 to 1. The padding keeps tiny libraries on the same scale.
pub fn library_rarity(holders: usize, skills: usize) -> f32 {
    let padded = skills as f32 + 16.0;
    ((padded / (holders as f32 + 0.5)).ln() / (padded / 1.5).ln()).clamp(0.02, 1.0)
}

impl Index {
    /// One more than the highest skill number.
    pub fn slots(&self) -> usize {
        self.segments.iter().map(|segment| segment.skills).sum()
    }

    pub fn size(&self) -> usize {
        self.slots().saturating_sub(self.hidden.len())
    }

    pub fn is_visible(&self, skill: usize) -> bool {
        self.hidden.binary_search(&skill).is_err()
    }

    pub fn skills(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.slots()).filter(|&skill| self.is_visible(skill))
    }

    pub fn is_damaged(&self) -> bool {
        self.segments.iter().any(|segment| segment.table.is_damaged())
    }

    pub fn postings(&self, term: Key) -> Postings {
        let (mut found, mut first) = (Postings::default(), 0);
        for segment in &self.segments {
            segment.table.get(term, |from| {
                found.holders += from.size()?;
                let packed =
                    from.0.chunks_exact(4).map(|bytes| u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]));
                found.list.extend(packed.map(|packed| Posting(packed.wrapping_add((first as u32) << 16))));
                Some(())
            });
            first += segment.skills;
        }
        if !self.hidden.is_empty() {
            let before = found.list.len();
            found.list.retain(|posting| self.is_visible(posting.skill()));
            found.holders = found.holders.saturating_sub(before - found.list.len());
        }
        found
    }

    /// One of a skill's records.
    pub fn record<T>(&self, kind: u8, mut skill: usize, read: impl FnOnce(&mut Reader) -> Option<T>) -> Option<T> {
        for segment in &self.segments {
            if skill < segment.skills {
                return segment.table.get(record_key(kind, skill), read);
            }
            skill -= segment.skills;
        }
        None
    }

    pub fn card(&self, skill: usize) -> Option<Card> {
        self.record(CARD, skill, Card::read)
    }

    pub fn description(&self, skill: usize) -> String {
        self.record(DESCRIPTION, skill, |from| from.string()).unwrap_or_default()
    }

    /// What `pick` finds on one shelf of the words in names and descriptions.
    pub fn spelling(&self, shelf: usize, pick: impl Fn(&[u8]) -> Option<String>) -> Option<String> {
        self.segments.iter().find_map(|segment| segment.table.get(record_key(SPELLINGS, shelf), |from| pick(from.0)))
    }

    /// The skills whose name or alias is `name`, give or take case, punctuation and the plugin.
    pub fn named(&self, name: &str) -> Vec<(usize, Card)> {
        let postings = self.postings(name_key(name)).list;
        postings.iter().filter_map(|posting| Some((posting.skill(), self.card(posting.skill())?))).collect()
    }

    /// The skill that the Skill tool would load for `name`.
    pub fn resolve(&self, name: &str) -> Option<(usize, Card)> {
        let name = name.strip_prefix('/').unwrap_or(name);
        let callable = self.named(name).into_iter().filter(|(_, card)| card.answers_to(name));
        callable.min_by_key(|(_, card)| card.name != name)
    }
}
