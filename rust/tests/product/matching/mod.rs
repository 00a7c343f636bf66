//! Which skills a prompt draws, and why.

mod kinds;
mod stacks;
mod voices;
