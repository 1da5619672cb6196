use crate::*;

#[test]
fn a_script_opens_by_dialog_however_it_was_saved() {
    let utf16 = [0xFEFF].into_iter().chain(WALKER.encode_utf16()).flat_map(u16::to_le_bytes);
    let forms = [
        utf16.collect(),
        format!("\u{FEFF}{WALKER}").into_bytes(),
        WALKER.replace('\n', "\r").into_bytes(),
    ];
    let mut user = User::paused();
    for (index, form) in forms.into_iter().enumerate() {
        let name = format!("Form {index}.BASM");
        user.write(&name, form);
        user.choose(&[&name]);
        user.command(Key::O);
        user.expect(&name);
        assert_eq!(user.script(), WALKER);
    }
}

#[test]
fn a_scene_brings_its_script_sprites_and_buttons() {
    let mut user = User::paused();
    user.write("mine.basm", WALKER);
    let scene = r#"
        version = 1
        game = "starter"
        screen = "arena"
        sprites = ["slime@200,160"]
        scripts = [{ file = "mine.basm", partial = true }]
        buttons = "right 10"
    "#;
    user.open("fight.toml", scene);
    user.pause();
    user.press_with(Modifiers::SHIFT, Key::F5);
    let hero = user.ram()[HERO_X];
    user.step_frames(10);
    assert_eq!((user.script().as_str(), user.ram()[X.of(SLIME)]), (WALKER, 190));
    assert!(user.ram()[HERO_X] > hero);

    user.window.run_steps(30);
    user.write("fight.toml", scene.replace("slime@200,160", "beetle@200,160"));
    user.wait_until(|user| user.sees("beetle"));
}

#[test]
fn a_rom_with_other_code_runs_on_the_mixed_engine_and_says_so() {
    let mut user = User::with("hack.nes", made_up_rom());
    user.expect("mixed engine");
    user.expect("this ROM's code is edited");
    assert!(user.script().contains("ticks=77"));
    user.restart();
    user.expect("mixed engine");
    user.menu("File", "Back to the starter pack");
    user.expect("native engine");
}

#[test]
fn a_patch_applies_to_the_rom() {
    let mut user = User::paused();
    user.write("slow.bps", patch(Format::Bps, 55));
    user.write("hack.nes", made_up_rom());
    user.drop_files(&["slow.bps"]);
    user.expect("open the ROM first");
    user.drop_files(&["slow.bps", "hack.nes"]);
    user.expect("hack.nes + slow.bps");
    assert!(user.script().contains("ticks=55"));
}

#[test]
fn a_bad_file_shows_a_message_and_loses_nothing() {
    let mut user = User::with_script(WALKER);
    user.hold(Key::ArrowRight, 5);
    user.edit("ticks=5", "ticks=6");
    let state = |user: &User| (user.script(), user.frame(), user.ram());
    let before = state(&user);
    user.write("good.basm", WALKER);
    let bad: [(&str, &[u8], &str); 9] = [
        ("empty.nes", b"", "the file is empty"),
        ("cut.nes", &made_up_rom()[..5000], "cut short"),
        ("photo.gif", b"GIF89a", "it is no ROM"),
        ("game.nes", b"Rar!", "is a zipped file"),
        ("short.bin", &[0; 100], "a RAM dump has 2048 bytes"),
        ("elsewhere.bin", &[0xFF; 2048], "which this game lacks"),
        ("binary.basm", &[0, 0, 0, 0, 1], "binary data"),
        (
            "typo.toml",
            b"version = 1\ngame = \"starter\"\nscreen = \"arean\"",
            "did you mean `arena`?",
        ),
        ("huge.basm", &[b' '; 600_000], "over the editor's limit"),
    ];
    for (name, bytes, cause) in bad {
        user.write(name, bytes);
        user.drop_files(&[name, "good.basm"]);
        user.expect(name);
        user.expect(cause);
        assert!(state(&user) == before, "{name} changed something");
    }
    user.drop_files(&["missing.basm"]);
    user.expect("cannot read");
    user.drop_files(&["kept"]);
    user.expect("is not a file");
}

#[test]
fn a_closed_script_stops_running_and_comes_back_after_a_restart_by_undo_and_from_the_menu() {
    let mut user = User::with_script(WALKER);
    user.edit("ticks=5", "ticks=6");
    user.step_frames(5);
    user.menu("File", "Close script");
    user.expect("Your edits to mine.basm are set aside");
    let mut plain = User::paused();
    plain.step_frames(5);
    assert_eq!((user.bench().documents().len(), user.ram()), (1, plain.ram()));
    user.restart();
    user.command(Key::Z);
    assert!(user.bench().documents()[1].text().contains("ticks=6"));
    user.command(Key::Y);
    user.menu("File", "Earlier work");
    user.expect("mine.basm with unsaved edits");
    user.click_first("Open");
    assert!(user.bench().documents()[1].text().contains("ticks=6"));
}

#[test]
fn each_open_file_has_a_role_and_can_be_closed() {
    let mut user = User::with_hack(".stats 4 health=9\n");
    user.click("Close the message");
    user.click("Close the message");
    user.click("Files");
    user.click("Role of mine.basm");
    user.click("not used");
    assert_eq!(user.bench().export_sources(), "hack.nes, unchanged");
    user.click("Close mine.basm");
    user.click("Close hack.nes");
    assert_eq!((user.bench().title().as_str(), user.bench().files().len()), ("Starter pack", 1));
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_game_opens_runs_natively_and_exports_unchanged() {
    let rom = faxsprite_fixtures::usa_file();
    let mut user = User::with("game.nes", &rom);
    user.start_afresh();
    user.expect("native engine");
    user.step_frames(100);
    assert!(user.bench().current_line(&user.session().sprite(SLIME).unwrap()).is_some());
    assert!(user.export("ROM…", "same.nes") == rom);
}

#[test]
fn a_rom_that_a_map_editor_saves_reloads_under_the_edits() {
    let (mut user, mut rom) = (User::paused(), made_up_rom());
    user.open("hack.nes", &rom);
    user.pause();
    user.edit("ticks=77", "ticks=78");
    rom.extend(b"a signature");
    user.write("hack.nes", &rom);
    user.wait_until(|user| user.bench().game().rom().unwrap().file() == rom);
    assert!(user.script().contains("ticks=78"));
}

#[test]
fn a_script_that_opens_with_errors_comes_to_the_front() {
    let mut user = User::with_script(WALKER);
    let whole = for_every_kind("oops\n");
    user.open("all.basm", &whole);
    user.expect("The game runs without all.basm");
    assert_eq!(user.script(), whole);
}
