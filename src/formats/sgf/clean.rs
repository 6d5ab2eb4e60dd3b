//! Writes a record as clean FF[4]. What a repair replaces is kept in a private property.

use std::collections::HashSet;
use std::ops::Range;

use super::facts::{Fact, facts};
use super::meaning::{Meaning, Unsettled};
use super::older;
use crate::go::Vertex;
use crate::judge::{DEAD, Marks, NewMarks, STAMP};
use crate::record::Record;
use crate::record::dialect::{APPLICATION, REPLACED, REPLACED_SERVER};
use crate::record::properties::{Role, Type, definition};
use crate::record::replay::Variation;
use crate::record::value::point;
use crate::sgf::{
    GameTree, Key, NodeId, PropertyValue, TextWriter, Tree, TreeWriter, Writer, text,
};

/// Writes the whole tree, or just one line of it. `record` has been read along that line.
/// Returns what was written as it reads back.
pub(crate) fn write(
    record: &Record,
    line: Option<&Variation>,
    marks: Option<&Marks>,
    out: &mut Vec<u8>,
) -> Result<Record, Unsettled> {
    let (start, runs) = (out.len(), line.map(|line| line.runs(&record.tree).0));
    let cleaner = Cleaner::new(record, runs.as_deref(), marks, TextWriter::new(out));
    let meaning = Meaning::with(record, line.unwrap_or(record.line()), cleaner.facts.clone());
    cleaner.game(runs.as_deref()).new_line();
    meaning.settle_text(out, start)
}

/// The tree with the facts as they are now understood, and every node where it was.
pub(crate) fn restated(record: &Record) -> Tree {
    let cleaner = Cleaner::new(record, None, None, TreeWriter::default());
    Cleaner { splits_nodes: false, ..cleaner }.game(None).tree
}

/// The tree that `write` would write.
pub(crate) fn tree(record: &Record) -> GameTree {
    GameTree::from_flat(&Cleaner::new(record, None, None, TreeWriter::default()).game(None).tree)
}

/// What a repair replaced, as a value of the private property, escapes and all.
type Replaced = Vec<u8>;

struct Cleaner<'a, W> {
    record: &'a Record,
    marks: Option<&'a Marks>,
    facts: Vec<Fact>,
    /// A fact is written once along it, where FF[4] wants no second.
    main_line: Range<NodeId>,
    splits_nodes: bool,
    is_ff4: bool,
    out: W,
}

