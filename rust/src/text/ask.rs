//! Finds the ask: which parts of a prompt are the user's own request, and which only came with it.

use super::{clauses, head, tail};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Zone {
    Ask,
    /// The extension of a file's name, which says what kind of work it is.
    FileType,
    Path,
    Code,
    Log,
    Quoted,
    Pasted,
    Negated,
}

impl Zone {
    pub fn label(self) -> &'static str {
        match self {
            Zone::Ask => "typed",
            Zone::FileType => "file type",
            Zone::Path => "path",
            Zone::Code => "code",
            Zone::Log => "log",
            Zone::Quoted => "quoted",
            Zone::Pasted => "pasted",
            Zone::Negated => "negated",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Span<'a> {
    pub text: &'a str,
    pub zone: Zone,
    pub sentence: usize,
}

/// People put their request before or after a long text, so only its two ends are read.
const TEXT_ENDS: (usize, usize) = (2400, 1200);
const BLOCK_ENDS: (usize, usize) = (240, 160);
const MAX_BLOCKS: usize = 32;
/// Log lines past these add nothing new.
const MAX_LOG_LINES: usize = 6;
const BLOCKS: [(&str, &str, Zone); 4] = [
    ("<pasted_content", "</pasted_content", Zone::Pasted),
    ("<system-reminder>", "</system-reminder", Zone::Pasted),
    ("<ide_", "</ide_", Zone::Pasted),
    ("```", "```", Zone::Code),
];

/// Why a prompt is not scored at all, if it is not.
pub fn unscored(prompt: &str) -> Option<&'static str> {
    let prompt = prompt.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    let first = head(prompt, 200).split_whitespace().next().unwrap_or("");
    let machine_tags = ["<task-notification>", "<command-", "<local-command-", "<bash-"];
    if machine_tags.iter().any(|tag| prompt.starts_with(tag)) {
        Some("a message from Claude Code, not from a person")
    } else if first.strip_prefix('/').is_some_and(|name| !name.contains(['/', '.'])) {
        Some("a typed command")
    } else {
        None
    }
}

pub fn spans(prompt: &str) -> Vec<Span<'_>> {
    let pieces = pieces(prompt);
    // A prompt that is nothing but a paste was drafted elsewhere: the paste is the request.
    let has_own_text = pieces.iter().any(|(text, zone)| *zone == Zone::Ask && !text.trim().is_empty());
    let mut reader = Spans { spans: Vec::new(), sentence: 0, log_lines: 0 };
    for (text, zone) in pieces {
        if zone == Zone::Ask || zone == Zone::Pasted && !has_own_text {
            ends(text, TEXT_ENDS).into_iter().flat_map(str::lines).for_each(|line| reader.line(line));
        } else {
            ends(text, BLOCK_ENDS).into_iter().for_each(|text| reader.push(text, zone));
        }
    }
    reader.spans
}

fn ends(text: &str, (first, last): (usize, usize)) -> [&str; 2] {
    if text.len() <= first + last {
        return [text, ""];
    }
    let (start, end) = (head(text, first), tail(text, last));
    let is_gap = char::is_whitespace;
    [start.rsplit_once(is_gap).map_or(start, |cut| cut.0), end.split_once(is_gap).map_or(end, |cut| cut.1)]
}

/// The prompt as runs of typed text and the blocks between them.
fn pieces(prompt: &str) -> Vec<(&str, Zone)> {
    let (mut pieces, mut rest) = (Vec::new(), prompt);
    // Searching for one character is many times faster than searching for a string.
    let find = |text: &str, tag: &str| {
        let mark = char::from(tag.as_bytes()[0]);
        text.match_indices(mark).map(|(at, _)| at).find(|&at| text[at..].starts_with(tag))
    };
    while pieces.len() < 2 * MAX_BLOCKS {
        let (mut before, mut block) = (rest, None);
        let has_tags = rest.contains('<');
        for candidate in BLOCKS.iter().filter(|block| block.2 == Zone::Code || has_tags) {
            if let Some(at) = find(before, candidate.0) {
                (before, block) = (&rest[..at], Some(candidate));
            }
        }
        let Some(&(open, close, zone)) = block else { break };
        let past_tag = |text, tag: &str| match str::split_once(text, '>') {
            Some((_, after)) if zone == Zone::Pasted => after,
            _ => &text[tag.len()..],
        };
        let inside: &str = past_tag(&rest[before.len()..], open);
        let end = find(inside, close);
        pieces.extend([(before, Zone::Ask), (&inside[..end.unwrap_or(inside.len())], zone)]);
        rest = end.map_or("", |end| past_tag(&inside[end..], close));
    }
    pieces.push((rest, Zone::Ask));
    pieces
}

pub(super) struct Spans<'a> {
    spans: Vec<Span<'a>>,
    pub sentence: usize,
    log_lines: usize,
}

impl<'a> Spans<'a> {
    pub fn push(&mut self, text: &'a str, zone: Zone) {
        if !text.trim().is_empty() {
            self.spans.push(Span { text, zone, sentence: self.sentence });
        }
    }

    fn line(&mut self, line: &'a str) {
        if line.trim_start().starts_with("> ") {
            self.push(line, Zone::Quoted);
        } else if is_machine_output(line) {
            self.log_lines += 1;
            if self.log_lines <= MAX_LOG_LINES {
                self.push(head(line, BLOCK_ENDS.0), Zone::Log);
            }
        } else if !line.trim().is_empty() {
            clauses::read(line, self);
            self.sentence += 1;
        }
    }
}

/// Whether a line looks like a log, a stack trace or source code rather than a sentence.
fn is_machine_output(line: &str) -> bool {
    let text = line.trim();
    let is_plain = |chunk: &&str| {
        let word = chunk.trim_matches(|c: char| ",.?!:()\"'*".contains(c));
        !word.is_ascii() || !word.is_empty() && word.bytes().all(|b| b.is_ascii_alphabetic() || b"'-".contains(&b))
    };
    let (plain, all) = (text.split_whitespace().filter(is_plain).count(), text.split_whitespace().count());
    let first = text.split_whitespace().next().unwrap_or("");
    let label = first.trim_matches(|c: char| !c.is_alphanumeric());
    let starts_with_time = label.bytes().filter(u8::is_ascii_digit).count() >= 6 && label.contains([':', '-']);
    let is_level = super::is_among(label, "ERROR WARN WARNING INFO DEBUG TRACE FATAL LOG Traceback Uncaught");
    let is_error = first.ends_with(':') && (label.ends_with("Error") || label.ends_with("Exception"));
    let is_frame = first == "at" && text.contains(':') && all < 7 || text.starts_with("File \"");
    let is_source = text.ends_with(['{', '}']) || text.ends_with(");") || first == "$";
    let opens_in_words = text.split_whitespace().take(2).filter(is_plain).count() == 2 && !line.starts_with("  ");
    starts_with_time
        || is_level
        || is_error
        || is_frame
        || !opens_in_words && (is_source || all > 2 && plain < 4 && plain * 2 < all)
}
