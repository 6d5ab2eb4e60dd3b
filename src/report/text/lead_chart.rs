//! The lead through a game, drawn in characters. Black's side is up.

use crate::judge::{Assessment, Review};
use crate::report::terminal::Paint;

/// With its labels, the chart fits 80 columns.
const MOST_COLUMNS: usize = 70;
const ROWS_A_SIDE: i32 = 5;
const LABEL_WIDTH: usize = 6;
const COLUMNS_A_TICK: usize = 10;
const MISTAKE_STYLE: &str = "1;31";

/// A run of moves, in rows from the even line.
#[derive(Clone, Copy)]
struct Column {
    lead: i32,
    range: Option<(i32, i32)>,
}

impl Column {
    fn cell(self, row: i32) -> char {
        let is_within = |one: i32, other: i32| (one.min(other)..=one.max(other)).contains(&row);
        match self.range {
            _ if row == self.lead => '•',
            _ if row == 0 => '─',
            Some((low, high)) if is_within(low, high) => '░',
            None if is_within(0, self.lead) => '│',
            _ => ' ',
        }
    }

    fn extremes(self) -> [i32; 3] {
        let (low, high) = self.range.unwrap_or_default();
        [self.lead, low, high]
    }
}

/// The least of 1, 2, 5, 10, 20 and so on that is enough.
fn round_step(is_enough: impl Fn(u32) -> bool) -> u32 {
    let mut steps = (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u32.pow(power)));
    steps.find(|&step| is_enough(step)).unwrap_or(u32::MAX)
}

/// `None` if no position has a lead.
pub(in crate::report) fn draw(review: &Review, paint: Paint) -> Option<String> {
    let positions = review.positions();
    let most =
        positions.iter().filter_map(|position| position.lead).map(f64::abs).reduce(f64::max)?;
    let widest = positions
        .iter()
        .filter_map(|position| position.range)
        .map(|(low, high)| (high - low) / 2.0);
    let most = widest.fold(most, f64::max);
    let points_a_row = round_step(|step| f64::from(step) * (f64::from(ROWS_A_SIDE) + 0.5) > most);
    let moves_a_column = positions.len().div_ceil(MOST_COLUMNS);
    let row_of = |lead: f64| {
        ((lead / f64::from(points_a_row)).round() as i32).clamp(-ROWS_A_SIDE, ROWS_A_SIDE)
    };
    let column = |run: &[Assessment]| {
        let last = run.last()?;
        let range = last.range.map(|(low, high)| (row_of(low), row_of(high)));
        Some(Column { lead: row_of(last.lead?), range })
    };
    let columns: Vec<_> = positions.chunks(moves_a_column).map(column).collect();
    let used = columns.iter().flatten().flat_map(|column| column.extremes());
    let (bottom, top) = used.fold((-1, 1), |(bottom, top), row| (row.min(bottom), row.max(top)));
    let line = |row: i32| {
        let label = match row.unsigned_abs() * points_a_row {
            0 => "0".to_owned(),
            points => format!("{}+{points}", if row > 0 { 'B' } else { 'W' }),
        };
        let cells: String =
            columns.iter().map(|column| column.map_or(' ', |column| column.cell(row))).collect();
        format!("{label:>LABEL_WIDTH$} ┤{cells}").trim_end().to_owned()
    };
    let mut lines: Vec<_> = (bottom..=top).rev().map(line).collect();
    lines.extend(mistake_marks(review, moves_a_column, paint));
    let tick = |column: usize| format!("{:<COLUMNS_A_TICK$}", column * moves_a_column);
    let ticks: String = (0..columns.len()).step_by(COLUMNS_A_TICK).map(tick).collect();
    lines.push(format!("{:>LABEL_WIDTH$}  {}", "move", ticks.trim_end()));
    Some(lines.join("\n"))
}

/// The letter of the player who made the worst mistake in each column.
fn mistake_marks(review: &Review, moves_a_column: usize, paint: Paint) -> Option<String> {
    let mut marks =
        vec![(0.0, " "); review.mistakes().last()?.number as usize / moves_a_column + 1];
    for mistake in review.mistakes() {
        let mark = &mut marks[mistake.number as usize / moves_a_column];
        if mistake.loss > mark.0 {
            *mark = (mistake.loss, mistake.color.letter());
        }
    }
    let letters: String = marks.into_iter().map(|(_, letter)| letter).collect();
    Some(format!("{:>LABEL_WIDTH$}  {}", "errs", paint.with(MISTAKE_STYLE, &letters)))
}
