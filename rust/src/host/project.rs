//! The languages and frameworks that the project's manifests show.

use super::files;
use super::paths::Paths;
use crate::rank::stack;
use crate::text::is_among;
use std::path::Path;

/// A folder with more entries than this is no project's root.
const MAX_ENTRIES: usize = 400;
const MAX_MANIFEST_BYTES: u64 = 32 << 10;
/// Where a repository with several parts usually keeps their manifests.
const PART_FOLDERS: &str = "frontend backend client server web app api mobile";

pub fn stacks(paths: &Paths) -> u64 {
    let (mut names, mut manifests) = (Vec::new(), String::new());
    for folder in paths.project_folders() {
        read_folder(&folder, true, &mut names, &mut manifests);
        match stack::of_project(&names, &manifests) {
            0 => names.clear(),
            stacks => return stacks,
        }
    }
    0
}

fn read_folder(folder: &Path, is_top: bool, names: &mut Vec<String>, manifests: &mut String) {
    for entry in files::entries(folder).take(MAX_ENTRIES) {
        let name = entry.file_name().to_string_lossy().into_owned();
        if is_among(&name, stack::DEPENDENCY_FILES) {
            manifests.extend([
                &files::into_text(files::read_start(&entry.path(), MAX_MANIFEST_BYTES).unwrap_or_default()),
                "\n",
            ]);
        } else if is_top && is_among(&name, PART_FOLDERS) {
            read_folder(&entry.path(), false, names, manifests);
        }
        names.push(name);
    }
}
