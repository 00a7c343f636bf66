//! Which words a negation rules out.

use super::clauses::bare;
use super::is_among;

/// How many words a negation covers when no punctuation ends it sooner.
const NEGATION_WORDS: usize = 6;
/// After "don't", these report a problem or an opinion; they rule nothing out.
const REPORTING: &str = "know see understand think like get work have seem show appear load match look forget \
    remember feel make render update";
const UNWANTED: [&str; 3] = ["needed", "necessary", "required"];
/// Chinese says "don't use" before the thing; Japanese and Korean say it after.
const CHINESE: [&str; 6] = ["不要用", "不要使用", "不使用", "不用", "别用", "不需要"];
const AFTERWARDS: [&str; 8] = ["を使わ", "は使わ", "なしで", "は不要", "없이", "말고", "사용하지", "쓰지"];

fn is_name(chunk: &str) -> bool {
    chunk.trim_matches('-').contains('-') || chunk.starts_with(char::is_uppercase) && chunk.contains(char::is_lowercase)
}

/// How many of the words after `word` it rules out. "Not working" and "can't log in" rule out none.
pub(super) fn reach(previous: &str, word: &str, rest: &str) -> usize {
    let next = || bare(rest.split_whitespace().next().unwrap_or(""));
    let is_order = || is_among(previous, " please but and so just we i you also");
    let covers = match word {
        "dont" | "never" => is_order() && !is_among(&next(), REPORTING),
        "not" if previous == "do" => !is_among(&next(), REPORTING),
        // "Postgres, not MySQL" and "why not helm-charts" rule out one name.
        "not" if rest.split_whitespace().next().is_some_and(is_name) => return 1,
        "stop" if is_order() && next().ends_with("ing") => true,
        "shouldnt" | "mustnt" => is_among(previous, "you we"),
        "sin" | "sem" | "ohne" | "sans" | "без" | "Без" => return 2,
        _ if CHINESE.iter().any(|mark| word.ends_with(mark)) => return 1,
        "not" | "arent" | "isnt" | "wont" | "doesnt" | "longer" | "stopped" | "stop" => {
            is_among(&next(), "using use about need want asking looking interested")
                || word == "not" && is_order() && is_among(&next(), "a an the with for in on")
        }
        "no" if next() == "need" => true,
        "no" | "without" | "skip" | "except" | "excluding" | "ignore" | "forget" | "avoid" => {
            // In "no write a Dockerfile", the article shows that a new request follows.
            let has_object =
                || rest.split_whitespace().nth(1).is_some_and(|word| is_among(word, "a an the it this my"));
            let is_remark =
                word == "no" && (is_among(&next(), "it its i that thats this the you we still luck") || has_object());
            return if !is_remark && previous != "dont" && (is_order() || word == "without") { 3 } else { 0 };
        }
        "of" => previous == "instead",
        "than" => previous == "rather",
        "to" | "with" => previous == "unrelated" || previous == "do" && word == "with",
        _ => false,
    };
    if covers {
        NEGATION_WORDS
    } else {
        0
    }
}

/// Whether `trails` is worth asking about the words of this line.
pub(super) fn may_trail(line: &str) -> bool {
    !line.is_ascii() || UNWANTED.iter().any(|word| line.contains(word))
}

/// Whether `chunk` is ruled out by its own start, or by what follows it, as in "notes are not needed".
pub(super) fn trails(chunk: &str, rest: &str) -> bool {
    let goes_on = !chunk.ends_with([',', '.', ';', ':']);
    let clause = super::head(rest, 80).split([',', '.', ';', ':']).next().unwrap_or("");
    let words = || clause.split_whitespace().take(NEGATION_WORDS).map(bare);
    let is_unwanted =
        |(first, second): (String, String)| is_among(&first, "not isnt arent") && UNWANTED.contains(&&*second);
    let is_followed = AFTERWARDS.iter().any(|mark| rest.trim_start().starts_with(mark))
        || clause.is_ascii()
            && words().take_while(|word| !is_among(word, "and but so")).zip(words().skip(1)).any(is_unwanted);
    goes_on && is_followed || CHINESE.iter().any(|mark| chunk.starts_with(mark))
}
