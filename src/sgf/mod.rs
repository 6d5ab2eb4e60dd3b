//! The SGF format: bytes to a tree and back. Knows nothing of the rules of Go.

pub(crate) mod charset;
mod editable;
mod grammar;
mod key;
mod scan;
mod second_byte;
mod splice;
mod stored;
pub(crate) mod text;
mod tree;
mod writer;

pub(crate) use editable::Written;
pub use editable::{GameTree, Node, NodeMut, TreeError};
pub(crate) use grammar::{Flaw, FlawKind, parse};
pub(crate) use key::Key;
#[cfg(feature = "archives")]
pub(crate) use scan::begins;
pub(crate) use scan::{BYTE_ORDER_MARK, find_game, find_root, game_end, next_punctuation};
pub(crate) use tree::{NodeId, PropertyValue, Span, Tree};
pub(crate) use writer::{TextWriter, TreeWriter, Writer};
