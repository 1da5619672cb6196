//! Decides, once for a ROM, which parts of a frame may run natively.

use super::read_before_write;
use super::seam::{self, NO_BEHAVIOUR, Seam, Work};
use super::sprite_loop::{NEXT_SLOT, PASS_STARTS};
use crate::Cpu;
use crate::hooks::Hooks;
use crate::machine::{QUEUE_FILLED, QUEUE_READ, entry};
use crate::processor::{Access, Instruction, Mode};
use crate::reach::Reach;
use faxsprite_engine::data::tables::SIZE;
use faxsprite_engine::data::{Animation, SPRITE_KINDS, Tables};
use faxsprite_engine::isa::LOCK_ROOM;
use faxsprite_engine::part::{HeroPart, Part, SpritePart};
use faxsprite_engine::ram::layout::{Contract, FIELDS, Field};
use faxsprite_engine::ram::{Byte, RAM_SIZE};
use faxsprite_engine::{Span, tuning};
use faxsprite_rom::added;
use faxsprite_rom::code::{Edits, Routine};
use std::ops::Range;

/// The queue to the picture unit, and the digits and attributes that are made up for it.
const FOR_THE_PICTURE: [Range<u16>; 2] = [0x0500..0x0600, 0x0238..0x02B3];
/// The routine that queues a changed block for the picture unit.
const SHOW_BLOCK: u16 = 0xD7C5;
/// The lowest address of the stack that a part can write.
const LOWEST_PUSH: u16 = 0x01C0;
/// Past this many, behaviours and animations are counted and not named.
const MOST_NAMED: usize = 3;

pub(super) struct Plan {
    pub hooks: Hooks,
    pub scratch: Scratch,
    /// The bytes of `scratch` that no frame takes over from the one before.
    pub unkept: u128,
    native: Vec<Planned>,
    /// By address: the place in `native` of the part that starts there, or else 255.
    places: Box<[u8; SIZE]>,
    pub has_native_parts: bool,
    /// Whether the sprite pass's own code is unedited.
    pub has_retail_loop: bool,
    pub emulated: Vec<String>,
    pub edited: Vec<&'static str>,
}

/// A part that can run natively. Its sets of working memory are of the bits of [`Scratch`].
pub(super) struct Planned {
    pub seam: Seam,
    pub number: u8,
    /// It can reach an edit unless its [guard](super::guard) holds.
    pub needs_guard: bool,
    pub input_registers: u8,
    pub inputs: u128,
    pub outputs: u128,
    /// What the original may write, and so what it leaves tainted.
    pub clobbers: u128,
}

/// Gives a bit to each byte of working memory: RAM that the game's frame writes and the native
/// engine does not keep.
pub(super) struct Scratch {
    bits: [u8; RAM_SIZE],
    next: u8,
}

/// A part as the ROM has it, without the parts that it calls.
struct Survey {
    seam: Seam,
    writes: u128,
    /// What its common path writes, callees included, if it has one that is unedited.
    common_writes: Option<u128>,
    calls: Vec<usize>,
    /// The edited routines that it reaches.
    edits: Vec<&'static Routine>,
    /// It has edits, leaves the game's code, or writes working memory that the hack keeps.
    is_emulated: bool,
}

