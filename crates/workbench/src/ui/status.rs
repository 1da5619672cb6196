//! Says in words who has the keys, where the game is, and why it has stopped.

use super::command::Command;
use super::keys::Owner;
use super::{Shared, fields, theme, touch, widgets};
use crate::model::{Halt, Origin, Place, behaviour_name, waits};
use eframe::egui::{self, Color32, Ui};
use faxsprite_engine::{Event, Ram, Step, oam};
use faxsprite_play::{HeroView, SpriteView, Stop};

/// The height of the line under the picture.
pub const HEIGHT: f32 = 22.0;
const MOST_REASONS: usize = 4;

/// The line under the picture: who has the keys, and the step that comes next or how to play.
pub fn line(ui: &mut Ui, shared: &Shared) {
    let player = &shared.bench.player;
    let (text, colour) = match (player.progress(), next_step(shared)) {
        (Some(done), _) => {
            (format!("Replaying to frame {}: {:.0}%", player.frame(), done * 100.0), theme::AMBER)
        }
        _ if fields::has_keys(ui) => ("Enter sets the number.".into(), theme::AMBER),
        (_, Some(step)) if !shared.bench.has_errors() => (step, theme::AMBER),
        _ => match warning(shared) {
            Some(warning) => (warning, theme::RED),
            None => (advice(shared, touch::is_finger(ui)).into(), theme::FAINT),
        },
    };
    ui.horizontal_centered(|ui| {
        let hint = "A click or F6 moves the keys. Escape gives them to the hero.";
        ui.label(widgets::note(keys(shared), theme::ACCENT)).on_hover_text(hint);
        ui.add(egui::Label::new(widgets::note(text, colour)).truncate());
    });
}

/// Why the picture is not, or soon will not be, what the user has written and played.
fn warning(shared: &Shared) -> Option<String> {
    let player = &shared.bench.player;
    let early_end = player.history().end().filter(|&end| end < player.played());
    let errors = shared.bench.fallback_note().map(|note| format!("A script has errors. {note}"));
    let session = &player.view().session;
    let is_full = |ram: &Ram| oam::tiles(ram).count() == oam::MOST_TILES;
    let is_cut = session.shows_play()
        && (player.run().trail.iter().rev().take(30).any(is_full) || is_full(&session.portrait()));
    errors
        .or(shared.bench.refusal().map(String::from))
        .or(early_end.map(|end| format!("A death or fault ends this run early, in frame {end}.")))
        .or(is_cut.then(|| "Sprites are cut: the console draws only 64 tiles at once.".into()))
}

fn keys(shared: &Shared) -> &'static str {
    match shared.owner {
        Owner::Hero => "Keys: hero",
        Owner::Editor => "Keys: editor",
        Owner::Control => "Keys: a control",
    }
}

fn advice(shared: &Shared, is_finger: bool) -> &'static str {
    let player = &shared.bench.player;
    match shared.owner {
        _ if is_finger && player.is_over() => "Stopped. The play button replays it.",
        _ if is_finger && !player.is_running() => {
            "Paused: run it to play. Tap a sprite to drag it."
        }
        _ if player.is_over() => "Stopped. F5 replays it, Shift+F8 steps back.",
        _ if !player.is_running() => "Paused. F5 runs, F8 steps a frame, F10 an opcode.",
        Owner::Hero if player.frame() < player.played() => "Replaying. A game button takes over.",
        _ if is_finger => "Tap a sprite, then drag it. A long press has more.",
        Owner::Editor => "Click the picture, or press Escape, to play.",
        // From the editor's find field, Escape goes back to the text.
        Owner::Control => "Click the picture to play.",
        Owner::Hero if player.is_on_console() => {
            "Enter is Start, C is Select. F7 goes back to debug."
        }
        Owner::Hero => "Arrows move, X jumps, Z attacks. Click or drag anything.",
    }
}

/// A card under the tabs, when the game has stopped by itself.
#[derive(PartialEq)]
pub struct Card {
    title: String,
    text: String,
    colour: Color32,
    /// The lines that it speaks of.
    places: Vec<Place>,
}

