//! Which stones live and which are dead.

use crate::go::{Color, Point};
use crate::score::network::arithmetic::logistic;
use crate::score::network::prediction::Prediction;
use crate::score::network::thresholds::SHARPENING;
use crate::score::partition::Partition;

/// A group whose status is less sure than this is unsettled.
const SETTLED: f32 = 0.95;
/// A chain that is this sure does not share the fate of a less sure one that it touches, as a wall
/// does not share that of a ko stone.
const INDEPENDENT: f32 = 0.99;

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

    /// The chance that every group is judged rightly. The chances are sorted first, so that their
    /// product does not depend on how the board lies.
    pub fn all_right(groups: &[Group]) -> f32 {
        let mut chances: Vec<_> = groups.iter().map(|group| group.confidence).collect();
        chances.sort_by(f32::total_cmp);
        chances.into_iter().product()
    }

    /// The dead stones, in reading order, if each of these groups goes the other way.
    pub fn reversed(groups: &[&Group], dead: &[Point]) -> Vec<Point> {
        let is_changed = |stone: &&Point| groups.iter().any(|group| group.stones.contains(stone));
        let killed = groups.iter().filter(|group| !group.is_dead).flat_map(|group| &group.stones);
        let mut dead: Vec<_> =
            dead.iter().filter(|s| !is_changed(s)).chain(killed).copied().collect();
        dead.sort_unstable();
        dead
    }
}

pub(super) fn judge_groups(prediction: &Prediction<'_>) -> Vec<Group> {
    let stones = prediction.position.board.stones();
    let chains = &prediction.features.chains;
    let life = |chain: &[Point]| {
        let odds = |color| {
            chain.iter().map(|&stone| prediction.owns(color, stone)).sum::<f32>()
                / chain.len() as f32
        };
        stones[chain[0]].map_or(0.0, odds)
    };
    let lives = chains.parts().map(life);
    let lives: Vec<_> = lives.map(|odds| (odds < 0.0, logistic(SHARPENING * odds.abs()))).collect();
    let status = |(chain, &(is_dead, confidence)): (&[Point], &(bool, f32))| {
        let kind = 2 * u8::from(is_dead) + 4 * u8::from(confidence >= INDEPENDENT);
        stones[chain[0]].map_or(u8::MAX, |color| color as u8 + kind)
    };
    let statuses: Vec<_> = chains.parts().zip(&lives).map(status).collect();
    let groups =
        Partition::with_diagonals(&chains.ids().map(|&id| statuses[usize::from(id)]), &stones);
    let group = |members: &[Point]| {
        let (color, (is_dead, _)) = (stones[members[0]]?, lives[chains.id(members[0])]);
        let confidence = members.iter().map(|&stone| lives[chains.id(stone)].1).fold(1.0, f32::min);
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
