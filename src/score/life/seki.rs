//! Surrounded points that are not territory: the eyes of a seki, and false eyes.

use std::collections::BTreeMap;

use super::eye::LARGEST_EYE;
use crate::go::{Board, ByColor, Color, Grid, Point};
use crate::score::partition::{Partition, border, owners};

/// The stones of two groups that have one eye each, no other liberty, and two kos between them.
/// Neither can be captured, though stones are in atari. A group with a big eye may be without
/// either ko for the moment, and opposing stones inside that eye are left out.
pub(crate) fn double_ko_stones(board: &Board, enclosures: &ByColor<Partition>) -> Vec<Point> {
    let (size, stones) = (board.size(), board.stones());
    let is_ko_stone = |&(point, color): &(Point, Color)| {
        let is_mouth = |mouth| size.neighbors(mouth).all(|near| stones[near] == Some(color));
        board.is_lone_in_atari(point) && board.last_liberty(point).is_some_and(is_mouth)
    };
    if board.iter().filter(is_ko_stone).nth(1).is_none() {
        return Vec::new();
    }
    // Such stones have all their liberties in one small space, and no eye of their own there.
    let is_inside = |point: Point, color: Color| {
        let space = enclosures[!color].part_of(point);
        let has_no_eye =
            |&near: &Point| stones[near].is_some() || board.neighbors_of(near, !color) > 0;
        space.len() <= LARGEST_EYE && space.iter().all(has_no_eye)
    };
    let inside = Grid::from_fn(size, |point| stones[point].is_some_and(|c| is_inside(point, c)));
    let cleared = Cleared::new(&stones, &inside);
    let (groups, false_eyes) = (cleared.groups(), cleared.false_eyes());
    let is_shut_in = |&group: &usize| {
        let members = groups.part(group);
        let mut eye = members.iter().filter(|&&p| cleared.living[p].is_none() && !false_eyes[p]);
        let is_one_eye = |&first: &Point| {
            let space = cleared.parts.part_of(first);
            space.len() <= LARGEST_EYE && eye.all(|point| space.contains(point))
        };
        let first = members.iter().find(|&&p| cleared.living[p].is_none() && !false_eyes[p]);
        first.is_some_and(is_one_eye)
            && border(size, members).all(|near| cleared.owners[near].is_some())
    };
    let pairs = cleared.double_kos(&groups, &false_eyes).into_iter();
    let in_seki = pairs.filter(|pair| pair.iter().all(is_shut_in)).flatten();
    let points = in_seki.flat_map(|group| groups.part(group)).copied();
    let mut in_seki: Vec<_> = points.filter(|&point| cleared.living[point].is_some()).collect();
    in_seki.sort_unstable();
    in_seki.dedup();
    in_seki
}

/// A board with its dead stones lifted.
pub(crate) struct Cleared {
    pub living: Grid<Option<Color>>,
    /// Chains and empty regions.
    pub parts: Partition,
    /// The colour of each stone, and of the stones around each region that has just one.
    pub owners: Grid<Option<Color>>,
}

impl Cleared {
    pub fn new(stones: &Grid<Option<Color>>, dead: &Grid<bool>) -> Cleared {
        let living = Grid::from_fn(stones.size(), |point| stones[point].filter(|_| !dead[point]));
        let parts = Partition::of(&living);
        let owners = owners(&living, &parts);
        Cleared { living, parts, owners }
    }

    /// The eyes that their owner must fill once the neutral points are gone, because a chain
    /// beside them has no other liberty and cannot connect on a neutral point.
    pub fn false_eyes(&self) -> Grid<bool> {
        let size = self.living.size();
        let (mut stones, mut filled) = (self.living.clone(), Grid::filled(size, false));
        let is_cut = |&(eye, color): &(Point, Color)| diagonals_are_cut(&self.living, eye, color);
        let empty = size.points().filter(|&point| self.living[point].is_none());
        let eyes: Vec<_> =
            empty.filter_map(|point| Some((point, self.owners[point]?))).filter(is_cut).collect();
        let mut refilled = None;
        loop {
            let chains = refilled.as_ref().unwrap_or(&self.parts);
            let is_forced = |&(eye, color): &(Point, Color)| {
                let depends_on_it = |stone: Point| {
                    let around = || border(size, chains.part_of(stone));
                    let is_other_eye = |near: Point| {
                        near != eye && stones[near].is_none() && self.owners[near] == Some(color)
                    };
                    let is_other_chain =
                        |near| stones[near] == Some(color) && chains.id(near) != chains.id(stone);
                    let joins = |point| size.neighbors(point).any(is_other_chain);
                    joins(eye)
                        && !around().any(|near| {
                            is_other_eye(near) || self.owners[near].is_none() && joins(near)
                        })
                };
                let mut own = size.neighbors(eye).filter(|&near| stones[near] == Some(color));
                !filled[eye] && own.any(depends_on_it)
            };
            let forced: Vec<_> = eyes.iter().copied().filter(is_forced).collect();
            if forced.is_empty() {
                return filled;
            }
            for (eye, color) in forced {
                (stones[eye], filled[eye]) = (Some(color), true);
            }
            refilled = Some(Partition::of(&stones));
        }
    }

