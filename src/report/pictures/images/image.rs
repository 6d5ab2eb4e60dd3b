//! What becomes of a drawing: a file, or an error.

use crate::report::pictures::error::PictureError;

/// The bytes of a PNG, GIF or PDF file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Image {
    /// The file.
    pub bytes: Vec<u8>,
    /// For each line of text that no installed font could show, the first character that was
    /// lacking. Such characters are drawn as boxes.
    pub missing_characters: Vec<char>,
}

pub(super) fn failed(error: impl ToString) -> PictureError {
    PictureError::Encoding(error.to_string())
}
