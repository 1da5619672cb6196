//! What takes signals or resource limits to try.

use crate::{Folder, PROGRAM, WRITERS, last_word};
use std::fs;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

/// Stopped on being dropped, so that a failed test does not leave it running.
struct EndlessRun<'a> {
    folder: &'a Folder,
    process: Child,
}

impl<'a> EndlessRun<'a> {
    fn start(folder: &'a Folder, outputs: &str) -> EndlessRun<'a> {
        let line = format!("run --sprites-only --frames 4000000000 {outputs}");
        EndlessRun {
            folder,
            process: folder.faxsprite(&line).stdout(Stdio::null()).spawn().unwrap(),
        }
    }

    /// Until its unfinished files have this many bytes.
    fn wait_for(&mut self, bytes: u64) {
        let written = || -> u64 {
            let entries = fs::read_dir(&self.folder.0).unwrap().map(Result::unwrap);
            let staged =
                entries.filter(|it| it.file_name().to_string_lossy().starts_with(".faxsprite-"));
            staged.map(|entry| entry.metadata().unwrap().len()).sum()
        };
        while written() < bytes {
            assert_eq!(self.process.try_wait().unwrap(), None, "the run has ended");
            std::thread::sleep(Duration::from_millis(10));
        }
    }
}

impl Drop for EndlessRun<'_> {
    fn drop(&mut self) {
        _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

#[test]
fn ctrl_c_leaves_the_folder_as_it_was() {
    let folder = Folder::new();
    folder.write("out.gif", b"old");
    let before = folder.files();
    let mut run = EndlessRun::start(&folder, "--trace out.jsonl --gif out.gif --dump-ram out.bin");
    run.wait_for(1);
    let interrupt = format!("kill -INT {}", run.process.id());
    assert!(Command::new("sh").args(["-c", &interrupt]).status().unwrap().success());
    assert_eq!(run.process.wait().unwrap().code(), Some(130));
    assert!(folder.files() == before, "it leaves {:?}", folder.files().keys());
}

/// A limit on the size of files fails a write as a full disk does, and needs no privileges.
#[test]
fn a_full_disk_leaves_the_old_file() {
    let folder = Folder::new();
    for (index, line) in WRITERS.into_iter().enumerate() {
        folder.write(last_word(line), b"old");
        // The ROM is cut off in the middle, and the rest at once.
        let blocks = if index == 0 { 100 } else { 0 };
        let limited = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {line}");
        let culprit = format!("cannot write {}", last_word(line));
        folder.assert_fails_cleanly(folder.program("sh").args(["-c", &limited, PROGRAM]), &culprit);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_long_trace_takes_no_more_memory_than_a_short_one() {
    const MEGABYTE: u64 = 1 << 20;
    let folder = Folder::new();
    let mut run = EndlessRun::start(&folder, "--trace out.jsonl");
    let [early, late] = [MEGABYTE, 9 * MEGABYTE].map(|size| {
        run.wait_for(size);
        let status = fs::read_to_string(format!("/proc/{}/status", run.process.id())).unwrap();
        let peak = status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap();
        peak.parse::<u64>().unwrap() * 1024
    });
    assert!(late - early < MEGABYTE, "the peak grew from {early} to {late} bytes");
}

#[test]
#[cfg(target_os = "linux")]
fn a_diff_that_cannot_tell_its_result_is_trouble() {
    let (folder, full) = (Folder::new(), fs::File::create("/dev/full").unwrap());
    let mut diff = folder.faxsprite("diff --frames 1 --vs-scripts good.basm --partial");
    assert_eq!(diff.stdout(full).output().unwrap().status.code(), Some(2));
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_name_need_not_be_unicode() {
    use std::os::unix::ffi::OsStrExt;

    let (folder, name) = (Folder::new(), std::ffi::OsStr::from_bytes(b"caf\xE9\x07.basm"));
    fs::rename(folder.0.path().join("good.basm"), folder.0.path().join(name)).unwrap();
    for line in ["run --save-scene a.toml", "sweep --placed --starts 1 -o a.html"] {
        let mut command = folder.faxsprite(&format!("{line} --frames 1 --partial --scripts"));
        assert!(command.arg(name).output().unwrap().status.success(), "{line}");
    }
    assert!(folder.faxsprite("run a.toml").output().unwrap().status.success());
    assert!(!fs::read(folder.0.path().join("a.html")).unwrap().contains(&7));
}

#[test]
fn a_scene_is_not_saved_with_a_name_that_it_would_misread() {
    let folder = Folder::new();
    folder.write("a\\b.basm", b".entrypoint 4\nEnd");
    let line = "run --scripts a\\b.basm --partial --save-scene a.toml";
    folder.assert_fails_cleanly(&mut folder.faxsprite(line), "rename a\\b.basm");
}
