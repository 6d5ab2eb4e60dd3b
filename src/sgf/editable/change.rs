//! Changes to a node's properties, and to its place in the tree.

use super::{GameTree, Node, NodeData, NodeLayout, Property, PropertyLayout, Raw, Value};
use crate::sgf::{Span, text};

/// Why a change to a [`GameTree`] was refused. The tree is as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TreeError {
    /// A property's name must be one or more capital letters.
    #[error("`{0}` is not a property's name, which is in capital letters, such as PB")]
    BadName(String),
    /// The tree has no node with this id.
    #[error("the tree has no node {0}")]
    NoSuchNode(usize),
    /// The root can be neither removed nor moved.
    #[error("the root can be neither removed nor moved")]
    Root,
    /// A node cannot be moved under itself, nor under a node that follows from it.
    #[error("a node cannot follow from itself")]
    Cycle,
}

/// One node of a [`GameTree`], to change. Values are plain text, which is escaped when written.
#[derive(Debug)]
pub struct NodeMut<'a> {
    tree: &'a mut GameTree,
    id: usize,
}

impl GameTree {
    /// The first node, to change.
    pub fn root_mut(&mut self) -> NodeMut<'_> {
        NodeMut { tree: self, id: 0 }
    }

    /// The node with this id, to change, unless there is none or it was removed.
    pub fn node_mut(&mut self, id: usize) -> Option<NodeMut<'_>> {
        self.node(id)?;
        Some(NodeMut { tree: self, id })
    }

    /// Hands over every node to be changed, in no particular order.
    pub fn for_each_node(&mut self, mut change: impl FnMut(NodeMut<'_>)) {
        for id in 0..self.nodes.len() {
            self.node_mut(id).into_iter().for_each(&mut change);
        }
    }
}

impl TreeError {
    pub(crate) fn check_name(name: &str) -> Result<(), TreeError> {
        let is_name = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_uppercase());
        if is_name { Ok(()) } else { Err(TreeError::BadName(name.to_owned())) }
    }
}

