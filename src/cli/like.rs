//! A pattern that is cut from a game.

use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};

use crate::batch::{Entry, Sources};
use crate::cli::tell;
use crate::collection::Pattern;
use crate::judge::Judge;
use crate::record::diagnostic::{Code, Severity};
use crate::record::replay::Variation;
use crate::report::terminal::safe;
use crate::report::{REGION, Region, counted};
use crate::run::Runner;

#[derive(Debug, clap::Args)]
pub(super) struct Like {
    /// Seek a position of this game, in place of a drawn pattern
    #[arg(long = "like", id = "like", value_name = "FILE")]
    pub file: Option<PathBuf>,
    /// Take the position after move N of that game [default: its last]
    #[arg(long = "move", value_name = "N", requires = "like")]
    last_move: Option<u32>,
    /// Take only the part between two corners, such as A1:H8
    #[arg(long = "region", value_name = "CORNERS", value_parser = |text: &str| REGION.parse(text), requires = "like")]
    like_region: Option<Region>,
    /// Take the Nth game of that file [default: 1]
    #[arg(long, value_name = "N", requires = "like")]
    like_game: Option<NonZeroU64>,
    /// Follow this line of that game
    #[arg(long, value_name = "BRANCHES", requires = "like")]
    like_variation: Option<Variation>,
}

impl Like {
    pub fn pattern(&self, file: &Path, runner: &Runner) -> anyhow::Result<Pattern> {
        self.cut_from(file, runner).with_context(|| format!("--like {}", file.display()))
    }

    fn cut_from(&self, file: &Path, runner: &Runner) -> anyhow::Result<Pattern> {
        let entry = self.entry(file, runner)?;
        let record = entry.record().map_err(|error| anyhow!("{}", error.diagnostic().message()))?;
        let mut options = runner.judge_options();
        (options.variation, options.last_move) = (self.like_variation.clone(), self.last_move);
        let game = Judge::new(options).replay(record);
        for fault in game.diagnostics() {
            ensure!(fault.kind.code != Code::NoSuchLine, "{}", fault.message());
            if fault.severity() == Severity::Error {
                let place = safe(&format!("{}: {}", file.display(), fault.message())).into_owned();
                tell(format!("kifu: warning: the position may be wrong: {place}\n").as_bytes());
            }
        }
        let (board, moves) = (game.replay().board(), game.replay().moves().len());
        let has_move = self.last_move.is_none_or(|last| last as usize <= moves);
        ensure!(has_move, "the line has only {}", counted(moves, "move"));

        let size = board.size();
        let region = self.like_region.as_ref().map_or(Ok(size.whole()), |region| region.on(size));
        let region = region.map_err(anyhow::Error::msg)?;
        Pattern::from_region(board, region).context("the region is not on the board")
    }

    fn entry(&self, file: &Path, runner: &Runner) -> anyhow::Result<Entry> {
        ensure!(!file.is_dir(), "this is a folder; name one game");
        let (game, mut first) = (self.like_game.map(u64::from), None);
        let sources =
            Sources { inputs: Default::default(), game, shard: None, ..runner.sources.clone() };
        Sources { bytes_read: Default::default(), ..sources }.path(file)?.visit(|entry| {
            first = Some(entry);
            ControlFlow::Break(())
        });
        first.with_context(|| format!("there is no game {}", game.unwrap_or(1)))
    }
}
