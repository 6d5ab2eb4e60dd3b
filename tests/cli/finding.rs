//! `kifu find`. The search itself is compared with a naive one in `tests/search.rs`.

use serde_json::json;

use crate::common::{fixture, folder_of, run, run_in};

const INVASION: &str = "find fixtures/patterns/corner-invasion.txt";
const OPENINGS: &str = "fixtures/openings.sgf";

#[test]
fn only_games_that_hold_the_pattern_are_listed_in_order_and_fit_the_schema() {
    let found = run(&format!("{INVASION} {OPENINGS} --format jsonl --jobs 3"), "");
    assert_eq!(
        (found.code, found.column("/game")),
        (0, Vec::from([1, 3, 4, 5, 6, 8].map(|n| json!(n))))
    );
    assert_eq!(found.objects()[2]["info"]["black"]["name"], "Dan");
    let next = json!({"number": 6, "color": "W", "point": "C4"});
    assert_eq!(
        found.objects()[2]["matches"],
        json!([{"move": 5, "region": "A1:G7", "colors_swapped": true, "next": next, "variation": null}])
    );
    let schema =
        jsonschema::validator_for(&serde_json::from_str(&run("schema find", "").out).unwrap());
    assert!(found.objects().iter().all(|object| schema.as_ref().unwrap().is_valid(object)));

    let games = |flags: &str| {
        run(&format!("{INVASION} {OPENINGS} --format jsonl {flags}"), "").column("/game")
    };
    assert_eq!(games("--fixed-colors"), [1, 3, 5, 6, 8]);
    assert_eq!(games("--player cho"), [3, 5]);
    assert_eq!(games("--limit 2"), [1, 3]);
}

#[test]
fn a_pattern_may_come_on_standard_input() {
    let diagram = "$$B\n$$ ----\n$$ | . . . .\n$$ | . . . .\n$$ | . . 2 3\n$$ | . . 4 1";
    assert_eq!(
        run(&format!("find - {OPENINGS} --format jsonl"), diagram).column("/game"),
        [1, 3, 4, 5, 8]
    );
}

#[test]
fn finding_nothing_is_no_failure_but_a_broken_game_is_reported() {
    let none = run(&format!("{INVASION} - --json"), "(;SZ[9];B[ee])");
    assert_eq!((none.code, none.out.as_str()), (0, "[]\n"));
    assert!(none.err.contains("no game holds the pattern"), "{}", none.err);
    let broken =
        run(&format!("{INVASION} - --format jsonl"), "(;GM[3])(;B[aa];W[aa])(;B[dd];W[cc])");
    assert_eq!((broken.code, broken.column("/game")), (1, vec![json!(3)]));
    assert!(
        broken.err.contains("error[not-go]") && broken.err.contains("error[occupied]"),
        "{}",
        broken.err
    );
}

#[test]
fn each_line_is_what_show_takes_and_a_records_words_stay_one_quoted_word() {
    let games = b"(;B[aa])(;PB[$(touch x)\x1b]PW[O'Neil];B[pp](;W[dc])(;W[qq];B[qp]))";
    let pattern = fixture("patterns/corner-invasion.txt");
    let folder = folder_of(&[("-my games;.sgf", games), ("p.txt", &pattern)]);
    for flag in ["--variations", "--variation 2"] {
        let out = run_in(folder.path(), &format!("find p.txt {flag} -- '-my games;.sgf'"), "").out;
        let (arguments, comment) = out.lines().next().unwrap().split_once("  # ").unwrap();
        assert_eq!(arguments, "./'-my games;.sgf' --game 2 --variation 2 --move 2 --region N1:T7");
        let words = shlex::split(comment).unwrap();
        assert!(
            words.last().unwrap().starts_with("$(touch x)") && !comment.contains('\x1b'),
            "{comment}"
        );
        let shown = run_in(folder.path(), &format!("show {arguments}"), "");
        assert!(shown.code == 0 && shown.out.contains("After 2 moves"), "{}", shown.err);
    }
    assert_eq!(run_in(folder.path(), "find p.txt .", "").out, "");
}

#[test]
fn csv_has_a_row_a_match_and_a_header_even_with_none() {
    let csv = |games: &str| run(&format!("{INVASION} - --format csv"), games).out;
    let header = "\u{feff}source,game,move,region,colors_swapped,next_number,next_color,next_point,variation,black,white,date,event,result\r\n";
    assert_eq!(csv("(;B[aa])"), header);
    let rows = "-,1,2,A13:G19,false,5,B,D17,,'=1,,,,W+R\r\n-,1,4,N1:T7,false,,,,,'=1,,,,W+R\r\n";
    assert_eq!(csv("(;PB[=1]RE[W+R];B[dd];W[cc];B[pp];W[qq];B[dc])"), format!("{header}{rows}"));
}

