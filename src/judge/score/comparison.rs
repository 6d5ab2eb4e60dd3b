//! What comparing a count with the recorded result can show.

use serde::Serialize;

use crate::go::Points;

/// A believable change that would make the count equal the recorded result.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Cause {
    /// `compensation`, `winner`, `group`, `komi`, `rules` or `last-moves`.
    pub kind: &'static str,
    /// The change, in English.
    pub message: String,
}

/// How far a recorded result is from what the board allows. The greater of two is the graver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Contradiction {
    /// Whether the whole range of the lead has another winner than the record.
    pub changes_winner: bool,
    /// From the recorded margin to the nearest end of the range; from a draw if there is no margin.
    pub points: Points,
}

/// What comparing a score with the recorded result showed.
#[derive(Clone, Debug, Default)]
pub(super) struct Audit {
    pub agrees: Option<bool>,
    /// Whether the margin or, if the record has none, the winner is not the count's.
    pub disagrees: bool,
    pub contradicts: Option<bool>,
    pub contradiction: Option<Contradiction>,
    pub cause: Option<Cause>,
}
