use crate::{FULL, HEAD, mangled, open, played, problems};
use faxsprite_engine::Slot;
use faxsprite_engine::ram::Byte;
use faxsprite_engine::ram::layout::*;
use faxsprite_formats::{Checker, Scene};
use faxsprite_play::{Change, Edit, Facing, Game, NoFiles, Report, Script, StartState};

fn reread(scene: &Scene) -> Scene {
    Scene::parse("again.toml", scene.to_string().as_bytes())
        .unwrap_or_else(|report| panic!("{report}"))
}

#[test]
fn every_key_reaches_ram() {
    let (scene, mut session) = open(FULL);
    let (ram, hero) = (session.ram(), session.hero());
    assert_eq!(
        (hero.x, hero.y, hero.facing, hero.health, hero.magic),
        (40, 144, Facing::Right, 50, 40)
    );
    let gear = [hero.weapon, hero.armour, hero.shield, hero.spell, hero.item];
    assert_eq!(
        gear,
        [Some("long-sword"), Some("full-plate"), None, Some("fire"), Some("red-potion")]
    );
    assert!(ram.is(HAS_ELIXIR) && ram.is(HAS_PENDANT) && hero.carries().eq(["pendant", "elixir"]));
    assert_eq!((hero.gold, hero.experience), (70_000, 513));
    let bytes = [
        OINTMENT,
        GLOVE,
        WING_BOOTS,
        HOUR_GLASS,
        TITLE,
        OUTFIT,
        RANDOM_POSITION,
        Byte(3),
        BLOCKS.at(19),
    ];
    assert_eq!(bytes.map(|byte| ram[byte]), [5, 6, 7, NONE, 9, 4, 42, 9, 3]);
    let slot = Slot::new(2).unwrap();
    let slime = session.sprite(slot).unwrap();
    assert_eq!(
        (slime.name, slime.x, slime.facing, slime.health, ram[VALUE.of(slot)]),
        ("slime", 120, Facing::Right, 30, 4)
    );

    (0..29).try_for_each(|_| scene.recording.advance(&mut session)).unwrap();
    assert_eq!(
        (session.sprites().count(), session.sprite(slot).unwrap().behaviour_name()),
        (1, Some("WalkForward"))
    );
    scene.recording.advance(&mut session).unwrap();
    let sprites: Vec<_> =
        session.sprites().map(|sprite| (sprite.name, sprite.x, sprite.health)).collect();
    assert_eq!(sprites, [("bat", 9, 3), ("slime", 200, 30)]);
}

#[test]
fn a_scene_reads_back_equal() {
    let (scene, _) = open(FULL);
    assert_eq!(reread(&scene), scene);
    let (short, _) = open(
        "sprites = [{ name = 'bat', x = 1, y = 2 }]\nbuttons = '(a, wait) x2'\nhero.weapon = 0",
    );
    let tidy = "sprites = [\"bat@1,2\"]\nbuttons = \"a 1, wait 1, a 1, wait 1\"\n\n[hero]\nweapon = \"dagger\"\n";
    assert_eq!(short.to_string(), format!("{HEAD}{tidy}"));
}

#[test]
fn recorded_play_with_edits_replays_exactly() {
    let mut random = fastrand::Rng::with_seed(7);
    let (mut scene, _) = open("screen = 'ruins'\nhero.weapon = 'dagger'");
    scene.scripts.push(Script::inline(
        "it's.basm",
        "; \"\"\" ''' \\ \t é\n.entrypoint bat\nBehavior_Buzz\nEnd",
    ));
    let mut live = scene.open(None, &mut NoFiles, &mut Report::default()).unwrap();
    while live.frame() < 600 && live.status().is_ok() {
        let held = faxsprite_engine::Buttons(random.u8(..) & 0xCF);
        scene.recording.buttons.push(held, 1);
        if live.step(held).is_ok() && random.u8(..20) == 0 {
            let before = live.ram().clone();
            for byte in [
                HERO_HEALTH,
                HERO_HEALTH_FRACTION,
                X.of(Slot::new(7).unwrap()),
                BLOCKS.at(8),
                BLOCKS.at(9),
            ] {
                live.ram_mut()[byte] = random.u8(20..80);
            }
            scene
                .recording
                .edits
                .extend(Change::between(&before, live.ram()).map(|it| Edit::new(live.frame(), it)));
        }
    }
    let again = reread(&scene);
    assert_eq!(again, scene);
    let mut replay = again.open(None, &mut NoFiles, &mut Report::default()).unwrap();
    _ = again.recording.play(&mut replay);
    assert_eq!(replay.snapshot(), live.snapshot());
}

#[test]
fn files_lie_beside_the_scene_and_can_be_taken_in() {
    let dump = played("frames = 50").ram().clone();
    let text = format!(
        "{HEAD}ram = 'dumps\\a.bin'\nscripts = {{ file = 'a.basm', partial = true }}\nhero.x = 77"
    );
    let mut scene = Scene::parse("tests/one.toml", text.as_bytes()).unwrap();
    let files = &mut |path: &str| match path {
        "tests/dumps/a.bin" => Ok(dump.0.to_vec()),
        "tests/a.basm" => Ok(b".entrypoint bat\r\nBehavior_Buzz\r\nEnd".to_vec()),
        _ => panic!("{path} was asked for"),
    };
    let from_files = scene.open(None, files, &mut Report::default()).unwrap();
    let changed: Vec<_> = Change::between(&dump, from_files.ram()).collect();
    assert_eq!(changed, Change::setting("hero_x", &["77"]).unwrap());

    scene.embed_dump(files);
    assert!(matches!(scene.recording.start.ram, Some(StartState::Ram(_))));
    scene.embed_files(None, files);
    let alone = reread(&scene).open(None, &mut NoFiles, &mut Report::default()).unwrap();
    assert!(
        alone.snapshot() == from_files.snapshot()
            && alone.game().data() == from_files.game().data()
    );
}

