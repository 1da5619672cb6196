use crate::{id_of, sprites};
use faxsprite_engine::data::art::{COMMON_TILES, SCREEN_TILES};
use faxsprite_engine::data::tables::*;
use faxsprite_engine::data::{Category, Placement};
use faxsprite_engine::gear::{self, FULL_BAR};
use faxsprite_engine::isa::{BEHAVIOURS, Kind};
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Buttons, Engine, Event, GameData, Mode, Native, Ram, Slot, screen};
use faxsprite_starter::{ROOM_NAMES, data};

struct Game {
    data: GameData,
    ram: Ram,
    events: Vec<Event>,
}

impl Game {
    fn new(room: &str) -> Game {
        let (data, mut ram) = (data(), screen::new_game());
        let number = ROOM_NAMES.iter().position(|&name| name == room).unwrap() as u8;
        (ram[HERO_X], ram[HERO_Y]) = data.screen(0, number).unwrap().start.unwrap();
        (ram[WEAPON], ram[MAGIC_POINTS]) = (0, FULL_BAR);
        screen::load(&mut ram, &data, 0, number).unwrap();
        Game { data, ram, events: Vec::new() }
    }

    /// The arena, with one sprite standing on its floor.
    fn against(id: u8, x: u8) -> (Game, Slot) {
        let mut game = Game::new("arena");
        let tables = &game.data.tables;
        let y = 175 - tables.get(SIZE_HEIGHTS, tables.get(SIZES, id));
        let slot = screen::place(&mut game.ram, &game.data, Placement { id, x, y, value: NONE });
        screen::assign_tiles(&mut game.ram, &game.data);
        (game, slot.unwrap())
    }

    fn hold(&mut self, buttons: Buttons, frames: u32) {
        for _ in 0..frames {
            screen::next_frame(&mut self.ram, buttons);
            Native.run(Mode::WHOLE_FRAME, &self.data, &mut self.ram, &mut self.events).unwrap();
            screen::follow_edge(&mut self.ram, &self.data);
        }
    }

    /// Holds buttons, in rooms cleared of sprites, until something is so.
    #[track_caller]
    fn until(&mut self, buttons: Buttons, done: impl Fn(&Ram) -> bool) {
        for _ in 0..600 {
            screen::clear_sprites(&mut self.ram);
            self.hold(buttons, 1);
            if done(&self.ram) {
                return;
            }
        }
        panic!("stuck in room {} at {:?}", self.ram[SCREEN], self.hero());
    }

    #[track_caller]
    fn walk_to(&mut self, x: u8) {
        let way = if x > self.ram[HERO_X] { Buttons::RIGHT } else { Buttons::LEFT };
        self.until(way, |ram| ram[HERO_X].abs_diff(x) <= 1);
    }

    #[track_caller]
    fn enter(&mut self, buttons: Buttons, room: &str) {
        self.until(buttons, |ram| ROOM_NAMES[usize::from(ram[SCREEN])] == room);
    }

    fn jump(&mut self, way: Buttons) {
        self.hold(way, 2);
        self.hold(way | Buttons::A, 1);
        self.until(way, |ram| !ram.is(HERO_JUMPING));
        self.hold(Buttons::NONE, 10);
    }

    fn hero(&self) -> (u8, u8) {
        (self.ram[HERO_X], self.ram[HERO_Y])
    }

    fn saw(&self, wanted: impl Fn(&Event) -> bool) -> bool {
        self.events.iter().any(wanted)
    }
}

#[test]
fn no_room_faults_or_loses_a_sprite() {
    for room in ROOM_NAMES {
        let mut game = Game::new(room);
        let start = game.ram.clone();
        for frame in 0..3000 {
            game.ram[INVULNERABLE] = 2;
            game.hold(Buttons::NONE, 1);
            for slot in Slot::all().filter(|&slot| start[ID.of(slot)] != NONE) {
                let sprite = (game.ram[ID.of(slot)], game.ram[Y.of(slot)] <= 160);
                assert_eq!(sprite, (start[ID.of(slot)], true), "{room}, frame {frame}");
            }
        }
        assert_eq!(game.hero(), (start[HERO_X], start[HERO_Y]), "{room}");
    }
}

#[test]
fn the_showcase_is_lively_and_safe() {
    let mut game = Game::new("glade");
    let place = |ram: &Ram, slot| (ram[X.of(slot)], ram[Y.of(slot)]);
    for _ in 0..20 {
        let before = game.ram.clone();
        game.hold(Buttons::NONE, 30);
        let moved = Slot::all().filter(|&slot| place(&before, slot) != place(&game.ram, slot));
        assert!(moved.count() >= 4);
    }
    assert_eq!(game.ram[HERO_HEALTH], FULL_BAR);
}

#[test]
fn the_hero_can_reach_every_room() {
    let mut game = Game::new("lodge");
    game.walk_to(48);
    game.hold(Buttons::UP, 1);
    assert!(game.saw(|event| matches!(event, Event::Door { .. })));

    game.enter(Buttons::RIGHT, "glade");
    game.walk_to(72);
    game.jump(Buttons::RIGHT);
    assert_eq!(game.hero().1, 112, "on the wall");
    game.walk_to(144);
    game.until(Buttons::UP, |ram| ram[HERO_Y] <= 62);
    game.walk_to(192);
    assert_eq!(game.hero().1, 64, "on the arch");
    game.walk_to(160);
    game.jump(Buttons::LEFT);
    assert_eq!(game.hero().1, 48, "on the island");

    game.enter(Buttons::RIGHT, "ruins");
    game.walk_to(208);
    game.enter(Buttons::UP, "roof");
    game.until(Buttons::UP, |ram| ram[HERO_Y] <= 142);
    for x in [120, 88] {
        game.walk_to(x);
        game.jump(Buttons::LEFT);
    }
    assert_eq!(game.hero().1, 112, "on the top step");
    game.walk_to(208);
    game.enter(Buttons::DOWN, "ruins");
    game.until(Buttons::DOWN, |ram| ram[HERO_Y] >= 144);
    game.walk_to(224);
    game.enter(Buttons::DOWN, "cellar");

    game.until(Buttons::DOWN, |ram| ram[HERO_Y] >= 44);
    game.walk_to(112);
    game.until(Buttons::NONE, |ram| ram[HERO_Y] == 144);
    game.walk_to(48);
    game.hold(Buttons::LEFT, 10);
    game.ram[SELECTED_ITEM] = gear::MATTOCK;
    game.hold(Buttons::DOWN | Buttons::B, 1);
    game.walk_to(16);
    game.enter(Buttons::RIGHT, "roost");
}

