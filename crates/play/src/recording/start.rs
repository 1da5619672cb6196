//! Sets up frame 0, and warns of likely mistakes in the set-up.

use super::{Change, MovieStart, Recording, Roster, SpriteKey};
use crate::names::{BadValue, ScreenId, excerpt, parse_point};
use crate::reach::Reach;
use crate::{EngineChoice, Facing, Game, HeroSetup, Session, footing, session};
use faxsprite_engine::data::Placement;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::screen::{self, SCREEN_TILE_ROOM};
use faxsprite_engine::tiles::Graphics;
use faxsprite_engine::{Buttons, Ram, Slot, Span};
use std::collections::BTreeSet;
use std::str::FromStr;

/// From this y on, the game removes a sprite as it loads the screen.
pub const BELOW_SCREEN: u8 = 0xF0;
const NO_SLOT: &str = "all eight slots are taken";

/// How a run is set up. Names are looked up in the game that it is played on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Start {
    /// As [`Game::find_screen`] reads it. With none, the game's default.
    pub screen: Option<String>,
    /// 13 rows of 16 characters, which replace the screen's blocks, neighbours and sprites.
    pub room: Option<String>,
    /// A state to start from, in place of a screen.
    pub ram: Option<StartState>,
    /// A password to type after [`StartState::PowerOn`]. The run starts where the hero then stands.
    pub mantra: Option<String>,
    /// Leaves out the sprites that the screen or the dump has.
    pub clear_sprites: bool,
    /// The sprites to leave out. Naming one that is absent is no error.
    pub removed: Vec<SpriteKey>,
    pub sprites: Vec<SpriteSetup>,
    pub hero: HeroSetup,
    /// The position in the random sequence.
    pub random: Option<u8>,
    /// Runs the sprites alone, with a hero who stays where he is put.
    pub sprites_only: bool,
    /// Takes the hero through doors and passages.
    pub doors: bool,
}

impl Default for Start {
    fn default() -> Start {
        Start {
            screen: None,
            room: None,
            ram: None,
            mantra: None,
            clear_sprites: false,
            removed: Vec::new(),
            sprites: Vec::new(),
            hero: HeroSetup::default(),
            random: None,
            sprites_only: false,
            doors: true,
        }
    }
}

/// Where a starting state comes from. The front end turns a `File` into RAM, and loads a movie.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StartState {
    File(String),
    Ram(Box<Ram>),
    /// The console, as it is switched on.
    PowerOn,
    Movie(MovieStart),
}

/// A sprite that is added to a screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpriteSetup {
    /// Its name or number.
    pub name: String,
    pub x: u8,
    pub y: u8,
    /// The slot, whose sprite it replaces. `None` takes the highest free one.
    pub slot: Option<Slot>,
    pub facing: Option<Facing>,
    pub health: Option<u8>,
    /// A person's dialogue, or the worth of a coin or bread.
    pub value: Option<u8>,
}

/// Something wrong with a set-up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    pub kind: FlawKind,
    pub mistake: BadValue,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FlawKind {
    UnknownScreen,
    /// The console cannot get to the start.
    NoStart,
    /// At this offset of the room's text.
    BadRoom(usize),
    /// With the name of an added sprite, or none for one of the screen's.
    SpriteDropped(Option<String>),
    TooManyTiles,
    /// With the name of an added sprite.
    NoPicture(String),
    HeroInWall,
    NoEffect,
}

impl Recording {
    /// Frame 0, or the first reason why there is none.
    pub fn begin(&self, game: &Game) -> Result<Session, BadValue> {
        self.sprite_names().try_for_each(|name| game.find_sprite(name).map(drop))?;
        self.begin_lenient(game)
    }

    /// As [`begin`](Self::begin), without the added sprites whose kinds the game lacks.
    pub fn begin_lenient(&self, game: &Game) -> Result<Session, BadValue> {
        let dump = match &self.start.ram {
            Some(StartState::Ram(ram)) => Some(Ram::clone(ram)),
            Some(StartState::File(name)) => {
                return Err(BadValue::new(format!("{name} is not loaded")));
            }
            Some(StartState::PowerOn | StartState::Movie(_)) | None => None,
        };
        self.set_up(game, dump, &mut Vec::new()).map_err(|flaw| flaw.mistake)
    }

