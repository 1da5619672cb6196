//! The one way in which commands write files, so that none destroys somebody's work.

use anyhow::{bail, ensure};
use faxsprite_engine::ram::RAM_SIZE;
use faxsprite_rom::{MAX_FILE_SIZE, Rom, archive, patch};
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// What stands before the hash that ends a [`sealed`] text.
const SEAL: &str = "faxsprite ";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Rom,
    Patch,
    Ram,
    Png,
    Gif,
    Sheet,
    Movie,
    Scene,
    Script,
    Listing,
    Labels,
    Trace,
    Report,
}

/// What becomes of the file that has an output's name.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Replaced,
    KeptBeside,
}

impl Kind {
    /// What messages call it, and its usual extensions if it is not text.
    fn names(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Kind::Rom => ("a ROM", &["nes", "bin", "rom", "prg"]),
            Kind::Patch => ("a patch", &["ips", "bps"]),
            Kind::Ram => ("a RAM dump", &["bin", "ram", "dmp"]),
            Kind::Png | Kind::Sheet => ("a PNG", &["png"]),
            Kind::Gif => ("a GIF", &["gif"]),
            Kind::Movie => ("a movie", &["fm2", "bk2"]),
            Kind::Scene => ("a scene", &[]),
            Kind::Script => ("a script", &[]),
            Kind::Listing => ("a listing", &[]),
            Kind::Labels => ("a label file", &[]),
            Kind::Trace => ("a trace", &[]),
            Kind::Report => ("a report", &[]),
        }
    }

    /// Whether a file that starts so is an earlier output of this kind, with nobody's work in it.
    fn is_disposable(self, old: &[u8]) -> bool {
        let head = String::from_utf8_lossy(&old[..old.len().min(1 << 16)]);
        let first_line = head.lines().next().unwrap_or_default();
        // Our pictures are a whole number of screens wide, so one byte of their width is 0.
        match self {
            Kind::Png => old.starts_with(b"\x89PNG") && old.get(19) == Some(&0),
            Kind::Gif => old.starts_with(b"GIF8") && old.get(6) == Some(&0),
            Kind::Rom => !archive::is_zip(old) && Rom::parse(old).is_ok_and(|it| !it.is_retail()),
            Kind::Patch => patch::Format::of(old).is_some(),
            Kind::Ram => old.len() == RAM_SIZE && !is_text(old),
            Kind::Listing | Kind::Labels => is_sealed(old),
            Kind::Trace => {
                first_line
                    .starts_with("frame,slot,id,name,x,y,facing,health,phase,behaviour,source,")
                    || first_line.starts_with("{\"frame\":") && first_line.contains("\"version\":")
            }
            Kind::Report => {
                first_line.starts_with("kind,placed,screen,placement,")
                    || first_line.starts_with("area,screen,placement,swapped_in,")
                    || first_line.contains("<title>Sweep of ")
                    || first_line == "{" && head.contains("\n  \"in_baseline\": ")
            }
            Kind::Sheet | Kind::Movie | Kind::Scene | Kind::Script => false,
        }
    }

    /// Refuses a name that is taken by another kind of file.
    pub fn check_name(self, path: &Path) -> anyhow::Result<()> {
        self.fate_of(path).map(drop)
    }

    fn fate_of(self, path: &Path) -> anyhow::Result<Fate> {
        if !path.metadata().is_ok_and(|old| old.is_file() && old.len() > 0) {
            return Ok(Fate::Replaced);
        }
        let (mut old, name) = (Vec::new(), path.display());
        let limit = MAX_FILE_SIZE as u64 + 1;
        if let Err(cause) = File::open(path).and_then(|it| it.take(limit).read_to_end(&mut old)) {
            bail!("cannot write {name}: the file that is there cannot be read: {cause}");
        }
        if self.is_disposable(&old) {
            return Ok(Fate::Replaced);
        }
        let (noun, extensions) = self.names();
        let is_rom = old.starts_with(b"NES\x1A") || Rom::parse(old.as_slice()).is_ok();
        let is_akin = match extensions {
            _ if is_rom => self == Kind::Rom,
            [] => is_text(&old),
            _ => extensions.contains(&extension(path).as_str()),
        };
        ensure!(
            is_akin,
            "cannot write {name}: the file that is there is {}not {noun}; choose another name, or \
             delete it first",
            if is_rom { "a ROM, " } else { "" },
        );
        Ok(Fate::KeptBeside)
    }
}

