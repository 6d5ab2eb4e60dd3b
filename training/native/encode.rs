//! Turns a position into the network's input.

use super::features::{Features, Turn};
use super::playout::Playouts;
use crate::go::{Board, Color, Grid, Point, Size};
use crate::{POINTS, SIDE};

/// Black is 1 and White -1. A point is its column and row from 1, or two zeros for none.
#[repr(C)]
pub struct Position {
    width: u8,
    height: u8,
    to_play: i8,
    ended: bool,
    has_many_playouts: bool,
    ko: [u8; 2],
    recent: [[u8; 2]; 3],
    board: [i8; POINTS],
}

/// Off the board, no plane is set.
#[repr(C)]
pub struct Encoded {
    planes: [u64; POINTS],
    /// The number of each point's chain, group and sphere.
    parts: [[u16; POINTS]; 3],
}

/// Returns whether the position was a possible one. `encoded` starts as zeros.
#[unsafe(no_mangle)]
pub extern "C" fn encode(position: &Position, encoded: &mut Encoded) -> bool {
    let color = |sign: i8| Color::BOTH.into_iter().find(|color| color.sign() == sign);
    let (Some(size), Some(to_play)) =
        (Size::new(position.width, position.height), color(position.to_play))
    else {
        return false;
    };
    let cell = |point: Point| usize::from(point.y) * SIDE + usize::from(point.x);
    let board =
        Board::from_stones(&Grid::from_fn(size, |point| color(position.board[cell(point)])));
    let point = |[column, row]: [u8; 2]| (column > 0).then(|| Point::new(column - 1, row - 1));
    let (ko, recent) = (point(position.ko), position.recent.map(point));
    let playouts = if position.has_many_playouts { Playouts::Many } else { Playouts::Few };
    let turn = Turn { to_play, ko, recent, ended: position.ended };
    let features = Features::of(&board, turn, playouts);
    for point in size.points() {
        encoded.planes[cell(point)] = features.planes[point];
        let partitions = [&features.chains, &features.groups, &features.spheres];
        for (ids, partition) in encoded.parts.iter_mut().zip(partitions) {
            ids[cell(point)] = partition.ids()[point];
        }
    }
    true
}
