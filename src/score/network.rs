//! A small residual network, as `training/network.py` defines it.
//!
//! Every sum is taken in one fixed order with plain multiplications and additions, never fused
//! ones, so every instruction set gives the same bits.

use std::sync::LazyLock;

use multiversion::multiversion;
use multiversion::target::target_cfg_f;

use super::features::{Features, PLANES};
use crate::go::{Grid, Point, Size, Symmetry};

const CHANNELS: usize = 48;
const POOLED: usize = 16;
const BLOCKS: usize = 5;
const OUTPUTS: usize = 4;
/// The most points that a convolution works on at once.
const WIDEST_TILE: usize = 8;

pub(super) type Logits = [f32; OUTPUTS];

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row<const N: usize>([f32; N]);

type Channels = Row<CHANNELS>;

/// For each input, its weight in every output.
struct Layer<const N: usize> {
    weights: Vec<Row<N>>,
    bias: Row<N>,
}

struct Block {
    first: Layer<CHANNELS>,
    second: Layer<CHANNELS>,
    gather: Layer<POOLED>,
    spread: Layer<CHANNELS>,
}

struct Network {
    stem: Layer<CHANNELS>,
    blocks: Vec<Block>,
    head: Layer<OUTPUTS>,
}

static NETWORK: LazyLock<Network> = LazyLock::new(|| {
    fn layer<const N: usize>(numbers: &mut impl Iterator<Item = f32>, inputs: usize) -> Layer<N> {
        let mut row = || Row([(); N].map(|()| numbers.next().unwrap_or_default()));
        Layer { weights: (0..inputs).map(|_| row()).collect(), bias: row() }
    }
    const BLOCK: usize = (2 * (9 * CHANNELS + 1) + 2 * POOLED + 1) * CHANNELS + POOLED;
    const NUMBERS: usize = (9 * PLANES + 1) * CHANNELS + BLOCKS * BLOCK + (CHANNELS + 1) * OUTPUTS;
    let bytes: &[u8; 4 * NUMBERS] = include_bytes!("weights.bin");
    let numbers = &mut bytes.as_chunks().0.iter().map(|&number| f32::from_le_bytes(number));
    let stem = layer(numbers, 9 * PLANES);
    let block = |_| Block {
        first: layer(numbers, 9 * CHANNELS),
        second: layer(numbers, 9 * CHANNELS),
        gather: layer(numbers, CHANNELS),
        spread: layer(numbers, POOLED),
    };
    let blocks = (0..BLOCKS).map(block).collect();
    Network { stem, blocks, head: layer(numbers, CHANNELS) }
});

/// The points laid out in a line, with a border of zeros for a convolution to read.
struct Frame {
    stride: usize,
    cells: usize,
    /// The cell of each point of the unturned board, in reading order.
    places: Vec<usize>,
}

impl Frame {
    fn new(size: Size, symmetry: Symmetry) -> Frame {
        let turned = symmetry.size(size);
        let stride = usize::from(turned.width()) + 1;
        let cell = |Point { x, y }| (usize::from(y) + 1) * stride + usize::from(x) + 1;
        let places = size.points().map(|point| cell(symmetry.apply(size, point))).collect();
        Frame {
            stride,
            cells: (usize::from(turned.height()) + 2) * stride + WIDEST_TILE + 1,
            places,
        }
    }
}