impl Plan {
    pub fn new(cpu: &Cpu, code: &Tables) -> Plan {
        // The native engine does the work of our own code too, which keeps nothing of the game's.
        let ours = added::Code::find(code);
        let code = &mut code.clone();
        added::remove(code);
        let (edits, mut scratch) = (Edits::of(code), Scratch::new());
        let mut parts = survey(&cpu.hooks, code, ours.as_ref(), &edits, &mut scratch);
        let edited = reached_edits(&parts, code, &edits);
        // Code that cannot be followed may read anything.
        let carried = match edited.is_empty() {
            true => 0,
            false => read_before_write::across_frames(cpu, code, &scratch).unwrap_or(u128::MAX),
        };
        let is_followed = carried >> Scratch::STACK & 1 == 0;
        parts.iter_mut().for_each(|part| part.is_emulated |= part.writes & carried != 0);

        let has_own_animation =
            edits.touch(Animation::table_entry(0)..Animation::table_entry(SPRITE_KINDS));
        let (mut native, mut places) = (Vec::new(), Box::new([u8::MAX; SIZE]));
        for (number, part) in parts.iter().enumerate().filter(|_| is_followed) {
            let is_clean = |number| callees(&parts, number).iter().all(|it| !it.is_emulated);
            let is_behaviour = |number: usize| {
                matches!(
                    parts[number].seam.work,
                    Work::Part(Part::Sprite(SpritePart::Behaviour(_)))
                )
            };
            let writers = callees(&parts, number).into_iter().filter(|it| !it.is_emulated);
            let writes = writers.fold(0, |all, callee| all | callee.writes);
            let (needs_guard, writes) = match (part.seam.work, part.common_writes) {
                (Work::MainLoop, _) => continue,
                (Work::Part(Part::SpritePass), _) if has_own_animation => continue,
                _ if is_clean(number) => (false, writes),
                // These two ask about the sprite's animation or behaviour when they run.
                (Work::Part(Part::Sprite(SpritePart::Draw)), _) if !part.is_emulated => {
                    (true, writes)
                }
                (Work::Part(Part::Sprite(SpritePart::Script)), _)
                    if !part.is_emulated
                        && part.calls.iter().all(|&it| is_behaviour(it) || is_clean(it)) =>
                {
                    (true, writes)
                }
                (_, Some(writes)) if writes & carried == 0 => (true, writes),
                _ => continue,
            };
            let (input_registers, inputs) = part.seam.inputs();
            let outputs = scratch.set_of(part.seam.outputs());
            places[usize::from(part.seam.entry) % SIZE] = native.len() as u8;
            native.push(Planned {
                seam: part.seam,
                number: native.len() as u8,
                needs_guard,
                input_registers,
                inputs: scratch.set_of(inputs),
                outputs,
                clobbers: writes & !outputs,
            });
        }
        let runnable =
            || native.iter().filter(|part| !matches!(part.seam.work, Work::Animation(_)));
        let has_retail_loop = !edits.touch(NEXT_SLOT..NEXT_SLOT + 1);
        let loops = [PASS_STARTS, NEXT_SLOT].into_iter().filter(|_| has_retail_loop);
        let loops = loops.chain([entry(Span::WholeFrame)]);
        let has_native_parts = runnable().next().is_some();
        Plan {
            hooks: cpu.hooks.with_seams(runnable().map(|part| part.seam.entry).chain(loops)),
            unkept: !carried & !(1 << Scratch::NONE),
            emulated: if has_native_parts {
                describe(&parts, &edited)
            } else {
                vec!["all of a frame".into()]
            },
            edited: Edits(edited).names(),
            has_native_parts,
            has_retail_loop,
            scratch,
            native,
            places,
        }
    }

    #[inline(always)]
    pub fn native_at(&self, address: u16) -> Option<&Planned> {
        self.native
            .get(usize::from(self.places[usize::from(address) % SIZE]))
            .filter(|part| part.seam.entry == address)
    }

    #[inline]
    pub fn is_native_animation(&self, routine: u16) -> bool {
        self.native_at(routine).is_some_and(|part| matches!(part.seam.work, Work::Animation(_)))
    }

    #[inline]
    pub fn is_native_behaviour(&self, routine: u16) -> bool {
        routine == NO_BEHAVIOUR || self.native_at(routine).is_some()
    }

    #[inline]
    pub fn is_working_memory(&self, bit: u8) -> bool {
        self.unkept >> bit & 1 != 0
    }

    /// The native parts, by their numbers, that can clobber any of this working memory.
    pub fn writers_of(&self, memory: u128) -> u128 {
        let is_run = |part: &&Planned| !matches!(part.seam.work, Work::Animation(_));
        let writers = self.native.iter().filter(is_run).filter(|part| part.clobbers & memory != 0);
        writers.fold(0, |set, part| set | 1 << part.number)
    }

    pub fn working_memory(&self) -> impl Iterator<Item = Byte> {
        let ours = FIELDS.iter().filter(|it| it.is_added() && it.contract == Contract::Scratch);
        (0..RAM_SIZE as u16)
            .filter(|&address| self.is_working_memory(self.scratch.bit(address)))
            .map(Byte)
            .chain(ours.flat_map(Field::bytes))
    }
}

