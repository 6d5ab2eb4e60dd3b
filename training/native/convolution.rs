//! A 3x3 convolution in bytes, and its two gradients in bytes too. That trains about three times
//! as fast as PyTorch does on a processor, and on the very sums that `kifu` will make.

#[cfg(target_feature = "avx512vnni")]
use std::arch::x86_64::*;

use std::hash::{BuildHasher, RandomState};

use bytemuck::cast;

use crate::go::{Size, Symmetry};
use crate::score::network::layout::{CHANNELS, Frame, MOST_STEPS, QUADS, Quad};
use crate::score::network::steps::{Values, add_times, rounded};
use crate::{POINTS, SIDE};

/// By row and column, input and output.
pub type Filter = [[Values; CHANNELS]; 9];
pub type Bytes = [u8; CHANNELS];

/// A gradient has a sign and the kernel's inputs have none, so this byte stands for zero.
const ZERO: u8 = 128;
/// A filter's gradient takes four cells at once, this far apart.
const QUARTER: usize = 96;

/// A filter in whole steps of each output's scale.
pub struct Rounded {
    quads: Vec<Quad>,
    scales: Values,
    /// What each output adds up to where every input is `ZERO`.
    at_rest: [i32; CHANNELS],
}

impl Rounded {
    pub fn of(filter: &Filter) -> Rounded {
        let mut largest = [1e-12f32; CHANNELS];
        for weights in filter.as_flattened() {
            (0..CHANNELS).for_each(|to| largest[to] = largest[to].max(weights[to].abs()));
        }
        let (scales, mut at_rest) = (largest.map(|largest| largest / MOST_STEPS), [0; CHANNELS]);
        let mut quads = vec![Quad([[0; 4]; CHANNELS]); 9 * QUADS];
        for (index, weights) in filter.as_flattened().iter().enumerate() {
            let mut steps = [0; CHANNELS];
            for to in 0..CHANNELS {
                steps[to] = (rounded(weights[to] / scales[to] + f32::from(ZERO)) ^ ZERO) as i8;
                at_rest[to] += i32::from(ZERO) * i32::from(steps[to]);
            }
            (0..CHANNELS).for_each(|to| quads[index / 4].0[to][index % 4] = steps[to]);
        }
        Rounded { quads, scales, at_rest }
    }

    /// The filter that takes a gradient from the outputs back to the inputs.
    pub fn backwards(filter: &Filter) -> Rounded {
        let turned =
            |tap: usize| std::array::from_fn(|to| filter[8 - tap].map(|weights| weights[to]));
        Rounded::of(&std::array::from_fn(turned))
    }
}

/// Room for the work on one sample.
pub struct Workspace {
    frame: Frame,
    inputs: Vec<Bytes>,
    gradient: Vec<Bytes>,
    /// What one step of `gradient` is worth.
    gradient_step: f32,
    sums: Vec<[i32; CHANNELS]>,
    noise: [u32; CHANNELS],
}

impl Workspace {
    pub fn new() -> Workspace {
        let size = Size::new(SIDE as u8, SIDE as u8).expect("the full board is a size");
        let frame = Frame::new(size, Symmetry::Identity);
        assert_eq!(frame.span.len(), 4 * QUARTER);
        // The same noise in every step would add up, and push each filter steadily one way.
        let seeds = RandomState::new();
        Workspace {
            inputs: vec![[0; CHANNELS]; frame.cells],
            gradient: vec![[ZERO; CHANNELS]; frame.cells],
            gradient_step: 0.0,
            sums: vec![[0; CHANNELS]; frame.cells],
            noise: std::array::from_fn(|lane| seeds.hash_one(lane) as u32),
            frame,
        }
    }

    /// Off the board, they are zero.
    pub fn set_inputs(&mut self, on_board: &[bool; POINTS], input: impl Fn(usize) -> Bytes) {
        for (point, &cell) in self.frame.places.iter().enumerate() {
            self.inputs[cell] = if on_board[point] { input(point) } else { [0; CHANNELS] };
        }
    }

    pub fn input(&self, point: usize) -> &Bytes {
        &self.inputs[self.frame.places[point]]
    }

    /// Rounds up or down by chance, so that a faint gradient beside a strong one is not lost.
    pub fn set_gradient(&mut self, gradient: &[Values; POINTS]) {
        let mut largest = [1e-20f32; CHANNELS];
        for values in gradient {
            for (largest, value) in largest.iter_mut().zip(values) {
                *largest = if value.abs() > *largest { value.abs() } else { *largest };
            }
        }
        self.gradient_step = largest.into_iter().fold(0.0, f32::max) / (MOST_STEPS - 1.0);
        let (factor, mut noise) = (1.0 / self.gradient_step, self.noise);
        for (values, &cell) in gradient.iter().zip(&self.frame.places) {
            let mut steps = [0; CHANNELS];
            for channel in 0..CHANNELS {
                noise[channel] =
                    noise[channel].wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
                let nudge = noise[channel] as i32 as f32 / u32::MAX as f32;
                steps[channel] = rounded(values[channel] * factor + nudge + f32::from(ZERO));
            }
            self.gradient[cell] = steps;
        }
        self.noise = noise;
    }

