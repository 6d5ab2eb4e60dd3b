//! What the network is told about a position. Training reads these same features.

use super::playout::{self, Playouts};
use crate::go::{Board, ByColor, Color, Grid};
use crate::score::life::benson::{enclosures, unconditional_life};
use crate::score::life::ladders::{can_be_laddered, cannot_escape, liberties_after};
use crate::score::life::seki::diagonals_are_cut;
use crate::score::partition::{Colors, Partition, owners};
use crate::score::position::Turn;

type Stones = Grid<Option<Color>>;

/// The first plane of each feature. A pair of planes is the mover's, then the opponent's.
mod plane {
    pub const ON_BOARD: usize = 0;
    pub const STONE: usize = 1;
    /// One, two, three, four, and five or six.
    pub const LIBERTIES: usize = 3;
    pub const KO: usize = 8;
    pub const UNCONDITIONAL: usize = 9;
    pub const SURROUNDED: usize = 11;
    /// None, one and two liberties after a move here, for each player.
    pub const AFTER_MOVE: usize = 13;
    pub const FALSE_EYE: usize = 19;
    pub const PASSED: usize = 21;
    /// Chains and regions of one point, two, three, up to six, up to twelve, and up to thirty.
    pub const PART_SIZE: usize = 22;
    /// The last three moves, newest first.
    pub const RECENT: usize = 28;
    pub const LADDERED: usize = 31;
    pub const CANNOT_ESCAPE: usize = 32;
    /// None, one and two liberties that touch no opposing stone, and so outlast the neutral points.
    pub const INNER_LIBERTIES: usize = 33;
    pub const SPHERE: usize = 36;
    /// Up to three, eight and sixteen empty points in the sphere.
    pub const ROOM: usize = 38;
    pub const CROWDED: usize = 41;
    pub const MANY_PLAYOUTS: usize = 42;
    /// The mover's in nearly none, under a third, over half, over two thirds, and nearly all.
    pub const PLAYOUTS: usize = 43;
}

/// Each point hears what the others of its part see, in each of three partitions.
#[derive(Debug)]
pub(crate) struct Features {
    /// One bit a plane.
    pub planes: Grid<u64>,
    /// Chains and empty regions.
    pub chains: Partition,
    /// Stones that touch, if only diagonally, with the regions that they surround.
    pub groups: Partition,
    /// Stones with the points near them, which joins a group across its jumps.
    pub spheres: Partition,
    /// These two are also what life and death is read from.
    pub unconditional: Stones,
    pub enclosures: ByColor<Partition>,
    to_play: Color,
}

impl Features {
    pub fn of(board: &Board, turn: Turn, playouts: Playouts) -> Features {
        let (size, stones) = (board.size(), board.stones());
        let chains = Partition::of(&stones);
        let claimed = owners(&stones, &chains);
        let nearest = widened(&widened(&claimed));
        let is_crowded = 2 * stones.values().iter().flatten().count() > size.area();
        let everywhere = bit(plane::ON_BOARD, true)
            | bit(plane::PASSED, turn.ended)
            | bit(plane::CROWDED, is_crowded);
        let enclosures = enclosures(&stones);
        let mut features = Features {
            planes: Grid::filled(size, everywhere),
            chains,
            groups: Partition::with_diagonals(&claimed, &stones),
            spheres: Partition::with_diagonals(&nearest, &stones),
            unconditional: unconditional_life(&stones, &enclosures),
            enclosures,
            to_play: turn.to_play,
        };
        let liberties = liberty_counts(board, &features.chains);
        features.describe_chains(board, &claimed, &liberties);
        features.describe_spheres(&stones, &nearest);
        features.describe_points(board, &stones, &liberties);
        features.play_out(board, playouts, 0);
        turn.ko.into_iter().for_each(|point| features.planes[point] |= 1 << plane::KO);
        for (age, point) in turn.recent.into_iter().enumerate() {
            point
                .into_iter()
                .for_each(|point| features.planes[point] |= 1 << (plane::RECENT + age));
        }
        features
    }

    /// Replaces what earlier playouts said. Each `seed` gives other games.
    pub fn play_out(&mut self, board: &Board, playouts: Playouts, seed: u8) {
        let shares = playout::shares(board, &self.unconditional, self.to_play, playouts, seed);
        for point in board.size().points() {
            let (bits, share) = (&mut self.planes[point], shares[point]);
            *bits &= (1 << plane::MANY_PLAYOUTS) - 1;
            *bits |= bit(plane::MANY_PLAYOUTS, playouts == Playouts::Many);
            let steps = [share < 8, share < 33, share > 50, share > 67, share > 92];
            for (step, is_set) in steps.into_iter().enumerate() {
                *bits |= bit(plane::PLAYOUTS + step, is_set);
            }
        }
    }

