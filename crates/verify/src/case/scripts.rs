//! Random scripts, made from the instruction table. Most are well formed; a few fault.

use super::{GAME_FIELDS, may_change};
use crate::dice::Dice;
use faxsprite_engine::built_in::{self, OpSet};
use faxsprite_engine::data::sequences::{self, Sequence};
use faxsprite_engine::data::sprite_ids::BOSS_SHOT;
use faxsprite_engine::data::tables::{SCRIPT_POINTERS, SCRIPT_REGION_2};
use faxsprite_engine::data::{Tables, texts};
use faxsprite_engine::isa::{
    ADDED_OPS, ON_DEATH, ON_HEALTH_BELOW, ON_HIT, PLAY, SAY_TEXT, STAY_DEAD,
};
use faxsprite_engine::isa::{
    BEHAVIOURS, END, Ending, Flow, Kind, OPS, Op, Operand, START_BEHAVIOUR,
};
use faxsprite_engine::ram::Byte;
use faxsprite_engine::ram::layout::{BANK, CURRENT_SLOT, Contract, Field, ID, SCRIPT_CURSOR};
use faxsprite_engine::tuning;
use faxsprite_rom::added::{self, Code, Needs};
use faxsprite_rom::space::{FIXED_BANK_SPARE, Space, Use};
use std::ops::Range;

/// The room that each script has.
const ROOM: u16 = 96;
/// The longest instruction, a behaviour, and the end of a script.
const LAST_BYTES: usize = 10 + 7 + 8;
const MOST_INSTRUCTIONS: u8 = 12;
/// Room for six scripts in the annex, across the end of a page.
const FAR: Range<u16> = 0x40C0..0x40C0 + 6 * ROOM;

/// The same, for when our code occupies `FAR`.
const FURTHER: Range<u16> = 0x74C0..0x74C0 + 6 * ROOM;

/// Builds in some of our opcodes, as `build` would, if there is room.
pub fn build_in(tables: &mut Tables, ids: &[u8], dice: &mut Dice) {
    let rarity = dice.pick(&[2, 3, 6]);
    let ops = OpSet::from_iter(ADDED_OPS.iter().map(|op| op.byte).filter(|_| dice.one_in(rarity)));
    let companions = (0..dice.pick(&[0, 1, 6])).map(|_| [dice.pick(ids), dice.pick(ids)]).collect();
    let (mut space, mut plain) = (Space::default(), tables.clone());
    added::remove(&mut plain);
    space.survey_tables(&plain, |_| false);
    // Keep this range free for the case's scripts.
    space.set(FAR.start.into()..FAR.end.into(), Use::Taken);
    let looks = tables.look_ids();
    let animations = animations(ops, ids.iter().copied().filter(|id| looks.contains(id)), dice);
    let texts = if ops.has(SAY_TEXT) { texts::encode(&[]) } else { Vec::new() };
    let needs = Needs { ops, companions, looks, animations, texts };
    let code = Code::place(needs, &plain, &mut space).ok();
    // Leave alone a game that already has added opcodes, since its scripts may need them.
    if let Some(code) =
        code.filter(|it| it.clash(&plain).is_none() && built_in::ops(tables).is_empty())
    {
        code.write(&mut plain);
        *tables = plain;
    }
}

/// Up to three random animations for each of these kinds, if `Play` is to be built in.
fn animations(ops: OpSet, ids: impl Iterator<Item = u8>, dice: &mut Dice) -> Vec<u8> {
    let kinds = ids.filter(|_| ops.has(PLAY)).filter_map(|id| {
        let numbers = dice.pick(&[&[][..], &[1], &[2, 1], &[1, 2, 0]]);
        let own = numbers.iter().map(|&number| {
            let steps = (0..dice.within(1..=3)).map(|_| [dice.within(0..=2), dice.within(1..=4)]);
            Sequence { number, steps: steps.collect(), loops: dice.one_in(2), is_hurt: number == 0 }
        });
        Some((id, Vec::from_iter(own))).filter(|(_, own)| !own.is_empty())
    });
    let block = sequences::encode(&kinds.collect());
    if ops.has(PLAY) { block } else { Vec::new() }
}

