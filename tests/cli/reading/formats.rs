//! GIB, NGF, UGF and the JSON of OGS, and what clean SGF makes of older SGF.

use encoding_rs::{GBK, SHIFT_JIS};
use serde_json::{Value, json};

use super::points;
use crate::common::{codes, fields, fixture, object, run};

/// The game as clean SGF, from its second node on, on one line.
fn moves_as_sgf(input: impl AsRef<[u8]>) -> String {
    let sgf = run("convert - --format sgf", input).out;
    sgf.split_once('\n').unwrap().1.replace('\n', "")
}

const PLAYERS: &[&str] =
    &["/info/black/name", "/info/black/rank", "/info/white/name", "/info/white/rank"];

fn gib(header: &str, messages: &str) -> String {
    format!(
        "\\HS\n{header}\n\\HE\n\\GS\n2 1 0\nINI 0 1 0 &4\n{}\n\\GE\n",
        messages.replace('|', "\n")
    )
}

#[test]
fn newer_gib_gives_its_facts_in_lists() {
    let game = object("convert", fixture("faults/tygem-userinfo.gib"));
    assert_eq!(fields(&game, PLAYERS), json!(["one", "13k", "two", "13k"]));
    assert_eq!((points(&game), codes(&game)), ("Q16 D4 pass".to_owned(), vec![]));
    let header = "\\[GAMEINFOMAIN=GTIME:600-30-3,LINE:19\\]\n\
        \\[GAMEINFOSUB=GNAME:Final,GDATE:2020- 9- 5-11- 9-57,GCMT:\\]\n\
        \\[BUSERINFO=BID:,BLV:35,BNICK:nick\\]\n\\[WUSERINFO=WID:id ,WLV:18,WNICK:other\\]";
    let game = object("convert", gib(header, "STO 0 2 1 3 3|SUR 0 3 2"));
    assert_eq!(fields(&game, PLAYERS), json!(["nick", "9p", "id", "1d"]));
    let others = ["/info/date", "/nodes/0/properties/GN/0", "/nodes/0/properties/OT/0", "/status"];
    assert_eq!(fields(&game, &others), json!(["2020-09-05", "Final", "3x30 byo-yomi", "ok"]));
}

#[test]
fn a_move_taken_back_in_gib_becomes_a_variation() {
    let start = "STO 0 2 1 0 0|STO 0 3 2 1 1|";
    for (rest, sgf) in [
        ("WIT 0 4 2|STO 0 5 2 2 2", ";B[aa](;W[cc])(;W[bb]))"),
        ("WIT 0 4 2|STO 0 5 2 1 1", ";B[aa];W[bb])"),
        ("WIT 0 4 2|WIT 0 5 1|SKI 0 6", "(;B[])(;B[aa];W[bb]))"),
        ("WIT 0 4 1|STO 0 5 1 2 2", "(;B[cc])(;B[aa];W[bb]))"),
        ("WIT 0 4 2", ";B[aa](;)(;W[bb]))"),
    ] {
        let file = gib("", &format!("{start}{rest}"));
        assert_eq!(
            (moves_as_sgf(&file), &object("check", &file)["status"]),
            (sgf.to_owned(), &json!("ok"))
        );
    }
}

#[test]
fn the_dead_stones_of_gib_are_the_players_own_count() {
    // . X O . X
    // . X O . .
    // . X O . X
    // . X O . .
    // . X O . .
    let walls: String = (0..5).map(|y| format!("STO 0 2 1 1 {y}|STO 0 3 2 2 {y}|")).collect();
    let moves = format!("{walls}STO 0 4 1 4 0|SKI 0 5|STO 0 6 1 4 2|SKI 0 7|SKI 0 8|");
    let scored = |marks: &str| {
        let file = gib("\\[GAMEINFOMAIN=LINE:5,GONGJE:5\\]", &format!("{moves}{marks}"));
        fields(&object("score", file), &["/dead_from", "/dead", "/result/text"])
    };
    let marked = "REM 0 9 2 0 1 0|DSC 1 0 1|REM 0 10 4 0 2 0|REM 0 11 -1 -1 0 1";
    assert_eq!(scored(marked), json!(["marks", ["E5", "E3"], "W+7.5"]));
    assert_eq!(scored("REM 0 9 -1 -1 0 1")[0], "estimate");
}

#[test]
fn the_commentary_after_a_gib_game_is_kept() {
    let after = "\\RS\n\\[REFSUSUN=1\\]\n\\[REFEXPLAIN=\nSlack.\n\\]\n\\RE\n\
        \\RS\n\\[REFSUSUN=2\\]\n\\[REFEXPLAIN=Better.\\]\n\\[REFGIBO=\nSTO 0 2 1 0 0\nSTO 0 3 2 2 2\n\\]\n\\RE\n";
    let file = gib("", "STO 0 2 1 0 0|STO 0 3 2 1 1") + after;
    assert_eq!(moves_as_sgf(file), ";B[aa]C[Slack.](;W[bb])(;W[cc]C[Better.]))");
}

