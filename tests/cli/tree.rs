//! `kifu tree`.

use std::collections::BTreeMap;

use kifu::{Color, Point, Position, RuleSet, Size, Vertex};
use serde_json::{Value, json};

use crate::common::{fields, folder_of, object, run, run_in};

const GAMES: &str = "fixtures/tree.sgf";

/// Each node as its moves, and then its games and the wins of each colour.
fn outline(nodes: &[Value]) -> Vec<String> {
    let line = |node: &Value| {
        let moves = node["moves"].as_array().unwrap().iter().map(|it| it.as_str().unwrap());
        let moves = moves.collect::<Vec<_>>().join(" ");
        format!("{moves}: {} {}-{}", node["games"], node["black_wins"], node["white_wins"])
    };
    nodes.iter().map(line).collect()
}

fn nodes(flags: &str, games: &str) -> Vec<Value> {
    let done = run(&format!("tree - --format jsonl {flags}"), games);
    assert!(done.code < 2, "{}", done.err);
    done.objects()
}

fn assert_sound(record: &str) {
    let checked = run("check - --format jsonl", record);
    assert_eq!(checked.column("/status"), ["ok"], "{}\n{record}", checked.out);
}

type Line = Vec<(Color, Option<(u8, u8)>)>;

const SIDE: u8 = 7;

/// Short games on few points, so that lines are shared, stones are taken and kos are retaken.
fn random_game(random: &mut impl FnMut(u64) -> u64) -> Line {
    let mut position = Position::new(Size::new(SIDE, SIDE).unwrap(), RuleSet::Japanese.rules());
    let mut line = Line::new();
    for _ in 0..random(50) {
        let mut coordinate = || [0, 0, 1, 1, 2, 3, 5, 6][random(8) as usize];
        let (color, at) = (position.to_play(), Some((coordinate(), coordinate())));
        let at = at.filter(|_| random(12) > 0);
        line.extend(position.play(vertex(at)).is_ok().then_some((color, at)));
    }
    line
}

fn vertex(at: Option<(u8, u8)>) -> Vertex {
    at.map_or(Vertex::Pass, |(x, y)| Point::new(x, y).into())
}

fn naive_corner(game: &Line, is_right: bool, is_low: bool) -> (Line, bool) {
    let is_inside = |(x, y)| x != 3 && y != 3 && (x > 3, y > 3) == (is_right, is_low);
    let moves: Vec<_> = game.iter().filter(|(_, at)| at.is_some_and(is_inside)).collect();
    let swaps = moves.first().is_some_and(|first| first.0 == Color::White);
    let mut position = Position::new(Size::new(SIDE, SIDE).unwrap(), RuleSet::Japanese.rules());
    let mut line = Line::new();
    for &&(color, at) in &moves {
        let color = if swaps { !color } else { color };
        if color != position.to_play() {
            position.play(Vertex::Pass).unwrap();
            line.push((!color, None));
        }
        if position.play(vertex(at)).is_err() {
            break;
        }
        line.push((color, at));
    }
    (line, swaps)
}

/// The names of the moves, in the one of eight views that has them furthest right and then up.
fn naive_names(line: &[(Color, Option<(u8, u8)>)]) -> String {
    let view = |n: u8| -> Vec<_> {
        let flipped = |bit, at| if n & bit == 0 { at } else { SIDE - 1 - at };
        let turn = |(x, y)| if n & 4 == 0 { (x, y) } else { (y, x) };
        line.iter().map(|(_, at)| at.map(|(x, y)| turn((flipped(1, x), flipped(2, y))))).collect()
    };
    let name = |at: Option<(u8, u8)>| match at {
        Some((from_right, y)) => format!("{}{}", char::from(b'G' - from_right), SIDE - y),
        None => "pass".to_owned(),
    };
    (0..8).map(view).min().unwrap().into_iter().map(name).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_tree_is_a_naive_count_of_random_games() {
    for seed in 1..=6u64 {
        let mut state = seed;
        let mut random = |below: u64| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (state >> 33) % below
        };
        let (is_corner, most, least) = (seed % 2 == 0, 3 + 3 * seed as usize, 1 + seed / 3);
        let (mut text, mut counts) = (String::new(), BTreeMap::<_, [u64; 3]>::new());
        for _ in 0..120 {
            let (game, result) = (random_game(&mut random), random(3) as usize);
            text += &format!("(;SZ[{SIDE}]RE[{}]", ["Void", "B+R", "W+R"][result]);
            for (color, at) in &game {
                let at = at.iter().flat_map(|&(x, y)| [x, y]).map(|it| char::from(b'a' + it));
                text += &format!(";{color:.1}[{}]", at.collect::<String>());
            }
            text += ")\n";
            let corners = (0..4).map(|n| naive_corner(&game, n & 1 == 0, n & 2 == 0)).collect();
            for (line, swaps) in if is_corner { corners } else { vec![(game, false)] } {
                for length in 1..=line.len().min(most) {
                    let count = counts.entry(naive_names(&line[..length])).or_default();
                    count[0] += 1;
                    count[if swaps { (3 - result) % 3 } else { result }] += u64::from(result > 0);
                }
            }
        }
        let kept = counts.iter().filter(|(_, count)| count[0] >= least);
        let mut expected: Vec<_> =
            kept.map(|(moves, [games, b, w])| format!("{moves}: {games} {b}-{w}")).collect();
        let scope = if is_corner { "--corner" } else { "" };
        let flags = format!("{scope} --moves {most} --min-games {least}");
        let mut found = outline(&nodes(&flags, &text));
        found.sort();
        expected.sort();
        assert!(expected.len() > 20);
        assert_eq!(found, expected, "seed {seed}");

        let record = run(&format!("tree - {flags} --jobs 1"), &text).out;
        assert_eq!(record, run(&format!("tree - {flags} --jobs 3"), &text).out);
        assert_eq!(kifu::read(&record).unwrap().tree().nodes().count(), expected.len() + 1);
        assert_sound(&record);
    }
}

