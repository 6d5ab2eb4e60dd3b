//! `kifu review`: the lead through each game, and the moves that lost most.

use std::num::NonZeroU64;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::bail;

use crate::cli::args::{Batch, Format, Line};
use crate::cli::command::{Command, Entry};
use crate::cli::job::{Job, Plan};
use crate::cli::katago::KataGoFlags;
use crate::cli::output::{Content, Placement};
use crate::cli::sink::Sink;
use crate::cli::{Verdict, run, tell, values, warn_if_idle};
use crate::go::Points;
use crate::judge::{Judgement, Task};
use crate::report::review::{self, GameLosses, Standings};
use crate::report::terminal::safe;
use crate::report::{PictureOptions, csv};

const FORMATS: &[Format] =
    &[Format::Text, Format::Json, Format::Jsonl, Format::Csv, Format::Sgf, Format::Html];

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
    /// What a move must lose to be called a mistake [default: 3]
    #[arg(long, value_name = "POINTS", value_parser = values::points)]
    min_loss: Option<Points>,
    /// Write one file for each input file, or one page a game, mirroring the folders
    #[arg(long, value_name = "DIR", conflicts_with = "output")]
    out_dir: Option<PathBuf>,
    #[command(flatten)]
    line: Line,
    #[command(flatten)]
    katago: KataGoFlags,
    /// How long KataGo may go without any answer [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    engine_timeout: Option<Duration>,
    #[command(flatten)]
    batch: Batch,
}

pub(super) fn run(args: Args) -> anyhow::Result<Verdict> {
    let plan = Plan { task: Task::Review, format: args.format, formats: FORMATS, uncounted: None };
    let mut job = Job::new(args.batch, plan)?;
    job.options.katago = args.katago.engine(args.engine_timeout)?;
    if job.options.katago.is_none() {
        warn_if_idle(args.engine_timeout.is_some(), "--engine-timeout", "without --katago");
        warn_if_idle(args.min_loss.is_some(), "--min-loss", "without --katago");
    }
    (job.options.variation, job.options.min_loss) = (args.line.variation, args.min_loss);
    let is_page = job.format == Format::Html;
    job.folder = args.out_dir.map(|path| Placement::Folder { path, one_file_a_game: is_page });
    job.games_a_chunk = 1;
    match job.format {
        Format::Csv => job.csv_header = csv::header_of(review::COLUMNS)?,
        Format::Sgf => job.content = Content::ReviewedSgf,
        Format::Html if job.folder.is_none() => job.limit = Some(NonZeroU64::MIN),
        _ => {}
    }
    job.is_index = job.format != Format::Csv;
    let pages_refused = AtomicBool::new(false);
    let review = Review { standings: Standings::default(), pages_refused: &pages_refused };
    let verdict = run::batch(job, review)?;
    Ok(if pages_refused.into_inner() { Verdict::Failed } else { verdict })
}

#[derive(Clone)]
struct Review<'a> {
    standings: Standings,
    pages_refused: &'a AtomicBool,
}

impl Review<'_> {
    fn page(&self, game: &Judgement<'_>, entry: &mut Entry<'_>) -> anyhow::Result<()> {
        let title = entry.id.title();
        match game.to_html(&PictureOptions::new()) {
            Ok(page) => entry.output.extend(page.bytes()),
            Err(error) if entry.job.folder.is_some() => {
                self.pages_refused.store(true, Ordering::Relaxed);
                entry
                    .remarks
                    .extend(format!("kifu: {} gets no page: {error}\n", safe(&title)).bytes());
            }
            Err(error) => bail!("{title} gets no page: {error}"),
        }
        if entry.job.folder.is_none() && !entry.is_single() {
            let remark = format!(
                "a page holds one game, so only {title} is reviewed; --out-dir writes a page for each"
            );
            entry.remarks.extend(format!("kifu: {}\n", safe(&remark)).bytes());
        }
        Ok(())
    }
}

impl Command for Review<'_> {
    type Finding = GameLosses;

    fn game(
        &mut self,
        game: &Judgement<'_>,
        entry: &mut Entry<'_>,
    ) -> anyhow::Result<Option<GameLosses>> {
        let Some(review) = game.review() else { return Ok(None) };
        entry.file.has_failed_review = review.positions().is_empty();
        let (job, title, record) = (entry.job, entry.id.title(), game.record());
        match job.format {
            Format::Text if entry.is_in_full() => {
                entry.paragraph(&review::full(&title, record, review, job.console.paint));
            }
            Format::Text => entry.text(&review::short(&title, review)),
            Format::Csv => {
                let place = (entry.heading.source, entry.heading.game);
                review::rows(place, (record, game.replay()), review, entry.output)?;
            }
            Format::Sgf => game.write_sgf(entry.output),
            Format::Html => self.page(game, entry)?,
            _ => entry.judgement_json(game)?,
        }
        Ok(Some(GameLosses::of(record, review)))
    }

    fn gather(&mut self, losses: GameLosses) -> anyhow::Result<()> {
        self.standings.add(losses);
        Ok(())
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
