//! What a walk tells of each step.

use crate::go::{Color, Fault, Game, Point, Vertex};
use crate::sgf::NodeId;

/// A move that has just been played.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Played {
    pub node: NodeId,
    pub number: u32,
    pub color: Color,
    pub vertex: Vertex,
    pub fault: Option<Fault>,
}

/// Is told what happens along a walk. Each `Game` that it is shown stands exactly at that step.
pub(crate) trait Observer {
    /// Without this, runs of quiet moves are played in one go, which is quicker, and are told to
    /// `played_quietly` in place of `played` and `node_done`.
    const SEES_EVERY_BOARD: bool = true;

    /// A legal move that removed no stone and was all that its node held.
    fn played_quietly(&mut self, _played: Played) {}
    fn set_up(&mut self, _game: &Game, _changes: &[(Point, Option<Color>)]) {}
    fn played(&mut self, _game: &Game, _played: Played) {}
    fn node_done(&mut self, _game: &Game, _node: NodeId) {}
    /// The first line has ended. What follows, if anything, is other variations.
    fn line_done(&mut self, _game: &Game) {}
}

impl Observer for () {
    const SEES_EVERY_BOARD: bool = false;
}
