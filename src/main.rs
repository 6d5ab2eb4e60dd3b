//! The `kifu` command.

fn main() -> std::process::ExitCode {
    kifu::bindings::run_command(std::env::args_os().collect()).into()
}
