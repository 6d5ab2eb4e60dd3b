//! Chains that are shut in with one small eye, and opposing stones in it. They are read out,
//! since the network misjudges rare shapes: it took 87 of 652 composed dead ones as alive.

use super::eye::{self, LARGEST_EYE, Verdict};
use crate::go::{Board, Color, Point, Symmetry};
use crate::score::partition::{Partition, border};

/// Three stones in the corner and then their two liberties, along the top left edges. With one
/// of those liberties, the stones make a bent four.
const BENT_FOURS: [[(u8, u8); 5]; 2] =
    [[(0, 0), (1, 0), (0, 1), (2, 0), (0, 2)], [(0, 0), (1, 0), (2, 0), (3, 0), (0, 1)]];
/// An attacker with fewer of its own may be in seki with the chain, and unable to approach it.
const LEAST_SPARE_LIBERTIES: usize = 3;

pub(crate) struct ShutIn {
    pub attacker: Color,
    /// `Dead` holds only if the stones around it live.
    pub verdict: Verdict,
    pub stones: Vec<Point>,
    pub eye: Vec<Point>,
    pub around: Vec<Point>,
}

/// Those whose fate is beyond doubt.
pub(crate) fn shut_in_chains(board: &Board, chains: &Partition) -> Vec<ShutIn> {
    chains.parts().filter_map(|chain| shut_in_around(board, chain[0])).collect()
}

/// Each eye is found from its first stone.
fn shut_in_around(board: &Board, stone: Point) -> Option<ShutIn> {
    let (size, attacker) = (board.size(), board.get(stone)?);
    let eye = small_eye(board, stone, attacker)?;
    if eye.iter().any(|&other| other < stone && board.get(other).is_some()) {
        return None;
    }
    let wall = one_chain_around(board, &eye)?;
    let stones: Vec<_> = board.chain(wall).collect();
    let is_outside = |&near: &Point| !eye.contains(&near) && !board.same_chain(near, wall);
    let mut outside: Vec<_> = border(size, &stones).filter(is_outside).collect();
    outside.sort_unstable();
    outside.dedup();
    let (around, liberties): (Vec<_>, Vec<_>) =
        outside.into_iter().partition(|&point| board.get(point).is_some());
    if around.is_empty() || !liberties.iter().all(|&point| leads_nowhere(board, wall, point)) {
        return None;
    }
    let verdict = match is_bent_four(board, &eye) {
        true => Verdict::Dead,
        false => eye::verdict(board, &eye, attacker, liberties.len())?,
    };
    let is_at_ease = |&stone: &Point| {
        let own = board.liberties(stone, liberties.len() + LEAST_SPARE_LIBERTIES);
        own.iter().filter(|point| !liberties.contains(point)).count() >= LEAST_SPARE_LIBERTIES
    };
    let holds = verdict != Verdict::Dead || around.iter().all(is_at_ease);
    holds.then_some(ShutIn { attacker, verdict, stones, eye, around })
}

/// The points that the attacker could reach from this stone, if they are few.
fn small_eye(board: &Board, stone: Point, attacker: Color) -> Option<Vec<Point>> {
    let (mut eye, mut done) = (Vec::with_capacity(LARGEST_EYE + 4), 0);
    eye.push(stone);
    while let Some(&point) = eye.get(done).filter(|_| eye.len() <= LARGEST_EYE) {
        for near in board.size().neighbors(point) {
            if board.get(near) != Some(!attacker) && !eye.contains(&near) {
                eye.push(near);
            }
        }
        done += 1;
    }
    (eye.len() <= LARGEST_EYE).then_some(eye)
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
