//! A figure drawn as SVG, and from that as PNG, GIF and PDF, or as a `$$` diagram.

// Each uses only those above it.
pub(super) mod error;

pub(super) mod svg;

pub(super) mod options;

mod compose;

mod sensei;

#[cfg(feature = "images")]
pub(super) mod images;
