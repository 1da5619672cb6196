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
/// Each file waits for the disk, so several are written at once.
const WRITERS: usize = 8;

/// Write sheets, maps, dialogues, numbers and rules, for a remake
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
    /// Those of earlier exports that may still be there.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    earlier: BTreeMap<String, String>,
}

impl Export {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        ensure!(
            !self.output.is_file(),
            "{} is a file, and -o takes a folder",
            self.output.display()
        );
        let (mut inputs, mut scene) = (Files::default(), self.game.new_scene());
        self.game.override_in(&mut scene);
        let Some(game) = self.game.load(&mut inputs)? else { return Ok(ExitCode::FAILURE) };
        let spinner = crate::progress::spinner("exporting");
        let name = self.game.shared_name_for(&scene);
        let files = faxsprite_export::export(&game, &name);
        let paths = files.keys().map(String::as_str).chain([MANIFEST]);
        inputs.check_outputs(&Vec::from_iter(paths.map(|path| self.output.join(path))))?;

        let old = self.read(MANIFEST).and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let mut manifest = Manifest {
            version: VERSION,
            files: files.iter().map(|(path, bytes)| (path.clone(), hash(bytes))).collect(),
            earlier: old.iter().flat_map(|old| self.untouched(old)).collect(),
        };
        if !self.overwrite {
            self.protect_edits(&manifest, old.is_some())?;
        }
        // Until the end, the manifest lists each file's old hash too, so an export may stop halfway.
        write(&self.output.join(MANIFEST), &serde_json::to_vec_pretty(&manifest)?)?;
        let is_stale =
            |&(path, _): &(&String, _)| manifest.earlier.get(path) != manifest.files.get(path);
        self.write_all(&Vec::from_iter(files.iter().filter(is_stale)))?;
        manifest.earlier.retain(|path, _| !files.contains_key(path));
        write(&self.output.join(MANIFEST), &serde_json::to_vec_pretty(&manifest)?)?;
        spinner.finish_and_clear();
        for limit in faxsprite_export::limits(&game) {
            writeln!(anstream::stderr(), "warning: {limit}")?;
        }
        let (written, page) = (count(files.len() + 1, "file"), self.output.join("index.html"));
        writeln!(
            anstream::stdout(),
            "Wrote {written} from {name}. The bestiary is {}",
            page.display()
        )?;
        Ok(ExitCode::SUCCESS)
    }

    fn write_all(&self, files: &[(&String, &Vec<u8>)]) -> anyhow::Result<()> {
        let write_share = |share: &[(&String, &Vec<u8>)]| {
            share.iter().try_for_each(|(path, bytes)| write(&self.output.join(path), bytes))
        };
        std::thread::scope(|scope| {
            let shares = files.chunks(files.len().div_ceil(WRITERS).max(1));
            let writers = Vec::from_iter(shares.map(|it| scope.spawn(move || write_share(it))));
            writers.into_iter().try_for_each(|it| it.join().expect("writing does not panic"))
        })
    }

    fn read(&self, path: &str) -> Option<Vec<u8>> {
        let path = Some(self.output.join(path)).filter(|path| path.is_file())?;
        faxsprite_files::read(&path, FILE_LIMIT).ok()
    }

    /// The files that are still as an export wrote them.
    fn untouched(&self, old: &Manifest) -> Vec<(String, String)> {
        let listed = old.files.iter().chain(&old.earlier);
        let untouched = listed.filter(|&(path, its)| self.has(path, its));
        untouched.map(|(path, its)| (path.clone(), its.clone())).collect()
    }

    fn has(&self, path: &str, its_hash: &str) -> bool {
        self.read(path).is_some_and(|bytes| hash(&bytes) == its_hash)
    }

    fn protect_edits(&self, new: &Manifest, has_manifest: bool) -> anyhow::Result<()> {
        let unknown = new
            .files
            .iter()
            .filter(|&(path, its)| !new.earlier.contains_key(path) && !self.has(path, its));
        let unknown =
            unknown.map(|(path, _)| path.as_str()).chain((!has_manifest).then_some(MANIFEST));
        let others =
            Vec::from_iter(unknown.map(|path| self.output.join(path)).filter(|path| path.exists()));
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
