//! A mistake as something to solve.

use super::{Mistake, Review};
use crate::go::{Board, Color, Point, Position, Vertex};
use crate::judge::Judgement;
use crate::record::Info;
use crate::record::replay::Snapshot;

/// The position in which a mistake was made, with the better move as its answer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Problem {
    /// The facts of the game that it comes from.
    pub info: Info,
    /// The stones before the mistake.
    pub board: Board,
    /// The stone that was played last.
    pub last_move: Option<Point>,
    /// The game's move, by the player who is to play.
    pub mistake: Mistake,
    /// The better move and those that follow it. It is empty if the review has none.
    pub answer: Vec<Vertex>,
    /// The game's move, and then the best play against it.
    pub wrong_line: Vec<Vertex>,
}

impl Review {
    /// A problem for each mistake, in the order of play. `game` is what this review is of.
    pub fn problems(&self, game: &Judgement<'_>) -> Vec<Problem> {
        let (mut snapshots, rules) = (game.replay().positions(), game.rules());
        // A line ends before a move that the rules forbid, so that the problem is a sound record.
        let legal = |board: &Board, color: Color, line: Vec<Vertex>| {
            let mut position = Position::from_board(board, color, rules);
            line.into_iter().take_while(|&vertex| position.play(vertex).is_ok()).collect()
        };
        let problem = |mistake: &Mistake| {
            let is_before =
                |at: &Snapshot<'_>| at.next_move.is_some_and(|next| next.number == mistake.number);
            let Snapshot { board, last_move, .. } = snapshots.find(is_before)?;
            let best_after = |number: u32| self.positions[number as usize].best_line.clone();
            // The best line after it is the opponent's only if the opponent moved next.
            let next = game.replay().moves().get(mistake.number as usize);
            let is_answered = next.is_none_or(|next| next.color != mistake.color);
            let mut wrong_line = vec![mistake.vertex];
            if is_answered {
                wrong_line.extend(best_after(mistake.number));
            }
            Some(Problem {
                info: game.info().clone(),
                last_move: last_move.and_then(|last| last.vertex.point()),
                mistake: mistake.clone(),
                answer: legal(&board, mistake.color, best_after(mistake.number - 1)),
                wrong_line: legal(&board, mistake.color, wrong_line),
                board,
            })
        };
        self.mistakes.iter().filter_map(problem).collect()
    }
}
