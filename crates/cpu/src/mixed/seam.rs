//! The entries of the routines that can run natively, and what crosses each.

use super::doubt::Doubt;
use super::flow;
use super::plan::Planned;
use crate::checks::SCRIPT_ADDRESSES;
use crate::hooks::{Check, Hook, Report, Way};
use crate::machine::{Machine, Then};
use crate::processor::Bus;
use crate::reports::{DAMAGE_TO_HERO, DAMAGE_TO_SPRITE, DOOR_BLOCK, PUSHED_BLOCK, WAYS};
use faxsprite_engine::data::{Animation, SPRITE_KINDS};
use faxsprite_engine::isa::BEHAVIOURS;
use faxsprite_engine::part::{Drawing, HeroPart, Part, SpritePart};
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::ram::{Array, Byte, Word};
use faxsprite_engine::screen::ENGINE_BANK;
use faxsprite_engine::{Buttons, Cause, Fault, Slot, gear, hitbox};

/// The original's working memory, as far as it crosses a seam.
const COVER: Byte = Byte(0x0026);
const DRAWING_X: Byte = Byte(0x0027);
const DRAWING_Y: Byte = Byte(0x0028);
const DRAWING_TILE: Byte = Byte(0x0033);
/// The x, y, width and height of the running sprite's body.
const BODY: Array = Array(0x03E2);
/// The top of the sprite pass's loop, which has the slot in X.
pub(super) const NEXT_SLOT: u16 = 0x8011;
/// More than any part pushes. Below it, the stack is not followed.
const LOWEST_STACK: u8 = 0xE0;
pub(super) const LOWEST_PUSH: u16 = 0x01C0;

/// What a part expects of its caller, and what it leaves for it, as a set of bits.
pub(super) type Terms = u16;
/// `CURRENT_SLOT` holds a slot's number.
const SLOT: Terms = 1 << 0;
/// So does X.
const TAKES_X: Terms = 1 << 1 | SLOT;
/// And still does afterwards.
const KEEPS_X: Terms = 1 << 2 | TAKES_X;
/// It goes on from `SCRIPT_CURSOR`, which is in the ROM, and leaves it right.
const CURSOR: Terms = 1 << 3;
/// `BODY` is the running sprite's.
const TAKES_BODY: Terms = 1 << 4;
/// It leaves `DRAWING_TILE` at 0.
const CLEARS_TILE: Terms = 1 << 5;
/// And finds it so.
const KEEPS_TILE: Terms = 1 << 6 | CLEARS_TILE;
/// RAM describes a screen of the data, which the native engine reads in place of the ROM.
const SCREEN_LOADED: Terms = 1 << 7;
/// The carry is clear, as the dispatch of behaviours leaves it.
const NO_CARRY: Terms = 1 << 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Work {
    Part(Part),
    BodyBox,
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
    terms: Terms,
}

