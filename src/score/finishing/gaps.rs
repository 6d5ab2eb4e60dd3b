//! Borders that the players left open when they passed.

use crate::go::{Color, Grid, Point};
use crate::score::network::prediction::Fate;
use crate::score::partition::{Partition, owners};

/// Players often pass with a point or two not quite enclosed. That is no lost territory.
const SMALLEST_TERRITORY: usize = 3;

/// Each costs a pass over the board.
const MOST_STONES_TRIED: usize = 8;

/// A hole in a border, through which a territory counts for nobody.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Gap {
    /// Where a stone is missing.
    pub point: Point,
    pub owner: Color,
    /// The points of territory that are lost by it.
    pub cost: u32,
}

/// Whether a neutral region has so many points that lean to one player that it needs a study.
pub(crate) fn may_hide_a_gap(
    living: &Grid<Option<Color>>,
    region: &[Point],
    ownership: &Grid<f32>,
) -> bool {
    let leans_to = |point: Point, owner: Color| {
        f32::from(owner.sign()) * ownership[point] > 0.5
            && living.size().neighbors(point).all(|near| living[near] != Some(!owner))
    };
    let lost = |owner| region.iter().filter(|&&point| leans_to(point, owner)).count();
    Color::BOTH.into_iter().any(|owner| lost(owner) >= SMALLEST_TERRITORY)
}

/// The costliest comes first.
pub(crate) fn gaps(
    living: &Grid<Option<Color>>,
    neutral: &[Vec<Point>],
    fates: &Grid<Fate>,
) -> Vec<Gap> {
    let (size, mut gaps) = (living.size(), Vec::new());
    for region in neutral.iter().filter(|region| region.len() > SMALLEST_TERRITORY) {
        let fates: Vec<_> = region.iter().map(|&point| (point, fates[point])).collect();
        for owner in Color::BOTH {
            let lost = fates.iter().filter(|(_, fate)| fate.territory[owner] > 0.5);
            let lost: Vec<_> = lost.map(|&(point, _)| point).collect();
            if lost.len() < SMALLEST_TERRITORY {
                continue;
            }
            let is_lost = Grid::marking(size, &lost);
            let borders = |point| is_lost[point] || size.neighbors(point).any(|near| is_lost[near]);
            let stones = fates.iter().filter(|&&(point, _)| borders(point));
            let mut stones: Vec<_> = stones.collect();
            stones.sort_by(|a, b| b.1.stone[owner].total_cmp(&a.1.stone[owner]));
            // Of the likeliest stones and those between both walls, the one that encloses the most.
            let likeliest = stones.iter().take(MOST_STONES_TRIED).map(|&&(point, _)| point);
            let touches = |point, color| size.neighbors(point).any(|n| living[n] == Some(color));
            let is_between = |&point: &Point| touches(point, owner) && touches(point, !owner);
            let between = region.iter().copied().filter(is_between).take(MOST_STONES_TRIED);
            let stone = between
                .chain(likeliest.rev())
                .max_by_key(|&point| enclosed(living, region, point, owner));
            gaps.extend(stone.map(|point| Gap { point, owner, cost: lost.len() as u32 }));
        }
    }
    gaps.sort_by_key(|gap| std::cmp::Reverse(gap.cost));
    gaps
}

/// How many points of a neutral region one more stone would make its owner's.
fn enclosed(living: &Grid<Option<Color>>, region: &[Point], stone: Point, owner: Color) -> usize {
    let mut closed = living.clone();
    closed[stone] = Some(owner);
    let owners = owners(&closed, &Partition::of(&closed));
    region.iter().filter(|&&point| point != stone && owners[point] == Some(owner)).count()
}
