//! The convolution for ARM, WebAssembly and older x86, by Winograd's method: a tile of 2x2 points
//! takes 16 products in place of 36. In whole numbers the method is exact.

use std::array::from_fn;

use bytemuck::{cast, cast_mut, cast_ref};
use wide::{i16x8, i32x4};

use crate::score::network::layout::{CHANNELS, Frame, QUADS};
use crate::score::network::weights::{Convolution, Pair};

const PAIRS: usize = CHANNELS / 2;
/// The sums of so many tiles and vectors of outputs fit in sixteen registers, with their factors.
const TILES: usize = 2;
const VECTORS: usize = 3;

type Square<T, const N: usize> = [[T; N]; N];
type Inputs = [i16x8; CHANNELS / 8];
type Sums = [i32x4; CHANNELS / 4];

pub(super) fn convolve(
    layer: &Convolution,
    frame: &Frame,
    inputs: &[[u8; CHANNELS]],
    sums: &mut [[i32; CHANNELS]],
) {
    let (filter, stride) = (layer.for_tiles.get_or_init(|| spread_filter(layer)), frame.stride);
    let mut inputs: Vec<Inputs> = inputs.iter().map(|cell| cast(cell.map(i16::from))).collect();
    // On a board with an odd side, the last tiles reach past the border.
    inputs.resize(inputs.len() + stride + 1, Inputs::default());
    let is_corner = |cell: &usize| (cell / stride) % 2 == 1 && (cell % stride) % 2 == 1;
    let corners: Vec<_> = frame.places.iter().copied().filter(is_corner).collect();
    let mut spread = [[Inputs::default(); TILES]; 16];
    let mut products = [[Sums::default(); TILES]; 16];
    for corners in corners.chunks(TILES) {
        for (tile, corner) in corners.iter().enumerate() {
            let rows: [&[Inputs]; 4] =
                from_fn(|y| &inputs[corner + y * stride - stride - 1..][..4]);
            for vector in 0..CHANNELS / 8 {
                let square = from_fn(|y| from_fn(|x| rows[y][x][vector]));
                let square = both_ways(square, |[a, b, c, d]| [a - c, b + c, c - b, b - d]);
                for (spread, &values) in spread.iter_mut().zip(square.as_flattened()) {
                    spread[tile][vector] = values;
                }
            }
        }
        for (place, filter) in filter.as_chunks().0.iter().enumerate() {
            multiply(filter, &spread[place], &mut products[place]);
        }
        for (tile, corner) in corners.iter().enumerate() {
            let gather =
                |vector: usize| from_fn(|y| from_fn(|x| products[4 * y + x][tile][vector]));
            for vector in 0..CHANNELS / 4 {
                let square = both_ways(gather(vector), |[a, b, c, d]| [a + b + c, b - c - d]);
                for (step, &sum) in [0, 1, stride, stride + 1].iter().zip(square.as_flattened()) {
                    cast_mut::<_, [[i32; 4]; CHANNELS / 4]>(&mut sums[corner + step])[vector] =
                        cast(sum >> 2);
                }
            }
        }
    }
}

#[inline(always)]
fn multiply(filter: &[Pair; PAIRS], inputs: &[Inputs; TILES], products: &mut [Sums; TILES]) {
    let inputs: &[[i32; PAIRS]; TILES] = cast_ref(inputs);
    for first in (0..CHANNELS / 4).step_by(VECTORS) {
        let mut totals = [[i32x4::ZERO; VECTORS]; TILES];
        for (pair, weights) in filter.iter().enumerate() {
            let weights = &weights.as_chunks::<4>().0[first..][..VECTORS];
            for (totals, inputs) in totals.iter_mut().zip(inputs) {
                let values: i16x8 = cast(i32x4::splat(inputs[pair]));
                for (total, &weights) in totals.iter_mut().zip(weights) {
                    *total += values.dot(cast(weights));
                }
            }
        }
        for (products, totals) in products.iter_mut().zip(totals) {
            products[first..][..VECTORS].copy_from_slice(&totals);
        }
    }
}

/// By place in the tile and pair of inputs. It is four times too large, so that it stays whole.
fn spread_filter(layer: &Convolution) -> Vec<Pair> {
    let mut filter = vec![[[0; 2]; CHANNELS]; 16 * PAIRS];
    for (input, output) in (0..CHANNELS * CHANNELS).map(|at| (at / CHANNELS, at % CHANNELS)) {
        let weight = |tap: usize| layer.quads[tap * QUADS + input / 4].0[output][input % 4];
        let square = from_fn(|y| from_fn(|x| i16::from(weight(3 * y + x))));
        let square = both_ways(square, |[a, b, c]| [2 * a, a + b + c, a - b + c, 2 * c]);
        for (place, &weight) in square.as_flattened().iter().enumerate() {
            filter[place * PAIRS + input / 2][output][input % 2] = weight;
        }
    }
    filter
}

/// Changes each row, and then each column. The result is transposed.
#[inline(always)]
fn both_ways<T: Copy, const N: usize, const M: usize>(
    square: Square<T, N>,
    change: impl Fn([T; N]) -> [T; M],
) -> Square<T, M> {
    let rows: [[T; M]; N] = from_fn(|y| change(square[y]));
    from_fn(|x| change(from_fn(|y| rows[y][x])))
}
