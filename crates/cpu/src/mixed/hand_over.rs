//! Passes control from the 6502 to the native parts, and back.

use super::plan::Planned;
use super::seam::*;
use super::taint::Taint;
use super::{flow, guard, sprite_loop};
use crate::checks::SCRIPT_ADDRESSES;
use crate::hooks::{Check, Hook, Report, Way};
use crate::machine::{Machine, Then};
use crate::processor::Bus;
use crate::reports::{DAMAGE_TO_HERO, DAMAGE_TO_SPRITE, DOOR_BLOCK, PUSHED_BLOCK, WAYS};
use faxsprite_engine::data::{Animation, Area, SPRITE_KINDS};
use faxsprite_engine::part::{Drawing, HeroPart, Part, SpritePart};
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::ram::{Array, Byte};
use faxsprite_engine::screen::ENGINE_BANK;
use faxsprite_engine::{Cause, Fault, Ram, Side, Slot, gear, hitbox};

/// More than any part pushes. Below it, the stack is not followed.
const LOWEST_STACK: u8 = 0xE0;

pub(super) type Mixing<'a, 'b> = Machine<'a, Taint<'b>>;

/// Runs natively from this hook on, for as long as it can.
#[inline(always)]
pub(super) fn at_hook(machine: &mut Mixing<'_, '_>, hook: Hook) -> Result<Then, Fault> {
    // The harness has nothing left to do at these.
    let is_idle = matches!(hook, Hook::Seam | Hook::PassEnds);
    let has_called =
        is_idle && machine.bus.probe.plan.native_at(machine.processor.pc).is_none() && {
            let bytes = machine.bus.fetch(machine.processor.pc);
            take_call(machine, bytes)
        };
    if run_calls(machine)? || has_called {
        Ok(Then::Resume)
    } else if is_idle || !hook_reads_taint(machine, hook) {
        Ok(Then::Execute)
    } else {
        machine.bus.probe.refuse();
        Err(machine.code_fault(Cause::CodeCrashed))
    }
}

/// Runs the part that starts here, and those that are called straight after it, since starting the
/// processor for one instruction costs more than most parts. Says whether it has run anything.
#[inline(never)]
fn run_calls(machine: &mut Mixing<'_, '_>) -> Result<bool, Fault> {
    let mut has_run = false;
    loop {
        let has_run_part = run_part(machine)?;
        if !(sprite_loop::advance(machine) || has_run_part) {
            return Ok(has_run);
        }
        has_run = true;
        let next = machine.bus.fetch_next(machine.processor.pc);
        if machine.is_out_of_time() || !next.is_some_and(|bytes| take_call(machine, bytes)) {
            return Ok(true);
        }
    }
}

/// Runs the next instruction, of these bytes, if it is a call. Says whether it was.
#[inline(always)]
fn take_call(machine: &mut Mixing<'_, '_>, bytes: u32) -> bool {
    const CALL: u8 = 0x20;
    let Machine { processor, bus, .. } = machine;
    if bytes as u8 == CALL {
        bus.probe.note_call(processor.stack);
        processor.pc = processor.pc.wrapping_add(3);
        processor.cycles += 6;
        processor.call(bus, (bytes >> 8) as u16);
    }
    bytes as u8 == CALL
}

/// Runs the part that starts here and returns from it, if it can be native. Says whether it was.
#[inline(always)]
fn run_part(machine: &mut Mixing<'_, '_>) -> Result<bool, Fault> {
    let (entry, plan) = (machine.processor.pc, machine.bus.probe.plan);
    // With a constant seam, the compiler drops the checks that the part does not need.
    macro_rules! by_entry {
        ($($index:literal)*) => {
            $(if entry == const { MAIN_PARTS[$index].entry } {
                let Some(planned) = plan.native_at(entry) else { return Ok(false) };
                return run_seam(machine, &const { MAIN_PARTS[$index] }, planned);
            })*
        };
    }
    by_entry!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29);
    plan.native_at(entry).map_or(Ok(false), |planned| run_seam(machine, &planned.seam, planned))
}

#[inline(always)]
fn run_seam(machine: &mut Mixing<'_, '_>, seam: &Seam, planned: &Planned) -> Result<bool, Fault> {
    if !is_called_as_planned(machine, seam, planned) {
        return Ok(false);
    }
    let part = match seam.work {
        Work::Part(part) => Some(part),
        Work::Frame { is_heros } => {
            let [x, y, first_tile, cover] =
                [DRAWING_X, DRAWING_Y, DRAWING_TILE, COVER].map(|byte| machine.ram()[byte]);
            let frame = machine.processor.a;
            machine.bus.board.ram[COVER] = 0;
            Some(Part::Frame(Drawing { is_heros, frame, x, y, first_tile, cover }))
        }
        Work::Edge => side(machine).map(|side| Part::Hero(HeroPart::Cross(side))),
        Work::BodyBox => {
            *machine.bus.board.ram.bytes_mut(BODY) = body(machine, machine.slot());
            None
        }
        Work::Animation(_) | Work::MainLoop => return Ok(false),
    };
    let bus = &mut machine.bus;
    if let Some(part) = part {
        part.run(machine.data, bus.board.ram, bus.sink)?;
    }
    if matches!(part, Some(Part::SpritePass)) {
        bus.board.ram[CURRENT_SLOT] = 0;
    }
    if seam.has(CLEARS_TILE) {
        bus.board.ram[DRAWING_TILE] = 0;
    }
    bus.probe.after_native(planned, if seam.has(KEEPS_X) { flow::X } else { 0 });
    machine.return_skipping(0);
    Ok(true)
}