#[test]
fn branches_are_in_order_of_frequency_and_say_what_is_known() {
    let record = run(&format!("tree {GAMES} --moves 4"), "").out;
    let tree = kifu::read(&record).unwrap().tree();
    assert_eq!(tree.root().values("LB").collect::<Vec<_>>(), ["pd:A", "qd:B"]);
    assert_eq!(
        tree.main_line().last().unwrap().get("C").unwrap(),
        "2 games: Black won 2 (100%), White 0.\n\
         Played from 2018 to 2019.\n\
         For example: Ben (Black) vs Ada (White), 2019-09-14, B+2.5, fixtures/tree.sgf (game 2)\n\
         The same position also arises after Q16 Q4 C16 D4 (2 games)."
    );
}

#[test]
fn a_transposition_may_be_mirrored_but_needs_the_same_turn() {
    let games = "(;B[pd];W[dp];B[qq]) (;B[qq];W[dp];B[pd]) (;B[pd];B[qq];W[dp])";
    let all = nodes("--min-games 1", games);
    let others = all.iter().map(|node| node["transpositions"].as_array().unwrap().len());
    let lines = outline(&all).into_iter().zip(others).filter(|&(_, others)| others > 0);
    assert_eq!(
        lines.collect::<Vec<_>>(),
        [("Q16 D4 R3: 1 0-0".into(), 1), ("R17 Q4 D16: 1 0-0".into(), 1)]
    );
    assert_sound(&run("tree - --min-games 1", games).out);
}

#[test]
fn a_repertoire_has_a_branch_for_each_colour() {
    let all = run(&format!("tree {GAMES} --player ada --moves 1 --format jsonl"), "").objects();
    let rows: Vec<_> =
        all.iter().map(|it| fields(it, &["/player_color", "/moves", "/games"])).collect();
    assert_eq!(json!(rows), json!([["B", [], 3], ["B", ["Q16"], 2], ["W", [], 2]]));
    let both = run("tree - --player a --min-games 1", "(;PB[Ada]PW[Alf];B[pd])").out;
    assert!(both.contains("PL[B]C[1 game.") && both.contains("N[As White]"), "{both}");
    assert_sound(&both);
}

#[test]
fn handicaps_get_a_branch_and_other_boards_a_warning() {
    let games = "(;HA[2]AB[pd][dp];W[qp]) (;HA[2]AB[dd][pp];W[cp]) (;B[pd]) (;SZ[9];B[ee])";
    let all = nodes("", games);
    assert_eq!(outline(&all), [": 2 0-0", "R4: 2 0-0"]);
    assert_eq!(fields(&all[1], &["/black_stones", "/colors"]), json!([["Q16", "D4"], "W"]));
    let done = run("tree - --min-games 1", games);
    assert!(done.err.contains("leaves out 1 game on other boards"), "{}", done.err);
    assert_sound(&done.out);
    assert_eq!(outline(&nodes("--corner", games)), ["Q16: 5 0-0", "R16: 2 0-0"]);
}

#[test]
fn a_pattern_starts_the_tree_as_it_is_drawn() {
    let pattern = "+--------\n| . . . . .\n| . . . . .\n| . . . . .\n| . . . X .\n| . . . . .";
    let games = "(;RE[B+R];B[pd];W[qc];B[qd];W[jj];B[pc])\
                 (;RE[B+R];B[jj];W[dp];B[cq];W[dq];B[kk];W[cp])";
    let folder = folder_of(&[("star.txt", pattern.as_bytes())]);
    let tree = |flags| run_in(folder.path(), &format!("tree - --pattern star.txt {flags}"), games);
    let lines = ["C17", "C17 D17", "C17 D17 pass", "C17 D17 pass C16"];
    assert_eq!(
        outline(&tree("--format jsonl").objects()),
        lines.map(|line| format!("{line}: 2 1-1"))
    );
    assert_eq!(object("convert", tree("").out)["setup"]["black"], json!(["D16"]));
    assert_sound(&tree("").out);
    assert!(tree("--fixed-colors").err.contains("no line has 2 games"));
    assert_eq!(tree("--corner").code, 2);
}

#[test]
fn text_from_a_record_stays_text_and_no_input_is_replaced() {
    let game = br"(;PB[a\];B[aa\]\\];B[pd])";
    let folder = folder_of(&[("a.sgf", game)]);
    let record = run_in(folder.path(), "tree a.sgf --min-games 1", "").out;
    assert_eq!(kifu::read(&record).unwrap().tree().nodes().count(), 2);
    assert_sound(&record);
    assert_eq!(run_in(folder.path(), "tree a.sgf -o a.sgf --force", "").code, 2);
    assert_eq!(std::fs::read(folder.path().join("a.sgf")).unwrap(), game);
}

#[test]
fn either_player_may_begin_in_a_pattern() {
    for drawing in ["X X .", "X O .", "X . .", ". . ."] {
        let games = "(;SZ[9]AB[aa][ba][ae][be][ac][ai]AW[bc][bi];W[ca];B[ce];W[cc];B[ci];W[ee])";
        let folder = folder_of(&[("row.txt", format!("| {drawing}").as_bytes())]);
        let flags = "tree - --pattern row.txt --fixed-colors --min-games 1";
        assert_sound(&run_in(folder.path(), flags, games).out);
    }
}
