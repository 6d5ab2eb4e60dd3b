//! The CSV index, for a program that goes through the games itself.

use std::ops::Deref;

use super::csv;
use crate::batch::Entry;
use crate::judge::Answer;
use crate::judge::ask::Question;

/// The lines of the CSV index, which has one row a game and is safe to open in a spreadsheet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Index {
    has_scores: bool,
}

impl Index {
    /// With the columns of `kifu check` and `kifu convert`.
    pub fn new() -> Index {
        Index::default()
    }

    /// With those of `kifu score` too.
    pub fn with_scores() -> Index {
        Index { has_scores: true }
    }

    /// The first line, which begins with a byte order mark.
    pub fn header(self) -> String {
        text(csv::header(self.has_scores))
    }

    /// The line of an entry with the answer about its record, or with `None` if it has no record.
    pub fn row<Q: Question>(self, entry: &Entry, game: Option<&Answer<'_, Q>>) -> String {
        let (heading, mut row) = (entry.heading(game.map(Deref::deref)), Vec::new());
        text(
            csv::row(heading, game.and_then(Answer::score), self.has_scores, &mut row)
                .map(|()| row),
        )
    }
}

/// Writing to memory cannot fail.
fn text(written: ::csv::Result<Vec<u8>>) -> String {
    String::from_utf8_lossy(&written.unwrap_or_default()).into_owned()
}
