//! The event log, concepts, transcripts and a judge's replies.

use super::super::listing::line;
use super::{rounds, Random};
use crate::home::{write, Home};
use skill_matcher::format::json::Json;
use skill_matcher::format::json_out::{list, object};
use skill_matcher::format::tsv;
use skill_matcher::host::listing::{self, Listing, Update};
use skill_matcher::host::transcript::{self, Step};
use skill_matcher::respond::judge::answer;
use skill_matcher::store::events::Row;
use skill_matcher::text::concept_file;

const CONCEPTS: &str =
    "// mine\n# forms\n= Fill in PDF forms\n~ acroform, tax return\nhelp with this form\n\nk8s kube 集群\n";
const TURNS: &str = r#"{"type":"user","promptId":"p1","message":{"content":"fill in this PDF"}}
{"attachment":{"type":"hook_additional_context","content":["Two skills fit: a or b.\n(skill-matcher)"]}}
{"type":"assistant","message":{"content":[{"type":"tool_use","name":"Skill","input":{"skill":"pdf"}}]}}
{"type":"user","message":{"content":[{"text":"<command-name>/pdf</command-name><command-args>now</command-args>"}]}}
"#;

fn event_row(skills: &[String], note: &str) -> String {
    let (mut names, mut escaped) = (String::new(), String::new());
    for skill in skills {
        tsv::escape(skill, ',', &mut names);
        names.push(',');
    }
    tsv::escape(note, '\t', &mut escaped);
    format!("2027-01-04T05:51:15Z\tsuggested\ts1\tclosest\t{names}\t0.52\t3\t0.40\t0123abcd\t{escaped}\tv1")
}

#[test]
fn any_text_stays_one_field_of_one_row() {
    rounds(1, |random| {
        let fields = [random.text(), random.text(), random.text()];
        let row = tsv::row(&[&fields[0], &fields[1], &fields[2]]);
        assert_eq!(tsv::fields(row.strip_suffix('\n').unwrap()), fields);
        assert_eq!(row.matches(char::is_control).count(), 3);
    });
}

#[test]
fn an_event_reads_back_whole_and_never_in_part() {
    rounds(1, |random| {
        let (skills, note) = (random.several(3, |random| random.text() + "x"), random.text());
        let line = event_row(&skills, &note);
        let row = Row::parse(&line).unwrap();
        assert_eq!(Vec::from_iter(row.skills()), skills);
        assert_eq!((&*row.note(), row.probability(), row.rank()), (&*note, Some(0.52), Some(3)));
        assert!(line.get(..random.below(line.len())).and_then(Row::parse).is_none());
        if let Some(row) = Row::parse(&random.mutated(&line)) {
            assert!(row.time.len() == 20 && row.skills().all(|skill| !skill.is_empty()) && row.note().len() < 1 << 20);
        }
    });
}

#[test]
fn stats_and_ranking_survive_a_mutated_log_and_mutated_concepts() {
    let home = Home::with_library();
    let row = event_row(&["pdf".into()], "");
    rounds(100, |random| {
        write(&home.data.join("events.tsv"), random.several(50, |random| random.mutated(&row) + "\n").concat());
        write(&home.data.join("concepts.txt"), random.several(10, |random| random.mutated(CONCEPTS)).concat());
        assert!(Json::parse(&home.ok(&["--stats", "--json"])).is_ok());
        assert!(!home.query("help with this acroform on kube 集群").text_at("voice").is_empty());
    });
}

#[test]
fn mutated_concepts_read_the_same_however_they_are_saved() {
    rounds(1, |random| {
        let text = random.mutated(CONCEPTS);
        let (groups, saved) = (concept_file::parse(&text), format!("\u{feff}{}", text.replace('\n', " \r\n")));
        assert_eq!(groups, concept_file::parse(&saved));
        assert!(groups.iter().flat_map(|group| &group.cues).all(|cue| !cue.is_empty() && text.contains(cue)));
    });
}

#[test]
fn mutated_lines_of_a_transcript_cost_only_themselves() {
    let home = Home::empty();
    let path = home.transcript("session");
    let sample = TURNS.to_owned() + &line(true, &["a (b): c", "d"]);
    let last = line(true, &["last-skill: Its text."]) + r#"{"type":"user","message":{"content":"the last prompt"}}"#;
    rounds(5, |random| {
        write(&path, [&random.mutated_bytes(sample.as_bytes()), &b"\n"[..], last.as_bytes()].concat());
        let mut prompt = String::new();
        let on_step = |step: Step| {
            if let Step::Prompt { text, .. } = step {
                prompt = text.to_owned();
            }
        };
        transcript::read(&path, 0, on_step).unwrap();
        assert_eq!(prompt, "the last prompt");

        let ((lines, offset), mut listing) = (listing::new_lines(&path, 0), Listing::default());
        for row in lines.iter().filter_map(|line| Json::parse(line).ok()) {
            Update::of(&row).iter().for_each(|update| update.apply(&mut listing));
        }
        assert_eq!(Vec::from_iter(listing.skills.keys()), ["last-skill"]);
        assert_eq!(listing::new_lines(&path, offset), (Vec::new(), offset));
    });
}

const CANDIDATES: [&str; 3] = ["pdf", "kit:lint", "github-pr-workflow"];

fn reply(random: &mut Random) -> (String, Vec<f32>) {
    let probabilities = CANDIDATES.map(|_| random.below(5) as f32 / 4.0);
    let entry =
        |(name, probability): (&'static str, f32)| object([("name", name.into()), ("probability", probability.into())]);
    let entries = list(CANDIDATES.into_iter().zip(probabilities).chain([("stranger", 1.0)]).map(entry));
    let wrappings = [("", ""), ("Sure [see below]:\n", " Done []"), ("```json\n", "\n```"), ("{\"skills\": ", "}")];
    let (before, after) = random.pick(&wrappings);
    (format!("{before}{entries:#}{after}"), probabilities.to_vec())
}

#[test]
fn a_judges_answer_is_found_in_any_wrapping() {
    rounds(1, |random| {
        let (text, probabilities) = reply(random);
        assert_eq!(answer::read(&text, &CANDIDATES), Some(probabilities), "{text}");
    });
}

#[test]
fn a_mutated_answer_gives_probabilities_or_nothing() {
    rounds(1, |random| {
        let text = reply(random).0;
        if let Some(found) = answer::read(&random.mutated(&text), &CANDIDATES) {
            assert!(found.len() == CANDIDATES.len() && found.iter().all(|value| (0.0..=1.0).contains(value)));
        }
    });
}
