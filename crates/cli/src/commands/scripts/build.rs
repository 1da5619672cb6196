use super::source_args::{SourceArgs, counted, tally};
use crate::commands::rom_args::RomArgs;
use anyhow::bail;
use faxsprite_files::{Output, protect_inputs};
use faxsprite_rom::Rom;
use faxsprite_rom::patch::Format;
use faxsprite_script::Program;
use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Build a script file into a ROM, or into an IPS or BPS patch
///
/// It checks the file first, and writes nothing if there is an error. A patch is made against the
/// ROM as it is after any --patch, unless --with-patches is given.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  faxsprite build scripts.basm --rom Faxanadu.nes -o hack.nes
  faxsprite build --partial zombie.basm --rom Faxanadu.nes -o zombie.bps
  faxsprite build --partial boss.basm --rom Faxanadu.nes --patch fixes.ips --with-patches -o all.bps
  faxsprite build scripts.basm --rom Faxanadu.nes -o hack.nes --listing hack.lst --labels hack.mlb")]
pub struct Build {
    #[command(flatten)]
    source: SourceArgs,

    /// What to write: a ROM (.nes), or a patch (.ips or .bps)
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// Make the patch against the ROM's own file, so that it holds every --patch too
    #[arg(long)]
    with_patches: bool,

    /// Also write the source with its addresses and bytes
    #[arg(long, value_name = "FILE")]
    listing: Option<PathBuf>,

    /// Also write labels for Mesen (hack.mlb) or FCEUX (hack.nes.E.nl); repeat it for both
    #[arg(long, value_name = "FILE")]
    labels: Vec<PathBuf>,

    #[command(flatten)]
    rom: RomArgs,
}

impl Build {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let loaded = self.rom.require_for_scripts()?;
        let assembly = self.source.assemble(loaded.options())?;
        // A closed pipe must not pass for a finished build.
        _ = write!(anstream::stderr(), "{}", assembly.render(true));
        let Some(program) = &assembly.program else {
            bail!("{}: {}; nothing was written", self.source.file.display(), tally(&assembly));
        };

        let changed = program.apply_to_rom(&loaded.rom);
        let against = if self.with_patches { &loaded.unpatched } else { &loaded.rom };
        let mut files = vec![(&self.output, built(&self.output, against, &changed)?)];
        files.extend(
            self.listing.iter().map(|path| (path, program.listing(&assembly.sources).into_bytes())),
        );
        for path in &self.labels {
            files.push((path, labels(path, program, &loaded.rom)?.into_bytes()));
        }
        let mut inputs = self.rom.inputs();
        inputs.extend(assembly.sources.files().map(|(_, file)| PathBuf::from(file.name())));
        inputs.extend(assembly.pictures.iter().map(PathBuf::from));
        inputs.push(self.source.file.clone());
        write_together(&files, &inputs)?;

        writeln!(
            anstream::stdout(),
            "Wrote {}: {} of script for {}{}.\nFree: {} in region 1, {} in region 2.",
            self.output.display(),
            counted(program.size(), "byte"),
            counted(program.entrypoints.len(), "sprite"),
            String::from_iter(
                program.changes.iter().map(|&(count, noun)| format!(", {}", counted(count, noun)))
            ),
            counted(program.free.region_1, "byte"),
            program.free.region_2,
        )?;
        if let Some(code) = program.added_code() {
            let places = code.ranges().map(|at| format!("${:04X}-${:04X}", at.start, at.end - 1));
            let (size, places) = (
                counted(code.size(), "byte"),
                Vec::from_iter(BTreeSet::from_iter(places)).join(", "),
            );
            writeln!(anstream::stdout(), "Our opcodes take {size} of 6502 code, at {places}.")?;
        }
        let is_patch = matches!(extension(&self.output).as_str(), "ips" | "bps");
        if is_patch && !self.with_patches && !self.rom.patches.is_empty() {
            let note = "this patch goes on top of each --patch; --with-patches makes one that holds them all";
            writeln!(anstream::stderr(), "note: {note}")?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn built(path: &Path, rom: &Rom, changed: &Rom) -> anyhow::Result<Vec<u8>> {
    Ok(match extension(path).as_str() {
        "nes" | "bin" | "rom" | "prg" => changed.file().to_vec(),
        "ips" => rom.patch_to(changed, Format::Ips),
        "bps" => rom.patch_to(changed, Format::Bps),
        _ => bail!(
            "cannot tell what {} should be: end its name in .nes, .ips or .bps",
            path.display()
        ),
    })
}

fn labels(path: &Path, program: &Program, rom: &Rom) -> anyhow::Result<String> {
    Ok(match extension(path).as_str() {
        "mlb" => program.mesen_labels(|address| rom.file_offset(address) - rom.header_size()),
        "nl" => program.fceux_labels(),
        _ => bail!(
            "cannot tell what {} should be: end its name in .mlb (Mesen) or .nl (FCEUX)",
            path.display()
        ),
    })
}

/// No file takes its name until all are written, and the first of them takes it last.
pub fn write_together(files: &[(&PathBuf, Vec<u8>)], inputs: &[PathBuf]) -> anyhow::Result<()> {
    let mut staged = Vec::new();
    for (index, (path, bytes)) in files.iter().enumerate() {
        protect_inputs(path, inputs)?;
        if files[..index]
            .iter()
            .any(|(earlier, _)| std::path::absolute(earlier).ok() == std::path::absolute(path).ok())
        {
            bail!("{} is named as two outputs", path.display());
        }
        let mut output = Output::create(path)?;
        output.write_all(bytes)?;
        output.flush()?;
        staged.push(output);
    }
    Ok(staged.into_iter().rev().try_for_each(Output::finish)?)
}
