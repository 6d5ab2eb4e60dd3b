//! How far another finish, or another fate of an unsettled group, could move a count.

use super::{Estimate, Group, Lead};
use crate::go::{Board, Color, Grid, Point, Points};
use crate::score::counting::{Count, Terms};
use crate::score::life::seki::Cleared;
use crate::score::network::prediction::Fate;
use crate::score::position::ScoringPosition;

/// Smaller differences are the network's noise, which a large territory would add up.
const NOISE: f32 = 0.03;
/// So much of a point is let go before rounding up. On the professional games that training holds
/// back, the range is then 1.4 points wide on average, and holds 95.5% of the recorded results.
const LET_GO: f32 = 0.1;

/// Every way in which so many groups could go is counted. Of more, each is tried alone, and all
/// in favour of each player.
const MOST_GROUPS_COMBINED: usize = 4;
/// No game has so many; a board of random stones may have hundreds.
const MOST_GROUPS_TRIED_ALONE: usize = 16;

impl Estimate {
    /// The range around a count that took these stones as dead. `last` is the record's last
    /// position.
    pub fn range(
        &self,
        count: Points,
        (last, terms): (&ScoringPosition, Terms),
        dead: &[Point],
        unsettled: &[Group],
    ) -> Lead {
        let is_certain = self.unplayed.is_none() && unsettled.is_empty();
        let Spread { below, above } = if is_certain { Spread::default() } else { self.spread };
        let (low, high) =
            (count - Points::whole(below.into()), count + Points::whole(above.into()));
        let ways = other_fates(unsettled).into_iter().flat_map(|changed| {
            let dead = Group::reversed(&changed, dead);
            [without_the_freed(&last.board, &dead), Some(dead)].into_iter().flatten()
        });
        let counts =
            ways.map(|dead| Count::after(last, &self.unplayed(&dead), &dead, terms).lead());
        let (low, high) =
            counts.fold((low, high), |(low, high), one| (low.min(one), high.max(one)));
        Lead { points: count, low, high }
    }
}

/// The dead stones less those that now lie in their own side's territory, if any do. In a capturing
/// race, the death of one group is the life of the other.
fn without_the_freed(board: &Board, dead: &[Point]) -> Option<Vec<Point>> {
    let cleared = Cleared::new(&board.stones(), &Grid::marking(board.size(), dead));
    let is_captive = |&stone: &Point| cleared.owners[stone] != board.get(stone);
    let captives: Vec<_> = dead.iter().copied().filter(is_captive).collect();
    (captives.len() < dead.len()).then_some(captives)
}

/// Each is the groups that go the other way.
fn other_fates(groups: &[Group]) -> Vec<Vec<&Group>> {
    if groups.len() <= MOST_GROUPS_COMBINED {
        let members = |set: usize| (0..groups.len()).filter(move |at| set >> at & 1 == 1);
        return (1..1 << groups.len())
            .map(|set| members(set).map(|at| &groups[at]).collect())
            .collect();
    }
    let gains_for = |color| groups.iter().filter(|g| g.is_dead == (g.color == color)).collect();
    let alone = groups.iter().take(MOST_GROUPS_TRIED_ALONE).map(|group| vec![group]);
    alone.chain(Color::BOTH.map(gains_for)).collect()
}

/// The whole points that the network expects to each side of a count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Spread {
    below: u32,
    above: u32,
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
