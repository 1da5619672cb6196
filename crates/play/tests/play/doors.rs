use crate::retail_rom;
use faxsprite_engine::data::world::{BUILDINGS, Destination, Journey, property};
use faxsprite_engine::gear::FIRST_KEY;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Buttons, Event, screen};
use faxsprite_play::{Game, HeroSetup, Recording, ScreenId, Session, Start, describe_event};

/// The starter pack, with the lodge's door led elsewhere. Its buildings are copies of its rooms,
/// in which a door is the way out.
fn game(lock: u8, to: Destination) -> Game {
    Game::starter().with_changes(|data| {
        (data.areas[0].doors[0].lock, data.areas[0].doors[0].to) = (lock, Some(to));
        data.areas.resize(usize::from(BUILDINGS) + 1, data.areas[0].clone());
        let rooms = &mut data.areas[usize::from(BUILDINGS)];
        for it in rooms.properties.iter_mut().filter(|it| **it == property::DOOR) {
            *it = property::GATE;
        }
    })
}

fn begin(game: &Game, screen: &str, doors: bool, place: Option<(u8, u8)>) -> Session {
    let hero = HeroSetup { x: place.map(|it| it.0), y: place.map(|it| it.1), ..Default::default() };
    let start = Start { screen: Some(screen.into()), doors, hero, ..Start::default() };
    Recording { start, ..Recording::default() }.begin(game).unwrap()
}

fn at_the_door(game: &Game, doors: bool) -> Session {
    begin(game, "0:2", doors, Some((48, 144)))
}

fn told(session: &Session) -> Vec<String> {
    session.events().iter().map(|&event| describe_event(event, session.game())).collect()
}

#[test]
fn a_door_names_its_destination_and_is_taken_only_with_doors_on() {
    let to = Destination { music: Some(6), ..Destination::nearby(0, 1, 0x94, 1) };
    let game = game(0, to);
    let [off, on] = [false, true].map(|doors| {
        let mut session = at_the_door(&game, doors);
        session.step(Buttons::UP).unwrap();
        let to = Some(ScreenId { area: 0, number: 1 });
        assert_eq!(session.events()[0], Event::Door { block: 0x93, to });
        session
    });
    assert_eq!((off.screen().number, off.hero().x, off.events().len()), (2, 48, 1));
    assert_eq!((on.screen().number, on.hero().x, on.ram()[PALETTE]), (1, 64, 1));
    assert_eq!(on.events()[1], Event::Music { id: 6 });
    let loaded = Session::new(&game, on.screen()).unwrap();
    assert!(on.loaded_graphics().eq(loaded.loaded_graphics()));
    assert!(Session::from_snapshot(&game, on.snapshot()).has_doors());
}

#[test]
fn a_locked_door_names_its_key_and_uses_it_up() {
    let mut session = at_the_door(&game(4, Destination::nearby(0, 1, 0x94, 0)), true);
    session.step(Buttons::UP).unwrap();
    assert_eq!(told(&session), ["the door is locked, and needs key-j (dialogue 2)"]);
    session.ram_mut()[SELECTED_ITEM] = FIRST_KEY + 3;
    session.step(Buttons::NONE).unwrap();
    session.step(Buttons::UP).unwrap();
    assert_eq!((session.screen().number, session.ram()[SELECTED_ITEM]), (1, NONE));
}

#[test]
fn a_building_takes_the_weapon_and_lets_the_hero_out_where_he_came_in() {
    let room = Destination::nearby(BUILDINGS, 2, 0x98, 1);
    let game = game(0, Destination { journey: Journey::Building, music: Some(14), ..room });
    let mut walked_in = at_the_door(&game, true);
    walked_in.set_hero(&HeroSetup { weapon: Some(1), ..HeroSetup::default() });
    walked_in.step(Buttons::UP).unwrap();
    assert_eq!(walked_in.ram()[WEAPON], NONE);
    let mut put_in = begin(&game, "4:2", true, Some((128, 144)));
    put_in.ram_mut()[SELECTED_WEAPON] = 1;
    for mut session in [walked_in, put_in] {
        assert_eq!((session.screen().area, session.ram()[AREA_MUSIC]), (BUILDINGS, 14));
        while session.screen().area == BUILDINGS && session.frame() < 200 {
            session.step(Buttons::LEFT).unwrap();
        }
        let ram = session.ram();
        assert_eq!(session.screen(), ScreenId { area: 0, number: 2 });
        assert_eq!((ram[HERO_X], ram[WEAPON], ram[AREA_MUSIC]), (48, 1, 0));
    }
}

#[test]
fn a_door_between_regions_ends_the_frame_and_the_picture_is_still_whole() {
    let to = Destination::nearby(1, 1, 0x94, 0);
    let game = game(0, Destination { journey: Journey::Region, region: Some(1), ..to });
    let mut session = at_the_door(&game, true);
    session.ram_mut()[INVULNERABLE] = 30;
    session.step(Buttons::UP).unwrap();
    assert_eq!([REGION, INVULNERABLE, ANIMATION_CLOCK].map(|it| session.ram()[it]), [1, 0, 0]);
    assert!(!faxsprite_engine::oam::is_empty(&session.portrait()));
}

#[test]
fn a_boss_starts_its_music_and_cuts_timers_short_with_doors_on_or_off() {
    let game = Game::starter();
    let steps = [Session::step, Session::step_sprites];
    for (doors, step) in [false, true].into_iter().flat_map(|doors| steps.map(|it| (doors, it))) {
        let mut session = begin(&game, "roost", doors, None);
        (session.ram_mut()[OINTMENT], session.ram_mut()[GLOVE]) = (20, 20);
        step(&mut session, Buttons::NONE).unwrap();
        assert!(session.events().contains(&Event::Music { id: 10 }));
        assert!(session.ram()[OINTMENT] == 0 && session.ram()[GLOVE] > 0);
        screen::clear_sprites(session.ram_mut());
        step(&mut session, Buttons::NONE).unwrap();
        assert!(session.events().contains(&Event::Music { id: 0 }));
    }
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_start_in_a_town_has_the_region_around_it() {
    let game = Game::from_rom(retail_rom()).unwrap();
    let regions = ["3:0", "3:1", "3:13"].map(|town| begin(&game, town, false, None).ram()[REGION]);
    assert_eq!(regions, [1, 1, 4]);
}
