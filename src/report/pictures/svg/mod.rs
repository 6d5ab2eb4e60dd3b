//! The one drawing of a figure. It has no style sheet, so that any program can place it, and
//! PNG, GIF, PDF and the pages are all made from it.

pub(in crate::report) mod board;
mod graph;
pub(in crate::report) mod shapes;
pub(in crate::report) mod stamps;
pub(in crate::report) mod text;

pub use shapes::Theme;
pub(in crate::report) use text::escape;

use self::shapes::{ACCENT, center, rectangle, text_at};
use crate::go::{Color, Point};
use crate::report::figure::Figure;
use crate::report::figure::lead_graph::LeadGraph;
use crate::report::figure::title::Title;

/// Around the outer lines, with the coordinates in it, and without.
pub(in crate::report) const MARGIN: i32 = 34;
const BARE_MARGIN: i32 = 18;
const NARROWEST_WITH_TEXT: i32 = 250;
const LINE_HEIGHT: i32 = 18;
const PADDING: i32 = 8;
const TEXT_SIZE: i32 = 12;
const NAME_SIZE: i32 = 15;
const NAME_HEIGHT: i32 = 24;
const GRAPH_HEIGHT: i32 = 72;

/// What is the same for every figure of a picture.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::report) struct Style {
    pub theme: Theme,
    pub hides_coordinates: bool,
    pub title: Title,
    pub graph: Option<LeadGraph>,
}

/// A figure laid out: the title, the board, the graph and the caption, from the top down.
/// The origin is the top left point of the whole board.
pub(in crate::report) struct Drawing<'a> {
    figure: &'a Figure,
    style: &'a Style,
    pub left: i32,
    pub top: i32,
    pub width: i32,
    pub height: i32,
    board_top: i32,
    pub board_bottom: i32,
    caption: Vec<String>,
}

