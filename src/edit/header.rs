//! Setting and unsetting properties, and the aliases of players.

use std::collections::{BTreeSet, HashMap};

use encoding_rs::UTF_8;

use super::{Change, EditError};
use crate::formats::sgf::meaning::Meaning;
use crate::record::Record;
use crate::record::diagnostic::Severity;
use crate::record::properties::{Role, Type, definition};
use crate::sgf::{GameTree, Key, Node, NodeMut, TreeError, charset};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Header {
    set: Vec<(String, Vec<String>)>,
    unset: BTreeSet<String>,
    /// Keyed by `folded`.
    aliases: HashMap<String, String>,
}

fn folded(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

fn defined(name: &str) -> Option<(Role, Type)> {
    definition(Key::named(name)?)
}

/// Refuses a value that reading would refuse or doubt, where the game depends on it.
fn check_value(name: &str, value: &str) -> Result<(), EditError> {
    if name == "CA" && charset::by_name(value) != Some(UTF_8) {
        return Err(EditError::Value("CA can only be set to UTF-8, which recodes the text".into()));
    } else if !matches!(name, "GM" | "SZ" | "KM" | "HA" | "PL") {
        return Ok(());
    }
    let mut tree = GameTree::new();
    tree.root_mut().put(name, [value]);
    let faults = match Record::from_tree(&tree) {
        Ok(record) => record.check(),
        Err(error) => vec![error.diagnostic().clone()],
    };
    // This record has no stones, so its handicap cannot match them.
    let mut faults = faults.iter().filter(|fault| fault.code() != "handicap");
    let fault = faults.find(|fault| fault.severity() >= Severity::Warning);
    fault.map_or(Ok(()), |fault| Err(EditError::Value(fault.message().to_owned())))
}

impl Header {
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), EditError> {
        TreeError::check_name(name)?;
        check_value(name, value)?;
        match self.set.iter_mut().find(|(known, _)| known == name) {
            Some(_) if defined(name).is_some_and(|(_, kind)| !kind.is_list()) => {
                return Err(EditError::Value(format!("{name} takes one value, and is set twice")));
            }
            Some((_, values)) => values.push(value.to_owned()),
            None => self.set.push((name.to_owned(), vec![value.to_owned()])),
        }
        Ok(())
    }

    pub fn unset(&mut self, name: &str) -> Result<(), EditError> {
        TreeError::check_name(name)?;
        self.unset.insert(name.to_owned());
        Ok(())
    }

    pub fn alias(&mut self, alias: &str, name: &str) -> Result<(), EditError> {
        let first = self.aliases.entry(folded(alias)).or_insert_with(|| name.to_owned());
        if first == name {
            return Ok(());
        }
        let (alias, first, second) = (alias.to_owned(), first.clone(), name.to_owned());
        Err(EditError::Alias { alias, first, second })
    }

    pub fn sets(&self, name: &str) -> bool {
        self.set.iter().any(|(set, _)| set == name)
    }

    pub fn unsets(&self, name: &str) -> bool {
        self.unset.contains(name)
    }

    pub fn apply(&self, tree: &mut GameTree, meaning: &mut Meaning, changes: &mut Vec<Change>) {
        for (key, property) in [(Key::PB, "PB"), (Key::PW, "PW")] {
            self.rename(key, property, tree, meaning, changes);
        }
        tree.for_each_node(|mut node| {
            self.unset.iter().for_each(|name| changes.extend(put(&mut node, name, &[])));
        });
        let replaced = self.unset.iter().filter(|name| !self.sets(name));
        replaced.filter_map(|name| Key::named(name)).for_each(|key| meaning.leave_open(key));
        for (name, values) in &self.set {
            Key::named(name).into_iter().for_each(|key| meaning.set(key, &values[0]));
            let is_fact = defined(name).is_some_and(|(role, _)| role == Role::GameInfo);
            let holders = tree.nodes().filter(|node| is_fact && node.get(name).is_some());
            let mut holders: Vec<_> = holders.map(|node| node.id()).collect();
            holders.extend(holders.is_empty().then_some(tree.root().id()));
            for id in holders {
                changes.extend(tree.node_mut(id).and_then(|mut node| put(&mut node, name, values)));
            }
        }
    }

    /// An alias matches a name as it is written, or as it was understood.
    fn rename(
        &self,
        key: Key,
        property: &str,
        tree: &mut GameTree,
        meaning: &mut Meaning,
        changes: &mut Vec<Change>,
    ) {
        if self.aliases.is_empty() {
            return;
        }
        let named =
            |node: &Node<'_>| node.get(property).is_some_and(|name| !name.trim().is_empty());
        let main = tree.main_line().find(named).map(Node::id);
        tree.for_each_node(|mut node| {
            let is_main = Some(node.id()) == main;
            let understood = meaning.get(key).filter(|_| is_main).map(Into::into);
            let mut given = node.as_node().get(property).into_iter().chain(understood);
            let Some(name) = given.find_map(|given| self.aliases.get(&folded(&given))) else {
                return;
            };
            drop(given);
            changes.extend(put(&mut node, property, std::slice::from_ref(name)));
            if is_main {
                meaning.set(key, name);
            }
        });
    }
}

fn put(node: &mut NodeMut<'_>, name: &str, new: &[String]) -> Option<Change> {
    let old: Vec<String> = node.as_node().values(name).map(Into::into).collect();
    (old != new).then(|| {
        node.put(name, new);
        Change::Property { node: node.id(), name: name.to_owned(), old, new: new.to_vec() }
    })
}