/// Shows the card that is due, unless the user has `closed` that one.
pub fn show_card(ui: &mut Ui, shared: &mut Shared, closed: &mut Option<Card>) {
    let card = card(shared);
    closed.take_if(|closed| Some(&*closed) != card.as_ref());
    let Some(card) = card.filter(|_| closed.is_none()) else { return };
    // At the bottom, it moves no tab from under the pointer.
    let panel = egui::Panel::bottom("notice").resizable(false).show_separator_line(false);
    let closes = panel.frame(widgets::card(card.colour)).show(ui, |ui| {
        let title = |ui: &mut Ui| ui.colored_label(card.colour, &card.title);
        let sides = egui::Sides::new().shrink_left().wrap();
        let (_, closes) = sides.show(ui, title, |ui| widgets::cross(ui, "Close the card"));
        ui.horizontal_wrapped(|ui| {
            ui.label(&card.text);
            card.places.iter().for_each(|&place| shared.link(ui, place));
            actions(ui, shared);
        });
        closes
    });
    *closed = closes.inner.then_some(card);
}

fn actions(ui: &mut Ui, shared: &mut Shared) {
    let Err(stop) = shared.bench.player.view().session.status() else { return };
    let back = if stop == Stop::HeroDied { "Step back" } else { "Step back into it" };
    let afresh = "Clears the recording. The set-up stays, and Undo brings the recording back.";
    for (name, hint, command) in [
        (back, "Shift+F10", Command::StepOpcodeBack),
        ("Replay", "From the start, with the same buttons.", Command::RunOrPause),
        ("Try again", afresh, Command::ClearRecording),
    ] {
        let button = ui.button(name).on_hover_text(hint);
        if button.clicked() && command == Command::ClearRecording {
            shared.bench.player.set_running(true);
        }
        shared.bind(button, command);
    }
}

/// All of it in a few sentences, for a screen reader. While the game runs it stays as it is.
pub fn summary(shared: &Shared, warning: Option<String>) -> String {
    let (bench, player) = (&shared.bench, &shared.bench.player);
    let mut parts = vec![bench.title()];
    parts.extend(player.is_on_console().then(|| "On the console".into()));
    if player.is_running() || player.is_stale() {
        let runs = player.is_running() && player.progress().is_none();
        parts.push(if runs { "Running" } else { "Replaying" }.into());
    } else {
        let state = if player.is_over() { "Stopped" } else { "Paused" };
        parts.push(format!("{state} at frame {}", player.shown_frame()));
        parts.extend(card(shared).map(|card| format!("{}: {}", card.title, card.text)));
        parts.extend(next_step(shared));
        let ram = player.view().ram();
        let (sprites, hero) = (SpriteView::all(ram, bench.game().data()), HeroView::of(ram));
        let name = |id| bench.game().sprite_name(id);
        let sprites = sprites.map(|it| format!("{} at {}, {}", name(it.id), it.x, it.y));
        match player.view().before_play() {
            Some(note) => parts.push(note.into()),
            None => parts.extend(sprites.chain([format!("The hero at {}, {}", hero.x, hero.y)])),
        }
    }
    parts.push(keys(shared).into());
    parts.extend(bench.problems().first().map(|problem| problem.diagnostic.message.clone()));
    parts.extend(shared.messages.texts().map(String::from).chain(warning));
    Vec::from_iter(parts.iter().map(|part| part.trim_end_matches('.'))).join(". ")
}

