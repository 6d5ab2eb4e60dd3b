//! An opening tree as one record, with what is known of each node in its comment.

use std::fmt::Write;

use crate::collection::openings::{OpeningNode, OpeningStep, OpeningTally, OpeningTree, Unit};
use crate::go::{Color, Point, Size, Vertex};
use crate::record::value::point;
use crate::sgf::{TextWriter, Writer};

/// A node names so many of the other ways to its position.
pub(crate) const MOST_TRANSPOSITIONS: usize = 3;

enum Task<'a> {
    Node { node: OpeningNode<'a>, is_branch: bool, to_play: Option<Color> },
    Close,
}

impl OpeningTree {
    /// The record that `kifu tree` writes. Each node's branches are lettered on the board, and its
    /// comment says how many games reached it, how they ended, when, and which one to look at.
    pub fn to_sgf(&self) -> String {
        let mut bytes = Vec::new();
        let (mut out, mut comments) = (TextWriter::new(&mut bytes), Comments::new(self));
        let mut tasks = vec![Task::Node { node: self.root(), is_branch: true, to_play: None }];
        while let Some(task) = tasks.pop() {
            let Task::Node { node, is_branch, to_play } = task else {
                out.close();
                continue;
            };
            if is_branch {
                out.open();
                tasks.push(Task::Close);
            }
            let to_play = self.write_step(node, to_play, &mut out);
            let letters = letters(node);
            out.property_with("LB", letters.iter().enumerate(), |(place, &at), out| {
                out.extend(point::spell(at).bytes().chain([b':']).chain(letter(place).bytes()));
            });
            out.property("C", [comments.of(node, &letters)]);
            let (is_branch, first) = (node.children().nth(1).is_some(), tasks.len());
            tasks.extend(node.children().map(|node| Task::Node { node, is_branch, to_play }));
            tasks[first..].reverse();
        }
        out.new_line();
        String::from_utf8(bytes).unwrap_or_default()
    }

    /// Begins a node, and returns whose turn it then is, unless either player may move.
    fn write_step(
        &self,
        node: OpeningNode<'_>,
        to_play: Option<Color>,
        out: &mut TextWriter<'_>,
    ) -> Option<Color> {
        out.node();
        match node.step() {
            None => {
                self.write_root(out);
                write_setup(node, self.stones(), out)
            }
            Some(&OpeningStep::Side(color)) => {
                out.property("N", [format!("As {color}")]);
                to_play
            }
            Some(OpeningStep::Setup(stones)) => write_setup(node, stones, out),
            Some(&OpeningStep::Move(color, vertex)) => {
                if to_play == Some(!color) {
                    out.property("PL", [color.letter()]);
                    out.node();
                }
                out.property(color.letter(), [point::spell_vertex(vertex)]);
                Some(!color)
            }
        }
    }

    fn write_root(&self, out: &mut TextWriter<'_>) {
        let name = match self.unit() {
            Unit::Game => "Openings",
            Unit::Corner => "Corners",
            Unit::Match => "Continuations",
        };
        let (program, size) = (concat!("kifu:", env!("CARGO_PKG_VERSION")), self.size());
        // With ST[2], a viewer adds no letters of its own.
        let root = [("FF", "4"), ("GM", "1"), ("CA", "UTF-8"), ("AP", program), ("ST", "2")];
        for (key, value) in
            root.into_iter().chain([("SZ", &*point::spell_size(size)), ("GN", name)])
        {
            out.property(key, [value]);
        }
        let view = Some(self.region()).filter(|&region| region != size.whole());
        out.property("VW", view.map(point::spell_rectangle));
    }
}

/// Returns whose turn it is, unless either player may move.
fn write_setup(
    node: OpeningNode<'_>,
    stones: &[(Point, Color)],
    out: &mut TextWriter<'_>,
) -> Option<Color> {
    let of = |wanted| stones.iter().filter(move |&&(_, color)| color == wanted);
    for (name, color) in [("AB", Color::Black), ("AW", Color::White)] {
        out.property(name, of(color).map(|&(at, _)| point::spell(at)));
    }
    let mut movers = node.children().filter_map(|child| match child.step() {
        Some(&OpeningStep::Move(color, _)) => Some(color),
        _ => None,
    });
    let first = movers.next();
    // Black stones alone may be taken for a handicap, after which only White may begin.
    let may_be_open = stones.len() == 1 || of(Color::White).next().is_some();
    if may_be_open && (first.is_none() || movers.any(|mover| Some(mover) != first)) {
        return None;
    }
    let player = first.unwrap_or(Color::Black);
    out.property("PL", [player.letter()]);
    Some(player)
}

