//! What a sweep finds, in words and as a scene.

use super::entrances::Entrance;
use super::guards::Prize;
use super::kill::{FULL_TIMER, Kill};
use crate::{count, expectation, scene_name};
use faxsprite_engine::ram::layout::OINTMENT;
use faxsprite_engine::screen::SCREEN_TILE_ROOM;
use faxsprite_engine::{Fault, Slot};
use faxsprite_formats::Scene;
use faxsprite_play::{Change, Edit, Game, HeroSetup, ScreenId, SpriteSetup};

/// The special event of a boss's room.
const BOSS_EVENT: u8 = 1;

/// A kind of trouble, in the order of reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Fault,
    TooManyTiles,
    SlotsFull,
    EntryDamage,
    FallsOut,
    InWall,
    NeverMoves,
    OutOfReach,
    NoPicture,
}

/// A sprite at one of a screen's placements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Subject {
    pub screen: ScreenId,
    /// Its place in the screen's list, from 0.
    pub placement: usize,
    pub id: u8,
    pub x: u8,
    pub y: u8,
    /// The game has this sprite here. Otherwise the sweep put it in place of the game's.
    pub placed: bool,
}

/// How a run begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Start {
    pub entrance: Entrance,
    pub random: u8,
}

/// One kind of trouble with one subject.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub kind: Kind,
    pub subject: Subject,
    /// The frame on which it shows.
    pub frame: u32,
    /// Tiles needed, health lost (rounded up), or sprites listed; otherwise 0.
    pub amount: u16,
    /// It can make the game impossible to finish.
    pub blocking: bool,
    /// For a stuck sprite, what waits for its death.
    pub guards: Option<Prize>,
    /// For a stuck guard, or a boss that is out of reach.
    pub kill: Option<Kill>,
    pub(super) start: Start,
    pub(super) fault: Option<Fault>,
}

impl Kind {
    pub const ALL: [Kind; 9] = {
        use Kind::*;
        [
            Fault,
            TooManyTiles,
            SlotsFull,
            EntryDamage,
            FallsOut,
            InWall,
            NeverMoves,
            OutOfReach,
            NoPicture,
        ]
    };

    /// Its stable name for programs.
    pub fn code(self) -> &'static str {
        self.names().0
    }

    pub fn title(self) -> &'static str {
        self.names().1
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Kind::Fault => ("fault", "fault"),
            Kind::TooManyTiles => ("too_many_tiles", "too many tiles"),
            Kind::SlotsFull => ("slots_full", "slots full"),
            Kind::EntryDamage => ("entry_damage", "hit on entry"),
            Kind::FallsOut => ("falls_out", "falls out"),
            Kind::InWall => ("in_wall", "in a wall"),
            Kind::NeverMoves => ("never_moves", "never moves"),
            Kind::OutOfReach => ("out_of_reach", "out of reach"),
            Kind::NoPicture => ("no_picture", "no picture"),
        }
    }
}

impl Subject {
    /// The slot that the game gives it. A ninth sprite has none.
    pub(super) fn slot(self) -> Option<Slot> {
        Slot::all().nth(self.placement)
    }

    /// Its screen, with no hero yet.
    pub(super) fn scene(self, game: &Game, base: &Scene) -> Scene {
        let mut scene = base.clone();
        scene.recording.start.screen = Some(self.screen.to_string());
        if !self.placed {
            let mut sprite = SpriteSetup::new(scene_name(game, self.id), self.x, self.y);
            sprite.slot = self.slot();
            scene.recording.start.sprites = vec![sprite];
        }
        scene
    }

    /// For people: `slime at 208,160 on 0:0 (glade)`.
    pub fn describe(self, game: &Game) -> String {
        let (name, screen) = (game.sprite_name(self.id), game.screen_name(self.screen));
        format!("{name} at {},{} on {screen}", self.x, self.y)
    }
}

impl Start {
    /// A protected hero wears ointment, so that no blow kills him or knocks him off the screen.
    pub fn hero(self, protected: bool) -> HeroSetup {
        HeroSetup {
            x: Some(self.entrance.x),
            y: Some(self.entrance.y),
            facing: Some(self.entrance.facing()),
            ointment: protected.then_some(FULL_TIMER),
            ..HeroSetup::default()
        }
    }
}

