//! The CPU time of `kifu score` against KataGo at one visit, on the same final positions. Linux only.
//!
//!     cargo bench --bench scoring -- PROFESSIONAL.sgf KGS.sgf UNFINISHED.sgf KATAGO MODEL
//!
//! Each file of games, of which there may be any number, gets a row.

mod common;

use std::fs::File;
use std::io::{Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Result, bail, ensure};
use serde_json::{Value, json};

const CONFIGURATION: &str = "numAnalysisThreads = 1\nnumSearchThreadsPerAnalysisThread = 1\nnumEigenThreadsPerModel = 1\n\
    nnMaxBatchSize = 1\nnnCacheSizePowerOfTwo = 16\nnnMutexPoolSizePowerOfTwo = 10\nlogToStderr = false\n";

/// The two take turns so often, so that a busy moment of the machine does not decide the ratio.
const ROUNDS: usize = 3;

/// The CPU seconds that a command takes, and the lines that it prints.
fn cost(command: &mut Command) -> Result<(f64, usize)> {
    let before = common::cpu_of_children()?;
    let output = command.stderr(Stdio::null()).output()?;
    ensure!(matches!(output.status.code(), Some(0 | 1)), "{command:?} failed");
    let answers = String::from_utf8_lossy(&output.stdout)
        .lines()
        .filter(|line| line.contains("\"ownership\"") || line.contains("\"dead\""))
        .count();
    Ok((common::cpu_of_children()? - before, answers))
}

fn query(id: usize, record: &kifu::Record) -> Value {
    let (replay, size) = (record.replay(), record.info().size);
    let stones: Vec<_> = size
        .points()
        .filter_map(|point| Some((replay.board().get(point)?, size.name(point)?)))
        .collect();
    json!({
        "id": id.to_string(), "initialStones": stones, "initialPlayer": replay.to_play(), "moves": [], "rules": "japanese",
        "boardXSize": size.width(), "boardYSize": size.height(), "maxVisits": 1, "includeOwnership": true,
    })
}

/// The games, and the milliseconds a game of kifu and of KataGo in the round of the median ratio.
fn compare(
    games: &str,
    katago: impl Fn(Stdio) -> Result<(f64, usize)>,
) -> Result<(usize, f64, f64)> {
    let mut queries = tempfile::tempfile()?;
    for (id, record) in kifu::Reader::new(File::open(games)?).flatten().enumerate() {
        queries.write_all(format!("{}\n", query(id, &record)).as_bytes())?;
    }
    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        let mut kifu = Command::new(env!("CARGO_BIN_EXE_kifu"));
        let (ours, scored) = cost(kifu.args(["score", "--jobs", "1", "--format", "jsonl", games]))?;
        let (loading, _) = katago(Stdio::null())?;
        queries.rewind()?;
        let (theirs, judged) = katago(queries.try_clone()?.into())?;
        ensure!(scored > 0 && judged > 0, "kifu scored {scored} games and KataGo judged {judged}");
        let each = |seconds: f64, games: usize| 1000.0 * seconds / games as f64;
        rounds.push((scored, each(ours, scored), each(theirs - loading, judged)));
    }
    rounds.sort_by(|a, b| (a.2 / a.1).total_cmp(&(b.2 / b.1)));
    Ok(rounds[ROUNDS / 2])
}

fn main() -> Result<()> {
    let arguments: Vec<_> =
        std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let Some((files @ [_, ..], [katago, model])) = arguments.split_last_chunk() else {
        bail!("usage: cargo bench --bench scoring -- GAMES.sgf... KATAGO MODEL");
    };
    let scratch = tempfile::tempdir()?;
    let configuration = scratch.path().join("analysis.cfg");
    std::fs::write(&configuration, CONFIGURATION)?;
    let engine = |input: Stdio| {
        let mut command = Command::new(katago);
        cost(
            command.args(["analysis", "-model", model, "-config"]).arg(&configuration).stdin(input),
        )
    };
    println!("CPU time a game; KataGo's is less that of loading its model.");
    for file in files {
        let (games, ours, theirs) = compare(file, engine)?;
        let name = Path::new(file).file_name().unwrap_or_default().display();
        println!(
            "{name}, {games} games: kifu {ours:.2} ms, KataGo {theirs:.2} ms, {:.1} times as long",
            theirs / ours
        );
    }
    Ok(())
}
