//! Doors, passages, gates and buildings: where they lead, and what the game does on the way.
//!
//! The game loads the next screen in the middle of the hero's turn, and then goes on with that
//! frame. So does a span with [`Mode::doors`](crate::Mode::doors), less the frames of fading.

use crate::blocks::place_at;
use crate::context::Context;
use crate::data::world::{BUILDINGS, Destination, Door, Journey, Passage, property};
use crate::data::{Area, GameData, ScreenId};
use crate::ram::layout::*;
use crate::{Buttons, Cause, Event, Ram, Sink, gear, oam, screen};

/// The area of the towns, which belong to the region that the hero came from.
const TOWNS: u8 = 3;

/// A way off a screen that is no edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// The door at this place of the block map.
    Door { block: u8 },
    /// Leads to another screen of the area.
    Passage,
    /// Leads to another area, or out of a building.
    Gate,
}

/// What becomes of the frame in which the hero meets a way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Frame {
    GoesOn,
    /// Behind a door between regions, the main loop starts afresh.
    Ends,
}

/// A way that a screen has the blocks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exit {
    pub way: Way,
    /// The place of its first block in the block map.
    pub block: u8,
    /// The key or ring that opens it, 1 to 8, or 0.
    pub lock: u8,
    pub to: Option<Destination>,
}

/// The ways off an outdoor screen as it is loaded. The lists of doors also have leftovers, at
/// places with no door; those are left out.
pub fn exits(data: &GameData, from: ScreenId) -> impl Iterator<Item = Exit> {
    use property::*;

    let area = data.areas.get(usize::from(from.area)).filter(|_| from.area != BUILDINGS);
    area.zip(data.screen(from.area, from.number)).into_iter().flat_map(move |(area, screen)| {
        let property = |place: u8| area.properties[usize::from(screen.blocks[usize::from(place)])];
        let doors = (0..=u8::MAX).filter(move |&block| property(block) == DOOR);
        let doors = doors.filter_map(move |block| {
            let &Door { lock, to, .. } = door_at(area, from.number, block)?;
            Some(Exit { way: Way::Door { block }, block, lock, to })
        });
        let walked = [
            (Way::Passage, &area.passages, [PASSAGE, LADDER_PASSAGE]),
            (Way::Gate, &area.gates, [GATE, HIDDEN_GATE]),
        ];
        doors.chain(walked.into_iter().filter_map(move |(way, list, properties)| {
            let to = passage_of(list, from.number)?;
            let block = (0..=u8::MAX).find(|&place| properties.contains(&property(place)))?;
            Some(Exit { way, block, lock: 0, to: Some(to) })
        }))
    })
}

/// Where a way leads from the screen that RAM is on.
pub fn destination(ram: &Ram, data: &GameData, way: Way) -> Option<Destination> {
    let area = data.areas.get(usize::from(ram[AREA]))?;
    match way {
        Way::Door { .. } | Way::Gate if ram[AREA] == BUILDINGS => way_back(ram, data),
        Way::Door { block } => door_at(area, ram[SCREEN], block)?.to,
        Way::Passage => passage_of(&area.passages, ram[SCREEN]),
        Way::Gate => passage_of(&area.gates, ram[SCREEN]),
    }
}

/// The event of a hero who meets a way, unless it is a passage that is in no list.
pub fn event(ram: &Ram, data: &GameData, way: Way) -> Option<Event> {
    let to = destination(ram, data, way).map(|to| screen_of(&to));
    match way {
        Way::Door { .. } | Way::Gate if ram[AREA] == BUILDINGS => Some(Event::BuildingExit { to }),
        Way::Door { block } => Some(Event::Door { block, to }),
        _ => to.map(|to| Event::Passage { area: to.area, screen: to.number }),
    }
}

/// Whether the hero has what a lock asks for: its key selected, or its ring.
pub fn can_open(ram: &Ram, lock: u8) -> bool {
    match lock & 0x7F {
        0 => true,
        key @ 1..=5 => ram[SELECTED_ITEM] == gear::FIRST_KEY + key - 1,
        6 => ram.is(HAS_RING_OF_ELF),
        7 => ram.is(HAS_RING_OF_DWORF),
        8 => ram.is(HAS_DEMONS_RING),
        _ => false,
    }
}

/// The screen of a destination.
pub fn screen_of(to: &Destination) -> ScreenId {
    ScreenId { area: to.area, number: to.screen }
}

/// Takes the hero along a way whose event has been reported. If it leads nowhere, he stays.
pub fn take(ram: &mut Ram, data: &GameData, sink: &mut dyn Sink, way: Way) -> Result<Frame, Cause> {
    go(&mut Context::outside_frame(ram, data, sink), way)
}

/// Gives a screen that was loaded with no way in what such a way would have left behind: a tower's
/// or a room's music, a town's region, and a building's way back.
pub fn assume_way_in(ram: &mut Ram, data: &GameData) {
    let here = ScreenId::of(ram);
    let Some(area) = data.areas.get(usize::from(here.area)) else { return };
    if here.area == BUILDINGS {
        *ram.bytes_mut(WAY_BACK) = [0; 4];
        let Some((outside, exit)) = door_into(data, here) else { return };
        let mut street = ram.clone();
        if screen::load(&mut street, data, outside.area, outside.number).is_some() {
            assume_way_in(&mut street, data);
            *ram.bytes_mut(WAY_BACK) = [outside.area, outside.number, street[PALETTE], exit.block];
            (ram[REGION], ram[OUTSIDE_MUSIC]) = (street[REGION], street[AREA_MUSIC]);
            ram[AREA_MUSIC] = exit.to.and_then(|to| to.music).unwrap_or(ram[AREA_MUSIC]);
        }
        return;
    }
    let ways_in = area.doors.iter().filter_map(|door| door.to);
    let mut alike = ways_in.filter(|to| (to.area, to.palette) == (here.area, ram[PALETTE]));
    ram[AREA_MUSIC] = alike.find_map(|to| to.music).unwrap_or(ram[AREA_MUSIC]);
    if here.area == TOWNS {
        let mut near = [here.number].into_iter().chain(*ram.bytes_mut::<4>(NEIGHBOURS));
        let gate = near.find_map(|number| passage_of(&area.gates, number));
        let region = gate.and_then(|to| data.areas.get(usize::from(to.area))).map(|it| it.region);
        ram[REGION] = region.unwrap_or(ram[REGION]);
    }
}

