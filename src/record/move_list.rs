//! A line as a plain list of moves, which can be replayed to see whether a guess makes it legal.

use super::line::{Line, entries_along};
use super::value::point;
use crate::go::{Color, Game, Point, Rules, Size, Vertex};
use crate::sgf::Tree;

/// Longer than any real game. Guesses are not tried past it, as each costs a replay.
const MOST_STONES: usize = 4000;

#[derive(Clone, Debug)]
pub(super) struct MoveList {
    pub size: Size,
    pub setup: Vec<(Point, Option<Color>)>,
    pub moves: Vec<(Color, Vertex)>,
}

impl MoveList {
    /// `None` if the line is very long, or has setup that is off this board or after a move.
    pub fn of(tree: &Tree, line: Line<'_>, size: Size) -> Option<MoveList> {
        let mut list = MoveList { size, setup: Vec::new(), moves: Vec::new() };
        for (_, entry) in entries_along(tree, line) {
            if let Some(color) = point::mover(entry.key) {
                list.moves.push((color, point::vertex(tree.raw(entry), size).0));
            } else if let Some(stone) = point::setup_stone(entry.key) {
                let area =
                    point::rectangle(tree.raw(entry), size).filter(|_| list.moves.is_empty())?;
                list.setup.extend(area.points().map(|point| (point, stone)));
            }
            if list.setup.len() + list.moves.len() > MOST_STONES {
                return None;
            }
        }
        Some(list)
    }

    /// The index of the first illegal move, once these black stones have been added.
    pub fn first_illegal(
        &self,
        game: &mut Game,
        rules: Rules,
        handicap: &[Point],
    ) -> Option<usize> {
        game.restart(self.size, rules);
        game.set_up(&black_stones(handicap));
        game.set_up(&self.setup);
        let mut faults = self.moves.iter().map(|&(color, vertex)| game.play(color, vertex));
        faults.position(|fault| fault.is_some_and(|fault| fault.is_illegal()))
    }
}

pub(super) fn black_stones(points: &[Point]) -> Vec<(Point, Option<Color>)> {
    points.iter().map(|&point| (point, Some(Color::Black))).collect()
}
