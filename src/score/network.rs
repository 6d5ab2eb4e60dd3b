//! A small residual network, as `training/network.py` defines it.
//!
//! Every instruction set gives the same bits. Each sum is taken in one fixed order, and the factors
//! of a convolution are so short that their products are exact, fused with the addition or not.

use std::sync::LazyLock;

use multiversion::multiversion;
use multiversion::target::target_cfg_f;

use super::features::{Features, PLANES};
use crate::go::{Grid, Point, Size, Symmetry};

const CHANNELS: usize = 48;
const POOLED: usize = 16;
const BLOCKS: usize = 5;
const OUTPUTS: usize = 4;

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

/// Anything smaller counts as zero, so that no product underflows.
const NEGLIGIBLE: f32 = 1e-9;

/// Rounds to 12 significant bits. The product of two such numbers fits the 24 of an `f32`.
#[inline(always)]
fn shortened(value: f32) -> f32 {
    f32::from_bits((value.to_bits() + 0x800) & !0xFFF)
}

fn weight(value: f32) -> f32 {
    if value.abs() > NEGLIGIBLE { shortened(value) } else { 0.0 }
}

static NETWORK: LazyLock<Network> = LazyLock::new(|| {
    fn layer<const N: usize>(numbers: &mut impl Iterator<Item = f32>, inputs: usize) -> Layer<N> {
        let mut row = || Row([(); N].map(|()| numbers.next().map_or(0.0, weight)));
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
    is_on_board: Vec<bool>,
}

impl Frame {
    fn new(size: Size, symmetry: Symmetry) -> Frame {
        let turned = symmetry.size(size);
        let stride = usize::from(turned.width()) + 1;
        let cell = |Point { x, y }| (usize::from(y) + 1) * stride + usize::from(x) + 1;
        let places: Vec<_> = size.points().map(|point| cell(symmetry.apply(size, point))).collect();
        let cells = (usize::from(turned.height()) + 2) * stride + 1;
        let mut is_on_board = vec![false; cells];
        places.iter().for_each(|&cell| is_on_board[cell] = true);
        Frame { stride, cells, places, is_on_board }
    }
}

/// The network's logits for each point, with the board shown to it under a symmetry.
pub(super) fn evaluate(features: &Features, symmetry: Symmetry) -> Grid<Logits> {
    let size = features.planes.size();
    let mut logits = dispatch(features, &Frame::new(size, symmetry)).into_iter();
    Grid::from_fn(size, |_| logits.next().unwrap_or_default())
}

#[multiversion(targets("x86_64+avx512f+fma", "x86_64+avx2+fma+bmi1"))]
fn dispatch(features: &Features, frame: &Frame) -> Vec<Logits> {
    const FUSED: bool = target_cfg_f!(any(target_feature = "fma", target_arch = "aarch64"));
    forward::<FUSED>(features, frame)
}

/// The inputs of a layer that are not zero. After a ReLU those are about a quarter.
struct Active {
    /// The cell times the inputs a cell, plus the input; and its value.
    inputs: Vec<(u32, f32)>,
    /// Where each cell's inputs begin.
    starts: Vec<usize>,
    inputs_a_cell: usize,
}

impl Active {
    #[inline(always)]
    fn gather<const N: usize>(&mut self, frame: &Frame, rows: &[Row<N>]) {
        let mut end = 0;
        for (cell, Row(row)) in rows.iter().enumerate() {
            self.starts[cell] = end;
            let mut bits = 0u64;
            for (input, &value) in row.iter().enumerate() {
                bits |= u64::from(value > NEGLIGIBLE) << input;
            }
            bits = if frame.is_on_board[cell] { bits } else { 0 };
            while bits != 0 {
                let input = bits.trailing_zeros() as usize;
                self.inputs[end] = ((cell * N + input) as u32, shortened(row[input]));
                (end, bits) = (end + 1, bits & (bits - 1));
            }
        }
        (self.starts[frame.cells], self.inputs_a_cell) = (end, N);
    }
}

#[inline(always)]
fn forward<const FUSED: bool>(features: &Features, frame: &Frame) -> Vec<Logits> {
    let network = &*NETWORK;
    let mut planes = vec![Row([0.0; PLANES]); frame.cells];
    for (&cell, &bits) in frame.places.iter().zip(features.planes.values()) {
        planes[cell] = Row(std::array::from_fn(|plane| (bits >> plane & 1) as f32));
    }
    let (inputs, starts) = (vec![(0, 0.0); frame.cells * CHANNELS], vec![0; frame.cells + 1]);
    let mut active = Active { inputs, starts, inputs_a_cell: 0 };
    let mut trunk = vec![Row([0.0; CHANNELS]); frame.cells];
    let mut inner = trunk.clone();
    active.gather(frame, &planes);
    convolve::<FUSED>(&network.stem, frame, &active, &mut trunk);
    for (index, block) in network.blocks.iter().enumerate() {
        active.gather(frame, &trunk);
        inner.fill(Row([0.0; CHANNELS]));
        convolve::<FUSED>(&block.first, frame, &active, &mut inner);
        active.gather(frame, &inner);
        convolve::<FUSED>(&block.second, frame, &active, &mut trunk);
        pool(block, features.pools[index % 2].values(), frame, &mut trunk);
    }
    let mut logits = Vec::with_capacity(frame.places.len());
    for &cell in &frame.places {
        logits.push(linear(&network.head, &relu(&trunk[cell]).0).0);
    }
    logits
}

/// Adds a 3x3 convolution to `output`. It goes by rows of the filter, since the weights of one
/// row fit in the first-level cache and the inputs of its three cells lie together.
#[inline(always)]
fn convolve<const FUSED: bool>(
    layer: &Layer<CHANNELS>,
    frame: &Frame,
    active: &Active,
    output: &mut [Channels],
) {
    for (row, weights) in layer.weights.chunks(3 * active.inputs_a_cell).enumerate() {
        for &cell in &frame.places {
            let left = cell + row * frame.stride - frame.stride - 1;
            let mut sum = output[cell];
            for &(input, value) in &active.inputs[active.starts[left]..active.starts[left + 3]] {
                let row = &weights[input as usize - left * active.inputs_a_cell];
                if FUSED {
                    for index in 0..CHANNELS {
                        sum.0[index] = row.0[index].mul_add(value, sum.0[index]);
                    }
                } else {
                    add_scaled(&mut sum, row, value);
                }
            }
            output[cell] = sum;
        }
    }
    for &cell in &frame.places {
        add(&mut output[cell], &layer.bias);
    }
}

#[inline(always)]
fn pool(block: &Block, parts: &[u16], frame: &Frame, trunk: &mut [Channels]) {
    let count = parts.iter().max().map_or(0, |&last| usize::from(last) + 1);
    let mut sums = vec![(Row([0.0; POOLED]), 0.0); count];
    for (&cell, &part) in frame.places.iter().zip(parts) {
        let (sum, points) = &mut sums[usize::from(part)];
        add(sum, &relu(&linear(&block.gather, &relu(&trunk[cell]).0)));
        *points += 1.0;
    }
    let mut messages = Vec::with_capacity(count);
    for (Row(sum), points) in &mut sums {
        let (means, counts) = sum.split_at_mut(POOLED / 2);
        means.iter_mut().for_each(|value| *value /= *points);
        counts.iter_mut().for_each(|value| *value /= 2.0 + *value);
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
        assert_eq!(bits(forward::<false>(&features, &frame)), bits(dispatch(&features, &frame)));
        assert_eq!(
            bits(forward::<false>(&features, &frame)),
            bits(forward::<true>(&features, &frame))
        );
    }
}
