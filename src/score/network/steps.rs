//! The steps between convolutions. They are inlined so that they are compiled for the same
//! instructions as each kernel.

use super::layout::{CHANNELS, MOST_STEPS, POOLED, STEPS_A_UNIT};

pub type Values = [f32; CHANNELS];

/// Takes each channel to a number of steps.
#[derive(Clone, Copy)]
pub struct Activation {
    pub scales: Values,
    pub shifts: Values,
}

impl Activation {
    #[inline(always)]
    pub fn steps(&self, values: &Values) -> [u8; CHANNELS] {
        let mut steps = [0; CHANNELS];
        for channel in 0..CHANNELS {
            let value = values[channel] * self.scales[channel] + self.shifts[channel];
            // Processors clamp to a byte in one step, and then take the least of many bytes.
            steps[channel] = (rounded(value).clamp(0, 255) as u8).min(MOST_STEPS);
        }
        steps
    }
}

/// Added to a number this large, a value of up to four million lands in the lowest bits.
#[inline(always)]
fn rounded(value: f32) -> i32 {
    const LARGE: f32 = (3 << 22) as f32;
    (value + LARGE).to_bits().wrapping_sub(LARGE.to_bits()) as i32
}

#[inline(always)]
pub fn scaled(sums: &[impl Copy + Into<i32>; CHANNELS], scales: &Values) -> Values {
    let mut values = *scales;
    for channel in 0..CHANNELS {
        values[channel] *= sums[channel].into() as f32;
    }
    values
}

#[inline(always)]
pub fn add_times<const N: usize>(sums: &mut [f32; N], values: &[f32; N], factor: f32) {
    for index in 0..N {
        sums[index] += values[index] * factor;
    }
}

/// What the points of one part of the board see, such as a group's eyes.
#[derive(Clone, Copy, Default)]
pub struct Pool {
    sums: [i32; POOLED],
    pub points: u16,
}

impl Pool {
    #[inline(always)]
    pub fn add(&mut self, steps: &[u8; CHANNELS]) {
        // With no store between the loads, this becomes one vector instruction.
        let mut sums = self.sums;
        for channel in 0..POOLED {
            sums[channel] = sums[channel].wrapping_add(steps[channel].into());
        }
        *self = Pool { sums, points: self.points + 1 };
    }

    /// Half the channels are means, and half are counts that level off.
    #[inline(always)]
    pub fn values(&self) -> [f32; POOLED] {
        let (mut values, mut divisors) = ([0.0; POOLED], [f32::from(self.points); POOLED]);
        for (channel, value) in values.iter_mut().enumerate() {
            *value = self.sums[channel] as f32 / STEPS_A_UNIT;
        }
        for channel in POOLED / 2..POOLED {
            divisors[channel] = 2.0 + values[channel];
        }
        for channel in 0..POOLED {
            values[channel] /= divisors[channel];
        }
        values
    }

    /// What each of its points is told.
    #[inline(always)]
    pub fn message(&self, spread: &[Values; POOLED]) -> Values {
        let mut message = [0.0; CHANNELS];
        for (channel, &value) in self.values().iter().enumerate() {
            add_times(&mut message, &spread[channel], value);
        }
        message
    }
}
