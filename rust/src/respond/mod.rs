//! From a ranking to what the model is told, in the mode that the user chose.

pub mod catalog;
pub mod hint;
pub mod inject;
pub mod judge;

use crate::host::paths::Paths;
use crate::rank::index::Index;
use crate::rank::score::{Hit, Ranking};
use crate::rank::voice::Verdict;
use crate::store::conversation::Conversation;
use crate::store::settings::{Mode, Settings, Show};
use crate::text::one_line;

#[derive(Default)]
pub struct Reply<'a> {
    /// For the model; empty for silence.
    pub context: String,
    pub hint: Verdict<'a>,
    pub injected: Vec<&'a Hit>,
    pub listed: Vec<&'a Hit>,
}

impl<'a> Reply<'a> {
    pub fn to(
        ranking: &'a Ranking,
        index: &Index,
        paths: &Paths,
        settings: &Settings,
        conversation: &Conversation,
    ) -> Reply<'a> {
        let mut reply = Reply::default();
        if settings.mode == Mode::Catalog {
            let selection = catalog::select(ranking, settings);
            (reply.context, reply.listed) = catalog::text(index, catalog::if_new(selection, conversation));
            return reply;
        }
        let mut verdict = Verdict::of(ranking, settings.threshold);
        if settings.mode == Mode::Inject {
            let mut parcel = inject::Parcel::new(paths, index);
            let sure = inject::select(ranking, settings).filter(|hit| !conversation.holds(&hit.card.name));
            let (injected, left): (Vec<_>, Vec<_>) = sure.partition(|hit| parcel.add(hit.skill, &hit.card));
            if !injected.is_empty() {
                // The other side of a toss-up is still worth a hint.
                let is_handled = |hit: &&Hit| injected.iter().chain(&left).any(|own| own.skill == hit.skill);
                let rest: Vec<&Hit> =
                    left.iter().copied().chain(verdict.hits().into_iter().filter(|hit| !is_handled(hit))).collect();
                verdict = Verdict::among(&rest);
            }
            (reply.context, reply.injected) = (parcel.text, injected);
        }
        reply.hint = hint::fitted(hint::if_new(verdict, conversation));
        reply.context += &hint::text(index, reply.hint);
        reply
    }

    /// The line that the user sees, if they want one.
    pub fn for_user(&self, show: Show) -> Option<String> {
        let is_sure = matches!(self.hint, Verdict::Decisive(_)) || !self.injected.is_empty();
        if !(show == Show::All || show == Show::Decisive && is_sure) {
            return None;
        }
        let parts = [("loaded", &self.injected), ("suggested", &self.hint.hits()), ("listed", &self.listed)];
        let said = parts.into_iter().filter(|(_, hits)| !hits.is_empty()).map(|(verb, hits)| {
            let names: Vec<&str> = hits.iter().map(|hit| hit.card.name.as_str()).collect();
            format!("{verb} {}", names.join(", "))
        });
        Some(one_line(&format!("skill-matcher {}", said.collect::<Vec<_>>().join("; "))))
    }
}

/// The length that the host measures.
fn units(text: &str) -> usize {
    text.encode_utf16().count()
}
