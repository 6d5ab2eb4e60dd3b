use serde_json::{Value, json};

use crate::common::{BOARD, GAME, codes, drawn, fixture, object, run};

fn game(properties: &str, marks: &str) -> String {
    drawn(properties, BOARD, &format!(";B[];W[]{marks}"))
}

fn result(flags: &str, record: &str) -> Value {
    object(&format!("score {flags}"), record)["result"]["text"].clone()
}

#[test]
fn text_shows_the_board_the_sums_and_the_verdict() {
    let text = run("score - --dead J1", game("KM[6.5]RE[B+2.5]", "")).out;
    for line in [
        "  1 w w w O X b b b o 1",
        "Black's territories: 32 at F9",
        "Black: 32 territory + 1 prisoner = 33",
        "White: 24 territory + 0 prisoners + 6.5 komi = 30.5",
        "Result: B+2.5, which agrees with the record",
    ] {
        assert!(text.lines().any(|other| other == line), "{line} in\n{text}");
    }
}

#[test]
fn dead_stones_come_from_marks_the_estimate_or_the_user() {
    let (bare, marked) = (game("KM[6.5]", ""), game("KM[6.5]", "TB[fa:ii]TW[aa:ci]"));
    let origin = |flags: &str, record: &str| {
        let score = object(&format!("score {flags}"), record);
        json!([score["dead_from"], score["dead"], score["result"]["text"]])
    };
    assert_eq!(origin("", &bare), json!(["estimate", ["J1"], "B+2.5"]));
    assert_eq!(origin("", &marked), json!(["marks", ["J1"], "B+2.5"]));
    assert_eq!(origin("--dead estimate", &marked), json!(["estimate", ["J1"], "B+2.5"]));
    assert_eq!(origin("--dead none", &marked), json!(["given", [], "W+30.5"]));
    assert_eq!(origin("--rules tromp-taylor", &bare), json!(["given", [], "W+30.5"]));
    for wrong in ["A1", "T19"] {
        let score = object(&format!("score --dead {wrong}"), &bare);
        assert_eq!(
            (codes(&score), &score["result"]),
            (vec!["error[no-such-stone]".to_owned()], &Value::Null)
        );
    }
}

#[test]
fn rules_and_komi_change_the_count() {
    let record = game("KM[6.5]HA[3]", "");
    let flags = [
        "",
        "--scoring area",
        "--rules chinese",
        "--rules aga",
        "--compensation n",
        "--komi -1",
        "--default-komi 0",
        "--komi 9",
    ];
    assert_eq!(
        flags.map(|flags| result(flags, &record)),
        ["B+2.5", "B+2.5", "W+0.5", "B+0.5", "W+0.5", "B+10", "B+2.5", "0"]
    );
    assert_eq!(codes(&object("score", game("", ""))), ["warning[komi-assumed]"]);
    assert_eq!(result("--default-komi 7.5", &game("", "")), "B+1.5");
    let seki = String::from_utf8(fixture("cases/score-seki-japanese.sgf")).unwrap();
    let early_ogs = seki.replace("SZ[9]", "SZ[9]DT[2014-05-01]PC[OGS: x]");
    assert_eq!(
        [result("", &seki), result("--seki-tax no", &seki), result("", &early_ogs)],
        ["W+23.5", "W+21.5", "W+21.5"]
    );
}

#[test]
fn the_recorded_result_is_only_compared_with() {
    let cause = |properties| {
        let score = object("score", game(properties, ""));
        json!([score["result"]["text"], score["agrees"], score["likely_cause"]["kind"]])
    };
    assert_eq!(cause("KM[6.5]RE[B+R]"), json!(["B+2.5", null, null]));
    assert_eq!(cause("RE[B+8.5]"), json!(["B+9", false, "komi"]));
    assert_eq!(cause("KM[6.5]RE[W+2.5]"), json!(["B+2.5", false, "winner"]));
    assert_eq!(cause("KM[6.5]RE[W+30.5]"), json!(["B+2.5", false, "group"]));
    assert_eq!(cause("KM[6.5]HA[4]RU[Chinese]RE[B+2.5]"), json!(["W+1.5", false, "compensation"]));
    let batch = [
        game("KM[6.5]RE[B+2.5]", ""),
        game("KM[6.5]RE[B+40.5]", ""),
        "(;KM[6.5];B[pd];W[dp])".to_owned(),
    ]
    .concat();
    let listed = run("score - --disagreeing", &batch);
    assert_eq!(
        (listed.code, listed.out.as_str()),
        (0, "- (game 2): B+2.5, but the record says B+40.5\n")
    );
    let counts = "counts: 1 differs from the record, 1 agrees\n  not compared: 1 ";
    assert!(listed.err.contains(&format!("{counts}that no count could change")), "{}", listed.err);
    assert!(run("score -", &batch).err.contains(&format!("{counts}unfinished")));
    assert_eq!(run("score - --strict", &batch).code, 1);
}

#[test]
fn marks_that_leave_a_dead_stone_are_doubted() {
    let score = object("score", game("KM[6.5]", "TW[aa:ci]"));
    assert_eq!(
        (&score["result"]["text"], codes(&score)),
        (&json!("W+30.5"), vec!["warning[doubtful-marks]".to_owned()])
    );
    assert_eq!(
        score["diagnostics"][0]["message"],
        "J1 seems dead, but not marked so; the result would then be B+2.5"
    );
}

#[test]
fn a_whole_game_is_counted_and_half_of_it_is_only_estimated() {
    let whole = object("score", fixture("game.sgf"));
    assert_eq!(
        (&whole["agrees"], whole["dead"].as_array().unwrap().is_empty()),
        (&json!(true), false)
    );
    let mut half = object("convert --main-line", fixture("game.sgf"));
    half["moves"].as_array_mut().unwrap().truncate(130);
    let half = object("score", half.to_string());
    assert_eq!(
        json!([half["finished"], half["result"], half["agrees"], half["territories"]]),
        json!([false, null, null, []])
    );
    assert!(half["estimate"].is_number());
    assert_eq!(
        run(&format!("score {GAME} {GAME} {GAME} --json -j 3"), "").out,
        run(&format!("score {GAME} {GAME} {GAME} --json -j 1"), "").out
    );
}

#[test]
fn marks_are_written_so_that_they_give_the_same_count() {
    let text = String::from_utf8(fixture("game.sgf")).unwrap();
    for record in [text.clone(), text.replace("Japanese", "Chinese"), game("KM[6.5]", "")] {
        let marked = object("score", run("convert - --format sgf --mark", &record).out);
        assert_eq!(
            (&marked["dead_from"], &marked["result"]["text"]),
            (&json!("estimate"), &result("", &record))
        );
    }
    assert!(run("convert - --format sgf --mark", game("KM[6.5]", "")).out.contains("RE[B+2.5]"));
    assert!(!run("convert - --format sgf --mark", "(;KM[6.5];B[pd])").out.contains("TB["));
}
