//! What `training/probe.py` runs: the network's input and outputs, by the code that `kifu` uses.
//!
//! It reads positions, one JSON object a line, and writes a value for each point of each, a row at
//! a time. With no argument, a value is the planes as a `u64`, then the chain, group and sphere as
//! `u16`s. Given a file of weights, it is the `f32` outputs of a glance and then those of a study.
//! All numbers are little-endian.

use std::error::Error;
use std::io::{self, BufWriter, Write};

use kifu::TrainingPosition;

fn main() -> Result<(), Box<dyn Error>> {
    let weights = std::env::args_os().nth(1).map(std::fs::read).transpose()?;
    let mut out = BufWriter::new(io::stdout().lock());
    for line in io::stdin().lines() {
        let position: TrainingPosition = serde_json::from_str(&line?)?;
        let bytes = match &weights {
            Some(weights) => position.outputs(weights),
            None => position.inputs(),
        };
        out.write_all(&bytes.ok_or("a position has no possible size or player to move")?)?;
    }
    Ok(out.flush()?)
}