    /// Each point's outputs, where one step of the inputs is worth `step`.
    pub fn forward(&mut self, filter: &Rounded, step: f32) -> impl Iterator<Item = Values> {
        convolve(&filter.quads, &self.frame, &self.inputs, &mut self.sums);
        self.outputs([0; CHANNELS], filter.scales.map(|scale| scale * step))
    }

    /// The gradient of each point's inputs.
    pub fn backward(&mut self, backwards: &Rounded) -> impl Iterator<Item = Values> {
        convolve(&backwards.quads, &self.frame, &self.gradient, &mut self.sums);
        self.outputs(backwards.at_rest, backwards.scales.map(|scale| scale * self.gradient_step))
    }

    fn outputs(&self, at_rest: [i32; CHANNELS], scales: Values) -> impl Iterator<Item = Values> {
        self.frame.places.iter().map(move |&cell| {
            let (sums, mut values) = (&self.sums[cell], scales);
            for channel in 0..CHANNELS {
                values[channel] *= (sums[channel] - at_rest[channel]) as f32;
            }
            values
        })
    }

    pub fn add_filter_gradient(&self, step: f32, total: &mut Filter) {
        let (start, stride) = (self.frame.span.start, self.frame.stride);
        let inputs = interleaved(&self.inputs, 2 * start + QUARTER, 0);
        let gradient = interleaved(&self.gradient[start..], QUARTER, ZERO);
        for (tap, total) in total.iter_mut().enumerate() {
            let inputs = &inputs[tap / 3 * stride + tap % 3..][..QUARTER];
            correlate(inputs, &gradient, step * self.gradient_step, total);
        }
    }
}

/// The same channel of four cells in one word.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Words([u32; CHANNELS]);

fn interleaved(cells: &[Bytes], count: usize, zero: u8) -> Vec<Words> {
    let word = |cell: usize| {
        let mut words = [u32::from_ne_bytes([zero; 4]); CHANNELS];
        for quarter in 0..4 {
            for (word, &byte) in words.iter_mut().zip(&cells[cell + quarter * QUARTER]) {
                *word ^= u32::from(byte) << (8 * quarter);
            }
        }
        Words(words)
    };
    (0..count).map(word).collect()
}

#[cfg(target_feature = "avx512vnni")]
fn convolve(filter: &[Quad], frame: &Frame, inputs: &[Bytes], sums: &mut [[i32; CHANNELS]]) {
    // SAFETY: `rebuild` compiles this for the processor that it runs on.
    unsafe { crate::score::network::kernel::avx512::convolve(filter, frame, inputs, sums) }
}

#[cfg(target_feature = "avx512vnni")]
fn correlate(inputs: &[Words], gradient: &[Words], scale: f32, total: &mut [Values; CHANNELS]) {
    const AT_ONCE: usize = 8;
    for (part, total) in total.as_chunks_mut::<AT_ONCE>().0.iter_mut().enumerate() {
        let mut sums: [[__m512i; CHANNELS / 16]; AT_ONCE] = bytemuck::Zeroable::zeroed();
        for (inputs, gradient) in inputs.iter().zip(gradient) {
            let gradient: [__m512i; CHANNELS / 16] = cast(gradient.0);
            for (sums, &four) in sums.iter_mut().zip(&inputs.0.as_chunks::<AT_ONCE>().0[part]) {
                for (sum, gradient) in sums.iter_mut().zip(gradient) {
                    // SAFETY: as for `convolve`.
                    *sum = unsafe {
                        _mm512_dpbusd_epi32(*sum, _mm512_set1_epi32(cast(four)), gradient)
                    };
                }
            }
        }
        for (total, sums) in total.iter_mut().zip(sums) {
            let sums: [i32; CHANNELS] = cast(sums);
            (0..CHANNELS).for_each(|to| total[to] += sums[to] as f32 * scale);
        }
    }
}

#[cfg(not(target_feature = "avx512vnni"))]
fn convolve(filter: &[Quad], frame: &Frame, inputs: &[Bytes], sums: &mut [[i32; CHANNELS]]) {
    for &cell in &frame.places {
        sums[cell] = [0; CHANNELS];
        for (tap, filter) in filter.chunks(QUADS).enumerate() {
            let inputs = &inputs[cell + tap / 3 * frame.stride + tap % 3 - frame.stride - 1];
            for (&four, Quad(weights)) in inputs.as_chunks().0.iter().zip(filter) {
                (0..CHANNELS).for_each(|to| sums[cell][to] += dot(four, weights[to]));
            }
        }
    }
}

#[cfg(not(target_feature = "avx512vnni"))]
fn correlate(inputs: &[Words], gradient: &[Words], scale: f32, total: &mut [Values; CHANNELS]) {
    for (from, total) in total.iter_mut().enumerate() {
        let mut sums = [0; CHANNELS];
        for (Words(inputs), Words(gradient)) in inputs.iter().zip(gradient) {
            (0..CHANNELS).for_each(|to| sums[to] += dot(cast(inputs[from]), cast(gradient[to])));
        }
        add_times(total, &sums.map(|sum| sum as f32), scale);
    }
}

#[cfg(not(target_feature = "avx512vnni"))]
fn dot(values: [u8; 4], weights: [i8; 4]) -> i32 {
    (0..4).map(|index| i32::from(values[index]) * i32::from(weights[index])).sum()
}
