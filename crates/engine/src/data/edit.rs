//! Changes to a game's data: its kinds of sprite, its screens, and who stands where. Scripts, the
//! workbench and hosts all make them here. A refused change leaves the data as it was.

use super::art::Tile;
use super::tables::*;
use super::{Category, GameData, Placement, Poses, SPRITE_KINDS, Screen, annex};
use crate::hitbox::Rect;
use crate::names::same_name;
use crate::ram::layout::{AREA, NONE, SCREEN};
use crate::{Ram, Side, Slot};
use alloc::vec::Vec;
use core::fmt;

const LONGEST_NAME: usize = 64;

/// Names a screen of a game. It shows as `0:8`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ScreenId {
    /// The number of its area.
    pub area: u8,
    /// Its number within the area.
    pub number: u8,
}

/// The numbers of a kind of sprite. Take them from the game's `stats`, change some, and give them to
/// its `set_stats`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Stats {
    /// What it is to the hero.
    pub category: Category,
    /// Its health when placed. It dies below 0, not at 0.
    pub health: u8,
    /// The health that its touch takes from the hero, before armour.
    pub damage: u8,
    /// What the hero gains by killing it.
    pub experience: u8,
    /// What touches the hero and his shield, from the sprite's place.
    pub body: Rect,
    /// The width of what his weapon hits, from the sprite's place.
    pub target_width: u8,
    /// The height of what his weapon hits.
    pub target_height: u8,
}

/// Why a change is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditError {
    NoSprite(u8),
    NoScreen(ScreenId),
    BadName,
    /// The sprite with this id already has the name.
    NameTaken(u8),
    ScreenFull(ScreenId),
    AreaFull,
    DifferentAreas(ScreenId, ScreenId),
}

impl GameData {
    /// Makes `id` a copy of the kind `like`, with the same script, stats, size, drop, animation and
    /// art. Its name is lower-case letters, digits and hyphens, and starts with a letter.
    pub fn copy_sprite(&mut self, like: u8, id: u8, name: &str) -> Result<(), EditError> {
        let (from, own) = (self.sprite_index(like)?, self.sprite_index(id)?);
        self.rename_sprite(id, name)?;
        for table in annex::CONTINUED {
            let first = self.tables.entry(table, like);
            let model = (first..first + table.entry_size()).map(|at| self.tables.at(at));
            let model = Vec::from_iter(model);
            set_entry(&mut self.tables, table, id, &model);
        }
        self.animations[own] = self.animations[from];
        let tiles = self.art.sprites.get(from).cloned().unwrap_or_default();
        if self.tables.has_annex() {
            self.tables.set_at(annex::MODELS.at(id.into()), self.tables.model(like));
            self.set_art(id, tiles, self.own_poses.get(from).cloned().unwrap_or_default());
            self.share_art(id, self.tables.shared_start(like));
        } else {
            for table in [FIRST_FRAMES, TILE_COUNTS] {
                self.tables.set_at(table.at(id.into()), self.tables.get(table, like));
            }
            if let Some(own) = self.art.sprites.get_mut(own) {
                *own = tiles;
            }
        }
        Ok(())
    }

    /// Gives a kind of a game with an annex its own art. With no poses, the tiles are its model's.
    pub fn set_art(&mut self, id: u8, tiles: Vec<Tile>, poses: Poses) {
        let (own, counts) = (usize::from(id), [poses.frames().len(), tiles.len()]);
        for (table, count) in [annex::OWN_POSE_COUNTS, annex::OWN_TILE_COUNTS].iter().zip(counts) {
            let count = if counts[0] == 0 { annex::ABSENT } else { count as u8 };
            self.tables.set_at(table.at(id.into()), count);
        }
        self.tables.refresh_copies();
        self.make_room_for_kinds();
        (self.art.sprites[own], self.own_poses[own]) = (tiles, poses);
    }

    /// Loads a kind's art on every screen from tile `start`, or per sprite if that is `None`.
    pub fn share_art(&mut self, id: u8, start: Option<u8>) {
        let entry = start.map_or(annex::ABSENT, |start| start & 0x7F);
        self.tables.set_at(annex::SHARED_STARTS.at(id.into()), entry);
    }

    /// Resizes the per-kind lists to the number of kinds in the tables.
    pub fn make_room_for_kinds(&mut self) {
        if self.tables.has_annex() {
            let count = usize::from(self.tables.kind_count());
            self.sprite_names.resize(count, Default::default());
            self.art.sprites.resize(count, Vec::new());
            self.own_poses.resize(count, Poses::default());
        }
    }

    /// A kind's index in the per-kind lists, if the kind exists.
    pub fn sprite_index(&self, id: u8) -> Result<usize, EditError> {
        Some(id.into()).filter(|&at| at < self.sprite_names.len()).ok_or(EditError::NoSprite(id))
    }

    pub fn rename_sprite(&mut self, id: u8, name: &str) -> Result<(), EditError> {
        let own = self.sprite_index(id)?;
        let is_plain = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-');
        let starts_well = name.starts_with(|first: char| first.is_ascii_lowercase());
        if !starts_well || name.len() > LONGEST_NAME || !name.bytes().all(is_plain) {
            return Err(EditError::BadName);
        }
        match self.sprite_names.iter().position(|other| same_name(other, name)) {
            Some(owner) if owner != own => return Err(EditError::NameTaken(owner as u8)),
            _ => self.sprite_names[own] = name.into(),
        }
        Ok(())
    }

