//! The example scenes, and the examples of the manual.

use crate::{Folder, HEAD, repository};
use std::fs;

#[test]
fn every_example_scene_meets_its_expectations() {
    let folder = Folder::with_examples();
    let scenes = folder.path("scenes").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let scenes: Vec<_> =
        scenes.filter(|path| path.extension().is_some_and(|it| it == "toml")).collect();
    assert!(scenes.iter().all(|path| fs::read_to_string(path).unwrap().contains("[[expect]]")));
    assert!(folder.ok("test scenes").ends_with(&format!("{} passed, 0 failed\n", scenes.len())));
}

#[test]
fn the_showcase_makes_a_gif_that_is_small_enough_to_commit() {
    let folder = Folder::with_examples();
    folder.ok("run scenes/showcase.toml --gif demo.gif");
    let size = folder.read("demo.gif").len();
    assert!((100_000..400_000).contains(&size), "{size}");
}

#[test]
fn every_scene_in_the_manual_runs() {
    let folder = Folder::new();
    folder.write("bosses.basm", ".entrypoint owl-king\nBehavior_Buzz\nEnd");
    let manual = fs::read_to_string(repository().join("docs/scenes.md")).unwrap();
    let mut scenes =
        manual.split("```toml\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    folder.write("whole.toml", scenes.next().unwrap());
    folder.ok("test whole.toml");
    for part in scenes {
        folder.write("part.toml", format!("{HEAD}screen = 'arena'\n{part}"));
        folder.says("run part.toml --frames 130", 0, "After 130 frames");
    }
}
