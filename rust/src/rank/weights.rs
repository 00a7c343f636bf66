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
        (2.82, -1.33),
        // AllFieldsRoot: the first shared words count for more than the tenth.
        (3.37, -0.27),
        // Name: an author names a skill for its job.
        (1.25, -1.08),
        // Description: it says when to use the skill.
        (2.82, 1.78),
        // SummaryRoot: name and description words, not divided by length, so a long prompt's ask still counts.
        (1.35, -0.28),
        // Body: it holds the details that tell sibling skills apart.
        (5.42, -0.34),
        // Pairs: "pull request" says more than "pull" and "request".
        (4.48, 0.23),
        // BestSentence: the ask may be one sentence of many.
        (2.86, 2.22),
        // BestWord: offsets the sums where they rest on one word, which is often an accident.
        (-5.38, -1.14),
        // NameCovered: the share of the name that was typed, squared.
        (0.73, 0.27),
        // NameMissing: the rarest name word not typed, as "gsap" in a prompt about any animation.
        (-1.00, -1.09),
        // NameEnding: the last word of a name tells a family's members apart.
        (2.03, 1.25),
        // Excluded: words found only in a "do not use for" clause.
        (-1.90, -2.55),
        // PromptCovered: a skill that fits explains most of the prompt.
        (1.41, 3.66),
        // DescriptionLength: a long description shares words with anything.
        (-1.26, 0.12),
        // Concept: the chance that the prompt is about one of the skill's concepts.
        (-2.66, 0.73),
        // ConceptOdds: the same on a log scale, which still orders unlikely concepts.
        (4.69, 1.16),
        // ConceptAmongTopics: the same, given that the prompt is about some concept at all.
        (0.25, -2.75),
        // ConceptCloseness: words shared with the concepts' lines, before any leaning.
        (1.54, 1.14),
        // MainConcept: a skill that is mainly about the concept beats one that touches it.
        (0.71, 2.35),
        // Resemblance: to the prompts after which this user invoked the skill.
        (3.34, 3.06),
        // Use: how often they did.
        (-0.14, -0.41),
        // UseOnTopic: among skills for one job, the one that they use.
        (0.73, 0.17),
        // Unused: never invoked, by someone who invokes many others.
        (-0.86, -0.17),
        // Routine: set, not fitted, as the suites hold no repeats. A few unprompted uses after much the
        // same prompt must outweigh every other feature.
        (14.00, 8.00),
    ],
    context: [
        // Bias: most prompts need no skill.
        -3.43,
        // Share of the softmax: a rival as good makes either less likely.
        2.37,
        // Its logarithm, which keeps the also-rans apart.
        0.32,
        // The prompt's length: the sums were divided by it, yet a long prompt more often holds a job.
        0.40,
        // The chance of the concept "none".
        0.39,
        // A question mark: questions are answered, not carried out.
        -0.12,
        // The share of the prompt's words in any name or description, and in any skill at all. The
        // best of ten unrelated skills has the whole softmax; these two keep it from looking sure.
        1.65,
        1.48,
    ],
};
