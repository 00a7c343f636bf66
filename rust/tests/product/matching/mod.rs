//! Which skills a prompt draws, and why.

mod kinds;
mod lessons;
mod stacks;
mod voices;
