//! Winograd's products for x86 processors with vectors of 256 bits.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::winograd::{AT_ONCE, PANELS, Tiles};
use crate::score::network::weights::Panel;

#[target_feature(enable = "avx2")]
pub(super) fn multiply(filter: &[Panel; PANELS], inputs: &Tiles<i16>, products: &mut Tiles<i32>) {
    for (part, Panel(panel)) in filter.iter().enumerate() {
        let mut totals = [[_mm256_setzero_si256(); 2]; AT_ONCE];
        for (pair, &weights) in panel.iter().enumerate() {
            let weights: [__m256i; 2] = cast(weights);
            for (totals, inputs) in totals.iter_mut().zip(inputs) {
                let values = _mm256_set1_epi32(cast(inputs.as_chunks::<2>().0[pair]));
                for (total, weights) in totals.iter_mut().zip(weights) {
                    *total = _mm256_add_epi32(*total, _mm256_madd_epi16(values, weights));
                }
            }
        }
        for (products, totals) in products.iter_mut().zip(totals) {
            products.as_chunks_mut::<{ Panel::OUTPUTS }>().0[part] = cast(totals);
        }
    }
}
