use serde_json::{Value, json};

use super::bench::{Bench, GAME, leads};
use crate::common::{codes, drawn};

fn with_komi(komi: u32) -> String {
    format!("(;SZ[9]KM[{komi}];B[cc];W[gg])")
}

#[test]
fn leads_become_losses_and_mistakes() {
    let bench = Bench::new();
    let review = bench.object("review", GAME);
    assert_eq!(
        (&review["judge"], leads(&review)),
        (&json!("katago"), json!([0.5, 0.0, 8.0, 2.0, 2.0, -2.0]))
    );
    let mistakes = json!([
        {"move": 2, "color": "W", "point": "G3", "loss": 8.0, "best": "E5", "repeats": []},
        {"move": 5, "color": "B", "point": "A9", "loss": 4.0, "best": "E5", "repeats": []},
    ]);
    assert_eq!(
        (&review["mistakes"], &review["mean_loss"]),
        (&mistakes, &json!({"black": 1.5, "white": 4.0}))
    );
    assert_eq!(bench.object("review --min-loss 5", GAME)["mistakes"], json!([mistakes[0]]));
}

/// The script's better move is always E5.
#[test]
fn a_point_that_is_missed_again_within_ten_moves_is_one_mistake() {
    let points = [
        "aa", "ba", "ca", "da", "ea", "fa", "ga", "ha", "ac", "bc", "cc", "dc", "ec", "fc", "gc",
        "hc",
    ];
    let moves = points.iter().zip(["B", "W"].iter().cycle()).map(|(at, by)| format!(";{by}[{at}]"));
    let game = format!("(;SZ[9]KM[7]{})", moves.collect::<String>());
    // Moves 1, 2 and 3 lose 5, 9 and 6, and one later move loses 4.
    for (late, expected) in [(13, json!([[2, [1, 3, 13]]])), (15, json!([[2, [1, 3]], [15, []]]))] {
        let bench = Bench::new();
        bench.write("leads", &format!("0\n-5\n4\n{}{}", "-2\n".repeat(late - 3), "-6\n".repeat(9)));
        let review = bench.object("review", &game);
        let mistakes = review["mistakes"].as_array().unwrap().iter();
        assert_eq!(
            mistakes.map(|it| json!([it["move"], it["repeats"]])).collect::<Value>(),
            expected
        );
        assert_eq!(review["positions"][3]["loss"], 6.0);
    }
}

#[test]
fn the_text_has_a_graph_and_the_csv_a_row_a_position() {
    let bench = Bench::new();
    let expected = "   B+8 ┤  •\n   B+6 ┤  │\n   B+4 ┤  │\n   B+2 ┤  │••\n     0 ┤••────\n   W+2 ┤     •\n  \
        errs    W  B\n  move  0\nBy KataGo: after 5 moves, White leads by 2.0.\n2 mistakes:\n    \
        2  White  G3    loses   8.0  better: E5\n    5  Black  A9    loses   4.0  better: E5\n\
        Mean loss a move: Black 1.50, White 4.00\n";
    let text = bench.run("review -", GAME).out;
    assert!(text.ends_with(expected), "{text}");
    let csv = bench.run("review - --format csv", GAME).out;
    let rows: Vec<_> = csv.lines().collect();
    assert_eq!(
        rows[0],
        "\u{feff}source,game,judge,move,color,player,point,lead,low,high,best,loss,mistake,komi_assumed"
    );
    assert_eq!(rows[6..], ["-,1,katago,5,B,'=Ada,A9,-2,,,E5,4,true,false"]);
}

#[test]
fn a_batch_ends_with_each_players_mean_loss() {
    let games = [GAME, "(;SZ[9]KM[7]PB[Ben]PW[Cy];B[cc];W[ee])"].concat();
    let table = "    loss  games   moves  mistakes  player\n    0.00      1       1         0  Cy\n    \
        1.50      1       3         1  =Ada\n    2.83      2       3         1  Ben\n";
    assert!(Bench::new().run("review -", &games).out.ends_with(table));
    assert!(Bench::new().run("review - --json", &games).err.contains(table));
}

