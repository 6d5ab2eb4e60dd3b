//! What a book prints of one game or one problem, before it is laid out.

use super::cutting::{Branch, Breaks, Cutter, Part};
use super::plate::{Extent, Passage, Plate, Role};
use crate::go::{Point, Rectangle};
use crate::judge::AnyAnswer;
use crate::record::Record;
use crate::record::diagnostic::excerpt;
use crate::record::value::point;
use crate::report::figure::Figure;
use crate::report::figure::markup;
use crate::report::figure::title::Title;
use crate::report::pictures::compose::{framed, moves_caption};
use crate::report::pictures::error::PictureError;
use crate::report::pictures::options::PictureOptions;
use crate::report::pictures::svg::{Style, Theme};
use crate::sgf::{Key, NodeId};

const USUAL_PER_FIGURE: usize = 50;
/// A game with a comment on every move then has about a column of text beside each figure.
const MOVES_BEFORE_A_COMMENT: usize = 15;
const IN_A_VARIATION: Breaks = Breaks { is_one_figure: false, most_moves: 30, ..Breaks::NONE };
/// A variation is shown on half of a board that has this many lines, if it fits there.
const SMALLEST_TO_HALVE: u8 = 15;
/// A move or two are a choice of direction, which needs the whole board.
const FEWEST_MOVES_TO_HALVE: usize = 3;
/// How collections of problems say that a line solves one.
const WORDS_FOR_RIGHT: [&str; 9] =
    ["Right:", "Right.", "Right!", "Correct", "correct", "Solution", "正解", "正确", "정해"];

#[derive(Clone, Debug)]
pub(crate) struct Chapter {
    /// What the table of contents calls it.
    pub(super) name: String,
    /// The players, and then the occasion, the terms and the result.
    pub(super) heading: [String; 2],
    pub(super) style: Style,
    /// Of a problem, the first is the question. Its titles lack the problem's number.
    pub(super) plates: Vec<Plate>,
    /// Whether the question's first passage is the root's, and comes before the problem is set up.
    /// Each problem that is cut from a book has the book's own comment there.
    pub(super) has_preface: bool,
    pub(super) extent: Extent,
}

impl Chapter {
    pub fn of(game: &AnyAnswer<'_>, options: &PictureOptions) -> Result<Chapter, PictureError> {
        let is_cropped = options.crop || options.problems && !has_a_view(game.record());
        let frame = game.frame(&PictureOptions { crop: is_cropped, ..options.clone() })?;
        let cutter = Cutter::new(game.record(), options.comments, frame)?;
        let mut writer = Writer { game, options, frame, cutter, plates: Vec::new(), diagrams: 0 };
        if options.problems { writer.problem() } else { writer.game() }?;
        let Writer { plates, cutter: Cutter { extent, events, .. }, .. } = writer;
        let says = |key| markup::text(game.record(), 0, key).is_some();
        let has_preface = options.comments
            && events.at(0).is_empty()
            && [Key::GC, Key::N, Key::C].into_iter().any(says);
        let style = Style { title: Title::default(), ..game.style(options, Theme::Paper) };
        let name = Title::of(game.record()).text();
        Ok(Chapter { name, heading: heading(game), style, plates, has_preface, extent })
    }
}

struct Writer<'a> {
    game: &'a AnyAnswer<'a>,
    options: &'a PictureOptions,
    frame: Option<Rectangle>,
    cutter: Cutter<'a>,
    plates: Vec<Plate>,
    diagrams: usize,
}

