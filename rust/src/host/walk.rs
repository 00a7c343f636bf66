//! Finds the files that could be skills in `skills/` and `commands/` folders, without opening them.

use super::files::{self, Inputs, Stamp};
use super::skill_file;
use crate::format::hash::{Map, Set};
use std::ffi::OsString;
use std::fs::{self, FileType};
use std::path::{Path, PathBuf};
use std::time::{Instant, SystemTime};

/// Real command folders nest two or three deep.
const MAX_DEPTH: usize = 16;
/// Each watched folder costs a prompt one `stat`. In the rest, a new skill waits for the host's report.
const MAX_WATCHED_INNER: usize = 24;
/// Claude Code loads no larger skill from a `skills` folder outside a plugin.
const MAX_SKILL_BYTES: u64 = 1_000_000;
/// A library this small is always finished, however busy the machine.
pub const SMALL_LIBRARY: usize = 400;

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
    /// Left out by a setting that someone chose, not by a mistake.
    pub is_intended: bool,
}

/// Why a file is left out.
pub struct Refusal {
    reason: String,
    fix: &'static str,
    is_intended: bool,
}

pub fn mistake(reason: impl Into<String>, fix: &'static str) -> Refusal {
    Refusal { reason: reason.into(), fix, is_intended: false }
}

pub fn choice(reason: impl Into<String>, fix: &'static str) -> Refusal {
    Refusal { is_intended: true, ..mistake(reason, fix) }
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
    inner_folders: usize,
    now: SystemTime,
    deadline: Option<Instant>,
}

fn sorted_entries(folder: &Path) -> Vec<(String, Option<FileType>)> {
    let named =
        files::entries(folder).map(|entry| (entry.file_name().to_string_lossy().into_owned(), entry.file_type().ok()));
    let mut entries: Vec<_> = named.collect();
    entries.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    entries
}

/// The name of a plugin's skill in a folder called `folder`.
pub fn plugin_skill_name(folder: &str) -> String {
    let kept = |unit: u16| u8::try_from(unit).ok().filter(|byte| byte.is_ascii_alphanumeric() || *byte == b'_');
    folder.encode_utf16().map(|unit| kept(unit).map_or('-', char::from)).collect()
}

