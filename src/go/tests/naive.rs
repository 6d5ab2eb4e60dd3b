//! A board that recomputes everything and keeps every position whole.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::go::game::MOST_COPIES;
use crate::go::*;

type Stones = BTreeMap<(i32, i32), Color>;

#[derive(Clone)]
struct Naive {
    size: (i32, i32),
    rules: Rules,
    stones: Stones,
    /// The position and the player to move, at the start and after each move.
    history: Vec<(Stones, Color)>,
    /// The lone stone that the last move took, if it was a sound move that took no other.
    just_taken: Option<(i32, i32)>,
    captures: ByColor<u32>,
    first_pass: Option<u32>,
}

impl Naive {
    fn around(&self, (x, y): (i32, i32)) -> Vec<(i32, i32)> {
        let on_board =
            |&(x, y): &(i32, i32)| (0..self.size.0).contains(&x) && (0..self.size.1).contains(&y);
        [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].into_iter().filter(on_board).collect()
    }

    /// Removes the chain at a point if it has no liberty, and returns what it removed.
    fn take(&mut self, start: (i32, i32)) -> BTreeSet<(i32, i32)> {
        let (color, mut chain) = (self.stones[&start], BTreeSet::from([start]));
        loop {
            let near: Vec<_> = chain.iter().flat_map(|&stone| self.around(stone)).collect();
            if near.iter().any(|point| !self.stones.contains_key(point)) {
                return BTreeSet::new();
            }
            let before = chain.len();
            chain.extend(near.into_iter().filter(|point| self.stones[point] == color));
            if chain.len() == before {
                self.stones.retain(|point, _| !chain.contains(point));
                self.captures[!color] += chain.len() as u32;
                return chain;
            }
        }
    }

    fn play(&mut self, color: Color, point: Option<(i32, i32)>) -> Option<Fault> {
        if self.history.is_empty() {
            self.history.push((self.stones.clone(), color));
        }
        if point.is_none() {
            self.first_pass.get_or_insert(self.history.len() as u32);
        }
        let fault = match point {
            Some(point) => self.place(color, point),
            None => self.just_taken.take().and(None),
        };
        self.history.push((self.stones.clone(), !color));
        fault
    }

    fn place(&mut self, color: Color, point: (i32, i32)) -> Option<Fault> {
        let occupant = self.stones.insert(point, color);
        let mut taken = BTreeSet::new();
        for near in self.around(point) {
            if self.stones.get(&near) == Some(&!color) {
                taken.extend(self.take(near));
            }
        }
        let is_suicide = !self.take(point).is_empty();
        let is_retake = self.just_taken == Some(point)
            && self.history.last().is_some_and(|last| last.1 == color);
        let breaths =
            self.around(point).into_iter().filter(|near| self.stones.get(near) != Some(&!color));
        self.just_taken =
            taken.first().copied().filter(|_| taken.len() == 1 && breaths.count() == 1);
        let earlier = |same_player: bool| {
            let is_same = |(stones, to_play): &(Stones, Color)| {
                *stones == self.stones && (!same_player || *to_play != color)
            };
            self.history.iter().position(is_same).map(|number| number as u32)
        };
        match (occupant, self.rules.ko, earlier(true).or(earlier(false))) {
            (Some(by), ..) => Some(Fault::Occupied { by }),
            _ if is_retake => Some(Fault::Ko),
            _ if is_suicide && !self.rules.suicide => Some(Fault::Suicide),
            (_, _, None) => None,
            (_, KoRule::Positional, Some(earlier)) => Some(Fault::Superko { earlier }),
            (_, KoRule::Situational, Some(number)) if earlier(true).is_some() => {
                let differs =
                    self.rules.button && self.first_pass.is_some_and(|pass| number < pass);
                (!differs).then_some(Fault::Superko { earlier: number })
            }
            (_, _, Some(earlier)) => Some(Fault::Repetition { earlier }),
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(19), failure_persistence: None, ..ProptestConfig::default() })]

    /// Small boards make captures and repetitions common. Some moves pass, come out of turn, land
    /// on a stone, or are taken back.
    #[test]
    fn the_board_agrees_with_the_naive_one(width in 1..7u8, height in 1..7u8, depth in prop::sample::select(vec![0, MOST_COPIES - 1]), draws in prop::collection::vec((0..1000usize, 0..40u8), 150)) {
        let size = Size::new(width, height).unwrap();
        for rules in RuleSet::ALL.map(RuleSet::rules) {
            let mut game = Game::new(size, rules);
            let mut naive = Naive { size: (width.into(), height.into()), rules, stones: Stones::new(), history: Vec::new(), just_taken: None, first_pass: None, captures: ByColor::default() };
            let mut saved = Vec::new();
            (0..depth).for_each(|_| _ = game.checkpoint());
            for &(draw, kind) in &draws {
                match kind {
                    0 => saved.push((game.checkpoint(), naive.clone())),
                    1 => if let Some((checkpoint, earlier)) = saved.pop() {
                        game.rewind(checkpoint);
                        naive = earlier;
                    },
                    _ => {
                        let choices: Vec<_> = size.points().filter(|&point| kind == 2 || game.board().get(point).is_none()).collect();
                        let point = choices.get(draw % choices.len().max(1)).copied().filter(|_| kind != 3 && kind != 4);
                        let color = if kind == 5 { !game.to_play() } else { game.to_play() };
                        let verdict = naive.play(color, point.map(|point| (point.x.into(), point.y.into())));
                        if let Some(point) = point {
                            prop_assert_eq!(game.foresee(color, point), verdict);
                        }
                        let was_quiet = color == game.to_play() && game.play_quietly(point.into_iter()).0 == 1;
                        let fault = if was_quiet { None } else { game.play(color, point.map_or(Vertex::Pass, Vertex::At)) };
                        prop_assert_eq!(fault, verdict);
                    }
                }
                game.board().assert_consistent();
                let stone = |point: Point| naive.stones.get(&(point.x.into(), point.y.into())).copied();
                prop_assert_eq!(game.board().stones(), Grid::from_fn(size, stone));
                prop_assert_eq!(game.captures(), naive.captures);
            }
        }
    }
}
