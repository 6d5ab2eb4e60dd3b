//! What each node of a tree does to the board, so that any line can be followed from any fork.

use crate::go::{Color, Game, Point, Vertex};
use crate::record::Record;
use crate::record::diagnostic::Diagnostics;
use crate::record::replay::{Observer, Played, Route, Walk};
use crate::report::pictures::error::PictureError;
use crate::sgf::NodeId;

#[derive(Clone, Copy, Debug)]
pub(super) enum Event {
    Setup(Point, Option<Color>),
    Move(Color, Vertex),
    Capture(Point),
}

#[derive(Default)]
pub(super) struct Events {
    all: Vec<Event>,
    /// For each node, where its events end.
    ends: Vec<usize>,
}

impl Events {
    pub fn of(record: &Record) -> Result<Events, PictureError> {
        let (rules, mut events) = (record.rules(), Events::default());
        let mut game = Game::new(record.info.size, rules);
        let walk = Walk::new(record, rules, Route::Tree);
        walk.run(&mut game, &mut events, &mut Diagnostics::default());
        if events.ends.len() < record.tree.len() {
            let message = "the setup and the variations move too many stones to print";
            return Err(PictureError::TooLarge(message.to_owned()));
        }
        Ok(events)
    }

    pub fn at(&self, node: NodeId) -> &[Event] {
        &self.all[node.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[node]]
    }

    pub fn moves(&self, node: NodeId) -> impl Iterator<Item = (Color, Vertex)> {
        self.at(node).iter().filter_map(|event| match *event {
            Event::Move(color, vertex) => Some((color, vertex)),
            _ => None,
        })
    }

    /// Who plays the node's move.
    pub fn mover(&self, node: NodeId) -> Option<Color> {
        self.moves(node).next().map(|(color, _)| color)
    }

    pub fn has_setup(&self, node: NodeId) -> bool {
        matches!(self.at(node).first(), Some(Event::Setup(..)))
    }
}

impl Observer for Events {
    fn set_up(&mut self, _: &Game, changes: &[(Point, Option<Color>)]) {
        self.all.extend(changes.iter().map(|&(point, stone)| Event::Setup(point, stone)));
    }

    fn played(&mut self, game: &Game, played: Played) {
        self.all.push(Event::Move(played.color, played.vertex));
        self.all.extend(game.removed().iter().map(|&(point, _)| Event::Capture(point)));
    }

    fn node_done(&mut self, _: &Game, _: NodeId) {
        self.ends.push(self.all.len());
    }
}
