//! The board of a drawing: its lines, and what stands on them.

use super::shapes::{
    self, ACCENT, STEP, STONE_RADIUS, STONES, Theme, center, circle, cross, label, square, text_at,
};
use crate::go::{ByColor, Color, Point, Rectangle, Size, column_name, hoshi};
use crate::report::figure::markup::{Mark, Shape};
use crate::report::figure::{Figure, StoneStatus};

/// From the outer line to the middle of a coordinate.
pub(in crate::report) const COORDINATE_DISTANCE: i32 = 23;
pub(in crate::report) const COORDINATE_SIZE: i32 = 11;

/// The lines and star points. A cropped side runs on for half a step.
pub(super) fn lines(size: Size, view: Rectangle, theme: Theme) -> String {
    let ((left, top), (right, bottom)) = (center(view.first), center(view.last));
    let (edge, ink) = (size.whole().last, theme.ink());
    let open = |is_edge: bool| if is_edge { 0 } else { STEP / 2 };
    let (from_x, to_x) = (left - open(view.first.x == 0), right + open(view.last.x == edge.x));
    let (from_y, to_y) = (top - open(view.first.y == 0), bottom + open(view.last.y == edge.y));
    let (mut inner, mut outer) = (String::new(), String::new());
    for x in view.first.x..=view.last.x {
        let path = if x == 0 || x == edge.x { &mut outer } else { &mut inner };
        *path += &format!("M{} {from_y}V{to_y}", i32::from(x) * STEP);
    }
    for y in view.first.y..=view.last.y {
        let path = if y == 0 || y == edge.y { &mut outer } else { &mut inner };
        *path += &format!("M{from_x} {}H{to_x}", i32::from(y) * STEP);
    }
    let stars = hoshi(size).into_iter().filter(|&star| view.contains(star));
    let stars: String = stars.map(|star| circle(star, 2.6, "")).collect();
    format!(
        r#"<g stroke="{ink}" stroke-linecap="square"><path d="{inner}" stroke-width=".7"/><path d="{outer}" stroke-width="1.5"/></g><g fill="{ink}">{stars}</g>"#
    )
}

pub(super) fn coordinates(size: Size, view: Rectangle, theme: Theme) -> String {
    let ((left, top), (right, bottom)) = (center(view.first), center(view.last));
    let mut names = String::new();
    for x in view.first.x..=view.last.x {
        let rows = [top - COORDINATE_DISTANCE, bottom + COORDINATE_DISTANCE];
        let name = |y| text_at((i32::from(x) * STEP, y), COORDINATE_SIZE, "", &column_name(x));
        names.extend(rows.map(name));
    }
    for y in view.first.y..=view.last.y {
        let columns = [left - COORDINATE_DISTANCE, right + COORDINATE_DISTANCE];
        let number = (size.height() - y).to_string();
        let name = |x| text_at((x, i32::from(y) * STEP), COORDINATE_SIZE, "", &number);
        names.extend(columns.map(name));
    }
    format!(r#"<g fill="{}">{names}</g>"#, theme.ink())
}

/// The territory, stones and signs on those points of the view that are wanted.
pub(in crate::report) fn pieces(
    figure: &Figure,
    theme: Theme,
    is_wanted: impl Fn(Point) -> bool,
) -> String {
    let points: Vec<_> = figure.view.points().filter(|&point| is_wanted(point)).collect();
    let marks = figure.marks.iter().filter(|&&(point, _)| {
        figure.view.contains(point) && is_wanted(point) && figure.numbers[point].is_none()
    });
    let values = figure.values.iter().filter(|&&(point, _)| points.binary_search(&point).is_ok());
    let mut drawn = territory(figure, &points, theme) + &stones(figure, &points, theme);
    drawn.extend(points.iter().filter_map(|&point| sign(figure, point, theme)));
    drawn.extend(values.filter_map(|&(point, value)| territory_value(figure, point, value)));
    drawn.extend(marks.map(|(point, mark)| theme.mark(mark, *point, figure.stones[*point])));
    drawn.extend(figure.fault.map(shapes::fault));
    drawn
}

fn territory(figure: &Figure, points: &[Point], theme: Theme) -> String {
    let shade = |color: Color| {
        let owned = points.iter().filter(|&&point| figure.territory[point] == Some(color));
        let cell = |(x, y)| format!("M{} {}h{STEP}v{STEP}h-{STEP}z", x - STEP / 2, y - STEP / 2);
        let cells: String = owned.map(|&point| cell(center(point))).collect();
        let (fill, opacity) = match (color, theme) {
            (Color::Black, _) => (STONES.black, ".33"),
            (Color::White, Theme::Wood) => (STONES.white, ".6"),
            (Color::White, Theme::Paper) => (STONES.black, ".08"),
        };
        (!cells.is_empty())
            .then(|| format!(r#"<path d="{cells}" fill="{fill}" fill-opacity="{opacity}"/>"#))
    };
    Color::BOTH.into_iter().filter_map(shade).collect()
}

fn stones(figure: &Figure, points: &[Point], theme: Theme) -> String {
    let stone = |point: Point| match figure.statuses[point] {
        Some(StoneStatus::Dead) => circle(point, STONE_RADIUS, r#"fill-opacity=".55""#),
        Some(StoneStatus::Assumed) => circle(point, 7.5, ""),
        Some(StoneStatus::Seki) | None => circle(point, STONE_RADIUS, ""),
    };
    let is_solid = |&point: &Point| {
        figure.stones[point].is_some()
            && matches!(figure.statuses[point], None | Some(StoneStatus::Seki))
    };
    let mut drawn = theme.shadows(points.iter().copied().filter(is_solid));
    for color in Color::BOTH {
        let own = points.iter().filter(|&&point| figure.stones[point] == Some(color));
        let own: String = own.map(|&point| stone(point)).collect();
        drawn += &format!("<g {}>{own}</g>", theme.stone_style(color));
    }
    drawn
}

fn sign(figure: &Figure, point: Point, theme: Theme) -> Option<String> {
    let is_marked = || {
        figure.marks.iter().any(|(at, mark)| *at == point && *mark != Mark::Shape(Shape::Dimmed))
    };
    Some(match (figure.numbers[point], figure.statuses[point]) {
        (Some(number), _) => label(point, theme.ink_on(figure.stones[point]), &number.to_string()),
        (_, Some(StoneStatus::Dead)) => cross(point, ACCENT),
        (_, Some(StoneStatus::Seki)) => shapes::seki(point),
        _ if figure.last_move == Some(point) && !is_marked() => shapes::last_move(point),
        _ => return None,
    })
}

fn territory_value(figure: &Figure, point: Point, value: usize) -> Option<String> {
    let owner = figure.territory[point].filter(|_| figure.stones[point].is_none())?;
    let style = format!(r#"rx="3" fill="{}""#, ByColor::new("#4a3d27", "#fff8e6")[owner]);
    Some(square(point, 9, &style) + &label(point, STONES[!owner], &value.to_string()))
}
