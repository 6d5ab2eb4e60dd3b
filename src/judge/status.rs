//! How a game fared.

use serde::Serialize;

use crate::go::ParseError;
use crate::record::diagnostic::{Diagnostics, Severity};

/// How a game fared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// Nothing worse than notes.
    Ok,
    /// Something about the game is doubtful.
    Warning,
    /// A move is illegal, or moves or setup are lost.
    Error,
    /// No game of Go could be read.
    Unreadable,
}

impl Status {
    pub(crate) const ALL: [Status; 4] =
        [Status::Ok, Status::Warning, Status::Error, Status::Unreadable];

    pub(crate) fn of(diagnostics: &Diagnostics) -> Status {
        match diagnostics.worst() {
            Some(Severity::Error) => Status::Error,
            Some(Severity::Warning) => Status::Warning,
            Some(Severity::Note) | None => Status::Ok,
        }
    }

    /// Its name in JSON, such as `ok`.
    pub fn name(self) -> &'static str {
        ["ok", "warning", "error", "unreadable"][self as usize]
    }
}

impl std::fmt::Display for Status {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.name())
    }
}

impl std::str::FromStr for Status {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Status, ParseError> {
        let status = Status::ALL.into_iter().find(|status| status.name() == name);
        status.ok_or_else(|| ParseError::new("give ok, warning, error or unreadable"))
    }
}
