//! What a terminal shows: counts, moves, diagnostics, reviews and boards, in characters.

pub(crate) mod count;
#[cfg(feature = "cli")]
pub(crate) mod diagram;
#[cfg(feature = "cli")]
pub(crate) mod explain;
#[cfg(feature = "cli")]
pub(crate) mod github;
#[cfg(feature = "cli")]
mod lead_chart;
#[cfg(feature = "cli")]
pub(crate) mod messages;
#[cfg(feature = "cli")]
pub(crate) mod moves;
pub(super) mod player;
#[cfg(feature = "cli")]
pub(crate) mod review;
