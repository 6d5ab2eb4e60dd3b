//! The ways in which a zip member may be packed.

use std::io::{self, BufReader, Read};

use rawzip::{CompressionMethod as Method, ZipFileHeaderRecord};

use crate::batch::archive::{Compression, LARGEST_WINDOW_BYTES, failure};

pub(super) fn decoder<'a>(
    record: &ZipFileHeaderRecord<'_>,
    packed: impl Read + 'a,
) -> io::Result<Box<dyn Read + 'a>> {
    let size = record.uncompressed_size_hint();
    Ok(match record.compression_method() {
        _ if record.flags().is_encrypted() => return Err(failure::encrypted()),
        Method::STORE => Box::new(packed),
        Method::DEFLATE => Box::new(flate2::bufread::DeflateDecoder::new(BufReader::new(packed))),
        Method::DEFLATE64 => Box::new(deflate64::Deflate64Decoder::new(packed)),
        Method::BZIP2 => Box::new(Compression::Bzip2.decoder(packed)),
        Method::LZMA => Box::new(lzma(BufReader::new(packed), size).map_err(failure::classified)?),
        Method::ZSTD | Method::ZSTD_DEPRECATED => Box::new(Compression::Zstd.decoder(packed)),
        Method::XZ => Box::new(Compression::Xz.decoder(packed)),
        Method::PPMD => Box::new(ppmd(packed).map_err(failure::classified)?.take(size)),
        other => {
            return Err(failure::unknown_method(format_args!("zip's method {}", other.as_u16())));
        }
    })
}

/// Before the data: a version, the length of the settings, and the settings themselves.
fn lzma(mut packed: impl Read, size: u64) -> io::Result<impl Read> {
    let mut start = [0; 9];
    packed.read_exact(&mut start)?;
    let [_, _, _, _, properties, window @ ..] = start;
    // No window need be larger than the member.
    let window = u32::from_le_bytes(window).min(size.try_into().unwrap_or(u32::MAX));
    if window > LARGEST_WINDOW_BYTES {
        return Err(failure::window_too_large());
    }
    lzma_rust2::LzmaReader::new_with_props(packed, size, properties, window, None)
}

/// Before the data: 4 bits of order less one, 8 of MiB less one, and 4 for what to do when full.
fn ppmd(mut packed: impl Read) -> io::Result<impl Read> {
    let mut start = [0; 2];
    packed.read_exact(&mut start)?;
    let settings = u16::from_le_bytes(start);
    let (order, mebibytes) = (u32::from(settings & 0xF) + 1, u32::from(settings >> 4 & 0xFF) + 1);
    let when_full = (settings >> 12).into();
    ppmd_rust::Ppmd8Decoder::new(BufReader::new(packed), order, mebibytes << 20, when_full)
        .map_err(failure::damaged)
}
