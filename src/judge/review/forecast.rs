//! The built-in judge's lead through a game.

use crate::go::{ByColor, Point, Vertex};
use crate::judge::Judgement;
use crate::judge::assessment::{Assessment, rounded};
use crate::judge::score::{Scorer, ending};
use crate::record::diagnostic::Diagnostics;
use crate::record::replay::{Replay, Snapshot};
use crate::score::{Lead, ScoringPosition, Terms};

/// How many moves apart the judged positions are. Each is odd, so that the turn alternates.
#[derive(Clone, Copy, Debug)]
pub(in crate::judge) enum Detail {
    EveryMove = 1,
    /// Enough for the graph of a page or a picture.
    Graph = 5,
}

/// The line ends in the lead that `score` gives it, which for a finished game is the count.
pub(super) fn forecasts(game: &Judgement<'_>, terms: Terms, detail: Detail) -> Vec<Assessment> {
    let (replay, unheard, step) = (game.replay(), &mut Diagnostics::default(), detail as usize);
    let score = Scorer::new(game.record(), replay, &game.options, false, unheard).score();
    if score.is_problem() {
        return vec![Assessment::default(); replay.moves().len() + 1];
    }
    let assess = |snapshot: Snapshot<'_>| {
        let position = ScoringPosition {
            ko: ko(replay, &snapshot),
            recent: ending::last_points(
                &replay.moves()[..snapshot.last_move.map_or(0, |m| m.number as usize)],
            ),
            to_play: snapshot.to_play,
            captures: snapshot.captures,
            board: snapshot.board,
            passes: ByColor::default(),
            ended: false,
        };
        rough(Lead::at_first_sight(&position, terms))
    };
    let closing_passes =
        replay.moves().iter().rev().take_while(|m| m.vertex == Vertex::Pass).count();
    let length = replay.moves().len() - closing_passes;
    let end = std::iter::repeat_n(rough(score.lead()), closing_passes + 1);
    let judged: Vec<_> = replay.positions().take(length).step_by(step).map(assess).collect();
    (0..length).map(|index| smoothed(&judged, step, index)).chain(end).collect()
}

/// The estimator's lead jumps from move to move, so this is a mean of the judged positions near
/// one, in which both players' turns have the same weight. They are `step` moves apart.
fn smoothed(judged: &[Assessment], step: usize, index: usize) -> Assessment {
    let reach = (1.5 * step as f64).max(2.5);
    let weight = |at: usize| (reach - (at * step).abs_diff(index) as f64).clamp(0.0, step as f64);
    let near = (index / step).saturating_sub(2)..judged.len().min(index / step + 3);
    let mean = |value: fn(&Assessment) -> Option<f64>| {
        let (mut sum, mut turns) = (0.0, 0.0);
        for turn in 0..2 {
            let same_turn = || near.clone().filter(|at| at % 2 == turn);
            let weights: f64 = same_turn().map(weight).sum();
            if weights > 0.0 {
                let values = same_turn().map(|at| Some(weight(at) * value(&judged[at])?));
                (sum, turns) = (sum + values.sum::<Option<f64>>()? / weights, turns + 1.0);
            }
        }
        Some(sum / turns)
    };
    let (low, high) = (mean(|near| Some(near.range?.0)), mean(|near| Some(near.range?.1)));
    Assessment {
        lead: mean(|near| near.lead).map(|lead| rounded((2.0 * lead).round() / 2.0)),
        range: low.zip(high).map(|(low, high)| (rounded(low.floor()), rounded(high.ceil()))),
        ..Assessment::default()
    }
}

fn rough(lead: Option<Lead>) -> Assessment {
    Assessment {
        lead: lead.map(|lead| lead.points.to_f64()),
        range: lead.map(|lead| (lead.low.to_f64(), lead.high.to_f64())),
        best_line: Vec::new(),
        loss: None,
    }
}

/// The point where the player to move may not retake.
fn ko(replay: &Replay, snapshot: &Snapshot<'_>) -> Option<Point> {
    let played = snapshot.last_move.filter(|played| played.color != snapshot.to_play)?;
    let (&[taken], stone) = (replay.captured_by(played), played.vertex.point()?) else {
        return None;
    };
    (snapshot.board.get(stone).is_some() && snapshot.board.is_lone_in_atari(stone)).then_some(taken)
}

#[cfg(test)]
mod tests {
    use super::{Assessment, smoothed};

    #[test]
    fn a_lead_that_only_follows_the_turn_is_smoothed_flat() {
        let at = |lead: f64| Assessment {
            lead: Some(lead),
            range: Some((lead - 3.0, lead + 3.0)),
            ..Assessment::default()
        };
        let zigzag = [10.0, -2.0, 10.0, -2.0, 10.0, -2.0].map(at);
        for step in [1, 5] {
            assert!((0..=5 * step).all(|index| smoothed(&zigzag, step, index) == at(4.0)));
        }
    }
}