impl<'a, W: Writer> Cleaner<'a, W> {
    fn new(
        record: &'a Record,
        line: Option<&[Range<NodeId>]>,
        marks: Option<&'a Marks>,
        out: W,
    ) -> Cleaner<'a, W> {
        let is_ff4 = |entry: &PropertyValue| entry.key == Key::FF && record.tree.raw(entry) == b"4";
        Cleaner {
            record,
            marks,
            facts: facts(record, line, marks),
            // A single line becomes the main line of what is written.
            main_line: 0..if line.is_some() { record.tree.len() } else { record.tree.run_end(0) },
            splits_nodes: true,
            is_ff4: record.tree.entries(0).iter().any(is_ff4),
            out,
        }
    }

    fn game(mut self, line: Option<&[Range<NodeId>]>) -> W {
        let tree = &self.record.tree;
        self.out.open();
        if let Some(runs) = line {
            runs.iter().cloned().flatten().for_each(|node| self.node(node));
        } else {
            let (forks, mut open) = (tree.forks(), Vec::new());
            for node in 0..tree.len() {
                if let Some(fork) =
                    tree.parent(node).filter(|parent| forks.binary_search(parent).is_ok())
                {
                    while open.pop_if(|inner| *inner >= fork).is_some() {
                        self.out.close();
                    }
                    open.push(fork);
                    self.out.open();
                }
                self.node(node);
            }
            open.iter().for_each(|_| self.out.close());
        }
        self.out.close();
        self.out
    }

    fn node(&mut self, node: NodeId) {
        let tree = &self.record.tree;
        let marks = self.marks.filter(|marks| marks.node == node);
        let marks = marks.and_then(|marks| marks.territory.as_ref());
        self.out.node();
        match tree.entries(node) {
            [entry]
                if entry.key.is_move()
                    && node > 0
                    && marks.is_none()
                    && point::coordinates(tree.raw(entry)).is_some() =>
            {
                self.move_property(entry, &mut Vec::new());
            }
            _ => self.properties(node, marks),
        }
        if let Some(marks) = marks.filter(|marks| !marks.moves.is_empty()) {
            let mut to_play = marks.to_play;
            for &(color, point) in &marks.moves {
                // A pass in between could cost a stone, or take the button.
                if std::mem::replace(&mut to_play, !color) != color {
                    self.out.node();
                    self.out.property("PL", [color.letter()]);
                }
                self.out.node();
                self.out.property(color.letter(), [point::spell(point)]);
                self.out.property("C", ["Assumed for the count."]);
            }
            self.territory(marks);
        }
    }

    fn territory(&mut self, marks: &NewMarks) {
        for (name, points) in [("TB", &marks.points.black), ("TW", &marks.points.white)] {
            let none = points.is_empty().then(String::new);
            self.out.property(name, points.iter().map(|&point| point::spell(point)).chain(none));
        }
        self.out.property(STAMP, &marks.stamp);
        self.out.property(DEAD, marks.dead.iter().map(|&stone| point::spell(stone)));
    }

    /// FF[4] allows a node one move, or setup. A node with more becomes several.
    fn properties(&mut self, node: NodeId, new_marks: Option<&NewMarks>) {
        let (tree, mut replaced) = (&self.record.tree, Vec::new());
        let mut properties = tree.properties(node);
        self.facts(node, &mut properties, &mut replaced);
        let mut upgraded = older::upgrade(self.record, self.is_ff4, &mut properties);
        let mut take = |wanted: &dyn Fn(Key) -> bool| -> Vec<_> {
            properties.extract_if(.., |values| wanted(values[0].key)).collect()
        };
        let role = |key| definition(key).map(|(role, _)| role);
        let (moves, setup) = (take(&Key::is_move), take(&|key| role(key) == Some(Role::Setup)));
        let stamp = tree.long_key(STAMP);
        let own = [stamp, tree.long_key(DEAD)];
        let territory = take(&|key| matches!(key, Key::TB | Key::TW) || own.contains(&Some(key)));
        let implied = if node == 0 { &self.record.handicap.implied[..] } else { &[] };
        self.out.property("AB", implied.iter().map(|&stone| point::spell(stone)));
        setup.iter().for_each(|values| self.property(values, &mut replaced));
        let mut is_taken = !setup.is_empty() || !implied.is_empty();
        if node == 0 {
            self.annotations(&mut properties, &mut upgraded, &mut replaced);
        }
        for values in moves {
            if std::mem::replace(&mut is_taken, true) && self.splits_nodes {
                self.replaced(&mut replaced);
                self.out.node();
            }
            self.property(&values, &mut replaced);
        }
        self.annotations(&mut properties, &mut upgraded, &mut replaced);
        let is_own_work = territory.iter().any(|values| Some(values[0].key) == stamp);
        for values in territory {
            match new_marks {
                Some(_) if is_own_work => {}
                Some(_) => replaced.extend(values.iter().map(|entry| was(tree, entry))),
                None => self.property(&values, &mut replaced),
            }
        }
        if let Some(marks) = new_marks.filter(|marks| marks.moves.is_empty()) {
            self.territory(marks);
        }
        self.replaced(&mut replaced);
    }

    /// Writes what is neither a fact, setup nor a move, and leaves both lists empty.
    fn annotations(
        &mut self,
        properties: &mut Vec<Vec<PropertyValue>>,
        upgraded: &mut Vec<older::Upgraded>,
        replaced: &mut Vec<Replaced>,
    ) {
        properties.drain(..).for_each(|values| self.property(&values, replaced));
        for property in upgraded.drain(..) {
            self.out.property_with(property.name, property.values, |value, out| {
                text::escape_pair(&value, out)
            });
            replaced.extend(property.replaced.iter().map(|entry| was(&self.record.tree, entry)));
        }
    }

    fn replaced(&mut self, replaced: &mut Vec<Replaced>) {
        self.out.property_with(REPLACED, replaced.drain(..), |raw, out| out.extend(raw));
    }

    /// Writes the facts that belong in this node, and takes their sources out of `properties`.
    fn facts(
        &mut self,
        node: NodeId,
        properties: &mut Vec<Vec<PropertyValue>>,
        replaced: &mut Vec<Replaced>,
    ) {
        let tree = &self.record.tree;
        let kept_before = tree.long_key(REPLACED);
        let earlier = properties.extract_if(.., |values| Some(values[0].key) == kept_before);
        replaced.extend(earlier.flatten().map(|entry| kept("", tree.raw(&entry))));
        if node == 0 {
            self.out.property("FF", ["4"]);
            self.out.property("CA", ["UTF-8"]);
            self.out.property("AP", [APPLICATION]);
            let server =
                self.record.server.map(|server| kept(REPLACED_SERVER, server.name().as_bytes()));
            replaced.extend(server.filter(|server| !replaced.contains(server)));
        }
        for fact in self.facts.iter().filter(|fact| fact.node == node) {
            self.out.property(&tree.name(fact.key), &fact.value);
        }
        for values in properties.iter_mut() {
            values.retain(|entry| {
                let is_source =
                    |fact: &&Fact| fact.source.is_some_and(|source| source.value == entry.value);
                let is_here = |fact: &&Fact| {
                    fact.key == entry.key
                        && (fact.node == node
                            || self.main_line.contains(&node)
                            || matches!(fact.key, Key::GM | Key::SZ))
                };
                let text = || tree.text(entry);
                let is_lost =
                    match self.facts.iter().find(is_source).or(self.facts.iter().find(is_here)) {
                        Some(fact) => {
                            fact.key != entry.key
                                || fact.value.as_deref().unwrap_or_default() != text()
                        }
                        None if matches!(entry.key, Key::FF | Key::CA) => false,
                        None if entry.key == Key::AP => !text().starts_with("kifu:"),
                        None if entry.key == Key::ST && node > 0 => true,
                        None => return true,
                    };
                replaced.extend(is_lost.then(|| was(tree, entry)));
                false
            });
        }
        properties.retain(|values| !values.is_empty());
    }

    fn property(&mut self, values: &[PropertyValue], replaced: &mut Vec<Replaced>) {
        let (tree, first) = (&self.record.tree, &values[0]);
        let (name, kind) = (tree.name(first.key), definition(first.key).map(|(_, kind)| kind));
        let texts = || values.iter().map(|entry| tree.text(entry));
        match kind {
            None => {
                let raws = values.iter().map(|entry| tree.raw(entry));
                return self.out.property_with(&name, raws, text::escape_composed);
            }
            Some(Type::Text) => {
                return self.out.property(&name, [texts().collect::<Vec<_>>().join("\n")]);
            }
            Some(_) if point::setup_stone(first.key).is_some() => {
                let (size, mut seen) = (self.record.info.size, HashSet::new());
                let spell = |entry: &PropertyValue| match point::rectangle(tree.raw(entry), size) {
                    Some(area) => point::spell_rectangle(area),
                    None => no_point(tree, entry, replaced),
                };
                let given = values.iter().filter(|entry| !tree.is_blank(entry));
                return self
                    .out
                    .property(&name, given.map(spell).filter(|text| seen.insert(text.clone())));
            }
            Some(kind) if kind.is_list() => {
                let mut seen = HashSet::new();
                let trimmed = texts().map(|text| {
                    if kind == Type::Labels { text.into_owned() } else { text.trim().to_owned() }
                });
                let wanted = |text: &String| kind == Type::PointsOrNone || !text.is_empty();
                return self.out.property_with(
                    &name,
                    trimmed.filter(wanted).filter(|text| seen.insert(text.clone())),
                    |value, out| text::escape_pair(&value, out),
                );
            }
            Some(Type::Move) => self.move_property(first, replaced),
            Some(Type::Color) if let Some(color) = point::player(tree.raw(first)) => {
                self.out.property(&name, [color.letter()]);
            }
            Some(_) if first.key == Key::FG => {
                self.out.property_with(&name, [&*tree.text(first)], text::escape_pair);
            }
            Some(_) => self.out.property(&name, [tree.text(first)]),
        }
        let others = values.iter().filter(|entry| tree.raw(entry) != tree.raw(first));
        replaced.extend(others.map(|entry| was(tree, entry)));
    }

    fn move_property(&mut self, entry: &PropertyValue, replaced: &mut Vec<Replaced>) {
        let tree = &self.record.tree;
        self.out.name(if entry.key == Key::B { "B" } else { "W" });
        let vertex = point::vertex(tree.raw(entry), self.record.info.size).0;
        self.out.value(|out| match vertex {
            Vertex::At(point) => out.extend_from_slice(&point::letters(point)),
            Vertex::Pass => {}
            Vertex::OffBoard => text::escape(&no_point(tree, entry, replaced), out),
        });
    }
}

/// A value that is not on the board stays a fault. Unless it is plain letters it becomes `?`,
/// since other text could be taken for SGF when it is read again.
fn no_point(tree: &Tree, entry: &PropertyValue, replaced: &mut Vec<Replaced>) -> String {
    let text = tree.text(entry);
    if text == "?" || point::coordinates(text.as_bytes()).is_some() {
        return text.into_owned();
    }
    replaced.push(was(tree, entry));
    "?".to_owned()
}

fn was(tree: &Tree, entry: &PropertyValue) -> Replaced {
    kept(&format!("{}:", tree.name(entry.key)), tree.raw(entry))
}

fn kept(prefix: &str, raw: &[u8]) -> Replaced {
    let mut value = prefix.as_bytes().to_vec();
    text::escape_composed(raw, &mut value);
    value
}

impl Record {
    /// The record as clean FF\[4\]: its facts as they were understood, with every variation,
    /// comment and unknown property.
    pub fn to_sgf(&self) -> String {
        let mut text = Vec::new();
        let _ = write(self, None, None, &mut text);
        String::from_utf8_lossy(&text).into_owned()
    }
}
