//! Surrounded points that are not territory: the eyes of a seki, and false eyes.

use std::collections::BTreeMap;

use crate::go::{Board, ByColor, Color, Grid, Point};
use crate::score::partition::{Partition, border, surrounding_color};

/// The stones of groups that have one eye each, no other liberty but a ko, and each other's ko to
/// take. Neither can ever be captured, though a stone of each is in atari.
pub(crate) fn double_ko_stones(board: &Board) -> Vec<Point> {
    let (size, stones) = (board.size(), board.stones());
    let is_ko_stone = |&(point, color): &(Point, Color)| {
        let mut open = size.neighbors(point).filter(|&near| stones[near] != Some(!color));
        let is_mouth = |mouth| {
            stones[mouth].is_none() && size.neighbors(mouth).all(|near| stones[near] == Some(color))
        };
        open.next().is_some_and(is_mouth) && open.next().is_none()
    };
    let holds_a_ko = |color| board.iter().any(|stone| stone.1 == color && is_ko_stone(&stone));
    if !Color::BOTH.into_iter().all(holds_a_ko) {
        return Vec::new();
    }
    let none_dead = Grid::filled(size, false);
    let cleared = Cleared::new(&stones, &none_dead);
    let (groups, false_eyes) = (cleared.groups(), cleared.false_eyes());
    let eyes = cleared.eyes_of(&groups, &none_dead, &false_eyes);
    let members: Vec<_> = groups.parts().collect();
    let is_shut_in = |&group: &usize| {
        eyes[group] == 1 && border(size, members[group]).all(|near| cleared.owners[near].is_some())
    };
    let pairs = cleared.double_kos(&groups, &eyes, &false_eyes).into_iter();
    let in_seki =
        pairs.filter(|pair| pair.iter().all(is_shut_in)).flat_map(|[group, _]| members[group]);
    let mut in_seki: Vec<_> = in_seki.copied().filter(|&point| stones[point].is_some()).collect();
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
        for [group, _] in self.double_kos(&groups, &eyes, false_eyes) {
            in_seki[group] = true;
        }
        Grid::from_fn(size, |point| in_seki[groups.id(point)])
    }

    /// The pairs of groups without two eyes of which each holds a ko against the other, both ways
    /// round. They make a seki even if they share no liberty.
    fn double_kos(
        &self,
        groups: &Partition,
        eyes: &[usize],
        false_eyes: &Grid<bool>,
    ) -> Vec<[usize; 2]> {
        let kos: Vec<_> = (self.living.size().points().filter(|&point| false_eyes[point]))
            .flat_map(|mouth| self.stones_that_could_take(mouth).map(move |taker| [mouth, taker]))
            .map(|sides| sides.map(|point| groups.id(point)))
            .filter(|sides| sides.iter().all(|&group| eyes[group] < 2))
            .collect();
        let is_answered = |&[holder, taker]: &[usize; 2]| kos.contains(&[taker, holder]);
        kos.iter().copied().filter(is_answered).collect()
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
        Partition::of_chains(&self.owners)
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
            // Stones that all but fill a small eye keep it from being split.
            3..=6 if captives + 2 >= room && captives > 0 => 1,
            _ => 2,
        }
    }
}

/// Whether the opponent holds enough diagonals to make an eye here false.
pub(crate) fn diagonals_are_cut(stones: &Grid<Option<Color>>, point: Point, color: Color) -> bool {
    let diagonals = || stones.size().diagonals(point);
    let held = diagonals().filter(|&near| stones[near] == Some(!color)).count();
    held >= if diagonals().count() == 4 { 2 } else { 1 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::go::drawing::board;

    const DOUBLE_KO: &str = "O O O O O .
                             O X X X O O
                             O X . X X X
                             O X X O O X
                             O X . X O X
                             O X X O O O
                             O X O . O .";

    #[test]
    fn two_kos_between_groups_of_one_eye_make_a_seki() {
        let board = board(DOUBLE_KO);
        let (size, stones) = (board.size(), double_ko_stones(&board));
        assert!(["D3", "C1", "B1", "E1"].iter().all(|&name| size.labels(&stones).contains(&name)));
        let none_dead = Grid::filled(size, false);
        let cleared = Cleared::new(&board.stones(), &none_dead);
        let seki = cleared.seki(&none_dead, &cleared.false_eyes());
        assert!(stones.iter().all(|&stone| seki[stone]));
    }

    #[test]
    fn one_ko_makes_none() {
        assert_eq!(double_ko_stones(&board(&DOUBLE_KO.replace("O X O . O .", "O X O O O ."))), []);
    }
}
