//! A tree under construction, for the formats that are read as the SGF which would say the same.
//! Its nodes and values may come in any order.

use std::collections::{HashMap, HashSet};

use crate::go::{Board, Color, Grid, HandicapLayout, Point, Size, Vertex, handicap_points};
use crate::record::Record;
use crate::record::diagnostic::{Diagnostics, Location};
use crate::record::value::point;
use crate::sgf::{Key, Tree};

/// A node's place in its draft, which is not its place in the finished tree.
pub(super) type DraftId = usize;

pub(super) const ROOT: DraftId = 0;

#[derive(Default)]
struct Node {
    parent: DraftId,
    children: Vec<DraftId>,
    /// Each with the place of its line in the source.
    values: Vec<(Key, String, usize)>,
    /// Which of `values` is its comment.
    comment: Option<usize>,
    /// Whether it is a variation, and so not to go on with the game as it was played.
    is_aside: bool,
}

/// A move; a pass has no point.
pub(super) type Play = (Color, Option<Point>);

pub(super) struct Draft {
    nodes: Vec<Node>,
    /// The nodes of the game as played: the root, then one for each move.
    line: Vec<DraftId>,
    /// The child that each move leads to.
    replies: HashMap<(DraftId, Play), DraftId>,
    /// The stones that the root sets up.
    first_stones: HashSet<(Color, Point)>,
}

impl Draft {
    pub fn new() -> Draft {
        Draft {
            nodes: vec![Node::default()],
            line: vec![ROOT],
            replies: HashMap::new(),
            first_stones: HashSet::new(),
        }
    }

    /// How many moves the game has so far.
    pub fn moves(&self) -> usize {
        self.line.len() - 1
    }

    /// The node of a move of the game, from 1. Past the end, it is the last.
    pub fn after_move(&self, number: usize) -> DraftId {
        self.line[number.min(self.moves())]
    }

    pub fn last(&self) -> DraftId {
        self.after_move(self.moves())
    }

    /// Adds a value, which the source has in the line at byte `at`.
    pub fn put(&mut self, node: DraftId, key: Key, text: impl Into<String>, at: usize) {
        self.nodes[node].values.push((key, text.into(), at));
    }

    /// Adds a fact to the root, unless it is blank.
    pub fn fact(&mut self, key: Key, text: &str, at: usize) {
        if !text.trim().is_empty() {
            self.put(ROOT, key, text.trim(), at);
        }
    }

    /// Keeps a field of the source's header in a private property, unless it is a secret.
    pub fn keep(&mut self, key: Key, field: &str) {
        if !is_secret(field.split_once('=').map_or("", |(name, _)| name)) {
            self.put(ROOT, key, field, 0);
        }
    }

    pub fn player(&mut self, color: Color, name: &str, rank: Option<&str>, at: usize) {
        let (name_key, rank_key) =
            if color == Color::Black { (Key::PB, Key::BR) } else { (Key::PW, Key::WR) };
        self.fact(name_key, name, at);
        self.fact(rank_key, rank.unwrap_or_default(), at);
    }

    /// Adds HA, with the stones where Tygem and WBaduk put them.
    pub fn handicap(&mut self, size: Option<Size>, stones: u32, at: usize) {
        self.put(ROOT, Key::HA, stones.to_string(), at);
        let points = size.and_then(|size| handicap_points(size, stones, HandicapLayout::UpperLeft));
        points.into_iter().flatten().for_each(|stone| self.set_up(ROOT, Color::Black, stone, at));
    }

    pub fn set_up(&mut self, node: DraftId, color: Color, stone: Point, at: usize) {
        let key = if color == Color::Black { Key::AB } else { Key::AW };
        self.put(node, key, point::spell(stone), at);
        if node == ROOT {
            self.first_stones.insert((color, stone));
        }
    }

    pub fn starts_with_stone(&self, color: Color, stone: Point) -> bool {
        self.first_stones.contains(&(color, stone))
    }

    /// Goes on with the game by a node with no properties yet.
    pub fn advance(&mut self) -> DraftId {
        let node = self.aside(self.last());
        self.nodes[node].is_aside = false;
        self.line.push(node);
        node
    }

    /// Goes on with the game by a move.
    pub fn play(&mut self, play: Play, at: usize) {
        let node = self.reply(self.last(), play, at);
        self.nodes[node].is_aside = false;
        self.line.push(node);
    }

    /// Makes the game's last move a variation. Returns whose move it was, if there was one.
    pub fn take_back(&mut self) -> Option<Color> {
        let node = self.line.pop_if(|&mut node| node != ROOT)?;
        self.nodes[node].is_aside = true;
        self.nodes[node].values.first().and_then(|&(key, ..)| point::mover(key))
    }

    /// The node that a move leads to from `parent`; a new variation if there is none yet.
    pub fn reply(&mut self, parent: DraftId, play: Play, at: usize) -> DraftId {
        if let Some(&known) = self.replies.get(&(parent, play)) {
            return known;
        }
        let (node, (color, point)) = (self.aside(parent), play);
        let value = point::spell_vertex(point.map_or(Vertex::Pass, Vertex::At));
        self.put(node, point::move_key(color), value, at);
        self.replies.insert((parent, play), node);
        node
    }

