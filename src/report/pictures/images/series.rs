//! The figures of an animation, and those of a book.

use crate::go::Rectangle;
use crate::judge::AnyAnswer;
use crate::record::diagnostic::excerpt;
use crate::report::figure::Figure;
use crate::report::figure::playback::Playback;
use crate::report::figure::title::Title;
use crate::report::pictures::compose::{framed, numbered};
use crate::report::pictures::error::PictureError;
use crate::report::pictures::options::PictureOptions;
use crate::report::text::count;

const USUAL_PER_FIGURE: usize = 50;
/// The longest real games have about 400 moves.
const MOST_FRAMES: usize = 2_000;
const MOST_FIGURES: usize = 1_000;
/// A few bytes can fill a board with stones or marks, so the shapes to draw have a limit too.
const MOST_SHAPES: usize = 250_000;

fn at_most(most: usize, wanted: usize, things: &str) -> Result<(), PictureError> {
    if wanted <= most {
        return Ok(());
    }
    Err(PictureError::TooLarge(format!("the picture would have more than {most} {things}")))
}

fn stones(figure: &Figure) -> usize {
    figure.stones.values().iter().flatten().count()
}

/// The position before the first move, one after each move, and the count if there is one.
pub(super) fn frames<'a>(
    game: &'a AnyAnswer<'a>,
    options: &'a PictureOptions,
) -> Result<impl Iterator<Item = Figure> + 'a, PictureError> {
    let (chosen, frame) = (game.chosen_moves(options), game.frame(options)?);
    at_most(MOST_FRAMES, chosen.len(), "moves")?;
    let start = Playback::after(chosen.start, game.record(), game.replay());
    let count = game.score().filter(|_| chosen.end == game.replay().moves().len());
    let all = move || {
        let mut playback = start.clone();
        let positions = (0..=chosen.len()).map(move |index| {
            if index > 0 {
                playback.play();
            }
            let caption = game.move_caption(&playback).unwrap_or_else(|| "Start".to_owned());
            Figure { caption: vec![caption], ..playback.position() }
        });
        positions.chain(count.map(|score| Figure {
            caption: vec![format!("Count: {}", count::outcome(score))],
            ..game.counted(score)
        }))
    };
    // The frames share one view, which holds the view of each.
    let (mut corners, mut shapes, mut before) = (Vec::new(), 0, None::<Figure>);
    for figure in all() {
        let figure = framed(figure, frame)?;
        corners.extend([figure.view.first, figure.view.last].into_iter().chain(figure.last_move));
        shapes += match before {
            Some(before) if before.marks.is_empty() && figure.marks.is_empty() => {
                let pairs = before.stones.values().iter().zip(figure.stones.values());
                pairs.filter(|(before, after)| before != after).count()
            }
            _ => stones(&figure) + figure.marks.len(),
        };
        at_most(MOST_SHAPES, shapes, "stones and marks")?;
        before = Some(figure);
    }
    let view = frame.or(Rectangle::around(corners)).unwrap_or(game.info().size.whole());
    Ok(all().filter_map(move |figure| framed(figure, frame).ok()).map(move |mut figure| {
        figure.caption.retain(|_| options.captions);
        Figure { view, ..figure }
    }))
}

/// Numbered figures, and the count if there is one. A single position is a figure by itself.
pub(super) fn figures(
    game: &AnyAnswer<'_>,
    options: &PictureOptions,
) -> Result<Vec<Figure>, PictureError> {
    let (chosen, frame) = (game.chosen_moves(options), game.frame(options)?);
    let is_one_figure = options.moves.is_some() || game.options.last_move.is_some();
    if chosen.is_empty() || is_one_figure && options.per_figure.is_none() {
        return Ok(vec![game.captioned_figure(options)?]);
    }
    let per_figure = options.per_figure.map_or(USUAL_PER_FIGURE, |moves| moves.get() as usize);
    at_most(MOST_FIGURES, chosen.len().div_ceil(per_figure), "figures")?;
    let mut playback = Playback::after(chosen.start, game.record(), game.replay());
    let (mut figures, mut shapes) = (Vec::new(), 0);
    for (first, number) in chosen.clone().step_by(per_figure).zip(1..) {
        let moves = per_figure.min(chosen.end - first);
        let mut figure = framed(numbered(&mut playback, moves)?, frame)?;
        figure.caption.iter_mut().for_each(|line| *line = format!("Figure {number}. {line}"));
        shapes += stones(&figure) + figure.marks.len() + moves;
        at_most(MOST_SHAPES, shapes, "stones and marks")?;
        figures.push(figure);
    }
    if let Some(score) = game.score().filter(|_| playback.moves_left() == 0) {
        figures.push(framed(game.counted(score), frame)?);
    }
    figures.iter_mut().for_each(|figure| figure.caption.retain(|_| options.captions));
    Ok(figures)
}

/// For the top of a page: the players, and then the occasion, the terms and the result.
pub(super) fn heading(game: &AnyAnswer<'_>) -> [String; 2] {
    let (Title { players, occasion }, info) = (Title::of(game.record()), game.info());
    let (first, occasion) = match players {
        Some(players) => {
            (format!("{} (Black) vs {} (White)", players.black, players.white), occasion)
        }
        None => (occasion, String::new()),
    };
    let has_moves = !game.replay().moves().is_empty();
    let facts = [
        Some(occasion).filter(|occasion| !occasion.is_empty()),
        info.handicap.filter(|&stones| stones > 1).map(|stones| format!("Handicap {stones}")),
        info.komi.filter(|_| has_moves).map(|komi| format!("Komi {komi}")),
        info.result.as_ref().map(|result| format!("Result {}", excerpt(&result.text))),
    ];
    [first, facts.into_iter().flatten().collect::<Vec<_>>().join(" · ")]
}
