//! What a record says about its game: rules, servers, merged trees and strict FF[4].

use serde_json::{Value, json};

use crate::common::{codes, drawn, object, run};

/// Black has 28 points of a 7x7 board and White 21, each in one group.
const WALLS: &str =
    ";B[da];W[ea];B[db];W[eb];B[dc];W[ec];B[dd];W[ed];B[de];W[ee];B[df];W[ef];B[dg];W[eg]";

fn counted(flags: &str, properties: &str) -> Value {
    let game = format!("(;SZ[7]{properties}{WALLS};B[];W[])");
    object(&format!("score --dead none {flags}"), game)["result"]["text"].clone()
}

#[test]
fn every_game_of_a_katago_match_agrees_with_its_result() {
    let run = run("score fixtures/katago-match.sgfs --format jsonl", "");
    assert!(run.objects().len() >= 30);
    for game in run.objects() {
        assert_eq!((&game["agrees"], &game["status"]), (&json!(true), &json!("ok")), "{game}");
    }
}

#[test]
fn rules_spelled_by_axis_survive_sgf_and_json() {
    let axes = "koSITUATIONALscoreAREAtaxALLsui1button1whbN";
    let game = format!("(;SZ[7]KM[0]RU[{axes}]{WALLS};B[];W[])");
    let info = &object("convert", &game)["info"];
    assert_eq!((&info["rules"], &info["axes"]), (&json!("custom"), &json!(axes)));
    for flags in ["--format sgf", "--main-line"] {
        let written = run(&format!("convert - {flags}"), &game).out;
        assert_eq!(object("score", written)["result"]["text"], "B+7.5", "{flags}");
    }
    assert_eq!(counted("--rules chinese", &format!("KM[0]RU[{axes}]")), "B+7");
}

#[test]
fn the_button_and_the_group_tax_have_flags_and_rule_sets_have_short_names() {
    assert_eq!(counted("--rules cn --button yes", "KM[7]"), "B+0.5");
    assert_eq!(counted("--button no", "KM[7]RU[aga-button]"), "0");
    assert_eq!(object("score --rules NZ", "(;SZ[5])")["rules"], "new-zealand");
    assert!(run("score - --rules japanse", "").err.contains("did you mean `japanese`?"));
    let two_against_one = "\
        . X O . . O X .
        . X O . . O X .
        . X O O O O X .
        . X O . . O X .";
    let game = drawn("KM[0]RU[Chinese]", two_against_one, ";B[];W[]");
    let score = object("score --dead none --group-tax yes", game);
    assert_eq!(
        (&score["black"]["group_tax"], &score["white"]["group_tax"]),
        (&json!(4), &json!(2))
    );
    assert_eq!(score["result"]["text"], "W+2");
}

#[test]
fn the_server_can_be_named_or_denied() {
    let fox = "(;RU[Chinese]KM[375]RE[W+0.02]BR[2段];B[pd])";
    let read = |flags, game| {
        let game = object(&format!("convert {flags}"), game);
        (game["info"]["server"].clone(), game["info"]["result"]["text"].clone(), codes(&game))
    };
    let (server, result, notes) = read("--server fox", fox.to_owned());
    assert_eq!((server, result), (json!("fox"), json!("W+T")));
    assert_eq!(notes, ["note[units]", "note[units]", "note[rank]", "note[encoding]"]);
    let written = run("convert - --format sgf --server fox", fox).out;
    assert_eq!(read("--server fox", written).1, "W+T");
    let (server, result, _) = read("--server none", "(;AP[foxwq]RE[W+0.02];B[pd])".to_owned());
    assert_eq!((server, result), (Value::Null, json!("W+0.02")));
}

#[test]
fn white_is_compensated_for_the_stones_that_black_really_got() {
    let compensation =
        |rest| object("score", format!("(;SZ[9]RU[Chinese]{rest})"))["compensation"].clone();
    assert_eq!(compensation("AB[cc][gg][cg];W[ee]"), 3);
    assert_eq!(compensation("HA[0]AB[cc][gg];W[ee]"), 2);
    assert_eq!(compensation("AB[cc][gg];B[ee]"), 0);
    assert_eq!(compensation("AB[cc][gg]AW[cg];W[ee]"), 0);
    assert_eq!(compensation("HA[400];B[cc];W[ee]"), 0);
    assert_eq!(compensation("HA[40];W[ee]"), 0);
    assert_eq!(compensation("HA[9]AB[cc]AW[gg];W[ee]"), 0);
    assert_eq!(compensation("HA[1];B[ee]"), 0);
    assert_eq!(compensation("HA[1]PC[OGS: https://online-go.com];B[ee]"), 1);
}

