//! The flags that every command shares: filters, limits, and what is said about a run.

use serde_json::{Value, json};

use crate::common::{GAME, codes, fixture, folder_of, numbered_game, object, run, run_in};

const GAMES: &str = "
    (;PB[Lee]BR[3k?]PW[Lee Two]WR[1d]RE[B+R]KM[6.5]EV[Spring Cup]DT[2020];B[aa])
    (;PB[Ada]BR[9p]PW[Lee]WR[9段]RE[B+1.5]KM[0.5]EV[League]RU[AGA]DT[2022])
    (;PB[Lee Two]PW[Ada]WR[5d]RE[W+T]KM[-3]SZ[9];B[cc];W[cc])
    (;RE[0]HA[1])";

#[test]
fn each_filter_keeps_the_same_games_in_the_command_and_the_library() {
    type Filters = &'static [(&'static str, &'static str)];
    let cases: &[(Filters, &[usize])] = &[
        (&[("player", "lee")], &[1, 2, 3]),
        (&[("exact_player", "Lee")], &[1, 2]),
        (&[("exact_player", "lee")], &[]),
        (&[("exact_player", "Lee"), ("player_color", "white")], &[2]),
        (&[("exact_player", "Lee"), ("winner", "player")], &[1]),
        (&[("player", "two"), ("winner", "opponent")], &[1, 3]),
        (&[("winner", "black")], &[1, 2]),
        (&[("winner", "W")], &[3]),
        (&[("rank", "5k-1d")], &[1]),
        (&[("rank", "1d-5k")], &[1]),
        (&[("rank", "5d-")], &[2]),
        (&[("rank", "-2d")], &[1]),
        (&[("event", "CUP"), ("event", "league")], &[1, 2]),
        (&[("with_komi", "6.5")], &[1]),
        (&[("with_komi", "-3")], &[3]),
        (&[("with_komi", "-5-0.5")], &[2, 3]),
        (&[("with_komi", "0-")], &[1, 2]),
        (&[("code", "occupied")], &[3]),
        (&[("code", "rank")], &[2]),
        (&[("code", "rules")], &[3]),
        (&[("since", "2021")], &[2]),
        (&[("until", "2021")], &[1]),
        (&[("size", "9")], &[3]),
        (&[("handicap", "1-")], &[4]),
        (&[("rule_set", "aga")], &[2]),
        (&[("result", "draw")], &[4]),
        (&[("min_moves", "0")], &[1, 2, 3, 4]),
        (&[("only", "error")], &[3]),
    ];
    let records: Vec<_> = kifu::Reader::new(GAMES.as_bytes()).flatten().collect();
    for (filters, expected) in cases {
        let flag = |&(name, value): &(&str, &str)| format!(" --{} {value}", name.replace('_', "-"));
        let flags: String = filters.iter().map(flag).collect();
        let kept = run(&format!("replay - --format jsonl{flags}"), GAMES).column("/game");
        assert_eq!(Value::from(kept), json!(expected), "{flags}");
        let selection = filters
            .iter()
            .try_fold(kifu::Selection::new(), |so_far, (name, value)| so_far.filter(name, value));
        let (selection, mut judge) = (selection.unwrap(), kifu::Judge::default());
        let kept =
            (1..=records.len()).filter(|game| selection.keeps(&judge.replay(&records[game - 1])));
        assert_eq!(kept.collect::<Vec<_>>(), *expected, "{flags}");
    }
}

#[test]
fn a_pattern_keeps_the_games_that_hold_it() {
    let corner = "+---\n| X .\n| . .\n";
    let games = "(;SZ[9];B[ii])(;SZ[9];B[ee];W[ia])(;SZ[9];B[ee])";
    let folder = folder_of(&[("corner.txt", corner.as_bytes()), ("wrong.txt", b"X .\n. %")]);
    let kept = |flags| run_in(folder.path(), &format!("check - --format jsonl {flags}"), games);
    assert_eq!(kept("--pattern corner.txt").column("/game"), [1, 2]);
    assert_eq!(kept("--pattern corner.txt --fixed-colors").column("/game"), [1]);
    assert!(kept("--pattern wrong.txt").err.contains("wrong.txt:2:3"));
    assert!(kept("--pattern missing.txt").err.contains("cannot read the pattern missing.txt"));
    assert!(kept("--fixed-colors").err.contains("no effect without --pattern"));
    let selection = kifu::Selection::new().filter("pattern", corner).unwrap();
    assert!(selection.keeps(&kifu::Judge::default().replay(&kifu::read(games).unwrap())));
}

