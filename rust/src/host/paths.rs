//! Where things are. The only module that reads the environment.

use super::files;
use std::env;
use std::path::PathBuf;

/// Set for a judge, so that one which is itself Claude Code does not set off our hooks.
pub const JUDGING: &str = "SKILL_MATCHER_JUDGING";

const MANAGED: &str = if cfg!(windows) {
    r"C:\Program Files\ClaudeCode"
} else if cfg!(target_os = "macos") {
    "/Library/Application Support/ClaudeCode"
} else {
    "/etc/claude-code"
};

pub struct Paths {
    pub home: PathBuf,
    /// Claude Code's own folder.
    pub config: PathBuf,
    pub managed: PathBuf,
    pub project: PathBuf,
    /// Ours, and disposable.
    pub cache: PathBuf,
    /// Ours, and the user's to keep.
    pub data: PathBuf,
    /// `--skills DIR`: the whole library, in place of Claude Code's.
    pub only_skills: Option<PathBuf>,
}

fn variable(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

impl Paths {
    pub fn from_environment(only_skills: Option<PathBuf>) -> Result<Paths, String> {
        let absolute =
            |path: PathBuf| if path.has_root() { path } else { env::current_dir().unwrap_or_default().join(path) };
        let home = variable("HOME").or_else(|| variable("USERPROFILE"));
        let in_home = |name: &str, folder: &str| {
            let found = variable(name).or_else(|| Some(home.as_ref()?.join(folder)));
            found.map(absolute).ok_or_else(|| format!("cannot tell where your files are: set HOME or {name}"))
        };
        let config = in_home("CLAUDE_CONFIG_DIR", ".claude")?;
        Ok(Paths {
            cache: in_home("XDG_CACHE_HOME", ".cache")?.join("skill-matcher"),
            data: config.join("skill-matcher"),
            config,
            managed: variable("SKILL_MATCHER_MANAGED_DIR").unwrap_or_else(|| MANAGED.into()),
            project: absolute(variable("CLAUDE_PROJECT_DIR").unwrap_or_default()).components().collect(),
            only_skills: only_skills.map(absolute),
            home: home.unwrap_or_default(),
        })
    }

    /// The project, then each parent up to the repository's root or, with none, to just below home.
    pub fn project_folders(&self) -> Vec<PathBuf> {
        let mut folders = Vec::new();
        for folder in self.project.ancestors().take_while(|folder| *folder != self.home) {
            folders.push(folder.to_owned());
            if folder.join(".git").exists() {
                break;
            }
        }
        folders
    }

    /// The root of the repository that holds the project.
    pub fn repository(&self) -> Option<PathBuf> {
        self.project_folders().pop().filter(|root| root.join(".git").exists())
    }

    /// The checkout that the project is a git worktree of, if it is one.
    pub fn main_checkout(&self) -> Option<PathBuf> {
        let root = self.repository()?;
        let pointer = files::read_text(&root.join(".git")).ok()?;
        let own = root.join(pointer.strip_prefix("gitdir:")?.trim());
        let common = own.parent().filter(|parent| parent.ends_with(".git/worktrees"))?;
        Some(common.parent()?.parent()?.to_owned())
    }

    /// Where `build.sh` would find cargo.
    pub fn cargo(&self) -> Option<PathBuf> {
        let on_path: Vec<PathBuf> = env::split_paths(&variable("PATH").unwrap_or_default()).collect();
        let installed =
            [variable("CARGO_HOME"), Some(self.home.join(".cargo"))].into_iter().flatten().map(|home| home.join("bin"));
        let name = format!("cargo{}", env::consts::EXE_SUFFIX);
        on_path.into_iter().chain(installed).map(|folder| folder.join(&name)).find(|path| path.is_file())
    }
}

pub fn is_judging() -> bool {
    variable(JUDGING).is_some()
}

/// The session whose Bash tool ran this command.
pub fn session() -> Option<String> {
    env::var("CLAUDE_CODE_SESSION_ID").ok()
}

/// The characters that the user has allowed the host's listing.
pub fn listing_budget() -> Option<usize> {
    env::var("SLASH_COMMAND_TOOL_CHAR_BUDGET").ok()?.parse().ok()
}

pub fn allows_colour() -> bool {
    variable("NO_COLOR").is_none() && variable("TERM").map_or(true, |term| term.as_os_str() != "dumb")
}
