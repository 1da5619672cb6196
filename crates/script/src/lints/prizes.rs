//! Items that the hero would not get.

use super::Subject;
use super::loops::value;
use super::subject::once_each;
use crate::bytecode::behaviours_in_script;
use crate::codes::{LOST_PRIZE, Report};
use faxsprite_engine::data::Category;
use faxsprite_engine::data::tables::CATEGORIES;
use faxsprite_engine::isa::Kind;
use std::ops::RangeInclusive;

/// The behaviours of the game's items that wait for their own boss, or for a fourth visit.
const CONDITIONAL: RangeInclusive<u8> = 0x2B..=0x38;

pub fn spawned(subject: &Subject<'_>, report: &mut Report) {
    let Some(game) = subject.options.game else { return };
    let spawns = subject
        .steps()
        .filter(|(_, each)| matches!(each.op.mnemonic, "Spawn" | "Shoot" | "Launch"));
    for (visit, line) in once_each(spawns) {
        let id = value(line, Kind::Sprite) as u8;
        if id >= game.tables.kind_count() || subject.module.entries.contains_key(&id) {
            continue;
        }
        let behaviours = behaviours_in_script(&game.tables, id);
        if let Some(behaviour) = behaviours.iter().find(|it| CONDITIONAL.contains(&it.id)) {
            let who = subject.options.describe(id);
            report.add(
                LOST_PRIZE
                    .at(subject.blame(visit), format!("{who} may not stay for the hero to pick up"))
                    .note(format!("its script starts `{}`. {}", behaviour.mnemonic, behaviour.doc))
                    .help("use `Give`, or an item that always stays, such as `red-potion` or `elixir`"),
            );
        }
    }
}

pub fn copied(subject: &Subject<'_>, report: &mut Report) {
    let is_item =
        |category: Option<u8>| category.and_then(Category::from_byte) == Some(Category::Item);
    let copies = subject.module.world.kinds.iter().filter(|it| it.is_new && it.like != it.id);
    for kind in copies.filter(|it| is_item(subject.stat(CATEGORIES, it.id))) {
        report.add(
            LOST_PRIZE
                .at(kind.span, "picking up a new kind of item gives nothing")
                .note("the game knows each item by its id")
                .help("place the item itself, or let a script `Give` it"),
        );
    }
}