    /// The stones and eyes of groups that live without two eyes, beside an opposing group that
    /// does the same.
    pub fn seki(&self, dead: &Grid<bool>, false_eyes: &Grid<bool>) -> Grid<bool> {
        let size = self.living.size();
        let groups = self.groups();
        let mut eyes = self.eyes_of(&groups, dead, false_eyes);
        let beside = |point, color| self.stones_beside(point, color);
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
                let shared = region.iter().filter(|&&point| !self.is_last_liberty_of_both(point));
                let around = shared.flat_map(move |&point| beside(point, color));
                around.map(|near| groups.id(near)).filter(|&group| eyes[group] < 2)
            };
            if Color::BOTH.into_iter().all(|color| weak(color).next().is_some()) {
                Color::BOTH.into_iter().flat_map(weak).for_each(|group| in_seki[group] = true);
            }
        }
        let pairs = self.double_kos(&groups, false_eyes).into_iter();
        for group in pairs.filter(|pair| pair.iter().all(|&group| eyes[group] < 2)).flatten() {
            in_seki[group] = true;
        }
        groups.ids().map(|&group| in_seki[usize::from(group)])
    }

    /// The pairs of groups that have two kos between them, whoever holds those now. Without two
    /// eyes they make a seki, even if they share no liberty.
    fn double_kos(&self, groups: &Partition, false_eyes: &Grid<bool>) -> Vec<[usize; 2]> {
        let mut kos: Vec<_> = (self.living.size().points().filter(|&point| false_eyes[point]))
            .flat_map(|mouth| self.stones_that_could_take(mouth).map(move |taker| (mouth, taker)))
            .map(|(mouth, taker)| {
                let (holder, taker) = (groups.id(mouth), groups.id(taker));
                ([holder.min(taker), holder.max(taker)], mouth)
            })
            .collect();
        kos.sort_unstable();
        kos.dedup();
        kos.windows(2).filter(|both| both[0].0 == both[1].0).map(|both| both[0].0).collect()
    }

    /// The stones and eyes of groups that touch a neutral point or have a chain in atari.
    pub fn mechanical_seki(&self) -> Grid<bool> {
        let (size, groups) = (self.living.size(), self.groups());
        let mut in_seki = vec![false; groups.len()];
        for chain in self.parts.parts().filter(|part| self.living[part[0]].is_some()) {
            in_seki[groups.id(chain[0])] |= self.last_liberty(chain[0]).is_some()
                || border(size, chain).any(|near| self.owners[near].is_none());
        }
        Grid::from_fn(size, |point| in_seki[groups.id(point)])
    }

    /// How many groups of each player are not in this seki.
    pub fn groups_outside(&self, seki: &Grid<bool>) -> ByColor<u32> {
        let mut counts = ByColor::default();
        let groups = self.groups();
        let free = groups.parts().filter(|group| !seki[group[0]]);
        free.filter_map(|group| self.owners[group[0]]).for_each(|owner| counts[owner] += 1);
        counts
    }

    /// How many groups of each player live by their own eyes. Two that can connect at either of
    /// two neutral points are one.
    pub fn groups_with_two_eyes(&self, dead: &Grid<bool>, false_eyes: &Grid<bool>) -> ByColor<u32> {
        let (size, groups) = (self.living.size(), self.groups());
        let mut eyes = self.eyes_of(&groups, dead, false_eyes);
        let mut links = BTreeMap::<_, u32>::new();
        for point in size.points().filter(|&point| self.owners[point].is_none()) {
            for color in Color::BOTH {
                let mut near: Vec<_> =
                    self.stones_beside(point, color).map(|stone| groups.id(stone)).collect();
                near.sort_unstable();
                near.dedup();
                for (index, &first) in near.iter().enumerate() {
                    near[..index].iter().for_each(|&b| *links.entry((first, b)).or_default() += 1);
                }
            }
        }
        // Each group goes by the number of the one that it has joined.
        let mut joined: Vec<_> = (0..groups.len()).collect();
        for ((first, second), _) in links.into_iter().filter(|&(_, points)| points >= 2) {
            let (from, to) = (joined[first], joined[second]);
            let moved = std::mem::take(&mut eyes[from]);
            eyes[to] += moved;
            joined.iter_mut().filter(|group| **group == from).for_each(|group| *group = to);
        }
        let mut counts = ByColor::default();
        let alive = groups.parts().filter(|group| eyes[groups.id(group[0])] >= 2);
        alive.filter_map(|group| self.owners[group[0]]).for_each(|owner| counts[owner] += 1);
        counts
    }

    /// Chains together with the regions that they surround, and the neutral regions.
    fn groups(&self) -> Partition {
        Partition::of(&self.owners)
    }

    fn eyes_of(
        &self,
        groups: &Partition,
        dead: &Grid<bool>,
        false_eyes: &Grid<bool>,
    ) -> Vec<usize> {
        let mut eyes = vec![0; groups.len()];
        for region in self.parts.parts().filter(|part| self.living[part[0]].is_none()) {
            eyes[groups.id(region[0])] += self.eyes_in(region, dead, false_eyes);
        }
        eyes
    }

    fn stones_beside(&self, point: Point, color: Color) -> impl Iterator<Item = Point> {
        self.living.size().neighbors(point).filter(move |&near| self.living[near] == Some(color))
    }

    /// The one liberty of the chain on this point, if it has no other.
    fn last_liberty(&self, stone: Point) -> Option<Point> {
        let chain = self.parts.part_of(stone);
        let mut liberties =
            border(self.living.size(), chain).filter(|&near| self.living[near].is_none());
        liberties.next().filter(|&first| liberties.all(|other| other == first))
    }

    fn stones_in_atari_at(&self, point: Point, color: Color) -> impl Iterator<Item = Point> {
        self.stones_beside(point, color).filter(|&stone| self.last_liberty(stone).is_some())
    }

    /// Whoever plays there captures, so it keeps nobody alive.
    fn is_last_liberty_of_both(&self, point: Point) -> bool {
        Color::BOTH.into_iter().all(|color| self.stones_in_atari_at(point, color).next().is_some())
    }

    /// The opposing stones around those whose last liberty is this eye.
    fn stones_that_could_take(&self, eye: Point) -> impl Iterator<Item = Point> {
        self.owners[eye].into_iter().flat_map(move |owner| {
            let in_atari = self.stones_in_atari_at(eye, owner);
            in_atari.flat_map(move |stone| self.stones_beside(stone, !owner))
        })
    }

    /// How many eyes a surrounded region is good for, up to two.
    fn eyes_in(&self, region: &[Point], dead: &Grid<bool>, false_eyes: &Grid<bool>) -> usize {
        let room = region.iter().filter(|&&point| !false_eyes[point]).count();
        let captives = region.iter().filter(|&&point| dead[point]).count();
        match room {
            0 => 0,
            1 | 2 => 1,
            4 if region.len() == 4 && is_square(region) => 1,
            // Stones that all but fill a small eye keep it from being split.
            3..=6 if captives + 2 >= room && captives > 0 => 1,
            _ => 2,
        }
    }
}