impl<'a> Walk<'a> {
    pub fn new(trusted: &'a KnownFiles, deadline: Option<Instant>) -> Walk<'a> {
        Walk {
            inputs: Inputs::default(),
            found: Vec::new(),
            skipped: Vec::new(),
            plugin_folders: Vec::new(),
            trusted,
            real_paths: Set::default(),
            inner_folders: 0,
            now: SystemTime::now(),
            deadline,
        }
    }

    /// Whether to give up. What was found by then is not the whole library.
    pub fn is_late(&self) -> bool {
        self.found.len() > SMALL_LIBRARY && self.deadline.is_some_and(|deadline| Instant::now() > deadline)
    }

    pub fn skip(&mut self, name: &str, path: &Path, Refusal { reason, fix, is_intended }: Refusal) {
        self.skipped.push(Skipped { name: name.to_owned(), path: path.to_owned(), reason, fix, is_intended });
    }

    /// False if this file or folder was met before. Two plugins may ship the same one, and each lists it.
    fn is_new(&mut self, real: PathBuf, owner: Owner) -> bool {
        let mut key = real.into_os_string();
        key.push(owner.prefix.split(':').next().filter(|_| owner.source == Source::Plugin).unwrap_or(""));
        self.real_paths.insert(key)
    }

    /// The path of a folder with no links in it, unless it has been walked.
    fn enter(&mut self, folder: &Path, owner: Owner) -> Option<PathBuf> {
        fs::canonicalize(folder).ok().filter(|real| self.is_new(real.clone(), owner))
    }

    /// Each `folder/NAME/SKILL.md`.
    pub fn skills(&mut self, folder: &Path, owner: Owner) {
        let Some(real_folder) = self.enter(folder, owner) else { return };
        for (name, kind) in sorted_entries(folder) {
            let own = folder.join(&name);
            if self.is_late() {
                return;
            } else if kind.is_some_and(|kind| kind.is_file() || kind.is_symlink() && own.is_file()) {
                if name.ends_with(".md") && name != "README.md" {
                    self.skip("", &own, mistake("a loose file is not a skill", "move it to NAME/SKILL.md"));
                }
            } else if name.eq_ignore_ascii_case("synced") && owner.source != Source::Plugin {
                // Claude Code keeps an account's skills below it; the listing names those.
                if own.join("SKILL.md").exists() {
                    self.skip("", &own, mistake("the folder name `synced` is reserved", "rename the folder"));
                }
            } else {
                let real = kind.is_some_and(|kind| kind.is_dir()).then(|| real_folder.join(&name).join("SKILL.md"));
                self.skill(&name, own, real, owner);
            }
        }
    }

    fn skill(&mut self, folder_name: &str, folder: PathBuf, real: Option<PathBuf>, owner: Owner) {
        let name = match owner.source {
            Source::Plugin => [owner.prefix, &plugin_skill_name(folder_name)].concat(),
            _ => [owner.prefix, folder_name].concat(),
        };
        let (path, source, naming) = (folder.join("SKILL.md"), owner.source, Naming::Skill);
        if let Some(known) = self.trusted.get(path.as_os_str()).filter(|known| known.is_plain && real.is_some()) {
            if real.is_some_and(|real| self.is_new(real, owner)) {
                self.found.push(Found { name, path, source, naming, stamp: known.stamp, is_plain: true });
            }
        } else if source == Source::Personal && folder.join(".claude-plugin/plugin.json").is_file() {
            self.add(name, path, None, owner, naming);
            self.plugin_folders.push(folder);
        } else if !self.add(name.clone(), path, real, owner, naming) && !folder_name.starts_with('.') {
            self.empty_folder(&name, &folder);
        }
    }

    /// Watches a folder of a kind that grows with the library, while there is room.
    pub fn watch_inner(&mut self, folder: &Path) {
        self.inner_folders += 1;
        if self.inner_folders <= MAX_WATCHED_INNER {
            self.inputs.watch(folder);
        }
    }

    fn empty_folder(&mut self, name: &str, folder: &Path) {
        self.watch_inner(folder);
        let refusal = if name.contains('\u{fffd}') {
            mistake("its name is not UTF-8", "rename the folder")
        } else if folder.is_dir() {
            mistake("it holds no readable SKILL.md", "put SKILL.md, in capitals, directly in the folder")
        } else {
            mistake("it is no folder, nor a link to one", "mend it, or delete it")
        };
        self.skip(name, folder, refusal);
    }

    /// Each `.md` file at any depth. A `SKILL.md` is named after its folder, and hides the files beside it.
    pub fn commands(&mut self, folder: &Path, owner: Owner, depth: usize) {
        if depth > MAX_DEPTH || self.enter(folder, owner).is_none() {
            return;
        }
        let (entries, is_in_plugin) = (sorted_entries(folder), owner.source == Source::Plugin);
        let is_skill = |name: &str| name.eq_ignore_ascii_case("SKILL.md") && name.ends_with(".md");
        let skill = entries.iter().find(|(name, _)| is_skill(name));
        if let Some((file, _)) = skill {
            let name = if depth == 0 { [owner.prefix, "commands"].concat() } else { owner.prefix.into() };
            self.add(name.trim_end_matches(':').into(), folder.join(file), None, owner, Naming::Command);
        }
        for (name, _) in entries.iter().filter(|_| skill.is_none() || !is_in_plugin) {
            let (path, full_name) = (folder.join(name), [owner.prefix, name].concat());
            if self.is_late() {
                return;
            } else if path.is_dir() && name != "node_modules" {
                self.watch_inner(&path);
                self.commands(&path, Owner { prefix: &(full_name + ":"), ..owner }, depth + 1);
            } else if let Some(name) = full_name.strip_suffix(".md").filter(|_| skill.is_none()) {
                self.add(name.to_owned(), path, None, owner, Naming::Command);
            }
        }
    }

    /// Notes one file, unless a link has led to it before. False if there is no such file.
    /// `real` is its path with no links, if the caller knows that its folders hold none.
    pub fn add(&mut self, name: String, path: PathBuf, real: Option<PathBuf>, owner: Owner, naming: Naming) -> bool {
        let Ok(own) = fs::symlink_metadata(&path) else { return false };
        let is_plain = real.is_some() && own.is_file();
        let target = if own.is_symlink() { fs::metadata(&path).ok() } else { Some(own) };
        let Some(metadata) = target.filter(|file| file.is_file()) else { return false };
        let real = real.filter(|_| is_plain).or_else(|| fs::canonicalize(&path).ok()).unwrap_or_else(|| path.clone());
        let is_own_skill = naming == Naming::Skill && owner.source != Source::Plugin;
        if metadata.len() > if is_own_skill { MAX_SKILL_BYTES } else { skill_file::MAX_BYTES } {
            self.skip(&name, &path, mistake("it is larger than 1 MB", "move the long parts to files beside it"));
        } else if self.is_new(real, owner) {
            let stamp = files::settled_stamp(&metadata, self.now);
            self.found.push(Found { name, path, source: owner.source, naming, stamp, is_plain });
        } else if self.found.last().map_or(true, |last| last.path != path) {
            self.skip(&name, &path, choice("it is the same file as a skill already loaded", "delete one of the links"));
        }
        true
    }
}
