//! Which stones are dead, and whether the game is over.

use super::doubt::Doubt;
use super::gaps::{Gap, gaps};
use super::guess::Guess;
use super::lead::Lead;
use super::opinion::{Opinion, logistic};
use super::partition::{Partition, neutral_regions};
use super::{Position, Terms, finish};
use crate::go::{Board, Color, Grid, Point, Points, Size, Symmetry};

/// The network learns from a teacher that is never quite sure, so its odds are too cautious.
const SHARPENING: f32 = 1.6;
/// Under this confidence, the board is looked at under more symmetries.
const WORTH_ANOTHER_LOOK: f32 = 0.95;
const MOST_VIEWS: usize = 3;
/// A group whose status is less sure than this is unsettled.
const SETTLED: f32 = 0.9;
/// See `Opinion::open_play`. It is set low, since a count of an open game misleads.
const MOST_OPEN_PLAY: f32 = 0.56;

/// Stones that touch, if only diagonally, and share a fate.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Group {
    pub color: Color,
    pub stones: Vec<Point>,
    pub is_dead: bool,
    /// The chance that `is_dead` is right.
    pub confidence: f32,
}

impl Group {
    pub fn is_unsettled(&self) -> bool {
        self.confidence < SETTLED
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Estimate {
    pub groups: Vec<Group>,
    /// Whether the position can be counted.
    pub finished: bool,
    /// The moves that a finished game left unplayed.
    pub unplayed: Vec<(Color, Point)>,
    /// The open borders of a game that its players ended, the costliest first.
    pub gaps: Vec<Gap>,
    /// From -1 where a point is sure to be White's to 1 where it is Black's.
    pub ownership: Grid<f32>,
    guess: Guess,
    doubt: Doubt,
}

impl Estimate {
    /// Turning the board turns the answer, since every position is judged in one orientation.
    pub fn of(position: &Position) -> Estimate {
        let (size, symmetry) = (position.board.size(), orientation(position));
        let turned = Position {
            board: Board::from_stones(&position.board.stones().turned(symmetry)),
            ko: position.ko.map(|point| symmetry.apply(size, point)),
            ..*position
        };
        let mut estimate = judge(&turned);
        let back =
            |point: &mut Point| *point = symmetry.inverse().apply(turned.board.size(), *point);
        estimate.unplayed.iter_mut().for_each(|(_, point)| back(point));
        estimate.gaps.iter_mut().for_each(|gap| back(&mut gap.point));
        for group in &mut estimate.groups {
            group.stones.iter_mut().for_each(back);
            group.stones.sort_unstable();
        }
        estimate.groups.sort_by_key(|group| group.stones[0]);
        Estimate { ownership: estimate.ownership.turned(symmetry.inverse()), ..estimate }
    }

    /// In reading order.
    pub fn dead(&self) -> Vec<Point> {
        dead_stones(&self.groups)
    }

    /// The chance that every group is judged rightly.
    pub fn confidence(&self) -> f32 {
        confidence(&self.groups)
    }

    /// The lead of an unfinished game; `None` on a board of which nothing is known.
    pub fn lead(&self, position: &Position, terms: Terms) -> Option<Lead> {
        Lead::guessed(self.guess, position, terms)
    }

    /// The range around a count that was made with these dead stones and unplayed moves.
    pub fn range(&self, count: Points) -> Lead {
        let (lower, higher) =
            (Points::whole(self.doubt.below.into()), Points::whole(self.doubt.above.into()));
        Lead { points: count, low: count - lower, high: count + higher }
    }
}

fn dead_stones(groups: &[Group]) -> Vec<Point> {
    let mut dead: Vec<_> =
        groups.iter().filter(|group| group.is_dead).flat_map(|g| g.stones.clone()).collect();
    dead.sort_unstable();
    dead
}

/// Sorted first, so that the product does not depend on how the board lies.
fn confidence(groups: &[Group]) -> f32 {
    let mut chances: Vec<_> = groups.iter().map(|group| group.confidence).collect();
    chances.sort_by(f32::total_cmp);
    chances.into_iter().product()
}

/// The symmetry under which the position, as the player to move sees it, sorts first.
fn orientation(position: &Position) -> Symmetry {
    let size = position.board.size();
    let code = |point| {
        (
            position.board.get(point).map(|color| color == position.to_play),
            position.ko == Some(point),
        )
    };
    let codes = Grid::from_fn(size, code);
    let key = |&symmetry: &Symmetry| {
        (symmetry.size(size).width(), codes.turned(symmetry).values().to_vec())
    };
    Symmetry::all().into_iter().min_by_key(key).unwrap_or(Symmetry::all()[0])
}

fn judge(position: &Position) -> Estimate {
    let (size, stones) = (position.board.size(), position.board.stones());
    let chains = Partition::of_chains(&stones);
    let mut opinion = Opinion::of(position);
    let mut groups = judge_groups(&stones, &chains, &opinion);
    let far_from_over = !position.ended && opinion.open_play() > 1.5 * MOST_OPEN_PLAY;
    while !far_from_over && confidence(&groups) < WORTH_ANOTHER_LOOK && opinion.views() < MOST_VIEWS
    {
        opinion.look_again();
        groups = judge_groups(&stones, &chains, &opinion);
    }
    let dead = Grid::marking(size, &dead_stones(&groups));
    let living = Grid::from_fn(size, |point| stones[point].filter(|_| !dead[point]));
    let neutral: usize = neutral_regions(&living).iter().map(Vec::len).sum();
    let both_live = Color::BOTH.iter().all(|&color| living.values().contains(&Some(color)));
    let gaps = if position.ended { gaps(&living, |point| opinion.fate(point)) } else { Vec::new() };
    let behind_gaps: u32 = gaps.iter().take(2).map(|gap| gap.cost).sum();
    let looks_finished = match position.ended {
        // Players who pass with most of the board open have left the game, not finished it.
        true if !both_live && 6 * position.board.iter().count() < size.area() => false,
        true => {
            3 * neutral <= size.area()
                || both_live && 4 * (neutral - behind_gaps as usize) <= size.area()
        }
        false if neutral == 0 && both_live => true,
        false => {
            (both_live || !dead_stones(&groups).is_empty())
                && 2 * neutral <= size.area()
                && opinion.open_play() < MOST_OPEN_PLAY
        }
    };
    let unplayed = match looks_finished {
        true if position.ended => Some(Vec::new()),
        true => finish::unplayed_moves(position, &dead, &opinion)
            .filter(|moves| !has_open_race(&position.after(moves).board, &dead)),
        false => None,
    };
    let (finished, unplayed) = (unplayed.is_some(), unplayed.unwrap_or_default());
    let doubt =
        if finished { Doubt::of(position, &dead, &unplayed, &opinion) } else { Doubt::default() };
    let ownership = opinion.ownership();
    let guess = Guess::of(position, &ownership);
    Estimate { groups, finished, unplayed, gaps, ownership, guess, doubt }
}

/// Whether living chains of both players have the same last liberty. Whoever plays there captures,
/// so a finish that ends like this has misjudged one of them.
fn has_open_race(board: &Board, dead: &Grid<bool>) -> bool {
    let size = board.size();
    size.points().filter(|&point| board.get(point).is_none()).any(|point| {
        Color::BOTH.into_iter().all(|color| {
            let mut living =
                size.neighbors(point).filter(|&near| board.get(near) == Some(color) && !dead[near]);
            living.any(|stone| board.last_liberty(stone).is_some())
        })
    })
}

fn judge_groups(stones: &Grid<Option<Color>>, chains: &Partition, opinion: &Opinion) -> Vec<Group> {
    let size: Size = stones.size();
    let life = |chain: &[Point]| {
        let odds = |color| {
            chain.iter().map(|&stone| opinion.owns(color, stone)).sum::<f32>() / chain.len() as f32
        };
        stones[chain[0]].map_or(0.0, odds)
    };
    let lives: Vec<_> = chains.parts().map(life).collect();
    let fate = |point| stones[point].map(|color| (color, lives[chains.id(point)] < 0.0));
    let around = |point| size.neighbors(point).chain(size.diagonals(point));
    let groups = Partition::linking(size, around, |a, b| stones[a].is_some() && fate(a) == fate(b));
    let group = |members: &[Point]| {
        let (color, is_dead) = fate(members[0])?;
        let weakest =
            members.iter().map(|&stone| lives[chains.id(stone)].abs()).fold(f32::MAX, f32::min);
        Some(Group {
            color,
            stones: members.to_vec(),
            is_dead,
            confidence: logistic(SHARPENING * weakest),
        })
    };
    groups.parts().filter_map(group).collect()
}
