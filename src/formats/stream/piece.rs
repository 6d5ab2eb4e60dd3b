//! One game's bytes, cut from a stream and not yet read.

use encoding_rs::Encoding;

use super::transcode::Utf16;
use crate::formats::format::Format;
use crate::record::diagnostic::Location;

/// What is known about a piece, beside its bytes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    pub(super) format: Format,
    pub(super) origin: Location,
    /// Set if the bytes have been decoded from UTF-16 already.
    pub(super) decoded_from: Option<Utf16>,
    /// Set if it was cut from a larger record.
    pub(super) branch: Option<Branch>,
    /// Its place in the stream, from 1.
    pub number: u64,
    pub is_last: bool,
}

#[cfg(feature = "cli")]
impl Piece {
    /// Whether its file has it as SGF.
    pub fn is_sgf(self) -> bool {
        self.format == Format::Sgf && self.branch.is_none_or(|branch| !branch.is_converted)
    }
}

/// What a game that was cut from a book cannot tell from its own text.
#[derive(Clone, Copy, Debug)]
pub(super) struct Branch {
    /// Where the branch begins in the game's decoded text, and in the file.
    pub start: (usize, Location),
    /// The book's character set. The few words of one problem would often suggest another.
    pub encoding: &'static Encoding,
    pub is_declared: bool,
    pub is_guessed: bool,
    /// Whether the file has another format, and this is the book as clean SGF.
    pub is_converted: bool,
}
