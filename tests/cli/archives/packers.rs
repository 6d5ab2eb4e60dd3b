//! Archives of every kind, made in memory.

use std::io::{Cursor, Write};

use crate::common::numbered_game;

pub type Members = Vec<(String, Vec<u8>)>;

pub fn members(count: usize) -> Members {
    let games = (0..count)
        .map(|number| (format!("2019/{number:04}.sgf"), numbered_game(number).into_bytes()));
    games
        .chain(
            ["photo.jpg", "__MACOSX/2019/0000.sgf"].map(|name| (name.to_owned(), b"junk".to_vec())),
        )
        .collect()
}

pub fn zip(members: &Members) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in members {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Names go in unchecked, as other programs may write them.
pub fn tar(members: &[(impl AsRef<[u8]>, Vec<u8>)]) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for (name, content) in members {
        let mut header = tar::Header::new_gnu();
        header.as_old_mut().name[..name.as_ref().len()].copy_from_slice(name.as_ref());
        header.set_size(content.len() as u64);
        header.set_cksum();
        archive.append(&header, content.as_slice()).unwrap();
    }
    archive.into_inner().unwrap()
}

pub fn seven_zip(members: &Members, password: Option<&str>) -> Vec<u8> {
    let mut archive = sevenz_rust2::ArchiveWriter::new(Cursor::new(Vec::new())).unwrap();
    if let Some(password) = password {
        archive.set_content_methods(vec![
            sevenz_rust2::encoder_options::AesEncoderOptions::new(password.into()).into(),
        ]);
    }
    for (name, content) in members {
        archive
            .push_archive_entry(
                sevenz_rust2::ArchiveEntry::new_file(name),
                Some(content.as_slice()),
            )
            .unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn compressed(bytes: &[u8]) -> [Vec<u8>; 4] {
    let mut bzip2 = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    let mut xz =
        lzma_rust2::XzWriter::new(Vec::new(), lzma_rust2::XzOptions::with_preset(0)).unwrap();
    bzip2.write_all(bytes).unwrap();
    xz.write_all(bytes).unwrap();
    let zstd =
        ruzstd::encoding::compress_to_vec(bytes, ruzstd::encoding::CompressionLevel::Fastest);
    [gzip(bytes), bzip2.finish().unwrap(), xz.finish().unwrap(), zstd]
}

/// A 7z archive whose members lie in one block, as they are.
pub fn solid_stored_seven_zip(members: &Members) -> Vec<u8> {
    let mut archive = sevenz_rust2::ArchiveWriter::new(Cursor::new(Vec::new())).unwrap();
    archive.set_content_methods(vec![sevenz_rust2::EncoderMethod::COPY.into()]);
    let (entries, contents) = (members.iter())
        .map(|(name, content)| {
            (sevenz_rust2::ArchiveEntry::new_file(name), content.as_slice().into())
        })
        .unzip();
    archive.push_archive_entries(entries, contents).unwrap();
    archive.finish().unwrap().into_inner()
}

/// Where a zip member states its checksum and sizes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sizes {
    Before,
    After { is_signed: bool, is_64_bit: bool },
}

/// A zip archive of members that `pack` has packed by this method. Names may repeat.
pub fn zip_by(members: &Members, method: u16, pack: fn(&[u8]) -> Vec<u8>, sizes: Sizes) -> Vec<u8> {
    let (mut archive, mut index) = (Vec::new(), Vec::new());
    let short = |number: usize| (number as u16).to_le_bytes();
    let long = |number: usize| (number as u32).to_le_bytes();
    for (name, content) in members {
        let (packed, checksum) = (pack(content), rawzip::crc32(content).to_le_bytes());
        let facts = [checksum, long(packed.len()), long(content.len())].concat();
        let flags = if sizes == Sizes::Before { 0 } else { 8 };
        let header = |facts: &[u8]| {
            let start = [20, flags, method.into(), 0, 0].map(short).concat();
            [&start, facts, &short(name.len()), &short(0)].concat()
        };
        let (name, offset) = (name.as_bytes(), long(archive.len()));
        index.extend([b"PK\x01\x02\x14\0", &header(&facts)[..], &[0; 10], &offset, name].concat());
        let early = if sizes == Sizes::Before { &facts[..] } else { &[0; 12] };
        archive.extend([b"PK\x03\x04", &header(early)[..], name, &packed].concat());
        if let Sizes::After { is_signed, is_64_bit } = sizes {
            let wide = [checksum, long(packed.len()), [0; 4], long(content.len()), [0; 4]].concat();
            archive.extend(if is_signed { &b"PK\x07\x08"[..] } else { &[] });
            archive.extend(if is_64_bit { wide } else { facts });
        }
    }
    let counts = [0, 0, members.len(), members.len()].map(short).concat();
    let end =
        [b"PK\x05\x06", &counts[..], &long(index.len()), &long(archive.len()), &[0; 2]].concat();
    [archive, index, end].concat()
}

/// `g.z01` up to `g.zip`, as `zip -s` makes them: a place is a volume, and an offset in that.
pub fn split_zip(members: &Members, volume_bytes: usize, is_zip64: bool) -> Members {
    let streamed = Sizes::After { is_signed: true, is_64_bit: false };
    let mut whole = [b"PK\x07\x08", &zip_by(members, 0, <[u8]>::to_vec, streamed)[..]].concat();
    let find = |signature: &str| memchr::memmem::find_iter(&whole, signature).collect::<Vec<_>>();
    let (starts, records, end) = (find("PK\x03\x04"), find("PK\x01\x02"), whole.len() - 22);
    let bytes = |number: usize, length: usize| (number as u64).to_le_bytes()[..length].to_vec();
    let (volume, offset) = (|at| at / volume_bytes, |at| at % volume_bytes);
    let end_fields = [(end + 4, volume(end), 2), (end + 6, volume(records[0]), 2)];
    let places = starts.iter().zip(&records).flat_map(|(&start, &record)| {
        [(record + 34, volume(start), 2), (record + 42, offset(start), 4)]
    });
    for (at, number, length) in places.chain(end_fields).chain([(end + 16, offset(records[0]), 4)])
    {
        whole[at..at + length].copy_from_slice(&bytes(number, length));
    }
    if is_zip64 {
        let (count, index) = (members.len(), records[0]);
        let record =
            [(0x0606_4B50, 4), (44, 8), (45, 2), (45, 2), (volume(end), 4), (volume(index), 4)];
        let in_last = records.iter().filter(|&&record| volume(record) == volume(end)).count();
        whole[end + 8] = in_last as u8;
        let sizes = [(in_last, 8), (count, 8), (end - index, 8), (offset(index), 8)];
        let locator = [(0x0706_4B50, 4), (volume(end), 4), (offset(end), 8), (volume(end) + 1, 4)];
        let fields = record.into_iter().chain(sizes).chain(locator);
        whole.splice(end..end, fields.flat_map(|(number, length)| bytes(number, length)));
    }
    let last = ("g.zip".to_owned(), whole.split_off(end - offset(end)));
    let volumes = whole.chunks(volume_bytes).zip(1..);
    volumes
        .map(|(bytes, number)| (format!("g.z{number:02}"), bytes.to_vec()))
        .chain([last])
        .collect()
}

pub fn stored_zip(members: &Members) -> Vec<u8> {
    zip_by(members, 0, <[u8]>::to_vec, Sizes::Before)
}

pub fn deflate(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn position_of(needle: &str, bytes: &[u8]) -> usize {
    memchr::memmem::find(bytes, needle.as_bytes()).unwrap()
}
