//! Tygem, Cyberoro and Sina, which have their own names for the facts in the root node.

use crate::go::Color;
use crate::record::diagnostic::{Code, Place};
use crate::record::fact_reader::FactReader;
use crate::record::value::rank;
use crate::sgf::{Key, PropertyValue, Tree};

/// Each of the root's values that stands for another property, with that property and a note.
fn own_properties(tree: &Tree) -> impl Iterator<Item = (&PropertyValue, Key, &'static str)> {
    // With a move in the node, TE and KO are FF[4]'s own.
    let no_move = tree.moves(0).next().is_none();
    tree.entries(0).iter().filter_map(move |entry| {
        let (fact, message) = match entry.key {
            Key::TE if no_move => (Key::EV, "TE in the root node was read as the event"),
            Key::KO if no_move => (Key::KM, "KO in the root node was read as the komi"),
            Key::RD => (Key::DT, "RD was read as the date"),
            Key::HD => (Key::HA, "HD was read as the handicap"),
            _ => return None,
        };
        Some((entry, fact, message))
    })
}

pub(super) fn wrote(tree: &Tree) -> bool {
    own_properties(tree).next().is_some()
}

/// Takes TE, RD, KO and HD as event, date, komi and handicap.
pub(super) fn adopt_properties(reader: &mut FactReader<'_>) {
    let tree = reader.tree;
    for (entry, fact, message) in own_properties(tree) {
        if reader.text(fact).is_none() {
            reader.sources.offer(tree, fact, 0, entry);
            reader.diagnostics.report(Code::ServerHabit, Place::of(tree, 0, entry), || message);
        }
    }
}

/// Tygem writes a player as `name:name:rank`.
pub(super) fn split_names(reader: &mut FactReader<'_>) {
    for (color, key) in [(Color::Black, Key::PB), (Color::White, Key::PW)] {
        let Some(text) = reader.text(key) else { continue };
        if let [name, _, grade] = text.split(':').collect::<Vec<_>>()[..]
            && let Some(grade) = rank::in_words(grade)
            && !name.trim().is_empty()
        {
            let player = &mut reader.info.players[color];
            player.name = Some(name.trim().to_owned());
            player.rank.get_or_insert(grade);
            reader.say(Code::ServerHabit, key, format_args!("was read as a name and a rank"));
        }
    }
}
