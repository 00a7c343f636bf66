//! Reads a judge's answer as models really give it.

use crate::format::json::Json;
use crate::rank::card::short_name;
use crate::text::mentions::name_key;

/// The probability of each of `names`, or `None` if `text` holds no answer.
pub fn read(text: &str, names: &[&str]) -> Option<Vec<f32>> {
    let mut probabilities = vec![0.0_f32; names.len()];
    for (name, probability) in last_answer(text)? {
        if let Some(place) = place_of(&name, names) {
            probabilities[place] = probabilities[place].max(probability);
        }
    }
    Some(probabilities)
}

/// Models restate the format and think aloud first, so the last list is the answer.
/// An empty one counts only alone: it may be a remark that follows the real answer.
fn last_answer(mut text: &str) -> Option<Vec<(String, f32)>> {
    let mut last: Option<Vec<_>> = None;
    while let Some(start) = text.find(['[', '{']) {
        let (value, mut used) = Json::parse_prefix(&text[start..]);
        if let Some(found) = value.as_ref().and_then(entries).filter(|found| !found.is_empty() || last.is_none()) {
            last = Some(found);
        }
        used = used.max(1);
        text = crate::text::tail(text, text.len() - start - used);
    }
    last
}

/// A list of entries, one entry alone, or an object that wraps the list.
fn entries(value: &Json) -> Option<Vec<(String, f32)>> {
    match value {
        Json::List(items) => {
            let found: Vec<_> = items.iter().filter_map(entry).collect();
            (items.is_empty() || !found.is_empty()).then_some(found)
        }
        Json::Object(members) => {
            entry(value).map(|entry| vec![entry]).or_else(|| members.iter().find_map(|(_, inner)| entries(inner)))
        }
        _ => None,
    }
}

fn entry(item: &Json) -> Option<(String, f32)> {
    let given = item.get("probability");
    let number = given.number().or_else(|| given.text()?.trim().trim_end_matches('%').parse().ok())?;
    let probability = if number > 1.5 { number / 100.0 } else { number };
    Some((item.get("name").text()?.to_owned(), probability.clamp(0.0, 1.0) as f32)).filter(|_| number.is_finite())
}

fn place_of(given: &str, names: &[&str]) -> Option<usize> {
    let key = name_key(given);
    let exact = names.iter().position(|name| *name == given);
    exact
        .or_else(|| names.iter().position(|name| name_key(name) == key))
        .or_else(|| names.iter().position(|name| name_key(short_name(name)) == key))
}
