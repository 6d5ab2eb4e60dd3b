//! The exit status of a run that came to its end, and the reason for a failing one.

use super::tell;
use crate::judge::Status;
use crate::record::diagnostic::Severity;
use crate::report::counted;
use crate::run::{Agreement, Summary};

/// Whether the games were all that the user asked them to be. Whoever gives `Failed` has said why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Passed,
    Failed,
}

impl Verdict {
    /// Fails, and says why. `game` is what `--game` asked for.
    pub fn no_game(game: Option<u64>, skipped_json_files: u64) -> Verdict {
        let why = match skipped_json_files {
            0 => {
                game.map(|game| format!(": --game counts within each file, and none holds {game}"))
            }
            files => {
                Some(format!(": --include-json reads the {}", counted(files, "skipped JSON file")))
            }
        };
        tell(format!("kifu: no game was found{}\n", why.unwrap_or_default()).as_bytes());
        Verdict::Failed
    }

    /// The verdict on a batch. It names the reason for a failure unless the closing summary does.
    pub fn of(summary: &Summary, strict: bool, summary_is_hidden: bool) -> Verdict {
        let with_codes = |status, what: &str, severity| {
            let kinds =
                summary.diagnostics().into_iter().filter(|(kind, _)| kind.severity == severity);
            let codes: Vec<_> = kinds.map(|(kind, _)| kind.code.name()).collect();
            (status > 0)
                .then(|| format!("{} {what} ({})", counted(status, "game"), codes.join(", ")))
        };
        let broken = summary.with_status(Status::Error) + summary.with_status(Status::Unreadable);
        let errors = with_codes(broken, "with errors", Severity::Error);
        let warned = summary.with_status(Status::Warning);
        let differing = summary.with_agreement(Agreement::Differs);
        let doubts = [
            with_codes(warned, "with warnings", Severity::Warning),
            (differing > 0).then(|| {
                format!("{} whose count differs from the record", counted(differing, "game"))
            }),
        ];
        let doubts: Vec<_> = doubts.into_iter().flatten().filter(|_| strict).collect();
        if let Some(errors) = errors.as_ref().filter(|_| summary_is_hidden) {
            tell(format!("kifu: {errors}\n").as_bytes());
        }
        if !doubts.is_empty() {
            tell(format!("kifu: --strict fails on {}\n", doubts.join(" and ")).as_bytes());
        }
        if errors.is_some() || !doubts.is_empty() { Verdict::Failed } else { Verdict::Passed }
    }
}
