//! `kifu replay`: the moves of one line, and the board that they lead to.

use crate::cli::args::{Batch, Format};
use crate::cli::command::Command;
use crate::cli::flags::Takes;
use crate::cli::game_output::GameOutput;
use crate::cli::job::{Job, Plan};
use crate::cli::{Verdict, run};
use crate::judge::{Answer, ask};
use crate::report::text::moves;

pub(super) const TAKES: Takes = Takes { own: &["move", "variation"], ..Takes::NOTHING };

/// List the moves with the stones each captured, then the board and the prisoners
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kifu replay game.sgf
  kifu replay game.sgf --variation 2 --move 50 --json")]
pub(super) struct Args {
    /// What to write [default: text, or by the extension of -o]
    #[arg(long, value_parser = Format::parser(Format::REPORTS), conflicts_with = "json")]
    format: Option<Format>,
    #[command(flatten)]
    batch: Batch,
}

pub(super) fn run(args: Args) -> anyhow::Result<Verdict> {
    let plan =
        Plan { format: args.format, formats: Format::REPORTS, uncounted: Plan::NEVER_COUNTED };
    run::batch(Job::new(args.batch, plan)?, ask::Replay, Replay)
}

#[derive(Clone)]
struct Replay;

impl Command<ask::Replay> for Replay {
    type Finding = ();

    fn game(&self, game: &Answer<'_, ask::Replay>, out: &mut GameOutput<'_>) -> anyhow::Result<()> {
        match out.job.format {
            Format::Text => {
                let (title, paint) = (out.entry.title(), out.job.console.paint);
                let (record, replay) = (game.record(), game.replay());
                let forks = moves::forks(record, replay, game.variation());
                out.paragraph(&(moves::full(&title, record, replay, paint) + &forks));
            }
            _ => out.data(game)?,
        }
        Ok(())
    }
}
