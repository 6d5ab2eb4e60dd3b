//! The moves that lost much, with each missed point named once.

use crate::go::{Color, Vertex};
use crate::record::replay::Move;

/// A point that is missed again within so many moves is the same mistake.
const MOST_MOVES_BETWEEN_MISSES: u32 = 10;

/// A move that lost much.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mistake {
    /// Its place in the line, from 1.
    pub number: u32,
    /// Who played it.
    pub color: Color,
    /// Where.
    pub vertex: Vertex,
    /// How many points it lost.
    pub loss: f64,
    /// The move to play instead, if the reviewer has one.
    pub best: Option<Vertex>,
    /// The numbers of the other moves, by either player, that lost much by missing the same point.
    /// None of them lost more, and none is listed as a mistake of its own.
    pub repeats: Vec<u32>,
}

/// While a big point stays open, every move elsewhere loses it anew. Of each such run of misses,
/// this keeps the costliest. `misses` and the result are in the order of play.
pub(super) fn one_for_each_point(misses: Vec<Mistake>, moves: &[Move]) -> Vec<Mistake> {
    let mut runs: Vec<Vec<Mistake>> = Vec::new();
    for miss in misses {
        let is_missed_again = |last: &Mistake| {
            let between = &moves[last.number as usize..miss.number as usize];
            miss.best.is_some()
                && last.best == miss.best
                && miss.number - last.number <= MOST_MOVES_BETWEEN_MISSES
                && between.iter().all(|played| Some(played.vertex) != miss.best)
        };
        match runs.iter_mut().find(|run| run.last().is_some_and(is_missed_again)) {
            Some(run) => run.push(miss),
            None => runs.push(vec![miss]),
        }
    }
    let costliest = |run: &Vec<Mistake>| {
        let worst = run.iter().rev().max_by(|one, other| one.loss.total_cmp(&other.loss))?;
        let repeats = run.iter().map(|miss| miss.number).filter(|&number| number != worst.number);
        Some(Mistake { repeats: repeats.collect(), ..worst.clone() })
    };
    let mut mistakes: Vec<_> = runs.iter().filter_map(costliest).collect();
    mistakes.sort_by_key(|mistake| mistake.number);
    mistakes
}
