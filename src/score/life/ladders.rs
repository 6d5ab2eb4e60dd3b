//! Local reading: ladders, and the liberties that a move would have.

use crate::go::{Board, Color, Point};

/// A ladder across a 19x19 board takes about 140 moves to read.
const LADDER_MOVES: u32 = 160;

/// Whether the opponent, moving first, captures this chain by a run of ataris.
pub(crate) fn can_be_laddered(board: &Board, stone: Point) -> bool {
    attack(board, stone, &mut { LADDER_MOVES })
}

/// Whether this chain in atari is lost even if its owner moves first.
pub(crate) fn cannot_escape(board: &Board, stone: Point) -> bool {
    board.get(stone).is_some_and(|color| !escapes(board, stone, color, &mut { LADDER_MOVES }))
}

fn attack(board: &Board, stone: Point, budget: &mut u32) -> bool {
    let Some(color) = board.get(stone) else { return true };
    let liberties = board.liberties(stone, 3);
    match liberties.len() {
        0 | 1 => true,
        2 => liberties.into_iter().any(|point| {
            spend(budget)
                && board
                    .after(point, !color)
                    .is_some_and(|next| !escapes(&next, stone, color, budget))
        }),
        _ => false,
    }
}

fn escapes(board: &Board, stone: Point, color: Color, budget: &mut u32) -> bool {
    let mut tries = board.liberties(stone, 2);
    for last in board.opposing_chains(stone).into_iter().filter_map(|near| board.last_liberty(near))
    {
        if !tries.contains(&last) {
            tries.push(last);
        }
    }
    tries.into_iter().any(|point| {
        !spend(budget)
            || board.after(point, color).is_some_and(|next| !attack(&next, stone, budget))
    })
}

fn spend(budget: &mut u32) -> bool {
    *budget = budget.saturating_sub(1);
    *budget > 0
}

/// The liberties of a stone played on an empty point, unless it has more than two; 0 for a suicide.
pub(crate) fn liberties_after(board: &Board, point: Point, color: Color) -> Option<usize> {
    let neighbors = || board.size().neighbors(point);
    let is_taken = |near| board.get(near) == Some(!color) && board.last_liberty(near).is_some();
    if neighbors().any(is_taken) {
        return Some(board.after(point, color)?.few_liberties(point, 2)?.len());
    }
    let (mut liberties, mut count) = ([None; 2], 0);
    let mut add = |liberty| {
        if liberty != point && !liberties.contains(&Some(liberty)) {
            *liberties.get_mut(count)? = Some(liberty);
            count += 1;
        }
        Some(())
    };
    for near in neighbors() {
        match board.get(near) {
            None => add(near)?,
            Some(stone) if stone == color => {
                board.few_liberties(near, 3)?.iter().try_for_each(|&liberty| add(liberty))?;
            }
            Some(_) => {}
        }
    }
    Some(count)
}
