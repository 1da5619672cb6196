//! Keeps the engine's `QUIRK` tags, these tests and the manual's list in step.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

fn text_under(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(folder) => folder.map(|entry| text_under(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path).unwrap(),
    }
}

fn text_at(relative: &str) -> String {
    text_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join(relative))
}

fn words_between<'a>(text: &'a str, before: &str, after: char) -> BTreeSet<&'a str> {
    text.split(before).skip(1).filter_map(|rest| rest.split(after).next()).collect()
}

#[test]
fn every_quirk_has_a_test_and_a_row_in_the_manual() {
    let (engine, tests) = (text_at("../engine/src"), text_at("tests/rules"));
    let quirks = words_between(&engine, "QUIRK(", ')');
    let untested: Vec<_> =
        quirks.difference(&words_between(&tests, "\nfn ", '(')).copied().collect();
    assert_eq!(untested, [""; 0]);
    assert_eq!(quirks, words_between(&text_at("../../docs/quirks.md"), "\n| `", '`'));
}
