//! A run that is handed its entries, with its CSV index and its report.

use super::Error;
use crate::batch::Entry;
use crate::formats::json::answer::HasJson;
use crate::judge::{Options, ask};
use crate::report::{Index, Report};
use crate::run::{Run, Runner};

enum Asking {
    Check(Run<ask::Check>),
    Score(Run<ask::Score>),
}

/// Checks or scores game after game.
pub struct Batch {
    run: Asking,
    index: Index,
    report: Report,
}

impl Batch {
    /// `command` is `check` or `score`.
    pub fn new(command: &str, options: Options) -> Result<Batch, Error> {
        let runner = Runner { lists_moves: true, options, ..Runner::default() };
        let (run, index) = match command {
            "check" => (Asking::Check(runner.start(ask::Check)), Index::new()),
            "score" => (Asking::Score(runner.start(ask::Score)), Index::with_scores()),
            _ => return Err(format!("a batch can check or score, but not {command}").into()),
        };
        Ok(Batch { run, index, report: Report::new() })
    }

    /// The entry's JSON and its line of CSV.
    pub fn add(&mut self, entry: &Entry) -> [String; 2] {
        fn to<Q: HasJson>(
            run: &mut Run<Q>,
            entry: &Entry,
            index: Index,
            report: &mut Report,
        ) -> [String; 2] {
            run.add(entry, |answer| {
                report.add(entry, answer);
                [entry.to_json(answer), index.row(entry, answer)]
            })
            .unwrap_or_default()
        }
        match &mut self.run {
            Asking::Check(run) => to(run, entry, self.index, &mut self.report),
            Asking::Score(run) => to(run, entry, self.index, &mut self.report),
        }
    }

    /// The first line of the CSV.
    pub fn csv_header(&self) -> String {
        self.index.header()
    }

    /// The page of `--report`. `skipped` files were no game records.
    pub fn report(&self, name: &str, skipped: u64) -> String {
        let mut summary = match &self.run {
            Asking::Check(run) => run.summary().clone(),
            Asking::Score(run) => run.summary().clone(),
        };
        summary.skipped.files = skipped;
        self.report.to_html(name, &summary)
    }
}
