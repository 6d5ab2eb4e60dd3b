//! The finished tree.

use crate::go::{Color, Point, Rectangle, Size, Vertex};

/// What leads from one node of an [`OpeningTree`] to the next.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OpeningStep {
    /// The lines below are those in which the chosen player has this colour.
    Side(Color),
    /// These stones stand before the first move, as in a handicap game.
    Setup(Box<[(Point, Color)]>),
    /// A move or a pass.
    Move(Color, Vertex),
}

/// The games that reached a node. In a tree of corners or of a pattern, each corner or match is a
/// game, and its colours are those of the tree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct OpeningTally {
    /// How many there are.
    pub games: u64,
    /// How many Black won.
    pub black_wins: u64,
    /// How many White won.
    pub white_wins: u64,
    /// How many were drawn.
    pub draws: u64,
    /// The first and the last year, if any game has a date.
    pub years: Option<(i16, i16)>,
    /// The number of the game to look at: the first in the input of those from the last year.
    pub(super) example: u64,
}

impl OpeningTally {
    pub(super) fn add(&mut self, other: &OpeningTally) {
        let recency = |tally: &OpeningTally| {
            (tally.games > 0, tally.years.map(|(_, last)| last), std::cmp::Reverse(tally.example))
        };
        if recency(other) > recency(self) {
            self.example = other.example;
        }
        self.games += other.games;
        self.black_wins += other.black_wins;
        self.white_wins += other.white_wins;
        self.draws += other.draws;
        self.years = match (self.years, other.years) {
            (Some(ours), Some(theirs)) => Some((ours.0.min(theirs.0), ours.1.max(theirs.1))),
            (ours, theirs) => ours.or(theirs),
        };
    }
}

/// What each line of a tree stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    Game,
    Corner,
    Match,
}

#[derive(Clone, Debug)]
pub(super) struct NodeData {
    /// The root has none.
    pub step: Option<OpeningStep>,
    pub tally: OpeningTally,
    pub parent: usize,
    /// One past its last descendant.
    pub end: usize,
    /// The next node with the same position, in a ring.
    pub same_position: usize,
}

/// The openings of many games as one tree, which an [`OpeningCount`](crate::OpeningCount) makes.
#[derive(Clone, Debug)]
pub struct OpeningTree {
    pub(super) size: Size,
    pub(super) unit: Unit,
    /// The part of the board that the lines are played in.
    pub(super) region: Rectangle,
    /// The stones of the pattern that it starts at.
    pub(super) stones: Vec<(Point, Color)>,
    /// Each node is followed by its descendants.
    pub(super) nodes: Vec<NodeData>,
    /// The games that nodes point to, in order of their numbers.
    pub(super) examples: Vec<(u64, Box<str>)>,
    pub(super) games_on_other_boards: u64,
}

impl OpeningTree {
    /// The board on which most of the games were played.
    pub fn size(&self) -> Size {
        self.size
    }

    /// How many games were left out, since one tree has one board.
    pub fn games_on_other_boards(&self) -> u64 {
        self.games_on_other_boards
    }

    /// The stones at the root: those of the pattern that the tree starts at, if any.
    pub fn stones(&self) -> &[(Point, Color)] {
        &self.stones
    }

    /// The node that all games reach.
    pub fn root(&self) -> OpeningNode<'_> {
        OpeningNode { tree: self, index: 0 }
    }

    /// Every node below the root, each before its children.
    pub fn nodes(&self) -> impl Iterator<Item = OpeningNode<'_>> {
        (1..self.nodes.len()).map(|index| OpeningNode { tree: self, index })
    }

    pub(crate) fn unit(&self) -> Unit {
        self.unit
    }

    pub(crate) fn region(&self) -> Rectangle {
        self.region
    }
}

/// One node of an [`OpeningTree`].
#[derive(Clone, Copy)]
pub struct OpeningNode<'a> {
    tree: &'a OpeningTree,
    index: usize,
}

impl<'a> OpeningNode<'a> {
    fn data(self) -> &'a NodeData {
        &self.tree.nodes[self.index]
    }

    /// What leads to it; `None` for the root.
    pub fn step(self) -> Option<&'a OpeningStep> {
        self.data().step.as_ref()
    }

    /// The steps from the root to it.
    pub fn path(self) -> Vec<&'a OpeningStep> {
        let line = std::iter::successors(Some(self), |node| {
            Some(OpeningNode { index: node.data().parent, ..*node })
        });
        let mut steps = Vec::with_capacity(32);
        steps.extend(line.map_while(OpeningNode::step));
        steps.reverse();
        steps
    }

    /// How many games reached it, how they ended, and when.
    pub fn tally(self) -> &'a OpeningTally {
        &self.data().tally
    }

    /// A game to look at: its players, date, result and title. It is one from the last year.
    pub fn example(self) -> Option<&'a str> {
        let examples = &self.tree.examples;
        let at = examples.binary_search_by_key(&self.tally().example, |&(number, _)| number);
        at.ok().map(|at| &*examples[at].1)
    }

    /// The nodes that follow it, the most frequent first.
    pub fn children(self) -> impl Iterator<Item = OpeningNode<'a>> + Clone {
        let (tree, end) = (self.tree, self.data().end);
        let at = move |index| (index < end).then_some(OpeningNode { tree, index });
        std::iter::successors(at(self.index + 1), move |child| at(child.data().end))
    }

    /// The other nodes that have the same position and the same player to move, perhaps turned or
    /// mirrored.
    pub fn transpositions(self) -> impl Iterator<Item = OpeningNode<'a>> {
        let next = move |node: &OpeningNode<'a>| {
            let index = node.data().same_position;
            (index != self.index).then_some(OpeningNode { index, ..self })
        };
        std::iter::successors(next(&self), next)
    }
}

impl std::fmt::Debug for OpeningNode<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("OpeningNode").field(&self.path()).field(self.tally()).finish()
    }
}
