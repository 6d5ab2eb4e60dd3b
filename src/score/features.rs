//! What the network is told about a position. Training reads these same features.

use super::benson::unconditional_life;
use super::partition::{Partition, border, surrounding_color};
use super::playout::{self, PLAYOUTS};
use super::tactics::{can_be_laddered, liberties_after};
use crate::go::{Board, Color, Grid, Point};

pub(super) const PLANES: usize = 32;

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
    /// One point, up to three, up to six, and up to twelve.
    pub const PART_SIZE: usize = 22;
    /// The mover's in nearly none, under a third, over half, over two thirds, and nearly all.
    pub const PLAYOUTS: usize = 26;
    pub const LADDERED: usize = 31;
}

#[derive(Debug)]
pub(super) struct Features {
    /// One bit a plane.
    pub planes: Grid<u32>,
    /// Two ways to share what a point knows: along chains and regions, and along loose groups.
    pub pools: [Grid<u16>; 2],
    pub unconditional: Grid<Option<Color>>,
}

impl Features {
    pub fn of(board: &Board, to_play: Color, ko: Option<Point>, passed: bool) -> Features {
        let (size, stones) = (board.size(), board.stones());
        let (parts, unconditional) = (Partition::of_chains(&stones), unconditional_life(&stones));
        let side = |color| usize::from(color != to_play);
        let beside = |point, color| size.neighbors(point).any(|near| stones[near] == Some(color));
        let mut planes =
            Grid::filled(size, 1 << plane::ON_BOARD | u32::from(passed) << plane::PASSED);
        let mut claimed = stones.clone();
        for part in parts.parts() {
            let class = [1, 3, 6, 12].iter().position(|&most| part.len() <= most);
            let mut bits = class.map_or(0, |class| 1 << (plane::PART_SIZE + class));
            if let Some(color) = stones[part[0]] {
                let mut liberties: Vec<_> =
                    border(size, part).filter(|&p| stones[p].is_none()).collect();
                liberties.sort_unstable();
                liberties.dedup();
                let class = [1, 2, 3, 4, 6].iter().position(|&most| liberties.len() <= most);
                bits |= 1 << (plane::STONE + side(color))
                    | class.map_or(0, |class| 1 << (plane::LIBERTIES + class))
                    | u32::from(can_be_laddered(board, part[0])) << plane::LADDERED;
            } else if let Some(color) = surrounding_color(&stones, part) {
                bits |= 1 << (plane::SURROUNDED + side(color));
                part.iter().for_each(|&point| claimed[point] = Some(color));
            }
            part.iter().for_each(|&point| planes[point] |= bits);
        }
        let won = playout::ownership(board, &unconditional, to_play);
        for point in size.points() {
            let bits = &mut planes[point];
            *bits |=
                unconditional[point].map_or(0, |color| 1 << (plane::UNCONDITIONAL + side(color)));
            let share = 100 * won[point] / PLAYOUTS;
            for (step, is_set) in
                [share < 8, share < 33, share > 50, share > 67, share > 92].into_iter().enumerate()
            {
                *bits |= u32::from(is_set) << (plane::PLAYOUTS + step);
            }
            if stones[point].is_some() {
                continue;
            }
            *bits |= u32::from(ko == Some(point)) << plane::KO;
            let open = size.neighbors(point).filter(|&near| stones[near].is_none()).count();
            for color in Color::BOTH {
                if open < 3
                    && let liberties @ ..3 = liberties_after(board, point, color, 3)
                {
                    *bits |= 1 << (plane::AFTER_MOVE + 3 * side(color) + liberties);
                }
                let is_false = !beside(point, !color) && diagonals_are_cut(&stones, point, color);
                *bits |= u32::from(is_false) << (plane::FALSE_EYE + side(color));
            }
        }
        let around = |point| size.neighbors(point).chain(size.diagonals(point));
        let groups = Partition::linking(size, around, |a, b| {
            let straight = a.x == b.x || a.y == b.y;
            claimed[a] == claimed[b] && (straight || stones[a].is_some() && stones[b].is_some())
        });
        Features { planes, pools: [parts.ids().clone(), groups.ids().clone()], unconditional }
    }
}

/// Whether the opponent holds enough diagonals to make an eye here false.
pub(super) fn diagonals_are_cut(stones: &Grid<Option<Color>>, point: Point, color: Color) -> bool {
    let diagonals = || stones.size().diagonals(point);
    let held = diagonals().filter(|&near| stones[near] == Some(!color)).count();
    held >= if diagonals().count() == 4 { 2 } else { 1 }
}
