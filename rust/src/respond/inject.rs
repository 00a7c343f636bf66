//! Inject mode: the skill's own text, for models that pass over hints.

use super::{hint, units};
use crate::host::event::MAX_CONTEXT_UNITS;
use crate::host::files::Inputs;
use crate::host::paths::Paths;
use crate::host::settings::HostSettings;
use crate::host::skill_file::SkillFile;
use crate::rank::card::Card;
use crate::rank::index::Index;
use crate::rank::score::{Hit, Ranking};
use crate::store::conversation::{Conversation, Mark};
use crate::store::segments;
use crate::store::settings::Settings;
use crate::text::{one_line, shorten};

/// A wrong skill costs thousands of tokens, where a wrong hint costs a hundred.
const MIN_PROBABILITY: f32 = 0.8;
const MAX_SKILLS: usize = 3;
/// Leaves room for a hint about what did not fit, even one made of two-unit characters.
const MAX_UNITS: usize = MAX_CONTEXT_UNITS - 2 * hint::MAX_CHARS;

pub fn select<'a>(ranking: &'a Ranking, settings: &Settings) -> impl Iterator<Item = &'a Hit> {
    let bar = settings.threshold.max(MIN_PROBABILITY);
    ranking.hits.iter().take(MAX_SKILLS).filter(move |hit| hit.is_named || hit.probability >= bar)
}

/// Whole skills, as many as the host will pass.
pub struct Parcel<'a> {
    paths: &'a Paths,
    index: &'a Index,
    pub text: String,
}

impl<'a> Parcel<'a> {
    pub fn new(paths: &'a Paths, index: &'a Index) -> Parcel<'a> {
        Parcel { paths, index, text: String::new() }
    }

    /// False if the skill must be hinted instead.
    pub fn add(&mut self, skill: usize, card: &Card) -> bool {
        let section = self.section(skill, card).filter(|section| units(&self.text) + units(section) <= MAX_UNITS);
        section.map(|section| self.text += &section).is_some()
    }

    fn section(&self, skill: usize, card: &Card) -> Option<String> {
        let (path, _) = segments::location(self.index, skill)?;
        let file = SkillFile::read(&path).ok().filter(|file| file.is_whole() && !file.needs_the_host())?;
        let body = file.body().trim().replace("\r\n", "\n");
        if body.is_empty()
            || HostSettings::read(self.paths, &mut Inputs::default()).asks_first(&[&card.name, &card.alias])
        {
            return None;
        }
        let (name, folder) = (one_line(&card.name), path.parent()?.display());
        Some(format!(
            "skill-matcher loaded the user's {name} skill, whose text follows. Use it where it applies; \
             there is no need to call the Skill tool for it.\nBase directory for this skill: {folder}\n\n\
             {body}\n\n(End of the {name} skill.)\n\n"
        ))
    }
}

/// After a compaction: the injected skills again, latest first, and the names of those that were sent.
pub fn again(paths: &Paths, index: &Index, conversation: &Conversation) -> (String, Vec<String>) {
    let mut parcel = Parcel::new(paths, index);
    let injected = conversation.marked(Mark::Injected).rev().filter(|name| !conversation.has(Mark::Loaded, name));
    let (sent, left): (Vec<_>, Vec<_>) =
        injected.filter_map(|name| index.resolve(name)).partition(|(skill, card)| parcel.add(*skill, card));
    let names = |skills: Vec<(usize, Card)>| skills.into_iter().map(|(_, card)| card.name).collect::<Vec<_>>();
    if !left.is_empty() {
        let left = shorten(&names(left).join(", "), 250);
        parcel.text += &format!("In use before the compaction: {left}. Load any that is still needed with the Skill tool. (From skill-matcher.)");
    }
    (parcel.text, names(sent))
}
