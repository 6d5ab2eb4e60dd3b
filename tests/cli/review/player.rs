//! The report on one player, and problems from mistakes.

use serde_json::{Value, json};

use super::bench::{Bench, GAME};

/// On 5x5 the opening is moves 1 to 3, and the middle moves 4 to 10. Black loses 1 with move 1 and
/// 12 with move 7. White loses 9 with move 2, and 2 with move 12. The better move is always E5.
fn reviewed(bench: &Bench, facts: &str) -> String {
    let moves = ";B[ab];W[ad];B[bb];W[bd];B[cb];W[cd];B[db];W[dd];B[eb];W[ed];B[cc];W[dc]";
    bench.write("leads", "0\n-1\n8\n8\n8\n8\n8\n-4\n-4\n-4\n-4\n-4\n-2\n");
    bench.run("review - --format sgf", &format!("(;SZ[5]KM[7]{facts}{moves})")).out
}

fn collection(bench: &Bench) {
    let games = [
        reviewed(bench, "PB[Ada]PW[<b>Ben]DT[2021-03-04]RE[W+R]"),
        reviewed(bench, "PB[Cy]PW[ada]DT[2021-05-06]RE[W+R]"),
        reviewed(bench, "PB[Cy]PW[Ben]DT[2021-05-06]RE[W+R]"),
        "(;SZ[3]KM[7]PB[Ada];B[bb])".to_owned(),
    ];
    bench.write("all.sgf", &games.concat());
}

#[test]
fn a_batch_ends_in_a_report_on_the_player_alone() {
    let bench = Bench::new();
    collection(&bench);
    let text = bench.run_alone("review all.sgf --player ada", "").out;
    let expected = "
Ada, ada: 2 games reviewed by KataGo, and 1 left out for want of a review

Loss a move   player  opponents   games   moves  mistakes
  all           2.00       2.00       2      12         1
  opening       3.33       3.33       2       3         0
  middle        1.71       1.71       2       7         1
  end           1.00       1.00       2       2         0
  as Black      2.17       1.83       1       6         1
  as White      1.83       2.17       1       6         0
  2021-03       2.17       1.83       1       6         1
  2021-05       1.83       2.17       1       6         0

1 game lost from ahead:
  all.sgf (game 1), as Black against <b>Ben, 2021-03-04
    Led by 8.0 at move 5, lost 12.0 with move 7 (D4), and the result was W+R.

The worst moves:
    7  Black  D4    loses  12.0  better: E5    all.sgf (game 1)
";
    assert!(text.ends_with(expected) && !text.contains("Cy"), "{text}");
}

#[test]
fn the_report_is_also_an_object_and_a_page() {
    let bench = Bench::new();
    collection(&bench);
    let run = bench.run_alone("review all.sgf --player ada --format jsonl --report r.json", "");
    let report: Value = serde_json::from_str(&bench.read("r.json")).unwrap();
    let schema = serde_json::from_str(&bench.run_alone("schema player-report", "").out).unwrap();
    jsonschema::validator_for(&schema).unwrap().validate(&report).unwrap();
    assert_eq!(
        json!([
            run.objects().len(),
            report["colors"]["black"]["player"],
            report["lost_from_ahead"][0]["lead"]
        ]),
        json!([3, {"moves": 6, "mean_loss": 2.17, "mistakes": 1}, 8.0])
    );
    bench.run_alone("review all.sgf --player ada --report r.html", "");
    let page = bench.read("r.html");
    assert!(
        page.matches("<img").count() == 1
            && page.contains("&#60;b&#62;Ben")
            && !page.contains("<b>Ben")
    );
    assert_eq!(bench.run_alone("review all.sgf --player ada --format html", "").out, page);
    let refused = bench.run_alone("review all.sgf --report r.html", "");
    assert!(refused.code == 2 && refused.err.contains("--player"), "{}", refused.err);
}

#[test]
fn each_mistake_becomes_a_problem() {
    let bench = Bench::new();
    bench.write("leads", "0.5\n0\n8\n2\n2\n2\n2\n");
    assert_eq!(bench.run("review - --problems p.sgf", GAME).code, 0);
    let expected = "(;FF[4]GM[1]CA[UTF-8]SZ[9]GN[=Ada vs Ben, move 2]SO[-, move 2]AB[cc]PL[W]CR[cc]C[White to play.]\
        (;W[ee]TE[1]C[Correct.];B[df])\
        (;W[gg]BM[1]C[Wrong. This was played in the game, and loses 8.0 points.];B[ee];W[df]))";
    assert_eq!(bench.read("p.sgf").replace('\n', ""), expected);
    assert_eq!(bench.run_alone("check p.sgf --strict", "").code, 0);

    let refused = bench.run("review - --problems p.sgf", GAME);
    assert!(refused.code == 2 && refused.err.contains("--force"), "{}", refused.err);
    let none = bench.run("review - --problems p.sgf --force --player ada", GAME);
    assert!(none.code == 0 && none.err.contains("p.sgf is not written"), "{}", none.err);
    assert_eq!(bench.read("p.sgf").replace('\n', ""), expected);
}
