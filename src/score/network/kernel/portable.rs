//! The convolution for ARM, WebAssembly and older x86. It passes over the inputs that are zero, as
//! many are.

use bytemuck::cast;
use wide::{i16x8, i32x4};

use crate::score::network::layout::{CHANNELS, Frame};
use crate::score::network::weights::Convolution;

const PAIRS: usize = CHANNELS / 2;

pub(super) fn convolve(
    layer: &Convolution,
    frame: &Frame,
    inputs: &[[u8; CHANNELS]],
    sums: &mut [[i32; CHANNELS]],
) {
    // The place and the two values of each pair that is not zero, and where each cell's begin.
    let (mut active, mut starts, mut end) = (vec![(0, 0); inputs.len() * PAIRS + 1], vec![0], 0);
    for (cell, inputs) in inputs.iter().enumerate() {
        for (index, &[first, second]) in inputs.as_chunks().0.iter().enumerate() {
            let values = cast::<[i16; 2], i32>([first.into(), second.into()]);
            active[end] = ((cell * PAIRS + index) as u32, values);
            end += usize::from(values != 0);
        }
        starts.push(end);
    }
    for &cell in &frame.places {
        let mut totals = [i32x4::ZERO; CHANNELS / 4];
        for (row, weights) in layer.pairs().chunks_exact(3 * PAIRS).enumerate() {
            let left = cell + row * frame.stride - frame.stride - 1;
            for &(place, values) in &active[starts[left]..starts[left + 3]] {
                let weights = weights[place as usize - left * PAIRS].as_chunks::<4>().0;
                let values: i16x8 = cast(i32x4::splat(values));
                for (total, &weights) in totals.iter_mut().zip(weights) {
                    *total += values.dot(cast(weights));
                }
            }
        }
        sums[cell] = cast(totals);
    }
}
