//! The convolution for x86 processors that add up four products of bytes at once.

use std::arch::x86_64::*;

use bytemuck::cast;

use crate::score::network::layout::{CHANNELS, Frame, QUADS, Quad, RUN};

/// The sums of a run of cells stay in registers, and the inputs of the three cells under one row
/// of the filter lie together.
#[target_feature(enable = "avx512bw,avx512vnni")]
pub fn convolve(
    filter: &[Quad],
    frame: &Frame,
    inputs: &[[u8; CHANNELS]],
    sums: &mut [[i32; CHANNELS]],
) {
    const VECTORS: usize = CHANNELS / 16;
    let inputs = inputs.as_flattened().as_chunks::<4>().0;
    for first in frame.span.clone().step_by(RUN) {
        let mut totals = [[_mm512_setzero_si512(); VECTORS]; RUN];
        for row in 0..3 {
            let left = first + row * frame.stride - frame.stride - 1;
            let inputs = &inputs[left * QUADS..][..(RUN + 2) * QUADS];
            let filter = &filter[3 * row * QUADS..][..3 * QUADS];
            for quad in 0..3 * QUADS {
                let weights: [__m512i; VECTORS] = cast(filter[quad].0);
                for (cell, totals) in totals.iter_mut().enumerate() {
                    let values = _mm512_set1_epi32(cast(inputs[cell * QUADS + quad]));
                    for (total, weights) in totals.iter_mut().zip(weights) {
                        *total = _mm512_dpbusd_epi32(*total, values, weights);
                    }
                }
            }
        }
        for (sums, totals) in sums[first..][..RUN].iter_mut().zip(totals) {
            *sums = cast(totals);
        }
    }
}
