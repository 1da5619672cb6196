//! The seams: the addresses at which a part can run natively, each with its calling convention.

use super::flow;
use super::guard::{self, Guard};
use faxsprite_engine::data::Animation;
use faxsprite_engine::isa::BEHAVIOURS;
use faxsprite_engine::part::{HeroPart as H, Part, SpritePart as S};
use faxsprite_engine::ram::layout::{CURRENT_SLOT, SCRIPT_CURSOR};
use faxsprite_engine::ram::{Array, Byte, Word};

/// The original's working memory, as far as it crosses a seam.
pub(super) const COVER: Byte = Byte(0x0026);
pub(super) const DRAWING_X: Byte = Byte(0x0027);
pub(super) const DRAWING_Y: Byte = Byte(0x0028);
pub(super) const DRAWING_TILE: Byte = Byte(0x0033);
/// The x, y, width and height of the running sprite's body.
pub(super) const BODY: Array = Array(0x03E2);
/// The routine of the behaviours that do nothing: the interpreter's own return.
pub(super) const NO_BEHAVIOUR: u16 = 0xA6AE;

/// What a part expects of its caller, and what it leaves for it, as a set of bits.
pub(super) type Convention = u16;
/// `CURRENT_SLOT` holds a slot's number.
pub(super) const SLOT: Convention = 1 << 0;
/// So does X.
pub(super) const TAKES_X: Convention = 1 << 1 | SLOT;
/// And still does afterwards.
pub(super) const KEEPS_X: Convention = 1 << 2 | TAKES_X;
/// It goes on from `SCRIPT_CURSOR`, which is in the ROM, and leaves it right.
pub(super) const CURSOR: Convention = 1 << 3;
/// `BODY` is the running sprite's.
pub(super) const TAKES_BODY: Convention = 1 << 4;
/// It leaves `DRAWING_TILE` at 0.
pub(super) const CLEARS_TILE: Convention = 1 << 5;
/// And finds it so.
pub(super) const KEEPS_TILE: Convention = 1 << 6 | CLEARS_TILE;
/// RAM describes a screen of the data, which the native engine reads in place of the ROM.
pub(super) const SCREEN_LOADED: Convention = 1 << 7;
/// The carry is clear, as the dispatch of behaviours leaves it.
pub(super) const NO_CARRY: Convention = 1 << 8;
/// The hero holds a shield that blocks shots.
pub(super) const HAS_SHIELD: Convention = 1 << 9;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Work {
    Part(Part),
    BodyBox,
    /// The side is in X, and `SCREEN` already holds the neighbour.
    Edge,
    Frame {
        is_heros: bool,
    },
    /// It has no seam of its own: the drawing of a sprite is native if its animation can be.
    Animation(Animation),
    /// Only the calls in it can be native.
    MainLoop,
}

#[derive(Clone, Copy)]
pub(super) struct Seam {
    pub entry: u16,
    pub name: &'static str,
    pub work: Work,
    convention: Convention,
    pub guard: Option<Guard>,
}

const fn seam(entry: u16, name: &'static str, work: Work, convention: Convention) -> Seam {
    Seam { entry, name, work, convention, guard: None }
}

const fn hero(entry: u16, name: &'static str, part: H, convention: Convention) -> Seam {
    seam(entry, name, Work::Part(Part::Hero(part)), convention)
}

const fn sprite(entry: u16, name: &'static str, part: S, convention: Convention) -> Seam {
    seam(entry, name, Work::Part(Part::Sprite(part)), convention)
}

