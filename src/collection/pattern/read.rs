//! From a drawing to a pattern.

use std::str::FromStr;

use super::diagram::Diagram;
use super::symbol::{PatternError, Symbol};
use super::{Edges, Pattern, Wanted};
use crate::go::{Grid, Point, Size};

impl Pattern {
    /// Reads a drawing as it was saved in a file: UTF-8, or UTF-16 with a byte order mark.
    pub fn from_bytes(bytes: &[u8]) -> Result<Pattern, PatternError> {
        encoding_rs::UTF_8.decode(bytes).0.parse()
    }
}

impl FromStr for Pattern {
    type Err = PatternError;

    fn from_str(text: &str) -> Result<Pattern, PatternError> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let mut lines = text.split(['\n', '\r']).zip(1..).filter_map(Line::of).peekable();
        let is_diagram = lines.peek().is_some_and(|line| line.is_marked);
        let mut drawing =
            Drawing { diagram: is_diagram.then(Diagram::default), ..Drawing::default() };
        if let Some(header) = lines.next_if(|line| is_diagram && line.is_header()) {
            drawing.diagram = Some(Diagram::with_header(header.text));
        }
        let mut lines: Vec<_> = lines.collect();
        if is_diagram {
            redraw_columns_of_plus(&mut lines);
        }
        lines.iter().try_for_each(|line| drawing.add(line))?;
        drawing.finish()
    }
}

/// In a `$$` diagram, `+` is an edge if every row has an edge on that side. A single one is a
/// star point.
fn redraw_columns_of_plus(lines: &mut [Line<'_>]) {
    let mut rows: Vec<_> = lines.iter_mut().filter(|line| line.is_row()).collect();
    for end in [<[Symbol]>::first_mut, <[Symbol]>::last_mut] {
        let ends: Vec<_> = rows.iter_mut().filter_map(|row| end(&mut row.symbols)).collect();
        if ends.iter().all(|symbol| matches!(symbol.character, '+' | '|')) {
            ends.into_iter().for_each(|symbol| symbol.character = '|');
        }
    }
}

/// A line that is neither blank nor a comment.
struct Line<'a> {
    /// Whether it begins with `$$`, which is in neither of the other fields.
    is_marked: bool,
    text: &'a str,
    symbols: Vec<Symbol>,
}

impl Line<'_> {
    fn of((whole, line): (&str, usize)) -> Option<Line<'_>> {
        let trimmed = whole.trim_start();
        let text = trimmed.strip_prefix("$$").unwrap_or(trimmed);
        let first_column = whole[..whole.len() - text.len()].chars().count() + 1;
        let symbols = text.chars().zip(first_column..).filter(|(one, _)| !one.is_whitespace());
        let symbols: Vec<_> =
            symbols.map(|(character, column)| Symbol { character, line, column }).collect();
        let is_marked = text.len() < trimmed.len();
        let is_drawn = is_marked || !(symbols.is_empty() || text.starts_with('#'));
        is_drawn.then_some(Line { is_marked, text, symbols })
    }

    fn is_edge(&self) -> bool {
        let is_all = |signs: &str| self.symbols.iter().all(|one| signs.contains(one.character));
        self.text.contains('-') && is_all("-+|")
            || self.is_marked && self.symbols.len() > 1 && is_all("+")
    }

    /// The links, lines and arrows of a diagram.
    fn is_markup(&self) -> bool {
        self.symbols.first().is_some_and(|first| matches!(first.character, '[' | '{'))
    }

    fn is_row(&self) -> bool {
        !self.is_edge() && !self.is_markup()
    }

    /// The first line of a diagram is its header, but people who type one often leave that out.
    fn is_header(&self) -> bool {
        let is_board_size = self.text.trim_end().bytes().all(|byte| byte.is_ascii_digit());
        let has_settings = self.text.starts_with(['B', 'W', 'c', 'm']) || is_board_size;
        let is_points = |word: &str| {
            word.chars().count() == 1 || word.chars().all(|one| Wanted::of(one).is_some())
        };
        let is_row = self.text.trim_start().starts_with(['|', '.'])
            || self.text.split_whitespace().all(is_points);
        has_settings || self.symbols.is_empty() || !(is_row || self.is_edge())
    }
}

