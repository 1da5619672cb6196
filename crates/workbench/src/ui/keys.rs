//! Who gets the keys: the hero, the editor or a control, and never two of them.

use eframe::egui::{self, Context, Event, FocusDirection, Id, Key, RawInput};
use faxsprite_engine::Buttons;
use std::collections::VecDeque;

/// The controller.
const PAD: [(Key, Buttons); 9] = [
    (Key::ArrowLeft, Buttons::LEFT),
    (Key::ArrowRight, Buttons::RIGHT),
    (Key::ArrowUp, Buttons::UP),
    (Key::ArrowDown, Buttons::DOWN),
    (Key::X, Buttons::A),
    (Key::Space, Buttons::A),
    (Key::Z, Buttons::B),
    (Key::Enter, Buttons::START),
    (Key::C, Buttons::SELECT),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Owner {
    #[default]
    Hero,
    Editor,
    /// A field, a button, a menu or a dialog.
    Control,
}

impl Owner {
    pub fn of(context: &Context, editor: Id, has_dialog: bool) -> Owner {
        match context.memory(|memory| memory.focused()) {
            _ if has_dialog || egui::Popup::is_any_open(context) => Owner::Control,
            None => Owner::Hero,
            Some(focused) if focused == editor => Owner::Editor,
            Some(_) => Owner::Control,
        }
    }
}

/// The keys that went down while the hero had the focus, and without Ctrl or Alt.
#[derive(Default)]
pub struct HeroKeys(Vec<Key>);

impl HeroKeys {
    /// The buttons whose keys are down, or were tapped since the window was last drawn.
    pub fn held(&mut self, context: &Context, owner: Owner) -> Buttons {
        if owner != Owner::Hero {
            // One that is still down from playing would repeat into the text.
            context.input_mut(|input| {
                self.0.retain(|&key| input.key_down(key));
                let mut is_his = false;
                input.events.retain(|event| {
                    is_his = match event {
                        Event::Key { key, repeat, .. } => *repeat && self.0.contains(key),
                        event => is_his && matches!(event, Event::Text(_)),
                    };
                    !is_his
                });
            });
            return Buttons::NONE;
        }
        // Tab would hand the keys to some button.
        context.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        context.input(|input| {
            self.0.retain(|&key| input.key_down(key));
            self.0.extend(input.events.iter().filter_map(|event| match *event {
                Event::Key { key, pressed: true, repeat: false, modifiers, .. } => {
                    (!modifiers.command && !modifiers.ctrl && !modifiers.alt).then_some(key)
                }
                _ => None,
            }));
        });
        let held = PAD.iter().filter(|(key, _)| self.0.contains(key));
        held.fold(Buttons::NONE, |all, &(_, button)| all | button)
    }
}

/// On a slow turn of the window, many events arrive at once. This holds some back, so that what was
/// typed before a shortcut or a click is dealt with before that, and the rest after.
#[derive(Default)]
pub struct InOrder {
    queue: VecDeque<Event>,
    /// For how many turns a click waits, so that a number that it has finished counts first.
    pause: u8,
}

impl egui::Plugin for InOrder {
    fn debug_name(&self) -> &'static str {
        "keys in order"
    }

    fn input_hook(&mut self, context: &Context, input: &mut RawInput) {
        let is_press = |it: &Event| matches!(it, Event::PointerButton { pressed: true, .. });
        // A browser reports `pointerdown` one turn before the `touchstart` that goes with it.
        let is_early = input.events.last().is_some_and(is_press);
        self.pause = self.pause.saturating_sub(1);
        self.queue.extend(input.events.drain(..));
        // A browser reports each touch twice, which in one turn would be a double click.
        let mut last = None;
        self.queue.retain(|event| match *event {
            Event::PointerButton { button, pressed, .. } => {
                last.replace((button, pressed)) != Some((button, pressed))
            }
            _ => true,
        });
        let (mut has_typing, mut has_break) = (false, false);
        while let Some(event) = self.queue.front() {
            let (is_typing, is_break) = (is_typing(event), is_break(event));
            let is_click = matches!(event, Event::PointerButton { .. });
            // A press or a release belongs to what was under the pointer then.
            let is_late = matches!(event, Event::PointerMoved(_) | Event::PointerGone)
                && input.events.iter().any(|it| matches!(it, Event::PointerButton { .. }));
            if is_press(event) && super::fields::has_keys(context) {
                self.pause = 2;
            }
            let is_paused = self.pause > 0 && is_click && !is_press(event);
            let waits = is_paused || is_late || is_early && self.queue.len() == 1;
            if waits || is_break && has_typing || has_break && (is_typing || is_break && !is_click)
            {
                return context.request_repaint();
            }
            has_break |= is_break;
            has_typing |= is_typing || is_break && !is_click;
            input.events.extend(self.queue.pop_front());
        }
    }
}

fn is_typing(event: &Event) -> bool {
    matches!(event, Event::Text(_) | Event::Paste(_) | Event::Key { pressed: true, .. })
        && !is_break(event)
}

/// Whether an event moves the keys elsewhere, or works on the text as the last turn left it.
fn is_break(event: &Event) -> bool {
    use Key::*;
    match event {
        Event::Key { key, pressed: true, modifiers, .. } => {
            modifiers.command
                || [Tab, Enter, Escape, PageUp, PageDown, F3, F6, F7, F9].contains(key)
        }
        Event::PointerButton { .. } => true,
        _ => false,
    }
}
