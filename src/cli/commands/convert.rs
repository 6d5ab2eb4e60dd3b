//! `kifu convert`: each record in another format.

use std::path::PathBuf;

use anyhow::ensure;

use crate::cli::args::{Batch, Counting, Format, Line};
use crate::cli::command::{Command, Entry};
use crate::cli::job::{Job, Plan};
use crate::cli::output::{Content, Placement};
use crate::cli::{Verdict, run, warn_if_idle};
use crate::judge::{Judgement, Task};

const FORMATS: &[Format] = &[Format::Json, Format::Jsonl, Format::Sgf, Format::Csv];

/// Write records as JSON, clean SGF or a CSV index
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kifu convert game.gib -o game.sgf
  kifu convert games.7z --main-line --format jsonl
  kifu convert games --format sgf --out-dir clean
  kifu convert big.7z --size 19 --only ok --unique --format sgf")]
pub(super) struct Args {
    /// What to write [default: json, or by the extension of -o]
    #[arg(long, value_parser = Format::parser(FORMATS), conflicts_with = "json")]
    format: Option<Format>,
    /// Leave the tree out of JSON, and the variations out of SGF
    #[arg(long)]
    main_line: bool,
    /// In SGF, mark the territory of finished games, and add the result where there is none
    #[arg(long)]
    mark: bool,
    /// Write one file for each input file, mirroring the folders
    #[arg(long, value_name = "DIR", conflicts_with = "output")]
    out_dir: Option<PathBuf>,
    /// Write one file a game
    #[arg(long, requires = "out_dir")]
    split: bool,
    #[command(flatten)]
    line: Line,
    #[command(flatten)]
    counting: Counting,
    #[command(flatten)]
    batch: Batch,
}

pub(super) fn run(args: Args) -> anyhow::Result<Verdict> {
    let uncounted = (!args.mark).then_some("without --mark");
    let plan = Plan { task: Task::Convert, format: args.format, formats: FORMATS, uncounted };
    let mut job = Job::new(args.batch, plan)?;
    ensure!(
        !args.mark || job.format == Format::Sgf,
        "--mark writes SGF properties, so it needs --format sgf"
    );
    warn_if_idle(args.main_line && job.format == Format::Csv, "--main-line", "on CSV");
    job.options = args.counting.over(job.options, uncounted)?.line_only(args.main_line);
    job.options.variation = args.line.variation;
    job.folder = args.out_dir.map(|path| Placement::Folder { path, one_file_a_game: args.split });
    job.content = match job.format {
        Format::Sgf if args.main_line || job.options.variation.is_some() => Content::OneLineSgf,
        Format::Sgf => Content::CleanSgf,
        Format::Json | Format::Jsonl => Content::Json,
        _ => Content::NoRecord,
    };
    run::batch(job, Convert)
}

#[derive(Clone)]
struct Convert;

impl Command for Convert {
    type Finding = ();

    fn game(&mut self, game: &Judgement<'_>, entry: &mut Entry<'_>) -> anyhow::Result<Option<()>> {
        match entry.job.format {
            Format::Sgf => game.write_sgf(entry.output),
            Format::Csv => entry.index_row(Some(game))?,
            _ => entry.judgement_json(game)?,
        }
        Ok(Some(()))
    }
}
