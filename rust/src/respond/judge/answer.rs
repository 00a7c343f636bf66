//! Reads a judge's answer as models really give it.

use crate::format::json::Json;
use crate::rank::card::short_name;
use crate::text::mentions::name_key;

/// The probability of each of `names`, or `None` if `text` holds no answer.
pub fn read(text: &str, names: &[&str]) -> Option<Vec<f32>> {
    let mut probabilities = vec![0.0_f32; names.len()];
    for (name, probability) in last_answer(text, true)? {
        if let Some(place) = place_of(&name, names) {
            probabilities[place] = probabilities[place].max(probability);
        }
    }
    Some(probabilities)
}

/// Names and their probabilities.
type Answer = Vec<(String, f32)>;

/// Models restate the format and think aloud first, so the last list is the answer.
/// An empty one counts only alone: it may be a remark that follows the real answer.
fn last_answer(mut text: &str, may_be_quoted: bool) -> Option<Answer> {
    let (mut last, mut loose) = (None::<Answer>, Answer::new());
    while let Some(start) = text.find(['[', '{']) {
        let (value, used) = Json::parse_prefix(&text[start..]);
        let value = value.unwrap_or_default();
        // Entries with no list around them come one to a line, or in a list that is not quite JSON.
        loose.extend(entry(&value));
        let found = entries(&value, may_be_quoted);
        last = found.filter(|found| !found.is_empty() || last.is_none()).or(last);
        let is_broken_list = value == Json::Null && text[start + 1..].trim_start().starts_with('{');
        text = crate::text::tail(text, text.len() - start - if is_broken_list { 1 } else { used.max(1) });
    }
    last.filter(|last| !last.is_empty() || loose.is_empty()).or((!loose.is_empty()).then_some(loose))
}

/// A list of entries, or an object that wraps one, perhaps as a string.
fn entries(value: &Json, may_be_quoted: bool) -> Option<Answer> {
    match value {
        Json::List(items) => {
            let found: Answer = items.iter().filter_map(entry).collect();
            (items.is_empty() || !found.is_empty()).then_some(found)
        }
        Json::Object(members) => {
            members.iter().filter_map(|(_, inner)| entries(inner, may_be_quoted)).max_by_key(Vec::len)
        }
        Json::Text(text) if may_be_quoted => last_answer(text, false),
        _ => None,
    }
}

fn entry(item: &Json) -> Option<(String, f32)> {
    let given = item.get("probability");
    let text = given.text().unwrap_or("").trim();
    let number = given.number().or_else(|| text.trim_end_matches('%').trim().parse().ok())?;
    let probability = if number > 1.5 || text.ends_with('%') { number / 100.0 } else { number };
    Some((item.get("name").text()?.to_owned(), probability.clamp(0.0, 1.0) as f32)).filter(|_| number.is_finite())
}

fn place_of(given: &str, names: &[&str]) -> Option<usize> {
    let key = name_key(given);
    let exact = names.iter().position(|name| *name == given);
    exact
        .or_else(|| names.iter().position(|name| name_key(name) == key))
        .or_else(|| names.iter().position(|name| name_key(short_name(name)) == key))
}
