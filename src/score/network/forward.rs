//! One pass through the network. All of it is inlined into each kernel's caller, so that it is
//! compiled for the same instructions.

use super::Depth;
use super::layout::{CHANNELS, Frame};
use super::outputs::{OUTPUTS, Outputs};
use super::steps::{Pool, Values, add_times, scaled, unpacked};
use super::weights::{BLOCKS, Block, Convolution, Head, Weights};
use crate::go::Grid;
use crate::score::network::features::Features;

const BLOCKS_OF_A_GLANCE: usize = 4;

pub(super) struct Task<'a> {
    pub weights: &'a Weights,
    pub features: &'a Features,
    pub frame: Frame,
    pub depth: Depth,
}

/// `convolve` takes each cell's inputs, and sets the sums of each point's cell.
#[inline(always)]
pub(super) fn forward(
    Task { weights, features, frame, depth }: &Task<'_>,
    convolve: impl Fn(&Convolution, &Frame, &[[u8; CHANNELS]], &mut [[i32; CHANNELS]]),
) -> Grid<Outputs> {
    let (mut steps, mut sums) = (vec![[0; _]; frame.cells], vec![[0; _]; frame.cells]);
    for (&cell, &planes) in frame.places.iter().zip(features.planes.values()) {
        steps[cell] = unpacked(planes);
    }
    convolve(&weights.stem, frame, &steps, &mut sums);
    let mut trunk = Vec::with_capacity(frame.places.len());
    for &cell in &frame.places {
        trunk.push(scaled(&sums[cell], &weights.stem.scales));
    }
    let [chains, groups, spheres] =
        [&features.chains, &features.groups, &features.spheres].map(|parts| parts.ids().values());
    let board = &vec![0; frame.places.len()];
    let pools: [&[u16]; BLOCKS] =
        [chains, groups, spheres, groups, chains, board, spheres, chains, groups, spheres];
    let (blocks, head) = match depth {
        Depth::Glance => (&weights.blocks[..BLOCKS_OF_A_GLANCE], &weights.glance),
        Depth::Study => (&weights.blocks[..], &weights.study),
    };
    for (block, parts) in blocks.iter().zip(pools) {
        for (&cell, values) in frame.places.iter().zip(&trunk) {
            steps[cell] = block.before.steps(values);
        }
        convolve(&block.first, frame, &steps, &mut sums);
        for &cell in &frame.places {
            steps[cell] = block.between.steps(&scaled(&sums[cell], &block.first.scales));
        }
        convolve(&block.second, frame, &steps, &mut sums);
        let messages = messages(block, parts, frame, &steps);
        for ((values, &cell), &part) in trunk.iter_mut().zip(&frame.places).zip(parts) {
            add_change(values, &sums[cell], &block.second.scales, &messages[usize::from(part)]);
        }
    }
    let mut outputs = Vec::with_capacity(trunk.len());
    for values in &trunk {
        outputs.push(bytemuck::cast(read(head, values)));
    }
    Grid::from_values(frame.size, outputs)
}

#[inline(always)]
fn add_change(values: &mut Values, sums: &[i32; CHANNELS], scales: &Values, message: &Values) {
    let mut changed = [0.0; CHANNELS];
    for channel in 0..CHANNELS {
        changed[channel] =
            values[channel] + (scales[channel] * sums[channel] as f32 + message[channel]);
    }
    *values = changed;
}

/// What each part of the board tells its points.
#[inline(always)]
fn messages(block: &Block, parts: &[u16], frame: &Frame, steps: &[[u8; CHANNELS]]) -> Vec<Values> {
    let count = parts.iter().max().map_or(0, |&last| usize::from(last) + 1);
    let mut pools = vec![Pool::default(); count];
    for (&cell, &part) in frame.places.iter().zip(parts) {
        pools[usize::from(part)].add(&steps[cell]);
    }
    let mut messages = Vec::with_capacity(count);
    for pool in pools {
        messages.push(pool.message(&block.spread));
    }
    messages
}

#[inline(always)]
fn read(head: &Head, values: &Values) -> [f32; OUTPUTS] {
    let mut outputs = head.bias;
    let steps = head.activation.steps(values).map(f32::from);
    for (weights, &steps) in head.weights.iter().zip(&steps) {
        add_times(&mut outputs, weights, steps);
    }
    outputs
}
