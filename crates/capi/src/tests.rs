//! What a C program cannot test. `tests/contract.c` has the rest.

use crate::status::{FaxStatus, fax_last_error, guard};
use std::ffi::CStr;
use std::path::Path;

fn last_error() -> String {
    unsafe { CStr::from_ptr(fax_last_error()) }.to_string_lossy().into_owned()
}

#[test]
fn the_header_is_up_to_date() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(folder.join("cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config).with_src(folder.join("src/lib.rs"));
    let mut header = Vec::new();
    builder.generate().unwrap().write(&mut header);
    expect_test::expect_file![folder.join("include/faxsprite.h")]
        .assert_eq(&String::from_utf8(header).unwrap());
}

#[test]
fn a_panic_becomes_a_status_with_its_message() {
    assert_eq!(guard(|| panic!("plain")), FaxStatus::FaxErrorInternal);
    assert_eq!(last_error(), "a bug in faxsprite: plain");
    assert_eq!(guard(|| panic!("{}\0", last_error().len())), FaxStatus::FaxErrorInternal);
    assert_eq!(last_error(), "a bug in faxsprite: 25 ");
}

#[test]
fn each_thread_has_its_own_last_error() {
    guard(|| Err(FaxStatus::FaxErrorInvalid.because("mine")));
    assert_eq!(std::thread::spawn(last_error).join().unwrap(), "");
    assert_eq!(last_error(), "mine");
}
