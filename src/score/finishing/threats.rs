//! Reads out whether a territory needs a protective move. Once the neutral points are gone, the
//! opponent can get in only by capturing stones of its wall.
//!
//! Measured as in `finishing/mod.rs`, reading gains 19 points of exact counts, and the quiet move 0.4.

use std::cell::RefCell;

use crate::go::{Board, Color, Grid, Point};

/// The moves that one reading may try. When they run out, the wall is taken to hold. With 400,
/// it gains 0.2 more.
const MOST_MOVES: u32 = 150;
/// The attacker's moves in a row, and how many of the first may be less than an atari.
const DEPTH: u32 = 7;
const QUIET_MOVES: u32 = 1;
/// The four beside an attack, and its target.
const MOST_CHAINS: usize = 5;

thread_local! {
    /// A game takes thousands of trial moves, and each needs a board only for a moment.
    static SPARE_BOARDS: RefCell<Vec<Board>> = const { RefCell::new(Vec::new()) };
}

/// Whether the opponent, moving first against the chain on `stone`, can take stones of a wall.
/// `living` holds the stones that are meant to stay on the board.
pub(crate) fn is_threatened(board: &Board, living: &Grid<Option<Color>>, stone: Point) -> bool {
    let Some(defender) = board.get(stone).filter(|&color| living[stone] == Some(color)) else {
        return false;
    };
    SPARE_BOARDS.with_borrow_mut(|spare_boards| {
        let removed = Vec::new();
        let mut search =
            CaptureSearch { living, defender, budget: MOST_MOVES, spare_boards, removed };
        search.attacker_wins(board, &[stone], 0)
    })
}

struct CaptureSearch<'a> {
    living: &'a Grid<Option<Color>>,
    defender: Color,
    budget: u32,
    spare_boards: &'a mut Vec<Board>,
    removed: Vec<(Point, Color)>,
}

impl CaptureSearch<'_> {
    /// Stones that touch no living opponent can be lost for nothing: the captors stay dead.
    fn is_wall(&self, board: &Board, stone: Point) -> bool {
        let is_living = |point, color| self.living[point] == Some(color);
        let faces_opponent =
            |near| board.chain(near).any(|member| is_living(member, !self.defender));
        board.chain(stone).any(|member| is_living(member, self.defender))
            && board.opposing_chains(stone).into_iter().any(faces_opponent)
    }

    /// Whether a move is legal, within the budget, and leads to a board that passes the test.
    fn after(
        &mut self,
        board: &Board,
        (color, point): (Color, Point),
        test: impl FnOnce(&mut Self, &Board) -> bool,
    ) -> bool {
        let Some(budget) = self.budget.checked_sub(1) else { return false };
        self.budget = budget;
        let mut next = self.spare_boards.pop().unwrap_or_else(|| board.clone());
        next.clone_from(board);
        self.removed.clear();
        next.play(point, color, &mut self.removed);
        let passes = next.get(point).is_some() && test(self, &next);
        self.spare_boards.push(next);
        passes
    }

    /// `stones` has one of each chain that the last attack came next to, with its target last.
    fn attacker_wins(&mut self, board: &Board, stones: &[Point], depth: u32) -> bool {
        let (attacker, most) = (!self.defender, if depth < QUIET_MOVES { 3 } else { 2 });
        let mut weak = [None; MOST_CHAINS];
        for (slot, &stone) in weak.iter_mut().zip(stones) {
            let Some(liberties) = board.get(stone).and_then(|_| board.few_liberties(stone, most))
            else {
                continue;
            };
            match *liberties {
                [last] => {
                    let is_final = |_: &mut Self, next: &Board| !is_snapback(next, last);
                    if self.is_wall(board, stone) && self.after(board, (attacker, last), is_final) {
                        return true;
                    }
                }
                _ => *slot = (depth < DEPTH).then_some((stone, liberties)),
            }
        }
        weak.into_iter().flatten().any(|(stone, liberties)| {
            liberties.iter().any(|&point| {
                // Against a chain with liberties to spare, a stone in atari is no threat. Leaving
                // it out loses no count in 1,500 professional games.
                let least = if liberties.len() > 2 { 2 } else { 1 };
                board.prospect(point, attacker).0 >= least
                    && self.after(board, (attacker, point), |search, next| {
                        !search.defender_holds(next, stone, point, depth)
                    })
            })
        })
    }

    fn defender_holds(&mut self, board: &Board, target: Point, attack: Point, depth: u32) -> bool {
        let (size, defender) = (board.size(), self.defender);
        let is_bystander =
            |&near: &Point| board.get(near) == Some(defender) && !board.same_chain(near, target);
        let stones: Vec<_> = size.neighbors(attack).filter(is_bystander).chain([target]).collect();
        let fails =
            |search: &mut Self, next: &Board| !search.attacker_wins(next, &stones, depth + 1);
        let short = |&stone: &Point| {
            Some((stone, board.get(stone).and_then(|_| board.few_liberties(stone, 2))?))
        };
        // Most attacks are met by taking the stone or by extending, which are quick to find.
        let short: Vec<_> = stones.iter().filter_map(short).collect();
        let capture = short.first().and_then(|_| board.last_liberty(attack));
        let mut answers =
            capture.iter().chain(short.iter().flat_map(|(_, liberties)| liberties.iter()));
        let mut counterattacks = short.iter().flat_map(|(stone, liberties)| {
            let opposing = board.opposing_chains(*stone).into_iter();
            opposing.filter_map(|near| board.few_liberties(near, liberties.len()))
        });
        let mut tried = Vec::with_capacity(16);
        let mut holds = |&point: &Point| {
            let is_new = !tried.contains(&point);
            tried.push(point);
            is_new && self.after(board, (defender, point), fails)
        };
        answers.any(&mut holds)
            || counterattacks.any(|theirs| theirs.iter().any(&mut holds))
            || self.can_wait(board, target) && fails(self, board)
            || self.budget == 0
    }

    fn can_wait(&self, board: &Board, target: Point) -> bool {
        board.get(target).is_none()
            || board.last_liberty(target).is_none()
            || !self.is_wall(board, target)
    }
}

/// Whether the stones that just captured are taken back at once, and not as a ko.
fn is_snapback(board: &Board, captor: Point) -> bool {
    board.last_liberty(captor).is_some() && board.chain(captor).nth(1).is_some()
}
