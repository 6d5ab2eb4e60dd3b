//! One node's properties, held against FF[4].

use super::Record;
use super::diagnostic::{Code, Diagnostics, Kind, Place, Severity, quoted};
use super::info::Sources;
use super::properties::{Role, Type, bears_on_the_game, definition};
use super::value::{amount, point, time};
use crate::go::Size;
use crate::sgf::text::unescape;
use crate::sgf::{Key, NodeId, PropertyValue};

/// `sources` are those of the facts of the line that the node is on.
pub(super) fn node(
    record: &Record,
    node: NodeId,
    sources: &Sources,
    diagnostics: &mut Diagnostics,
) {
    let (tree, entries) = (&record.tree, record.tree.entries(node));
    let mut say = |kind: Kind, entry: &PropertyValue, message: &str| {
        diagnostics.report(kind, Place::of(tree, node, entry), || {
            format!("{} {message}", quoted(tree, entry))
        });
    };
    let mut moves = tree.moves(node);
    let first_move = moves.next();
    if let Some(first) = first_move {
        if entries.iter().any(|entry| point::setup_stone(entry.key).is_some()) {
            say(
                Code::MixedNode.into(),
                first,
                "shares its node with setup, which was applied first",
            );
        }
        if let Some(second) = moves.next() {
            say(Code::TwoMoves.into(), second, "is a second move in one node; both were played");
        }
    }
    for entry in entries {
        let Some((role, kind)) = definition(entry.key) else { continue };
        let (raw, doubtful) = (tree.raw(entry), bears_on_the_game(entry.key));
        let is_portal_fact =
            node == 0 && first_move.is_none() && matches!(entry.key, Key::TE | Key::KO);
        if role == Role::Root && node > 0 {
            say(Code::MisplacedProperty.warn_if(doubtful), entry, "belongs in the first node");
        } else if node > 0 && is_given_earlier(record, sources, node, entry) {
            say(
                Code::MisplacedProperty.warn_if(doubtful),
                entry,
                "contradicts an earlier node, which counts",
            );
        } else if let Some(wanted) =
            mismatch(kind, raw, record.info.size).filter(|_| !is_portal_fact)
        {
            let kind = match point::setup_stone(entry.key) {
                Some(_) if !raw.trim_ascii().is_empty() => Code::BadSetup.into(),
                _ => Code::BadValue
                    .warn_if(doubtful && !(entry.key == Key::PL && point::player(raw).is_some())),
            };
            say(kind, entry, &format!("is not {wanted}"));
        }
    }
    repeats(record, node, diagnostics);
}

fn is_given_earlier(
    record: &Record,
    sources: &Sources,
    node: NodeId,
    entry: &PropertyValue,
) -> bool {
    let differs = |(first_node, first)| {
        first_node < node && record.tree.raw(&first) != record.tree.raw(entry)
    };
    sources.get(entry.key).is_some_and(differs)
}

/// What the value should have been, if it is not.
fn mismatch(kind: Type, raw: &[u8], size: Size) -> Option<String> {
    let text = || str::from_utf8(raw).unwrap_or_default();
    let is_point = |raw: &[u8]| point::coordinates(raw).is_some_and(|point| size.contains(point));
    match kind {
        Type::None if !raw.is_empty() => Some("empty, as it must be".to_owned()),
        Type::Integer if !is_integer(raw) => Some("a whole number".to_owned()),
        Type::Number(least, most)
            if !text().parse().is_ok_and(|n: u32| (least..=most).contains(&n)) =>
        {
            Some(format!("a number from {least} to {most}"))
        }
        Type::Time
            if !is_integer(raw)
                && amount::real(text()).is_none()
                && time::limit(&unescape(raw)).is_none() =>
        {
            Some("a number of seconds, nor a time such as 3h".to_owned())
        }
        Type::Real if amount::real(text()).is_none() => Some("a number".to_owned()),
        Type::Color if !matches!(raw, b"B" | b"W") => Some("B or W".to_owned()),
        Type::PointsOrNone if raw.is_empty() => None,
        Type::Points | Type::PointsOrNone if point::rectangle(raw, size).is_none() => {
            Some(format!("a point or a rectangle on the {size} board"))
        }
        Type::Labels if !(raw.get(2) == Some(&b':') && is_point(&raw[..2])) => {
            Some(format!("a point on the {size} board, a colon and a text"))
        }
        Type::Lines
            if raw.len() != 5 || point::rectangle(raw, size).is_none() || raw[..2] == raw[3..] =>
        {
            Some(format!("two points on the {size} board with a colon between them"))
        }
        _ => None,
    }
}

/// A Number of FF[4].
pub(super) fn is_integer(raw: &[u8]) -> bool {
    let digits = raw.strip_prefix(b"-").or(raw.strip_prefix(b"+")).unwrap_or(raw);
    !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)
}

/// The entries whose property may come more than once in their node, sorted by property.
fn repeated(entries: &[PropertyValue]) -> Vec<&PropertyValue> {
    let (mut seen, mut seen_again) = (0, 0);
    for bit in entries.iter().map(|entry| entry.key.bit()) {
        seen_again |= seen & bit;
        seen |= bit;
    }
    let may_repeat = |entry: &&PropertyValue| seen_again & entry.key.bit() != 0;
    let mut sorted: Vec<_> = entries.iter().filter(may_repeat).collect();
    sorted.sort_by_key(|entry| entry.key);
    sorted
}

fn repeats(record: &Record, node: NodeId, diagnostics: &mut Diagnostics) {
    let tree = &record.tree;
    let sorted = repeated(tree.entries(node));
    for values in sorted.chunk_by(|a, b| a.key == b.key).filter(|values| values.len() > 1) {
        let (first, kind) = (values[0], definition(values[0].key).map(|(_, kind)| kind));
        let takes_many = kind.is_none_or(Type::is_list);
        let differing =
            values.iter().find(|entry| !takes_many && tree.raw(entry) != tree.raw(first));
        let Some(&again) =
            differing.or(values[1..].iter().find(|entry| !takes_many || entry.at != first.at))
        else {
            continue;
        };
        let place = Place::of(tree, node, again);
        if first.key == Key::AP {
            diagnostics.report(Code::DuplicateProperty, place, || "AP is given more than once");
            continue;
        }
        let (kind, outcome) = match kind {
            _ if takes_many || kind == Some(Type::Text) => {
                (Code::DuplicateProperty.into(), "the values were merged")
            }
            Some(Type::Move) if differing.is_some() => {
                (Code::BadValue.at(Severity::Error), "only the first was played")
            }
            _ => (
                Code::DuplicateProperty
                    .warn_if(differing.is_some() && bears_on_the_game(first.key)),
                "the first counts",
            ),
        };
        diagnostics.report(kind, place, || {
            format!("{} repeats a property of its node; {outcome}", quoted(tree, again))
        });
    }
}
