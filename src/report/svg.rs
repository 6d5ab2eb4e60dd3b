//! A figure as SVG, with no style sheet, so that any program can place it.

use super::figure::{Figure, Standing, wrap};
use super::terminal::is_command;
use crate::go::{ByColor, Color, Grid, Point, column_name, hoshi};
use crate::record::markup::Mark;

/// The distance between two lines of the board.
const STEP: i32 = 24;
/// Around the outer lines, with the coordinates in it.
const MARGIN: i32 = 34;
const LINE_HEIGHT: i32 = 18;
const NARROWEST_WITH_TEXT: i32 = 250;

const WOOD: &str = "#e6bf77";
const INK: &str = "#2a2014";
const ACCENT: &str = "#d1281a";
const SEKI: &str = "#1f77d0";
const STONES: ByColor<&str> = ByColor::new("#171717", "#fbfbf8");

/// Text that stays text in SVG and HTML, in an element or an attribute.
pub(super) fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' | '<' | '>' | '"' | '\'' => escaped += &format!("&#{};", u32::from(c)),
            '\n' | '\t' => escaped.push(' '),
            // XML has no way to hold most of these.
            _ if is_command(c) || matches!(c, '\u{FFFE}' | '\u{FFFF}') => {
                escaped.push(char::REPLACEMENT_CHARACTER)
            }
            _ => escaped.push(c),
        }
    }
    escaped
}

fn center(point: Point) -> (i32, i32) {
    (i32::from(point.x) * STEP, i32::from(point.y) * STEP)
}

fn text_at((x, y): (i32, i32), size: usize, fill: &str, text: &str) -> String {
    let baseline = y + (size as i32 * 36 + 50) / 100;
    format!(
        r#"<text x="{x}" y="{baseline}" font-size="{size}" fill="{fill}">{}</text>"#,
        escape(text)
    )
}

/// A short text, as large as fits on a stone.
fn label(point: Point, fill: &str, text: &str) -> String {
    let text: String = text.chars().take(8).collect();
    let width: usize = text.chars().map(|c| if c.is_ascii() { 1 } else { 2 }).sum();
    text_at(center(point), [14, 14, 13, 10, 8].get(width).copied().unwrap_or(7), fill, &text)
}

fn square(point: Point, radius: i32, attributes: &str) -> String {
    let ((x, y), side) = (center(point), 2 * radius);
    format!(
        r#"<rect x="{}" y="{}" width="{side}" height="{side}" {attributes}/>"#,
        x - radius,
        y - radius
    )
}

fn circle(point: Point, radius: f32, attributes: &str) -> String {
    let (x, y) = center(point);
    format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" {attributes}/>"#)
}

