//! The `$$` diagrams of Sensei's Library, which forums show and `find` reads.

use super::compose::{framed, moves_caption};
use super::error::PictureError;
use super::options::PictureOptions;
use crate::go::{ByColor, Color, Grid, hoshi};
use crate::judge::ask::Question;
use crate::judge::{Answer, AnyAnswer};
use crate::report::figure::markup::{Mark, Shape};
use crate::report::figure::playback::Playback;
use crate::report::figure::{Figure, StoneStatus};
use crate::report::terminal::is_command;

/// A move is one digit.
const MOVES_IN_A_DIAGRAM: usize = 10;
const MOST_MOVES: usize = 2_000;

impl<Q: Question> Answer<'_, Q> {
    /// The line's last position as a `$$` diagram of Sensei's Library, which a
    /// [`Pattern`](crate::Pattern) reads back. With [`moves`](PictureOptions::moves), it is as many
    /// numbered diagrams as those need.
    pub fn to_sensei(&self, options: &PictureOptions) -> Result<String, PictureError> {
        self.any().to_sensei(options)
    }
}

impl AnyAnswer<'_> {
    pub(crate) fn to_sensei(&self, options: &PictureOptions) -> Result<String, PictureError> {
        let (chosen, replay) = (self.chosen_moves(options), self.replay());
        if options.moves.is_none() || chosen.is_empty() {
            return Ok(diagram(&self.captioned_figure(options)?, replay.to_play(), 1, options));
        }
        if chosen.len() > MOST_MOVES {
            return Err(PictureError::TooLarge(format!(
                "diagrams hold {MOST_MOVES} moves at most"
            )));
        }
        let mut playback = Playback::after(chosen.start, self.record(), replay);
        let (frame, mut next, mut diagrams) = (self.frame(options)?, chosen.start, Vec::new());
        while next < chosen.end {
            let moves = self.moves_that_fit(playback.position().stones, next, chosen.end);
            let (mut figure, Some(numbers)) = playback.numbered(moves, Some(1)) else { break };
            figure.caption.extend(options.captions.then(|| moves_caption(numbers, None)));
            let first = options.number_from.unwrap_or(numbers.0);
            // The footnotes count from 1, which the diagram may not.
            figure.footnotes = (replay.moves()[next..next + moves].iter().zip(u64::from(first)..))
                .filter(|(played, _)| {
                    played.vertex.point().is_none_or(|at| figure.numbers[at].is_none())
                })
                .map(|(played, number)| match figure.size().vertex_label(played.vertex) {
                    Some("pass") => format!("{number} passes"),
                    Some(point) => format!("{number} at {point}"),
                    None => format!("{number} off the board"),
                })
                .collect();
            let color = replay.moves()[next].color;
            diagrams.push(diagram(&framed(figure, frame)?, color, first, options));
            next += moves;
        }
        Ok(diagrams.join("\n"))
    }

    /// In a diagram the players take turns, no stone is set up, and no point is played on twice.
    fn moves_that_fit(&self, mut stones: Grid<Option<Color>>, first: usize, end: usize) -> usize {
        let (replay, end) = (self.replay(), end.min(first + MOVES_IN_A_DIAGRAM));
        let fits = |&index: &usize| {
            let played = &replay.moves()[index];
            let is_free =
                played.vertex.point().is_none_or(|at| stones[at].replace(played.color).is_none());
            let follows_setup =
                replay.edits.binary_search_by_key(&index, |edit| edit.after_move as usize).is_ok();
            index == first
                || is_free && !follows_setup && played.color != replay.moves()[index - 1].color
        };
        (first..end).take_while(fits).count()
    }
}

/// A mark on a black stone, on a white one and on an empty point.
fn marked(shape: Shape) -> Option<[char; 3]> {
    match shape {
        Shape::Circle => Some(['B', 'W', 'C']),
        Shape::Square => Some(['#', '@', 'S']),
        Shape::Triangle => Some(['Y', 'Q', 'T']),
        Shape::Cross => Some(['Z', 'P', 'M']),
        Shape::Hidden => Some(['_'; 3]),
        Shape::Territory(_) | Shape::Selected | Shape::Dimmed => None,
    }
}

fn symbols(figure: &Figure) -> Grid<char> {
    let stars = hoshi(figure.size());
    let of = |all: [char; 3], point| all[figure.stones[point].map_or(2, |color| color as usize)];
    let mut symbols = Grid::from_fn(figure.size(), |point| match figure.statuses[point] {
        Some(StoneStatus::Dead) => of(['Z', 'P', 'M'], point),
        _ if figure.last_move == Some(point) => of(['B', 'W', 'C'], point),
        _ => of(['X', 'O', if stars.contains(&point) { ',' } else { '.' }], point),
    });
    for (point, mark) in &figure.marks {
        let symbol = match mark {
            Mark::Shape(shape) => marked(*shape).map(|all| of(all, *point)),
            Mark::Label(text) if figure.stones[*point].is_none() => {
                text.to_ascii_lowercase().parse().ok().filter(char::is_ascii_lowercase)
            }
            _ => None,
        };
        symbols[*point] = symbol.unwrap_or(symbols[*point]);
    }
    for point in figure.view.points() {
        let digit = figure.numbers[point].and_then(|number| char::from_digit(number % 10, 10));
        symbols[point] = digit.unwrap_or(symbols[point]);
    }
    symbols
}

fn diagram(figure: &Figure, first_color: Color, first: u32, options: &PictureOptions) -> String {
    let (size, view, symbols) = (figure.size(), figure.view, symbols(figure));
    let (left, right) = (view.first.x == 0, view.last.x == size.width() - 1);
    let (top, bottom) = (view.first.y == 0, view.last.y == size.height() - 1);
    // A reader finds the coordinates from a corner and one size.
    let has_coordinates =
        options.coordinates && (left || right) && (top || bottom) && size.width() == size.height();
    let mut header = format!("$${}", ByColor::new('B', 'W')[first_color]);
    header.extend(has_coordinates.then(|| format!("c{}", size.width())));
    header.extend((first != 1).then(|| format!("m{first}")));
    // Square brackets are links in a wiki, and tags in a forum.
    let caption = [&figure.caption[..], &figure.footnotes].concat().join("; ");
    let caption = caption.replace(is_command, " ").replace('[', "(").replace(']', ")");
    let line = |ends: [&str; 2], middle: String| {
        format!(
            "$$ {}{middle}{}\n",
            if left { ends[0] } else { "" },
            if right { ends[1] } else { "" }
        )
    };
    let edge = line(["+-", "-+"], "-".repeat(2 * usize::from(view.last.x - view.first.x) + 1));
    let mut text = format!("{header} {caption}").trim_end().to_owned() + "\n";
    text.extend(top.then_some(edge.as_str()));
    let points: Vec<_> = view.points().collect();
    for row in points.chunk_by(|a, b| a.y == b.y) {
        let row: Vec<_> = row.iter().map(|&point| symbols[point].to_string()).collect();
        text += &line(["| ", " |"], row.join(" "));
    }
    text.extend(bottom.then_some(edge.as_str()));
    text
}
