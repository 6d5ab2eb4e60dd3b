//! What FF[4] forbids though no reader stumbles over it. It is looked for only on request.

use std::collections::HashSet;

use super::Record;
use super::diagnostic::{Code, Diagnostics, Place, quoted};
use super::properties::{Role, Type, definition};
use super::validate::is_integer;
use super::value::{amount, date, point, result};
use crate::go::{Point, Size, Vertex};
use crate::sgf::text::parts;
use crate::sgf::{Key, NodeId, PropertyValue, Tree};

/// A node may have one property of each of these sets.
const JUDGEMENTS: [[Key; 4]; 2] =
    [[Key::BM, Key::TE, Key::DO, Key::IT], [Key::DM, Key::GB, Key::GW, Key::UC]];

impl Record {
    /// Reports what is not FF[4], unless a diagnostic says so already.
    pub(crate) fn hold_against_ff4(&self, diagnostics: &mut Diagnostics) {
        let tree = &self.tree;
        let faulted = diagnostics.list().iter().filter(|said| said.kind.code.breaks_ff4());
        let faulted: Vec<_> = faulted.filter_map(|said| said.place.span).collect();
        // For each node, whether it or one above it has game-info properties.
        let mut has_game_info = Vec::with_capacity(tree.len());
        for node in 0..tree.len() {
            let mut say = |entry: &PropertyValue, fault: &str| {
                if !faulted.contains(&tree.span(entry)) {
                    let place = Place::of(tree, node, entry);
                    diagnostics
                        .report(Code::NotFf4, place, || format!("{} {fault}", quoted(tree, entry)));
                }
            };
            let above = tree.parent(node).is_some_and(|parent| has_game_info[parent]);
            let own = first_in_role(tree, node, Role::GameInfo);
            if let Some(entry) = own.filter(|_| above) {
                say(entry, "is game information, which an earlier node of its line already has");
            }
            has_game_info.push(above || own.is_some());
            check_company(tree, node, &mut say);
            check_uniqueness(tree, node, self.info.size, &mut say);
            for entry in tree.entries(node) {
                if let Some(fault) = spelling_fault(tree, entry, self.info.size) {
                    say(entry, fault);
                }
            }
        }
    }
}

fn first_in_role(tree: &Tree, node: NodeId, role: Role) -> Option<&PropertyValue> {
    tree.entries(node).iter().find(|entry| definition(entry.key).is_some_and(|(r, _)| r == role))
}

/// Properties that need, or exclude, others in their node.
fn check_company(tree: &Tree, node: NodeId, say: &mut impl FnMut(&PropertyValue, &str)) {
    let entries = tree.entries(node);
    if let (Some(_), Some(entry)) =
        (first_in_role(tree, node, Role::Setup), first_in_role(tree, node, Role::Move))
    {
        say(entry, "belongs to a move, and shares its node with setup");
    }
    let needs_a_move =
        |entry: &&PropertyValue| entry.key == Key::KO || JUDGEMENTS[0].contains(&entry.key);
    if let Some(entry) = entries.iter().find(needs_a_move)
        && tree.moves(node).next().is_none()
    {
        say(entry, "is said of a move, but its node has none");
    }
    for exclusive in JUDGEMENTS {
        let mut given = entries.iter().filter(|entry| exclusive.contains(&entry.key));
        if let Some(first) = given.next()
            && let Some(second) = given.find(|entry| entry.key != first.key)
        {
            say(second, &format!("cannot share a node with {}", tree.name(first.key)));
        }
    }
}

/// No list names a point or a line twice, and no point has two shapes or two owners.
fn check_uniqueness(
    tree: &Tree,
    node: NodeId,
    size: Size,
    say: &mut impl FnMut(&PropertyValue, &str),
) {
    let mut seen: HashSet<(Key, Point, Option<Point>)> = HashSet::new();
    let entries = tree.entries(node);
    for (index, entry) in entries.iter().enumerate() {
        let Some((role, kind)) = definition(entry.key) else { continue };
        let raw = tree.raw(entry);
        let layer = match entry.key {
            Key::CR | Key::MA | Key::SL | Key::SQ | Key::TR => Key::MA,
            Key::TB | Key::TW => Key::TB,
            key => key,
        };
        let mut ends = parts(raw).map(point::coordinates);
        let is_new = match (kind, ends.next().flatten(), ends.next().flatten()) {
            // The replay reports setup that names a point twice.
            _ if role == Role::Setup => true,
            (Type::PointsOrNone, ..) if raw.is_empty() => {
                let beside = [index.wrapping_sub(1), index + 1].map(|index| entries.get(index));
                if beside.into_iter().flatten().any(|other| other.key == entry.key) {
                    say(entry, "is empty, in a list that has other values");
                }
                true
            }
            (Type::Points | Type::PointsOrNone, ..) => point::rectangle(raw, size)
                .is_none_or(|area| area.points().all(|point| seen.insert((layer, point, None)))),
            (Type::Labels, Some(point), _) => seen.insert((layer, point, None)),
            (Type::Lines, Some(from), Some(to)) if layer == Key::LN => {
                seen.insert((layer, from.min(to), Some(from.max(to))))
            }
            (Type::Lines, Some(from), to) => seen.insert((layer, from, to)),
            _ => true,
        };
        if !is_new {
            say(entry, "marks what its node has marked already");
        }
    }
}

/// Values that are understood, but are not spelled as their type asks.
fn spelling_fault(tree: &Tree, entry: &PropertyValue, size: Size) -> Option<&'static str> {
    let (raw, (_, kind)) = (tree.raw(entry), definition(entry.key)?);
    let (text, pieces) = (tree.text(entry), parts(raw).take(3).collect::<Vec<_>>());
    let (is_valid, fault) = match (entry.key, kind) {
        (Key::GM | Key::HA, _) => (is_integer(raw), "is not a whole number"),
        (Key::KM | Key::TM, _) => (amount::real(&text).is_some(), "is not a number"),
        (Key::RE, _) => (result::standard(&text).is_some(), "is not a result such as B+3.5"),
        (Key::DT, _) => (date::standard(&text).is_some(), "is not a date such as 2021-03-04"),
        (Key::SZ, _) if !pieces.iter().all(|side| is_integer(side)) => (false, "is not a number"),
        (Key::SZ, _) => (
            pieces.len() == 1 || size.width() != size.height(),
            "gives both sides of a square board",
        ),
        (Key::AP, _) => (pieces.len() == 2, "is not a name, one colon and a version"),
        (Key::FG, _) => (
            raw.is_empty() || pieces.len() == 2 && is_integer(pieces[0]),
            "is neither empty nor a number, one colon and a name",
        ),
        (Key::BM | Key::TE | Key::DM | Key::GB | Key::GW | Key::HO | Key::UC, _) => {
            (matches!(raw, b"1" | b"2"), "is not 1 or 2")
        }
        (_, Type::Labels) => (pieces.len() == 2, "has a colon in its text, with no backslash"),
        (_, Type::Move) => (point::vertex(raw, size).0 != Vertex::OffBoard, "is not on the board"),
        (_, Type::Points | Type::PointsOrNone) if !raw.is_empty() => {
            let corners: Vec<_> = pieces.into_iter().map(point::coordinates).collect();
            match corners[..] {
                [Some(_)] => return None,
                [Some(first), Some(last)] => (
                    first != last && first.x <= last.x && first.y <= last.y,
                    "is no rectangle of two or more points from upper left to lower right",
                ),
                _ => (false, "has more in it than its points"),
            }
        }
        _ => return None,
    };
    (!is_valid).then_some(fault)
}
