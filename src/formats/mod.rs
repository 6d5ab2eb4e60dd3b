//! Each file format, read and written in one place. All are read into the same tree; SGF and JSON
//! are also written.

mod draft;
mod format;
mod gib;
pub(crate) mod json;
mod judged;
mod lines;
mod ngf;
mod ogs;
mod problem;
pub(crate) mod reviewed;
pub(crate) mod sgf;
pub(crate) mod stream;
mod ugf;
