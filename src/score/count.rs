//! The count of a position whose dead stones are known.

use serde::Serialize;

use super::Position;
use super::partition::Partition;
use super::seki::Cleared;
use crate::go::{ByColor, Color, Grid, Point, Points, Rules, Scoring};

/// What a count is made under.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Terms {
    pub rules: Rules,
    pub komi: Points,
    pub handicap: u32,
    /// Whether a false eye that would have to be filled is territory all the same.
    pub false_eyes_count: bool,
}

impl Terms {
    fn passes_cost(self) -> bool {
        self.rules.pass_stones && self.rules.scoring == Scoring::Territory
    }

    /// Pass stones make a count of territory equal an area count that is already compensated.
    pub fn compensation(self) -> u32 {
        if self.passes_cost() { 0 } else { self.rules.compensation.points(self.handicap) }
    }
}

/// Connected points that one player surrounds. Each is worth one point.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Territory {
    /// Who gets them.
    pub owner: Color,
    /// In reading order, with the points under dead stones.
    pub points: Vec<Point>,
}

/// One player's sum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Tally {
    /// Points of territory.
    pub territory: u32,
    /// Living stones on the board, which count under area scoring.
    pub stones: u32,
    /// Captured and dead stones and pass stones, which count under territory scoring.
    pub prisoners: u32,
    /// What counts of these, with White's komi and handicap compensation.
    pub total: Points,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Count {
    pub territories: Vec<Territory>,
    /// The stones in seki.
    pub seki: Vec<Point>,
    pub tallies: ByColor<Tally>,
}

impl Count {
    /// Finds the territories. `marks`, where the players made them, are taken instead.
    /// Points of `dead` that hold no stone are ignored.
    pub fn of(
        position: &Position,
        dead: &[Point],
        marks: Option<&Grid<Option<Color>>>,
        terms: Terms,
    ) -> Count {
        let (size, stones) = (position.board.size(), position.board.stones());
        let listed = Grid::marking(size, dead);
        let dead = Grid::from_fn(size, |point| listed[point] && stones[point].is_some());
        let cleared = Cleared::new(&stones, &dead);
        let false_eyes = cleared.false_eyes();
        let seki = cleared.seki(&dead, &false_eyes);
        let must_fill = terms.rules.scoring == Scoring::Territory
            && !terms.false_eyes_count
            && !terms.passes_cost();
        let owners = Grid::from_fn(size, |point| match marks {
            _ if cleared.living[point].is_some() => None,
            Some(marks) => marks[point],
            None if terms.rules.seki_tax && seki[point] || must_fill && false_eyes[point] => None,
            None => cleared.owners[point],
        });
        let territory = |part: &[Point]| {
            let mut points = part.to_vec();
            points.sort_unstable();
            Some(Territory { owner: owners[part[0]]?, points })
        };
        let tally = |color: Color| {
            let count = |grid: &Grid<Option<Color>>, color| {
                grid.values().iter().filter(|&&c| c == Some(color)).count() as u32
            };
            let captives = count(&stones, !color) - count(&cleared.living, !color);
            let prisoners =
                position.captures[color] + captives + pass_stones(position, terms, !color);
            let (territory, stones) = (count(&owners, color), count(&cleared.living, color));
            let own =
                territory + if terms.rules.scoring == Scoring::Area { stones } else { prisoners };
            let given =
                ByColor::new(Points::ZERO, terms.komi + Points::whole(terms.compensation().into()));
            Tally { territory, stones, prisoners, total: Points::whole(own.into()) + given[color] }
        };
        Count {
            territories: Partition::of_chains(&owners).parts().filter_map(territory).collect(),
            seki: size
                .points()
                .filter(|&point| seki[point] && cleared.living[point].is_some())
                .collect(),
            tallies: ByColor::from_fn(tally),
        }
    }

    /// Black's total less White's.
    pub fn lead(&self) -> Points {
        self.tallies.black.total - self.tallies.white.total
    }
}

/// The stones that a player hands over for passing. White passes last.
fn pass_stones(position: &Position, terms: Terms, color: Color) -> u32 {
    let last = u32::from(color == Color::White && position.to_play == Color::White);
    if terms.passes_cost() { position.passes[color] + last } else { 0 }
}