    fn describe_chains(&mut self, board: &Board, claimed: &Stones, liberties: &[(usize, usize)]) {
        for (part, &(count, inner)) in self.chains.parts().zip(liberties) {
            let mut bits = class(plane::PART_SIZE, part.len(), &[1, 2, 3, 6, 12, 30]);
            if let Some(color) = board.get(part[0]) {
                bits |= pair(plane::STONE, Some(color), self.to_play)
                    | class(plane::LIBERTIES, count, &[1, 2, 3, 4, 6])
                    | class(plane::INNER_LIBERTIES, inner, &[0, 1, 2])
                    | bit(plane::LADDERED, count <= 2 && can_be_laddered(board, part[0]))
                    | bit(plane::CANNOT_ESCAPE, count == 1 && cannot_escape(board, part[0]));
            } else {
                bits |= pair(plane::SURROUNDED, claimed[part[0]], self.to_play);
            }
            part.iter().for_each(|&point| self.planes[point] |= bits);
        }
    }

    fn describe_spheres(&mut self, stones: &Stones, nearest: &Stones) {
        for sphere in self.spheres.parts().filter(|part| nearest[part[0]].is_some()) {
            let room = sphere.iter().filter(|&&point| stones[point].is_none()).count();
            let bits = pair(plane::SPHERE, nearest[sphere[0]], self.to_play)
                | class(plane::ROOM, room, &[3, 8, 16]);
            sphere.iter().for_each(|&point| self.planes[point] |= bits);
        }
    }

    fn describe_points(&mut self, board: &Board, stones: &Stones, liberties: &[(usize, usize)]) {
        let has_many = |point| liberties[self.chains.id(point)].0 > 3;
        // Beside a chain of its own with many liberties, a stone has more than two.
        let strong = Colors::beside(&Grid::from_fn(board.size(), |point| {
            stones[point].filter(|_| has_many(point))
        }));
        for point in board.size().points() {
            let bits = &mut self.planes[point];
            *bits |= pair(plane::UNCONDITIONAL, self.unconditional[point], self.to_play);
            if stones[point].is_some() {
                continue;
            }
            for (side, color) in [self.to_play, !self.to_play].into_iter().enumerate() {
                if !strong[point].has(color)
                    && board.spaces_beside(point) < 3
                    && let Some(liberties) = liberties_after(board, point, color)
                {
                    *bits |= class(plane::AFTER_MOVE + 3 * side, liberties, &[0, 1, 2]);
                }
                let is_false = board.neighbors_of(point, !color) == 0
                    && diagonals_are_cut(stones, point, color);
                *bits |= bit(plane::FALSE_EYE + side, is_false);
            }
        }
    }
}

/// Each chain's liberties, and how many of them touch no opposing stone.
fn liberty_counts(board: &Board, chains: &Partition) -> Vec<(usize, usize)> {
    let (size, mut counts) = (board.size(), vec![(0, 0); chains.len()]);
    let mut last_seen_from = vec![None; chains.len()];
    for region in chains.parts().filter(|part| board.get(part[0]).is_none()) {
        for &point in region {
            let is_inner = Color::BOTH.iter().any(|&color| board.neighbors_of(point, color) == 0);
            for chain in size.neighbors(point).map(|near| chains.id(near)) {
                let is_new = last_seen_from[chain].replace(point) != Some(point);
                counts[chain].0 += usize::from(is_new);
                counts[chain].1 += usize::from(is_new && is_inner);
            }
        }
    }
    counts
}

fn bit(plane: usize, is_set: bool) -> u64 {
    u64::from(is_set) << plane
}

fn pair(first: usize, color: Option<Color>, to_play: Color) -> u64 {
    color.map_or(0, |color| 1 << (first + usize::from(color != to_play)))
}

/// The plane of the first bound that holds this amount, if any does.
fn class(first: usize, amount: usize, bounds: &[usize]) -> u64 {
    bounds.iter().position(|&most| amount <= most).map_or(0, |class| 1 << (first + class))
}

/// Each player also gets the free points that touch that player's and none of the other's.
fn widened(owners: &Stones) -> Stones {
    let beside = Colors::beside(owners);
    Grid::from_fn(owners.size(), |point| owners[point].or(beside[point].only()))
}
