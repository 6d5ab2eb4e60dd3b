//! How a file held a game's text.

use encoding_rs::Encoding;

/// How a file held a game's text, so that it can be written back in the same way.
#[derive(Clone, Debug, Default)]
pub(crate) enum Stored {
    /// Or ASCII.
    #[default]
    Utf8,
    Legacy {
        encoding: &'static Encoding,
        bytes: Vec<u8>,
        /// Whether the encoding was found from a longer text, which these bytes were cut from.
        is_inherited: bool,
    },
    Utf16 {
        encoding: &'static Encoding,
        has_mark: bool,
    },
}
