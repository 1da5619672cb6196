use faxsprite_engine::data::Tables;
use faxsprite_engine::data::tables::SCRIPT_POINTERS;
use faxsprite_script::{Assembly, NoIncludes, Options, assemble, decode};
use std::path::PathBuf;

pub const REGION_1: u16 = 0xADF7;
pub const REGION_2: u16 = 0xBDB5;

pub fn fixture_path(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

pub fn fixture(name: &str) -> String {
    decode(&std::fs::read(fixture_path(name)).unwrap()).unwrap()
}

pub fn with(text: &str, options: Options<'_>) -> Assembly {
    assemble("test.basm", text, &mut NoIncludes, &options)
}

pub fn partial_options() -> Options<'static> {
    Options { partial: true, ..Options::default() }
}

pub fn over(base: &Tables) -> Options<'_> {
    Options { base: Some(base), ..partial_options() }
}

pub fn partial(text: &str) -> Assembly {
    with(text, partial_options())
}

/// The tables with the text built into them.
#[track_caller]
pub fn build(text: &str, options: Options<'_>) -> Tables {
    let assembly = with(text, options);
    let mut tables = options.base.cloned().unwrap_or_else(Tables::zeroed);
    assembly
        .program
        .as_ref()
        .unwrap_or_else(|| panic!("{}", assembly.render(false)))
        .apply(&mut tables);
    tables
}

#[track_caller]
pub fn code(assembly: &Assembly) -> Vec<u8> {
    let program = assembly.program.as_ref().unwrap_or_else(|| panic!("{}", assembly.render(false)));
    program.code.iter().flat_map(|placed| placed.bytes.clone()).collect()
}

pub fn bytes_at(tables: &Tables, address: u16, count: usize) -> Vec<u8> {
    (address..).take(count).map(|address| tables.at(address)).collect()
}

pub fn pointer(tables: &Tables, id: u8) -> u16 {
    tables.word(SCRIPT_POINTERS, id)
}

/// Each diagnostic's line, or 0, and its code.
pub fn found(assembly: &Assembly) -> Vec<(usize, &'static str)> {
    let line = |span| assembly.sources.locate(span).line;
    assembly.diagnostics.iter().map(|each| (each.span.map_or(0, line), each.code)).collect()
}

pub fn codes(assembly: &Assembly) -> Vec<&'static str> {
    assembly.diagnostics.iter().map(|each| each.code).collect()
}

/// Checks a script for sprite 6. A line that ends in `;! code` must get that diagnostic, with a
/// way to fix it, and there must be no other.
#[track_caller]
pub fn expect_marks(script: &str) {
    let text = format!(".entrypoint 6\n{script}");
    let marks = (1..)
        .zip(text.lines())
        .filter_map(|(number, line)| Some((number, line.split_once(";!")?.1)));
    let expected = Vec::from_iter(
        marks.flat_map(|(number, codes)| codes.split_whitespace().map(move |code| (number, code))),
    );
    let assembly = partial(&text);
    assert_eq!(found(&assembly), expected, "\n{text}\n{}", assembly.render(false));
    assert!(assembly.diagnostics.iter().all(|each| each.help.is_some()));
}
