//! Opens every input in turn, and has it cut into chunks of games.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::ops::ControlFlow::{self, Continue};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use super::archive::Stream;
use super::chunk::{Chunker, Emit};
use super::unpacker::{Nesting, Unpacker};
use super::volumes::HeldVolumes;
use super::walk::{Found, OnDisk, Reached};
use super::{Inputs, Shard, Source};
use crate::formats::stream::Settings;
use crate::record::diagnostic::Code;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Feed<'a> {
    pub inputs: &'a Inputs,
    pub settings: Settings,
    /// Only this game of each file.
    pub game: Option<u64>,
    /// Only these games, by their place in the whole run.
    pub shard: Option<Shard>,
    pub games_a_chunk: usize,
    /// Counts the bytes read from the inputs, for a progress bar.
    pub bytes_read: &'a AtomicU64,
}

impl Feed<'_> {
    pub(crate) fn run(self, emit: &mut Emit<'_>) {
        let chunker = Chunker::new(emit, self.shard, self.games_a_chunk);
        let mut unpacker = Unpacker::new(self.inputs, self.settings, self.game, chunker);
        let _ = self.read_all(&mut unpacker);
    }

    fn read_all(self, unpacker: &mut Unpacker<'_>) -> ControlFlow<()> {
        let mut held = HeldVolumes::new();
        self.inputs.walk(|_| true).try_for_each(|found| self.open(found, &mut held, unpacker))?;
        unpacker.held_volumes(held, 0)?;
        unpacker.chunker.flush()
    }

    fn open(
        self,
        found: Found<'_>,
        held: &mut HeldVolumes,
        unpacker: &mut Unpacker<'_>,
    ) -> ControlFlow<()> {
        match found {
            Found::Bytes(name, bytes) => {
                let source = source_at(Path::new(name), Reached::ByName);
                if let Some(volume) = held.takes(name) {
                    held.add(volume, source, bytes.to_vec());
                    return Continue(());
                }
                let bytes = &mut self.counted(io::Cursor::new(bytes));
                unpacker.stream(source, Stream::Seekable(bytes), Nesting::default())
            }
            Found::Stdin => {
                let source = Source::new("-".to_owned(), "stdin".into(), true);
                let stdin = &mut self.counted(io::stdin().lock());
                unpacker.stream(source, Stream::Pipe(stdin), Nesting::default())
            }
            Found::File(file, reached @ Reached::ByMember(path)) => {
                unpacker.only_member(path, |unpacker| self.file(file, reached, unpacker))
            }
            Found::File(file, reached) => self.file(file, reached, unpacker),
            Found::Skipped(kind) => {
                unpacker.chunker.count_skipped(kind);
                Continue(())
            }
            Found::Unreadable(path, cause) => {
                let source = Source::new(path.display().to_string(), PathBuf::new(), false);
                unpacker.refuse(source, Code::ReadFailed, format!("cannot be opened: {cause}"))
            }
        }
    }

    fn file(
        self,
        file: OnDisk,
        reached: Reached<'_>,
        unpacker: &mut Unpacker<'_>,
    ) -> ControlFlow<()> {
        let path = match file {
            OnDisk::Single(path) => path,
            OnDisk::Volumes(set) => {
                let (source, missing) = (source_at(&set.name, reached), set.missing.clone());
                return unpacker.volumes(source, &mut self.counted(set.open()), missing, 0);
            }
        };
        let source = source_at(&path, reached);
        match File::open(&path) {
            Ok(file) if self.is_output(&path, &file) => Continue(()),
            Ok(file) => {
                let (source, file) =
                    (Source { file: Some(path), ..source }, &mut self.counted(file));
                unpacker.stream(source, Stream::Seekable(file), Nesting::default())
            }
            Err(error) => {
                unpacker.refuse(source, Code::ReadFailed, format!("cannot be opened: {error}"))
            }
        }
    }

    fn is_output(self, path: &Path, file: &File) -> bool {
        self.inputs.is_output.as_ref().is_some_and(|test| test(path, file))
    }

    fn counted<R>(&self, input: R) -> Counted<'_, R> {
        Counted { input, read: 0, total: self.bytes_read }
    }
}

fn source_at(path: &Path, reached: Reached<'_>) -> Source {
    let relative = match reached {
        Reached::ByName => path.file_name().unwrap_or_default().as_ref(),
        Reached::InFolder(folder) => path.strip_prefix(folder).unwrap_or(path),
        Reached::ByMember(_) => Path::new(""),
    };
    let is_named = !matches!(reached, Reached::InFolder(_));
    Source::new(path.to_string_lossy().into_owned(), relative.to_owned(), is_named)
}

struct Counted<'a, R> {
    input: R,
    /// Its own share of the total.
    read: u64,
    total: &'a AtomicU64,
}

impl<R: Read> Read for Counted<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.input.read(buffer)?;
        self.read += read as u64;
        self.total.fetch_add(read as u64, Ordering::Relaxed);
        Ok(read)
    }
}

impl<R: Seek> Seek for Counted<'_, R> {
    fn seek(&mut self, position: io::SeekFrom) -> io::Result<u64> {
        // A long stream is read twice, for its checksum first, and counts once.
        if position == io::SeekFrom::Start(0) {
            self.total.fetch_sub(std::mem::take(&mut self.read), Ordering::Relaxed);
        }
        self.input.seek(position)
    }
}
