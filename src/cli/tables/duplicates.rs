//! Groups of duplicates, as text and as CSV.

use crate::batch::GameId;
use crate::collection::{Duplicate, DuplicateGroup, Likeness, Transcript};
use crate::go::Color;
use crate::record::diagnostic::excerpt;
use crate::report::terminal::{Paint, safe};
use crate::report::{counted, csv};

const GROUP_COLUMNS: [&str; 9] =
    ["group", "kind", "source", "game", "moves", "fullest", "likeness", "parts_at", "conflicts"];

/// The games that were compared.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Collection<'a> {
    pub ids: &'a [GameId],
    pub transcripts: &'a [Transcript],
}

impl Collection<'_> {
    /// A paragraph: the game, its records with the fullest first, and the facts that conflict.
    pub fn text(self, group: &DuplicateGroup, paint: Paint) -> String {
        let info = self.transcripts[group.fullest].info();
        let names = Color::BOTH.map(|color| info.players[color].name.as_deref().map(excerpt));
        let players = names
            .iter()
            .any(Option::is_some)
            .then(|| names.each_ref().map(|name| name.as_deref().unwrap_or("?")).join(" vs "));
        let mut heading =
            vec![format!("{}: {}", group.kind, counted(group.records.len(), "record"))];
        heading.extend(players.into_iter().chain(info.date.as_deref().map(excerpt)));
        let mut lines = vec![paint.bold(&safe(&heading.join(", ")))];

        let (fullest, others): (Vec<&Duplicate>, Vec<_>) =
            group.records.iter().partition(|record| record.index == group.fullest);
        for record in fullest.into_iter().chain(others) {
            let role = if record.index == group.fullest {
                "fullest".to_owned()
            } else {
                record.likeness.to_string()
            };
            let parting = match (record.likeness, record.parts_at) {
                (Likeness::Near, Some(number)) => format!(", parts at move {number}"),
                _ => String::new(),
            };
            let (title, moves) =
                (self.ids[record.index].title(), self.transcripts[record.index].moves());
            lines.push(format!(
                "  {role:<8} {}: {}{parting}",
                safe(&title),
                counted(moves, "move")
            ));
        }
        for conflict in &group.conflicts {
            let values: Vec<_> = conflict.values.iter().map(|value| excerpt(value)).collect();
            lines.push(format!("  conflict {}: {}", conflict.fact, safe(&values.join(" | "))));
        }
        lines.join("\n") + "\n\n"
    }

    /// A row a record.
    pub fn csv_rows(self, number: u64, group: &DuplicateGroup) -> ::csv::Result<Vec<u8>> {
        let conflicts: Vec<_> = group.conflicts.iter().map(|conflict| conflict.fact).collect();
        let mut out = Vec::new();
        for record in &group.records {
            let (id, transcript) = (&self.ids[record.index], &self.transcripts[record.index]);
            let cells = [
                number.to_string(),
                group.kind.to_string(),
                csv::text(Some(&id.source.name)),
                csv::plain(id.number),
                transcript.moves().to_string(),
                (record.index == group.fullest).to_string(),
                record.likeness.to_string(),
                csv::plain(record.parts_at),
                conflicts.join(" "),
            ];
            csv::line(cells.into_iter().chain(super::fact_cells(transcript.info())), &mut out)?;
        }
        Ok(out)
    }
}

pub(crate) fn csv_header() -> ::csv::Result<Vec<u8>> {
    csv::header_of(GROUP_COLUMNS.into_iter().chain(super::FACT_COLUMNS))
}

pub(crate) fn totals(groups: &[DuplicateGroup]) -> String {
    if groups.is_empty() {
        return "no duplicates\n".to_owned();
    }
    let records: usize = groups.iter().map(|group| group.records.len()).sum();
    let kinds =
        [Likeness::Same, Likeness::Shorter, Likeness::Near].into_iter().filter_map(|kind| {
            let count = groups.iter().filter(|group| group.kind == kind).count();
            (count > 0).then(|| format!("{count} {kind}"))
        });
    let kinds = kinds.collect::<Vec<_>>().join(", ");
    format!("{records} records in {}: {kinds}\n", counted(groups.len(), "group"))
}
