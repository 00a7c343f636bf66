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
        (3.31, 0.20),
        // Name
        (1.56, -1.25),
        // Description
        (3.63, 1.00),
        // Headings
        (0.19, -0.13),
        // Body
        (3.24, 0.08),
        // Pairs
        (4.46, 0.55),
        // BestSentence
        (2.80, 1.59),
        // BestWord
        (-3.94, -1.78),
        // NameCovered
        (1.47, 0.00),
        // NameMissing
        (-1.02, -0.77),
        // Excluded
        (-1.09, -1.23),
        // PromptCovered
        (2.92, 2.90),
        // Concept
        (-0.88, -0.69),
        // ConceptCloseness
        (0.79, 2.39),
        // MainConcept
        (1.07, 0.09),
        // X1
        (0.69, 0.53),
        // X2
        (5.19, 0.95),
        // X3
        (5.15, 0.70),
        // X4
        (-1.23, -0.41),
        // Resemblance
        (2.89, 1.69),
        // Use
        (0.27, -0.46),
        // UseOnTopic
        (0.23, 0.91),
        // Unused
        (-0.77, -0.79),
    ],
    context: [
        // bias
        -2.46, 2.57, 0.32, 1.05, -0.85, 0.25, 0.00, -0.56,
    ],
};
