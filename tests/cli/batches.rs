use serde_json::{Value, json};

use crate::common::{folder_of, numbered_game, run, run_in};

fn many(count: usize) -> String {
    (0..count).map(numbered_game).collect()
}

#[test]
fn a_folder_gives_its_records_by_name_and_a_bad_file_stops_nothing() {
    let game = b"(;B[pd])";
    let folder = folder_of(&[
        ("g/b.SGF", game),
        ("g/a/z.sgf", game),
        ("g/bad.sgf", b"?"),
        ("g/c.sgf", game),
        ("g/x.png", b"?"),
        ("g/._c.sgf", b"?"),
        ("named.txt", game),
    ]);
    let checked = run_in(folder.path(), "check g named.txt --format jsonl --summary s.json", "");
    let sources: Vec<_> = checked
        .column("/source")
        .iter()
        .map(|source| source.as_str().unwrap().replace('\\', "/"))
        .collect();
    assert_eq!(
        (checked.code, sources),
        (
            1,
            ["g/a/z.sgf", "g/b.SGF", "g/bad.sgf", "g/c.sgf", "named.txt"]
                .map(String::from)
                .to_vec()
        )
    );
    let summary: Value =
        serde_json::from_slice(&std::fs::read(folder.path().join("s.json")).unwrap()).unwrap();
    assert_eq!(
        json!([summary["status"]["ok"], summary["diagnostics"], summary["skipped_files"]]),
        json!([4, {"no-game": 1}, 2])
    );
    assert!(jsonschema::is_valid(
        &serde_json::from_str(&run("schema summary", "").out).unwrap(),
        &summary
    ));
    assert_eq!(run_in(folder.path(), "check 'g/[bc].*' --format jsonl", "").objects().len(), 2);
    let reason = "kifu: 1 game with errors (no-game)\n";
    assert_eq!(run_in(folder.path(), "check g --quiet", "").err, reason);
}

#[test]
fn exit_status_tells_no_game_from_wrong_usage() {
    let folder = folder_of(&[("empty/readme.txt", b""), ("a.sgf", b"(;B[pd])")]);
    let code = |arguments| run_in(folder.path(), arguments, "").code;
    let runs = [
        "check a.sgf",
        "check empty",
        "check a.sgf --game 2",
        "check a.sgf missing.sgf",
        "check a.sgf --format sgf",
        "check",
    ];
    assert_eq!(runs.map(code), [0, 1, 1, 2, 2, 2]);
    assert_eq!(run_in(folder.path(), "check empty --json", "").out, "[]\n");
}

#[cfg(unix)]
#[test]
fn link_loops_end_and_a_name_need_not_be_utf8() {
    use std::os::unix::ffi::OsStrExt;
    let folder = folder_of(&[("g/a.sgf", b"(;B[pd])")]);
    std::os::unix::fs::symlink("..", folder.path().join("g/up")).unwrap();
    // Some file systems refuse such a name.
    let odd = std::fs::write(
        folder.path().join(std::ffi::OsStr::from_bytes(b"g/\xc6\xe5.sgf")),
        "(;B[pd])",
    )
    .is_ok();
    let checked = run_in(folder.path(), "check g --format jsonl", "");
    assert_eq!((checked.code, checked.objects().len()), (0, 1 + usize::from(odd)));
}

#[test]
fn output_keeps_input_order_on_any_number_of_threads() {
    let games = many(5000);
    let alone = run("convert - --main-line --format jsonl --jobs 1", &games);
    assert_eq!(alone.column("/game"), (1..=5000).map(Value::from).collect::<Vec<_>>());
    assert_eq!(run("convert - --main-line --format jsonl --jobs 8", &games).out, alone.out);
    assert_eq!(
        run("convert - --game 4321 --format jsonl", &games).column("/info/black/name"),
        ["p4320"]
    );
}

#[test]
fn shards_are_disjoint_and_together_the_whole() {
    let games = many(50) + &many(20);
    for (flags, total) in [("", 70), ("--unique", 50)] {
        let shard = |part| {
            run(&format!("check - --format jsonl --shard {part}/3 {flags}"), &games).column("/game")
        };
        let mut numbers: Vec<_> =
            (1..=3).flat_map(shard).map(|number| number.as_u64().unwrap()).collect();
        numbers.sort_unstable();
        assert_eq!(numbers, (1..=total).collect::<Vec<_>>());
        assert!(shard(2).len() > 5);
    }
}

#[test]
fn a_repeat_is_known_under_every_symmetry_and_a_different_game_is_not() {
    let turned = |turn: u8, last: (u8, u8)| {
        let spell = |(x, y): (u8, u8)| {
            let (x, y) =
                (if turn & 1 == 1 { 8 - x } else { x }, if turn & 2 == 2 { 8 - y } else { y });
            String::from_utf8(if turn & 4 == 4 {
                vec![b'a' + y, b'a' + x]
            } else {
                vec![b'a' + x, b'a' + y]
            })
            .unwrap()
        };
        let [a, b, c, d, e] = [(2, 6), (6, 2), (4, 4), (2, 3), last].map(spell);
        format!("(;SZ[9]C[{turn}]AB[{a}][{b}];W[{c}];B[{d}];W[{e}])")
    };
    let games: String =
        (0..8).map(|turn| turned(turn, (5, 6))).chain([turned(3, (6, 5))]).collect();
    let kept = run("check - --unique --format jsonl", games);
    assert_eq!(kept.column("/game"), [1, 9]);
    assert!(kept.err.contains("7 repeated games"), "{}", kept.err);
}

#[test]
fn filters_select_games() {
    let games = "(;PB[Ann Lee]DT[2019-05-01]SZ[9]RE[B+R];B[aa])\
                 (;PW[Ben]DT[2020-12-31]HA[2]RU[AGA]RE[W+2.5];W[aa];B[bb];W[cc])\
                 (;DT[2021];B[aa];W[aa])";
    let cases = [
        ("--player lee", vec![1]),
        ("--player ann --player BEN", vec![1, 2]),
        ("--since 2020", vec![2, 3]),
        ("--until 2020", vec![1, 2]),
        ("--since 2019-06 --until 2021-06", vec![2]),
        ("--size 19", vec![2, 3]),
        ("--handicap 2-9", vec![2]),
        ("--handicap 0", vec![1, 3]),
        ("--rule-set japanese", vec![1, 3]),
        ("--result points,resignation", vec![1, 2]),
        ("--min-moves 2 --max-moves 2", vec![3]),
        ("--only ok", vec![1]),
        ("--only warning,error", vec![2, 3]),
    ];
    for (filter, numbers) in cases {
        assert_eq!(
            run(&format!("convert - --format jsonl {filter}"), games).column("/game"),
            numbers,
            "{filter}"
        );
    }
    let with_junk = run("convert - --format sgf --only ok", [games, "(;GM[2])"].concat());
    assert!(
        with_junk.code == 1
            && with_junk.err.contains("error[not-go]")
            && with_junk.out.matches("(;").count() == 1
    );
}
