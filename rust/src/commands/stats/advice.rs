//! The threshold that the log argues for.

use super::tally::Tally;

/// With fewer offers than this, a follow rate is mostly noise.
pub const MIN_OFFERS: usize = 50;
/// One followed hint is worth this many ignored ones.
const FOLLOWED_WORTH: i64 = 4;
/// A higher threshold would leave little but named skills.
const HIGHEST: usize = 90;
const STEP: usize = 5;
/// Lowering needs this many misses that one step of 0.10 would have caught.
const MIN_NEAR_MISSES: usize = 8;

/// `None` until there is enough evidence.
pub fn threshold(tally: &Tally, current: f32) -> Option<f32> {
    let (mut worth, mut count) = ([0_i64; 256], 0);
    for offer in tally.offers.values() {
        let Some(probability) = offer.probability else { continue };
        worth[usize::from(probability)] += if offer.is_followed { FOLLOWED_WORTH } else { -1 };
        count += 1;
    }
    let now = (current * 100.0).round() as usize;
    let kept = |cut: &usize| worth[*cut..].iter().sum::<i64>();
    // Of equally good cuts, the lowest wins.
    let best = (now..now.max(HIGHEST) + 1).step_by(STEP).rev().max_by_key(kept)?;
    let near =
        tally.near_misses.iter().filter(|&&probability| probability < current && probability >= current - 0.1).count();
    let lowers = best == now && near >= MIN_NEAR_MISSES && now > 10;
    (count >= MIN_OFFERS).then_some(if lowers { now - 10 } else { best } as f32 / 100.0)
}
