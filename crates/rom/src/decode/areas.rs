//! Decodes the eight areas. No table stores its length, so this starts from the screens that the
//! tables have room for, and adds whatever the hero can reach from them.

use super::layout::Layout;
use super::own_code::{OwnCode, Way};
use super::placements::SpriteLists;
use super::view::{END, Read};
use super::{Warning, Warnings, ways};
use crate::{Rom, loader};
use faxsprite_engine::data::world::{
    BUILDINGS, BlockLook, Destination, Door, Journey, Passage, property,
};
use faxsprite_engine::data::{Area, Placement, Screen};
use faxsprite_engine::ram::Slot;
use std::collections::{BTreeSet, VecDeque};

pub const NAMES: [&str; 8] =
    ["eolis", "trunk", "mist", "towns", "buildings", "branches", "dartmoor", "zenis"];

/// One area while it is read.
struct Source<'a> {
    layout: Option<Layout<'a>>,
    sprites: Option<SpriteLists<'a>>,
    /// A default destination, with the area's own tileset and palette.
    usual: Destination,
    door_records: Vec<[u8; 4]>,
    /// By record: the door, once its screen has been read.
    doors: Vec<Option<Door>>,
    /// The screens that have been read. Any between them stay blank.
    known: BTreeSet<u8>,
    /// `(screen, tileset, palette)` for the screens that a hack's own code loaded.
    own_looks: Vec<(u8, Option<u8>, Option<u8>)>,
}

struct World<'a> {
    rom: &'a Rom,
    own: &'a mut dyn OwnCode,
    warnings: &'a mut Warnings,
    sources: Vec<Source<'a>>,
    areas: Vec<Area>,
    /// Outdoor screens to read.
    queue: VecDeque<(u8, u8)>,
}

/// A way into a screen. An exit from a building sets no palette.
struct Entrance {
    to: Destination,
    has_palette: bool,
}

pub fn decode(rom: &Rom, own: &mut dyn OwnCode, warnings: &mut Warnings) -> Vec<Area> {
    let (sources, areas, queue) = Default::default();
    let mut world = World { rom, own, warnings, sources, areas, queue };
    (0..NAMES.len() as u8).for_each(|number| world.add_area(number));
    let start = world.take(Way::NewGame, ways::new_game(rom));
    let start = world.warnings.or(start.map(Some), None, || "the start of the game".into());
    start.inspect(|to| world.reach(to, || "the start of the game".into()));
    while let Some((area, number)) = world.queue.pop_front() {
        world.outdoors(area, number);
    }
    for (area, source) in world.areas.iter_mut().zip(&world.sources) {
        area.doors.extend(source.doors.iter().flatten());
    }
    let entrances = world.entrances(start);
    world.scenes(&entrances);
    world.finish(&entrances)
}

