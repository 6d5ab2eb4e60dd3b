//! The reviews of a run that may yet be stopped. An output appears only when it is whole, and a
//! page keeps no review, so until the run ends each review waits in a file of its own.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::Context;

use super::temp_file::cannot_write;

const FOLDER: &str = ".kifu-unfinished";
/// No walk of the output folder takes such a file for a game.
const EXTENSION: &str = "part";

pub(in crate::cli) struct Unfinished {
    folder: PathBuf,
    /// The files of this run's games. Any others are those of another run, such as another shard.
    own: Mutex<Vec<PathBuf>>,
}

impl Unfinished {
    pub fn within(output_folder: &Path) -> Unfinished {
        Unfinished { folder: output_folder.join(FOLDER), own: Mutex::default() }
    }

    /// What earlier runs have left.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path())
    }

    /// Takes a game for one of this run's, and keeps its reviewed record if there is a new one.
    pub fn keep(&self, game_key: u64, sgf: Option<String>) -> anyhow::Result<()> {
        let path = self.folder.join(format!("{game_key:016x}.{EXTENSION}"));
        if let Some(sgf) = sgf {
            let written =
                std::fs::create_dir_all(&self.folder).and_then(|()| std::fs::write(&path, sgf));
            written.with_context(|| cannot_write(&path))?;
        }
        self.own.lock().unwrap_or_else(PoisonError::into_inner).push(path);
        Ok(())
    }

    /// Once every output is written.
    pub fn clear(&self) {
        for path in self.own.lock().unwrap_or_else(PoisonError::into_inner).drain(..) {
            let _ = std::fs::remove_file(path);
        }
        let _ = std::fs::remove_dir(&self.folder);
    }
}
