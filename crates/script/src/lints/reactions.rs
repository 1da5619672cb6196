//! The console looks for reactions only at the start of a script, and takes the first that applies.

use super::Subject;
use crate::bytecode::{Decoded, instructions_from, unmirrored};
use crate::codes::{MARK_OUT_OF_REACH, NEVER_DIES, REACTION_MISSED, Report};
use crate::flow::{self, Left, State, Visit};
use faxsprite_engine::data::Tables;
use faxsprite_engine::data::tables::FULL_HEALTHS;
use faxsprite_engine::isa::{
    Flow, IF_HEALTH_LESS_THAN, Kind, ON_DEATH, ON_HEALTH_BELOW, REACTION_ROOM, STAY_DEAD,
};
use faxsprite_engine::ram::layout::HEALTH;
use std::collections::HashSet;

/// The reactions that the console sees for the script at this address.
pub fn of_script(tables: &Tables, entry: u16) -> impl Iterator<Item = Decoded<'_>> {
    let reaction = |address| Decoded::at(tables, address).filter(|it| it.op.flow == Flow::React);
    let head = std::iter::successors(reaction(entry), move |each| reaction(each.end()));
    head.take_while(move |each| each.address - entry < REACTION_ROOM.into())
}

/// A reaction's health threshold. `OnHit` always applies, so it gets the highest.
pub fn mark(reaction: Decoded<'_>) -> u16 {
    reaction.operand(Kind::Number).map_or(u16::MAX, |read| read.value)
}

pub fn missed(subject: &Subject<'_>, report: &mut Report) {
    let mut heeded = HashSet::new();
    for (_, entry) in subject.entrypoints() {
        // The highest threshold so far, for `OnDeath`, for `StayDead`, and for hits.
        let mut highests = [None; 3];
        for each in of_script(&subject.tables, entry) {
            heeded.insert(each.address);
            let occasion = [ON_DEATH, STAY_DEAD].iter().position(|&it| it == each.op.byte);
            let highest = &mut highests[occasion.unwrap_or(2)];
            if *highest >= Some(mark(each)) {
                report.add(
                    REACTION_MISSED
                        .at(
                            subject.span_at(each.address),
                            "a reaction above this one can take its turn",
                        )
                        .note("of those that apply after a hit, only the first is followed")
                        .help("put the lowest mark first, and `OnHit` last"),
                );
            }
            *highest = (*highest).max(Some(mark(each)));
        }
    }
    for (each, span) in subject.instructions() {
        if each.op.flow == Flow::React && !heeded.contains(&each.address) {
            report.add(
                REACTION_MISSED
                    .at(span, "this reaction is not at the start of a script, so it does nothing")
                    .note("a sprite's reactions hold for its whole life")
                    .help(
                        "move it to just below the `.entrypoint`, and test the health at its label",
                    ),
            );
        }
    }
}

pub fn never_dies(subject: &Subject<'_>, report: &mut Report) {
    let is_over = |visit: &Visit| {
        let can_finish = visit.state.running != Some(Left::Unlimited);
        let ends =
            |each: Decoded<'_>| matches!(each.op.flow, Flow::Stay | Flow::Stop) && can_finish;
        !visit.state.is_dying || subject.instruction_at(visit.address).is_none_or(ends)
    };
    for (each, span) in subject.instructions().filter(|(each, _)| each.op.byte == ON_DEATH) {
        let starts = each.targets().map(|label| (label, State::reacting(each)));
        // A jump back to the script's start only falls through the reactions there.
        let passes = |visit: &Visit, next| {
            let reaction =
                subject.instruction_at(visit.address).filter(|it| it.op.flow == Flow::React);
            reaction.is_none_or(|it| it.end() == next)
        };
        let visits = flow::trace(&subject.tables, starts, |_, visit, next| passes(visit, next));
        if !visits.iter().any(is_over) {
            report.add(
                NEVER_DIES
                    .at(span, "from this label the sprite never dies")
                    .note("it would stay for good, where nothing can hit it")
                    .help("end those lines with `End` or `Vanish`, or bring it back with `Heal`"),
            );
        }
    }
}

/// Reports a health threshold that no sprite running this line can cross.
pub fn marks(subject: &Subject<'_>, report: &mut Report) {
    let has_mark =
        |each: &Decoded<'_>| [IF_HEALTH_LESS_THAN, ON_HEALTH_BELOW].contains(&each.op.byte);
    let marked = Vec::from_iter(subject.instructions().filter(|(each, _)| has_mark(each)));
    if marked.is_empty() {
        return;
    }
    let scripts = Vec::from_iter(subject.entrypoints().map(|(id, entry)| {
        let script = instructions_from(&subject.tables, [entry]);
        (id, script.values().copied().any(sets_health), script)
    }));
    for (each, line) in marked {
        let Some(mark) = each.operand(Kind::Number) else { continue };
        let is_reaction = each.op.flow == Flow::React;
        let users = scripts.iter().filter(|(.., script)| script.contains_key(&each.address));
        // A reaction is judged by the starting health, whatever the script sets later.
        let healths = users.map(|&(id, heals, _)| {
            subject.stat(FULL_HEALTHS, id).filter(|_| is_reaction || !heals).map(|full| (full, id))
        });
        let healthiest = healths.collect::<Option<Vec<_>>>().and_then(|all| all.into_iter().max());
        let (message, effect, help) = match healthiest {
            _ if mark.value == 0 => (
                "no health is below 0".to_owned(),
                "the test would never be true",
                "a sprite lives on at 0, so its last mark is 1".to_owned(),
            ),
            Some((full, id)) if mark.value > full.into() => (
                format!(
                    "this mark is above the full health of {}, which is {full}",
                    subject.options.describe(id)
                ),
                "the test would always be true",
                format!("lower the mark, or give it more health with `.stats {id} health=N`"),
            ),
            _ => continue,
        };
        let effect = if is_reaction { "the reaction would never happen" } else { effect };
        let span = subject.span_at(mark.address).or(line);
        report.add(MARK_OUT_OF_REACH.at(span, message).note(effect).help(help));
    }
}

fn sets_health(instruction: Decoded<'_>) -> bool {
    let value = |kind| instruction.operand(kind).map(|read| read.value);
    flow::sets_health(instruction)
        || value(Kind::Ram).is_some_and(|address| unmirrored(address).abs_diff(HEALTH.0) < 8)
}
