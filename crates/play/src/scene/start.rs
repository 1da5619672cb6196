//! Sets up a scene's frame 0, and warns of what will not go as its author thinks.

use super::problem::{Code, Problem, Role};
use super::{Change, Scene, SpriteSetup};
use crate::names::{BadValue, ScreenId};
use crate::{Facing, Game, Report, Session, footing};
use faxsprite_engine::data::Placement;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::screen::{self, SCREEN_TILE_ROOM};
use faxsprite_engine::{Buttons, Ram, Slot};
use faxsprite_script::NoIncludes;
use std::collections::BTreeMap;

/// From this y on, the game removes a sprite as it loads the screen.
const BELOW_SCREEN: u8 = 0xF0;

impl Scene {
    /// Frame 0 on a game that is loaded already, as that of [`open`](Self::open) is. It reads no
    /// file, ignores the scene's game, patches, scripts and engine, and takes microseconds.
    pub fn start(&self, game: &Game) -> Result<Session, Report> {
        let mut report = Report::default();
        let dump = self.load_dump(&mut NoIncludes, &mut report);
        self.set_up(game, dump, &mut report).filter(|_| !report.has_errors()).ok_or(report)
    }

    pub(super) fn set_up(
        &self,
        game: &Game,
        dump: Option<Ram>,
        report: &mut Report,
    ) -> Option<Session> {
        let session = match &self.ram {
            Some(_) => dump.map(|ram| Session::from_ram(game, ram)),
            None => self.load_screen(game, report),
        };
        self.check_names(game, report);
        let mut session = session?;
        if self.clear_sprites || self.room.is_some() {
            screen::clear_sprites(session.ram_mut());
        }
        for sprite in &self.sprites {
            if let Some(cause) = sprite.place(&mut session, self.ram.is_none()) {
                let mistake = BadValue::new(format!(
                    "{} at {},{} is dropped: {cause}",
                    sprite.name, sprite.x, sprite.y
                ));
                let span = self.origin.places(Role::Sprite, &sprite.name).last().cloned();
                self.origin.add(report, Problem { code: Code::SpriteDropped, span, mistake });
            }
        }
        let is_rearranged = self.clear_sprites || self.room.is_some() || !self.sprites.is_empty();
        if self.ram.is_none() {
            if is_rearranged {
                session.load_tiles();
            }
            match self.room {
                Some(_) => session.place_hero_on_floor(self.hero.x, self.hero.y),
                None => session.place_hero(self.hero.x, self.hero.y),
            }
        }
        session.set_hero(&self.hero);
        if let Some(position) = self.random {
            session.ram_mut()[RANDOM_POSITION] = position;
        }
        self.make_edits(&mut session);
        Some(session)
    }

    fn load_screen(&self, game: &Game, report: &mut Report) -> Option<Session> {
        let id = match (&self.screen, &self.room) {
            (Some(typed), _) => game.find_screen(typed),
            (None, Some(_)) => Ok(ScreenId::default()),
            (None, None) => Ok(game.default_screen()),
        };
        let unknown = |mistake| {
            let typed = self.screen.as_deref().unwrap_or_default();
            self.origin.add_at(report, Code::UnknownName, (Role::Screen, typed), mistake);
        };
        let mut session = id.and_then(|id| Session::with_screen(game, id)).map_err(unknown).ok()?;
        if let Some(room) = &self.room {
            let area = &game.data().areas[usize::from(session.screen().area)];
            match faxsprite_starter::room_blocks(room, area) {
                Ok(blocks) => enclose(session.ram_mut(), blocks),
                Err(error) => {
                    let width = room[error.offset..].chars().next().map_or(0, char::len_utf8);
                    let span = self
                        .origin
                        .start_of(room)
                        .map(|start| start + error.offset..start + error.offset + width);
                    self.origin.add(
                        report,
                        Problem {
                            code: Code::Room,
                            span,
                            mistake: BadValue::new(error.to_string()),
                        },
                    );
                    return None;
                }
            }
        }
        Some(session)
    }

