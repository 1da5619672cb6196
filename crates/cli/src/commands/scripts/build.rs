use super::source_args::{SourceArgs, tally};
use crate::commands::rom_args::RomArgs;
use crate::outputs::{Kind, extension, write_together};
use anyhow::bail;
use faxsprite_engine::data::{MOST_KINDS, SPRITE_KINDS};
use faxsprite_files::shown_as;
use faxsprite_play::names::count;
use faxsprite_rom::patch::Format;
use faxsprite_rom::{Rom, own_art, space};
use faxsprite_script::{Free, Program};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// The suffix of FCEUX's label file for the annex's bank.
const ANNEX_LABELS: &str = ".9.nl";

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

    /// Also write labels for Mesen (hack.mlb) or FCEUX (hack.nes.E.nl, and hack.nes.9.nl); can be repeated
    #[arg(long, value_name = "FILE")]
    labels: Vec<PathBuf>,

    #[command(flatten)]
    rom: RomArgs,
}

impl Build {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let loaded = self.rom.require_for_scripts()?;
        let assembly = self.source.assemble(loaded.options())?;
        // Ignore a closed pipe here: it would exit with success before anything is written.
        _ = write!(anstream::stderr(), "{}", assembly.render(true));
        let Some(program) = &assembly.program else {
            bail!("{}: {}; nothing was written", self.source.file.display(), tally(&assembly));
        };

        let changed = program.apply_to_rom(&loaded.rom);
        let against = if self.with_patches { &loaded.unpatched } else { &loaded.rom };
        let is_patch = matches!(extension(&self.output).as_str(), "ips" | "bps");
        let kind = if is_patch { Kind::Patch } else { Kind::Rom };
        let mut files = vec![(&self.output, kind, built(&self.output, against, &changed)?)];
        files.extend(
            self.listing
                .iter()
                .map(|path| (path, Kind::Listing, program.listing(&assembly.sources).into_bytes())),
        );
        for path in &self.labels {
            files.push((path, Kind::Labels, labels(path, program, &loaded.rom)?));
        }
        let mut inputs = self.rom.inputs();
        inputs.extend(assembly.sources.files().map(|(_, file)| shown_as(file.name())));
        inputs.extend(assembly.pictures.iter().map(|path| shown_as(path)));
        inputs.push(self.source.file.clone());
        write_together(&files, &inputs)?;

        writeln!(anstream::stdout(), "Wrote {}{}.", self.output.display(), contents(program))?;
        if changed.bank_count() > loaded.rom.bank_count() {
            let size = changed.banks().len() / 1024;
            writeln!(
                anstream::stdout(),
                "Nothing else fits the tiles, so the ROM is expanded to 32 banks ({size} KiB, as SUROM)."
            )?;
        }
        if space::suits_patcher(&loaded.rom)
            && !space::suits_patcher(&changed)
            && program.added_code().is_some()
        {
            writeln!(
                anstream::stderr(),
                "note: this leaves no room for faxanadu-patcher; if you use it, apply it first"
            )?;
        }
        write!(anstream::stdout(), "{}", room(program, &changed))?;
        if is_patch {
            let (file, banks) = against.checksums();
            let fits = if extension(&self.output) == "bps" {
                format!(
                    "It fits only the file with CRC-32 {file:08X}, header included. An .ips would fit the game with any header."
                )
            } else {
                format!(
                    "It fits any file that has a 16-byte header, and CRC-32 {banks:08X} after it."
                )
            };
            writeln!(anstream::stdout(), "{fits}")?;
        }
        let overwritten = self.source.overwrite.then(|| program.overwritten(&loaded.data.tables));
        for at in overwritten.unwrap_or_default() {
            let (size, offset) = (count(at.len(), "byte"), loaded.rom.file_offset(at.start as u16));
            writeln!(
                anstream::stderr(),
                "warning: this overwrote {size} of other code or data at ${:04X}-${:04X}, offset {offset:#X} of the ROM's file",
                at.start,
                at.end - 1
            )?;
        }
        let rom_name = if is_patch { "ROM.nes".into() } else { self.output.display().to_string() };
        for path in self.labels.iter().filter(|path| extension(path) == "nl") {
            if ![".E.nl", ANNEX_LABELS].iter().any(|end| path.to_string_lossy().ends_with(end)) {
                let path = path.display();
                writeln!(
                    anstream::stderr(),
                    "warning: FCEUX will not find {path}; it loads these labels from {rom_name}.E.nl"
                )?;
            }
        }
        if is_patch && !self.with_patches && !self.rom.patches.is_empty() {
            let note = "this patch goes on top of each --patch; --with-patches makes one that holds them all";
            writeln!(anstream::stderr(), "note: {note}")?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// Such as ": 12 bytes of script for 1 sprite, 2 placings".
fn contents(program: &Program) -> String {
    let (bytes, sprites) =
        (count(program.size(), "byte"), count(program.entrypoints.len(), "sprite"));
    let scripts = (program.size() > 0).then(|| format!("{bytes} of script for {sprites}"));
    let changes = program.changes.iter().map(|&(number, noun)| count(number, noun));
    let parts = Vec::from_iter(scripts.into_iter().chain(changes));
    if parts.is_empty() { String::new() } else { format!(": {}", parts.join(", ")) }
}

/// The report of used and free space.
fn room(program: &Program, rom: &Rom) -> String {
    let Free { region_1, region_2, for_code } = program.free;
    let Some([near, _]) = program.added_code().map(|code| code.sizes()) else {
        return format!("Free: {} in region 1, {region_2} in region 2.\n", count(region_1, "byte"));
    };
    let (tables, [in_annex, tiles, above]) = (rom.tables(), own_art::usage(rom));
    let (ids, new_ids) = (tables.ids().count(), usize::from(MOST_KINDS - SPRITE_KINDS));
    let new = ids - usize::from(SPRITE_KINDS);
    let rows = [
        ("Ids for new kinds", new, new_ids - new),
        ("Banks 14 and 15: code", near, for_code),
        ("Bank 9: code, scripts, art", in_annex.used, in_annex.left),
        ("Banks 10 to 12: art", tiles.used, tiles.left),
    ];
    let upper =
        (rom.bank_count() > 16).then_some(("Banks 25 to 28: tiles", above.used, above.left));
    let rows = rows
        .into_iter()
        .chain(upper)
        .map(|(what, used, left)| format!("{what:30}{used:>7}{left:>7}\n"));
    format!("{:30}{:>7}{:>7}\n{}", "", "used", "left", String::from_iter(rows))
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

fn labels(path: &Path, program: &Program, rom: &Rom) -> anyhow::Result<Vec<u8>> {
    let text = match extension(path).as_str() {
        "mlb" => program.mesen_labels(|address| rom.file_offset(address) - rom.header_size()),
        "nl" if path.to_string_lossy().ends_with(ANNEX_LABELS) => program.fceux_labels_of_annex(),
        "nl" => program.fceux_labels(),
        _ => bail!(
            "cannot tell what {} should be: end its name in .mlb (Mesen) or .nl (FCEUX)",
            path.display()
        ),
    };
    Ok(text.into_bytes())
}
