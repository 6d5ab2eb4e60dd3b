//! A record's own methods, each one question to a judge.

use super::{Judge, Options, Score};
use crate::record::Record;
use crate::record::diagnostic::Diagnostic;
use crate::record::replay::{Replay, Variation};

impl Record {
    /// Everything that is wrong with the record, in every variation, in file order.
    pub fn check(&self) -> Vec<Diagnostic> {
        Judge::default().check(self).diagnostics().to_vec()
    }

    /// Plays the main line to its end. An illegal move is marked, and played all the same.
    pub fn replay(&self) -> Replay {
        self.replay_to(u32::MAX)
    }

    /// Plays the first `moves` moves of the main line.
    pub fn replay_to(&self, moves: u32) -> Replay {
        Judge::default().read(self, false).replay_to(moves)
    }

    /// Plays a variation to its end. Where the record has no such branch, it takes the first.
    pub(crate) fn replay_variation(&self, variation: &Variation) -> Replay {
        let judge = Judge::new(Options::new().variation(variation.clone()));
        judge.read(self, false).replay_to(u32::MAX)
    }

    /// Counts the final position of the main line, as the record's rules and komi ask.
    pub fn score(&self) -> Score {
        Judge::default().score(self).into_found()
    }
}
