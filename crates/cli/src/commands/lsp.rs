use anyhow::Context;
use faxsprite_lsp::Ending;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

/// Run the language server for script files; an editor starts this
///
/// It gives diagnostics, completion, hover, go to definition, references, rename, an outline and
/// highlighting. It reads the ROM that the editor's settings or FAXANADU_ROM name.
/// docs/installing.md shows how to set it up.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  faxsprite lsp
  faxsprite lsp --stdio")]
pub struct Lsp {
    /// Talk over standard input and output, as it always does; some editors pass this
    #[arg(long)]
    stdio: bool,

    /// The editor's process, which some editors name; the server ends when its input does
    #[arg(long = "clientProcessId", value_name = "N", hide = true)]
    client: Option<u32>,
}

impl Lsp {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        if io::stdin().is_terminal() {
            writeln!(
                anstream::stderr(),
                "Waiting for an editor; see docs/installing.md. Ctrl-C stops."
            )?;
        }
        let ending = faxsprite_lsp::serve(io::stdin(), io::stdout().lock())
            .context("cannot talk to the editor")?;
        Ok(match ending {
            Ending::Orderly => ExitCode::SUCCESS,
            Ending::Abrupt => ExitCode::FAILURE,
        })
    }
}