#[test]
fn a_wrong_filter_says_what_would_be_right() {
    for (flags, advice) in [
        ("--rank strong", "5k-2d"),
        ("--with-komi 7-6", "0-0.5"),
        ("--winner player", "need --player"),
        ("--player-color white", "need --player"),
        ("--limit 0", "zero"),
        ("--size ,", "at least one value"),
    ] {
        let refused = run(&format!("check - {flags}"), "");
        assert!(refused.code == 2 && refused.err.contains(advice), "{flags}: {}", refused.err);
    }
    let error = |name, value| kifu::Selection::new().filter(name, value).unwrap_err().to_string();
    assert!(error("colour", "b").contains("no option 'colour'"));
    assert!(error("result", "win").contains("resignation"));
    assert_eq!("10K*".parse::<kifu::Rank>().unwrap().to_string(), "10k");
}

#[test]
fn a_code_selects_unreadable_input_too() {
    let games =
        |code| run(&format!("check - --format jsonl --code {code}"), "(;GM[2])(;;B[aa];W[aa])");
    assert_eq!(games("not-go").column("/game"), [1]);
    assert_eq!(games("occupied").column("/game"), [2]);
}

#[test]
fn a_limit_counts_the_games_that_are_listed_whatever_the_number_of_jobs() {
    let games: String = (0..900).map(numbered_game).chain(["(;;B[aa];W[aa])".to_owned()]).collect();
    for jobs in [1, 4] {
        let run =
            run(&format!("convert - --format jsonl --player 7 --limit 3 --jobs {jobs}"), &games);
        assert_eq!((run.code, run.column("/game")), (0, vec![json!(8), json!(18), json!(28)]));
        assert!(
            run.err.contains("3 games") && run.err.contains("25 games by the filters"),
            "{}",
            run.err
        );
    }
    let first = run("check - --json --limit 300", &games);
    assert_eq!(serde_json::from_str::<Vec<Value>>(&first.out).unwrap().len(), 300);
}

#[test]
fn a_game_that_states_other_rules_or_komi_than_expected_is_an_error() {
    let found = |flags, game| codes(&object(&format!("check {flags}"), game));
    let both = "--expect-rules japanese,korean --expect-komi 6.5 --expect-komi 0.5";
    assert_eq!(found(both, "(;RU[Korean]KM[0.5])"), [""; 0]);
    assert_eq!(
        found(both, "(;RU[AGA]KM[7.5])"),
        ["error[unexpected-rules]", "error[unexpected-komi]"]
    );
    assert_eq!(found(both, "(;)"), ["note[unexpected-rules]", "note[unexpected-komi]"]);
    assert!(found(both, "(;RU[house]KM[6.5])").contains(&"error[unexpected-rules]".to_owned()));
    assert_eq!(found("--expect-komi 6.5 --komi 6.5", "(;KM[5.5])"), ["error[unexpected-komi]"]);
    assert_eq!(found("--expect-rules chinese", "(;AP[CGoban:3]RU[Chinese])"), [""; 0]);
}

#[test]
fn an_annotation_for_github_is_one_escaped_line() {
    let folder = folder_of(&[
        ("a,b%.sgf", b"(;SZ[9]KM[6,5]\n;B[cc];W[cc])"),
        ("c.sgf", b"(;GM[5%\n::stop])"),
    ]);
    let checked = run_in(folder.path(), "check . --format github", "");
    let lines: Vec<_> = checked.out.lines().collect();
    let occupied = "::error file=a%2Cb%25.sgf,line=2,col=8,title=occupied::move 2: White plays at C7, where Black has a stone";
    assert_eq!((checked.code, lines.len(), lines[0]), (1, 2, occupied), "{}", checked.out);
    assert!(lines[1].starts_with("::error file=c.sgf,") && lines[1].contains("5%25"));
    assert!(run_in(folder.path(), "check . --format github -v", "").out.starts_with("::notice "));
}