    /// Frame 0, from `dump` if there is one. Sprites with unknown names are left out, and those
    /// that the game drops are added to `dropped`.
    pub fn set_up(
        &self,
        game: &Game,
        dump: Option<Ram>,
        dropped: &mut Vec<Flaw>,
    ) -> Result<Session, Flaw> {
        let no_start = |mistake| Flaw { kind: FlawKind::NoStart, mistake };
        let (start, game) = (&self.start, &self.start.game_for(game).map_err(no_start)?);
        let lead_in = self.play_lead_in(game).map_err(no_start)?;
        let is_loading = dump.is_none() && lead_in.is_none();
        let mut session = match (lead_in, dump) {
            (Some(session), _) => session,
            (None, Some(ram)) => Session::from_ram(game, ram),
            (None, None) => start.load_screen(game)?,
        };
        session.set_doors(start.doors || session.game().engine().plays_whole_game());
        let is_cleared = start.clear_sprites || start.room.is_some();
        if is_cleared {
            screen::clear_sprites(session.ram_mut());
        }
        let (_, ram, graphics, roster) = session.parts();
        *roster = Roster::of(ram);
        for slot in start.removed.iter().filter_map(|key| roster.slot(game.data(), key)) {
            ram[ID.of(slot)] = NONE;
        }
        for sprite in &start.sprites {
            let placed = sprite.place(game, ram, graphics);
            let cause = match placed.map(|it| it.map(|slot| roster.place(slot, ram))) {
                Some(Err(cause)) => cause,
                Some(Ok(())) if is_loading && sprite.y >= BELOW_SCREEN => "it is below the screen",
                _ => continue,
            };
            let message =
                format!("{} at {},{} is dropped: {cause}", sprite.name, sprite.x, sprite.y);
            dropped.push(FlawKind::SpriteDropped(Some(sprite.name.clone())).flaw(message));
        }
        if is_loading {
            if is_cleared || !start.sprites.is_empty() || !start.removed.is_empty() {
                session.load_tiles();
            }
            match start.room {
                Some(_) => session.place_hero_on_floor(&Reach::NOWHERE, start.hero.x, start.hero.y),
                None => session.place_hero(start.hero.x, start.hero.y),
            }
        }
        session.set_hero(&start.hero);
        if let Some(position) = start.random {
            session.ram_mut()[RANDOM_POSITION] = position;
        }
        let (_, ram, _, roster) = session.parts();
        roster.update(ram, game.data(), 0);
        self.edits.showing_at(0).iter().for_each(|edit| edit.change.apply(&mut session));
        session.prepare().map_err(no_start)?;
        Ok(session)
    }

    /// The names of the sprites that it adds, at the start or later.
    pub fn sprite_names(&self) -> impl Iterator<Item = &String> {
        let spawned = self.edits.iter().filter_map(|edit| match &edit.change {
            Change::Spawn(sprite) => Some(sprite),
            Change::Write(..) | Change::Set(..) => None,
        });
        self.start.sprites.iter().chain(spawned).map(|sprite| &sprite.name)
    }

    /// Warnings about what the game would silently get wrong, given frame 0.
    pub fn warnings(&self, session: &Session) -> Vec<Flaw> {
        let (game, ram, here) = (session.game(), session.ram(), session.screen());
        let (start, mut flaws) = (&self.start, Vec::new());
        let is_as_listed = start.ram.is_none() && start.room.is_none() && !start.clear_sprites;
        let listed = game.data().screen(here.area, here.number).filter(|_| is_as_listed);
        for ninth in listed.into_iter().flat_map(|screen| screen.placements.iter().skip(8)) {
            let (name, Placement { x, y, .. }) = (game.sprite_name(ninth.id), ninth);
            let message = format!("the screen's {name} at {x},{y} is dropped: {NO_SLOT}");
            flaws.push(FlawKind::SpriteDropped(None).flaw(message));
        }
        flaws.extend(Flaw::of_tiles(session));
        for name in BTreeSet::from_iter(self.sprite_names()) {
            if game.find_sprite(name).is_ok_and(|id| game.data().lacks_picture(id)) {
                let mistake = BadValue::new(format!("{name} has no picture, so it is invisible"))
                    .help("a script can make it a copy of a kind that has one, with `.sprite`");
                flaws.push(Flaw { kind: FlawKind::NoPicture(name.clone()), mistake });
            }
        }
        if start.sprites_only {
            return flaws;
        }
        let (x, y) = (ram[HERO_X], ram[HERO_Y]);
        if start.hero.x.or(start.hero.y).is_some() && footing::is_in_wall(ram, game.data(), x, y) {
            let mistake =
                BadValue::new(format!("the hero starts inside a solid block, at {x},{y}"))
                    .help("his place is his top left corner, and he is 16 by 32 pixels");
            flaws.push(Flaw { kind: FlawKind::HeroInWall, mistake });
        }
        let swings = |held: Buttons| held.any(Buttons::B) && !held.any(Buttons::UP | Buttons::DOWN);
        let is_unarmed =
            ram[SELECTED_WEAPON] == NONE && start.hero.weapon.is_none() && start.ram.is_none();
        if is_unarmed && self.buttons.runs().any(|(held, _)| swings(held)) {
            let mistake = BadValue::new("the buttons press B, and the hero has no weapon")
                .help("set his weapon, to \"none\" if that is meant");
            flaws.push(Flaw { kind: FlawKind::NoEffect, mistake });
        }
        flaws
    }
}

