use serde_json::{Value, json};

use crate::common::{codes, fixture, folder_of, object, run, run_in};

const TREE: &str =
    "(;SZ[5]KM[0.5]XY[a\\:b][c]AB[ee];B[ba];W[aa]C[hm](;B[ab];AW[cc]AE[ee];W[])(;B[cc]))";
const FOX: &str =
    "(;GM[1]FF[4]SZ[19]BR[2段]KM[375]HA[2]RU[Chinese]AP[GNU Go:3.8]RE[B+2.75]AP[foxwq];W[dd])";

#[test]
fn json_has_the_line_with_its_captures_and_the_whole_tree() {
    let game = object("convert", TREE);
    assert_eq!(game["setup"], json!({"black": ["E1"], "white": [], "to_play": "B"}));
    assert_eq!(
        game["moves"][2],
        json!({"number": 3, "color": "B", "point": "A4", "captures": ["A5"], "legal": true, "node": 3})
    );
    assert_eq!(
        game["edits"],
        json!([{"after_move": 3, "black": [], "white": ["C3"], "empty": ["E1"]}])
    );
    assert_eq!(game["captures"], json!({"black": 1, "white": 0}));
    assert_eq!(game["nodes"][6], json!({"parent": 2, "properties": {"B": ["cc"]}}));
    assert_eq!(object("convert --main-line", TREE).get("nodes"), None);
    let array: Value = serde_json::from_str(&run("convert -", [TREE, FOX].concat()).out).unwrap();
    assert_eq!((array.as_array().unwrap().len(), &array[0]), (2, &game));
}

#[test]
fn replay_lists_captures_and_stops_where_asked() {
    let text = run("replay - --move 3", TREE).out;
    let expected = "\
-
   1  Black  B5
   2  White  A5
   3  Black  A4    captures A5

    A B C D E
  5 . X . . . 5
  4(X). . . . 4
  3 . . . . . 3
  2 . . . . . 2
  1 . . . . X 1
    A B C D E

After 3 moves, White to play. Prisoners: Black has 1, White has 0.

Other branches:
  after move 2    Black C3     --variation 2
";
    assert_eq!(text, expected);
}

#[test]
fn sgf_is_written_as_understood_and_keeps_what_it_replaces() {
    let version = env!("CARGO_PKG_VERSION");
    let expected = format!(
        "(;FF[4]CA[UTF-8]AP[kifu:{version}]GM[1]SZ[19]RU[Chinese]KM[7.5]HA[2]BR[2d]RE[B+5.5]AB[pd][dp]\
         KIFUWAS[server:fox][BR:2段][KM:375][AP:GNU Go:3.8][AP:foxwq][RE:B+2.75]\n;W[dd])\n"
    );
    assert_eq!(run("convert - --format sgf", FOX).out, expected);
    let tree = run("convert - --format sgf", TREE).out;
    assert!(
        tree.ends_with(
            "AB[ee]XY[a\\:b][c]\n;B[ba];W[aa]C[hm]\n(;B[ab];AW[cc]AE[ee];W[])\n(;B[cc]))\n"
        ),
        "{tree}"
    );
    assert!(
        run("convert - --format sgf --variation 2", TREE).out.ends_with(";W[aa]C[hm];B[cc])\n")
    );
}

#[test]
fn an_assumed_komi_is_never_written_and_an_imposed_one_always_is() {
    let hidden = fixture("cases/fox-komi-zero.sgf");
    let written = run("convert - --format sgf --default-komi 5.5", &hidden).out;
    assert_eq!(
        (
            object("convert", &written)["info"]["komi"].clone(),
            object("score", &written)["komi"].clone()
        ),
        (Value::Null, json!(6.5))
    );
    let back = object("convert", run("convert - --komi 7 --rules aga", FOX).out);
    assert_eq!(
        json!([
            back["status"],
            back["info"]["komi"],
            back["info"]["rules"],
            back["info"]["result"]["text"]
        ]),
        json!(["ok", 7, "aga", "B+5.5"])
    );
}

#[test]
fn json_without_nodes_is_built_from_its_other_fields() {
    for record in [TREE, FOX] {
        let first = object("convert --main-line", record);
        let second = object("convert --main-line", serde_json::to_string_pretty(&first).unwrap());
        for field in ["info", "setup", "moves", "edits", "captures", "fingerprint", "status"] {
            assert_eq!(first[field], second[field], "{field}");
        }
    }
}

