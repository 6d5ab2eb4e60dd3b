//! Books that are cut into their problems, and games that begin later.

use serde_json::json;

use crate::common::{codes, fields, files_under, folder_of, object, run, run_in};

const BOOK: &str = "fixtures/faults/book.sgf";

#[test]
fn each_branch_is_a_game_with_the_facts_of_the_root() {
    let books = "(;SZ[9]PB[Ada]C[a (b) \\] (;c)] (;AB[aa]) () (;PW[Ben]AW[bb](;B[cc])(;B[dd])))\n\
                 (;SZ[13];B[aa](;W[bb])(;W[cc]))";
    let games = run("convert - --branches --format jsonl", books);
    assert_eq!(games.column("/game"), [1, 2, 3]);
    assert_eq!(games.column("/info/width"), [9, 9, 13]);
    assert_eq!(games.column("/info/black/name"), [json!("Ada"), json!("Ada"), json!(null)]);
    assert_eq!(games.column("/info/white/name"), [json!(null), json!("Ben"), json!(null)]);
    assert_eq!(games.column("/setup/black"), [json!(["A9"]), json!([]), json!([])]);
    let second = object("convert --branches --game 2", books);
    assert_eq!(second["nodes"].as_array().unwrap().len(), 4);
}

#[test]
fn a_fault_in_a_branch_keeps_its_place_in_the_file() {
    let book = "note\n(;SZ[9]KM[much]C[é]\n(;AB[aa])\n(;AB[bb]\n;W[bb])  (;AB[cc];W[cc]))";
    let places = |flags| {
        let lists = run(&format!("check - --format jsonl {flags}"), book).column("/diagnostics");
        let all = lists.iter().flat_map(|list| list.as_array().unwrap());
        let mut places: Vec<_> =
            all.map(|it| format!("{} {} {}", it["line"], it["column"], it["code"])).collect();
        places.sort();
        places.dedup();
        places
    };
    assert_eq!(places("--branches"), places(""));
    assert!(places("").iter().filter(|place| place.contains("occupied")).count() == 2);
}

#[test]
fn a_book_in_json_is_cut_too_and_never_replaced() {
    let json = run(&format!("convert {BOOK}"), "").out;
    assert_eq!(run("check - --branches --format jsonl", &json).column("/game"), [1, 2, 3]);
    let folder = folder_of(&[("book.json", json.as_bytes())]);
    assert_eq!(run_in(folder.path(), "edit book.json --branches --in-place", "").code, 2);
    assert_eq!(std::fs::read_to_string(folder.path().join("book.json")).unwrap(), json);
}

#[test]
fn a_crop_is_to_each_problem() {
    let folder = folder_of(&[("book.sgf", &crate::common::fixture("faults/book.sgf"))]);
    let drawn = |game| {
        run_in(folder.path(), &format!("show book.sgf --branches --crop --game {game}"), "").out
    };
    assert!(drawn(1).contains("19") && !drawn(1).contains(" T"), "{}", drawn(1));
    assert!(drawn(2).contains(" T") && !drawn(2).contains("19"), "{}", drawn(2));
    run_in(folder.path(), "edit book.sgf --branches --split --out-dir new", "");
    assert_eq!(files_under(&folder.path().join("new")).len(), 3);
}

#[test]
fn a_book_that_is_edited_in_place_loses_nothing() {
    let comments = ["黑先", "白先活", "黑棋先走，请问怎样才能杀死角上的白棋？这是一个常见的形状。"];
    let branches: String = comments.iter().map(|text| format!("(;AB[aa]C[{text}])\n")).collect();
    let text = format!("before\n(;GM[1]C[Book]\n{branches})\nafter\n");
    let bytes = encoding_rs::GBK.encode(&text).0;
    let folder = folder_of(&[("book.sgf", &bytes)]);
    let here = |words: &str| run_in(folder.path(), words, "");
    let read = || std::fs::read(folder.path().join("book.sgf")).unwrap();
    let shown = |flags| here(&format!("convert book.sgf --format jsonl {flags}"));
    assert_eq!(shown("--branches").column("/nodes/1/properties/C/0"), comments);
    assert!(codes(&shown("--branches").objects()[0]).concat().contains("encoding-guessed"));

    assert_eq!(here("edit book.sgf --branches --game 2 --set EV=Club --in-place").code, 2);
    assert_eq!(read(), *bytes);
    assert_eq!(here("edit book.sgf --branches --set EV=Club --in-place").code, 0);
    assert_eq!(shown("").column("/nodes/1/properties/C/0"), comments);
    assert_eq!(shown("").column("/nodes/0/properties/C/0"), ["Book"; 3]);
    assert!(read().starts_with(b"before\n") && read().ends_with(b"\nafter\n"));
}

#[test]
fn a_large_root_is_not_copied_without_end() {
    let book = format!("(;C[{}]{})", "x".repeat(1000), "(;B[aa])".repeat(100));
    assert_eq!(codes(&object("check --branches --max-size 50K", book)), ["error[too-large]"]);
}

/// What `score` says of a count, with the dead stones given so that nothing is estimated.
fn count(record: &str) -> serde_json::Value {
    let parts = ["/result", "/black", "/white", "/finished", "/komi", "/rules", "/status"];
    fields(&object("score --dead none", record), &parts)
}