/// CSV needs no fingerprint, so it is searched during the walk, and JSON in the moves afterwards.
#[test]
fn every_format_finds_the_same_through_captures_setup_and_illegal_moves() {
    let folder = folder_of(&[("p.txt", b"X . o")]);
    let odd = "(;SZ[5:4]HA[2]AB[ba];AW[dd];W[aa];B[ab];AE[ba];AW[cb];W[];B[cb];W[zz];B[ee];AB[dc])";
    let games = [fixture("game.sgf"), odd.into()].concat();
    let found = |format| run_in(folder.path(), &format!("find p.txt - --format {format}"), &games);
    let (objects, csv) = (found("jsonl").column("/matches"), found("csv").out);
    let of_object = |one: &serde_json::Value| {
        let next = one["next"]["number"].as_u64().map_or(String::new(), |next| next.to_string());
        format!(
            "{},{},{},{next}",
            one["move"],
            one["region"].as_str().unwrap(),
            one["colors_swapped"]
        )
    };
    let of_row = |row: &str| row.split(',').skip(2).take(4).collect::<Vec<_>>().join(",");
    let expected: Vec<_> =
        objects.iter().flat_map(|all| all.as_array().unwrap()).map(of_object).collect();
    assert!(objects.len() == 2 && expected.len() > 100);
    assert_eq!(csv.lines().skip(1).map(of_row).collect::<Vec<_>>(), expected);
}

#[test]
fn a_position_of_a_game_is_found_in_its_turned_copies_and_after_another_order_of_moves() {
    let moves = |flags: &str| {
        let command =
            format!("find --like fixtures/game.sgf {flags} fixtures/copies.sgf --format jsonl");
        run(&command, "").column("/matches/0/move")
    };
    assert_eq!(moves("--move 42"), [42, 42]);
    assert_eq!(moves("--move 44"), [44, 44, 44]);
    assert_eq!(moves("--move 11 --region A13:H19"), [11, 11, 11]);
    assert_eq!(moves("").len(), 2);
    let second =
        run(&format!("find --like {OPENINGS} --like-game 7 {OPENINGS} --format jsonl"), "");
    assert_eq!(second.column("/game"), [7]);
}

#[test]
fn the_table_gathers_moves_past_the_alphabet_and_never_hides_a_stone() {
    let games: String = ('a'..='e')
        .flat_map(|y| ('a'..='f').map(move |x| format!("(;SZ[7]AB[gf];W[{x}{y}])")))
        .collect();
    let board = format!("---\n{}|......X|\n|.......|\n---", "|.......|\n".repeat(5));
    let folder = folder_of(&[("board.txt", board.as_bytes()), ("stone.txt", b"O")]);
    let out = run_in(folder.path(), "find board.txt -", games).out;
    assert!(out.contains("| t u v w y z . |") && out.contains("others  White        6"), "{out}");
    let out =
        run_in(folder.path(), "find stone.txt - --fixed-colors", "(;AW[aa];B[ab];B[ba];B[aa])").out;
    assert!(
        out.contains("\nO\n")
            && out.contains("a is where the stone in row 1, column 1 was captured"),
        "{out}"
    );
}

#[test]
fn wrong_usage_is_named() {
    let game = fixture("game.sgf");
    let folder = folder_of(&[("g.sgf", &game), ("bad.txt", b"X O\nO Y"), ("p.txt", b"X O")]);
    for (arguments, message) in [
        ("bad.txt g.sgf", "bad.txt:2:3: 'Y' is no point"),
        ("g.sgf p.txt", "g.sgf:1:1: this looks like a game record"),
        ("g.sgf", "give a pattern and then the games"),
        ("none.txt g.sgf", "none.txt"),
        ("p.txt g.sgf --move 3", "--like"),
        ("--like g.sgf --move 999 g.sgf", "--like g.sgf: the line has only"),
        ("--like g.sgf --region A1:Z9 g.sgf", "Z9 is not on the 19x19 board"),
        ("--like g.sgf --like-game 2 g.sgf", "there is no game 2"),
        ("--like g.sgf --like-variation 2 g.sgf", "there is no variation 2"),
        ("--like p.txt g.sgf", "--like p.txt: "),
        ("--like - -", "standard input cannot hold both"),
        ("p.txt g.sgf -o p.txt --force", "p.txt"),
        ("--like g.sgf - --json -o g.sgf --force", "g.sgf"),
        ("--like g.sgf - --pattern p.txt -o p.txt --force", "p.txt"),
    ] {
        let refused = run_in(folder.path(), &format!("find {arguments}"), &game);
        assert!(refused.code == 2 && refused.err.contains(message), "{arguments}: {}", refused.err);
    }
    assert_eq!(std::fs::read(folder.path().join("p.txt")).unwrap(), b"X O");
    assert_eq!(std::fs::read(folder.path().join("g.sgf")).unwrap(), game);
}

#[test]
fn variations_with_too_many_matches_are_an_error_of_that_game_alone() {
    let folder = folder_of(&[("p.txt", b".")]);
    let games = format!("(;SZ[52]{})(;SZ[1])", "(;B[])".repeat(2000));
    let found = run_in(folder.path(), "find p.txt - --variations --format jsonl", games);
    assert_eq!((found.code, found.column("/game")), (1, vec![json!(2)]));
    assert!(
        found.err.contains("error[too-large]") && found.err.contains("64 MiB of matches"),
        "{}",
        found.err
    );
}

#[test]
fn a_diagram_may_give_its_size_and_draw_edges_with_plus_signs() {
    let drawn = |text: &str| text.parse::<kifu::Pattern>().unwrap().to_string();
    let corner = "+----\n| . .\n| . X";
    assert_eq!(drawn("$$9\n$$ +----\n$$ + . .\n$$ + . X"), corner);
    assert_eq!(drawn("$$\n$$ + + +\n$$ | . .\n$$ + . X"), corner);
    assert_eq!(drawn("$$\n$$ + .\n$$ . X"), ". .\n. X");
}
