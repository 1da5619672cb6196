//! The events, as read from the original's registers and working memory.

use crate::hooks::{Report, Way};
use crate::machine::{Machine, Probe, slot_numbered};
use faxsprite_engine::data::world::BUILDINGS;
use faxsprite_engine::ram::layout::{AREA, ID, SCREEN, SELECTED_ITEM, SELECTED_SPELL, VALUE};
use faxsprite_engine::ram::{Byte, Word};
use faxsprite_engine::{Attack, Event, Side};

pub(crate) const DAMAGE_TO_SPRITE: Byte = Byte(0x0000);
pub(crate) const DAMAGE_TO_HERO: Word = Word(0x04BC);
/// The list of passages or gates that is being searched.
pub(crate) const WAYS: Word = Word(0x0002);
pub(crate) const DOOR_BLOCK: Byte = Byte(0x006A);
pub(crate) const PUSHED_BLOCK: Byte = Byte(0x00D5);
/// The sound of each tick of a refilling bar.
const REFILL_TICK: u8 = 0x13;

impl<P: Probe> Machine<'_, P> {
    pub fn report(&mut self, report: Report) {
        let (ram, registers) = (self.ram(), &self.processor);
        let slot = self.slot();
        let id = ram[ID.of(slot)];
        let hit = |by| Event::SpriteHit { slot, id, by, damage: ram[DAMAGE_TO_SPRITE] };
        let event = match report {
            Report::Sound if registers.a == REFILL_TICK => return,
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
        self.emit(event);
    }

    pub fn report_leaving(&mut self, way: Way) {
        let ram = self.ram();
        let entry = ram.word(WAYS).wrapping_add(self.processor.y.into());
        let field = |index| self.peek(entry.wrapping_add(index));
        let event = match way {
            Way::Door if ram[AREA] != BUILDINGS => Event::Door { block: ram[DOOR_BLOCK] },
            Way::Door | Way::BuildingExit => Event::BuildingExit,
            Way::Passage => Event::Passage { area: ram[AREA], screen: field(1) },
            Way::Gate => Event::Passage { area: field(1), screen: field(2) },
        };
        self.emit(event);
    }
}
