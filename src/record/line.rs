//! A line of play through a tree.

use std::ops::Range;

use crate::sgf::{NodeId, PropertyValue, Tree};

/// The runs of nodes that it goes through.
pub(super) type Line<'a> = &'a [Range<NodeId>];

/// A line's values in the order in which they take effect: in each node, the moves come last.
pub(super) fn entries_along<'a>(
    tree: &'a Tree,
    line: Line<'a>,
) -> impl Iterator<Item = (NodeId, &'a PropertyValue)> {
    line.iter().cloned().flatten().flat_map(|node| {
        let others = tree.entries(node).iter().filter(|entry| !entry.key.is_move());
        others.chain(tree.moves(node)).map(move |entry| (node, entry))
    })
}
