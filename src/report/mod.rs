//! Text, CSV, diagrams and pages. Knows nothing of flags.

pub(crate) mod count;
#[cfg(feature = "archives")]
pub(crate) mod csv;
#[cfg(feature = "cli")]
pub(crate) mod diagram;
#[cfg(feature = "cli")]
pub(crate) mod explain;
pub(crate) mod figure;
#[cfg(feature = "cli")]
pub(crate) mod github;
pub(crate) mod graph;
pub(crate) mod html;
#[cfg(feature = "images")]
mod images;
#[cfg(feature = "archives")]
mod index;
#[cfg(feature = "cli")]
mod lead_chart;
mod markup;
#[cfg(feature = "cli")]
pub(crate) mod messages;
#[cfg(feature = "cli")]
pub(crate) mod moves;
mod picture;
mod playback;
#[cfg(feature = "cli")]
pub(crate) mod review;
#[cfg(feature = "archives")]
pub(crate) mod summary;
mod svg;
pub(crate) mod terminal;
mod title;

#[cfg(feature = "archives")]
pub use html::overview::Report;
#[cfg(feature = "cli")]
pub(crate) use html::overview::ReportItem;
#[cfg(feature = "images")]
pub use images::Image;
#[cfg(feature = "archives")]
pub use index::Index;
#[cfg(feature = "archives")]
pub(crate) use picture::PictureRequest;
pub use picture::{PictureError, PictureOptions};
#[cfg(feature = "cli")]
pub(crate) use picture::{REGION, Region};
pub use svg::Theme;

#[cfg(feature = "archives")]
use crate::go::Color;
#[cfg(feature = "archives")]
use crate::record::Record;

/// `1 game`, `2 games`.
pub(crate) fn counted(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `Ada 3d (Black) vs Ben (White)`, or nothing if the record names nobody.
#[cfg(feature = "archives")]
fn players(record: &Record) -> Option<String> {
    let players = &record.info.players;
    let side = |color| {
        let words = [&players[color].name, &players[color].rank].into_iter().flatten();
        let known: Vec<_> = words.map(|word| crate::record::diagnostic::excerpt(word)).collect();
        if known.is_empty() { format!("{color}") } else { format!("{} ({color})", known.join(" ")) }
    };
    (players.black.name.is_some() || players.white.name.is_some())
        .then(|| Color::BOTH.map(side).join(" vs "))
}