impl<'a> Drawing<'a> {
    pub fn new(figure: &'a Figure, style: &'a Style) -> Drawing<'a> {
        let ((left, top), (right, bottom)) = (center(figure.view.first), center(figure.view.last));
        let margin = if style.hides_coordinates { BARE_MARGIN } else { MARGIN };
        let has_text = !(figure.footnotes.is_empty() && figure.caption.is_empty())
            || style.title != Title::default();
        let width = (right - left + 2 * margin).max(if has_text { NARROWEST_WITH_TEXT } else { 0 });
        let columns = text::columns_in(width - 2 * PADDING, TEXT_SIZE);
        let mut caption: Vec<_> =
            figure.caption.iter().flat_map(|line| text::lines(line, columns)).collect();
        caption.extend(figure.footnote_lines(columns));
        let mut drawing = Drawing {
            figure,
            style,
            left: (left + right - width) / 2,
            top: 0,
            width,
            height: 0,
            board_top: top - margin,
            board_bottom: bottom + margin,
            caption,
        };
        drawing.top =
            drawing.board_top - padded(drawing.names_height() + drawing.occasion_height());
        let end = drawing.caption_top() + padded(drawing.caption.len() as i32 * LINE_HEIGHT);
        Drawing { height: end - drawing.top, ..drawing }
    }

    /// The whole drawing.
    pub fn svg(&self) -> String {
        self.document(&[self.background(), self.pieces(|_| true), self.footer()].join("\n"))
    }

    /// Some parts of the drawing, in its frame.
    pub fn document(&self, parts: &str) -> String {
        let Drawing { left, top, width, height, style, .. } = *self;
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left} {top} {width} {height}" width="{width}" height="{height}" role="img" font-family="Helvetica, Arial, sans-serif" text-anchor="middle"><title>{}</title>{}
{parts}</svg>
"#,
            escape(&style.title.text()),
            style.theme.definitions(),
        )
    }

    /// All that stays the same from move to move.
    pub fn background(&self) -> String {
        let (Drawing { left, width, figure, style, .. }, theme) = (self, self.style.theme);
        let band = |top, height, color| {
            rectangle((*left, top), (*width, height), &format!(r#"fill="{color}""#))
        };
        let mut drawn = band(self.top, self.height, theme.surround())
            + &band(self.board_top, self.board_bottom - self.board_top, theme.board())
            + &self.title()
            + &board::lines(figure.size(), figure.view, theme);
        if !style.hides_coordinates {
            drawn += &board::coordinates(figure.size(), figure.view, theme);
        }
        drawn + &style.graph.as_ref().map(|graph| self.graph(graph)).unwrap_or_default()
    }

    pub fn pieces(&self, is_wanted: impl Fn(Point) -> bool) -> String {
        board::pieces(self.figure, self.style.theme, is_wanted)
    }

    /// What changes beneath the board: the caption, and the figure's place on the graph.
    pub fn footer(&self) -> String {
        let middles =
            (self.caption_top() + PADDING + LINE_HEIGHT / 2..).step_by(LINE_HEIGHT as usize);
        let mut drawn: String =
            self.caption.iter().zip(middles).map(|(line, y)| self.centered(y, line)).collect();
        let moves = self.figure.moves_played;
        if let Some(graph) = self.style.graph.as_ref().filter(|graph| moves + 1 < graph.leads.len())
        {
            let x = f64::from(self.left) + graph.share(moves) * f64::from(self.width);
            drawn += &format!(
                r#"<path d="M{x:.1} {}v{GRAPH_HEIGHT}" stroke="{ACCENT}" stroke-width="1.5"/>"#,
                self.board_bottom
            );
        }
        drawn
    }

    fn caption_top(&self) -> i32 {
        self.board_bottom + if self.style.graph.is_some() { GRAPH_HEIGHT } else { 0 }
    }

    fn ink(&self) -> String {
        format!(r#"fill="{}""#, self.style.theme.ink())
    }

    fn centered(&self, y: i32, line: &str) -> String {
        text_at((self.left + self.width / 2, y), TEXT_SIZE, &self.ink(), line)
    }

    fn graph(&self, graph: &LeadGraph) -> String {
        let style = format!(r#"{} text-anchor="start""#, self.ink());
        let scale = |y, leader| text_at((4, y), 10, &style, &format!("{leader}+{}", graph.limit()));
        format!(
            r#"<g transform="translate({} {})">{}{}{}</g>"#,
            self.left,
            self.board_bottom,
            graph.plot(self.width, GRAPH_HEIGHT),
            scale(PADDING, 'B'),
            scale(GRAPH_HEIGHT - PADDING, 'W'),
        )
    }

    /// The room for a name in this width, beside its stone.
    fn name_columns(width: i32) -> usize {
        text::columns_in(width - NAME_HEIGHT - 2 * PADDING, NAME_SIZE)
    }

    /// The names stand side by side if they fit, or else one above the other.
    fn names_height(&self) -> i32 {
        let fits = |name: &str| text::columns(name) <= Drawing::name_columns(self.width / 2);
        match &self.style.title.players {
            None => 0,
            Some(players) if fits(&players.black) && fits(&players.white) => NAME_HEIGHT,
            Some(_) => 2 * NAME_HEIGHT,
        }
    }

    fn occasion_height(&self) -> i32 {
        if self.style.title.occasion.is_empty() { 0 } else { LINE_HEIGHT }
    }

    fn title(&self) -> String {
        let (Title { players, occasion }, top) = (&self.style.title, self.top + PADDING);
        let name = |color: Color, name: &str| {
            let is_right = color == Color::White && self.names_height() == NAME_HEIGHT;
            let is_below = color == Color::White && !is_right;
            let y = top + NAME_HEIGHT / 2 + if is_below { NAME_HEIGHT } else { 0 };
            let (edge, inward, anchor) = if is_right {
                (self.left + self.width, -1, "end")
            } else {
                (self.left, 1, "start")
            };
            let stone = format!(
                r#"<circle cx="{}" cy="{y}" r="8" {}/>"#,
                edge + inward * (PADDING + NAME_HEIGHT / 2),
                self.style.theme.stone_style(color)
            );
            let style = format!(r#"{} text-anchor="{anchor}""#, self.ink());
            let name = text::shortened(name, Drawing::name_columns(self.width));
            stone
                + &text_at(
                    (edge + inward * (PADDING + NAME_HEIGHT + 2), y),
                    NAME_SIZE,
                    &style,
                    &name,
                )
        };
        let mut drawn = String::new();
        if let Some(players) = players {
            drawn.extend(Color::BOTH.map(|color| name(color, &players[color])));
        }
        if !occasion.is_empty() {
            let line =
                text::shortened(occasion, text::columns_in(self.width - 2 * PADDING, TEXT_SIZE));
            drawn += &self.centered(top + self.names_height() + LINE_HEIGHT / 2, &line);
        }
        drawn
    }
}

/// The height of a band of text with its padding, or 0 if there is no text.
fn padded(height: i32) -> i32 {
    if height == 0 { 0 } else { height + 2 * PADDING }
}
