//! Batch normalisation over the points that are on a board, with the clipping that follows it.

use crate::score::network::layout::{CHANNELS, MOST_STEPS, STEPS_A_UNIT};
use crate::score::network::steps::{Activation, Values, add_times};
use crate::{Batch, POINTS};

const EPSILON: f32 = 1e-5;

/// What is learned, or the gradient of it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Affine {
    scales: Values,
    shifts: Values,
}

/// What all layers know of a batch.
#[repr(C)]
pub struct Boards {
    pub on_board: Batch<bool>,
    /// Whether the moments are given, as they are in `kifu`, and not those of the batch.
    is_frozen: bool,
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Moments {
    means: Values,
    variances: Values,
}

impl Moments {
    pub fn measure(&mut self, batch: &Batch<Values>, boards: &Boards) {
        let Boards { on_board, is_frozen: false } = boards else { return };
        let (mut sums, mut squares) = ([0.0; CHANNELS], [0.0; CHANNELS]);
        for (values, &is_on_board) in batch.as_flattened().iter().zip(on_board.as_flattened()) {
            if is_on_board {
                for channel in 0..CHANNELS {
                    sums[channel] += values[channel];
                    squares[channel] += values[channel] * values[channel];
                }
            }
        }
        let points = points_on(on_board);
        let means = sums.map(|sum| sum / points);
        let variances =
            std::array::from_fn(|c| (squares[c] / points - means[c] * means[c]).max(0.0));
        *self = Moments { means, variances };
    }
}

fn points_on(on_board: &Batch<bool>) -> f32 {
    on_board.as_flattened().iter().filter(|&&is_on_board| is_on_board).count() as f32
}

/// One layer's normalisation in one step.
pub struct Normalisation {
    pub activation: Activation,
    means: Values,
    /// One over each channel's standard deviation.
    factors: Values,
    /// How much one point counts in the moments.
    share: f32,
    /// Summed over the samples that `through_clipping` has seen.
    pub gradient: Affine,
}

impl Normalisation {
    pub fn new(affine: &Affine, moments: &Moments, boards: &Boards) -> Normalisation {
        let (means, factors) =
            (moments.means, moments.variances.map(|v| 1.0 / (v + EPSILON).sqrt()));
        let scales: Values = std::array::from_fn(|c| affine.scales[c] * factors[c] * STEPS_A_UNIT);
        let shifts =
            std::array::from_fn(|c| affine.shifts[c] * STEPS_A_UNIT - means[c] * scales[c]);
        let gradient = Affine { scales: [0.0; CHANNELS], shifts: [0.0; CHANNELS] };
        let share = if boards.is_frozen { 0.0 } else { 1.0 / points_on(&boards.on_board) };
        Normalisation { activation: Activation { scales, shifts }, means, factors, share, gradient }
    }

    /// The first half of the way back, which every sample must have gone before the second.
    pub fn through_clipping(
        &mut self,
        inputs: &[Values; POINTS],
        on_board: &[bool; POINTS],
        gradient: &mut [Values; POINTS],
    ) {
        let (Activation { scales, shifts }, mut total) = (self.activation, self.gradient);
        for ((inputs, &is_on_board), gradient) in inputs.iter().zip(on_board).zip(gradient) {
            let most = if is_on_board { MOST_STEPS } else { 0.0 };
            for c in 0..CHANNELS {
                let steps = inputs[c] * scales[c] + shifts[c];
                gradient[c] = if (steps > 0.0) & (steps < most) { gradient[c] } else { 0.0 };
                total.shifts[c] += gradient[c];
                total.scales[c] += gradient[c] * (inputs[c] - self.means[c]) * self.factors[c];
            }
        }
        self.gradient = total;
    }

    pub fn through_moments(
        &self,
        inputs: &[Values; POINTS],
        on_board: &[bool; POINTS],
        gradient: &mut [Values; POINTS],
    ) {
        let scales = self.activation.scales.map(|scale| scale / STEPS_A_UNIT);
        let levels = self.gradient.shifts.map(|sum| sum * self.share);
        let slopes: Values =
            std::array::from_fn(|c| self.gradient.scales[c] * self.factors[c] * self.share);
        for ((inputs, &is_on_board), gradient) in inputs.iter().zip(on_board).zip(gradient) {
            if is_on_board {
                for c in 0..CHANNELS {
                    gradient[c] -= levels[c] + slopes[c] * (inputs[c] - self.means[c]);
                    gradient[c] *= scales[c];
                }
            }
        }
    }
}

/// The activation before a head. `moments` is set, for the way back.
#[unsafe(no_mangle)]
pub extern "C" fn activation_forward(
    affine: &Affine,
    boards: &Boards,
    inputs: &Batch<Values>,
    moments: &mut Moments,
    outputs: &mut Batch<Values>,
) {
    moments.measure(inputs, boards);
    let activation = Normalisation::new(affine, moments, boards).activation;
    for (outputs, inputs) in outputs.as_flattened_mut().iter_mut().zip(inputs.as_flattened()) {
        for (output, steps) in outputs.iter_mut().zip(activation.steps(inputs)) {
            *output = f32::from(steps) / STEPS_A_UNIT;
        }
    }
}

/// Turns the gradient of the outputs into that of the inputs.
#[unsafe(no_mangle)]
pub extern "C" fn activation_backward(
    affine: &Affine,
    boards: &Boards,
    inputs: &Batch<Values>,
    moments: &Moments,
    gradient: &mut Batch<Values>,
    total: &mut Affine,
) {
    let mut normalisation = Normalisation::new(affine, moments, boards);
    for (sample, gradient) in gradient.iter_mut().enumerate() {
        normalisation.through_clipping(&inputs[sample], &boards.on_board[sample], gradient);
    }
    for (sample, gradient) in gradient.iter_mut().enumerate() {
        normalisation.through_moments(&inputs[sample], &boards.on_board[sample], gradient);
    }
    *total = normalisation.gradient;
}
