//! A pattern that is cut from a game.

use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU64;

use anyhow::{Context, anyhow, ensure};

use crate::batch::{Feed, GameId, Inputs};
use crate::cli::args::Common;
use crate::cli::tell;
use crate::cli::values::{self, Region};
use crate::collection::Pattern;
use crate::formats::stream::Loader;
use crate::go::Rectangle;
use crate::judge::Judge;
use crate::record::Record;
use crate::record::diagnostic::{Code, Severity};
use crate::record::replay::Variation;
use crate::report::counted;
use crate::report::terminal::safe;

#[derive(Debug, clap::Args)]
pub(super) struct Like {
    /// Seek a position of this game, in place of a PATTERN
    #[arg(long = "like", id = "like", value_name = "FILE")]
    pub file: Option<PathBuf>,
    /// Take the position after move N of that game [default: its last]
    #[arg(long = "move", value_name = "N", requires = "like")]
    last_move: Option<u32>,
    /// Take only the part between two corners, such as A1:H8
    #[arg(long, value_name = "CORNERS", value_parser = values::region, requires = "like")]
    region: Option<Region>,
    /// Take the Nth game of that file [default: 1]
    #[arg(long, value_name = "N", requires = "like")]
    like_game: Option<NonZeroU64>,
    /// Follow this line of that game
    #[arg(long, value_name = "BRANCHES", requires = "like")]
    like_variation: Option<Variation>,
}

impl Like {
    pub fn pattern(&self, file: &Path, common: &Common) -> anyhow::Result<Pattern> {
        self.cut_from(file, common).with_context(|| format!("--like {}", file.display()))
    }

    fn cut_from(&self, file: &Path, common: &Common) -> anyhow::Result<Pattern> {
        let record = self.record(file, common)?;
        let mut options = common.options();
        (options.variation, options.last_move) = (self.like_variation.clone(), self.last_move);
        let game = Judge::new(options).replay(&record);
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
        let region = match &self.region {
            Some(region) => region.corners(size).map(|(a, b)| Rectangle::spanning(a, b))?,
            None => size.whole(),
        };
        Pattern::from_region(board, region).context("the region is not on the board")
    }

    fn record(&self, file: &Path, common: &Common) -> anyhow::Result<Record> {
        ensure!(!file.is_dir(), "this is a folder; name one game");
        let (inputs, settings) = (&Inputs::resolve(&[file.to_owned()])?, common.settings());
        let (game, bytes_read) = (self.like_game.map(u64::from), &AtomicU64::new(0));
        let mut first = None;
        Feed { inputs, settings, game, shard: None, games_a_chunk: 1, bytes_read }.run(
            &mut |chunk| {
                first = chunk.items.pop().map(|(source, content)| {
                    GameId::load(source, content, &chunk.bytes, &mut Loader::new(settings)).1
                });
                ControlFlow::Break(())
            },
        );
        let loaded = first.with_context(|| format!("there is no game {}", game.unwrap_or(1)))?;
        loaded.map_err(|refusal| {
            let worst = refusal.diagnostics.list().iter().max_by_key(|fault| fault.severity());
            anyhow!("{}", worst.map_or("the game cannot be read", |fault| fault.message()))
        })
    }
}
