//! A figure of a book with its words, and how much a book may hold.

use crate::report::figure::Figure;
use crate::report::pictures::error::PictureError;

/// About a thousand games without variations.
pub(super) const MOST_FIGURES: usize = 5_000;
/// A few bytes can fill a board with stones or marks, so the shapes to draw have a limit too.
const MOST_SHAPES: usize = 1_000_000;
/// A comment can be all line ends, so each line counts as this many bytes at least.
const SHORTEST_LINE: usize = 20;
const MOST_TEXT_BYTES: usize = 5_000_000;

/// Words that begin in bold, such as `Black 45:` and its comment.
#[derive(Clone, Debug, Default)]
pub(super) struct Passage {
    pub bold: String,
    pub text: String,
}

impl Passage {
    pub fn new(bold: impl Into<String>, text: impl Into<String>) -> Passage {
        Passage { bold: bold.into(), text: text.into() }
    }

    pub fn plain(text: impl Into<String>) -> Passage {
        Passage::new("", text)
    }
}

/// What a figure is for, which decides its size and its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// The only figure of its game.
    Whole,
    /// A figure of a game with no comments.
    Bare,
    Commented,
    Variation,
    /// A problem or an answer.
    Problem,
}

impl Role {
    pub fn is_centered(self) -> bool {
        matches!(self, Role::Whole | Role::Bare)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Plate {
    /// It has no caption and no footnotes: the book sets those in its own type.
    pub figure: Figure,
    pub role: Role,
    pub title: Passage,
    pub passages: Vec<Passage>,
}

/// How much there is to print.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Extent {
    pub figures: usize,
    pub shapes: usize,
    pub text_bytes: usize,
}

impl Extent {
    pub fn of_text(text: &str) -> Extent {
        let text_bytes = text.lines().map(|line| line.len().max(SHORTEST_LINE)).sum();
        Extent { text_bytes, ..Extent::default() }
    }

    /// An empty board has its lines and coordinates to draw, so the number of figures bounds those.
    pub fn of_figure(figure: &Figure) -> Extent {
        let shapes = figure.stones.values().iter().flatten().count() + figure.marks.len();
        Extent { figures: 1, shapes: shapes + figure.footnotes.len(), text_bytes: 0 }
    }

    /// Adds to it, unless that is more than a book may hold.
    pub fn grow(&mut self, more: Extent) -> Result<(), PictureError> {
        let sum = |have: usize, more: usize, most: usize, things: &str| match have + more {
            sum if sum <= most => Ok(sum),
            _ => Err(PictureError::TooLarge(format!("a PDF holds {most} {things} at most"))),
        };
        *self = Extent {
            figures: sum(self.figures, more.figures, MOST_FIGURES, "figures")?,
            shapes: sum(self.shapes, more.shapes, MOST_SHAPES, "stones and marks")?,
            text_bytes: sum(self.text_bytes, more.text_bytes, MOST_TEXT_BYTES, "bytes of text")?,
        };
        Ok(())
    }
}
