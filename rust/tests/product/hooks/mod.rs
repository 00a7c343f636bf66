//! The hook, as Claude Code drives it.

pub mod client;

mod catalog;
mod conversation;
mod faults;
mod hint;
mod inject;
#[cfg(unix)]
mod judge;
mod learning;
mod log;
#[cfg(unix)]
mod races;
