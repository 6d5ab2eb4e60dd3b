//! Which stones are dead, whether the game is over, and who leads.

mod groups;
mod lead;
mod range;
mod unplayed;

pub(crate) use self::groups::Group;
use self::groups::{dead_stones, judge_groups};
pub use self::lead::Lead;
use self::range::Spread;
use self::unplayed::Unplayed;
use crate::go::{Board, Color, Grid, Point, Symmetry};
use crate::score::counting::Terms;
use crate::score::finishing::gaps::{Gap, gaps, may_hide_a_gap};
use crate::score::network::playout::Playouts;
use crate::score::network::prediction::{Guess, Prediction};
use crate::score::network::thresholds::{DOUBTFUL_COUNT, SURE_AT_A_GLANCE};
use crate::score::partition::neutral_regions;
use crate::score::position::ScoringPosition;

/// A game that was ended is studied until its dead stones are this sure, or has had so many views.
const SURE_ENOUGH: f32 = 0.95;
const MOST_VIEWS: u8 = 3;
/// A count with a wider spread gets a second view. On 1,500 professional games, going down to
/// `DOUBTFUL_COUNT` costs about 8% more time and gains no exact count.
const VERY_DOUBTFUL_COUNT: f32 = 1.5 * DOUBTFUL_COUNT;
/// So does a game with up to this much open play, which may be finished after all.
const NEARLY_FINISHED: f32 = 2.0;
/// So does a lead whose range reaches further to each side. On 1,200 positions of resigned games,
/// that is three in ten, and gives four fifths of what a second view of all would gain.
const WIDE_REACH: f32 = 20.0;

#[derive(Clone, Debug)]
pub(crate) struct Estimate {
    pub groups: Vec<Group>,
    /// Whether the position can be counted.
    pub finished: bool,
    /// The open borders of a game that its players ended, the costliest first.
    pub gaps: Vec<Gap>,
    /// From -1 where a point is sure to be White's to 1 where it is Black's.
    pub ownership: Grid<f32>,
    /// `None` where the game was finished at a glance.
    guess: Option<Guess>,
    /// `None` unless the record stops short of a finished game's last moves.
    unplayed: Option<Unplayed>,
    spread: Spread,
}

impl Estimate {
    /// Turning the board turns the answer, since every position is judged in one orientation.
    pub fn of(position: &ScoringPosition) -> Estimate {
        let symmetry = orientation(position);
        let mut estimate = judge(&position.turned(symmetry));
        let size = estimate.ownership.size();
        let back = |point: &mut Point| *point = symmetry.inverse().apply(size, *point);
        estimate.unplayed.iter_mut().for_each(|unplayed| unplayed.symmetry = symmetry);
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
        Group::all_right(&self.groups)
    }

    /// The lead of an unfinished game; `None` on a board of which nothing is known.
    pub fn lead(&self, position: &ScoringPosition, terms: Terms) -> Option<Lead> {
        Lead::guessed(self.guess?, position, terms)
    }

    /// The moves that a finished game left unplayed, if these stones are dead.
    pub fn unplayed(&self, dead: &[Point]) -> Vec<(Color, Point)> {
        self.unplayed.as_ref().map_or_else(Vec::new, |unplayed| unplayed.given(dead))
    }
}

/// The symmetry under which the position, as the player to move sees it, sorts first.
fn orientation(position: &ScoringPosition) -> Symmetry {
    let (size, recent) = (position.board.size(), position.turn().recent);
    let code = move |point| {
        let stone = position.board.get(point).map(|color| color == position.to_play);
        (stone, position.ko == Some(point), recent.map(|recent| recent == Some(point)))
    };
    let codes = |symmetry: Symmetry| {
        let turned = symmetry.size(size);
        turned.points().map(move |point| code(symmetry.inverse().apply(turned, point)))
    };
    let order = |&a: &Symmetry, &b: &Symmetry| {
        a.size(size).width().cmp(&b.size(size).width()).then_with(|| codes(a).cmp(codes(b)))
    };
    Symmetry::all().into_iter().min_by(order).unwrap_or(Symmetry::Identity)
}

fn judge(position: &ScoringPosition) -> Estimate {
    if !position.ended {
        return studied(Prediction::studied(position));
    }
    let glance = Prediction::at_a_glance(position);
    plainly_finished(&glance).unwrap_or_else(|| studied(glance.deepened()))
}

