//! Tables whose columns line up in a terminal, also with Asian names, and the same as CSV.

pub(crate) mod duplicates;
pub(crate) mod matches;
pub(crate) mod stats;

use unicode_width::UnicodeWidthStr;

use crate::go::Color;
use crate::record::Info;
use crate::report::csv;
use crate::report::terminal::{Paint, safe};

/// One long name must not widen every row. A wider cell pushes its own row out of line.
const WIDEST_COLUMN: usize = 48;

#[derive(Clone, Debug)]
pub(crate) enum Cell {
    /// Stands at the left. It may come from a record.
    Text(String),
    /// Stands at the right.
    Number(String),
}

impl Cell {
    pub fn number(value: impl ToString) -> Cell {
        Cell::Number(value.to_string())
    }
}

/// Every row has a cell for each heading.
#[derive(Clone, Debug, Default)]
pub(crate) struct Table {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

impl Table {
    pub fn text(&self, paint: Paint) -> String {
        let aligned_as_its_column = |(column, heading): (usize, &String)| match self.rows.first() {
            Some(row) if matches!(row[column], Cell::Number(_)) => Cell::Number(heading.clone()),
            _ => Cell::Text(heading.clone()),
        };
        let headings: Vec<_> =
            self.headings.iter().enumerate().map(aligned_as_its_column).collect();
        let mut widths = vec![0; headings.len()];
        for row in self.rows.iter().chain([&headings]) {
            for (width, Cell::Text(text) | Cell::Number(text)) in widths.iter_mut().zip(row) {
                *width = safe(text).width().min(WIDEST_COLUMN).max(*width);
            }
        }
        let line = |row: &[Cell]| {
            let cells = row.iter().zip(&widths).map(|(cell, &width)| {
                let (Cell::Text(text) | Cell::Number(text)) = cell;
                let text = safe(text);
                let padding = " ".repeat(width.saturating_sub(text.width()));
                if matches!(cell, Cell::Text(_)) {
                    [&*text, &padding].concat()
                } else {
                    padding + &text
                }
            });
            cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
        };
        let rows = self.rows.iter().map(|row| line(row));
        [paint.bold(&line(&headings))].into_iter().chain(rows).map(|line| line + "\n").collect()
    }

    pub fn csv(&self) -> ::csv::Result<Vec<u8>> {
        let mut out = csv::header_of(&self.headings)?;
        for row in &self.rows {
            let cells = row.iter().map(|cell| match cell {
                Cell::Text(text) => csv::text(Some(text)),
                Cell::Number(number) => number.clone(),
            });
            csv::line(cells, &mut out)?;
        }
        Ok(out)
    }
}

/// What says which game it is, in rows that are no index.
const FACT_COLUMNS: [&str; 5] = ["black", "white", "date", "event", "result"];

/// The cells under [`FACT_COLUMNS`].
fn fact_cells(info: &Info) -> [String; 5] {
    let [black, white] = Color::BOTH.map(|color| info.players[color].name.as_deref());
    let result = info.result.as_ref().map(|result| result.text.as_str());
    [black, white, info.date.as_deref(), info.event.as_deref(), result].map(csv::text)
}
