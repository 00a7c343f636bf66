//! Finds the known word that a typo meant. Words are shelved by their first two letters.

use std::collections::BTreeMap;

/// Shorter words have too many neighbours one slip away.
const MIN_LETTERS: usize = 5;

pub fn shelf(word: &str) -> Option<usize> {
    let bytes = word.as_bytes();
    (bytes.len() >= MIN_LETTERS && bytes.iter().all(u8::is_ascii_lowercase))
        .then(|| usize::from(bytes[0]) << 8 | usize::from(bytes[1]))
}

/// Each shelf's words, space-separated, in the order given.
pub fn shelve<'a>(words: impl Iterator<Item = &'a str>) -> BTreeMap<usize, String> {
    let mut shelves = BTreeMap::<usize, String>::new();
    for (shelf, word) in words.filter_map(|word| Some((shelf(word)?, word))) {
        shelves.entry(shelf).or_default().extend([word, " "]);
    }
    shelves
}

/// The typo's own shelf, and the one it would be on if its second letter is the slip.
pub fn shelves_near(typo: &str) -> impl Iterator<Item = usize> {
    let bytes = typo.as_bytes();
    shelf(typo).map(|own| [own, usize::from(bytes[0]) << 8 | usize::from(bytes[2])]).into_iter().flatten()
}

/// The first word on `shelf` that is one letter added, dropped, changed or swapped from `typo`.
pub fn correct(typo: &str, shelf: &[u8]) -> Option<String> {
    let typo = typo.as_bytes();
    let is_one_slip = |word: &&[u8]| {
        let same = typo.iter().zip(*word).take_while(|(a, b)| a == b).count();
        match (&typo[same..], &word[same..]) {
            ([a, b, typed @ ..], [c, d, known @ ..]) if a == d && b == c && typed == known => true,
            // A changed letter turns too many short words into other real words.
            ([_, typed @ ..], [_, known @ ..]) if typed == known => typo.len() > MIN_LETTERS + 1,
            (typed, known) => typed.get(1..) == Some(known) || known.get(1..) == Some(typed),
        }
    };
    let near = shelf.split(|&byte| byte == b' ').filter(|word| word.len().abs_diff(typo.len()) < 2);
    near.into_iter().find(is_one_slip).map(|word| String::from_utf8_lossy(word).into_owned())
}
