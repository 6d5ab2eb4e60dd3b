//! What a node shows beside the stones: its comment, labels, shapes and territory marks.

use super::Record;
use super::value::point;
use crate::go::{Color, Grid, Point, Rectangle};
use crate::sgf::{Key, NodeId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Label(String),
    Triangle,
    Square,
    Circle,
    Cross,
    Selected,
    Dimmed,
    Territory(Color),
    Line { to: Point },
    Arrow { to: Point },
}

impl Record {
    /// The node's name and comment.
    pub(crate) fn comment(&self, node: NodeId) -> String {
        let of = |key| self.tree.entries(node).iter().filter(move |entry| entry.key == key);
        of(Key::N)
            .chain(of(Key::C))
            .map(|entry| self.tree.text(entry))
            .collect::<Vec<_>>()
            .join("\n")
    }

    fn listed(&self, node: NodeId, key: Key) -> impl Iterator<Item = Rectangle> {
        let values = self.tree.entries(node).iter().filter(move |entry| entry.key == key);
        values.filter_map(|entry| point::rectangle(self.tree.raw(entry), self.info.size))
    }

    /// Each point of a list once, however often the list names it.
    fn listed_points(&self, node: NodeId, key: Key) -> Vec<Point> {
        let mut areas = self.listed(node, key).peekable();
        if areas.peek().is_none() {
            return Vec::new();
        }
        let mut rows = vec![0u64; self.info.size.height().into()];
        for Rectangle { first, last } in areas {
            let columns = (2 << last.x) - (1 << first.x);
            rows[first.y.into()..=last.y.into()].iter_mut().for_each(|row| *row |= columns);
        }
        self.info
            .size
            .points()
            .filter(|point| rows[usize::from(point.y)] >> point.x & 1 == 1)
            .collect()
    }

    pub(crate) fn markup(&self, node: NodeId) -> Vec<(Point, Mark)> {
        let shapes = [
            (Key::DD, Mark::Dimmed),
            (Key::TB, Mark::Territory(Color::Black)),
            (Key::TW, Mark::Territory(Color::White)),
            (Key::SL, Mark::Selected),
            (Key::TR, Mark::Triangle),
            (Key::SQ, Mark::Square),
            (Key::CR, Mark::Circle),
            (Key::MA, Mark::Cross),
            (Key::M, Mark::Cross),
        ];
        let mut marks = Vec::new();
        for (key, shape) in shapes {
            marks.extend(
                self.listed_points(node, key).into_iter().map(|point| (point, shape.clone())),
            );
        }
        let lettered = self.listed(node, Key::L).zip('a'..='z');
        marks.extend(lettered.map(|(area, letter)| (area.first, Mark::Label(letter.into()))));
        let on_board = |text: &str| {
            point::coordinates(text.as_bytes()).filter(|&p| self.info.size.contains(p))
        };
        let composed = self
            .tree
            .entries(node)
            .iter()
            .filter(|entry| matches!(entry.key, Key::LB | Key::LN | Key::AR));
        marks.extend(composed.filter_map(|entry| {
            let text = self.tree.text(entry);
            let (from, rest) = text.split_once(':')?;
            let mark = match entry.key {
                Key::LN => Mark::Line { to: on_board(rest)? },
                Key::AR => Mark::Arrow { to: on_board(rest)? },
                _ => Mark::Label(rest.to_owned()),
            };
            Some((on_board(from)?, mark))
        }));
        marks
    }

    /// The players' own count, if the node marks any territory.
    pub(crate) fn territory_marks(&self, node: NodeId) -> Option<Grid<Option<Color>>> {
        let mut marks = None;
        for (key, color) in [(Key::TB, Color::Black), (Key::TW, Color::White)] {
            for point in self.listed_points(node, key) {
                marks.get_or_insert_with(|| Grid::filled(self.info.size, None))[point] =
                    Some(color);
            }
        }
        marks
    }

    /// Every point that a move of any variation is played on.
    pub(crate) fn points_played(&self) -> impl Iterator<Item = Point> {
        let moves =
            self.tree.entries_of(0..self.tree.len()).iter().filter(|entry| entry.key.is_move());
        moves.filter_map(|entry| point::vertex(self.tree.raw(entry), self.info.size).0.point())
    }

    /// The part of the board that VW shows, as last set in a node or before it.
    pub(crate) fn view(&self, node: NodeId) -> Option<Rectangle> {
        let sets_view =
            |&node: &NodeId| self.tree.entries(node).iter().any(|entry| entry.key == Key::VW);
        let node =
            std::iter::successors(Some(node), |&node| self.tree.parent(node)).find(sets_view)?;
        Rectangle::around(self.listed(node, Key::VW).flat_map(|area| [area.first, area.last]))
    }
}
