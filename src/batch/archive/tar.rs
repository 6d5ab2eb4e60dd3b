//! The members of a tar archive.

use std::cell::Cell;
use std::io::{self, BufReader, Read};

use tar::EntryType;

use super::{BUFFER_BYTES, Halt, Stream, Visitor, failure};

const BLOCK_BYTES: usize = 512;
/// Two blocks of zeros end an archive. Old programs fill up the record after them with leftovers.
const RECORD_BLOCKS: u64 = 20;
/// A header may carry a name of any length, which is read into memory.
const LONGEST_HEADER: u64 = 1 << 20;

/// The oldest tar format has no signature, but every format has the header's checksum.
pub(super) fn begins(head: &[u8]) -> bool {
    const CHECKSUM: std::ops::Range<usize> = 148..156;
    let block = head.first_chunk::<BLOCK_BYTES>().filter(|block| block[CHECKSUM].contains(&0));
    block.is_some_and(|block| {
        let summed = block[..CHECKSUM.start].iter().chain(&[b' '; 8]).chain(&block[CHECKSUM.end..]);
        let sum: u32 = summed.map(|&byte| u32::from(byte)).sum();
        tar::Header::from_byte_slice(block).cksum().is_ok_and(|stated| stated == sum)
    })
}

/// Reads on through archives that were joined end to end.
pub(in crate::batch) fn read(input: &mut dyn Read, visitor: &mut dyn Visitor) -> Result<(), Halt> {
    let mut input = BufReader::with_capacity(BUFFER_BYTES, input);
    members(&mut input, visitor)?;
    while let Some(header) = next_archive(&mut input)? {
        members(&mut header.chain(&mut input), visitor)?;
    }
    Ok(())
}

/// An input that must not end, since an archive ends at its mark. The crate would take a download
/// that broke off for a whole one.
struct Guarded<'a> {
    input: &'a mut dyn Read,
    /// How much more may be read before the next member begins.
    allowance: &'a Cell<u64>,
}

impl Read for Guarded<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.input.read(buffer)?;
        let left = self.allowance.get().checked_sub(read as u64);
        self.allowance.set(left.ok_or_else(|| failure::damaged("a header is too long"))?);
        if read == 0 && !buffer.is_empty() { Err(failure::cut_short()) } else { Ok(read) }
    }
}

/// Reads as far as the first block of the end mark.
fn members(input: &mut dyn Read, visitor: &mut dyn Visitor) -> Result<(), Halt> {
    let allowance = Cell::new(LONGEST_HEADER);
    let mut archive = tar::Archive::new(Guarded { input, allowance: &allowance });
    for entry in archive.entries().map_err(failure::classified)? {
        let mut entry = entry.map_err(failure::classified)?;
        allowance.set(u64::MAX);
        let (kind, name) = (entry.header().entry_type(), entry.path_bytes().into_owned());
        match kind {
            EntryType::Directory | EntryType::XGlobalHeader => {}
            EntryType::Regular | EntryType::Continuous | EntryType::GNUSparse => {
                if let Some(member) = visitor.admit(&name) {
                    let content = match kind {
                        EntryType::GNUSparse => Err(failure::unsupported("it is a sparse file")),
                        _ => Ok(Stream::Pipe(&mut entry)),
                    };
                    visitor.read(member, content)?;
                }
            }
            _ => visitor.pass_over(&name),
        }
        // The holes of a sparse file would be endless to read, and are no part of the stream.
        if !kind.is_gnu_sparse() {
            io::copy(&mut entry, &mut io::sink())?;
            allowance.set(LONGEST_HEADER);
        }
    }
    Ok(())
}

/// The first header of the archive after this one. Reading to the very end also brings up the
/// checksum of a compressor.
fn next_archive(input: &mut impl Read) -> io::Result<Option<io::Cursor<Vec<u8>>>> {
    let (mut block, mut blocks, mut has_leftovers) = (Vec::new(), 0u64, false);
    loop {
        block.clear();
        if input.take(BLOCK_BYTES as u64).read_to_end(&mut block)? == 0 {
            return Ok(None);
        }
        blocks += 1;
        if block.iter().all(|&byte| byte == 0) {
            continue;
        } else if blocks == 1 {
            return Err(failure::damaged("a header is blank"));
        } else if begins(&block) && !has_leftovers {
            return Ok(Some(io::Cursor::new(block)));
        } else if begins(&block) || blocks > RECORD_BLOCKS {
            return Err(failure::unsupported("other data follow its end"));
        }
        has_leftovers = true;
    }
}
