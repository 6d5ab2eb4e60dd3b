//! Extreme input. Work that grew faster than the input would never finish these.

use serde_json::json;

use crate::common::{codes, object, run};

const MILLION: usize = 1_000_000;

#[test]
fn a_million_nested_variations() {
    let record =
        ["(;SZ[9]", &"(;B[aa])(;B[](;W[]".repeat(MILLION / 2), &")".repeat(MILLION + 1)].concat();
    assert_eq!(object("check", &record)["status"], "ok");
    assert_eq!(run("convert - --format sgf", &record).out.matches("B[aa]").count(), MILLION / 2);
}

#[test]
fn a_million_moves_under_superko_with_the_diagnostics_capped() {
    let mut seed = 1u64;
    let mut letter = || {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        char::from(b'a' + ((seed >> 40) % 19) as u8)
    };
    let moves: String = (0..MILLION)
        .map(|number| format!(";{}[{}{}]", ['B', 'W'][number % 2], letter(), letter()))
        .collect();
    let checked = object("check", format!("(;RU[Tromp-Taylor]{moves})"));
    let found = checked["diagnostics"].as_array().unwrap();
    assert!(
        found.len() < 100
            && found.last().unwrap()["message"]
                .as_str()
                .unwrap()
                .contains("more diagnostics were left out")
    );
}

#[test]
fn a_hundred_thousand_properties_in_one_node() {
    let name = |number: usize| {
        (0..5)
            .map(|place| char::from(b'A' + (number / 26usize.pow(place) % 26) as u8))
            .collect::<String>()
    };
    let properties: String =
        (0..100_000).map(|number| format!("{}[x]C[y]", name(number))).collect();
    let converted =
        object("convert", run("convert - --format sgf", format!("(;{properties})")).out);
    assert_eq!(converted["nodes"][0]["properties"].as_object().unwrap().len(), 100_006);
}

#[test]
fn a_game_past_a_limit_is_refused_and_the_batch_goes_on() {
    for length in [2_000, 2_000_000] {
        let games =
            format!("(;GM[1];B[aa])\n(;GM[1]C[{}])\n(;GM[1];B[aa];W[aa])", "x".repeat(length));
        let checked = run("check - --max-size 1K --format jsonl", games);
        assert_eq!(
            json!([checked.column("/status"), checked.column("/game")]),
            json!([["ok", "unreadable", "error"], [1, 2, 3]])
        );
        assert_eq!(checked.column("/diagnostics/0/line")[2], 3);
    }
    assert_eq!(codes(&object("check --max-board 19", "(;SZ[21])")), ["error[board-size]"]);
    let churn = format!("(;SZ[52]{})", ";AB[aa:ZZ];AE[aa:ZZ]".repeat(100_000));
    assert_eq!(codes(&object("check", churn)), ["error[too-large]"]);
}

#[test]
fn the_json_of_a_long_game_with_many_backslashes() {
    let record = format!("(;C[{}]{})", "\\\\".repeat(MILLION), ";".repeat(MILLION / 10));
    assert_eq!(run("convert -", record).out.matches("parent").count(), MILLION / 10 + 1);
}