#[test]
fn the_rules_komi_handicap_and_visits_are_passed_on() {
    let bench = Bench::new();
    let review =
        bench.object("review --visits 7", "(;SZ[9:7]RU[AGA]KM[0.3]HA[2]AB[gc][ce];W[ed];B[])");
    let rules = json!({"ko": "SITUATIONAL", "scoring": "AREA", "tax": "NONE", "suicide": false,
        "hasButton": false, "whiteHandicapBonus": "0", "friendlyPassOk": true});
    let query = json!({"id": "1.0", "boardXSize": 9, "boardYSize": 7, "rules": rules, "komi": 1.5,
        "initialStones": [["B", "G5"], ["B", "C3"]], "initialPlayer": "W",
        "moves": [["W", "E4"], ["B", "pass"]], "analyzeTurns": [0, 1, 2], "maxVisits": 7});
    assert_eq!((bench.queries(), leads(&review)), (vec![query], json!([0.7, 0.2, 8.2])));
    assert!(bench.read("config-seen").contains("numAnalysisThreads"));
    bench.write("mine.cfg", "maxVisits = 3\n");
    bench.object("review --katago-config mine.cfg", GAME);
    let start = "analysis -config mine.cfg -model network -override-config reportAnalysisWinratesAs=BLACK\n";
    assert!(bench.read("starts").ends_with(start) && bench.queries()[1]["maxVisits"].is_null());
}

#[test]
fn a_line_is_asked_in_parts_around_setup_and_illegal_moves() {
    let bench = Bench::new();
    let review = bench.object("review", "(;SZ[9]KM[6];B[ba];W[aa];B[ab];AW[ii];W[cc];B[cc];W[dd])");
    let field =
        |name: &str| bench.queries().iter().map(|query| query[name].clone()).collect::<Value>();
    assert_eq!(field("moves")[2], json!([["W", "D6"]]));
    assert_eq!(field("initialStones")[1], json!([["B", "B9"], ["B", "A8"], ["W", "J1"]]));
    // KataGo cannot see the prisoner that Black took before a part.
    assert_eq!(
        (field("komi"), leads(&review)),
        (json!([6.0, 5.0, 5.0]), json!([0.5, 0.0, 8.0, 2.0, 0.0, 0.5, 0.0]))
    );
    let losses = [3, 4, 5, 6].map(|number| review["positions"][number]["loss"].clone());
    assert_eq!(json!(losses), json!([6.0, null, null, 0.0]));
}

#[test]
fn one_process_has_many_games_in_flight() {
    let bench = Bench::new();
    bench.write("gather", "8");
    let run = bench.run("review - --format jsonl", &with_komi(7).repeat(20));
    assert_eq!(
        (run.column("/status"), bench.read("starts").lines().count()),
        (vec![json!("ok"); 20], 1)
    );
}

/// The second of four games has this komi, which only it may pay for.
fn costs_one_game(komi: u32, flags: &str, message: &str) {
    let games = [7, komi, 7, 7].map(with_komi).concat();
    let run = Bench::new().run(&format!("review - --format jsonl {flags}"), &games);
    let (games, judged, is_warning) = (run.objects(), json!([0.5, 0.0, 8.0]), komi == 51);
    let status = if is_warning { "warning" } else { "error" };
    assert_eq!(run.column("/status"), ["ok", status, "ok", "ok"], "{}", run.out);
    assert!(games[1]["diagnostics"].to_string().contains(message), "{}", games[1]);
    assert!([0, 2, 3].iter().all(|&game| leads(&games[game]) == judged));
    assert_eq!((run.code, leads(&games[1]) == judged), (i32::from(!is_warning), is_warning));
}

