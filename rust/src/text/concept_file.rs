//! The format of `concepts.txt`, ours and the user's.
//!
//! `# name` opens a group and a blank line closes it. Inside, `=` starts a line in a skill author's
//! words, `~` a list of cues, and anything else is a line in a user's words. A line outside any
//! group is a nameless group of cues. `//` starts a comment line.

use crate::format::hash::Map;

#[derive(Default, Debug, PartialEq)]
pub struct Group<'a> {
    pub name: &'a str,
    pub authored: Vec<&'a str>,
    pub cues: Vec<&'a str>,
    pub asked: Vec<&'a str>,
}

/// The groups in order. Groups with one name are merged.
pub fn parse(text: &str) -> Vec<Group<'_>> {
    let (mut groups, mut numbers) = (Vec::<Group>::new(), Map::default());
    let (mut open, line_end) = (None, if text.contains('\n') { '\n' } else { '\r' });
    for line in text.trim_start_matches('\u{feff}').split_terminator(line_end).map(str::trim) {
        if let Some(name) = line.strip_prefix('#').filter(|name| name.starts_with(char::is_whitespace)) {
            open = Some(*numbers.entry(name.trim()).or_insert_with(|| {
                groups.push(Group { name: name.trim(), ..Group::default() });
                groups.len() - 1
            }));
        } else if line.is_empty() {
            // A blank line straight after the heading is only spacing.
            open = open.filter(|&open| groups[open] == Group { name: groups[open].name, ..Group::default() });
        } else if !line.starts_with("//") {
            match (open, line.strip_prefix('='), line.strip_prefix('~')) {
                (Some(open), Some(authored), _) => groups[open].authored.push(authored.trim()),
                (Some(open), _, Some(list)) => groups[open].cues.extend(cues(list)),
                (Some(open), ..) => groups[open].asked.push(line),
                (None, ..) => groups.push(Group { cues: cues(line), ..Group::default() }),
            }
        }
    }
    groups
}

/// Cues are split at commas or, in a line with none, at spaces.
fn cues(line: &str) -> Vec<&str> {
    let is_comma = |c: char| ",;，、".contains(c);
    let has_commas = line.contains(is_comma);
    let pieces = line.split(|c: char| if has_commas { is_comma(c) || c == ':' } else { c.is_whitespace() });
    pieces.map(str::trim).filter(|cue| cue.contains(char::is_alphanumeric)).collect()
}
