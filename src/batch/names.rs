//! What a file's name says about it, and how a member's name becomes a safe path.

use std::path::{Path, PathBuf};

use crate::sgf::charset;

const RECORDS: [&str; 3] = ["sgf", "gib", "ngf"];
const ARCHIVES: [&str; 8] = ["zip", "7z", "tar", "tgz", "tbz", "tbz2", "txz", "tzst"];
const COMPRESSIONS: [&str; 4] = ["gz", "bz2", "xz", "zst"];

/// Under the limit of common file systems, with room for a number and an extension.
const LONGEST_COMPONENT: usize = 200;

fn is_one_of(extension: &str, list: &[&str]) -> bool {
    list.iter().any(|known| known.eq_ignore_ascii_case(extension))
}

/// Whether a file that was found, not named, is worth opening.
pub(super) fn may_hold_games(path: &str) -> bool {
    let name = &path[memchr::memrchr2(b'/', b'\\', path.as_bytes()).map_or(0, |at| at + 1)..];
    // macOS leaves a file of attributes beside each real one.
    if name.starts_with("._") || path.contains("__MACOSX") {
        return false;
    }
    let mut extensions = name.split_once('.').into_iter().flat_map(|(_, rest)| rest.rsplit('.'));
    let is_ours = |extension| is_one_of(extension, &RECORDS) || is_one_of(extension, &ARCHIVES);
    match extensions.next() {
        Some(last) if is_one_of(last, &COMPRESSIONS) => extensions
            .next()
            .is_none_or(|inner| is_ours(inner) || !inner.starts_with(char::is_alphabetic)),
        last => last.is_some_and(is_ours),
    }
}

/// The path without the extensions of archives and compression.
pub(super) fn unpacked(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    let is_packing =
        |extension: &str| is_one_of(extension, &ARCHIVES) || is_one_of(extension, &COMPRESSIONS);
    while path.extension().and_then(|extension| extension.to_str()).is_some_and(is_packing) {
        // What is left of `...zip` would be `..`.
        if path
            .file_stem()
            .is_some_and(|stem| stem.as_encoded_bytes().iter().all(|&byte| byte == b'.'))
        {
            break;
        }
        path.set_extension("");
    }
    path
}

/// Old archives keep names in the encoding of the machine that made them.
pub(super) fn decode(raw: &[u8], encoding: Option<&'static encoding_rs::Encoding>) -> String {
    let text = match str::from_utf8(raw) {
        Ok(text) => text.into(),
        Err(_) => {
            let named = encoding.filter(|encoding| encoding.is_ascii_compatible());
            named.unwrap_or_else(|| charset::guess_for(raw)).decode_without_bom_handling(raw).0
        }
    };
    text.replace('\\', "/").trim_start_matches("./").to_owned()
}

/// A relative path that stays inside any folder that it is joined to, on every platform.
pub(super) fn contained(member: &str) -> PathBuf {
    let component = |name: &str| {
        let name = name[..name.floor_char_boundary(LONGEST_COMPONENT)].trim_end_matches(['.', ' ']);
        let name = name.replace(|c: char| c.is_control() || "<>:\"|?*\\".contains(c), "_");
        let stem = name.split('.').next().unwrap_or_default().to_ascii_uppercase();
        let numbered = stem.len() == 4 && stem.ends_with(|c: char| c.is_ascii_digit());
        let is_device = ["CON", "PRN", "AUX", "NUL"].contains(&stem.as_str())
            || numbered && (stem.starts_with("COM") || stem.starts_with("LPT"));
        if is_device { format!("_{name}") } else { name }
    };
    member.split('/').map(component).filter(|name| !name.is_empty()).collect()
}
