//! Scenes: read, opened, run and written back. Also the traces that `diff` reads.

use crate::patch::GAME;
use crate::{Target, prefixed, words_of};
use faxsprite_engine::Ram;
use faxsprite_formats::{Checker, Comparison, Scene, Source};
use faxsprite_formats::{TraceFormat, TraceReader, TraceWriter};
use faxsprite_play::parse_dump;
use faxsprite_play::{Report, Session, StartState, Summary};
use std::fs;
use std::path::PathBuf;

pub const TARGET: Target = Target { name: "scene", run, seeds, words };

/// A scene may ask for days of play.
const FRAMES: u32 = 20;
const TRACE: u8 = 0xFF;

pub fn run(input: &[u8]) {
    match input {
        [TRACE, bytes @ ..] => read_trace(bytes),
        [_, bytes @ ..] => read_scene(bytes),
        [] => {}
    }
}

fn read_scene(bytes: &[u8]) {
    let mut report = Report::default();
    if let Some(scene) = Scene::read("scene.toml", bytes, &mut report) {
        if !report.has_errors() {
            write_back(&scene);
        }
        match scene.open(Some(&GAME), &mut files, &mut report) {
            Some(session) => play(&scene, session),
            None => assert!(report.has_errors(), "a scene is refused without a reason"),
        }
    }
    assert_eq!(report.render(false).is_empty(), report.is_empty());
}

fn files(path: &str) -> Result<Vec<u8>, String> {
    match path.rsplit('.').next() {
        Some("basm") => Ok(faxsprite_starter::SCRIPTS.into()),
        Some("bin") => Ok(faxsprite_engine::screen::new_game().0.into()),
        Some("ips") => Ok(b"PATCH\x03\x80\x10\x00\x01\x60EOF".into()),
        _ => Err("there is no such file".into()),
    }
}

fn write_back(scene: &Scene) {
    let text = scene.to_string();
    match Scene::parse("scene.toml", text.as_bytes()) {
        Ok(again) => assert!(again == *scene, "it reads back as another scene:\n{text}\n{again}"),
        Err(report) => panic!("it does not read back:\n{}", report.render(false)),
    }
}

fn play(scene: &Scene, mut session: Session) {
    let (mut checker, mut summary) = (Checker::new(scene, &session), Summary::new(&session));
    for _ in 0..scene.recording.length().min(FRAMES) {
        let result = scene.recording.advance(&mut session);
        checker.observe(&session);
        summary.observe(&session);
        if result.is_err() {
            break;
        }
    }
    summary.tell(&session);
    checker.failures(&session).render(false);
    _ = session.fault_report().map(|report| report.render(false));
}

fn read_trace(bytes: &[u8]) {
    _ = parse_dump(bytes);
    let text = String::from_utf8_lossy(bytes);
    let is_valid = TraceReader::new(&text).is_ok_and(|mut frames| frames.all(|each| each.is_ok()));
    let outcome = Comparison::default().compare(Source::Trace(&text), Source::Trace(&text));
    if is_valid && let Ok(outcome) = outcome {
        assert_eq!(outcome.difference, None, "a trace differs from itself");
    }
}

/// The examples, the manual's fragments, and a trace of each format.
fn seeds() -> Vec<Vec<u8>> {
    let mut paths =
        Vec::from_iter(fs::read_dir(in_checkout("scenes")).unwrap().map(|it| it.unwrap().path()));
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "toml"));
    paths.sort();
    let mut texts = Vec::from_iter(paths.iter().map(|path| fs::read_to_string(path).unwrap()));
    for block in manual().split("```").filter_map(|block| block.strip_prefix("toml")) {
        let top = if block.contains("version") { "" } else { "version = 1\ngame = \"starter\"" };
        texts.push(format!("{top}{block}"));
    }
    texts.push("version=1\ngame='rom'\npatches='a.ips'\nram='a.bin'\nengine='native'".into());
    let mut scene = Scene::default();
    scene.recording.start.ram = Some(StartState::Ram(Box::new(Ram::zeroed())));
    texts.push(scene.to_string());
    let traces = [TraceFormat::JsonLines, TraceFormat::Csv].map(|it| prefixed(TRACE, trace(it)));
    texts.iter().map(|text| prefixed(0, text)).chain(traces).collect()
}

fn trace(format: TraceFormat) -> Vec<u8> {
    let scene = Scene::default();
    let mut session = scene.open(None, &mut files, &mut Report::default()).unwrap();
    let mut writer = TraceWriter::new(format, Vec::new()).unwrap();
    for _ in 0..2 {
        scene.recording.advance(&mut session).unwrap();
        writer.write(&session).unwrap();
    }
    writer.into_inner()
}

/// Whatever the manual has in backticks.
fn words() -> Vec<String> {
    let manual = manual();
    let prose = manual.split("```").step_by(2);
    let quoted = prose.flat_map(|text| text.split('`').skip(1).step_by(2));
    let mut words =
        words_of("4294967295 65535 255 x99999 [[edits]] [[expect]] \"\"\" \\u0000 \\r ..");
    words
        .extend(quoted.filter(|word| word.len() < 32 && !word.starts_with("--")).map(String::from));
    words
}

fn manual() -> String {
    fs::read_to_string(in_checkout("docs/scenes.md")).unwrap()
}

fn in_checkout(path: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../..", path].iter().collect()
}
