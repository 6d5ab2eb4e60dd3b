//! The classic hard cases. In a drawing, `x` and `o` are the stones that are dead.

use super::life::{benson, eye, shut_in};
use super::*;
use crate::go::drawing::{board, symbols};
use crate::go::{Board, Color, Grid, Point, Points, RuleSet, Symmetry};

fn position(drawing: &str, ended: bool) -> ScoringPosition {
    let (captures, passes) = Default::default();
    let (board, to_play) = (board(drawing), Color::Black);
    ScoringPosition { board, to_play, ko: None, recent: [None; 3], captures, passes, ended }
}

fn terms(rule_set: RuleSet) -> Terms {
    Terms::new(rule_set.rules(), Points::ZERO)
}

fn marked(drawing: &str, wanted: &str) -> Vec<Point> {
    let symbols = symbols(drawing);
    symbols.size().points().filter(|&point| wanted.contains(symbols[point])).collect()
}

/// Finds the dead stones of a game that ended in passes, however the board is turned and
/// whichever colour is which, and counts it.
#[track_caller]
fn count(drawing: &str, rule_set: RuleSet) -> Count {
    let (position, dead) = (position(drawing, true), marked(drawing, "xo"));
    let (size, estimate) = (position.board.size(), Estimate::of(&position));
    assert_eq!(size.labels(&estimate.dead()), size.labels(&dead));
    assert!(estimate.finished);
    for symmetry in Symmetry::all() {
        let stones = position.board.stones().turned(symmetry);
        let swapped = Board::from_stones(&Grid::from_fn(stones.size(), |point| {
            stones[point].map(|color| !color)
        }));
        let other =
            Estimate::of(&ScoringPosition { board: swapped, to_play: Color::White, ..position });
        assert_eq!(
            Grid::marking(stones.size(), &other.dead()),
            Grid::marking(size, &dead).turned(symmetry)
        );
        assert_eq!(other.confidence(), estimate.confidence());
    }
    Count::of(&position, &dead, None, terms(rule_set))
}

fn territory(count: &Count) -> (u32, u32) {
    (count.tallies.black.territory, count.tallies.white.territory)
}

#[test]
fn a_seki_without_eyes_stands() {
    let drawing = "X . O O X . . . .
                   X . O O X . . . .
                   X X O O X . X . .
                   O O X X X . . . .
                   . O O O X X X X X
                   . . . O O O O O O
                   . O . . . . . . .
                   . . . . O . . O .
                   . . . . . . . . .";
    let count = count(drawing, RuleSet::Japanese);
    assert_eq!((count.seki.len(), territory(&count)), (10, (15, 28)));
}

const SEKI_WITH_EYES: &str = ". X . O . O X . .
                              X X X O O O X . .
                              O O O X X X X . .
                              . . O O O X . X .
                              . . . . O X . . .
                              . O . . O X . X .
                              . . . . O X . . .
                              . . O . O X . . .
                              . . . . O X . . .";

#[test]
fn the_eyes_of_a_seki_count_only_under_area_rules() {
    assert_eq!(territory(&count(SEKI_WITH_EYES, RuleSet::Japanese)), (22, 20));
    assert_eq!(territory(&count(SEKI_WITH_EYES, RuleSet::Chinese)), (23, 21));
}

#[test]
fn bent_four_in_the_corner_is_dead() {
    let drawing = "O O . x O . . . .
                   O x x x O . . . .
                   . x O O O . O . .
                   x x O . . . . . .
                   O O O . O O O O O
                   . . O O X X X X X
                   O O O X X . . . .
                   X X X X . . X . .
                   . . . . . . . . .";
    assert_eq!(count(drawing, RuleSet::Japanese).tallies.white.prisoners, 7);
}

#[test]
fn a_group_with_one_real_eye_and_one_false_is_dead() {
    let drawing = ". x . x O . . . .
                   x x x O O . O . .
                   O O O O . . . . .
                   . . . . . O . . .
                   O O O O O O O O O
                   X X X X X X X X X
                   . . . . . . . . .
                   . . X . . . X . .
                   . . . . . . . . .";
    assert_eq!(territory(&count(drawing, RuleSet::Japanese)), (25, 27));
}

#[test]
fn a_group_with_one_big_eye_is_dead() {
    let drawing = ". . . . . . . . .
                   . O O O O O O O .
                   . O x x x x x O .
                   . O x . O . x O .
                   . O x x O x x O .
                   . O O x x x O O .
                   O O O O O O O O O
                   X X X X X X X X X
                   . . X . . . X . .";
    assert_eq!(count(drawing, RuleSet::Japanese).tallies.white.prisoners, 14);
}

/// On Black's chains.
fn verdicts(drawing: &str) -> Vec<eye::Verdict> {
    let board = board(drawing);
    let shut_in = shut_in::shut_in_chains(&board, &benson::enclosures(&board.stones())).into_iter();
    shut_in.filter(|chain| chain.attacker == Color::White).map(|chain| chain.verdict).collect()
}

