//! All that a [`Loader`](super::Loader) needs beside a game's bytes, in a form that can be sent.

use encoding_rs::Encoding;
use serde::{Deserialize, Serialize};

use super::transcode::Utf16;
use super::{Piece, Settings};
use crate::formats::format::Format;
use crate::record::diagnostic::Location;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct PieceState {
    format: Format,
    origin: (u64, u64),
    utf16: Option<(String, bool)>,
    number: u64,
    is_last: bool,
    encoding: Option<String>,
    max_side: u8,
}

impl PieceState {
    pub fn of(piece: Piece, settings: Settings) -> PieceState {
        let Piece { format, origin, decoded_from, number, is_last } = piece;
        PieceState {
            format,
            origin: (origin.line, origin.column),
            utf16: decoded_from.map(|utf16| (utf16.encoding.name().to_owned(), utf16.has_mark)),
            number,
            is_last,
            encoding: settings.encoding.map(|encoding| encoding.name().to_owned()),
            max_side: settings.max_side,
        }
    }

    pub fn restored(self) -> (Piece, Settings) {
        let PieceState { format, origin, utf16, number, is_last, encoding, max_side } = self;
        let named = |name: String| Encoding::for_label(name.as_bytes());
        let origin = Location { line: origin.0, column: origin.1 };
        let decoded_from =
            utf16.and_then(|(name, has_mark)| Some(Utf16 { encoding: named(name)?, has_mark }));
        (
            Piece { format, origin, decoded_from, number, is_last },
            Settings { encoding: encoding.and_then(named), max_side, ..Settings::default() },
        )
    }
}
