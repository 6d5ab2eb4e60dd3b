//! The decoders for single streams: gzip, bzip2, xz and zstd.

use std::io::{self, BufRead, BufReader, Read};

use bzip2::bufread::BzDecoder;
use flate2::bufread::GzDecoder;
use lzma_rust2::XzReader;
use ruzstd::decoding::errors::FrameDecoderError;
use ruzstd::decoding::{FrameDecoder, StreamingDecoder};

use super::{BUFFER_BYTES, LARGEST_WINDOW_BYTES, failure};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::batch) enum Compression {
    Gzip,
    Bzip2,
    Xz,
    Zstd,
}

impl Compression {
    /// Reads on through streams that were joined end to end. The crates' own decoders for that fail
    /// on the zeros with which programs such as `bsdtar` fill up a block.
    pub fn decoder(self, input: impl Read) -> impl Read {
        let input = BufReader::with_capacity(BUFFER_BYTES, input);
        JoinedStreams { compression: self, rest: Some(input), current: None }
    }

    /// The decoder for the next stream, if there is one.
    fn next_stream<R: BufRead>(self, mut input: R) -> io::Result<Option<Box<Decoder<R>>>> {
        let decoder = loop {
            match (self, byte_after_zeros(&mut input)?) {
                (_, None) => return Ok(None),
                (Compression::Gzip, Some(0x1F)) => break Decoder::Gzip(GzDecoder::new(input)),
                (Compression::Bzip2, Some(b'B')) => break Decoder::Bzip2(BzDecoder::new(input)),
                (Compression::Xz, Some(0xFD)) => {
                    let limit_in_kib = LARGEST_WINDOW_BYTES >> 10;
                    break Decoder::Xz(XzReader::new_mem_limit(input, false, limit_in_kib));
                }
                (Compression::Zstd, Some(0x28)) => {
                    let limit = LARGEST_WINDOW_BYTES.into();
                    let decoder = StreamingDecoder::new_with_max_window_size(input, limit);
                    break Decoder::Zstd(decoder.map_err(io::Error::other).map_err(zstd_failure)?);
                }
                (Compression::Zstd, Some(0x50..=0x5F)) => skip_zstd_notes(&mut input)?,
                _ => return Err(failure::unsupported("other data follow its end")),
            }
        };
        Ok(Some(Box::new(decoder)))
    }
}

#[expect(clippy::large_enum_variant, reason = "there is one at a time, in a box")]
enum Decoder<R: BufRead> {
    Gzip(GzDecoder<R>),
    Bzip2(BzDecoder<R>),
    Xz(XzReader<R>),
    Zstd(StreamingDecoder<R, FrameDecoder>),
}

impl<R: BufRead> Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Decoder::Gzip(decoder) => decoder.read(buffer),
            Decoder::Bzip2(decoder) => decoder.read(buffer),
            Decoder::Xz(decoder) => decoder.read(buffer),
            Decoder::Zstd(decoder) => decoder.read(buffer).map_err(zstd_failure),
        }
    }

    /// What follows a stream that has ended.
    fn into_rest(self) -> io::Result<R> {
        Ok(match self {
            Decoder::Gzip(decoder) => decoder.into_inner(),
            Decoder::Bzip2(decoder) => decoder.into_inner(),
            Decoder::Xz(decoder) => decoder.into_inner(),
            // This one leaves its checksum to the caller.
            Decoder::Zstd(zstd) => match zstd.decoder.get_checksum_from_data() {
                stated @ Some(_) if stated != zstd.decoder.get_calculated_checksum() => {
                    return Err(failure::damaged("the checksum does not match"));
                }
                _ => zstd.into_inner(),
            },
        })
    }
}

/// It has neither `rest` nor `current` after the last stream, or a failure.
struct JoinedStreams<R: BufRead> {
    compression: Compression,
    rest: Option<R>,
    current: Option<Box<Decoder<R>>>,
}

impl<R: BufRead> Read for JoinedStreams<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            if let Some(rest) = self.rest.take() {
                self.current = self.compression.next_stream(rest).map_err(failure::classified)?;
            }
            let Some(mut decoder) = self.current.take() else { return Ok(0) };
            let read = decoder.read(buffer).map_err(failure::classified)?;
            if read > 0 || buffer.is_empty() {
                self.current = Some(decoder);
                return Ok(read);
            }
            self.rest = Some(decoder.into_rest()?);
        }
    }
}

/// Skips zeros, and shows the next byte without taking it.
fn byte_after_zeros(input: &mut impl BufRead) -> io::Result<Option<u8>> {
    loop {
        let bytes = input.fill_buf()?;
        match bytes.iter().take_while(|&&byte| byte == 0).count() {
            0 => return Ok(bytes.first().copied()),
            zeros => input.consume(zeros),
        }
    }
}

/// Skips a frame in which a program such as `pzstd` keeps notes: a signature, a length, the notes.
fn skip_zstd_notes(input: &mut impl Read) -> io::Result<()> {
    let mut header = [0; 8];
    input.read_exact(&mut header)?;
    let length = u64::from_le_bytes(header) >> 32;
    let skipped = io::copy(&mut input.take(length), &mut io::sink())?;
    if skipped < length { Err(failure::cut_short()) } else { Ok(()) }
}

fn zstd_failure(error: io::Error) -> io::Error {
    let first = error.get_ref().map(|inner| inner as &dyn std::error::Error);
    let mut causes = std::iter::successors(first, |cause| cause.source());
    if let Some(FrameDecoderError::WindowSizeTooBig { .. }) = first.and_then(|e| e.downcast_ref()) {
        return failure::window_too_large();
    }
    match causes.find_map(|cause| cause.downcast_ref::<io::Error>()) {
        Some(cause) if cause.kind() == io::ErrorKind::UnexpectedEof => failure::cut_short(),
        _ => failure::damaged(error),
    }
}
