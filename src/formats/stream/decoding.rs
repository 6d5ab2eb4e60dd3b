//! Puts into words what decoding had to guess, and what it could not mend.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use crate::record::diagnostic::{Code, Diagnostics, Place, excerpt};
use crate::sgf::charset::{Declaration, Decoded};

pub(super) fn report(decoded: &Decoded<'_>, diagnostics: &mut Diagnostics) {
    let (encoding, name) = (decoded.encoding, decoded.encoding.name());
    let byte = |at: usize| Place::bytes(at..at + 1);
    let first_foreign = || byte(Encoding::ascii_valid_up_to(&decoded.text));
    match &decoded.declaration {
        Declaration::Followed => None,
        // Latin-1 is the default of FF[4].
        Declaration::Missing if encoding == WINDOWS_1252 => None,
        Declaration::Missing => {
            diagnostics.report(Code::Encoding, first_foreign(), || match encoding == UTF_8 {
                true => Cow::from("no character set is declared; read as UTF-8"),
                false => format!("no character set is declared; read as {name}").into(),
            })
        }
        Declaration::Stale(other) => diagnostics.report(Code::Encoding, first_foreign(), || {
            format!(
                "the text is declared as {}, which does not fit; read as {name}",
                excerpt(other)
            )
        }),
    };
    if decoded.is_guessed {
        diagnostics.report(Code::EncodingGuessed, first_foreign(), || {
            format!("that the text is in {name} is a guess")
        });
    }
    if let Some(at) = decoded.damage {
        diagnostics.report(
            Code::DamagedText,
            byte(at),
            || "some bytes are no character, and were read as U+FFFD",
        );
    }
}
