//! A screen's special event, which the main loop runs after each frame.

use crate::data::{Category, GameData};
use crate::hero::terrain;
use crate::ram::layout::*;
use crate::stage::Stage;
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
    let stage = &mut Stage::aside(ram, data, sink);
    match stage[SCREEN_EVENT] & !HAS_BEGUN {
        OPENED_PATH => reopen_path(stage),
        BOSS => watch_boss(stage),
        LAST_BOSS if Slot::all().all(|slot| stage[ID.of(slot)] == NONE) => win(stage),
        _ => {}
    }
}

/// Original: bank 15, `$EF69`.
fn reopen_path(stage: &mut Stage<'_>) {
    stage[SCREEN_EVENT] = NONE;
    if stage.is(MASCON_PATH_OPEN) {
        terrain::open_path(stage, STONE.of(stage.data), STONE_DIRECTION.of(stage.data));
    }
}

/// Original: bank 15, `$EF9E`.
fn watch_boss(stage: &mut Stage<'_>) {
    if stage[SCREEN_EVENT] & HAS_BEGUN == 0 {
        stage[SCREEN_EVENT] |= HAS_BEGUN;
        for timer in [OINTMENT, HOUR_GLASS] {
            if stage.is_active(timer) {
                stage[timer] = 0;
            }
        }
        stage.play_music(BOSS_MUSIC.of(stage.data));
    }
    // The game also looks up the category of a free slot's 255.
    let is_boss = |slot| stage.data.category(stage[ID.of(slot)]) == Some(Category::Boss);
    if !Slot::all().any(is_boss) {
        stage.play_music(stage[AREA_MUSIC]);
        stage[SCREEN_EVENT] = NONE;
    }
}

/// Original: bank 15, `$EFD9`. The ending is not played.
fn win(stage: &mut Stage<'_>) {
    stage.play_music(VICTORY_MUSIC.of(stage.data));
    stage.play_sound(VICTORY_SOUND.of(stage.data));
    stage[SCREEN_EVENT] = NONE;
    stage.emit(Event::GameWon);
}
