//! The convolution by Winograd's method: a tile of 4x4 points takes 36 products in place of 144.
//! In whole numbers the method is exact. It is inlined, so that it is compiled for the same
//! instructions as each kernel.

use std::array::from_fn;
use std::num::Wrapping;

use bytemuck::Zeroable;

use crate::score::network::layout::{CHANNELS, Frame, QUADS, TILE};
use crate::score::network::weights::{Convolution, Panel};

/// A tile and the points around it.
const REACH: usize = TILE + 2;
const PLACES: usize = REACH * REACH;
/// So many tiles are multiplied at once. They span a 19x19 board, and their sums fit in registers.
pub(super) const AT_ONCE: usize = 5;
pub(super) const PANELS: usize = CHANNELS / Panel::OUTPUTS;

/// For one place, the channels of each tile.
pub(super) type Tiles<T> = [[T; CHANNELS]; AT_ONCE];

type Rows<T, const N: usize> = [[[Wrapping<T>; CHANNELS]; REACH]; N];

/// A board cut into tiles, with room to work on them.
#[repr(C, align(64))]
pub(super) struct Tiling {
    spread: [Tiles<i16>; PLACES],
    products: [Tiles<i32>; PLACES],
    /// One tile, spread or gathered in one direction only.
    half_spread: Rows<i16, REACH>,
    half_gathered: Rows<i32, TILE>,
    /// Each row from the right, so that the sums that a tile writes past the border land on points
    /// that are still to come.
    corners: Vec<(usize, usize)>,
}

impl Tiling {
    #[inline(always)]
    pub fn of(frame: &Frame) -> Tiling {
        let columns = || (0..frame.stride - 1).step_by(TILE).rev();
        let rows = (0..frame.height()).step_by(TILE);
        let corners = rows.flat_map(|y| columns().map(move |x| (x, y))).collect();
        let (spread, products) = (Zeroable::zeroed(), Zeroable::zeroed());
        let (half_spread, half_gathered) = (Zeroable::zeroed(), Zeroable::zeroed());
        Tiling { spread, products, half_spread, half_gathered, corners }
    }

    /// `multiply` takes the inputs at one place of each tile through that place's weights.
    #[inline(always)]
    pub fn convolve(
        &mut self,
        layer: &Convolution,
        frame: &Frame,
        inputs: &[[u8; CHANNELS]],
        sums: &mut [[i32; CHANNELS]],
        multiply: impl Fn(&[Panel; PANELS], &Tiles<i16>, &mut Tiles<i32>),
    ) {
        let filter = layer.for_tiles.get_or_init(|| spread_filter(layer)).as_chunks().0;
        let (stride, height) = (frame.stride, frame.height());
        for corners in self.corners.chunks(AT_ONCE) {
            for (tile, &(x, y)) in corners.iter().enumerate() {
                let inputs = &inputs[y * stride + x..];
                spread_tile(inputs, stride, &mut self.half_spread, &mut self.spread, tile);
            }
            // The last row of places serves only a tile's last row, which 19x19 ends without.
            let rows = if corners[0].1 + TILE > height { REACH - 1 } else { REACH };
            for (place, filter) in filter.iter().enumerate() {
                if place % REACH < rows {
                    multiply(filter, &self.spread[place], &mut self.products[place]);
                }
            }
            for (tile, &(x, y)) in corners.iter().enumerate() {
                gather_columns(&self.products, tile, &mut self.half_gathered);
                for row in 0..TILE.min(height - y) {
                    let sums = sums[(y + row + 1) * stride + x + 1..].as_chunks_mut().0;
                    gather_row(&self.half_gathered[row], &mut sums[0]);
                }
            }
        }
    }
}

/// What a tile reads past the border reaches only its sums that are off the board.
#[inline(always)]
fn spread_tile(
    inputs: &[[u8; CHANNELS]],
    stride: usize,
    rows: &mut Rows<i16, REACH>,
    spread: &mut [Tiles<i16>; PLACES],
    tile: usize,
) {
    for (y, row) in rows.iter_mut().enumerate() {
        let cells: &[_; REACH] = &inputs[y * stride..].as_chunks().0[0];
        for channel in 0..CHANNELS {
            let line = spread_line(line_of(|x| Wrapping(cells[x][channel].into())));
            (0..REACH).for_each(|x| row[x][channel] = line[x]);
        }
    }
    for (x, spread) in spread.as_chunks_mut::<REACH>().0.iter_mut().enumerate() {
        for channel in 0..CHANNELS {
            let line = spread_line(line_of(|y| rows[y][x][channel]));
            (0..REACH).for_each(|y| spread[y][tile][channel] = line[y].0);
        }
    }
}

#[inline(always)]
fn gather_columns(products: &[Tiles<i32>; PLACES], tile: usize, rows: &mut Rows<i32, TILE>) {
    for (x, column) in products.as_chunks::<REACH>().0.iter().enumerate() {
        for channel in 0..CHANNELS {
            let line = gather_line(line_of(|y| Wrapping(column[y][tile][channel])));
            (0..TILE).for_each(|y| rows[y][x][channel] = line[y]);
        }
    }
}

#[inline(always)]
fn gather_row(row: &[[Wrapping<i32>; CHANNELS]; REACH], sums: &mut [[i32; CHANNELS]; TILE]) {
    for channel in 0..CHANNELS {
        let line = gather_line(line_of(|x| row[x][channel]));
        (0..TILE).for_each(|x| sums[x][channel] = unscaled(line[x]));
    }
}

