//! Recent offers and invocations, `offers.tsv`: enough to tell which skills keep being ignored.
//!
//! Only the end of the file counts, so a skill that was quietened gets another chance in time.

use super::disk;
use crate::format::tsv;
use crate::host::paths::Paths;
use std::path::PathBuf;

/// About the last 300 rows.
const RECENT_BYTES: u64 = 8 << 10;
/// Even good hints are often passed over, so this many sessions may ignore one for free.
const FREE_OFFERS: usize = 4;
/// Each further session takes about this share off the probability.
const FADE: f32 = 0.12;

pub fn path(paths: &Paths) -> PathBuf {
    paths.data.join("offers.tsv")
}

/// Notes a session's first offer of a skill, or any invocation of one.
pub fn record(paths: &Paths, skill: &str, is_invocation: bool) {
    // A lost row only delays the quietening.
    let _ = disk::append(&path(paths), &row(skill, is_invocation));
}

fn row(skill: &str, is_invocation: bool) -> String {
    tsv::row(&[if is_invocation { "invoked" } else { "offered" }, skill])
}

pub struct Offers(String);

impl Offers {
    pub fn read(paths: &Paths) -> Offers {
        Offers(disk::read_end(&path(paths), RECENT_BYTES))
    }

    /// What to multiply a skill's probability by: 1 unless it has long been ignored.
    pub fn patience(&self, skill: &str) -> f32 {
        let (offered, invoked) = (row(skill, false), row(skill, true));
        let (offered, invoked) = (offered.trim_end(), invoked.trim_end());
        if !self.0.contains(offered) {
            return 1.0;
        }
        let since_use = self.0.lines().rev().map(str::trim_end).take_while(|&line| line != invoked);
        let ignored = since_use.filter(|&line| line == offered).count();
        1.0 / (1.0 + FADE * ignored.saturating_sub(FREE_OFFERS) as f32)
    }
}

/// Drops the rows that no longer count, once there are many.
pub fn trim(paths: &Paths) {
    if std::fs::metadata(path(paths)).is_ok_and(|file| file.len() > 16 * RECENT_BYTES) {
        // Untrimmed, it is only longer.
        let _ = super::edit_user_file(paths, &path(paths), |_| Ok(Some(Offers::read(paths).0.trim_start().into())));
    }
}