#[test]
fn each_line_of_a_merged_tree_has_its_own_facts() {
    let tree =
        "(;SZ[9];B[ee](;W[cc]PB[ann]KM[6,5]RE[B+R])(;W[gg]PB[bea]RU[NZ]RE[white wins])(;W[gc]))";
    let line = |number| object(&format!("convert --variation {number}"), tree);
    let facts = |game: Value| {
        let info = &game["info"];
        json!([info["black"]["name"], info["komi"], info["rules"], codes(&game)])
    };
    assert_eq!(facts(line(1)), json!(["ann", 6.5, null, ["note[komi]"]]));
    assert_eq!(facts(line(2)), json!(["bea", null, "new-zealand", ["note[result]"]]));
    assert_eq!(facts(line(3)), json!([null, null, null, []]));
    assert_eq!(codes(&object("check", tree)), ["note[komi]", "note[result]"]);
    let written = run("convert - --format sgf --variation 2", tree).out;
    assert!(written.contains("PB[bea]RE[W+]") && !written.contains("ann"), "{written}");
    assert_eq!(run("convert - --format jsonl --variation 2 --player bea", tree).objects().len(), 1);
}

#[test]
fn a_merged_tree_means_the_same_once_it_is_written_clean() {
    let tree =
        "(;AP[foxwq](;RU[Chinese]KM[375]RE[B+0.75];B[pd])(;RU[Chinese]KM[325]RE[W+1.25];B[dd]))";
    let clean = run("convert - --format sgf", tree).out;
    for (line, facts) in [(1, json!([7.5, "B+1.5"])), (2, json!([6.5, "W+2.5"]))] {
        let info = &object(&format!("convert --variation {line}"), &clean)["info"];
        assert_eq!(json!([info["komi"], info["result"]["text"]]), facts);
    }
}

#[test]
fn check_holds_each_line_to_its_own_rules_and_handicap() {
    let suicide = ";B[ba];W[ff];B[bb];W[aa];B[ac];W[ab]";
    let tree = format!("(;SZ[9](;RU[NZ]{suicide})(;PB[ann]{suicide})(;RU[Ing]{suicide}))");
    let checked = object("check", &tree);
    assert_eq!(codes(&checked), ["error[suicide]"]);
    assert_eq!(checked["diagnostics"][0]["node"], 14);
    assert_eq!(codes(&object("check --suicide forbid", &tree)).len(), 3);
    assert_eq!(object("check --rules nz", &tree)["status"], "ok");
    let handicaps = "(;SZ[19](;HA[2];W[dd])(;HA[0];B[pd])(;HA[4];W[pd]))";
    let found = codes(&object("check", handicaps));
    assert_eq!(found, ["warning[handicap]", "warning[handicap]", "error[occupied]"]);
}

#[test]
fn time_limits_are_understood_and_written_in_seconds() {
    let game = "(;SZ[9]TM[3h];B[cc])";
    let read = object("convert", game);
    assert_eq!((&read["info"]["time_limit"], codes(&read).len()), (&json!(10800), 0));
    let written = |game| run("convert - --format sgf", game).out;
    assert!(written(game).contains("TM[10800]") && written(game).contains("[TM:3h]"));
    assert!(written("(;TM[30:00(5x0:30)];B[cc])").contains("TM[1800]OT[5x0:30]"));
}

#[test]
fn a_margin_that_the_komi_rules_out_gets_a_note() {
    let is_noted = |facts| !codes(&object("check", format!("(;{facts})"))).is_empty();
    for facts in ["KM[6.5]RE[B+3]", "KM[7]RE[W+0.5]", "KM[6.5]RU[aga-button]RE[B+0.5]", "RE[B+0]"] {
        assert!(is_noted(facts), "{facts}");
    }
    for facts in ["KM[6.5]RE[B+2.5]", "KM[6.5]RE[0]", "RE[B+0.5]", "KM[7]RU[aga-button]RE[W+0.5]"] {
        assert!(!is_noted(facts), "{facts}");
    }
}

/// Each is what follows `(;FF[4]CA[UTF-8]`.
const VALID: &str = r"
    GM[1]SZ[9:7]ST[2]AP[a\:b:1.0]
    SZ[+9]HA[2]KM[-0.5]TM[+60.5]AB[cc][gg]
    BR[5kyu]WR[名人]RU[House rules]GN[]
    KM[375]RE[B+0.75]
    RE[B+0]DT[1996-12-27,28,1997-01-03,02-04]
    AP[foxwq:1]KM[0]HA[0]RE[W+0.02]
    RU[Chinese]PC[CGOS]RD[2021-03-04]XYZ[a][b]L[aa]
    ;B[aa]KO[]MN[-1]BL[3.5]OB[0]TE[2]GB[1]HO[1]V[-3];W[tt]DO[];B[]IT[]
    ;AB[aa:bb]AW[cc]AE[dd]PL[W]N[name]FG[]PM[2];FG[257:a\:b]
    ;CR[aa:ab]TR[ba]LB[aa:x\:y]DD[aa]VW[]TB[]TW[aa]AR[aa:bb][bb:aa]LN[aa:bb]
    ;B[aa](;W[bb]PB[ann]KM[1])(;W[cc]PB[bea]KM[2])";

