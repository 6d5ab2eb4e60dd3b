//! A residual network, as `training/network.py` defines it.
//!
//! Every processor gives the same bits. Convolutions add up whole numbers, which any order does
//! exactly, and all else is plain `f32` arithmetic in one fixed order.

pub(super) mod arithmetic;
pub(super) mod features;
mod forward;
mod kernel;
mod layout;
mod outputs;
pub(super) mod playout;
pub(super) mod prediction;
mod steps;
#[cfg(test)]
mod tests;
pub(super) mod thresholds;
pub(super) mod training;
mod weights;

use std::sync::LazyLock;

use self::features::Features;
use self::forward::Task;
use self::layout::Frame;
pub(super) use self::outputs::Outputs;
use self::weights::Weights;
use crate::go::{Grid, Symmetry};

static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| Weights::read(include_bytes!("weights.bin")));

/// How much of the network is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Depth {
    /// The first blocks, at under half the cost. They tell only who owns each point.
    Glance,
    Study,
}

/// The outputs for each point, with the board shown to the network under a symmetry.
pub(super) fn evaluate(features: &Features, depth: Depth, symmetry: Symmetry) -> Grid<Outputs> {
    let frame = Frame::new(features.planes.size(), symmetry);
    kernel::run_fastest(&Task { weights: &WEIGHTS, features, frame, depth })
}