#[test]
fn an_engine_that_misbehaves_costs_one_game() {
    for (komi, message) in [
        (51, "KataGo warns of rules: using other rules"),
        (52, "the engine refused the query: moves: Illegal move"),
        (53, "stopped before it answered the query; its last words were: out of memory"),
        (56, "makes no sense: missing field `rootInfo`"),
        (57, "the engine refused the query: could not parse"),
        (59, "it is about turn 99, which was not asked for"),
    ] {
        costs_one_game(komi, "--jobs 1", message);
        costs_one_game(komi, "--jobs 4", message);
    }
}

/// It stops altogether, drops one query, or repeats one answer for ever.
#[test]
fn an_engine_that_hangs_costs_one_game() {
    let message = "the engine did not answer the query within 10s";
    std::thread::scope(|scope| {
        for komi in [54, 55, 58] {
            scope.spawn(move || costs_one_game(komi, "--engine-timeout 10", message));
        }
    });
}

#[test]
fn an_engine_that_never_works_is_given_up() {
    let bench = Bench::new();
    let run = bench.run("review - --format jsonl", &with_komi(53).repeat(40));
    assert!(run.objects().iter().all(|game| codes(game) == ["error[engine-failed]"]));
    assert!(run.objects().len() == 40 && bench.read("starts").lines().count() <= 6);
}

#[test]
fn a_second_review_replaces_the_first_and_keeps_what_people_wrote() {
    let bench = Bench::new();
    bench.write("a.sgf", GAME);
    let in_place = || {
        assert_eq!(bench.run("review a.sgf -o a.sgf --force", "").code, 0);
        kifu::read(bench.read("a.sgf")).unwrap().tree()
    };
    let comment = |tree: &kifu::GameTree, number| {
        tree.main_line().nth(number).unwrap().get("C").unwrap().into_owned()
    };
    let first = in_place();
    assert_eq!(
        comment(&first, 2),
        "Hm.\nkifu review: Black leads by 8.0.\nkifu review: a mistake that loses 8.0. Better: E5."
    );
    let better = first.main_line().nth(1).unwrap().children().nth(1).unwrap();
    let line: Vec<_> = better.descendants().map(|node| (node.get("W"), node.get("B"))).collect();
    assert_eq!(line, [(Some("ee".into()), None), (None, Some("df".into()))]);
    assert_eq!((first.variations().count(), in_place()), (3, first.clone()));

    let mut annotated = first.clone();
    annotated.node_mut(better.id()).unwrap().set("TR", "aa").unwrap();
    bench.write("a.sgf", &annotated.to_sgf());
    bench.write("leads", "");
    let second = in_place();
    assert_eq!(comment(&second, 2), "Hm.\nkifu review: the game is even.");
    assert_eq!((second.nodes().count(), second.to_sgf().matches("TR[aa]").count()), (7, 1));
    assert!(comment(&second, 0).starts_with("Round 1\n") && !second.to_sgf().contains("mistake"));
}

#[test]
fn a_score_takes_the_dead_stones_and_the_lead_from_katago() {
    let (bench, board) = (Bench::new(), ". X O . .\n. X O . .\n. X O . X\n. X O . .\n. X O . .");
    bench.write("ownership", &["1,1,-1,-1,-0.9"; 5].join(","));
    let score = bench.object("score", &drawn("KM[0.5]", board, ";B[];W[]"));
    assert_eq!(
        json!([score["dead"], score["dead_from"], score["result"]["text"]]),
        json!([["E3"], "engine", "W+6.5"])
    );
    bench.write("ownership", &["0"; 81].join(","));
    let score = bench.object("score", "(;SZ[9]KM[7];B[cc];W[gg])");
    assert_eq!(
        json!([score["finished"], score["estimate"], score["lead"]["points"]]),
        json!([false, 8, 8])
    );
    bench.write("ownership", "0");
    assert_eq!(codes(&bench.object("score", GAME)), ["error[engine-failed]"]);
}