const INVALID: &str = r"
    SZ[9:9]
    SZ[ 9]
    GM[ 1]
    ST[4]
    AP[no version]
    AP[a:b:c]
    HA[ 2]AB[cc][gg]
    KM[6.5 ]
    TM[3h]
    RE[]
    RE[B+R ]
    RE[W]
    DT[]
    DT[1996,05-06]
    TE[Cup]
    PB[ann];PW[bea]
    PB[ann];B[aa](;W[bb])(;W[cc]GC[second])
    ;B[aa](;W[bb])(;W[cc]KM[6,5])
    ;B[aa]PL[W]
    ;AB[aa]BL[30]
    ;KO[]
    ;BM[1]
    ;B[aa]BM[1]TE[1]
    ;B[aa]DO[]IT[]
    ;B[aa]TE[01]
    ;GB[1]UC[1]
    ;B[zz]
    ;B[aa]OB[1.5]
    ;AB[bb:aa]
    ;AB[ab:ba]
    ;AB[aa:aa]
    ;AB[ aa]
    ;AB[aa]AE[aa]
    ;TR[aa][aa]
    ;TR[aa:bb]CR[bb]
    ;TB[aa]TW[aa]
    ;VW[][aa]
    ;DD[aa:bb][ab:cc]
    ;LB[aa:1][aa:2]
    ;LB[aa:1:2]
    ;LN[aa:bb][bb:aa]
    ;AR[aa:bb][aa:bb]
    ;AR[aa:aa]
    ;FG[name]
    ;FG[x:name]
    ;C[a][b]
    ;SZ[19]";

#[test]
fn denying_three_classes_accepts_exactly_valid_ff4() {
    for (cases, status) in [(VALID, "ok"), (INVALID, "error")] {
        let cases: Vec<_> = cases.lines().skip(1).map(str::trim_start).collect();
        let games: String = cases.iter().map(|rest| format!("(;FF[4]CA[UTF-8]{rest})\n")).collect();
        let flags = "--deny syntax,value,dialect --allow rules --format jsonl";
        let checked = run(&format!("check - {flags}"), games).objects();
        assert_eq!(checked.len(), cases.len());
        for (case, game) in cases.iter().zip(checked) {
            let verdict = if game["status"] == "error" { "error" } else { "ok" };
            assert_eq!(verdict, status, "{case}: {:?}", codes(&game));
        }
    }
    assert_eq!(object("check", "(;B[aa]BM[1]TE[1])")["diagnostics"], json!([]));
    assert_eq!(object("check --deny dialect", "(;BR[5kyu])")["status"], "error");
}

fn is_kept(filter: &str, properties: &str) -> bool {
    !run(&format!("check - --format jsonl {filter}"), format!("(;{properties})")).out.is_empty()
}

#[test]
fn a_komi_of_area_rules_stands_in_for_rules_that_are_not_named() {
    let rules = |flags: &str, properties: &str| {
        let game = object(&format!("score {flags}"), format!("(;SZ[7]{properties}{WALLS})"));
        json!([game["rules"], game["info"]["rules"]])
    };
    for properties in ["KM[7.5]", "KM[8]", "KM[3.75]", "KM[7.5]RU[Pair go]"] {
        assert_eq!(rules("", properties), json!(["chinese", null]), "{properties}");
        assert!(is_kept("--rule-set chinese", properties));
    }
    assert_eq!(rules("", "KM[7.5]RU[Japanese]"), json!(["japanese", "japanese"]));
    assert_eq!(rules("--komi 7.5", "KM[6.5]"), json!(["japanese", null]));
    assert_eq!(rules("--komi 6.5", "KM[7.5]"), json!(["chinese", null]));
    assert_eq!(codes(&object("check --rules japanese", "(;KM[7.5])")), [""; 0]);
}

