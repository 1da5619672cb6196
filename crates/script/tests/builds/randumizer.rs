//! What Randumizer reads of the screens' sprites in a ROM that we have built.

use crate::{File, usa};
use faxsprite_engine::data::{Category, Placement};
use faxsprite_rom::Rom;

/// By area: the first and last offset in the file that version 0.29 reads.
const OFFSETS: [(usize, usize); 8] = [
    (0x2C242, 0x2C26F),
    (0x2C2F0, 0x2C491),
    (0x2C538, 0x2C759),
    (0x2CCB9, 0x2CCEF),
    (0x2CB12, 0x2CC9C),
    (0x2C7AA, 0x2C8B1),
    (0x2C8F2, 0x2C9CB),
    (0x2C9F4, 0x2CA85),
];
/// It ends a list here, unless it finds an end mark.
const BREAK: usize = 0x2C31F;

/// The offset of each sprite of each list that it finds.
fn read(rom: &Rom, area: usize) -> Vec<Vec<usize>> {
    let ((mut at, last), mut lists, mut marks) = (OFFSETS[area], vec![Vec::new()], 0);
    while at <= last {
        let is_mark = rom.file()[at] == 0xFF;
        marks += usize::from(is_mark);
        if marks == 2 || at == BREAK && !is_mark {
            lists.push(Vec::new());
            marks = 0;
        }
        let is_sprite = marks == 0 && !is_mark;
        lists.last_mut().unwrap().extend(is_sprite.then_some(at));
        at += 1 + usize::from(is_sprite);
    }
    lists.pop();
    lists
}

/// For each list that it finds, and each sprite in it: the screen and the sprite that the game loses
/// if the tool puts something else there.
fn effects(rom: &Rom, area: usize) -> Vec<Vec<Option<(usize, Placement)>>> {
    let screens = |rom: &Rom| rom.data().areas.swap_remove(area).screens;
    let (old, lists) = (screens(rom), read(rom, area));
    // Each sprite gets the number of its list as its id, and its place in that as its position.
    let mut file = rom.file().to_vec();
    for (number, list) in lists.iter().enumerate() {
        for (place, &at) in
            list.iter().enumerate().filter(|(_, at)| ![0, 0x80].contains(&rom.file()[**at]))
        {
            file[at..at + 2].copy_from_slice(&[0x81 + number as u8, place as u8]);
        }
    }
    let mut effects = Vec::from_iter(lists.iter().map(|list| vec![None; list.len()]));
    for (screen, (old, new)) in old.iter().zip(screens(&Rom::parse(file).unwrap())).enumerate() {
        assert_eq!(old.placements.len(), new.placements.len());
        for (old, new) in old.placements.iter().zip(&new.placements).filter(|it| it.1.id > 0x80) {
            let effect = &mut effects[usize::from(new.id - 0x81)][usize::from(new.x / 16)];
            assert_eq!(effect.replace((screen, *old)), None, "two screens share a sprite");
        }
    }
    for (&at, effect) in lists.iter().flatten().zip(effects.iter().flatten()) {
        // An event and a filler are no sprites to the tool.
        assert!(
            effect.is_some() || [0, 0x80].contains(&rom.file()[at]),
            "the game does not read {at:X}"
        );
    }
    effects
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn it_reads_each_item_where_the_game_does_after_any_placings() {
    let (clean, mut random) = (usa(), fastrand::Rng::with_seed(1));
    let own = Vec::from_iter((0..8).map(|area| effects(&clean, area)));
    let mut rom = clean.clone();
    for round in 0..8 {
        let (game, mut text) = (clean.data(), String::new());
        for (area, its) in game.areas.iter().enumerate() {
            for (number, screen) in its.screens.iter().enumerate() {
                if random.u8(..[12, 2][round % 2]) > 0 {
                    continue;
                } else if random.bool() {
                    text += &format!(".clear {area}:{number}\n");
                }
                for x in 0..random.usize(..=3.min(8 - screen.placements.len())) {
                    text += &format!(".place {area}:{number} zombie x={} y=16\n", 16 * x);
                }
            }
        }
        rom = File::new(&text).built_into(if round % 4 == 0 { &clean } else { &rom });
        let game = rom.data();
        for (area, own) in own.iter().enumerate() {
            let lists = effects(&rom, area);
            assert_eq!(lists.len(), own.len(), "area {area} of round {round}");
            for (list, own) in lists.iter().zip(own) {
                let items = |list: &[Option<(usize, Placement)>]| {
                    let is_item =
                        |it: &(usize, Placement)| game.category(it.1.id) == Some(Category::Item);
                    Vec::from_iter(list.iter().flatten().copied().filter(is_item))
                };
                assert_eq!(items(list), items(own), "area {area} of round {round}");
                let [screen, own] = [list, own].map(|it| it.iter().flatten().next().map(|it| it.0));
                assert!(screen.zip(own).is_none_or(|(screen, own)| screen == own));
            }
        }
    }
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn it_sees_a_changed_screen_and_finds_an_item_by_its_number() {
    let (clean, ids) = (usa(), |list: &[Option<(usize, Placement)>]| {
        Vec::from_iter(list.iter().map(|it| it.map(|it| it.1.id)))
    });
    let rom =
        File::new(".clear 6:19\n.clear 1:2\n.place 1:2 red-potion x=0 y=0").built_into(&clean);
    assert_eq!(ids(&effects(&rom, 1)[2]), [Some(0x4B)]);
    assert_eq!(effects(&rom, 6)[19][1..], effects(&clean, 6)[19][1..]);
    // The other screens keep their monsters in its sight.
    let rest = |rom| Vec::from_iter(effects(rom, 1).drain(3..).flatten().flatten());
    assert_eq!(rest(&rom), rest(&clean));
}