#[test]
fn stones_inside_an_eye_kill_only_if_they_can_grow_into_a_killing_shape() {
    let bent_three = "O X . O O X O .
                      O X X . O X O .
                      O O X X X X O .
                      . O O O O O O .
                      . . . . . . . .";
    let straight_three = "O X . O O O . X O
                          O X X X X X X X O
                          O O O O O O O O O";
    assert_eq!(verdicts(bent_three), [eye::Verdict::Dead]);
    assert_eq!(verdicts(straight_three), [eye::Verdict::Alive]);
}

#[test]
fn one_eye_is_not_dead_beside_a_group_that_cannot_approach_it() {
    let drawing = "X O . X . O . O X
                   X X X X O O O O X
                   O O O O X X X X X
                   . . . . . . . . .";
    assert_eq!(verdicts(drawing), []);
    assert_eq!(verdicts(&drawing.replace("X X X X X\n", "O . . . .\n")), [eye::Verdict::Dead]);
}

#[test]
fn a_pyramid_of_four_kills_an_eye_of_seven_points() {
    let drawing = "O x . O . x O . .
                   O x O O O x O . .
                   O x x . x x O . .
                   O O x x x O O . .
                   . O O O O O . . .
                   O O O O O O O O O
                   X X X X X X X X X
                   . . . . . . . . .
                   . X . . X . . X .";
    assert_eq!(count(drawing, RuleSet::Japanese).tallies.white.prisoners, 11);
}

const STRAIGHT_THREE_INSIDE: &str = "X . O O O . X O .
                                     X X X X X X X O .
                                     O O O - O O O O .
                                     . . O O . . . . .
                                     . . . . . O . . .
                                     O O O O O O O O O
                                     X X X X X X X X X
                                     . . . . . . . . .
                                     . . X . . . X . .";

#[test]
fn stones_inside_an_eye_that_cannot_kill_make_a_seki() {
    assert_eq!(count(STRAIGHT_THREE_INSIDE, RuleSet::Japanese).seki.len(), 12);
}

#[test]
fn no_assumed_move_fills_a_shared_liberty_of_a_seki() {
    for to_play in Color::BOTH {
        let estimate =
            Estimate::of(&ScoringPosition { to_play, ..position(STRAIGHT_THREE_INSIDE, false) });
        assert!(estimate.finished);
        assert_eq!(estimate.unplayed(&[]), [(to_play, marked(STRAIGHT_THREE_INSIDE, "-")[0])]);
    }
}

#[test]
fn stones_that_would_make_a_seki_are_captured_while_there_is_time() {
    let drawing = "X . o o o o . X O
                   X X X X X X X X O
                   O O . . . O O O O
                   . O O O O O . . .
                   . . . . . . . O .
                   O O O O O O O O O
                   X X X X X X X X X
                   . . . . . . . . .
                   . . X . . . X . .";
    for to_play in Color::BOTH {
        let position = ScoringPosition { to_play, ..position(drawing, false) };
        let estimate = Estimate::of(&position);
        assert!(estimate.finished);
        assert_eq!(estimate.dead(), marked(drawing, "o"));
        assert_eq!(position.after(&estimate.unplayed(&estimate.dead())).captures.black, 4);
    }
}

/// Black has taken both kos, and White lives by an eye of two points.
const DOUBLE_KO: &str = ". . . X O O O X .
                         . . X X O X X X X
                         . . X O O X . X .
                         . X X O O O X O X
                         . X O O . O O O O
                         . X O O . O O X X
                         . X O O O O X X .
                         . X X X X X X . .
                         . . . . . . . . .";

#[test]
fn a_double_ko_seki_stands_where_one_side_has_a_big_eye() {
    let square = DOUBLE_KO.replace("O O . O O", "O . . O O");
    let with_a_stone = DOUBLE_KO.replace("O O . O O X X", "O . x O O X X");
    let one_ko_each =
        with_a_stone.replace("O X . X .", "O X O X .").replace("O X O X\n", "O . O X\n");
    for drawing in [DOUBLE_KO, &square, &with_a_stone, &one_ko_each] {
        assert_eq!(territory(&count(drawing, RuleSet::Japanese)), (24, 0), "\n{drawing}");
    }
    assert!(Estimate::of(&position(DOUBLE_KO, true)).confidence() > 0.99);
}

#[test]
fn a_chain_whose_fate_hangs_on_the_turn_is_unsettled_once_both_have_passed() {
    let straight_three = ". . . X O . . . .
                          X X X X O . . O .
                          O O O O O . . . .
                          . . . . . . . . .
                          O O O O O O O O O
                          X X X X X X X X X
                          . . . . . . . . .
                          . . X . . . X . .
                          . . . . . . . . .";
    let corner = Point::new(0, 1);
    let is_open = |drawing: &str, to_play| {
        let estimate = Estimate::of(&ScoringPosition { to_play, ..position(drawing, true) });
        estimate.groups.iter().any(|group| group.stones.contains(&corner) && group.is_unsettled())
    };
    for to_play in Color::BOTH {
        assert!(is_open(straight_three, to_play));
        assert!(is_open(&straight_three.replacen('.', "O", 1), to_play));
        assert!(!is_open(&straight_three.replacen(". . .", ". X .", 1), to_play));
        assert!(!is_open(&straight_three.replacen(". . .", ". O .", 1), to_play));
    }
}

