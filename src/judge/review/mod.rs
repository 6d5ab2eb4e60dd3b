//! The lead through a game, and the moves that lost most.

mod forecast;

pub(super) use self::forecast::Detail;
use self::forecast::forecasts;
use super::Judgement;
use super::assessment::{Assessment, rounded};
use super::engines::katago;
use crate::go::{ByColor, Color, Points, Vertex};
use crate::record::diagnostic::{Code, Diagnostics};
use crate::record::replay::{Move, Replay};

/// No real game comes near this, and a review costs a network's time for each move.
const MOST_MOVES: usize = 3000;
/// What a move must lose to be a mistake, unless the options say otherwise.
const USUAL_MIN_LOSS: f64 = 3.0;

/// Whose opinion a [`Review`] gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reviewer {
    /// The small network in this library.
    BuiltIn,
    /// See [`KataGo`](crate::KataGo).
    KataGo,
}

impl Reviewer {
    /// Its name in JSON: `built-in` or `katago`.
    pub fn name(self) -> &'static str {
        match self {
            Reviewer::BuiltIn => "built-in",
            Reviewer::KataGo => "katago",
        }
    }
}

impl std::fmt::Display for Reviewer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Reviewer::BuiltIn => "the built-in estimator",
            Reviewer::KataGo => "KataGo",
        })
    }
}

/// A move that lost much.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mistake {
    /// Its place in the line, from 1.
    pub number: u32,
    /// Who played it.
    pub color: Color,
    /// Where.
    pub vertex: Vertex,
    /// How many points it lost.
    pub loss: f64,
    /// The move to play instead, if the reviewer has one.
    pub best: Option<Vertex>,
}

/// The lead after every move of one line, from [`Judge::review`](super::Judge::review).
#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    reviewer: Reviewer,
    positions: Vec<Assessment>,
    mistakes: Vec<Mistake>,
    assumed_komi: Option<Points>,
    /// The sum of each player's losses, and how many moves they are of.
    pub(crate) losses: ByColor<(f64, u32)>,
}

impl Review {
    /// Whose opinion it is.
    pub fn reviewer(&self) -> Reviewer {
        self.reviewer
    }

    /// The start and the position after each move, so that a move's number is its index. There
    /// are none if the review failed, and then a diagnostic says why.
    pub fn positions(&self) -> &[Assessment] {
        &self.positions
    }

    /// The komi that the leads rest on, if the record gives none.
    pub fn assumed_komi(&self) -> Option<Points> {
        self.assumed_komi
    }

    /// ` (komi 0 assumed)`, to follow a lead; empty if the record gives the komi.
    pub(crate) fn komi_remark(&self) -> String {
        self.assumed_komi.map(|komi| format!(" (komi {komi} assumed)")).unwrap_or_default()
    }

    /// The mistakes, in the order of play. The built-in estimator names none.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }

    /// The mean [`loss`](Assessment::loss) of a player's moves. The built-in estimator gives none.
    pub fn mean_loss(&self, color: Color) -> Option<f64> {
        let (sum, moves) = self.losses[color];
        (moves > 0).then(|| rounded(sum / f64::from(moves)))
    }

    pub(super) fn of(
        game: &Judgement<'_>,
        detail: Detail,
        diagnostics: &mut Diagnostics,
    ) -> Review {
        let (replay, katago) = (game.replay(), game.options.katago.as_ref());
        let min_loss = game.options.min_loss.map_or(USUAL_MIN_LOSS, Points::to_f64);
        let terms = katago::terms(game, diagnostics);
        let most_moves = MOST_MOVES * game.options.times_the_limit();
        let positions = match katago {
            _ if replay.moves().len() > most_moves => {
                diagnostics.report(Code::TooLarge, None, || {
                    format!("a line of more than {most_moves} moves is not reviewed")
                });
                Vec::new()
            }
            Some(katago) => katago::every_position(katago, replay, terms, diagnostics),
            None => forecasts(game, terms, detail),
        };
        let reviewer = if katago.is_some() { Reviewer::KataGo } else { Reviewer::BuiltIn };
        let assumed_komi = game.info().komi.is_none().then_some(terms.komi);
        let mut review = Review {
            reviewer,
            positions,
            assumed_komi,
            mistakes: Vec::new(),
            losses: ByColor::default(),
        };
        if reviewer == Reviewer::KataGo {
            for played in replay.moves().iter().filter(|played| is_comparable(replay, played)) {
                review.weigh(played, min_loss);
            }
        }
        review
    }

    fn weigh(&mut self, played: &Move, min_loss: f64) {
        let (number, color, vertex) = (played.number, played.color, played.vertex);
        let Some([before, after]) = self.positions.get_mut(number as usize - 1..=number as usize)
        else {
            return;
        };
        let Some((from, to)) = before.lead.zip(after.lead) else { return };
        // After the best move, a swing only shows what the reviewer had missed.
        let swing = rounded(f64::from(color.sign()) * (from - to));
        let loss = if before.best() == Some(vertex) || swing <= 0.0 { 0.0 } else { swing };
        after.loss = Some(loss);
        self.losses[color] = (self.losses[color].0 + loss, self.losses[color].1 + 1);
        if loss > 0.0 && loss >= min_loss {
            self.mistakes.push(Mistake { number, color, vertex, loss, best: before.best() });
        }
    }
}

/// Whether the positions before and after differ by this move alone.
fn is_comparable(replay: &Replay, played: &Move) -> bool {
    let is_last = played.number as usize == replay.moves().len();
    played.legal
        && replay.edit_after(played.number - 1).is_none()
        && !(is_last && replay.edit_after(played.number).is_some())
}
