//! The one place that decides what may be written, by the identity of files.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::SystemTime;

use anyhow::{Context, anyhow, bail, ensure};

use super::draft::Draft;
use super::identity::{self, FileId, Redirected, Resolved};
use super::original::{Holds, Loss, Replacement};
use super::stamp::{Origin, Stamp};
use super::{cannot_write, interrupt};
use crate::batch::{Inputs, Shard};
use crate::formats::stream::Settings;

pub(in crate::cli) struct Guard {
    /// With nothing left out of the walk.
    inputs: Inputs,
    /// Without the output folder, where that lies in an input folder.
    inputs_read: Inputs,
    /// What is read beside the games, such as a pattern.
    other_inputs: Vec<FileId>,
    settings: Settings,
    force: bool,
    shard: Option<Shard>,
    started: SystemTime,
    /// Every file that is read, or would be but for the output folder. Listing them walks the
    /// folders, so it waits until some file is in the way.
    input_files: OnceLock<HashSet<FileId>>,
    files_read: OnceLock<HashSet<FileId>>,
    /// What this run has written, or writes to as a stream.
    own_files: Arc<Mutex<HashSet<FileId>>>,
    /// The names that `-o`, `--summary` and `--report` will have at the end.
    reserved: Mutex<Vec<PathBuf>>,
    read_no_game: AtomicBool,
}

