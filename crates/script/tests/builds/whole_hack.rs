//! A hack of real size: 24 new kinds of six poses each, and over 8 KB of script, on any ROM.

use crate::{File, sheet, usa};
use faxsprite_console::{Activity, Console, Memory, Power, Program, loading};
use faxsprite_cpu::{Cpu, Mixed};
use faxsprite_engine::data::ScreenId;
use faxsprite_engine::data::sprite_ids::WOLFMAN;
use faxsprite_engine::data::tables::RANDOM;
use faxsprite_engine::gear::FULL_BAR;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::tiles::Graphics;
use faxsprite_engine::{Buttons, Event, GameData, Mode, Native, Ram, Slot, Span, frame, screen};
use faxsprite_picture::{STATUS_HEIGHT, WIDTH};
use faxsprite_rom::code::Edits;
use faxsprite_rom::{Rom, Warning};
use faxsprite_script::{Options, assemble};
use faxsprite_verify::{Plan, verify, verify_mixed};
use std::collections::BTreeSet;

const KINDS: u8 = 24;
const FIRST: u8 = 101;
/// The last kind is the shot of all the others.
const SHOT: u8 = FIRST + KINDS - 1;

/// Kind N stands on screen 1:N.
fn hack(game: &GameData) -> File {
    let (mut file, mut random) = (File::default(), fastrand::Rng::with_seed(1));
    for n in 0..KINDS {
        let (name, is_shot) = (format!("kind-{n}"), FIRST + n == SHOT);
        let (category, height) = if is_shot { ("shot", 8) } else { ("monster", 24) };
        let (health, damage) = (40 + n, 1 + n % 3);
        file.text += &format!(
            ".sprite like=wolfman name={name} category={category} health={health} damage={damage} \
             experience={n} fire=half drop=coin 9\n.hitbox {name} width={} height={height}\n\
             .art {name} {name}.png poses=6\n.entrypoint {name}\n",
            12 + n % 5
        );
        let pixels = sheet(game, WOLFMAN, (6 * 16, height), |_, _| random.usize(..4));
        file.sheets.push((format!("{name}.png"), pixels));
        if is_shot {
            file.text += "Behavior_MoveX ticks=40 speed=2\nVanish\n";
            continue;
        }
        file.text += &format!(".clear 1:{n}\n.place 1:{n} {name} x=128 y=64\n");
        file.text += &format!("OnHealthBelow health=20 addr=@a{n}\nOnHit @a{n}\n@a{n}:\n");
        for step in 0..24 {
            file.text += &format!(
                "SetPhase {}\nBehavior_MoveX ticks={} speed=0.5\nAction ACTION_FLIP_X\n\
                 IfChance percent=90 true=@b{n}_{step}\n@b{n}_{step}:\n",
                (step % 6 + 255) % 256,
                4 + random.u8(..4)
            );
        }
        file.text +=
            &format!("Shoot sprite=kind-{}\nRepeat times=2 addr=@a{n}\nJump @a{n}\n", KINDS - 1);
    }
    file
}

fn kept(ram: &Ram) -> Vec<(&'static str, Vec<u8>)> {
    let fields = FIELDS.iter().filter(|it| it.contract == Contract::Pass || it.name == "CHANCE");
    fields.map(|field| (field.name, field.bytes().map(|byte| ram[byte]).collect())).collect()
}

