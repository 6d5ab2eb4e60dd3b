//! A file under a temporary name, which gets its real one when it is whole.

use std::fs::{File, Metadata};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use tempfile::TempPath;

use super::document::WriteLines;
use super::file_id::folder_of;
use super::signals;

pub(super) struct TempFile {
    pub file: File,
    pub path: PathBuf,
    /// Removes the file when dropped. `None` once it has its real name.
    removal: Option<TempPath>,
    /// The name that messages use.
    shown_as: PathBuf,
}

impl TempFile {
    /// Makes it beside `path`, so that renaming moves no data, or in the nearest folder that exists.
    pub fn beside(path: &Path, shown_as: &Path) -> anyhow::Result<TempFile> {
        let folder = folder_of(path).ancestors().find(|folder| folder.exists());
        let mut to_remove = signals::files_to_remove();
        let create = |path: &Path| File::options().write(true).create_new(true).open(path);
        let (file, removal) = tempfile::Builder::new()
            .prefix(".kifu-")
            .suffix(".tmp")
            .make_in(folder.unwrap_or(Path::new(".")), create)
            .with_context(|| cannot_write(shown_as))?
            .into_parts();
        to_remove.push(removal.to_path_buf());
        let (path, shown_as) = (removal.to_path_buf(), shown_as.to_owned());
        Ok(TempFile { file, path, removal: Some(removal), shown_as })
    }

    /// Takes on the permissions of the file at `path`, if there is one, and where allowed its owner.
    pub fn copy_permissions(&self, path: &Path) -> anyhow::Result<()> {
        let Ok(old) = path.metadata() else { return Ok(()) };
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            let _ = fchown(&self.file, Some(old.uid()), Some(old.gid()))
                .or_else(|_| fchown(&self.file, None, Some(old.gid())));
        }
        self.file.set_permissions(old.permissions()).with_context(|| cannot_write(&self.shown_as))
    }

    pub fn equals(&self, other: &Path) -> bool {
        let length = |path: &Path| path.metadata().ok().filter(Metadata::is_file).map(|m| m.len());
        let compare = || {
            let (mut own, mut other) =
                (BufReader::new(File::open(&self.path)?), File::open(other)?);
            while let bytes @ [_, ..] = own.fill_buf()? {
                let length = bytes.len();
                if !goes_on_with(&mut other, bytes) {
                    return Ok(false);
                }
                own.consume(length);
            }
            io::Result::Ok(true)
        };
        length(other) == length(&self.path) && compare().unwrap_or(false)
    }

    /// Unless it `may_replace`, this fails even if another process took the name this instant.
    pub fn rename(&mut self, path: &Path, may_replace: bool) -> io::Result<()> {
        let mut to_remove = signals::files_to_remove();
        let removal = self.removal.take().ok_or(io::ErrorKind::NotFound)?;
        let renamed =
            if may_replace { removal.persist(path) } else { removal.persist_noclobber(path) };
        renamed.map_err(|failed| {
            self.removal = Some(failed.path);
            failed.error
        })?;
        to_remove.retain(|other| *other != self.path);
        Ok(())
    }
}

impl WriteLines for TempFile {
    fn write(&mut self, lines: &[u8]) -> anyhow::Result<()> {
        self.file.write_all(lines).with_context(|| cannot_write(&self.shown_as))
    }
}

impl Drop for TempFile {
    fn drop(&mut self) {
        if let Some(removal) = self.removal.take() {
            let mut to_remove = signals::files_to_remove();
            to_remove.retain(|other| *other != self.path);
            drop(removal);
        }
    }
}

/// Whether these are the next bytes of a file.
pub(super) fn goes_on_with(file: &mut File, bytes: &[u8]) -> bool {
    let mut next = vec![0; bytes.len()];
    file.read_exact(&mut next).is_ok() && next == bytes
}

pub(super) fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
