//! Puts the eight areas together from their layouts, sprite lists and entrances.

use super::Warning;
use super::entrances::{self, Entrance, Visit, Ways};
use super::layout::Layout;
use super::placements::SpriteLists;
use super::view::{END, Read};
use crate::{Error, Rom, loader};
use faxsprite_engine::data::world::BUILDINGS;
use faxsprite_engine::data::{Area, Placement, Screen};
use std::collections::VecDeque;

const NAMES: [&str; 8] =
    ["eolis", "trunk", "mist", "towns", "buildings", "branches", "dartmoor", "zenis"];

/// One area while it is read.
struct Source<'a> {
    rom: &'a Rom,
    number: u8,
    name: &'static str,
    layout: Layout<'a>,
    sprites: Option<SpriteLists<'a>>,
}

pub fn decode(rom: &Rom, warnings: &mut Vec<Warning>) -> Result<Vec<Area>, Error> {
    let mut ways = Ways::new(rom).map_err(|cause| cause.of("the start of the game"))?;
    let mut areas = Vec::new();
    for (number, name) in (0..).zip(NAMES) {
        let source = Source::new(rom, number).map_err(|cause| cause.of(format!("area {name}")))?;
        if source.sprites.is_none() {
            warnings.push(Warning::NoSpriteLists(name));
        }
        areas.push((source.without_screens(&mut ways)?, source));
    }
    ways.temples_and_ending().map_err(|cause| cause.of("the temples"))?;
    let with_screens = areas.into_iter().map(|(area, source)| {
        let screens = match source.number {
            BUILDINGS => source.scenes(&ways.visits, warnings)?,
            _ => source.outdoors(&ways.entrances)?,
        };
        Ok(Area { screens, ..area })
    });
    with_screens.collect()
}

impl Source<'_> {
    fn new(rom: &Rom, number: u8) -> Read<Source<'_>> {
        Ok(Source {
            rom,
            number,
            name: NAMES[usize::from(number)],
            layout: Layout::of(rom, number)?,
            sprites: SpriteLists::of(rom, number, NAMES.len() as u8)?,
        })
    }

    fn part<T>(&self, part: &str, read: Read<T>) -> Result<T, Error> {
        read.map_err(|cause| cause.of(format!("the {part} of area {}", self.name)))
    }

    fn screen_part<T>(&self, part: &str, screen: u8, read: Read<T>) -> Result<T, Error> {
        read.map_err(|cause| cause.of(format!("the {part} of screen {}:{screen}", self.name)))
    }

    fn without_screens(&self, ways: &mut Ways<'_>) -> Result<Area, Error> {
        let Source { number, layout, .. } = self;
        let mut area = Area {
            name: self.name.into(),
            properties: self.part("blocks", layout.properties())?,
            looks: self.part("blocks", layout.looks())?,
            screens: Vec::new(),
            doors: Vec::new(),
            passages: self.part("passages", ways.passages(*number))?,
            gates: Vec::new(),
            region: self.part("region", ways.region_of(*number))?.unwrap_or(0),
            music: self.part("music", self.rom.entry(loader::AREA_TUNES, *number))?,
            pointers: layout.pointers(),
        };
        // In a building no door opens, and every gate leads back out.
        if *number != BUILDINGS {
            let doors = ways.doors(*number, layout.view, layout.doors, layout.door_targets);
            area.doors = self.part("doors", doors)?;
            area.gates = self.part("gates", ways.gates(*number))?;
        }
        Ok(area)
    }

    fn sprites(&self, screen: u8) -> Result<(Vec<Placement>, u8), Error> {
        let Some(lists) = &self.sprites else { return Ok((Vec::new(), END)) };
        self.screen_part("sprites", screen, lists.screen(screen))
    }

    fn outdoors(&self, entrances: &[Entrance]) -> Result<Vec<Screen>, Error> {
        let entrances: Vec<_> = entrances.iter().filter(|way| way.area == self.number).collect();
        let tileset = self.part("tileset", self.rom.entry(loader::AREA_TILESETS, self.number))?;
        let palette = self.part("palette", self.rom.entry(loader::AREA_PALETTES, self.number))?;
        let listed = self.sprites.as_ref().map_or(END, |lists| lists.length);
        let mut count = self.layout.map_count().min(listed).max(1);
        let mut screens = Vec::new();
        while screens.len() < usize::from(count) {
            let number = screens.len() as u8;
            let neighbours =
                self.screen_part("neighbours", number, self.layout.neighbours(number))?;
            let (placements, event) = self.sprites(number)?;
            let ways_in = entrances.iter().filter(|way| way.screen == number);
            screens.push(Screen {
                blocks: self.screen_part("blocks", number, self.layout.blocks(number))?,
                neighbours,
                placements,
                event,
                tileset,
                palette,
                sprite_palette: self.rom.number(loader::OUTDOOR_SPRITE_PALETTE),
                start: ways_in.min_by_key(|way| way.palette.is_none()).map(|way| way.start),
            });
            // Whatever the hero can reach is a screen, wherever the tables seem to end.
            let reached = neighbours.into_iter().chain(entrances.iter().map(|way| way.screen));
            count = reached.filter_map(|screen| screen.checked_add(1)).fold(count, u8::max);
        }
        spread_palettes(&mut screens, &entrances);
        Ok(screens)
    }

    fn scenes(&self, visits: &[Visit], warnings: &mut Vec<Warning>) -> Result<Vec<Screen>, Error> {
        let listed = self.sprites.as_ref().map_or(0, |lists| lists.length);
        let count = visits.iter().map(|visit| visit.scene.saturating_add(1)).fold(listed, u8::max);
        let sprites = (0..count).map(|scene| self.sprites(scene)).collect::<Result<Vec<_>, _>>()?;
        let host = |scene: u8| Some(sprites.get(usize::from(scene))?.0.first()?.id);
        let mut scenes = Vec::new();
        for (scene, (placements, event)) in (0..count).zip(sprites.iter().cloned()) {
            // A scene that nothing leads to borrows the room in which its first sprite is at home.
            let own = visits.iter().find(|visit| visit.scene == scene);
            let visit = match own.or(visits.iter().find(|visit| host(visit.scene) == host(scene))) {
                Some(visit) => *visit,
                None => self.screen_part("room", scene, entrances::visit(self.rom, scene, 0))?,
            };
            let stray = Warning::RoomHasNeighbours(visit.room);
            let neighbours = self.screen_part("room", scene, self.layout.neighbours(visit.room))?;
            if neighbours != [END; 4] && !warnings.contains(&stray) {
                warnings.push(stray);
            }
            scenes.push(Screen {
                blocks: self.screen_part("blocks", scene, self.layout.blocks(visit.room))?,
                neighbours: [END; 4],
                placements,
                event,
                tileset: visit.tileset,
                palette: visit.palette,
                sprite_palette: self.rom.number(loader::INDOOR_SPRITE_PALETTE),
                start: Some(visit.start),
            });
        }
        Ok(scenes)
    }
}

/// Gives each screen the palette of the nearest entrance, since walking on keeps the palette.
fn spread_palettes(screens: &mut [Screen], entrances: &[&Entrance]) {
    let mut painted = [false; 256];
    let mut queue: VecDeque<_> =
        entrances.iter().filter_map(|way| Some((way.screen, way.palette?))).collect();
    while let Some((number, palette)) = queue.pop_front() {
        let Some(screen) = screens.get_mut(usize::from(number)) else { continue };
        if !core::mem::replace(&mut painted[usize::from(number)], true) {
            screen.palette = palette;
            queue.extend(screen.neighbours.map(|neighbour| (neighbour, palette)));
        }
    }
}
