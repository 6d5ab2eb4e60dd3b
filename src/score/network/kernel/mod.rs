//! The convolution, where nearly all the time goes, for each kind of processor.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;
mod winograd;
#[cfg(target_arch = "x86_64")]
mod x86;

use super::forward::{Task, forward};
use super::outputs::Outputs;
use crate::go::Grid;

/// `None` where the processor lacks the kernel's instructions.
type Kernel = fn(&Task<'_>) -> Option<Grid<Outputs>>;

/// The fastest comes first.
pub(super) const SPECIAL: &[Kernel] = &[
    #[cfg(target_arch = "x86_64")]
    x86::run_avx512,
    #[cfg(target_arch = "x86_64")]
    x86::run_avx2,
];

pub(super) fn run_portable(task: &Task<'_>) -> Grid<Outputs> {
    let mut tiling = winograd::Tiling::of(&task.frame);
    forward(task, |layer, frame, steps, sums| {
        tiling.convolve(layer, frame, steps, sums, portable::multiply)
    })
}

pub(super) fn run_fastest(task: &Task<'_>) -> Grid<Outputs> {
    SPECIAL.iter().find_map(|run| run(task)).unwrap_or_else(|| run_portable(task))
}
