//! JSON, frontmatter and the index's table.

use super::{rounds, Random};
use skill_matcher::format::frontmatter;
use skill_matcher::format::json::Json;
use skill_matcher::format::table::{Builder, Key, Table};
use skill_matcher::host::skill_file::{SkillFile, MAX_DESCRIPTION_CHARS};
use std::collections::BTreeMap;

const SKILL: &str = "---\nname: &a 'it''s'\ndescription: >-\n  Fills in\n  forms.\nwhen_to_use: \"a\\u00e9\\\n  b\"\n\
    tags: [a, \"b\", {c: [d]}] # why\nmetadata:\n  list:\n  - x: *a\n    y: |2\n       z\npaths: a\n  b\n---\n# Body $1\n";

/// YAML's numbers stay text, so it is given none.
fn value(random: &mut Random, depth: usize, has_numbers: bool) -> Json<'static> {
    let inner = |random: &mut Random| value(random, depth - 1, has_numbers);
    match random.below(if depth == 0 { 4 } else { 7 }) {
        0 => random.pick(&[None, Some(true), Some(false)]).map_or(Json::Null, Json::Bool),
        1 if has_numbers => Json::Number(random.pick(&["0", "-12", "1.50", "2E+9"]).into()),
        1..=3 if has_numbers => random.text().into(),
        1..=3 => random.text().replace(|c: char| c.is_control() || c == '-', "x").into(),
        4 => Json::List(random.several(4, inner)),
        _ => Json::Object(random.several(4, |random| (random.pick(&["a", "b c", "é: \""]).into(), inner(random)))),
    }
}

#[test]
fn json_that_is_written_reads_back() {
    rounds(1, |random| {
        let value = value(random, 4, true);
        for text in [format!("{value}"), format!("\u{feff} {value:#}\r\n")] {
            assert_eq!(Json::parse(&text).as_ref(), Ok(&value));
        }
    });
}

#[test]
fn mutated_json_is_refused_with_a_line_or_reads_back() {
    rounds(1, |random| {
        let sample = format!("{:#}", value(random, 3, true));
        let text = random.mutated(&sample);
        assert!(Json::parse_prefix(&text).1 <= text.len());
        match Json::parse(&text) {
            Ok(value) => assert_eq!(Json::parse(&value.to_string()).as_ref(), Ok(&value)),
            Err(cause) => assert!(cause.contains(" on line ")),
        }
    });
}

/// What follows a key or a dash: an indented block, or the value on the same line.
fn yaml(value: &Json, margin: usize, random: &mut Random) -> String {
    let (indent, deeper) = (" ".repeat(margin), margin + 1 + random.below(4));
    let is_block = random.below(3) > 0;
    let mut entry = |label: String, item| format!("{indent}{label}{}", yaml(item, deeper, random));
    let lines: Vec<String> = match value {
        Json::List(items) if is_block => items.iter().map(|item| entry("-".into(), item)).collect(),
        Json::Object(members) if is_block => {
            members.iter().map(|(key, item)| entry(format!("{}:", Json::from(&**key)), item)).collect()
        }
        _ => Vec::new(),
    };
    let end = random.pick(&["\n", "\r\n", " # why\n", "\n\n"]);
    match value {
        _ if !lines.is_empty() => end.to_owned() + &lines.concat(),
        Json::Text(text) if is_block => format!(" '{}'{end}", text.replace('\'', "''")),
        _ => format!(" {value}{end}"),
    }
}

#[test]
fn a_header_that_is_written_reads_back() {
    rounds(1, |random| {
        let value = value(random, 3, false);
        let text = format!("---\nfield:{}---\nBody", yaml(&value, 2, random));
        let document = frontmatter::parse(&text);
        assert_eq!(
            (document.is_invalid, document.fields.get("field"), document.body),
            (false, &value, "Body"),
            "{text}"
        );
    });
}

#[test]
fn a_mutated_skill_has_a_short_description_on_one_line() {
    assert_eq!(SkillFile::parse(SKILL.into()).description(), ("Fills in forms. - aéb".into(), None));
    rounds(1, |random| {
        let text = random.mutated(SKILL);
        let file = SkillFile::parse(text.clone());
        let (description, _) = file.description();
        assert!(text.ends_with(file.body()));
        assert!(description.chars().count() <= MAX_DESCRIPTION_CHARS && !description.contains(char::is_control));
    });
}

fn table(random: &mut Random) -> (BTreeMap<Key, Vec<u8>>, Vec<u8>) {
    let entries =
        BTreeMap::from_iter(random.several(40, |random| (random.below(1 << 31) as Key * 2, random.text().into())));
    let mut builder = Builder::default();
    entries.iter().for_each(|(&key, value): (_, &Vec<u8>)| builder.add(key, |out| out.0.extend(value)));
    (entries, builder.finish(7, 1 + random.below(300)))
}

fn get(table: &Table, key: Key) -> Option<Vec<u8>> {
    table.get(key, |from| Some(from.0.to_vec()))
}

#[test]
fn a_table_holds_its_entries_and_only_with_its_seed() {
    rounds(2, |random| {
        let (entries, bytes) = table(random);
        let [right, wrong] = [7, 8].map(|seed| Table::open(Box::new(bytes.clone()), seed).unwrap());
        for (key, value) in entries {
            assert_eq!([get(&right, key), get(&right, key + 1), get(&wrong, key)], [Some(value), None, None]);
        }
        right.verify();
        assert!(!right.is_damaged());
    });
}

#[test]
fn a_mutated_table_gives_the_right_value_or_reports_damage() {
    rounds(2, |random| {
        let (entries, bytes) = table(random);
        let bytes = random.mutated_bytes(&bytes);
        for (key, value) in entries {
            let Some(table) = Table::open(Box::new(bytes.clone()), 7) else { return assert!(bytes.len() < 4) };
            assert!(get(&table, key).map_or(table.is_damaged(), |found| found == value));
        }
    });
}
