//! A figure drawn as SVG, and from that as PNG, GIF and PDF.

// Each uses only those above it.
pub(super) mod error;

pub(super) mod svg;

pub(super) mod options;

mod compose;

#[cfg(feature = "images")]
pub(super) mod images;
