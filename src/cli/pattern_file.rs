//! A pattern that is drawn in a file, or for `-` on standard input.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, anyhow, ensure};

use crate::collection::Pattern;

/// The largest board, drawn with spaces and comments, takes a small part of this.
const MOST_BYTES: u64 = 1 << 20;

pub(super) fn pattern(path: &Path) -> anyhow::Result<Pattern> {
    parsed(&bytes(path)?, path)
}

/// The drawing, once it is known to be a pattern: a fault is told with its place in the file.
pub(super) fn text(path: &Path) -> anyhow::Result<String> {
    let bytes = bytes(path)?;
    parsed(&bytes, path)?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

fn bytes(path: &Path) -> anyhow::Result<Vec<u8>> {
    let (name, mut bytes) = (path.display(), Vec::new());
    let mut read = |input: &mut dyn Read| input.take(MOST_BYTES + 1).read_to_end(&mut bytes);
    match path.as_os_str() == "-" {
        true => read(&mut std::io::stdin()),
        false => std::fs::File::open(path).and_then(|mut file| read(&mut file)),
    }
    .with_context(|| format!("cannot read the pattern {name}"))?;
    ensure!(bytes.len() as u64 <= MOST_BYTES, "{name} is larger than 1 MiB, and so is no pattern");
    Ok(bytes)
}

fn parsed(bytes: &[u8], path: &Path) -> anyhow::Result<Pattern> {
    Pattern::from_bytes(bytes).map_err(|error| {
        // A file that is wrong from its first character was most likely meant as the games.
        let is_other_file = (error.line, error.column) == (1, 1);
        let hint = if is_other_file { "; `kifu find --help` shows a pattern" } else { "" };
        anyhow!("{}:{error}{hint}", path.display())
    })
}
