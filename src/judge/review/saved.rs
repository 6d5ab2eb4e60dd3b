//! An engine's review, read back from the record that it was written into.
//!
//! The leads are in the comments. Two properties hold what those do not say. Version 0.1 wrote
//! neither, so its reviews know a better move only where they name a mistake.

use std::borrow::Cow;

use super::remark::{MARK, Remark};
use crate::go::{Points, Size, Symmetry, Vertex};
use crate::judge::assessment::{Assessment, tenths};
use crate::record::Record;
use crate::record::replay::{Move, Replay};
use crate::record::value::point;
use crate::sgf::{Key, NodeId};

/// On the node of each position: the number of the move that led there, that move, and the best
/// line from there, as in `KIFUBEST[57 pd qc qd]`. The first two show whether the game has been
/// turned or changed since.
pub(crate) const BEST: &str = "KIFUBEST";
/// On the root: the komi that the leads rest on, with White's points for a handicap.
pub(crate) const KOMI: &str = "KIFUKOMI";
/// Stands in [`BEST`] for a pass, and for the move that led to the start.
const PASS: &str = "-";
/// No game has a larger lead or loss, so a comment that gives one is not a review's.
const MOST_POINTS: f64 = 1e6;

/// A value of [`BEST`].
#[derive(Clone, Debug)]
pub(crate) struct BestLine {
    pub number: u32,
    pub after: Vertex,
    pub line: Vec<Vertex>,
}

impl BestLine {
    pub fn spell(&self) -> String {
        let spell = |&vertex: &Vertex| match vertex {
            Vertex::Pass => PASS.to_owned(),
            _ => point::spell_vertex(vertex),
        };
        let moves: Vec<_> = [&self.after].into_iter().chain(&self.line).map(spell).collect();
        format!("{} {}", self.number, moves.join(" "))
    }

    fn parse(text: &str) -> Option<BestLine> {
        let mut words = text.split_whitespace();
        let number = words.next()?.parse().ok()?;
        let mut moves = words.map(|word| match word {
            PASS => Vertex::Pass,
            _ => point::coordinates(word.as_bytes()).map_or(Vertex::OffBoard, Vertex::At),
        });
        Some(BestLine { number, after: moves.next()?, line: moves.collect() })
    }
}

/// What a record holds of one line.
pub(super) struct Saved {
    /// With no lead where the review does not reach.
    pub positions: Vec<Assessment>,
    pub komi: Option<Points>,
    /// Whether the record was cut since, so that its komi may stand for prisoners too.
    pub starts_later: bool,
    /// Only from version 0.1.
    pub named_losses: Option<NamedLosses>,
}

/// By move number, the loss of each move that a review called a mistake.
pub(super) struct NamedLosses(Vec<Option<f64>>);

impl NamedLosses {
    /// A large swing that is not named followed the engine's own move, or else the review had a
    /// higher bound than the usual one. Only a smaller loss that is named rules that out.
    pub fn loss(&self, number: u32, swing: f64, usual_bound: f64) -> Option<f64> {
        const ROUNDING: f64 = 0.15;
        let is_above_the_bound = || self.0.iter().flatten().any(|named| swing > named + ROUNDING);
        match self.0[number as usize] {
            None if is_above_the_bound() => Some(0.0),
            None => (swing < usual_bound).then_some(swing),
            named => named,
        }
    }
}

/// What the nodes say of one position.
#[derive(Default)]
struct Written {
    lead: Option<f64>,
    best: Option<BestLine>,
}

impl Record {
    /// Whether an engine's review has been written into the record, on any of its lines.
    pub fn has_engine_review(&self) -> bool {
        let by_engine = |line: &str| match Remark::parse(line)?.0 {
            Remark::Heading { is_by_engine, .. } => Some(is_by_engine),
            _ => None,
        };
        // An edit that cuts the game may leave it without the heading.
        let has_leads = || {
            let is_marked = |node| comments(self, node).any(|comment| comment.contains(MARK));
            self.tree.long_key(BEST).is_some() && (0..self.tree.len()).any(is_marked)
        };
        comments(self, 0)
            .find_map(|comment| comment.lines().find_map(by_engine))
            .unwrap_or_else(has_leads)
    }
}

impl Saved {
    pub fn read(record: &Record, replay: &Replay) -> Option<Saved> {
        if !record.has_engine_review() {
            return None;
        }
        let written = written(record, replay);
        let komi = values(record, 0, record.tree.long_key(KOMI)).next();
        let komi = komi.and_then(|komi| Points::new(komi.trim().parse().ok()?));
        let first_number = written.get(1).and_then(|first| Some(first.best.as_ref()?.number));
        let (positions, named_losses) = if record.tree.long_key(BEST).is_some() {
            (still_true(written, replay, first_number.unwrap_or(1)), None)
        } else {
            let (positions, losses) = with_named_mistakes(written, record, replay);
            (positions, Some(losses))
        };
        Some(Saved { positions, komi, starts_later: first_number > Some(1), named_losses })
    }

    /// Gives the leads for a komi that is lower by so much.
    pub fn shift(&mut self, points: Points) {
        for lead in self.positions.iter_mut().filter_map(|position| position.lead.as_mut()) {
            *lead = tenths(*lead + points.to_f64());
        }
    }
}

fn values(record: &Record, node: NodeId, key: Option<Key>) -> impl Iterator<Item = Cow<'_, str>> {
    let entries = record.tree.entries(node).iter().filter(move |entry| Some(entry.key) == key);
    entries.map(|entry| record.tree.text(entry))
}

