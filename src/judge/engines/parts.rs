//! A line of play cut into parts that an engine can follow. An engine cannot lift a stone, and
//! may refuse a suicide or an illegal move, so it is given the position after each of those.

use crate::engine::Stretch;
use crate::go::{Board, ByColor, Color, Grid, Point, Vertex};
use crate::record::replay::{Move, Replay};

pub(in crate::judge) struct Part {
    pub stretch: Stretch,
    pub moves_before: usize,
    /// The prisoners from before it.
    pub captures: ByColor<u32>,
}

pub(in crate::judge) fn parts(replay: &Replay) -> impl Iterator<Item = Part> {
    let size = replay.board().size();
    let mut stones = Grid::filled(size, None);
    for color in Color::BOTH {
        replay.setup[color].iter().for_each(|&point| stones[point] = Some(color));
    }
    let (mut moves, mut edits) = (replay.moves().iter(), replay.edits.iter().peekable());
    let (mut captures, mut is_over) = (replay.earlier.prisoners, false);
    std::iter::from_fn(move || {
        if is_over {
            return None;
        }
        let start = Board::from_stones(&stones).stones_by_color();
        let stretch = Stretch { size, stones: start, moves: Vec::new() };
        let mut part = Part { stretch, moves_before: replay.moves().len() - moves.len(), captures };
        for played in moves.by_ref() {
            let removed = replay.removed_by(played);
            play(&mut stones, played, removed);
            captures[if played.is_suicide { !played.color } else { played.color }] +=
                removed.len() as u32;
            let is_plain = played.legal && !played.is_suicide;
            part.stretch.moves.extend(is_plain.then_some((played.color, played.vertex)));
            let edit = edits.next_if(|edit| edit.after_move == played.number);
            for &(point, stone) in edit.iter().flat_map(|edit| &edit.changes) {
                stones[point] = stone;
            }
            if !is_plain || edit.is_some() {
                return Some(part);
            }
        }
        is_over = true;
        Some(part)
    })
}

fn play(stones: &mut Grid<Option<Color>>, played: &Move, removed: &[Point]) {
    if let Vertex::At(point) = played.vertex {
        stones[point] = Some(played.color);
    }
    removed.iter().for_each(|&point| stones[point] = None);
}
