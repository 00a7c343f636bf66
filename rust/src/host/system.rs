//! What differs between Unix and Windows, and the few calls that `std` lacks.

pub use imp::*;

#[cfg(unix)]
mod imp {
    use std::fs::{DirBuilder, File, Metadata, OpenOptions};
    use std::io;
    use std::os::unix::fs::{DirBuilderExt, FileExt, MetadataExt, OpenOptionsExt};
    use std::os::unix::io::AsRawFd;
    use std::os::unix::process::CommandExt;
    use std::path::Path;
    use std::process::Command;
    use std::time::Duration;

    extern "C" {
        fn flock(file: i32, operation: i32) -> i32;
        fn kill(process: i32, signal: i32) -> i32;
        fn signal(signal: i32, handler: usize) -> usize;
        fn alarm(seconds: u32) -> u32;
        fn _exit(code: i32) -> !;
    }

    /// Exits with 0 after `patience`, unless this is called again.
    pub fn exit_after(patience: Duration) {
        const SIGALRM: i32 = 14;
        extern "C" fn give_up(_: i32) {
            // SAFETY: `_exit` may be called in a signal handler.
            unsafe { _exit(0) }
        }
        // SAFETY: the handler has the signature that `signal` needs.
        unsafe {
            signal(SIGALRM, give_up as extern "C" fn(i32) as usize);
            alarm(patience.as_secs() as u32);
        }
    }

    /// A closed pipe or a file-size limit then fails the write instead of killing the process.
    pub fn survive_failed_writes() {
        const SIGPIPE: i32 = 13;
        const SIGXFSZ: i32 = 25;
        const IGNORE: usize = 1;
        // SAFETY: ignoring a signal installs no code.
        unsafe {
            signal(SIGPIPE, IGNORE);
            signal(SIGXFSZ, IGNORE);
        }
    }

    pub fn private_file() -> OpenOptions {
        let mut options = OpenOptions::new();
        options.mode(0o600);
        options
    }

    pub fn create_private_folder(path: &Path) -> io::Result<()> {
        DirBuilder::new().recursive(true).mode(0o700).create(path)
    }

    pub fn read_at(file: &File, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        file.read_at(buffer, offset)
    }

    /// What changes when a file is replaced, or edited with its time put back.
    pub fn identity(metadata: &Metadata) -> [u64; 3] {
        [metadata.ino(), metadata.ctime() as u64, metadata.ctime_nsec() as u64]
    }

    /// The open lock file, or `None` if another process holds it. The system frees it when its holder dies.
    pub fn try_lock(path: &Path) -> io::Result<Option<File>> {
        const EXCLUSIVE_NOW: i32 = 2 | 4;
        let file = private_file().read(true).append(true).create(true).open(path)?;
        // SAFETY: the descriptor is open for the whole call.
        let is_refused = unsafe { flock(file.as_raw_fd(), EXCLUSIVE_NOW) } != 0;
        // A file system with no locks gives another error, and must not stop all work.
        Ok((!is_refused || io::Error::last_os_error().kind() != io::ErrorKind::WouldBlock).then_some(file))
    }

    pub fn in_own_group(command: &mut Command) -> &mut Command {
        command.process_group(0)
    }

    /// Kills a process started by `in_own_group`, and all that it started.
    pub fn kill_group(leader: u32) {
        const SIGKILL: i32 = 9;
        // SAFETY: this takes no pointers.
        unsafe { kill(-(leader as i32), SIGKILL) };
    }
}

#[cfg(windows)]
mod imp {
    use std::fs::{self, File, Metadata, OpenOptions};
    use std::io;
    use std::os::windows::fs::{FileExt, MetadataExt, OpenOptionsExt};
    use std::os::windows::process::CommandExt;
    use std::path::Path;
    use std::process::Command;
    use std::sync::atomic::{AtomicUsize, Ordering};
    use std::time::Duration;

    pub fn survive_failed_writes() {}

    pub fn exit_after(patience: Duration) {
        static LATEST: AtomicUsize = AtomicUsize::new(0);
        let own = LATEST.fetch_add(1, Ordering::Relaxed) + 1;
        // Without the thread, the host's own timeout still applies.
        let _ = std::thread::Builder::new().spawn(move || {
            std::thread::sleep(patience);
            if LATEST.load(Ordering::Relaxed) == own {
                std::process::exit(0);
            }
        });
    }

    /// Files in the user's profile are private already.
    pub fn private_file() -> OpenOptions {
        OpenOptions::new()
    }

    pub fn create_private_folder(path: &Path) -> io::Result<()> {
        fs::create_dir_all(path)
    }

    pub fn read_at(file: &File, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        file.seek_read(buffer, offset)
    }

    pub fn identity(metadata: &Metadata) -> [u64; 3] {
        [metadata.creation_time(), 0, 0]
    }

    pub fn try_lock(path: &Path) -> io::Result<Option<File>> {
        const SHARING_VIOLATION: i32 = 32;
        match OpenOptions::new().append(true).create(true).share_mode(0).open(path) {
            Err(cause) if cause.raw_os_error() == Some(SHARING_VIOLATION) => Ok(None),
            opened => opened.map(Some),
        }
    }

    pub fn in_own_group(command: &mut Command) -> &mut Command {
        const NEW_GROUP_WITHOUT_WINDOW: u32 = 0x0800_0200;
        command.creation_flags(NEW_GROUP_WITHOUT_WINDOW)
    }

    pub fn kill_group(leader: u32) {
        // It fails only when the process has already gone.
        let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &leader.to_string()]).output();
    }
}