#[test]
fn every_weapon_and_spell_hits_the_smallest_creature() {
    let slime = id_of(&data(), "slime");
    let weapons = (0..4).map(|weapon| (WEAPON, weapon, Buttons::B));
    let spells = (0..5).map(|spell| (SELECTED_SPELL, spell, Buttons::UP | Buttons::B));
    for (gear, number, buttons) in weapons.chain(spells) {
        for (x, faces_right) in [(100, false), (156, true)] {
            let (mut game, _) = Game::against(slime, x);
            (game.ram[gear], game.ram[HERO_X]) = (number, 128);
            game.ram.put(HERO_FACES_RIGHT, faces_right);
            game.hold(buttons, 30);
            let hit = game.saw(|event| matches!(event, Event::SpriteHit { .. }));
            assert!(hit, "{} {number} missed x {x}", Name(gear));
        }
    }
}

#[test]
fn the_dagger_kills_every_creature_for_its_drop() {
    let data = data();
    let fights = |id| matches!(data.category(id), Some(Category::Monster | Category::Boss));
    for (id, name) in sprites(&data).filter(|&(id, _)| fights(id)) {
        let (mut game, slot) = Game::against(id, 72);
        let start = game.ram[Y.of(slot)];
        for _ in 0..40 {
            if game.ram[ID.of(slot)] == id {
                (game.ram[X.of(slot)], game.ram[Y.of(slot)]) = (72, start.min(152));
            }
            game.ram[INVULNERABLE] = 50;
            game.hold(Buttons::B, 1);
            game.hold(Buttons::NONE, 15);
        }
        assert!(game.events.contains(&Event::SpriteDied { slot, id }), "{name}");
        let is_reward = |id| data.category(id) == Some(Category::Reward);
        let dropped = game.saw(|event| matches!(*event, Event::Spawn { id, .. } if is_reward(id)));
        assert_eq!(dropped, data.tables.get(DROPS, id) != NONE, "{name}");
    }
}

#[test]
fn any_behaviour_on_any_creature_draws_only_loaded_tiles() {
    let pack = data();
    let has_tiles = |id| pack.tables.get(TILE_COUNTS, id) > 0;
    let is_creature = |id| pack.category(id) != Some(Category::Item) && has_tiles(id);
    for (id, name) in sprites(&pack).filter(|&(id, _)| is_creature(id)) {
        // A coin's behaviour draws from the hero's tiles, whoever runs it.
        for behaviour in BEHAVIOURS.iter().filter(|it| it.mnemonic != "Behavior_BounceAndExpire") {
            let (mut game, slot) = Game::against(id, 128);
            let own = behaviour.own_operands().iter().map(|it| u8::from(it.kind != Kind::HopMode));
            let [low, high] = SCRIPT_REGION_2.address.to_le_bytes();
            let script = [0, behaviour.id, 0].into_iter().chain(own).chain([5, low, high]);
            for (address, byte) in (SCRIPT_REGION_2.address..).zip(script) {
                game.data.tables.set_at(address, byte);
            }
            (game.ram[SCRIPT_LOW.of(slot)], game.ram[SCRIPT_HIGH.of(slot)]) = (low, high);
            let loaded = COMMON_TILES..SCREEN_TILES + pack.tables.get(TILE_COUNTS, id);
            for _ in 0..200 {
                screen::next_frame(&mut game.ram, Buttons::NONE);
                faxsprite_engine::oam::reset(&mut game.ram);
                Native.run(Mode::SPRITE_PASS, &game.data, &mut game.ram, &mut ()).unwrap();
                for entry in game.ram.bytes_mut::<256>(OAM).chunks(4).filter(|it| it[0] < 0xF0) {
                    assert!(loaded.contains(&entry[1]), "{name} with {}", behaviour.mnemonic);
                }
            }
        }
    }
}

#[test]
fn the_owl_king_shoots_from_afar_and_pounces_from_nearby() {
    for (x, attacker) in [(48, "fireball"), (112, "owl-king")] {
        let mut game = Game::new("roost");
        game.ram[HERO_X] = x;
        game.hold(Buttons::NONE, 400);
        let first_hit = game.events.iter().find_map(|event| match *event {
            Event::HeroHit { id, .. } => Some(id),
            _ => None,
        });
        assert_eq!(first_hit, Some(id_of(&game.data, attacker)));
    }
}

#[test]
fn the_pendant_appears_once_the_owl_king_is_gone() {
    let mut game = Game::new("roost");
    let [owl, pendant] = [7, 6].map(|number| Slot::new(number).unwrap());
    game.hold(Buttons::NONE, 1);
    assert!(game.ram.is(HIDDEN.of(pendant)));
    game.ram[ID.of(owl)] = NONE;
    game.hold(Buttons::NONE, 1);
    assert!(!game.ram.is(HIDDEN.of(pendant)));
}
