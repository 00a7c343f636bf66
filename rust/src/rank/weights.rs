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
        (2.77, -1.33),
        // AllFieldsRoot: the first shared words count for more than the tenth.
        (3.37, -0.33),
        // Name: an author names a skill for its job.
        (1.27, -1.08),
        // Description: it says when to use the skill.
        (2.76, 1.72),
        // SummaryRoot: name and description words, not divided by length, so a long prompt's ask still counts.
        (1.35, -0.32),
        // Body: it holds the details that tell sibling skills apart.
        (5.43, -0.34),
        // Pairs: "pull request" says more than "pull" and "request".
        (4.54, 0.25),
        // BestSentence: the ask may be one sentence of many.
        (2.83, 2.35),
        // BestWord: offsets the sums where they rest on one word, which is often an accident.
        (-5.30, -1.06),
        // NameCovered: the share of the name that was typed, squared.
        (0.72, 0.26),
        // NameMissing: the rarest name word not typed, as "gsap" in a prompt about any animation.
        (-1.00, -1.06),
        // NameEnding: the last word of a name tells a family's members apart.
        (1.99, 1.23),
        // Excluded: words found only in a "do not use for" clause.
        (-1.89, -2.69),
        // PromptCovered: a skill that fits explains most of the prompt.
        (1.43, 3.55),
        // DescriptionLength: a long description shares words with anything.
        (-1.26, 0.01),
        // Concept: the chance that the prompt is about one of the skill's concepts.
        (-2.73, 0.64),
        // ConceptOdds: the same on a log scale, which still orders unlikely concepts.
        (4.74, 1.24),
        // ConceptAmongTopics: the same, given that the prompt is about some concept at all.
        (0.22, -2.66),
        // ConceptCloseness: words shared with the concepts' lines, before any leaning.
        (1.54, 1.39),
        // MainConcept: a skill that is mainly about the concept beats one that touches it.
        (0.66, 2.29),
        // Resemblance: to the prompts after which this user invoked the skill.
        (3.33, 3.03),
        // Use: how often they did.
        (-0.16, -0.36),
        // UseOnTopic: among skills for one job, the one that they use.
        (0.77, 0.04),
        // Unused: never invoked, by someone who invokes many others.
        (-0.86, -0.17),
        // Routine: set, not fitted, as the suites hold no repeats. A few unprompted uses after much the
        // same prompt must outweigh every other feature.
        (14.00, 8.00),
    ],
    context: [
        // Bias: most prompts need no skill.
        -3.18,
        // Share of the softmax: a rival as good makes either less likely.
        2.32,
        // Its logarithm, which keeps the also-rans apart.
        0.31,
        // The prompt's length: the sums were divided by it, yet a long prompt more often holds a job.
        0.46,
        // The chance of the concept "none".
        0.34,
        // A question mark: questions are answered, not carried out.
        -0.14,
        // The share of the prompt's words in any name or description, and in any skill at all. The
        // best of ten unrelated skills has the whole softmax; these two keep it from looking sure.
        1.55,
        1.42,
    ],
};
