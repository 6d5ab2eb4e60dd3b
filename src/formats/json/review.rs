//! What `review` adds to a game's object. The doc comments are the schema's descriptions.

use serde::Serialize;

use super::output::Info;
use crate::go::{ByColor, Color, Size, Vertex};
use crate::judge::{self, Review};
use crate::record::Record;

#[derive(Serialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
pub(crate) struct Reviewed<'a> {
    info: Info<'a>,
    /// `built-in` or `katago`.
    judge: &'static str,
    /// Whether the record gives no komi, so that the leads rest on an assumed one.
    komi_assumed: bool,
    /// The start and every move; none if the review failed.
    positions: Vec<Position>,
    mistakes: Vec<Mistake>,
    /// Each player's mean loss a move, in points; null from the built-in judge.
    mean_loss: ByColor<Option<f64>>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
struct Position {
    /// The move that led here; 0 is the start.
    r#move: usize,
    /// Black's lead with komi; null where the judge cannot tell.
    lead: Option<f64>,
    /// The built-in judge's range for the lead.
    low: Option<f64>,
    high: Option<f64>,
    /// The best next move.
    best: Option<&'static str>,
    /// What the move that led here cost its player; null from the built-in judge.
    loss: Option<f64>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
pub(super) struct Mistake {
    r#move: u32,
    color: Color,
    point: Option<&'static str>,
    loss: f64,
    /// The move to play instead.
    best: Option<&'static str>,
    /// The other moves, by either player, that missed the same point and are not listed.
    repeats: Vec<u32>,
}

impl Mistake {
    pub fn new(mistake: &judge::Mistake, size: Size) -> Mistake {
        Mistake {
            r#move: mistake.number,
            color: mistake.color,
            point: size.vertex_label(mistake.vertex),
            loss: mistake.loss,
            best: mistake.best.and_then(|best| size.vertex_label(best)),
            repeats: mistake.repeats.clone(),
        }
    }
}

impl<'a> Reviewed<'a> {
    pub fn new(record: &'a Record, review: &Review) -> Reviewed<'a> {
        let label = |vertex: Option<Vertex>| record.info.size.vertex_label(vertex?);
        let positions = review.positions().iter().enumerate().map(|(number, position)| Position {
            r#move: number,
            lead: position.lead,
            low: position.range.map(|(low, _)| low),
            high: position.range.map(|(_, high)| high),
            best: label(position.best()),
            loss: position.loss,
        });
        let mistakes = review.mistakes().iter().map(|it| Mistake::new(it, record.info.size));
        Reviewed {
            info: Info::new(record),
            judge: review.reviewer().name(),
            komi_assumed: review.assumed_komi().is_some(),
            positions: positions.collect(),
            mistakes: mistakes.collect(),
            mean_loss: ByColor::from_fn(|color| review.mean_loss(color)),
        }
    }
}
