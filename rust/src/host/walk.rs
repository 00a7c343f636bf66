//! Finds the files that could be skills in `skills/` and `commands/` folders, without opening them.

use super::files::{self, Inputs, Stamp};
use crate::format::hash::{Map, Set};
use std::ffi::OsString;
use std::fs::{self, FileType};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Real command folders nest two or three deep.
const MAX_DEPTH: usize = 16;
/// Folders that have no `SKILL.md` yet. Each costs a prompt one `stat`.
const MAX_WATCHED_EMPTY: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Source {
    Personal,
    Project,
    Plugin,
    Managed,
    Bundled,
}

impl Source {
    pub fn label(self) -> &'static str {
        ["personal", "project", "plugin", "managed", "bundled"][self as usize]
    }
}

/// Whose folder is being walked.
#[derive(Clone, Copy)]
pub struct Owner<'a> {
    pub source: Source,
    /// `plugin:`, or "".
    pub prefix: &'a str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Naming {
    /// The frontmatter's `name` is an alias.
    Skill,
    /// It is ignored.
    Command,
    /// It replaces the folder's name.
    PluginRoot,
}

pub struct Found {
    pub name: String,
    pub path: PathBuf,
    pub source: Source,
    pub naming: Naming,
    pub stamp: Stamp,
    /// Neither linked nor a plugin's folder, so its path alone shows that it is still there.
    pub is_plain: bool,
}

pub struct Skipped {
    pub name: String,
    pub path: PathBuf,
    pub reason: String,
    pub fix: &'static str,
}

/// What an earlier discovery learned of an invocable file.
#[derive(Clone, Default)]
pub struct Known {
    pub stamp: Stamp,
    pub alias: String,
    pub is_plain: bool,
}

/// By path.
pub type KnownFiles = Map<OsString, Known>;

pub struct Walk<'a> {
    pub inputs: Inputs,
    pub found: Vec<Found>,
    pub skipped: Vec<Skipped>,
    /// Skill folders that hold a plugin manifest.
    pub plugin_folders: Vec<PathBuf>,
    /// Files to take as unchanged without looking.
    trusted: &'a KnownFiles,
    real_paths: Set<OsString>,
    empty_folders: usize,
    now: SystemTime,
}

fn sorted_entries(folder: &Path) -> Vec<(String, Option<FileType>)> {
    let named =
        files::entries(folder).map(|entry| (entry.file_name().to_string_lossy().into_owned(), entry.file_type().ok()));
    let mut entries: Vec<_> = named.collect();
    entries.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    entries
}