/// Gives each of up to six sprites a random script. With `thinks`, the scripts also use the added
/// opcodes that are built in.
pub fn write(tables: &mut Tables, ids: &[u8], thinks: bool, dice: &mut Dice) {
    let built_in = built_in::ops(tables);
    let added = Vec::from_iter(ADDED_OPS.iter().filter(|op| thinks && built_in.has(op.byte)));
    let ours = Vec::from_iter(Code::find(tables).iter().flat_map(Code::ranges));
    // Hacks keep code of their own in this region, which no build would write over.
    let rom = tuning::holds_code(tables).then(|| tables.clone());
    let is_free = |&origin: &u16| {
        ours.iter().all(|code| code.end <= origin.into() || code.start >= (origin + ROOM).into())
            && rom.iter().all(|rom| (origin..origin + ROOM).all(|at| rom.at(at) == END))
    };
    let region = SCRIPT_REGION_2.address..SCRIPT_REGION_2.address + SCRIPT_REGION_2.len - ROOM;
    let has_annex = tables.has_annex();
    // In a game with an annex, our code may fill region 2, so use the fixed bank too.
    let fixed = FIXED_BANK_SPARE.start as u16..FIXED_BANK_SPARE.end as u16 - ROOM;
    let fixed = fixed.step_by(ROOM.into()).filter(|_| has_annex);
    let mut near = region.step_by(ROOM.into()).chain(fixed).filter(is_free);
    let far = FAR.step_by(ROOM.into()).chain(FURTHER.step_by(ROOM.into()));
    let mut far = far.filter(is_free).filter(|_| has_annex);
    for &id in ids {
        let is_far = has_annex && !dice.one_in(3);
        let Some(origin) = (if is_far { far.next() } else { near.next().or_else(|| far.next()) })
        else {
            break;
        };
        let is_faulty = dice.one_in(6);
        let (bytes, targets) = Default::default();
        let writer =
            Writer { dice, ids, added: &added, origin, is_faulty, bytes, targets, has_annex };
        for (address, byte) in (origin..).zip(writer.script()) {
            tables.set_at(address, byte);
        }
        tables.write(tables.entry(SCRIPT_POINTERS, id), &origin.to_le_bytes());
    }
}

struct Writer<'a> {
    dice: &'a mut Dice,
    ids: &'a [u8],
    added: &'a [&'static Op],
    origin: u16,
    /// Whether it may hold what would hang or crash the console.
    is_faulty: bool,
    has_annex: bool,
    bytes: Vec<u8>,
    /// Where addresses of instructions are still to be filled in.
    targets: Vec<usize>,
}

