//! `.sprite`, `.place` and `.remove`, and the numbers of a kind.

use crate::made_up::made_up;
use crate::support::{found, partial};
use faxsprite_engine::GameData;
use faxsprite_engine::data::tables::{DAMAGES, DROP_VALUES, SCRIPT_POINTERS, TILE_COUNTS};
use faxsprite_engine::data::{Category, Loot, Placement, Resistance};
use faxsprite_rom::Rom;
use faxsprite_script::{Assembly, FileId, NoIncludes, Options, assemble, extract_game};

fn on(game: &GameData, text: &str) -> Assembly {
    assemble("test.basm", text, &mut NoIncludes, &Options::over(game))
}

#[track_caller]
pub fn applied(game: &GameData, assembly: &Assembly) -> GameData {
    let mut game = game.clone();
    let program = assembly.program.as_ref().unwrap_or_else(|| panic!("{}", assembly.render(false)));
    program.apply_to_game(&mut game);
    game
}

#[track_caller]
fn on_pack(text: &str) -> GameData {
    let pack = faxsprite_starter::data();
    applied(&pack, &on(&pack, text))
}

pub fn id_of(game: &GameData, name: &str) -> u8 {
    Options::over(game).sprite(name).unwrap()
}

#[track_caller]
fn build(rom: &Rom, text: &str) -> Rom {
    let game = rom.data();
    let options = Options { rom: Some(rom), allow_hazards: true, ..Options::over(&game) };
    let assembly = assemble("test.basm", text, &mut NoIncludes, &options);
    let built = applied(&game, &assembly);
    let rom = assembly.program.unwrap().apply_to_rom(rom);
    assert!(rom.data().areas == built.areas && rom.tables() == built.tables);
    rom
}

#[test]
fn a_seed_with_spell_immunities_gives_a_kind_one_and_says_what_it_cannot_give() {
    let (pack, mut seed) = (faxsprite_starter::data(), faxsprite_starter::data());
    (0x8AFF..).zip([0x4C, 0xD2, 0x81]).for_each(|(at, byte)| seed.tables.set_at(at, byte));
    for (game, operands, resisted, warns) in [
        (&seed, "fire=immune death=none", &[2][..], false),
        (&seed, "deluge=immune", &[0], false),
        (&seed, "deluge=none", &[], false),
        (&seed, "fire=immune tilte=immune", &[4], true),
        (&seed, "deluge=none fire=half", &[], true),
        (&pack, "deluge=immune fire=half tilte=immune", &[2, 4], true),
    ] {
        let assembly = on(game, &format!(".stats slime {operands}"));
        let tables = applied(game, &assembly).tables;
        let found = (0..5).filter(|&it| Resistance::of(&tables, 4, it) != Resistance::None);
        assert_eq!(Vec::from_iter(found), resisted, "{operands}");
        assert_eq!(assembly.render(false).contains("[resistance_lost]"), warns, "{operands}");
    }
}

#[test]
fn a_new_kind_is_a_copy_whose_name_works_anywhere() {
    let game = on_pack(
        ".stats Big_Slime health=99\n.sprite 37 like=slime name=big-slime category=boss fire=half tilte=immune",
    );
    let slime = id_of(&game, "slime");
    let (stats, model) = (game.stats(37).unwrap(), game.stats(slime).unwrap());
    assert_eq!((stats.health, stats.category, stats.body), (99, Category::Boss, model.body));
    assert_eq!(game.tables.word(SCRIPT_POINTERS, 37), game.tables.word(SCRIPT_POINTERS, slime));
    assert_eq!(game.art.sprites[37], game.art.sprites[usize::from(slime)]);
    let resistances = Resistance::spells(&game.tables)
        .map(|spell| Resistance::of(&game.tables, 37, spell).name());
    assert_eq!(Vec::from_iter(resistances), ["none", "half", "none", "immune"]);
    assert!(
        faxsprite_starter::data().free_ids().any(|id| id == 37)
            && game.free_ids().all(|id| id != 37)
    );
}

#[test]
fn a_copy_keeps_the_script_that_its_model_gives_up() {
    let pack = faxsprite_starter::data();
    let script = |game: &GameData, id| faxsprite_script::extract_sprite(&game.tables, &[], id);
    let body = |text: String| {
        Vec::from_iter(text.lines().filter(|line| line.contains("Behavior")).map(String::from))
    };
    let game = on_pack(".sprite 37 like=slime\n.entrypoint slime\nBehavior_Wait ticks=0\nEnd");
    assert_eq!(body(script(&game, 37)), body(script(&pack, id_of(&pack, "slime"))));
}

