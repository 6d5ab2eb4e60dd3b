//! A line that has been replayed, gone through again to make figure after figure.

use super::Figure;
use super::markup::{self, Inherited};
use crate::go::{Color, Grid, Point, Rectangle};
use crate::record::Record;
use crate::record::replay::{Edit, Move, Replay};
use crate::sgf::NodeId;

#[derive(Clone)]
pub(in crate::report) struct Playback<'a> {
    record: &'a Record,
    replay: &'a Replay,
    /// The nodes of the line that are still to come, the next one last.
    coming_nodes: Vec<NodeId>,
    coming_edits: &'a [Edit],
    stones: Grid<Option<Color>>,
    inherited: Inherited,
    /// The node whose comment and marks are shown.
    node: NodeId,
    played: usize,
    /// The numbers to print on the last move and on the next, which `MN` may have set.
    number: u32,
    next_number: u32,
}

impl<'a> Playback<'a> {
    /// Stands after this many moves, or at the end of a shorter line.
    pub fn after(moves: usize, record: &'a Record, replay: &'a Replay) -> Playback<'a> {
        let mut stones = Grid::filled(record.info.size, None);
        for color in Color::BOTH {
            replay.setup[color].iter().for_each(|&point| stones[point] = Some(color));
        }
        let line = std::iter::successors(Some(replay.last_node), |&node| record.tree.parent(node));
        let mut playback = Playback {
            record,
            replay,
            coming_nodes: line.collect(),
            coming_edits: &replay.edits,
            stones,
            inherited: Inherited::default(),
            node: 0,
            played: 0,
            number: 0,
            next_number: 1,
        };
        playback.enter_nodes_before(replay.moves().first().map_or(NodeId::MAX, |first| first.node));
        while playback.played < moves && playback.play().is_some() {}
        playback
    }

    pub fn node(&self) -> NodeId {
        self.node
    }

    pub fn moves_left(&self) -> usize {
        self.replay.moves().len() - self.played
    }

    /// The last move, with the number to print on it.
    pub fn last_move(&self) -> Option<(u32, &'a Move)> {
        self.replay.moves()[..self.played].last().map(|last| (self.number, last))
    }

    /// The record's own view, at this point of the line.
    fn view(&self) -> Rectangle {
        self.inherited.frame(self.record.info.size)
    }

    fn enter_nodes_before(&mut self, end: NodeId) {
        let is_opening = self.played == 0;
        while let Some(node) = self.coming_nodes.pop_if(|node| *node < end) {
            self.inherited.enter(self.record, node);
            self.next_number = markup::move_number(self.record, node).unwrap_or(self.next_number);
            // A problem's question stays in sight while further nodes set its stones up.
            if !is_opening || markup::says_something(self.record, node) {
                self.node = node;
            }
        }
    }

    /// Applies the setup between the last move and the next, and returns it.
    fn set_up(&mut self) -> &'a [(Point, Option<Color>)] {
        match self.coming_edits.split_first() {
            Some((edit, later)) if edit.after_move as usize <= self.played => {
                self.coming_edits = later;
                edit.changes.iter().for_each(|&(point, stone)| self.stones[point] = stone);
                &edit.changes
            }
            _ => &[],
        }
    }

    /// Plays the next move. With the last move comes whatever follows it in the line.
    pub fn play(&mut self) -> Option<(u32, &'a Move)> {
        let next = self.replay.moves().get(self.played)?;
        self.set_up();
        self.played += 1;
        self.enter_nodes_before(next.node + 1);
        (self.number, self.next_number) = (self.next_number, self.next_number.saturating_add(1));
        if let Some(point) = next.vertex.point() {
            self.stones[point] = Some(next.color);
        }
        self.replay.removed_by(next).iter().for_each(|&point| self.stones[point] = None);
        if self.moves_left() == 0 {
            self.set_up();
            self.enter_nodes_before(NodeId::MAX);
        }
        self.last_move()
    }

    /// The position, with the node's marks.
    pub fn position(&self) -> Figure {
        let last_move = self.last_move().and_then(|(_, last)| last.vertex.point());
        self.with_markup(Figure {
            last_move: last_move.filter(|&point| self.stones[point].is_some()),
            ..Figure::of_stones(self.stones.clone())
        })
    }

    /// Plays the next moves and shows them as a book does: each number where its move was played.
    /// They count from `number_from`, if that is given. Also returns the line's own numbers for the
    /// first move and the last.
    pub fn numbered(
        &mut self,
        moves: usize,
        number_from: Option<u32>,
    ) -> (Figure, Option<(u32, u32)>) {
        let mut figure = Figure::of_stones(self.stones.clone());
        let (mut corners, mut first) = (Vec::new(), None);
        for index in 0..moves.min(self.moves_left()) as u32 {
            for &(point, stone) in self.set_up() {
                if figure.numbers[point].is_none() {
                    figure.stones[point] = stone;
                }
            }
            let Some((number, &Move { color, vertex, .. })) = self.play() else { break };
            corners.extend(vertex.point());
            first.get_or_insert(number);
            let number = number_from.map_or(number, |from| from.saturating_add(index));
            figure.number(number, color, vertex);
        }
        let mut figure = self.with_markup(figure);
        // The view may have changed on the way, and no numbered move may fall off the figure.
        corners.extend([figure.view.first, figure.view.last]);
        figure.view = Rectangle::around(corners).unwrap_or(figure.view);
        (figure, first.map(|first| (first, self.number)))
    }

    fn with_markup(&self, figure: Figure) -> Figure {
        let (view, mut marks) = (self.view(), markup::marks(self.record, self.node));
        marks.extend(self.inherited.dimmed().chain(self.inherited.hidden(view)));
        Figure { view, marks, moves_played: self.played, ..figure }
    }
}
