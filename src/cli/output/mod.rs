//! Where results are written. A file appears whole or not at all, and no input is overwritten.

mod document;
mod folder;
mod interrupt;
mod target;

pub(super) use document::Document;
pub(super) use folder::Mirror;
pub(super) use target::{Guard, Target};

pub(super) use self::interrupt::install as handle_interrupts;
