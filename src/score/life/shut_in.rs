//! Chains that are shut in with one small eye. They are read out,
//! since the network misjudges rare shapes: it took 87 of 652 composed dead ones as alive.

use super::eye::{self, LARGEST_EYE, Verdict};
use crate::go::{Board, ByColor, Color, Point, Symmetry};
use crate::score::partition::{Partition, border};

/// Three stones in the corner and then their two liberties, along the top left edges. With one
/// of those liberties, the stones make a bent four.
const BENT_FOURS: [[(u8, u8); 5]; 2] =
    [[(0, 0), (1, 0), (0, 1), (2, 0), (0, 2)], [(0, 0), (1, 0), (2, 0), (3, 0), (0, 1)]];
/// An attacker with fewer of its own may be in seki with the chain, and unable to approach it.
const LEAST_SPARE_LIBERTIES: usize = 3;

/// The network is not misled by a smaller one, if it is empty.
const SMALLEST_DIVISIBLE_EYE: usize = 3;

pub(crate) struct ShutIn {
    pub attacker: Color,
    /// `Dead` and `Unsettled` hold only if the stones around it live.
    pub verdict: Verdict,
    pub stones: Vec<Point>,
    pub eye: Vec<Point>,
    pub around: Vec<Point>,
}

/// `enclosures` are those of [`enclosures`](super::benson::enclosures).
pub(crate) fn shut_in_chains(board: &Board, enclosures: &ByColor<Partition>) -> Vec<ShutIn> {
    let around = |owner: Color| {
        let is_eye =
            move |part: &&[Point]| part.len() <= LARGEST_EYE && board.get(part[0]) != Some(owner);
        enclosures[owner]
            .parts()
            .filter(is_eye)
            .filter_map(move |eye| shut_in_around(board, eye, !owner))
    };
    Color::BOTH.into_iter().flat_map(around).collect()
}

fn shut_in_around(board: &Board, eye: &[Point], attacker: Color) -> Option<ShutIn> {
    let is_empty = eye.iter().all(|&point| board.get(point).is_none());
    if is_empty && eye.len() < SMALLEST_DIVISIBLE_EYE {
        return None;
    }
    let (size, wall) = (board.size(), one_chain_around(board, eye)?);
    let (mut around, mut liberties) = (Vec::new(), Vec::new());
    for near in board.chain(wall).flat_map(|stone| size.neighbors(stone)) {
        match board.get(near) {
            stone if stone == Some(!attacker) || eye.contains(&near) => {}
            Some(_) => around.push(near),
            None if !leads_nowhere(board, wall, near) => return None,
            None => liberties.extend(Some(near).filter(|near| !liberties.contains(near))),
        }
    }
    around.first()?;
    let verdict = match is_bent_four(board, eye) {
        true => Verdict::Dead,
        false => eye::verdict(board, eye, attacker, liberties.len()),
    };
    let is_at_ease = |&stone: &Point| {
        let own = board.liberties(stone, liberties.len() + LEAST_SPARE_LIBERTIES);
        own.iter().filter(|point| !liberties.contains(point)).count() >= LEAST_SPARE_LIBERTIES
    };
    let lives = matches!(verdict, Verdict::Alive | Verdict::Captor);
    (lives || around.iter().all(is_at_ease)).then(|| ShutIn {
        attacker,
        verdict,
        stones: board.chain(wall).collect(),
        eye: eye.to_vec(),
        around,
    })
}

/// A stone of the chain that encloses these points, unless several do.
fn one_chain_around(board: &Board, eye: &[Point]) -> Option<Point> {
    let mut wall = border(board.size(), eye).filter(|near| !eye.contains(near));
    wall.next().filter(|&first| wall.all(|other| board.same_chain(first, other)))
}

/// Whether a liberty of the chain on `wall` gives it no other eye, no friend and no way out.
fn leads_nowhere(board: &Board, wall: Point, liberty: Point) -> bool {
    let is_friend = |near| board.get(near) == board.get(wall) && !board.same_chain(near, wall);
    Color::BOTH.into_iter().all(|color| board.neighbors_of(liberty, color) > 0)
        && !board.size().neighbors(liberty).any(is_friend)
}

/// In a bent four in the corner, the attacker alone can start a ko, and may wait until there are no
/// threats left. So rules and custom take the group as dead.
fn is_bent_four(board: &Board, eye: &[Point]) -> bool {
    let size = board.size();
    let fits = |symmetry: Symmetry, shape: [(u8, u8); 5]| {
        eye.len() == shape.len()
            && eye.iter().all(|&point| {
                let Point { x, y } = symmetry.apply(size, point);
                shape[if board.get(point).is_some() { 0..3 } else { 3..5 }].contains(&(x, y))
            })
    };
    Symmetry::all()
        .into_iter()
        .any(|symmetry| BENT_FOURS.iter().any(|&shape| fits(symmetry, shape)))
}
