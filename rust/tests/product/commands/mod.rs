//! The commands that a person types.

mod correcting;
mod formats;
mod learn;
mod query;
mod self_test;
mod settings;
mod stats;
mod usage;

use crate::home::Home;
use crate::hooks::client::assert_has;

/// The command must exit 1, with `cause` on standard error.
#[track_caller]
fn fails(home: &Home, arguments: &[&str], cause: &str) {
    let run = home.run(arguments);
    assert_eq!((run.code, &*run.out), (Some(1), ""), "{arguments:?}");
    assert_has(&run.err, cause);
}
