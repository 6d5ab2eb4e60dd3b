//! The convolution for x86 processors that add up two products of bytes at once.

use std::arch::x86_64::*;

use bytemuck::cast;

use crate::score::network::layout::{CHANNELS, Frame, QUADS, Quad, RUN};

/// As the kernel for AVX-512, but the registers hold only a third of the outputs of half a run.
#[target_feature(enable = "avx2")]
pub(super) fn convolve(
    filter: &[Quad],
    frame: &Frame,
    inputs: &[[u8; CHANNELS]],
    sums: &mut [[i32; CHANNELS]],
) {
    const CELLS: usize = RUN / 2;
    let (inputs, ones) = (inputs.as_flattened().as_chunks::<4>().0, _mm256_set1_epi16(1));
    for part in 0..CHANNELS / 16 {
        for first in frame.span.clone().step_by(CELLS) {
            let mut totals = [[_mm256_setzero_si256(); 2]; CELLS];
            for row in 0..3 {
                let left = first + row * frame.stride - frame.stride - 1;
                let inputs = &inputs[left * QUADS..][..(CELLS + 2) * QUADS];
                let filter = &filter[3 * row * QUADS..][..3 * QUADS];
                for quad in 0..3 * QUADS {
                    let weights: [__m256i; 2] = cast(filter[quad].0.as_chunks::<16>().0[part]);
                    for (cell, totals) in totals.iter_mut().enumerate() {
                        let values = _mm256_set1_epi32(cast(inputs[cell * QUADS + quad]));
                        for (total, weights) in totals.iter_mut().zip(weights) {
                            let pairs = _mm256_maddubs_epi16(values, weights);
                            *total = _mm256_add_epi32(*total, _mm256_madd_epi16(pairs, ones));
                        }
                    }
                }
            }
            for (sums, totals) in sums[first..][..CELLS].iter_mut().zip(totals) {
                sums.as_chunks_mut::<16>().0[part] = cast(totals);
            }
        }
    }
}
