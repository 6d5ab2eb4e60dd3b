//! The ways in which unpacking fails. Each is an `io::Error` whose kind says what the failure means
//! for the bytes before it, and whose text completes "the archive cannot be read:".

use std::error::Error;
use std::fmt::Display;
use std::io::{self, ErrorKind, Read};
use std::ops::ControlFlow;

/// Why an archive was not read to its end.
#[derive(Debug)]
pub(in crate::batch) enum Halt {
    /// No more games are wanted.
    Stopped,
    Failed(io::Error),
}

impl Halt {
    pub fn of(flow: ControlFlow<()>) -> Result<(), Halt> {
        flow.continue_value().ok_or(Halt::Stopped)
    }
}

impl From<io::Error> for Halt {
    fn from(error: io::Error) -> Halt {
        Halt::Failed(error)
    }
}

/// Marks an error that has its wording already, and keeps it through outer decoders.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Worded(String);

fn worded(kind: ErrorKind, text: impl Into<String>) -> io::Error {
    io::Error::new(kind, Worded(text.into()))
}

/// What came before is sound.
pub(super) fn cut_short() -> io::Error {
    worded(ErrorKind::UnexpectedEof, "it is cut short")
}

/// What came before may be wrong.
pub(super) fn damaged(detail: impl Display) -> io::Error {
    worded(ErrorKind::InvalidData, format!("it is damaged ({detail})"))
}

/// What came before is sound, and what follows is nothing that kifu reads.
pub(super) fn unsupported(why: impl Into<String>) -> io::Error {
    worded(ErrorKind::Unsupported, why)
}

/// Zip and 7z cannot be read without it.
pub(super) fn index_lost() -> io::Error {
    unsupported("it is cut short or damaged, and lacks the index at its end")
}

pub(super) fn encrypted() -> io::Error {
    unsupported("it is encrypted, and kifu takes no password")
}

pub(super) fn unknown_method(method: impl Display) -> io::Error {
    unsupported(format!("it is packed with {method}, which kifu does not read"))
}

pub(super) fn window_too_large() -> io::Error {
    unsupported(format!("it needs more than {} GiB to unpack", super::LARGEST_WINDOW_BYTES >> 30))
}

/// Puts a decoder's own error into one of the kinds above.
pub(super) fn classified(error: io::Error) -> io::Error {
    let is_worded = error.get_ref().is_some_and(<dyn Error + Send + Sync>::is::<Worded>);
    match error.kind() {
        _ if is_worded || error.raw_os_error().is_some() => error,
        ErrorKind::UnexpectedEof => cut_short(),
        ErrorKind::OutOfMemory => window_too_large(),
        _ => damaged(error),
    }
}

/// The same failure, to be told again.
pub(super) fn copy_of(error: &io::Error) -> io::Error {
    worded(error.kind(), error.to_string())
}

/// What is wrong, if the bytes that were read before this failure cannot be trusted.
pub(in crate::batch) fn damage_of(error: &io::Error) -> Option<String> {
    (error.kind() == ErrorKind::InvalidData).then(|| error.to_string())
}

/// Reads a stream through, for the checksum at its end.
pub(in crate::batch) fn damage_in(mut content: impl Read) -> Option<String> {
    damage_of(&io::copy(&mut content, &mut io::sink()).err()?)
}

/// A member of a zip or 7z archive. The index says that it is whole, so any failure is damage.
pub(super) struct MemberContent<R> {
    input: R,
    pub failure: Option<io::Error>,
}

impl<R> MemberContent<R> {
    pub fn new(input: R) -> MemberContent<R> {
        MemberContent { input, failure: None }
    }
}

impl<R: Read> Read for MemberContent<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.input.read(buffer).map_err(|error| {
            copy_of(self.failure.insert(match classified(error) {
                error if error.kind() == ErrorKind::UnexpectedEof => damaged("it ends too soon"),
                error => error,
            }))
        })
    }
}