impl World<'_> {
    fn add_area(&mut self, number: u8) {
        let (rom, name) = (self.rom, NAMES[usize::from(number)]);
        let of_area = |part| move || format!("the {part} of area {name}");
        let plain = Destination::nearby(number, 0, 0, 0);
        let warnings = &mut *self.warnings;
        let usual = warnings.or(ways::into_area(rom, number, 0, 0), plain, of_area("tileset"));
        let layout = warnings.or(Layout::of(rom, number).map(Some), None, of_area("screens"));
        let sprites = SpriteLists::of(rom, number, NAMES.len() as u8);
        if matches!(sprites, Ok(None)) {
            warnings.add(Warning::NoSpriteLists(name));
        }
        let sprites = warnings.or(sprites, None, of_area("sprites"));
        let mut area = Area {
            name: name.into(),
            properties: [0; 256],
            looks: [BlockLook::default(); 256],
            screens: Vec::new(),
            screen_names: Vec::new(),
            doors: Vec::new(),
            passages: until_error(ways::passages(rom, number), warnings, of_area("last passages")),
            gates: Vec::new(),
            region: ways::region_of(rom, number).unwrap_or(0),
            music: usual.music.unwrap_or(0),
            pointers: layout.as_ref().map_or([0; 23], Layout::pointers),
        };
        let mut door_records = Vec::new();
        if let Some(layout) = &layout {
            area.properties = warnings.or(layout.properties(), area.properties, of_area("blocks"));
            area.looks = warnings.or(layout.looks(), area.looks, of_area("blocks"));
        }
        // In a building no door opens, and every gate leads back out.
        if number != BUILDINGS {
            let records = layout.iter().flat_map(ways::door_records);
            door_records = until_error(records, warnings, of_area("last doors"));
            area.gates = until_error(ways::gates(rom, number), warnings, of_area("last gates"));
            let listed = sprites.as_ref().map_or(END, |lists| lists.length);
            let count = layout.as_ref().map_or(0, Layout::map_count).min(listed).max(1);
            self.queue.extend((0..count).map(|screen| (number, screen)));
        }
        let (known, own_looks) = Default::default();
        let doors = vec![None; door_records.len()];
        self.sources.push(Source { layout, sprites, usual, door_records, doors, known, own_looks });
        self.areas.push(area);
    }

    /// Where a way leads: what the hack's own code says, if it has any, or else `read`.
    fn take(&mut self, way: Way, read: Read<Destination>) -> Read<Destination> {
        self.own.take(way).map_or(read, |taken| taken.map(|(to, _)| to))
    }

    /// Queues a screen that the hero can reach, or warns if the destination is invalid.
    fn reach(&mut self, to: &Destination, way: impl FnOnce() -> String) {
        let is_indoors = to.journey == Journey::Building;
        if to.screen == END
            || usize::from(to.area) >= NAMES.len()
            || is_indoors != (to.area == BUILDINGS)
        {
            self.warnings.add(Warning::LeadsNowhere { way: way(), area: to.area });
        } else if !is_indoors {
            self.queue.push_back((to.area, to.screen));
        }
    }

    /// Reads a screen and the ways out of it.
    fn outdoors(&mut self, area: u8, number: u8) {
        let index = usize::from(area);
        if !self.sources[index].known.insert(number) {
            return;
        }
        let usual = self.sources[index].usual;
        let screen = self.screen(&Destination { screen: number, map: number, ..usual });
        self.queue.extend(screen.neighbours.into_iter().filter(|&n| n != END).map(|n| (area, n)));
        self.put(area, number, screen);

        let of_screen = |way| move || format!("the {way} of screen {}:{number}", NAMES[index]);
        let mut blocks = BTreeSet::new();
        for (position, record) in self.sources[index].door_records.clone().into_iter().enumerate() {
            // The game takes the first record that matches.
            if record[0] == number && blocks.insert(record[1]) {
                self.sources[index].doors[position] = Some(self.door(area, record));
            }
        }
        for (way, name) in [
            (Way::Passage { area, screen: number }, "passage"),
            (Way::Gate { area, screen: number }, "gate"),
        ] {
            let Some(&mut read) = passage(&mut self.areas[index], way) else { continue };
            let taken = self.take(way, Ok(read.to));
            let to = self.warnings.or(taken, read.to, of_screen(name));
            passage(&mut self.areas[index], way).into_iter().for_each(|passage| passage.to = to);
            if is_open(&self.areas[index], way) {
                self.reach(&to, of_screen(name));
            }
        }
    }

    fn door(&mut self, area: u8, record @ [screen, block, kind, _]: [u8; 4]) -> Door {
        let index = usize::from(area);
        let way = Way::Door { area, region: self.areas[index].region, screen, block };
        let layout = self.sources[index].layout.as_ref();
        let read = self.own.take(way).or_else(|| Some(ways::door(self.rom, layout?, area, record)));
        let name = || format!("the door at block ${block:02X} of screen {}:{screen}", NAMES[index]);
        // A record with no door block may be garbage that follows a list with no end mark.
        if is_open(&self.areas[index], way)
            && let Some((to, _)) = self.warnings.or(read.transpose(), None, name)
        {
            self.reach(&to, name);
        }
        let (to, lock) = read.and_then(Result::ok).unzip();
        Door { screen, block, kind, lock: lock.unwrap_or(0), to }
    }

    fn screen(&mut self, to: &Destination) -> Screen {
        let (area, index) = (to.area, usize::from(to.area));
        let of_screen =
            |part| move || format!("the {part} of screen {}:{}", NAMES[index], to.screen);
        let mut screen = self.blank(area);
        (screen.tileset, screen.palette) = (to.tileset.unwrap_or(0), to.palette);
        let source = &mut self.sources[index];
        let sprites = source.sprites.as_ref().map(|lists| lists.screen(to.screen));
        if let Some(loaded) = self.own.load(to) {
            let Some(loaded) = self.warnings.or(loaded.map(Some), None, of_screen("content"))
            else {
                return screen;
            };
            (screen.blocks, screen.neighbours) = (loaded.blocks, loaded.neighbours);
            // The list may hold more sprites than found a slot.
            let listed = sprites.and_then(Result::ok).map(|(listed, _)| listed);
            let agrees = |listed: &Vec<Placement>| {
                listed.iter().take(Slot::all().count()).eq(&loaded.placements)
            };
            screen.placements = listed.filter(agrees).unwrap_or(loaded.placements);
            screen.event = loaded.event;
            source.own_looks.push((to.screen, loaded.tileset, loaded.palette));
            (self.areas[index].properties, self.areas[index].pointers) =
                (loaded.properties, loaded.pointers);
            return screen;
        }
        if let Some(layout) = &source.layout {
            screen.blocks = self.warnings.or(layout.blocks(to.map), [0; 256], of_screen("blocks"));
            screen.neighbours =
                self.warnings.or(layout.neighbours(to.map), [END; 4], of_screen("neighbours"));
        }
        if let Some(sprites) = sprites {
            (screen.placements, screen.event) =
                self.warnings.or(sprites, (Vec::new(), END), of_screen("sprites"));
        }
        screen
    }

    fn blank(&self, area: u8) -> Screen {
        let usual = self.sources[usize::from(area)].usual;
        let sprite_palette = match area {
            BUILDINGS => loader::INDOOR_SPRITE_PALETTE,
            _ => loader::OUTDOOR_SPRITE_PALETTE,
        };
        Screen {
            blocks: [0; 256],
            neighbours: [END; 4],
            placements: Vec::new(),
            event: END,
            tileset: usual.tileset.unwrap_or(0),
            palette: usual.palette,
            sprite_palette: self.rom.number(sprite_palette),
            start: None,
        }
    }

    fn put(&mut self, area: u8, number: u8, screen: Screen) {
        let (blank, number) = (self.blank(area), usize::from(number));
        let screens = &mut self.areas[usize::from(area)].screens;
        screens.resize(screens.len().max(number + 1), blank);
        screens[number] = screen;
    }

    /// The ways in that the hero can take. Where several lead to one screen, the first counts.
    fn entrances(&self, start: Option<Destination>) -> Vec<Entrance> {
        let mut entrances = Vec::new();
        let mut enter = |to, has_palette| entrances.push(Entrance { to, has_palette });
        start.into_iter().for_each(|to| enter(to, true));
        for (area, its) in (0..).zip(&self.areas) {
            let is_open = |way| is_open(its, way);
            for &Passage { screen, to } in &its.passages {
                is_open(Way::Passage { area, screen }).then(|| enter(to, true));
            }
            for &Door { screen, block, to, .. } in &its.doors {
                let way = Way::Door { area, region: its.region, screen, block };
                let Some(to) = to.filter(|_| is_open(way)) else { continue };
                enter(to, true);
                if to.journey == Journey::Building {
                    enter(Destination::nearby(area, screen, block, 0), false);
                }
            }
            for &Passage { screen, to } in &its.gates {
                is_open(Way::Gate { area, screen }).then(|| enter(to, true));
            }
        }
        entrances
    }

    fn scenes(&mut self, entrances: &[Entrance]) {
        let ways_in =
            entrances.iter().map(|way| way.to).filter(|to| to.journey == Journey::Building);
        let mut visits = Vec::from_iter(ways_in.chain([ways::ending(self.rom)]));
        let lists = self.sources[usize::from(BUILDINGS)].sprites.as_ref();
        let listed = lists.map_or(0, |lists| lists.length);
        let count = visits.iter().map(|to| to.screen.saturating_add(1)).fold(listed, u8::max);
        let before_ending = visits.len() - 1;
        visits.splice(
            before_ending..before_ending,
            ways::temples(self.rom).map(|(inside, _)| inside),
        );
        let host = |scene| Some(lists?.screen(scene).ok()?.0.first()?.id);
        let hosts = Vec::from_iter((0..=u8::MAX).map(host));
        for scene in 0..count {
            // An unreachable scene borrows the room of a reachable one with the same first sprite.
            let is_alike =
                |to: &&Destination| hosts[usize::from(to.screen)] == hosts[usize::from(scene)];
            let own = visits.iter().find(|to| to.screen == scene);
            let visit = own.or(visits.iter().find(is_alike)).copied();
            let visit = visit
                .or(ways::into_room(self.rom, scene, 0).ok())
                .unwrap_or(ways::ending(self.rom));
            let mut screen = self.screen(&Destination { area: BUILDINGS, screen: scene, ..visit });
            if core::mem::replace(&mut screen.neighbours, [END; 4]) != [END; 4] {
                self.warnings.add(Warning::RoomHasNeighbours(visit.map));
            }
            self.put(BUILDINGS, scene, Screen { start: Some(visit.position()), ..screen });
        }
    }

    /// Sets each screen's start, palette and tileset from the entrances that lead to it.
    fn finish(mut self, entrances: &[Entrance]) -> Vec<Area> {
        let temples = ways::temples(self.rom).map(|(_, to)| Entrance { to, has_palette: false });
        let temples = Vec::from_iter(temples);
        let counts = Vec::from_iter(self.areas.iter().map(|area| area.screens.len()));
        let exists = |to: &Destination| {
            counts.get(usize::from(to.area)).is_some_and(|&count| usize::from(to.screen) < count)
        };
        for (number, (area, source)) in (0..).zip(self.areas.iter_mut().zip(&self.sources)) {
            area.doors.iter_mut().for_each(|door| door.to = door.to.filter(exists));
            let leads_here = |way: &&Entrance| way.to.area == number && number != BUILDINGS;
            let mut ways_in = Vec::from_iter(entrances.iter().chain(&temples).filter(leads_here));
            ways_in.sort_by_key(|way| !way.has_palette);
            for way in ways_in.iter().filter(|way| exists(&way.to)) {
                area.screens[usize::from(way.to.screen)].start.get_or_insert(way.to.position());
            }
            ways_in.retain(|way| way.has_palette);
            let palettes = ways_in.iter().map(|way| (way.to.screen, way.to.palette));
            spread(&mut area.screens, palettes, |screen| &mut screen.palette);
            let tilesets = ways_in.iter().filter_map(|way| Some((way.to.screen, way.to.tileset?)));
            spread(&mut area.screens, tilesets, |screen| &mut screen.tileset);
            for &(number, tileset, palette) in &source.own_looks {
                let screen = &mut area.screens[usize::from(number)];
                screen.tileset = tileset.unwrap_or(screen.tileset);
                screen.palette = palette.unwrap_or(screen.palette);
            }
        }
        self.areas
    }
}

