//! Where a line of play is cut into figures, and which comments and variations go with each.

use std::collections::HashMap;

use super::events::{Event, Events};
use super::plate::{Extent, MOST_FIGURES, Passage};
use crate::go::{Color, Grid, Point, Rectangle, Vertex};
use crate::record::Record;
use crate::report::figure::Figure;
use crate::report::figure::markup::{self, Inherited, Mark, Shape};
use crate::report::pictures::compose::framed;
use crate::report::pictures::error::PictureError;
use crate::sgf::{Key, NodeId};

/// About as much text as fits beside a figure.
const FULL_COLUMN_BYTES: usize = 1_000;

/// Where a figure ends. Unless it is the only one, it also ends before `FG` and before setup, and
/// after a comment that has marks to speak of.
#[derive(Clone, Copy, Debug)]
pub(super) struct Breaks {
    pub is_one_figure: bool,
    pub most_moves: usize,
    /// A comment ends a figure that has this many moves, or a full column of text.
    pub moves_before_a_comment: Option<usize>,
    /// The number on each figure's first move, in place of the line's own.
    pub number_from: Option<u32>,
}

impl Breaks {
    pub const NONE: Breaks = Breaks {
        is_one_figure: true,
        most_moves: usize::MAX,
        moves_before_a_comment: None,
        number_from: None,
    };
}

/// The board between two nodes of a line.
#[derive(Clone)]
pub(super) struct Cursor {
    stones: Grid<Option<Color>>,
    inherited: Inherited,
    pub moves_played: usize,
    next_number: u32,
    is_variation: bool,
    /// The last move, with the number that was printed on it.
    last_move: Option<(Color, u32)>,
}

/// A variation that is still to be cut.
pub(super) struct Branch {
    pub first_node: NodeId,
    pub cursor: Cursor,
    /// Such as `Instead of Black 45`.
    pub origin: Option<String>,
}

/// One figure of a line.
pub(super) struct Part {
    pub figure: Figure,
    /// What `FG` calls it.
    pub name: Option<String>,
    /// The line's own numbers for its first move and its last.
    pub numbers: Option<(u32, u32)>,
    pub comments: Vec<Passage>,
    pub branches: Vec<Branch>,
    /// The points that were set up or played on.
    pub touched: Vec<Point>,
    moves: usize,
    text_bytes: usize,
    is_complete: bool,
}

impl Part {
    fn at(cursor: &Cursor) -> Part {
        Part {
            figure: Figure::of_stones(cursor.stones.clone()),
            name: None,
            numbers: None,
            comments: Vec::new(),
            branches: Vec::new(),
            touched: Vec::new(),
            moves: 0,
            text_bytes: 0,
            is_complete: false,
        }
    }

    /// Whether more setup would spoil what it shows.
    fn has_content(&self) -> bool {
        let has_stones = || self.figure.stones.values().iter().any(Option::is_some);
        self.moves > 0 || !self.comments.is_empty() && has_stones()
    }
}

pub(super) struct Cutter<'a> {
    record: &'a Record,
    pub events: Events,
    /// The children of each fork. It is empty where variations are left out.
    forks: HashMap<NodeId, Vec<NodeId>>,
    has_comments: bool,
    frame: Option<Rectangle>,
    pub extent: Extent,
    branches: usize,
}

