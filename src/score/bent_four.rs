//! Bent four in the corner. It looks like a seki, but the attacker alone can start a ko, and may
//! wait until there are no threats left. So rules and custom take the group as dead.

use super::partition::{Partition, surrounding_color};
use crate::go::{Board, Color, Point, Symmetry};

/// Three stones in the corner and then their two liberties, along the top left edges. With one
/// of those liberties, the stones make a bent four.
const SHAPES: [[(u8, u8); 5]; 2] =
    [[(0, 0), (1, 0), (0, 1), (2, 0), (0, 2)], [(0, 0), (1, 0), (2, 0), (3, 0), (0, 1)]];

/// For each such corner: the attacker, the points that it wins, and its stones around them.
pub(super) fn bent_fours(board: &Board) -> impl Iterator<Item = (Color, Vec<Point>, Vec<Point>)> {
    let placings =
        Symmetry::all().into_iter().flat_map(|symmetry| SHAPES.map(|shape| (symmetry, shape)));
    placings.filter_map(|(symmetry, shape)| {
        let turned = symmetry.inverse().size(board.size());
        let place = |(x, y)| {
            Some(Point::new(x, y))
                .filter(|&point| turned.contains(point))
                .map(|point| symmetry.apply(turned, point))
        };
        let inside: Vec<_> = shape.into_iter().map(place).collect::<Option<_>>()?;
        let attacker = board.get(inside[0])?;
        let fits = inside
            .iter()
            .enumerate()
            .all(|(index, &point)| board.get(point) == (index < 3).then_some(attacker));
        fits.then(|| victim(board, attacker, inside))?
    })
}

/// `None` unless one chain encloses the corner, with no other eye and no way out.
fn victim(
    board: &Board,
    attacker: Color,
    mut won: Vec<Point>,
) -> Option<(Color, Vec<Point>, Vec<Point>)> {
    let (size, stones) = (board.size(), board.stones());
    let wall: Vec<_> = won
        .iter()
        .flat_map(|&point| size.neighbors(point))
        .filter(|near| !won.contains(near))
        .collect();
    let is_wall =
        |point: Point| stones[point] == Some(!attacker) && board.same_chain(point, wall[0]);
    if wall.is_empty() || !wall.iter().all(|&point| is_wall(point)) {
        return None;
    }
    let outside: Vec<_> = board
        .chain(wall[0])
        .flat_map(|stone| size.neighbors(stone))
        .filter(|&near| !won.contains(&near) && !is_wall(near))
        .collect();
    let parts = Partition::of_chains(&stones);
    let is_closed = |&point: &Point| {
        let region = parts.parts().nth(parts.id(point)).unwrap_or_default();
        let touches =
            |&space: &Point| size.neighbors(space).any(|near| stones[near] == Some(attacker));
        let links = |&space: &Point| {
            size.neighbors(space).any(|near| stones[near] == Some(!attacker) && !is_wall(near))
        };
        stones[point].is_some()
            || surrounding_color(&stones, region).is_none() && touches(&point) && !links(&point)
    };
    let is_doomed = !outside.is_empty() && outside.iter().all(is_closed);
    won.extend(board.chain(wall[0]));
    is_doomed.then(|| {
        (attacker, won, outside.into_iter().filter(|&point| stones[point].is_some()).collect())
    })
}
