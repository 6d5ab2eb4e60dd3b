//! What is to become of each point when a game is played out, by the network's prediction.

use crate::go::{Board, Color, Grid, Point, Rectangle};
use crate::score::life::seki::Cleared;
use crate::score::network::prediction::Fate;
use crate::score::partition::{Partition, neutral_regions};
use crate::score::position::ScoringPosition;

/// A chance of being territory that is this close to 0 or 1 is taken as certain.
const CERTAIN_WITHIN: f32 = 0.03;
/// Under this chance, a surrounded point is filled even if reading finds no threat. It gains
/// 0.7, measured as in `finishing/mod.rs`.
const SURELY_FILLED: f32 = 0.15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// A living stone.
    Stays,
    Territory(Color),
    /// To be filled by whoever gets there first.
    Neutral,
    /// To be filled by this player.
    Own(Color),
}

#[derive(Debug)]
pub(crate) struct Plan {
    pub roles: Grid<Role>,
    /// Each point's chance of ending as territory.
    pub chances: Grid<f32>,
    /// The log-odds that Black ends up with each point.
    pub black_odds: Grid<f32>,
    /// Connected points of one role.
    parts: Partition,
}

impl Plan {
    /// Surrounded points are nearly always territory, and the network decides on the others.
    pub fn new(position: &ScoringPosition, dead: &Grid<bool>, fates: &Grid<Fate>) -> Plan {
        let (board, mover) = (&position.board, position.to_play);
        let (size, cleared) = (board.size(), Cleared::new(&board.stones(), dead));
        let chance = |point: Point| fates[point].territory.black + fates[point].territory.white;
        let chances = Grid::from_fn(size, chance);
        let likelier =
            |point: Point| if fates[point].odds_for(mover) > 0.0 { mover } else { !mover };
        let owner = |point| cleared.owners[point].unwrap_or_else(|| likelier(point));
        let is_contested =
            |point| size.neighbors(point).any(|near| cleared.living[near] == Some(!owner(point)));
        let counts = territory_points(&Grid::from_fn(size, |point| match cleared.owners[point] {
            _ if cleared.living[point].is_some() || is_contested(point) => 0.0,
            Some(_) if chances[point] >= SURELY_FILLED => 1.0,
            _ => chances[point],
        }));
        let rough = Grid::from_fn(size, |point| match counts[point] {
            _ if cleared.living[point].is_some() => Role::Stays,
            true => Role::Territory(owner(point)),
            false => Role::Neutral,
        });
        let roles = Grid::from_fn(size, |point| match rough[point] {
            Role::Neutral => filler(board, &cleared, &rough, point, owner(point))
                .map_or(Role::Neutral, Role::Own),
            role => role,
        });
        let black_odds = Grid::from_fn(size, |point| fates[point].black_odds);
        let parts = Partition::of(&roles);
        Plan { roles, chances, black_odds, parts }
    }

    /// The regions that are mostly meant to be one player's territory and that these stones
    /// leave open: their points, each with that player.
    pub fn unenclosed(&self, living: &Grid<Option<Color>>) -> Vec<(Point, Color)> {
        let lean = |&point: &Point| match self.roles[point] {
            Role::Territory(owner) => i32::from(owner.sign()),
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
        let size = self.roles.size();
        let played =
            Grid::marking(size, &moves.iter().map(|&(_, point)| point).collect::<Vec<_>>());
        let excess = |&point: &Point| {
            let expected =
                Some(1.0 - self.chances[point]).filter(|&chance| chance > CERTAIN_WITHIN);
            f32::from(u8::from(played[point])) - expected.unwrap_or(0.0)
        };
        let territories =
            self.parts.parts().filter(|part| matches!(self.roles[part[0]], Role::Territory(_)));
        territories.map(|part| part.iter().map(excess).sum::<f32>().abs()).sum()
    }
}

/// Where one of several points needs a stone, each alone looks like territory. So doubtful
/// points near each other are decided together, keeping as many as their chances add up to.
fn territory_points(chances: &Grid<f32>) -> Grid<bool> {
    let size = chances.size();
    let is_doubtful = |point| (CERTAIN_WITHIN..1.0 - CERTAIN_WITHIN).contains(&chances[point]);
    let links = |point| {
        let near = Rectangle::spanning(point, point).grown(2, size).points();
        near.filter(|&other| is_doubtful(other)).map(move |other| (point, other))
    };
    let mut counts = Grid::filled(size, false);
    for cluster in
        Partition::linking(size, size.points().filter(|&point| is_doubtful(point)).flat_map(links))
            .parts()
    {
        if let [point] = *cluster {
            counts[point] = chances[point] >= 0.5;
            continue;
        }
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
    rough: &Grid<Role>,
    point: Point,
    owner: Color,
) -> Option<Color> {
    let around = || board.size().neighbors(point);
    let is_captive =
        |near, color: Color| board.get(near) == Some(!color) && cleared.living[near].is_none();
    let claims = |&color: &Color| {
        around().any(|near| rough[near] == Role::Territory(color) || is_captive(near, color))
    };
    let captor = board.get(point).map(|captive| !captive);
    captor.or(cleared.owners[point]).or_else(|| [owner, !owner].into_iter().find(claims))
}
