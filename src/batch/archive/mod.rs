//! The formats of archives and compression: packed bytes in, members out. Knows nothing of games.

mod compression;
mod failure;
mod seven_zip;
mod spool;
mod tar;
mod zip;

use std::io::{self, Read, Seek};

pub(super) use compression::Compression;
pub(super) use failure::{Halt, damage_in, damage_of};
pub(super) use spool::spool;
pub(super) use tar::read as read_tar;

use super::Source;

/// The most memory that an archive may ask for its decoder's window.
const LARGEST_WINDOW_BYTES: u32 = 1 << 30;
/// A checksum follows its data, so this much of a stream is held back until the verdict is in. A
/// longer one is unpacked twice.
pub(super) const HELD_BYTES: usize = 4 << 20;
const BUFFER_BYTES: usize = 64 << 10;

pub(super) trait ReadSeek: Read + Seek {}

impl<T: Read + Seek> ReadSeek for T {}

pub(super) enum Stream<'a> {
    Seekable(&'a mut dyn ReadSeek),
    Pipe(&'a mut dyn Read),
    /// A pipe that ends in an error if what it gave fails a checksum.
    Checked(&'a mut dyn Read),
}

impl Stream<'_> {
    pub fn reader(&mut self) -> &mut dyn Read {
        match self {
            Stream::Seekable(file) => file,
            Stream::Pipe(pipe) | Stream::Checked(pipe) => pipe,
        }
    }
}

/// Takes the members of one archive, in the order in which it holds them.
pub(super) trait Visitor {
    /// Whether a member of this name may hold games.
    fn may_want(&self, raw_name: &[u8]) -> bool;
    /// The member of this name, if it is worth unpacking.
    fn admit(&mut self, raw_name: &[u8]) -> Option<Source>;
    /// Counts a member that is no file, such as a link.
    fn pass_over(&mut self, raw_name: &[u8]);
    /// Takes an admitted member's content, or why that cannot be had.
    fn read(&mut self, member: Source, content: io::Result<Stream<'_>>) -> Result<(), Halt>;
}

/// The archives that keep their index at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Indexed {
    Zip,
    SevenZip,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Packing {
    Compressed(Compression),
    Indexed(Indexed),
    Tar,
    Rar,
}

impl Packing {
    /// How a file is packed, told by its first bytes.
    pub fn of(head: &[u8]) -> Option<Packing> {
        use Packing::Compressed;
        Some(match head {
            [0x1F, 0x8B, ..] => Compressed(Compression::Gzip),
            [b'B', b'Z', b'h', b'1'..=b'9', 0x31 | 0x17, ..] => Compressed(Compression::Bzip2),
            [0xFD, b'7', b'z', b'X', b'Z', 0, ..] => Compressed(Compression::Xz),
            [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => {
                Compressed(Compression::Zstd)
            }
            [b'7', b'z', 0xBC, 0xAF, 0x27, 0x1C, ..] => Packing::Indexed(Indexed::SevenZip),
            [b'R', b'a', b'r', b'!', 0x1A, 7, ..] => Packing::Rar,
            _ if zip::begins(head) => Packing::Indexed(Indexed::Zip),
            _ => return tar::begins(head).then_some(Packing::Tar),
        })
    }
}

impl Indexed {
    pub fn read(self, file: &mut dyn ReadSeek, visitor: &mut dyn Visitor) -> Result<(), Halt> {
        match self {
            Indexed::Zip => zip::read(file, visitor),
            Indexed::SevenZip => seven_zip::read(file, visitor),
        }
    }
}

/// Zip and 7z keep a Unix file mode in the upper half of a member's attributes.
fn is_link(attributes: u32) -> bool {
    const FILE_TYPE: u32 = 0o170_000;
    const SYMBOLIC_LINK: u32 = 0o120_000;
    attributes >> 16 & FILE_TYPE == SYMBOLIC_LINK
}
