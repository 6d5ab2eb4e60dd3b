//! The objects of `kifu stats`, which stand for a row and not for a game.

use serde::Serialize;

use super::FORMAT_VERSION;
use crate::collection::{Standing, StatsRow};

/// One row of a table.
#[derive(Serialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
pub(crate) struct Row<'a, Fields> {
    format_version: u32,
    #[serde(flatten)]
    fields: &'a Fields,
    /// The games that have neither a winner nor a draw.
    undecided: u64,
    /// Black's wins among the games that have a result, from 0 to 1.
    black_share: Option<f64>,
    /// The same for the side that the row takes; null if it takes none.
    win_share: Option<f64>,
}

fn to_json(fields: &impl Serialize, row: &StatsRow) -> String {
    let object = Row {
        format_version: FORMAT_VERSION,
        fields,
        undecided: row.undecided(),
        black_share: row.black_share(),
        win_share: row.win_share(),
    };
    super::formatter::to_string(&object)
}

impl StatsRow {
    /// The object that `kifu stats` writes for this row, on one line.
    pub fn to_json(&self) -> String {
        to_json(self, self)
    }
}

impl Standing {
    /// The object that `kifu stats --cross-table` writes for this player, on one line.
    pub fn to_json(&self) -> String {
        to_json(self, &self.row)
    }
}
