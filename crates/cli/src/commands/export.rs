//! `faxsprite export`.

use super::play::game_args::{Files, GameArgs};
use anyhow::{Context, ensure};
use faxsprite_explore::count;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const EXAMPLES: &str = "\
Open index.html in the folder for the bestiary.

Examples:
  faxsprite export --starter -o starter
  faxsprite export --rom Faxanadu.nes -o faxanadu
  faxsprite export --rom Faxanadu.nes --scripts my.basm --partial -o mine";

/// Lists what an export wrote, so that the next can tell those files from the user's own.
const MANIFEST: &str = "export.json";
const VERSION: u32 = 1;
/// Far more than any file of an export.
const FILE_LIMIT: usize = 64 << 20;

/// Write sprite sheets, numbers, screens and a bestiary, for a remake
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Export {
    /// The folder to write into
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,

    /// Also replace files that no export wrote, or that were edited since
    #[arg(long)]
    overwrite: bool,

    #[command(flatten)]
    game: GameArgs,
}

#[derive(Default, Serialize, Deserialize)]
struct Manifest {
    version: u32,
    /// The hash of each, by its path.
    files: BTreeMap<String, String>,
}

impl Export {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let (mut inputs, mut scene) = (Files::default(), self.game.new_scene());
        self.game.override_in(&mut scene);
        let Some(game) = self.game.load(&mut inputs)? else { return Ok(ExitCode::FAILURE) };
        // The page may be passed on, and the folders of this machine are nothing to its readers.
        let title = self.game.name_for(&scene);
        let names = title.split(" + ").filter_map(|path| path.rsplit(['/', '\\']).next());
        let mut files = faxsprite_export::export(&game, &Vec::from_iter(names).join(" + "));

        let hashes = files.iter().map(|(path, bytes)| (path.clone(), hash(bytes))).collect();
        let manifest = serde_json::to_vec_pretty(&Manifest { version: VERSION, files: hashes })?;
        files.insert(MANIFEST.into(), manifest);
        let paths = Vec::from_iter(files.keys().map(|path| self.output.join(path)));
        inputs.check_outputs(&paths)?;
        if !self.overwrite {
            self.protect_edits(&files)?;
        }
        // The manifest comes last, so that after a failure it still knows the older files.
        let (manifest, others): (Vec<_>, Vec<_>) = files.iter().partition(|it| it.0 == MANIFEST);
        for (path, bytes) in others.into_iter().chain(manifest) {
            write(&self.output.join(path), bytes)?;
        }
        let (written, page) = (count(files.len(), "file"), self.output.join("index.html"));
        writeln!(anstream::stdout(), "Wrote {written}. The bestiary is {}", page.display())?;
        Ok(ExitCode::SUCCESS)
    }

    fn protect_edits(&self, files: &faxsprite_export::Files) -> anyhow::Result<()> {
        let read = |path: &str| faxsprite_files::read(&self.output.join(path), FILE_LIMIT).ok();
        let earlier =
            read(MANIFEST).and_then(|bytes| serde_json::from_slice::<Manifest>(&bytes).ok());
        let is_ours = |path: &str, new: &[u8]| {
            read(path).is_some_and(|old| {
                let is_listed =
                    |it: &Manifest| path == MANIFEST || it.files.get(path) == Some(&hash(&old));
                old == new || earlier.as_ref().is_some_and(is_listed)
            })
        };
        let others = files
            .iter()
            .filter(|(path, new)| self.output.join(path).exists() && !is_ours(path, new));
        let others = Vec::from_iter(others.map(|(path, _)| self.output.join(path)));
        ensure!(
            others.is_empty(),
            "{} in the way, such as {}, which no export wrote or which was edited since; nothing \
             is written, so choose another folder, or give --overwrite",
            count(others.len(), "file") + if others.len() == 1 { " is" } else { " are" },
            others[0].display(),
        );
        Ok(())
    }
}

fn write(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let folder = path.parent().unwrap_or(path);
    std::fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    Ok(faxsprite_files::write(path, bytes)?)
}

fn hash(bytes: &[u8]) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(bytes))
}
