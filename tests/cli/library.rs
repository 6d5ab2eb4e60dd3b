//! The library and the command give the same answers.

use std::sync::Arc;

use kifu::{Compensation, DeadStones, Judge, KoRule, Options, Points, Record, RuleSet, Scoring};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::json;

use crate::common::{drawn, object, run};

/// A flag, and the same through the builder.
#[derive(Clone)]
struct Flag(&'static str, Arc<dyn Fn(Options) -> Options>);

impl std::fmt::Debug for Flag {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.0)
    }
}

fn flag(text: &'static str, set: impl Fn(Options) -> Options + 'static) -> Flag {
    Flag(text, Arc::new(set))
}

fn points(number: f64) -> Points {
    Points::new(number).unwrap()
}

/// At most one flag of each group.
fn some_of(groups: Vec<Vec<Flag>>) -> impl Strategy<Value = Vec<Flag>> {
    let picks: Vec<_> =
        groups.into_iter().map(|group| prop::option::weighted(0.35, select(group))).collect();
    picks.prop_map(|picks| picks.into_iter().flatten().collect())
}

fn shared_flags() -> impl Strategy<Value = Vec<Flag>> {
    some_of(vec![
        vec![
            flag("--rules tromp-taylor", |o| o.rule_set(RuleSet::TrompTaylor)),
            flag("--rules new-zealand", |o| o.rules(RuleSet::NewZealand.rules())),
            flag("--rules japanese", |o| o.rule_set(RuleSet::Japanese)),
        ],
        vec![flag("--scoring area", |o| o.scoring(Scoring::Area))],
        vec![flag("--ko positional", |o| o.ko(KoRule::Positional))],
        vec![flag("--suicide allow", |o| o.suicide(true))],
        vec![flag("--compensation n-1", |o| o.compensation(Compensation::PerStoneAfterFirst))],
        vec![flag("--seki-tax no", |o| o.seki_tax(false))],
        vec![flag("--pass-stones yes", |o| o.pass_stones(true))],
        vec![flag("--group-tax yes", |o| o.group_tax(true))],
        vec![flag("--button yes", |o| o.button(true))],
        vec![flag("--komi 2.5", |o| o.komi(points(2.5)))],
        vec![flag("--default-komi -1", |o| o.default_komi(points(-1.0)))],
        vec![flag("--allow rules", |o| o.allow("rules".parse().unwrap()))],
        vec![flag("--deny komi", |o| o.deny("komi".parse().unwrap()))],
        vec![flag("--max-size 128M", |o| o.max_size(128 << 20))],
    ])
}

fn command() -> impl Strategy<Value = (&'static str, Vec<Flag>)> {
    let line = || vec![flag("--variation 2", |o| o.variation("2".parse().unwrap()))];
    let dead = || {
        vec![
            flag("--dead marks", |o| o.dead(DeadStones::Marks)),
            flag("--dead estimate", |o| o.dead(DeadStones::Estimate)),
            flag("--dead none", |o| o.dead(DeadStones::Named(Vec::new()))),
            flag("--dead B2,F1", |o| o.dead(DeadStones::Named(vec!["B2".into(), "F1".into()]))),
        ]
    };
    let expected = vec![
        vec![flag("--expect-rules aga", |o| o.expect_rules(RuleSet::Aga))],
        vec![flag("--expect-komi 6.5", |o| o.expect_komi(points(6.5)))],
    ];
    let line_only = || vec![flag("--main-line", |o| o.line_only(true))];
    prop_oneof![
        (Just("check --format jsonl"), some_of(expected)),
        (
            Just("replay --format jsonl"),
            some_of(vec![line(), vec![flag("--move 3", |o| o.last_move(3))]])
        ),
        (Just("score --format jsonl"), some_of(vec![line(), dead()])),
        (Just("convert --format jsonl"), some_of(vec![line(), line_only()])),
        (Just("convert --format sgf"), some_of(vec![line(), line_only()])),
        (Just("convert --format sgf --mark"), some_of(vec![line(), dead()])),
    ]
}

/// Random play on a small board is full of suicides, kos and occupied points.
fn game() -> impl Strategy<Value = String> {
    let facts = vec![
        "RU[Chinese]",
        "RU[house]",
        "KM[6,5]",
        "KM[375]",
        "HA[2]",
        "RE[B+2.5]",
        "AP[foxwq]",
        "PC[OGS: x]DT[2013]",
        "AB[zz]",
        "AB[ca:ce]AW[ba:be]",
    ];
    let line = || {
        prop::collection::vec("[a-e]{2}|[a-e]{2}|[a-f]{2}|", 0..12).prop_map(|points| {
            let colors = ["B", "W"].iter().cycle();
            colors
                .zip(points)
                .map(|(color, point)| format!(";{color}[{point}]"))
                .collect::<String>()
        })
    };
    let ending = select(vec!["", ";B[];W[]", ";B[];W[]TB[da:ee]TW[aa:ae]"]);
    (prop::sample::subsequence(facts, 0..6), line(), ending, line()).prop_map(
        |(facts, main, ending, other)| {
            format!("(;SZ[5]{}(;C[one]{main}{ending})(;PB[two]KM[1]{other}))\n", facts.concat())
        },
    )
}