impl<'a> Cutter<'a> {
    pub fn new(
        record: &'a Record,
        has_comments: bool,
        frame: Option<Rectangle>,
    ) -> Result<Cutter<'a>, PictureError> {
        let tree = &record.tree;
        let printed = tree.forks().into_iter().filter(|_| has_comments);
        let mut forks: HashMap<_, _> = printed.map(|fork| (fork, Vec::new())).collect();
        for node in 1..tree.len() {
            if let Some(children) = tree.parent(node).and_then(|parent| forks.get_mut(&parent)) {
                children.push(node);
            }
        }
        let (events, extent) = (Events::of(record)?, Extent::default());
        Ok(Cutter { record, events, forks, has_comments, frame, extent, branches: 0 })
    }

    /// Before the root.
    pub fn start(&self) -> Cursor {
        Cursor {
            stones: Grid::filled(self.record.info.size, None),
            inherited: Inherited::default(),
            moves_played: 0,
            next_number: 1,
            is_variation: false,
            last_move: None,
        }
    }

    /// Goes through nodes that are not to be printed.
    pub fn skip(&self, cursor: &mut Cursor, nodes: &[NodeId]) {
        nodes.iter().for_each(|&node| self.enter(cursor, node, None));
    }

    /// The stones at the cursor, with any that the next node sets up before its move.
    pub fn stones_before_the_move(
        &self,
        cursor: &Cursor,
        next: Option<&NodeId>,
    ) -> Grid<Option<Color>> {
        let mut stones = cursor.stones.clone();
        for event in next.map_or(&[][..], |&node| self.events.at(node)) {
            if let &Event::Setup(point, stone) = event {
                stones[point] = stone;
            }
        }
        stones
    }

    /// The figures of these nodes, of which there is one at least.
    pub fn cut(
        &mut self,
        cursor: &mut Cursor,
        nodes: &[NodeId],
        breaks: Breaks,
    ) -> Result<Vec<Part>, PictureError> {
        let (mut parts, mut part) = (Vec::new(), Part::at(cursor));
        for (index, &node) in nodes.iter().enumerate() {
            let (marks, name) = (self.marks(node), markup::figure_name(self.record, node));
            let (has_move, has_setup) =
                (self.events.mover(node).is_some(), self.events.has_setup(node));
            let changes_the_board = has_move || has_setup || !marks.is_empty();
            let begins_a_figure = part.is_complete && changes_the_board
                || (has_setup || name.is_some()) && part.has_content();
            if begins_a_figure && !breaks.is_one_figure {
                parts.push(self.finish(std::mem::replace(&mut part, Part::at(cursor)), cursor)?);
            }
            part.name = part.name.or(name.filter(|name| !name.is_empty()));
            // The first node of a variation has its siblings printed already.
            if index > 0 || !cursor.is_variation {
                self.branch_off(cursor, node, breaks, &mut part)?;
            }
            self.enter(cursor, node, Some((&mut part, breaks)));
            let is_commented = self.comment(cursor, node, &mut part)?;
            let is_long = |moves| part.moves >= moves || part.text_bytes >= FULL_COLUMN_BYTES;
            let is_long = part.moves > 0 && breaks.moves_before_a_comment.is_some_and(is_long);
            part.is_complete |=
                part.moves >= breaks.most_moves || is_commented && (is_long || !marks.is_empty());
            if has_move || !marks.is_empty() {
                part.figure.marks = marks;
            }
        }
        parts.push(self.finish(part, cursor)?);
        Ok(parts)
    }

    /// Many programs put a shape on each move as it is played. Here its number stands there.
    fn marks(&self, node: NodeId) -> Vec<(Point, Mark)> {
        let played = self.events.moves(node).last().and_then(|(_, vertex)| vertex.point());
        let mut marks = markup::marks(self.record, node);
        marks.retain(|(point, mark)| Some(*point) != played || !matches!(mark, Mark::Shape(_)));
        marks
    }

    fn number_at(&self, cursor: &Cursor, node: NodeId) -> u32 {
        markup::move_number(self.record, node).unwrap_or(cursor.next_number)
    }

    fn enter(&self, cursor: &mut Cursor, node: NodeId, mut into: Option<(&mut Part, Breaks)>) {
        cursor.inherited.enter(self.record, node);
        cursor.next_number = self.number_at(cursor, node);
        for &event in self.events.at(node) {
            match event {
                Event::Capture(point) => cursor.stones[point] = None,
                Event::Setup(point, stone) => {
                    cursor.stones[point] = stone;
                    if let Some((part, _)) = &mut into
                        && part.figure.numbers[point].is_none()
                        && std::mem::replace(&mut part.figure.stones[point], stone) != stone
                    {
                        part.touched.push(point);
                    }
                }
                Event::Move(color, vertex) => {
                    let (own, mut printed) = (cursor.next_number, cursor.next_number);
                    if let Vertex::At(point) = vertex {
                        cursor.stones[point] = Some(color);
                    }
                    if let Some((part, breaks)) = &mut into {
                        printed = breaks.number(own, part);
                        part.figure.number(printed, color, vertex);
                        part.numbers = Some((part.numbers.map_or(own, |(first, _)| first), own));
                        part.touched.extend(vertex.point());
                        part.moves += 1;
                    }
                    cursor.moves_played += 1;
                    cursor.next_number = own.saturating_add(1);
                    cursor.last_move = Some((color, printed));
                }
            }
        }
    }

    /// Notes the variations that are played in place of this node.
    fn branch_off(
        &mut self,
        cursor: &Cursor,
        node: NodeId,
        breaks: Breaks,
        part: &mut Part,
    ) -> Result<(), PictureError> {
        let tree = &self.record.tree;
        let siblings = tree.parent(node).and_then(|fork| self.forks.get(&fork));
        for &first_node in siblings.into_iter().flatten().filter(|&&other| other != node) {
            // Each holds a board, and will be a figure.
            self.branches += 1;
            if self.branches > MOST_FIGURES {
                Extent::default().grow(Extent { figures: self.branches, ..Extent::default() })?;
            }
            let first_mover =
                (first_node..tree.run_end(first_node)).find_map(|node| self.events.mover(node));
            let origin = match self.events.mover(node) {
                Some(color) if first_mover == Some(color) => {
                    let number = breaks.number(self.number_at(cursor, node), part);
                    Some(format!("Instead of {color} {number}"))
                }
                _ => cursor.last_move.map(|(color, number)| format!("After {color} {number}")),
            };
            let cursor =
                Cursor { next_number: 1, is_variation: true, last_move: None, ..cursor.clone() };
            part.branches.push(Branch { first_node, cursor, origin });
        }
        Ok(())
    }

    /// Adds what the node says, and tells whether it says anything.
    fn comment(
        &mut self,
        cursor: &Cursor,
        node: NodeId,
        part: &mut Part,
    ) -> Result<bool, PictureError> {
        if !self.has_comments {
            return Ok(false);
        }
        let mut lines: Vec<_> = markup::text(self.record, node, Key::GC).into_iter().collect();
        lines.extend(markup::annotations(self.record, node).map(|words| format!("{words}.")));
        lines.push(markup::comment(self.record, node));
        let text = lines.join("\n").trim().to_owned();
        if text.is_empty() {
            return Ok(false);
        }
        self.extent.grow(Extent::of_text(&text))?;
        let about = cursor.last_move.filter(|_| part.moves > 0);
        let about = about.map(|(color, number)| format!("{color} {number}:"));
        part.text_bytes += text.len();
        part.comments.push(Passage::new(about.unwrap_or_default(), text));
        Ok(true)
    }

    fn finish(&mut self, mut part: Part, cursor: &Cursor) -> Result<Part, PictureError> {
        let figure = &mut part.figure;
        let hidden_by_numbers = figure.marks.iter().filter_map(|(point, mark)| {
            Some(format!("{} at {}", sign(mark)?, figure.numbers[*point]?))
        });
        figure.footnotes.extend(hidden_by_numbers);
        let (size, view) = (figure.size(), cursor.inherited.frame(figure.size()));
        figure.marks.extend(cursor.inherited.dimmed().chain(cursor.inherited.hidden(view)));
        // The view may have changed on the way, and no numbered move may fall off the figure.
        let numbered = size.whole().points().filter(|&point| figure.numbers[point].is_some());
        figure.view = Rectangle::around(numbered.chain([view.first, view.last])).unwrap_or(view);
        figure.moves_played = cursor.moves_played;
        self.extent.grow(Extent::of_figure(figure))?;
        Ok(Part { figure: framed(part.figure, self.frame)?, ..part })
    }
}

impl Breaks {
    /// The number to print on a part's next move.
    fn number(self, own: u32, part: &Part) -> u32 {
        self.number_from.map_or(own, |first| first.saturating_add(part.moves as u32))
    }
}

/// A mark in a line of text.
fn sign(mark: &Mark) -> Option<String> {
    Some(match mark {
        Mark::Label(text) => text.chars().take(8).collect(),
        Mark::Shape(Shape::Triangle) => "△".to_owned(),
        Mark::Shape(Shape::Square) => "□".to_owned(),
        Mark::Shape(Shape::Circle) => "○".to_owned(),
        Mark::Shape(Shape::Cross) => "×".to_owned(),
        _ => return None,
    })
}