/// All parts but the behaviours and animations, in the order of a frame.
pub(super) const MAIN_PARTS: [Seam; 30] = [
    seam(0xCB47, "resetting the sprite list", Work::Part(Part::ResetList), CLEARS_TILE),
    hero(0xE0CA, "the hero's turn", H::Turn, SCREEN_LOADED).guarded(guard::TURN),
    hero(0xE103, "the hero's swing", H::Swing, 0),
    hero(0xE2C8, "climbing and jumping", H::Vertical, SCREEN_LOADED),
    hero(0xE174, "the hero's walk", H::Walk, SCREEN_LOADED).guarded(guard::WALK),
    seam(0xE8E9, "crossing an edge", Work::Edge, 0),
    hero(0xE0E8, "the hero's invulnerability", H::Recover, 0),
    hero(0xE526, "doors", H::Door, 0).guarded(guard::DOOR),
    hero(0xE905, "crumbling floors", H::Floor, 0),
    hero(0xE95D, "pushing a stone", H::Stone, 0),
    hero(0xE9C0, "passages", H::Passage, SCREEN_LOADED),
    hero(0xB982, "drawing the shield", H::DrawShield, KEEPS_TILE),
    hero(0xEBEE, "drawing the hero", H::DrawBody, KEEPS_TILE),
    hero(0xB7D6, "drawing the weapon", H::DrawWeapon, KEEPS_TILE),
    hero(0xBA5B, "the hero's spell", H::Spell, KEEPS_TILE),
    hero(0xC478, "using an item", H::Item, 0).guarded(guard::ITEM),
    seam(0x8000, "the sprite pass", Work::Part(Part::SpritePass), CLEARS_TILE),
    sprite(0x8151, "a spell's push", S::Pushed, TAKES_X),
    sprite(0xA66B, "the script interpreter", S::Script, KEEPS_X),
    sprite(0xA6BC, "the opcodes", S::Opcodes, KEEPS_X | CURSOR),
    sprite(0x8804, "the weapon's test", S::MeetWeapon, KEEPS_X).guarded(guard::WEAPON_TEST),
    sprite(0x8ADC, "the spell's test", S::MeetSpell, KEEPS_X).guarded(guard::SPELL_TEST),
    seam(0x8A08, "the body box", Work::BodyBox, KEEPS_X),
    sprite(0x877C, "the shield's test", S::MeetShield, SLOT | TAKES_BODY),
    // The same, once the shield has been found to be one that blocks.
    sprite(0x8783, "the shield's test", S::MeetShield, SLOT | TAKES_BODY | HAS_SHIELD)
        .guarded(guard::SHIELD_TEST),
    sprite(0x890A, "touching the hero", S::MeetHero, SLOT | TAKES_BODY).guarded(guard::TOUCH),
    sprite(0x8BD2, "drawing a sprite", S::Draw, SLOT),
    seam(0xF039, "drawing the hero's frames", Work::Frame { is_heros: true }, CLEARS_TILE),
    seam(0xF057, "drawing the sprites' frames", Work::Frame { is_heros: false }, CLEARS_TILE),
    hero(0xC88F, "the item timers", H::Timers, 0).guarded(guard::TIMERS),
];

/// Every part. Those that can run natively come first.
pub(super) fn all() -> Vec<Seam> {
    let mut seams = MAIN_PARTS.to_vec();
    for behaviour in BEHAVIOURS.iter().filter(|behaviour| behaviour.routine != NO_BEHAVIOUR) {
        if seams.iter().all(|seam| seam.entry != behaviour.routine) {
            let part = S::Behaviour(behaviour.id);
            seams.push(sprite(
                behaviour.routine,
                behaviour.mnemonic,
                part,
                TAKES_X | CURSOR | NO_CARRY,
            ));
        }
    }
    for &animation in Animation::ALL {
        let work = Work::Animation(animation);
        seams.extend(
            animation.routines().iter().map(|&entry| seam(entry, animation.name(), work, 0)),
        );
    }
    seams.push(seam(0xDB50, "the main loop", Work::MainLoop, 0));
    seams
}

impl Seam {
    const fn guarded(self, guard: Guard) -> Seam {
        Seam { guard: Some(guard), ..self }
    }

    #[inline]
    pub fn has(&self, convention: Convention) -> bool {
        self.convention & convention == convention
    }

    /// The registers and the working memory that it acts on.
    pub fn inputs(&self) -> (u8, Vec<Byte>) {
        let is_frame = matches!(self.work, Work::Frame { .. });
        let registers = [
            (self.has(TAKES_X) || self.work == Work::Edge, flow::X),
            (self.has(NO_CARRY), flow::CARRY),
            (is_frame, flow::A),
        ];
        let memory = chosen([
            (self.has(SLOT), &[CURRENT_SLOT]),
            (self.has(CURSOR), &CURSOR_BYTES),
            (self.has(TAKES_BODY), &BODY_BYTES),
            (self.has(KEEPS_TILE), &[DRAWING_TILE]),
            (is_frame, &[COVER, DRAWING_X, DRAWING_Y, DRAWING_TILE]),
        ]);
        (registers.iter().filter(|(is, _)| *is).map(|(_, register)| register).sum(), memory)
    }

    /// The working memory that it leaves as the original does.
    pub fn outputs(&self) -> Vec<Byte> {
        chosen([
            (self.work == Work::Part(Part::SpritePass), &[CURRENT_SLOT]),
            (self.has(CURSOR), &CURSOR_BYTES),
            (self.work == Work::BodyBox, &BODY_BYTES),
            (self.has(CLEARS_TILE), &[DRAWING_TILE]),
            (matches!(self.work, Work::Frame { .. }), &[COVER]),
        ])
    }
}

pub(super) const CURSOR_BYTES: [Byte; 2] = halves(SCRIPT_CURSOR);
pub(super) const BODY_BYTES: [Byte; 4] = [BODY.at(0), BODY.at(1), BODY.at(2), BODY.at(3)];

pub(super) const fn halves(word: Word) -> [Byte; 2] {
    [Byte(word.0), Byte(word.0 + 1)]
}

fn chosen<const N: usize>(groups: [(bool, &[Byte]); N]) -> Vec<Byte> {
    groups.into_iter().filter(|&(is, _)| is).flat_map(|(_, bytes)| bytes).copied().collect()
}