#[test]
fn a_run_of_black_moves_is_a_handicap_unless_the_record_shows_an_even_game() {
    for (game, stones) in [
        ("KM[0.5];B[aa];W[];B[bb];W[cc]", 2),
        ("KM[0.5];B[aa];B[bb];W[cc]", 2),
        ("KM[7.5]HA[0];B[aa];B[bb];B[dd];W[cc]", 3),
        ("HA[3];B[aa];W[];B[bb];W[];B[dd];W[cc]", 3),
        ("KM[7];B[aa];W[];B[bb];W[cc]", 0),
        ("KM[0.5]PC[KGS];B[aa];W[];B[bb];W[cc]", 0),
        (";B[aa];B[bb]", 0),
        ("AB[ee];B[aa];B[bb];W[cc]", 0),
    ] {
        let game = format!("SZ[9]RU[Chinese]{game}");
        assert_eq!(object("score", format!("(;{game})"))["compensation"], stones, "{game}");
        assert!(is_kept(&format!("--handicap {stones}"), &game), "{game}");
    }
}

#[test]
fn filters_read_vague_dates_and_ranks_with_a_title() {
    for (date, first, last) in [
        ("ca. 1665", 1665, 1665),
        ("ca. 950", 950, 950),
        ("Summer 1857", 1857, 1857),
        ("1680s", 1680, 1689),
        ("1846 or 1847", 1846, 1847),
        ("1600 approx. (Keicho era, 1596-1615)", 1600, 1600),
        ("03/04/2021", 2021, 2021),
    ] {
        let is_within = |since: i32, until: i32| {
            is_kept(&format!("--since {since:04} --until {until:04}"), &format!("DT[{date}]"))
        };
        let fits = [is_within(first, last), is_within(first + 1, 9999), is_within(1, last - 1)];
        assert_eq!(fits, [true, false, false], "{date}");
    }
    for (text, grade) in [
        ("9p, Kisei", "9p"),
        ("Meijin, 9 dan", "9d"),
        ("6d ama", "6d"),
        ("12k* IGS", "12k"),
        ("9 dan pro (Honinbo)", "9p"),
        ("本因坊九段", "9d"),
    ] {
        assert!(is_kept(&format!("--rank {grade}"), &format!("BR[{text}]WR[{grade}]")), "{text}");
    }
    assert!(!is_kept("--rank 30k-", "BR[2nd Meijin]WR[1d]"));
}

#[test]
fn where_nothing_is_removed_suicide_is_forbidden_all_the_same() {
    for sign in ["PC[CGOS]", "AP[Minigo_sgfgenerator]", "C[Leela Zero options: -n]"] {
        let game = format!("(;SZ[9]RU[Chinese]{sign};B[aa];W[ca];B[ff];W[ab];B[fe];W[bb];B[ba])");
        let written =
            ["--format sgf", "--main-line"].map(|how| run(&format!("convert - {how}"), &game).out);
        for text in written.iter().chain([&game]) {
            assert!(codes(&object("check", text)).contains(&"error[suicide]".to_owned()), "{text}");
        }
        assert_eq!(object("check --rules tromp-taylor", &game)["status"], "ok");
    }
}

#[test]
fn goquest_ratings_become_ranks_but_other_brackets_stay_in_a_name() {
    let black = |more: &str| {
        let game = format!("(;SZ[9]RU[Chinese]PB[ada (2100)]PW[:bot (950)]{more})");
        let again = object("convert", run("convert - --format sgf", &game).out);
        assert_eq!(again["info"], object("convert", &game)["info"]);
        again["info"]["black"].clone()
    };
    assert_eq!(black(""), json!({"name": "ada", "rank": "2100"}));
    assert_eq!(black("DT[2020]"), json!({"name": "ada (2100)", "rank": null}));
}

#[test]
fn a_flag_takes_one_name_of_rules_and_nothing_else() {
    for (name, code) in [
        ("not_chinese", 2),
        ("japanese,korean", 2),
        ("chinese-ish", 2),
        ("Ing_Goe", 0),
        ("new_zealand", 0),
        ("chinese_kgs_rules", 0),
    ] {
        assert_eq!(run(&format!("check - --rules {name}"), "(;)").code, code, "{name}");
    }
    assert_eq!(object("convert", "(;RU[not Chinese but AGA])")["info"]["rules"], "aga");
}

#[test]
fn a_message_about_a_variation_gives_the_way_to_it() {
    let game = "(;SZ[9];B[aa](;W[bb])(;W[cc](;B[dd])(;B[ee](;W[aa])(;W[ff]))))";
    let said = &object("check", game)["diagnostics"][0];
    assert_eq!(said["variation"], "2.2");
    assert!(said["message"].as_str().unwrap().starts_with("in variation 2.2, move 4"), "{said}");
    assert!(run("check -", game).out.contains("--variation 2.2 "));
    assert_eq!(codes(&object("replay --variation 2.2", game)), ["error[occupied]"]);
}
