//! What an edit gives: the new record, and an account of it.

use std::fmt;

use super::{EditWarning, Strip};
use crate::formats::sgf::meaning::{Settled, Unsettled};
use crate::formats::stream::ReadError;
use crate::go::Symmetry;
use crate::record::Record;
use crate::record::diagnostic::excerpt;
use crate::record::dialect::REPLACED;
use crate::record::earlier::EARLIER;
use crate::record::kept::{KEPT, WHITE_HANDICAP};
use crate::record::replay::Variation;
use crate::sgf::{GameTree, TreeError, Written};

/// Why an [`Edit`](crate::Edit) cannot be made.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// A property's name is not in capitals.
    #[error(transparent)]
    Name(#[from] TreeError),
    /// A value would spoil the record, for this reason.
    #[error("{0}")]
    Value(String),
    /// One alias was given for two players.
    #[error("`{alias}` is given for both `{first}` and `{second}`")]
    #[allow(missing_docs, reason = "the message explains the fields")]
    Alias { alias: String, first: String, second: String },
    /// The record lacks the variation to promote, as this says.
    #[error("{0}")]
    NoSuchVariation(String),
    /// The edited record would be no game of Go.
    #[error("the edited record could not be read: {0}")]
    Unreadable(#[from] ReadError),
    /// The edit would also change this, which it was not asked to, and no property could keep it.
    #[error("the edit would also change {0}")]
    SideEffect(String),
}

impl From<Unsettled> for EditError {
    fn from(unsettled: Unsettled) -> EditError {
        match unsettled {
            Unsettled::Unreadable(error) => EditError::Unreadable(error),
            Unsettled::Differs(what) => EditError::SideEffect(what),
        }
    }
}

/// One thing that an edit changed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// A variation became the main line.
    Promoted(Variation),
    /// Things of one kind were removed.
    Stripped {
        /// The kind.
        what: Strip,
        /// How many properties, or how many variations.
        count: usize,
    },
    /// The board was turned.
    Turned(Symmetry),
    /// Black and White were exchanged.
    ColorsSwapped,
    /// The position after a move became the setup.
    StartedAt {
        /// How many moves are gone.
        moves: u32,
        /// How many comments on earlier positions went with them.
        comments: usize,
        /// How many variations did.
        variations: usize,
    },
    /// A property was added, replaced or removed.
    Property {
        /// The node's id in the tree.
        node: usize,
        /// The property's name.
        name: String,
        /// Its values before; none if it was added.
        old: Vec<String>,
        /// Its values now; none if it was removed.
        new: Vec<String>,
    },
    /// A property was added, replaced or removed unasked, so that the rest of the record means what
    /// it did. This holds a [`Change::Property`].
    Settled(Box<Change>),
    /// The text was put into UTF-8 from the character set of this name.
    Recoded(&'static str),
}

impl Change {
    pub(super) fn is_of_kept_meaning(&self) -> bool {
        let private = [REPLACED, KEPT, WHITE_HANDICAP, EARLIER];
        matches!(self, Change::Property { name, .. } if private.contains(&name.as_str()))
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Change::Promoted(variation) => write!(f, "make variation {variation} the main line"),
            Change::Stripped { what, count } => write!(f, "strip {what}: {count}"),
            Change::Turned(symmetry) => f.write_str(super::turn::in_words(*symmetry)),
            Change::ColorsSwapped => f.write_str("swap the colours"),
            Change::StartedAt { moves, comments, variations } => {
                write!(f, "start at move {moves}")?;
                let dropped = [("comments", comments), ("variations", variations)];
                let mut dropped = dropped.into_iter().filter(|&(_, &count)| count > 0);
                dropped.try_for_each(|(what, count)| write!(f, "; drop earlier {what}: {count}"))
            }
            Change::Settled(change) => write!(f, "{change}, to keep what the record means"),
            Change::Recoded(from) => write!(f, "recode from {from} to UTF-8"),
            Change::Property { node, name, old, new } => {
                let shown = |values: &[String]| {
                    let values = values.iter().map(|value| format!("[{}]", excerpt(value)));
                    name.clone() + &values.collect::<String>()
                };
                match (old.is_empty(), new.is_empty()) {
                    (true, _) => write!(f, "add {}", shown(new)),
                    (_, true) => write!(f, "remove {}", shown(old)),
                    _ => write!(f, "change {} to {}", shown(old), shown(new)),
                }?;
                if *node > 0 { write!(f, " in node {node}") } else { Ok(()) }
            }
        }
    }
}

/// A record after an [`Edit`](crate::Edit).
#[derive(Clone, Debug)]
pub struct Edited {
    tree: GameTree,
    record: Record,
    changes: Vec<Change>,
    warnings: Vec<EditWarning>,
    written: Written,
}

impl Edited {
    pub(super) fn new(
        tree: GameTree,
        Settled { record, is_restated, written }: Settled,
        mut changes: Vec<Change>,
        mut warnings: Vec<EditWarning>,
        asks_for_utf8: bool,
    ) -> Edited {
        for (node, name, old) in written {
            let now = tree.node(node).into_iter().flat_map(|node| node.values(&name));
            let new: Vec<_> = now.map(String::from).collect();
            if new != old {
                changes.push(Change::Settled(Box::new(Change::Property { node, name, old, new })));
            }
        }
        warnings.extend(is_restated.then_some(EditWarning::FactsRestated));
        let written = if asks_for_utf8 { tree.write_utf8() } else { tree.write() };
        match written.was_in {
            Some(from) if asks_for_utf8 => changes.push(Change::Recoded(from)),
            from => warnings.extend(from.map(EditWarning::BecameUtf8)),
        }
        warnings.extend(written.is_laid_out_anew.then_some(EditWarning::LaidOutAnew));
        warnings.extend(written.is_mended.then_some(EditWarning::DamageReplaced));
        Edited { tree, record, changes, warnings, written }
    }

    /// The record as it now reads.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// What was changed, in the order in which it was done.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// What the user should hear of, beside the changes.
    pub fn warnings(&self) -> &[EditWarning] {
        &self.warnings
    }

    /// The SGF in the character set of its file, where all that was not edited keeps its bytes.
    pub fn as_bytes(&self) -> &[u8] {
        &self.written.bytes
    }

    /// The SGF as text, where all that was not edited keeps its spelling and layout.
    pub fn to_sgf(&self) -> String {
        self.tree.to_sgf()
    }

    /// The SGF to stand among the games of other files: never in UTF-16, and never left open so
    /// that the next game would run into it.
    pub fn to_bytes_for_collection(&self) -> Vec<u8> {
        let mut bytes = match self.tree.is_enclosed() {
            false => self.tree.laid_out_anew().to_bytes(),
            true if self.written.is_utf16() => self.tree.write_utf8().bytes,
            true => self.written.bytes.clone(),
        };
        bytes.extend((!bytes.ends_with(b"\n")).then_some(b'\n'));
        bytes
    }
}
