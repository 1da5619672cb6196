use crate::folder::{Folder, HOPPER};
use serde_json::{Value, json};

#[test]
fn only_an_error_fails() {
    let folder = Folder::new();
    folder.write("a.basm", HOPPER);
    assert_eq!(folder.succeeds("check --partial a.basm"), "a.basm: 0 errors, 0 warnings\n");
    folder.fails("check a.basm", "use --partial");

    folder.write("a.basm", HOPPER.replace("mode=3", "mode=5"));
    folder.fails("check --partial a.basm", "error[past_table]");
    let allowed = folder.succeeds("check --partial --allow-hazards a.basm");
    assert!(allowed.starts_with("warning[past_table]") && allowed.contains("a.basm:4:31"));
    assert!(!allowed.contains('\x1B'));
}

#[test]
fn json_points_into_included_files() {
    let folder = Folder::new();
    folder.write("hack/main.basm", ".entrypoint slime\r\n.include \"parts\\spin.basm\"\r\n");
    let utf16 = "\u{FEFF}@a:\r\n  Jump @a".encode_utf16().flat_map(u16::to_le_bytes);
    folder.write("hack/parts/spin.basm", Vec::from_iter(utf16));
    let outcome = folder.run("check --partial hack/main.basm --format json");
    let report: Value = serde_json::from_str(&outcome.stdout).unwrap();
    let fields = ["code", "file", "line", "column"].map(|field| &report["diagnostics"][0][field]);
    assert_eq!(json!(fields), json!(["never_yields", "hack/parts/spin.basm", 2, 3]));
    assert_eq!((outcome.status, &report["errors"]), (1, &json!(1)));
}

#[test]
fn files_that_are_no_scripts_are_named() {
    let folder = Folder::with_game();
    folder.fails("check gone.basm", "cannot read gone.basm");
    folder.fails("check game.nes", "game.nes as a script: it holds binary data");
    folder.write("huge.basm", vec![b';'; faxsprite_script::SOURCE_LIMIT + 1]);
    folder.fails("check huge.basm", "huge.basm is larger than the limit");
    folder.write("self.basm", ".include ./self.basm");
    folder.fails("check self.basm", "includes itself");
}

#[test]
fn the_starter_packs_names_are_known_with_a_rom_too() {
    let folder = Folder::with_game();
    folder.write("a.basm", ".entrypoint slime\n@a:\n  Behavior_Wait ticks=9\n  Jump @a\n");
    let report = folder.succeeds("check --partial a.basm --rom game.nes");
    assert_eq!(report, "a.basm: 0 errors, 0 warnings\n");
}
