//! Does what `docs/tutorial.md` says. A `basm` block is saved, and a `console` block is run and
//! must show what the commands print.

use crate::folder::Folder;
use faxsprite_fixtures::assert_shown;

const PAGE: &str = include_str!("../../../../docs/tutorial.md");
const WARDEN: &[u8] = include_bytes!("../../../../docs/images/warden.png");

#[test]
fn the_tutorial_works_with_no_rom() {
    let (folder, mut commands) = (Folder::new(), 0);
    for block in PAGE.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("basm", script) if script.starts_with("; warden.basm") => {
                folder.write("warden.basm", script);
                folder.write("warden.png", WARDEN);
                folder.succeeds("check --partial warden.basm");
            }
            ("basm", script) => folder.write("pouncer.basm", script),
            ("console", session) => {
                for step in session.split("$ faxsprite ").skip(1) {
                    let (arguments, shown) = step.split_once('\n').unwrap();
                    let outcome = folder.run(arguments);
                    let printed = outcome.stderr + &outcome.stdout;
                    assert_shown(shown, &printed);
                    assert_eq!(outcome.status, i32::from(shown.contains("error[")), "{printed}");
                    commands += 1;
                }
            }
            _ => {}
        }
    }
    assert!(commands >= 5);
    assert!(folder.read("pouncer.gif").starts_with(b"GIF89a"));
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn its_commands_for_a_rom_end_in_one_patch() {
    let folder = Folder::new();
    folder.write("Faxanadu.nes", faxsprite_fixtures::usa_file());
    folder.write("warden.png", WARDEN);
    for block in PAGE[PAGE.find("## 5.").unwrap()..].split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("basm", script) => folder.write("warden.basm", script),
            (_, commands) => {
                for command in commands.lines() {
                    let outcome = folder.run(command.strip_prefix("faxsprite ").unwrap());
                    assert_eq!((outcome.status, outcome.stderr.as_str()), (0, ""), "{command}");
                }
            }
        }
    }
    let screens = folder.succeeds("list screens --rom Faxanadu.nes --patch warden.bps");
    assert!(screens.contains("warden@176,160"));
}
