//! The index: one row a game, safe to open in a spreadsheet.

use super::terminal::safe;
use crate::formats::json::output::Heading;
use crate::go::Color;
use crate::judge::Score;
use crate::record::Record;
use crate::record::diagnostic::Severity;

const GAME_COLUMNS: [&str; 21] = [
    "source",
    "game",
    "status",
    "black",
    "black_rank",
    "white",
    "white_rank",
    "date",
    "event",
    "width",
    "height",
    "rules",
    "komi",
    "handicap",
    "moves",
    "black_captures",
    "white_captures",
    "result",
    "problems",
    "fingerprint",
    "server",
];
const SCORE_COLUMNS: [&str; 13] = [
    "finished",
    "counted",
    "counted_komi",
    "estimate",
    "agrees",
    "likely_cause",
    "dead_from",
    "confidence",
    "lead",
    "lead_low",
    "lead_high",
    "contradicts",
    "komi_assumed",
];

pub(crate) fn line(
    cells: impl IntoIterator<Item = impl AsRef<[u8]>>,
    out: &mut Vec<u8>,
) -> csv::Result<()> {
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .buffer_capacity(512)
        .from_writer(out);
    writer.write_record(cells)?;
    Ok(writer.flush()?)
}

fn columns(scored: bool) -> impl Iterator<Item = &'static str> {
    GAME_COLUMNS.into_iter().chain(SCORE_COLUMNS.into_iter().filter(move |_| scored))
}

pub(crate) fn header(scored: bool) -> csv::Result<Vec<u8>> {
    header_of(columns(scored))
}

/// Without the byte order mark, Excel reads the file in the machine's own encoding.
pub(crate) fn header_of(
    columns: impl IntoIterator<Item = impl AsRef<[u8]>>,
) -> csv::Result<Vec<u8>> {
    let mut out = "\u{feff}".as_bytes().to_vec();
    line(columns, &mut out).map(|()| out)
}

/// An apostrophe keeps a spreadsheet from taking a text for a formula.
pub(crate) fn text(text: Option<&str>) -> String {
    let text = safe(text.unwrap_or_default());
    let is_formula =
        text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) && text != "-";
    if is_formula { format!("'{text}") } else { text.into_owned() }
}

pub(crate) fn plain(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

pub(crate) fn row(
    heading: Heading<'_>,
    score: Option<&Score>,
    scored: bool,
    out: &mut Vec<u8>,
) -> csv::Result<()> {
    let (record, replay) = heading.judgement.map(|game| (game.record(), game.replay())).unzip();
    let info = record.map(Record::info);
    let mut cells =
        vec![text(Some(heading.source)), plain(heading.game), heading.status.name().to_owned()];
    for player in Color::BOTH.map(|color| info.map(|info| &info.players[color])) {
        cells.extend([
            text(player.and_then(|p| p.name.as_deref())),
            text(player.and_then(|p| p.rank.as_deref())),
        ]);
    }
    let mut problems: Vec<_> = heading
        .diagnostics
        .iter()
        .filter(|d| d.severity() > Severity::Note)
        .map(|d| d.code())
        .collect();
    problems.sort_unstable();
    problems.dedup();
    cells.extend([
        text(info.and_then(|info| info.date.as_deref())),
        text(info.and_then(|info| info.event.as_deref())),
        plain(info.map(|info| info.size.width())),
        plain(info.map(|info| info.size.height())),
        plain(info.and_then(|info| info.rules)),
        plain(info.and_then(|info| info.komi)),
        plain(info.and_then(|info| info.handicap)),
        plain(replay.map(|replay| replay.moves().len())),
        plain(replay.map(|replay| replay.captures().black)),
        plain(replay.map(|replay| replay.captures().white)),
        text(info.and_then(|info| Some(info.result.as_ref()?.text.as_str()))),
        problems.join(" "),
        plain(heading.fingerprint()),
        plain(record.and_then(|record| Some(record.server?.name()))),
    ]);
    cells.extend(score.into_iter().flat_map(|score| {
        [
            score.result().is_some().to_string(),
            plain(score.result()),
            score.terms.komi.to_string(),
            plain(score.estimate()),
            plain(score.agrees()),
            plain(score.likely_cause().map(|cause| cause.kind)),
            score.dead_from.name().to_owned(),
            plain(score.confidence),
            plain(score.lead().map(|lead| lead.points)),
            plain(score.lead().map(|lead| lead.low)),
            plain(score.lead().map(|lead| lead.high)),
            plain(score.contradicts()),
            score.komi_is_assumed().to_string(),
        ]
    }));
    cells.resize(columns(scored).count(), String::new());
    line(cells, out)
}
