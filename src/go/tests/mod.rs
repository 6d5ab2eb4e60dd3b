//! The rules of the game, drawn, and a comparison with a naive board on random games.

mod liberties;
mod naive;
mod symmetry;

use super::drawing::board;
use super::*;

fn game(rule_set: RuleSet, drawing: &str) -> Game {
    let start = board(drawing);
    let mut game = Game::new(start.size(), rule_set.rules());
    game.set_up(&start.size().points().map(|point| (point, start.get(point))).collect::<Vec<_>>());
    game
}

/// Plays moves such as `B:C3 W:pass`, and returns the verdict on the last.
fn play(game: &mut Game, moves: &str) -> Option<Fault> {
    let mut fault = None;
    for (color, name) in moves.split(' ').map(|text| text.split_once(':').unwrap()) {
        assert_eq!(fault, None, "before {name}");
        let color = if color == "B" { Color::Black } else { Color::White };
        fault = game.play(color, game.board().size().point(name).map_or(Vertex::Pass, Vertex::At));
        game.board().assert_consistent();
    }
    fault
}

#[track_caller]
fn assert_board(game: &Game, drawing: &str) {
    assert_eq!(game.board().rows(), board(drawing).rows());
}

#[test]
fn a_lone_stone_has_four_liberties_three_on_a_side_and_two_in_a_corner() {
    let board = board(
        "X . . O .
         . . . . .
         . X . . .
         . . . O O
         . . . O X",
    );
    let liberties = |name| board.liberties(board.size().point(name).unwrap(), 99).len();
    assert_eq!(["B3", "D5", "A5", "D2", "E1"].map(liberties), [4, 3, 2, 4, 0]);
}

#[test]
fn one_move_captures_every_chain_that_it_leaves_without_a_liberty() {
    let mut game = game(
        RuleSet::Japanese,
        "O O . O X
         X X O X .
         . X O X .
         . . X . .",
    );
    assert_eq!(play(&mut game, "B:C4"), None);
    assert_board(
        &game,
        ". . X . X
         X X . X .
         . X . X .
         . . X . .",
    );
    assert_eq!(game.captures(), ByColor::new(5, 0));
}

#[test]
fn suicide_is_illegal_unless_the_rules_allow_it_and_the_chain_goes_either_way() {
    for (rule_set, verdict) in
        [(RuleSet::Japanese, Some(Fault::Suicide)), (RuleSet::NewZealand, None)]
    {
        let mut game = game(
            rule_set,
            "O . X
             X X .",
        );
        assert_eq!(play(&mut game, "W:B2"), verdict);
        assert_board(
            &game,
            ". . X
             X X .",
        );
        assert_eq!(game.captures(), ByColor::new(2, 0));
    }
}

#[test]
fn a_stone_played_on_another_replaces_it_and_splits_its_chain() {
    let mut game = game(
        RuleSet::Japanese,
        "O O O .
         X . . .",
    );
    assert_eq!(play(&mut game, "B:B2"), Some(Fault::Occupied { by: Color::White }));
    assert_board(
        &game,
        ". X O .
         X . . .",
    );
}

const KO: &str = ". X O . .
                  X O . O .
                  . X O . .
                  . . . . .";

#[test]
fn an_immediate_retake_is_ko_under_every_rule_set_and_a_threat_lifts_it() {
    for rule_set in RuleSet::ALL {
        assert_eq!(play(&mut game(rule_set, KO), "B:C3 W:B3"), Some(Fault::Ko));
        assert_eq!(play(&mut game(rule_set, KO), "B:C3 W:E1 B:D1 W:B3"), None);
    }
}

#[test]
fn a_retake_after_passes_is_a_repetition_that_only_superko_forbids() {
    let verdict = |rule_set| play(&mut game(rule_set, KO), "B:C3 W:pass B:pass W:B3");
    assert_eq!(verdict(RuleSet::Japanese), Some(Fault::Repetition { earlier: 0 }));
    assert_eq!(verdict(RuleSet::Aga), Some(Fault::Superko { earlier: 0 }));
    assert_eq!(verdict(RuleSet::ChineseKgs), Some(Fault::Superko { earlier: 0 }));
}

#[test]
fn sending_two_and_returning_one_breaks_positional_superko_only() {
    let start = ". X . X .
                 O O X . .
                 . . . . .";
    let verdict = |rule_set| play(&mut game(rule_set, start), "B:A3 W:C3 B:B3");
    assert_eq!(verdict(RuleSet::TrompTaylor), Some(Fault::Superko { earlier: 0 }));
    assert_eq!(verdict(RuleSet::Aga), Some(Fault::Repetition { earlier: 0 }));
}

#[test]
fn a_snapback_is_no_ko() {
    let mut game = game(
        RuleSet::Japanese,
        ". . O X .
         O O O X .
         X X X . .",
    );
    assert_eq!(play(&mut game, "B:B3 W:A3 B:B3"), None);
    assert_eq!(game.captures(), ByColor::new(5, 1));
}

#[test]
fn korschelt_notation_skips_i_and_counts_rows_from_the_bottom() {
    let (standard, largest) = (Size::STANDARD, Size::new(52, 52).unwrap());
    assert_eq!(standard.name(Point::new(15, 3)), Some("Q16"));
    assert_eq!(standard.name(Point::new(8, 18)), Some("J1"));
    assert_eq!(
        [24, 25, 33, 51].map(|x| largest.label(Point::new(x, 0))),
        ["Z52", "AA52", "AJ52", "BB52"]
    );
    assert_eq!(["I5", "U1", "A0", "A20", "5A", ""].map(|name| standard.point(name)), [None; 6]);
    assert!(largest.points().all(|point| largest.point(largest.label(point)) == Some(point)));
}

#[test]
fn handicap_stones_stand_on_the_hoshi() {
    let drawn = |stones, layout| {
        let points = handicap_points(Size::new(7, 7).unwrap(), stones, layout).unwrap();
        let row = |y| {
            (2..5)
                .map(|x| if points.contains(&Point::new(x, y)) { 'X' } else { '.' })
                .collect::<String>()
        };
        [2, 3, 4].map(row)
    };
    assert_eq!(drawn(2, HandicapLayout::Traditional), ["..X", "...", "X.."]);
    assert_eq!(drawn(3, HandicapLayout::Traditional), ["..X", "...", "X.X"]);
    assert_eq!(drawn(3, HandicapLayout::UpperLeft), ["X.X", "...", "X.."]);
    assert_eq!(drawn(6, HandicapLayout::Traditional), ["X.X", "X.X", "X.X"]);
    assert_eq!(drawn(7, HandicapLayout::Upright), ["XXX", ".X.", "XXX"]);
    assert_eq!(drawn(8, HandicapLayout::Upright), ["XXX", "X.X", "XXX"]);
    assert_eq!(
        Size::STANDARD.labels(&hoshi(Size::STANDARD)),
        ["Q16", "D4", "Q4", "D16", "D10", "Q10", "K16", "K4", "K10"]
    );
    assert_eq!(handicap_points(Size::new(8, 8).unwrap(), 5, HandicapLayout::Traditional), None);
}