fn comments(record: &Record, node: NodeId) -> impl Iterator<Item = Cow<'_, str>> {
    values(record, node, Some(Key::C))
}

/// What `pick` takes from the review's lines in a node's comments.
fn remarks<T>(record: &Record, node: NodeId, pick: impl Fn(Remark<'_>) -> Option<T>) -> Vec<T> {
    let of = |comment: Cow<'_, str>| -> Vec<T> {
        comment.lines().filter_map(|line| pick(Remark::parse(line)?.0)).collect()
    };
    comments(record, node).flat_map(of).collect()
}

/// For the start and each move. A node with several moves has their lines in order.
fn written(record: &Record, replay: &Replay) -> Vec<Written> {
    let nodes: Vec<_> = [0].into_iter().chain(replay.moves().iter().map(Move::node)).collect();
    let key = record.tree.long_key(BEST);
    let of_node = |same: &[NodeId]| {
        let leads = remarks(record, same[0], |remark| match remark {
            Remark::Heading { lead, .. } | Remark::Lead(lead) => {
                Some(lead.filter(|lead| lead.abs() < MOST_POINTS))
            }
            _ => None,
        });
        let (mut leads, mut bests) = (leads.into_iter(), values(record, same[0], key));
        let next = move || Written {
            lead: leads.next().flatten(),
            best: bests.next().and_then(|text| BestLine::parse(&text)),
        };
        std::iter::repeat_with(next).take(same.len())
    };
    nodes.chunk_by(|one, other| one == other).flat_map(of_node).collect()
}

/// The review holds as far as the moves are those that it was made of, however they are turned.
fn still_true(written: Vec<Written>, replay: &Replay, first_number: u32) -> Vec<Assessment> {
    let size = replay.board().size();
    let unchanged = |symmetry: Symmetry| {
        let is_same = |(played, written): &(&Move, &Written)| {
            written.best.as_ref().is_some_and(|best| {
                best.number.checked_sub(played.number - 1) == Some(first_number)
                    && turned(best.after, symmetry, size) == played.vertex
            })
        };
        replay.moves().iter().zip(&written[1..]).take_while(is_same).count()
    };
    // Of equals, the last is taken, and so the board as it stands.
    let symmetry = Symmetry::all().into_iter().rev().max_by_key(|&symmetry| unchanged(symmetry));
    let symmetry = symmetry.unwrap_or(Symmetry::Identity);
    let last = unchanged(symmetry);
    let assess = |(index, Written { lead, best }): (usize, Written)| {
        let is_in_place =
            |best: &BestLine| index > 0 || first_number.checked_sub(1) == Some(best.number);
        let line = best.filter(|best| index <= last && is_in_place(best))?.line;
        let line = line.into_iter().map(|vertex| turned(vertex, symmetry, size));
        let best_line = line.take_while(|&vertex| vertex != Vertex::OffBoard).collect();
        Some(Assessment { lead, best_line, ..Assessment::default() })
    };
    written.into_iter().enumerate().map(|each| assess(each).unwrap_or_default()).collect()
}

/// Where a move lies now that `symmetry` has turned the board into one of this size.
fn turned(vertex: Vertex, symmetry: Symmetry, size: Size) -> Vertex {
    let before = symmetry.inverse().size(size);
    match vertex {
        Vertex::At(point) if before.contains(point) => Vertex::At(symmetry.apply(before, point)),
        Vertex::Pass => Vertex::Pass,
        _ => Vertex::OffBoard,
    }
}

/// The positions of a review that has no [`BEST`], and the losses that it names.
fn with_named_mistakes(
    written: Vec<Written>,
    record: &Record,
    replay: &Replay,
) -> (Vec<Assessment>, NamedLosses) {
    let assess = |written: Written| Assessment { lead: written.lead, ..Assessment::default() };
    let mut positions: Vec<_> = written.into_iter().map(assess).collect();
    let (size, mut losses) = (record.info.size, vec![None; positions.len()]);
    let vertex = |name: &str| match name {
        "pass" => Some(Vertex::Pass),
        _ => size.point(name).map(Vertex::At),
    };
    // Of several moves in one node, there is no telling which is meant.
    for same_node in replay.moves().chunk_by(|one, other| one.node == other.node) {
        let [played] = same_node else { continue };
        let named = remarks(record, played.node, |remark| match remark {
            Remark::Mistake { loss, better } if loss < MOST_POINTS => {
                Some((loss, better.and_then(vertex)))
            }
            _ => None,
        });
        let Some(&(loss, better)) = named.first() else { continue };
        let (number, line) = (played.number as usize, suggestion(record, played.node));
        losses[number] = Some(loss);
        positions[number - 1].best_line =
            if line.is_empty() { Vec::from_iter(better) } else { line };
    }
    (positions, NamedLosses(losses))
}

/// The moves of the variation that a review put beside this node.
fn suggestion(record: &Record, node: NodeId) -> Vec<Vertex> {
    let tree = &record.tree;
    let is_suggested = |&node: &NodeId| {
        !remarks(record, node, |remark| (remark == Remark::Suggested).then_some(())).is_empty()
    };
    let suggested_after = |node: NodeId| tree.children(node).find(is_suggested);
    let first = tree.parent(node).and_then(suggested_after);
    let nodes = std::iter::successors(first, |&node| suggested_after(node));
    let moves = nodes.map_while(|node| tree.moves(node).next());
    moves.map(|entry| point::vertex(tree.raw(entry), record.info.size).0).collect()
}