impl Writer<'_> {
    fn game(&mut self) -> Result<(), PictureError> {
        let (game, options) = (self.game, self.options);
        let (record, moves) = (game.record(), game.replay().moves());
        let line = line_to(record, game.replay().last_node);
        let is_position = options.moves.is_none() && game.options.last_move.is_some();
        if options.per_figure.is_none() && is_position || moves.is_empty() && game.score().is_some()
        {
            return self.position(&line);
        }
        let chosen = game.chosen_moves(options);
        let place_of = |index: usize| match moves.get(index) {
            Some(played) => line.partition_point(|&node| node < played.node),
            None => line.len(),
        };
        let start = if chosen.start == 0 { 0 } else { place_of(chosen.start) };
        let (before, line) = line[..place_of(chosen.end).max(start)].split_at(start);
        let mut cursor = self.cutter.start();
        self.cutter.skip(&mut cursor, before);
        let parts = self.cutter.cut(&mut cursor, line, self.breaks(line))?;
        let score = game.score().filter(|_| chosen.end == moves.len());
        let is_commented = |part: &Part| !part.comments.is_empty() || !part.branches.is_empty();
        let role = match &parts[..] {
            [only] if score.is_none() && only.branches.is_empty() => Role::Whole,
            _ if parts.iter().any(is_commented) => Role::Commented,
            _ => Role::Bare,
        };
        let is_alone = parts.len() == 1;
        for (part, number) in parts.into_iter().zip(1..) {
            let caption = part.numbers.map(|numbers| moves_caption(numbers, options.number_from));
            let title = match is_alone {
                true => Passage::new(caption.unwrap_or_default(), ""),
                false => Passage::new(format!("Figure {number}."), caption.unwrap_or_default()),
            };
            let branches = self.push(part, role, title);
            self.variations(branches, Role::Variation)?;
        }
        if let Some(score) = score {
            let figure = framed(game.counted(score), self.frame)?;
            self.cutter.extent.grow(Extent::of_figure(&figure))?;
            self.push_figure(figure, role, Passage::new("The count", ""), Vec::new());
        }
        Ok(())
    }

    fn breaks(&self, line: &[NodeId]) -> Breaks {
        let PictureOptions { per_figure, number_from, .. } = *self.options;
        let mut from_the_first_move =
            line.iter().skip_while(|&&node| self.cutter.events.mover(node).is_none()).skip(1);
        let has_its_own = from_the_first_move
            .any(|&node| markup::figure_name(self.game.record(), node).is_some());
        let is_free = per_figure.is_none() && !has_its_own;
        let usual = if has_its_own { usize::MAX } else { USUAL_PER_FIGURE };
        Breaks {
            is_one_figure: self.options.moves.is_some() && per_figure.is_none(),
            most_moves: per_figure.map_or(usual, |moves| moves.get() as usize),
            moves_before_a_comment: is_free.then_some(MOVES_BEFORE_A_COMMENT),
            number_from,
        }
    }

    /// The board as it stands at the end of the line, with what is said there.
    fn position(&mut self, line: &[NodeId]) -> Result<(), PictureError> {
        let (record, mut figure) = (self.game.record(), self.game.captioned_figure(self.options)?);
        let said_since = self.game.replay().moves().last().map(|last| last.node);
        if said_since.is_none() && self.game.score().is_none() {
            // That is the start of the comment, which follows in full.
            figure.caption.clear();
        }
        let nodes = line.iter().filter(|&&node| self.options.comments && Some(node) >= said_since);
        let text: Vec<_> = nodes.map(|&node| markup::comment(record, node)).collect();
        let text = text.join("\n");
        self.cutter.extent.grow(Extent::of_figure(&figure))?;
        self.cutter.extent.grow(Extent::of_text(&text))?;
        self.push_figure(figure, Role::Whole, Passage::default(), vec![Passage::plain(text)]);
        Ok(())
    }

    fn problem(&mut self) -> Result<(), PictureError> {
        let (record, events) = (self.game.record(), &self.cutter.events);
        let is_chosen = *record.line() != Default::default();
        let right = (1..record.tree.len()).find(|&node| !is_chosen && is_right(record, node));
        let last = right.map_or(self.game.replay().last_node, |node| record.tree.run_end(node) - 1);
        let line = line_to(record, last);
        let first_move = line.iter().position(|&node| events.mover(node).is_some());
        let (question, answer) = line.split_at(first_move.unwrap_or(line.len()));
        let told = |&node: &NodeId| point::player(markup::text(record, node, Key::PL)?.as_bytes());
        let to_play = answer.first().and_then(|&node| events.mover(node));
        let to_play = to_play.or_else(|| question.iter().rev().find_map(told));
        let title = Passage::plain(to_play.map(|it| format!("{it} to play")).unwrap_or_default());

        let mut cursor = self.cutter.start();
        let mut parts = self.cutter.cut(&mut cursor, question, Breaks::NONE)?;
        parts[0].figure.stones = self.cutter.stones_before_the_move(&cursor, answer.first());
        let mut branches = self.push(parts.remove(0), Role::Problem, title);
        if !answer.is_empty() {
            let breaks = Breaks { number_from: self.options.number_from, ..IN_A_VARIATION };
            let parts = self.cutter.cut(&mut cursor, answer, breaks)?;
            branches.extend(self.diagrams(parts, None, Role::Problem));
        }
        self.variations(branches, Role::Problem)
    }

    /// Each variation is followed by those that branch off from it.
    fn variations(&mut self, mut waiting: Vec<Branch>, role: Role) -> Result<(), PictureError> {
        waiting.reverse();
        while let Some(Branch { first_node, mut cursor, origin }) = waiting.pop() {
            let line: Vec<_> = (first_node..self.game.record().tree.run_end(first_node)).collect();
            let parts = self.cutter.cut(&mut cursor, &line, IN_A_VARIATION)?;
            let origin = origin.or_else(|| Some("From the start".to_owned()));
            waiting.extend(self.diagrams(parts, origin, role).into_iter().rev());
        }
        Ok(())
    }

    /// Adds the diagrams of one line, and returns the variations of that line.
    fn diagrams(
        &mut self,
        parts: Vec<Part>,
        mut origin: Option<String>,
        role: Role,
    ) -> Vec<Branch> {
        let mut all = Vec::new();
        for mut part in parts {
            self.diagrams += 1;
            let number = self.diagrams;
            if !self.options.crop && self.options.region.is_none() {
                show_the_half_in_use(&mut part);
            }
            let origin = origin.replace(format!("Continues diagram {number}"));
            let title = Passage::new(format!("Diagram {number}."), origin.unwrap_or_default());
            all.extend(self.push(part, role, title).into_iter().map(|branch| {
                let origin = match branch.origin {
                    Some(origin) => format!("{origin} in diagram {number}"),
                    None => format!("Instead of diagram {number}"),
                };
                Branch { origin: Some(origin), ..branch }
            }));
        }
        all
    }

    fn push(&mut self, part: Part, role: Role, mut title: Passage) -> Vec<Branch> {
        let is_new = |name: &String| name != title.bold.trim_end_matches('.');
        if let Some(name) = part.name.map(|name| excerpt(&name)).filter(is_new) {
            title.text =
                if title.text.is_empty() { name } else { format!("{} ({name})", title.text) };
        }
        self.push_figure(part.figure, role, title, part.comments);
        part.branches
    }

    fn push_figure(&mut self, mut figure: Figure, role: Role, title: Passage, said: Vec<Passage>) {
        let caption = std::mem::take(&mut figure.caption).join("\n");
        let footnotes = std::mem::take(&mut figure.footnotes).into_iter();
        let footnotes: Vec<_> = footnotes.map(|note| note.replace(' ', "\u{A0}")).collect();
        let caption = Some(caption).filter(|_| self.options.captions);
        let mut passages: Vec<_> = caption
            .into_iter()
            .chain([footnotes.join(", ")])
            .map(Passage::plain)
            .chain(said)
            .collect();
        passages.retain(|passage| !passage.text.trim().is_empty());
        self.plates.push(Plate { figure, role, title, passages });
    }
}

