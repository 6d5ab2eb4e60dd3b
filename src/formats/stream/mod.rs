//! A stream of bytes to records, whatever its format and character set.

mod book;
mod decoding;
mod load;
mod piece;
mod reader;
mod split;
#[cfg(all(feature = "archives", feature = "render"))]
mod state;
mod transcode;

pub(crate) use load::Loader;
pub(crate) use piece::Piece;
pub use reader::{ReadError, Reader, read};
pub(crate) use split::{Cut, Splitter};
#[cfg(all(feature = "archives", feature = "render"))]
pub(crate) use state::PieceState;

use encoding_rs::Encoding;

use crate::go::Size;

pub(crate) const DEFAULT_MAX_BYTES: usize = 64 << 20;
/// Spans are 32 bits wide, and decoding and escaping can make a text several times as long.
#[cfg(feature = "archives")]
pub(crate) const LARGEST_MAX_BYTES: usize = 512 << 20;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    /// The character set, if the user has named it.
    pub encoding: Option<&'static Encoding>,
    /// The most bytes of one game.
    pub max_bytes: usize,
    /// The longest side of a board.
    pub max_side: u8,
    /// Whether notes will be summed up, and never shown one by one.
    pub only_counts_notes: bool,
    /// Whether each branch of a record's root is a game of its own.
    pub splits_branches: bool,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            encoding: None,
            max_bytes: DEFAULT_MAX_BYTES,
            max_side: Size::MAX_SIDE,
            only_counts_notes: false,
            splits_branches: false,
        }
    }
}
