//! The moves that a record leaves unplayed: neutral points, protective moves and a last ko.
//!
//! The network says which points will end up as territory. Every other point is then filled, by
//! the player it belongs to or in turn, so that the count is that of a real position.

use super::Position;
use super::opinion::Opinion;
use super::partition::Partition;
use super::tactics::liberties_after;
use crate::go::{Board, Color, Grid, Point};

/// A point is doubtful if its chance of being territory is this far from both 0 and 1.
const DOUBT: f32 = 0.1;
const MOST_VIEWS: usize = 3;

/// What is to become of a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fate {
    Stays,
    Territory(Color),
    /// To be filled by whoever gets there first.
    Neutral,
    /// To be filled by this player.
    Own(Color),
}

pub(super) fn unplayed_moves(
    position: &Position,
    dead: &Grid<bool>,
    mut opinion: Opinion,
) -> Vec<(Color, Point)> {
    let (board, size) = (&position.board, position.board.size());
    let is_open = |point| board.get(point).is_none() || dead[point];
    let chance = |opinion: &Opinion, point| {
        Color::BOTH.map(|c| opinion.territory(c, point)).into_iter().sum::<f32>()
    };
    let is_doubtful = |chance: f32| (DOUBT..1.0 - DOUBT).contains(&chance);
    while opinion.views() < MOST_VIEWS
        && size.points().any(|p| is_open(p) && is_doubtful(chance(&opinion, p)))
    {
        opinion.look_again();
    }
    let chances =
        Grid::from_fn(size, |point| if is_open(point) { chance(&opinion, point) } else { 0.0 });
    let counts = territory_points(&chances);
    let owner = |point| {
        if opinion.owns(position.to_play, point) > 0.0 {
            position.to_play
        } else {
            !position.to_play
        }
    };
    let plan = Grid::from_fn(size, |point| match (is_open(point), counts[point]) {
        (false, _) => Fate::Stays,
        (true, true) => Fate::Territory(owner(point)),
        (true, false) => Fate::Neutral,
    });
    let fates = Grid::from_fn(size, |point| match plan[point] {
        Fate::Neutral => {
            filler(board, dead, &plan, point, owner(point)).map_or(Fate::Neutral, Fate::Own)
        }
        fate => fate,
    });
    play_out(position, fates)
}

/// Where one of several points needs a stone, each alone looks like territory. So neighbouring
/// doubtful points are decided together, keeping as many as their chances add up to.
fn territory_points(chances: &Grid<f32>) -> Grid<bool> {
    let size = chances.size();
    let is_doubtful = |point| (0.03..0.97).contains(&chances[point]);
    let near = |point| crate::go::Rectangle::spanning(point, point).grown(2, size).points();
    let clusters = Partition::linking(size, near, |a, b| is_doubtful(a) && is_doubtful(b));
    let mut counts = Grid::filled(size, false);
    for cluster in clusters.parts() {
        let mut points = cluster.to_vec();
        points.sort_by(|&a, &b| chances[b].total_cmp(&chances[a]));
        let kept = points.iter().map(|&point| chances[point]).sum::<f32>().round() as usize;
        points.iter().take(kept).for_each(|&point| counts[point] = true);
    }
    counts
}

/// The one player who can fill a point that will not be territory, if it is not open to both.
fn filler(
    board: &Board,
    dead: &Grid<bool>,
    plan: &Grid<Fate>,
    point: Point,
    owner: Color,
) -> Option<Color> {
    let around = || board.size().neighbors(point);
    let claims = |color| {
        around().any(|near| {
            plan[near] == Fate::Territory(color) || dead[near] && board.get(near) == Some(!color)
        })
    };
    let reaches = |color| around().any(|near| board.get(near) == Some(color) && !dead[near]);
    match (board.get(point), claims(owner), claims(!owner)) {
        (Some(captive), ..) => Some(!captive),
        (None, true, _) => Some(owner),
        (None, false, true) => Some(!owner),
        (None, false, false) if reaches(owner) && reaches(!owner) => None,
        (None, false, false)
            if around().any(|near| plan[near] == Fate::Neutral && board.get(near).is_none()) =>
        {
            None
        }
        (None, false, false) => Some(if reaches(owner) { owner } else { !owner }),
    }
}

fn play_out(position: &Position, mut fates: Grid<Fate>) -> Vec<(Color, Point)> {
    let (mut board, mut color, mut moves) = (position.board.clone(), position.to_play, Vec::new());
    let is_wanted = |fate| matches!(fate, Fate::Neutral | Fate::Own(_));
    let mut wanted: Vec<_> =
        board.size().points().filter(|&point| is_wanted(fates[point])).collect();
    let (mut banned, mut skipped) = (position.ko, 0);
    while skipped < 3 {
        let choices = wanted.iter().filter(|&&point| Some(point) != banned);
        let best = choices
            .filter_map(|&point| Some((urgency(&board, &fates, point, color)?, point)))
            .min();
        skipped = if best.is_some() { 0 } else { skipped + 1 };
        if let Some((_, point)) = best {
            board.play(point, color, &mut Vec::new());
            fates[point] = Fate::Stays;
            wanted.retain(|&other| other != point);
            moves.push((color, point));
        }
        (color, banned) = (!color, None);
    }
    moves
}

/// The order in which a player takes the points that are left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    Rescue,
    Capture,
    Neutral,
    Protection,
}

/// `None` if the player should not play here now.
fn urgency(board: &Board, fates: &Grid<Fate>, point: Point, color: Color) -> Option<Urgency> {
    if board.get(point).is_some() || fates[point] == Fate::Own(!color) {
        return None;
    }
    let in_atari = |color| {
        let stones =
            board.size().neighbors(point).filter(move |&near| board.get(near) == Some(color));
        stones.filter(|&near| board.liberties(near, 2).len() == 1)
    };
    if in_atari(!color).any(|stone| fates[stone] == Fate::Stays) {
        return None;
    }
    if in_atari(!color).next().is_some() {
        return Some(Urgency::Capture);
    }
    // A move into atari is no way to finish; it is what keeps both players out of a seki.
    let liberties = liberties_after(board, point, color, 2);
    let connects_on = || {
        let last = board.after(point, color).map(|next| (next.liberties(point, 1)[0], next));
        last.is_some_and(|(last, next)| {
            fates[last] == Fate::Own(color) && liberties_after(&next, last, color, 2) > 0
        })
    };
    if liberties < 2 && !(liberties == 1 && fates[point] == Fate::Own(color) && connects_on()) {
        return None;
    }
    Some(match fates[point] {
        _ if in_atari(color).next().is_some() => Urgency::Rescue,
        Fate::Neutral => Urgency::Neutral,
        _ => Urgency::Protection,
    })
}
