//! The skills that a prompt asks for, or refuses, by name.

use super::card::short_name;
use super::index::Index;
use crate::text::ask::Span;
use crate::text::mentions::mentions;

#[derive(Default)]
pub struct Named {
    pub asked: Vec<usize>,
    pub refused: Vec<usize>,
    /// The names as they were typed.
    pub phrases: Vec<String>,
}

impl Named {
    pub fn read(spans: &[Span], index: &Index) -> Named {
        let mut named = Named::default();
        for mention in mentions(spans) {
            let mut found = mention.readings.into_iter().map(|phrase| (index.named(&phrase), phrase));
            let Some((skills, phrase)) = found.find(|(skills, _)| !skills.is_empty()) else { continue };
            // `review` means the skill called exactly that, before `kit:review` or `Review`.
            let distance = |name: &str| {
                [name == phrase, name.eq_ignore_ascii_case(&phrase), short_name(name) == phrase, true]
                    .iter()
                    .position(|&fits| fits)
            };
            let nearest = skills.iter().map(|(_, card)| distance(&card.name)).min();
            let meant = skills.iter().filter(|(_, card)| mention.is_refused || Some(distance(&card.name)) == nearest);
            (if mention.is_refused { &mut named.refused } else { &mut named.asked })
                .extend(meant.map(|(skill, _)| skill));
            named.phrases.push(phrase);
        }
        named
    }
}
