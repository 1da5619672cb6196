//! The `faxsprite` command.

fn main() -> std::process::ExitCode {
    faxsprite_cli::run(std::env::args_os())
}
