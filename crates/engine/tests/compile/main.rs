//! Compiles `src/opcodes` for the console and for the bestiary, and holds the results against the
//! files that ship. `UPDATE_EXPECT=1` writes those anew.

mod listing;
mod m6502;
mod parse;
mod python;
mod tree;

use expect_test::expect_file;

#[test]
fn the_consoles_code_is_up_to_date() {
    expect_file!["../../../rom/src/added/opcodes.s"].assert_eq(&m6502::source(&parse::program()));
}

#[test]
fn the_bestiarys_python_is_up_to_date() {
    expect_file!["../../../export/src/rules/added.py"]
        .assert_eq(&python::source(&parse::program()));
}
