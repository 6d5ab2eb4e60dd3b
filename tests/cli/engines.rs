//! Outside engines. The mock ones are shell scripts.
#![cfg(unix)]

use serde_json::{Value, json};

use crate::common::{BOARD, Run, drawn, fields, fixture, folder_of, object, run_in};

const HANDICAP: &str = "(;SZ[9]KM[0.5]HA[2]AB[gc][cg];W[ee];B[])";

/// An engine that logs each command, and runs `cases` of a shell `case` before agreeing to it.
fn with_engine(cases: &str, games: &str) -> (Run, String) {
    let script = format!(
        "echo start >> log\nwhile read -r line; do echo \"$line\" >> log; case $line in {cases} *) printf '=\\n\\n';; esac; done"
    );
    let folder = folder_of(&[("my engine.sh", script.as_bytes())]);
    let run = run_in(
        folder.path(),
        "score - --engine \"sh 'my engine.sh'\" --engine-timeout 3 --jobs 1 --format jsonl",
        games,
    );
    (run, std::fs::read_to_string(folder.path().join("log")).unwrap())
}

fn failures(run: &Run) -> Vec<Value> {
    run.column("/diagnostics/0/message")
}

#[test]
fn one_engine_is_told_each_game_with_its_setup_and_without_its_closing_passes() {
    let games = [
        HANDICAP,
        "(;SZ[5]KM[0]AB[aa]AW[bb];W[];B[cc];W[];B[])",
        "(;SZ[5]KM[0];B[aa];AE[aa]AW[cc])",
    ]
    .concat();
    let (run, log) = with_engine("", &games);
    let expected = "start\n\
        boardsize 9\nclear_board\nkomi 0.5\nset_free_handicap G7 C3\nplay W E5\nfinal_status_list dead\n\
        boardsize 5\nclear_board\nkomi 0\nplay B A5\nplay W B4\nplay W pass\nplay B C3\nfinal_status_list dead\n\
        boardsize 5\nclear_board\nkomi 0\nplay W C3\nfinal_status_list dead\nquit\n";
    assert_eq!((run.code, log.as_str()), (0, expected));
    let (run, _) = with_engine("final*) printf '= e5\\r\\n\\r\\n';;", HANDICAP);
    assert_eq!(
        json!([run.column("/dead"), run.column("/dead_from")]),
        json!([[["E5"]], ["engine"]])
    );
}

#[test]
fn an_engine_gives_the_dead_stones_and_the_rest_is_as_without_it() {
    let game = String::from_utf8(fixture("game.sgf")).unwrap();
    let mut alone = object("score", &game);
    let dead = alone["dead"].as_array().unwrap().iter().map(|stone| stone.as_str().unwrap());
    let answer = format!("final*) printf '= {}\\n\\n';;", dead.collect::<Vec<_>>().join(" "));
    assert_ne!(alone["assumed_moves"], json!([]));
    (alone["dead_from"], alone["confidence"]) = (json!("engine"), Value::Null);
    assert_eq!(with_engine(&answer, &game).0.objects(), [alone]);
}

#[test]
fn a_group_on_which_an_engine_and_the_estimator_differ_is_unsettled() {
    let score = with_engine("", &drawn("KM[6.5]", BOARD, ";B[];W[]")).0.objects().remove(0);
    assert_eq!(score["unsettled"], json!([{"color": "W", "stones": ["J1"], "dead": false}]));
    assert_eq!(fields(&score, &["/lead/points", "/lead/high"]), json!([-30.5, 2.5]));
}

#[test]
fn a_failing_engine_costs_one_game() {
    let games = [HANDICAP, "(;SZ[9]KM[0];B[aa])"].concat();
    let failings = [
        (
            "'play W'*) printf '? illegal move\\n\\n';;",
            "the engine refused `play W E5`: illegal move",
        ),
        ("'play W'*) exit;;", "the engine stopped before it answered `play W E5`"),
        ("'play W'*) ;;", "the engine did not answer `play W E5` within 3s"),
    ];
    for (case, message) in failings {
        let (run, _) = with_engine(case, &games);
        assert_eq!((run.code, failures(&run)), (1, vec![json!(message), Value::Null]));
    }
    assert!(
        failures(&with_engine("final*) printf '= Z1\\n\\n';;", HANDICAP).0)[0]
            .as_str()
            .unwrap()
            .contains("makes no sense")
    );
}

#[test]
fn an_engine_is_given_the_position_after_a_suicide() {
    let game = "(;SZ[5]KM[0]RU[NZ];B[aa];W[ba];B[ee];W[bb];B[];W[ac];B[ab];W[cc])";
    let (run, log) = with_engine("'play B A4') printf '? illegal move\\n\\n';;", game);
    let expected = "play B E1\nplay W B5\nplay W B4\nplay W A3\nplay W C3\nfinal_status_list dead";
    assert!(run.code == 0 && log.contains(&format!("komi 0\n{expected}")), "{log}");
}

#[test]
fn an_engine_that_dies_is_quoted() {
    let (run, _) = with_engine("komi*) echo 'no such network' >&2; exit 1;;", HANDICAP);
    let message =
        "the engine stopped before it answered `komi 0.5`; its last words were: no such network";
    assert_eq!(failures(&run), [message]);
}

#[test]
fn the_command_runs_without_a_shell() {
    let folder = folder_of(&[]);
    let run = run_in(
        folder.path(),
        "score - --engine 'no-such-engine; touch proof' --format jsonl",
        HANDICAP,
    );
    assert!(
        failures(&run)[0]
            .as_str()
            .unwrap()
            .starts_with("cannot start the engine `no-such-engine;`")
    );
    assert!(!folder.path().join("proof").exists());
}

#[test]
#[ignore = "needs gnugo on PATH"]
fn gnu_go_finds_the_same_dead_stones() {
    for name in
        ["game.sgf", "cases/score-handicap-chinese.sgf", "cases/score-dead-stone-marked.sgf"]
    {
        let (theirs, ours) = (
            object("score --engine 'gnugo --mode gtp'", fixture(name)),
            object("score", fixture(name)),
        );
        assert_eq!(
            json!([theirs["dead_from"], theirs["status"], theirs["dead"]]),
            json!(["engine", "ok", ours["dead"]]),
            "{name}"
        );
    }
}
