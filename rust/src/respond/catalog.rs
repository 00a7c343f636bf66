//! Catalog mode: the best few skills with their descriptions, for libraries that the host lists by name alone.

use super::{hint, units};
use crate::host::event::MAX_CONTEXT_UNITS;
use crate::rank::index::Index;
use crate::rank::score::{Hit, Ranking};
use crate::store::conversation::Conversation;
use crate::store::settings::Settings;
use crate::text::{one_line, shorten};

const OPENING: &str = "Installed skills that may fit this request, best first (from skill-matcher):\n";
const CLOSING: &str =
    "Load any that applies with the Skill tool before starting, or none. Unlisted skills remain available.";
const MAX_DESCRIPTION_CHARS: usize = 500;

/// Named skills lead the ranking, and are listed even past `top`.
pub fn select<'a>(ranking: &'a Ranking, settings: &Settings) -> Vec<&'a Hit> {
    let fits = |place: usize, hit: &Hit| {
        place < settings.top && hit.probability >= settings.min_probability && hit.probability > 0.0
    };
    ranking
        .hits
        .iter()
        .enumerate()
        .filter(|&(place, hit)| hit.is_named || fits(place, hit))
        .map(|(_, hit)| hit)
        .collect()
}

/// The selection less loaded skills, or nothing if it would only repeat what was just listed.
pub fn if_new<'a>(mut selection: Vec<&'a Hit>, conversation: &Conversation) -> Vec<&'a Hit> {
    let has_news = selection.iter().any(|hit| hit.is_named || hint::is_new(hit, conversation));
    selection.retain(|hit| has_news && (hit.is_named || !hint::is_held(hit, conversation)));
    selection
}

/// The catalog, and the skills that it had room for. Descriptions shrink before any skill is dropped.
pub fn text<'a>(index: &Index, mut hits: Vec<&'a Hit>) -> (String, Vec<&'a Hit>) {
    let mut room = MAX_CONTEXT_UNITS - OPENING.len() - CLOSING.len();
    let mut entries = Vec::new();
    for (place, hit) in hits.iter().enumerate() {
        let name = one_line(&hit.card.name);
        let share = (room / (hits.len() - place)).saturating_sub(name.len() + "- : \n".len());
        let description = shorten(&index.description(hit.skill), share.clamp(20, MAX_DESCRIPTION_CHARS));
        let entry = format!("- {name}: {description}\n");
        let Some(left) = room.checked_sub(units(&entry)) else { break };
        room = left;
        entries.push(entry);
    }
    hits.truncate(entries.len());
    (if hits.is_empty() { String::new() } else { [OPENING, &entries.concat(), CLOSING].concat() }, hits)
}