#[test]
fn a_room_has_no_way_out() {
    let room = "................\n".repeat(11) + &"################\n".repeat(2);
    let session = played(&format!("buttons = 'left 300'\nroom = '''\n{room}'''"));
    assert_eq!(
        (session.screen(), session.hero().x, session.sprites().count()),
        (Default::default(), 0, 0)
    );
}

#[test]
fn the_length_is_the_frames_or_the_buttons_or_ten_seconds() {
    let lengths =
        ["frames = 0\nbuttons = 'a 9'", "buttons = 'a 9'", ""].map(|body| played(body).frame());
    assert_eq!(lengths, [0, 9, 600]);
}

#[test]
fn however_an_editor_saves_it_it_is_the_same_scene() {
    let clean = format!("{HEAD}{FULL}");
    let utf16 = format!("\u{FEFF}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{FEFF}{}\u{1A}", clean.replace('\n', "\r\n")),
        clean.replace('\n', "\r"),
        clean.replace(" = ", "\u{A0}=\t"),
        clean.replace("[hero]", "[Hero]").replace("clear_sprites", "Clear-Sprites"),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(Scene::parse("test.toml", &bytes).unwrap(), open(FULL).0);
    }
}

#[test]
fn no_mangled_scene_panics_and_each_that_reads_is_written_back() {
    let mut random = fastrand::Rng::with_seed(3);
    let (text, mut sound) = (format!("{HEAD}{FULL}"), 0);
    for _ in 0..300 {
        let bytes = mangled(&text, &mut random);
        let report = problems(&bytes);
        assert_eq!(report.render(false).is_empty(), report.is_empty());
        let Ok(scene) = Scene::parse("test.toml", &bytes) else { continue };
        assert_eq!(reread(&scene), scene);
        if let Ok(mut session) = scene.start(&Game::starter()) {
            let mut checker = Checker::new(&scene, &session);
            _ = scene.recording.advance(&mut session);
            checker.observe(&session);
            checker.failures(&session).render(false);
            sound += 1;
        }
    }
    assert!(sound > 3);
}

#[test]
fn a_scene_that_carries_its_files_replays_alone_from_any_folder() {
    let text = format!(
        "{HEAD}screen = 'arena'\nsprites = 'slime@200,160'\nscripts = {{ file = 'a/main.basm', partial = true }}"
    );
    let mut scene = Scene::parse("test.toml", text.as_bytes()).unwrap();
    scene.embed_files(None, &mut |path: &str| match path {
        "a/main.basm" => Ok(b".entrypoint slime\n.include \"../b/walk.basm\"\nEnd\n".into()),
        "a/../b/walk.basm" => Ok(b"Behavior_WalkForward ticks=0 speed=2 ; caf\xE9\r\n".into()),
        _ => Err(format!("there is no {path}")),
    });
    assert_eq!((scene.files.len(), &reread(&scene)), (2, &scene));

    let moved = Scene::parse("elsewhere/test.toml", scene.to_string().as_bytes()).unwrap();
    let report = &mut Report::default();
    let mut session = moved.open(None, &mut NoFiles, report).unwrap_or_else(|| panic!("{report}"));
    moved.recording.play_to(&mut session, 10, |_| true).unwrap();
    assert_eq!(session.sprites().next().unwrap().x, 180);
}

#[test]
fn keys_read_back_equal_and_follow_their_sprites_to_other_slots() {
    let text = r#"
        version = 2
        game = "starter"
        screen = "arena"
        clear_sprites = true
        sprites = ["bat@40,40", "slime@120,160", "slime@120,160"]
        remove = "beetle@1,1 on 0:1"
        frames = 1
        edits = [
            { frame = 1, sprite = "slime@120,160 on 0:1 #2", health = 99, x = 7 },
            { frame = 1, sprite = "bat from frame 1", health = 99 },
        ]
    "#;
    let mut scene = Scene::parse("keys.toml", text.as_bytes()).unwrap();
    assert_eq!(Scene::parse("keys.toml", scene.to_string().as_bytes()).unwrap(), scene);
    for slot in [5, 6] {
        let mut session = scene.start(&faxsprite_play::Game::starter()).unwrap();
        scene.recording.play(&mut session).unwrap();
        let changed = session.sprites().filter(|it| it.health == 99);
        assert_eq!(Vec::from_iter(changed.map(|it| (it.slot.number(), it.x))), [(slot, 7)]);
        scene.recording.start.sprites.retain(|it| it.name != "bat");
    }
    for (from, to) in [("on 0:1 #2", ""), ("x = 7", "hero_x = 7"), ("x = 7", "x = [7, 8]")] {
        assert!(Scene::parse("keys.toml", text.replace(from, to).as_bytes()).is_err(), "{to}");
    }
}
