//! Reads out every line of play in the one small eye of a chain, which is called its wall.

use std::cell::RefCell;
use std::collections::BTreeMap;

use crate::go::{Board, Color, Point};

pub(crate) const LARGEST_EYE: usize = 7;
/// Enough to fill two points inside, after the attacker has moved first.
const MOST_OUTSIDE_LIBERTIES: usize = 3;

const MOST_REMEMBERED: usize = 4096;

thread_local! {
    /// The same few shapes come up in game after game.
    static READ: RefCell<BTreeMap<(Eye, State), Verdict>> = const { RefCell::new(BTreeMap::new()) };
}

/// One bit for each point of the eye, and the last for the chain around it.
type Set = u8;
const WALL: Set = 1 << LARGEST_EYE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// Even if its owner moves first and wins every ko.
    Dead,
    /// At worst in seki, even if the attacker moves first and wins every ko.
    Alive,
    /// As `Alive`, and it can capture the stones in its eye.
    Captor,
    /// Its fate hangs on the turn, or on a ko.
    Unsettled,
}

/// `points` are enclosed by one chain, and hold no stone of its colour.
pub(crate) fn verdict(
    board: &Board,
    points: &[Point],
    attacker: Color,
    outside_liberties: usize,
) -> Verdict {
    let eye = Eye::new(board, points);
    let stones =
        points.iter().enumerate().filter(|&(_, &point)| board.get(point) == Some(attacker));
    let start = State {
        defender: WALL,
        attacker: stones.map(|(at, _)| 1 << at).sum(),
        outside: outside_liberties.min(MOST_OUTSIDE_LIBERTIES),
    };
    READ.with_borrow_mut(|read| {
        if read.len() >= MOST_REMEMBERED {
            read.clear();
        }
        *read.entry((eye, start)).or_insert_with(|| read_out(eye, start))
    })
}

fn read_out(eye: Eye, start: State) -> Verdict {
    let kills =
        |lines: &Lines| lines.forced(Side::Attacker, |at| lines.states[at].has_lost_its_wall());
    let lines = eye.lines(start, Kos::Lost);
    let falls = kills(&lines);
    if falls[0].moving_first {
        let is_dead = kills(&eye.lines(start, Kos::Won))[0].moving_second;
        return if is_dead { Verdict::Dead } else { Verdict::Unsettled };
    }
    let is_cleared = |at: usize| lines.states[at].attacker == 0 && !falls[at].moving_first;
    let captures = lines.forced(Side::Defender, is_cleared)[0].moving_second;
    if captures { Verdict::Captor } else { Verdict::Alive }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    defender: Set,
    attacker: Set,
    /// The wall's liberties outside the eye.
    outside: usize,
}

impl State {
    fn has_lost_its_wall(self) -> bool {
        self.defender & WALL == 0
    }
}

/// For the defender, who may then take a ko at any time, or never.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kos {
    Won,
    Lost,
}

#[derive(Clone, Copy)]
enum Side {
    Attacker,
    Defender,
}

/// Whether a side can force its goal.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Forced {
    moving_first: bool,
    moving_second: bool,
}

/// All states that can arise, numbered from the start.
struct Lines {
    states: Vec<State>,
    /// Where each side's moves lead from each state.
    moves: Vec<[Vec<usize>; 2]>,
}

