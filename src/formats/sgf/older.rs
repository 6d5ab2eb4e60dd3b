//! The markup of FF[1] to FF[3] that FF[4] spells in another way.

use std::collections::HashSet;

use crate::go::{Point, Rectangle};
use crate::record::Record;
use crate::record::value::point;
use crate::sgf::{Key, PropertyValue};

/// A property as FF[4] has it.
pub(super) struct Upgraded {
    pub name: &'static str,
    pub values: Vec<String>,
    /// The older values that it was made from.
    pub replaced: Vec<PropertyValue>,
}

/// The points of a list, if each of its values is one point.
fn single_points(record: &Record, values: &[PropertyValue]) -> Option<Vec<Point>> {
    let single = |entry| {
        let area = point::rectangle(record.tree.raw(entry), record.info.size)?;
        (area.first == area.last).then_some(area.first)
    };
    values.iter().map(single).collect()
}

/// Takes the older markup out of a node's properties, and with it any property that it joins.
/// `is_ff4` says whether the file declares FF[4].
pub(super) fn upgrade(
    record: &Record,
    is_ff4: bool,
    properties: &mut Vec<Vec<PropertyValue>>,
) -> Vec<Upgraded> {
    let mut take = |key: Key, is_wanted: &dyn Fn(&[PropertyValue]) -> bool| {
        let place = properties.iter().position(|values| values[0].key == key && is_wanted(values));
        place.map(|place| properties.remove(place))
    };
    let points = |values: &[PropertyValue]| single_points(record, values);
    let mut upgraded = Vec::new();
    // FF[3] gives a view by two corners; in FF[4] the same two values are a view of two points.
    if let Some(replaced) = take(Key::VW, &|v| !is_ff4 && v.len() == 2 && points(v).is_some()) {
        let view = Rectangle::around(points(&replaced).unwrap_or_default());
        let values = view.into_iter().map(point::spell_rectangle).collect();
        upgraded.push(Upgraded { name: "VW", values, replaced });
    }
    for (old, new, name) in [(Key::L, Key::LB, "LB"), (Key::M, Key::MA, "MA")] {
        let Some(replaced) = take(old, &|values| points(values).is_some()) else { continue };
        let present = take(new, &|_| true).unwrap_or_default();
        let present = present.iter().map(|entry| record.tree.text(entry).into_owned());
        let spell = |(index, point)| match old {
            Key::L => format!("{}:{}", point::spell(point), letter(index)),
            _ => point::spell(point),
        };
        let converted = points(&replaced).into_iter().flatten().enumerate().map(spell);
        let mut seen = HashSet::new();
        let is_new = |text: &String| !text.is_empty() && seen.insert(text.clone());
        upgraded.push(Upgraded {
            name,
            values: present.chain(converted).filter(is_new).collect(),
            replaced,
        });
    }
    upgraded
}

/// L letters its points in order. Past the alphabet, they are numbered.
fn letter(index: usize) -> String {
    ('a'..='z').nth(index).map_or_else(|| (index + 1).to_string(), String::from)
}
