//! The `skill-matcher` command.

// Rust's own start-up reads /proc and maps a signal stack, which costs a prompt more than scoring it does.
#![cfg_attr(unix, no_main)]

#[cfg(unix)]
#[no_mangle]
extern "C" fn main(count: std::ffi::c_int, arguments: *const *const std::ffi::c_char) -> std::ffi::c_int {
    use std::ffi::{CStr, OsStr};
    use std::os::unix::ffi::OsStrExt;
    // SAFETY: the C runtime passes `count` strings that end in NUL and outlive `main`.
    let argument = |number| OsStr::from_bytes(unsafe { CStr::from_ptr(*arguments.add(number)) }.to_bytes()).to_owned();
    skill_matcher::commands::run((1..count as usize).map(argument).collect())
}

#[cfg(not(unix))]
fn main() {
    std::process::exit(skill_matcher::commands::run(std::env::args_os().skip(1).collect()))
}
