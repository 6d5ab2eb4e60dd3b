//! Surrounded points that are not territory: the eyes of a seki, and false eyes.

use super::features::diagonals_are_cut;
use super::partition::{Partition, border, surrounding_color};
use crate::go::{Color, Grid, Point};

/// A board with its dead stones lifted.
pub(super) struct Cleared {
    pub living: Grid<Option<Color>>,
    /// Chains and empty regions.
    pub parts: Partition,
    /// The colour of each stone, and of the stones around each region that has just one.
    pub owners: Grid<Option<Color>>,
}

impl Cleared {
    pub fn new(stones: &Grid<Option<Color>>, dead: &Grid<bool>) -> Cleared {
        let living = Grid::from_fn(stones.size(), |point| stones[point].filter(|_| !dead[point]));
        let (parts, mut owners) = (Partition::of_chains(&living), living.clone());
        for region in parts.parts().filter(|part| living[part[0]].is_none()) {
            let owner = surrounding_color(&living, region);
            region.iter().for_each(|&point| owners[point] = owner);
        }
        Cleared { living, parts, owners }
    }

    /// The eyes that their owner must fill once the neutral points are gone, because a chain
    /// beside them has no other liberty and cannot connect on a neutral point.
    pub fn false_eyes(&self) -> Grid<bool> {
        let size = self.living.size();
        let (mut stones, mut filled) = (self.living.clone(), Grid::filled(size, false));
        loop {
            let chains = Partition::of_chains(&stones);
            let mut forced = Vec::new();
            for chain in chains.parts() {
                let Some(color) = stones[chain[0]] else { continue };
                let mut inner = border(size, chain)
                    .filter(|&near| stones[near].is_none() && self.owners[near] == Some(color));
                let Some(eye) = inner.next().filter(|&first| inner.all(|other| other == first))
                else {
                    continue;
                };
                let is_other_chain =
                    |near| stones[near] == Some(color) && chains.id(near) != chains.id(chain[0]);
                let joins = |point| size.neighbors(point).any(is_other_chain);
                let can_link_up =
                    || border(size, chain).any(|near| self.owners[near].is_none() && joins(near));
                if joins(eye) && diagonals_are_cut(&stones, eye, color) && !can_link_up() {
                    forced.push((eye, color));
                }
            }
            if forced.is_empty() {
                return filled;
            }
            for (eye, color) in forced {
                (stones[eye], filled[eye]) = (Some(color), true);
            }
        }
    }

    /// The stones and eyes of groups that live without two eyes, beside an opposing group that
    /// does the same.
    pub fn seki(&self, dead: &Grid<bool>, false_eyes: &Grid<bool>) -> Grid<bool> {
        let size = self.living.size();
        let groups = Partition::new(size, |a, b| self.owners[a] == self.owners[b]);
        let mut eyes = vec![0; groups.len()];
        for region in self.parts.parts().filter(|part| self.living[part[0]].is_none()) {
            eyes[groups.id(region[0])] += self.eyes_in(region, dead, false_eyes);
        }
        let beside = |point, color| {
            size.neighbors(point).filter(move |&near| self.living[near] == Some(color))
        };
        let neutral: Vec<_> = size.points().filter(|&point| self.owners[point].is_none()).collect();
        // A group that can link up with a living one at a neutral point is no seki.
        let mut spreading = true;
        while std::mem::take(&mut spreading) {
            for (&point, color) in
                neutral.iter().flat_map(|point| Color::BOTH.map(|color| (point, color)))
            {
                if beside(point, color).any(|near| eyes[groups.id(near)] >= 2) {
                    for group in beside(point, color).map(|near| groups.id(near)) {
                        spreading |= eyes[group] < 2;
                        eyes[group] = eyes[group].max(2);
                    }
                }
            }
        }
        let mut in_seki = vec![false; groups.len()];
        for region in groups.parts().filter(|part| self.owners[part[0]].is_none()) {
            let weak = |color| {
                let around = region.iter().flat_map(move |&point| beside(point, color));
                around.map(|near| groups.id(near)).filter(|&group| eyes[group] < 2)
            };
            if Color::BOTH.into_iter().all(|color| weak(color).next().is_some()) {
                Color::BOTH.into_iter().flat_map(weak).for_each(|group| in_seki[group] = true);
            }
        }
        Grid::from_fn(size, |point| in_seki[groups.id(point)])
    }

    /// How many eyes a surrounded region is good for, up to two.
    fn eyes_in(&self, region: &[Point], dead: &Grid<bool>, false_eyes: &Grid<bool>) -> usize {
        let room = region.iter().filter(|&&point| !false_eyes[point]).count();
        let captives = region.iter().filter(|&&point| dead[point]).count();
        match room {
            0 => 0,
            1 | 2 => 1,
            // Stones that all but fill a small eye keep it from being split.
            3..=6 if captives + 2 >= room && captives > 0 => 1,
            _ => 2,
        }
    }
}
