//! Tests that drive the real binary in a scratch home.

mod home;

mod commands;
mod hooks;
mod library;
mod matching;
mod plugin;