impl Writer<'_> {
    fn script(mut self) -> Vec<u8> {
        let (mut starts, mut behaviours) = (Vec::new(), Vec::new());
        let reactions = self.reactions();
        let count = self.dice.within(2..=MOST_INSTRUCTIONS - reactions);
        for index in 0..count {
            let is_last = index + 1 == count || self.bytes.len() + LAST_BYTES > ROOM.into();
            starts.push(self.bytes.len());
            let rarity = if self.added.is_empty() { 2 } else { 3 };
            if self.dice.one_in(rarity) || (behaviours.is_empty() && is_last) {
                behaviours.push(self.bytes.len());
                self.behaviour();
            } else {
                self.opcode(|flow| !matches!(flow, Flow::Start | Flow::Stay));
            }
            if is_last {
                break;
            }
        }
        self.opcode(|flow| matches!(flow, Flow::Jump | Flow::Stay));
        // A behaviour that `End` restarts reads its operands from here on.
        self.bytes.extend([END; 4]);

        for at in std::mem::take(&mut self.targets) {
            // A loop that starts no behaviour hangs.
            let choices = if self.slips() { &starts } else { &behaviours };
            let mut target = self.origin + self.dice.pick(choices) as u16;
            if self.slips() {
                target = self.dice.pick(&[0x0300, 0x7FFF, 0xFFF1]);
            }
            self.bytes[at..at + 2].copy_from_slice(&target.to_le_bytes());
        }
        self.bytes
    }

    /// Starts the script with some reactions, and says how many.
    fn reactions(&mut self) -> u8 {
        let mut count = 0;
        for byte in [ON_HEALTH_BELOW, STAY_DEAD, ON_HEALTH_BELOW, ON_HIT, ON_DEATH] {
            if let Some(op) = self.added.iter().find(|op| op.byte == byte)
                && !self.dice.one_in(3)
            {
                self.bytes.push(byte);
                self.operands(op.operands);
                count += 1;
            }
        }
        count
    }

    fn slips(&mut self) -> bool {
        self.is_faulty && self.dice.one_in(5)
    }

    /// The game ignores the top bit of an index.
    fn push_index(&mut self, index: u8) {
        self.bytes.push(if self.dice.one_in(12) { index | 0x80 } else { index });
    }

    fn behaviour(&mut self) {
        // Few behaviours ever finish, and only they let the script go on.
        let finishes = !self.dice.one_in(4);
        let behaviour = loop {
            let behaviour = &BEHAVIOURS[self.dice.below(BEHAVIOURS.len())];
            if !finishes || behaviour.ending != Ending::Never {
                break behaviour;
            }
        };
        self.push_index(START_BEHAVIOUR);
        // A behaviour past the table is skipped.
        let id = if self.slips() { self.dice.within(66..=68) } else { behaviour.id };
        self.bytes.extend([id, self.dice.pick(&[0, 1, 1, 2, 3, 5, 9, 20, 45])]);
        self.operands(behaviour.own_operands());
    }

    fn opcode(&mut self, wanted: impl Fn(Flow) -> bool) {
        let op = loop {
            let is_ours = !self.added.is_empty() && !self.dice.one_in(4);
            let op =
                if is_ours { self.dice.pick(self.added) } else { &OPS[self.dice.below(OPS.len())] };
            if wanted(op.flow) {
                break op;
            }
        };
        if self.slips() && self.dice.one_in(3) {
            self.bytes.push(self.dice.pick(&[8, 9, 0x7F, 0x88, 0xFE]));
        }
        self.push_index(op.byte);
        self.operands(op.operands);
    }

    fn operands(&mut self, operands: &[Operand]) {
        for operand in operands {
            match (operand.kind, operand.kind.choices()) {
                (Kind::Target, _) => {
                    self.targets.push(self.bytes.len());
                    self.bytes.extend([0, 0]);
                }
                (Kind::Ram, _) => {
                    let address = self.ram_address();
                    self.bytes.extend(address.to_le_bytes());
                }
                (_, Some(choices)) if self.slips() => self.push_index(choices),
                (Kind::Action | Kind::Axis, Some(choices)) => {
                    let choice = self.dice.within(0..=choices - 1);
                    self.push_index(choice);
                }
                // The boss shot is a special case in finding a child's tiles.
                (Kind::Sprite, _) if self.dice.one_in(12) => self.bytes.push(BOSS_SHOT),
                (Kind::Goal, _) if self.dice.one_in(2) => self.bytes.push(0),
                (Kind::Sprite | Kind::Goal, _) if !self.dice.one_in(3) => {
                    self.bytes.push(self.dice.pick(self.ids))
                }
                (Kind::Number | Kind::Times | Kind::Quests, _) if self.dice.one_in(2) => {
                    let most = self.dice.pick(&[4, 40]);
                    self.bytes.push(self.dice.within(0..=most));
                }
                (Kind::Animation, _) => self.bytes.push(self.dice.within(0..=3)),
                (Kind::Item, _) if !self.dice.one_in(4) => {
                    let items = operand.kind.words();
                    self.bytes.push(items[self.dice.below(items.len())].1);
                }
                (_, Some(choices)) => self.bytes.push(self.dice.within(0..=choices - 1)),
                (Kind::SpeedPixels, _) => self.bytes.push(self.dice.pick(&[0, 0, 1, 1, 2, 3, 17])),
                _ => self.bytes.push(self.dice.telling_byte()),
            }
        }
    }

    fn ram_address(&mut self) -> u16 {
        if self.is_faulty && self.dice.one_in(2) {
            let limits = [BANK.0, CURRENT_SLOT.0, 0x01FA, 0x01FF, 0x0900, 0x2000, 0x4020, 0x8000];
            return self.dice.pick(&limits) - u16::from(self.dice.within(0..=7));
        }
        let anywhere = self.dice.one_in(5);
        loop {
            let field = self.dice.pick(&GAME_FIELDS);
            let address = if anywhere { self.dice.below(0x1FF8) as u16 } else { field.address };
            let is_column = field.per_slot && field.address != ID.0;
            // Avoid the interpreter's scratch bytes: only the 6502 runs a copied instruction.
            let is_in_use = |byte| {
                let is_cursor = |it: &Field| it.is_added() || it.address == SCRIPT_CURSOR.0;
                let field = Field::containing(byte).filter(|it| it.contract == Contract::Scratch);
                self.has_annex && field.is_some_and(is_cursor)
            };
            let mut bytes = (address..address + 8).map(Byte);
            if (anywhere || is_column) && bytes.all(|byte| may_change(byte) && !is_in_use(byte)) {
                return address;
            }
        }
    }
}