impl<'a> NodeMut<'a> {
    /// The node, to read.
    pub fn as_node(&self) -> Node<'_> {
        Node { tree: self.tree, id: self.id }
    }

    /// What [`GameTree::node`] and [`GameTree::node_mut`] know it by.
    pub fn id(&self) -> usize {
        self.id
    }

    /// Gives a property this one value, in place of any that it had.
    ///
    /// # Errors
    /// If the name is not in capital letters. Values are not judged here;
    /// [`Record::check`](crate::Record::check) does that.
    pub fn set(&mut self, name: &str, value: impl AsRef<str>) -> Result<(), TreeError> {
        self.set_all(name, [value])
    }

    /// Gives a property a list of values, in place of any that it had. An empty list removes it.
    ///
    /// # Errors
    /// If the name is not in capital letters.
    pub fn set_all<T: AsRef<str>>(
        &mut self,
        name: &str,
        values: impl IntoIterator<Item = T>,
    ) -> Result<(), TreeError> {
        TreeError::check_name(name)?;
        self.put(name, values);
        Ok(())
    }

    /// As `set_all`, for a name that is known to be sound.
    pub(crate) fn put<T: AsRef<str>>(&mut self, name: &str, values: impl IntoIterator<Item = T>) {
        let texts: Vec<_> = values.into_iter().collect();
        if self.as_node().values(name).eq(texts.iter().map(AsRef::as_ref)) {
            return;
        }
        let new =
            |text: &T| Value { lead: Span::default(), raw: Raw::New(text::escaped(text.as_ref())) };
        let values = texts.iter().map(new).collect();
        self.remove(name);
        let GameTree { nodes, source, .. } = &mut *self.tree;
        let properties = &mut nodes[self.id].properties;
        match properties.iter_mut().find(|property| property.name == name) {
            Some(property) => property.values = values,
            None => {
                let layout = PropertyLayout::after(properties.last(), source);
                properties.push(Property { name: name.to_owned(), values, layout });
            }
        }
    }

    /// Removes a property. Returns whether the node had it.
    pub fn remove(&mut self, name: &str) -> bool {
        let mut had_it = false;
        for property in self.properties().filter(|property| property.name == name) {
            (property.values, property.layout.whole, had_it) = (Vec::new(), None, true);
        }
        had_it
    }

    fn properties(&mut self) -> impl Iterator<Item = &mut Property> {
        let properties = &mut self.tree.nodes[self.id].properties;
        properties.iter_mut().filter(|property| !property.values.is_empty())
    }

    /// Gives other names to properties, which keep their values and places.
    pub(crate) fn rename(&mut self, new_name: impl Fn(&str) -> Option<&'static str>) {
        for property in self.properties() {
            if let Some(name) = new_name(&property.name) {
                property.name = name.to_owned();
                (property.layout.name, property.layout.whole) = (None, None);
            }
        }
    }

    /// Replaces each value as written for which `change`, given its property's name, has another.
    pub(crate) fn rewrite(&mut self, mut change: impl FnMut(&str, &[u8]) -> Option<Vec<u8>>) {
        let GameTree { nodes, source, .. } = &mut *self.tree;
        for Property { name, values, layout } in &mut nodes[self.id].properties {
            for value in values {
                let old = value.raw.bytes(source);
                if let Some(new) = change(name, old).filter(|new| new != old) {
                    (value.raw, layout.whole) = (Raw::New(new), None);
                }
            }
        }
    }

    /// Adds a node with no properties after this one's other children, and goes on to it.
    pub fn new_child(self) -> NodeMut<'a> {
        let NodeMut { tree, id: parent } = self;
        let id = tree.nodes.len();
        tree.nodes.push(NodeData { parent: Some(parent), ..NodeData::default() });
        tree.nodes[parent].children.push(id);
        tree.is_reshaped = true;
        NodeMut { tree, id }
    }

    /// Removes the node and all that follow from it.
    ///
    /// # Errors
    /// If it is the root.
    pub fn delete(self) -> Result<(), TreeError> {
        let parent = self.as_node().parent().ok_or(TreeError::Root)?.id;
        self.tree.nodes[parent].children.retain(|&child| child != self.id);
        self.tree.forget(vec![self.id]);
        Ok(())
    }

    /// Removes every child but the first, and all that follows from those.
    pub fn delete_variations(&mut self) {
        let children = &mut self.tree.nodes[self.id].children;
        if children.len() > 1 {
            let others = children.split_off(1);
            self.tree.forget(others);
        }
    }

    /// Moves the node, with all that follow from it, to be child number `index` of `parent`,
    /// counted from 0; past the end, it is the last. With its own parent, this reorders children.
    ///
    /// # Errors
    /// If it is the root, if there is no such parent, or if that parent follows from it.
    pub fn move_to(&mut self, parent: usize, index: usize) -> Result<(), TreeError> {
        let old_parent = self.as_node().parent().ok_or(TreeError::Root)?.id;
        let target = self.tree.node(parent).ok_or(TreeError::NoSuchNode(parent))?;
        if parent != old_parent && target.path().iter().any(|node| node.id == self.id) {
            return Err(TreeError::Cycle);
        }
        self.tree.nodes[old_parent].children.retain(|&child| child != self.id);
        let children = &mut self.tree.nodes[parent].children;
        children.insert(index.min(children.len()), self.id);
        (self.tree.nodes[self.id].parent, self.tree.is_reshaped) = (Some(parent), true);
        Ok(())
    }

    /// Makes the line through this node the main line. Other branches keep their order.
    pub fn make_main_line(&mut self) {
        let mut child = self.id;
        while let Some(parent) = self.tree.nodes[child].parent {
            let children = &mut self.tree.nodes[parent].children;
            if let Some(place @ 1..) = children.iter().position(|&other| other == child) {
                children[..=place].rotate_right(1);
                self.tree.is_reshaped = true;
            }
            child = parent;
        }
    }
}

impl GameTree {
    /// Drops each stretch of text around the game or between its properties that is `unwanted`.
    /// Returns how many there were.
    pub(crate) fn forget_skipped_text(&mut self, unwanted: impl Fn(&str) -> bool) -> usize {
        let (source, mut count) = (&self.source, 0);
        let mut cut = |span: &mut Span, keep_from: u32| {
            let skipped = &source[span.start as usize..keep_from as usize];
            if !skipped.is_empty() && unwanted(&String::from_utf8_lossy(skipped)) {
                (span.start, count) = (keep_from, count + 1);
            }
        };
        for node in &mut self.nodes {
            if let Some(NodeLayout { opening, parenthesis, closing, .. }) = &mut node.layout {
                let semicolon = opening.end.saturating_sub(1).max(opening.start);
                let has_semicolon = source.get(semicolon as usize) == Some(&b';');
                cut(
                    opening,
                    parenthesis.unwrap_or(if has_semicolon { semicolon } else { opening.end }),
                );
                if let Some(closing) = closing {
                    cut(closing, closing.end - 1);
                }
            }
            for Property { layout: PropertyLayout { lead, .. }, .. } in &mut node.properties {
                cut(lead, lead.end);
            }
        }
        let end = self.tail.end;
        cut(&mut self.tail, end);
        count
    }

    /// Empties nodes that no parent lists any more, and all that follow from them.
    fn forget(&mut self, mut ids: Vec<usize>) {
        while let Some(id) = ids.pop() {
            let removed = NodeData { is_removed: true, ..NodeData::default() };
            ids.extend(std::mem::replace(&mut self.nodes[id], removed).children);
        }
        self.is_reshaped = true;
    }
}
