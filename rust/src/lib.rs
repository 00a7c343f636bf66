//! skill-matcher's parts, in the order that a prompt travels. Each imports only from those before it.
//!
//! This library serves the binary, its tests and the fitting tool. It is not a public interface.

macro_rules! knob {
    ($name:literal, $default:expr) => {{
        static V: std::sync::OnceLock<f32> = std::sync::OnceLock::new();
        *V.get_or_init(|| std::env::var($name).ok().and_then(|v| v.parse().ok()).unwrap_or($default))
    }};
}
pub mod format;

pub mod text;

pub mod rank;

pub mod host;

pub mod store;

pub mod respond;

pub mod commands;
