//! Winograd's products for x86 processors with vectors of 256 bits.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::winograd::{AT_ONCE, PANELS, Tiles};
use crate::score::network::layout::CHANNELS;
use crate::score::network::weights::Panel;

/// Plain indices and no iterators, so that it is quick also in a build without LTO.
#[target_feature(enable = "avx2")]
#[allow(clippy::needless_range_loop)]
pub(super) fn multiply(filter: &[Panel; PANELS], inputs: &Tiles<i16>, products: &mut Tiles<i32>) {
    for part in 0..PANELS {
        let mut totals = [[_mm256_setzero_si256(); 2]; AT_ONCE];
        for pair in 0..CHANNELS / 2 {
            let [low, high]: [__m256i; 2] = cast(filter[part].0[pair]);
            for tile in 0..AT_ONCE {
                let (values, [a, b]) =
                    (_mm256_set1_epi32(cast(inputs[tile].as_chunks::<2>().0[pair])), totals[tile]);
                totals[tile] = [
                    _mm256_add_epi32(a, _mm256_madd_epi16(values, low)),
                    _mm256_add_epi32(b, _mm256_madd_epi16(values, high)),
                ];
            }
        }
        for tile in 0..AT_ONCE {
            products[tile].as_chunks_mut::<{ Panel::OUTPUTS }>().0[part] = cast(totals[tile]);
        }
    }
}
