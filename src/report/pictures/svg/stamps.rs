//! The same shapes at the origin, for a page to copy onto its board.

use super::board;
use super::shapes::{self, ACCENT, BLUE, STONE_RADIUS, STONES, Theme, circle, cross, outline};
use crate::go::{Color, Point, Size};
use crate::report::figure::markup::Shape;

impl Shape {
    /// The `id` of its stamp.
    pub(in crate::report) fn stamp(self) -> &'static str {
        match self {
            Shape::Territory(Color::Black) => "black-territory",
            Shape::Territory(Color::White) => "white-territory",
            Shape::Selected => "selected",
            Shape::Triangle => "triangle",
            Shape::Square => "square",
            Shape::Circle => "circle",
            Shape::Cross => "cross",
            Shape::Dimmed => "dimmed",
            Shape::Hidden => "hidden",
        }
    }
}

/// The stamps, and the lines of the whole board as `lines`. Marks take the `color` of their place.
pub(in crate::report) fn stamps(size: Size) -> String {
    let (origin, theme) = (Point::new(0, 0), Theme::Wood);
    let stone = |color, radius| circle(origin, radius, &theme.stone_style(color));
    let solid = |color| theme.shadows([origin].into_iter()) + &stone(color, STONE_RADIUS);
    let shapes = [
        Shape::Territory(Color::Black),
        Shape::Territory(Color::White),
        Shape::Selected,
        Shape::Triangle,
        Shape::Square,
        Shape::Circle,
        Shape::Cross,
        Shape::Dimmed,
        Shape::Hidden,
    ];
    let others = [
        ("lines", board::lines(size, size.whole(), theme)),
        ("b", solid(Color::Black)),
        ("w", solid(Color::White)),
        ("clearing", theme.clearing(origin)),
        ("last", shapes::last_move(origin)),
        ("fault", shapes::fault(origin)),
        ("best", circle(origin, 10.0, &format!(r#"{} stroke-dasharray="4 2""#, outline(BLUE)))),
        ("seki", stone(Color::White, STONE_RADIUS) + &shapes::seki(origin)),
        ("assumed", stone(Color::Black, 7.5)),
        ("dead", stone(Color::White, STONE_RADIUS) + &cross(origin, ACCENT)),
    ];
    let all = shapes.map(|shape| (shape.stamp(), theme.shape(shape, origin, "currentColor")));
    let all = all.into_iter().chain(others).map(|(id, svg)| format!(r#"<g id="{id}">{svg}</g>"#));
    format!("{}<defs>{}</defs>", theme.definitions(), all.collect::<String>())
}

/// The drawing's colours, as a page's style sheet names them.
pub(in crate::report) fn css_colors() -> String {
    let theme = Theme::Wood;
    format!(
        "--wood:{};--ink:{};--black:{};--white:{};--accent:{ACCENT};--blue:{BLUE}",
        theme.board(),
        theme.ink(),
        STONES.black,
        STONES.white
    )
}