/// The records that can be read, with a warning if the rest cannot.
fn until_error<T>(
    records: impl Iterator<Item = Read<T>>,
    warnings: &mut Warnings,
    part: impl Fn() -> String,
) -> Vec<T> {
    records.map_while(|record| warnings.or(record.map(Some), None, &part)).collect()
}

/// The record that the game finds for a passage or gate.
fn passage(area: &mut Area, way: Way) -> Option<&mut Passage> {
    let (list, screen) = match way {
        Way::Passage { screen, .. } => (&mut area.passages, screen),
        Way::Gate { screen, .. } => (&mut area.gates, screen),
        _ => return None,
    };
    list.iter_mut().find(|passage| passage.screen == screen)
}

/// Whether a way's screen has the block that leads through it.
fn is_open(area: &Area, way: Way) -> bool {
    use property::*;

    let (screen, places, wanted): (_, _, &[u8]) = match way {
        Way::Door { screen, block, .. } => (screen, block..=block, &[DOOR]),
        Way::Passage { screen, .. } => (screen, 0..=u8::MAX, &[PASSAGE, LADDER_PASSAGE]),
        Way::Gate { screen, .. } => (screen, 0..=u8::MAX, &[GATE, HIDDEN_GATE]),
        Way::NewGame => return true,
    };
    let Some(screen) = area.screens.get(usize::from(screen)) else { return false };
    let mut blocks = places.map(|place| screen.blocks[usize::from(place)]);
    blocks.any(|block| wanted.contains(&area.properties[usize::from(block)]))
}

/// Flood-fills values from `seeds`, since a palette or tileset persists across screen edges.
fn spread(
    screens: &mut [Screen],
    seeds: impl Iterator<Item = (u8, u8)>,
    field: impl Fn(&mut Screen) -> &mut u8,
) {
    let mut done = [false; 256];
    let mut queue = VecDeque::from_iter(seeds);
    while let Some((number, value)) = queue.pop_front() {
        let Some(screen) = screens.get_mut(usize::from(number)) else { continue };
        if !core::mem::replace(&mut done[usize::from(number)], true) {
            *field(screen) = value;
            queue.extend(screen.neighbours.map(|neighbour| (neighbour, value)));
        }
    }
}