impl Scratch {
    pub const NONE: u8 = 0;
    /// One bit for all of the stack that native parts would have used.
    pub const STACK: u8 = 1;
    /// One for all that goes to the picture unit, which the game writes through indices.
    pub const PICTURE: u8 = 2;

    fn new() -> Scratch {
        let mut bits = [Scratch::NONE; RAM_SIZE];
        bits[usize::from(LOWEST_PUSH)..0x0200].fill(Scratch::STACK);
        for address in FOR_THE_PICTURE.into_iter().flatten().chain([QUEUE_READ.0, QUEUE_FILLED.0]) {
            bits[usize::from(address)] = Scratch::PICTURE;
        }
        Scratch { bits, next: Scratch::PICTURE + 1 }
    }

    #[inline(always)]
    pub fn bit(&self, address: u16) -> u8 {
        self.bits[usize::from(address) % RAM_SIZE]
    }

    pub fn set_of(&self, bytes: impl IntoIterator<Item = Byte>) -> u128 {
        bytes.into_iter().fold(0, |set, byte| set | 1 << self.bit(byte.0)) & !(1 << Scratch::NONE)
    }

    /// Takes in a byte that the game's code writes, and gives it as a set.
    pub fn add(&mut self, byte: Byte) -> u128 {
        let is_kept =
            Field::containing(byte).is_some_and(|field| field.contract != Contract::Scratch);
        if !is_kept && self.bit(byte.0) == Scratch::NONE {
            assert!(self.next < 128, "the game's frame has fewer bytes of working memory");
            self.bits[usize::from(byte.0)] = self.next;
            self.next += 1;
        }
        self.set_of([byte])
    }
}

fn survey(
    hooks: &Hooks,
    code: &Tables,
    ours: Option<&added::Code>,
    edits: &Edits,
    scratch: &mut Scratch,
) -> Vec<Survey> {
    let seams = seam::all();
    let mut numbers = vec![None; SIZE];
    for (number, seam) in seams.iter().enumerate() {
        numbers[usize::from(seam.entry) % SIZE] = Some(number);
    }
    let number_at = |address: u16| {
        numbers[usize::from(address) % SIZE].filter(|&number| seams[number].entry == address)
    };
    // The table of animations is data, so its routines are found here and not by following it.
    let entries = (0..SPRITE_KINDS).map(Animation::table_entry);
    let routines = entries.clone().map(|entry| code.word_at(entry).wrapping_add(1));
    let animations: Vec<usize> = routines.filter_map(number_at).collect();
    let code = &mut code.clone();
    for entry in entries {
        let [low, high] = (Animation::Invisible.routines()[0] - 1).to_le_bytes();
        code.set_at(entry, low);
        code.set_at(entry + 1, high);
    }
    let untuned = &mut code.clone();
    tuning::reset(untuned);
    let edited_at = |address: u16| {
        Routine::at(address).filter(|routine| edits.touch(routine.addresses.clone()))
    };
    let is_known = |address: u16| Routine::at(address).is_some() && edited_at(address).is_none();

    let mut survey = |seam: &Seam| {
        let is_drawing = seam.work == Work::Part(Part::Sprite(SpritePart::Draw));
        let mut writes_of = |reach: &Reach| {
            let written = reach.instructions.iter().flat_map(|address| stores(code, address));
            written.fold(0, |set, byte| set | scratch.add(byte))
        };
        let runs_opcodes = seam.work == Work::Part(Part::Sprite(SpritePart::Opcodes));
        // A locked room's walls are also tended where the game looks for a door.
        let sets_walls = ours.is_some_and(|it| it.needs.ops.has(LOCK_ROOM))
            && (runs_opcodes || seam.work == Work::Part(Part::Hero(HeroPart::Door)));
        let walls = sets_walls.then(|| Reach::from(code, hooks, SHOW_BLOCK, |at| !is_known(at)));
        let walls = walls.map_or(0, |reach| writes_of(&reach));
        let common_writes = seam.guard.and_then(|guard| {
            let path = guard.common_path(code, hooks, seam.entry);
            guard.is_retail(&path, untuned, edits).then(|| writes_of(&path) | walls)
        });
        if !is_known(seam.entry) {
            let (calls, edits) = (Vec::new(), edited_at(seam.entry).into_iter().collect());
            return Survey {
                seam: *seam,
                writes: 0,
                common_writes,
                calls,
                edits,
                is_emulated: true,
            };
        }
        let is_border = |address| number_at(address).is_some() || !is_known(address);
        let mut reach = Reach::from(code, hooks, seam.entry, is_border);
        for &routine in ours.iter().flat_map(|it| &it.calls).filter(|_| runs_opcodes) {
            let more = Reach::from(code, hooks, routine, is_border);
            reach.instructions.merge(&more.instructions);
            reach.bytes.merge(&more.bytes);
            reach.borders.extend(more.borders);
        }
        let strays = || reach.borders.iter().copied().filter(|&at| number_at(at).is_none());
        let calls = reach.borders.iter().filter_map(|&address| number_at(address));
        let edits: Vec<_> = reach.bytes.iter().chain(strays()).filter_map(edited_at).collect();
        Survey {
            seam: *seam,
            writes: writes_of(&reach) | walls,
            common_writes,
            calls: calls.chain(animations.iter().copied().filter(|_| is_drawing)).collect(),
            is_emulated: !edits.is_empty() || strays().next().is_some(),
            edits,
        }
    };
    seams.iter().map(&mut survey).collect()
}

