//! What the plain text of `nodes` cannot show.

use serde::{Deserialize, Serialize};

use crate::record::properties::definition;
use crate::sgf::{Key, NodeId, Tree, text};

/// A value of `nodes` with a colon that is text, where a bare one would part the value in two.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
pub(super) struct EscapedColon {
    pub node: NodeId,
    pub property: String,
    /// The value as SGF writes it.
    pub written: String,
}

/// In the other properties of FF[4], a value's type says which of its colons part it.
pub(super) fn escaped_colons(tree: &Tree) -> Vec<EscapedColon> {
    let mut found = Vec::new();
    if !tree.may_have_escaped_colon() {
        return found;
    }
    for node in 0..tree.len() {
        let is_ambiguous = |key| key == Key::AP || definition(key).is_none();
        for entry in tree.entries(node).iter().filter(|entry| is_ambiguous(entry.key)) {
            let (raw, mut written) = (tree.raw(entry), Vec::new());
            if text::parts(raw).any(|part| part.contains(&b':')) {
                text::escape_composed(raw, &mut written);
                let (property, written) =
                    (tree.name(entry.key).into(), String::from_utf8_lossy(&written).into());
                found.push(EscapedColon { node, property, written });
            }
        }
    }
    found
}
