//! Watching a frame as it is played: its steps, and the breakpoints that it meets.

use faxsprite_engine::isa::{Gate, Op};
use faxsprite_engine::ram::Byte;
use faxsprite_engine::ram::layout::{FINISHED, Field, HEALTH, ID, Name, PUSH, PUSH_FRAMES, STUN};
use faxsprite_engine::{Attack, Event, Ram, Sink, Slot, Step};
use faxsprite_play::{
    Edit, Game, Session, SourceLine, SpriteView, Within, describe_event, event_sprite,
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::ops::Range;

/// The breakpoints that do not belong to a document.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Breakpoints {
    /// The addresses of bytes whose change stops the game.
    pub bytes: BTreeSet<u16>,
    /// The kinds of event that stop it, as traces name them.
    pub events: BTreeSet<String>,
}

impl Breakpoints {
    /// The watched bytes by name. A field that is watched whole is one watch.
    pub fn watches(&self) -> Vec<(String, Range<u16>)> {
        let watch = |&address: &u16| {
            let is_whole = |field: &&Field| field.bytes().all(|byte| self.bytes.contains(&byte.0));
            match Field::containing(Byte(address)).filter(is_whole) {
                Some(field) => {
                    (field.name.to_lowercase(), field.address..field.address + field.len)
                }
                None => (Name(Byte(address)).to_string(), address..address + 1),
            }
        };
        let mut watches = Vec::from_iter(self.bytes.iter().map(watch));
        watches.dedup();
        watches
    }
}

/// A line of the scripts that are running.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub(super) file: String,
    pub(super) number: usize,
}

impl From<SourceLine<'_>> for Line {
    fn from(line: SourceLine<'_>) -> Line {
        Line { file: line.file.into(), number: line.line }
    }
}

/// Why the game has stopped by itself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Halt {
    /// All that has happened since the step before.
    pub reasons: Vec<String>,
    /// The slot and id of the sprite that did it. A killing blow has changed that id since.
    pub culprit: Option<(Slot, u8)>,
    pub line: Option<Line>,
    pub origin: Option<Origin>,
}

/// Where a shot, a minion or a drop came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    pub child: u8,
    pub parent: u8,
    pub slot: Slot,
    pub frame: u32,
    pub line: Option<Line>,
}

/// A step of a frame, and the state just before it.
#[derive(Clone)]
pub struct MidFrame {
    /// Its place among the frame's steps.
    pub index: usize,
    pub step: Step,
    pub within: Within,
    pub(super) opcode: Option<Opcode>,
    pub ram: Ram,
}

pub fn slot_of(step: Step) -> Slot {
    let (Step::Opcode { slot, .. } | Step::Behaviour { slot }) = step;
    slot
}

/// Whether the opcode at `address` would only wait for the slot's behaviour.
pub fn waits(game: &Game, ram: &Ram, slot: Slot, address: u16) -> bool {
    !ram.is(FINISHED.of(slot))
        && Op::decode(game.data().tables.at(address))
            .is_some_and(|op| op.gate == Gate::AfterBehaviour)
}

/// The latest opcode of a sprite's turn. The pointer in RAM is only saved after its behaviour.
#[derive(Clone, Copy)]
pub(super) struct Opcode {
    slot: Slot,
    address: u16,
    /// No behaviour was running, so it has not waited.
    is_due: bool,
}

impl Opcode {
    fn at(step: Step, ram: &Ram, previous: Option<Opcode>) -> Option<Opcode> {
        match step {
            Step::Opcode { slot, address } => {
                Some(Opcode { slot, address, is_due: ram.is(FINISHED.of(slot)) })
            }
            Step::Behaviour { slot } => previous.filter(|it| it.slot == slot),
        }
    }
}

/// The line that a step belongs to.
pub(super) fn line_at<'a>(
    game: &'a Game,
    ram: &Ram,
    step: Step,
    opcode: Option<Opcode>,
) -> Option<SourceLine<'a>> {
    let mut sprite = SpriteView::of(ram, game.data(), slot_of(step))?;
    sprite.script = opcode.map_or(sprite.script, |it| it.address);
    let tables = &game.data().tables;
    let has_started_it = opcode.is_some_and(|it| it.is_due)
        && (sprite.behaviour.is_some_and(|it| it.is_at(tables, sprite.script))
            || sprite.moving.is_some_and(|op| op.byte == tables.at(sprite.script)));
    match step {
        Step::Behaviour { .. } if !has_started_it => game.current_line(&sprite),
        _ => game.source_line(sprite.script),
    }
}

/// Lists the steps of a frame, and keeps the state before one of them.
#[derive(Default)]
pub(super) struct Probe {
    pub wanted: Option<usize>,
    pub steps: Vec<Step>,
    pub within: Option<Within>,
    pub opcode: Option<Opcode>,
    pub found: Option<MidFrame>,
}

impl Sink for Probe {
    fn event(&mut self, _event: Event) {}

    fn step(&mut self, step: Step, ram: &mut Ram) {
        let (index, within) = (self.steps.len(), Within::before(step, self.within));
        let opcode = Opcode::at(step, ram, self.opcode);
        if self.wanted == Some(index) {
            self.found = Some(MidFrame { index, step, within, opcode, ram: ram.clone() });
        }
        (self.within, self.opcode) = (Some(within), opcode);
        self.steps.push(step);
    }
}

/// What a frame is searched for.
pub(super) struct Triggers<'a> {
    pub events: &'a dyn Fn(Event) -> bool,
    pub bytes: &'a BTreeSet<u16>,
    /// The addresses of the instructions on lines with a breakpoint.
    pub instructions: &'a BTreeSet<u16>,
    /// The first step that may stop. The user has already passed those before it.
    pub first: usize,
}