/// What to do about a name in an output folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ruling {
    Free,
    /// The file there holds these very bytes.
    Done,
    Replace,
    /// The next name must be tried, for this reason.
    Taken(&'static str),
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Guard {
    /// Also keeps `inputs` from giving any of this run's output, and has signals clean up.
    pub fn new(
        inputs: &mut Inputs,
        settings: Settings,
        force: bool,
        shard: Option<Shard>,
    ) -> anyhow::Result<Guard> {
        interrupt::install();
        let guard = Guard {
            inputs: inputs.clone(),
            inputs_read: inputs.clone(),
            other_inputs: Vec::new(),
            settings,
            force,
            shard,
            started: SystemTime::now(),
            input_files: OnceLock::new(),
            files_read: OnceLock::new(),
            own_files: Arc::default(),
            reserved: Mutex::default(),
            read_no_game: AtomicBool::new(false),
        };
        guard.admit_stream(Redirected::stream(io::stdout()))?;
        guard.admit_stream(Redirected::stream(io::stderr()))?;
        let own_files = Arc::clone(&guard.own_files);
        inputs.leave_out_files(Arc::new(move |path, file| {
            let id = || FileId::described(path, &file.metadata().ok()?);
            !lock(&own_files).is_empty() && id().is_some_and(|id| lock(&own_files).contains(&id))
        }));
        Ok(guard)
    }

    /// Keeps every output from replacing a file that is read beside the games.
    pub fn protect(&mut self, path: &Path) {
        self.other_inputs.extend(FileId::of(path));
    }

    /// From now on, no existing file is replaced.
    pub fn note_that_no_game_was_read(&self) {
        self.read_no_game.store(true, Ordering::Relaxed);
    }

    /// A stream may lead to a file among the inputs, which is then not read. If the user named
    /// that file and it holds something, output would be added to a record.
    pub(super) fn admit_stream(&self, stream: Option<Redirected>) -> anyhow::Result<()> {
        let Some(Redirected { id, is_empty }) = stream else { return Ok(()) };
        if !is_empty {
            if let Some(path) = self.inputs.named_files().find(|path| id.is_at(path)) {
                bail!("{} is an input, and the output is redirected to it", path.display());
            }
            ensure!(
                self.standard_input().as_ref() != Some(&id),
                "standard input and the output are redirected to the same file"
            );
        }
        lock(&self.own_files).insert(id);
        Ok(())
    }

    fn standard_input(&self) -> Option<FileId> {
        Redirected::stream(io::stdin()).filter(|_| self.inputs.reads_stdin()).map(|file| file.id)
    }

    fn files_of(&self, inputs: &Inputs) -> HashSet<FileId> {
        let games = inputs.files().filter_map(|path| FileId::of(&path));
        games.chain(self.standard_input()).chain(self.other_inputs.iter().cloned()).collect()
    }

    fn is_input(&self, id: &FileId) -> bool {
        self.input_files.get_or_init(|| self.files_of(&self.inputs)).contains(id)
    }

    fn is_read(&self, id: &FileId) -> bool {
        self.files_read.get_or_init(|| self.files_of(&self.inputs_read)).contains(id)
    }

    pub(super) fn has_written(&self, path: &Path) -> bool {
        FileId::of(path).is_some_and(|id| lock(&self.own_files).contains(&id))
    }

    /// Sets aside the name of a single output file. Returns whether an input has it, and may be
    /// replaced if nothing is lost.
    pub(super) fn reserve(&self, path: &Path, real: &Path, holds: Holds) -> anyhow::Result<bool> {
        let (id, mut reserved) = (FileId::of(real), lock(&self.reserved));
        let is_same =
            |other: &PathBuf| other == real || id.as_ref().is_some_and(|id| id.is_at(other));
        ensure!(
            !reserved.iter().any(is_same),
            "-o, --summary and --report must name different files"
        );
        reserved.push(real.to_owned());
        ensure!(
            !id.as_ref().is_some_and(|id| self.other_inputs.contains(id)),
            "{} is read by this command, and not even --force replaces it",
            path.display()
        );
        if !id.is_some_and(|id| self.is_input(&id)) {
            return Ok(false);
        }
        let inputs = self.inputs.files().take(2).count() + usize::from(self.inputs.reads_stdin());
        ensure!(
            inputs == 1,
            "{} is among the inputs, and not even --force puts other games in its place",
            path.display()
        );
        self.allow_in_place(path, holds).map(|()| true)
    }

    /// The part of the decision on an input's own replacement that needs no reading.
    pub(super) fn allow_in_place(&self, path: &Path, holds: Holds) -> anyhow::Result<()> {
        let path = path.display();
        ensure!(
            holds != Holds::Other,
            "{path} is an input, and not even --force replaces it with what is no record"
        );
        ensure!(self.force, "{path} is among the inputs; --force allows writing over it");
        Ok(())
    }

    /// Gives a single output file its name. Returns false if it left what was there alone.
    pub(super) fn replace(&self, mut draft: Draft, real: &Path) -> anyhow::Result<bool> {
        let holds_something = real.metadata().is_ok_and(|old| old.len() > 0);
        if holds_something && self.read_no_game.load(Ordering::Relaxed) {
            return Ok(false);
        }
        // Two names can be one file, where the file system ignores letter case.
        ensure!(!self.has_written(real), "{} has been written already", real.display());
        self.overwrite(&mut draft, real).map(|()| true).with_context(|| cannot_write(real))
    }

    /// Replaces an input with what was made from it, unless that would lose anything.
    pub(super) fn replace_input(
        &self,
        mut draft: Draft,
        path: &Path,
        holds: Holds,
        games_written: u64,
    ) -> anyhow::Result<()> {
        if draft.equals(path) {
            return Ok(());
        }
        let (new, settings) = (draft.path(), self.settings);
        Replacement { old: path, new, holds, games_written, settings }
            .check()
            .and_then(|()| self.is_unchanged(path))
            .map_err(|loss| anyhow!("{} stays as it is: {loss}", path.display()))?;
        draft
            .sync()
            .and_then(|()| self.overwrite(&mut draft, path))
            .with_context(|| cannot_write(path))
    }

    fn is_unchanged(&self, path: &Path) -> Result<(), Loss> {
        let during_the_run = self.started..SystemTime::now();
        if during_the_run.contains(&path.metadata()?.modified()?) {
            Err(Loss::Changed)
        } else {
            Ok(())
        }
    }

    /// Through a link, it is the file behind it that is replaced.
    pub(super) fn overwrite(&self, draft: &mut Draft, path: &Path) -> io::Result<()> {
        self.adopt(draft);
        draft.replace(&path.canonicalize().unwrap_or_else(|_| path.to_owned()))
    }

    /// Returns false if another process was quicker.
    pub(super) fn take_name(&self, draft: &mut Draft, path: &Path) -> io::Result<bool> {
        self.adopt(draft);
        draft.take_name(path)
    }

    /// This comes before the draft gets its name, or a walk could find it first.
    fn adopt(&self, draft: &Draft) {
        lock(&self.own_files).extend(draft.id());
    }

    pub(super) fn origin(&self, source: &str, game: Option<u64>) -> Origin {
        Origin::new(source, game, self.shard)
    }

    /// Makes an output folder, and keeps the walk of `inputs` out of it.
    pub fn make_folder(&mut self, folder: &Path, inputs: &mut Inputs) -> anyhow::Result<()> {
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot make the folder {}", folder.display()))?;
        inputs.leave_out(folder);
        self.inputs_read.leave_out(folder);
        if self.force || !self.lies_in_an_input(folder) {
            return Ok(());
        }
        // Records in it would silently go unread, which is fine only for kifu's own.
        let contents = Inputs::resolve(&[folder.to_owned()])?;
        let Some(foreign) = contents.files().find(|path| Stamp::origin_of(path).is_none()) else {
            return Ok(());
        };
        bail!(
            "{} lies in an input folder and holds {}; with --force, it is left unread",
            folder.display(),
            foreign.display()
        )
    }

    fn lies_in_an_input(&self, folder: &Path) -> bool {
        let Ok(real) = folder.canonicalize() else { return false };
        let is_named = |path| {
            FileId::of(path).is_some_and(|id| self.inputs.folders().any(|input| id.is_at(input)))
        };
        !is_named(&real) && real.ancestors().any(is_named)
    }

    /// Whether a draft may have this name in an output folder.
    pub(super) fn rule_on(&self, path: &Path, draft: &Draft, origin: Origin) -> Ruling {
        if self.is_reserved(path) {
            return Ruling::Taken("another output has its name");
        }
        if path.symlink_metadata().is_err() {
            return Ruling::Free;
        }
        let Some(id) = FileId::of(path).filter(|_| path.is_file()) else {
            return Ruling::Taken("something that is no file has its name");
        };
        let earlier = Stamp::origin_of(path);
        if earlier.is_some_and(|earlier| earlier.is_other_shard_than(origin)) {
            Ruling::Taken("another shard has its name")
        } else if draft.equals(path) {
            Ruling::Done
        } else if lock(&self.own_files).contains(&id) {
            Ruling::Taken("another output has its name")
        } else if earlier.is_some_and(|earlier| earlier.is_repeated_by(origin))
            && !self.is_read(&id)
        {
            Ruling::Replace
        } else if self.is_input(&id) {
            Ruling::Taken("another input has its name")
        } else if self.shard.is_some() {
            // Without a stamp, it may be another shard's.
            Ruling::Taken("another file has its name")
        } else if self.force {
            Ruling::Replace
        } else {
            Ruling::Taken("another file has its name; --force would replace that")
        }
    }

    fn is_reserved(&self, path: &Path) -> bool {
        let reserved = lock(&self.reserved);
        !reserved.is_empty()
            && matches!(identity::resolve(path), Ok(Resolved::Name(real)) if reserved.contains(&real))
    }
}
