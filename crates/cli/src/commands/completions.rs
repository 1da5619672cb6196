use clap::CommandFactory;
use clap_complete::Shell;
use std::io::Write;
use std::process::ExitCode;

/// Print a script that makes a shell complete commands and flags
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  faxsprite completions powershell | Out-String | Invoke-Expression
  source <(faxsprite completions bash)
  source <(faxsprite completions zsh)
  faxsprite completions fish | source

Put the line in your shell's profile to keep it.")]
pub struct Completions {
    /// The shell to write it for
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        // The generator panics if a write fails, as one to a closed pipe does.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut crate::Cli::command(), "faxsprite", &mut script);
        anstream::stdout().write_all(&script)?;
        Ok(ExitCode::SUCCESS)
    }
}
