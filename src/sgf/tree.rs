use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use super::stored::Stored;
use super::{Key, text};

/// A node's place in its tree. Nodes are in file order, so a first child follows its parent.
pub(crate) type NodeId = usize;

/// The length of a node such as `;B[xx]`.
pub(super) const PLAIN_MOVE: usize = 6;

/// A range of bytes in a game's text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(range: Range<usize>) -> Span {
        Span { start: range.start as u32, end: range.end as u32 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// One value of a property. A property with several is a run of these.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PropertyValue {
    pub key: Key,
    /// Where the property begins in the source; the same for all its values.
    pub at: u32,
    /// The value between its brackets, escapes and all.
    pub value: Span,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    /// The root names itself.
    parent: u32,
    first_entry: u32,
}

/// One game as a flat arena. Reading another game into it reuses its memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tree {
    /// The source as UTF-8, perhaps damaged, and after it the values that are not in the source.
    text: Vec<u8>,
    source_len: usize,
    /// How the file held the source, if that is SGF and the tree was parsed from it.
    stored: Option<Stored>,
    nodes: Vec<Node>,
    entries: Vec<PropertyValue>,
    /// The nodes with more than one child, once for each further child.
    forks: Vec<u32>,
    /// Runs of nodes that hold just a move, for the replay to go through quickly.
    plain_moves: Vec<Range<u32>>,
    long_names: Vec<String>,
    long_keys: HashMap<String, Key>,
}

impl Tree {
    /// Empties the tree, to be filled from `source`.
    pub fn begin(&mut self, source: &[u8]) {
        self.text.clear();
        self.text.extend_from_slice(source);
        self.source_len = source.len();
        self.stored = None;
        self.nodes.clear();
        self.entries.clear();
        self.forks.clear();
        self.plain_moves.clear();
        self.long_names.clear();
        self.long_keys.clear();
    }

    /// Gives a tree that was built with no source one for diagnostics to point into.
    pub fn placed_in(mut self, source: &[u8]) -> Tree {
        self.text.splice(..0, source.iter().copied());
        self.source_len = source.len();
        for PropertyValue { value, .. } in &mut self.entries {
            *value =
                Span::new(value.range().start + source.len()..value.range().end + source.len());
        }
        self
    }

    /// Adds a node under `parent`, which must be on the path to the newest node.
    #[inline(always)]
    pub fn push_node(&mut self, parent: Option<NodeId>) -> NodeId {
        let id = self.nodes.len();
        if let Some(fork) = parent.filter(|parent| parent + 1 != id) {
            self.forks.push(fork as u32);
        }
        let first_entry = self.entries.len() as u32;
        self.nodes.push(Node { parent: parent.unwrap_or(id) as u32, first_entry });
        id
    }

    /// Adds a line of nodes after the newest, each with one move. The last may yet get more.
    pub fn push_moves(&mut self, entries: impl ExactSizeIterator<Item = PropertyValue>) {
        let (parent, first_entry) = (self.len() as u32 - 1, self.entries.len() as u32);
        let node = |index| Node { parent: parent + index, first_entry: first_entry + index };
        self.nodes.extend((0..entries.len() as u32).map(node));
        self.entries.extend(entries);
        self.plain_moves.push(parent + 1..self.len() as u32 - 1);
    }

    /// Adds a value to the newest node.
    #[inline(always)]
    pub fn push_entry(&mut self, entry: PropertyValue) {
        self.entries.push(entry);
    }

    /// Adds a value that the source spells in another way, at byte `at`.
    pub fn push_text(&mut self, key: Key, value: &str, at: usize) {
        self.push_written(key, at, |out| text::escape(value, out));
    }

    /// As `push_text`, for the value that `write` appends with its escapes.
    pub fn push_written(&mut self, key: Key, at: usize, write: impl FnOnce(&mut Vec<u8>)) {
        let start = self.text.len();
        write(&mut self.text);
        self.push_entry(PropertyValue {
            key,
            at: at as u32,
            value: Span::new(start..self.text.len()),
        });
        // So that even empty values have spans of their own.
        self.text.push(b']');
    }

    /// The key for a name of capital letters.
    pub fn intern(&mut self, name: &[u8]) -> Key {
        if name.len() <= 4 {
            return Key::pack(name);
        }
        let name = String::from_utf8_lossy(name).into_owned();
        *self.long_keys.entry(name).or_insert_with_key(|name| {
            self.long_names.push(name.clone());
            Key::long(self.long_names.len() - 1)
        })
    }

    /// The key of a name of five letters or more, if the tree has it anywhere.
    pub fn long_key(&self, name: &str) -> Option<Key> {
        self.long_keys.get(name).copied()
    }

