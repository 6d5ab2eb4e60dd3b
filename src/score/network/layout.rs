//! How numbers lie in memory for a convolution.

use std::ops::Range;

use crate::go::{Point, Size, Symmetry};

/// The kernel for AVX-512 works on a run of so many cells at once.
pub const RUN: usize = 8;
/// The others work on square tiles with this side.
pub const TILE: usize = 4;

/// Of the input, and of every layer.
pub const CHANNELS: usize = 48;
/// A kernel takes a cell's inputs four at a time.
pub const QUADS: usize = CHANNELS / 4;
/// An activation is a whole number of steps, up to the most that seven bits hold.
pub const MOST_STEPS: u8 = 127;
pub const STEPS_A_UNIT: f32 = 24.0;
/// The first so many channels inside a block are shared within each part of the board.
pub const POOLED: usize = 16;

/// The weights of four inputs in each output, aligned for the widest vector load. A 3x3 filter
/// lists them by row, column and input.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Quad(pub [[i8; 4]; CHANNELS]);

/// The points laid out in a line, with a border of zeros for a convolution to read.
pub struct Frame {
    pub size: Size,
    /// A row's one cell of border serves both its right and the next row's left.
    pub stride: usize,
    pub cells: usize,
    /// All points, in whole runs.
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code, reason = "only x86 works in runs"))]
    pub span: Range<usize>,
    /// The cell of each point of the unturned board, in reading order.
    pub places: Vec<usize>,
}

impl Frame {
    pub fn new(size: Size, symmetry: Symmetry) -> Frame {
        let turned = symmetry.size(size);
        let stride = usize::from(turned.width()) + 1;
        let cell = |Point { x, y }| (usize::from(y) + 1) * stride + usize::from(x) + 1;
        let places = size.points().map(|point| cell(symmetry.apply(size, point))).collect();
        let length = (usize::from(turned.height()) * stride - 1).next_multiple_of(RUN);
        let span = stride + 1..stride + 1 + length;
        // The last tile may reach so far past the board.
        Frame { size, stride, cells: span.end + TILE * (stride + 1), span, places }
    }

    /// Of the turned board.
    pub fn height(&self) -> usize {
        self.places.len() / (self.stride - 1)
    }
}
