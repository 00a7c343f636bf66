//! How to speak: thresholds on the probability.

use super::score::{Hit, Ranking};

/// Below this, wrong hints grow faster than right ones.
pub const DEFAULT_THRESHOLD: f32 = 0.5;
/// From here on, more than nine hints in ten are right.
const SURE: f32 = 0.87;
/// A leader this many times likelier than the runner-up is a clear winner.
const CLEAR_LEAD: f32 = 1.5;
/// The same for a leader that is not sure. It is wrong so often that a second name pays.
const UNSURE_LEAD: f32 = 2.5;

pub const VOICES: [&str; 4] = ["silent", "closest", "two-fit", "decisive"];

#[derive(Clone, Copy, Default)]
pub enum Verdict<'a> {
    #[default]
    Silent,
    Closest(&'a Hit),
    TwoFit(&'a Hit, &'a Hit),
    Decisive(&'a Hit),
}

impl<'a> Verdict<'a> {
    pub fn of(ranking: &'a Ranking, threshold: f32) -> Verdict<'a> {
        let Some(first) = ranking.hits.first() else { return Verdict::Silent };
        let second = ranking.hits.get(1);
        if first.is_named {
            return Verdict::among(&ranking.hits.iter().take_while(|hit| hit.is_named).collect::<Vec<_>>());
        } else if first.probability < threshold || first.probability == 0.0 {
            return Verdict::Silent;
        }
        let lead = if first.probability >= SURE { CLEAR_LEAD } else { UNSURE_LEAD };
        match second.filter(|second| first.probability < lead * second.probability) {
            Some(second) => Verdict::TwoFit(first, second),
            None if first.probability >= SURE && ranking.typed_backing(first) >= 2 => Verdict::Decisive(first),
            None => Verdict::Closest(first),
        }
    }

    /// The voice for skills that are already chosen.
    pub fn among(hits: &[&'a Hit]) -> Verdict<'a> {
        match *hits {
            [] => Verdict::Silent,
            [only] if only.is_named => Verdict::Decisive(only),
            [only] => Verdict::Closest(only),
            [first, second, ..] => Verdict::TwoFit(first, second),
        }
    }

    /// Its position in `VOICES`.
    pub fn number(self) -> usize {
        match self {
            Verdict::Silent => 0,
            Verdict::Closest(_) => 1,
            Verdict::TwoFit(..) => 2,
            Verdict::Decisive(_) => 3,
        }
    }

    pub fn voice(self) -> &'static str {
        VOICES[self.number()]
    }

    pub fn hits(self) -> Vec<&'a Hit> {
        match self {
            Verdict::Silent => Vec::new(),
            Verdict::Closest(hit) | Verdict::Decisive(hit) => vec![hit],
            Verdict::TwoFit(first, second) => vec![first, second],
        }
    }
}
