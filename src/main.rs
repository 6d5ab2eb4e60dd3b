//! The `kifu` command.

fn main() -> std::process::ExitCode {
    kifu::run_command()
}