/// A file that is being written. Dropped before [`finish`](Self::finish), it changes nothing.
pub struct Output {
    file: faxsprite_files::Output,
    path: PathBuf,
    fate: Fate,
}

impl Output {
    pub fn create(path: &Path, kind: Kind) -> anyhow::Result<Output> {
        let fate = kind.fate_of(path)?;
        Ok(Output { file: faxsprite_files::Output::create(path)?, path: path.into(), fate })
    }

    /// With all of its contents.
    pub fn of(path: &Path, kind: Kind, bytes: &[u8]) -> anyhow::Result<Output> {
        let mut output = Output::create(path, kind)?;
        let is_same = || faxsprite_files::read(path, bytes.len()).is_ok_and(|old| old == bytes);
        if output.fate == Fate::KeptBeside && is_same() {
            output.fate = Fate::Replaced;
        }
        output.write_all(bytes)?;
        output.flush()?;
        Ok(output)
    }

    pub fn finish(mut self) -> anyhow::Result<()> {
        self.flush()?;
        if self.fate == Fate::KeptBeside {
            let copy = faxsprite_files::keep_old(&self.path)?;
            let (path, copy) = (self.path.display(), copy.display());
            _ = writeln!(anstream::stderr(), "note: the {path} that was there is kept as {copy}");
        }
        Ok(self.file.finish()?)
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

pub fn write(path: &Path, kind: Kind, bytes: &[u8]) -> anyhow::Result<()> {
    Output::of(path, kind, bytes)?.finish()
}

/// Refuses, before long work, what could not be written after it.
pub fn check(path: &Path, kind: Kind) -> anyhow::Result<()> {
    Output::create(path, kind).map(drop)
}

/// No file takes its name until all are written, and the first of them takes it last.
pub fn write_together(
    files: &[(&PathBuf, Kind, Vec<u8>)],
    inputs: &[PathBuf],
) -> anyhow::Result<()> {
    check_names(files.iter().map(|file| file.0), inputs)?;
    let staged = files.iter().map(|(path, kind, bytes)| Output::of(path, *kind, bytes));
    staged.collect::<anyhow::Result<Vec<_>>>()?.into_iter().rev().try_for_each(Output::finish)
}

/// Refuses an output that is an input, or that is named twice.
pub fn check_names<'a>(
    outputs: impl IntoIterator<Item = &'a PathBuf>,
    inputs: &[PathBuf],
) -> anyhow::Result<()> {
    let mut earlier = Vec::new();
    for output in outputs {
        faxsprite_files::protect_inputs(output, inputs)?;
        let full = real(output);
        let is_device = output.metadata().is_ok_and(|metadata| !metadata.is_file());
        ensure!(
            is_device || !earlier.contains(&full),
            "{} is named for two outputs",
            output.display()
        );
        earlier.push(full);
    }
    Ok(())
}

/// The full path, with no link in it. The file need not be there, if its folder is.
pub fn real(path: &Path) -> PathBuf {
    let full = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let in_folder = || Some(full.parent()?.canonicalize().ok()?.join(full.file_name()?));
    full.canonicalize().ok().or_else(in_folder).unwrap_or(full)
}

/// In lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Ends a text's last line with a hash of all before it, by which the next build knows that nobody
/// has edited it. `comment` is what starts a comment there.
pub fn sealed(text: &str, comment: &str) -> Vec<u8> {
    let Some(text) = text.strip_suffix('\n') else { return text.into() };
    let text = format!("{text}{comment}");
    format!("{text}{SEAL}{}", hash(&text)).into_bytes()
}

fn is_sealed(file: &[u8]) -> bool {
    let parts = str::from_utf8(file).ok().and_then(|text| text.rsplit_once(SEAL));
    parts.is_some_and(|(text, end)| end == hash(text))
}

fn hash(text: &str) -> String {
    format!("{:08x}\n", xxhash_rust::xxh3::xxh3_64(text.as_bytes()) as u32)
}

fn is_text(file: &[u8]) -> bool {
    faxsprite_script::decode(file).is_ok()
}
