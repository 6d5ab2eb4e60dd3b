//! From a judged game to a picture: which figure, how it is framed, and what it says.

use std::ops::Range;

use super::error::PictureError;
use super::options::PictureOptions;
use super::svg::text::shortened;
use super::svg::{Drawing, Style, Theme};
use crate::go::{Board, Point, Rectangle, Size};
use crate::judge::ask::Question;
use crate::judge::{Answer, AnyAnswer, Judge, Score};
use crate::record::Record;
use crate::record::diagnostic::excerpt;
use crate::record::replay::Move;
use crate::report::figure::Figure;
use crate::report::figure::lead_graph::LeadGraph;
use crate::report::figure::markup::{self, Mark, Shape};
use crate::report::figure::playback::Playback;
use crate::report::figure::title::Title;
use crate::report::text::count;
#[cfg(feature = "cli")]
use crate::report::text::moves;

/// More marks and footnotes than these cannot be read on one board.
const MOST_MARKS: usize = 30_000;
const MOST_NUMBERED_MOVES: usize = 10_000;
/// A problem's question is cut to about six lines.
const LONGEST_QUESTION: usize = 400;
/// A cropped side goes out to the board's edge if that is no more than this many lines away.
const NEAR_AN_EDGE: u8 = 3;

impl<Q: Question> Answer<'_, Q> {
    /// The line's last position with its marks, as `kifu show` draws it. After
    /// [`Judge::score`] it is the count, and with [`moves`](PictureOptions::moves) a numbered figure.
    /// After [`Judge::review`], a graph of the lead stands under the board.
    pub fn to_svg(&self, options: &PictureOptions) -> Result<String, PictureError> {
        self.any().to_svg(options)
    }
}

impl AnyAnswer<'_> {
    pub(crate) fn to_svg(&self, options: &PictureOptions) -> Result<String, PictureError> {
        Ok(Drawing::new(&self.captioned_figure(options)?, &self.style(options, Theme::Wood)).svg())
    }

    /// The figure for a terminal, which has room for the prisoners, the comment and the details
    /// of a count.
    #[cfg(feature = "cli")]
    pub(crate) fn figure_in_words(&self, options: &PictureOptions) -> Result<Figure, PictureError> {
        let (record, mut figure) = (self.record(), self.figure(options)?);
        if let Some(score) = self.score() {
            figure.caption.splice(..0, count::details(record, score));
        } else {
            let node = Playback::after(usize::MAX, record, self.replay()).node();
            figure.caption = moves::headline(record).into_iter().collect();
            figure.caption.push(moves::standing(self.replay()));
            figure
                .caption
                .extend(markup::comment(record, node).lines().map(|line| line.replace('\t', " ")));
        }
        figure.caption.retain(|_| options.captions);
        Ok(figure)
    }

    pub(super) fn style(&self, options: &PictureOptions, usual_theme: Theme) -> Style {
        Style {
            theme: options.theme.unwrap_or(usual_theme),
            hides_coordinates: !options.coordinates,
            title: if options.captions { Title::of(self.record()) } else { Title::default() },
            graph: self.review().and_then(LeadGraph::of),
        }
    }

    pub(super) fn captioned_figure(
        &self,
        options: &PictureOptions,
    ) -> Result<Figure, PictureError> {
        let mut figure = self.figure(options)?;
        figure.caption.retain(|_| options.captions);
        Ok(figure)
    }

    fn figure(&self, options: &PictureOptions) -> Result<Figure, PictureError> {
        let (record, replay, chosen) = (self.record(), self.replay(), self.chosen_moves(options));
        let figure = match self.score() {
            _ if options.moves.is_some() => {
                let playback = Playback::after(chosen.start, record, replay);
                numbered(playback, chosen.len(), options.number_from)?
            }
            Some(score) => self.counted(score),
            None => {
                let playback = Playback::after(chosen.end, record, replay);
                let question =
                    || shortened(markup::comment(record, playback.node()).trim(), LONGEST_QUESTION);
                let caption = self.move_caption(&playback).unwrap_or_else(question);
                Figure {
                    caption: caption.lines().map(str::to_owned).collect(),
                    ..playback.position()
                }
            }
        };
        framed(figure, self.frame(options)?)
    }

    /// The indices of the moves that were asked for, as far as the line has them.
    pub(super) fn chosen_moves(&self, options: &PictureOptions) -> Range<usize> {
        let length = self.replay().moves().len();
        let Some(numbers) = &options.moves else { return 0..length };
        let end = (*numbers.end() as usize).min(length);
        (numbers.start().saturating_sub(1) as usize).min(end)..end
    }

    pub(super) fn counted(&self, score: &Score) -> Figure {
        let verdict = format!("Result: {}", count::verdict(self.record(), score));
        Figure {
            caption: [count::sums(score), vec![verdict]].concat(),
            moves_played: self.replay().moves().len(),
            ..Figure::scored(score)
        }
    }

    /// `Move 57: Black Q16`, with the recorded result at the end of the game.
    pub(super) fn move_caption(&self, playback: &Playback<'_>) -> Option<String> {
        let (number, &Move { color, vertex, number: count, .. }) = playback.last_move()?;
        let place = self.info().size.vertex_label(vertex).unwrap_or("off the board");
        let is_over = playback.moves_left() == 0 && self.options.last_move != Some(count);
        let result = self.info().result.as_ref().filter(|_| is_over);
        let result = result.map(|result| format!(". Result: {}", excerpt(&result.text)));
        Some(format!("Move {number}: {color} {place}{}", result.unwrap_or_default()))
    }

    /// The part of the board that was asked for, in place of the record's own view.
    pub(in crate::report) fn frame(
        &self,
        options: &PictureOptions,
    ) -> Result<Option<Rectangle>, PictureError> {
        let size = self.info().size;
        match &options.region {
            Some(region) => region.on(size).map(Some).map_err(PictureError::OffTheBoard),
            None if !options.crop => Ok(None),
            None => {
                // Handicap stones may be implied, and so be in no node.
                let written = markup::area_in_use(self.record());
                let corners = written.into_iter().flat_map(|area| [area.first, area.last]);
                let used =
                    Rectangle::around(corners.chain(self.replay().setup.black.iter().copied()));
                Ok(used.map(|used| out_to_near_edges(used.grown(1, size), size)))
            }
        }
    }
}

