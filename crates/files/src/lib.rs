//! Reads with a size limit, and writes whole files or none.

mod staged;

use staged::Staged;
pub use staged::abandon_and_exit;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read {}: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },
    #[error("{} is larger than the limit of {limit} bytes", path.display())]
    TooLarge { path: PathBuf, limit: usize },
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("{} is also an input; choose another name for the output", path.display())]
    OverwritesInput { path: PathBuf },
}

/// Reads a whole file, and refuses one of more than `limit` bytes without reading on.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>, Error> {
    if fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > limit as u64) {
        return Err(Error::TooLarge { path: path.into(), limit });
    }
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::Read { path: path.into(), cause })?;
    if bytes.len() > limit {
        return Err(Error::TooLarge { path: path.into(), limit });
    }
    Ok(bytes)
}

/// The file that a path stands for once it has been text, which loses bytes that are not Unicode.
pub fn shown_as(text: &str) -> PathBuf {
    if !text.contains(char::REPLACEMENT_CHARACTER) || Path::new(text).exists() {
        return text.into();
    }
    Path::new(text).iter().fold(PathBuf::new(), |folder, part| {
        let entries = fs::read_dir(Path::new(".").join(&folder)).into_iter().flatten().flatten();
        let names = entries.map(|entry| entry.file_name());
        match Vec::from_iter(names.filter(|name| *name.to_string_lossy() == *part)).as_slice() {
            [only] => folder.join(only),
            _ => folder.join(part),
        }
    })
}

/// Writes a whole file, or leaves what was there untouched.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let mut output = Output::create(path)?;
    output.file.write_all(bytes).map_err(cannot_write(path))?;
    output.finish()
}

/// Copies a file that is about to get other contents to a free name beside it, and gives that name.
pub fn keep_old(path: &Path) -> Result<PathBuf, Error> {
    let (mut copy, mut number) = (path.with_added_extension("old"), 1);
    while fs::symlink_metadata(&copy).is_ok() {
        number += 1;
        copy = path.with_added_extension(format!("old{number}"));
    }
    let mut output = Output::create(&copy)?;
    File::open(path)
        .and_then(|mut old| io::copy(&mut old, &mut output))
        .map_err(cannot_write(&copy))?;
    output.finish().map(|()| copy)
}

/// Refuses an output that is one of the inputs, under whatever name.
pub fn protect_inputs(
    output: &Path,
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Result<(), Error> {
    let Ok(real) = fs::canonicalize(output) else { return Ok(()) };
    if inputs.into_iter().any(|input| fs::canonicalize(input).is_ok_and(|input| input == real)) {
        return Err(Error::OverwritesInput { path: output.into() });
    }
    Ok(())
}

/// A file written as a stream. It takes its name on [`finish`](Self::finish); dropped before
/// that, it leaves nothing behind.
pub struct Output {
    path: PathBuf,
    file: BufWriter<Target>,
}

enum Target {
    /// Renamed over `real` at the end.
    Staged { file: Staged, real: PathBuf },
    /// A device or pipe, which a rename would destroy.
    Direct(File),
}

impl Output {
    pub fn create(path: &Path) -> Result<Output, Error> {
        let target = Target::create(path).map_err(cannot_write(path))?;
        Ok(Output { path: path.into(), file: BufWriter::new(target) })
    }

    pub fn finish(self) -> Result<(), Error> {
        let target = self.file.into_inner().map_err(io::IntoInnerError::into_error);
        target.and_then(Target::commit).map_err(cannot_write(&self.path))
    }

    fn named(&self, cause: io::Error) -> io::Error {
        io::Error::new(cause.kind(), cannot_write(&self.path)(cause))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).map_err(|cause| self.named(cause))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush().map_err(|cause| self.named(cause))
    }
}

impl Target {
    fn create(path: &Path) -> io::Result<Target> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            return File::options().write(true).open(path).map(Target::Direct);
        }
        // Through a link, the file that it points to is the one to replace.
        let real = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = real.parent().unwrap_or(&real);
        let mut file = Staged::create(folder)?;
        if let Some(metadata) = existing {
            if metadata.permissions().readonly() {
                return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
            }
            file.contents().set_permissions(metadata.permissions())?;
        }
        Ok(Target::Staged { file, real })
    }

    fn commit(self) -> io::Result<()> {
        match self {
            Target::Staged { file, real } => file.rename(&real),
            Target::Direct(_) => Ok(()),
        }
    }

    fn file(&mut self) -> &mut File {
        match self {
            Target::Staged { file, .. } => file.contents(),
            Target::Direct(file) => file,
        }
    }
}

impl Write for Target {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file().flush()
    }
}

fn cannot_write(path: &Path) -> impl Fn(io::Error) -> Error + '_ {
    |cause| Error::Write { path: path.into(), cause }
}
