//! From the flat tree and back. Every byte of an SGF source is given to a node or a property, so
//! that the text around an edit can be written again as it was.

use super::{GameTree, NodeData, Property, Raw, Value};
use crate::sgf::grammar::{Landmark, landmarks};
use crate::sgf::{NodeId, PropertyValue, Span, Tree};

#[derive(Clone, Copy, Debug)]
pub(super) struct NodeLayout {
    /// From the end of what came before, through the node's semicolon.
    pub opening: Span,
    /// Where in the source the `(` of `opening` stands, if it has one.
    pub parenthesis: Option<u32>,
    /// From the end of the node's last descendant, through the matching `)`.
    pub closing: Option<Span>,
    /// Whether it was one of several children, and so needed its parentheses.
    pub was_branch: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PropertyLayout {
    /// The text before it: white space, or text that reading skipped.
    pub lead: Span,
    /// Its name as spelled, unless it was renamed.
    pub name: Option<Span>,
    /// All of it, unless it was changed.
    pub whole: Option<Span>,
}

impl PropertyLayout {
    /// A new property stands as its neighbour does: on a line of its own, or not.
    pub fn after(neighbor: Option<&Property>, source: &[u8]) -> PropertyLayout {
        let lead = neighbor.map(|property| property.layout.lead);
        let blank = lead.filter(|lead| source[lead.range()].trim_ascii().is_empty());
        PropertyLayout { lead: blank.unwrap_or_default(), ..PropertyLayout::default() }
    }
}

impl GameTree {
    pub(crate) fn from_flat(flat: &Tree) -> GameTree {
        let Some(stored) = flat.stored() else { return GameTree::without_layout(flat) };
        let source = flat.source().to_vec();
        let mut tree =
            GameTree { nodes: shape(flat), source, stored: stored.clone(), ..GameTree::new() };
        tree.lay_out(flat);
        tree
    }

    pub(super) fn without_layout(flat: &Tree) -> GameTree {
        let mut nodes = shape(flat);
        let value = |entry: &PropertyValue| Value {
            lead: Span::default(),
            raw: Raw::New(flat.raw(entry).to_vec()),
        };
        let property = |entries: &[PropertyValue]| Property {
            name: flat.name(entries[0].key).into_owned(),
            values: entries.iter().map(value).collect(),
            layout: PropertyLayout::default(),
        };
        for (id, node) in nodes.iter_mut().enumerate() {
            let properties = flat.entries(id).chunk_by(|one, other| one.key == other.key);
            node.properties = properties.map(property).collect();
        }
        GameTree { nodes, ..GameTree::new() }
    }

    pub(crate) fn to_flat(&self) -> Tree {
        let (mut flat, mut pending) = (Tree::default(), vec![(self.root(), None)]);
        while let Some((node, parent)) = pending.pop() {
            let id = flat.push_node(parent);
            for (name, raw) in node.raw_values() {
                let key = flat.intern(name.as_bytes());
                flat.push_written(key, 0, |out| out.extend_from_slice(raw));
            }
            pending.extend(node.children().rev().map(|child| (child, Some(id))));
        }
        flat
    }

    fn lay_out(&mut self, flat: &Tree) {
        // Each open parenthesis with the node that it stands just before, once that is known.
        let mut open: Vec<Option<NodeId>> = Vec::new();
        let (mut done, mut parenthesis, mut next_node) = (0, None, 0);
        for landmark in landmarks(&self.source) {
            match landmark {
                Landmark::Open(at) => {
                    open.push(None);
                    parenthesis = Some(at as u32);
                }
                Landmark::Close(at) => {
                    parenthesis = None;
                    if let Some(Some(id)) = open.pop()
                        && let Some(layout) = &mut self.nodes[id].layout
                    {
                        layout.closing = Some(Span::new(done..at + 1));
                        done = at + 1;
                    }
                }
                Landmark::Node { properties_at } => {
                    let (id, parenthesis) = (next_node, parenthesis.take());
                    if let Some(owner) = open.last_mut().filter(|_| parenthesis.is_some()) {
                        *owner = Some(id);
                    }
                    let (opening, was_branch) =
                        (Span::new(done..properties_at), self.is_branch(id));
                    (done, next_node) = (properties_at, id + 1);
                    let node = &mut self.nodes[id];
                    node.layout =
                        Some(NodeLayout { opening, parenthesis, closing: None, was_branch });
                    let properties = flat.entries(id).chunk_by(|one, other| one.at == other.at);
                    node.properties =
                        properties.map(|entries| property(flat, entries, &mut done)).collect();
                }
            }
        }
        self.tail = Span::new(done..self.source.len());
    }

    pub(super) fn is_branch(&self, id: usize) -> bool {
        self.nodes[id].parent.is_some_and(|parent| self.nodes[parent].children.len() > 1)
    }
}

/// The nodes, with no properties yet.
fn shape(flat: &Tree) -> Vec<NodeData> {
    let mut nodes = vec![NodeData::default(); flat.len().max(1)];
    for id in 0..flat.len() {
        nodes[id].parent = flat.parent(id);
        flat.parent(id).into_iter().for_each(|parent| nodes[parent].children.push(id));
    }
    nodes
}

/// One property of the source, which has been shared out up to `done`.
fn property(flat: &Tree, entries: &[PropertyValue], done: &mut usize) -> Property {
    let (source, start) = (flat.source(), entries[0].at as usize);
    let (lead, first_bracket) = (Span::new(*done..start), entries[0].value.start as usize - 1);
    *done = first_bracket;
    let value = |entry: &PropertyValue| {
        // A damaged value may lack either bracket.
        let text = entry.value.range();
        let lead = Span::new(*done..(text.start - 1).max(*done));
        *done = text.end + usize::from(source.get(text.end) == Some(&b']'));
        Value { lead, raw: Raw::Source(entry.value) }
    };
    let values = entries.iter().map(value).collect();
    let (name, whole) = (Span::new(start..first_bracket), Span::new(start..*done));
    let layout = PropertyLayout { lead, name: Some(name), whole: Some(whole) };
    Property { name: flat.name(entries[0].key).into_owned(), values, layout }
}
