//! What a batch came to.

#[cfg(feature = "cli")]
use std::collections::BTreeMap;
#[cfg(feature = "cli")]
use std::time::Duration;

#[cfg(feature = "cli")]
use serde::Serialize;

use super::counted;
#[cfg(feature = "cli")]
use super::terminal::Paint;
#[cfg(feature = "cli")]
use crate::formats::json::FORMAT_VERSION;
use crate::judge::{Score, Status};
use crate::record::diagnostic::Kind;
#[cfg(feature = "cli")]
use crate::record::diagnostic::{Code, Severity};

/// How a count stands to the recorded result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Agreement {
    Agrees,
    Differs,
    Unfinished,
    /// Counted, with no recorded count to compare it with.
    Uncompared,
}

impl Agreement {
    pub fn of(score: &Score) -> Agreement {
        match (score.result(), score.agrees()) {
            (None, _) => Agreement::Unfinished,
            (_, Some(true)) => Agreement::Agrees,
            _ if score.disagrees() => Agreement::Differs,
            _ => Agreement::Uncompared,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Summary {
    statuses: [u64; 4],
    diagnostics: Vec<(Kind, u64)>,
    agreements: [u64; 4],
    pub other_files: u64,
    pub filtered: u64,
    pub repeated: u64,
}

/// The file that `--summary` writes.
#[cfg(feature = "cli")]
#[derive(Serialize, schemars::JsonSchema)]
pub(crate) struct SummaryFile {
    format_version: u32,
    /// The games that were selected, with the inputs that were unreadable.
    games: u64,
    /// Games by status.
    status: BTreeMap<&'static str, u64>,
    /// Diagnostics by code, with those past a game's cap.
    diagnostics: BTreeMap<&'static str, u64>,
    /// From `score`: how many games `agree`, `differ`, are `unfinished`, or are `uncompared`.
    scores: Option<BTreeMap<&'static str, u64>>,
    /// Files in folders and archives that are no game records.
    skipped_files: u64,
    /// Games that a filter left out.
    filtered: u64,
    /// Games that `--unique` left out.
    duplicates: u64,
}

impl Summary {
    pub fn add(&mut self, status: Status, counts: &[(Kind, u64)], agreement: Option<Agreement>) {
        self.statuses[status as usize] += 1;
        agreement.into_iter().for_each(|agreement| self.agreements[agreement as usize] += 1);
        for &(kind, count) in counts {
            match self.diagnostics.iter_mut().find(|(known, _)| *known == kind) {
                Some((_, total)) => *total += count,
                None => self.diagnostics.push((kind, count)),
            }
        }
    }

    pub fn games(&self) -> u64 {
        self.statuses.iter().sum()
    }

    pub fn with_status(&self, status: Status) -> u64 {
        self.statuses[status as usize]
    }

    #[cfg(feature = "cli")]
    pub fn with_agreement(&self, agreement: Agreement) -> u64 {
        self.agreements[agreement as usize]
    }

    /// The worst first, then the most frequent.
    pub fn diagnostics(&self) -> Vec<(Kind, u64)> {
        let mut sorted = self.diagnostics.clone();
        sorted.sort_by_key(|&(kind, count)| (std::cmp::Reverse((kind.severity, count)), kind.code));
        sorted
    }

    pub(super) fn scores(&self) -> Option<[(&'static str, u64); 4]> {
        let [agree, differ, unfinished, uncompared] = self.agreements;
        let all = [
            ("agree", agree),
            ("differ", differ),
            ("unfinished", unfinished),
            ("uncompared", uncompared),
        ];
        (self.agreements != [0; 4]).then_some(all)
    }

    #[cfg(feature = "cli")]
    pub fn file(&self) -> SummaryFile {
        let mut diagnostics = BTreeMap::new();
        self.diagnostics
            .iter()
            .for_each(|(kind, count)| *diagnostics.entry(kind.code.name()).or_default() += count);
        SummaryFile {
            format_version: FORMAT_VERSION,
            games: self.games(),
            status: Status::ALL.map(|status| (status.name(), self.with_status(status))).into(),
            diagnostics,
            scores: self.scores().map(Into::into),
            skipped_files: self.other_files,
            filtered: self.filtered,
            duplicates: self.repeated,
        }
    }

    /// The games and files that the run did not judge, if any.
    pub(super) fn left_out(&self) -> Option<String> {
        let parts = [
            (self.filtered, counted(self.filtered, "game") + " by the filters"),
            (self.repeated, counted(self.repeated, "repeated game")),
            (self.other_files, counted(self.other_files, "other file")),
        ];
        let parts: Vec<_> =
            parts.into_iter().filter(|&(count, _)| count > 0).map(|(_, text)| text).collect();
        (!parts.is_empty()).then(|| format!("left out: {}", parts.join(", ")))
    }

    /// A wrong guess garbles names with no other sign, so a run that has guessed says so.
    #[cfg(feature = "cli")]
    fn guesses(&self) -> Option<String> {
        let (_, games) =
            self.diagnostics.iter().find(|(kind, _)| kind.code == Code::EncodingGuessed)?;
        let games = counted(*games, "game");
        Some(format!(
            "the character set of {games} is a guess; if names look wrong, give --encoding"
        ))
    }

    #[cfg(feature = "cli")]
    pub fn text(&self, elapsed: Duration, after_notes: &str, paint: Paint) -> String {
        let statuses = Status::ALL
            .into_iter()
            .filter(|&status| status == Status::Ok || self.with_status(status) > 0);
        let statuses: Vec<_> = statuses
            .map(|status| format!("{} {}", self.with_status(status), status.name()))
            .collect();
        let mut lines = vec![paint.bold(&format!(
            "{} in {:.2} s: {}",
            counted(self.games(), "game"),
            elapsed.as_secs_f64(),
            statuses.join(", ")
        ))];
        if let Some([agree, differ, unfinished, uncompared]) =
            self.scores().map(|scores| scores.map(|(_, count)| count))
        {
            lines.push(format!("  counts: {agree} agree, {differ} differ, {unfinished} unfinished, {uncompared} with no recorded count"));
        }
        let diagnostics = self.diagnostics();
        for group in diagnostics.chunk_by(|a, b| a.0.severity == b.0.severity) {
            let severity = group[0].0.severity;
            let codes: Vec<_> =
                group.iter().map(|(kind, count)| format!("{count} {}", kind.code.name())).collect();
            let hint = if severity == Severity::Note { after_notes } else { "" };
            lines.push(format!(
                "  {}: {}{hint}",
                paint.severity(severity, &format!("{severity}s")),
                codes.join(", ")
            ));
        }
        lines.extend(
            self.guesses().into_iter().chain(self.left_out()).map(|text| format!("  {text}")),
        );
        lines.join("\n") + "\n"
    }
}
