use crate::commands::rom_args::RomArgs;
use crate::outputs::{self, Kind};
use faxsprite_cpu::{Cpu, Mixed, Reach};
use faxsprite_engine::Span;
use faxsprite_play::LoadedRom;
use faxsprite_rom::code::Routine;
use faxsprite_rom::patch::Format;
use faxsprite_verify::{Coverage, Difference, Plan};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Run the native engine beside the ROM's own code, and compare them byte for byte
///
/// Both engines get the same states: every screen, every sprite in any slot, random gear, buttons
/// and scripts. The first difference is shown by field name and saved as a RAM dump, and the exit
/// status is then 1. The result depends on the seed, and not on the number of cores.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  faxsprite verify --rom Faxanadu.nes
  faxsprite verify --rom Faxanadu.nes --passes 10000000 --frames 10000000 --seed 2
  faxsprite verify --rom Faxanadu.nes --patch hack.ips --dump hack-difference.bin
  faxsprite verify --rom seed.nes --engine auto --frames 200000")]
pub struct Verify {
    #[command(flatten)]
    rom: RomArgs,

    /// The engine to hold against the ROM's code; `auto` is the one that a hack runs on
    #[arg(long, value_name = "ENGINE", default_value = "native", value_parser = ["native", "auto"])]
    engine: String,

    /// How many sprite passes to compare
    #[arg(long, value_name = "N", default_value_t = 50_000)]
    passes: u64,

    /// How many whole frames to compare
    #[arg(long, value_name = "N", default_value_t = 50_000)]
    frames: u64,

    /// Picks the random states
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// Where to save the RAM from before a difference; random scripts go beside it, as an IPS patch
    #[arg(long, value_name = "FILE", default_value = "difference.bin")]
    dump: PathBuf,

    /// List the original's instructions that did not run
    #[arg(long)]
    missed: bool,
}

impl Verify {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let loaded = self.rom.require()?;
        anyhow::ensure!(
            self.passes > 0 || self.frames > 0,
            "with --passes 0 and --frames 0 there is nothing to compare"
        );
        outputs::check_names([&self.dump, &self.patch_path()], &self.rom.inputs())?;
        // Check only the name: the folder may be read-only, as only a difference writes to it.
        Kind::Ram.check_name(&self.dump)?;
        let mut cpu = Cpu::new(&loaded.rom);
        cpu.cartridge = loaded.cartridge.clone();
        let mixed = Mixed::new(cpu, &loaded.data.tables);
        let edited = mixed.edited_routines();
        let is_mixed = self.engine == "auto" && !edited.is_empty();
        let mut out = anstream::stdout();
        if is_mixed {
            writeln!(out, "these parts run as 6502 code: {}", mixed.emulated_parts().join(", "))?;
        } else if !edited.is_empty() {
            let (path, names) = (self.rom.inputs()[0].display().to_string(), edited.join("; "));
            writeln!(
                anstream::stderr(),
                "warning: {path} has edited code, so the engines may differ: {names}"
            )?;
        }

        for (span, spans, name) in [
            (Span::SpritePass, self.passes, "sprite passes"),
            (Span::WholeFrame, self.frames, "whole frames"),
        ] {
            if spans == 0 {
                continue;
            }
            let bar = crate::progress::bar(spans, name);
            let plan = Plan { span, spans, seed: self.seed };
            let result = match is_mixed {
                true => faxsprite_verify::verify_mixed(&mixed, &loaded.data, plan, &|done| {
                    bar.inc(done)
                }),
                false => {
                    faxsprite_verify::verify(&mixed.cpu, &loaded.data, plan, &|done| bar.inc(done))
                }
            };
            bar.finish_and_clear();
            let agreement = match result {
                Ok(agreement) => agreement,
                Err(difference) => {
                    self.report(&difference, &loaded)?;
                    return Ok(ExitCode::FAILURE);
                }
            };
            let (events, faults) = (agreement.events, agreement.faults);
            writeln!(
                out,
                "{spans} {name}: no difference, with {events} events and {faults} faults alike"
            )?;
            let coverage = Coverage::new(&Reach::of(&loaded.data.tables, span), &agreement.reached);
            writeln!(out, "  ran {coverage}")?;
            if self.missed {
                list_missed(&coverage)?;
            }
        }
        Ok(ExitCode::SUCCESS)
    }

    fn patch_path(&self) -> PathBuf {
        self.dump.with_added_extension("ips")
    }

    /// Shows a difference, and saves what `step` needs to show it again.
    fn report(&self, difference: &Difference, loaded: &LoadedRom) -> anyhow::Result<()> {
        let mut out = anstream::stdout();
        write!(out, "{difference}")?;
        outputs::write(&self.dump, Kind::Ram, &difference.before.0)?;
        let mut patches = self.rom.patches.clone();
        if let Some(tables) = &difference.tables {
            let patch = loaded.rom.patch_to(&loaded.rom.with_tables(tables), Format::Ips);
            outputs::write(&self.patch_path(), Kind::Patch, &patch)?;
            patches.push(self.patch_path());
        }

        let mut step = format!("faxsprite step --rom {}", quoted(&self.rom.inputs()[0]));
        for patch in &patches {
            step += &format!(" --patch {}", quoted(patch));
        }
        if difference.mode.span == Span::WholeFrame {
            step += " --whole-frame";
        }
        writeln!(out, "to see it again:")?;
        for engine in [difference.engine, "6502"] {
            writeln!(
                out,
                "  {step} {} --engine {engine} -o after-{engine}.bin",
                quoted(&self.dump)
            )?;
        }
        Ok(())
    }
}

/// One line for each routine.
fn list_missed(coverage: &Coverage) -> anyhow::Result<()> {
    let routine_of =
        |address: &u16| Routine::at(*address).map_or("added code", |routine| routine.name);
    for missed in coverage.missed.chunk_by(|a, b| routine_of(a) == routine_of(b)) {
        let addresses: Vec<_> = missed.iter().map(|address| format!("${address:04X}")).collect();
        writeln!(
            anstream::stdout(),
            "  missed in {}: {}",
            routine_of(&missed[0]),
            addresses.join(" ")
        )?;
    }
    Ok(())
}

/// A path as it can be pasted into the usual shells.
fn quoted(path: &Path) -> String {
    let text = path.display().to_string();
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || "._-/:".contains(c));
    if is_plain { text } else { format!("\"{text}\"") }
}
