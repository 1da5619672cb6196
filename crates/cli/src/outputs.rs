//! The one way in which commands write files, so that none destroys somebody's work.

use crate::written::Mark;
use anyhow::{Context, bail, ensure};
use faxsprite_rom::{MAX_FILE_SIZE, Rom};
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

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

/// Formats that no output has, though people ask for them.
const NEVER_WRITTEN: [&str; 9] = ["jpg", "jpeg", "bmp", "webp", "mp4", "avi", "zip", "mmo", "fm3"];

/// What messages call a kind, its extensions, and what writes it.
struct Names {
    noun: &'static str,
    extensions: &'static [&'static str],
    flag: &'static str,
}

impl Kind {
    const ALL: [Kind; 13] = {
        use Kind::*;
        [Ram, Rom, Patch, Png, Gif, Sheet, Movie, Scene, Script, Listing, Labels, Trace, Report]
    };

    fn names(self) -> Names {
        let (noun, extensions, flag): (_, &[_], _) = match self {
            Kind::Rom => ("a ROM", &["nes", "bin", "rom", "prg"], "build -o"),
            Kind::Patch => ("a patch", &["ips", "bps"], "build -o"),
            Kind::Ram => ("a RAM dump", &["bin", "ram", "dmp"], "run --dump-ram"),
            Kind::Png | Kind::Sheet => ("a PNG", &["png"], "run --png"),
            Kind::Gif => ("a GIF", &["gif"], "run --gif"),
            Kind::Movie => ("a movie", &["fm2", "bk2"], "run --save-movie"),
            Kind::Scene => ("a scene", &["toml"], "run --save-scene"),
            Kind::Script => ("a script", &["basm"], "extract -o"),
            Kind::Listing => ("a listing", &["lst"], "build --listing"),
            Kind::Labels => ("a label file", &["mlb", "nl"], "build --labels"),
            Kind::Trace => ("a trace", &["jsonl", "csv"], "run --trace"),
            Kind::Report => ("a report", &["html", "json", "csv"], "sweep -o"),
        };
        Names { noun, extensions, flag }
    }

    fn is_text(self) -> bool {
        use Kind::*;
        matches!(self, Scene | Script | Listing | Labels | Trace | Report)
    }

    /// Whether such a file is cheap to make again. Others may be the only copy of a long search.
    fn is_disposable(self) -> bool {
        !matches!(self, Kind::Sheet | Kind::Movie | Kind::Scene | Kind::Script)
    }

    /// Refuses a name that is taken by another kind of file, or that is another format's.
    pub fn check_name(self, path: &Path) -> anyhow::Result<()> {
        self.to_keep(path).and_then(|_| self.check_extension(path))
    }

    fn check_extension(self, path: &Path) -> anyhow::Result<()> {
        let (Names { noun, extensions, .. }, ending) = (self.names(), extension(path));
        let has_it = |names: &Names| names.extensions.contains(&ending.as_str());
        let advice = match Kind::ALL.map(Kind::names).into_iter().find(has_it) {
            _ if has_it(&self.names()) => return Ok(()),
            Some(other) => format!("; for {}, use `{}`", other.noun, other.flag),
            None if NEVER_WRITTEN.contains(&ending.as_str()) => String::new(),
            None => return Ok(()),
        };
        let (name, own) = (path.display(), extensions[0]);
        bail!("cannot write {name}: this output is {noun}, so end its name in .{own}{advice}")
    }

    fn mark(self, path: &Path) -> Mark {
        Mark::new(&real(path), self.names().noun)
    }

    /// The hash of the existing file at `path`, if that needs a backup before it is replaced.
    fn to_keep(self, path: &Path) -> anyhow::Result<Option<Mark>> {
        if !path.metadata().is_ok_and(|old| old.is_file() && old.len() > 0) {
            return Ok(None);
        }
        let (mut old, mut mark, name) = (Vec::new(), self.mark(path), path.display());
        let read = File::open(path).and_then(|mut file| {
            (&mut file).take(MAX_FILE_SIZE as u64 + 1).read_to_end(&mut old)?;
            mark.add_all(old.as_slice().chain(file))
        });
        read.with_context(|| {
            format!("cannot write {name}: the file that is there cannot be read")
        })?;
        if self.is_disposable() && mark.is_listed() {
            return Ok(None);
        }
        let Names { noun, extensions, .. } = self.names();
        let is_rom = old.starts_with(b"NES\x1A") || Rom::parse(old.as_slice()).is_ok();
        let is_akin = if is_rom {
            self == Kind::Rom
        } else {
            extensions.contains(&extension(path).as_str()) || self.is_text() && is_text(&old)
        };
        ensure!(
            is_akin,
            "cannot write {name}: the file that is there is {}not {noun}; choose another name, or \
             delete it first",
            if is_rom { "a ROM, " } else { "" },
        );
        Ok(Some(mark))
    }
}

/// A file that is being written. Dropped before [`finish`](Self::finish), it changes nothing.
pub struct Output {
    file: faxsprite_files::Output,
    path: PathBuf,
    kind: Kind,
    mark: Mark,
}

impl Output {
    pub fn create(path: &Path, kind: Kind) -> anyhow::Result<Output> {
        kind.check_name(path)?;
        let file = faxsprite_files::Output::create(path)?;
        Ok(Output { file, path: path.into(), kind, mark: kind.mark(path) })
    }

    /// Creates the output and writes `bytes` to it.
    pub fn of(path: &Path, kind: Kind, bytes: &[u8]) -> anyhow::Result<Output> {
        let mut output = Output::create(path, kind)?;
        output.write_all(bytes)?;
        output.flush()?;
        Ok(output)
    }

    pub fn finish(mut self) -> anyhow::Result<()> {
        self.flush()?;
        // Check again, since somebody may have saved a file there during a long run.
        if self.kind.to_keep(&self.path)?.is_some_and(|old| old != self.mark) {
            let copy = faxsprite_files::keep_old(&self.path)?;
            let (path, copy) = (self.path.display(), copy.display());
            _ = writeln!(anstream::stderr(), "note: the {path} that was there is kept as {copy}");
        }
        self.file.finish()?;
        if self.kind.is_disposable() {
            _ = self.mark.add_to_list();
        }
        Ok(())
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).inspect(|&length| self.mark.add(&bytes[..length]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

pub fn write(path: &Path, kind: Kind, bytes: &[u8]) -> anyhow::Result<()> {
    Output::of(path, kind, bytes)?.finish()
}

/// Checks that an output can be written, before long work begins.
pub fn check(path: &Path, kind: Kind) -> anyhow::Result<()> {
    Output::create(path, kind).map(drop)
}

/// Writes all files to temporary names, and only then renames them, the first one last.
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

/// A path's extension, in lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn is_text(file: &[u8]) -> bool {
    faxsprite_script::decode(file).is_ok()
}
