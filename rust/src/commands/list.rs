//! `--list`: the skills that are indexed, and the files that were left out.

use super::terminal::{bold, counted, section, table};
use crate::format::json_out::{list, object};
use crate::host::discovery::{discover, Discovery, Request};
use crate::host::paths::Paths;
use crate::host::walk::Skipped;
use crate::text::shorten;

/// Reads every skill's header afresh.
pub fn discovery(paths: &Paths) -> Discovery {
    discover(paths, &Request::default()).unwrap_or_default()
}

pub fn why_skipped(paths: &Paths, name: &str) -> Option<Skipped> {
    let is_it =
        |skipped: &Skipped| skipped.name == name || skipped.name.ends_with(':') && name.starts_with(&skipped.name);
    discovery(paths).skipped.into_iter().find(is_it)
}

pub fn run(paths: &Paths, as_json: bool) -> String {
    let Discovery { mut skills, mut skipped, inputs } = discovery(paths);
    skills.sort_unstable_by(|a, b| a.name.cmp(&b.name));
    let unread =
        |(path, cause)| Skipped { name: String::new(), path, reason: format!("cannot be read: {cause}"), fix: "" };
    skipped.extend(inputs.faults.into_iter().map(unread));
    if as_json {
        let skills = skills.iter().map(|skill| {
            object([
                ("name", skill.name.as_str().into()),
                ("source", skill.source.label().into()),
                ("path", skill.path.to_string_lossy().into_owned().into()),
                ("description", skill.description.as_str().into()),
            ])
        });
        let skipped = skipped.iter().map(|file| {
            object([("path", file.path.to_string_lossy().into_owned().into()), ("reason", file.reason.as_str().into())])
        });
        return format!("{}\n", object([("skills", list(skills)), ("skipped", list(skipped))]));
    }
    let rows =
        skills.iter().map(|skill| [skill.name.clone(), skill.source.label().into(), shorten(&skill.description, 70)]);
    let left_out = skipped.iter().map(|file| [file.path.display().to_string(), file.reason.clone()]);
    format!("{}\n{}{}", bold(&counted(skills.len(), "skill")), table(rows), section("Skipped", &table(left_out)))
}
