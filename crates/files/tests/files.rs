use faxsprite_files::{Error, Output, protect_inputs, read, write};
use std::fs;
use std::io::Write;
use std::path::PathBuf;
use tempfile::TempDir;

/// A folder with one file, `game`, that holds `old`.
fn folder() -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("game");
    fs::write(&path, "old").unwrap();
    (folder, path)
}

#[track_caller]
fn assert_holds_only(folder: &TempDir, text: &str) {
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(folder.path().join("game")).unwrap(), text);
}

#[test]
fn a_read_may_reach_its_limit_but_not_pass_it() {
    let (_folder, path) = folder();
    assert_eq!(read(&path, 3).unwrap(), b"old");
    assert!(matches!(read(&path, 2), Err(Error::TooLarge { limit: 2, .. })));
}

#[test]
fn errors_name_the_file() {
    let (folder, _) = folder();
    let (missing, itself) = (folder.path().join("no/such.file"), folder.path());
    for path in [&missing, itself] {
        for error in [read(path, 9).unwrap_err(), write(path, b"new").unwrap_err()] {
            let message = error.to_string();
            assert!(message.contains(path.to_str().unwrap()), "{message}");
            assert!(!message.contains(".faxsprite-"), "{message}");
        }
    }
    assert_holds_only(&folder, "old");
}

#[test]
fn an_output_takes_its_name_only_when_finished() {
    let (folder, path) = folder();
    let mut output = Output::create(&path).unwrap();
    output.write_all(b"new").and_then(|()| output.flush()).unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"old");
    output.finish().unwrap();
    assert_holds_only(&folder, "new");
}

#[test]
fn a_dropped_output_leaves_nothing() {
    let (folder, path) = folder();
    for path in [path, folder.path().join("other")] {
        Output::create(&path).unwrap().write_all(&[0; 100_000]).unwrap();
    }
    assert_holds_only(&folder, "old");
}

#[test]
fn a_failed_rename_leaves_nothing() {
    let (folder, path) = folder();
    let output = Output::create(&path).unwrap();
    fs::remove_file(&path).and_then(|()| fs::create_dir(&path)).unwrap();
    assert!(matches!(output.finish(), Err(Error::Write { .. })));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let (folder, path) = folder();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert!(write(&path, b"new").unwrap_err().to_string().ends_with("it is read-only"));
    assert_holds_only(&folder, "old");
}

#[test]
fn an_input_is_protected_under_another_spelling() {
    let (folder, path) = folder();
    fs::create_dir(folder.path().join("sub")).unwrap();
    let refusal = protect_inputs(&folder.path().join("sub/../game"), [&path]);
    assert!(matches!(refusal, Err(Error::OverwritesInput { .. })));
    assert!(protect_inputs(&folder.path().join("new"), [&path]).is_ok());
    assert!(protect_inputs(&path, [folder.path().join("missing")]).is_ok());
}

#[cfg(unix)]
mod unix {
    use super::*;
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::path::Path;

    #[test]
    fn a_link_stays_a_link() {
        let (folder, path) = folder();
        let link = folder.path().join("link");
        symlink(&path, &link).unwrap();
        assert!(protect_inputs(&link, [&path]).is_err());
        write(&link, b"new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(&path).unwrap(), b"new");
    }

    #[test]
    fn permissions_are_the_usual_ones_or_those_of_the_old_file() {
        let (folder, path) = folder();
        let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
        write(&folder.path().join("new"), b"").unwrap();
        assert_eq!(mode(&folder.path().join("new")), mode(&path));
        fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
        write(&path, b"new").unwrap();
        assert_eq!(mode(&path), 0o640);
    }

    #[test]
    fn a_pipe_is_written_to_and_not_replaced() {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("pipe");
        assert!(std::process::Command::new("mkfifo").arg(&path).status().unwrap().success());
        std::thread::scope(|scope| {
            let reader = scope.spawn(|| fs::read(&path).unwrap());
            write(&path, b"new").unwrap();
            assert_eq!(reader.join().unwrap(), b"new");
        });
        assert!(!path.is_file());
    }

    #[test]
    fn an_endless_input_is_refused() {
        assert!(matches!(read(Path::new("/dev/zero"), 100), Err(Error::TooLarge { .. })));
    }
}