impl<'a> Walk<'a> {
    pub fn new(trusted: &'a KnownFiles) -> Walk<'a> {
        Walk {
            inputs: Inputs::default(),
            found: Vec::new(),
            skipped: Vec::new(),
            plugin_folders: Vec::new(),
            trusted,
            real_paths: Set::default(),
            empty_folders: 0,
            now: SystemTime::now(),
        }
    }

    pub fn skip(&mut self, name: &str, path: &Path, reason: String, fix: &'static str) {
        self.skipped.push(Skipped { name: name.to_owned(), path: path.to_owned(), reason, fix });
    }

    /// Each `folder/NAME/SKILL.md`.
    pub fn skills(&mut self, folder: &Path, owner: Owner) {
        let Ok(real_folder) = fs::canonicalize(folder) else { return };
        for (name, kind) in sorted_entries(folder) {
            let (own, full_name) = (folder.join(&name), [owner.prefix, &name].concat());
            if kind.is_some_and(|kind| kind.is_file()) {
                if name.ends_with(".md") && name != "README.md" {
                    self.skip("", &own, "a loose file is not a skill".into(), "move it to NAME/SKILL.md");
                }
                continue;
            } else if name == "synced" && owner.source == Source::Personal {
                self.skip("", &own, "the folder name `synced` is reserved".into(), "rename the folder");
                continue;
            }
            let (path, is_linked) = (own.join("SKILL.md"), !kind.is_some_and(|kind| kind.is_dir()));
            let real = (!is_linked).then(|| real_folder.join(&name).join("SKILL.md"));
            if let Some(known) = self.trusted.get(path.as_os_str()).filter(|known| known.is_plain && !is_linked) {
                if real.is_some_and(|real| self.real_paths.insert(real.into())) {
                    self.found.push(Found {
                        name: full_name,
                        path,
                        source: owner.source,
                        naming: Naming::Skill,
                        stamp: known.stamp,
                        is_plain: true,
                    });
                }
                continue;
            }
            let is_plugin = owner.source != Source::Plugin && own.join(".claude-plugin/plugin.json").is_file();
            if self.add(full_name.clone(), path, real, owner, Naming::Skill) {
                self.found.last_mut().into_iter().for_each(|found| found.is_plain &= !is_plugin);
            } else if !is_plugin {
                self.empty_folder(&full_name, &own);
            }
            self.plugin_folders.extend(is_plugin.then_some(own));
        }
    }

    fn empty_folder(&mut self, name: &str, folder: &Path) {
        if !folder.is_dir() {
            return self.skip(name, folder, "the link leads to no folder".into(), "mend the link, or delete it");
        }
        self.empty_folders += 1;
        if self.empty_folders <= MAX_WATCHED_EMPTY {
            self.inputs.watch(folder);
        }
        self.skip(
            name,
            folder,
            "it holds no readable SKILL.md".into(),
            "put SKILL.md, in capitals, directly in this folder",
        );
    }

    /// Each `.md` file at any depth. A folder with a `SKILL.md` is one command.
    pub fn commands(&mut self, folder: &Path, owner: Owner, depth: usize) {
        let is_new = |walk: &mut Self| fs::canonicalize(folder).is_ok_and(|real| walk.real_paths.insert(real.into()));
        if depth > MAX_DEPTH || !is_new(self) {
            return;
        }
        for (name, _) in sorted_entries(folder) {
            let (path, full_name) = (folder.join(&name), [owner.prefix, &name].concat());
            if path.is_dir() {
                if !self.add(full_name.clone(), path.join("SKILL.md"), None, owner, Naming::Command) {
                    self.inputs.watch(&path);
                    self.commands(&path, Owner { prefix: &(full_name + ":"), ..owner }, depth + 1);
                }
            } else if let Some(name) = full_name.strip_suffix(".md") {
                self.add(name.to_owned(), path, None, owner, Naming::Command);
            }
        }
    }

    /// Notes one file, unless a link has led to it before. False if there is no such file.
    /// `real` is its path with no links, if the caller knows that its folders hold none.
    pub fn add(&mut self, name: String, path: PathBuf, real: Option<PathBuf>, owner: Owner, naming: Naming) -> bool {
        let Ok(own) = fs::symlink_metadata(&path) else { return false };
        let is_plain = real.is_some() && own.is_file();
        let Some(metadata) =
            (if own.is_symlink() { fs::metadata(&path).ok() } else { Some(own) }).filter(|file| file.is_file())
        else {
            return false;
        };
        let real = real.filter(|_| is_plain).or_else(|| fs::canonicalize(&path).ok()).unwrap_or_else(|| path.clone());
        // Two plugins may ship the same folder, and each lists it.
        let mut key = real.into_os_string();
        key.push(if owner.source == Source::Plugin { owner.prefix } else { "" });
        if self.real_paths.insert(key) {
            let stamp = files::settled_stamp(&metadata, self.now);
            self.found.push(Found { name, path, source: owner.source, naming, stamp, is_plain });
        } else if self.found.iter().rev().take(1).all(|last| last.path != path) {
            self.skip(&name, &path, "it is the same file as a skill already loaded".into(), "delete one of the links");
        }
        true
    }
}