#[test]
fn older_ngf_has_its_result_in_the_last_comment() {
    let trailer =
        GBK.encode("GI2\r\nIDB[1] 好棋\r\n再看[EndTxt]\r\nIDB[3] 黑中盘胜(现场)[EndTxt]\r\n").0;
    let game = object("convert", [&fixture("faults/older.ngf"), &*trailer].concat());
    assert_eq!(fields(&game, PLAYERS), json!(["乙", "5d", "甲", "1d"]));
    let others =
        ["/info/komi", "/info/date", "/info/result/text", "/nodes/1/properties/C/0", "/status"];
    assert_eq!(fields(&game, &others), json!([6.5, "2007-03-04", "B+R", "好棋\n再看", "ok"]));
    assert_eq!(points(&game), "Q16 D4 Q3");
}

fn ugf(header: &str, rest: &str) -> Vec<u8> {
    let text = format!("# A note\n[Header]\nLang=SJIS\nSize=9\n{header}\n[Data]\n{rest}\n");
    SHIFT_JIS.encode(&text.replace('|', "\n").replace('\n', "\r\n")).0.into_owned()
}

#[test]
fn ugf_gives_facts_handicap_stones_and_passes() {
    let header = "Title=第26期,碁聖戦,第5局|Date=//,,2001/08/20,00:00:00|Rule=JPN|Hdcp=2,-5.50|\
        Ptime=J;240;0;0,J;240;0;0,0,0|Winner=B,C|CoordinateType=IGS|PlayerB=山下,九段,0,|PlayerW=ソウ,2k?,,";
    let file = ugf(header, "CC,B1,0,0|GG,B1,0,0|GC,W1,1,0 '00:00:31|YA,B1,2,0|YZ,MK,3,0");
    let game = object("convert", &file);
    assert_eq!(fields(&game, PLAYERS), json!(["山下", "9d", "ソウ", "2k?"]));
    let others =
        ["/info/event", "/info/date", "/info/rules", "/info/komi", "/info/result/text", "/status"];
    assert_eq!(
        fields(&game, &others),
        json!(["第26期 碁聖戦", "2001-08-20", "japanese", -5.5, "B+R", "ok"])
    );
    assert_eq!(game["nodes"][0]["properties"]["TM"], json!(["14400"]));
    assert_eq!(
        (&game["setup"]["black"], points(&game)),
        (&json!(["G7", "C3"]), "G3 pass pass".to_owned())
    );
    assert_eq!(points(&object("convert", ugf("CoordinateType=JPN", "GC,B1,1,0"))), "G7");
    assert_eq!(run("check - --format jsonl", file.repeat(3)).column("/status"), ["ok"; 3]);

    for (winner, text) in
        [("W,2.50", "W+2.5"), ("W,T", "W+T"), ("B,F2", "B+F"), ("D,0", "0"), ("N1,E", "Void")]
    {
        let game = object("convert", ugf(&format!("Winner={winner}"), ""));
        assert_eq!(game["info"]["result"]["text"], text);
    }
    let pair = object("convert", ugf("PlayerB=a,1d|PlayerB2=b,2d|WMemb1=c,3d|Winner=P,", ""));
    assert_eq!(
        fields(&pair, &[PLAYERS[0], PLAYERS[2], "/info/result"]),
        json!(["a & b", "c", null])
    );
}

#[test]
fn moves_that_are_lost_from_ugf_are_an_error() {
    for (header, data, code) in [
        ("Moves=2", "AA,B1,1,0", "error[truncated]"),
        ("", "A,B1,1,0", "error[bad-line]"),
        ("", "MM,B1,1,0", "error[off-board]"),
        ("Crypt=9666,x", "", "error[bad-line]"),
    ] {
        assert_eq!(codes(&object("check", ugf(header, data))), [code], "{header}{data}");
    }
}