#[inline(always)]
fn is_called_as_planned(machine: &Mixing<'_, '_>, seam: &Seam, planned: &Planned) -> bool {
    let (taint, ram, data) = (&machine.bus.probe, machine.ram(), machine.data);
    let (processor, slot) = (&machine.processor, machine.slot());
    let is_at_rest = machine.bus.board.is_at_rest()
        && ram[BANK] == ENGINE_BANK
        && processor.stack >= LOWEST_STACK
        && (taint.declined == 0 || taint.declined >> planned.number & 1 == 0)
        && !taint.covers(planned.input_registers, planned.inputs)
        && !taint.covers_return(processor.stack);
    is_at_rest
        && (!seam.has(SLOT) || ram[CURRENT_SLOT] == slot.number())
        && (!seam.has(TAKES_X) || processor.x == slot.number())
        && (!seam.has(CURSOR) || SCRIPT_ADDRESSES.contains(&ram.word(SCRIPT_CURSOR)))
        && (!seam.has(NO_CARRY) || processor.status() & flow::CARRY == 0)
        && (!seam.has(KEEPS_TILE) || ram[DRAWING_TILE] == 0)
        && (!seam.has(HAS_SHIELD) || ram[SHIELD] < gear::BEST)
        && (!seam.has(TAKES_BODY) || BODY_BYTES.map(|byte| ram[byte]) == body(machine, slot))
        && (!seam.has(SCREEN_LOADED) || has_screen_loaded(machine))
        && (!planned.needs_guard || seam.guard.is_none_or(|it| (it.holds)(ram, data, slot)))
        && match seam.work {
            // A script's `AddValue` must find the return addresses where the native engine has them.
            Work::Part(Part::SpritePass) => processor.stack == 0xFD,
            Work::Part(Part::Sprite(SpritePart::Script)) => {
                let is_native = |routine| taint.plan.is_native_behaviour(routine);
                processor.stack == 0xFB
                    && (!planned.needs_guard
                        || guard::next_behaviour(ram, data, slot).is_some_and(is_native))
            }
            Work::Part(Part::Sprite(SpritePart::Draw)) => {
                let id = data.tables.model(ram[ID.of(slot)]);
                let routine = data.tables.word_at(Animation::table_entry(id)).wrapping_add(1);
                id < SPRITE_KINDS && taint.plan.is_native_animation(routine)
            }
            // With another weapon, the original follows a pointer to nowhere.
            Work::Part(Part::Hero(HeroPart::DrawWeapon)) => {
                !(gear::BEST + 1..0x80).contains(&ram[WEAPON])
            }
            // Indoors, trying a door turns on what earlier tests left behind.
            Work::Part(Part::Hero(HeroPart::Turn | HeroPart::Door)) => !guard::tries_door(ram),
            Work::Edge => {
                let neighbour = side(machine).map(|side| ram[NEIGHBOURS.at(side as u8)]);
                neighbour == Some(ram[SCREEN])
                    && ram[SCREEN] != NONE
                    && loaded_area(machine).is_some()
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
fn side(machine: &Mixing<'_, '_>) -> Option<Side> {
    Side::ALL.get(usize::from(machine.processor.x)).copied()
}

/// The area of the data that RAM describes, if it describes one.
#[inline]
fn loaded_area<'a>(machine: &Mixing<'a, '_>) -> Option<&'a Area> {
    let area = machine.data.areas.get(usize::from(machine.ram()[AREA]))?;
    holds(machine.ram(), AREA_POINTERS, &area.pointers).then_some(area)
}

#[inline]
fn has_screen_loaded(machine: &Mixing<'_, '_>) -> bool {
    let ram = machine.ram();
    let screen = loaded_area(machine).and_then(|area| area.screens.get(usize::from(ram[SCREEN])));
    screen.is_some_and(|screen| holds(ram, NEIGHBOURS, &screen.neighbours))
}

#[inline]
fn holds(ram: &Ram, array: Array, bytes: &[u8]) -> bool {
    ram.0[usize::from(array.0)..].starts_with(bytes)
}

/// Whether the harness is about to act on a tainted value.
#[inline(never)]
fn hook_reads_taint(machine: &mut Mixing<'_, '_>, hook: Hook) -> bool {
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
    let taint = &machine.bus.probe;
    let returns = matches!(hook, Hook::FarCall | Hook::Wait | Hook::Leave(_));
    taint.covers(registers, taint.plan.scratch.set_of(memory.iter().copied()))
        || returns && taint.covers_return(machine.processor.stack)
}
