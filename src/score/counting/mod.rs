//! The count of a position whose dead stones are known.

mod terms;

use serde::Serialize;

pub(crate) use self::terms::{Convention, Terms};
use crate::go::{ByColor, Color, Grid, Point, Points, Scoring, Size};
use crate::score::life::seki::Cleared;
use crate::score::partition::Partition;
use crate::score::position::ScoringPosition;

const BUTTON: Points = Points::hundredths(50);

/// Connected points that one player surrounds. Each is worth one point.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Territory {
    /// Who gets them.
    pub owner: Color,
    /// In reading order, with the points under dead stones.
    pub points: Vec<Point>,
}

/// One player's sum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Tally {
    /// Points of territory.
    pub territory: u32,
    /// Living stones on the board, which count under area scoring.
    pub stones: u32,
    /// Captured and dead stones and pass stones, which count under territory scoring.
    pub prisoners: u32,
    /// What the player's living groups pay, under rules with a group tax.
    pub group_tax: u32,
    /// Whether the player took the button, which is worth half a point.
    pub button: bool,
    /// Moves after the end of play, each of which gives back the point that it cost.
    pub cleanup_moves: u32,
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
        position: &ScoringPosition,
        dead: &[Point],
        marks: Option<&Grid<Option<Color>>>,
        terms: Terms,
    ) -> Count {
        let (size, stones) = (position.board.size(), position.board.stones());
        let listed = Grid::marking(size, dead);
        let dead = Grid::from_fn(size, |point| listed[point] && stones[point].is_some());
        let cleared = Cleared::new(&stones, &dead);
        let false_eyes = cleared.false_eyes();
        let seki = match terms.convention {
            Convention::Mechanical => cleared.mechanical_seki(),
            Convention::Usual | Convention::FalseEyesCount => cleared.seki(&dead, &false_eyes),
        };
        let taxed_groups = match terms.convention {
            _ if !terms.rules.group_tax => ByColor::default(),
            Convention::Mechanical => cleared.groups_outside(&seki),
            Convention::Usual | Convention::FalseEyesCount => {
                cleared.groups_with_two_eyes(&dead, &false_eyes)
            }
        };
        let must_fill = terms.rules.scoring == Scoring::Territory
            && terms.convention == Convention::Usual
            && !terms.passes_cost();
        let owners = Grid::from_fn(size, |point| match marks {
            _ if cleared.living[point].is_some() => None,
            Some(marks) => marks[point],
            None if terms.rules.seki_tax && seki[point] || must_fill && false_eyes[point] => None,
            None => cleared.owners[point],
        });
        let territory =
            |part: &[Point]| Some(Territory { owner: owners[part[0]]?, points: part.to_vec() });
        let tally = |color: Color| {
            let count = |grid: &Grid<Option<Color>>, color| {
                grid.values().iter().filter(|&&c| c == Some(color)).count() as u32
            };
            let captives = count(&stones, !color) - count(&cleared.living, !color);
            let prisoners =
                position.captures[color] + captives + pass_stones(position, terms, !color);
            let (territory, stones) = (count(&owners, color), count(&cleared.living, color));
            let (own, cleanup_moves) = match terms.rules.scoring {
                Scoring::Area => (stones, 0),
                Scoring::Territory => (prisoners, terms.cleanup_moves[color]),
            };
            let group_tax = 2 * taxed_groups[color];
            let button =
                terms.rules.button && terms.first_to_pass.unwrap_or(position.to_play) == color;
            let mut total =
                Points::whole(i64::from(territory + own + cleanup_moves) - i64::from(group_tax));
            if button {
                total = total + BUTTON;
            }
            if color == Color::White {
                total = total + terms.komi + Points::whole(terms.compensation().into());
            }
            Tally { territory, stones, prisoners, group_tax, button, cleanup_moves, total }
        };
        // Without a tax, a mechanical count has no use for its idea of seki, which is rough.
        let lists_seki = terms.rules.seki_tax || terms.convention != Convention::Mechanical;
        Count {
            territories: Partition::of(&owners).parts().filter_map(territory).collect(),
            seki: size
                .points()
                .filter(|&point| lists_seki && seki[point] && cleared.living[point].is_some())
                .collect(),
            tallies: ByColor::from_fn(tally),
        }
    }

    /// The count once these moves have been played. One whose point is taken is left out.
    pub fn after(
        position: &ScoringPosition,
        moves: &[(Color, Point)],
        dead: &[Point],
        terms: Terms,
    ) -> Count {
        // A stone on the point of a dead one that was captured is not dead.
        let is_still_there = |stone: &&Point| moves.iter().all(|(_, played)| played != *stone);
        let dead: Vec<_> = dead.iter().filter(is_still_there).copied().collect();
        Count::of(&position.after(&position.playable(moves)), &dead, None, terms)
    }

    /// Who has each point as territory.
    pub fn owners(&self, size: Size) -> Grid<Option<Color>> {
        let mut owners = Grid::filled(size, None);
        for Territory { owner, points } in &self.territories {
            points.iter().for_each(|&point| owners[point] = Some(*owner));
        }
        owners
    }

    /// Black's total less White's.
    pub fn lead(&self) -> Points {
        self.tallies.black.total - self.tallies.white.total
    }
}

/// The stones that a player hands over for passing. White passes last.
fn pass_stones(position: &ScoringPosition, terms: Terms, color: Color) -> u32 {
    let last = u32::from(color == Color::White && position.to_play == Color::White);
    if terms.passes_cost() { position.passes[color] + last } else { 0 }
}
