//! The CPU time of `kifu score` against KataGo at one visit, on the same final positions. Linux only.
//!
//!     cargo bench --bench scoring -- GAMES.sgf KATAGO MODEL

mod common;

use std::fs::File;
use std::process::{Command, Stdio};

use anyhow::{Result, bail, ensure};
use serde_json::{Value, json};

const CONFIGURATION: &str = "numAnalysisThreads = 1\nnumSearchThreadsPerAnalysisThread = 1\nnumEigenThreadsPerModel = 1\n\
    nnMaxBatchSize = 1\nnnCacheSizePowerOfTwo = 16\nnnMutexPoolSizePowerOfTwo = 10\nlogToStderr = false\n";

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

fn main() -> Result<()> {
    let arguments: Vec<_> =
        std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let [games, katago, model] = &arguments[..] else {
        bail!("usage: cargo bench --bench scoring -- GAMES.sgf KATAGO MODEL");
    };
    let scratch = tempfile::tempdir()?;
    let (configuration, queries) =
        (scratch.path().join("analysis.cfg"), scratch.path().join("queries"));
    std::fs::write(&configuration, CONFIGURATION)?;
    let records = kifu::Reader::new(File::open(games)?).flatten();
    std::fs::write(
        &queries,
        records
            .enumerate()
            .map(|(id, record)| query(id, &record).to_string() + "\n")
            .collect::<String>(),
    )?;
    let engine = |input: Stdio| {
        cost(
            Command::new(katago)
                .args(["analysis", "-model", model, "-config"])
                .arg(&configuration)
                .stdin(input),
        )
    };

    let (ours, scored) = cost(
        Command::new(env!("CARGO_BIN_EXE_kifu"))
            .args(["score", "--jobs", "1", "--format", "jsonl", games]),
    )?;
    let (loading, _) = engine(Stdio::null())?;
    let (theirs, judged) = engine(File::open(&queries)?.into())?;
    ensure!(scored > 0 && judged > 0, "kifu scored {scored} games and KataGo judged {judged}");
    let (ours, theirs) =
        (1000.0 * ours / scored as f64, 1000.0 * (theirs - loading) / judged as f64);
    println!("kifu: {ours:.2} ms of CPU a game, on {scored} games");
    println!("KataGo, less loading its model: {theirs:.2} ms a game, on {judged} games");
    println!("KataGo takes {:.1} times as long", theirs / ours);
    Ok(())
}
