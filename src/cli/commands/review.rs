//! `kifu review`: the lead through each game, and the moves that lost most.

use std::num::NonZeroU64;
use std::path::PathBuf;

use anyhow::bail;

use crate::cli::args::{Batch, Format};
use crate::cli::command::Command;
use crate::cli::flags::Takes;
use crate::cli::game_output::GameOutput;
use crate::cli::job::{Job, Plan};
use crate::cli::output::{Content, Placement};
use crate::cli::sink::Sink;
use crate::cli::{Verdict, run, tell};
use crate::judge::{Answer, ask};
use crate::option::Topic;
use crate::report::text::review::{self, GameLosses, Standings};
use crate::report::{PictureOptions, csv};

const FORMATS: &[Format] =
    &[Format::Text, Format::Json, Format::Jsonl, Format::Csv, Format::Sgf, Format::Html];

pub(super) const TAKES: Takes =
    Takes { own: &["min_loss", "variation"], own_topics: &[Topic::KataGo], topics: &[] };

/// Follow the lead through a game, and name the moves that lost most
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kifu review game.sgf
  kifu review game.sgf --katago network.bin.gz -o reviewed.sgf
  kifu review game.sgf --katago network.bin.gz --visits 500 -o game.html
  kifu review games --katago network.bin.gz --format sgf --out-dir reviewed")]
pub(super) struct Args {
    /// What to write [default: text, or by the extension of -o]
    #[arg(long, value_parser = Format::parser(FORMATS), conflicts_with = "json")]
    format: Option<Format>,
    /// Write one file for each input file, or one page a game, mirroring the folders
    #[arg(long, value_name = "DIR", conflicts_with = "output")]
    out_dir: Option<PathBuf>,
    #[command(flatten)]
    batch: Batch,
}

pub(super) fn run(args: Args) -> anyhow::Result<Verdict> {
    let plan = Plan { format: args.format, formats: FORMATS, uncounted: None };
    let mut job = Job::new(args.batch, plan)?;
    let is_page = job.format == Format::Html;
    job.folder = args.out_dir.map(|path| Placement::Folder { path, one_file_a_game: is_page });
    match job.format {
        Format::Csv => job.csv_header = csv::header_of(review::COLUMNS)?,
        Format::Sgf => job.content = Content::ReviewedSgf,
        Format::Html if job.folder.is_none() => job.runner.limit = Some(NonZeroU64::MIN),
        _ => {}
    }
    job.is_index = job.format != Format::Csv;
    run::batch(job, ask::Review, Review { standings: Standings::default() })
}

#[derive(Clone)]
struct Review {
    standings: Standings,
}

impl Review {
    fn page(&self, game: &Answer<'_, ask::Review>, out: &mut GameOutput<'_>) -> anyhow::Result<()> {
        let title = out.entry.title();
        match game.to_html(&PictureOptions::new()) {
            Ok(page) => out.bytes.extend(page.bytes()),
            Err(error) if out.job.folder.is_some() => {
                out.has_failed = true;
                out.remark(&format!("kifu: {title} gets no page: {error}"));
            }
            Err(error) => bail!("{title} gets no page: {error}"),
        }
        if out.job.folder.is_none() && !out.is_single() {
            let remark = format!(
                "a page holds one game, so only {title} is reviewed; --out-dir writes a page for each"
            );
            out.remark(&format!("kifu: {remark}"));
        }
        Ok(())
    }
}

impl Command<ask::Review> for Review {
    type Finding = GameLosses;

    fn game(
        &self,
        game: &Answer<'_, ask::Review>,
        out: &mut GameOutput<'_>,
    ) -> anyhow::Result<GameLosses> {
        let review = game.found();
        out.file.has_failed_review = review.positions().is_empty();
        let (job, title, record) = (out.job, out.entry.title(), game.record());
        match job.format {
            Format::Text if out.is_in_full() => {
                out.paragraph(&review::full(&title, record, review, job.console.paint));
            }
            Format::Text => out.text(&review::short(&title, review)),
            Format::Csv => {
                let place = (out.heading.source, out.heading.game);
                review::rows(place, (record, game.replay()), review, out.bytes)?;
            }
            Format::Sgf => game.any().write_sgf(out.bytes),
            Format::Html => self.page(game, out)?,
            _ => out.data(game)?,
        }
        Ok(GameLosses::of(record, review))
    }

    fn gather(&mut self, losses: GameLosses) {
        self.standings.add(losses);
    }

    fn finish(self, job: &Job, sink: &mut Sink<'_>) -> anyhow::Result<()> {
        let is_output = job.format == Format::Text && job.folder.is_none();
        let paint = if is_output { job.console.paint } else { job.console.error_paint };
        match self.standings.text(paint).filter(|_| self.standings.games > 1) {
            Some(table) if is_output => sink.push(format!("\n{table}").as_bytes())?,
            Some(table) if !job.console.quiet => tell(table.as_bytes()),
            _ => {}
        }
        Ok(())
    }
}