    /// A byte that is no category reads as [`Category::Effect`], since it touches nothing.
    pub fn stats(&self, id: u8) -> Result<Stats, EditError> {
        self.sprite_index(id)?;
        let body = self.tables.body_box(id);
        let [target_width, target_height] = self.tables.pair(TARGET_SIZES, id);
        Ok(Stats {
            category: self.category(id).unwrap_or(Category::Effect),
            health: self.tables.get(FULL_HEALTHS, id),
            damage: self.tables.get(DAMAGES, id),
            experience: self.tables.get(EXPERIENCE_REWARDS, id),
            body: Rect { x: body[0], y: body[1], width: body[2], height: body[3] },
            target_width,
            target_height,
        })
    }

    /// Sprite 100 keeps its damage and experience, since the tables for those end before it.
    pub fn set_stats(&mut self, id: u8, stats: &Stats) -> Result<(), EditError> {
        self.sprite_index(id)?;
        let Rect { x, y, width, height } = stats.body;
        let entries: [(Table, &[u8]); 6] = [
            (CATEGORIES, &[stats.category as u8]),
            (FULL_HEALTHS, &[stats.health]),
            (DAMAGES, &[stats.damage]),
            (EXPERIENCE_REWARDS, &[stats.experience]),
            (BODY_BOXES, &[x, y, width, height]),
            (TARGET_SIZES, &[stats.target_width, stats.target_height]),
        ];
        for (table, bytes) in entries {
            set_entry(&mut self.tables, table, id, bytes);
        }
        self.tables.refresh_copies();
        Ok(())
    }

    /// Adds a sprite that is there whenever the screen loads.
    pub fn place(&mut self, screen: ScreenId, sprite: Placement) -> Result<(), EditError> {
        self.sprite_index(sprite.id)?;
        let placements = &mut self.screen_mut(screen)?.placements;
        if placements.len() >= Slot::all().count() {
            return Err(EditError::ScreenFull(screen));
        }
        placements.push(sprite);
        Ok(())
    }

    /// Removes the placements that `is_meant` picks from a screen, and returns how many.
    pub fn remove_placed(
        &mut self,
        screen: ScreenId,
        mut is_meant: impl FnMut(&Placement) -> bool,
    ) -> Result<usize, EditError> {
        Ok(self.screen_mut(screen)?.placements.extract_if(.., |sprite| is_meant(sprite)).count())
    }

    /// Adds a screen to the area of `like`, with its tiles and colours, and no sprites or neighbours.
    pub fn add_screen(&mut self, like: ScreenId, blocks: [u8; 256]) -> Result<ScreenId, EditError> {
        let mut screen = self.screen_at(like)?.clone();
        screen.placements.clear();
        (screen.blocks, screen.neighbours) = (blocks, [NONE; 4]);
        (screen.event, screen.start) = (NONE, None);
        let screens = &mut self.areas[usize::from(like.area)].screens;
        let number = u8::try_from(screens.len()).ok().filter(|&number| number != NONE);
        let number = number.ok_or(EditError::AreaFull)?;
        screens.push(screen);
        Ok(ScreenId { number, ..like })
    }

    /// Makes `to` the screen beyond one edge of `from`, and `from` the way back.
    pub fn join(&mut self, from: ScreenId, side: Side, to: ScreenId) -> Result<(), EditError> {
        self.screen_at(from).and(self.screen_at(to))?;
        if from.area != to.area {
            return Err(EditError::DifferentAreas(from, to));
        }
        let opposite = side as usize ^ 1;
        self.screen_mut(from)?.neighbours[side as usize] = to.number;
        self.screen_mut(to)?.neighbours[opposite] = from.number;
        Ok(())
    }

    pub fn screen_at(&self, id: ScreenId) -> Result<&Screen, EditError> {
        self.screen(id.area, id.number).ok_or(EditError::NoScreen(id))
    }

    fn screen_mut(&mut self, id: ScreenId) -> Result<&mut Screen, EditError> {
        self.screen_at(id)?;
        Ok(&mut self.areas[usize::from(id.area)].screens[usize::from(id.number)])
    }
}

/// Does nothing if the table is too short to have an entry for `id`.
fn set_entry(tables: &mut Tables, table: Table, id: u8, bytes: &[u8]) {
    table.entry_of(id).into_iter().for_each(|address| tables.write(address, bytes));
}

impl ScreenId {
    /// The screen that RAM holds.
    #[doc(hidden)]
    pub fn of(ram: &Ram) -> ScreenId {
        ScreenId { area: ram[AREA], number: ram[SCREEN] }
    }
}

impl fmt::Display for ScreenId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.area, self.number)
    }
}

impl fmt::Display for EditError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSprite(id) => {
                write!(f, "there is no sprite {id}; ids go from 0 to {}", SPRITE_KINDS - 1)
            }
            Self::NoScreen(id) => write!(f, "there is no screen {id}"),
            Self::BadName => write!(
                f,
                "a sprite's name starts with a letter, and has at most {LONGEST_NAME} lower-case \
                 letters, digits and hyphens"
            ),
            Self::NameTaken(owner) => write!(f, "sprite {owner} has that name already"),
            Self::ScreenFull(id) => write!(f, "screen {id} has eight sprites already"),
            Self::AreaFull => write!(f, "an area holds at most {NONE} screens"),
            Self::DifferentAreas(one, other) => {
                write!(f, "screens {one} and {other} are in different areas")
            }
        }
    }
}

impl core::error::Error for EditError {}
