//! The fitted constants. `tools/fit` rewrites the numbers in this file and nothing else.
//!
//! The inputs overlap, so a weight may be negative to offset its neighbours. Change them only by refitting.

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

#[rustfmt::skip]
pub const FITTED: Weights = Weights {
    features: [
        // AllFields: the prompt's words anywhere in the skill, each by its rarity, over the prompt's length.
        (2.82, -1.43),
        // AllFieldsRoot: the first shared words count for more than the tenth.
        (3.35, -0.04),
        // Name: an author names a skill for its job.
        (1.26, -0.97),
        // Description: it says when to use the skill.
        (2.74, 1.84),
        // SummaryRoot: name and description words, not divided by length, so a long prompt's ask still counts.
        (1.37, -0.32),
        // Body: it holds the details that tell sibling skills apart.
        (5.43, -0.17),
        // Pairs: "pull request" says more than "pull" and "request".
        (4.44, 0.38),
        // BestSentence: the ask may be one sentence of many.
        (2.90, 2.13),
        // BestWord: offsets the sums where they rest on one word, which is often an accident.
        (-5.35, -1.51),
        // NameCovered: the share of the name that was typed, squared.
        (0.74, 0.23),
        // NameMissing: the rarest name word not typed, as "gsap" in a prompt about any animation.
        (-1.01, -1.10),
        // NameEnding: the last word of a name tells a family's members apart.
        (2.06, 1.41),
        // Excluded: words found only in a "do not use for" clause.
        (-1.93, -2.48),
        // PromptCovered: a skill that fits explains most of the prompt.
        (1.32, 4.19),
        // DescriptionLength: a long description shares words with anything.
        (-1.27, 0.06),
        // Concept: the chance that the prompt is about one of the skill's concepts.
        (-2.40, 1.44),
        // ConceptOdds: the same on a log scale, which still orders unlikely concepts.
        (4.67, 1.41),
        // ConceptAmongTopics: the same, given that the prompt is about some concept at all.
        (0.39, -2.83),
        // ConceptCloseness: words shared with the concepts' lines, before any leaning.
        (1.51, 1.03),
        // MainConcept: a skill that is mainly about the concept beats one that touches it.
        (0.47, 2.02),
        // Resemblance: to the prompts after which this user invoked the skill.
        (3.27, 3.53),
        // Use: how often they did.
        (-0.20, -0.47),
        // UseOnTopic: among skills for one job, the one that they use.
        (0.77, 0.25),
        // Unused: never invoked, by someone who invokes many others.
        (-0.92, -0.27),
        // Routine: set, not fitted, as the suites hold no repeats. A few unprompted uses after much the
        // same prompt must outweigh every other feature.
        (14.00, 8.00),
    ],
    context: [
        // Bias: most prompts need no skill.
        -3.46,
        // Share of the softmax: a rival as good makes either less likely.
        2.35,
        // Its logarithm, which keeps the also-rans apart.
        0.29,
        // The prompt's length: the sums were divided by it, yet a long prompt more often holds a job.
        0.33,
        // The chance of the concept "none".
        0.59,
        // A question mark: questions are answered, not carried out.
        -0.13,
        // The share of the prompt's words in any name or description, and in any skill at all. The
        // best of ten unrelated skills has the whole softmax; these two keep it from looking sure.
        1.36,
        1.33,
    ],
};
