//! What would be lost without an object's `nodes`.

use crate::record::dialect::REPLACED;
use crate::record::info::FACTS;
use crate::sgf::{Key, Tree};

/// A list longer than this tells a reader no more.
const MOST_NAMES: usize = 24;

/// The properties that no other field of the object holds, and `variations` if there are any.
pub(super) fn only_in_nodes(tree: &Tree) -> Vec<String> {
    let is_elsewhere = |key: Key| {
        let says_nothing = matches!(key, Key::FF | Key::CA | Key::AP | Key::ST)
            || Some(key) == tree.long_key(REPLACED);
        key.is_move()
            || matches!(key, Key::AB | Key::AW | Key::AE | Key::PL)
            || FACTS.contains(&key)
            || says_nothing
    };
    let mut keys = Vec::new();
    for entry in tree.entries_of(0..tree.len()).iter().filter(|entry| !entry.key.is_move()) {
        if keys.len() < MOST_NAMES
            && !keys.contains(&entry.key)
            && !is_elsewhere(entry.key)
            && !tree.is_blank(entry)
        {
            keys.push(entry.key);
        }
    }
    let names = keys.into_iter().map(|key| tree.name(key).into_owned());
    names.chain((tree.run_end(0) < tree.len()).then(|| "variations".to_owned())).collect()
}