fn line_to(record: &Record, last: NodeId) -> Vec<NodeId> {
    let mut line: Vec<_> =
        std::iter::successors(Some(last), |&node| record.tree.parent(node)).collect();
    line.reverse();
    line
}

fn has_a_view(record: &Record) -> bool {
    markup::view(record, 0).is_some_and(|view| !view.is_empty())
}

/// Whether the record says that this node solves its problem.
fn is_right(record: &Record, node: NodeId) -> bool {
    let comment = markup::comment(record, node);
    comment.contains("RIGHT")
        || WORDS_FOR_RIGHT.iter().any(|word| comment.trim_start().starts_with(word))
}

/// Leaves out a half of the board, or three quarters, in which a diagram has nothing new.
fn show_the_half_in_use(Part { figure, touched, .. }: &mut Part) {
    let size = figure.size();
    let marked = figure.marks.iter().flat_map(|(point, mark)| match mark {
        markup::Mark::Line { to } | markup::Mark::Arrow { to } => [*point, *to],
        _ => [*point; 2],
    });
    if touched.len() < FEWEST_MOVES_TO_HALVE {
        return;
    }
    let used = Rectangle::around(touched.iter().copied().chain(marked));
    let Some(used) = used.filter(|_| figure.view == size.whole()) else { return };
    let half = |first: u8, last: u8, lines: u8| match lines / 2 + 1 {
        reach if lines >= SMALLEST_TO_HALVE && last < reach - 1 => (0, reach),
        reach if lines >= SMALLEST_TO_HALVE && first > lines - reach => {
            (lines - 1 - reach, lines - 1)
        }
        _ => (0, lines - 1),
    };
    let (left, right) = half(used.first.x, used.last.x, size.width());
    let (top, bottom) = half(used.first.y, used.last.y, size.height());
    figure.view = Rectangle::spanning(Point::new(left, top), Point::new(right, bottom));
}

fn heading(game: &AnyAnswer<'_>) -> [String; 2] {
    let (Title { players, occasion }, info) = (Title::of(game.record()), game.info());
    let (first, occasion) = match players {
        Some(players) => {
            (format!("{} (Black) vs {} (White)", players.black, players.white), occasion)
        }
        None => (occasion, String::new()),
    };
    let has_moves = !game.replay().moves().is_empty();
    let facts = [
        Some(occasion).filter(|occasion| !occasion.is_empty()),
        info.handicap.filter(|&stones| stones > 1).map(|stones| format!("Handicap {stones}")),
        info.komi.filter(|_| has_moves).map(|komi| format!("Komi {komi}")),
        info.result.as_ref().map(|result| format!("Result {}", excerpt(&result.text))),
    ];
    [first, facts.into_iter().flatten().collect::<Vec<_>>().join(" · ")]
}