#[test]
fn the_comments_diagrams_and_reviews_of_ugf_are_kept() {
    let data = "AA,B1,1,0|BB,W1,2,0|";
    let figure = "[Figure]|.Text,1,0|[Note]|Low.|.#,3,4,A|.EndText|\
        .Fig,2,1,1,9,9,Dia. 1,1,0|AA,B1,0,0|CC,W1,1,0|.Text|Better.|.EndText|.EndFig";
    assert_eq!(
        moves_as_sgf(ugf("", &format!("{data}{figure}"))),
        ";B[aa]C[[Note\\]Low.]LB[cd:A](;W[bb])(;AE[aa:ii]N[Dia. 1];AB[aa];W[cc]C[Better.]))"
    );
    let review = "[ReviewNode]|NODE,1,0,0,0|NODE,2,1,1,1|  VARIATION,|  NODE,5,2,3,3|  VARIATIONEND,|\
        NODE,3,2,2,2|  VARIATION,|  NODE,6,1,10,10|  VARIATIONEND,|[ReviewComment]|.Comment,1|Hi!|.Comment,5|Here?";
    let file = ugf("", &format!("{data}{review}"));
    assert_eq!(moves_as_sgf(&file), ";B[aa](;W[bb](;)(;B[]))(;W[cc]C[Here?]))");
    assert_eq!(points(&object("convert", file)), "A9 B8");
}

fn ogs(changes: Value) -> Value {
    let mut game: Value = serde_json::from_slice(&fixture("faults/ogs-game.json")).unwrap();
    game.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    game
}

#[test]
fn games_of_ogs_are_read_single_wrapped_or_as_lines() {
    let plain = ogs(
        json!({"rules": "chinese", "start_time": 1_583_020_799, "winner": 12, "outcome": "1 point",
        "players": {"black": {"username": "one", "id": 11, "rank": 29.7},
                    "white": {"username": "two", "id": 12, "rank": 39, "professional": true}}}),
    );
    let wrapped = json!({"id": 1, "komi": "5.50", "gamedata": plain});
    let lines = format!("{plain}\n{wrapped:#}\n[{plain},{}]", object("convert", plain.to_string()));
    let read = run("convert - --format jsonl", lines).objects();
    assert_eq!(read.len(), 4);
    for game in &read {
        assert_eq!(fields(game, PLAYERS), json!(["one", "1k", "two", "3p"]));
        let others = [
            "/info/rules",
            "/info/server",
            "/info/komi",
            "/info/date",
            "/info/result/text",
            "/status",
        ];
        assert_eq!(
            fields(game, &others),
            json!(["chinese-kgs", "ogs", 5.5, "2020-02-29", "W+1", "ok"])
        );
        assert_eq!(points(game), "E5 C3 G7");
    }
    let uploaded = ogs(json!({"moves": [], "original_sgf": "(;SZ[5]PB[Ada];B[aa])"}));
    assert_eq!(points(&object("convert", uploaded.to_string())), "A5");
    for (changes, code) in [
        (json!({"moves": [[1, "x"]]}), "error[bad-line]"),
        (json!({"width": 300}), "error[board-size]"),
        (json!({"initial_state": {"black": "a"}}), "error[bad-setup]"),
    ] {
        assert_eq!(codes(&object("check", ogs(changes).to_string())), [code]);
    }
}

#[test]
fn handicaps_of_ogs_are_fixed_implied_or_free() {
    let read = |changes| {
        let game = object("convert", ogs(changes).to_string());
        let colors =
            game["moves"].as_array().unwrap().iter().map(|played| played["color"].as_str());
        json!([game["setup"]["black"], colors.collect::<Option<String>>(), game["status"]])
    };
    let moves = json!([[0, 0], [1, 1], [-1, -1, 5], [4, 4]]);
    assert_eq!(
        read(
            json!({"handicap": 2, "initial_state": {"black": "gccg", "white": ""}, "initial_player": "white", "moves": moves})
        ),
        json!([["G7", "C3"], "WBWB", "ok"])
    );
    assert_eq!(
        read(json!({"handicap": 3, "initial_state": null, "moves": "aabb..ee"})),
        json!([["G7", "C3", "G3"], "WBWB", "ok"])
    );
    assert_eq!(
        read(json!({"handicap": 2, "free_handicap_placement": true, "moves": moves})),
        json!([[], "BBWB", "ok"])
    );
}

#[test]
fn a_counted_game_of_ogs_has_the_players_own_marks() {
    // . X O . X
    // . X O . .
    // . X O . .
    let counted = |changes: Value| {
        let mut game = ogs(changes);
        let board = json!({"width": 5, "height": 3, "komi": 0.5, "moves": "bacabbcbbcccea....", "winner": 12, "outcome": "4.5 points"});
        game.as_object_mut().unwrap().extend(board.as_object().unwrap().clone());
        fields(&object("score", game.to_string()), &["/dead_from", "/dead", "/agrees"])
    };
    let expected = json!(["marks", ["E3"], true]);
    assert_eq!(counted(json!({"removed": "ea"})), expected);
    let score = json!({"black": {"scoring_positions": "aaabacba"}, "white": {"scoring_positions": "dadbdceaebec"}});
    assert_eq!(counted(json!({"score": score})), expected);
}

