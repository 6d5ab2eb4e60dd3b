//! What an edit did unasked, or could not do.

use std::fmt;

/// Something that an edit did unasked, or could not do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EditWarning {
    /// The character set of this name cannot spell a new value, so the text is now UTF-8.
    BecameUtf8(&'static str),
    /// Facts in a server's units or words were written in plain FF\[4\], to keep their meaning.
    FactsRestated,
    /// An engine's analysis still describes the board as it was.
    StaleAnalysis,
    /// The text was too damaged to edit where it stands. Its nodes were written anew, without any
    /// text that reading had skipped.
    LaidOutAnew,
    /// Bytes that are no character became U+FFFD, or the text would not be known for UTF-8.
    DamageReplaced,
    /// Text outside the properties named a player whose name was stripped, and is gone.
    SkippedTextDropped,
}

impl fmt::Display for EditWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            EditWarning::BecameUtf8(from) => {
                return write!(f, "{from} cannot spell a new value, so the game is now in UTF-8");
            }
            EditWarning::FactsRestated => {
                "the edit would have changed how the file's own spelling of its facts is read, so they are now in plain FF[4]"
            }
            EditWarning::StaleAnalysis => "an engine's analysis still describes the board as it was",
            EditWarning::DamageReplaced => "bytes that are no character became U+FFFD, so that the text is still known for UTF-8",
            EditWarning::SkippedTextDropped => "text outside the properties named a player, and was dropped",
            EditWarning::LaidOutAnew => {
                "the text is too damaged to keep as it stands, so its nodes were written anew, without any text that was skipped"
            }
        })
    }
}