/// The lines that have been read so far.
#[derive(Default)]
struct Drawing {
    diagram: Option<Diagram>,
    edges: Edges,
    rows: Vec<Vec<Wanted>>,
    first_point: Option<Symbol>,
}

impl Drawing {
    fn add(&mut self, line: &Line<'_>) -> Result<(), PatternError> {
        let Some(&first) = line.symbols.first() else { return Ok(()) };
        match (self.diagram.is_some(), line.is_marked) {
            (true, false) => Err(first.error("each line of a $$ diagram must begin with $$")),
            (false, true) => Err(first.error("this line begins with $$, but the first does not")),
            (true, true) if line.is_markup() => Ok(()),
            _ if self.edges.bottom => Err(first.error("this line lies below the lower edge")),
            _ if !line.is_edge() => self.add_row(first, &line.symbols),
            _ if self.rows.is_empty() && self.edges.top => {
                Err(first.error("there is no row between this edge and the upper one"))
            }
            _ => {
                *if self.rows.is_empty() { &mut self.edges.top } else { &mut self.edges.bottom } =
                    true;
                Ok(())
            }
        }
    }

    fn add_row(&mut self, first: Symbol, symbols: &[Symbol]) -> Result<(), PatternError> {
        let last = symbols.last().copied().unwrap_or(first);
        let left = first.character == '|';
        let right = last.character == '|' && symbols.len() > 1;
        let symbols = &symbols[usize::from(left)..symbols.len() - usize::from(right)];
        let (most, mut row) = (usize::from(Size::MAX_SIDE), Vec::new());
        for &symbol in symbols {
            let point = Point::new(row.len() as u8, self.rows.len() as u8);
            row.push(self.wanted(symbol, point)?);
            if row.len() > most || self.rows.len() == most {
                return Err(symbol.error(format!("no board has more than {most} rows or columns")));
            }
        }
        let start = *symbols.first().ok_or_else(|| first.error("this row has no points"))?;
        let Some(width) = self.rows.first().map(Vec::len) else {
            (self.edges.left, self.edges.right, self.first_point) = (left, right, Some(start));
            self.rows.push(row);
            return Ok(());
        };
        for (has_edge, first_has_edge, symbol, side) in
            [(left, self.edges.left, first, "left"), (right, self.edges.right, last, "right")]
        {
            if has_edge != first_has_edge {
                let (this, that) = if has_edge { ("a", "none") } else { ("no", "one") };
                let message =
                    format!("this row has {this} {side} edge, but the first row has {that}");
                return Err(symbol.error(message));
            }
        }
        if row.len() != width {
            let message = format!("this row is {} wide, but the first row is {width}", row.len());
            return Err(symbols.get(width).unwrap_or(&last).error(message));
        }
        self.rows.push(row);
        Ok(())
    }

    fn wanted(&mut self, symbol: Symbol, point: Point) -> Result<Wanted, PatternError> {
        let character = symbol.character;
        let wanted = match &mut self.diagram {
            Some(diagram) => diagram.read(symbol, point)?,
            // Star points.
            None if matches!(character, ',' | '+') => Some(Wanted::Empty),
            None => Wanted::of(character),
        };
        wanted.ok_or_else(|| {
            symbol.error(match character {
                '|' => "an edge can only be at the start or the end of a row".to_owned(),
                '-' => "an upper or lower edge needs a line of its own".to_owned(),
                '(' => "this looks like a game record, not a drawing".to_owned(),
                '0' => "'0' is the digit; a white stone is the letter O".to_owned(),
                _ => format!("{character:?} is no point; draw with X, O, x, o, * and a dot"),
            })
        })
    }

    fn finish(self) -> Result<Pattern, PatternError> {
        let start = self.first_point.unwrap_or(Symbol::START);
        let size = Size::of(self.rows.first().map_or(0, Vec::len), self.rows.len())
            .ok_or_else(|| start.error("no points are drawn"))?;
        let points = Grid::from_fn(size, |at| self.rows[usize::from(at.y)][usize::from(at.x)]);
        if points.values().iter().all(|&wanted| wanted == Wanted::Anything) {
            return Err(start.error("every point may hold anything, so there is nothing to seek"));
        }
        let mut pattern = Pattern { points, edges: self.edges };
        if let Some(diagram) = self.diagram {
            diagram.play_moves(&mut pattern);
        }
        Ok(pattern)
    }
}
