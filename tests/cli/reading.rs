mod charsets;
mod formats;
mod json;

use encoding_rs::{EUC_KR, GB18030};
use serde_json::{Value, json};

use crate::common::{codes, fixture, object, run};

fn points(game: &Value) -> String {
    let names: Vec<_> = game["moves"]
        .as_array()
        .unwrap()
        .iter()
        .map(|played| played["point"].as_str().unwrap_or("?"))
        .collect();
    names.join(" ")
}

#[test]
fn the_user_can_name_the_character_set() {
    let name = |flags: &str, bytes: &[u8]| {
        object(&format!("convert {flags}"), bytes)["info"]["black"]["name"].clone()
    };
    assert_eq!(name("--encoding gbk", &EUC_KR.encode("(;PB[이창호])").0), "捞芒龋");
    assert_eq!(name("--encoding gb18030", &GB18030.encode("(;PB[𠮷田])").0), "𠮷田");
    let big_endian: Vec<_> = "(;PB[黑])".encode_utf16().flat_map(u16::to_be_bytes).collect();
    assert_eq!([name("", &big_endian), name("--encoding utf-16be", &big_endian)], ["黑", "黑"]);
}

#[test]
fn games_of_a_collection_are_cut_apart_whatever_their_comments_hold() {
    let games: [&[u8]; 6] = [
        b"(;GM[1]FF[4]C[:) (;B[aa\\]) ];B[pd])\n-- between --\n",
        b"(;CA[Shift_JIS];B[pd]C[\x95\\])",
        b"(;GM[1]FF[4];B[pd];W[",
        b"(;GM[1]FF[4]GC[points (see [1])];B[pd])",
        b"\xef\xbb\xbf(;C[ann [3k]: hi :)\nbob [2d]: hello];B[pd])",
        b";GM[1]FF[4];B[pd])",
    ];
    let read = run("convert - --format jsonl", games.concat());
    assert_eq!(read.objects().iter().map(points).collect::<Vec<_>>(), ["Q16"; 6]);
    assert_eq!(read.column("/status"), ["ok", "ok", "error", "ok", "ok", "ok"]);
    assert_eq!(read.column("/nodes/0/properties/C/0")[4], "ann [3k]: hi :)\nbob [2d]: hello");
}

#[test]
fn hand_typed_moves_are_read_and_reported() {
    let cases = [
        ("(;sz[9];b[cc];w[gg])", "property-name"),
        ("(;SZ[9];B[C7];W[g3])", "move-notation"),
        ("(;SZ[9];B[cc\n;W[gg])", "missing-bracket"),
        ("( ; SZ [9] ; B [ cc ] ; W [gg] )", "move-notation"),
        ("(;SZ[9];B[cc] oops ;W[gg])", "stray-text"),
        ("(;SZ[9x9];B[cc];W[gg])", "bad-value"),
    ];
    for (text, code) in cases {
        let game = object("convert", text);
        assert_eq!(points(&game), "C7 G3", "{text}");
        assert!(codes(&game)[0].contains(code), "{text}: {:?}", codes(&game));
    }
    assert_eq!(points(&object("convert", "(;SZ[9];B[aa]W[bb]B[cc]W[dd])")), "A9 B8 C7 D6");
    assert_eq!(
        object("convert", "(;SZ[9]AB[aa,bb,cc])")["setup"]["black"],
        json!(["A9", "B8", "C7"])
    );
}

#[test]
fn escapes_soft_line_breaks_and_rectangles_are_resolved() {
    let game =
        object("convert", "(;SZ[3]AB[aa:bb]AE[ba]PB[A\nB]C[one \\\r\nline\r\nand \\] \\\\ two])");
    assert_eq!(game["nodes"][0]["properties"]["C"], json!(["one line\nand ] \\ two"]));
    assert_eq!(
        (&game["setup"]["black"], &game["info"]["black"]["name"]),
        (&json!(["A3", "A2", "B2"]), &json!("A B"))
    );
    assert_eq!(object("replay", "(;SZ[1];B[aa])")["board"], json!(["."]));
    assert_eq!(points(&object("convert", "(;SZ[52];B[ZZ];W[tt])")), "BB1 U33");
}

#[test]
fn gib_and_ngf_give_the_same_record_as_sgf() {
    for name in ["handicap.gib", "handicap.ngf"] {
        let game = object("convert", fixture(name));
        let info = &game["info"];
        let facts = json!([
            info["black"],
            info["white"]["rank"],
            info["handicap"],
            info["date"],
            info["result"]["text"],
            game["status"]
        ]);
        assert_eq!(
            facts,
            json!([{"name": "검은돌", "rank": "3k"}, "1d", 3, "2021-03-04", "W+12.5", "ok"]),
            "{name}"
        );
        assert_eq!(
            (&game["setup"]["black"], points(&game)),
            (&json!(["D16", "Q16", "D4"]), "R4 P3 pass".to_owned()),
            "{name}"
        );
        let file = fixture(name);
        assert!(
            codes(&object("check", &file[..file.len() - 12]))
                .iter()
                .any(|code| code.contains("truncated")),
            "{name}"
        );
    }
}

#[test]
fn input_with_no_game_is_unreadable() {
    for input in [
        "",
        "just words",
        "(;GM[3])",
        "(;SZ[0])",
        "{\"a\": 1}",
        "[{\"moves\": [{\"color\": \"B\", \"point\": \"Z99\"}]}]",
    ] {
        let checked = run("check - --format jsonl", input);
        assert_eq!(
            (checked.code, checked.column("/status")),
            (1, vec![json!("unreadable")]),
            "{input}"
        );
    }
    assert_eq!(
        (object("check", "")["game"].clone(), object("check", "(;GM[3])")["game"].clone()),
        (Value::Null, json!(1))
    );
}