/// What the library writes where the command is given these words.
fn written(command: &str, judge: &mut Judge, record: &Record, number: u64) -> String {
    match command {
        "check --format jsonl" => judge.check(record).to_json("-", number) + "\n",
        "replay --format jsonl" => judge.replay(record).to_json("-", number) + "\n",
        "score --format jsonl" => judge.score(record).to_json("-", number) + "\n",
        "convert --format jsonl" => judge.convert(record).to_json("-", number) + "\n",
        "convert --format sgf" => judge.convert(record).to_sgf(),
        _ => judge.score(record).to_sgf(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 120,
        max_shrink_iters: 100,
        rng_seed: RngSeed::Fixed(361),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_same_records_and_options_give_the_same_output(
        (command, own) in command(),
        shared in shared_flags(),
        games in prop::collection::vec(game(), 1..6),
    ) {
        let (flags, games) = ([shared, own].concat(), games.concat());
        let words: Vec<_> = flags.iter().map(|flag| flag.0).collect();
        let mut judge = Judge::new(flags.iter().fold(Options::new(), |options, flag| flag.1(options)));
        let mut expected = String::new();
        for (record, number) in kifu::Reader::new(games.as_bytes()).zip(1..) {
            let record = record.unwrap();
            let before = record.to_json();
            expected += &written(command, &mut judge, &record, number);
            prop_assert_eq!(record.to_json(), before, "the judge changed the record");
        }
        prop_assert_eq!(run(&format!("{command} - {}", words.join(" ")), &games).out, expected);
    }
}

const WALLS: &str = ". X O . .
                     . X O . X
                     . X O . .
                     . X O . .
                     . X O . .";

fn under(rule_set: RuleSet) -> Judge {
    Judge::new(Options::new().rules(rule_set.rules()))
}

#[test]
fn tromp_taylor_rules_remove_no_stone_in_the_library_either() {
    let game = drawn("KM[0.5]RU[Japanese]", WALLS, ";B[];W[]");
    let judged = under(RuleSet::TrompTaylor).score(&kifu::read(&game).unwrap()).into_owned();
    let score = judged.score().unwrap();
    assert_eq!((score.dead(), score.result().unwrap().text.as_str()), (&[][..], "B+5.5"));
    assert_eq!(object("score --rules tromp-taylor", &game)["result"]["text"], "B+5.5");
}

#[test]
fn a_suicide_that_the_chosen_rules_allow_leaves_the_line_sound() {
    let board = ". X O . .\n X X O . .\n . X O . .\n X X O . .\n . X O . .";
    let game = drawn("KM[0]RU[Japanese]RE[B+1]", board, ";W[aa];B[];W[]TB[aa][ac][ae]TW[da:ee]");
    let record = kifu::read(&game).unwrap();
    assert_eq!(record.score().agrees(), None);
    assert_eq!(under(RuleSet::NewZealand).score(&record).score().unwrap().agrees(), Some(false));
    assert_eq!(object("score --rules new-zealand", &game)["agrees"], false);
    assert!(
        under(RuleSet::NewZealand)
            .check(&record)
            .diagnostics()
            .iter()
            .all(|found| found.code() != "suicide")
    );
}

#[test]
fn a_setup_stone_off_the_board_leaves_nothing_to_agree_with() {
    let game = drawn("KM[0]RE[W+7]", WALLS, ";AB[zz];B[];W[]TB[aa:ae]TW[da:ee]");
    let score = kifu::read(&game).unwrap().score();
    assert_eq!((score.result().is_some(), score.agrees()), (true, None));
    assert_eq!(object("score", &game)["agrees"], json!(null));
}

#[test]
fn the_types_have_all_that_the_json_has() {
    let game = drawn("AP[CGoban:3]RU[Chinese]RE[W+11.5]", WALLS, ";B[];W[]TB[aa:ae]TW[da:ee]");
    let mut judge = Judge::default().clone();
    let judged = judge.score(&kifu::read(&game).unwrap()).into_owned();
    let (score, written) = (judged.score().unwrap(), object("score", &game));
    let cause = score.likely_cause().unwrap();
    let typed = json!({
        "status": judged.status().to_string(),
        "fingerprint": judged.fingerprint().to_string(),
        "komi": score.komi(),
        "scoring": score.rules().scoring,
        "compensation": score.compensation(),
        "dead_from": score.dead_from().name(),
        "confidence": score.confidence(),
        "seki": score.seki().iter().map(|&point| judged.info().size.name(point)).collect::<Vec<_>>(),
        "likely_cause": {"kind": cause.kind, "message": cause.message},
    });
    for (field, value) in typed.as_object().unwrap() {
        assert_eq!(&written[field], value, "{field}");
    }
    assert_eq!(score.unsettled().count(), written["unsettled"].as_array().unwrap().len());
    assert_eq!(judged.record().server().map(kifu::Server::name), Some("kgs"));
    assert_eq!((judged.rules(), judge.options()), (RuleSet::ChineseKgs.rules(), &Options::new()));
    assert_eq!(kifu::Fingerprint::of(&judged.replay_to(0)), judged.fingerprint());
}

#[test]
fn a_failed_count_has_no_confidence() {
    let record = kifu::read("(;SZ[9];B[cc])").unwrap();
    let no_engine = Options::new().engine(["no-such-engine"], std::time::Duration::from_secs(5));
    let no_stone = Options::new().dead(DeadStones::Named(vec!["A1".into()]));
    for (options, code) in [(no_engine, "engine-failed"), (no_stone, "no-such-stone")] {
        let judged = Judge::new(options).score(&record);
        let score = judged.score().unwrap();
        assert_eq!(score.confidence(), None);
        assert!(judged.diagnostics().iter().any(|found| found.code() == code));
    }
}

#[test]
fn a_record_replays_a_variation() {
    let record = kifu::read("(;SZ[9];B[cc](;W[dd])(;W[ee];B[ff]))").unwrap();
    let mut judge = Judge::new(Options::new().variation("2".parse().unwrap()));
    assert_eq!(judge.replay(&record).replay().moves().len(), 3);
    assert!("2.0".parse::<kifu::Variation>().unwrap_err().to_string().contains("2.1"));
}

#[test]
fn a_diagnostic_and_a_move_have_the_places_that_the_json_has() {
    let game = "(;SZ[9]AB[aa]RE[W+R];B[cc](;W[dd])(;W[cc]))";
    let record = kifu::read(game).unwrap();
    let (diagnostics, written) = (record.check(), object("check", game));
    let place = |one: &kifu::Diagnostic| {
        json!({"code": one.code(), "severity": one.severity(), "message": one.message(),
            "line": one.line(), "column": one.column(), "node": one.node(),
            "move": one.move_number(), "point": one.point(), "main_line": one.is_on_main_line(),
            "variation": one.variation().map(ToString::to_string)})
    };
    assert_eq!(json!(diagnostics.iter().map(place).collect::<Vec<_>>()), written["diagnostics"]);
    assert_eq!((diagnostics[0].point(), diagnostics[0].node()), (Some("C7"), Some(3)));
    let twice: std::collections::HashSet<_> =
        [record.check(), diagnostics].concat().into_iter().collect();
    assert_eq!(twice.len(), 1);

    let replay = record.replay();
    assert_eq!(
        (replay.moves()[1].node(), replay.setup().black),
        (2, &[kifu::Point::new(0, 0)][..])
    );
    assert!(replay == record.replay() && replay != record.replay_to(1));
    assert_eq!(record.info().result, "W+R".parse().ok());
    assert!("White won".parse::<kifu::GameResult>().is_err());
}

#[test]
fn an_unfinished_game_has_the_commands_estimate() {
    let game = "(;SZ[9]KM[6.5];B[cc];W[gg];B[cg])";
    let estimate = kifu::read(game).unwrap().score().estimate();
    assert_eq!(json!(estimate.unwrap()), object("score", game)["estimate"]);
}

#[test]
fn a_reader_refuses_a_game_past_its_limit_and_goes_on() {
    let games = format!("(;GM[1]C[{}])(;GM[1]SZ[9])", "x".repeat(64 << 20));
    let read: Vec<_> = kifu::Reader::new(games.as_bytes()).collect();
    assert_eq!(read[0].as_ref().unwrap_err().diagnostic().code(), "too-large");
    assert_eq!(read[1].as_ref().unwrap().info().size.width(), 9);
}

#[test]
fn a_new_tree_is_empty_and_a_position_knows_a_taken_point() {
    assert_eq!(kifu::GameTree::new().root().names().count(), 0);
    let position = kifu::read("(;SZ[9];B[aa])").unwrap().replay().to_position(RuleSet::Aga.rules());
    assert_eq!([0, 1].map(|x| position.is_legal(kifu::Point::new(x, 0))), [false, true]);
}
