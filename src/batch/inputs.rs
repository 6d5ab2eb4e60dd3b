//! The paths on the command line.

use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::names;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Input {
    Stdin,
    File(PathBuf),
    Folder(PathBuf),
    /// A file or folder inside an archive, by its whole path: `games.zip/2019/a.sgf`.
    Member {
        archive: PathBuf,
        path: PathBuf,
    },
}

impl Input {
    fn member(path: &Path) -> Option<Input> {
        let archive = path.ancestors().find(|outer| outer.is_file())?;
        (names::unpacked(archive) != archive)
            .then(|| Input::Member { archive: archive.to_owned(), path: path.to_owned() })
    }
}

#[derive(Debug, thiserror::Error)]
#[error("cannot read {}", path.display())]
pub(crate) struct MissingPath {
    path: PathBuf,
    source: io::Error,
}

#[derive(Clone, Debug)]
pub(crate) struct Inputs {
    pub(super) list: Vec<Input>,
    /// A folder that is being written to, which a walk must not enter.
    output: Option<PathBuf>,
}

impl Inputs {
    /// Expands wildcards, which some shells leave to the program.
    pub fn resolve(paths: &[PathBuf]) -> Result<Inputs, MissingPath> {
        let mut list = Vec::new();
        let existing =
            |path: PathBuf| if path.is_dir() { Input::Folder(path) } else { Input::File(path) };
        for path in paths {
            match path.metadata() {
                _ if path.as_os_str() == "-" => list.push(Input::Stdin),
                Ok(_) => list.push(existing(path.clone())),
                Err(source) => {
                    let before = list.len();
                    let pattern = path.to_str().filter(|text| text.contains(['*', '?', '[']));
                    list.extend(
                        pattern
                            .and_then(|text| glob::glob(text).ok())
                            .into_iter()
                            .flatten()
                            .flatten()
                            .map(existing),
                    );
                    if list.len() == before {
                        list.push(
                            Input::member(path)
                                .ok_or(MissingPath { path: path.clone(), source })?,
                        );
                    }
                }
            }
        }
        Ok(Inputs { list, output: None })
    }

    pub fn is_one_file(&self) -> bool {
        matches!(self.list[..], [Input::Stdin | Input::File(_) | Input::Member { .. }])
    }

    /// Keeps walks out of an existing folder, unless that is one of the inputs themselves.
    pub fn leave_out(&mut self, folder: &Path) {
        self.output = folder.canonicalize().ok();
    }

    /// A test of whether an existing path is read by this run, or is a folder inside one that is.
    pub fn membership(&self) -> impl Fn(&Path) -> bool + use<> {
        let (mut files, mut folders) = (std::collections::HashSet::new(), Vec::new());
        for input in &self.list {
            match input {
                Input::File(path) | Input::Member { archive: path, .. } => {
                    files.extend(path.canonicalize())
                }
                Input::Folder(path) => folders.extend(path.canonicalize()),
                // Where standard input is a redirected file, this is that file.
                Input::Stdin => files.extend(Path::new("/dev/stdin").canonicalize()),
            }
        }
        move |path| {
            let (Ok(real), Ok(given)) = (path.canonicalize(), std::path::absolute(path)) else {
                return false;
            };
            let is_inside = |path: &Path| {
                folders.iter().any(|folder| path.starts_with(folder) && path != folder)
            };
            let is_walked = real.is_dir() || names::may_hold_games(&path.to_string_lossy());
            files.contains(&real) || is_walked && (is_inside(&real) || is_inside(&given))
        }
    }

    pub(super) fn walk(
        &self,
        folder: &Path,
    ) -> impl Iterator<Item = walkdir::Result<walkdir::DirEntry>> {
        // Siblings differ only in their names, and comparing whole paths spares parsing them.
        let sorted = WalkDir::new(folder)
            .follow_links(true)
            .sort_by(|a, b| a.path().as_os_str().cmp(b.path().as_os_str()));
        sorted.into_iter().filter_entry(|entry| {
            let is_output =
                |output: &PathBuf| entry.path().canonicalize().is_ok_and(|path| path == *output);
            !(entry.depth() > 0
                && entry.file_type().is_dir()
                && self.output.as_ref().is_some_and(is_output))
        })
    }

    /// The bytes that a run will read, if that can be known. This walks the folders.
    pub fn total_bytes(&self) -> Option<u64> {
        let size = |input: &Input| match input {
            Input::Stdin => None,
            Input::File(path) | Input::Member { archive: path, .. } => {
                Some(path.metadata().ok().filter(|file| file.is_file())?.len())
            }
            Input::Folder(path) => {
                let files = self
                    .walk(path)
                    .flatten()
                    .filter(|entry| names::may_hold_games(&entry.path().to_string_lossy()));
                Some(files.filter_map(|entry| entry.metadata().ok()).map(|file| file.len()).sum())
            }
        };
        self.list.iter().map(size).sum()
    }
}
