//! Running the `kifu` command from a benchmark.

// Each benchmark uses some of it.
#![allow(dead_code)]

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Result, ensure};

pub fn kifu(arguments: &str, input: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kifu"));
    command.args(arguments.split(' ')).arg("--quiet").arg(input).stdout(Stdio::null());
    command
}

pub fn run(mut command: Command) -> Result<()> {
    ensure!(matches!(command.status()?.code(), Some(0 | 1)), "{command:?} failed");
    Ok(())
}

/// The peak resident memory in MiB, where Linux's /proc tells it.
pub fn peak_memory(mut command: Command) -> Result<Option<f64>> {
    let (mut child, mut peak) = (command.spawn()?, None);
    while child.try_wait()?.is_none() {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        peak = line.and_then(|line| line.trim_end_matches("kB").trim().parse().ok()).or(peak);
        std::thread::sleep(Duration::from_millis(1));
    }
    Ok(peak.map(|kib: f64| kib / 1024.0))
}

/// The CPU seconds of all commands that have ended so far. Linux only.
pub fn cpu_of_children() -> Result<f64> {
    const TICKS_A_SECOND: f64 = 100.0;
    let stat = std::fs::read_to_string("/proc/self/stat")?;
    // Fields 16 and 17 are the user and system time of children. The name ends field 2.
    let fields = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
    Ok(fields.skip(13).take(2).map(str::parse::<f64>).sum::<Result<f64, _>>()? / TICKS_A_SECOND)
}
