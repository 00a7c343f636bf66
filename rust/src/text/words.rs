//! Splits text into lower-case words without accents.

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Shape {
    Word,
    /// A piece of the camelCase word before it.
    Part,
    /// A stretch of a script that puts no spaces between words.
    Run,
}

/// Longer words are hashes, keys or encoded data.
const MAX_WORD_BYTES: usize = 40;

/// The plain letters of U+00C0 to U+017F; `.` keeps the character.
const LATIN: &[u8; 192] = b"aaaaaaaceeeeiiiidnooooo.ouuuuy..aaaaaaaceeeeiiiidnooooo.ouuuuy.y\
    aaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiiiiiijjkkkllllllllllnnnnnnnnnoooooooorrrrrrssssssss\
    ttttttuuuuuuuuuuuuwwyyyzzzzzzs";

pub fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{eff}' | '\u{3041}'..='\u{30fa}' | '\u{30fc}' | '\u{3400}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}')
}

fn is_accent(c: char) -> bool {
    matches!(c, '\u{300}'..='\u{36f}' | '\u{ad}')
}

pub fn push_folded(c: char, out: &mut String) {
    match c {
        'ß' => out.push_str("ss"),
        'ё' | 'Ё' => out.push('е'),
        'й' | 'Й' => out.push('и'),
        'À'..='ſ' if LATIN[c as usize - 0xc0] != b'.' => out.push(LATIN[c as usize - 0xc0].into()),
        '！'..='～' => out.push(char::from((c as u32 - 0xfee0) as u8).to_ascii_lowercase()),
        _ if is_accent(c) => {}
        _ => out.extend(c.to_lowercase()),
    }
}

pub fn split(text: &str, mut emit: impl FnMut(&str, Shape)) {
    let (bytes, mut at) = (text.as_bytes(), 0);
    let (mut word, mut humps) = (String::new(), Vec::new());
    while at < bytes.len() {
        if bytes[at].is_ascii() && !bytes[at].is_ascii_alphanumeric() {
            at += 1;
            continue;
        }
        let start = at;
        at += bytes[at..].iter().take_while(|byte| byte.is_ascii_lowercase()).count();
        // Most words are lower-case ASCII before a space, and need no copy.
        if at - start <= MAX_WORD_BYTES && ends_plainly(&bytes[at..]) {
            emit(&text[start..at], Shape::Word);
            continue;
        }
        let rest = &text[start..];
        let run = rest.find(|c| !is_unspaced(c)).unwrap_or(rest.len());
        if run > 0 {
            emit(&rest[..run], Shape::Run);
            at = start + run;
            continue;
        }
        word.clear();
        humps.clear();
        let len = read_word(rest, &mut word, &mut humps);
        at = start + if len > 0 { len } else { rest.chars().next().map_or(1, char::len_utf8) };
        if word.is_empty() || word.chars().count() > MAX_WORD_BYTES {
            continue;
        }
        at += join_symbols(&text[..start], &text[at..], &mut word, &mut humps);
        emit(&word, Shape::Word);
        if !humps.is_empty() {
            let mut from = 0;
            for &to in humps.iter().chain([&word.len()]) {
                if to - from > 2 {
                    emit(&word[from..to], Shape::Part);
                }
                from = to;
            }
        }
    }
}

fn ends_plainly(after: &[u8]) -> bool {
    matches!(
        after,
        [] | [b' ' | b',' | b'\n' | b'-' | b'(' | b')' | b'_' | b':' | b'/' | b'"' | b'`' | b'*', ..]
            | [b'.', b' ' | b'\n', ..]
    )
}

/// Folds the word that `text` starts with, noting where camelCase parts begin. Returns its bytes.
fn read_word(text: &str, word: &mut String, humps: &mut Vec<usize>) -> usize {
    let mut previous = ' ';
    for (at, c) in text.char_indices() {
        let next = |skip: usize| text.as_bytes().get(at + c.len_utf8() + skip).copied().unwrap_or(b' ');
        if c.is_ascii_alphanumeric() {
            let ends_acronym = || next(0).is_ascii_lowercase() && next(1).is_ascii_lowercase();
            if c.is_ascii_uppercase()
                && (previous.is_ascii_lowercase() || previous.is_ascii_uppercase() && ends_acronym())
            {
                humps.push(word.len());
            }
            word.push(c.to_ascii_lowercase());
        } else if matches!(c, '\'' | '’') && at > 0 && !next(1).is_ascii_alphabetic() {
            // "don't" is one word, and "user's" is "user".
            match next(0) {
                b't' | b'T' => {}
                b's' | b'd' | b'm' => return at + c.len_utf8() + 1,
                _ => return at,
            }
        } else if !c.is_ascii() && (c.is_alphanumeric() || is_accent(c)) && !is_unspaced(c) {
            push_folded(c, word);
        } else {
            return at;
        }
        previous = c;
    }
    text.len()
}

/// Spells out names that hold symbols: C++, C#, .NET and Next.js. Returns the bytes used of `after`.
fn join_symbols(before: &str, after: &str, word: &mut String, humps: &mut Vec<usize>) -> usize {
    let is_js = after.get(..3).is_some_and(|suffix| suffix.eq_ignore_ascii_case(".js"))
        && !after[3..].starts_with(|c: char| c.is_ascii_alphanumeric());
    let (suffix, used) = match word.as_str() {
        "c" if after.starts_with("++") => ("pp", 2),
        "c" | "f" if after.starts_with('#') => ("sharp", 1),
        "net" if before.strip_suffix('.').is_some_and(|text| !text.ends_with(char::is_lowercase)) => {
            word.insert_str(0, "dot");
            humps.clear();
            ("", 0)
        }
        _ if is_js => ("js", 3),
        _ => ("", 0),
    };
    word.push_str(suffix);
    used
}