/// Looks for the first step of a frame before which a breakpoint is met.
pub(super) struct Scan<'a> {
    game: &'a Game,
    wanted: Triggers<'a>,
    /// The user's own writes in this frame, which trigger no breakpoint.
    edits: Vec<(Byte, u8)>,
    bytes: Vec<(Byte, u8)>,
    probe: Probe,
    /// `None` during the hero's turn, then the slot whose turn it is, if any.
    turn: Option<Option<Slot>>,
    /// Each slot's sprite and line when it last acted. A hit may have replaced it since.
    sprites: [Option<(u8, Option<SourceLine<'a>>)>; 8],
    /// The blow that has landed since the bytes were last compared.
    blow: Option<(Slot, u8, Attack)>,
    halt: Halt,
    stop: Option<usize>,
}

impl<'a> Scan<'a> {
    pub fn new(before: &'a Session, edits: &[Edit], wanted: Triggers<'a>) -> Scan<'a> {
        let (game, mut sprites) = (before.game(), [None; 8]);
        for sprite in before.sprites() {
            sprites[usize::from(sprite.slot.number())] =
                Some((sprite.id, game.current_line(&sprite)));
        }
        let bytes = wanted.bytes.iter().map(|&at| (Byte(at), before.ram()[Byte(at)])).collect();
        let edits =
            edits.iter().filter_map(|it| it.change.write_among(before.roster(), game)).collect();
        let (probe, turn, blow, halt, stop) = Default::default();
        Scan { game, wanted, edits, bytes, probe, turn, sprites, blow, halt, stop }
    }

    /// The step to stop before, or `None` for the end of the frame, and what was met.
    pub fn finish(mut self, after: &Ram) -> Option<(Option<usize>, Halt)> {
        self.compare(after, true);
        (!self.halt.reasons.is_empty()).then_some((self.stop, self.halt))
    }

    fn meet(&mut self, slot: Option<Slot>, words: impl FnOnce(String) -> String) {
        let sprite = slot.and_then(|slot| Some((slot, self.sprites[usize::from(slot.number())]?)));
        let who = match (sprite, self.turn) {
            (Some((slot, (id, _))), _) => format!("{} (slot {slot})", self.game.sprite_name(id)),
            // Before the sprites, the console also runs its interrupt, menus and loading.
            (None, None) if !self.game.engine().plays_whole_game() => "the hero".into(),
            (None, _) => "the game".into(),
        };
        let (culprit, line) = sprite.map(|(slot, (id, line))| ((slot, id), line)).unzip();
        self.note(words(who), culprit, line.flatten().map(Line::from));
    }

    fn note(&mut self, reason: String, culprit: Option<(Slot, u8)>, line: Option<Line>) {
        if self.stop.is_none() && self.probe.steps.len() >= self.wanted.first {
            self.halt.reasons.push(reason);
            // The first reason that has a sprite decides which line is shown.
            if self.halt.culprit.is_none() {
                (self.halt.culprit, self.halt.line) = (culprit, line);
            }
        }
    }

    /// Blames a blow, or else whoever has the turn, for each watched byte that has changed.
    fn compare(&mut self, ram: &Ram, follows_edits: bool) {
        let blow = self.blow.take();
        for index in 0..self.bytes.len() {
            let (byte, old) = self.bytes[index];
            let new = ram[byte];
            if new != old && !(follows_edits && self.edits.contains(&(byte, new))) {
                let words = |who| format!("{who} changed {} from {old} to {new}", Name(byte));
                let is_hit = |&(slot, ..): &(Slot, u8, Attack)| {
                    [HEALTH, ID, STUN, PUSH, PUSH_FRAMES].iter().any(|it| it.of(slot) == byte)
                };
                match blow.filter(is_hit) {
                    Some((slot, id, by)) => {
                        let what = if by == Attack::Weapon { "weapon" } else { "spell" };
                        let name = self.game.sprite_name(id);
                        let who = format!("the hero's {what} hit {name} (slot {slot}), and");
                        self.note(words(who), Some((slot, id)), None);
                    }
                    None => self.meet(self.turn.flatten(), words),
                }
            }
            self.bytes[index].1 = new;
        }
    }
}

impl Sink for Scan<'_> {
    fn event(&mut self, event: Event) {
        if let Event::SpriteHit { slot, id, by, .. } = event {
            self.blow = Some((slot, id, by));
        }
        if (self.wanted.events)(event) {
            let slot = match event {
                Event::Spawn { parent, .. } => Some(parent),
                _ => event_sprite(event).map(|(slot, _)| slot).or(self.turn.flatten()),
            };
            let game = self.game;
            self.meet(slot, |_| describe_event(event, game));
        }
    }

    fn turn(&mut self, next: Option<Slot>, ram: &Ram) {
        self.compare(ram, false);
        self.turn = Some(next);
    }

    fn step(&mut self, step: Step, ram: &mut Ram) {
        self.compare(ram, true);
        let slot = slot_of(step);
        let line = line_at(self.game, ram, step, Opcode::at(step, ram, self.probe.opcode));
        let sprite = SpriteView::of(ram, self.game.data(), slot).map(|sprite| (sprite.id, line));
        self.sprites[usize::from(slot.number())] = sprite;
        self.turn = Some(Some(slot));
        if let Step::Opcode { address, .. } = step
            && self.wanted.instructions.contains(&address)
            && !waits(self.game, ram, slot, address)
        {
            self.meet(Some(slot), |who| format!("{who} has reached a breakpoint"));
        }
        if !self.halt.reasons.is_empty() {
            self.stop.get_or_insert(self.probe.steps.len());
        }
        self.probe.step(step, ram);
    }
}
