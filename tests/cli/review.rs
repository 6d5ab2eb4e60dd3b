//! `kifu review`, and KataGo as the judge. A shell script stands in for it, except where noted.

#[cfg(unix)]
mod bench;
#[cfg(unix)]
mod player;
#[cfg(unix)]
mod resume;
#[cfg(unix)]
mod saved;
#[cfg(unix)]
mod scripted;

use serde_json::{Value, json};

use crate::common::{GAME, codes, fixture, folder_of, object, run, run_in};

const SMALL: &str = "cases/score-dead-stone-marked.sgf";

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

#[test]
fn the_built_in_judge_gives_every_position_a_lead_inside_a_range() {
    let (review, score) = (object("review", fixture(SMALL)), object("score", fixture(SMALL)));
    let moves = object("replay", fixture(SMALL))["moves"].as_array().unwrap().len();
    let positions = review["positions"].as_array().unwrap();
    assert_eq!((&review["judge"], positions.len()), (&json!("built-in"), moves + 1));
    for (index, position) in positions.iter().enumerate() {
        let [low, lead, high] = ["low", "lead", "high"].map(|field| number(&position[field]));
        assert!(position["move"] == index && low <= lead && lead <= high, "{position}");
    }
    let sign = if score["result"]["winner"] == "B" { 1.0 } else { -1.0 };
    let counted = sign * number(&score["result"]["margin"]);
    assert_eq!((number(&positions[moves]["lead"]), &review["mistakes"]), (counted, &json!([])));
    assert_eq!(review["mean_loss"], json!({"black": null, "white": null}));
    let text = run(&format!("review fixtures/{SMALL}"), "").out;
    assert!(text.contains('░') && text.contains("Black leads by 3.5"), "{text}");
    assert!(!text.contains("loss"), "{text}");
    assert!(text.lines().all(|line| line.chars().count() <= 100), "{text}");
}

#[test]
fn komi_moves_every_lead() {
    let leads = |komi: u8| {
        let review = object(&format!("review --komi {komi}"), "(;SZ[9];B[ee];W[cc])");
        number(&review["positions"][2]["lead"])
    };
    assert!((leads(0) - leads(10) - 10.0).abs() < 3.0);
}

#[test]
fn a_problem_has_no_lead_and_an_endless_line_is_refused() {
    let problem = object("review", "(;SZ[9]KM[0]AB[aa]AW[bb])");
    assert_eq!(json!([problem["positions"][0]["lead"], problem["mistakes"]]), json!([null, []]));
    let endless = object("review", format!("(;SZ[9]KM[0]{})", ";B[];W[]".repeat(2000)));
    assert_eq!(
        (codes(&endless), &endless["positions"]),
        (vec!["error[too-large]".to_owned()], &json!([]))
    );
}

#[test]
fn the_objects_fit_their_schema() {
    let schema = serde_json::from_str(&run("schema review", "").out).unwrap();
    let validator = jsonschema::validator_for(&schema).unwrap();
    let objects = run("review - --format jsonl", "(;SZ[9];B[ee];W[ee])(;GM[2])(;SZ[1])").objects();
    assert_eq!(objects.len(), 3);
    objects.iter().for_each(|object| validator.validate(object).unwrap());
}

#[test]
fn a_missing_network_is_a_usage_error() {
    let refused = run(&format!("review {GAME} --katago no.bin.gz"), "");
    assert!(refused.code == 2 && refused.err.contains("cannot read no.bin.gz"), "{}", refused.err);
}

fn real_katago() -> String {
    format!("--katago '{}'", std::env::var("KATAGO_MODEL").unwrap())
}

#[test]
#[ignore = "needs katago on PATH, and a network in KATAGO_MODEL"]
fn real_katago_finds_the_blunder_of_either_player() {
    for visits in [1, 8] {
        for (moves, color) in [(";B[ee];W[ec];B[aa]", "B"), (";B[ee];W[aa]", "W")] {
            let game = format!("(;SZ[9]KM[7]RU[Chinese]{moves})");
            let review = object(&format!("review {} --visits {visits}", real_katago()), game);
            let last = review["mistakes"].as_array().unwrap().last().unwrap();
            assert_eq!(
                json!([review["status"], last["color"], last["point"]]),
                json!(["ok", color, "A9"])
            );
            assert!(last["best"].is_string() && number(&last["loss"]) > 5.0, "{last}");
        }
    }
}

#[test]
#[ignore = "needs katago on PATH, and a network in KATAGO_MODEL"]
fn real_katago_takes_every_rule_set_and_finds_the_dead_stones() {
    let rule_sets = ["japanese", "chinese", "aga", "nz", "tromp-taylor", "stone scoring"];
    let games = rule_sets.map(|rules| format!("(;SZ[9]KM[0.5]HA[2]AB[gc][cg]RU[{rules}];W[ee])"));
    let reviews =
        run(&format!("review - {} --visits 1 --format jsonl", real_katago()), games.concat());
    assert_eq!(reviews.column("/status"), ["ok"; 6], "{}", reviews.out);
    let game = fixture("cases/score-handicap-chinese.sgf");
    let theirs = object(&format!("score {} --visits 8", real_katago()), &game);
    let ours = object("score", &game);
    assert_eq!(
        json!([theirs["dead_from"], theirs["dead"], theirs["result"]]),
        json!(["engine", ours["dead"], ours["result"]])
    );
}

#[test]
fn files_get_no_colours_from_a_terminal() {
    let folder = folder_of(&[("a.sgf", b"(;SZ[9];B[cc];W[gg])")]);
    assert_eq!(run_in(folder.path(), "review a.sgf --color always --out-dir o", "").code, 0);
    let text = std::fs::read_to_string(folder.path().join("o/a.txt")).unwrap();
    assert!(!text.is_empty() && !text.contains('\x1b'), "{text}");
}
