//! An engine's review is read back from the record.

use serde_json::{Value, json};

use super::bench::{Bench, GAME, leads};
use crate::common::codes;

/// What version 0.1 wrote for `GAME`, with a longer suggestion.
const OLDER: &str = "(;SZ[9]KM[6.5]C[kifu review: by KataGo. Black leads by 0.5.]
;B[cc]C[kifu review: the game is even.]
(;W[gg]C[Hm.\nkifu review: Black leads by 8.0.\nkifu review: a mistake that loses 8.0. Better: E5.]
;B[ee]C[kifu review: Black leads by 2.0.];W[gc]C[kifu review: Black leads by 2.0.]
;B[aa]C[kifu review: White leads by 2.0.\nkifu review: a mistake that loses 4.1. Better: D4.])
(;W[ee]C[kifu review: suggested];B[df]C[kifu review: suggested];W[dd]C[kifu review: suggested]))\n";

fn saved(bench: &Bench, game: &str) -> String {
    bench.run("review - --format sgf", game).out
}

fn opinion(review: &Value) -> Value {
    json!([review["judge"], review["positions"], review["mistakes"], review["mean_loss"]])
}

#[test]
fn a_saved_review_is_the_same_at_any_bound() {
    let bench = Bench::new();
    bench.write("leads", "0.46\n-0.77\n8.04\n2\n3.26\n-2\n");
    for game in [
        GAME,
        "(;SZ[9:7]KM[6]B[cc];W[gg]B[];W[ee];AB[aa];B[ab];W[ab])",
        "(;SZ[9]RU[Chinese]KM[0.5]HA[2]AB[gc][cg];W[ed];B[])",
    ] {
        let text = saved(&bench, game);
        for command in ["review", "review --min-loss 1"] {
            let again = bench.object_alone(command, &text);
            assert_eq!(opinion(&again), opinion(&bench.object(command, game)), "{text}");
            assert!(!codes(&again).contains(&"warning[partial-review]".to_owned()), "{text}");
        }
    }
}

#[test]
fn the_page_has_the_saved_review_and_the_built_in_judge_never_replaces_it() {
    let bench = Bench::new();
    let text = saved(&bench, GAME);
    let page = bench.run_alone("show - --format html", &text).out;
    assert!(page.contains("KataGo") && page.contains("Loses 8.0 points"), "{page}");
    for flags in ["", " --variation 2", " --variation 2 --min-loss 1"] {
        assert_eq!(bench.run_alone(&format!("review - --format sgf{flags}"), &text).out, text);
    }
    bench.write("r.sgf", &text);
    let refused = bench.run_alone("review - -o r.sgf --force", GAME);
    assert!(refused.code == 2 && refused.err.contains("an engine's review"), "{}", refused.err);
    assert_eq!(bench.read("r.sgf"), text);
    let fewer = bench.run_alone("review - --format sgf --min-loss 5", &text).out;
    assert_eq!((text.matches("a mistake").count(), fewer.matches("a mistake").count()), (2, 1));
    assert_eq!(bench.run_alone("review - --format sgf --min-loss 3", &fewer).out, text);
}

#[test]
fn a_review_by_the_first_version_is_read_too() {
    let bench = Bench::new();
    let review = bench.object_alone("review", OLDER);
    assert_eq!(
        json!([review["judge"], leads(&review)]),
        json!(["katago", [0.5, 0.0, 8.0, 2.0, 2.0, -2.0]])
    );
    // Move 3 swung by 6, and was not called a mistake.
    let mistakes = review["mistakes"].as_array().unwrap().iter();
    let named: Value = mistakes.map(|it| json!([it["move"], it["loss"], it["best"]])).collect();
    assert_eq!(review["positions"][3]["loss"], 0.0);
    assert_eq!(named, json!([[2, 8.0, "E5"], [5, 4.1, "D4"]]));
    assert_eq!(bench.run_alone("review - --format sgf --min-loss 5", OLDER).out, OLDER);
    bench.run_alone("review - --problems p.sgf", OLDER);
    assert!(bench.read("p.sgf").contains(";B[df];W[dd]"), "{}", bench.read("p.sgf"));
}

#[test]
fn a_saved_review_follows_a_turn_a_swap_and_another_komi() {
    let bench = Bench::new();
    let text = saved(&bench, "(;SZ[9:7]KM[6.5];B[cb];W[gf])");
    let edited = |flags: &str| {
        bench.object_alone("review", &bench.run_alone(&format!("edit - {flags}"), &text).out)
    };
    let best = |review: Value| review["mistakes"][0]["best"].clone();
    assert_eq!(best(bench.object_alone("review", &text)), "E5");
    assert_eq!(best(edited("--turn 180")), "E3");
    assert_eq!(leads(&edited("--swap-colors")), json!([-0.5, 0.0, -8.0]));
    assert_eq!(leads(&edited("--set KM=0.5")), json!([6.5, 6.0, 14.0]));
    assert_eq!(leads(&bench.object_alone("review --komi 7.5", &text)), json!([-0.5, -1.0, 7.0]));
    assert!(!bench.run_alone("edit - --strip analysis", &text).out.contains("KIFU"));

    let assumed = bench.run("review - --format sgf --default-komi 5", "(;SZ[9];B[cb];W[gf])").out;
    assert_eq!(leads(&bench.object_alone("review", &assumed)), json!([0.5, 0.0, 8.0]));
}

#[test]
fn a_saved_review_ends_where_the_moves_were_changed() {
    let bench = Bench::new();
    let review = bench.object_alone("review", &saved(&bench, GAME).replace("W[gc]", "W[gb]"));
    assert_eq!(leads(&review), json!([0.5, 0.0, 8.0, 2.0, null, null]));
    assert_eq!(codes(&review), ["warning[partial-review]"]);
}