fn point_of(node: OpeningNode<'_>) -> Option<Point> {
    let Some(OpeningStep::Move(_, vertex)) = node.step() else { return None };
    vertex.point()
}

/// The points of a node's branches, in the order of their letters.
fn letters(node: OpeningNode<'_>) -> Vec<Point> {
    let mut points = Vec::new();
    for point in node.children().filter_map(point_of) {
        // Inside a pattern, both players may have begun on the same point.
        if !points.contains(&point) {
            points.push(point);
        }
    }
    points
}

/// `A` to `Z`, and then numbers from 27.
fn letter(place: usize) -> std::borrow::Cow<'static, str> {
    let letter = "ABCDEFGHIJKLMNOPQRSTUVWXYZ".get(place..=place);
    letter.map_or_else(|| (place + 1).to_string().into(), Into::into)
}

struct Comments {
    size: Size,
    unit: Unit,
    text: String,
    /// Whose games the text begins with, and how long that part is. Most nodes have the same games
    /// as the one before.
    latest: Option<(OpeningTally, usize)>,
}

impl Comments {
    fn new(tree: &OpeningTree) -> Comments {
        Comments { size: tree.size(), unit: tree.unit(), text: String::new(), latest: None }
    }

    fn of(&mut self, node: OpeningNode<'_>, letters: &[Point]) -> &str {
        match self.latest {
            Some((tally, length)) if tally == *node.tally() => self.text.truncate(length),
            _ => {
                self.text.clear();
                self.games(node);
                self.latest = Some((*node.tally(), self.text.len()));
            }
        }
        for other in node.transpositions().take(MOST_TRANSPOSITIONS) {
            self.text += "\nThe same position also arises after";
            for step in other.path() {
                self.text.push(' ');
                self.step(step, false);
            }
            self.text += " (";
            self.count(other.tally());
            self.text += ").";
        }
        if node.children().nth(1).is_some() {
            self.text.push('\n');
            node.children().for_each(|child| self.branch(child, letters));
        }
        &self.text
    }

    fn games(&mut self, node: OpeningNode<'_>) {
        self.outcomes(node.tally());
        let _ = match node.tally().years {
            Some((first, last)) if first < last => {
                write!(self.text, ".\nPlayed from {first} to {last}.")
            }
            Some((year, _)) => write!(self.text, ".\nPlayed in {year}."),
            None => self.text.write_char('.'),
        };
        self.text.extend(node.example().into_iter().flat_map(|game| ["\nFor example: ", game]));
    }

    fn branch(&mut self, child: OpeningNode<'_>, letters: &[Point]) {
        self.text.push('\n');
        if let Some(place) = letters.iter().position(|&at| Some(at) == point_of(child)) {
            self.text.extend([&*letter(place), ": "]);
        }
        child.step().into_iter().for_each(|step| self.step(step, true));
        self.text += ", ";
        self.outcomes(child.tally());
    }

    fn step(&mut self, step: &OpeningStep, with_color: bool) {
        let _ = match *step {
            OpeningStep::Side(color) => write!(self.text, "(as {color})"),
            OpeningStep::Setup(ref stones) => {
                let points: Vec<_> = stones.iter().map(|&(at, _)| self.size.label(at)).collect();
                write!(self.text, "(stones on {})", points.join(" "))
            }
            OpeningStep::Move(color, vertex) => {
                let name = self.size.vertex_label(vertex).unwrap_or_default();
                let is_named = with_color || self.unit == Unit::Match && vertex != Vertex::Pass;
                if is_named {
                    write!(self.text, "{color} {name}")
                } else {
                    self.text.write_str(name)
                }
            }
        };
    }

    fn count(&mut self, tally: &OpeningTally) {
        let (one, many) = match self.unit {
            Unit::Game => ("game", "games"),
            Unit::Corner => ("corner", "corners"),
            Unit::Match => ("match", "matches"),
        };
        let _ = write!(self.text, "{} {}", tally.games, if tally.games == 1 { one } else { many });
    }

    fn outcomes(&mut self, tally: &OpeningTally) {
        let OpeningTally { black_wins, white_wins, draws, .. } = *tally;
        self.count(tally);
        if let decided @ 1.. = black_wins + white_wins + draws {
            let share = (200 * black_wins + decided) / (2 * decided);
            let _ = write!(self.text, ": Black won {black_wins} ({share}%), White {white_wins}");
        }
        if draws > 0 {
            let _ = write!(self.text, ", {draws} drawn");
        }
    }
}