/// Most games that their players ended need no more than a glance.
fn plainly_finished(glance: &Prediction<'_>) -> Option<Estimate> {
    let (groups, ownership) = (judge_groups(glance), glance.ownership());
    let survey = Survey::of(&glance.position.board, &groups);
    let is_plain = Group::all_right(&groups) >= SURE_AT_A_GLANCE
        && survey.can_be_ended(&[])
        && !survey.neutral.iter().any(|region| may_hide_a_gap(&survey.living, region, &ownership));
    is_plain.then(|| Estimate {
        groups,
        finished: true,
        unplayed: None,
        gaps: Vec::new(),
        ownership,
        guess: None,
        spread: Spread::default(),
    })
}

fn studied(mut prediction: Prediction<'_>) -> Estimate {
    let (position, mut groups) = (prediction.position, judge_groups(&prediction));
    while let Some(playouts) = another_look(&prediction, &groups) {
        prediction.look_again(playouts);
        groups = judge_groups(&prediction);
    }
    let (survey, fates) = (Survey::of(&position.board, &groups), prediction.fates());
    let gaps = if position.ended { gaps(&survey.living, &survey.neutral, &fates) } else { vec![] };
    let can_be_finished = !position.ended && survey.can_be_finished(prediction.open_play());
    let unplayed =
        can_be_finished.then(|| Unplayed::find(position, &survey.dead, &fates)).flatten();
    let finished = unplayed.is_some() || position.ended && survey.can_be_ended(&gaps);
    let moves = unplayed.as_ref().map_or(&[][..], |unplayed| &unplayed.moves);
    let spread = finished.then(|| Spread::of(position, &survey.dead, moves, &fates));
    Estimate {
        groups,
        finished,
        gaps,
        ownership: prediction.ownership(),
        guess: Some(prediction.lead()),
        spread: spread.unwrap_or_default(),
        unplayed,
    }
}

/// The playouts for one more view, if the position is worth it.
fn another_look(prediction: &Prediction<'_>, groups: &[Group]) -> Option<Playouts> {
    if prediction.position.ended {
        let is_unsure = Group::all_right(groups) < SURE_ENOUGH;
        return (is_unsure && prediction.views() < MOST_VIEWS).then_some(Playouts::Many);
    }
    if prediction.views() > 1 {
        return None;
    }
    match prediction.open_play() {
        ..1.0 => (prediction.count_spread() > VERY_DOUBTFUL_COUNT).then_some(Playouts::Few),
        ..NEARLY_FINISHED => Some(Playouts::Many),
        _ => (prediction.lead().reach > WIDE_REACH).then_some(Playouts::Many),
    }
}

/// The board without its dead stones.
struct Survey {
    dead: Grid<bool>,
    living: Grid<Option<Color>>,
    neutral: Vec<Vec<Point>>,
}

impl Survey {
    fn of(board: &Board, groups: &[Group]) -> Survey {
        let dead = Grid::marking(board.size(), &dead_stones(groups));
        let living = Grid::from_fn(board.size(), |point| board.get(point).filter(|_| !dead[point]));
        Survey { neutral: neutral_regions(&living), dead, living }
    }

    fn both_live(&self) -> bool {
        Color::BOTH.iter().all(|&color| self.living.values().contains(&Some(color)))
    }

    fn neutral_points(&self) -> usize {
        self.neutral.iter().map(Vec::len).sum()
    }

    fn dead_stones(&self) -> usize {
        self.dead.values().iter().filter(|&&is_dead| is_dead).count()
    }

    /// Players who pass with most of the board open have left the game, not finished it.
    fn can_be_ended(&self, gaps: &[Gap]) -> bool {
        let (area, neutral) = (self.living.size().area(), self.neutral_points());
        let stones = self.living.values().iter().flatten().count() + self.dead_stones();
        let behind_gaps: u32 = gaps.iter().take(2).map(|gap| gap.cost).sum();
        match self.both_live() {
            true => 3 * neutral <= area || 4 * (neutral - behind_gaps as usize) <= area,
            false => 3 * neutral <= area && 6 * stones >= area,
        }
    }

    /// Whether only neutral points and small moves are left, where the record just stops.
    fn can_be_finished(&self, open_play: f32) -> bool {
        let (area, neutral) = (self.living.size().area(), self.neutral_points());
        let has_two_sides = self.both_live() || self.dead_stones() > 0;
        neutral == 0 && self.both_live() || has_two_sides && 2 * neutral <= area && open_play < 1.0
    }
}