#[test]
fn a_false_eye_that_must_be_filled_is_no_territory() {
    let drawing = ". . . X . X O . .
                   . X . X X O O . .
                   . . . X O O . . .
                   . . . X O . . O .
                   . X . X O . . . .
                   . . . X O . O . .
                   . . . X O . . . .";
    assert_eq!(territory(&count(drawing, RuleSet::Japanese)), (19, 21));
    assert_eq!(territory(&count(drawing, RuleSet::Chinese)), (20, 21));
}

#[test]
fn an_invasion_that_lives_makes_its_own_territory_on_13x13() {
    let drawing = ". O . O X . . . X O . . .
                   O O O O X . . . X O . . .
                   X X X X X . o . X O . O .
                   . . . . . . X . X O . . .
                   . . X . . . . . X O . . .
                   . . . . . X . . X O . x .
                   . . . . . . . . X O . O .
                   . . X . . . . . X O . . .
                   . . . . . . X . X O . . .
                   . . . X . . . . X O . O .
                   . . . . . . . . X O . . .
                   . . X . . . . . X O . . .
                   . . . . . . . . X O . . .";
    let count = count(drawing, RuleSet::Japanese);
    let values: Vec<_> =
        count.territories.iter().map(|land| (land.owner, land.points.len())).collect();
    assert_eq!(
        values,
        [(Color::White, 1), (Color::White, 1), (Color::Black, 82), (Color::White, 36)]
    );
    assert_eq!(count.lead(), Points::whole(82 + 1 - 38 - 1));
}

const STONE_IN_ATARI: &str = ". . . X O . . . .
                              . . . X O . . . .
                              . X . X O . O . .
                              . . . X O O . . .
                              . . . X - X O . .
                              . X . X X X O . .
                              . . . . X O O O .
                              . . X . X X X O .
                              . . . . . X O ! .";

#[test]
fn a_border_that_an_assumed_capture_opens_is_closed_again() {
    let position = position(STONE_IN_ATARI, false);
    let estimate = Estimate::of(&position);
    assert!(estimate.finished && estimate.confidence() < 0.8);
    let end = position.after(&estimate.unplayed(&estimate.dead()));
    assert_eq!(end.captures.black, 1);
    assert_eq!(territory(&Count::of(&end, &[], None, terms(RuleSet::Japanese))), (28, 19));
}

#[test]
fn neutral_points_are_filled_and_a_stone_in_atari_is_connected() {
    let (drawing, position) = (STONE_IN_ATARI, position(STONE_IN_ATARI, false));
    let estimate = Estimate::of(&ScoringPosition { to_play: Color::White, ..position });
    let mut filled: Vec<_> =
        estimate.unplayed(&estimate.dead()).iter().map(|&(_, point)| point).collect();
    filled.sort_unstable();
    assert!(estimate.finished);
    assert_eq!(filled, marked(drawing, "-!"));
    assert!(estimate.unplayed(&estimate.dead()).contains(&(Color::White, marked(drawing, "!")[0])));
}

#[test]
fn an_opening_is_not_finished_even_after_passes() {
    let drawing = ". . . . . . . . .
                   . . . . . . . . .
                   . . O . . . X . .
                   . . . . . . . . .
                   . . . . X . . . .
                   . . . . . . . . .
                   . . O . . . X . .
                   . . . . . . . . .
                   . . . . . . . . .";
    assert!(!Estimate::of(&position(drawing, false)).finished);
    assert!(!Estimate::of(&position(drawing, true)).finished);
}

#[test]
fn unconditional_life_needs_two_eyes_that_nothing_can_fill() {
    let drawing = "* X * X . O . O .
                   X X X X . O O O O
                   . . . . . . . . .
                   O O O . . . . . .
                   . . O . . . . . .";
    let stones = board(drawing).stones();
    let owners = benson::unconditional_life(&stones, &benson::enclosures(&stones));
    let of = |color| owners.size().points().filter(|&point| owners[point] == Some(color)).count();
    assert_eq!((of(Color::Black), of(Color::White)), (8, 8));
}

#[test]
fn pass_stones_make_a_count_of_territory_equal_the_area_count() {
    let start = position(". . . . .\n. . . . .\n. . . . .", true);
    let column = |color, x| (0..3).map(move |y| (color, Point::new(x, y)));
    let mut moves: Vec<_> =
        column(Color::Black, 2).zip(column(Color::White, 3)).flat_map(|(b, w)| [b, w]).collect();
    moves.extend([(Color::Black, Point::new(0, 0)), (Color::Black, Point::new(0, 2))]);
    let by_area = terms(RuleSet::Aga);
    let by_territory = Terms {
        rules: crate::go::Rules { scoring: crate::go::Scoring::Territory, ..by_area.rules },
        ..by_area
    };
    let lead = |terms| Count::of(&start.after(&moves), &[], None, terms).lead();
    assert_eq!((lead(by_area), lead(by_territory)), (Points::whole(3), Points::whole(3)));
}
