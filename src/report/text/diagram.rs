//! A figure as text.

use std::collections::BTreeMap;

use crate::go::{ByColor, Color, Grid, Point, column_name, hoshi};
use crate::record::diagnostic::excerpt;
use crate::report::figure::markup::{Mark, Shape};
use crate::report::figure::{Figure, StoneStatus};
use crate::report::terminal::{Paint, safe};

/// The board has a colour of its own, so that both kinds of stone show on any terminal.
const WOOD: &str = "48;5;179";
const INKS: ByColor<&str> = ByColor::new("38;5;16", "38;5;231");
const LINES: &str = "38;5;94";
const ACCENT: &str = "1;38;5;124";

const WIDTH: usize = 78;
/// Stands for a point that is out of view.
const HIDDEN: char = ' ';

/// What stands on one point, in plain and in colour.
struct Glyph {
    plain: String,
    colored: String,
    ink: &'static str,
}

fn glyph(figure: &Figure, labels: &Grid<Option<char>>, stars: &[Point], point: Point) -> Glyph {
    let same = |text: String, ink| Glyph { plain: text.clone(), colored: text, ink };
    let of = |color: Color, plain: [&str; 2], colored: &str| Glyph {
        plain: plain[color as usize].to_owned(),
        colored: colored.to_owned(),
        ink: INKS[color],
    };
    match (figure.stones[point], figure.numbers[point], figure.territory[point]) {
        (Some(color), Some(number), _) => Glyph {
            plain: format!("{}{number}", ByColor::new('X', 'O')[color]),
            colored: number.to_string(),
            ink: INKS[color],
        },
        _ if labels[point] == Some(HIDDEN) => same(HIDDEN.to_string(), LINES),
        (Some(color), ..) if figure.statuses[point] == Some(StoneStatus::Dead) => {
            of(color, ["x", "o"], "×")
        }
        (Some(color), ..) if figure.statuses[point] == Some(StoneStatus::Assumed) => {
            of(color, ["#", "@"], "○")
        }
        (Some(color), ..) => of(color, ["X", "O"], "●"),
        (None, _, Some(owner)) => of(owner, ["b", "w"], "▪"),
        _ if let Some(label) = labels[point] => same(label.to_string(), ACCENT),
        _ if stars.contains(&point) => same("+".to_owned(), LINES),
        _ => Glyph { plain: ".".to_owned(), colored: "·".to_owned(), ink: LINES },
    }
}

/// The board with its coordinates. The last move stands in parentheses.
pub(crate) fn board(figure: &Figure, paint: Paint) -> String {
    let (size, view) = (figure.size(), figure.view);
    let mut labels = Grid::filled(size, None);
    for (point, mark) in &figure.marks {
        labels[*point] = match mark {
            Mark::Label(text) if text.len() == 1 => {
                text.chars().find(|&c| c.is_ascii_graphic() && !"XO.+".contains(c)).or(Some('*'))
            }
            Mark::Shape(Shape::Territory(color)) => Some(ByColor::new('b', 'w')[*color]),
            Mark::Shape(Shape::Dimmed) => labels[*point],
            Mark::Shape(Shape::Hidden) => Some(HIDDEN),
            _ => Some('*'),
        };
    }
    let stars = hoshi(size);
    let glyphs = Grid::from_fn(size, |point| glyph(figure, &labels, &stars, point));
    let columns: Vec<_> = (view.first.x..=view.last.x).map(column_name).collect();
    let width = glyphs
        .values()
        .iter()
        .map(|glyph| &glyph.plain)
        .chain(&columns)
        .map(String::len)
        .max()
        .unwrap_or(1);
    let header = format!(
        "   {}\n",
        columns.iter().map(|name| format!(" {name:>width$}")).collect::<String>()
    );
    let mut text = header.clone();
    for y in view.first.y..=view.last.y {
        let is_last = |x| figure.last_move == Some(Point::new(x, y));
        let gap = |x: u8| {
            let sign = if is_last(x) && x <= view.last.x {
                "("
            } else if x > view.first.x && is_last(x - 1) {
                ")"
            } else {
                " "
            };
            paint.with(&format!("{WOOD};{ACCENT}"), sign)
        };
        let cell = |x| {
            let Glyph { plain, colored, ink } = &glyphs[Point::new(x, y)];
            let shown = if paint == Paint::Plain { plain } else { colored };
            gap(x) + &paint.with(&format!("{WOOD};{ink}"), &format!("{shown:>width$}"))
        };
        let (row, cells) =
            (size.height() - y, (view.first.x..=view.last.x).map(cell).collect::<String>());
        text += &format!("{row:>3}{cells}{}{row}\n", gap(view.last.x + 1));
    }
    text + &header
}

/// The board, then whatever one character on a point cannot say.
pub(crate) fn full(figure: &Figure, paint: Paint) -> String {
    let size = figure.size();
    let mut legend: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for (point, mark) in figure.marks.iter().filter(|(point, _)| figure.view.contains(*point)) {
        let name = size.label(*point);
        let (kind, item) = match mark {
            Mark::Label(text) => ("Labels", format!("{} at {name}", excerpt(text))),
            Mark::Shape(Shape::Triangle) => ("Triangles", name.to_owned()),
            Mark::Shape(Shape::Square) => ("Squares", name.to_owned()),
            Mark::Shape(Shape::Circle) => ("Circles", name.to_owned()),
            Mark::Shape(Shape::Cross) => ("Crosses", name.to_owned()),
            Mark::Shape(Shape::Selected) => ("Selected", name.to_owned()),
            Mark::Line { to } => ("Lines", format!("{name}-{}", size.label(*to))),
            Mark::Arrow { to } => ("Arrows", format!("{name} to {}", size.label(*to))),
            Mark::Shape(Shape::Dimmed | Shape::Hidden | Shape::Territory(_)) => continue,
        };
        legend.entry(kind).or_default().push(item);
    }
    let legend = legend.into_iter().map(|(kind, items)| format!("{kind}: {}", items.join(", ")));
    let lines = figure
        .footnote_lines(WIDTH)
        .into_iter()
        .chain(legend)
        .chain(figure.caption.iter().cloned());
    lines.fold(board(figure, paint), |text, line| text + &safe(&line) + "\n")
}
