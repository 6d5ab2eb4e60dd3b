//! The weights file, as `training/network.py` writes it.

use std::array::from_fn;
use std::sync::OnceLock;

use bytemuck::Pod;

use super::layout::{CHANNELS, POOLED, QUADS, Quad};
use super::outputs::OUTPUTS;
use super::steps::{Activation, Values};

pub(super) const BLOCKS: usize = 10;

/// A 3x3 convolution in whole numbers.
pub(super) struct Convolution {
    pub quads: Vec<Quad>,
    /// What one step of each output's sum is worth.
    pub scales: Values,
    /// The same weights as Winograd's method takes them, once it has run.
    pub for_tiles: OnceLock<Vec<Panel>>,
}

/// The weights of each pair of inputs in some of the outputs.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Panel(pub [[[i16; 2]; Panel::OUTPUTS]; CHANNELS / 2]);

impl Panel {
    pub const OUTPUTS: usize = 16;
}

/// The first convolution, whose inputs are bits.
pub(super) struct Stem {
    /// For each row of the filter and each plane, what it adds to three points from left to right.
    pub rows: Vec<[[i16; 3 * CHANNELS]; CHANNELS]>,
    pub scales: Values,
}

impl Stem {
    fn of(layer: &Convolution) -> Stem {
        let weight = |row: usize, plane: usize, at: usize| {
            let tap = 3 * row + 2 - at / CHANNELS;
            layer.quads[tap * QUADS + plane / 4].0[at % CHANNELS][plane % 4].into()
        };
        let row = |row| from_fn(|plane| from_fn(|at| weight(row, plane, at)));
        Stem { rows: (0..3).map(row).collect(), scales: layer.scales }
    }
}

pub(super) struct Block {
    pub before: Activation,
    pub first: Convolution,
    pub between: Activation,
    pub second: Convolution,
    /// What each pooled channel adds to the trunk.
    pub spread: [Values; POOLED],
}

pub(super) struct Head {
    pub activation: Activation,
    pub weights: [[f32; OUTPUTS]; CHANNELS],
    pub bias: [f32; OUTPUTS],
}

pub(super) struct Weights {
    pub stem: Stem,
    pub blocks: Vec<Block>,
    pub glance: Head,
    pub study: Head,
}

impl Weights {
    /// The file is built in, and a test reads it, so it is never too short.
    pub fn read(bytes: &[u8]) -> Weights {
        let mut file = File(bytes);
        Weights {
            stem: Stem::of(&file.convolution()),
            blocks: (0..BLOCKS).map(|_| file.block()).collect(),
            glance: file.head(),
            study: file.head(),
        }
    }
}

struct File<'a>(&'a [u8]);

impl File<'_> {
    fn take<T: Pod>(&mut self) -> T {
        let (bytes, rest) = self.0.split_at(size_of::<T>());
        self.0 = rest;
        bytemuck::pod_read_unaligned(bytes)
    }

    fn floats<const N: usize>(&mut self) -> [f32; N] {
        self.take::<[[u8; 4]; N]>().map(f32::from_le_bytes)
    }

    fn activation(&mut self) -> Activation {
        Activation { scales: self.floats(), shifts: self.floats() }
    }

    fn convolution(&mut self) -> Convolution {
        let quads = (0..9 * QUADS).map(|_| Quad(self.take())).collect();
        Convolution { quads, scales: self.floats(), for_tiles: OnceLock::new() }
    }

    fn block(&mut self) -> Block {
        Block {
            before: self.activation(),
            first: self.convolution(),
            between: self.activation(),
            second: self.convolution(),
            spread: from_fn(|_| self.floats()),
        }
    }

    fn head(&mut self) -> Head {
        let activation = self.activation();
        Head { activation, weights: from_fn(|_| self.floats()), bias: self.floats() }
    }
}
