//! What the game does outside a frame: starting, loading a screen, and reading the controller.

use crate::buttons::Buttons;
use crate::data::art::SCREEN_TILES;
use crate::data::tables::{FULL_HEALTHS, SCRIPT_POINTERS, SIZES};
use crate::data::world::{BUILDINGS, Destination};
use crate::data::{Area, GameData, Placement, Screen};
use crate::event::Side;
use crate::gear::{BEST, FULL_BAR};
use crate::ram::layout::*;
use crate::ram::{Array, Byte, Ram, Slot};
use crate::tiles::Graphics;

/// The bank that holds the sprite engine.
pub const ENGINE_BANK: u8 = 14;
/// How many tiles of graphics fit in tile memory for the sprites of one screen.
pub const SCREEN_TILE_ROOM: u16 = 0x100 - SCREEN_TILES as u16;

/// RAM with no screen in it yet, and a hero at full health who has only his leather armour.
pub fn new_game() -> Ram {
    let mut ram = Ram::zeroed();
    let gear = [SELECTED_WEAPON, WEAPON, SHIELD, SELECTED_SPELL, SELECTED_ITEM, SPELL];
    let timers = [OINTMENT, GLOVE, WING_BOOTS, HOUR_GLASS];
    for byte in gear.into_iter().chain(timers).chain([LEAVING_BY, SCREEN_EVENT]) {
        ram[byte] = NONE;
    }
    ram[PICTURE_MASK] = 0x1E;
    ram[BANK] = ENGINE_BANK;
    ram[SCROLLS] = 1;
    ram[BAR_WIDTH] = FULL_BAR / 8;
    ram[HERO_HEALTH] = FULL_BAR;
    ram.put(HERO_FACES_RIGHT, true);
    clear_sprites(&mut ram);
    crate::oam::reset(&mut ram);
    ram
}

/// Brings `OUTFIT` in line with the armour and shield, as the game does when they change.
///
/// Original: bank 15, `$ED72`.
pub fn dress_hero(ram: &mut Ram) {
    ram[OUTFIT] = outfit(ram);
}

/// Twice the armour worn, plus 1 with a shield that is held in the hand.
#[inline]
pub(crate) fn outfit(ram: &Ram) -> u8 {
    ram[ARMOUR] << 1 | u8::from(ram[SHIELD] < BEST)
}

/// Loads a screen's blocks and sprites, and leaves the hero where he is. In a building his weapon
/// is put away. Gives `None`, with RAM unchanged, if the screen or a neighbour is missing.
///
/// Original: bank 15, `$DD46` and `$DE06`, then `$C28D`.
#[must_use]
pub fn load(ram: &mut Ram, data: &GameData, area_number: u8, number: u8) -> Option<()> {
    let area = data.areas.get(usize::from(area_number))?;
    let screen = load_blocks(ram, area, number).ok()?;
    ram[AREA] = area_number;
    ram[REGION] = area.region;
    ram[AREA_MUSIC] = area.music;
    ram[PALETTE] = screen.palette;
    ram[SPRITE_PALETTE] = screen.sprite_palette;
    *ram.bytes_mut(AREA_POINTERS) = area.pointers;
    if area_number == BUILDINGS {
        ram[WEAPON] = NONE;
    }
    dress_hero(ram);
    settle(ram, data, area, screen);
    Some(())
}

/// Loads the screen behind a door or passage, and puts the hero at its arrival point. Fails with a
/// missing screen's number, and RAM unchanged.
///
/// Original: bank 15, `$DD13` and `$DD46`, then `$C28D`.
pub(crate) fn arrive(ram: &mut Ram, data: &GameData, to: &Destination) -> Result<(), u8> {
    let area = data.areas.get(usize::from(to.area)).ok_or(to.screen)?;
    let screen = load_blocks(ram, area, to.screen)?;
    (ram[AREA], ram[PALETTE], ram[SPRITE_PALETTE]) = (to.area, to.palette, screen.sprite_palette);
    *ram.bytes_mut(AREA_POINTERS) = area.pointers;
    // The game draws a screen by scrolling it in, as if he had crossed the right edge.
    (ram[SCROLLING_X], ram[SCROLLING_Y]) = (0xF0, ram[HERO_Y]);
    (ram[HERO_X], ram[HERO_Y]) = to.position();
    (ram[SCROLL_X], ram[SCREEN_STATE]) = (0, 0);
    dress_hero(ram);
    settle(ram, data, area, screen);
    Ok(())
}

/// Finishes the move to the next screen after [`Event::Edge`](crate::Event::Edge), without the
/// frames that scrolling takes. Says whether the hero had crossed an edge.
///
/// Original: bank 15, `$DB83`.
pub fn follow_edge(ram: &mut Ram, data: &GameData) -> bool {
    let Some(side) = Side::ALL.get(usize::from(ram[LEAVING_BY])) else { return false };
    let Some(area) = data.areas.get(usize::from(ram[AREA])) else { return false };
    let Some(screen) = area.screens.get(usize::from(ram[SCREEN])) else { return false };
    // Scrolling sideways carries him one block on, and so around to the other side.
    match side {
        Side::Left => _ = ram.subtract(HERO_X, 16),
        Side::Right => _ = ram.add(HERO_X, 16),
        Side::Top | Side::Bottom => {}
    }
    settle(ram, data, area, screen);
    true
}

/// What the NMI does between two frames: it advances `FRAME_CLOCK` and reads the controller.
///
/// Original: bank 15, `$C999`.
#[inline]
pub fn next_frame(ram: &mut Ram, held: Buttons) {
    ram.add(FRAME_CLOCK, 1);
    hold(ram, held);
}

