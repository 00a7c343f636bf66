//! `build.sh`, run by hand.

use super::checkout::Checkout;
use super::names_in;
use crate::home::{finish, write, Run};
use std::fs;
use std::os::unix::fs::PermissionsExt;

#[track_caller]
fn check_failure(run: Run, expected: &[&str]) {
    assert_eq!((run.code, run.out.as_str()), (Some(1), ""));
    for part in expected {
        assert!(run.err.contains(part), "{part:?} is not in {:?}", run.err);
    }
}

#[test]
fn only_a_change_of_content_that_the_build_uses_rebuilds() {
    let checkout = Checkout::new();
    checkout.build();
    for (file, text, builds) in [
        ("src/main.rs", "one", 1),
        ("docs/install.md", "two", 1),
        ("src/.DS_Store", "two", 1),
        ("src/main.rs", "two", 2),
        ("src/data/new words.txt", "two", 3),
        ("build.rs", "two", 4),
        ("Cargo.toml", "two", 5),
        ("Cargo.lock", "two", 6),
    ] {
        checkout.edit(file, text);
        checkout.build();
        assert_eq!(checkout.builds().len(), builds, "after writing {text:?} to {file}");
    }
}

#[test]
fn a_copy_in_another_folder_needs_no_build() {
    let mut checkout = Checkout::new();
    checkout.build();
    let moved = checkout.home.root.join("version 2");
    fs::rename(&checkout.root, &moved).unwrap();
    checkout.root = moved;
    checkout.build();
    assert_eq!(checkout.builds().len(), 1);
}

#[test]
fn two_versions_do_not_rebuild_in_turns() {
    let checkout = Checkout::new();
    for source in ["one", "two", "one", "two"] {
        checkout.edit("src/main.rs", source);
        checkout.build();
        assert_eq!(checkout.serving(), source);
    }
    assert_eq!(checkout.builds().len(), 2);
}

#[test]
fn the_cache_is_private_and_stays_small() {
    let checkout = Checkout::new();
    let cache = &checkout.home.cache;
    fs::create_dir_all(cache).unwrap();
    for version in 0..7 {
        checkout.edit("src/main.rs", &version.to_string());
        checkout.build();
    }
    assert_eq!((names_in(&cache.join("builds")).len(), names_in(&cache.join("work")).len()), (4, 0));
    assert_eq!(fs::metadata(cache).unwrap().permissions().mode() & 0o777, 0o700);
}

#[test]
fn a_damaged_binary_is_replaced() {
    let checkout = Checkout::new();
    checkout.build();
    write(&checkout.binary(), "");
    checkout.build();
    assert_eq!((checkout.serving().as_str(), checkout.builds().len()), ("one", 1));

    let builds = checkout.home.cache.join("builds");
    write(&builds.join(&names_in(&builds)[0]).join("skill-matcher"), "");
    checkout.build();
    assert_eq!((checkout.serving().as_str(), checkout.builds().len()), ("one", 2));
}

#[test]
fn the_users_project_has_no_say() {
    let checkout = Checkout::new();
    let names = "CARGO_BUILD_TARGET CARGO_HOME CARGO_PROFILE_RELEASE_LTO RUSTFLAGS RUSTC_WRAPPER RUSTUP_TOOLCHAIN";
    let mut script = checkout.script();
    script.envs(names.split(' ').map(|name| (name, "from-the-project"))).env("RUSTUP_HOME", "/toolchains");
    assert_eq!(finish(&mut script, b"").code, Some(0));
    let request = fs::read_to_string(checkout.fake("request")).unwrap();
    for part in ["in /: ", " --offline ", " --locked ", "\nRUSTUP_HOME=/toolchains\n"] {
        assert!(request.contains(part), "{part:?} is not in {request}");
    }
    assert!(!request.contains("from-the-project"), "{request}");
}

#[test]
fn cargo_is_found_off_the_path_and_past_an_old_one() {
    for folder in [".cargo/bin", "own cargo/bin"] {
        let checkout = Checkout::without_cargo();
        checkout.add_cargo("tools", "1.63.0");
        checkout.add_cargo(folder, "1.100.0-nightly");
        let run = finish(checkout.script().env("CARGO_HOME", checkout.home.root.join("own cargo")), b"");
        assert_eq!(run.code, Some(0), "{folder}: {}", run.err);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn linking_is_static_unless_that_fails() {
    for (fault, expected) in
        [("none", "static"), ("error-static", "static dynamic"), ("crash-static", "static dynamic")]
    {
        let checkout = Checkout::new();
        write(&checkout.fake(fault), "cannot find -lc");
        checkout.build();
        assert_eq!((checkout.builds().join(" ").as_str(), checkout.serving().as_str()), (expected, "one"), "{fault}");
    }
}

#[test]
fn a_failed_build_leaves_its_log_and_the_old_binary() {
    let checkout = Checkout::new();
    let log = checkout.home.cache.join("build-failed.log");
    checkout.build();
    checkout.edit("src/main.rs", "two");
    write(&checkout.fake("error"), "error: linker `cc` not found");
    check_failure(checkout.run(), &["linker `cc` not found", log.to_str().unwrap(), "Install a C linker"]);
    assert!(fs::read_to_string(&log).unwrap().contains("linker `cc` not found"));
    assert_eq!(checkout.serving(), "one");

    fs::remove_file(checkout.fake("error")).unwrap();
    checkout.build();
    assert_eq!((checkout.serving().as_str(), log.exists()), ("two", false));
}

#[test]
fn each_refusal_names_the_way_out() {
    let checkout = Checkout::without_cargo();
    check_failure(checkout.run(), &["no working cargo", "https://rustup.rs"]);
    checkout.add_cargo("tools", "1.74.1");
    check_failure(checkout.run(), &["Rust 1.74 is too old", "rustup update"]);
    check_failure(finish(checkout.script().arg("--fast"), b""), &["unknown argument '--fast'"]);
    check_failure(finish(checkout.script().env_remove("HOME"), b""), &["set HOME"]);
    let file = checkout.root.join("build.sh");
    check_failure(finish(checkout.script().env("XDG_CACHE_HOME", file), b""), &["cannot write in", "permissions"]);
}

#[test]
fn racing_builds_compile_once() {
    let checkout = Checkout::new();
    let mut racers = vec![checkout.held_build()];
    racers.extend((0..5).map(|_| checkout.spawn()));
    checkout.release();
    for mut racer in racers {
        assert!(racer.wait().unwrap().success());
    }
    assert_eq!((checkout.serving().as_str(), checkout.builds().len()), ("one", 1));
}

#[test]
fn a_killed_build_blocks_nothing() {
    let checkout = Checkout::new();
    let mut killed = checkout.held_build();
    killed.kill().unwrap();
    checkout.release();
    assert!(!checkout.binary().exists());
    // Not waited for yet, so its process number still answers.
    checkout.build();
    assert_eq!(checkout.serving(), "one");
    killed.wait().unwrap();
}

#[test]
fn source_that_changes_during_a_build_is_built_again() {
    let checkout = Checkout::new();
    let mut build = checkout.held_build();
    checkout.edit("src/main.rs", "two");
    checkout.release();
    assert!(build.wait().unwrap().success());
    assert_eq!(checkout.serving(), "two");
}
