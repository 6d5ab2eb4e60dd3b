//! One pass through the network. All of it is inlined into each kernel's caller, so that it is
//! compiled for the same instructions.

use std::cell::Cell;

use bytemuck::{Pod, Zeroable};

use super::Depth;
use super::layout::{CHANNELS, Frame};
use super::outputs::{OUTPUTS, Outputs};
use super::steps::{Pool, Values, add_times, scaled};
use super::weights::{BLOCKS, Convolution, Head, Stem, Weights};
use crate::go::Grid;
use crate::score::network::features::Features;

const BLOCKS_OF_A_GLANCE: usize = 4;

/// Four bytes for each channel, aligned so that no vector lies across two lines of the cache.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Channels([u32; CHANNELS]);

thread_local! {
    /// For the sums and the trunk. It is kept from pass to pass, since each writes before it reads.
    static ROOM: Cell<Vec<Channels>> = const { Cell::new(Vec::new()) };
}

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
    mut convolve: impl FnMut(&Convolution, &Frame, &[[u8; CHANNELS]], &mut [[i32; CHANNELS]]),
) -> Grid<Outputs> {
    let (mut steps, mut room) = (vec![[0; _]; frame.cells], ROOM.take());
    room.resize(frame.cells + frame.places.len(), Channels::zeroed());
    let (sums, trunk) = room.split_at_mut(frame.cells);
    let sums: &mut [[i32; CHANNELS]] = bytemuck::cast_slice_mut(sums);
    let trunk: &mut [Values] = bytemuck::cast_slice_mut(trunk);
    let first_sums = stem_sums(&weights.stem, frame, features.planes.values());
    for (point, &cell) in frame.places.iter().enumerate() {
        let values = scaled(&first_sums[cell], &weights.stem.scales);
        (steps[cell], trunk[point]) = (weights.blocks[0].before.steps(&values), values);
    }
    let [chains, groups, spheres] = [&features.chains, &features.groups, &features.spheres]
        .map(|parts| (parts.ids().values(), parts.len()));
    let board = (&vec![0; frame.places.len()][..], 1);
    let partitions: [_; BLOCKS] =
        [chains, groups, spheres, groups, chains, board, spheres, chains, groups, spheres];
    let (blocks, head) = match depth {
        Depth::Glance => (&weights.blocks[..BLOCKS_OF_A_GLANCE], &weights.glance),
        Depth::Study => (&weights.blocks[..], &weights.study),
    };
    let (mut pools, mut messages) = (Vec::new(), Vec::new());
    for (index, block) in blocks.iter().enumerate() {
        let (parts, count) = partitions[index];
        convolve(&block.first, frame, &steps, sums);
        pools.clear();
        pools.resize(count, Pool::default());
        for (point, &cell) in frame.places.iter().enumerate() {
            steps[cell] = block.between.steps(&scaled(&sums[cell], &block.first.scales));
            pools[usize::from(parts[point])].add(&steps[cell]);
        }
        convolve(&block.second, frame, &steps, sums);
        messages.clear();
        for pool in &pools {
            messages.push(pool.message(&block.spread));
        }
        let next = blocks.get(index + 1).map_or(&head.activation, |next| &next.before);
        for (point, &cell) in frame.places.iter().enumerate() {
            let message = &messages[usize::from(parts[point])];
            let values = changed(&trunk[point], &sums[cell], &block.second.scales, message);
            (steps[cell], trunk[point]) = (next.steps(&values), values);
        }
    }
    ROOM.set(room);
    let mut outputs = Vec::with_capacity(frame.places.len());
    for &cell in &frame.places {
        outputs.push(bytemuck::cast(read(head, &steps[cell])));
    }
    Grid::from_values(frame.size, outputs)
}

/// A point is in only a few planes, so adding up their weights takes half the time of a
/// convolution. With at most 25 planes a point, the sums fit in 16 bits.
#[inline(always)]
fn stem_sums(stem: &Stem, frame: &Frame, planes: &[u64]) -> Vec<[i16; CHANNELS]> {
    let mut sums = vec![[0; CHANNELS]; frame.cells];
    for (point, &cell) in frame.places.iter().enumerate() {
        for (row, weights) in stem.rows.iter().enumerate() {
            let left = cell + frame.stride - row * frame.stride - 1;
            let three: &mut [i16; 3 * CHANNELS] =
                &mut sums[left..].as_flattened_mut().as_chunks_mut().0[0];
            let (mut totals, mut planes) = (*three, planes[point]);
            while planes != 0 {
                let weights = &weights[planes.trailing_zeros() as usize];
                for at in 0..3 * CHANNELS {
                    totals[at] = totals[at].wrapping_add(weights[at]);
                }
                planes &= planes - 1;
            }
            *three = totals;
        }
    }
    sums
}

#[inline(always)]
fn changed(values: &Values, sums: &[i32; CHANNELS], scales: &Values, message: &Values) -> Values {
    let mut changed = [0.0; CHANNELS];
    for channel in 0..CHANNELS {
        changed[channel] =
            values[channel] + (scales[channel] * sums[channel] as f32 + message[channel]);
    }
    changed
}

#[inline(always)]
fn read(head: &Head, steps: &[u8; CHANNELS]) -> [f32; OUTPUTS] {
    let mut outputs = head.bias;
    let steps = steps.map(f32::from);
    for (channel, weights) in head.weights.iter().enumerate() {
        add_times(&mut outputs, weights, steps[channel]);
    }
    outputs
}
