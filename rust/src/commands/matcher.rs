//! Gathers all that bears on a ranking, so that the hook and every command rank alike.

use super::terminal::{complain, some_of};
use crate::format::table::Table;
use crate::host::paths::Paths;
use crate::host::{files, project};
use crate::rank::score::{self, Context, Ranking};
use crate::rank::voice::Verdict;
use crate::rank::MODEL;
use crate::respond::{catalog, inject};
use crate::store::library::Library;
use crate::store::offers::Offers;
use crate::store::refresh::{refresh, Occasion};
use crate::store::settings::{self, Mode, Settings};
use crate::store::{disk, memory, taught};
use std::cell::OnceCell;

pub struct Matcher<'a> {
    pub paths: &'a Paths,
    pub settings: Settings,
    pub library: Library,
    memory: Option<Table>,
    concepts: String,
    stacks: OnceCell<u64>,
    offers: OnceCell<Offers>,
}

/// The settings for a typed command, which says what it cannot read of the files that people edit.
fn settings_with_warnings(paths: &Paths) -> Settings {
    let (settings, concepts) = (Settings::read(paths), settings::concepts_path(paths));
    for (path, fault) in &settings.faults {
        complain(&format!("warning: {}: {fault}; until it is mended, the default is used", path.display()));
    }
    for (cause, path) in
        [(files::read_text(&concepts).err(), concepts), (taught::read(paths).err(), taught::path(paths))]
    {
        cause.iter().for_each(|cause| complain(&format!("warning: {}", disk::unreadable(&path, cause))));
    }
    settings
}

impl<'a> Matcher<'a> {
    pub fn new(paths: &'a Paths, settings: Settings, library: Library) -> Matcher<'a> {
        let memory = memory::open(paths, settings.learning);
        // `--doctor` reports a file that cannot be read.
        let concepts = files::read_text(&settings::concepts_path(paths)).unwrap_or_default();
        Matcher { paths, settings, library, memory, concepts, stacks: OnceCell::new(), offers: OnceCell::new() }
    }

    pub fn for_one_prompt(paths: &'a Paths) -> Result<Matcher<'a>, String> {
        Ok(Matcher::new(paths, settings_with_warnings(paths), Library::thoroughly(paths)?))
    }

    pub fn for_command(paths: &'a Paths) -> Result<Matcher<'a>, String> {
        Ok(Matcher::new(paths, settings_with_warnings(paths), Library::verified(paths)?))
    }

    /// The local ranking. `request` gives what differs between prompts; the rest is filled in here.
    pub fn rank<'p>(&self, prompt: &'p str, request: Context) -> Ranking<'p> {
        let stacks = || *self.stacks.get_or_init(|| project::stacks(self.paths));
        let is_muted = |skill: &str| self.settings.is_muted(skill);
        let context = Context {
            memory: self.memory.as_ref(),
            user_concepts: &self.concepts,
            project_stacks: Some(&stacks),
            is_muted: Some(&is_muted),
            ..request
        };
        let mut ranking = score::rank(prompt, &self.library.index, MODEL, &context);
        let bar = self.settings.bar();
        if self.settings.learning && ranking.hits.first().is_some_and(|hit| hit.probability >= bar) {
            let offers = self.offers.get_or_init(|| Offers::read(self.paths));
            for hit in
                ranking.hits.iter_mut().filter(|hit| hit.probability > bar / 2.0 && !hit.is_named && !hit.is_taught)
            {
                hit.patience = offers.patience(&hit.card.name);
                hit.probability *= hit.patience;
            }
            ranking.sort();
        }
        ranking
    }

    /// A ranking deep enough for the mode, from an index that is sound and current for every skill
    /// that may be named. `None` while the index is being mended in the background.
    pub fn rank_for_reply<'p>(
        &mut self,
        prompt: &'p str,
        request: Context,
        listing: u64,
        occasion: Occasion,
    ) -> Option<Ranking<'p>> {
        let ranking = self.rank_deeply(prompt, request);
        let is_current =
            ranking.hits.iter().take(self.at_stake(&ranking)).all(|hit| self.library.is_current(hit.skill));
        let forgets = self.memory.as_ref().is_some_and(Table::is_damaged);
        if !self.library.discard_damage(self.paths) && is_current && !forgets {
            return Some(ranking);
        } else if forgets {
            disk::discard(&memory::path(self.paths));
            self.memory = memory::open(self.paths, self.settings.learning);
        }
        self.library = refresh(self.paths, listing, occasion)?;
        Some(self.rank_deeply(prompt, request)).filter(|_| !self.library.index.is_damaged())
    }

    fn rank_deeply<'p>(&self, prompt: &'p str, request: Context) -> Ranking<'p> {
        let (settings, index) = (&self.settings, &self.library.index);
        let shortlist = if settings.judge.is_empty() { 0 } else { settings.judge_candidates };
        let depth = shortlist.max(if settings.mode == Mode::Catalog { settings.top } else { 0 });
        let whole: Vec<usize> = if index.size() <= shortlist { index.skills().collect() } else { Vec::new() };
        let include = if whole.is_empty() { request.include } else { &whole };
        self.rank(prompt, Context { depth: depth.max(request.depth), include, ..request })
    }

    /// How many of the leading hits the reply could name.
    fn at_stake(&self, ranking: &Ranking) -> usize {
        let hinted = Verdict::of(ranking, self.settings.threshold).hits().len();
        match self.settings.mode {
            _ if !self.settings.judge.is_empty() => ranking.hits.len(),
            Mode::Hint => hinted,
            Mode::Inject => hinted.max(inject::select(ranking, &self.settings).count()),
            Mode::Catalog => catalog::select(ranking, &self.settings).len(),
        }
    }

    /// Every indexed skill's listed name.
    pub fn names(&self) -> Vec<String> {
        let index = &self.library.index;
        index.skills().filter_map(|skill| Some(index.card(skill)?.name)).collect()
    }

    /// The skill that a person means by `name`, and its listed name.
    pub fn skill_called(&self, name: &str) -> Result<(usize, String), String> {
        let index = &self.library.index;
        let mut found = index.resolve(name).map_or_else(|| index.named(name), |exact| vec![exact]);
        if found.len() > 1 {
            return Err(format!(
                "\"{name}\" could be {}; give the full name",
                some_of(found.iter().map(|(_, card)| card.name.as_str()))
            ));
        }
        found.pop().map(|(skill, card)| (skill, card.name)).ok_or_else(|| {
            match super::list::why_skipped(self.paths, name) {
                Some(skipped) => format!("\"{name}\" is not indexed: {}; {}", skipped.reason, skipped.fix),
                None => format!("no skill is called \"{name}\"; skill-matcher --list shows the names"),
            }
        })
    }
}