/// The RAM that an instruction of the game's may write. With an index, it stays in one field.
fn stores(code: &Tables, address: u16) -> Option<Byte> {
    let instruction = Instruction::decode(code.at(address));
    let operand = code.word_at(address + 1);
    let target = match instruction.mode {
        _ if !matches!(instruction.access(), Access::Write | Access::Modify) => return None,
        Mode::Zero | Mode::ZeroX | Mode::ZeroY => operand & 0xFF,
        Mode::Absolute | Mode::AbsoluteX | Mode::AbsoluteY => operand,
        _ => return None,
    };
    (usize::from(target) < RAM_SIZE).then_some(Byte(target))
}

/// A part, and all that it can call.
fn callees(parts: &[Survey], number: usize) -> Vec<&Survey> {
    let mut found = vec![number];
    let mut next = 0;
    while let Some(&caller) = found.get(next) {
        for &callee in &parts[caller].calls {
            if !found.contains(&callee) {
                found.push(callee);
            }
        }
        next += 1;
    }
    found.into_iter().map(|number| &parts[number]).collect()
}

/// The edited routines of a frame, in address order.
fn reached_edits(parts: &[Survey], code: &Tables, edits: &Edits) -> Vec<&'static Routine> {
    let first = parts.iter().flat_map(|part| &part.edits).collect::<Vec<_>>();
    let reach = Reach::of(code, Span::WholeFrame);
    let is_reached = |routine: &&'static Routine| {
        first.contains(&routine)
            || routine.addresses.clone().any(|address| reach.bytes.contains(address))
    };
    edits.0.iter().copied().filter(is_reached).collect()
}

fn describe(parts: &[Survey], edited: &[&'static Routine]) -> Vec<String> {
    let (mut names, mut behaviours, mut animations) =
        (Vec::<String>::new(), Vec::new(), Vec::new());
    for Survey { seam, .. } in parts.iter().filter(|part| part.is_emulated) {
        match seam.work {
            Work::Part(Part::Sprite(SpritePart::Behaviour(_))) => behaviours.push(seam.name.into()),
            Work::Animation(_) => animations.push(format!("the animation {}", seam.name)),
            _ => names.push(seam.name.into()),
        }
    }
    if edited.iter().any(|routine| routine.addresses.start == Animation::table_entry(0)) {
        names.push("its own animations".into());
    }
    names.dedup();
    animations.dedup();
    for (list, kind) in [(behaviours, "behaviours"), (animations, "animations")] {
        names.extend(if list.len() > MOST_NAMED {
            vec![format!("{} {kind}", list.len())]
        } else {
            list
        });
    }
    names
}
