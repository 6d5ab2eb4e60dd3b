//! Which character set a game is read in, and what a guess may cost.

use encoding_rs::{
    BIG5, EUC_JP, EUC_KR, Encoding, GBK, ISO_2022_JP, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252,
};
use proptest::prelude::*;
use serde_json::{Value, json};

use super::points;
use crate::common::{codes, folder_of, object, run, run_in};

/// Two players and a comment in each set.
const TEXTS: [(&Encoding, &str, &str, &str); 9] = [
    (GBK, "聂卫平", "马晓春", "黑棋在这里应该先补一手，否则角上有劫。"),
    (BIG5, "周俊勳", "許家元", "黑棋在這裡應該先補一手，否則角上有劫。"),
    (SHIFT_JIS, "井山裕太", "一力遼", "黒はここで手を入れるべきでした。"),
    (SHIFT_JIS, "ソウ", "能表", "黒はここで手を入れるべきでした。"),
    (EUC_KR, "이창호", "조훈현", "흑은 여기서 먼저 지켜야 했습니다."),
    (EUC_JP, "よしはら", "うめざわ", "黒はここで手を入れるべきでした。"),
    (ISO_2022_JP, "本因坊", "道策", "黒はここで手を入れるべきでした。"),
    (WINDOWS_1252, "Müller", "José Ñíguez", "Très bien joué."),
    (WINDOWS_1251, "Илья Шикшин", "Александр", "Здесь надо было защититься."),
];

fn black(game: &Value) -> &str {
    game["info"]["black"]["name"].as_str().unwrap()
}

fn messages(game: &Value) -> String {
    game["diagnostics"]
        .as_array()
        .unwrap()
        .iter()
        .map(|found| found["message"].to_string())
        .collect()
}

#[test]
fn a_true_ca_is_believed_on_the_shortest_text() {
    // The last two are also valid UTF-8, and Latin-1 that looks like Big5.
    let short = TEXTS.map(|(encoding, name, ..)| (encoding, name));
    for (encoding, name) in short.into_iter().chain([(GBK, "谢"), (WINDOWS_1252, "äöüß")]) {
        let text = format!("(;CA[{}]PB[{name}];B[pd])", encoding.name());
        let game = object("convert", encoding.encode(&text).0);
        assert_eq!((black(&game), points(&game), codes(&game)), (name, "Q16".into(), vec![]));
    }
}

#[test]
fn the_set_is_guessed_where_ca_is_missing_unknown_or_wrongly_says_utf8() {
    for (encoding, black_name, white_name, comment) in TEXTS {
        // ISO-2022-JP is valid UTF-8, so nothing would show that CA to be stale.
        let stale = if encoding == ISO_2022_JP { "CA[UTF-16]" } else { "CA[UTF-8]" };
        for declared in ["", "CA[local]", stale] {
            let text = format!("(;{declared}PB[{black_name}]PW[{white_name}];B[pd]C[{comment}])");
            let game = object("convert", encoding.encode(&text).0);
            assert_eq!(
                json!([black(&game), game["info"]["white"]["name"], points(&game), game["status"]]),
                json!([black_name, white_name, "Q16", "ok"]),
                "{} under {declared}",
                encoding.name()
            );
            assert!(codes(&game).contains(&"note[encoding-guessed]".to_owned()));
        }
    }
}

#[test]
fn utf8_under_another_name_is_utf8() {
    for (declared, name) in [
        ("ISO-8859-1", "Müller"),
        ("ISO-8859-1", "古力"),
        ("gb2312", "黑"),
        ("gb2312", "Илья Шикшин"),
        ("ISO-2022-JP", "道策"),
        ("UTF-16", "道策"),
    ] {
        let game = object("convert", format!("(;CA[{declared}]PB[{name}])"));
        assert_eq!((black(&game), codes(&game)), (name, vec!["note[encoding]".to_owned()]));
    }
    let marked = object("convert", "\u{feff}(;CA[GBK]PB[л])");
    assert_eq!((black(&marked), codes(&marked)), ("л", vec![]));
}

#[test]
fn damaged_utf8_stays_utf8() {
    let (as_by_fox, cut_off) = (&b"\xe6\xb4?\xe6?\xaf"[..], &b"\xe6\xb4"[..]);
    for (declared, damage) in [("", as_by_fox), ("CA[GBK]", as_by_fox), ("CA[UTF-8]", cut_off)] {
        let start = format!("(;{declared}PB[古力九段]PW[");
        let game = object("convert", [start.as_bytes(), damage, b"];B[pd])"].concat());
        assert_eq!((black(&game), points(&game)), ("古力九段", "Q16".to_owned()));
        assert_eq!(codes(&game).last().unwrap(), "note[damaged-text]");
    }
}