    /// Begins or continues a variation by a node with no properties yet.
    pub fn aside(&mut self, parent: DraftId) -> DraftId {
        let node = self.nodes.len();
        self.nodes.push(Node { parent, is_aside: true, ..Node::default() });
        self.nodes[parent].children.push(node);
        node
    }

    pub fn parent(&self, node: DraftId) -> DraftId {
        self.nodes[node].parent
    }

    /// Adds a line to a node's comment.
    pub fn comment(&mut self, node: DraftId, text: &str, at: usize) {
        let Node { values, comment, .. } = &mut self.nodes[node];
        match *comment {
            Some(index) => values[index].1.extend(["\n", text]),
            None => {
                *comment = Some(values.len());
                values.push((Key::C, text.to_owned(), at));
            }
        }
    }

    /// The position at the end of the game so far, unless the board is impossible.
    pub fn final_board(&self) -> Option<Board> {
        let mut tree = Tree::default();
        self.write(&mut tree, |_| 0);
        let record = Record::new(tree, Diagnostics::default(), Location::START).ok()?;
        Some(record.replay().board().clone())
    }

    /// Ends the game with the players' own count.
    pub fn mark_territory(&mut self, owners: &Grid<Option<Color>>, at: usize) {
        // A first child would go on with the game, so the marks need a node of their own.
        let has_variations = !self.nodes[self.last()].children.is_empty();
        let node = if has_variations { self.advance() } else { self.last() };
        for (key, color) in [(Key::TB, Color::Black), (Key::TW, Color::White)] {
            for point in owners.size().points().filter(|&point| owners[point] == Some(color)) {
                self.put(node, key, point::spell(point), at);
            }
        }
    }

    /// Fills `tree`, whose diagnostics will point into `source`.
    pub fn finish(mut self, source: &[u8], tree: &mut Tree) {
        if !self.nodes[self.last()].children.is_empty() {
            self.advance();
        }
        tree.begin(source);
        self.write(tree, |at| at);
    }

    fn write(&self, tree: &mut Tree, place: impl Fn(usize) -> usize) {
        let mut pending = vec![(ROOT, None)];
        while let Some((index, parent)) = pending.pop() {
            let (id, Node { children, values, .. }) = (tree.push_node(parent), &self.nodes[index]);
            // All the values of a property share one place, as they do in SGF.
            let mut places: Vec<(Key, usize)> = Vec::new();
            for &(key, _, at) in values {
                if places.iter().all(|&(known, _)| known != key) {
                    places.push((key, place(at)));
                }
            }
            for (key, at) in places {
                let texts = values.iter().filter(|value| value.0 == key);
                texts.for_each(|(_, text, _)| tree.push_text(key, text, at));
            }
            let (asides, game): (Vec<DraftId>, Vec<DraftId>) =
                children.iter().partition(|&&child| self.nodes[child].is_aside);
            let has_ended = index == self.last();
            let next = game.into_iter().chain(asides).filter(|_| !has_ended);
            pending.extend(next.rev().map(|child| (child, Some(id))));
        }
    }
}

/// Whether a field or a section of this name holds the downloader's tokens or the players' chat,
/// which nobody expects to pass on with a game.
pub(super) fn is_secret(name: &str) -> bool {
    const SIGNS: &str = "auth token jwt secret passw session cookie email chat message malkovich";
    let name = name.to_ascii_lowercase();
    !name.trim().ends_with("author") && SIGNS.split(' ').any(|sign| name.contains(sign))
}

/// Who owns each point once the `dead` stones are gone: the empty regions and dead stones that one
/// colour alone surrounds. Servers that list dead stones count so, with no regard for seki.
pub(super) fn surrounded(board: &Board, dead: &Grid<bool>) -> Grid<Option<Color>> {
    let size = board.size();
    let living = |point: Point| board.get(point).filter(|_| !dead[point]);
    let (mut owners, mut seen) = (Grid::filled(size, None), Grid::filled(size, false));
    for start in size.points() {
        let region = flood(size, start, &mut seen, |point| living(point).is_none());
        let mut border = region.iter().flat_map(|&point| size.neighbors(point)).filter_map(living);
        let owner = border.next().filter(|&first| border.all(|other| other == first));
        region.into_iter().for_each(|point| owners[point] = owner);
    }
    owners
}

/// The points that `start` reaches through those that are `open` and not yet `seen`.
pub(super) fn flood(
    size: Size,
    start: Point,
    seen: &mut Grid<bool>,
    open: impl Fn(Point) -> bool,
) -> Vec<Point> {
    let (mut region, mut pending) = (Vec::new(), vec![start]);
    while let Some(point) = pending.pop() {
        if open(point) && !std::mem::replace(&mut seen[point], true) {
            region.push(point);
            pending.extend(size.neighbors(point));
        }
    }
    region
}