impl Lines {
    /// Works back from the goals, so a line that goes round for ever reaches none.
    fn forced(&self, side: Side, is_goal: impl Fn(usize) -> bool) -> Vec<Forced> {
        let (mut forced, mut is_changing) = (vec![Forced::default(); self.states.len()], true);
        while std::mem::take(&mut is_changing) {
            for (at, moves) in self.moves.iter().enumerate().rev() {
                let (own, opposing) = (&moves[side as usize], &moves[1 - side as usize]);
                let moving_first =
                    is_goal(at) || own.iter().any(|&next| forced[next].moving_second);
                let moving_second = is_goal(at)
                    || moving_first && opposing.iter().all(|&next| forced[next].moving_first);
                let now = Forced { moving_first, moving_second };
                is_changing |= std::mem::replace(&mut forced[at], now) != now;
            }
        }
        forced
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Eye {
    points: Set,
    /// The neighbours of each bit.
    beside: [Set; LARGEST_EYE + 1],
}

impl Eye {
    fn new(board: &Board, points: &[Point]) -> Eye {
        let mut beside = [0; LARGEST_EYE + 1];
        for (at, &point) in points.iter().enumerate() {
            for near in board.size().neighbors(point) {
                let other = points.iter().position(|&point| point == near).unwrap_or(LARGEST_EYE);
                beside[at] |= 1 << other;
                beside[other] |= 1 << at;
            }
        }
        Eye { points: (1 << points.len()) - 1, beside }
    }

    fn lines(&self, start: State, kos: Kos) -> Lines {
        let (mut states, mut numbers) = (vec![start], BTreeMap::from([(start, 0)]));
        let mut moves: Vec<[Vec<usize>; 2]> = Vec::new();
        while let Some(&state) = states.get(moves.len()) {
            let mut number = |next| {
                *numbers.entry(next).or_insert_with(|| {
                    states.push(next);
                    states.len() - 1
                })
            };
            moves.push(match state.has_lost_its_wall() {
                true => Default::default(),
                false => [
                    self.attacks(state).map(&mut number).collect(),
                    self.defences(state, kos).map(&mut number).collect(),
                ],
            });
        }
        Lines { states, moves }
    }

    fn attacks(&self, state: State) -> impl Iterator<Item = State> {
        let outside = state.outside.checked_sub(1).map(|outside| State { outside, ..state });
        let inside = members(self.empty(state))
            .map(move |point| State { attacker: state.attacker | point, ..state });
        inside.chain(outside).filter_map(|placed| {
            let next = State { defender: self.with_liberties(placed.defender, placed), ..placed };
            let is_legal = self.with_liberties(next.attacker, next) == next.attacker;
            (is_legal || next.has_lost_its_wall()).then_some(next)
        })
    }

    fn defences(&self, state: State, kos: Kos) -> impl Iterator<Item = State> {
        members(self.empty(state)).filter_map(move |point| {
            let placed = State { defender: state.defender | point, ..state };
            let next = State { attacker: self.with_liberties(placed.attacker, placed), ..placed };
            let is_ko = (state.attacker ^ next.attacker).count_ones() == 1
                && self.around(point) & !state.attacker == 0;
            let is_legal = self.with_liberties(next.defender, next) == next.defender;
            (is_legal && (kos == Kos::Won || !is_ko)).then_some(next)
        })
    }

    fn empty(&self, state: State) -> Set {
        self.points & !state.defender & !state.attacker
    }

    fn around(&self, set: Set) -> Set {
        members(set).fold(0, |near, member| near | self.beside[member.trailing_zeros() as usize])
    }

    /// Those of one player's stones whose chain has a liberty.
    fn with_liberties(&self, stones: Set, state: State) -> Set {
        let from_outside = if state.outside > 0 { WALL } else { 0 };
        let mut free = stones & (self.around(self.empty(state)) | from_outside);
        while let joined @ 1.. = stones & !free & self.around(free) {
            free |= joined;
        }
        free
    }
}

fn members(set: Set) -> impl Iterator<Item = Set> {
    (0..Set::BITS).map(|at| 1 << at).filter(move |member| set & member != 0)
}

#[cfg(test)]
mod tests {
    use super::Verdict::{Alive, Captor, Dead, Unsettled};
    use super::*;
    use crate::go::drawing::board;

    /// Black's eye is all that is not a black stone.
    fn read(drawing: &str, outside_liberties: usize) -> Verdict {
        let board = board(drawing);
        let is_inside = |&point: &Point| board.get(point) != Some(Color::Black);
        let points: Vec<_> = board.size().points().filter(is_inside).collect();
        verdict(&board, &points, Color::White, outside_liberties)
    }

    #[test]
    fn the_classic_shapes_have_their_known_fates() {
        for (drawing, fate) in [
            ("X . . X\nX X X X", Dead),
            ("X . . . X\nX X X X X", Unsettled),
            ("X . O . X\nX X X X X", Dead),
            ("X . . . . X\nX X X X X X", Captor),
            ("X . . X\nX . . X\nX X X X", Dead),
            ("X . O . X\nX . . X X\nX X X X X", Dead),
            ("X . . . X\nX . . . X\nX X X X X", Captor),
            ("X . O O O . X\nX X X X X X X", Alive),
            ("X . O O . X\nX X O X X X\nX X X X X X", Dead),
            ("X . . X X\nX . O . X\nX X . X X\nX X X X X", Dead),
        ] {
            assert_eq!((read(drawing, 0), read(drawing, 3)), (fate, fate), "\n{drawing}");
        }
    }

    #[test]
    fn four_stones_in_a_row_are_captured_only_with_two_liberties_to_spare() {
        let drawing = "X . O O O O . X\nX X X X X X X X";
        assert_eq!([0, 1, 2].map(|spare| read(drawing, spare)), [Alive, Alive, Captor]);
    }

    #[test]
    fn a_ko_is_unsettled() {
        assert_eq!(read(". . . X\n. X X X\nX X X X", 0), Unsettled);
    }

    #[test]
    fn outside_liberties_can_save_six_points_in_the_corner() {
        let drawing = ". . . X\n. O . X\nX X X X";
        assert_eq!((read(drawing, 0), read(drawing, 2)), (Dead, Unsettled));
    }
}