#[test]
fn the_pre_commit_hook_fails_on_a_bad_game() {
    let hooks = include_str!("../../.pre-commit-hooks.yaml");
    let entry = hooks.lines().find_map(|line| line.trim().strip_prefix("entry: kifu ")).unwrap();
    assert_eq!(run(&format!("{entry} {GAME}"), "").code, 0);
    assert_eq!(run(&format!("{entry} {GAME} fixtures/ko.sgf"), "").code, 1);
}

#[test]
fn a_flag_that_has_no_effect_is_warned_of() {
    for (command, flag) in [
        ("convert", "--engine gnugo"),
        ("convert", "--dead none"),
        ("convert --format csv", "--main-line"),
        ("show", "--dead none"),
        ("stats", "--default-komi 7"),
        ("stats", "--moves 2"),
        ("check", "--scoring area"),
        ("check", "--force"),
        ("check --deny ko", "--allow ko"),
        ("check --json", "--layout full"),
        ("replay", "--compensation n"),
        ("score", "--engine-timeout 5"),
        ("score --komi 6", "--default-komi 7"),
        ("score --scoring area", "--pass-stones yes"),
    ] {
        let (with, without) =
            (run(&format!("{command} {GAME} {flag}"), ""), run(&format!("{command} {GAME}"), ""));
        let warning = format!("kifu: warning: {}", flag.split(' ').next().unwrap());
        assert!(
            with.err.contains(&warning) && with.err.contains("has no effect"),
            "{command} {flag}: {}",
            with.err
        );
        assert_eq!((with.code, with.out), (0, without.out), "{command} {flag}");
        assert!(!without.err.contains("has no effect"), "{command}");
    }
    let marked = run(&format!("convert {GAME} --format sgf --mark --dead none --scoring area"), "");
    assert!(!marked.err.contains("has no effect"), "{}", marked.err);
}

#[test]
fn a_failing_status_always_comes_with_a_reason() {
    let (illegal, doubtful) = ("(;SZ[9]KM[0];B[cc];W[cc])", "(;SZ[9]KM[0];B[cc];B[dd])");
    let wrong = String::from_utf8(fixture("game.sgf")).unwrap().replace("RE[B+", "RE[W+");
    for (command, game, reason) in [
        ("score --disagreeing", illegal, "error[occupied]"),
        ("score --disagreeing --strict", doubtful, "warning[out-of-turn]"),
        ("score --strict --json", &wrong, "--strict fails on 1 game whose count differs"),
        (
            "check --strict --format csv",
            doubtful,
            "--strict fails on 1 game with warnings (out-of-turn)",
        ),
        ("convert", illegal, "1 game with errors (occupied)"),
        ("stats", illegal, "error[occupied]"),
    ] {
        let failed = run(&format!("{command} - --quiet"), game);
        assert!(failed.code == 1 && failed.err.contains(reason), "{command}: {}", failed.err);
    }
    assert_eq!(run("score - --disagreeing --quiet", doubtful).err, "");
}

#[test]
fn the_command_names_the_flag_that_the_library_does_not() {
    let (message, text) = (
        kifu::Judge::default().score(&kifu::read("(;SZ[9])").unwrap()).diagnostics()[0].to_string(),
        run("score - --layout short", "(;SZ[9])").out,
    );
    assert!(
        !message.contains("--") && text.contains(&format!("{message}; --default-komi")),
        "{text}"
    );
    assert!(
        run("check - --max-size 5 --layout short", "(;SZ[9]C[long])").out.contains("--max-size")
    );
    assert!(run("check - --max-board 9 --layout short", "(;SZ[13])").out.contains("--max-board"));
}

#[test]
fn help_has_the_examples_and_then_a_commands_own_flags() {
    let help = run("score --help", "").out;
    let places =
        ["Examples:", "List only the games", "--jobs"].map(|part| help.find(part).expect(part));
    assert!(places.is_sorted(), "{help}");
}
