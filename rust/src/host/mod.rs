//! Claude Code's side: its folders, settings, skills, hook events and transcripts. This only reads.

pub mod discovery;
pub mod event;
mod fileless;
pub mod files;
pub mod listing;
pub mod paths;
pub mod plugins;
pub mod project;
pub mod settings;
pub mod skill_file;
pub mod system;
pub mod transcript;
pub mod walk;
