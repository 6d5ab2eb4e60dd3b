//! Turns positions into the network's input, with the very code that `kifu` uses.
//!
//! A position on standard input is its size, the player to move (1 or -1), the ko's column and
//! row from 1 (or 0), whether the players passed, and 19 rows of 19 points. The answer is 361
//! little-endian `u32` of planes and two times 361 `u16` of pools, zero outside the board.

// The modules are shared with the library, which uses more of them.
#![allow(dead_code, unused_imports)]

#[path = "../../src/go/mod.rs"]
mod go;

#[path = "../../src/score"]
mod score {
    mod benson;
    mod features;
    mod partition;
    mod playout;
    mod tactics;

    use crate::go::{Board, Color, Grid, Point, Size};

    pub fn encode(position: &[u8]) -> Option<Vec<u8>> {
        let (&[side, to_play, ko_x, ko_y, passed], points) = position.split_first_chunk()?;
        let (size, frame) = (Size::new(side, side)?, Size::STANDARD);
        let color = |byte: u8| Color::BOTH.into_iter().find(|color| color.sign() == byte as i8);
        let stone = |point: Point| color(points[usize::from(point.y) * 19 + usize::from(point.x)]);
        let board = Board::from_stones(&Grid::from_fn(size, stone));
        let ko = (ko_x > 0).then(|| Point::new(ko_x - 1, ko_y - 1));
        let found = features::Features::of(&board, color(to_play)?, ko, passed == 1);
        let planes = |point| if size.contains(point) { found.planes[point] } else { 0 };
        let mut bytes: Vec<_> = frame.points().map(planes).flat_map(u32::to_le_bytes).collect();
        for pool in &found.pools {
            let id = |point| if size.contains(point) { pool[point] } else { 0 };
            bytes.extend(frame.points().map(id).flat_map(u16::to_le_bytes));
        }
        Some(bytes)
    }
}

use std::io::{self, Read, Write};

fn main() -> io::Result<()> {
    let mut positions = Vec::new();
    io::stdin().read_to_end(&mut positions)?;
    let mut out = io::BufWriter::new(io::stdout().lock());
    for position in positions.chunks_exact(5 + 361) {
        out.write_all(&score::encode(position).ok_or(io::ErrorKind::InvalidData)?)?;
    }
    out.flush()
}
