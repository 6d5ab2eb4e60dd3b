//! A character of a drawing, and the error that points at one.

/// What is wrong with the drawing of a [`Pattern`](crate::Pattern), and where.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("{line}:{column}: {message}")]
#[non_exhaustive]
pub struct PatternError {
    /// The line, from 1.
    pub line: usize,
    /// The character in that line, from 1.
    pub column: usize,
    /// The cause.
    pub message: String,
}

/// A character of a drawing, other than a space.
#[derive(Clone, Copy, Debug)]
pub(super) struct Symbol {
    pub character: char,
    pub line: usize,
    pub column: usize,
}

impl Symbol {
    pub const START: Symbol = Symbol { character: ' ', line: 1, column: 1 };

    pub fn error(self, message: impl Into<String>) -> PatternError {
        PatternError { line: self.line, column: self.column, message: message.into() }
    }
}
