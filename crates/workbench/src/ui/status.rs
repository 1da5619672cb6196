//! Says in words where the game is, and why it has stopped.

use super::command::Command;
use super::{Shared, theme};
use crate::model::waits;
use eframe::egui::{self, Color32, Rect, RichText, Ui, UiBuilder};
use faxsprite_engine::Step;
use faxsprite_play::{SpriteView, Stop};

/// The height of the line under the picture.
pub const HEIGHT: f32 = 22.0;

/// The line under the picture: the step that comes next, or how to play.
pub fn line(ui: &mut Ui, shared: &Shared) {
    let player = &shared.bench.player;
    let (text, colour) = match (player.progress(), next_step(shared)) {
        (Some(done), _) => (format!("Replaying: {:.0}%", done * 100.0), theme::AMBER),
        (_, Some(step)) => (step, theme::AMBER),
        _ if !player.is_running() => (
            "Paused. F5 runs, F8 steps a frame, F10 an opcode; Shift goes back.".into(),
            theme::FAINT,
        ),
        _ if player.frame() < player.recording().frames() => {
            ("Playing the recording. Press a game key to take over.".into(), theme::FAINT)
        }
        _ if ui.text_edit_focused() => {
            ("Click the picture, or press Escape, to play the hero.".into(), theme::FAINT)
        }
        _ => ("Arrows move, X jumps, Z attacks, Up+Z casts. Drag anything.".into(), theme::FAINT),
    };
    ui.centered_and_justified(|ui| {
        ui.add(egui::Label::new(RichText::new(text).size(12.5).color(colour)).truncate())
    });
}

/// A card over the picture, when the game has stopped by itself.
pub fn notice(ui: &mut Ui, room: Rect, shared: &mut Shared) {
    let Some((title, text, colour)) = stop(shared) else { return };
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(room.shrink(10.0)));
    let card = egui::Frame::new().fill(theme::PANEL.gamma_multiply(0.95)).stroke((1.0, colour));
    card.corner_radius(5).inner_margin(8).show(ui, |ui| {
        ui.take_available_width();
        ui.label(RichText::new(title).color(colour));
        ui.label(text);
        if shared.bench.player.view().session.status().is_err() {
            ui.horizontal_wrapped(|ui| {
                let steps = ("Step back into it", Command::StepOpcodeBack);
                for (name, command) in
                    [steps, ("Replay", Command::Rewind), ("Start afresh", Command::ClearRecording)]
                {
                    if ui.button(name).on_hover_text(command.name()).clicked() {
                        shared.commands.push(command);
                    }
                }
            });
        }
    });
}

/// The same in one sentence, for a screen reader. While the game runs it stays as it is.
pub fn summary(shared: &Shared) -> String {
    let (bench, player) = (&shared.bench, &shared.bench.player);
    let mut parts = vec![bench.title()];
    if player.is_moving() || player.is_stale() {
        parts.push("Running".into());
    } else {
        parts.push(format!("Paused at frame {}", player.frame()));
        parts.extend(stop(shared).map(|(title, text, _)| format!("{title}: {text}")));
        parts.extend(next_step(shared));
        let sprites = player.view().session.sprites();
        parts
            .extend(sprites.map(|sprite| format!("{} at {}, {}", sprite.name, sprite.x, sprite.y)));
    }
    parts.extend(bench.problems().first().map(|problem| problem.diagnostic.message.clone()));
    parts.extend(shared.messages.latest().map(String::from));
    Vec::from_iter(parts.iter().map(|part| part.trim_end_matches('.'))).join(". ")
}

fn stop(shared: &Shared) -> Option<(String, String, Color32)> {
    let (player, line) = (&shared.bench.player, shared.bench.stopped_line());
    let frame = player.view().session.frame();
    Some(match player.view().session.status() {
        Err(Stop::Fault(fault)) => {
            let sprite = fault.slot.and_then(|slot| player.view().session.sprite(slot));
            let who = sprite.map_or(String::new(), |sprite| {
                format!(", {} in slot {}", sprite.name, sprite.slot)
            });
            let place = match line {
                Some(place) => format!(", at line {}", place.line),
                None if fault.address != 0 => format!(", at ${:04X}", fault.address),
                None => String::new(),
            };
            (
                format!("Fault in frame {frame}{who}{place}"),
                sentence(&fault.cause.to_string()),
                theme::RED,
            )
        }
        Err(Stop::HeroDied) if !player.is_moving() => (
            format!("The hero died in frame {frame}"),
            "Scrub back and play on, or start again.".into(),
            theme::RED,
        ),
        _ => ("Stopped".into(), sentence(player.reason()?), theme::AMBER),
    })
}

fn next_step(shared: &Shared) -> Option<String> {
    let view = shared.bench.player.view();
    let (inside, game) = (view.inside.as_ref()?, view.session.game());
    let sprite = SpriteView::of(&inside.ram, game.data(), view.stopped_slot()?)?;
    let behaviour = sprite.behaviour_name().unwrap_or("its behaviour");
    let doing = match inside.step {
        Step::Opcode { slot, address } => {
            let line =
                game.source_line(address).and_then(|line| line.text.split_whitespace().next());
            let opcode = line.map_or(format!("the opcode at ${address:04X}"), String::from);
            match waits(game, &inside.ram, slot, address) {
                true => format!("{opcode} waits for {behaviour}"),
                false => format!("{opcode} runs next"),
            }
        }
        Step::Behaviour { .. } => format!("{behaviour} has its frame next"),
    };
    Some(format!(
        "In frame {}, {} in slot {}: {doing}",
        view.session.frame() + 1,
        sprite.name,
        sprite.slot
    ))
}

/// With a full stop. A name at its start keeps its case.
fn sentence(text: &str) -> String {
    match text.split_once(' ') {
        Some((first @ ("the" | "there" | "no" | "slot"), rest)) => {
            format!("{}{} {rest}.", first[..1].to_uppercase(), &first[1..])
        }
        _ => format!("{text}."),
    }
}
