//! The error of every picture and page.

/// Why there is no picture.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PictureError {
    /// The picture would be out of all proportion to its record, or too large to be of use.
    #[error("{0}")]
    TooLarge(String),
    /// A corner of the region is not on the board.
    #[error("{0}")]
    OffTheBoard(String),
    /// The drawing could not be written in the format.
    #[error("the picture could not be written: {0}")]
    Encoding(String),
}
