//! `rawzip` counts offsets from the start of a file. Archives that were joined end to end count
//! from their own start, and volumes each from theirs, so it is shown the file shifted.

use std::cell::{Cell, RefCell};
use std::io::{self, BufReader, Read, Seek, SeekFrom};

use rawzip::{ReaderAt, ZipArchive, ZipFileHeaderRecord, ZipLocator};

use crate::batch::archive::{BUFFER_BYTES, ReadSeek, failure};

/// The two records of zip64 that stand between the index and the end record.
const ZIP64_END: &[u8] = b"PK\x06\x06";
const ZIP64_BYTES: u64 = 56 + 20;
/// What may follow the data of a member: nothing, or its checksum and sizes in one of four forms.
const TRAILER_BYTES: [u64; 5] = [0, 16, 24, 12, 20];

pub(super) struct File<'a> {
    /// With its position, so that members that follow each other come out of one buffer.
    input: RefCell<(BufReader<&'a mut dyn ReadSeek>, u64)>,
    length: u64,
}

impl ReaderAt for File<'_> {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        if offset >= self.length {
            return Ok(0);
        }
        let (input, position) = &mut *self.input.borrow_mut();
        input.seek_relative(offset.wrapping_sub(*position) as i64)?;
        *position = offset;
        input.read(buffer).inspect(|&read| *position += read as u64)
    }
}

impl<'a> File<'a> {
    pub fn new(input: &'a mut dyn ReadSeek) -> io::Result<File<'a>> {
        let mut input = BufReader::with_capacity(BUFFER_BYTES, input);
        let length = input.seek(SeekFrom::End(0))?;
        Ok(File { input: RefCell::new((input, length)), length })
    }

    pub fn has_at(&self, offset: u64, signature: &[u8]) -> bool {
        let mut found = [0; 4];
        self.read_exact_at(&mut found, offset).is_ok() && found == signature
    }

    fn number_at(&self, offset: u64, length: usize) -> Option<u64> {
        let mut bytes = [0; 8];
        self.read_exact_at(&mut bytes[..length], offset).ok().map(|()| u64::from_le_bytes(bytes))
    }

    /// Every archive in the file, in order.
    pub fn archives(
        &self,
        is_split: bool,
        buffer: &mut [u8],
    ) -> io::Result<Vec<ZipArchive<Shifted<'_, 'a>>>> {
        let locator = ZipLocator::new().max_search_space(u64::MAX);
        let (mut archives, mut end) = (Vec::new(), self.length);
        while end > 0 {
            let end_record = match locator.locate_in_reader(self, buffer, end) {
                Ok(archive) => archive.eocd_offset(),
                Err((_, error)) => error.eocd_offset().ok_or_else(failure::index_lost)?,
            };
            let view = self.shifted(end_record, end).ok_or_else(failure::index_lost)?;
            let origin = view.origin.get();
            let archive = locator.locate_in_reader(view, buffer, end - origin);
            archives.push(archive.map_err(|_| failure::index_lost())?);
            end = if is_split { 0 } else { origin };
        }
        archives.reverse();
        Ok(archives)
    }

    /// The index ends where the records after it begin, and those state its length and its offset.
    fn shifted(&self, end_record: u64, end: u64) -> Option<Shifted<'_, 'a>> {
        let zip64 = end_record.checked_sub(ZIP64_BYTES).filter(|&at| self.has_at(at, ZIP64_END));
        let (index_end, fields, width) = zip64.map_or((end_record, 12, 4), |at| (at, 40, 8));
        let length = self.number_at(index_end + fields, width)?;
        let offset = self.number_at(index_end + fields + width as u64, width)?;
        let origin = index_end.saturating_sub(length).saturating_sub(offset);
        let pointer = zip64.map(|at| (end_record - 12, (at - origin).to_le_bytes()));
        Some(Shifted { file: self, origin: Cell::new(origin), pointer, end })
    }
}

/// A file as seen from the place from which an archive counts.
pub(super) struct Shifted<'f, 'a> {
    file: &'f File<'a>,
    origin: Cell<u64>,
    /// Where the file points to its zip64 record, and the right value. The file's own counts from
    /// the last volume, and the index may begin in an earlier one.
    pointer: Option<(u64, [u8; 8])>,
    end: u64,
}

impl ReaderAt for Shifted<'_, '_> {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        let start = self.in_file(offset);
        let read = self.file.read_at(buffer, start)?;
        for (place, byte) in self.pointer.into_iter().flat_map(|(at, bytes)| (at..).zip(bytes)) {
            if let Some(index) = place.checked_sub(start).filter(|&index| index < read as u64) {
                buffer[index as usize] = byte;
            }
        }
        Ok(read)
    }
}

impl Shifted<'_, '_> {
    pub fn in_file(&self, offset: u64) -> u64 {
        self.origin.get().wrapping_add(offset)
    }

    pub fn is_last(&self) -> bool {
        self.end == self.file.length
    }

    /// Lets `read` shift the view, and shifts it back.
    pub fn keeping_origin<T>(&self, read: impl FnOnce() -> T) -> T {
        let origin = self.origin.get();
        let result = read();
        self.origin.set(origin);
        result
    }
}

/// Shifts the view of a set of volumes so that a member is where its record says, given where in the
/// file the one before it ends. Returns where this one ends.
pub(super) fn follow(
    archive: &ZipArchive<Shifted<'_, '_>>,
    record: &ZipFileHeaderRecord<'_>,
    last_end: u64,
) -> io::Result<u64> {
    let view = archive.get_ref();
    let entry = TRAILER_BYTES.into_iter().find_map(|trailer| {
        view.origin.set(last_end.wrapping_add(trailer).wrapping_sub(record.local_header_offset()));
        archive.get_entry(record.wayfinder()).ok()
    });
    let entry = entry.ok_or_else(|| failure::damaged("a member's header is lost"))?;
    Ok(view.in_file(entry.compressed_data_range().1))
}
