//! Which file a path means, however it is spelled or linked.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// One regular file, or one folder.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct FileId(#[cfg(unix)] (u64, u64), #[cfg(not(unix))] PathBuf);

impl FileId {
    /// Follows links. `None` if nothing is there.
    pub fn of(path: &Path) -> Option<FileId> {
        FileId::described(path, &path.metadata().ok()?)
    }

    pub fn is_at(&self, path: &Path) -> bool {
        FileId::of(path).as_ref() == Some(self)
    }

    #[cfg(unix)]
    pub fn described(_: &Path, metadata: &Metadata) -> Option<FileId> {
        use std::os::unix::fs::MetadataExt;
        Some(FileId((metadata.dev(), metadata.ino())))
    }

    #[cfg(not(unix))]
    pub fn described(path: &Path, _: &Metadata) -> Option<FileId> {
        path.canonicalize().ok().map(FileId)
    }
}

/// A regular file that is open as a stream, as the shell's `<` and `>` leave it.
pub(super) struct Redirected {
    pub id: FileId,
    pub is_empty: bool,
}

impl Redirected {
    pub fn file(file: &File) -> Option<Redirected> {
        let metadata = file.metadata().ok().filter(Metadata::is_file)?;
        let id = FileId::described(Path::new(""), &metadata)?;
        Some(Redirected { id, is_empty: metadata.len() == 0 })
    }

    #[cfg(unix)]
    pub fn stream(stream: impl std::os::fd::AsFd) -> Option<Redirected> {
        Redirected::file(&stream.as_fd().try_clone_to_owned().ok()?.into())
    }

    #[cfg(not(unix))]
    pub fn stream(_: impl Sized) -> Option<Redirected> {
        None
    }
}

/// Where the links at the end of a path lead.
pub(super) enum Resolved {
    /// A name in a folder that is spelled in full. No file need be there yet.
    Name(PathBuf),
    /// One of this process's open files, such as 1 for `/dev/stdout`.
    Descriptor(u32),
}

pub(super) fn resolve(path: &Path) -> io::Result<Resolved> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let folder = folder_of(&path).canonicalize()?;
        let name = path.file_name().ok_or(io::ErrorKind::IsADirectory)?;
        if let Some(number) = name.to_str().and_then(|name| name.parse().ok())
            && lists_descriptors(&folder)
        {
            return Ok(Resolved::Descriptor(number));
        }
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(Resolved::Name(folder.join(name))),
        }
    }
    Err(io::Error::other("its links form a loop"))
}

fn lists_descriptors(folder: &Path) -> bool {
    let own = Path::new("/proc").join(std::process::id().to_string());
    folder == Path::new("/dev/fd") || folder.starts_with(own) && folder.ends_with("fd")
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
