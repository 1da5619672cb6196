//! A screen's special event, which the main loop runs after each frame.

use crate::context::Context;
use crate::data::{Category, GameData};
use crate::hero::terrain;
use crate::ram::layout::*;
use crate::{Event, Ram, Sink, Slot};

// The values of `SCREEN_EVENT`, apart from `HAS_BEGUN`.
const OPENED_PATH: u8 = 0;
pub(crate) const BOSS: u8 = 1;
const LAST_BOSS: u8 = 2;
pub(crate) const HAS_BEGUN: u8 = 0x80;

/// A number that the game's code loads: the address of that instruction, and the USA game's value.
struct Loaded(u16, u8);

const STONE: Loaded = Loaded(0xEF79, 0x56);
const STONE_DIRECTION: Loaded = Loaded(0xEF7D, 0);
const BOSS_MUSIC: Loaded = Loaded(0xEFAB, 0x0A);
const VICTORY_MUSIC: Loaded = Loaded(0xEFD9, 0x07);
const VICTORY_SOUND: Loaded = Loaded(0xEFDD, 0x04);

impl Loaded {
    /// The ROM's own number, if the instruction is still there.
    fn of(&self, data: &GameData) -> u8 {
        const LOADS: [u8; 2] = [0xA9, 0xA2];

        let is_there = LOADS.contains(&data.tables.at(self.0));
        if is_there { data.tables.at(self.0 + 1) } else { self.1 }
    }
}

/// The numbers that the events use, by name.
pub fn numbers(data: &GameData) -> [(&'static str, u8); 5] {
    [
        ("stone", STONE.of(data)),
        ("stone_direction", STONE_DIRECTION.of(data)),
        ("boss_music", BOSS_MUSIC.of(data)),
        ("victory_music", VICTORY_MUSIC.of(data)),
        ("victory_sound", VICTORY_SOUND.of(data)),
    ]
}

/// Runs the event of the screen that RAM is on, if it has one.
///
/// Original: bank 15, `$EF4B`.
pub fn run(ram: &mut Ram, data: &GameData, sink: &mut dyn Sink) {
    let context = &mut Context::outside_frame(ram, data, sink);
    match context[SCREEN_EVENT] & !HAS_BEGUN {
        OPENED_PATH => reopen_path(context),
        BOSS => watch_boss(context),
        LAST_BOSS if Slot::all().all(|slot| context[ID.of(slot)] == NONE) => win(context),
        _ => {}
    }
}

/// Original: bank 15, `$EF69`.
fn reopen_path(context: &mut Context<'_>) {
    context[SCREEN_EVENT] = NONE;
    if context.is(MASCON_PATH_OPEN) {
        terrain::open_path(context, STONE.of(context.data), STONE_DIRECTION.of(context.data));
    }
}

/// Original: bank 15, `$EF9E`.
fn watch_boss(context: &mut Context<'_>) {
    if context[SCREEN_EVENT] & HAS_BEGUN == 0 {
        context[SCREEN_EVENT] |= HAS_BEGUN;
        for timer in [OINTMENT, HOUR_GLASS] {
            if context.is_active(timer) {
                context[timer] = 0;
            }
        }
        context.play_music(BOSS_MUSIC.of(context.data));
    }
    // The game also looks up the category of a free slot's 255.
    let is_boss = |slot| context.data.category(context[ID.of(slot)]) == Some(Category::Boss);
    if !Slot::all().any(is_boss) {
        context.play_music(context[AREA_MUSIC]);
        context[SCREEN_EVENT] = NONE;
    }
}

/// Original: bank 15, `$EFD9`. The ending is not played.
fn win(context: &mut Context<'_>) {
    context.play_music(VICTORY_MUSIC.of(context.data));
    context.play_sound(VICTORY_SOUND.of(context.data));
    context[SCREEN_EVENT] = NONE;
    context.emit(Event::GameWon);
}