fn out_to_near_edges(Rectangle { first, last }: Rectangle, size: Size) -> Rectangle {
    let edge = size.whole().last;
    let low = |index: u8| if index <= NEAR_AN_EDGE { 0 } else { index };
    let high = |index: u8, edge: u8| if edge - index <= NEAR_AN_EDGE { edge } else { index };
    let last = Point::new(high(last.x, edge.x), high(last.y, edge.y));
    Rectangle::spanning(Point::new(low(first.x), low(first.y)), last)
}

/// The next moves as one figure, under the caption `Moves 1–50`.
fn numbered(
    mut playback: Playback<'_>,
    moves: usize,
    number_from: Option<u32>,
) -> Result<Figure, PictureError> {
    if moves > MOST_NUMBERED_MOVES {
        let message = format!("a figure holds {MOST_NUMBERED_MOVES} moves at most, not {moves}");
        return Err(PictureError::TooLarge(message));
    }
    let (mut figure, numbers) = playback.numbered(moves, number_from);
    figure.caption.extend(numbers.map(|numbers| moves_caption(numbers, number_from)));
    Ok(figure)
}

/// `Moves 101–150, numbered from 1`.
pub(super) fn moves_caption((first, last): (u32, u32), number_from: Option<u32>) -> String {
    let moves =
        if first == last { format!("Move {first}") } else { format!("Moves {first}–{last}") };
    match number_from.filter(|&from| from != first) {
        Some(from) => format!("{moves}, numbered from {from}"),
        None => moves,
    }
}

/// Puts a frame that was asked for in place of the record's view, and refuses a flood of marks.
pub(super) fn framed(mut figure: Figure, frame: Option<Rectangle>) -> Result<Figure, PictureError> {
    if let Some(frame) = frame {
        figure.view = frame;
        figure.marks.retain(|(_, mark)| *mark != Mark::Shape(Shape::Hidden));
    }
    match figure.marks.len() {
        marks if marks > MOST_MARKS => Err(PictureError::TooLarge(format!(
            "a node has {marks} marks; a picture holds {MOST_MARKS} at most"
        ))),
        _ => Ok(figure),
    }
}

impl Record {
    /// The last position of the main line. [`Answer::to_svg`] has the options.
    pub fn to_svg(&self) -> Result<String, PictureError> {
        Judge::default().replay(self).to_svg(&PictureOptions::new())
    }
}

impl Board {
    /// The board with its stones and coordinates.
    pub fn to_svg(&self) -> String {
        Drawing::new(&Figure::of(self), &Style::default()).svg()
    }
}

impl Score {
    /// The counted position, with its territories and dead stones, and the sums beneath it.
    pub fn to_svg(&self) -> String {
        let caption =
            [count::sums(self), vec![format!("Result: {}", count::outcome(self))]].concat();
        Drawing::new(&Figure { caption, ..Figure::scored(self) }, &Style::default()).svg()
    }
}
