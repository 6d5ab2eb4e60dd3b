//! How far another finish, or another fate of a doubtful group, could move a count.

use crate::go::{Color, Grid, Point};
use crate::score::life::seki::Cleared;
use crate::score::network::prediction::Fate;
use crate::score::position::ScoringPosition;

/// Smaller differences are the network's noise, which a large territory would add up.
const NOISE: f32 = 0.03;
/// So much of a point is let go before rounding up. On the professional games that training holds
/// back, the range is then 1.4 points wide on average, and holds 95.5% of the recorded results.
const LET_GO: f32 = 0.1;

/// Whole points to each side of a count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Spread {
    pub below: u32,
    pub above: u32,
}

impl Spread {
    /// Adds up, for each player, what the network expects beyond what the count gives.
    pub fn of(
        position: &ScoringPosition,
        dead: &Grid<bool>,
        unplayed: &[(Color, Point)],
        fates: &Grid<Fate>,
    ) -> Spread {
        let (size, sign) = (dead.size(), |color: Color| f32::from(color.sign()));
        let (mut end, mut lifted) = (position.board.stones(), dead.clone());
        unplayed
            .iter()
            .for_each(|&(color, point)| (end[point], lifted[point]) = (Some(color), false));
        let cleared = Cleared::new(&end, &lifted);
        let (mut below, mut above) = (0.0, 0.0);
        for point in size.points() {
            let fate = fates[point];
            let counted = cleared.owners[point].filter(|_| cleared.living[point].is_none());
            let mut excess =
                fate.territory.black - fate.territory.white - counted.map_or(0.0, sign);
            if let Some(color) = position.board.get(point) {
                let is_taken = fate.owned_by(!color);
                excess -= sign(color) * (is_taken - f32::from(u8::from(dead[point])));
            }
            if excess > NOISE {
                above += excess;
            } else if excess < -NOISE {
                below -= excess;
            }
        }
        let whole = |points: f32| (points - LET_GO).ceil().max(0.0) as u32;
        Spread { below: whole(below), above: whole(above) }
    }
}
