//! Small files, each after a fault that users have met in other readers.

use serde_json::{Map, Value, json};

use crate::common::{codes, fixture, object, run};

fn cases() -> Map<String, Value> {
    serde_json::from_slice(&fixture("cases/expected.json")).unwrap()
}

fn facts(file: &[u8]) -> Value {
    let games: Vec<_> = run("convert - --format jsonl", file)
        .objects()
        .into_iter()
        .filter(|game| game["status"] != "unreadable")
        .collect();
    let Some(game) = games.first() else { return json!({"readable": false}) };
    let (info, checked) = (&game["info"], object("check", file));
    let found = checked["diagnostics"].as_array().unwrap();
    let is_illegal = |found: &&Value| {
        found["severity"] == "error" && found["main_line"] == true && !found["move"].is_null()
    };
    let illegal = found.iter().find(is_illegal).cloned().unwrap_or_default();
    json!({
        "readable": true, "games": games.len(), "width": info["width"], "height": info["height"],
        "moves": game["moves"].as_array().unwrap().len(), "komi": info["komi"], "handicap": info["handicap"].as_u64().unwrap_or(0),
        "black": info["black"]["name"], "white": info["white"]["name"],
        "winner": info["result"]["winner"], "margin": info["result"]["margin"],
        "captured_by_black": game["captures"]["black"], "captured_by_white": game["captures"]["white"],
        "illegal": illegal["code"], "illegal_move": illegal["move"], "status": checked["status"], "reported": !found.is_empty(),
    })
}

#[test]
fn every_case_gives_its_facts() {
    for (name, expected) in cases() {
        let file = fixture(&format!("cases/{name}"));
        let facts = facts(&file);
        for (fact, value) in expected.as_object().unwrap().iter().filter(|(fact, _)| *fact != "why")
        {
            assert_eq!(&facts[fact], value, "{name}: {fact}. {}", expected["why"]);
        }
        if name.starts_with("score-") {
            assert_eq!(object("score", &file)["agrees"], true, "{name}");
        }
    }
}

#[test]
fn every_case_is_written_clean_once_and_for_all() {
    for (name, _) in cases().into_iter().filter(|(_, expected)| expected["readable"] == true) {
        let file = fixture(&format!("cases/{name}"));
        let clean = run("convert - --format sgf", &file).out;
        assert_eq!(run("convert - --format sgf", &clean).out, clean, "{name}");
        assert_eq!(run("convert - --format sgf", run("convert -", &file).out).out, clean, "{name}");
        let strict = object("check --deny syntax,dialect --allow rules,value", &clean);
        assert_eq!(strict["status"], "ok", "{name}: {:?}", codes(&strict));
        let (before, after) = (object("score", &file), object("score", &clean));
        for field in ["rules", "komi", "result", "recorded", "estimate", "board"] {
            assert_eq!(before[field], after[field], "{name}: {field}");
        }
    }
}

#[test]
fn real_output_fits_its_schema_and_wrong_output_does_not() {
    for command in ["check", "replay", "score", "convert"] {
        let schema = serde_json::from_str(&run(&format!("schema {command}"), "").out).unwrap();
        let validator = jsonschema::validator_for(&schema).unwrap();
        let objects = run(&format!("{command} fixtures --format jsonl"), "").objects();
        assert!(objects.len() > 60);
        for object in &objects {
            assert!(validator.is_valid(object), "{command}: {}", object["source"]);
        }
        let mut wrong = objects[0].clone();
        wrong.as_object_mut().unwrap().remove(if command == "check" {
            "status"
        } else if command == "score" {
            "dead"
        } else {
            "moves"
        });
        assert!(!validator.is_valid(&wrong), "{command}");
    }
}
