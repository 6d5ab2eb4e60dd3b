//! The lead through a game, and the moves that lost most.

mod forecast;
mod losses;
mod mistake;
mod problem;
pub(crate) mod remark;
pub(crate) mod saved;

pub use losses::Losses;
pub use mistake::Mistake;
pub use problem::Problem;

pub(super) use self::forecast::Detail;
use self::forecast::forecasts;
use self::saved::Saved;
use super::assessment::{Assessment, rounded};
use super::engines::katago;
use super::{Judgement, terms};
use crate::go::{ByColor, Color, Points};
use crate::record::diagnostic::{Code, Diagnostics};
use crate::record::replay::{Move, Replay};
use crate::score::Terms;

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

/// The lead after every move of one line, from [`Judge::review`](super::Judge::review).
#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    reviewer: Reviewer,
    positions: Vec<Assessment>,
    mistakes: Vec<Mistake>,
    assumed_komi: Option<Points>,
    losses: ByColor<Losses>,
    /// The komi that the leads rest on, with White's points for a handicap.
    pub(crate) full_komi: Points,
    /// Whether it is the record's own, and writing it in again would add nothing or lose something.
    pub(crate) stays_as_saved: bool,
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
    #[cfg(feature = "render")]
    pub(crate) fn komi_remark(&self) -> String {
        self.assumed_komi.map(|komi| format!(" (komi {komi} assumed)")).unwrap_or_default()
    }

    /// The mistakes, in the order of play. A point that is missed again and again is one
    /// mistake. The built-in estimator names none.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }

    /// The mean [`loss`](Assessment::loss) of a player's moves. The built-in estimator gives none.
    pub fn mean_loss(&self, color: Color) -> Option<f64> {
        self.losses[color].mean()
    }

    /// The sum over a player's moves.
    pub fn losses(&self, color: Color) -> Losses {
        self.losses[color]
    }

    /// Whether every position has a lead.
    pub fn is_whole(&self) -> bool {
        !self.positions.is_empty() && self.positions.iter().all(|position| position.lead.is_some())
    }

    pub(crate) fn has_losses(&self) -> bool {
        self.losses.black.moves + self.losses.white.moves > 0
    }

    /// The sum over some moves of the line that was reviewed.
    pub(crate) fn losses_of<'m>(&self, moves: impl Iterator<Item = &'m Move>) -> Losses {
        let mut sum = Losses::default();
        for &Move { number, .. } in moves {
            let Some(points) = self.positions.get(number as usize).and_then(|it| it.loss) else {
                continue;
            };
            let is_mistake = self.mistakes.binary_search_by_key(&number, |it| it.number).is_ok();
            sum += Losses { moves: 1, points, mistakes: is_mistake.into() };
        }
        sum
    }

    /// By KataGo if the options name it, else as the record holds it, else by the built-in estimator.
    pub(super) fn of(
        game: &Judgement<'_>,
        detail: Detail,
        diagnostics: &mut Diagnostics,
    ) -> Review {
        let (replay, katago) = (game.replay(), game.options.katago.as_ref());
        let most_moves = MOST_MOVES * game.options.times_the_limit();
        let is_too_long = replay.moves().len() > most_moves;
        if katago.is_none()
            && !is_too_long
            && let Some(saved) = Review::saved(game, diagnostics)
        {
            return saved;
        }
        let terms = katago::terms(game, diagnostics);
        let positions = match katago {
            _ if is_too_long => {
                diagnostics.report(Code::TooLarge, None, || {
                    format!("a line of more than {most_moves} moves is not reviewed")
                });
                Vec::new()
            }
            Some(katago) => katago::every_position(katago, replay, terms, diagnostics),
            None => forecasts(game, terms, detail),
        };
        let reviewer = if katago.is_some() { Reviewer::KataGo } else { Reviewer::BuiltIn };
        Review::new(game, reviewer, terms, positions, |_, swing| Some(swing))
    }

    /// The engine's review that the record holds, with its leads moved to the komi in force.
    pub(crate) fn saved(game: &Judgement<'_>, diagnostics: &mut Diagnostics) -> Option<Review> {
        let (record, options) = (game.record(), &game.options);
        let mut saved = Saved::read(record, game.replay())?;
        let terms_at = |komi| terms::terms(record, game.replay(), options.axes(), komi);
        let compensation = full_komi(terms_at(Points::ZERO));
        let then = saved.komi.map(|full| full - compensation).or(game.stated.komi);
        let default = options.default_komi.or(then.filter(|_| !record.info.is_swapped()));
        let terms = terms_at(terms::komi(record, default, diagnostics));
        let then = if saved.starts_later { game.stated.komi } else { then };
        saved.shift(then.map_or(Points::ZERO, |then| then - terms.komi));

        let Saved { positions, named_losses, .. } = saved;
        let (all, known) =
            (positions.len(), positions.iter().filter(|it| it.lead.is_some()).count());
        if known < all {
            diagnostics.report(Code::PartialReview, None, || {
                format!("the review in the record covers {known} of this line's {all} positions")
            });
        }
        let loss = |number, swing| match &named_losses {
            Some(named) => named.loss(number, swing, USUAL_MIN_LOSS),
            None => Some(swing),
        };
        let stays_as_saved = options.min_loss.is_none() || known < all || named_losses.is_some();
        Some(Review {
            stays_as_saved,
            ..Review::new(game, Reviewer::KataGo, terms, positions, loss)
        })
    }

    /// `loss` says what a move lost, given its number and how far the lead moved against its player.
    fn new(
        game: &Judgement<'_>,
        reviewer: Reviewer,
        terms: Terms,
        mut positions: Vec<Assessment>,
        loss: impl Fn(u32, f64) -> Option<f64>,
    ) -> Review {
        let (replay, mut misses) = (game.replay(), Vec::new());
        let min_loss = game.options.min_loss.map_or(USUAL_MIN_LOSS, Points::to_f64);
        let is_weighed =
            |played: &&Move| reviewer == Reviewer::KataGo && is_comparable(replay, played);
        for &Move { number, color, vertex, .. } in replay.moves().iter().filter(is_weighed) {
            let Some([before, after]) = positions.get_mut(number as usize - 1..=number as usize)
            else {
                break;
            };
            let Some((from, to)) = before.lead.zip(after.lead) else { continue };
            // After the best move, a swing only shows what the reviewer had missed.
            let (swing, best) = (rounded(f64::from(color.sign()) * (from - to)), before.best());
            after.loss = loss(number, if best == Some(vertex) { 0.0 } else { swing.max(0.0) });
            if let Some(loss) = after.loss.filter(|&loss| loss > 0.0 && loss >= min_loss) {
                misses.push(Mistake { number, color, vertex, loss, best, repeats: Vec::new() });
            }
        }
        let review = Review {
            reviewer,
            positions,
            mistakes: mistake::one_for_each_point(misses, replay.moves()),
            assumed_komi: game.info().komi.is_none().then_some(terms.komi),
            losses: ByColor::default(),
            full_komi: full_komi(terms),
            stays_as_saved: false,
        };
        let losses = |color| review.losses_of(replay.moves().iter().filter(|it| it.color == color));
        Review { losses: ByColor::from_fn(losses), ..review }
    }
}

fn full_komi(terms: Terms) -> Points {
    terms.komi + Points::whole(terms.compensation().into())
}

/// Whether the positions before and after differ by this move alone.
fn is_comparable(replay: &Replay, played: &Move) -> bool {
    let is_last = played.number as usize == replay.moves().len();
    played.legal
        && replay.edit_after(played.number - 1).is_none()
        && !(is_last && replay.edit_after(played.number).is_some())
}
