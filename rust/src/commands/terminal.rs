//! Standard input and output, and text laid out for people.

use crate::host::event::MAX_INPUT_BYTES;
use crate::host::{files, paths};
use crate::text::one_line;
use crate::text::words::is_unspaced;
use std::io::{self, IsTerminal, Read, Write};

/// One long cell overflows its column instead of widening every row.
const MAX_COLUMN: usize = 44;

/// A closed pipe is a normal ending.
pub fn print(text: &str) -> Result<(), String> {
    if text.is_empty() {
        return Ok(());
    }
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write the output: {cause}; send it somewhere else"))
        }
        _ => Ok(()),
    }
}

/// One line on standard error. With that closed too, the exit code is all that is left.
pub fn complain(message: &str) {
    let _ = writeln!(io::stderr(), "skill-matcher: {}", one_line(message));
}

pub fn input() -> Result<String, String> {
    let mut bytes = Vec::with_capacity(2 << 10);
    let read = io::stdin().lock().take(MAX_INPUT_BYTES + 1).read_to_end(&mut bytes);
    match read.map_err(|cause| format!("cannot read standard input: {cause}; give the text as an argument"))? as u64 {
        ..=MAX_INPUT_BYTES => Ok(files::into_text(bytes)),
        _ => Err("the input is larger than 8 MB; send only the request".into()),
    }
}

pub fn text_or_input(argument: String) -> Result<String, String> {
    if argument != "-" {
        return Ok(argument);
    }
    let text = input()?;
    if text.contains('\0') {
        return Err("standard input is not UTF-8 text; save it as UTF-8".into());
    }
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

pub fn bold(text: &str) -> String {
    if paths::allows_colour() && io::stdout().is_terminal() {
        format!("\x1b[1m{text}\x1b[0m")
    } else {
        text.to_owned()
    }
}

/// A titled block, or nothing if it has no body.
pub fn section(title: &str, body: &str) -> String {
    if body.is_empty() {
        String::new()
    } else {
        format!("\n{}\n{body}", bold(title))
    }
}

/// Indented, aligned columns. Every cell is made safe for a terminal.
pub fn table<const N: usize>(rows: impl IntoIterator<Item = [String; N]>) -> String {
    let width = |cell: &str| cell.chars().map(|c| 1 + usize::from(is_unspaced(c))).sum::<usize>();
    let rows: Vec<[String; N]> = rows.into_iter().map(|row| row.map(|cell| one_line(&cell))).collect();
    let widest = |column: usize| rows.iter().map(|row| width(&row[column])).filter(|&width| width <= MAX_COLUMN).max();
    let widths: [usize; N] = std::array::from_fn(|column| widest(column).unwrap_or(0));
    let mut text = String::new();
    for row in &rows {
        for (cell, column) in row.iter().zip(widths) {
            text.extend(["  ", cell, &" ".repeat(column.saturating_sub(width(cell)))]);
        }
        text.truncate(text.trim_end_matches(' ').len());
        text.push('\n');
    }
    text
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn percent(part: usize, whole: usize) -> usize {
    (100 * part + whole / 2) / whole.max(1)
}

/// The first few of `names`, and how many more there are.
pub fn some_of<'a>(names: impl ExactSizeIterator<Item = &'a str>) -> String {
    const SHOWN: usize = 10;
    let more = names.len().saturating_sub(SHOWN);
    let shown = one_line(&names.take(SHOWN).collect::<Vec<_>>().join(", "));
    if more == 0 {
        shown
    } else {
        format!("{shown} and {more} more")
    }
}
