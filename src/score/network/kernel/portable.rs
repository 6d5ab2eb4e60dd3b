//! Winograd's products for ARM, WebAssembly and older x86.

use bytemuck::cast;
use wide::{i16x8, i32x4};

use super::winograd::{AT_ONCE, PANELS, Tiles};
use crate::score::network::weights::Panel;

/// As for AVX2, but the registers hold only half a panel.
pub(super) fn multiply(filter: &[Panel; PANELS], inputs: &Tiles<i16>, products: &mut Tiles<i32>) {
    const HALF: usize = Panel::OUTPUTS / 2;
    for half in 0..2 * PANELS {
        let mut totals = [[i32x4::ZERO; 2]; AT_ONCE];
        for (pair, weights) in filter[half / 2].0.iter().enumerate() {
            let weights: [i16x8; 2] = cast(weights.as_chunks::<HALF>().0[half % 2]);
            for (totals, inputs) in totals.iter_mut().zip(inputs) {
                let values: i16x8 = cast(i32x4::splat(cast(inputs.as_chunks::<2>().0[pair])));
                for (total, weights) in totals.iter_mut().zip(weights) {
                    *total += values.dot(weights);
                }
            }
        }
        for (products, totals) in products.iter_mut().zip(totals) {
            products.as_chunks_mut::<HALF>().0[half] = cast(totals);
        }
    }
}