/// The points are in reading order.
fn is_square(region: &[Point]) -> bool {
    let Point { x, y } = region[0];
    region[1..] == [Point::new(x + 1, y), Point::new(x, y + 1), Point::new(x + 1, y + 1)]
}

/// Whether the opponent holds enough diagonals to make an eye here false.
pub(crate) fn diagonals_are_cut(stones: &Grid<Option<Color>>, point: Point, color: Color) -> bool {
    let count = |(all, held), near| (all + 1, held + u8::from(stones[near] == Some(!color)));
    let (all, held) = stones.size().diagonals(point).fold((0, 0), count);
    held >= if all == 4 { 2 } else { 1 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::go::drawing::board;
    use crate::score::life::benson::enclosures;

    const DOUBLE_KO: &str = "O O O O O .
                             O X X X O O
                             O X . X X X
                             O X X O O X
                             O X . X O X
                             O X X O O O
                             O X O . O .";

    fn in_double_ko(board: &Board) -> Vec<Point> {
        double_ko_stones(board, &enclosures(&board.stones()))
    }

    #[test]
    fn two_kos_between_groups_of_one_eye_make_a_seki() {
        let board = board(DOUBLE_KO);
        let (size, stones) = (board.size(), in_double_ko(&board));
        assert!(["D3", "C1", "B1", "E1"].iter().all(|&name| size.labels(&stones).contains(&name)));
        let none_dead = Grid::filled(size, false);
        let cleared = Cleared::new(&board.stones(), &none_dead);
        let seki = cleared.seki(&none_dead, &cleared.false_eyes());
        assert!(stones.iter().all(|&stone| seki[stone]));
    }

    #[test]
    fn one_ko_makes_none() {
        assert_eq!(in_double_ko(&board(&DOUBLE_KO.replace("O X O . O .", "O X O O O ."))), []);
    }
}
