//! What came before a position that was cut from a game, as far as the rules and the count need it.
//! FF[4] has no way to give prisoners, passes or a ko with setup.

use super::value::point;
use crate::go::{ByColor, Color, Point, Size, Symmetry, Vertex};

/// The private property of the root that holds it, as `NAME:value`.
pub(crate) const EARLIER: &str = "KIFUSTART";

/// The last moves of a line, newest first.
pub(crate) type LastMoves = [Option<(Color, Vertex)>; 3];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Earlier {
    /// Whether it is from a game, and not from the answer to a problem.
    pub is_game: bool,
    /// The stones of the handicap, and how many of the moves that place them are still to come.
    pub handicap: (u32, u32),
    /// The stones that each player had taken.
    pub prisoners: ByColor<u32>,
    pub passes: ByColor<u32>,
    pub first_to_pass: Option<Color>,
    pub last_moves: LastMoves,
    /// Where the player to move may not retake.
    pub ko: Option<Point>,
}

impl Earlier {
    /// `None` if there are no values.
    pub(super) fn read<T: AsRef<str>>(values: impl Iterator<Item = T>) -> Option<Earlier> {
        let pair = |text: &str| {
            let (one, other) = text.split_once(',')?;
            Some((u32::from(one.parse::<u16>().ok()?), u32::from(other.parse::<u16>().ok()?)))
        };
        let by_color = |text| pair(text).map_or(ByColor::default(), |(b, w)| ByColor::new(b, w));
        let played = |text: &str| {
            let (color, at) = text.split_once(',')?;
            let vertex = point::coordinates(at.as_bytes()).map_or(Vertex::OffBoard, Vertex::At);
            Some((
                point::player(color.as_bytes())?,
                if at.is_empty() { Vertex::Pass } else { vertex },
            ))
        };
        let values: Vec<_> = values.collect();
        let mut earlier = values.first().map(|_| Earlier::default())?;
        for value in &values {
            match value.as_ref().split_once(':') {
                Some(("from", whole)) => earlier.is_game = whole == "game",
                Some(("handicap", text)) => earlier.handicap = pair(text).unwrap_or_default(),
                Some(("prisoners", text)) => earlier.prisoners = by_color(text),
                Some(("passes", text)) => earlier.passes = by_color(text),
                Some(("first-pass", text)) => {
                    earlier.first_to_pass = point::player(text.as_bytes())
                }
                Some(("move", text)) => {
                    earlier.last_moves.rotate_right(1);
                    earlier.last_moves[0] = played(text);
                }
                Some(("ko", text)) => earlier.ko = point::coordinates(text.as_bytes()),
                _ => {}
            }
        }
        Some(earlier)
    }

    /// The values of [`EARLIER`].
    pub fn values(self) -> impl Iterator<Item = String> {
        let pair = |name, (one, other)| (one + other > 0).then(|| format!("{name}:{one},{other}"));
        let values = [
            Some(format!("from:{}", if self.is_game { "game" } else { "position" })),
            pair("handicap", self.handicap),
            pair("prisoners", (self.prisoners.black, self.prisoners.white)),
            pair("passes", (self.passes.black, self.passes.white)),
            self.first_to_pass.map(|color| format!("first-pass:{}", color.letter())),
            self.ko.map(|at| format!("ko:{}", point::spell(at))),
        ];
        let spell = |(color, at): (Color, _)| {
            format!("move:{},{}", color.letter(), point::spell_vertex(at))
        };
        values.into_iter().flatten().chain(self.last_moves.into_iter().rev().flatten().map(spell))
    }

    /// With no point that is off this board.
    pub(super) fn on(self, size: Size) -> Earlier {
        self.with_points(|at| Some(at).filter(|&at| size.contains(at)))
    }

    pub fn turned(self, symmetry: Symmetry, size: Size) -> Earlier {
        self.with_points(|at| Some(symmetry.apply(size, at)))
    }

    fn with_points(self, new: impl Fn(Point) -> Option<Point>) -> Earlier {
        let vertex = |old: Vertex| {
            old.point().map_or(old, |at| new(at).map_or(Vertex::OffBoard, Vertex::At))
        };
        let last_moves = self.last_moves.map(|last| last.map(|(color, at)| (color, vertex(at))));
        Earlier { last_moves, ko: self.ko.and_then(&new), ..self }
    }

    pub fn with_colors_swapped(self) -> Earlier {
        Earlier {
            prisoners: ByColor::from_fn(|color| self.prisoners[!color]),
            passes: ByColor::from_fn(|color| self.passes[!color]),
            first_to_pass: self.first_to_pass.map(|color| !color),
            last_moves: self.last_moves.map(|last| last.map(|(color, at)| (!color, at))),
            ..self
        }
    }
}
