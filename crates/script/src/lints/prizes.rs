//! Items that the hero would not get.

use super::Subject;
use super::loops::value;
use super::subject::once_each;
use crate::bytecode::behaviours_in_script;
use crate::codes::{LOST_PRIZE, Report};
use faxsprite_engine::data::Category;
use faxsprite_engine::data::tables::CATEGORIES;
use faxsprite_engine::isa::{DROP, Kind};
use faxsprite_engine::tuning::Owner;

pub fn spawned(subject: &Subject<'_>, report: &mut Report) {
    let Some(game) = subject.options.game else { return };
    // The items that wait for their own boss, or for a fourth visit.
    let conditional = Owner::named("prizes").map_or(&[][..], |owner| owner.behaviours);
    let spawns = subject.steps().filter(|(_, each)| each.op.spawns() && each.op.byte != DROP);
    for (visit, line) in once_each(spawns) {
        let id = value(line, Kind::Sprite) as u8;
        if id >= subject.tables.kind_count().max(game.tables.kind_count()) {
            continue;
        }
        if subject.stat(CATEGORIES, id) == Some(Category::Reward as u8)
            && !subject.module.entries.contains_key(&id)
        {
            let message = format!("{} would be worth nothing", subject.options.describe(id));
            let problem = LOST_PRIZE.at(subject.blame(visit), message);
            report.add(problem.help("write `Drop coin worth=50`, say"));
        }
        let behaviours = behaviours_in_script(&subject.tables, id);
        if let Some(behaviour) = behaviours.iter().find(|it| conditional.contains(&it.id)) {
            let who = subject.options.describe(id);
            report.add(
                LOST_PRIZE
                    .at(subject.blame(visit), format!("{who} may not stay for the hero to pick up"))
                    .note(format!("its script starts `{}`. {}", behaviour.mnemonic, behaviour.doc))
                    .help("`Drop` leaves any item so that it stays"),
            );
        }
    }
}