fn card(shared: &Shared) -> Option<Card> {
    let (bench, player) = (&shared.bench, &shared.bench.player);
    let (frame, line) = (player.shown_frame(), bench.stopped_line());
    let (game, mut places) = (bench.game(), Vec::from_iter(line));
    let at = |line: Option<Place>| line.map(|it| format!(", at {}", bench.name_of(it)));
    let (title, text, colour) = match player.view().session.status() {
        _ if player.is_stale() => return None,
        Err(Stop::Fault(fault)) => {
            let sprite = fault.slot.and_then(|slot| player.view().session.sprite(slot));
            let who = sprite.map(|it| format!(", {} in slot {}", game.sprite_name(it.id), it.slot));
            let guess = line.filter(|_| game.fault_line(&fault) != game.source_line(fault.address));
            let guess = guess.map(|it| format!(", most likely because of {}", bench.name_of(it)));
            let address = (fault.address != 0).then(|| format!(", at ${:04X}", fault.address));
            let place = String::from_iter(who.into_iter().chain(guess.or(at(line)).or(address)));
            (
                format!("Fault in frame {frame}{place}"),
                sentence(&fault.cause.to_string()),
                theme::RED,
            )
        }
        Err(Stop::HeroDied) if player.halt().is_none_or(|halt| halt.culprit.is_none()) => {
            let history = player.history();
            let killer = history.events_in(0, frame).iter().rev().find_map(|it| match it.event {
                Event::HeroHit { slot, .. } => history.roster(it.frame).key(game.data(), slot),
                _ => None,
            });
            let killer = killer.map(|key| format!("His last hit came from {key}. "));
            let text = killer.unwrap_or_default() + "Scrub back and play on, or start again.";
            (format!("The hero died in frame {frame}"), text, theme::RED)
        }
        _ => {
            let Halt { reasons, culprit, origin, .. } = player.halt()?;
            let mut text = Vec::from_iter(reasons.iter().take(MOST_REASONS).map(|it| sentence(it)));
            if reasons.len() > MOST_REASONS {
                text.push(format!("And {} more.", reasons.len() - MOST_REASONS));
            }
            if let Some((slot, id)) = *culprit
                && let Some(now) = player.view().sprite(slot).filter(|now| now.id != id)
            {
                let [old, new] = [id, now.id].map(|id| game.sprite_name(id));
                text.push(format!("Slot {slot} now holds {new}, in place of {old}."));
            }
            if let Some(Origin { child, parent, slot, frame, line }) = origin {
                let [child, parent] = [child, parent].map(|&id| game.sprite_name(id));
                let place = line.as_ref().and_then(|line| bench.place_of(line));
                let when = format!("in frame {frame}{}", at(place).unwrap_or_default());
                text.push(format!("The {child} came from {parent} (slot {slot}) {when}."));
                places.extend(place);
            }
            let title = format!("Stopped at frame {frame}{}", at(line).unwrap_or_default());
            (title, text.join(" "), theme::AMBER)
        }
    };
    Some(Card { title, text, colour, places })
}

fn next_step(shared: &Shared) -> Option<String> {
    let view = shared.bench.player.view();
    let (mid_frame, game) = (view.mid_frame.as_ref()?, view.session.game());
    let sprite = SpriteView::of(&mid_frame.ram, game.data(), view.stopped_slot()?)?;
    let behaviour = behaviour_name(&sprite).unwrap_or("its behaviour".into());
    let doing = match mid_frame.step {
        Step::Opcode { slot, address } => {
            let line =
                game.source_line(address).and_then(|line| line.text.split_whitespace().next());
            let opcode = line.map_or(format!("the opcode at ${address:04X}"), String::from);
            match waits(game, &mid_frame.ram, slot, address) {
                true => format!("{opcode} waits for {behaviour}"),
                false => format!("{opcode} runs next"),
            }
        }
        Step::Behaviour { .. } => format!("{behaviour} has its frame next"),
    };
    let (frame, name) = (view.session.frame() + 1, game.sprite_name(sprite.id));
    // A hit is seen once its sprite has had its turn, and by then the next one is due.
    let is_other = |halt: &Halt| halt.culprit != Some((sprite.slot, sprite.id));
    let is_next = shared.bench.player.halt().is_some_and(is_other);
    Some(match is_next {
        true => format!("In frame {frame}, before the turn of {name} in slot {}", sprite.slot),
        false => format!("In frame {frame}, {name} in slot {}: {doing}", sprite.slot),
    })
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
