//! A kind's own animations, against its script and its sheet.

use super::Subject;
use super::loops::value;
use super::subject::once_each;
use crate::codes::{NO_SUCH_ANIMATION, POSE_PAST_SHEET, Report};
use crate::flow::{self, State};
use faxsprite_engine::data::sequences;
use faxsprite_engine::isa::{Kind, PLAY};
use faxsprite_picture::sheet::pose_count;

pub fn played(subject: &Subject<'_>, report: &mut Report) {
    for (id, entry) in subject.entrypoints() {
        let own = sequences::of_kind(&subject.tables, id);
        let is_written = |number| {
            subject.module.animations.iter().any(|it| (it.id, it.sequence.number) == (id, number))
        };
        let visits = flow::trace(&subject.tables, [(entry, State::NEW)], |_, _, next| {
            subject.instruction_at(next).is_some()
        });
        let lines = visits.iter().filter_map(|it| Some((it, subject.instruction_at(it.address)?)));
        for (_, line) in once_each(lines) {
            let number = value(line, Kind::Animation) as u8;
            if line.op.byte == PLAY
                && !is_written(number)
                && own.iter().all(|it| it.number != number)
            {
                report.add(
                    NO_SUCH_ANIMATION
                        .at(
                            subject.span_at(line.address + 1),
                            format!("{} has no such animation", subject.options.describe(id)),
                        )
                        .note("its script can come to this line, which would do nothing")
                        .help("give it one of this name with `.animation`"),
                );
            }
        }
    }
}

pub fn past_sheet(subject: &Subject<'_>, report: &mut Report) {
    for animation in &subject.module.animations {
        let art = subject.module.world.arts.iter().find(|art| art.id == animation.id);
        let in_game = || {
            let (game, model) = subject.options.game.zip(subject.model(animation.id))?;
            game.sprite_index(model).ok().map(|_| pose_count(game, model).into())
        };
        let Some(poses) = art.and_then(|art| art.poses).or_else(in_game) else { continue };
        let highest = animation.sequence.steps.iter().map(|&[pose, _]| usize::from(pose)).max();
        if let Some(pose) = highest.filter(|&pose| pose >= poses) {
            let (who, last) = (subject.options.describe(animation.id), poses.saturating_sub(1));
            report.add(
                POSE_PAST_SHEET
                    .at(
                        animation.span,
                        format!(
                            "this shows pose {pose}, and the sheet of {who} ends with pose {last}"
                        ),
                    )
                    .note("poses count from 0")
                    .help("if its sheet has more cells, say how many with `poses=N` in its `.art`"),
            );
        }
    }
}
