//! Benson's algorithm: the stones that live even if their owner never plays again.

use crate::go::{Color, Grid};
use crate::score::partition::{Partition, border};

struct Region {
    id: usize,
    chains: Vec<usize>,
    /// The chains that have every empty point of the region as a liberty.
    eye_of: Vec<usize>,
}

/// The owner of each unconditionally alive stone, and of each point of the eyes it lives by.
pub(crate) fn unconditional_life(stones: &Grid<Option<Color>>) -> Grid<Option<Color>> {
    let size = stones.size();
    let mut owners = Grid::filled(size, None);
    for color in Color::BOTH {
        let own = |point| stones[point] == Some(color);
        let parts = Partition::new(size, |a, b| own(a) == own(b));
        let mut regions = Vec::new();
        for (id, points) in parts.parts().enumerate().filter(|(_, points)| !own(points[0])) {
            let mut chains: Vec<_> =
                border(size, points).filter(|&near| own(near)).map(|near| parts.id(near)).collect();
            chains.sort_unstable();
            chains.dedup();
            let empty = || points.iter().filter(|&&point| stones[point].is_none());
            let touches = |chain, point| size.neighbors(point).any(|near| parts.id(near) == chain);
            let is_eye = |&chain: &usize| empty().all(|&point| touches(chain, point));
            let eye_of: Vec<_> = chains.iter().copied().filter(is_eye).collect();
            if !eye_of.is_empty() && empty().next().is_some() {
                regions.push(Region { id, chains, eye_of });
            }
        }
        let mut safe = loop {
            let mut eyes = vec![0; parts.len()];
            regions.iter().flat_map(|region| &region.eye_of).for_each(|&chain| eyes[chain] += 1);
            let before = regions.len();
            regions.retain(|region| region.chains.iter().all(|&chain| eyes[chain] >= 2));
            if regions.len() == before {
                break eyes.into_iter().map(|count| count >= 2).collect::<Vec<_>>();
            }
        };
        regions.iter().for_each(|region| safe[region.id] = true);
        size.points().filter(|&point| safe[parts.id(point)]).for_each(|p| owners[p] = Some(color));
    }
    owners
}
