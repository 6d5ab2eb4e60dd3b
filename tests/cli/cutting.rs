//! Books that are cut into their problems, and games that begin later.

use serde_json::json;

use crate::common::{codes, files_under, folder_of, object, run, run_in};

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