#[test]
fn a_drop_is_given_by_what_it_is() {
    let pack = faxsprite_starter::data();
    let game = on_pack(
        "define GOLD 60\n.stats 37 drop=coin 2*GOLD+1 health=3\n.stats 39 drop=\"bread 21\"\n.stats 41 drop=coin 121",
    );
    let drops = [37, 39, 41].map(|id| Loot::of(&game.tables, id));
    assert_eq!(drops, [Loot::Coin(121), Loot::Bread(21), Loot::Coin(121)].map(Some));
    let others = (0..101).filter(|id| ![37, 39, 41].contains(id));
    assert!(others.into_iter().all(|id| Loot::of(&game.tables, id) == Loot::of(&pack.tables, id)));
    let changed = game.tables.bytes(DROP_VALUES).iter().zip(pack.tables.bytes(DROP_VALUES));
    assert_eq!(changed.filter(|(new, old)| new != old).count(), 2);

    let too_many =
        String::from_iter((0..17).map(|n| format!(".stats {} drop=bread {}\n", 50 + n, 200 + n)));
    assert_eq!(found(&on(&pack, &too_many)).last(), Some(&(17, "no_room")));
}

#[test]
fn removing_comes_before_placing() {
    let game = on_pack(".place arena slime x=32 y=160\n.place 0:1 slime x=64 y=160 dialogue=3");
    let slime = |x, value| Placement { id: id_of(&game, "slime"), x, y: 160, value };
    assert_eq!(game.screen(0, 1).unwrap().placements, [slime(32, 255), slime(64, 3)]);
    let text = ".place duskwood:1 slime x=96 y=160\n.remove arena slime x=32";
    let game = applied(&game, &on(&game, text));
    assert_eq!(game.screen(0, 1).unwrap().placements, [slime(64, 3), slime(96, 255)]);
}

#[test]
fn mistakes_are_reported_on_their_lines() {
    let mut pack = faxsprite_starter::data();
    let slime = usize::from(id_of(&pack, "slime"));
    pack.tables.bytes_mut(TILE_COUNTS)[slime] = 14;
    let place = ".place arena slime x=64 y=160\n";
    let cases = [
        (".place 0:99 slime x=0 y=0", 1, "unknown_screen"),
        (".place 1 slime x=0 y=0", 1, "unknown_screen"),
        (".place arena slime x=20 y=160", 1, "bad_value"),
        (".place arena slime x=64 y=240", 1, "bad_value"),
        (".place arena slime x=64", 1, "missing_operand"),
        (".place arena slime x=64 y=176", 1, "starts_in_wall"),
        (".remove arena slime", 1, "not_placed"),
        (&place.repeat(9), 9, "ninth_sprite"),
        (".sprite 37 name=imp", 1, "missing_operand"),
        (".sprite 37 like=slime name=slime", 1, "bad_value"),
        (".sprite 37 like=slime name=9lives", 1, "bad_value"),
        (".sprite 37 like=slime\n.sprite 37 like=coin", 2, "duplicate_operand"),
        (".sprite slime like=coin name=imp", 1, "sprite_in_use"),
        (".stats slime category=bos", 1, "bad_value"),
        (".stats slime drop=coin", 1, "bad_value"),
        (".stats slime fire=half\n.stats slime fire=none", 2, "duplicate_operand"),
        (".art slime \"missing.png\"", 1, "bad_art"),
    ];
    for (text, line, code) in cases {
        let assembly = on(&pack, text);
        assert_eq!(found(&assembly), [(line, code)], "{text}");
        assert!(assembly.diagnostics[0].help.is_some(), "{text}");
    }
    pack.tables.bytes_mut(TILE_COUNTS)[slime] = 57;
    assert_eq!(found(&on(&pack, &place.repeat(2))), [(2, "too_many_tiles")]);
}

#[test]
fn with_no_game_a_file_is_checked_as_far_as_it_can_be() {
    let assembly =
        partial(".sprite 37 like=wolfman name=warden\n.place trunk:2 warden x=176 y=144");
    assert!(assembly.diagnostics.is_empty() && assembly.needs_game);
    assert_eq!(found(&partial(&".place 1:2 zombie x=0 y=0\n".repeat(9))), [(9, "ninth_sprite")]);

    let pack = faxsprite_starter::data();
    let either = Options { other_game: Some(&pack), partial: true, ..Options::default() };
    let assembly = assemble("", ".place 0:1 slime x=64 y=176", &mut NoIncludes, &either);
    assert_eq!((found(&assembly), assembly.needs_game), (vec![(1, "starts_in_wall")], false));
}

#[test]
fn an_editor_knows_the_new_names_and_words() {
    let text = ".sprite 37 like=wolfman name=warden category=\n.place 1:2 warden x=0 y=0";
    let assembly = partial(text);
    let offers = |after: &str| {
        let offers = assembly.completions(FileId::MAIN, text.find(after).unwrap() + after.len());
        Vec::from_iter(offers.into_iter().map(|offer| offer.text))
    };
    assert!(
        offers("1:2 ").contains(&"warden".into()) && offers("like=").contains(&"zombie".into())
    );
    assert!(offers("category=").contains(&"boss".into()));
    let hover = assembly.hover(FileId::MAIN, text.rfind("warden").unwrap()).unwrap();
    assert_eq!(hover.text, "Sprite 37 ($25), warden.");
}