/// Reports a way, and takes it if the span does so.
#[cold]
pub(crate) fn meet(hero: &mut Context<'_>, way: Way) -> Result<Frame, Cause> {
    let Some(event) = event(hero.ram, hero.data, way) else { return Ok(Frame::GoesOn) };
    hero.emit(event);
    if hero.doors { go(hero, way) } else { Ok(Frame::GoesOn) }
}

/// The first record that matches, as the game finds it.
pub(crate) fn door_at(area: &Area, screen: u8, block: u8) -> Option<&Door> {
    area.doors.iter().find(|door| door.screen == screen && door.block == block)
}

fn passage_of(list: &[Passage], screen: u8) -> Option<Destination> {
    list.iter().find(|passage| passage.screen == screen).map(|passage| passage.to)
}

/// The first door that leads to a scene, and the screen that it is on.
fn door_into(data: &GameData, scene: ScreenId) -> Option<(ScreenId, Exit)> {
    let leads_there = |to: Option<Destination>| to.is_some_and(|to| screen_of(&to) == scene);
    (0..=u8::MAX).zip(&data.areas).find_map(|(area, its)| {
        its.doors.iter().filter(|door| leads_there(door.to)).find_map(|door| {
            let outside = ScreenId { area, number: door.screen };
            Some((outside, exits(data, outside).find(|exit| leads_there(exit.to))?))
        })
    })
}

/// Where the hero came into this building from. If he was put there, it is where its door is.
fn way_back(ram: &Ram, data: &GameData) -> Option<Destination> {
    let [area, screen, palette, block] = match [0, 1, 2, 3].map(|index| ram[WAY_BACK.at(index)]) {
        [0, 0, 0, 0] => {
            let (ScreenId { area, number }, exit) = door_into(data, ScreenId::of(ram))?;
            [area, number, data.screen(area, number)?.palette, exit.block]
        }
        remembered => remembered,
    };
    let to = Destination::nearby(area, screen, block, palette);
    Some(Destination { journey: Journey::Area, music: Some(ram[OUTSIDE_MUSIC]), ..to })
}

/// Original: bank 15, `$E541`, `$E5C9`, `$EA1D`, `$EA50` and `$EA7D`.
fn go(hero: &mut Context<'_>, way: Way) -> Result<Frame, Cause> {
    let is_leaving_building = hero[AREA] == BUILDINGS && way != Way::Passage;
    if is_leaving_building && way != Way::Gate {
        // A door indoors first acts as the way in, so the room's music goes out with him.
        hero[OUTSIDE_MUSIC] = hero[AREA_MUSIC];
    }
    let Some(to) = destination(hero.ram, hero.data, way) else { return Ok(Frame::GoesOn) };
    let outside = [hero[AREA], hero[SCREEN], hero[PALETTE], place_at(hero[HERO_X], hero[HERO_Y])];
    screen::arrive(hero.ram, hero.data, &to).map_err(Cause::UnknownScreen)?;

    match to.journey {
        Journey::Building => {
            *hero.ram.bytes_mut(WAY_BACK) = outside;
            hero[OUTSIDE_MUSIC] = hero[AREA_MUSIC];
            hero.put(HERO_FACES_RIGHT, false);
            if puts_weapon_away(hero.data) {
                hero[WEAPON] = NONE;
            }
        }
        Journey::Region => reset_motion(hero.ram),
        _ if is_leaving_building => {
            hero.put(HERO_FACES_RIGHT, true);
            hero[WEAPON] = hero[SELECTED_WEAPON];
        }
        Journey::Screen | Journey::Area => {}
    }
    hero[REGION] = to.region.unwrap_or(hero[REGION]);
    // Within an area, a tune that is playing already goes on.
    let starts = |&music: &u8| to.journey != Journey::Screen || music != hero[AREA_MUSIC];
    if let Some(music) = to.music.filter(starts) {
        hero[AREA_MUSIC] = music;
        hero.play_music(music);
    }
    // The controller is read again while the screen loads, so no button is newly pressed.
    let held = Buttons(hero[HELD]);
    screen::hold(hero.ram, held);
    if hero.drawing {
        oam::reset(hero.ram);
    }
    hero.sink.enter(screen_of(&to));
    Ok(if to.journey == Journey::Region { Frame::Ends } else { Frame::GoesOn })
}

/// Whether entering a building disarms the hero. Hacks let him fight indoors by turning the game's
/// store into a load.
pub fn puts_weapon_away(data: &GameData) -> bool {
    const STORE: u16 = 0xDE08;
    const LOAD: u8 = 0xAD;

    data.tables.at(STORE) != LOAD
}

/// Original: bank 15, `$E0AA`.
fn reset_motion(ram: &mut Ram) {
    // Only the fraction of his speed is cleared.
    ram.set_word(HERO_SPEED, ram.word(HERO_SPEED) & 0xFF00);
    (ram[HERO_STATUS], ram[INVULNERABLE]) = (0, 0);
    ram[HERO_FLAGS] = HERO_FACES_RIGHT.1;
}
