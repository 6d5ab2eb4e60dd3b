//! `kifu duplicates`: the records of one game, grouped.

use std::collections::{HashMap, HashSet};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use crate::batch::GameId;
use crate::cli::args::{Batch, Format};
use crate::cli::command::Command;
use crate::cli::flags::Takes;
use crate::cli::game_output::GameOutput;
use crate::cli::job::{Job, Plan};
use crate::cli::sink::Sink;
use crate::cli::tables::duplicates::{self as table, Collection};
use crate::cli::{Verdict, run, tell};
use crate::collection::{DuplicateGroup, Transcript, duplicates};
use crate::formats::json::collection::Group;
use crate::judge::{Answer, ask};
use crate::report::counted;

pub(super) const TAKES: Takes = Takes { own: &["variation"], ..Takes::NOTHING };

/// Group the records of one game: turned, shorter, or with a few moves changed
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kifu duplicates games
  kifu duplicates mine downloaded.zip -o duplicates.csv
  kifu duplicates games --limit 20                        # the first 20 groups")]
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
    let mut job = Job::new(args.batch, plan)?;
    job.is_index = false;
    if job.runner.sources.shard.is_some() {
        tell(b"kifu: warning: with --shard, records in different parts are not compared\n");
    }
    // What this command lists is groups, and any game may belong to the first.
    let limit = job.runner.limit.take();
    run::batch(job, ask::Replay, Duplicates { ids: Vec::new(), transcripts: Vec::new(), limit })
}

#[derive(Clone)]
struct Duplicates {
    ids: Vec<GameId>,
    transcripts: Vec<Transcript>,
    limit: Option<NonZeroU64>,
}

impl Duplicates {
    /// A record that two paths lead to is not its own duplicate: whoever deleted one of those
    /// copies would have none left.
    fn groups(&mut self) -> Vec<DuplicateGroup> {
        let groups = duplicates(&self.transcripts);
        let (mut first_at, mut read_again) = (HashMap::new(), HashSet::new());
        for index in groups.iter().flat_map(|group| &group.records).map(|record| record.index) {
            let Some(path) = real_path(&self.ids[index]) else { continue };
            let first = *first_at.entry((path, self.ids[index].number)).or_insert(index);
            // An archive can hold different files under one name.
            if first != index && self.transcripts[first] == self.transcripts[index] {
                read_again.insert(index);
            }
        }
        if read_again.is_empty() {
            return groups;
        }
        let games = counted(read_again.len(), "game");
        tell(
            format!("kifu: warning: left out {games} that a second path or a link led to again\n")
                .as_bytes(),
        );
        let all = self.ids.drain(..).zip(self.transcripts.drain(..)).enumerate();
        let kept = all.filter(|(index, _)| !read_again.contains(index)).map(|(_, game)| game);
        (self.ids, self.transcripts) = kept.unzip();
        duplicates(&self.transcripts)
    }
}

/// The path of a game's file with no link in it. It may go on into an archive.
fn real_path(id: &GameId) -> Option<PathBuf> {
    let path = id.source.file.as_deref().unwrap_or(Path::new(&id.source.name));
    let real = |start: &Path| Some(start.canonicalize().ok()?.join(path.strip_prefix(start).ok()?));
    path.ancestors().find_map(real)
}

impl Command<ask::Replay> for Duplicates {
    type Finding = (GameId, Transcript);

    fn game(
        &self,
        game: &Answer<'_, ask::Replay>,
        out: &mut GameOutput<'_>,
    ) -> anyhow::Result<Self::Finding> {
        Ok((out.entry.id.clone(), Transcript::of(game)))
    }

    fn gather(&mut self, (id, transcript): Self::Finding) {
        self.ids.push(id);
        self.transcripts.push(transcript);
    }

    fn finish(mut self, job: &Job, sink: &mut Sink<'_>) -> anyhow::Result<()> {
        let groups = self.groups();
        let collection = Collection { ids: &self.ids, transcripts: &self.transcripts };
        if job.format == Format::Csv {
            sink.push(&table::csv_header()?)?;
        }
        for (number, group) in (1..=self.limit.map_or(u64::MAX, u64::from)).zip(&groups) {
            let source =
                |index: usize| (self.ids[index].source.name.as_str(), self.ids[index].number);
            sink.push(&match job.format {
                Format::Text => collection.text(group, job.console.paint).into_bytes(),
                Format::Csv => collection.csv_rows(number, group)?,
                _ => Group::new(group, &self.transcripts, source).to_bytes()?,
            })?;
        }
        if !job.console.quiet {
            sink.flush()?;
            tell(table::totals(&groups).as_bytes());
        }
        Ok(())
    }
}
