//! The first bytes of a stream, which tell what it holds.

use std::io::{self, Cursor, Read};

use super::archive::{self, HELD_BYTES, Stream};

/// Enough to tell the format, and all of most files.
const HEAD_BYTES: usize = 8 << 10;

pub(super) struct Head {
    pub bytes: Vec<u8>,
    /// Whether the stream has no more.
    pub has_ended: bool,
    /// Why it has ended, unless it was whole.
    pub failure: Option<io::Error>,
}

impl Head {
    /// Of a stream that ends in a checksum, it takes enough to reach that in most files.
    pub fn read(stream: &mut Stream<'_>, mut bytes: Vec<u8>) -> Head {
        let wanted = if matches!(stream, Stream::Checked(_)) { HELD_BYTES } else { HEAD_BYTES };
        bytes.clear();
        bytes.reserve(HEAD_BYTES);
        let failure = stream.reader().take(wanted as u64).read_to_end(&mut bytes).err();
        Head { has_ended: bytes.len() < wanted, bytes, failure }
    }

    /// Why its bytes cannot be trusted.
    pub fn damage(&self) -> Option<String> {
        self.failure.as_ref().and_then(archive::damage_of)
    }

    /// The whole stream again.
    pub fn before(self, rest: &mut dyn Read) -> impl Read {
        let rest = Rest { input: (!self.has_ended).then_some(rest), failure: self.failure };
        Cursor::new(self.bytes).chain(rest)
    }
}

/// What follows the head of a stream: more bytes, or the way in which it has ended.
struct Rest<'a> {
    input: Option<&'a mut dyn Read>,
    failure: Option<io::Error>,
}

impl Read for Rest<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match &mut self.input {
            Some(input) => input.read(buffer),
            None => self.failure.take().map_or(Ok(0), Err),
        }
    }
}