#[test]
fn undeclared_utf8_of_two_byte_characters_stays_utf8() {
    for name in
        ["Müller", "Łukasz Żółć", "Илья", "Я. Б.", "Νίκος", "é", "6½", "Ștefan", "דני", "Đỗ"]
    {
        let game = object("convert", format!("(;PB[{name}])"));
        assert_eq!(game["info"]["black"]["name"], name);
    }
}

#[test]
fn a_run_that_has_guessed_says_so_once() {
    let guessed = run("check -", EUC_KR.encode(&"(;SZ[9]PB[이창호 9단])".repeat(3)).0);
    assert_eq!((guessed.out.clone() + &guessed.err).matches("--encoding").count(), 1);
    assert!(guessed.err.contains("the character set of 3 games is a guess"), "{}", guessed.err);
    let named = run("check - --encoding euc-kr", EUC_KR.encode("(;PB[이창호])").0);
    for sure in [named, run("check -", "(;PB[이창호])"), run("check -", "(;C[\x1b[1m])")] {
        assert!(!sure.err.contains("guess"), "{}", sure.err);
    }
}

#[test]
fn half_a_character_does_not_take_the_closing_bracket() {
    let latin = b"(;SZ[9];B[cc];W[gg]C[White leads by 2\xbd];B[cg])";
    assert_eq!(object("convert", latin)["nodes"][2]["properties"]["C"][0], "White leads by 2½");
    let folder = folder_of(&[("a.sgf", latin)]);
    run_in(folder.path(), "edit a.sgf --strip comments --in-place", "");
    let edited = std::fs::read(folder.path().join("a.sgf")).unwrap();
    assert_eq!(points(&object("convert", edited)), "C7 G3 C3");

    for declared in ["", "CA[GBK]"] {
        let start = format!("(;{declared}PB[聂卫平]C[{}", TEXTS[0].3);
        let game = object("convert", [&GBK.encode(&start).0, &b"\xba];B[pd])"[..]].concat());
        assert_eq!((black(&game), points(&game)), ("聂卫平", "Q16".to_owned()));
        assert_eq!(codes(&game).last().unwrap(), "note[damaged-text]");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(19),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_guess_costs_a_node_or_a_property(
        (encoding, texts) in prop_oneof![
            (Just(WINDOWS_1252), prop::array::uniform3("[a-c2 ½¼°éüßÉ]{0,4}")),
            (Just(SHIFT_JIS), prop::array::uniform3("[a2 表能ソゾ評江黒白の]{0,4}")),
            (Just(GBK), prop::array::uniform3("[a2 誠廬揮黑白段胜]{0,4}")),
            (Just(BIG5), prop::array::uniform3("[a2 許功也包黑白段]{0,4}")),
        ],
    ) {
        let [name, first, last] = texts;
        let text = format!("(;PB[{name}]KM[5];B[aa]C[{first}];W[bb]C[{last}])");
        let tree = kifu::read(encoding.encode(&text).0).unwrap().tree();
        let names: Vec<_> = tree.nodes().map(|node| node.names().collect::<String>()).collect();
        prop_assert_eq!(names, ["PBKM", "BC", "WC"]);
    }
}

#[test]
fn iso_2022_jp_is_decoded_wherever_it_begins() {
    // In these characters' bytes are `]`, `\`, `(` and `)`.
    let comment = "ポ本因坊ぼえぉ表";
    let game = |padding: usize| {
        let text =
            format!("(;CA[ISO-2022-JP]GC[{}];B[aa]C[{comment}];W[bb])\n", "x".repeat(padding));
        ISO_2022_JP.encode(&text).0.into_owned()
    };
    let other = GBK.encode(&format!("(;CA[GBK];B[aa]C[{comment}];W[bb])\n")).0.into_owned();
    let read =
        run("convert - --format jsonl", [game(300_000), other, game(0), game(5000)].concat());
    assert_eq!(read.column("/nodes/1/properties/C/0"), [comment; 4]);
    assert_eq!(read.column("/moves/1/point"), ["B18"; 4]);
    assert_eq!(read.objects().iter().map(messages).collect::<String>(), "");

    let of_1978 = b"(;CA[ISO-2022-JP]PB[\x1b$@K\\0xK7\x1b(J])";
    assert_eq!(object("convert", of_1978)["info"]["black"]["name"], "本因坊");
    assert_eq!(object("convert --encoding iso-2022-jp", game(0))["moves"][1]["point"], "B18");
}