    pub fn name(&self, key: Key) -> Cow<'_, str> {
        match key.long_index() {
            Some(index) => Cow::Borrowed(&self.long_names[index]),
            None => Cow::Owned(key.unpack()),
        }
    }

    pub fn source(&self) -> &[u8] {
        &self.text[..self.source_len]
    }

    pub fn stored(&self) -> Option<&Stored> {
        self.stored.as_ref()
    }

    pub fn set_stored(&mut self, stored: Stored) {
        self.stored = Some(stored);
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        Some(self.nodes[node].parent as usize).filter(|&parent| parent != node)
    }

    /// The nodes with more than one child, in order.
    pub fn forks(&self) -> Vec<NodeId> {
        let mut forks: Vec<_> = self.forks.iter().map(|&fork| fork as usize).collect();
        forks.sort_unstable();
        forks.dedup();
        forks
    }

    /// The end of the run of first children that begins at `node`. From the root, that run is
    /// the main line.
    pub fn run_end(&self, node: NodeId) -> NodeId {
        if self.forks.is_empty() {
            return self.len();
        }
        (node + 1..self.len()).find(|&id| self.parent(id) != Some(id - 1)).unwrap_or(self.len())
    }

    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        (node + 1..self.len())
            .take_while(move |&id| self.parent(id) >= Some(node))
            .filter(move |&id| self.parent(id) == Some(node))
    }

    #[inline]
    pub fn entries(&self, node: NodeId) -> &[PropertyValue] {
        self.entries_of(node..node + 1)
    }

    #[inline]
    pub fn entries_of(&self, nodes: Range<NodeId>) -> &[PropertyValue] {
        let first =
            |id| self.nodes.get(id).map_or(self.entries.len(), |n: &Node| n.first_entry as usize);
        &self.entries[first(nodes.start)..first(nodes.end)]
    }

    /// The moves of a node that are played: the first value for each player.
    pub fn moves(&self, node: NodeId) -> impl Iterator<Item = &PropertyValue> {
        let mut moves = self.entries(node).iter().filter(|entry| entry.key.is_move());
        let first = moves.next();
        first.into_iter().chain(first.and_then(|first| moves.find(|entry| entry.key != first.key)))
    }

    /// The first node from `node` on that is not known to hold just a move.
    pub fn after_plain_moves(&self, node: NodeId) -> NodeId {
        let run =
            self.plain_moves.get(self.plain_moves.partition_point(|run| run.end as usize <= node));
        run.filter(|run| run.start as usize <= node).map_or(node, |run| run.end as usize)
    }

    /// The key and the two letters of each of these nodes, which must be one run of plain moves.
    #[inline]
    pub fn plain_moves(
        &self,
        nodes: Range<NodeId>,
    ) -> impl Iterator<Item = (Key, [u8; 2])> + Clone {
        let start = self.entries(nodes.start)[0].at as usize - 1;
        let moves = self.text[start..start + PLAIN_MOVE * nodes.len()].as_chunks::<PLAIN_MOVE>().0;
        moves.iter().map(|&[_, color, _, x, y, _]| (Key::pack(&[color]), [x, y]))
    }

    /// A node's values by property, in the order in which the properties first appear.
    pub fn properties(&self, node: NodeId) -> Vec<Vec<PropertyValue>> {
        let mut numbered: Vec<_> = self.entries(node).iter().enumerate().collect();
        numbered.sort_by_key(|(_, entry)| entry.key);
        let mut groups: Vec<_> = numbered.chunk_by(|a, b| a.1.key == b.1.key).collect();
        groups.sort_by_key(|group| group[0].0);
        groups.iter().map(|group| group.iter().map(|&(_, &entry)| entry).collect()).collect()
    }

    /// A value as written.
    #[inline]
    pub fn raw(&self, entry: &PropertyValue) -> &[u8] {
        &self.text[entry.value.range()]
    }

    /// A value with its escapes resolved.
    pub fn text(&self, entry: &PropertyValue) -> Cow<'_, str> {
        text::unescape(self.raw(entry))
    }

    /// `false` if no value has one, which is quick to tell.
    pub fn may_have_escaped_colon(&self) -> bool {
        memchr::memchr_iter(b'\\', &self.text).any(|at| self.text.get(at + 1) == Some(&b':'))
    }

    pub fn is_blank(&self, entry: &PropertyValue) -> bool {
        self.text(entry).trim().is_empty()
    }

    /// Where a value stands in the source, with the property's name if that is just before it.
    pub fn span(&self, entry: &PropertyValue) -> Span {
        let (at, value) = (entry.at as usize, entry.value.range());
        if value.start >= self.source_len {
            let rest = &self.source()[at..];
            let length = rest.iter().take(40).take_while(|&&byte| !b"\r\n".contains(&byte)).count();
            return Span::new(at..at + length);
        }
        let is_first = value.start - at < 32 && !self.text[at..value.start].contains(&b']');
        let start = if is_first { at } else { value.start - 1 };
        Span::new(start..(value.end + 1).min(self.source_len))
    }
}
