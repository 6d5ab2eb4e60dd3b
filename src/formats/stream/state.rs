//! All that a [`Loader`](super::Loader) needs beside a game's bytes, in a form that can be sent.

use encoding_rs::Encoding;
use serde::{Deserialize, Serialize};

use super::piece::Branch;
use super::transcode::Utf16;
use super::{Piece, Settings};
use crate::formats::format::Format;
use crate::record::diagnostic::Location;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct PieceState {
    format: Format,
    origin: (u64, u64),
    utf16: Option<(String, bool)>,
    branch: Option<BranchState>,
    number: u64,
    is_last: bool,
    encoding: Option<String>,
    max_side: u8,
}

#[derive(Debug, Serialize, Deserialize)]
struct BranchState {
    start: (usize, u64, u64),
    encoding: String,
    is_declared: bool,
    is_guessed: bool,
    is_converted: bool,
}

impl BranchState {
    fn of(
        Branch { start, encoding, is_declared, is_guessed, is_converted }: Branch,
    ) -> BranchState {
        let (start, encoding) =
            ((start.0, start.1.line, start.1.column), encoding.name().to_owned());
        BranchState { start, encoding, is_declared, is_guessed, is_converted }
    }

    fn restored(self) -> Option<Branch> {
        let BranchState {
            start: (at, line, column),
            encoding,
            is_declared,
            is_guessed,
            is_converted,
        } = self;
        let (start, encoding) =
            ((at, Location { line, column }), Encoding::for_label(encoding.as_bytes())?);
        Some(Branch { start, encoding, is_declared, is_guessed, is_converted })
    }
}

impl PieceState {
    pub fn of(piece: Piece, settings: Settings) -> PieceState {
        let Piece { format, origin, decoded_from, branch, number, is_last } = piece;
        PieceState {
            format,
            origin: (origin.line, origin.column),
            utf16: decoded_from.map(|utf16| (utf16.encoding.name().to_owned(), utf16.has_mark)),
            branch: branch.map(BranchState::of),
            number,
            is_last,
            encoding: settings.encoding.map(|encoding| encoding.name().to_owned()),
            max_side: settings.max_side,
        }
    }

    pub fn restored(self) -> (Piece, Settings) {
        let PieceState { format, origin, utf16, branch, number, is_last, encoding, max_side } =
            self;
        let branch = branch.and_then(BranchState::restored);
        let named = |name: String| Encoding::for_label(name.as_bytes());
        let origin = Location { line: origin.0, column: origin.1 };
        let decoded_from =
            utf16.and_then(|(name, has_mark)| Some(Utf16 { encoding: named(name)?, has_mark }));
        (
            Piece { format, origin, decoded_from, branch, number, is_last },
            Settings { encoding: encoding.and_then(named), max_side, ..Settings::default() },
        )
    }
}
