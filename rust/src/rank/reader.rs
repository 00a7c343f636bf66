//! Reads a prompt into a `Query`: which words it holds, and how much each counts where it stands.

use super::index::Index;
use super::query::{Origin, Pair, Query, Word, MAX_SENTENCES};
use crate::format::table::Key;
use crate::text::ask::{self, Span, Zone};
use crate::text::lexicon::{term, Class, Lexicon, Role};
use crate::text::stem::stem;
use crate::text::word_list::WordList;
use crate::text::words::{self, Shape};
use crate::text::{head, is_among, spelling};

const MAX_CORRECTIONS: usize = 4;
pub(super) const FOLLOW_UP_WORDS: usize = 7;
const FOLLOW_UP_MARKS: WordList = WordList::new("same too also again another likewise similar similarli");
const FOLLOW_UP_OPENINGS: [&str; 5] = ["and ", "now for ", "now the ", "what about ", "how about "];
/// After one of these comes the background, as in "write a README for the monorepo".
const ASIDE_MARKS: WordList = WordList::new("for about from before after based because since so that which");
const DETERMINERS: WordList = WordList::new("a an the my our your this that");
const LINKING_VERBS: &str = "sound look feel read seem";
const ASIDE: f32 = 0.65;
/// People ask at the start or the end of a long prompt.
const MIDDLE: f32 = 0.7;
/// What the end of a long sentence loses: its verb and object come first.
const FADE: f32 = 0.45;
const CAMEL_CASE_PART: f32 = 0.4;
/// "work tree", read as "worktree" too.
const JOINED: f32 = 0.7;
const MAX_JOINED_BYTES: usize = 10;

fn zone_weight(zone: Zone) -> f32 {
    match zone {
        Zone::Ask => 1.0,
        Zone::FileType => 0.6,
        Zone::Code | Zone::Log => 0.4,
        Zone::Path | Zone::Quoted => 0.3,
        Zone::Pasted => 0.15,
        Zone::Negated => 0.0,
    }
}

struct Reader<'a, 'b> {
    query: Query<'a>,
    lexicon: Lexicon<'a>,
    index: &'b Index,
    corrections: usize,
    has_follow_up_mark: bool,
    sentence: usize,
    /// The words of this sentence so far.
    place: f32,
    is_aside: bool,
    has_opened: bool,
    /// In this span: the last word as written, the last term, and the last that was no function word.
    written: String,
    previous: [Option<Key>; 2],
}

impl<'a> Query<'a> {
    /// The prompt's words. `look_up` must follow before they are scored.
    pub fn read(prompt: &'a str, lexicon: Lexicon<'a>, index: &Index) -> Query<'a> {
        let query = Query { unscored: ask::unscored(prompt), ..Query::default() };
        if query.unscored.is_some() {
            return query;
        }
        let mut reader = Reader {
            query,
            lexicon,
            index,
            corrections: 0,
            has_follow_up_mark: false,
            sentence: 0,
            place: 0.0,
            is_aside: false,
            has_opened: false,
            written: String::new(),
            previous: [None; 2],
        };
        let spans = ask::spans(prompt);
        let last = spans.last().map_or(0, |span| span.sentence);
        spans.iter().for_each(|span| reader.span(span, last));

        let mut query = reader.query;
        let opening = head(prompt.trim_start(), 12).to_ascii_lowercase();
        let is_marked = reader.has_follow_up_mark || FOLLOW_UP_OPENINGS.iter().any(|start| opening.starts_with(start));
        query.is_chatter = is_chatter(&query);
        query.is_follow_up = is_marked && !query.is_chatter && query.words.len() <= FOLLOW_UP_WORDS;
        query.is_question = spans.iter().any(|span| span.zone == Zone::Ask && span.text.contains(['?', '？']));
        query.spans = spans;
        query
    }
}

/// "Not good" and "doesn't work" are made of chatter's words, but report a problem.
fn is_chatter(query: &Query) -> bool {
    let has_translation = query.words.iter().any(|word| word.role == Role::Word);
    let is_untranslated = |word: &Word| !has_translation || word.stem.len() == 6 && query.words.len() > 8;
    let is_topic =
        |word: &Word| word.entry.class == Class::Content && (word.role != Role::Foreign || is_untranslated(word));
    !query.words.iter().any(is_topic)
        && !query.phrases.iter().any(|pair| pair.first == term("not") || pair.first == term("doesnt"))
}

