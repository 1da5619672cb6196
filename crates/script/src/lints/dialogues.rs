//! Every place that names a dialogue. The game does not check that there is one of that number.

use super::Subject;
use super::life::{Bytes, Watcher, follow};
use crate::codes::{CANNOT_TALK, NO_SUCH_DIALOGUE, Report};
use crate::{Diagnostic, Span};
use faxsprite_engine::data::Category;
use faxsprite_engine::data::sprite_ids::{BREAD, COIN};
use faxsprite_engine::data::tables::CATEGORIES;
use faxsprite_engine::isa::Kind;
use faxsprite_engine::ram::Column;
use faxsprite_engine::ram::layout::{NONE, VALUE};
use faxsprite_engine::tuning::{self, Unit};
use faxsprite_rom::Rom;

/// How many dialogues there are.
#[derive(Clone, Copy)]
struct Count(u8);

const IN_USA_GAME: Count = Count(152);

impl Count {
    /// `None` if unknown, as for a pack, whose host supplies the dialogues.
    fn of(subject: &Subject<'_>) -> Option<Count> {
        match (subject.options.rom, subject.options.base) {
            (Some(rom), _) => Count::in_rom(rom),
            (None, None) => Some(IN_USA_GAME),
            (None, Some(_)) => None,
        }
    }

    /// The game reads a dialogue's address from two tables, of which one follows the other.
    ///
    /// Original: bank 12, `$824C`.
    fn in_rom(rom: &Rom) -> Option<Count> {
        const LOAD: u8 = 0xBD;
        const STORE: u8 = 0x85;

        // Other releases have the routine a little earlier.
        let distance = rom.bank(12)[0x200..0x280].windows(8).find_map(|code| match *code {
            [LOAD, a, b, STORE, _, LOAD, c, d] => {
                Some(u16::from_le_bytes([a, b]).abs_diff(u16::from_le_bytes([c, d])))
            }
            _ => None,
        });
        distance?.try_into().ok().filter(|&count| count > 0).map(Count)
    }

    /// With 255 a sprite says nothing, and a door opens dialogue 31.
    fn has(self, number: u8) -> bool {
        number < self.0 || number == NONE
    }

    fn lacking(self, subject: &Subject<'_>, span: Option<Span>, message: String) -> Diagnostic {
        let (game, other) = match subject.options.rom {
            Some(_) => ("this ROM", ""),
            None => ("the USA game", ", or check against the ROM that has more"),
        };
        NO_SUCH_DIALOGUE
            .at(span, message)
            .note(format!(
                "{game} has {} dialogues; for another, the console would run other data, and hang",
                self.0
            ))
            .help(format!("keep it from 0 to {}{other}", self.0 - 1))
    }
}

impl Watcher for Count {
    fn columns(&self) -> &'static [Column] {
        &[VALUE]
    }

    fn allows(&mut self, [number, _]: Bytes) -> bool {
        self.has(number)
    }
}

fn category(subject: &Subject<'_>, id: u8) -> Option<Category> {
    // The game loses the top bit.
    Category::from_byte(subject.stat(CATEGORIES, id)? & 0x7F)
}

/// Whether a kind can talk. With no game, assume so except for coins and bread.
fn may_talk(subject: &Subject<'_>, id: u8) -> bool {
    category(subject, id)
        .map_or(subject.model(id).is_some_and(|id| ![BREAD, COIN].contains(&id)), |category| {
            matches!(category, Category::Person | Category::Trigger)
        })
}

pub fn placed(subject: &Subject<'_>, report: &mut Report) {
    for placing in subject.module.world.placings.iter().filter(|it| it.sprite.value != NONE) {
        let (id, number) = (placing.sprite.id, placing.sprite.value);
        if may_talk(subject, id) {
            if let Some(count) = Count::of(subject).filter(|count| !count.has(number)) {
                let message = format!("there is no dialogue {number}");
                report.add(count.lacking(subject, Some(placing.span), message));
            }
        } else if let Some(category) = category(subject, id).filter(|&it| it != Category::Reward) {
            report.add(
                CANNOT_TALK
                    .at(placing.span, format!("{} cannot talk", subject.options.describe(id)))
                    .note(format!(
                        "its category is `{}`, and only a person or a trigger opens a dialogue",
                        category.name()
                    ))
                    .help("leave `dialogue` out, or place a `trigger` beside it"),
            );
        }
    }
}

pub fn said(subject: &Subject<'_>, report: &mut Report) {
    let Some(count) = Count::of(subject) else { return };
    for (instruction, line) in subject.instructions() {
        if let Some(read) =
            instruction.operand(Kind::Dialogue).filter(|it| !count.has(it.value as u8))
        {
            let message = format!("there is no dialogue {}", read.value);
            report.add(count.lacking(subject, subject.span_at(read.address).or(line), message));
        }
    }
}

pub fn tuned(subject: &Subject<'_>, report: &mut Report) {
    let Some(count) = Count::of(subject).filter(|_| subject.module.tuned > 0) else { return };
    for tunable in tuning::all().filter(|it| matches!(it.unit(), Unit::Dialogue | Unit::Sprite)) {
        let Some((byte, span)) = subject.tuned(tunable) else { continue };
        let is_made = tunable.owner != "prizes" && tunable.name != "loads_minion";
        if tunable.unit() == Unit::Dialogue && !count.has(byte) {
            report.add(count.lacking(subject, Some(span), format!("there is no dialogue {byte}")));
        } else if tunable.unit() == Unit::Sprite
            && is_made
            && category(subject, byte).is_some()
            && may_talk(subject, byte)
        {
            let message = format!("{} would get no dialogue", subject.options.describe(byte));
            report.add(
                NO_SUCH_DIALOGUE
                    .at(span, message)
                    .note("it would open the one that its slot last held, such as a coin's worth, and the console can hang")
                    .help("make it with `Spawn`, and give it a dialogue with `SetField`"),
            );
        }
    }
}

/// `SetField` and `AddValue` can change what a sprite says.
pub fn scripted(subject: &Subject<'_>, report: &mut Report) {
    let Some(mut count) = Count::of(subject) else { return };
    let changes = |name| matches!(name, "SetField" | "AddValue");
    if !subject.steps().any(|(_, each)| changes(each.op.mnemonic)) {
        return;
    }
    let areas = subject.options.game.iter().flat_map(|game| &game.areas);
    let placed = areas.flat_map(|area| &area.screens).flat_map(|screen| &screen.placements);
    let placed = placed.chain(subject.module.world.placings.iter().map(|it| &it.sprite));
    for (id, entry) in subject.entrypoints().filter(|&(id, _)| may_talk(subject, id)) {
        let own = placed.clone().filter(|it| it.id == id && count.has(it.value));
        let mut first = Vec::from_iter(own.map(|it| [it.value, 0]));
        // A kind that no screen places can only be spawned, and then has dialogue 0.
        first.resize(first.len().max(1), [0, 0]);
        for (address, [number, _]) in follow(subject, entry, first, &mut count) {
            let who = subject.options.describe(id);
            let message = format!("this can give {who} dialogue {number}, and there is none");
            let span = subject.span_at(address).unwrap_or(subject.module.entries[&id].span);
            report.add(count.lacking(subject, Some(span), message));
        }
    }
}
