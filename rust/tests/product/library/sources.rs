//! Where skills come from, what they are called, and who wins a clash.

use super::{document, field, list, names, reason, remove, skill, GATED, MANUAL};
use crate::home::{finish, json, write, Home};

fn command(home: &Home, path: &str, extra: &str) {
    write(&home.config.join("commands").join(path), document("Runs a job.", extra));
}

#[test]
fn a_skill_is_a_folder_one_level_down_and_is_named_after_it() {
    let home = Home::empty();
    let skills = home.config.join("skills");
    for folder in ["plain", "Two Words", ".hidden", "group/deeper", "plain/inner", "synced", "anthropic-skills"] {
        skill(skills.join(folder), "");
    }
    skill(skills.join("deck"), "name: slides\n");
    write(&skills.join("loose.md"), document("Lies loose.", ""));
    assert_eq!(names(&home), [".hidden", "Two Words", "deck", "plain"]);
    assert!(reason(&home, "loose.md").contains("loose"));
    assert!(reason(&home, "group").contains("no readable SKILL.md"));
    assert!(reason(&home, "synced").contains("reserved"));
    assert_eq!(home.named("use the slides skill"), ["deck"]);
}

#[test]
fn commands_nest_and_a_skill_file_hides_its_siblings() {
    let home = Home::empty();
    let plain = ["top.md", "a/b/c.md", "notes.txt", "node_modules/x.md", "kit/SKILL.md", "kit/part.md", "kit/sub/z.md"];
    plain.iter().for_each(|path| command(&home, path, ""));
    command(&home, "renamed.md", "name: other\n");
    command(&home, "ungated.md", GATED);
    command(&home, "typed.md", MANUAL);
    assert_eq!(names(&home), ["a:b:c", "kit", "kit:sub:z", "renamed", "top", "ungated"]);
}

#[test]
fn project_skills_come_from_the_start_folder_up_to_the_repository_root() {
    let mut home = Home::empty();
    let repository = home.root.join("work/repository");
    write(&repository.join(".git/HEAD"), "");
    for (folder, name) in [("..", "above"), (".", "root"), ("app", "start"), ("app/sub", "below"), ("lib", "beside")] {
        skill(repository.join(folder).join(".claude/skills").join(name), "");
    }
    home.project = repository.join("app");
    assert_eq!(names(&home), ["root", "start"]);
    remove(repository.join(".git"));
    assert_eq!(names(&home), ["above", "root", "start"]);
}

#[test]
fn variables_move_the_project_and_the_personal_folder() {
    let home = Home::empty();
    let (config, project) = (home.root.join("moved"), home.root.join("elsewhere"));
    home.add_skill("at-home", "Stays at home.");
    skill(home.project.join(".claude/skills/in-working-folder"), "");
    skill(config.join("skills/moved"), "");
    skill(project.join(".claude/skills/elsewhere"), "");
    let mut command = home.command(&["--list", "--json"]);
    let list = json(&finish(command.env("CLAUDE_CONFIG_DIR", config).env("CLAUDE_PROJECT_DIR", project), b"").out);
    let sources = ["at-home", "in-working-folder", "moved", "elsewhere"].map(|name| field(&list, name, "source"));
    assert_eq!(sources, [None, None, Some("personal".into()), Some("project".into())]);
}

#[test]
fn a_clash_goes_to_managed_then_personal_then_the_nearest_project_then_a_command() {
    let mut home = Home::empty();
    let root = home.project.clone();
    home.project = root.join("app");
    let files = [
        (home.root.join("managed/.claude/skills/same/SKILL.md"), "managed"),
        (home.skill_path("same"), "personal"),
        (root.join("app/.claude/skills/same/SKILL.md"), "project"),
        (root.join(".claude/skills/same/SKILL.md"), "project"),
        (home.config.join("commands/same.md"), "personal"),
    ];
    files.iter().enumerate().for_each(|(place, (path, _))| write(path, document(&format!("Place {place}."), "")));
    assert!(reason(&home, "commands/same.md").starts_with("shadowed by"));
    for (place, (path, source)) in files.iter().enumerate() {
        assert_eq!(names(&home), ["same"]);
        let found = ["description", "source"].map(|key| field(&list(&home), "same", key).unwrap());
        assert_eq!(found, [&format!("Place {place}."), *source]);
        remove(path);
    }
}

#[test]
fn a_skill_that_the_model_cannot_invoke_leaves_its_name_to_the_next() {
    for extra in [MANUAL, GATED] {
        let home = Home::empty();
        skill(home.config.join("skills/same"), extra);
        skill(home.project.join(".claude/skills/same"), "");
        assert_eq!(field(&list(&home), "same", "source").unwrap(), "project");
    }
}

#[test]
fn bundled_skills_are_there_unless_replaced_or_switched_off() {
    let home = Home::empty();
    assert_eq!(names(&home), [""; 0]);
    home.add_skill("simplify", "My own way.");
    skill(home.config.join("skills/loop"), MANUAL);
    write(&home.config.join("settings.json"), r#"{"skillOverrides": {"init": "off"}}"#);
    let sources = ["simplify", "loop", "code-review", "init"].map(|name| field(&list(&home), name, "source"));
    assert_eq!(sources, [Some("personal".into()), Some("bundled".into()), Some("bundled".into()), None]);
    write(&home.config.join("settings.json"), r#"{"env": {"CLAUDE_CODE_DISABLE_BUNDLED_SKILLS": "1"}}"#);
    assert_eq!(names(&home), ["simplify"]);
}

#[test]
fn a_worktree_uses_what_it_lacks_from_the_main_checkout() {
    let mut home = Home::empty();
    let main = std::mem::replace(&mut home.project, home.root.join("worktree"));
    write(&home.project.join(".git"), format!("gitdir: {}\n", main.join(".git/worktrees/one").display()));
    home.add_skill("switched-off", "Is off in the main checkout.");
    skill(main.join(".claude/skills/main-skill"), "");
    write(&main.join(".claude/commands/main-command.md"), "Do it.");
    write(&main.join(".claude/settings.local.json"), r#"{"skillOverrides": {"switched-off": "off"}}"#);
    assert_eq!(names(&home), ["main-command", "main-skill"]);
    skill(home.project.join(".claude/skills/own-skill"), "");
    assert_eq!(names(&home), ["main-command", "own-skill"]);
}
