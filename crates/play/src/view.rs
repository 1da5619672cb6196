//! The sprites and the hero in plain words.

use crate::hero::{Facing, item_name, special_item_names};
use faxsprite_engine::data::Category;
use faxsprite_engine::gear::{ARMOUR_NAMES, SHIELD_NAMES, SPELL_NAMES, WEAPON_NAMES};
use faxsprite_engine::isa::{Behaviour, Flow, LAUNCH, Op};
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{GameData, Ram, Slot};

/// A sprite in its slot.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct SpriteView<'a> {
    pub slot: Slot,
    pub id: u8,
    /// Empty for an id that the game has no name for.
    pub name: &'a str,
    pub category: Option<Category>,
    pub x: u8,
    pub y: u8,
    pub facing: Facing,
    pub health: u8,
    pub phase: u8,
    /// The behaviour that its script started last.
    pub behaviour: Option<&'static Behaviour>,
    /// The opcode of the added move that it runs instead, or `Launch` for a shot in flight.
    pub moving: Option<&'static Op>,
    /// The behaviour is over, and the script goes on.
    pub finished: bool,
    /// The behaviour's remaining frames; 0 is unlimited.
    pub frames_left: u8,
    /// The address that its script reads next.
    pub script: u16,
    pub hidden: bool,
    pub airborne: bool,
    /// A weapon or spell is pushing it, and its script waits.
    pub knocked_back: bool,
}

impl<'a> SpriteView<'a> {
    /// The sprites, from slot 7 down.
    #[inline]
    pub fn all(ram: &Ram, data: &'a GameData) -> impl Iterator<Item = SpriteView<'a>> {
        Slot::all().filter_map(move |slot| SpriteView::of(ram, data, slot))
    }

    /// The sprite in a slot, unless the slot is free.
    #[inline]
    pub fn of(ram: &Ram, data: &'a GameData, slot: Slot) -> Option<SpriteView<'a>> {
        let id = ram[ID.of(slot)];
        (id != NONE).then(|| SpriteView {
            slot,
            id,
            name: data.sprite_names.get(usize::from(id)).map_or("", String::as_str),
            category: data.category(id),
            x: ram[X.of(slot)],
            y: ram[Y.of(slot)],
            facing: Facing::new(ram.is(FACES_RIGHT.of(slot))),
            health: ram[HEALTH.of(slot)],
            phase: ram[PHASE.of(slot)],
            behaviour: Behaviour::decode(ram[BEHAVIOUR.of(slot)]),
            moving: Op::in_game(&data.tables, ram[BEHAVIOUR.of(slot)])
                .filter(|op| op.flow == Flow::Move || op.byte == LAUNCH),
            finished: ram.is(FINISHED.of(slot)),
            frames_left: ram[FRAMES_LEFT.of(slot)],
            script: u16::from_le_bytes([ram[SCRIPT_LOW.of(slot)], ram[SCRIPT_HIGH.of(slot)]]),
            hidden: ram.is(HIDDEN.of(slot)),
            airborne: ram.is(AIRBORNE.of(slot)),
            knocked_back: ram[STUN.of(slot)] != 0 || ram[PUSH.of(slot)] != NONE,
        })
    }

    /// The behaviour's mnemonic without `Behavior_`, as in `Hop`, or the move's.
    pub fn behaviour_name(&self) -> Option<&'static str> {
        let name =
            self.behaviour.map(|behaviour| behaviour.mnemonic.trim_start_matches("Behavior_"));
        name.or(self.moving.map(|op| op.mnemonic))
    }
}

/// What the hero's body is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Standing,
    Walking,
    Jumping,
    Falling,
    Climbing,
    Flying,
    KnockedBack,
    Dead,
}

impl Motion {
    fn of(ram: &Ram) -> Motion {
        match () {
            _ if ram[HERO_DEAD] != 0 => Motion::Dead,
            _ if ram.is(HERO_KNOCKED_BACK) => Motion::KnockedBack,
            _ if ram.is(HERO_FLYING) => Motion::Flying,
            _ if ram.is(HERO_AT_LADDER) && ram.is(HERO_HOLDS_LADDER) => Motion::Climbing,
            _ if ram.is(HERO_JUMPING) => Motion::Jumping,
            _ if ram.is(HERO_FALLING) => Motion::Falling,
            _ if ram.is(HERO_WALKING) => Motion::Walking,
            _ => Motion::Standing,
        }
    }

    pub fn name(self) -> &'static str {
        ["standing", "walking", "jumping", "falling", "climbing", "flying", "knocked back", "dead"]
            [self as usize]
    }
}

/// The hero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HeroView {
    pub x: u8,
    pub y: u8,
    pub facing: Facing,
    pub motion: Motion,
    pub swinging: bool,
    /// The frames of invulnerability left.
    pub invulnerable: u8,
    pub health: u8,
    /// In 1/256 point.
    pub health_fraction: u8,
    pub magic: u8,
    pub gold: u32,
    pub experience: u16,
    pub weapon: Option<&'static str>,
    pub armour: Option<&'static str>,
    pub shield: Option<&'static str>,
    pub spell: Option<&'static str>,
    pub item: Option<&'static str>,
    special_items: u8,
}

impl HeroView {
    #[inline]
    pub fn of(ram: &Ram) -> HeroView {
        let gear = |names: &[&'static str], byte| names.get(usize::from(ram[byte])).copied();
        HeroView {
            x: ram[HERO_X],
            y: ram[HERO_Y],
            facing: Facing::new(ram.is(HERO_FACES_RIGHT)),
            motion: Motion::of(ram),
            swinging: ram.is(HERO_SWINGING),
            invulnerable: ram[INVULNERABLE],
            health: ram[HERO_HEALTH],
            health_fraction: ram[HERO_HEALTH_FRACTION],
            magic: ram[MAGIC_POINTS],
            gold: u32::from_le_bytes([ram[GOLD.at(0)], ram[GOLD.at(1)], ram[GOLD.at(2)], 0]),
            experience: ram.word(EXPERIENCE),
            weapon: gear(&WEAPON_NAMES, WEAPON),
            armour: gear(&ARMOUR_NAMES, ARMOUR),
            shield: gear(&SHIELD_NAMES, SHIELD),
            spell: gear(&SPELL_NAMES, SELECTED_SPELL),
            item: item_name(ram[SELECTED_ITEM]),
            special_items: ram[SPECIAL_ITEMS],
        }
    }

    /// His special items.
    pub fn carries(&self) -> impl Iterator<Item = &'static str> + use<> {
        special_item_names(self.special_items)
    }
}