fn edited(flags: &str, record: &str) -> String {
    let done = run(&format!("edit - {flags}"), record);
    assert_eq!(done.code, 0, "{flags}: {}", done.err);
    done.out
}

#[test]
fn a_later_start_keeps_the_boards_the_turn_and_the_count() {
    // Black takes a ko at move 7, and White passes first.
    let moves = ";B[ba];W[ca];B[ab];W[db];B[bc];W[bb];B[cb];W[];B[bb];W[cc];B[];W[]";
    let games = [
        format!(
            "(;SZ[5]RU[Japanese]KM[0.5]{})",
            moves.replace(";B[cb];W[]", ";B[cb];W[ee];B[];W[ed]")
        ),
        format!("(;SZ[5]RU[AGA]KM[0.5]{moves})"),
        format!("(;SZ[5]RU[koPOSITIONALscoreAREAtaxNONEsui0button1]KM[0]{moves})"),
        "(;SZ[9]RU[Chinese]KM[0.5]HA[2]AB[cg][gc];W[aa];B[ab];W[ee];B[ba];W[];B[])".to_owned(),
        "(;SZ[9]RU[Chinese]KM[0.5]HA[3];B[cg];B[gc];B[gg];W[aa];B[ab];W[ee];B[ba])".to_owned(),
        "(;SZ[9]RU[AGA]KM[0.5];B[cg];W[];B[gc];W[];B[gg];W[aa];B[ab])".to_owned(),
    ];
    let standing = |flags: &str, record: &str| {
        fields(&object(&format!("replay {flags}"), record), &["/board", "/to_play", "/captures"])
    };
    for game in &games {
        let (whole, moves) = (count(game), game.matches(';').count());
        for start in 1..=moves {
            let cut = edited(&format!("--start-at {start}"), game);
            assert_eq!(
                standing("--move 0", &cut),
                standing(&format!("--move {start}"), game),
                "{cut}"
            );
            assert_eq!(standing("", &cut), standing("", game), "{cut}");
            assert_eq!(count(&cut), whole, "{cut}");
        }
        let (flags, cut) = ("--swap-colors --turn 90", edited("--start-at 5", game));
        assert_eq!(count(&edited(flags, &cut)), count(&edited(flags, game)), "{cut}");
        let nodes = |record| object("convert", record)["nodes"].clone();
        assert_eq!(nodes(edited("--start-at 2", &cut)), nodes(edited("--start-at 7", game)));
    }
}

#[test]
fn a_ko_at_the_start_may_not_be_retaken_however_the_board_is_turned() {
    let game = "(;SZ[5];B[ba];W[ca];B[ab];W[db];B[bc];W[cc];B[ee];W[bb];B[cb];W[bb])";
    let cut = run("edit - --start-at 9", game).out;
    let turned = run("edit - --turn 90 --swap-colors", &cut).out;
    for record in [game, &cut, &turned] {
        assert_eq!(codes(&object("check", record)), ["error[ko]"], "{record}");
    }
}

#[test]
fn a_later_start_keeps_the_facts_and_what_is_said_of_its_position() {
    let game = "(;SZ[9]PB[Ada]C[A lesson.]TR[aa];B[cc]C[Gone.]RE[B+R]VW[aa:hh]\
                (;W[gg]WL[9]C[Now what?]SQ[gg](;B[cg]C[Good.])(;B[gc]))(;W[ee]))";
    assert_eq!(
        edited("--start-at 2", game).trim(),
        "(;SZ[9]PB[Ada]C[A lesson.\n\nNow what?]RE[B+R]VW[aa:hh]SQ[gg]AB[cc]AW[gg]PL[B]\
         KIFUSTART[from:game][move:B,cc][move:W,gg](;B[cg]C[Good.])(;B[gc]))"
    );
    let plan = run("edit - --start-at 2 --dry-run", game).out;
    assert_eq!(plan, "-: start at move 2; drop earlier comments: 1; drop earlier variations: 1\n");
    assert!(edited("--promote 2 --start-at 2", game).contains("AB[cc]AW[ee]"));
    assert_eq!(edited("--start-at 0", game).trim(), game);
    let problem = edited(
        "--branches --game 3 --start-at 0",
        "(;C[Book](;AB[aa])(;AB[bb])(;AW[cc]C[Three];W[dd]))",
    );
    assert_eq!(problem.trim(), "(;C[Book\n\nThree]AW[cc];W[dd])");
    assert_eq!(run("edit - --start-at 1", "(;SZ[9];B[cc]W[dd])").code, 1);
}

#[test]
fn replay_lists_the_other_branches_of_its_line() {
    let game = "(;SZ[9];B[cc](;W[gg](;B[cg])(;C[Or];B[]))(;W[ee];B[gc](;W[aa])(;AB[bb])))";
    let listed = |flags| {
        let text = run(&format!("replay - {flags}"), game).out;
        let list = text.split_once("Other branches:").map_or("", |(_, list)| list);
        list.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    assert_eq!(
        listed(""),
        "after move 1 White E5 --variation 2 after move 2 Black pass --variation 1.2"
    );
    assert_eq!(
        listed("--variation 2"),
        "after move 1 White G3 --variation 1 after move 3 setup --variation 2.2"
    );
    assert_eq!(listed("--move 1"), "after move 1 White E5 --variation 2");
    assert!(!run("replay -", "(;B[aa])").out.contains("branches"));
}
