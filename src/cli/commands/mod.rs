//! One module a command. Each has an `Args`, which is its flags and its help, and a `run`.

mod check;
mod convert;
mod duplicates;
mod edit;
mod find;
mod reference;
mod replay;
mod review;
mod score;
mod show;
mod stats;
mod tree;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use super::Verdict;
use super::flags::Takes;

macro_rules! commands {
    ($($name:ident => $module:ident,)*) => {
        #[derive(Debug, Subcommand)]
        enum Chosen {
            $($name(Box<$module::Args>),)*
            #[command(flatten)]
            Reference(reference::Reference),
        }

        /// In the order of the commands.
        const TAKES: &[Takes] = &[$($module::TAKES,)*];

        impl Chosen {
            fn run(self) -> anyhow::Result<Verdict> {
                match self {
                    $(Chosen::$name(args) => $module::run(*args),)*
                    Chosen::Reference(command) => reference::print(command).map(|()| Verdict::Passed),
                }
            }
        }
    };
}

// In the order of `kifu --help`.
commands! {
    Check => check,
    Replay => replay,
    Score => score,
    Convert => convert,
    Show => show,
    Edit => edit,
    Review => review,
    Find => find,
    Tree => tree,
    Stats => stats,
    Duplicates => duplicates,
}

/// Check, score, review, search, edit, convert and draw Go game records (SGF, GIB, NGF, UGF, JSON)
#[derive(Debug, Parser)]
#[command(
    name = "kifu",
    version,
    max_term_width = 100,
    after_help = "\
Exit status:
  0  all is well
  1  a game has an error, a file is unreadable, or no game was found
  2  wrong usage, a missing path or a failed write

`kifu COMMAND --help` has examples."
)]
struct Cli {
    #[command(subcommand)]
    command: Chosen,
}

/// The examples come before the long list of flags, which begins with the command's own.
const HELP: &str = "{about-with-newline}\n{usage-heading} {usage}{after-help}\n\n{all-args}";

/// The one definition behind the parser, `--help`, the completions and the manual page.
fn definition() -> clap::Command {
    let mut takes = TAKES.iter();
    Cli::command().mut_subcommands(|command| match takes.next() {
        Some(takes) => {
            let examples = command.get_after_help().cloned().unwrap_or_default();
            let pointer = format!(
                "{examples}\n\n`kifu {} --help` adds the flags that commands share: filters, rules and more.",
                command.get_name()
            );
            let command = command.after_help(pointer).after_long_help(examples);
            command.args(takes.flags()).help_template(HELP)
        }
        None => command.help_template(HELP),
    })
}

/// Runs the command that the arguments name.
pub(super) fn dispatch(arguments: Vec<std::ffi::OsString>) -> anyhow::Result<Verdict> {
    let cli = Cli::from_arg_matches_mut(&mut definition().get_matches_from(arguments));
    cli.unwrap_or_else(|error| error.exit()).command.run()
}
