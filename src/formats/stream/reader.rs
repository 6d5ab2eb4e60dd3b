//! The library's way in.

use std::io::Read;

use super::{Cut, Loader, Settings, Splitter};
use crate::record::diagnostic::{Code, Diagnostic, Severity};
use crate::record::{Record, Refusal};

/// Why some input gave no record.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct ReadError(Box<Diagnostic>);

impl ReadError {
    /// The cause, with its code and place.
    pub fn diagnostic(&self) -> &Diagnostic {
        &self.0
    }

    fn new(code: Code, message: String) -> ReadError {
        ReadError(Box::new(Diagnostic::new(code.into(), None, message.into())))
    }

    pub(crate) fn of(refusal: &Refusal) -> ReadError {
        // A game that is refused may have other errors too, as a text that is cut short.
        let is_cause = |diagnostic: &&Diagnostic| {
            matches!(diagnostic.kind.code, Code::NotGo | Code::BoardSize)
        };
        let mut errors = refusal
            .diagnostics
            .list()
            .iter()
            .filter(|diagnostic| diagnostic.severity() == Severity::Error);
        match errors.clone().find(is_cause).or(errors.next_back()) {
            Some(cause) => ReadError(Box::new(cause.clone())),
            None => ReadError::new(Code::NoGame, "the input holds no record".to_owned()),
        }
    }
}

/// Reads the first game of some SGF, GIB, NGF, UGF, or the JSON of kifu or OGS, in any character set.
///
/// # Errors
/// If the input holds no game of Go. A damaged game is read as far as it goes, and
/// [`Record::check`] says what is wrong with it.
pub fn read(bytes: impl AsRef<[u8]>) -> Result<Record, ReadError> {
    let first = Reader::new(bytes.as_ref()).next();
    first.unwrap_or_else(|| {
        Err(ReadError::new(Code::NoGame, "the input holds no record".to_owned()))
    })
}

/// Reads every game of a stream, one at a time. An unreadable game does not end it.
///
/// ```
/// let collection = "(;SZ[9];B[ee]) (;GM[2]) (;SZ[13];B[dd];W[jj])";
/// let games: Vec<_> = kifu::Reader::new(collection.as_bytes()).collect();
/// assert_eq!(games[1].as_ref().unwrap_err().diagnostic().code(), "not-go");
/// assert_eq!(games[2].as_ref().unwrap().replay().moves().len(), 2);
/// ```
pub struct Reader<R> {
    splitter: Splitter<R>,
    loader: Loader,
}

impl<R: Read> Reader<R> {
    /// A reader that refuses a game of more than 64 MiB. It needs no buffering.
    pub fn new(input: R) -> Reader<R> {
        let settings = Settings::default();
        Reader {
            splitter: Splitter::new(input, Vec::new(), settings),
            loader: Loader::new(settings),
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(match self.splitter.next()? {
            Cut::Piece(piece, bytes) => {
                self.loader.load(piece, bytes).map_err(|refusal| ReadError::of(&refusal))
            }
            Cut::Refused { code, message, .. } => Err(ReadError::new(code, message)),
        })
    }
}
