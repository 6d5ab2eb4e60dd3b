//! kifu's own JSON, edited by a script or stored by an earlier release.

use serde_json::{Value, json};

use crate::common::{codes, fixture, object, run};

const GAME: &str =
    "(;SZ[9]AP[foxwq]RU[Chinese]KM[375]RE[B+2.75]PB[a]PC[Here];B[cc]C[Fine.](;W[gg])(;W[gc]))";

fn with(mut game: Value, changes: &[(&str, Value)]) -> String {
    for (path, value) in changes {
        let (parent, name) = path.rsplit_once('/').unwrap();
        game.pointer_mut(parent).unwrap()[name] = value.clone();
    }
    game.to_string()
}

fn json_codes(text: impl AsRef<[u8]>) -> Vec<String> {
    codes(&object("check", text)).into_iter().filter(|code| code.contains("json")).collect()
}

#[test]
fn an_edited_info_can_count_and_loses_nothing() {
    let edits = [
        ("/info/komi", json!(6.5)),
        ("/info/rules", json!("aga")),
        ("/info/time_limit", json!(600)),
        ("/info/black/name", Value::Null),
        ("/info/white/rank", json!("2 dan")),
        ("/info/result/text", json!("W+R")),
    ];
    let edited = with(object("convert", GAME), &edits);
    assert_eq!(json_codes(&edited), ["error[json-conflict]"; 6]);

    let applied = with(serde_json::from_str(&edited).unwrap(), &[("/apply_info", json!(true))]);
    let sgf = run("convert - --format sgf", &applied);
    assert_eq!((sgf.code, json_codes(&applied)), (0, vec![]));
    for part in [
        "RU[AGA]KM[6.5]WR[2d]RE[W+R]TM[600]PC[Here]",
        "[PB:a]",
        ";B[cc]C[Fine.]\n(;W[gg])\n(;W[gc]))",
    ] {
        assert!(sgf.out.contains(part), "{part} is not in {}", sgf.out);
    }
    let winner = with(
        object("convert", GAME),
        &[("/info/result/winner", json!("W")), ("/apply_info", json!(true))],
    );
    assert_eq!(object("convert", winner)["info"]["result"]["text"], "W+5.5");
}

#[test]
fn a_game_that_is_rebuilt_without_its_nodes_says_what_it_lacks() {
    for lossy in [
        object("convert --main-line", GAME).to_string(),
        with(object("convert", GAME), &[("/nodes", Value::Null)]),
    ] {
        let warned = run("convert - --format sgf", lossy).err;
        assert!(
            warned.contains("json-partial") && warned.contains("lacks PC, C, variations"),
            "{warned}"
        );
    }
    assert_eq!(
        json_codes(object("convert --main-line", "(;FF[4]SZ[9]PB[a];B[cc])").to_string()),
        [""; 0]
    );
    assert_eq!(json_codes(r#"{"info": {"komi": 7}}"#), [""; 0]);
    assert_eq!(
        json_codes(r#"{"format_version": 1, "fingerprint": "g0", "info": {}}"#),
        ["note[json-partial]"]
    );
}

#[test]
fn an_escaped_colon_survives_json() {
    let text = "(;AP[a\\:b:1]XY[c\\:d:e][f:g]FG[257:h\\:i]LB[aa:j\\:k]C[l\\:m])";
    let direct = run("convert - --format sgf", text).out;
    assert!(
        direct.contains("XY[c\\:d:e][f:g]FG[257:h\\:i]LB[aa:j\\:k]C[l:m]KIFUWAS[AP:a\\:b:1]"),
        "{direct}"
    );
    let game = object("convert", text);
    assert_eq!(game["nodes"][0]["properties"]["XY"], json!(["c:d:e", "f:g"]));
    assert_eq!(run("convert - --format sgf", run("convert -", text).out).out, direct);
    let edited = with(game, &[("/nodes/0/properties/XY", json!(["new"]))]);
    assert!(run("convert - --format sgf", edited).out.contains("XY[new]"));
}

#[test]
fn an_earlier_releases_reading_is_no_conflict_and_an_edit_of_it_is_never_dropped_in_silence() {
    let stored = String::from_utf8(fixture("stored/first-reading.jsonl")).unwrap();
    let mut outdated = 0;
    for line in stored.lines() {
        let (game, found): (Value, _) = (serde_json::from_str(line).unwrap(), json_codes(line));
        assert!(found.iter().all(|code| code == "note[json-outdated]"), "{line}");
        outdated += usize::from(!found.is_empty());
        // An object of today has no such excuse.
        let today = json_codes(with(game.clone(), &[("/reading_version", json!(3))]));
        assert!(today.iter().all(|code| code == "error[json-conflict]"), "{line}");
        assert_eq!(today.is_empty(), found.is_empty(), "{line}");

        let edited = with(game.clone(), &[("/info/komi", json!(13))]);
        let told = run("convert - --format sgf", &edited).err;
        assert!(told.contains("`info.komi`") && told.contains("apply_info"), "{told}");
        let applied = with(game, &[("/info/komi", json!(13)), ("/apply_info", json!(true))]);
        assert!(run("convert - --format sgf", applied).out.contains("KM[13]"), "{line}");
    }
    assert!(outdated >= 10, "{outdated}");
}

#[test]
fn moves_that_contradict_the_nodes_are_a_conflict_whichever_release_wrote_them() {
    let edits = [("/reading_version", json!(2)), ("/moves/0/point", json!("A1"))];
    assert_eq!(json_codes(with(object("convert", GAME), &edits)), ["error[json-conflict]"]);
}

#[test]
fn a_remark_after_a_date_names_no_month_and_the_first_releases_reading_of_it_opens() {
    for remark in ["(Junior Cup)", "decisive game"] {
        let game = object("convert", format!("(;DT[2021/05/04 {remark}])"));
        assert_eq!(game["info"]["date"], "2021-05-04");
    }
    let mut game = object("convert", "(;DT[2021/05/04 (Junior Cup)])");
    game.as_object_mut().unwrap().remove("reading_version");
    let stored = with(game, &[("/info/date", json!("2021-06-05"))]);
    assert_eq!(json_codes(stored), ["note[json-outdated]"]);
}

#[test]
fn only_the_json_of_convert_is_a_record() {
    for command in ["check", "replay", "score", "review"] {
        let answer = object(command, GAME).to_string();
        assert_eq!(codes(&object("convert", answer)), ["error[no-game]"], "{command}");
    }
}
