//! What the `$$` diagrams of Sensei's Library add to a drawing: marks, letters and numbered moves.

use super::symbol::{PatternError, Symbol};
use super::{Pattern, Wanted};
use crate::go::{Color, Point};

/// What a symbol asks for, leaving aside that a digit is a move.
fn wanted(symbol: char) -> Option<Wanted> {
    Wanted::of(symbol).or(match symbol {
        // With a circle, a square, a triangle and a cross.
        'B' | '#' | 'Y' | 'Z' => Some(Wanted::Stone(Color::Black)),
        'W' | '@' | 'Q' | 'P' => Some(Wanted::Stone(Color::White)),
        'C' | 'S' | 'T' | 'M' => Some(Wanted::Empty),
        ',' | '+' | 'a'..='z' | '0'..='9' => Some(Wanted::Empty),
        '?' | '_' => Some(Wanted::Anything),
        _ => None,
    })
}

/// The numbered moves of a diagram.
#[derive(Debug, Default)]
pub(super) struct Diagram {
    white_begins: bool,
    /// Moves 1 to 9, and then the tenth, which is drawn as 0.
    moves: [Option<Point>; 10],
}

impl Diagram {
    pub fn with_header(header: &str) -> Diagram {
        Diagram { white_begins: header.starts_with('W'), ..Diagram::default() }
    }

    pub fn read(&mut self, symbol: Symbol, point: Point) -> Result<Option<Wanted>, PatternError> {
        if let Some(digit) = symbol.character.to_digit(10)
            && self.moves[(digit as usize + 9) % 10].replace(point).is_some()
        {
            return Err(symbol.error(format!("move {digit} is drawn twice")));
        }
        Ok(wanted(symbol.character))
    }

    /// A diagram still shows the stones that its moves capture. The pattern is what is left.
    pub fn play_moves(&self, pattern: &mut Pattern) {
        let mut color = if self.white_begins { Color::White } else { Color::Black };
        for &point in &self.moves {
            if let Some(point) = point {
                pattern.points[point] = Wanted::Stone(color);
                for near in pattern.size().neighbors(point) {
                    for stone in surrounded_chain(pattern, near, !color).unwrap_or_default() {
                        pattern.points[stone] = Wanted::Empty;
                    }
                }
            }
            color = !color;
        }
    }
}

/// The chain of a colour on a point, if the drawing shows for sure that it has no liberty. A board
/// cannot tell, since a chain may run on past an open side or through a wildcard.
fn surrounded_chain(pattern: &Pattern, start: Point, color: Color) -> Option<Vec<Point>> {
    let (edges, last) = (pattern.edges, pattern.size().whole().last);
    let (mut chain, mut done) = (vec![start], 0);
    while let Some(&stone) = chain.get(done) {
        let is_at_open_side = (stone.x == 0 && !edges.left)
            || (stone.y == 0 && !edges.top)
            || (stone.x == last.x && !edges.right)
            || (stone.y == last.y && !edges.bottom);
        if is_at_open_side || pattern.points[stone] != Wanted::Stone(color) {
            return None;
        }
        for near in pattern.size().neighbors(stone) {
            if pattern.points[near] != Wanted::Stone(!color) && !chain.contains(&near) {
                chain.push(near);
            }
        }
        done += 1;
    }
    Some(chain)
}
