//! What `kifu.open` reads, and the games of it that pass the filters.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use kifu::{Entries, Entry, GameKey, SeenGames, Selection};
use pyo3::exceptions::{PyOSError, PyRuntimeError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::calls::{PATIENCE, bad_keyword, guarded, unlocked};
use crate::judge::Judge;
use crate::pattern::Pattern;
use crate::record::Record;

#[derive(FromPyObject)]
enum Input {
    Bytes(String, PyBackedBytes),
    Path(PathBuf),
}

/// The keywords that say how text is read.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Reading {
    game: Option<u64>,
    encoding: Option<String>,
    max_size: Option<usize>,
    max_board: Option<u8>,
    include_json: bool,
}

#[pyclass(frozen, module = "kifu._native")]
pub struct Sources(kifu::Sources);

#[pymethods]
impl Sources {
    #[new]
    fn new(inputs: Vec<Input>, reading: Reading) -> PyResult<Sources> {
        let mut sources = kifu::Sources::new().include_json(reading.include_json);
        for input in inputs {
            sources = match input {
                Input::Bytes(name, bytes) => sources.bytes(name, bytes.to_vec()),
                Input::Path(path) => sources.path(path).map_err(|error| os_error(&error))?,
            };
        }
        sources = reading.game.into_iter().fold(sources, kifu::Sources::game);
        sources = reading.max_size.into_iter().fold(sources, kifu::Sources::max_size);
        sources = reading.max_board.into_iter().fold(sources, kifu::Sources::max_board);
        if let Some(name) = &reading.encoding {
            sources = sources.encoding(name).map_err(bad_keyword("encoding", name))?;
        }
        Ok(Sources(sources))
    }

    fn first(&self, py: Python<'_>) -> PyResult<Option<Record>> {
        let mut first = None;
        unlocked(py, || {
            self.0.visit(|entry| {
                first = Some(Record(Arc::new(entry)));
                ControlFlow::Break(())
            })
        })?;
        Ok(first)
    }
}

/// From the number, Python picks a class such as `FileNotFoundError`.
fn os_error(error: &kifu::PathError) -> PyErr {
    let (cause, path) = (error.io_error(), error.path().as_os_str().to_owned());
    let text = cause.to_string();
    let text = text.split(" (os error").next().unwrap_or_default().to_owned();
    match cause.raw_os_error() {
        Some(number) if cfg!(windows) => PyOSError::new_err((0, text, path, number)),
        number => PyOSError::new_err((number, text, path)),
    }
}

/// The keywords that say which games are kept.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Keeping {
    filters: Vec<(String, String)>,
    patterns: Vec<Py<Pattern>>,
    unique: bool,
    shard: Option<(u64, u64)>,
    jobs: usize,
}

/// A game that has passed the filters, with its key if repeats are to be dropped.
type Kept = Option<(Entry, Option<GameKey>)>;

/// What each worker needs to decide on a game.
#[derive(Clone)]
struct Sieve {
    options: kifu::Options,
    /// `None` if every game is kept, which spares a replay.
    selection: Option<Selection>,
    unique: bool,
    /// Where repeats are dropped, shards go by fingerprint, so that copies meet in one of them.
    shard: Option<(u64, u64)>,
}

impl Sieve {
    fn sift(&self, entry: Entry, judge: &mut kifu::Judge) -> Kept {
        let is_in_shard =
            |key: u64| self.shard.is_none_or(|(number, count)| key % count == number - 1);
        let key = match (entry.record(), &self.selection) {
            (Err(_), _) => return is_in_shard(0).then_some((entry, None)),
            (Ok(_), None) => return Some((entry, None)),
            (Ok(record), Some(selection)) => {
                let game = Some(judge.replay(record)).filter(|game| selection.keeps(game))?;
                self.unique.then(|| GameKey::of(&game))
            }
        };
        key.is_none_or(|key| is_in_shard(key.fingerprint().into())).then_some((entry, key))
    }
}

#[pyclass(module = "kifu._native")]
pub struct Stream {
    /// Reading starts with the first game, so that a stream can be made before a fork.
    waiting: Option<(kifu::Sources, Sieve, usize)>,
    running: Option<Running>,
    seen: SeenGames,
    #[pyo3(get)]
    skipped: (u64, u64),
    #[pyo3(get)]
    left_out: u64,
}

struct Running {
    entries: std::sync::Mutex<Entries<Kept>>,
    process: u32,
}

#[pymethods]
impl Stream {
    #[new]
    fn new(sources: &Sources, judge: &Judge, keeping: Keeping) -> PyResult<Stream> {
        let Keeping { filters, patterns, unique, shard, jobs } = keeping;
        let mut selection = filters.iter().try_fold(Selection::new(), |kept, (name, value)| {
            kept.filter(name, value).map_err(bad_keyword(name, value))
        })?;
        for pattern in &patterns {
            selection = selection.pattern(pattern.get().0.clone());
        }
        let mut sources = sources.0.clone();
        if let Some((number, count)) = shard {
            let sharded = sources.clone().shard(number, count);
            let sharded = sharded.map_err(bad_keyword("shard", &format!("{number}/{count}")))?;
            sources = if unique { sources } else { sharded };
        }
        let is_needed = unique || !filters.is_empty() || !patterns.is_empty();
        let selection = is_needed.then_some(selection);
        let options = kifu::Options::clone(&judge.options);
        let sieve = Sieve { options, selection, unique, shard: shard.filter(|_| unique) };
        let waiting = Some((sources, sieve, jobs));
        Ok(Stream { waiting, running: None, seen: SeenGames::new(), skipped: (0, 0), left_out: 0 })
    }

    fn next(&mut self, py: Python<'_>) -> PyResult<Option<Record>> {
        if let Some((sources, sieve, jobs)) = self.waiting.take() {
            let new_worker = move || {
                let (sieve, mut judge) = (sieve.clone(), kifu::Judge::new(sieve.options.clone()));
                move |entry| sieve.sift(entry, &mut judge)
            };
            let entries = guarded(|| sources.map_parallel(jobs, new_worker))?.into();
            self.running = Some(Running { entries, process: std::process::id() });
        }
        let Some(Running { entries, process }) = &mut self.running else { return Ok(None) };
        let entries = entries.get_mut().unwrap_or_else(std::sync::PoisonError::into_inner);
        loop {
            py.check_signals()?;
            if *process != std::process::id() {
                let message =
                    "this stream was begun in another process; call kifu.open in this one";
                return Err(PyRuntimeError::new_err(message));
            }
            // Taking the lock back from a busy thread is slow, so it is given up only for a wait.
            let is_ready = guarded(|| entries.wait(Duration::ZERO))?
                || unlocked(py, || entries.wait(PATIENCE))?;
            self.skipped = (entries.skipped().files, entries.skipped().json_files);
            if !is_ready {
                continue;
            }
            let Some(kept) = entries.next() else { return Ok(None) };
            match kept.filter(|(_, key)| key.is_none_or(|key| self.seen.insert(key))) {
                Some((entry, _)) => return Ok(Some(Record(Arc::new(entry)))),
                None => self.left_out += 1,
            }
        }
    }

    fn close(&mut self) {
        (self.waiting, self.running, self.seen) = (None, None, SeenGames::new());
    }
}
