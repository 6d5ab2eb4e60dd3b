//! A newspaper's comments and diagrams, in `[Figure]`, and a review on the server, in
//! `[ReviewNode]` and `[ReviewComment]`.

use std::collections::HashMap;

use super::header::Coordinates;
use super::moves::{self, DataLine};
use crate::formats::draft::{Draft, DraftId, ROOT};
use crate::formats::lines::Line;
use crate::go::Color;
use crate::record::diagnostic::{Code, Diagnostics};
use crate::record::value::point;
use crate::sgf::Key;

pub(super) struct Commentary<'a> {
    pub draft: &'a mut Draft,
    pub coordinates: Coordinates,
    pub diagnostics: &'a mut Diagnostics,
    /// The node for each number of the review.
    pub reviewed: HashMap<usize, DraftId>,
}

/// The items of a line that is a list.
fn items(line: &Line) -> Vec<&str> {
    line.text.split(',').map(str::trim).take(8).collect()
}

impl Commentary<'_> {
    /// `.Text,N` to `.EndText` is a comment on move N. `.Fig,N` to `.EndFig` is a diagram: a whole
    /// position, its moves and perhaps a `.Text`.
    pub fn figures(&mut self, lines: &[Line]) {
        let (mut diagram, mut commented) = (None, None);
        for line in lines {
            match (items(line).as_slice(), commented) {
                ([".EndText", ..], _) => commented = None,
                ([".EndFig", ..], _) => (diagram, commented) = (None, None),
                ([".#", ..], Some(node)) => self.label(node, line),
                (_, Some(node)) => self.draft.comment(node, &line.text, line.at()),
                ([".Text", rest @ ..], None) => {
                    let number = rest.first().and_then(|number| number.parse().ok());
                    commented = diagram.or(Some(self.draft.after_move(number.unwrap_or(0))));
                }
                ([".Fig", number, rest @ ..], None) => {
                    let title = rest.get(4).unwrap_or(&"");
                    diagram = Some(self.begin_diagram(number.parse().unwrap_or(0), title, line));
                }
                ([""], None) => {}
                (_, None) => {
                    match (diagram, moves::read(&line.text, self.coordinates, Color::Black)) {
                        (Some(node), Some(DataLine::Setup(color, stone))) => {
                            self.draft.set_up(node, color, stone, line.at());
                        }
                        (Some(node), Some(DataLine::Move(play))) => {
                            diagram = Some(self.draft.reply(node, play, line.at()));
                        }
                        _ => self.skip(line),
                    }
                }
            }
        }
    }

    /// A diagram need not show a position of the game, so its variation clears the board first.
    fn begin_diagram(&mut self, number: usize, title: &str, line: &Line) -> DraftId {
        let cleared = self.draft.aside(self.draft.parent(self.draft.after_move(number)));
        let board = point::spell_rectangle(self.coordinates.size.whole());
        self.draft.put(cleared, Key::AE, board, line.at());
        if !title.is_empty() {
            self.draft.put(cleared, Key::N, title, line.at());
        }
        self.draft.aside(cleared)
    }

    /// `.#,column,row,text`.
    fn label(&mut self, node: DraftId, line: &Line) {
        let read = || {
            let mut items = line.text.splitn(4, ',').skip(1).map(str::trim);
            let (column, row) = (items.next()?.parse().ok()?, items.next()?.parse().ok()?);
            let place = point::spell(self.coordinates.point(column, row)?);
            Some(format!("{place}:{}", items.next()?))
        };
        match read() {
            Some(label) => self.draft.put(node, Key::LB, label, line.at()),
            None => self.skip(line),
        }
    }

    /// `NODE,number,player,column,row`. The game comes again, and each `VARIATION` branches from
    /// the node before it.
    pub fn review_nodes(&mut self, lines: &[Line]) {
        let (mut node, mut forks) = (ROOT, Vec::new());
        for line in lines {
            match items(line)[..] {
                ["VARIATION", ..] => forks.push(node),
                ["VARIATIONEND", ..] => node = forks.pop().unwrap_or(node),
                ["NODE", number, player, column, row, ..]
                    if let Ok(number) = number.parse()
                        && let Some(next) = self.review_move(node, [player, column, row], line) =>
                {
                    node = next;
                    self.reviewed.insert(number, node);
                }
                [""] => {}
                _ => self.skip(line),
            }
        }
    }

    fn review_move(&mut self, node: DraftId, words: [&str; 3], line: &Line) -> Option<DraftId> {
        let [player, column, row] = words.map(|word| word.parse::<u8>().ok());
        let color = match player? {
            0 => return Some(node),
            1 => Color::Black,
            2 => Color::White,
            _ => return None,
        };
        // A pass is played past the corner.
        let point = self.coordinates.point(column?, row?);
        let point = point.filter(|&point| self.coordinates.size.contains(point));
        if point.is_some_and(|stone| node == ROOT && self.draft.starts_with_stone(color, stone)) {
            return Some(node);
        }
        Some(self.draft.reply(node, (color, point), line.at()))
    }

    /// `.Comment,number` and then the lines of text for that node of the review.
    pub fn review_comments(&mut self, lines: &[Line]) {
        let mut node = ROOT;
        for line in lines.iter().filter(|line| !line.text.is_empty()) {
            match line.text.strip_prefix(".Comment,").map(|number| number.trim().parse()) {
                Some(Ok(number)) => node = self.reviewed.get(&number).copied().unwrap_or(ROOT),
                _ => self.draft.comment(node, &line.text, line.at()),
            }
        }
    }

    fn skip(&mut self, line: &Line) {
        line.report(Code::StrayText, "is no known UGF line, and was skipped", self.diagnostics);
    }
}
