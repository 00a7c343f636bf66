//! Reads the event log in one pass, and joins hints with invocations by session.

use crate::format::hash::{hash_text, mix, Map, Set};
use crate::host::event::CALLERS;
use crate::host::transcript;
use crate::rank::voice::VOICES;
use crate::store::events::{Kind, Row, NAMED};
use std::io;
use std::path::Path;

/// One skill, in one session that hinted it.
#[derive(Clone, Copy)]
pub struct Offer {
    pub skill: u32,
    /// Of the first hint; a position in `VOICES`.
    pub voice: u8,
    /// In hundredths, if the threshold decided the hint: not for a runner-up or a named skill.
    pub probability: Option<u8>,
    pub is_followed: bool,
}

#[derive(Default)]
pub struct SkillTally {
    pub name: String,
    pub offered: usize,
    pub followed: usize,
    pub invoked: usize,
    pub injected: usize,
    pub missed: usize,
    /// The rank and probability at its latest miss.
    pub last_miss: (Option<usize>, f32),
}

#[derive(Default)]
pub struct Tally {
    pub first: String,
    pub last: String,
    pub unreadable: usize,
    pub sessions: Set<u64>,
    pub by_voice: [usize; 4],
    pub catalogs: usize,
    pub offers: Map<u64, Offer>,
    pub skills: Vec<SkillTally>,
    /// By the model, by the user and by subagents.
    pub callers: [usize; 3],
    /// For each miss that ranked first, its probability.
    pub near_misses: Vec<f32>,
    pub judged: usize,
    pub judge_failures: usize,
    pub last_judge_failure: String,
    numbers: Map<u64, u32>,
}

impl Tally {
    /// Counts the rows from the timestamp `since` on. `resolve` turns an alias into a listed name.
    pub fn read(path: &Path, since: &str, resolve: &dyn Fn(&str) -> String) -> io::Result<Tally> {
        let mut tally = Tally::default();
        transcript::each_line(path, 0, |line| match line.map(|line| (Row::parse(line), line)) {
            Some((Some(row), _)) if row.time >= since => tally.add(&row, resolve),
            Some((None, line)) if !line.trim().is_empty() => tally.unreadable += 1,
            None => tally.unreadable += 1,
            _ => {}
        })?;
        for offer in tally.offers.values() {
            let skill = &mut tally.skills[offer.skill as usize];
            skill.offered += 1;
            skill.followed += usize::from(offer.is_followed);
        }
        Ok(tally)
    }

    fn number(&mut self, name: &str, resolve: &dyn Fn(&str) -> String) -> u32 {
        if let Some(&number) = self.numbers.get(&hash_text(name)) {
            return number;
        }
        let listed = resolve(name);
        let number = *self.numbers.entry(hash_text(&listed)).or_insert_with(|| {
            self.skills.push(SkillTally { name: listed, ..SkillTally::default() });
            self.skills.len() as u32 - 1
        });
        self.numbers.insert(hash_text(name), number);
        number
    }

    fn add(&mut self, row: &Row, resolve: &dyn Fn(&str) -> String) {
        if self.first.is_empty() || row.time < &*self.first {
            self.first = row.time.to_owned();
        }
        if row.time > &*self.last {
            self.last.replace_range(.., row.time);
        }
        let session = hash_text(row.session);
        self.sessions.insert(session);
        let voice = || VOICES.iter().position(|voice| *voice == row.how).unwrap_or(1);
        match row.kind {
            Kind::Suggested => self.by_voice[voice()] += 1,
            Kind::Catalog => return self.catalogs += 1,
            Kind::Invoked => self.callers[CALLERS.iter().position(|how| *how == row.how).unwrap_or(0)] += 1,
            Kind::Judged => self.judged += 1,
            _ => {}
        }
        if row.kind == Kind::Judged && row.how != "ok" {
            self.judge_failures += 1;
            self.last_judge_failure = row.note().split_once(' ').map_or("", |(_, cause)| cause).to_owned();
        }
        for (place, name) in row.skills().enumerate() {
            let skill = self.number(&name, resolve);
            let (own, key) = (&mut self.skills[skill as usize], mix(session, skill.into()));
            match row.kind {
                Kind::Suggested => {
                    let probability = || {
                        row.probability()
                            .filter(|_| place == 0 && row.note() != NAMED)
                            .map(|value| (value * 100.0).round() as u8)
                    };
                    self.offers.entry(key).or_insert_with(|| Offer {
                        skill,
                        voice: voice() as u8,
                        probability: probability(),
                        is_followed: false,
                    });
                }
                Kind::Invoked => {
                    own.invoked += 1;
                    self.offers.entry(key).and_modify(|offer| offer.is_followed = true);
                }
                Kind::Injected => own.injected += 1,
                Kind::Missed => {
                    own.missed += 1;
                    own.last_miss = (row.rank(), row.probability().unwrap_or(0.0));
                    self.near_misses.extend(row.probability().filter(|_| row.rank() == Some(1)));
                }
                _ => {}
            }
        }
    }

    pub fn total(&self, count: impl Fn(&SkillTally) -> usize) -> usize {
        self.skills.iter().map(count).sum()
    }

    /// For each voice, how many offers were followed and how many there were.
    pub fn followed_by_voice(&self) -> [(usize, usize); 4] {
        let mut counts = [(0, 0); 4];
        for offer in self.offers.values() {
            let (followed, offered) = &mut counts[usize::from(offer.voice)];
            (*followed, *offered) = (*followed + usize::from(offer.is_followed), *offered + 1);
        }
        counts
    }
}
