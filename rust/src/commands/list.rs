//! `--list`: the skills that are indexed, and the files that were left out.

use super::terminal::{bold, counted, section, table};
use crate::format::json_out::{list, object};
use crate::host::discovery::{discover, Discovery, Request};
use crate::host::paths::Paths;
use crate::host::walk::Skipped;
use crate::store::library::session_listing;
use crate::store::listings;
use crate::text::shorten;

/// Reads every skill's header afresh.
pub fn discovery(paths: &Paths) -> Discovery {
    let listing =
        Some(session_listing(paths)).filter(|&digest| digest != 0).and_then(|digest| listings::load(paths, digest));
    let request = Request { listing: listing.as_ref(), former: listings::former_names(paths), ..Request::default() };
    discover(paths, &request).unwrap_or_default()
}

pub fn why_skipped(paths: &Paths, name: &str) -> Option<Skipped> {
    let is_it =
        |skipped: &Skipped| skipped.name == name || skipped.name.ends_with(':') && name.starts_with(&skipped.name);
    discovery(paths).skipped.into_iter().find(is_it)
}

pub fn run(paths: &Paths, as_json: bool) -> String {
    let Discovery { mut skills, skipped, inputs } = discovery(paths);
    skills.sort_unstable_by(|a, b| a.name.cmp(&b.name));
    let unread = inputs.faults.into_iter().map(|(path, cause)| (path, format!("cannot be read: {cause}")));
    let files = skipped.into_iter().map(|file| (file.path, file.reason)).chain(unread);
    let skipped = files.map(|(path, reason)| [path.display().to_string(), reason]);
    if as_json {
        let skills = skills.iter().map(|skill| {
            object([
                ("name", skill.name.as_str().into()),
                ("source", skill.source.label().into()),
                ("path", skill.path.to_string_lossy().into_owned().into()),
                ("description", skill.description.as_str().into()),
            ])
        });
        let skipped = skipped.map(|[path, reason]| object([("path", path.into()), ("reason", reason.into())]));
        return format!("{}\n", object([("skills", list(skills)), ("skipped", list(skipped))]));
    }
    let rows =
        skills.iter().map(|skill| [skill.name.clone(), skill.source.label().into(), shorten(&skill.description, 70)]);
    let advice = match skills.iter().filter(|skill| skill.flaw.is_some()).count() {
        0 => String::new(),
        flawed => format!("\n{} missing, cut or invalid; see skill-matcher --doctor\n", counted(flawed, "description")),
    };
    format!("{}\n{}{}{advice}", bold(&counted(skills.len(), "skill")), table(rows), section("Skipped", &table(skipped)))
}
