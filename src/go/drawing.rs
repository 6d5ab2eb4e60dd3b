//! Boards drawn in ASCII, for tests.

use super::{Board, Color, Grid, Size};

/// The characters of a drawing with one line a row. Spaces are ignored.
pub(crate) fn symbols(drawing: &str) -> Grid<char> {
    let row = |line: &str| line.chars().filter(|c| !c.is_whitespace()).collect::<Vec<_>>();
    let rows: Vec<_> = drawing.lines().map(row).filter(|row| !row.is_empty()).collect();
    let size = Size::new(rows[0].len() as u8, rows.len() as u8).unwrap();
    Grid::from_fn(size, |point| rows[usize::from(point.y)][usize::from(point.x)])
}

/// `X` or `x` is a black stone, `O` or `o` a white one, and anything else an empty point.
pub(crate) fn board(drawing: &str) -> Board {
    let symbols = symbols(drawing);
    Board::from_stones(&Grid::from_fn(symbols.size(), |point| match symbols[point] {
        'X' | 'x' => Some(Color::Black),
        'O' | 'o' => Some(Color::White),
        _ => None,
    }))
}
