//! What is to become of each point when a game is played out, by the network's opinion.

use super::opinion::Opinion;
use super::partition::{Partition, neutral_regions};
use super::seki::Cleared;
use crate::go::{Board, Color, Grid, Point, Rectangle};

/// A chance of being territory that is this close to 0 or 1 is taken as certain.
const CERTAIN_WITHIN: f32 = 0.03;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fate {
    /// A living stone.
    Stays,
    Territory(Color),
    /// To be filled by whoever gets there first.
    Neutral,
    /// To be filled by this player.
    Own(Color),
}

#[derive(Debug)]
pub(super) struct Plan {
    pub fates: Grid<Fate>,
    /// Each point's chance of ending as territory.
    pub chances: Grid<f32>,
    /// The log-odds that Black ends up with each point.
    pub black_odds: Grid<f32>,
    /// Connected points of one fate.
    parts: Partition,
}

impl Plan {
    /// Surrounded points are territory, and the network decides on the others.
    pub fn new(board: &Board, dead: &Grid<bool>, opinion: &Opinion) -> Plan {
        let (size, cleared) = (board.size(), Cleared::new(&board.stones(), dead));
        let chance =
            |point| opinion.territory(Color::Black, point) + opinion.territory(Color::White, point);
        let chances = Grid::from_fn(size, chance);
        let owner = |point| cleared.owners[point].unwrap_or_else(|| opinion.likelier_owner(point));
        let is_contested =
            |point| size.neighbors(point).any(|near| cleared.living[near] == Some(!owner(point)));
        let counts = territory_points(&Grid::from_fn(size, |point| match cleared.owners[point] {
            _ if cleared.living[point].is_some() || is_contested(point) => 0.0,
            Some(_) => 1.0,
            None => chances[point],
        }));
        let rough = Grid::from_fn(size, |point| match counts[point] {
            _ if cleared.living[point].is_some() => Fate::Stays,
            true => Fate::Territory(owner(point)),
            false => Fate::Neutral,
        });
        let fates = Grid::from_fn(size, |point| match rough[point] {
            Fate::Neutral => filler(board, &cleared, &rough, point, owner(point))
                .map_or(Fate::Neutral, Fate::Own),
            fate => fate,
        });
        let black_odds = Grid::from_fn(size, |point| opinion.owns(Color::Black, point));
        let parts = Partition::new(size, |a, b| fates[a] == fates[b]);
        Plan { fates, chances, black_odds, parts }
    }

    /// The regions that are mostly meant to be one player's territory and that these stones
    /// leave open: their points, each with that player.
    pub fn unenclosed(&self, living: &Grid<Option<Color>>) -> Vec<(Point, Color)> {
        let lean = |&point: &Point| match self.fates[point] {
            Fate::Territory(owner) => i32::from(owner.sign()),
            _ => 0,
        };
        let mut points = Vec::new();
        for region in neutral_regions(living) {
            let lean = region.iter().map(lean).sum::<i32>().signum();
            if let Some(owner) = Color::BOTH.into_iter().find(|c| i32::from(c.sign()) == lean) {
                points.extend(region.iter().map(|&point| (point, owner)));
            }
        }
        points
    }

    /// By how many stones, over all territories, these moves differ from what the network expects.
    pub fn surprise(&self, moves: &[(Color, Point)]) -> f32 {
        let size = self.fates.size();
        let played =
            Grid::marking(size, &moves.iter().map(|&(_, point)| point).collect::<Vec<_>>());
        let excess = |&point: &Point| {
            let expected =
                Some(1.0 - self.chances[point]).filter(|&chance| chance > CERTAIN_WITHIN);
            f32::from(u8::from(played[point])) - expected.unwrap_or(0.0)
        };
        let territories =
            self.parts.parts().filter(|part| matches!(self.fates[part[0]], Fate::Territory(_)));
        territories.map(|part| part.iter().map(excess).sum::<f32>().abs()).sum()
    }
}

/// Where one of several points needs a stone, each alone looks like territory. So doubtful
/// points near each other are decided together, keeping as many as their chances add up to.
fn territory_points(chances: &Grid<f32>) -> Grid<bool> {
    let size = chances.size();
    let is_doubtful = |point| (CERTAIN_WITHIN..1.0 - CERTAIN_WITHIN).contains(&chances[point]);
    let near = |point| {
        let reach = if is_doubtful(point) { 2 } else { 0 };
        Rectangle::spanning(point, point).grown(reach, size).points()
    };
    let mut counts = Grid::filled(size, false);
    for cluster in Partition::linking(size, near, |_, other| is_doubtful(other)).parts() {
        let mut points = cluster.to_vec();
        points.sort_by(|&a, &b| chances[b].total_cmp(&chances[a]));
        let kept = points.iter().map(|&point| chances[point]).sum::<f32>().round() as usize;
        points.iter().take(kept).for_each(|&point| counts[point] = true);
    }
    counts
}

/// The one player who can fill a point that will not be territory, if it is not open to both.
fn filler(
    board: &Board,
    cleared: &Cleared,
    rough: &Grid<Fate>,
    point: Point,
    owner: Color,
) -> Option<Color> {
    let around = || board.size().neighbors(point);
    let is_captive =
        |near, color: Color| board.get(near) == Some(!color) && cleared.living[near].is_none();
    let claims = |&color: &Color| {
        around().any(|near| rough[near] == Fate::Territory(color) || is_captive(near, color))
    };
    let captor = board.get(point).map(|captive| !captive);
    captor.or(cleared.owners[point]).or_else(|| [owner, !owner].into_iter().find(claims))
}
