use serde_json::json;

use crate::common::{codes, drawn, folder_of, object, run, run_in};

const KO: &str = ". X O . .
                  X O . O .
                  . X O . .";

#[test]
fn one_game_gets_the_source_line_and_the_board() {
    let checked = run("check -", drawn("", KO, "\n;B[cb]\n;W[bb]"));
    let expected = "\
error[ko]: move 2: White retakes the ko at B2 at once; Black took it on move 1
 --> -:3:2
  |
3 | ;W[bb])
  |  ^^^^^
  |
  = note: the board before the move
              A B C D E
            3 . X O . . 3
            2 X(.)X O . 2
            1 . X O . . 1
              A B C D E
  = help: A ko threat and its answer may be missing from the record.

";
    assert_eq!((checked.code, checked.out.as_str()), (1, expected));
}

#[test]
fn a_batch_gets_one_line_a_fault_and_its_notes_summed_up() {
    let folder = folder_of(&[
        ("a.sgf", b"(;SZ[9]KM[6,5];B[cc])\r\n(;SZ[9]\r;B[cc];W[cc])"),
        ("b.sgf", b"(;KM[5,5])"),
    ]);
    let checked = run_in(folder.path(), "check a.sgf b.sgf", "");
    assert_eq!(
        checked.out,
        "a.sgf:3:8: error[occupied]: move 2: White plays at C7, where Black has a stone\n"
    );
    assert!(
        checked.err.contains("1 error, 2 ok") && !checked.err.contains("notes"),
        "{}",
        checked.err
    );
    assert!(run_in(folder.path(), "check a.sgf b.sgf -v", "").err.contains("notes: 2 komi"));
    assert!(
        run_in(folder.path(), "check a.sgf b.sgf --verbose", "")
            .out
            .contains("b.sgf:1:3: note[komi]: KM[5,5] was read as 5.5")
    );
}

#[test]
fn check_walks_every_variation_and_the_others_follow_one() {
    let tree = "(;SZ[9]PB[é];B[cc](;W[dd](;B[ee])(;B[dd]))(;W[ee];B[dd]))";
    let found = &object("check", tree)["diagnostics"][1];
    let place = json!([
        found["code"],
        found["column"],
        found["node"],
        found["move"],
        found["point"],
        found["main_line"]
    ]);
    assert_eq!(place, json!(["occupied", 36, 4, 3, "D6", false]));
    let status =
        |variation| object(&format!("replay --variation {variation}"), tree)["status"].clone();
    assert_eq!(["1", "1.2", "2", "2.1"].map(status), ["ok", "error", "ok", "ok"]);
    assert!(
        codes(&object("replay --variation 3", tree)).contains(&"error[no-such-line]".to_owned())
    );
}

#[test]
fn black_begins_and_white_follows_a_handicap() {
    let verdict = |record: &str| codes(&object("check", record));
    assert_eq!(verdict("(;W[dd])"), ["warning[out-of-turn]"]);
    assert_eq!(verdict("(;HA[2]AB[dd][pp];B[cc])"), ["warning[out-of-turn]"]);
    assert_eq!(verdict("(;HA[3]AB[dd][pp];W[cc])"), ["warning[handicap]"]);
    for sound in [
        "(;HA[2]AB[aa][jj];W[cc])",
        "(;HA[2];B[dd];W[];B[pp];W[cc])",
        "(;AB[dd]AW[ee];W[cc])",
        "(;PL[W];W[cc])",
    ] {
        assert_eq!(verdict(sound), [""; 0], "{sound}");
    }
    let implied = object("replay --move 0", "(;SZ[7]HA[4];W[dd])");
    assert_eq!(
        implied["board"],
        json!([".......", ".......", "..X.X..", ".......", "..X.X..", ".......", "......."])
    );
    assert_eq!(implied["to_play"], "W");
}

#[test]
fn each_axis_has_a_flag() {
    let cycle = drawn("", KO, ";B[cb];W[];B[];W[bb]");
    assert_eq!(codes(&object("check", &cycle)), ["warning[repetition]"]);
    assert_eq!(codes(&object("check --ko positional", &cycle)), ["error[superko]"]);
    assert_eq!(codes(&object("check --rules aga --ko simple", &cycle)), ["warning[repetition]"]);
    let suicide = drawn("", "O . X\nX X .", ";W[ba]");
    assert_eq!(codes(&object("check", &suicide)), ["error[suicide]"]);
    assert_eq!(
        object("replay --suicide allow", &suicide)["moves"][0]["suicide"],
        json!(["A2", "B2"])
    );
}

