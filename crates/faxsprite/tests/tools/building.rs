use crate::{HANG, ROOT, refused, retail};
use faxsprite::build::{self, Options, PatchFormat};
use faxsprite::{ErrorKind, Game};

#[test]
fn a_diagnostic_has_its_code_and_its_place() {
    let read = |_: &str| Ok(HANG.into());
    let problems = build::check(None, "hang.basm", read, &Options::default()).unwrap();
    let place = problems[0].place.as_ref().unwrap();
    assert_eq!((problems[0].is_error, &*place.file, place.line), (true, "hang.basm", 3));
    assert!(problems[0].to_string().starts_with(&format!("error[{}]", problems[0].code)));

    let game = Game::starter();
    let built = build::build(&game, "hang.basm", read, &Options::default());
    assert_eq!(refused(built, ErrorKind::Script, "hang.basm:3").diagnostics(), problems);

    let mut options = Options::default();
    options.allow_hazards = true;
    let built = build::build(&game, "hang.basm", read, &options).unwrap();
    assert_eq!((built.warnings[0].is_error, built.warnings[0].code), (false, problems[0].code));
    assert_eq!(built.game.diagnostics(), built.warnings);
    assert!(built.listing.contains("Jump @again"));
    refused(build::rom(&built.game), ErrorKind::Rom, "starter pack");

    options.reserve = vec!["fourteen".into()];
    refused(build::check(None, "hang.basm", read, &options), ErrorKind::Invalid, "`fourteen`");
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_patch_holds_the_kinds_and_the_constants_in_either_order() {
    let (file, path) = (faxsprite_fixtures::usa_file(), format!("{ROOT}/scenes/brass/game.basm"));
    let tuned = |mut game: Game| game.tune("king-grieve", "shot_interval", 8.0).map(|()| game);
    let built = |game| build::build(&game, &path, |it| std::fs::read(it), &Options::default());
    let games = [
        built(tuned(retail()).unwrap()).unwrap().game,
        tuned(built(retail()).unwrap().game).unwrap(),
    ];
    let roms = games.each_ref().map(|game| build::rom(game).unwrap());
    assert!(roms[0] == roms[1]);
    for format in [PatchFormat::Ips, PatchFormat::Bps] {
        let patch = build::patch(&games[0], format, false).unwrap();
        let loaded = Game::from_patched_rom(&file, &[&patch]).unwrap();
        assert!(build::rom(&loaded).unwrap() == roms[0]);
        assert_eq!(loaded.find_sprite("bell").unwrap(), games[0].find_sprite("bell").unwrap());
        assert_eq!(loaded.tunable("king-grieve", "shot_interval").unwrap().value, Some(8.0));
        assert!(build::patch(&loaded, format, true).unwrap() == patch);
        assert!(build::patch(&loaded, format, false).unwrap().len() < 40);
    }
}
