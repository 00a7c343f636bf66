//! Links, loops, pipes, huge files and odd names. Each costs at most itself.

use super::{document, field, hints, list, names, reason};
use crate::home::{write, Home};

fn with_a_sound_skill() -> Home {
    let home = Home::empty();
    home.add_skill("zebra-tamer", "Tames zebras.");
    home
}

#[test]
fn a_file_past_the_hosts_limit_is_left_out() {
    let home = with_a_sound_skill();
    for (name, size) in [("fits", 1_000_000), ("over", 1_000_001), ("huge", 200 << 20)] {
        write(&home.skill_path(name), document("Is long.", ""));
        std::fs::File::options().write(true).open(home.skill_path(name)).unwrap().set_len(size).unwrap();
    }
    assert_eq!(names(&home), ["fits", "zebra-tamer"]);
    assert!(reason(&home, "huge/SKILL.md").contains("larger than 1 MB"));
    assert!(hints(&home, "zebra-tamer"));
}

#[test]
fn other_encodings_and_endless_nesting_cost_one_file() {
    let home = with_a_sound_skill();
    let wide: Vec<u8> = "\u{feff}---\ndescription: Wide.\n---\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    write(&home.skill_path("wide"), wide);
    write(&home.skill_path("latin"), b"---\ndescription: Caf\xe9 menus.\n---\n");
    let pieces = ["[", "{a: ", "- ", "&a ", "!a "];
    for (number, piece) in pieces.iter().enumerate() {
        write(
            &home.skill_path(&format!("deep-{number}")),
            document("Deep.", &format!("a:\n  {}\n", piece.repeat(100_000))),
        );
        assert_eq!(field(&list(&home), &format!("deep-{number}"), "description").unwrap(), "Body text.");
    }
    assert!(reason(&home, "wide/SKILL.md").contains("not UTF-8"));
    assert_eq!(field(&list(&home), "latin", "description").unwrap(), "Caf\u{fffd} menus.");
    assert!(hints(&home, "zebra-tamer"));
}

#[cfg(unix)]
mod unix {
    use super::super::{hints, list, names, reason, settle, skill};
    use super::with_a_sound_skill;
    use crate::home::{write, Home};
    use std::path::Path;

    fn link(target: impl AsRef<Path>, path: &Path) {
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(target, path).unwrap();
    }

    #[test]
    fn a_link_gives_its_own_name_and_one_target_loads_once() {
        let home = Home::empty();
        let (skills, away) = (home.config.join("skills"), home.root.join("away"));
        ["folder", "file"].iter().for_each(|name| skill(away.join(name), ""));
        link(away.join("folder"), &skills.join("first"));
        link(away.join("folder"), &skills.join("second"));
        link(away.join("file/SKILL.md"), &skills.join("by-file/SKILL.md"));
        link(&skills, &home.project.join(".claude/skills"));
        assert_eq!(names(&home), ["by-file", "first"]);
        assert!(reason(&home, "second/SKILL.md").contains("same file"));
        assert_eq!(list(&home).get("skipped").items().len(), 1);
    }

    #[test]
    fn a_dangling_link_counts_as_soon_as_its_target_appears() {
        let home = with_a_sound_skill();
        link(home.root.join("later"), &home.config.join("skills/late-comer"));
        assert!(reason(&home, "late-comer").contains("link"));
        settle(&home);
        skill(home.root.join("later"), "");
        assert!(hints(&home, "late-comer"));
    }

    #[test]
    fn loops_and_pipes_hang_nothing() {
        let home = with_a_sound_skill();
        let (skills, commands) = (home.config.join("skills"), home.config.join("commands"));
        link("circle", &skills.join("circle"));
        link("SKILL.md", &skills.join("selfish/SKILL.md"));
        link(".", &commands.join("here"));
        link("..", &commands.join("sub/up"));
        write(&commands.join("sub/real.md"), "Do it.");
        let settings = home.project.join(".claude/settings.json");
        for pipe in [skills.join("piped/SKILL.md"), skills.join("pipe"), commands.join("pipe.md"), settings] {
            std::fs::create_dir_all(pipe.parent().unwrap()).unwrap();
            assert!(home.program("mkfifo").arg(pipe).status().unwrap().success());
        }
        assert_eq!(names(&home), ["sub:real", "zebra-tamer"]);
        assert!(reason(&home, "settings.json").contains("not a regular file"));
        assert!(hints(&home, "zebra-tamer"));
    }

    #[test]
    fn odd_names_are_listed_as_the_host_lists_them_and_never_reach_the_terminal() {
        let home = Home::empty();
        let listed = ["-dash", "a,b", "back\\slash", "it's \"quoted\"", "日本"];
        let refused = ["tab\tbed", "new\nline", "red\x1b[31m", "<tag>", " padded", "two  gaps", "a: b", "rtl\u{202e}"];
        listed.iter().chain(&refused).for_each(|name| home.add_skill(name, "Rings \x07 and \x1b[2J clears."));
        assert_eq!(names(&home), listed);
        assert_eq!(list(&home).get("skipped").items().len(), refused.len());
        for command in ["--list", "--doctor"] {
            assert!(!home.ok(&[command]).contains(|c: char| c != '\n' && c.is_control() || c == '\u{202e}'));
        }
    }
}