#[test]
fn one_cause_is_named_once_for_many_errors() {
    let wrong_size = "(;SZ[9];B[pd];W[dp];B[pp];W[dd])";
    assert_eq!(
        codes(&object("check", wrong_size))
            .iter()
            .filter(|code| code.contains("off-board"))
            .count(),
        3
    );
    let lines = run("check - --layout short", wrong_size).out;
    assert_eq!(lines.lines().count(), 2, "{lines}");
    assert!(lines.contains("the board is 9x9, and on 19x19 every move is legal"), "{lines}");
    let dropped = run("check - --layout short", "(;SZ[9];B[ba];W[aa];W[ee];B[aa])").out;
    assert!(
        dropped.contains("after move 2, and with Black at A8 every move is legal"),
        "{dropped}"
    );
}

#[test]
fn allow_deny_and_strict_change_what_counts() {
    let code = |flags: &str, record: &str| run(&format!("check - {flags}"), record).code;
    let (untidy, doubtful, illegal) =
        ("(;SiZe[9];B[cc])", "(;SZ[9];B[cc];B[dd])", "(;SZ[9];B[cc];W[cc])");
    assert_eq!(
        [
            code("", untidy),
            code("--deny syntax", untidy),
            code("--deny syntax --allow property-name", untidy)
        ],
        [0, 1, 0]
    );
    assert_eq!(
        [code("", doubtful), code("--strict", doubtful), code("--strict --allow rules", doubtful)],
        [0, 1, 0]
    );
    assert_eq!(
        [code("", illegal), code("--allow occupied", illegal), code("--allow syntax", "junk")],
        [1, 0, 1]
    );
}

#[test]
fn values_are_held_against_the_specification() {
    let cases = [
        (";B[cc]BM[3]", "note[bad-value]"),
        (";B[cc]TR[zz]", "note[bad-value]"),
        (";B[cc]LB[cc]", "note[bad-value]"),
        (";B[cc]AR[aa:aa]", "note[bad-value]"),
        (";PL[X]", "warning[bad-value]"),
        (";AB[aa]AW[aa]", "warning[bad-value]"),
        (";B[cc][dd]", "error[bad-value]"),
        (";B[cc]FF[4]", "note[misplaced-property]"),
        ("KM[6.5];B[cc]KM[0]", "warning[misplaced-property]"),
        (";B[cc]C[a]C[b]", "note[duplicate-property]"),
        ("DT[2021-13-01]", "note[date]"),
    ];
    for (text, code) in cases {
        assert_eq!(codes(&object("check", format!("(;SZ[9]{text})"))), [code], "{text}");
    }
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let record = "(;SZ[9]PB[\x1b[2J\u{9b}\u{202e}]RU[\x1b[31m\x07]RE[\x1b];B[cc]C[\x1b[H]LB[aa:\x1b];W[\x1b])";
    for command in [
        "check -v",
        "check --layout short",
        "replay",
        "score",
        "show --move 1",
        "convert",
        "convert --format csv",
        "show --format svg",
    ] {
        let shown = run(&format!("{command} -"), record);
        assert!(shown.out.len() > 20, "{command}");
        assert!(!(shown.out + &shown.err).contains(['\x1b', '\x07', '\u{9b}']), "{command}");
    }
}

#[test]
fn a_slip_of_the_hand_gets_a_suggestion() {
    let slips = [
        ("check - --strcit", "--strict"),
        ("check - --rules japanes", "japanese"),
        ("check - --deny supreko", "superko"),
        ("score - --dead I5", "`J5`"),
        ("score - --dead 16Q", "`Q16`"),
        ("score - --dead estimat", "`estimate`"),
        ("check - --encoding shiftjs", "`shift_jis`"),
        ("explain sucide", "suicide"),
    ];
    for (arguments, suggestion) in slips {
        let refused = run(arguments, "");
        assert!(
            refused.code == 2 && refused.err.contains(suggestion),
            "{arguments}: {}",
            refused.err
        );
    }
}
