//! The events, as read from the original's registers and working memory.

use crate::hooks::{Report, Way};
use crate::machine::{Machine, Probe, Then, slot_numbered};
use crate::processor::Processor;
use faxsprite_engine::ram::layout::{
    AREA, CURRENT_SLOT, DOOR_LOCK, ID, SCREEN, SELECTED_ITEM, SELECTED_SPELL, VALUE,
};
use faxsprite_engine::ram::{Byte, Word};
use faxsprite_engine::travel::{self, Frame};
use faxsprite_engine::{Attack, Event, Fault, GameData, Ram, Side};
use std::ops::Range;

pub(crate) const DAMAGE_TO_SPRITE: Byte = Byte(0x0000);
pub(crate) const DAMAGE_TO_HERO: Word = Word(0x04BC);
/// The list of passages or gates that is being searched.
pub(crate) const WAYS: Word = Word(0x0002);
pub(crate) const DOOR_BLOCK: Byte = Byte(0x006A);
pub(crate) const PUSHED_BLOCK: Byte = Byte(0x00D5);
/// The code that asks for a key or ring.
const REFUSALS: Range<u16> = 0xEB51..0xEBD1;
/// The sound of each tick of a refilling bar.
const REFILL_TICK: u8 = 0x13;

impl<P: Probe> Machine<'_, P> {
    pub fn report(&mut self, report: Report) {
        if let Some(event) = event(report, self.ram(), &self.processor) {
            self.emit(event);
        }
    }

    /// At the far call that opens a dialogue.
    pub fn report_dialogue(&mut self) {
        let mut caller = self.processor;
        caller.leave(&mut self.bus);
        self.emit(dialogue(self.ram(), self.processor.a, caller.pc));
    }

    /// The native engine does the loading, for which the original would take many frames.
    pub fn leave_by(&mut self, way: Way) -> Result<Then, Fault> {
        let peek = |address| self.peek(address);
        let (way, event) = leaving(way, self.ram(), self.data, &self.processor, &peek);
        if let Some(event) = event {
            self.emit(event);
        }
        if self.mode.doors {
            let taken = travel::take(self.bus.board.ram, self.data, self.bus.sink, way);
            if taken.map_err(|cause| Fault { slot: None, address: 0, cause })? == Frame::Ends {
                return Ok(Then::Finish);
            }
        }
        Ok(self.return_skipping(0))
    }
}

#[inline]
pub(crate) fn event(report: Report, ram: &Ram, registers: &Processor) -> Option<Event> {
    let slot = slot_numbered(ram[CURRENT_SLOT]);
    let id = ram[ID.of(slot)];
    let hit = |by| Event::SpriteHit { slot, id, by, damage: ram[DAMAGE_TO_SPRITE] };
    let event = match report {
        Report::Sound if registers.a == REFILL_TICK => return None,
        Report::Sound => Event::Sound { id: registers.a },
        Report::PickUp => Event::PickUp { slot, id, value: ram[VALUE.of(slot)] },
        Report::Elixir => Event::Elixir,
        Report::Spawn => {
            let child = slot_numbered(registers.y);
            Event::Spawn { slot: child, id: ram[ID.of(child)], parent: slot }
        }
        Report::Drop => {
            let child = slot_numbered(registers.x);
            Event::Spawn { slot: child, id: registers.a, parent: slot }
        }
        Report::WeaponHit => hit(Attack::Weapon),
        Report::SpellHit => hit(Attack::Spell),
        Report::SpriteDied => Event::SpriteDied { slot, id },
        Report::ShieldBlock => Event::ShieldBlock { slot, id },
        Report::HeroHit => Event::HeroHit { slot, id, damage: ram.word(DAMAGE_TO_HERO) },
        Report::HeroDied => Event::HeroDied,
        Report::SpellCast => Event::SpellCast { spell: ram[SELECTED_SPELL] },
        Report::ItemUsed => Event::ItemUsed { item: ram[SELECTED_ITEM] },
        Report::Edge => {
            let side = Side::ALL[usize::from(registers.x) % Side::ALL.len()];
            Event::Edge { side, screen: ram[SCREEN] }
        }
        Report::BlockPushed => Event::BlockPushed { block: ram[PUSHED_BLOCK] },
    };
    Some(event)
}

/// `caller` is the address that follows the far call's instruction.
pub(crate) fn dialogue(ram: &Ram, script: u8, caller: u16) -> Event {
    let lock = REFUSALS.contains(&caller).then(|| ram[DOOR_LOCK] & 0x7F);
    Event::Dialogue { script, lock }
}

/// The way that the hero is about to take, with its event. `peek` reads the code.
pub(crate) fn leaving(
    way: Way,
    ram: &Ram,
    data: &GameData,
    registers: &Processor,
    peek: &dyn Fn(u16) -> u8,
) -> (travel::Way, Option<Event>) {
    let entry = ram.word(WAYS).wrapping_add(registers.y.into());
    let field = |index| peek(entry.wrapping_add(index));
    let (way, listed) = match way {
        Way::Door => (travel::Way::Door { block: ram[DOOR_BLOCK] }, None),
        Way::BuildingExit => (travel::Way::Gate, None),
        Way::Passage => (travel::Way::Passage, Some((ram[AREA], field(1)))),
        Way::Gate => (travel::Way::Gate, Some((field(1), field(2)))),
    };
    let listed = listed.map(|(area, screen)| Event::Passage { area, screen });
    (way, listed.or_else(|| travel::event(ram, data, way)))
}
