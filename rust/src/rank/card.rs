//! What scoring needs to know of one skill beyond its postings. Only leading candidates' cards are read.

use crate::format::bytes::{Reader, Writer};
use crate::format::hash::hash_text;
use crate::format::table::Key;

#[derive(Clone, Default)]
pub struct Card {
    /// As the Skill tool takes it.
    pub name: String,
    /// The frontmatter's name, where it differs.
    pub alias: String,
    /// The words of the name, each with how much it tells this skill from others.
    pub name_terms: Vec<(Key, f32)>,
    /// The concepts that the skill belongs to, strongest first.
    pub concepts: Vec<(usize, f32)>,
    /// A bit for each stack that the skill is written for.
    pub stacks: u64,
    pub description: Sketch,
    pub body: Sketch,
    /// The words of the name that the description uses too.
    pub described_name: Vec<Key>,
    pub described_words: usize,
}

/// A name without its plugin.
pub fn short_name(name: &str) -> &str {
    name.rsplit(':').next().unwrap_or(name)
}

/// Stands for a skill's name in a record.
pub fn name_tag(skill: &str) -> u32 {
    hash_text(skill) as u32
}

impl Card {
    /// Copies share most of their text, and their names mark no difference.
    pub fn is_copy_of(&self, other: &Card) -> bool {
        let description = self.description.overlap(&other.description);
        if description < 0.5 {
            return false;
        }
        let body = self.body.overlap(&other.body);
        let shares_name = [short_name(&self.name), &self.alias].iter().any(|name| {
            !name.is_empty() && [short_name(&other.name), &other.alias].iter().any(|own| own.eq_ignore_ascii_case(name))
        });
        let extends = |long: &Card, short: &Card| {
            let parts = |name| short_name(name).split(['-', '_', ' ']);
            parts(&short.name).all(|part| parts(&long.name).any(|own| own == part))
        };
        let names_nest = extends(self, other) || extends(other, self);
        if shares_name {
            description >= 0.75 && body >= 0.5 || body >= 0.85 && self.body.is_full()
        } else {
            // `deploy-staging` describes what it adds to `deploy`, where `pdf-copy` adds nothing to `pdf`.
            let adds = |own: &Card, to: &Card| {
                own.described_name.iter().any(|word| to.name_terms.iter().all(|term| term.0 != *word))
            };
            let is_reworded = description >= 0.7 && names_nest && !adds(self, other) && !adds(other, self);
            // Two names that do not nest may be all that tells two skills apart.
            let is_renamed = description == 1.0 && (names_nest || self.body == other.body && self.body.is_full());
            body >= 0.9 && is_renamed || body >= 0.8 && is_reworded
        }
    }

    /// Whether `name` calls this skill, with or without its plugin.
    pub fn answers_to(&self, name: &str) -> bool {
        let plugin = self.name.strip_suffix(short_name(&self.name)).unwrap_or("");
        name == self.name || !self.alias.is_empty() && name.strip_prefix(plugin).unwrap_or(name) == self.alias
    }

    pub fn write(&self, out: &mut Writer) {
        out.text(&self.name).text(&self.alias).number(self.stacks).bytes(&self.description.0).bytes(&self.body.0);
        out.list(&self.name_terms, |out, &(term, weight)| _ = out.word(term).float(weight));
        out.list(&self.concepts, |out, &(concept, share)| _ = out.size(concept).float(share));
        out.size(self.described_words).list(&self.described_name, |out, &term| _ = out.word(term));
    }

    pub fn read(from: &mut Reader) -> Option<Card> {
        Some(Card {
            name: from.string()?,
            alias: from.string()?,
            stacks: from.number()?,
            description: Sketch(from.bytes()?.try_into().ok()?),
            body: Sketch(from.bytes()?.try_into().ok()?),
            name_terms: from.list(|from| Some((from.word()?, from.float()?)))?,
            concepts: from.list(|from| Some((from.size()?, from.float()?)))?,
            described_words: from.size()?,
            described_name: from.list(Reader::word)?,
        })
    }
}

/// A fingerprint of a set of terms. Each term falls in one bin, which holds a digest of its terms.
#[derive(Clone, Default, PartialEq)]
pub struct Sketch([u8; 32]);

impl Sketch {
    /// Each bin is marked by its smallest term, so similar sets agree in most bins.
    pub fn of(terms: impl Iterator<Item = Key>) -> Sketch {
        let mut least = [Key::MAX; 32];
        for term in terms {
            let bin = &mut least[(term >> 1) as usize % 32];
            *bin = term.min(*bin);
        }
        Sketch(least.map(|term| if term == Key::MAX { 0 } else { (term % 255) as u8 + 1 }))
    }

    /// An estimate of the share of terms that two sets have in common.
    pub fn overlap(&self, other: &Sketch) -> f32 {
        let (mut used, mut shared) = (0_u8, 0_u8);
        for (&own, &other) in self.0.iter().zip(&other.0) {
            used += u8::from(own | other != 0);
            shared += u8::from((own == other) & (own != 0));
        }
        if used == 0 {
            1.0
        } else {
            f32::from(shared) / f32::from(used)
        }
    }

    fn is_full(&self) -> bool {
        self.0.iter().filter(|&&bin| bin != 0).count() > 20
    }
}
