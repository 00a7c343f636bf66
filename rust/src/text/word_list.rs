//! A fixed list of words that is tested against every word of a prompt.

/// Space-separated words, behind a filter that turns most strangers away without reading the list.
pub struct WordList {
    words: &'static str,
    filter: [u64; 4],
}

const fn slot(first: u8, last: u8, len: usize) -> usize {
    (first as usize * 31 + last as usize * 7 + len * 61) % 256
}

impl WordList {
    pub const fn new(words: &'static str) -> WordList {
        let (bytes, mut filter, mut start, mut at) = (words.as_bytes(), [0; 4], 0, 0);
        while at <= bytes.len() {
            if at == bytes.len() || bytes[at] == b' ' {
                let slot = slot(bytes[start], bytes[at - 1], at - start);
                filter[slot / 64] |= 1 << (slot % 64);
                start = at + 1;
            }
            at += 1;
        }
        WordList { words, filter }
    }

    pub fn has(&self, word: &str) -> bool {
        let (Some(&first), Some(&last)) = (word.as_bytes().first(), word.as_bytes().last()) else { return false };
        let slot = slot(first, last, word.len());
        self.filter[slot / 64] & 1 << (slot % 64) != 0 && super::is_among(word, self.words)
    }
}