/// A boss's room ends the ointment on its first frame, so a protected hero gets more after that.
pub(super) fn fresh_ointment(game: &Game, screen: ScreenId) -> Option<Edit> {
    let event = game.data().screen(screen.area, screen.number)?.event;
    (event == BOSS_EVENT).then(|| Edit::new(1, Change::Write(OINTMENT, FULL_TIMER)))
}

impl Finding {
    /// What happens, as the rest of a sentence about its subject.
    pub fn message(&self, game: &Game) -> String {
        let prize = self.guards.map(|prize| format!("it guards the {}", prize.name(game)));
        let parts = [Some(self.trouble(game)), prize, self.kill.map(Kill::words)];
        Vec::from_iter(parts.into_iter().flatten()).join("; ")
    }

    fn trouble(&self, game: &Game) -> String {
        let (frame, amount) = (self.frame, self.amount);
        match self.kind {
            Kind::Fault => {
                let line = self.fault.and_then(|fault| game.fault_line(&fault));
                let fault = self.fault.map(|fault| fault.to_string()).unwrap_or_default();
                let line = line.map(|line| format!(" ({})", line.shared())).unwrap_or_default();
                format!("faults on frame {frame}: {fault}{line}")
            }
            Kind::TooManyTiles => {
                format!("the screen needs {amount} tiles of graphics, and {SCREEN_TILE_ROOM} fit")
            }
            Kind::SlotsFull if amount > 8 => {
                format!("is dropped: the screen lists {amount} sprites for 8 slots")
            }
            Kind::SlotsFull => format!(
                "takes the last of the 8 slots on frame {frame}, so shots and drops can be lost"
            ),
            Kind::EntryDamage => {
                let Entrance { x, y, way } = self.start.entrance;
                let way = way.words();
                format!(
                    "takes {amount} health on frame {frame} when the hero enters {way}, at {x},{y}"
                )
            }
            Kind::FallsOut => format!("is off the bottom of the screen by frame {frame}"),
            Kind::InWall => "starts inside a wall".into(),
            Kind::NeverMoves => format!("does not move or attack in {}", count(frame, "frame")),
            Kind::OutOfReach => "stays where no weapon gets to it, on foot or with a jump".into(),
            Kind::NoPicture => "has no graphics there, so it is unseen or garbled".into(),
        }
    }

    /// A name for its scene's file, which holds nothing of a user's.
    pub fn file_name(&self) -> String {
        let Subject { screen, placement, id, .. } = self.subject;
        format!("{}-{}-{}-{placement}-{id}.toml", self.kind.code(), screen.area, screen.number)
    }

    /// A scene that shows it, with expectations that pass for as long as the trouble is there.
    /// `base` says which game, patches and scripts were swept.
    pub fn scene(&self, game: &Game, base: &Scene) -> Scene {
        let Subject { x, y, .. } = self.subject;
        let mut scene = self.subject.scene(game, base);
        scene.description =
            Some(format!("{}: {}", self.subject.describe(game), self.message(game)));
        let protected = self.kind != Kind::EntryDamage;
        scene.recording.start.hero = self.start.hero(protected);
        let ointment = fresh_ointment(game, self.subject.screen);
        scene.recording.edits.extend(ointment.filter(|_| protected));
        scene.recording.start.random = Some(self.start.random);
        scene.recording.frames = Some(self.frame.max(1));
        let its = self.subject.slot().map(|slot| format!(", slot={slot}")).unwrap_or_default();
        let claim = match self.kind {
            Kind::Fault => Some("happens='fault'".into()),
            // Opening the scene warns of this one.
            Kind::TooManyTiles => None,
            Kind::NoPicture => None,
            Kind::SlotsFull => Some("happens={count=8}".into()),
            Kind::EntryDamage => Some("happens='hero_hit'".into()),
            Kind::FallsOut => Some(format!("never={{y=[0,191]}}, from={}{its}", self.frame)),
            Kind::InWall => Some(format!("happens={{x={x}, y={y}}}{its}")),
            Kind::NeverMoves => Some(format!("always={{x={x}, y={y}}}{its}")),
            Kind::OutOfReach => Some(format!("never={{count=0}}{its}")),
        };
        scene.expectations.extend(claim.as_deref().map(expectation));
        scene
    }
}
