//! The network's view of a position, averaged over as many symmetries as it is worth.

use super::Position;
use super::bent_four::bent_fours;
use super::features::Features;
use super::network::{self, Logits};
use super::seki::double_ko_stones;
use crate::go::{ByColor, Color, Grid, Point, Symmetry};

/// Where a point's owner is known, this stands in for the network's logit.
const CERTAIN: f32 = 16.0;

/// The chances of what is on a point once the game is played out. The rest is the chance that it
/// stays empty and is nobody's, as in a seki.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fate {
    pub stone: ByColor<f32>,
    pub territory: ByColor<f32>,
}

pub(super) struct Opinion {
    features: Features,
    /// Owners that are not left to the network.
    known: Grid<Option<Color>>,
    to_play: Color,
    sums: Grid<Logits>,
    views: usize,
}

impl Opinion {
    pub fn of(position: &Position) -> Opinion {
        let features = Features::of(&position.board, position.to_play, position.ko, position.ended);
        let sums = network::evaluate(&features, Symmetry::all()[0]);
        let known = features.unconditional.clone();
        let mut opinion = Opinion { features, known, to_play: position.to_play, sums, views: 1 };
        for (attacker, won, around) in bent_fours(&position.board) {
            if around.iter().all(|&stone| opinion.owns(attacker, stone) > 0.0) {
                won.into_iter().for_each(|point| opinion.known[point] = Some(attacker));
            }
        }
        for stone in double_ko_stones(&position.board) {
            opinion.known[stone] = position.board.get(stone);
        }
        opinion
    }

    pub fn views(&self) -> usize {
        self.views
    }

    /// Adds the view under one more symmetry.
    pub fn look_again(&mut self) {
        let logits = network::evaluate(&self.features, Symmetry::all()[self.views % 8]);
        for point in logits.size().points() {
            self.sums[point].iter_mut().zip(logits[point]).for_each(|(sum, logit)| *sum += logit);
        }
        self.views += 1;
    }

    fn logit(&self, point: Point, output: usize) -> f32 {
        self.sums[point][output] / self.views as f32
    }

    /// The log-odds that this player ends up owning a point.
    pub fn owns(&self, color: Color, point: Point) -> f32 {
        match self.known[point] {
            Some(owner) => {
                if owner == color {
                    CERTAIN
                } else {
                    -CERTAIN
                }
            }
            None if color == self.to_play => self.logit(point, 0),
            None => -self.logit(point, 0),
        }
    }

    pub fn likelier_owner(&self, point: Point) -> Color {
        if self.owns(self.to_play, point) > 0.0 { self.to_play } else { !self.to_play }
    }

    /// The chance that a point ends up as this player's territory, with no stone on it.
    pub fn territory(&self, color: Color, point: Point) -> f32 {
        let output = if color == self.to_play { 1 } else { 2 };
        logistic(self.owns(color, point)) * logistic(self.logit(point, output))
    }

    pub fn fate(&self, point: Point) -> Fate {
        let territory = ByColor::from_fn(|color| self.territory(color, point));
        let stone = ByColor::from_fn(|color| logistic(self.owns(color, point)) - territory[color]);
        Fate { stone, territory }
    }

    /// From -1 where a point is sure to be White's to 1 where it is Black's.
    pub fn ownership(&self) -> Grid<f32> {
        Grid::from_fn(self.sums.size(), |point| {
            2.0 * logistic(self.owns(Color::Black, point)) - 1.0
        })
    }

    /// How much play is left. At 1, the game is as likely to be over as not.
    pub fn open_play(&self) -> f32 {
        self.sums.size().points().map(|point| softplus(self.logit(point, 3) - 4.0)).sum()
    }
}

/// The platform's `exp` and `ln` differ in their last bits, so these use arithmetic alone.
fn exp(x: f32) -> f32 {
    let small = f64::from(x.clamp(-30.0, 30.0)) / 256.0;
    let root = 1.0 + small * (1.0 + small / 2.0 * (1.0 + small / 3.0 * (1.0 + small / 4.0)));
    (0..8).fold(root, |power, _| power * power) as f32
}

pub(super) fn logistic(x: f32) -> f32 {
    1.0 / (1.0 + exp(-x))
}

fn softplus(x: f32) -> f32 {
    let ratio = 1.0 / (2.0 * exp(x.abs()) + 1.0);
    let square = ratio * ratio;
    x.max(0.0) + 2.0 * ratio * (1.0 + square * (1.0 / 3.0 + square * (0.2 + square / 7.0)))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_arithmetic_functions_match_the_platforms() {
        for x in [-12.0f32, -3.5, -0.25, 0.0, 0.7, 9.0] {
            assert!((super::logistic(x) - 1.0 / (1.0 + (-x).exp())).abs() < 1e-5);
            assert!((super::softplus(x) - x.exp().ln_1p()).abs() < 1e-4);
        }
    }
}
