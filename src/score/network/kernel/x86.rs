//! The whole network, compiled once for each set of x86 instructions.

// The one unsafe step is to call a function whose instructions were just found to exist.
#![allow(unsafe_code)]

use super::winograd::Tiling;
use super::{avx2, avx512};
use crate::go::Grid;
use crate::score::network::forward::{Task, forward};
use crate::score::network::outputs::Outputs;

pub(super) fn run_avx512(task: &Task<'_>) -> Option<Grid<Outputs>> {
    #[target_feature(enable = "avx512bw,avx512vnni")]
    fn run(task: &Task<'_>) -> Grid<Outputs> {
        forward(task, |layer, frame, steps, sums| {
            avx512::convolve(&layer.quads, frame, steps, sums)
        })
    }
    let is_able = is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vnni");
    // SAFETY: the processor has the features that `run` enables.
    is_able.then(|| unsafe { run(task) })
}

pub(super) fn run_avx2(task: &Task<'_>) -> Option<Grid<Outputs>> {
    #[target_feature(enable = "avx2")]
    fn run(task: &Task<'_>) -> Grid<Outputs> {
        let mut tiling = Tiling::of(&task.frame);
        forward(task, |layer, frame, steps, sums| {
            tiling.convolve(layer, frame, steps, sums, |filter, inputs, products| {
                avx2::multiply(filter, inputs, products)
            })
        })
    }
    // SAFETY: the processor has the feature that `run` enables.
    is_x86_feature_detected!("avx2").then(|| unsafe { run(task) })
}
