//! The network's view of a position, averaged over as many symmetries as it is worth.

use super::arithmetic::{exp, logistic, softplus};
use super::features::Features;
use super::playout::Playouts;
use super::thresholds::{LEAD_REACH, MOST_OPEN_PLAY};
use super::{Depth, Outputs, evaluate};
use crate::go::{ByColor, Color, Grid, Point, Symmetry};
use crate::score::life::eye::Verdict;
use crate::score::life::seki::double_ko_stones;
use crate::score::life::shut_in::{ShutIn, shut_in_chains};
use crate::score::position::ScoringPosition;

/// Where a point's owner is known, this stands in for the network's logit.
const CERTAIN: f32 = 16.0;
/// Where it is known to be open, the logit goes no further than this: about two chances in three.
const OPEN: f32 = 0.4;

/// The chances of what is on a point once the game is played out. The rest is the chance that it
/// stays empty and is nobody's, as in a seki.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fate {
    pub stone: ByColor<f32>,
    pub territory: ByColor<f32>,
    /// The log-odds that Black ends up owning the point, by the network's other output.
    pub black_odds: f32,
}

impl Fate {
    pub fn owned_by(self, color: Color) -> f32 {
        self.stone[color] + self.territory[color]
    }

    pub fn odds_for(self, color: Color) -> f32 {
        f32::from(color.sign()) * self.black_odds
    }
}

/// The territory and the prisoners that are still to come for Black, less White's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Guess {
    pub points: f32,
    /// How far the range reaches to each side.
    pub reach: f32,
}

pub(crate) struct Prediction<'a> {
    pub position: &'a ScoringPosition,
    pub features: Features,
    /// Owners that are not left to the network.
    known: Grid<Option<Color>>,
    /// Points that reading shows to be open, whatever the network says.
    is_open: Grid<bool>,
    outputs: Grid<Outputs>,
    views: u8,
}

impl<'a> Prediction<'a> {
    /// It tells only who owns each point.
    pub fn at_a_glance(position: &'a ScoringPosition) -> Prediction<'a> {
        let features = Features::of(&position.board, position.turn(), Playouts::Fewest);
        Prediction::given(position, features, Depth::Glance)
    }

    pub fn studied(position: &'a ScoringPosition) -> Prediction<'a> {
        let features = Features::of(&position.board, position.turn(), Playouts::Few);
        Prediction::given(position, features, Depth::Study)
    }

    /// A study in place of a glance.
    pub fn deepened(mut self) -> Prediction<'a> {
        self.features.play_out(&self.position.board, Playouts::Few, 0);
        Prediction::given(self.position, self.features, Depth::Study)
    }

    fn given(position: &'a ScoringPosition, features: Features, depth: Depth) -> Prediction<'a> {
        let outputs = evaluate(&features, depth, Symmetry::Identity);
        let is_open = Grid::filled(outputs.size(), false);
        let known = features.unconditional.clone();
        let mut prediction = Prediction { position, features, known, is_open, outputs, views: 1 };
        for chain in shut_in_chains(&position.board, &prediction.features.enclosures) {
            prediction.settle(chain);
        }
        for stone in double_ko_stones(&position.board, &prediction.features.enclosures) {
            prediction.known[stone] = position.board.get(stone);
        }
        prediction
    }

    fn settle(&mut self, ShutIn { attacker, verdict, stones, eye, around }: ShutIn) {
        let is_enclosed = around.iter().all(|&stone| self.owns(attacker, stone) > 0.0);
        let (owner, points) = match verdict {
            Verdict::Alive => (!attacker, stones),
            Verdict::Captor => (!attacker, [stones, eye].concat()),
            Verdict::Dead if is_enclosed => (attacker, [stones, eye].concat()),
            // Once both have passed, it is nobody's turn.
            Verdict::Unsettled if is_enclosed && self.position.ended => {
                return stones.into_iter().chain(eye).for_each(|point| self.is_open[point] = true);
            }
            Verdict::Dead | Verdict::Unsettled => return,
        };
        points.into_iter().for_each(|point| self.known[point] = Some(owner));
    }

    pub fn views(&self) -> u8 {
        self.views
    }

    /// Adds a study under one more symmetry, with other playouts.
    pub fn look_again(&mut self, playouts: Playouts) {
        self.features.play_out(&self.position.board, playouts, self.views);
        let symmetry = Symmetry::all()[usize::from(self.views) % 8];
        let outputs = evaluate(&self.features, Depth::Study, symmetry);
        self.views += 1;
        for point in outputs.size().points() {
            self.outputs[point].blend(outputs[point], self.views.into());
        }
    }

    /// 1 for the player to move, and -1 for the other.
    fn side(&self, color: Color) -> f32 {
        if color == self.position.to_play { 1.0 } else { -1.0 }
    }

    /// The log-odds that this player ends up owning a point.
    pub fn owns(&self, color: Color, point: Point) -> f32 {
        let odds = self.side(color) * self.outputs[point].owner;
        match self.known[point] {
            Some(owner) if owner == color => CERTAIN,
            Some(_) => -CERTAIN,
            None if self.is_open[point] => odds.clamp(-OPEN, OPEN),
            None => odds,
        }
    }

    /// From -1 where a point is sure to be White's to 1 where it is Black's.
    pub fn ownership(&self) -> Grid<f32> {
        Grid::from_fn(self.outputs.size(), |point| {
            2.0 * logistic(self.owns(Color::Black, point)) - 1.0
        })
    }

    pub fn fates(&self) -> Grid<Fate> {
        let fate = |point| {
            let logits = self.outputs[point].fates;
            let largest = logits.into_iter().fold(f32::MIN, f32::max);
            let odds = logits.map(|logit| exp(logit - largest));
            let total: f32 = odds.iter().sum();
            let of = |own: usize, opposing: usize| {
                ByColor::from_fn(|color| {
                    odds[if color == self.position.to_play { own } else { opposing }] / total
                })
            };
            let black_odds = self.owns(Color::Black, point);
            Fate { stone: of(3, 1), territory: of(4, 0), black_odds }
        };
        Grid::from_fn(self.outputs.size(), fate)
    }

    /// The sum of each point's share. These formulas are those of `training/outputs.py`.
    fn amount(&self, share: impl Fn(&Outputs) -> f32) -> f32 {
        self.outputs.values().iter().map(|outputs| softplus(share(outputs) - 4.0)).sum()
    }

    /// Under 1, so little play is left that the game can be counted.
    pub fn open_play(&self) -> f32 {
        self.amount(|outputs| outputs.open_play) / MOST_OPEN_PLAY
    }

    /// How many points the count may be off by, as the scale of a logistic distribution.
    pub fn count_spread(&self) -> f32 {
        (self.amount(|outputs| outputs.count_spread) / 10.0 + 0.01).sqrt()
    }

    pub fn lead(&self) -> Guess {
        let worth = |outputs: &Outputs| 2.0 * logistic(outputs.owner) - 1.0 + outputs.lead / 10.0;
        let area: f32 = self.outputs.values().iter().map(worth).sum();
        let spread = (self.amount(|outputs| outputs.lead_spread) + 0.1).sqrt();
        Guess {
            points: self.side(Color::Black) * area - self.position.stones_ahead() as f32,
            reach: LEAD_REACH * spread,
        }
    }
}