/// The network's logits for each point, with the board shown to it under a symmetry.
pub(super) fn evaluate(features: &Features, symmetry: Symmetry) -> Grid<Logits> {
    let size = features.planes.size();
    let mut logits = dispatch(features, &Frame::new(size, symmetry)).into_iter();
    Grid::from_fn(size, |_| logits.next().unwrap_or_default())
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn dispatch(features: &Features, frame: &Frame) -> Vec<Logits> {
    // As many points at once as there are registers for their sums.
    if target_cfg_f!(target_feature = "avx512f") {
        forward::<WIDEST_TILE>(features, frame)
    } else if target_cfg_f!(any(target_feature = "avx2", target_arch = "aarch64")) {
        forward::<2>(features, frame)
    } else {
        forward::<1>(features, frame)
    }
}

#[inline(always)]
fn forward<const TILE: usize>(features: &Features, frame: &Frame) -> Vec<Logits> {
    let network = &*NETWORK;
    let zeros = vec![Row([0.0; CHANNELS]); frame.cells];
    let (mut trunk, mut input, mut output) = (zeros.clone(), zeros.clone(), zeros);
    stem(&network.stem, features, frame, &mut trunk);
    for (index, block) in network.blocks.iter().enumerate() {
        for &cell in &frame.places {
            input[cell] = relu(&trunk[cell]);
        }
        convolve::<TILE>(&block.first, frame, &input, &mut output);
        for &cell in &frame.places {
            input[cell] = relu(&output[cell]);
        }
        convolve::<TILE>(&block.second, frame, &input, &mut output);
        for &cell in &frame.places {
            add(&mut trunk[cell], &output[cell]);
        }
        pool(block, features.pools[index % 2].values(), frame, &mut trunk);
    }
    let mut logits = Vec::with_capacity(frame.places.len());
    for &cell in &frame.places {
        logits.push(linear(&network.head, &relu(&trunk[cell]).0).0);
    }
    logits
}

/// The input is a few set bits a point, so each just adds its weights.
#[inline(always)]
fn stem(layer: &Layer<CHANNELS>, features: &Features, frame: &Frame, trunk: &mut [Channels]) {
    let mut planes = vec![0; frame.cells];
    frame
        .places
        .iter()
        .zip(features.planes.values())
        .for_each(|(&cell, &bits)| planes[cell] = bits);
    for &cell in &frame.places {
        let mut sum = layer.bias;
        for tap in 0..9 {
            let mut bits = planes[cell + tap / 3 * frame.stride + tap % 3 - frame.stride - 1];
            while bits != 0 {
                add(&mut sum, &layer.weights[tap * PLANES + bits.trailing_zeros() as usize]);
                bits &= bits - 1;
            }
        }
        trunk[cell] = sum;
    }
}

#[inline(always)]
fn convolve<const TILE: usize>(
    layer: &Layer<CHANNELS>,
    frame: &Frame,
    input: &[Channels],
    output: &mut [Channels],
) {
    let cells = frame.stride + 1..frame.cells - frame.stride - WIDEST_TILE - 1;
    for first in cells.step_by(TILE) {
        let mut sums = [layer.bias; TILE];
        for (tap, weights) in layer.weights.as_chunks::<CHANNELS>().0.iter().enumerate() {
            let start = first + tap / 3 * frame.stride + tap % 3 - frame.stride - 1;
            let Some(points) = input[start..].first_chunk::<TILE>() else { continue };
            for (channel, weight) in weights.iter().enumerate() {
                for (sum, point) in sums.iter_mut().zip(points) {
                    add_scaled(sum, weight, point.0[channel]);
                }
            }
        }
        output[first..first + TILE].copy_from_slice(&sums);
    }
}

#[inline(always)]
fn pool(block: &Block, parts: &[u16], frame: &Frame, trunk: &mut [Channels]) {
    let count = parts.iter().max().map_or(0, |&last| usize::from(last) + 1);
    let mut sums = vec![Row([0.0; POOLED]); count];
    for (&cell, &part) in frame.places.iter().zip(parts) {
        add(&mut sums[usize::from(part)], &relu(&linear(&block.gather, &relu(&trunk[cell]).0)));
    }
    let mut messages = Vec::with_capacity(count);
    for Row(sum) in &mut sums {
        sum.iter_mut().for_each(|value| *value /= 2.0 + *value);
        messages.push(linear(&block.spread, sum));
    }
    for (&cell, &part) in frame.places.iter().zip(parts) {
        add(&mut trunk[cell], &messages[usize::from(part)]);
    }
}

#[inline(always)]
fn linear<const N: usize>(layer: &Layer<N>, input: &[f32]) -> Row<N> {
    let mut sum = layer.bias;
    for (weights, &value) in layer.weights.iter().zip(input) {
        add_scaled(&mut sum, weights, value);
    }
    sum
}

#[inline(always)]
fn add_scaled<const N: usize>(sum: &mut Row<N>, row: &Row<N>, factor: f32) {
    for index in 0..N {
        sum.0[index] += row.0[index] * factor;
    }
}

#[inline(always)]
fn add<const N: usize>(sum: &mut Row<N>, row: &Row<N>) {
    add_scaled(sum, row, 1.0);
}

#[inline(always)]
fn relu<const N: usize>(row: &Row<N>) -> Row<N> {
    let mut positive = *row;
    for value in &mut positive.0 {
        *value = if *value > 0.0 { *value } else { 0.0 };
    }
    positive
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::go::{Color, drawing};

    #[test]
    fn the_portable_code_gives_the_same_bits_as_the_vector_code() {
        let board = drawing::board(
            ". X O . O . .
             X X O O . X .
             . . X O O . .
             . X . X O . O",
        );
        let features = Features::of(&board, Color::White, None, false);
        let frame = Frame::new(board.size(), Symmetry::all()[3]);
        let bits =
            |logits: Vec<Logits>| logits.concat().into_iter().map(f32::to_bits).collect::<Vec<_>>();
        let portable = bits(forward::<1>(&features, &frame));
        assert_eq!(portable, bits(forward::<2>(&features, &frame)));
        assert_eq!(portable, bits(dispatch(&features, &frame)));
    }
}
