//! Splits a skill's description into what it is for and what it says it is not for.

const EXCLUDING: &[&str] = &[
    "do not use",
    "don't use",
    "do not trigger",
    "don't trigger",
    "do not invoke",
    "do not activate",
    "do not load",
    "do not apply",
    "not for ",
    "not intended",
    "not meant",
    "not suitable",
    "not when",
    "not to be used",
    "not be used",
    "never use",
    "never for",
    "skip when",
    "skip for",
    "skip if",
    "skip:",
    "does not ",
    "doesn't ",
    "avoid when",
    "avoid for",
    "when not to",
    "not applicable",
    "out of scope",
    "excludes ",
    "not a ",
    "不适用",
    "不要用于",
    "不用于",
];
/// With one of these, a sentence that starts "For …" or "If …" sends the reader to another skill.
const REDIRECTING: &[&str] = &[", see ", ", use ", " instead", ", prefer ", "→", "->"];

/// How authors introduce a trigger. These words would match any prompt about a user who says something.
const PREAMBLE_VERBS: &str = "says say asks ask mentions wants needs requests is has";

/// The stretches of `text` around each "user says", "user asks" and the like.
pub fn without_preambles(text: &str) -> Vec<&str> {
    let (mut kept, mut start) = (Vec::new(), 0);
    for (at, user) in text.match_indices("user") {
        let rest = &text[at + user.len()..];
        let Some(after) = rest.strip_prefix(' ').or_else(|| rest.strip_prefix("s ")) else { continue };
        let verb = after.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or("");
        if super::is_among(verb, PREAMBLE_VERBS) {
            kept.push(&text[start..at]);
            start = text.len() - after.len() + verb.len();
        }
    }
    kept.push(&text[start..]);
    kept
}

/// The description's sentences, each with whether it is an exclusion.
pub fn parts(description: &str) -> Vec<(&str, bool)> {
    let mut parts = Vec::new();
    for sentence in sentences(description) {
        let lower = sentence.to_ascii_lowercase();
        let opens_with = |words: &[&str]| words.iter().any(|word| lower.trim_start().starts_with(word));
        let redirects = opens_with(&["for ", "if ", "to ", "use "])
            && !opens_with(&["use when", "use this", "use for", "use it"])
            && REDIRECTING.iter().any(|marker| lower.contains(marker))
            && !lower.contains("this skill");
        // "Use when the build does not start" describes the job.
        let counts = |&(at, marker): &(usize, &str)| {
            !(marker.starts_with("does") || marker == "not a ") || at < 16 && !lower[..at].contains("when")
        };
        let can_exclude =
            ["not", "n't", "never", "skip", "avoid", "scope", "exclu", "不"].iter().any(|part| lower.contains(part));
        let found = EXCLUDING.iter().filter(|_| can_exclude).filter_map(|marker| Some((lower.find(marker)?, *marker)));
        let cut = if redirects { 0 } else { found.filter(counts).min().map_or(sentence.len(), |(at, _)| at) };
        parts.extend([(&sentence[..cut], false), (&sentence[cut..], true)]);
    }
    parts.retain(|(text, _)| !text.is_empty());
    parts
}

pub fn sentences(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let ends = |&(at, stop): &(usize, &str)| {
            stop == "。"
                || rest[at + 1..].starts_with(' ')
                    && !["e.g", "i.e", " vs"].iter().any(|short| rest[..at].ends_with(short))
        };
        let end = rest.match_indices(['.', '。']).find(ends).map_or(rest.len(), |(at, stop)| at + stop.len());
        let (sentence, after) = rest.split_at(end);
        rest = after;
        (!sentence.is_empty()).then_some(sentence)
    })
}