/// Every part, in the order of a frame. Those that can run natively come first.
pub(super) fn all() -> Vec<Seam> {
    use {HeroPart as H, SpritePart as S};
    let seam = |entry, name, work, terms| Seam { entry, name, work, terms };
    let hero = |entry, name, part, terms| seam(entry, name, Work::Part(Part::Hero(part)), terms);
    let sprite =
        |entry, name, part, terms| seam(entry, name, Work::Part(Part::Sprite(part)), terms);
    let mut seams = vec![
        seam(0xCB47, "resetting the sprite list", Work::Part(Part::ResetList), CLEARS_TILE),
        hero(0xE0CA, "the hero's turn", H::Turn, SCREEN_LOADED),
        hero(0xE103, "the hero's swing", H::Swing, 0),
        hero(0xE2C8, "climbing and jumping", H::Vertical, SCREEN_LOADED),
        hero(0xE174, "the hero's walk", H::Walk, SCREEN_LOADED),
        hero(0xE0E8, "the hero's invulnerability", H::Recover, 0),
        hero(0xE526, "doors", H::Door, 0),
        hero(0xE905, "crumbling floors", H::Floor, 0),
        hero(0xE95D, "pushing a stone", H::Stone, 0),
        hero(0xE9C0, "passages", H::Passage, SCREEN_LOADED),
        hero(0xB982, "drawing the shield", H::DrawShield, KEEPS_TILE),
        hero(0xEBEE, "drawing the hero", H::DrawBody, KEEPS_TILE),
        hero(0xB7D6, "drawing the weapon", H::DrawWeapon, KEEPS_TILE),
        hero(0xBA5B, "the hero's spell", H::Spell, KEEPS_TILE),
        hero(0xC478, "using an item", H::Item, 0),
        seam(0x8000, "the sprite pass", Work::Part(Part::SpritePass), CLEARS_TILE),
        sprite(0x8151, "a spell's push", S::Pushed, TAKES_X),
        sprite(0xA66B, "the script interpreter", S::Script, KEEPS_X),
        sprite(0xA6BC, "the opcodes", S::Opcodes, KEEPS_X | CURSOR),
        sprite(0x8804, "the weapon's test", S::MeetWeapon, KEEPS_X),
        sprite(0x8ADC, "the spell's test", S::MeetSpell, KEEPS_X),
        seam(0x8A08, "the body box", Work::BodyBox, KEEPS_X),
        sprite(0x877C, "the shield's test", S::MeetShield, SLOT | TAKES_BODY),
        sprite(0x890A, "touching the hero", S::MeetHero, SLOT | TAKES_BODY),
        sprite(0x8BD2, "drawing a sprite", S::Draw, SLOT),
        seam(0xF039, "drawing the hero's frames", Work::Frame { is_heros: true }, CLEARS_TILE),
        seam(0xF057, "drawing the sprites' frames", Work::Frame { is_heros: false }, CLEARS_TILE),
        hero(0xC88F, "the item timers", H::Timers, 0),
    ];
    // The behaviours that do nothing are the interpreter's own return.
    const NOTHING: u16 = 0xA6AE;
    for behaviour in BEHAVIOURS.iter().filter(|behaviour| behaviour.routine != NOTHING) {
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
    #[inline]
    fn has(&self, terms: Terms) -> bool {
        self.terms & terms == terms
    }

    /// The registers and the working memory that it acts on.
    pub fn inputs(&self) -> (u8, Vec<Byte>) {
        let is_frame = matches!(self.work, Work::Frame { .. });
        let registers =
            [(self.has(TAKES_X), flow::X), (self.has(NO_CARRY), flow::CARRY), (is_frame, flow::A)];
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

const CURSOR_BYTES: [Byte; 2] = halves(SCRIPT_CURSOR);
const BODY_BYTES: [Byte; 4] = [BODY.at(0), BODY.at(1), BODY.at(2), BODY.at(3)];

const fn halves(word: Word) -> [Byte; 2] {
    [Byte(word.0), Byte(word.0 + 1)]
}

fn chosen<const N: usize>(groups: [(bool, &[Byte]); N]) -> Vec<Byte> {
    groups.into_iter().filter(|&(is, _)| is).flat_map(|(_, bytes)| bytes).copied().collect()
}

type Mixing<'a, 'b> = Machine<'a, Doubt<'b>>;

/// Runs the part that starts here natively, if it can be.
#[inline(always)]
pub(super) fn cross(machine: &mut Mixing<'_, '_>, hook: Hook) -> Result<Then, Fault> {
    let plan = machine.bus.probe.plan;
    match plan.native_at(machine.processor.pc) {
        Some(planned) if is_called_as_planned(machine, planned) => run(machine, planned),
        None if hook == Hook::Seam && machine.processor.pc == NEXT_SLOT => {
            skip_free_slots(machine);
            Ok(Then::Execute)
        }
        _ if hook == Hook::Seam || !hook_is_in_doubt(machine, hook) => Ok(Then::Execute),
        _ => {
            machine.bus.probe.refuse();
            Err(machine.code_fault(Cause::CodeCrashed))
        }
    }
}

#[inline(always)]
fn is_called_as_planned(machine: &Mixing<'_, '_>, planned: &Planned) -> bool {
    let (seam, doubt, ram) = (&planned.seam, &machine.bus.probe, machine.ram());
    let (processor, slot) = (&machine.processor, machine.slot());
    let is_at_rest = machine.bus.board.is_at_rest()
        && ram[BANK] == ENGINE_BANK
        && processor.stack >= LOWEST_STACK
        && doubt.declined >> planned.number & 1 == 0
        && !doubt.covers(planned.input_registers, planned.inputs)
        && !doubt.is_on_return(processor.stack);
    is_at_rest
        && (!seam.has(SLOT) || ram[CURRENT_SLOT] == slot.number())
        && (!seam.has(TAKES_X) || processor.x == slot.number())
        && (!seam.has(CURSOR) || SCRIPT_ADDRESSES.contains(&ram.word(SCRIPT_CURSOR)))
        && (!seam.has(NO_CARRY) || processor.status() & flow::CARRY == 0)
        && (!seam.has(KEEPS_TILE) || ram[DRAWING_TILE] == 0)
        && (!seam.has(TAKES_BODY) || BODY_BYTES.map(|byte| ram[byte]) == body(machine, slot))
        && (!seam.has(SCREEN_LOADED) || has_screen_loaded(machine))
        && match seam.work {
            // A script's `AddValue` must find the return addresses where the native engine has them.
            Work::Part(Part::SpritePass) => processor.stack == 0xFD,
            Work::Part(Part::Sprite(SpritePart::Script)) => processor.stack == 0xFB,
            Work::Part(Part::Sprite(SpritePart::Draw)) => {
                let id = machine.data.tables.model(ram[ID.of(slot)]);
                let routine =
                    machine.data.tables.word_at(Animation::table_entry(id)).wrapping_add(1);
                id < SPRITE_KINDS && doubt.plan.is_native_animation(routine)
            }
            // With another weapon, the original follows a pointer to nowhere.
            Work::Part(Part::Hero(HeroPart::DrawWeapon)) => {
                !(gear::BEST + 1..0x80).contains(&ram[WEAPON])
            }
            // Trying a door is rare, and indoors it turns on what earlier tests left behind.
            Work::Part(Part::Hero(HeroPart::Turn | HeroPart::Door)) => {
                !Buttons(ram[PRESSED]).any(Buttons::UP)
            }
            _ => true,
        }
}

#[inline]
fn body(machine: &Mixing<'_, '_>, slot: Slot) -> [u8; 4] {
    let body = hitbox::body(machine.ram(), machine.data, slot);
    [body.x, body.y, body.width, body.height]
}

#[inline]
fn has_screen_loaded(machine: &Mixing<'_, '_>) -> bool {
    let ram = machine.ram();
    let holds = |array: Array, bytes: &[u8]| ram.0[usize::from(array.0)..].starts_with(bytes);
    machine.data.areas.get(usize::from(ram[AREA])).is_some_and(|area| {
        let screen = area.screens.get(usize::from(ram[SCREEN]));
        holds(AREA_POINTERS, &area.pointers)
            && screen.is_some_and(|screen| holds(NEIGHBOURS, &screen.neighbours))
    })
}

#[inline(always)]
fn run(machine: &mut Mixing<'_, '_>, planned: &Planned) -> Result<Then, Fault> {
    let seam = &planned.seam;
    let part = match seam.work {
        Work::Part(part) => Some(part),
        Work::Frame { is_heros } => {
            let [x, y, first_tile, cover] =
                [DRAWING_X, DRAWING_Y, DRAWING_TILE, COVER].map(|byte| machine.ram()[byte]);
            machine.bus.board.ram[COVER] = 0;
            Some(Part::Frame(Drawing {
                is_heros,
                frame: machine.processor.a,
                x,
                y,
                first_tile,
                cover,
            }))
        }
        Work::BodyBox => {
            *machine.bus.board.ram.bytes_mut(BODY) = body(machine, machine.slot());
            None
        }
        Work::Animation(_) | Work::MainLoop => return Ok(Then::Execute),
    };
    let bus = &mut machine.bus;
    if let Some(part) = part {
        part.run(machine.data, bus.board.ram, bus.sink)?;
    }
    if part == Some(Part::SpritePass) {
        bus.board.ram[CURRENT_SLOT] = 0;
    }
    if seam.has(CLEARS_TILE) {
        bus.board.ram[DRAWING_TILE] = 0;
    }
    let kept = if seam.has(KEEPS_X) { flow::X } else { 0 };
    bus.probe.after_native(planned, kept);
    let then = machine.return_skipping(0);
    take_next_call(machine);
    Ok(then)
}

/// Calls follow calls, and starting the processor for one instruction costs more than it.
#[inline(always)]
fn take_next_call(machine: &mut Mixing<'_, '_>) {
    const CALL: u8 = 0x20;
    let Machine { processor, bus, .. } = machine;
    if let Some(bytes) = bus.fetch_next(processor.pc).filter(|&bytes| bytes as u8 == CALL) {
        bus.probe.note_call(processor.stack);
        processor.pc = processor.pc.wrapping_add(3);
        processor.call(bus, (bytes >> 8) as u16);
    }
}

/// Goes on to the next slot that holds a sprite, or to the last, as the game's own loop would.
#[inline(always)]
fn skip_free_slots(machine: &mut Mixing<'_, '_>) {
    if machine.bus.probe.registers & flow::X == 0 {
        let is_free = |slot: Slot| machine.bus.board.ram[ID.of(slot)] >= 0x80;
        while machine.processor.x != 0 && Slot::new(machine.processor.x).is_some_and(is_free) {
            machine.processor.x -= 1;
        }
    }
}

/// Whether the harness is about to act on something in doubt.
#[inline(never)]
fn hook_is_in_doubt(machine: &mut Mixing<'_, '_>, hook: Hook) -> bool {
    let (registers, memory): (u8, &[Byte]) = match hook {
        Hook::FarCall if machine.calls_dialogue() => (flow::A, &[]),
        Hook::CheckedOpcode | Hook::CheckedBehaviour => (0, &CURSOR_BYTES),
        Hook::Check(Check::Action | Check::Axis | Check::AddValue) => (0, &CURSOR_BYTES),
        Hook::Check(Check::Animation | Check::SpriteFrame | Check::HeroFrame) => (flow::A, &[]),
        Hook::Report(Report::Sound) => (flow::A, &[]),
        Hook::Report(Report::Spawn) => (flow::Y, &[]),
        Hook::Report(Report::Drop) => (flow::A | flow::X, &[]),
        Hook::Report(Report::Edge) | Hook::CheckedEdge => (flow::X, &[]),
        Hook::Report(Report::WeaponHit | Report::SpellHit) => (0, &[DAMAGE_TO_SPRITE]),
        Hook::Report(Report::HeroHit) => (0, &const { halves(DAMAGE_TO_HERO) }),
        Hook::Report(Report::BlockPushed) => (0, &[PUSHED_BLOCK]),
        Hook::Leave(Way::Door) => (0, &[DOOR_BLOCK]),
        Hook::Leave(Way::Passage | Way::Gate) => (flow::Y, &const { halves(WAYS) }),
        _ => (0, &[]),
    };
    let doubt = &machine.bus.probe;
    let returns = matches!(hook, Hook::FarCall | Hook::Wait | Hook::Leave(_));
    doubt.covers(registers, doubt.plan.scratch.set_of(memory.iter().copied()))
        || returns && doubt.is_on_return(machine.processor.stack)
}
