//! What leaves the engine. Nothing here waits: the frame goes on after every event.

use crate::data::ScreenId;
use crate::ram::{Ram, Slot};
use alloc::vec::Vec;

/// Something that a host may want to play, show or act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    /// A sound effect is asked for. The ticks of a refilling bar are left out.
    Sound {
        id: u8,
    },
    /// A piece of music is asked for.
    Music {
        id: u8,
    },
    /// The game would open this dialogue and wait. The frame goes on as if it had closed at once
    /// and done nothing.
    Dialogue {
        script: u8,
        /// The lock, 1 to 8, if this is a door that asks for its key or ring.
        lock: Option<u8>,
    },
    /// The hero took an item, a coin or bread. `value` is the slot's: a coin's gold, bread's health.
    PickUp {
        slot: Slot,
        id: u8,
        value: u8,
    },
    /// The elixir saved the hero: it is spent, and health and magic are full.
    Elixir,
    /// The sprite in `parent` put a new one in `slot`: a shot, a minion or a drop.
    Spawn {
        slot: Slot,
        id: u8,
        parent: Slot,
    },
    SpriteHit {
        slot: Slot,
        id: u8,
        by: Attack,
        damage: u8,
    },
    /// The sprite `id` was killed. Its slot now holds a death effect.
    SpriteDied {
        slot: Slot,
        id: u8,
    },
    /// The shield stopped a shot. A `HeroHit` follows if any damage got through.
    ShieldBlock {
        slot: Slot,
        id: u8,
    },
    /// The hero lost `damage` 1/256ths of a point of health to the sprite in `slot`.
    HeroHit {
        slot: Slot,
        id: u8,
        damage: u16,
    },
    HeroDied,
    SpellCast {
        spell: u8,
    },
    /// The selected item was used up.
    ItemUsed {
        item: u8,
    },
    /// The hero crossed an edge. The block map is already that of `screen`; its sprites are not.
    Edge {
        side: Side,
        screen: u8,
    },
    /// The hero opened the door at this place of the block map. Here and for the next two events,
    /// he only goes through with [`Mode::doors`](crate::Mode::doors).
    Door {
        block: u8,
        to: Option<ScreenId>,
    },
    /// The hero stands in a passage to another screen.
    Passage {
        area: u8,
        screen: u8,
    },
    /// The hero stands in a building's exit.
    BuildingExit {
        to: Option<ScreenId>,
    },
    /// The hero pushed the stone at this place of the block map aside, and its ladder is down.
    BlockPushed {
        block: u8,
    },
    /// The last boss is gone, and the game would show its ending. The hero stays.
    GameWon,
}

impl Event {
    /// Whether the hero has met a door, a passage or the way out of a building.
    pub fn is_way(self) -> bool {
        matches!(self, Event::Door { .. } | Event::Passage { .. } | Event::BuildingExit { .. })
    }

    /// Whether the game stops its main loop for it: to scroll, load or talk.
    pub fn makes_game_wait(self) -> bool {
        use Event::*;
        self.is_way() || matches!(self, Dialogue { .. } | Edge { .. } | Elixir | BlockPushed { .. })
    }

    /// The screen that a door, passage or exit leads to.
    pub fn destination(self) -> Option<ScreenId> {
        match self {
            Event::Door { to, .. } | Event::BuildingExit { to } => to,
            Event::Passage { area, screen } => Some(ScreenId { area, number: screen }),
            _ => None,
        }
    }
}

/// What the hero hit a sprite with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Attack {
    /// His weapon.
    Weapon,
    /// A spell.
    Spell,
}

/// An edge of the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The left edge.
    Left,
    /// The right edge.
    Right,
    /// The top edge.
    Top,
    /// The bottom edge.
    Bottom,
}

impl Side {
    /// In the order of `NEIGHBOURS`.
    #[doc(hidden)]
    pub const ALL: [Side; 4] = [Side::Left, Side::Right, Side::Top, Side::Bottom];
}

/// A point inside a frame at which a debugger can stop. It is reported before it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// The opcode at `address` is tried. It may only wait for the running behaviour.
    Opcode { slot: Slot, address: u16 },
    /// The slot's behaviour runs for this frame; its collisions and drawing follow.
    Behaviour { slot: Slot },
}

/// Receives what happens during a frame.
pub trait Sink {
    fn event(&mut self, event: Event);

    /// Called only when [`Mode::stepping`](crate::Mode::stepping) is on. The frame goes on from
    /// whatever this leaves in `ram`.
    fn step(&mut self, _step: Step, _ram: &mut Ram) {}

    /// Called with [`step`](Self::step), before each sprite's turn and with `None` after the last.
    /// A frozen or knocked-back sprite has a turn and no step.
    fn turn(&mut self, _next: Option<Slot>, _ram: &Ram) {}

    /// Called with [`step`](Self::step), once a frame has had all its steps.
    fn last_step(&mut self, _ram: &mut Ram) {}

    /// The hero has entered a newly loaded screen, over an edge or by a door, passage or exit.
    fn enter(&mut self, _screen: ScreenId) {}

    /// An `AddValue` tried to write to cartridge RAM, which only the 6502 engine has.
    fn missed_cartridge_ram(&mut self) {}
}

impl Sink for Vec<Event> {
    fn event(&mut self, event: Event) {
        self.push(event);
    }
}

/// Drops every event.
impl Sink for () {
    fn event(&mut self, _event: Event) {}
}
