//! From a prompt and an index to ranked skills and a voice. No files, clock or environment.

pub mod card;
pub mod corrections;
pub mod features;
pub mod index;
pub mod indexer;
pub mod lessons;
pub mod limits;
pub mod memory;
pub mod named;
pub mod posting;
pub mod probability;
pub mod query;
pub mod reader;
pub mod score;
pub mod search;
pub mod skill_terms;
pub mod stack;
pub mod topics;
pub mod voice;
pub mod weights;

use crate::text::lexicon::Lexicon;

pub const LEXICON: Lexicon<'static> = Lexicon(include_bytes!(concat!(env!("OUT_DIR"), "/lexicon.bin")));

/// Everything that is fitted. The fitting tool tries its own.
#[derive(Clone, Copy)]
pub struct Model<'a> {
    pub lexicon: Lexicon<'a>,
    pub weights: &'a weights::Weights,
}

pub const MODEL: Model<'static> = Model { lexicon: LEXICON, weights: &weights::FITTED };
