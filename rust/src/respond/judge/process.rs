//! Runs a judge. Whatever happens, it and all that it started are gone when `Running` is dropped.

use crate::host::paths::JUDGING;
use crate::host::{files, system};
use std::io::{Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

const MAX_ANSWER_BYTES: usize = 1 << 20;
const TIMED_OUT: &str = "it gave no answer within judge_timeout_ms";

pub struct Running {
    child: Child,
    guard: Option<Child>,
    output: Receiver<Vec<u8>>,
}

impl Running {
    /// It runs in `folder`, never the project, whose files must not steer it.
    pub fn start(command: &[String], folder: &Path, question: String) -> Result<Running, String> {
        let cannot_start = |cause| format!("it could not be started: {cause}");
        let mut judge = Command::new(&command[0]);
        judge.args(&command[1..]).current_dir(folder).env(JUDGING, "1");
        judge.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let (sender, output) = mpsc::channel();
        let child = system::in_own_group(&mut judge).spawn().map_err(cannot_start)?;
        let mut running = Running { guard: guard(&child), child, output };
        let (stdin, stdout) = (running.child.stdin.take(), running.child.stdout.take());
        // A judge may answer without reading it all, and a broken read leaves an answer that does not parse.
        let write = move || stdin.map(|mut stdin| stdin.write_all(question.as_bytes()));
        let read = move || {
            let mut bytes = Vec::new();
            let _ = stdout.map(|stdout| stdout.take(MAX_ANSWER_BYTES as u64 + 1).read_to_end(&mut bytes));
            sender.send(bytes)
        };
        thread::Builder::new().spawn(write).and_then(|_| thread::Builder::new().spawn(read)).map_err(cannot_start)?;
        Ok(running)
    }

    pub fn finish(mut self, deadline: Instant) -> Result<String, String> {
        let mut answer = None;
        while Instant::now() < deadline {
            answer = answer.or_else(|| self.output.try_recv().ok());
            let status = self.child.try_wait().map_err(|cause| format!("it could not be waited for: {cause}"))?;
            match (status, &mut answer) {
                (_, Some(bytes)) if bytes.len() > MAX_ANSWER_BYTES => return Err("it wrote more than 1 MB".into()),
                (Some(status), Some(_)) if !status.success() => return Err(format!("it failed with {status}")),
                (Some(_), Some(bytes)) => return Ok(files::into_text(std::mem::take(bytes))),
                // Something that it left running may hold the pipe open.
                (Some(_), None) => system::kill_group(self.child.id()),
                (None, _) => {}
            }
            thread::sleep(Duration::from_millis(1));
        }
        Err(TIMED_OUT.into())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        system::kill_group(self.child.id());
        // These fail only if it has gone already.
        for process in [&mut self.child].into_iter().chain(&mut self.guard) {
            let _ = process.kill();
            let _ = process.wait();
        }
    }
}

/// A shell in the judge's group that ends the group when its input closes, as it does if we are killed.
#[cfg(unix)]
fn guard(judge: &Child) -> Option<Child> {
    use std::os::unix::process::CommandExt;
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", "read line; kill -s KILL 0"]).process_group(judge.id() as i32);
    shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()
}

#[cfg(not(unix))]
fn guard(_: &Child) -> Option<Child> {
    None
}
