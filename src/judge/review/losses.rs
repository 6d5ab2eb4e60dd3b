//! What some moves lost, added up.

use std::ops::AddAssign;

use crate::judge::assessment::rounded;

/// The sum over some moves that an engine has judged.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Losses {
    /// How many moves they are.
    pub moves: u64,
    /// The points that they lost in all.
    pub points: f64,
    /// How many of them are mistakes.
    pub mistakes: u64,
}

impl Losses {
    /// The loss a move, to hundredths; `None` if there is no move.
    pub fn mean(&self) -> Option<f64> {
        (self.moves > 0).then(|| rounded(self.points / self.moves as f64))
    }
}

impl AddAssign for Losses {
    fn add_assign(&mut self, more: Losses) {
        self.moves += more.moves;
        self.points += more.points;
        self.mistakes += more.mistakes;
    }
}
