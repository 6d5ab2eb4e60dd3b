//! The matches of a pattern, and what was played after them, as text and as CSV.

use std::borrow::Cow;
use std::fmt::Write;

use super::{Cell, Table};
use crate::collection::{Continuation, Continuations, Match, Outcomes};
use crate::formats::json::output::Heading;
use crate::go::Color;
use crate::judge::Judgement;
use crate::report::terminal::{Paint, safe};
use crate::report::text::moves;
use crate::report::{counted, csv};

const MATCH_COLUMNS: [&str; 9] = [
    "source",
    "game",
    "move",
    "region",
    "colors_swapped",
    "next_number",
    "next_color",
    "next_point",
    "variation",
];

/// One word for a shell, whatever it holds.
fn quoted(text: &str) -> Cow<'_, str> {
    let is_plain = |one: char| one.is_alphanumeric() || "/._-+,:@".contains(one);
    match text.chars().all(is_plain) {
        true => Cow::Borrowed(text),
        false => Cow::Owned(format!("'{}'", safe(text).replace('\'', r"'\''"))),
    }
}

/// A line a match: the arguments that make `show` draw it, and then a comment.
///
/// The record's own words are quoted even there, since not every shell knows comments.
pub(crate) fn lines(
    source: &str,
    number: Option<u64>,
    game: &Judgement<'_>,
    matches: &[Match],
) -> String {
    let folder = if source.starts_with('-') && source != "-" { "./" } else { "" };
    let number = number.map(|number| format!(" --game {number}")).unwrap_or_default();
    let (start, size) = (format!("{folder}{}{number}", quoted(source)), game.info().size);
    let headline = moves::headline(game.record());
    let headline = headline.as_deref().map(quoted);
    let mut text = String::new();
    for found in matches {
        text.push_str(&start);
        // Writing to a string cannot fail.
        if let Some(line) = found.line_in(game) {
            let _ = write!(text, " --variation {line}");
        }
        let region = size.region_name(found.region).unwrap_or_default();
        let _ = write!(text, " --move {} --region {region}  # ", found.move_number);
        let _ = match found.next {
            Some(next) => write!(
                text,
                "then {} {} at move {}",
                next.color,
                size.label(next.point),
                next.number
            ),
            None => write!(text, "no later move there"),
        };
        text.extend(found.colors_swapped.then_some(", colours swapped"));
        text.extend(headline.iter().flat_map(|headline| [", ", headline]));
        text.push('\n');
    }
    text
}

pub(crate) fn totals(tally: &Continuations, games: u64) -> String {
    match tally.matches() {
        0 => "no game holds the pattern\n".to_owned(),
        1 => "1 match in 1 game\n".to_owned(),
        matches => format!("{matches} matches in {}\n", counted(games, "game")),
    }
}

/// The pattern with letters, and how often each was played and won.
pub(crate) fn closing(tally: &Continuations, games: u64, paint: Paint) -> String {
    let (lettered, rest): (Vec<_>, Vec<_>) =
        tally.moves().into_iter().partition(|one| one.letter.is_some());
    let row = |name: &str, color: Color, at_once: Outcomes, later: Outcomes| {
        let names = [name.to_owned(), color.to_string()].map(Cell::Text);
        (at_once.times + later.times > 0).then(|| [names, cells(at_once), cells(later)].concat())
    };
    let of_letter =
        |one: &Continuation| row(&String::from_iter(one.letter), one.color, one.at_once, one.later);
    let mut rows: Vec<_> = lettered.iter().filter_map(of_letter).collect();
    rows.extend(Color::BOTH.into_iter().filter_map(|color| {
        let own = || rest.iter().filter(move |one| one.color == color);
        row("others", color, own().map(|one| one.at_once).sum(), own().map(|one| one.later).sum())
    }));
    rows.extend(Color::BOTH.into_iter().filter_map(|color| {
        row("elsewhere", color, tally.elsewhere()[color], Outcomes::default())
    }));

    let drawing = tally.drawing();
    let mut text = format!("\n{}\n{drawing}\n", totals(tally, games));
    if !rows.is_empty() {
        let headings = ["next", "by", "at once", "won", "later", "won"].map(str::to_owned).to_vec();
        text = text + "\n" + &Table { headings, rows }.text(paint);
    }
    for first in lettered.chunk_by(|a, b| a.letter == b.letter).map(|moves| moves[0]) {
        if let Some(letter) = first.letter.filter(|&letter| !drawing.contains(letter)) {
            let (row, column) = (first.point.y + 1, first.point.x + 1);
            text += &format!(
                "{letter} is where the stone in row {row}, column {column} was captured\n"
            );
        }
    }
    text
}

/// How often, and the share of wins among the games that have a winner.
fn cells(Outcomes { times, wins, losses }: Outcomes) -> [Cell; 2] {
    let share = match wins + losses {
        _ if times == 0 => return [Cell::number(""), Cell::number("")],
        0 => "-".to_owned(),
        decided => format!("{:.0}%", 100.0 * wins as f64 / decided as f64),
    };
    [Cell::number(times), Cell::Number(share)]
}

pub(crate) fn csv_header() -> ::csv::Result<Vec<u8>> {
    csv::header_of(MATCH_COLUMNS.into_iter().chain(super::FACT_COLUMNS))
}

pub(crate) fn csv_rows(
    heading: Heading<'_>,
    game: &Judgement<'_>,
    matches: &[Match],
    out: &mut Vec<u8>,
) -> ::csv::Result<()> {
    let (size, facts) = (game.info().size, super::fact_cells(game.info()));
    matches.iter().try_for_each(|found| {
        let cells = [
            csv::text(Some(heading.source)),
            csv::plain(heading.game),
            found.move_number.to_string(),
            csv::plain(size.region_name(found.region)),
            found.colors_swapped.to_string(),
            csv::plain(found.next.map(|next| next.number)),
            csv::plain(found.next.map(|next| next.color.letter())),
            csv::plain(found.next.map(|next| size.label(next.point))),
            csv::plain(found.line_in(game)),
        ];
        csv::line(cells.iter().chain(&facts), out)
    })
}
