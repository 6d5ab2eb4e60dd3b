//! Keeping the moves what they are when SZ changes.

use super::EditError;
use crate::go::{Size, Vertex};
use crate::record::diagnostic::excerpt;
use crate::record::value::point;
use crate::sgf::{GameTree, text};

/// Refuses a board that has no room for a stone or a mark of territory.
pub(super) fn apply(tree: &mut GameTree, old: Size, new: Size) -> Result<(), EditError> {
    let is_move = |name: &str| matches!(name, "B" | "W");
    let is_on = |(name, raw): (&str, &[u8]), size| match name {
        "AB" | "AW" | "AE" | "TB" | "TW" => point::rectangle(raw, size).is_some(),
        _ => is_move(name) && point::vertex(raw, size).0.point().is_some(),
    };
    let values = || tree.nodes().flat_map(|node| node.raw_values());
    if let Some((name, raw)) = values().find(|&value| is_on(value, old) && !is_on(value, new)) {
        let value = excerpt(&text::unescape(raw)).to_string();
        return Err(EditError::Value(format!("{name}[{value}] would be off the {new} board")));
    }
    // If the size was too small, what was taken for a pass was a move beyond it.
    let was_wrong =
        values().any(|(name, raw)| is_move(name) && point::vertex(raw, old).0 == Vertex::OffBoard);
    tree.for_each_node(|mut node| {
        node.rewrite(|name, raw| {
            let [was, is] = [old, new].map(|size| point::vertex(raw, size).0);
            let stays_a_pass = was == Vertex::Pass && (!was_wrong || is == Vertex::OffBoard);
            (is_move(name) && stays_a_pass && is != Vertex::Pass).then(Vec::new)
        });
    });
    Ok(())
}
