//! Life and death, unplayed moves and counting. A position and its rules go in and a count comes
//! out; nothing here can see a record or its result.

mod arithmetic;
mod benson;
mod count;
mod doubt;
mod estimate;
mod eye;
mod features;
mod finish;
mod gaps;
mod groups;
mod lead;
mod network;
mod opinion;
mod partition;
mod pass_alive;
mod plan;
mod playout;
mod seki;
mod shut_in;
mod tactics;
mod threats;

#[cfg(test)]
mod tests;

pub(crate) use count::{Count, Practice, Terms};
pub use count::{Tally, Territory};
pub(crate) use estimate::Estimate;
pub(crate) use groups::Group;
pub use lead::Lead;
pub(crate) use pass_alive::PassAlive;

use self::features::Turn;
use crate::go::{Board, ByColor, Color, Point, Symmetry};

/// All that the estimator and the count may know about a game.
#[derive(Clone, Debug)]
pub(crate) struct Position {
    pub board: Board,
    pub to_play: Color,
    /// Where the player to move may not retake.
    pub ko: Option<Point>,
    /// The last moves, newest first; `None` for a pass, or before the first move.
    pub recent: [Option<Point>; 3],
    /// The stones that each player has taken.
    pub captures: ByColor<u32>,
    pub passes: ByColor<u32>,
    /// Whether the players agreed that the game is over, so that no move is left unplayed.
    pub ended: bool,
}

impl Position {
    /// The position after moves on empty points. A player who is skipped has passed.
    pub fn after(&self, moves: &[(Color, Point)]) -> Position {
        let (mut next, mut removed) = (self.clone(), Vec::new());
        for &(color, point) in moves {
            next.passes[!color] += u32::from(color != next.to_play);
            next.board.play(point, color, &mut removed);
            (next.to_play, next.ko) = (!color, None);
            next.recent = [Some(point), next.recent[0], next.recent[1]];
        }
        removed.iter().for_each(|&(_, victim)| next.captures[!victim] += 1);
        next
    }

    fn turned(&self, symmetry: Symmetry) -> Position {
        let turn = |point: Option<Point>| Some(symmetry.apply(self.board.size(), point?));
        let board = Board::from_stones(&self.board.stones().turned(symmetry));
        Position { board, ko: turn(self.ko), recent: self.turn().recent.map(turn), ..*self }
    }

    fn turn(&self) -> Turn {
        // The network never saw the moves before the end of a game that was ended.
        let recent = if self.ended { [None; 3] } else { self.recent };
        Turn { to_play: self.to_play, ko: self.ko, recent, ended: self.ended }
    }

    /// Black's stones on the board less White's.
    fn stones_ahead(&self) -> i32 {
        self.board.iter().map(|(_, color)| i32::from(color.sign())).sum()
    }
}
