//! The moves that finish a game, for the estimator's dead stones or for anyone else's.

use crate::go::{Color, Grid, Point, Symmetry};
use crate::score::finishing::unplayed_moves;
use crate::score::life::seki::Cleared;
use crate::score::network::prediction::Fate;
use crate::score::partition::Partition;
use crate::score::position::ScoringPosition;

/// The estimator's own finish and what it was made from, all on the turned board.
#[derive(Clone, Debug)]
pub(super) struct Unplayed {
    pub moves: Vec<(Color, Point)>,
    /// From the record's board to the turned one.
    pub symmetry: Symmetry,
    position: ScoringPosition,
    dead: Grid<bool>,
    fates: Grid<Fate>,
}

impl Unplayed {
    pub fn find(
        position: &ScoringPosition,
        dead: &Grid<bool>,
        fates: &Grid<Fate>,
    ) -> Option<Unplayed> {
        let (moves, symmetry) = (unplayed_moves(position, dead, fates)?, Symmetry::Identity);
        let (position, dead, fates) = (position.clone(), dead.clone(), fates.clone());
        Some(Unplayed { moves, symmetry, position, dead, fates })
    }

    /// Both the stones and the moves are on the record's board.
    pub fn given(&self, dead: &[Point]) -> Vec<(Color, Point)> {
        let (size, back) = (self.dead.size(), self.symmetry.inverse());
        let turn = |&stone: &Point| self.symmetry.apply(back.size(size), stone);
        let dead = Grid::marking(size, &dead.iter().map(turn).collect::<Vec<_>>());
        let moves = match dead == self.dead {
            true => self.moves.clone(),
            false => unplayed_moves(&self.position, &dead, &self.fates_given(&dead))
                .unwrap_or_else(|| self.moves_away_from_changes(&dead)),
        };
        let moves = self.position.playable(&moves).into_iter();
        moves.map(|(color, point)| (color, back.apply(size, point))).collect()
    }

    /// What the other dead stones newly give a player is territory, whatever the network expected.
    fn fates_given(&self, dead: &Grid<bool>) -> Grid<Fate> {
        let stones = self.position.board.stones();
        let (before, now) = (Cleared::new(&stones, &self.dead), Cleared::new(&stones, dead));
        Grid::from_fn(stones.size(), |point| {
            let mut fate = self.fates[point];
            if let Some(owner) = now.owners[point].filter(|&c| before.owners[point] != Some(c)) {
                (fate.territory[owner], fate.territory[!owner]) = (1.0, 0.0);
            }
            fate
        })
    }

    /// Moves that were meant for a group's other fate would spoil the count.
    fn moves_away_from_changes(&self, dead: &Grid<bool>) -> Vec<(Color, Point)> {
        let board = &self.position.board;
        let is_open = |point| board.get(point).is_none() || dead[point] || self.dead[point];
        let spaces = Partition::of(&Grid::from_fn(board.size(), is_open));
        let is_unchanged = |&(_, point): &(Color, Point)| {
            spaces.part_of(point).iter().all(|&near| dead[near] == self.dead[near])
        };
        self.moves.iter().copied().filter(is_unchanged).collect()
    }
}
