//! Making the position after a move the setup.

use super::{Change, EditError};
use crate::formats::sgf::meaning::{Meaning, Settled};
use crate::go::Color;
use crate::record::Record;
use crate::record::earlier::{EARLIER, Earlier};
use crate::record::properties::{Role, definition};
use crate::record::replay::{Replay, Variation};
use crate::record::value::point;
use crate::sgf::{GameTree, Key, Node};

/// They hold from their node on, until another takes their place.
const INHERITED: [&str; 3] = ["DD", "PM", "VW"];

/// `record` is the tree as it reads now. `None` if it starts there already.
pub(super) fn apply(
    tree: &mut GameTree,
    record: &Record,
    moves: u32,
) -> Result<Option<(Change, Settled)>, EditError> {
    let replay = record.replay_to(moves);
    let moves = replay.moves().len() as u32;
    if moves == 0 && replay.last_node == 0 {
        return Ok(None);
    }
    let played_there = replay.moves().iter().filter(|played| played.node == replay.last_node);
    if played_there.count() < record.tree.moves(replay.last_node).count() {
        return Err(EditError::Value(format!("move {moves} shares its node with the next")));
    }
    // The main line is the first run of nodes, so a node's id in the record is its depth.
    let line: Vec<_> = tree.main_line().take(replay.last_node + 1).collect();
    let (last, passed) = (line[line.len() - 1], &line[..line.len() - 1]);
    let change = Change::StartedAt {
        moves,
        comments: passed.iter().skip(1).filter(|node| node.get("C").is_some()).count(),
        variations: passed.iter().map(|node| node.children().len() - 1).sum(),
    };
    let mut properties = carried(&line);
    let stones = replay.board().stones_by_color();
    let spelled = |color: Color| stones[color].iter().map(|&at| point::spell(at)).collect();
    properties.extend([set("AB", spelled(Color::Black)), set("AW", spelled(Color::White))]);
    let mut meaning = Meaning::of(record, Variation::MAIN);
    if moves > 0 {
        properties.push(set("PL", vec![replay.to_play().letter().to_owned()]));
        properties.push(set(EARLIER, earlier(record, &replay).values().collect()));
        meaning.begin_with(replay.to_play());
    }

    let ids = |node: Node<'_>| node.children().map(Node::id).collect::<Vec<_>>();
    let (dropped, following) =
        (if passed.is_empty() { Vec::new() } else { ids(line[0]) }, ids(last));
    for id in following {
        tree.node_mut(id).map(|mut node| node.move_to(0, usize::MAX)).transpose()?;
    }
    for id in dropped {
        tree.node_mut(id).map(|node| node.delete()).transpose()?;
    }
    properties.into_iter().for_each(|(name, values)| tree.root_mut().put(&name, values));
    let settled = meaning.settle(tree)?;
    if !settled.record.is_counted_like(record) {
        return Err(EditError::SideEffect("the count".to_owned()));
    }
    Ok(Some((change, settled)))
}

fn set(name: &str, values: Vec<String>) -> (String, Vec<String>) {
    (name.to_owned(), values)
}

/// What to put in the root, in order, for it to stand for the last node of a line. It gets the facts
/// of the game from any node, and what is said of the position from the last.
fn carried(line: &[Node<'_>]) -> Vec<(String, Vec<String>)> {
    let (root, last) = (line[0], line[line.len() - 1]);
    let mut properties: Vec<(String, Vec<String>)> = Vec::new();
    for &node in line {
        let (is_root, is_last) = (node.id() == root.id(), node.id() == last.id());
        for name in node.names() {
            let values = || node.values(name).map(String::from).collect();
            let role = Key::named(name).and_then(definition).map(|(role, _)| role);
            let is_new = || root.get(name).is_none() && properties.iter().all(|it| it.0 != name);
            let values = match role {
                _ if INHERITED.contains(&name) || name == "PL" => values(),
                Some(Role::Root | Role::GameInfo) if is_new() => values(),
                Some(Role::Root | Role::GameInfo) => continue,
                // The root's own comment is about the whole game.
                _ if name == "C" && is_root => continue,
                _ if name == "C" && is_last => {
                    let both = [root, last].into_iter().flat_map(|node| node.values(name));
                    vec![both.collect::<Vec<_>>().join("\n\n")]
                }
                Some(Role::Anywhere) | None if is_last => values(),
                Some(Role::Setup) if name != "AE" => continue,
                Some(_) if is_root => Vec::new(),
                _ => continue,
            };
            properties.push(set(name, values));
        }
    }
    properties
}

fn earlier(record: &Record, replay: &Replay) -> Earlier {
    let handicap = &record.handicap;
    Earlier {
        is_game: record.is_a_game(),
        handicap: (handicap.stones, handicap.moves.saturating_sub(replay.moves().len() as u32)),
        prisoners: replay.captures(),
        passes: replay.passes(),
        first_to_pass: replay.first_to_pass(),
        last_moves: replay.last_moves(),
        ko: replay.ko,
    }
}
