//! Arguments, progress, files to write and the exit status. Knows nothing of the rules.

mod args;
mod collect;
mod job;
mod judge;
mod output;
mod progress;
mod reference;
mod run;
mod show;
mod values;
mod worker;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

use self::args::{Cli, Command};
use self::job::Job;
use crate::report::terminal::safe;

/// Whether the games were all that the user asked them to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Verdict {
    Passed,
    Failed,
}

/// Runs the `kifu` command on this process's arguments. It is public only for the binary.
#[doc(hidden)]
pub fn run_command() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Check(args) => Job::check(args).and_then(run::batch),
        Command::Replay(args) => Job::replay(args).and_then(run::batch),
        Command::Score(args) => Job::score(args).and_then(run::batch),
        Command::Convert(args) => Job::convert(args).and_then(run::batch),
        Command::Show(args) => show::run(args),
        Command::Reference(command) => reference::print(command).map(|()| Verdict::Passed),
    };
    let is_closed_pipe = |error: &anyhow::Error| {
        error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe)
    };
    match outcome {
        Ok(Verdict::Passed) => ExitCode::SUCCESS,
        Ok(Verdict::Failed) => ExitCode::from(1),
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            tell(format!("kifu: {}\n", safe(&format!("{error:#}"))).as_bytes());
            ExitCode::from(2)
        }
    }
}

/// Writes to standard error. If that fails, there is nowhere left to say so.
fn tell(text: &[u8]) {
    let _ = anstream::AutoStream::always(io::stderr()).write_all(text);
}

fn tell_of_no_game(game: Option<u64>) {
    let why = game.map(|game| format!(": --game counts within each file, and none holds {game}"));
    tell(format!("kifu: no game was found{}\n", why.unwrap_or_default()).as_bytes());
}