/// Plays a screen on the console, and holds each frame's RAM and picture to the native engine's.
/// Gives the kinds that were spawned, and the mean cycles of the sprites.
pub fn play(
    program: &Program,
    data: &GameData,
    number: u8,
    frames: u32,
    is_retail: bool,
) -> (BTreeSet<u8>, u32) {
    let mut ram = screen::new_game();
    screen::load(&mut ram, data, 1, number).unwrap();
    (ram[HERO_HEALTH], ram[OINTMENT], ram[SCREEN_EVENT]) = (FULL_BAR, NONE, NONE);
    let graphics = Graphics::of_screen(&ram, data);
    let mut memory = Memory { ram, cartridge: Default::default() };
    let mut console = Console::enter(program, data, &mut memory).unwrap();
    let (mut events, mut cycles, mut pictures) = (Vec::new(), Vec::new(), 0);
    for number in 0..frames {
        // He keeps to the screen.
        (memory.ram[HERO_X], memory.ram[HERO_Y], memory.ram[HERO_HEALTH]) = (48, 96, FULL_BAR);
        let (before, was_waiting) = (memory.ram.clone(), console.is_between_frames());
        console
            .run_frame((program, data), &mut memory, [Buttons::NONE; 2], false, &mut events)
            .unwrap();
        cycles.extend(console.cost().map(|cost| cost.of_sprites()));
        if !(was_waiting && console.is_between_frames() && console.activity() == Activity::Turn) {
            continue;
        }
        if is_retail {
            let mut native = before.clone();
            screen::next_frame(&mut native, Buttons::NONE);
            // The interrupt also starts any new music.
            native[MUSIC] |= 0x80;
            frame::run(&mut Native, Mode::WHOLE_FRAME, data, &mut native, &mut ()).unwrap();
            let pairs = kept(&native).into_iter().zip(kept(&memory.ram));
            assert_eq!(pairs.clone().find(|(one, other)| one != other), None, "frame {number}");
        }
        // The console shows a frame's work during the next.
        if number % 7 == 6 && before[INVULNERABLE] == 0 {
            let options = faxsprite_picture::Options { sprite_limit: true, ..Default::default() };
            let ours = faxsprite_picture::draw(data, &before, graphics.starts(data), &options);
            let below = STATUS_HEIGHT * WIDTH..ours.pixels().len();
            let (ours, its) = (ours.pixels(), console.pixels());
            let wrong = below.filter(|&at| ours[at] != its[at]).map(|at| (at % WIDTH, at / WIDTH));
            assert_eq!(Vec::from_iter(wrong), [], "frame {number} of {}", ScreenId::of(&before));
            pictures += 1;
        }
    }
    // Eight sprites make every frame lag.
    assert!(pictures > 0 || graphics.ids().len() == 8);
    let spawned =
        |event: &Event| if let Event::Spawn { id, .. } = *event { Some(id) } else { None };
    (events.iter().filter_map(spawned).collect(), cycles.iter().sum::<u32>() / cycles.len() as u32)
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn each_kind_plays_and_looks_on_the_console_as_it_does_natively() {
    let clean = usa();
    let file = hack(&clean.data());
    assert!(file.assemble(&clean.data(), Some(&clean)).program.unwrap().size() > 8192);
    let rom = file.built_into(&clean);
    let (data, program) = (rom.data(), Program::new(rom.clone()));
    assert_eq!((Edits::of(&data.tables), rom.decode().warnings), Default::default());
    assert_eq!(data.tables.bytes(RANDOM), clean.tables().bytes(RANDOM));
    assert!(faxsprite_rom::space::suits_patcher(&rom) && rom.bank_count() == 16);
    assert!((0..9).all(|bank| rom.bank(bank) == clean.bank(bank)));
    for n in 0..KINDS - 1 {
        assert!(play(&program, &data, n, 170, true).0.contains(&SHOT), "kind {n}");
    }
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn verify_covers_its_kinds_and_it_comes_back_out() {
    let clean = usa();
    let file = hack(&clean.data());
    let rom = file.built_into(&clean);
    let plan = Plan { span: Span::WholeFrame, spans: 40_000, seed: 1 };
    let result = verify(&Cpu::new(&rom), &rom.data(), plan, &|_| {});
    assert!(result.is_ok(), "{}", result.err().unwrap());

    let extracted = File::extracted(&rom, None);
    assert!(file.built_into(&rom) == rom && extracted.built_into(&rom) == rom);
    let (again, data) = (extracted.built_into(&clean).data(), rom.data());
    assert!(
        again.own_poses == data.own_poses && again.art == data.art && again.areas == data.areas
    );
    assert_eq!(
        File::extracted(&extracted.built_into(&clean), None).text.len(),
        extracted.text.len()
    );
}

#[test]
#[ignore = "needs FAXANADU_HACKS"]
fn it_goes_on_top_of_every_real_hack() {
    let mut tried = 0;
    for (name, file) in faxsprite_fixtures::hack_files() {
        println!("{name}");
        let base = Rom::parse(file).unwrap();
        let game = loading::load(&base).data;
        let rom = hack(&game).assemble(&game, Some(&base)).program.unwrap().apply_to_rom(&base);
        let loaded = loading::load(&rom);
        assert_eq!(Edits::of(&rom.tables()), Edits::of(&base.tables()));
        let mixed = Mixed::new(Cpu::new(&rom), &rom.tables());
        let plan = Plan { span: Span::WholeFrame, spans: 3_000, seed: tried.into() };
        let result = verify_mixed(&mixed, &loaded.data, plan, &|_| {});
        assert!(result.is_ok(), "{}", result.err().unwrap());
        let program = Program::new(rom);
        assert!(play(&program, &loaded.data, tried % (KINDS - 1), 170, false).0.contains(&SHOT));
        tried += 1;
    }
    assert!(tried > 0);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_games_loader_gives_each_kind_its_numbers_and_tiles() {
    let clean = usa();
    let mut file = hack(&clean.data());
    file.text += ".sprite like=zombie name=plain\n.sprite 37 like=hornet name=low\n";
    for who in ["kind-3", "plain", "low"] {
        file.text += &format!(".place 0:0 {who} x=208 y=64\n");
    }
    assert_loads_as_natively(&file.built_into(&clean));
}

/// Starts a game on the console, and holds the first screen's sprites and tiles to the native engine's.
pub fn assert_loads_as_natively(rom: &Rom) {
    let (data, program) = (rom.data(), Program::new(rom.clone()));
    let (mut console, mut memory) = Console::new(&program, Power::of(rom));
    while !console.is_between_frames() {
        let held = [Buttons::START, Buttons::NONE][console.frame() as usize % 2];
        console.run_frame((&program, &data), &mut memory, [held; 2], false, &mut ()).unwrap();
        assert!(console.frame() < 3000);
    }
    let mut native = screen::new_game();
    screen::load(&mut native, &data, 0, 0).unwrap();
    let filled = Vec::from_iter(Slot::all().filter(|&slot| native[ID.of(slot)] != NONE));
    assert_eq!(filled.len(), data.screen(0, 0).unwrap().placements.len());
    for (column, slot) in [ID, SIZE, HEALTH, FIRST_TILE]
        .iter()
        .flat_map(|it| filled.iter().map(move |slot| (it, *slot)))
    {
        assert_eq!(memory.ram[column.of(slot)], native[column.of(slot)]);
    }
    let mut by_us = console.clone();
    by_us.load_tiles(&data, Graphics::of_screen(&native, &data));
    assert!(by_us == console);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn eight_such_sprites_cost_under_2000_cycles_more_than_the_games_own() {
    let clean = usa();
    let same = faxsprite_picture::sheet::sprite_sheet(&clean.data(), 7).unwrap();
    let mut pixels = same.rgba().into_iter().skip(3).step_by(4).map(|alpha| usize::from(alpha > 0));
    let art = sheet(&clean.data(), 7, (same.width(), same.height()), |_, _| pixels.next().unwrap());
    let cost = |who: &str, start: &str, choice: &str| {
        let places =
            (0..8).map(|n| format!(".place 1:2 {who} x={} y={}\n", 64 + 16 * n, 16 * (n % 4)));
        let text = format!(
            "{start}\n.clear 1:2\n{}.entrypoint {who}\n{}@a:\nBehavior_MoveX ticks=20 speed=0.5\n\
             Action ACTION_FLIP_X\n{choice}Jump @a",
            String::from_iter(places),
            if choice.is_empty() { "" } else { "OnHit @a\n" },
        );
        let rom = File::with_sheet(&text, art.clone()).built_into(&clean);
        play(&Program::new(rom.clone()), &rom.data(), 2, 200, true).1
    };
    let own = cost("hornet", "", "");
    let new = cost(
        "imp",
        ".sprite like=hornet name=imp\n.art imp a.png",
        "IfChance percent=50 true=@a\n",
    );
    println!("{new} cycles for {own}");
    assert!((own..own + 2000).contains(&new), "{new} cycles for {own}");
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn what_another_tool_writes_over_is_named_and_mended() {
    let clean = usa();
    let file = hack(&clean.data());
    let rom = file.built_into(&clean);
    let code = faxsprite_rom::added::Code::find(&rom.tables()).unwrap();
    let tiles = &faxsprite_rom::own_art::rooms(&rom.tables())[3];
    let mut bytes = rom.file().to_vec();
    bytes[rom.file_offset(code.ranges().next().unwrap().start as u16)] ^= 1;
    bytes[16 + 0x4000 * usize::from(tiles.bank) + tiles.addresses.start % 0x4000] ^= 1;
    let resistances = rom.file_offset(0x81DC)..rom.file_offset(0x81DF);
    bytes[resistances.clone()].copy_from_slice(&clean.file()[resistances]);
    let spoiled = Rom::parse(bytes).unwrap();
    let warnings = spoiled.decode().warnings;
    let Some(Warning::Overwritten(lost)) = warnings.first() else { panic!("{warnings:?}") };
    assert!(lost[0].starts_with("its code at $"), "{lost:?}");
    assert_eq!(
        lost[1..],
        [
            "the resistances of the kinds from 101 on, for the code at $81DC, in a spell's damage",
            "the art of kind-1"
        ]
    );

    let mended = file.built_into(&spoiled);
    assert_eq!((Edits::of(&mended.tables()), mended.decode().warnings), Default::default());
    assert!(mended.data().art == rom.data().art);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn reserved_bytes_are_left_alone_and_a_lack_of_room_names_the_largest() {
    let clean = usa();
    let game = clean.data();
    let file = hack(&game);
    let with = |lines: &str| {
        let mut sheets =
            |path: &str| Ok(file.sheets.iter().find(|it| it.0 == path).unwrap().1.clone());
        let reserved = &["14:BDB5-BEFF".parse().unwrap()];
        let options =
            Options { rom: Some(&clean), reserved, allow_hazards: true, ..Options::over(&game) };
        assemble("", &format!("{lines}\n{}", file.text), &mut sheets, &options)
    };
    let rom = with(".reserve 10:$B000-$B8FF\n.reserve 9:$8000-$80FF")
        .program
        .unwrap()
        .apply_to_rom(&clean);
    for (bank, range) in [(14, 0x3DB5..0x3F00), (10, 0x3000..0x3900), (9, 0..0x100)] {
        assert!(rom.bank(bank)[range.clone()] == clean.bank(bank)[range], "bank {bank}");
    }
    for (lines, words) in [
        (".reserve 9:$8000-$ADFF", "the most bytes of scripts: sprite 101 (kind-0) has"),
        (
            ".reserve 11:$9C00-$BFFF\n.reserve 12\n.reserve 25\n.reserve 26\n.reserve 27\n.reserve 28",
            "the most bytes of tiles: sprite 101 (kind-0) has",
        ),
        (".reserve 9", "no room for our 6502 code in bank 9"),
        (".reserve 9:$C000", "bank 9 goes from $8000 up to $BFFF"),
    ] {
        let said = with(lines).render(false);
        assert!(said.contains(words), "{said}");
    }
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn poses_leave_the_annex_to_the_scripts() {
    let clean = usa();
    let mut file = hack(&clean.data());
    let left = faxsprite_rom::own_art::usage(&file.built_into(&clean))[0].left;
    let on_its_own = |rom: &Rom| {
        let rooms = faxsprite_rom::own_art::rooms(&rom.tables());
        let frames = rooms.chunks_exact(3).map(|rooms| rooms[2].bank);
        (0..KINDS - 1).zip(frames).find(|&(_, bank)| bank != 9).map(|it| it.0)
    };
    file.text += &format!(".reserve 9:$8000-${:X}", 0x8000 + left + 1000);
    let rom = file.built_into(&clean);
    assert!(
        file.built_into(&rom) == rom && rom.data().own_poses == file.over(&clean.data()).own_poses
    );
    play(&Program::new(rom.clone()), &rom.data(), on_its_own(&rom).unwrap(), 60, true);
}