#[test]
fn changes_come_back_out_of_a_rom_and_build_the_same_again() {
    let text = ".sprite 37 like=raiden name=warden health=80 death=half drop=coin 120
                .remove 2:1 raiden
                .place 1:1 warden x=176 y=144
                .place 1:1 warden x=176 y=144
                .place 1:1 5 x=16 y=16 dialogue=9";
    let clean = made_up(0);
    let hack = build(&clean, text);
    let game = hack.data();
    assert_eq!(game.sprite_names[37], "warden");
    let placed = game.screen(1, 1).unwrap().placements.iter().map(|it| (it.id, it.value));
    assert_eq!(Vec::from_iter(placed), [(4, 7), (5, 9), (37, 255), (37, 255)]);
    assert!(build(&hack, text) == hack);

    let extracted = extract_game(&game, None, None).text;
    assert!(
        extracted.contains(".place 1:1 warden x=176 y=144") && extracted.contains("drop=coin 120")
    );
    assert!(build(&hack, &extracted) == hack && build(&clean, &extracted) == hack);
    assert!(!extract_game(&game, Some(37), None).text.contains(".remove"));
}

#[test]
fn a_file_with_none_of_this_leaves_no_notes() {
    let clean = made_up(0);
    let hack = build(&clean, ".stats raiden health=9");
    assert_eq!(hack.file().iter().zip(clean.file()).filter(|(new, old)| new != old).count(), 1);
    assert!(build(&clean, &extract_game(&hack.data(), None, None).text) == hack);
}

#[test]
fn a_kind_with_no_id_gets_a_free_one_and_keeps_it() {
    let first =
        build(&made_up(0), ".sprite like=4 name=imp\n.sprite 102 like=4\n.sprite name=elf like=5");
    let second = build(&first, ".sprite like=4 name=orc\n.sprite like=4 name=elf").data();
    assert_eq!(["imp", "elf", "orc"].map(|name| id_of(&second, name)), [101, 103, 104]);
    assert_eq!(found(&partial(".sprite like=4")), [(1, "missing_operand")]);

    let pack = faxsprite_starter::data();
    let kinds =
        |count| String::from_iter((0..count).map(|n| format!(".sprite like=slime name=k{n}\n")));
    let game = on_pack(&kinds(27));
    assert!(pack.free_ids().any(|id| id == id_of(&game, "k26")));
    assert_eq!(found(&on(&pack, &kinds(90)))[0].1, "no_room");
}

#[test]
fn a_percentage_counts_from_the_roms_number_however_often_it_is_built() {
    let clean = build(&made_up(0), ".stats 4 health=21 damage=200");
    let text = ".stats 4 health=150% damage=150%\n.sprite like=4 name=imp health=50%";
    let hack = build(&clean, text);
    let numbers = |rom: &Rom, id| rom.data().stats(id).map(|it| (it.health, it.damage)).unwrap();
    assert_eq!([4, 101].map(|id| numbers(&hack, id)), [(32, 255), (11, 200)]);
    assert!(build(&hack, text) == hack);
    assert_eq!(numbers(&build(&hack, ".stats 4 health=200%"), 4).0, 42);
    let fixed = build(&hack, ".sprite like=4 name=imp health=99");
    assert_eq!(numbers(&build(&fixed, ".sprite like=4 name=imp health=200%"), 101).0, 42);
}

#[test]
fn a_percentage_with_a_sign_is_refused() {
    for text in [".stats slime health=+50%", ".stats slime health=-50%"] {
        let report = on(&faxsprite_starter::data(), text).render(false);
        assert!(report.contains("error[bad_value]") && report.contains("`150%`"), "{report}");
    }
}

#[test]
fn a_name_that_is_taken_is_the_only_error() {
    let game = faxsprite_starter::data();
    assert_eq!(found(&on(&game, ".sprite like=slime name=coin")), [(1, "bad_value")]);
}

#[test]
fn clearing_takes_the_monsters_and_leaves_the_rest() {
    let text = ".place arena slime x=32 y=160\n.place arena coin x=64 y=160";
    let (game, coin) = (on_pack(text), id_of(&on_pack(text), "coin"));
    let game = applied(&game, &on(&game, ".place arena slime x=96 y=160\n.clear arena"));
    let placed = game.screen(0, 1).unwrap().placements.iter().map(|it| (it.id, it.x));
    assert_eq!(Vec::from_iter(placed), [(coin, 64), (id_of(&game, "slime"), 96)]);
    assert_eq!(found(&on(&game, ".clear 0:99")), [(1, "unknown_screen")]);
}

#[test]
fn a_table_lists_the_new_kinds_too() {
    let game = on_pack(".sprite like=slime name=imp damage=77");
    let [damages, tiles] = [DAMAGES, TILE_COUNTS].map(|table| game.tables.entries(table));
    assert_eq!(damages[101..], [77]);
    assert_eq!(tiles[101..], [game.tables.get(TILE_COUNTS, id_of(&game, "slime"))]);
}
