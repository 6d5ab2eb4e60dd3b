//! Which stones live and which are dead.

use crate::go::{Color, Grid, Point};
use crate::score::network::arithmetic::logistic;
use crate::score::network::prediction::Prediction;
use crate::score::network::thresholds::SHARPENING;
use crate::score::partition::Partition;

/// A group whose status is less sure than this is unsettled.
const SETTLED: f32 = 0.9;

/// Stones that touch, if only diagonally, and share a fate.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Group {
    pub color: Color,
    pub stones: Vec<Point>,
    pub is_dead: bool,
    /// The chance that `is_dead` is right.
    pub confidence: f32,
}

impl Group {
    pub fn is_unsettled(&self) -> bool {
        self.confidence < SETTLED
    }
}

pub(super) fn judge_groups(prediction: &Prediction<'_>) -> Vec<Group> {
    let stones = prediction.position.board.stones();
    let (size, chains) = (stones.size(), &prediction.features.chains);
    let life = |chain: &[Point]| {
        let odds = |color| {
            chain.iter().map(|&stone| prediction.owns(color, stone)).sum::<f32>()
                / chain.len() as f32
        };
        stones[chain[0]].map_or(0.0, odds)
    };
    let lives: Vec<_> = chains.parts().map(life).collect();
    let status = Grid::from_fn(size, |point| {
        stones[point].map(|color| (color, lives[chains.id(point)] < 0.0))
    });
    let around = |point| size.neighbors(point).chain(size.diagonals(point));
    let groups = Partition::linking(size, around, |a, b| status[a] == status[b]);
    let group = |members: &[Point]| {
        let (color, is_dead) = status[members[0]]?;
        let weakest =
            members.iter().map(|&stone| lives[chains.id(stone)].abs()).fold(f32::MAX, f32::min);
        let confidence = logistic(SHARPENING * weakest);
        Some(Group { color, stones: members.to_vec(), is_dead, confidence })
    };
    groups.parts().filter_map(group).collect()
}

/// In reading order.
pub(super) fn dead_stones(groups: &[Group]) -> Vec<Point> {
    let dead_groups = groups.iter().filter(|group| group.is_dead);
    let mut dead: Vec<_> = dead_groups.flat_map(|group| &group.stones).copied().collect();
    dead.sort_unstable();
    dead
}

/// The chance that every group is judged rightly. The chances are sorted first, so that their
/// product does not depend on how the board lies.
pub(super) fn confidence(groups: &[Group]) -> f32 {
    let mut chances: Vec<_> = groups.iter().map(|group| group.confidence).collect();
    chances.sort_by(f32::total_cmp);
    chances.into_iter().product()
}