fn outline(ink: &str) -> String {
    format!(r#"fill="none" stroke="{ink}" stroke-width="1.7""#)
}

fn cross(point: Point, ink: &str) -> String {
    let (x, y) = center(point);
    format!(r#"<path d="M{} {}l10 10m0 -10l-10 10" {}/>"#, x - 5, y - 5, outline(ink))
}

fn ink_on(stone: Option<Color>) -> &'static str {
    stone.map_or(INK, |color| STONES[!color])
}

fn stone_style(color: Color) -> String {
    format!(r#"fill="{}" stroke="{INK}" stroke-width=".8""#, STONES[color])
}

/// SGF markup, inked to show on whatever lies under it.
pub(super) fn marks<'a>(
    marks: impl Iterator<Item = &'a (Point, Mark)>,
    stones: &Grid<Option<Color>>,
) -> String {
    let draw = |&(point, ref mark): &(Point, Mark)| {
        let ((x, y), ink) = (center(point), ink_on(stones[point]));
        let line = |to: Point, head: bool| {
            let (to_x, to_y) = center(to);
            let (dx, dy) = (f64::from(to_x - x), f64::from(to_y - y));
            let (dx, dy) = (dx * 4.0 / dx.hypot(dy).max(1.0), dy * 4.0 / dx.hypot(dy).max(1.0));
            let barb = |side: f64| {
                format!("M{to_x} {to_y}l{:.1} {:.1}", side * dy - 2.0 * dx, -side * dx - 2.0 * dy)
            };
            let head = if head { barb(1.0) + &barb(-1.0) } else { String::new() };
            format!(r#"<path d="M{x} {y}L{to_x} {to_y}{head}" {}/>"#, outline(ACCENT))
        };
        match mark {
            Mark::Label(text) if stones[point].is_none() => {
                circle(point, 9.0, &format!(r#"fill="{WOOD}""#)) + &label(point, ink, text)
            }
            Mark::Label(text) => label(point, ink, text),
            Mark::Triangle => format!(r#"<path d="M{x} {}l6.5 11h-13z" {}/>"#, y - 7, outline(ink)),
            Mark::Square => square(point, 5, &outline(ink)),
            Mark::Circle => circle(point, 6.0, &outline(ink)),
            Mark::Cross => cross(point, ink),
            Mark::Selected => square(point, 12, &format!(r#"fill="{SEKI}" opacity=".35""#)),
            Mark::Dimmed => square(point, 12, &format!(r#"fill="{WOOD}" opacity=".65""#)),
            Mark::Territory(color) => square(point, 4, &stone_style(*color)),
            Mark::Line { to } => line(*to, false),
            Mark::Arrow { to } => line(*to, true),
        }
    };
    marks.map(draw).collect()
}

/// The lines, star points and coordinates. A cropped side runs on for half a step.
fn grid(figure: &Figure) -> String {
    let (size, view) = (figure.size(), figure.view);
    let ((left, top), (right, bottom), edge) =
        (center(view.first), center(view.last), size.whole().last);
    let open = |is_edge: bool| if is_edge { 0 } else { STEP / 2 };
    let (from_x, to_x) = (left - open(view.first.x == 0), right + open(view.last.x == edge.x));
    let (from_y, to_y) = (top - open(view.first.y == 0), bottom + open(view.last.y == edge.y));
    let (mut inner, mut outer, mut names) = (String::new(), String::new(), String::new());
    for x in view.first.x..=view.last.x {
        let at = i32::from(x) * STEP;
        *(if x == 0 || x == edge.x { &mut outer } else { &mut inner }) +=
            &format!("M{at} {from_y}V{to_y}");
        names.extend([top - 23, bottom + 23].map(|y| text_at((at, y), 11, INK, &column_name(x))));
    }
    for y in view.first.y..=view.last.y {
        let at = i32::from(y) * STEP;
        *(if y == 0 || y == edge.y { &mut outer } else { &mut inner }) +=
            &format!("M{from_x} {at}H{to_x}");
        names.extend(
            [left - 23, right + 23]
                .map(|x| text_at((x, at), 11, INK, &(size.height() - y).to_string())),
        );
    }
    let stars: String = hoshi(size)
        .into_iter()
        .filter(|&star| view.contains(star))
        .map(|star| circle(star, 2.6, ""))
        .collect();
    format!(
        r#"<g stroke="{INK}" stroke-linecap="square"><path d="{inner}" stroke-width=".7"/><path d="{outer}" stroke-width="1.5"/></g><g fill="{INK}">{stars}</g>{names}"#
    )
}

fn stones(figure: &Figure) -> String {
    let mut drawn = String::new();
    for color in Color::BOTH {
        let owned = figure.view.points().filter(|&point| figure.territory[point] == Some(color));
        let shade: String =
            owned.map(center).map(|(x, y)| format!("M{} {}h24v24h-24z", x - 12, y - 12)).collect();
        if !shade.is_empty() {
            drawn += &format!(
                r#"<path d="{shade}" fill="{}" opacity="{}"/>"#,
                STONES[color],
                ByColor::new(".33", ".6")[color]
            );
        }
    }
    for color in Color::BOTH {
        let stone = |point| match figure.standings[point] {
            Some(Standing::Dead) => circle(point, 11.4, r#"opacity=".6""#),
            Some(Standing::Assumed) => circle(point, 7.5, ""),
            Some(Standing::Seki) | None => circle(point, 11.4, ""),
        };
        let own: String = figure
            .view
            .points()
            .filter(|&point| figure.stones[point] == Some(color))
            .map(stone)
            .collect();
        drawn += &format!("<g {}>{own}</g>", stone_style(color));
    }
    drawn
}

fn signs(figure: &Figure) -> String {
    let sign = |point| match (figure.numbers[point], figure.standings[point]) {
        (Some(number), _) => label(point, ink_on(figure.stones[point]), &number.to_string()),
        (_, Some(Standing::Dead)) => cross(point, ACCENT),
        (_, Some(Standing::Seki)) => square(point, 4, &format!(r#"fill="{SEKI}""#)),
        _ if figure.last_move == Some(point) && figure.marks.iter().all(|mark| mark.0 != point) => {
            circle(point, 5.5, &outline(ACCENT))
        }
        _ => String::new(),
    };
    let value = |&(point, value): &(Point, usize)| {
        let owner = figure.territory[point]
            .filter(|_| figure.view.contains(point) && figure.stones[point].is_none())?;
        let style = format!(r#"rx="3" fill="{}""#, ByColor::new("#5b4a2e", "#fff8e6")[owner]);
        Some(square(point, 9, &style) + &label(point, STONES[!owner], &value.to_string()))
    };
    let visible = figure
        .marks
        .iter()
        .filter(|&&(point, _)| figure.view.contains(point) && figure.numbers[point].is_none());
    figure.view.points().map(sign).chain(figure.values.iter().filter_map(value)).collect::<String>()
        + &marks(visible, &figure.stones)
}

/// The whole drawing. `extra` goes on top of the board, in its coordinates.
pub(crate) fn draw(figure: &Figure, title: &str, extra: &str) -> String {
    let ((left, top), (right, bottom)) = (center(figure.view.first), center(figure.view.last));
    let (x, y, board_width, board_height) =
        (left - MARGIN, top - MARGIN, right - left + 2 * MARGIN, bottom - top + 2 * MARGIN);
    let has_text = !(figure.footnotes.is_empty() && figure.caption.is_empty());
    let width = if has_text { board_width.max(NARROWEST_WITH_TEXT) } else { board_width };
    let fitting = |line: &str| width as usize / if line.is_ascii() { 7 } else { 10 };
    let mut lines = figure.footnote_lines(fitting(""));
    lines.extend(
        figure.caption.iter().flat_map(|line| wrap(line.split_whitespace(), " ", fitting(line))),
    );
    let height = board_height + if has_text { lines.len() as i32 * LINE_HEIGHT + 12 } else { 0 };
    let line = |(index, line): (usize, &String)| {
        text_at((x + width / 2, y + board_height + 15 + index as i32 * LINE_HEIGHT), 12, INK, line)
    };
    [
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{x} {y} {width} {height}" width="{width}" height="{height}""#),
        r#" role="img" font-family="Helvetica, Arial, sans-serif" text-anchor="middle">"#.to_owned(),
        format!("<title>{}</title>\n", escape(title)),
        if has_text { format!(r##"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="#fff"/>"##) } else { String::new() },
        format!(r#"<rect x="{x}" y="{y}" width="{board_width}" height="{board_height}" fill="{WOOD}"/>"#),
        [grid(figure), stones(figure), signs(figure), extra.to_owned()].join("\n"),
        lines.iter().enumerate().map(line).collect(),
        "</svg>\n".to_owned(),
    ]
    .concat()
}

/// Shapes at the origin, for a page to copy onto the board: `b`, `w`, `last` and `fault`.
pub(super) fn stamps() -> String {
    let origin = Point::new(0, 0);
    let stamp =
        |id: &str, radius, style: String| circle(origin, radius, &format!(r#"id="{id}" {style}"#));
    let shapes = [
        stamp("b", 11.4, stone_style(Color::Black)),
        stamp("w", 11.4, stone_style(Color::White)),
        stamp("last", 5.5, outline(ACCENT)),
        stamp("fault", 14.0, outline(ACCENT)),
    ];
    format!(
        r#"<defs>{}</defs><g id="stones" data-step="{STEP}"></g><g id="marks"></g>"#,
        shapes.concat()
    )
}