impl Reader<'_, '_> {
    fn span(&mut self, span: &Span, last_sentence: usize) {
        if span.sentence != self.sentence {
            (self.sentence, self.place, self.is_aside, self.has_opened) = (span.sentence, 0.0, false, false);
        }
        self.written.clear();
        self.previous = [None; 2];
        let is_middle = span.sentence > 1 && span.sentence + 1 < last_sentence;
        let weight = zone_weight(span.zone) * if is_middle { MIDDLE } else { 1.0 };
        words::split(span.text, |word, shape| {
            self.query.lists_jobs |= span.zone == Zone::Ask && matches!(word, "and" | "then" | "also" | "plus");
            self.is_aside =
                (self.is_aside || self.place > 1.0 && ASIDE_MARKS.has(word)) && !matches!(word, "and" | "then" | "but");
            let weight =
                weight * if self.is_aside { ASIDE } else { 1.0 } * (1.0 - FADE * self.place / (self.place + 8.0));
            self.place += 1.0;
            self.word(word, shape, span.zone, weight);
        });
    }

    fn word(&mut self, word: &str, shape: Shape, zone: Zone, weight: f32) {
        let (lexicon, sentences) = (self.lexicon, 1 << self.sentence.min(MAX_SENTENCES - 1));
        let is_typed = zone == Zone::Ask && shape == Shape::Word;
        let mut own = stem(word);
        if is_typed && self.written.len() > 1 && word.len() > 1 && self.written.len() + word.len() <= MAX_JOINED_BYTES {
            self.written.push_str(word);
            let joined = stem(&self.written);
            // "for the" is not "forth".
            let has_content =
                || self.previous[0] == self.previous[1] || lexicon.entry_or_unknown(term(&own)).class == Class::Content;
            if lexicon.entry(term(&joined)).is_some() && has_content() {
                let word = Word::new(&joined, &self.written, Origin::Joined, lexicon);
                self.query.add(Word { role: Role::Part, weight: weight * JOINED, sentences, ..word });
            }
        }
        if word == "like" || word == "less" || word == "more" {
            self.mark_idiom();
        }
        // Scripts without spaces put the verb anywhere.
        let is_opening = zone == Zone::Ask && (!self.has_opened || shape == Shape::Run);
        self.has_opened |= DETERMINERS.has(word);
        self.written.replace_range(.., word);
        let corrected = (is_typed && self.corrections < MAX_CORRECTIONS).then(|| self.correct(word, &own)).flatten();
        corrected.iter().for_each(|corrected| own = stem(corrected));
        let origin = if corrected.is_some() { Origin::Corrected } else { Origin::Prompt(zone) };
        lexicon.meanings(corrected.as_deref().unwrap_or(word), &own, shape, &mut |stem, role| {
            let weight = weight * if role == Role::Part { CAMEL_CASE_PART } else { 1.0 };
            let word = Word {
                role,
                weight,
                sentences,
                ..Word::new(stem, if shape == Shape::Run { stem } else { word }, origin, lexicon)
            };
            let second = word.term;
            self.has_opened |= word.entry.class == Class::Content;
            let is_content = self.query.add(Word { is_opening, ..word });
            self.has_follow_up_mark |= is_typed && FOLLOW_UP_MARKS.has(stem);
            if role == Role::Word && weight > 0.0 {
                let pair = |first| Pair { first, second, weight, sentences };
                self.query.phrases.extend(self.previous[0].replace(second).map(pair));
                self.query.pairs.extend(is_content.then(|| self.previous[1].replace(second)).flatten().map(pair));
            }
        });
    }

    /// "Sounds like" and "looks less" are not about sound or looks. They still count as phrases.
    fn mark_idiom(&mut self) {
        let is_linking = |word: &Word| Some(word.term) == self.previous[0] && is_among(&word.stem, LINKING_VERBS);
        if let Some(at) = self.query.words.iter().position(is_linking) {
            self.query.words[at].is_literal = false;
        }
    }

    /// The word that `word` was meant to be, if neither the shipped data nor any skill knows it.
    fn correct(&mut self, word: &str, own: &str) -> Option<String> {
        spelling::shelf(word)?;
        let (lexicon, index, mut is_known) = (self.lexicon, self.index, false);
        lexicon.meanings(word, own, Shape::Word, &mut |stem, _| {
            is_known = is_known || lexicon.entry(term(stem)).is_some() || index.postings(term(stem)).holders > 0;
        });
        if is_known {
            return None;
        }
        self.corrections += 1;
        spelling::shelves_near(word).find_map(|shelf| {
            let pick = |words: &[u8]| spelling::correct(word, words);
            pick(lexicon.spellings(shelf)).or_else(|| index.spelling(shelf, pick))
        })
    }
}
