//! A copy of a stream that can be read only once, for a format that must be read twice or from
//! its end.

use std::io::{self, Read, Seek};

use tempfile::SpooledTempFile;

use super::failure;

const HAS_FILES: bool = cfg!(not(target_family = "wasm"));
/// A longer copy goes to a temporary file.
const MEMORY_BYTES: usize = if HAS_FILES { 16 << 20 } else { usize::MAX };
/// An archive inside another may be far larger than the file that holds both.
const LARGEST_NESTED_GIB: u64 = if HAS_FILES { 4 } else { 1 };

/// What the stream gave, and the failure that ended it, if any.
pub(in crate::batch) fn spool(
    input: impl Read,
    is_nested: bool,
) -> io::Result<(SpooledTempFile, Option<io::Error>)> {
    let mut input = input.take(if is_nested { LARGEST_NESTED_GIB << 30 } else { u64::MAX });
    let (mut copy, mut piece) = (SpooledTempFile::new(MEMORY_BYTES), Vec::new());
    loop {
        piece.clear();
        let read = (&mut input).take(1 << 20).read_to_end(&mut piece);
        io::Write::write_all(&mut copy, &piece).map_err(|error| {
            failure::unsupported(format!("it cannot be copied to a temporary file ({error})"))
        })?;
        if input.limit() == 0 {
            return Err(failure::unsupported(format!(
                "past {LARGEST_NESTED_GIB} GiB, an archive must be a file of its own"
            )));
        } else if !matches!(read, Ok(1..)) {
            copy.rewind()?;
            return Ok((copy, read.err()));
        }
    }
}
