//! The fitted constants. `tools/fit` rewrites the numbers in this file and nothing else.

use super::features::FEATURES;

/// The inputs of the probability, beside the features.
pub const CONTEXT: usize = 8;

#[derive(Clone)]
pub struct Weights {
    /// For each `Feature`, in order: its weight in the score that orders the skills, and in the
    /// log-odds that the skill fits.
    pub features: [(f32, f32); FEATURES],
    pub context: [f32; CONTEXT],
}

pub const FITTED: Weights = Weights {
    features: [
        // AllFields
        (1.00, 0.00),
        // Name
        (1.00, 0.00),
        // Description
        (1.00, 0.00),
        // Headings
        (1.00, 0.00),
        // Body
        (1.00, 0.00),
        // Pairs
        (1.00, 0.00),
        // BestSentence
        (1.00, 0.00),
        // BestWord
        (1.00, 0.00),
        // NameCovered
        (1.00, 0.00),
        // NameMissing
        (1.00, 0.00),
        // Excluded
        (1.00, 0.00),
        // PromptCovered
        (1.00, 0.00),
        // Concept
        (1.00, 0.00),
        // ConceptCloseness
        (1.00, 0.00),
        // MainConcept
        (1.00, 0.00),
        // X1
        (1.00, 0.00),
        // X2
        (1.00, 0.00),
        // X3
        (1.00, 0.00),
        // X4
        (1.00, 0.00),
        // Resemblance
        (1.00, 0.00),
        // Use
        (1.00, 0.00),
        // UseOnTopic
        (1.00, 0.00),
        // Unused
        (1.00, 0.00),
    ],
    context: [
        // bias
        0.00, // share
        0.00, // logshare
        0.00, // length
        0.00, // none
        0.00, // top
        0.00, // lib
        0.00, // z
        0.00,
    ],
};
