//! A position as scoring sees it, with no room for a recorded result.

use crate::go::{Board, ByColor, Color, Point, Symmetry};

/// What a board alone does not show.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    pub to_play: Color,
    pub ko: Option<Point>,
    pub recent: [Option<Point>; 3],
    pub ended: bool,
}

/// All that the estimator and the count may know about a game.
#[derive(Clone, Debug)]
pub(crate) struct ScoringPosition {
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

impl ScoringPosition {
    /// The position after moves on empty points. A player who is skipped has passed.
    pub fn after(&self, moves: &[(Color, Point)]) -> ScoringPosition {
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

    /// The moves that find their point empty when their turn comes.
    pub fn playable(&self, moves: &[(Color, Point)]) -> Vec<(Color, Point)> {
        let (mut board, mut removed, mut played) = (self.board.clone(), Vec::new(), Vec::new());
        for &(color, point) in moves {
            if board.get(point).is_none() {
                board.play(point, color, &mut removed);
                played.push((color, point));
            }
        }
        played
    }

    pub(super) fn turned(&self, symmetry: Symmetry) -> ScoringPosition {
        let turn = |point: Option<Point>| Some(symmetry.apply(self.board.size(), point?));
        let board = Board::from_stones(&self.board.stones().turned(symmetry));
        ScoringPosition { board, ko: turn(self.ko), recent: self.turn().recent.map(turn), ..*self }
    }

    pub(super) fn turn(&self) -> Turn {
        // The network never saw the moves before the end of a game that was ended.
        let recent = if self.ended { [None; 3] } else { self.recent };
        Turn { to_play: self.to_play, ko: self.ko, recent, ended: self.ended }
    }

    /// Black's stones on the board less White's.
    pub(super) fn stones_ahead(&self) -> i32 {
        self.board.iter().map(|(_, color)| i32::from(color.sign())).sum()
    }
}
