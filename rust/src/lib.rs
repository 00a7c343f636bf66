//! skill-matcher's parts, in the order that a prompt travels. Each imports only from those before it.
//!
//! This library serves the binary, its tests and the fitting tool. It is not a public interface.

pub mod format;

pub mod text;

pub mod rank;

pub mod host;

pub mod store;

pub mod respond;

pub mod commands;