/// Unlike `from_fn`, it is inlined also in a build without LTO.
#[inline(always)]
fn line_of<T>(at: impl Fn(usize) -> T) -> [T; REACH] {
    [at(0), at(1), at(2), at(3), at(4), at(5)]
}

/// Nothing wraps here, but a check for that would keep a test build from using vectors.
#[inline(always)]
fn spread_line([a, b, c, d, e, f]: [Wrapping<i16>; REACH]) -> [Wrapping<i16>; REACH] {
    let (even, odd, near, far) = (e - (c << 2), d - (b << 2), e - c, (d - b) << 1);
    [((a - c) << 2) + near, even + odd, even - odd, near + far, near - far, f - d - (far << 1)]
}

#[inline(always)]
fn gather_line([a, b, c, d, e, f]: [Wrapping<i32>; REACH]) -> [Wrapping<i32>; TILE] {
    let (even, odd, wide_even, wide_odd) = (b + c, b - c, d + e, (d - e) << 1);
    let last = odd + (wide_odd << 2) + (f << 1);
    [a + even + wide_even, odd + wide_odd, even + (wide_even << 2), last]
}

/// The method's fractions are made whole by a factor of 24. The last weight gets half of it here,
/// so that it fits in 16 bits, and the rest in `gather_line`.
fn filter_line([a, b, c]: [i16; 3]) -> [i16; REACH] {
    [6 * a, -4 * (a + b + c), -4 * (a - b + c), a + 2 * b + 4 * c, a - 2 * b + 4 * c, 12 * c]
}

/// Divides by 24 x 24, which is 9 x 64. The sum may have wrapped round, but the quotient has only
/// 24 bits, and multiplying by the inverse of 9 keeps the lowest 32 exact.
#[inline(always)]
fn unscaled(sum: Wrapping<i32>) -> i32 {
    const INVERSE_OF_NINE: i32 = 0x38E3_8E39;
    sum.0.wrapping_mul(INVERSE_OF_NINE) >> 6
}

/// The panels of each place in turn.
fn spread_filter(layer: &Convolution) -> Vec<Panel> {
    let mut filter = vec![Panel([[[0; 2]; _]; _]); PLACES * PANELS];
    for (input, output) in (0..CHANNELS * CHANNELS).map(|at| (at / CHANNELS, at % CHANNELS)) {
        let weight = |tap: usize| layer.quads[tap * QUADS + input / 4].0[output][input % 4];
        let rows: [_; 3] = from_fn(|y| filter_line(from_fn(|x| weight(3 * y + x).into())));
        let square: [_; REACH] = from_fn(|x| filter_line(rows.map(|row| row[x])));
        for (place, &weight) in square.as_flattened().iter().enumerate() {
            let Panel(panel) = &mut filter[place * PANELS + output / Panel::OUTPUTS];
            panel[input / 2][output % Panel::OUTPUTS][input % 2] = weight;
        }
    }
    filter
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::super::portable::multiply;
    use super::*;
    use crate::go::{Size, Symmetry};
    use crate::score::network::layout::Quad;

    /// Each weight and each input is made from its number.
    fn agrees_with_plain_sums(
        size: Size,
        weight: impl Fn(usize) -> i8,
        input: impl Fn(usize) -> u8,
    ) {
        let quad =
            |at| Quad(from_fn(|output| from_fn(|i| weight(4 * (at * CHANNELS + output) + i))));
        let quads = (0..9 * QUADS).map(quad).collect();
        let layer = Convolution { quads, scales: [1.0; _], for_tiles: Default::default() };
        let frame = Frame::new(size, Symmetry::Identity);
        let (mut inputs, mut sums) = (vec![[0; _]; frame.cells], vec![[0; _]; frame.cells]);
        for &cell in &frame.places {
            inputs[cell] = from_fn(|channel| input(cell * CHANNELS + channel));
        }
        Tiling::of(&frame).convolve(&layer, &frame, &inputs, &mut sums, multiply);
        for &cell in &frame.places {
            let product = |output: usize, (tap, channel): (usize, usize)| {
                let near = cell + tap / 3 * frame.stride + tap % 3 - frame.stride - 1;
                let weight = layer.quads[tap * QUADS + channel / 4].0[output][channel % 4];
                i32::from(weight) * i32::from(inputs[near][channel])
            };
            let terms = || (0..9 * CHANNELS).map(|at| (at / CHANNELS, at % CHANNELS));
            let plain = from_fn(|output| terms().map(|term| product(output, term)).sum::<i32>());
            assert_eq!(sums[cell], plain, "{size}, cell {cell}");
        }
    }

    #[test]
    fn the_largest_sums_are_exact() {
        for weight in [i8::MIN, i8::MAX] {
            agrees_with_plain_sums(Size::new(6, 6).unwrap(), |_| weight, |_| 127);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 24,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn any_board_gives_the_plain_sums(
            (width, height) in (1..12u8, 1..12u8),
            weights in prop::collection::vec(any::<i8>(), 211),
            inputs in prop::collection::vec(0..=127u8, 101),
        ) {
            let size = Size::new(width, height).unwrap();
            agrees_with_plain_sums(size, |at| weights[at % 211], |at| inputs[at % 101]);
        }
    }
}
