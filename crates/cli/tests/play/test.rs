use crate::{Folder, HANGING, HEAD};

#[test]
fn failures_are_shown_at_their_lines_and_set_the_status() {
    let folder = Folder::new();
    folder.write("suite/a.toml", format!("{HEAD}frames = 9\n[[expect]]\nnever = 'edge'"));
    folder.write(
        "suite/deep/b.TOML",
        format!("{HEAD}buttons = 'left 90'\n[[expect]]\nnever = 'edge'"),
    );
    folder.write("suite/c.toml", format!("{HEAD}frame = 9"));
    folder.write("suite/d.toml", "version = 1\ngame = 'rom'");
    folder.write("suite/notes.txt", "no scene");
    folder.write("suite/.git/e.toml", "no scene");
    expect_test::expect![[r#"
        ok      suite/a.toml
        FAILED  suite/c.toml
        FAILED  suite/d.toml
        FAILED  suite/deep/b.TOML

        ---- suite/c.toml
        error[unknown_key]: there is no key `frame` here
         --> suite/c.toml:3:1
          |
        3 | frame = 9
          | ^^^^^
          |
          = help: did you mean `frames`?

        ---- suite/d.toml
        error[needs_rom]: this scene needs the game's ROM
         --> suite/d.toml:2:8
          |
        2 | game = 'rom'
          |        ^^^^^
          |
          = help: give --rom, or set FAXANADU_ROM

        ---- suite/deep/b.TOML
        error[unmet_expectation]: expected: edge never happens; but on frame 37, the hero crosses the left edge into screen 2
         --> suite/deep/b.TOML:5:1
          |
        5 | never = 'edge'
          | ^^^^^^^^^^^^^^

        1 passed, 3 failed
    "#]].assert_eq(&folder.says("test suite", 1, "FAILED").out);
    folder.says("test suite/a.toml suite/d.toml --starter", 0, "1 passed, 0 failed, 1 skipped");
}

#[test]
fn a_fault_fails_a_scene_unless_it_is_expected() {
    let folder = Folder::new();
    folder.write("spin.basm", HANGING);
    folder.write("plain.toml", HEAD);
    folder.write("known.toml", format!("{HEAD}[[expect]]\nhappens = 'fault'"));
    let scripts = "--scripts spin.basm --partial --allow-hazards";
    folder.ok("test plain.toml");
    folder.says(&format!("test plain.toml {scripts}"), 1, "on frame 11, for slime");
    folder.says(&format!("test known.toml {scripts}"), 0, "1 passed");
    folder.says("test known.toml", 1, "does not happen");
}

#[test]
fn a_suite_with_no_scene_does_not_pass() {
    let folder = Folder::new();
    folder.says("test .", 1, "there is no scene");
    folder.says("test gone", 1, "cannot read gone");
}

#[test]
fn a_suite_that_is_all_skipped_does_not_pass() {
    let folder = Folder::new();
    folder.write("a.toml", "version = 1\ngame = 'rom'");
    folder.says("test . --starter", 1, "no scene ran");
}

#[test]
fn a_patch_that_the_scene_names_too_is_applied_once() {
    use faxsprite_rom::{Rom, patch::Format, sample};

    let (folder, rom) = (Folder::new(), Rom::parse(sample::image()).unwrap());
    let mut tables = rom.tables();
    tables.set_at(0xBFF0, 0x5A);
    folder.write("game.nes", rom.file());
    folder.write("x.bps", rom.patch_to(&rom.with_tables(&tables), Format::Bps));
    let scene = "version = 1\ngame = 'rom'\nscreen = '0:0'\nframes = 0\npatches = ['../x.bps']";
    folder.write("suite/a.toml", scene);
    folder.says("test suite --rom game.nes --patch x.bps", 0, "1 passed");
}
