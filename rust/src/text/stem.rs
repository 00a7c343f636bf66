//! Word stems: the Porter2 rules for English, and common endings for Russian.

use super::word_list::WordList;

const DERIVED: &[(&str, &str)] = &[
    ("ization", "ize"),
    ("isation", "ize"),
    ("ational", "ate"),
    ("fulness", "ful"),
    ("ousness", "ous"),
    ("iveness", "ive"),
    ("tional", "tion"),
    ("biliti", "ble"),
    ("lessli", "less"),
    ("entli", "ent"),
    ("ation", "ate"),
    ("alism", "al"),
    ("aliti", "al"),
    ("ousli", "ous"),
    ("iviti", "ive"),
    ("fulli", "ful"),
    ("enci", "ence"),
    ("anci", "ance"),
    ("abli", "able"),
    ("izer", "ize"),
    ("ator", "ate"),
    ("alli", "al"),
    ("logi", "log"),
    ("bli", "ble"),
];
const ADJECTIVAL: &[(&str, &str)] =
    &[("alize", "al"), ("icate", "ic"), ("iciti", "ic"), ("ical", "ic"), ("ness", ""), ("ful", "")];
const RESIDUAL: [&str; 18] = [
    "ement", "ance", "ence", "able", "ible", "ment", "ant", "ent", "ism", "ate", "iti", "ous", "ive", "ize", "ion",
    "al", "er", "ic",
];
const RUSSIAN: &str = "ировать ируите ируи ться ите ить ать ять еть ами ями ого его ому ему ыми ими ая яя ое ее ые \
    ие ыи ии ои еи ую юю ов ев ам ям ах ях ом ем ых их ия ию а я о е ы и у ю ь";
/// Words that the rules would merge with an unrelated one.
const KEPT: WordList = WordList::new(
    "news ios aws css kubernetes redis canvas rails pandas marketing accounting experiment \
    engineering university positioning responsive interface authorization accessibility container production \
    performance localization observability presentation animal terminal",
);

pub fn stem(word: &str) -> String {
    if word.starts_with(|c| ('а'..='я').contains(&c)) {
        let stems = RUSSIAN.split(' ').filter_map(|ending| word.strip_suffix(ending));
        return stems.into_iter().find(|stem| stem.len() >= 6).unwrap_or(word).to_owned();
    }
    let mut stem = String::with_capacity(word.len() + 1);
    stem.push_str(word);
    if word.len() > 2 && word.bytes().all(|byte| byte.is_ascii_lowercase()) && !KEPT.has(word) {
        strip_inflection(&mut stem);
        if stem.len() > 3 && !KEPT.has(&stem) {
            strip_derivation(&mut stem);
        }
    }
    stem
}

/// The last letter settles most tests, far sooner than a call to compare memory.
fn ends_with(word: &str, ending: &str) -> bool {
    word.as_bytes().last() == ending.as_bytes().last() && word.ends_with(ending)
}

fn is_vowel(word: &[u8], at: usize) -> bool {
    let is_plain = |letter: u8| matches!(letter, b'a' | b'e' | b'i' | b'o' | b'u');
    is_plain(word[at]) || word[at] == b'y' && at > 0 && !is_plain(word[at - 1])
}

fn has_vowel(word: &str) -> bool {
    (0..word.len()).any(|at| is_vowel(word.as_bytes(), at))
}

/// The place after the first vowel-then-consonant at or past `from`.
fn region(word: &str, from: usize) -> usize {
    let prefixes = ["gener", "commun", "organ", "univers"];
    if let Some(prefix) = prefixes.iter().find(|prefix| from == 0 && word.starts_with(**prefix)) {
        return prefix.len();
    }
    let bytes = word.as_bytes();
    (from + 1..bytes.len()).find(|&at| is_vowel(bytes, at - 1) && !is_vowel(bytes, at)).map_or(99, |at| at + 1)
}

fn ends_short(word: &str) -> bool {
    let (bytes, len) = (word.as_bytes(), word.len());
    len >= 2
        && is_vowel(bytes, len - 2)
        && !is_vowel(bytes, len - 1)
        && (len == 2 || !is_vowel(bytes, len - 3) && !word.ends_with(['w', 'x', 'y']))
}

fn strip_inflection(word: &mut String) {
    let len = word.len();
    if word.ends_with("sses") || len > 4 && (word.ends_with("ies") || word.ends_with("ied")) {
        word.truncate(len - 2);
    } else if word.ends_with('s')
        && !word.ends_with("ss")
        && !word.ends_with("us")
        && (len > 3 || has_vowel(&word[..len - 2]))
    {
        word.pop();
    }
    let base = ["ingly", "edly", "ing", "ed"]
        .iter()
        .find(|ending| ends_with(word, ending))
        .map(|ending| &word[..word.len() - ending.len()]);
    if let Some(len) = base.filter(|base| has_vowel(base) && !word.ends_with("eed")).map(str::len) {
        word.truncate(len);
        let bytes = word.as_bytes();
        if len > 3 && bytes[len - 1] == bytes[len - 2] && b"bdfgmnprt".contains(&bytes[len - 1]) {
            word.pop();
        } else if ["at", "bl", "iz"].iter().any(|ending| word.ends_with(ending))
            || ends_short(word) && region(word, 0) >= len
        {
            word.push('e');
        }
    }
    if word.len() > 2 && word.ends_with('y') && !is_vowel(word.as_bytes(), word.len() - 2) {
        word.pop();
        word.push('i');
    }
}

/// Replaces the first ending that matches, if it lies at or past `region`.
fn replace_ending(word: &mut String, endings: &[(&str, &str)], region: usize) -> bool {
    let found = endings.iter().find(|(ending, _)| ends_with(word, ending));
    if let Some((ending, replacement)) = found.filter(|(ending, _)| word.len() - ending.len() >= region) {
        word.truncate(word.len() - ending.len());
        word.push_str(replacement);
    }
    found.is_some()
}

fn strip_derivation(word: &mut String) {
    let first = region(word, 0);
    let second = region(word, first);
    if !replace_ending(word, DERIVED, first)
        && word.strip_suffix("li").is_some_and(|base| base.ends_with(|c| "cdeghkmnrt".contains(c)))
    {
        replace_ending(word, &[("li", "")], first);
    }
    if !replace_ending(word, ADJECTIVAL, first) {
        replace_ending(word, &[("ative", "")], second);
    }
    if word.len() > second {
        let residual = RESIDUAL.into_iter().find(|ending| ends_with(word, ending));
        if let Some(ending) = residual.filter(|&ending| ending != "ion" || word[..word.len() - 3].ends_with(['s', 't']))
        {
            replace_ending(word, &[(ending, "")], second);
        }
    }
    let last = word.len() - 1;
    let silent_e = word.ends_with('e') && (last >= second || last >= first && !ends_short(&word[..last]));
    if silent_e || word.ends_with("ll") && last >= second {
        word.pop();
    }
}
