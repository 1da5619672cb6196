use crate::{Attack, Screen, Side};
use faxsprite_engine as engine;

/// Something that happened in a frame. Nothing waits for the host: the frame went on after it.
///
/// An `id` can be 255: as in the game, a sprite can still be hit on the frame that it vanishes.
///
/// Later releases may add events and fields, so match with `..` and a last arm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Event {
    /// A sound effect is asked for.
    #[non_exhaustive]
    Sound {
        /// The game's number for it.
        id: u8,
    },
    /// A piece of music is asked for.
    #[non_exhaustive]
    Music {
        /// The game's number for it.
        id: u8,
    },
    /// The game would open a dialogue. The state is as if it had closed at once and done nothing.
    #[non_exhaustive]
    Dialogue {
        /// The game's number for it.
        script: u8,
        /// If it is a locked door's, what opens that. From 1: keys A, K, Q, J and Jo, the Ring of
        /// Elf, the Ring of Dworf and the Demon's Ring.
        lock: Option<u8>,
    },
    /// The hero took an item, a coin or bread.
    #[non_exhaustive]
    PickUp {
        /// Where it was.
        slot: u8,
        /// What it was.
        id: u8,
        /// A coin's gold, or bread's health.
        value: u8,
    },
    /// The elixir saved the hero. It is spent, and his health and magic are full.
    #[non_exhaustive]
    Elixir {},
    /// A sprite made another: a shot, a minion or a drop.
    #[non_exhaustive]
    Spawn {
        /// Where the new one is.
        slot: u8,
        /// What it is.
        id: u8,
        /// The slot of the one that made it.
        parent: u8,
    },
    /// The hero hit a sprite.
    #[non_exhaustive]
    SpriteHit {
        /// Where it is.
        slot: u8,
        /// What it is.
        id: u8,
        /// What hit it.
        by: Attack,
        /// The health that it lost.
        damage: u8,
    },
    /// A sprite was killed. Its slot now holds a death effect.
    #[non_exhaustive]
    SpriteDied {
        /// Where it was.
        slot: u8,
        /// What it was.
        id: u8,
    },
    /// The shield stopped a shot. A `HeroHit` follows if any damage got through.
    #[non_exhaustive]
    ShieldBlock {
        /// Where the shot was.
        slot: u8,
        /// What it was.
        id: u8,
    },
    /// A sprite hurt the hero.
    #[non_exhaustive]
    HeroHit {
        /// Where it is.
        slot: u8,
        /// What it is.
        id: u8,
        /// The health that he lost, in 1/256 point.
        damage: u16,
    },
    /// The hero died, which stops the session.
    #[non_exhaustive]
    HeroDied {},
    /// The hero cast a spell.
    #[non_exhaustive]
    SpellCast {
        /// From 0: Deluge, Thunder, Fire, Death, Tilte.
        spell: u8,
    },
    /// The hero used up his selected item.
    #[non_exhaustive]
    ItemUsed {
        /// The game's number for it.
        item: u8,
    },
    /// The hero crossed an edge, and the session has followed him.
    #[non_exhaustive]
    Edge {
        /// The edge that he left by.
        side: Side,
        /// Where he is now.
        to: Screen,
    },
    /// The hero opened a door. As at the next two events, he stays until you
    /// [load a screen](crate::Session::load_screen), unless [doors](crate::Session::set_doors) are on.
    #[non_exhaustive]
    Door {
        /// The door's place: 16 times its row of blocks, plus its column.
        block: u8,
        /// Where it leads, if anywhere.
        to: Option<Screen>,
    },
    /// The hero stands in a way to another screen.
    #[non_exhaustive]
    Passage {
        /// Where it leads.
        to: Screen,
    },
    /// The hero stands in the way out of a building.
    #[non_exhaustive]
    BuildingExit {
        /// The screen that he came from, or else the one with the building's door.
        to: Option<Screen>,
    },
    /// The hero pushed a stone aside.
    #[non_exhaustive]
    BlockPushed {
        /// The stone's place: 16 times its row of blocks, plus its column.
        block: u8,
    },
    /// The last boss is gone, and the game would show its ending.
    #[non_exhaustive]
    GameWon {},
}

impl Event {
    /// `area` is the session's.
    pub(crate) fn of(event: engine::Event, area: u8) -> Event {
        use engine::Event as Inner;
        match event {
            Inner::Sound { id } => Event::Sound { id },
            Inner::Music { id } => Event::Music { id },
            Inner::Dialogue { script, lock } => Event::Dialogue { script, lock },
            Inner::PickUp { slot, id, value } => Event::PickUp { slot: slot.number(), id, value },
            Inner::Elixir => Event::Elixir {},
            Inner::Spawn { slot, id, parent } => {
                Event::Spawn { slot: slot.number(), id, parent: parent.number() }
            }
            Inner::SpriteHit { slot, id, by, damage } => {
                Event::SpriteHit { slot: slot.number(), id, by, damage }
            }
            Inner::SpriteDied { slot, id } => Event::SpriteDied { slot: slot.number(), id },
            Inner::ShieldBlock { slot, id } => Event::ShieldBlock { slot: slot.number(), id },
            Inner::HeroHit { slot, id, damage } => {
                Event::HeroHit { slot: slot.number(), id, damage }
            }
            Inner::HeroDied => Event::HeroDied {},
            Inner::SpellCast { spell } => Event::SpellCast { spell },
            Inner::ItemUsed { item } => Event::ItemUsed { item },
            Inner::Edge { side, screen } => {
                Event::Edge { side, to: Screen { area, number: screen } }
            }
            Inner::Door { block, to } => Event::Door { block, to },
            Inner::Passage { area, screen } => {
                Event::Passage { to: Screen { area, number: screen } }
            }
            Inner::BuildingExit { to } => Event::BuildingExit { to },
            Inner::GameWon => Event::GameWon {},
            Inner::BlockPushed { block } => Event::BlockPushed { block },
        }
    }
}
