//! The lead of an open position, from the network's ownership.
//!
//! The network learned from the ends of games, and on an open board it gives the player to move far
//! too much. A formula that `training/lead.py` fits corrects that. On games kept from the fit, it
//! brings the mean distance from KataGo's lead down from 13.3 points to 9.4.

use super::Position;
use super::lead_weights::{LEAD, REACH, SPREAD};
use crate::go::Grid;

/// The powers of ownership that the formula takes, from 0.
const POWERS: usize = 4;

/// The territory and the prisoners that are still to come for Black, less White's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Guess {
    pub points: f32,
    /// How far the range reaches to each side.
    pub reach: f32,
}

impl Guess {
    pub fn of(position: &Position, ownership: &Grid<f32>) -> Guess {
        let (size, side) = (ownership.size(), f32::from(position.to_play.sign()));
        // Over the empty points, the mover's stones and the opponent's.
        let mut sums = [[0.0; POWERS]; 3];
        for point in size.points() {
            let kind =
                position.board.get(point).map_or(0, |c| 1 + usize::from(c != position.to_play));
            let mut power = 1.0;
            for sum in &mut sums[kind] {
                *sum += power;
                power *= side * ownership[point];
            }
        }
        let prisoners = side * (position.captures.black as f32 - position.captures.white as f32);
        let terms = [sums.as_flattened(), &[prisoners, 1.0]].concat();
        let [empty, own, opposing] = sums;
        // Each term's factor is a parabola in the share of the board that is empty.
        let emptiness = empty[0] / size.area() as f32;
        let rows = LEAD.chunks(terms.len()).rev();
        let lead = rows.fold(0.0, |lead, factors| lead * emptiness + dot(factors, &terms));
        let doubt = |sums: [f32; POWERS]| (sums[0] - sums[2]).max(0.0);
        let doubts = [1.0, doubt(empty), doubt(own) + doubt(opposing), own[0] + opposing[0]];
        let spread = dot(&SPREAD, &doubts.map(f32::sqrt)).max(1.0);
        Guess { points: side * lead, reach: REACH * spread }
    }
}

fn dot(factors: &[f32], values: &[f32]) -> f32 {
    factors.iter().zip(values).map(|(factor, value)| factor * value).sum()
}
