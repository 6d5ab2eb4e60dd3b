//! How JSON is laid out.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

/// JSON that has been written already. `OneLine` passes it through.
pub(super) struct Verbatim(pub Vec<u8>);

impl Serialize for Verbatim {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0)
    }
}

pub(super) struct OneLine;

impl serde_json::ser::Formatter for OneLine {
    fn write_byte_array<W: ?Sized + Write>(
        &mut self,
        writer: &mut W,
        verbatim: &[u8],
    ) -> io::Result<()> {
        writer.write_all(verbatim)
    }

    /// JSON lets DEL and the C1 controls stand unescaped, and a terminal would obey them.
    #[inline]
    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        writer: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if !text.bytes().any(|byte| matches!(byte, 0x7F | 0xC2)) {
            return writer.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|c| {
            if c.is_control() {
                write!(writer, "\\u{:04x}", u32::from(c))
            } else {
                write!(writer, "{c}")
            }
        })
    }
}

pub(super) fn write(value: &impl Serialize, out: impl Write) -> serde_json::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(out, OneLine))
}

pub(crate) fn to_string(value: &impl Serialize) -> String {
    let mut text = Vec::new();
    // Writing to memory cannot fail, and every key is a string.
    let _ = write(value, &mut text);
    String::from_utf8_lossy(&text).into_owned()
}
