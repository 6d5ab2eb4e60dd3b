//! Finds the fields that contradict `nodes`, so that an edit to one is never dropped in silence.

use std::borrow::Cow;

use super::document::{Document, Move, Stones};
use super::facts::Fact;
use crate::go::{Color, Point, Size};
use crate::record::Record;
use crate::record::replay::{Replay, Variation};

/// How a document's other fields stand to its `nodes`.
pub(super) struct Comparison<'a> {
    /// The record with the facts of the line that `moves` follows.
    pub on_line: Cow<'a, Record>,
    /// The facts of `info` that differ.
    pub facts: Vec<Fact>,
    /// Whether `setup` has other stones where the record only implies them.
    pub implied_stones_differ: bool,
    /// The other fields that differ.
    pub conflicts: Vec<String>,
}

pub(super) fn compare<'a>(document: &Document, record: &'a Record) -> Comparison<'a> {
    let (line, wrong_move) = line(document.moves.as_deref(), record);
    let on_line = record.read_under(&Default::default(), &line).record;
    let replay = on_line.replay_variation(&line);
    let differing = |info| Fact::differing(info, &on_line.info);
    let facts = document.info.as_ref().map(differing).unwrap_or_default();
    let mut conflicts: Vec<_> =
        wrong_move.map(|index| format!("moves[{index}]")).into_iter().collect();
    let setup_differs = document.setup.as_ref().is_some_and(|setup| !is_same_setup(setup, &replay));
    let implied_stones_differ = setup_differs && !on_line.handicap.implied.is_empty();
    if setup_differs && !implied_stones_differ {
        conflicts.push("setup".to_owned());
    }
    if document.edits.as_ref().is_some_and(|edits| !are_same_edits(edits, &replay)) {
        conflicts.push("edits".to_owned());
    }
    Comparison { on_line, facts, implied_stones_differ, conflicts }
}

/// The line that `moves` follows. If it is none, the main line and the first move that is not on it.
fn line(moves: Option<&[Move]>, record: &Record) -> (Variation, Option<usize>) {
    let Some(moves) = moves else { return (Variation::default(), None) };
    let last = moves.last().and_then(|last| last.node).filter(|&node| node < record.tree.len());
    let named = last.map(|node| Variation::through(&record.tree, node));
    match named.filter(|line| first_difference(moves, &record.replay_variation(line)).is_none()) {
        Some(line) => (line, None),
        None => (Variation::default(), first_difference(moves, &record.replay())),
    }
}

fn first_difference(moves: &[Move], replay: &Replay) -> Option<usize> {
    let size = replay.board().size();
    let given = |index: usize| moves.get(index).map(|m| (m.color, m.vertex(size)));
    let played = |index: usize| replay.moves().get(index).map(|m| (m.color, Some(m.vertex)));
    (0..moves.len().max(replay.moves().len())).find(|&index| given(index) != played(index))
}

fn is_same_setup(given: &Stones, replay: &Replay) -> bool {
    same_stones(given, replay.board().size(), replay.starting_stones())
        && given.to_play.is_none_or(|color| color == replay.first_to_play)
}

fn are_same_edits(given: &[Stones], replay: &Replay) -> bool {
    given.len() == replay.edits.len()
        && given.iter().zip(&replay.edits).all(|(given, edit)| {
            given.after_move == edit.after_move
                && same_stones(given, replay.board().size(), edit.changes.clone())
        })
}

fn same_stones(stones: &Stones, size: Size, mut known: Vec<(Point, Option<Color>)>) -> bool {
    let lists = [
        (&stones.black, Some(Color::Black)),
        (&stones.white, Some(Color::White)),
        (&stones.empty, None),
    ];
    let given = lists
        .into_iter()
        .flat_map(|(names, stone)| names.iter().map(move |name| Some((size.point(name)?, stone))));
    known.sort_unstable();
    given.collect::<Option<Vec<_>>>().is_some_and(|mut given| {
        given.sort_unstable();
        given == known
    })
}
