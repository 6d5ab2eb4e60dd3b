//! What a run was asked to read.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::names::{self, FileKind};

#[derive(Clone)]
pub(super) enum Input {
    Stdin,
    Bytes {
        name: String,
        bytes: Arc<dyn AsRef<[u8]> + Send + Sync>,
    },
    File(PathBuf),
    Folder(PathBuf),
    /// A file or folder inside an archive, by its whole path: `games.zip/2019/a.sgf`.
    Member {
        archive: PathBuf,
        path: PathBuf,
    },
}

impl Input {
    fn existing(path: PathBuf) -> Input {
        if path.is_dir() { Input::Folder(path) } else { Input::File(path) }
    }

    fn member(path: &Path) -> Option<Input> {
        let archive = path.ancestors().find(|outer| outer.is_file())?;
        (names::unpacked(archive) != archive)
            .then(|| Input::Member { archive: archive.to_owned(), path: path.to_owned() })
    }
}

/// A path that leads to nothing.
#[derive(Debug, thiserror::Error)]
#[error("cannot read {}", path.display())]
pub struct PathError {
    path: PathBuf,
    source: io::Error,
}

impl PathError {
    /// The path, as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What the system said of it.
    pub fn io_error(&self) -> &io::Error {
        &self.source
    }
}

/// Whether a file is the run's own output.
pub(crate) type IsOutput = Arc<dyn Fn(&Path, &File) -> bool + Send + Sync>;

#[derive(Clone, Default)]
pub(crate) struct Inputs {
    pub(super) list: Vec<Input>,
    /// Whether folders and archives give their JSON files too.
    pub includes_json: bool,
    /// A folder that is being written to, which a walk must not enter.
    pub(super) output_folder: Option<PathBuf>,
    pub(super) is_output: Option<IsOutput>,
}

impl std::fmt::Debug for Inputs {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let names = self.list.iter().map(|input| match input {
            Input::Stdin => Path::new("-"),
            Input::Bytes { name, .. } => Path::new(name),
            Input::File(path) | Input::Folder(path) | Input::Member { path, .. } => path,
        });
        f.debug_list().entries(names).finish()
    }
}

impl Inputs {
    /// Expands wildcards, which some shells leave to the program.
    pub(super) fn add_path(&mut self, path: &Path) -> Result<(), PathError> {
        match path.metadata() {
            _ if path.as_os_str() == "-" => self.list.push(Input::Stdin),
            Ok(_) => self.list.push(Input::existing(path.to_owned())),
            Err(source) => {
                let before = self.list.len();
                let pattern = path.to_str().filter(|text| text.contains(['*', '?', '[']));
                let matches = pattern.and_then(|text| glob::glob(text).ok());
                self.list.extend(matches.into_iter().flatten().flatten().map(Input::existing));
                if self.list.len() == before {
                    let missing = PathError { path: path.to_owned(), source };
                    self.list.push(Input::member(path).ok_or(missing)?);
                }
            }
        }
        Ok(())
    }

    pub(super) fn wants(&self, kind: FileKind) -> bool {
        kind == FileKind::Records || kind == FileKind::Json && self.includes_json
    }

    /// As [`wants`](Inputs::wants), or the content may show that it does.
    pub(super) fn may_want(&self, kind: FileKind) -> bool {
        kind == FileKind::NoExtension || self.wants(kind)
    }
}

/// What the command asks, to name its output, keep it off the inputs and show progress.
#[cfg(feature = "cli")]
impl Inputs {
    /// The inputs' names without their folders, such as `games.zip and 3 more`.
    pub fn title(&self) -> String {
        let name = |input: &Input| match input {
            Input::Stdin => "standard input".to_owned(),
            Input::Bytes { name, .. } => name.clone(),
            Input::File(path) | Input::Folder(path) | Input::Member { path, .. } => {
                let whole = std::path::absolute(path).unwrap_or_default();
                whole.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
            }
        };
        match &self.list[..] {
            [first, _, _, ..] => format!("{} and {} more", name(first), self.list.len() - 1),
            few => few.iter().map(name).collect::<Vec<_>>().join(" and "),
        }
    }

    pub fn is_one_file(&self) -> bool {
        matches!(self.list[..], [Input::Stdin | Input::File(_) | Input::Member { .. }])
    }

    pub fn reads_stdin(&self) -> bool {
        self.list.iter().any(|input| matches!(input, Input::Stdin))
    }

    /// Keeps walks out of an existing folder, unless that is one of the inputs themselves.
    pub fn leave_out(&mut self, folder: &Path) {
        self.output_folder = folder.canonicalize().ok();
    }

    /// Has each file, named or found, passed over uncounted if it is the run's own output.
    pub fn leave_out_files(&mut self, is_output: IsOutput) {
        self.is_output = Some(is_output);
    }

    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        self.list.iter().filter_map(|input| match input {
            Input::Folder(path) => Some(path.as_path()),
            _ => None,
        })
    }
}
