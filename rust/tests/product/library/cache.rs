//! The cache changes speed, never results, and a large index is mended in parts.

use super::fuzz::Random;
use super::listing::line;
use super::{hints, hints_in, new_session, remove, settle, skill, MANUAL};
use crate::home::{tree, write, Home};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, thread};

fn files_below(folder: &Path) -> Vec<PathBuf> {
    let mut files = tree(folder);
    files.retain(|path| path.is_file());
    files.sort();
    files
}

fn segments(home: &Home) -> Vec<PathBuf> {
    let is_segment = |path: &PathBuf| path.parent().unwrap().ends_with("segments") && path.extension().is_none();
    files_below(&home.cache).into_iter().filter(is_segment).collect()
}

type Damage = fn(&Path, Vec<u8>, &mut Random);

const DAMAGES: [Damage; 6] = [
    |path, _, _| remove(path),
    |path, _, _| write(path, ""),
    |path, bytes, random| write(path, &bytes[..random.below(bytes.len() + 1)]),
    |path, bytes, _| write(path, vec![0; bytes.len()]),
    |path, bytes, random| write(path, Vec::from_iter(bytes.iter().map(|_| random.below(256) as u8))),
    |path, bytes, random| write(path, Vec::from_iter(bytes.iter().map(|byte| byte ^ u8::from(random.below(300) == 0)))),
];

#[test]
fn damage_to_any_cached_file_never_changes_an_answer() {
    let (home, mut random) = (Home::with_library(), Random::new(1));
    home.add_skill("zebra-tamer", "Tames zebras.");
    let answers = || {
        let session = new_session();
        write(&home.transcript(&session), line(true, &["zebra-tamer"]));
        let hint = home.prompt(&session, "use the zebra-tamer skill");
        (hint, home.query("tame the zebra, then fill in this PDF form").to_string())
    };
    settle(&home);
    let expected = answers();
    assert!(expected.0.contains("Use the zebra-tamer skill"));
    let is_shared = |path: &PathBuf| !path.parent().unwrap().ends_with("sessions");
    for path in files_below(&home.cache).into_iter().filter(is_shared) {
        for (number, damage) in DAMAGES.iter().enumerate() {
            fs::read(&path).into_iter().for_each(|bytes| damage(&path, bytes, &mut random));
            assert_eq!(answers(), expected, "damage {number} to {path:?}");
        }
    }
    remove(&home.cache);
    assert_eq!(answers(), expected);
}

#[test]
fn a_damaged_index_is_written_again() {
    let (home, mut random) = (Home::with_library(), Random::new(2));
    settle(&home);
    let path = segments(&home).pop().unwrap();
    let sound = fs::read(&path).unwrap();
    for damage in DAMAGES {
        damage(&path, sound.clone(), &mut random);
        home.run(&["--test"]);
        assert!(fs::read(&path).unwrap() == sound);
    }
}

#[test]
fn a_damaged_listing_is_taken_again_from_the_next_transcript() {
    let home = Home::empty();
    let is_hinted = || {
        let session = new_session();
        write(&home.transcript(&session), line(true, &["added-dir"]));
        hints_in(&home, &session, "added-dir")
    };
    assert!(is_hinted());
    files_below(&home.cache.join("listings")).iter().for_each(|path| write(path, "torn"));
    remove(home.cache.join("indexes"));
    settle(&home);
    is_hinted();
    assert!(is_hinted());
}

#[test]
fn files_from_another_library_or_version_are_not_believed() {
    let (home, other) = (Home::empty(), Home::empty());
    home.add_skill("zebra-tamer", "Tames zebras.");
    other.add_skill("lion-tamer", "Tames lions.");
    [&home, &other].into_iter().for_each(settle);
    let foreign = home.cache.join("indexes/0123/segments/4567");
    for (own, theirs) in files_below(&home.cache).iter().zip(files_below(&other.cache)) {
        fs::copy(theirs, own).unwrap();
    }
    write(&foreign, "another version's");
    assert_eq!([hints(&home, "lion-tamer"), hints(&home, "zebra-tamer")], [false, true]);
    assert!(foreign.exists(), "two versions share the cache");
}

#[test]
fn a_cache_that_cannot_be_written_costs_no_hint() {
    let home = Home::empty();
    home.add_skill("zebra-tamer", "Tames zebras.");
    write(&home.cache, "a file where the folder should be");
    assert!(hints(&home, "zebra-tamer"));
}

fn large_library(count: usize) -> Home {
    let home = Home::empty();
    (0..count).for_each(|number| home.add_skill(&format!("task{number}-helper"), &format!("Does task{number}.")));
    home
}

/// On a busy machine, a hook leaves even a small change to a large library to the background.
fn is_soon_hinted(home: &Home, name: &str) -> bool {
    (0..600).any(|_| {
        thread::sleep(Duration::from_millis(50));
        hints(home, name)
    })
}

#[test]
fn a_large_library_is_indexed_in_the_background() {
    assert!(is_soon_hinted(&large_library(700), "task7-helper"));
}

#[test]
fn a_few_changes_leave_a_large_index_as_it_is() {
    let home = large_library(2100);
    settle(&home);
    let base = segments(&home).pop().unwrap();
    let written = || fs::metadata(&base).unwrap().modified().unwrap();
    let before = written();
    remove(home.config.join("skills/task1-helper"));
    skill(home.config.join("skills/task2-helper"), MANUAL);
    home.add_skill("task3-helper", "Grooms a quokka.");
    settle(&home);
    home.add_skill("zebra-tamer", "Tames zebras.");
    assert!(is_soon_hinted(&home, "zebra-tamer"));
    assert_eq!(["task1-helper", "task2-helper"].map(|name| hints(&home, name)), [false; 2]);
    assert_eq!(home.query("quokka").get("ranked").items()[0].text_at("name"), "task3-helper");
    assert_eq!(home.named("use the task4-helper skill"), ["task4-helper"]);
    assert_eq!(written(), before);
    let size = |path: &PathBuf| fs::metadata(path).map_or(0, |file| file.len());
    assert!(segments(&home).iter().filter(|path| **path != base).all(|path| size(path) < size(&base) / 50));
}
