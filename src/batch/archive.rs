//! The members of tar, zip and 7z archives, one stream after another.

use std::cell::Cell;
use std::io::{self, BufReader, Read, Seek};
use std::ops::ControlFlow;

use sevenz_rust2::{ArchiveReader, EntryDecision, Password};
use zip::result::ZipError;

use super::compression::LARGEST_WINDOW_KIB;

/// A tar header may carry a name of any length, which is read into memory.
const LONGEST_TAR_HEADER: u64 = 1 << 20;

pub(super) trait ReadSeek: Read + Seek {}

impl<T: Read + Seek> ReadSeek for T {}

/// Takes a member's raw name, and its content or why that cannot be had. Breaks off if no later
/// member should be read.
pub(super) type Visit<'a> = dyn FnMut(&[u8], Result<&mut dyn Read, String>) -> ControlFlow<()> + 'a;

/// The error says what is wrong with the archive.
pub(super) type Outcome = Result<(), String>;

const ENCRYPTED: &str = "it is encrypted, and kifu takes no password";

fn damaged(error: impl std::fmt::Display) -> String {
    format!("it is damaged or cut short ({error})")
}

struct Rationed<'a> {
    input: &'a mut dyn Read,
    left: &'a Cell<u64>,
}

impl Read for Rationed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.input.read(buffer)?;
        let left = self.left.get().checked_sub(read as u64);
        self.left.set(left.ok_or_else(|| io::Error::other("a header is too long"))?);
        Ok(read)
    }
}

pub(super) fn tar(input: &mut dyn Read, visit: &mut Visit<'_>) -> Outcome {
    let left = Cell::new(LONGEST_TAR_HEADER);
    let mut input = BufReader::with_capacity(1 << 16, input);
    let mut archive = tar::Archive::new(Rationed { input: &mut input, left: &left });
    for entry in archive.entries().map_err(damaged)? {
        let mut entry = entry.map_err(damaged)?;
        left.set(u64::MAX);
        let kind = entry.header().entry_type();
        if kind.is_file() || kind.is_contiguous() {
            let name = entry.path_bytes().into_owned();
            if visit(&name, Ok(&mut entry)).is_break() {
                return Ok(());
            }
        }
        // The holes of a sparse file would be endless to read, and are no part of the stream.
        if !kind.is_gnu_sparse() {
            io::copy(&mut entry, &mut io::sink()).map_err(damaged)?;
            left.set(LONGEST_TAR_HEADER);
        }
    }
    // A compressor's checksum comes after the last member.
    io::copy(&mut input.take(LONGEST_TAR_HEADER), &mut io::sink()).map(drop).map_err(damaged)
}

fn zip_problem(error: ZipError) -> String {
    match error {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => ENCRYPTED.to_owned(),
        ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
            error.to_string()
        }
        _ => damaged(error),
    }
}

pub(super) fn zip(input: &mut dyn ReadSeek, visit: &mut Visit<'_>) -> Outcome {
    let mut input = BufReader::new(input);
    let mut archive = match zip::ZipArchive::new(&mut input) {
        Ok(archive) => archive,
        Err(error) => {
            // The index is at the end. Without it, the members before the damage can still be read.
            input.rewind().map_err(damaged)?;
            return zip_stream(&mut input, visit).and(Err(zip_problem(error)));
        }
    };
    for index in 0..archive.len() {
        let name = archive.by_index_data(index).map_err(zip_problem)?.name_raw().to_owned();
        let flow = match archive.by_index(index) {
            Ok(member) if !member.is_file() => continue,
            Ok(mut member) => visit(&name, Ok(&mut member)),
            Err(error) => visit(&name, Err(zip_problem(error))),
        };
        if flow.is_break() {
            break;
        }
    }
    Ok(())
}

/// Reads a zip file from the front, without its index.
pub(super) fn zip_stream(mut input: &mut dyn Read, visit: &mut Visit<'_>) -> Outcome {
    while let Some(mut member) =
        zip::read::read_zipfile_from_stream(&mut input).map_err(zip_problem)?
    {
        let name = member.name_raw().to_owned();
        if member.is_file() && visit(&name, Ok(&mut member)).is_break() {
            break;
        }
    }
    Ok(())
}

pub(super) fn seven_zip(input: &mut dyn ReadSeek, visit: &mut Visit<'_>) -> Outcome {
    use sevenz_rust2::Error;
    let problem = |error| match error {
        Error::PasswordRequired | Error::MaybeBadPassword(_) => ENCRYPTED.to_owned(),
        Error::UnsupportedCompressionMethod(method) if method.contains("AES") => {
            ENCRYPTED.to_owned()
        }
        Error::UnsupportedCompressionMethod(method) => {
            format!("it is packed with {method}, which kifu does not read")
        }
        Error::MaxMemLimited { .. } => "it needs more than 1 GiB to unpack".to_owned(),
        Error::Io(error, _) => damaged(error),
        Error::Other(why) => damaged(why),
        error => damaged(error),
    };
    let reader = ArchiveReader::new_with_memory_limit(
        BufReader::new(input),
        Password::empty(),
        LARGEST_WINDOW_KIB as usize,
    );
    let mut reader = reader.map_err(problem)?;
    // More threads add no speed here, and much memory.
    reader.set_thread_count(1);
    let each = |entry: &sevenz_rust2::ArchiveEntry, content: &mut dyn Read| {
        let stop = !entry.is_directory() && visit(entry.name().as_bytes(), Ok(content)).is_break();
        Ok(if stop { EntryDecision::Stop } else { EntryDecision::Continue })
    };
    reader.for_each_entries_with_decision(each).map_err(problem)
}
