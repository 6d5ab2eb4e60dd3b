//! Groups that look like a seki, and are dead by the shape of their one eye.

use super::partition::{Partition, surrounding_color};
use crate::go::{Board, Color, Point, Symmetry};

/// Three stones in the corner and then their two liberties, along the top left edges. With one
/// of those liberties, the stones make a bent four.
const BENT_FOURS: [[(u8, u8); 5]; 2] =
    [[(0, 0), (1, 0), (0, 1), (2, 0), (0, 2)], [(0, 0), (1, 0), (2, 0), (3, 0), (0, 1)]];

/// A group that is dead, provided that the stones around it live.
pub(super) struct Victim {
    pub attacker: Color,
    /// Its stones and its eye.
    pub won: Vec<Point>,
    pub around: Vec<Point>,
}

pub(super) fn victims(board: &Board, chains: &Partition) -> Vec<Victim> {
    let killed = chains.parts().filter_map(|chain| killed_from_inside(board, chain));
    bent_fours(board).chain(killed).collect()
}

/// These stones can be given up in a shape that leaves their captor one eye.
fn killed_from_inside(board: &Board, chain: &[Point]) -> Option<Victim> {
    let attacker = board.get(chain[0]).filter(|_| is_one_eye(board, chain))?;
    let &[first, second] = &*board.few_liberties(chain[0], 2)? else { return None };
    let kills = |liberty| is_one_eye(board, &[chain, &[liberty]].concat());
    (kills(first) || kills(second))
        .then(|| victim(board, attacker, [chain, &[first, second]].concat()))?
}

/// Whether one stone, on the right point of a connected space, keeps it from becoming two eyes.
fn is_one_eye(board: &Board, space: &[Point]) -> bool {
    let links =
        |&point: &Point| board.size().neighbors(point).filter(|n| space.contains(n)).count();
    let has_fork = |ways| space.iter().map(links).any(|links| links == ways);
    let has_square = || space.iter().map(links).sum::<usize>() == 2 * space.len();
    match space.len() {
        ..=3 => true,
        4 => has_fork(3) || has_square(),
        5 => has_fork(4) || has_square(),
        6 => has_fork(4) && has_square(),
        _ => false,
    }
}

/// In a bent four in the corner, the attacker alone can start a ko, and may wait until there are no
/// threats left. So rules and custom take the group as dead.
fn bent_fours(board: &Board) -> impl Iterator<Item = Victim> {
    let placings =
        Symmetry::all().into_iter().flat_map(|symmetry| BENT_FOURS.map(|shape| (symmetry, shape)));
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

/// `None` unless one chain encloses these points, with no other eye and no way out.
fn victim(board: &Board, attacker: Color, mut won: Vec<Point>) -> Option<Victim> {
    let size = board.size();
    let wall: Vec<_> = won
        .iter()
        .flat_map(|&point| size.neighbors(point))
        .filter(|near| !won.contains(near))
        .collect();
    let is_wall =
        |point: Point| board.get(point) == Some(!attacker) && board.same_chain(point, wall[0]);
    if wall.is_empty() || !wall.iter().all(|&point| is_wall(point)) {
        return None;
    }
    let outside: Vec<_> = board
        .chain(wall[0])
        .flat_map(|stone| size.neighbors(stone))
        .filter(|&near| !won.contains(&near) && !is_wall(near))
        .collect();
    let stones = board.stones();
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
    let around = outside.into_iter().filter(|&point| stones[point].is_some()).collect();
    is_doomed.then_some(Victim { attacker, won, around })
}
