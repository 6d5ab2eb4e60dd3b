//! The figures of an animation.

use crate::go::Rectangle;
use crate::judge::AnyAnswer;
use crate::report::figure::Figure;
use crate::report::figure::playback::Playback;
use crate::report::pictures::compose::framed;
use crate::report::pictures::error::PictureError;
use crate::report::pictures::options::PictureOptions;
use crate::report::text::count;

/// The longest real games have about 400 moves.
const MOST_FRAMES: usize = 2_000;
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