    fn check_names(&self, game: &Game, report: &mut Report) {
        let spawned = self.edits.iter().filter_map(|edit| match &edit.change {
            Change::Spawn(sprite) => Some(sprite),
            Change::Write(..) => None,
        });
        let expected =
            self.expectations.iter().filter_map(|expectation| expectation.sprite.as_ref());
        let names = self.sprites.iter().chain(spawned).map(|sprite| &sprite.name).chain(expected);
        let unknown = names.filter_map(|name| Some((name, game.find_sprite(name).err()?)));
        for (name, mistake) in
            unknown.take(super::problem::PROBLEM_LIMIT).collect::<BTreeMap<_, _>>()
        {
            let places =
                self.origin.places(Role::Sprite, name).iter().take(super::problem::PROBLEM_LIMIT);
            for span in places.clone().cloned().map(Some).chain((places.len() == 0).then_some(None))
            {
                self.origin.add(
                    report,
                    Problem { code: Code::UnknownName, span, mistake: mistake.clone() },
                );
            }
        }
    }

    /// What the game would go on with in silence.
    pub(super) fn warn(&self, session: &Session, report: &mut Report) {
        let mut warn =
            |code, mistake| self.origin.add(report, Problem { code, span: None, mistake });
        let (game, ram, here) = (session.game(), session.ram(), session.screen());
        let is_as_listed = self.ram.is_none() && self.room.is_none() && !self.clear_sprites;
        let listed = game.data().screen(here.area, here.number).filter(|_| is_as_listed);
        for ninth in listed.into_iter().flat_map(|screen| screen.placements.iter().skip(8)) {
            let name = game.sprite_name(ninth.id);
            let message = format!(
                "the screen's {name} at {},{} is dropped: all eight slots are taken",
                ninth.x, ninth.y
            );
            warn(Code::SpriteDropped, BadValue::new(message));
        }
        let tiles = session.loaded_tiles();
        if tiles > SCREEN_TILE_ROOM {
            let message = format!(
                "the sprites need {tiles} tiles of graphics, and a screen has room for {SCREEN_TILE_ROOM}"
            );
            warn(
                Code::TooManyTiles,
                BadValue::new(message + ", so the picture is garbled, as on the console"),
            );
        }
        let (x, y) = (ram[HERO_X], ram[HERO_Y]);
        if !self.sprites_only
            && self.hero.x.or(self.hero.y).is_some()
            && footing::is_in_wall(ram, game.data(), x, y)
        {
            let mistake =
                BadValue::new(format!("the hero starts inside a solid block, at {x},{y}"));
            warn(
                Code::HeroInWall,
                mistake.help("his place is his top left corner, and he is 16 by 32 pixels"),
            );
        }
        let swings = self
            .buttons
            .runs()
            .any(|(held, _)| held.any(Buttons::B) && !held.any(Buttons::UP | Buttons::DOWN));
        if swings
            && !self.sprites_only
            && ram[SELECTED_WEAPON] == NONE
            && self.hero.weapon.is_none()
            && self.ram.is_none()
        {
            let mistake = BadValue::new("the buttons press B, and the hero has no weapon");
            warn(Code::NoEffect, mistake.help("set his weapon, to \"none\" if that is meant"));
        }
    }
}

impl SpriteSetup {
    /// Adds the sprite, or says why the game drops it. While a screen loads, tiles come later.
    pub(super) fn place(&self, session: &mut Session, is_loading: bool) -> Option<&'static str> {
        let id = session.game().find_sprite(&self.name).ok()?;
        let Some(slot) = self.slot.or_else(|| screen::free_slot(session.ram())) else {
            return Some("all eight slots are taken");
        };
        session.spawn_in(
            slot,
            Placement { id, x: self.x, y: self.y, value: self.value.unwrap_or(NONE) },
        );
        self.adjust(session.ram_mut(), slot);
        (is_loading && self.y >= BELOW_SCREEN).then_some("it is below the screen")
    }

    fn adjust(&self, ram: &mut Ram, slot: Slot) {
        ram.put(FACES_RIGHT.of(slot), self.facing == Some(Facing::Right));
        if let Some(health) = self.health {
            ram[HEALTH.of(slot)] = health;
        }
    }
}

/// Makes the screen a room of its own, with no neighbours and no special event.
fn enclose(ram: &mut Ram, blocks: [u8; 256]) {
    *ram.bytes_mut(BLOCKS) = blocks;
    *ram.bytes_mut(NEIGHBOURS) = [NONE; 4];
    for rim in [BLOCKS_LEFT, BLOCKS_RIGHT, BLOCKS_ABOVE, BLOCKS_BELOW] {
        *ram.bytes_mut(rim) = [0; 16];
    }
    ram[SCREEN_EVENT] = NONE;
}