/// Sets the buttons for the coming frame; those not held before count as newly pressed.
#[inline]
pub fn hold(ram: &mut Ram, held: Buttons) {
    ram[HELD_BEFORE] = ram[HELD];
    ram[PRESSED] = held.0 & !ram[HELD];
    ram[HELD] = held.0;
}

/// Empties all eight slots.
///
/// Original: bank 15, `$C130`.
pub fn clear_sprites(ram: &mut Ram) {
    for slot in Slot::all() {
        ram[ID.of(slot)] = NONE;
        for column in [HEALTH, STUN, BEHAVIOUR] {
            ram[column.of(slot)] = 0;
        }
    }
    ram[PORTRAIT] = NONE;
    ram.put(GREY_FLASH, false);
}

/// Puts a sprite in the highest free slot, as a screen's list does. [`assign_tiles`] then gives it
/// its graphics.
///
/// Original: bank 15, `$C205`.
pub fn place(ram: &mut Ram, data: &GameData, placement: Placement) -> Option<Slot> {
    // QUIRK(ninth_sprite_is_dropped)
    let slot = free_slot(ram)?;
    place_in(ram, data, slot, placement);
    Some(slot)
}

/// As [`place`], in a slot of the caller's choice.
pub fn place_in(ram: &mut Ram, data: &GameData, slot: Slot, placement: Placement) {
    // QUIRK(placing_keeps_fractions): the slot's fractions and timers are the last sprite's.
    ram[ID.of(slot)] = placement.id;
    ram[X.of(slot)] = placement.x;
    ram[Y.of(slot)] = placement.y;
    ram[FLAGS.of(slot)] = 0;
    ram[HEALTH.of(slot)] = data.tables.get(FULL_HEALTHS, placement.id);
    ram[VALUE.of(slot)] = placement.value;
    wake(ram, data, slot);
}

/// Tells each sprite where its graphics lie, and removes those placed below the screen.
///
/// Original: bank 15, `$C28D`.
pub fn assign_tiles(ram: &mut Ram, data: &GameData) {
    let mut starts = Graphics::of_slots(ram).starts(data);
    for slot in Slot::all() {
        if ram[ID.of(slot)] != NONE
            && let Some((_, first)) = starts.next()
        {
            ram[FIRST_TILE.of(slot)] = first;
            if ram[Y.of(slot)] >= 0xF0 {
                ram[ID.of(slot)] = NONE;
            }
        }
    }
}

/// The highest free slot.
#[inline]
pub fn free_slot(ram: &Ram) -> Option<Slot> {
    Slot::all().find(|&slot| ram[ID.of(slot)] == NONE)
}

/// Readies the sprite whose id is in a slot for its first frame.
///
/// Original: bank 14, `$A202`.
pub(crate) fn wake(ram: &mut Ram, data: &GameData, slot: Slot) {
    start_script(ram, data, slot);
    ram[SIZE.of(slot)] = data.tables.get(SIZES, ram[ID.of(slot)]);
    ram[PHASE.of(slot)] = 0;
}

/// Points a slot at the script of its id, with no behaviour running and no spell pushing.
pub(crate) fn start_script(ram: &mut Ram, data: &GameData, slot: Slot) {
    let script = data.tables.word(SCRIPT_POINTERS, ram[ID.of(slot)]);
    ram.set_fixed(SCRIPT_HIGH.of(slot), SCRIPT_LOW.of(slot), script);
    ram[BEHAVIOUR.of(slot)] = NONE;
    ram[PUSH.of(slot)] = NONE;
    ram.put(STARTED.of(slot), false);
}

/// Loads a screen's block map and its neighbours' edges. Fails with a missing screen's number.
///
/// Original: bank 15, `$D127`.
pub(crate) fn load_blocks<'a>(ram: &mut Ram, area: &'a Area, number: u8) -> Result<&'a Screen, u8> {
    /// For each neighbour: where its edge blocks go, the first one's index, and the stride.
    const RIMS: [(Array, usize, usize); 4] = [
        (BLOCKS_LEFT, 15, 16),
        (BLOCKS_RIGHT, 0, 16),
        (BLOCKS_ABOVE, 0xC0, 1),
        (BLOCKS_BELOW, 0, 1),
    ];

    let find = |number: u8| area.screens.get(usize::from(number)).ok_or(number);
    let screen = find(number)?;
    let mut neighbours = [&[0; 256]; 4];
    for (blocks, neighbour) in neighbours.iter_mut().zip(screen.neighbours) {
        if neighbour != NONE {
            *blocks = &find(neighbour)?.blocks;
        }
    }
    for (blocks, (rim, first, step)) in neighbours.into_iter().zip(RIMS) {
        *ram.bytes_mut::<16>(rim) = core::array::from_fn(|index| blocks[first + index * step]);
    }
    ram[SCREEN] = number;
    *ram.bytes_mut(NEIGHBOURS) = screen.neighbours;
    *ram.bytes_mut(BLOCKS) = screen.blocks;
    Ok(screen)
}

/// The part of loading that follows the scroll: block properties and sprites.
fn settle(ram: &mut Ram, data: &GameData, area: &Area, screen: &Screen) {
    ram[LEAVING_BY] = NONE;
    for (address, pair) in (BLOCK_PROPERTIES.0..).zip(area.properties.chunks_exact(2)) {
        ram[Byte(address)] = pair[0] & 0x0F | pair[1] << 4;
    }
    clear_sprites(ram);
    ram[SCREEN_EVENT] = screen.event;
    for &placement in &screen.placements {
        place(ram, data, placement);
    }
    assign_tiles(ram, data);
}
