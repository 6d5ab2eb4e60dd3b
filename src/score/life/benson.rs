//! Benson's algorithm: the stones that live even if their owner never plays again.

use std::hint::select_unpredictable;

use crate::go::{ByColor, Color, Grid};
use crate::score::partition::{Colors, Partition, border};

struct Region {
    id: usize,
    chains: Vec<usize>,
    /// The chains that have every empty point of the region as a liberty.
    eye_of: Vec<usize>,
}

/// For each colour, its chains and the regions between them, opposing stones and all.
pub(crate) fn enclosures(stones: &Grid<Option<Color>>) -> ByColor<Partition> {
    ByColor::from_fn(|color| Partition::of(&stones.map(|&stone| stone == Some(color))))
}

/// The owner of each unconditionally alive stone, and of each point of the eyes it lives by.
pub(crate) fn unconditional_life(
    stones: &Grid<Option<Color>>,
    enclosures: &ByColor<Partition>,
) -> Grid<Option<Color>> {
    let size = stones.size();
    let (mut owners, beside) = (vec![None; size.area()], Colors::beside(stones));
    for color in Color::BOTH {
        let own = |point| stones[point] == Some(color);
        let parts = &enclosures[color];
        // Most regions have an empty point that is no liberty, and so are nobody's eye.
        let (ids, mut may_be_an_eye) = (parts.ids().values(), vec![true; parts.len()]);
        for (at, stone) in stones.values().iter().enumerate() {
            let fits = (*stone == Some(!color)) | stone.is_none() & beside.values()[at].has(color);
            may_be_an_eye[usize::from(ids[at])] &= fits;
        }
        let mut regions = Vec::new();
        for (id, points) in parts.parts().enumerate().filter(|&(id, _)| may_be_an_eye[id]) {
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
        for (owner, &id) in owners.iter_mut().zip(ids) {
            *owner = select_unpredictable(safe[usize::from(id)], Some(color), *owner);
        }
    }
    Grid::from_values(size, owners)
}
