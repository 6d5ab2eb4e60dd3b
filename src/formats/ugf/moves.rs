//! The lines of `[Data]` and of a figure, such as `QP,B1,1,0`: the point, the colour with the
//! player's place in a team, the move's number and the seconds that it took.

use super::header::Coordinates;
use crate::formats::draft::Play;
use crate::go::{Color, Point};

pub(super) enum DataLine {
    /// A stone with the number 0 stands there before the first move.
    Setup(Color, Point),
    Move(Play),
}

/// `to_play` serves for the pass that closes some files, which has `MK` for a colour.
pub(super) fn read(text: &str, coordinates: Coordinates, to_play: Color) -> Option<DataLine> {
    let text = text.to_ascii_uppercase();
    let mut items = text.split(',').map(str::trim);
    let &[x @ b'A'..=b'Z', y @ b'A'..=b'Z'] = items.next()?.as_bytes() else { return None };
    let (column, row) = (x - b'A' + 1, y - b'A' + 1);
    let is_pass = x >= b'Y' && column > coordinates.size.width();
    let color = match items.next()?.as_bytes() {
        [b'B', ..] => Color::Black,
        [b'W', ..] => Color::White,
        b"MK" if is_pass => to_play,
        _ => return None,
    };
    let number: u32 = items.next()?.parse().ok()?;
    Some(match number {
        _ if is_pass => DataLine::Move((color, None)),
        0 => DataLine::Setup(color, coordinates.point(column, row)?),
        _ => DataLine::Move((color, Some(coordinates.point(column, row)?))),
    })
}