#[test]
fn clean_sgf_converts_the_markup_of_ff3() {
    let clean = |text: &str| run("convert - --format sgf", text).out;
    let converted = clean("(;FF[3]SZ[9];B[bb]VW[ff][aa]L[cc][dd]LB[ee:x]M[ee]MA[ff])");
    assert!(
        converted.contains(";B[bb]VW[aa:ff]LB[ee:x][cc:a][dd:b]MA[ff][ee]KIFUWAS[VW:ff]"),
        "{converted}"
    );
    assert_eq!(clean(&converted), converted);
    assert!(clean("(;FF[4]SZ[9]VW[aa][ff]L[no point])").contains("VW[aa][ff]L[no point]"));
}

#[test]
fn what_ogs_leaves_open_is_settled_as_its_engine_settles_it() {
    let read = |changes| object("convert", ogs(changes).to_string());
    for (rules, handicap, komi) in [
        ("japanese", 0, json!(6.5)),
        ("aga", 0, json!(7.5)),
        ("nz", 0, json!(7)),
        ("ing", 2, json!(0.5)),
    ] {
        let game = read(json!({"rules": rules, "handicap": handicap, "komi": null}));
        assert_eq!(game["info"]["komi"], komi, "{rules}");
    }
    let on = |side, rules| {
        let changes = json!({"width": side, "height": side, "rules": rules, "handicap": 2,
            "initial_state": null, "moves": "aabbcc"});
        moves_as_sgf(ogs(changes).to_string())
    };
    assert_eq!(on(9, "aga"), ";W[aa];B[bb];W[cc])");
    assert_eq!([on(11, "aga"), on(9, "nz")], [";B[aa];B[bb];W[cc])"; 2]);
    let edited = ogs(json!({"moves": "aa!1bb!2cc!0aadd"})).to_string();
    assert_eq!(moves_as_sgf(edited), ";B[aa];AB[bb];AW[cc];AE[aa];W[dd])");
}

#[test]
fn the_settings_of_an_ogs_game_outrank_its_rules_and_survive_sgf() {
    let compensation = |changes: Value| {
        let mut game = ogs(json!({"rules": "ing", "handicap": 2}));
        game.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        let sgf = run("convert - --format sgf", game.to_string()).out;
        let [direct, again] = [game.to_string(), sgf].map(|text| object("score", text));
        assert_eq!(direct["compensation"], again["compensation"]);
        direct["compensation"].clone()
    };
    assert_eq!(compensation(json!({})), 2);
    assert_eq!(compensation(json!({"score_handicap": false})), 0);
    assert_eq!(compensation(json!({"start_time": 1_600_000_000})), 0);
    assert_eq!(compensation(json!({"start_time": 1_600_000_000, "score_handicap": true})), 2);
}

#[test]
fn tokens_and_chat_never_reach_sgf_by_way_of_a_header() {
    let inner = ogs(json!({"auth": "SECRET", "ranked": true, "a_new_field": "SECRET",
        "chat_log": [{"body": "SECRET"}], "malkovich_log": [{"body": "SECRET"}],
        "player_pool": {"11": {"username": "kept", "chat_auth": "SECRET"}}}));
    let wrapped = json!({"game_chat_auth": "SECRET", "user_jwt": "SECRET", "gamedata": inner});
    let sections = "AA,B1,1,0|[MessageLine]|a: SECRET|[Remote]|Player=a,SECRET|[Other]|kept";
    for file in [
        wrapped.to_string().into_bytes(),
        ugf("Password=SECRET|Author=kept", sections),
        gib("\\[GAMECHAT=SECRET\\]\n\\[GAMELECNAME=kept\\]", "STO 0 2 1 3 3").into_bytes(),
    ] {
        for command in ["convert - --format sgf", "convert -", "edit - --set EV=Cup"] {
            let written = run(command, &file).out;
            assert!(written.contains("kept") && !written.contains("SECRET"), "{written}");
        }
    }
}

#[test]
fn a_ugf_game_of_several_days_lists_its_first_and_its_last() {
    for (end, date) in [
        ("2020/12/30", "2020-12-30"),
        ("2020/12/31", "2020-12-30,31"),
        ("2021/01/02", "2020-12-30,2021-01-02"),
        ("//", "2020-12-30"),
    ] {
        let game = object("convert", ugf(&format!("Date=2020/12/30,09:00,{end},18:00"), ""));
        assert_eq!(game["info"]["date"], date);
    }
}

#[test]
fn a_digit_keeps_a_property_apart_from_the_one_without_it() {
    let clean = run("convert - --format sgf", "(;SZ[9];B[cc]LZ[a]LZ2[b];W1[gg])").out;
    assert!(clean.contains(";B[cc]LZ[a]LZTWO[b];W[gg])"), "{clean}");
}
