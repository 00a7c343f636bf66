//! The command line itself.

use super::fails;
use crate::home::Home;
use crate::hooks::client::assert_has;

#[test]
fn a_bare_call_prints_help_and_the_manual_covers_every_flag_in_it() {
    let home = Home::empty();
    let help = home.ok(&[]);
    for arguments in [&["--help"][..], &["-h"], &["--stats", "--help"]] {
        assert_eq!(home.ok(arguments), help);
    }
    assert_has(&help, "--query TEXT");
    for flag in help.split([' ', ',', '(', ')', '\n']).filter(|word| word.starts_with("--")) {
        assert_has(include_str!("../../../docs/commands.md"), &format!("`{flag}"));
    }
    assert_eq!(home.ok(&["--version"]), format!("skill-matcher {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn a_misuse_names_its_cause() {
    let home = Home::with_library();
    for (arguments, cause) in [
        ("--frobnicate", "unknown flag --frobnicate; see skill-matcher --help"),
        ("--\u{1b}[2J", "unknown flag -- [2J"),
        ("stats", "unexpected argument \"stats\""),
        ("--query fix my tests", "in quotes"),
        ("--query", "--query needs a value"),
        ("--query --json", "--query needs a value"),
        ("--stats=7", "--stats takes no value"),
        ("--list --stats", "--list and --stats cannot be combined"),
        ("--test --json", "--json goes only with --query or --list or --stats"),
        ("--json", "--json goes only with"),
        ("--list --since 7", "--since goes only with --stats"),
        ("--stats --since week", "--since needs a number from 1 to 36500, not \"week\""),
        ("--query x --top 0", "--top needs a number from 1 to 200"),
        ("--query x --min-probability NaN", "--min-probability needs a number from 0 to 1"),
        ("--list --skills nowhere", "give --skills a folder"),
        ("--query x --skill nothing", "no skill is called \"nothing\""),
        ("--teach x", "add --skill NAME, or --skill none"),
        ("--teach= --skill tdd", "1 to 10000 bytes"),
        ("--teach /tdd --skill tdd", "never scored"),
        ("--teach x --skill nothing", "--list shows the names"),
        ("--mute nothing", "--list shows the names"),
        ("--mute nothing:*", "--list shows the names"),
    ] {
        fails(&home, &arguments.split(' ').collect::<Vec<_>>(), cause);
    }
    assert!(!home.data.join("taught.tsv").exists() && !home.data.join("settings.json").exists());
}

#[test]
fn a_misused_hook_never_blocks_the_prompt() {
    for arguments in [&["--hook", "--from-a-later-version"][..], &["--skills", "nowhere", "--hook"]] {
        let run = Home::empty().run(arguments);
        assert_eq!((run.code, &*run.out), (Some(0), ""));
    }
}
