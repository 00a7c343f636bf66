//! A scratch plugin folder with the real `build.sh`, a tiny source tree and a fake cargo.

use super::{commands_for, repository};
use crate::home::{finish, json, write, Home, Run};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

/// All that `build.sh` and the fake cargo may run. The machine's own cargo stays out of reach.
const TOOLS: &str =
    "sh cat chmod cksum cmp cp dirname env find grep ls mkdir mv printf ps rm sed sleep sort tail touch tr uname";

pub struct Checkout {
    pub home: Home,
    pub root: PathBuf,
}

#[track_caller]
pub fn wait_until(is_done: impl Fn() -> bool) {
    let naps = (0..6000).take_while(|_| !is_done()).map(|_| thread::sleep(Duration::from_millis(10))).count();
    assert!(naps < 6000, "it never happened");
}

impl Checkout {
    pub fn without_cargo() -> Checkout {
        let home = Home::empty();
        let checkout = Checkout { root: home.root.join("the plugin"), home };
        let tools = checkout.home.root.join("tools");
        fs::create_dir_all(&tools).unwrap();
        fs::create_dir_all(checkout.fake("")).unwrap();
        let path = env::var_os("PATH").unwrap();
        for tool in TOOLS.split(' ') {
            if let Some(real) = env::split_paths(&path).map(|folder| folder.join(tool)).find(|real| real.exists()) {
                symlink(real, tools.join(tool)).unwrap();
            }
        }
        write(&checkout.root.join("build.sh"), fs::read(repository().join("build.sh")).unwrap());
        for file in ["Cargo.toml", "Cargo.lock", "build.rs", "src/main.rs"] {
            checkout.edit(file, "one");
        }
        checkout
    }

    pub fn new() -> Checkout {
        let checkout = Checkout::without_cargo();
        checkout.add_cargo("tools", "1.75.0");
        checkout
    }

    /// `folder` is below the home; `tools` is the one on PATH.
    pub fn add_cargo(&self, folder: &str, version: &str) {
        let folder = self.home.root.join(folder);
        write(&folder.join("version"), version);
        symlink(repository().join("rust/tests/product/plugin/fake-cargo.sh"), folder.join("cargo")).unwrap();
    }

    pub fn edit(&self, file: &str, text: &str) {
        write(&self.root.join("rust").join(file), text);
    }

    /// One of the files through which the fake cargo is steered and watched.
    pub fn fake(&self, name: &str) -> PathBuf {
        self.home.root.join("fake").join(name)
    }

    /// How each build so far was to be linked.
    pub fn builds(&self) -> Vec<String> {
        fs::read_to_string(self.fake("builds")).unwrap_or_default().lines().map(str::to_owned).collect()
    }

    pub fn binary(&self) -> PathBuf {
        self.home.cache.join("bin/skill-matcher")
    }

    /// The source from which the active binary was built.
    pub fn serving(&self) -> String {
        finish(&mut self.home.program(self.binary()), b"").out.trim().to_owned()
    }

    pub fn shell(&self) -> Command {
        let mut shell = self.home.program(self.home.root.join("tools/sh"));
        shell.env("PATH", self.home.root.join("tools")).env("CLAUDE_PLUGIN_ROOT", &self.root);
        shell
    }

    pub fn script(&self) -> Command {
        let mut shell = self.shell();
        shell.arg(self.root.join("build.sh"));
        shell
    }

    pub fn run(&self) -> Run {
        finish(&mut self.script(), b"")
    }

    pub fn spawn(&self) -> Child {
        self.script().stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    }

    /// A first build, which stays inside cargo until it is released.
    pub fn held_build(&self) -> Child {
        write(&self.fake("hold"), "");
        let build = self.spawn();
        wait_until(|| !self.builds().is_empty());
        build
    }

    pub fn release(&self) {
        fs::remove_file(self.fake("hold")).unwrap();
    }

    /// A build by hand that must succeed.
    #[track_caller]
    pub fn build(&self) {
        let run = self.run();
        assert_eq!((run.code, run.out.lines().last()), (Some(0), self.binary().to_str()), "{}", run.err);
    }

    /// Runs SessionStart's build command, and gives what the user is told.
    #[track_caller]
    pub fn start_session(&self, variables: &[(&str, &Path)]) -> String {
        let mut shell = self.shell();
        let run = finish(shell.arg("-c").arg(&commands_for("SessionStart")[0]).envs(variables.iter().copied()), b"{}");
        assert_eq!((run.code, run.err.as_str()), (Some(0), ""));
        if run.out.is_empty() {
            return run.out;
        }
        json(&run.out).get("systemMessage").text().expect("other output would reach the model").to_owned()
    }
}
