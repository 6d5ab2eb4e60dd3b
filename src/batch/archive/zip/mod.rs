//! The members of a zip archive, as `rawzip` finds them. Unlike the `zip` crate, it leaves the
//! choice of decoders free, and those of this crate need no C compiler.

mod methods;
mod offsets;

use std::io::{self, Read};

use rawzip::extra_fields::ExtraFieldId;
use rawzip::{ZipArchive, ZipEntry, ZipFileHeaderRecord};

use self::offsets::{File, Shifted};
use super::failure::{self, MemberContent};
use super::{HELD_BYTES, Halt, ReadSeek, Stream, Visitor, is_link};

const MEMBER: &[u8] = b"PK\x03\x04";
const MEMBER_HEADER_BYTES: u64 = 30;
/// Opens the first of the volumes that `zip -s` and WinZip make.
const SPLIT: &[u8] = b"PK\x07\x08";

pub(super) fn begins(head: &[u8]) -> bool {
    let (empty, split_into_one): (&[u8], &[u8]) = (b"PK\x05\x06", b"PK00PK\x03\x04");
    [MEMBER, SPLIT, empty, split_into_one].iter().any(|signature| head.starts_with(signature))
}

pub(super) fn read(input: &mut dyn ReadSeek, visitor: &mut dyn Visitor) -> Result<(), Halt> {
    let (file, mut buffer) =
        (File::new(input)?, vec![0; rawzip::MAX_CENTRAL_DIRECTORY_RECORD_SIZE]);
    let is_split = file.has_at(0, SPLIT);
    for archive in file.archives(is_split, &mut buffer)? {
        let (view, mut records) = (archive.get_ref(), archive.entries(&mut buffer));
        let (mut room, mut count) = (view.in_file(archive.directory_offset()), 0u64);
        let mut last_end = SPLIT.len() as u64;
        while let Some(record) = records.next_entry().map_err(failure::damaged)? {
            // Members that share their bytes would let a small file unpack without end.
            room = (room.checked_sub(record.compressed_size_hint()))
                .and_then(|room| room.checked_sub(MEMBER_HEADER_BYTES))
                .ok_or_else(|| failure::damaged("its members overlap"))?;
            count += 1;
            view.keeping_origin(|| {
                if is_split {
                    last_end = offsets::follow(&archive, &record, last_end)?;
                }
                visit(&archive, &record, visitor)
            })?;
        }
        // It may state too few: the count wraps past 65,535, or is that of the last volume.
        if count < archive.entries_hint() {
            return Err(failure::damaged("its index has lost members").into());
        } else if file.has_at(view.in_file(archive.end_offset()), MEMBER) && view.is_last() {
            return Err(failure::index_lost().into());
        }
    }
    Ok(())
}

fn visit(
    archive: &ZipArchive<Shifted<'_, '_>>,
    record: &ZipFileHeaderRecord<'_>,
    visitor: &mut dyn Visitor,
) -> Result<(), Halt> {
    let (mut name, size) = (name_of(record), record.uncompressed_size_hint());
    if size == 0 && matches!(name.last(), Some(b'/' | b'\\')) {
        return Ok(());
    } else if is_link(record.external_attributes()) {
        visitor.pass_over(name);
        return Ok(());
    }
    let (entry, mut header) = (archive.get_entry(record.wayfinder()), [0; 1024]);
    // No checksum covers a name, so the member's own header may show that it is a game after all.
    if let Ok(entry) = &entry
        && !visitor.may_want(name)
        && let Ok(own) = entry.local_header(&mut header)
        && visitor.may_want(own.file_path().as_bytes())
    {
        name = own.file_path().as_bytes();
    }
    let Some(mut member) = visitor.admit(name) else { return Ok(()) };
    let entry = match entry {
        Ok(entry) => entry,
        Err(_) => return visitor.read(member, Err(failure::damaged("its header is lost"))),
    };
    if size >= HELD_BYTES as u64 && member.damage.is_none() {
        member.damage = content(&entry, record).ok().and_then(failure::damage_in);
    }
    match content(&entry, record) {
        Ok(mut content) => visitor.read(member, Ok(Stream::Checked(&mut content))),
        Err(error) => visitor.read(member, Err(error)),
    }
}

fn content<'a>(
    entry: &ZipEntry<'a, Shifted<'_, '_>>,
    record: &ZipFileHeaderRecord<'_>,
) -> io::Result<MemberContent<impl Read + 'a>> {
    Ok(MemberContent::new(entry.verifying_reader(methods::decoder(record, entry.reader())?)))
}

/// Beside a name in an old encoding, there may be a version, that name's checksum, and the name in
/// UTF-8.
fn name_of<'a>(record: &'a ZipFileHeaderRecord<'_>) -> &'a [u8] {
    let name = record.file_path().as_bytes();
    let mut fields =
        record.extra_fields().filter(|&(id, _)| id == ExtraFieldId::INFO_ZIP_UNICODE_PATH);
    let unicode =
        |field: &'a [u8]| field.get(1..)?.strip_prefix(&rawzip::crc32(name).to_le_bytes());
    fields.find_map(|(_, field)| unicode(field)).unwrap_or(name)
}