#[test]
fn whole_numbers_may_come_back_with_a_decimal_point() {
    let game = object("convert", r#"{"info": {"width": 9.0, "handicap": 0.0}}"#);
    assert_eq!(json!([game["info"]["height"], game["info"]["handicap"]]), json!([9, 0]));
    assert_eq!(object("check", r#"{"info": {"width": 9.5}}"#)["status"], "unreadable");
}

#[test]
fn an_edit_that_contradicts_the_nodes_is_an_error() {
    let game = object("convert", TREE);
    let edits = [
        ("/info/komi", json!(7)),
        ("/info/black/name", json!("Ann")),
        ("/moves/1/point", json!("D4")),
        ("/setup/black", json!([])),
        ("/edits", json!([])),
    ];
    for (pointer, value) in edits {
        let mut edited = game.clone();
        *edited.pointer_mut(pointer).unwrap() = value;
        assert_eq!(
            codes(&object("check", edited.to_string())),
            ["error[json-conflict]"],
            "{pointer}"
        );
    }
    assert_eq!(object("check", object("convert --variation 2", TREE).to_string())["status"], "ok");
}

#[test]
fn a_script_may_append_nodes_and_one_bad_line_costs_only_itself() {
    let mut game = object("convert", TREE);
    game["nodes"].as_array_mut().unwrap().push(json!({"parent": 1, "properties": {"W": ["dd"]}}));
    assert!(run("convert - --format sgf", game.to_string()).out.ends_with("(;W[dd]))\n"));
    let line = run("convert - --format jsonl", TREE).out;
    let lines = format!(
        "{line}{}\n{line}{}",
        &line[..200],
        line.replace("\"format_version\":1", "\"format_version\":2")
    );
    assert_eq!(
        run("check - --format jsonl", lines).column("/status"),
        ["ok", "unreadable", "ok", "unreadable"]
    );
}

/// These two files are never regenerated: what users stored must open in every later release.
#[test]
fn stored_files_of_format_version_1_still_open() {
    let original = object("convert", fixture("stored/original.sgf"));
    for name in ["stored/version-1.json", "stored/version-1.sgf"] {
        let stored = object("convert", fixture(name));
        for field in ["info", "setup", "edits", "captures", "status"] {
            assert_eq!(stored[field], original[field], "{name}: {field}");
        }
        assert_eq!(
            stored["fingerprint"],
            serde_json::from_slice::<Value>(&fixture("stored/version-1.json")).unwrap()[0]["fingerprint"]
        );
    }
}

#[test]
fn csv_opens_in_a_spreadsheet_and_holds_no_formula() {
    let table = run(
        "convert - --format csv",
        "(;PB[=1+1]PW[李, \"昌\"]KM[-2.5]RE[W+R]EV[@x];B[pd])junk(;GM[2])",
    )
    .out;
    let rows: Vec<_> = table.strip_prefix('\u{feff}').unwrap().split("\r\n").collect();
    assert!(
        rows[0]
            .starts_with("source,game,status,black,black_rank,white,white_rank,date,event,width,")
    );
    assert!(
        rows[1].starts_with("-,1,ok,'=1+1,,\"李, \"\"昌\"\"\",,,'@x,19,19,,-2.5,,1,0,0,W+R,,g"),
        "{}",
        rows[1]
    );
    assert_eq!(rows[2].matches(',').count(), rows[0].matches(',').count());
}

#[test]
fn one_variation_becomes_a_clean_main_line() {
    let record = "(;SZ[9]RE[B+R];B[cc](;W[dd])(;W[ee]RE[W+R]))";
    let written = run("convert - --format sgf --variation 2", record).out;
    assert_eq!(codes(&object("check", &written)), [""; 0], "{written}");
}

#[test]
fn a_name_of_a_format_that_is_only_read_is_refused() {
    for name in ["a.gib", "a.ugf", "a.ugi", "a.tgz"] {
        let folder = folder_of(&[("a.sgf", b"(;B[aa])")]);
        assert_eq!(run_in(folder.path(), &format!("convert a.sgf -o {name}"), "").code, 2);
        assert!(!folder.path().join(name).exists());
    }
}