impl Start {
    /// What each frame runs.
    #[inline]
    pub fn span(&self) -> Span {
        if self.sprites_only { Span::SpritePass } else { Span::WholeFrame }
    }

    pub fn is_from_power_on(&self) -> bool {
        matches!(self.ram, Some(StartState::PowerOn | StartState::Movie(_)))
    }

    /// The engine that a run from here gets: a run from power-on stays on the console.
    pub fn engine_for(&self, asked: EngineChoice) -> EngineChoice {
        match asked {
            EngineChoice::Auto if self.is_from_power_on() => EngineChoice::Console,
            asked => asked,
        }
    }

    /// The console cannot run the sprites alone. Where it is only the fallback, the 6502 engine can.
    fn game_for(&self, game: &Game) -> Result<Game, BadValue> {
        match (self.engine_for(game.chosen_engine()), self.sprites_only) {
            (EngineChoice::Auto, true) if game.engine().plays_whole_game() => {
                game.with_engine(EngineChoice::Cpu)
            }
            (EngineChoice::Console, true) => {
                Err(BadValue::new("the console runs the whole game, and not the sprites alone")
                    .help("use the native or the 6502 engine"))
            }
            _ => Ok(game.clone()),
        }
    }

    fn load_screen(&self, game: &Game) -> Result<Session, Flaw> {
        let id = match (&self.screen, &self.room) {
            (Some(typed), _) => game.find_screen(typed),
            (None, Some(_)) => Ok(ScreenId::default()),
            (None, None) => Ok(game.default_screen()),
        };
        let session = id.and_then(|id| Session::with_screen(game, id));
        let mut session =
            session.map_err(|mistake| Flaw { kind: FlawKind::UnknownScreen, mistake })?;
        if let Some(room) = &self.room {
            let area = &game.data().areas[usize::from(session.screen().area)];
            let blocks = faxsprite_starter::room_blocks(room, area)
                .map_err(|error| FlawKind::BadRoom(error.offset).flaw(error.to_string()))?;
            enclose(session.ram_mut(), blocks);
        }
        Ok(session)
    }
}

impl Flaw {
    /// The warning that a session's sprites have more tiles than fit, if they have.
    pub fn of_tiles(session: &Session) -> Option<Flaw> {
        let tiles = Some(session.loaded_tiles()).filter(|&tiles| tiles > SCREEN_TILE_ROOM)?;
        Some(FlawKind::TooManyTiles.flaw(format!(
            "the sprites need {tiles} tiles of graphics, and a screen has room for \
             {SCREEN_TILE_ROOM}, so the picture is garbled, as on the console"
        )))
    }
}

impl FlawKind {
    fn flaw(self, message: String) -> Flaw {
        Flaw { kind: self, mistake: BadValue::new(message) }
    }
}

impl SpriteSetup {
    pub fn new(name: impl Into<String>, x: u8, y: u8) -> SpriteSetup {
        SpriteSetup { name: name.into(), x, y, slot: None, facing: None, health: None, value: None }
    }

    /// Adds the sprite, or says why the game drops it. Gives `None` for an unknown name.
    pub(super) fn place(
        &self,
        game: &Game,
        ram: &mut Ram,
        graphics: &mut Graphics,
    ) -> Option<Result<Slot, &'static str>> {
        let id = game.find_sprite(&self.name).ok()?;
        let slot = self.slot.or_else(|| screen::free_slot(ram)).ok_or(NO_SLOT);
        Some(slot.inspect(|&slot| {
            let sprite = Placement { id, x: self.x, y: self.y, value: self.value.unwrap_or(NONE) };
            session::spawn_in(game.data(), ram, graphics, slot, sprite);
            ram.put(FACES_RIGHT.of(slot), self.facing == Some(Facing::Right));
            ram[HEALTH.of(slot)] = self.health.unwrap_or(ram[HEALTH.of(slot)]);
        }))
    }
}

/// Reads `NAME@X,Y`.
impl FromStr for SpriteSetup {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<SpriteSetup, BadValue> {
        let (name, place) = text.rsplit_once('@').ok_or_else(|| {
            BadValue::new(format!("`{}` has no place", excerpt(text)))
                .help("write NAME@X,Y, as in slime@120,160")
        })?;
        parse_point(place).map(|(x, y)| SpriteSetup::new(name.trim(), x, y))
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
