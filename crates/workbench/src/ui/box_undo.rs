//! Undo in a box for a number or for words. What is typed there is not yet part of the work, so it
//! is taken back first.

use super::command::Command;
use eframe::egui::text::CCursorRange;
use eframe::egui::util::undoer::Undoer;
use eframe::egui::{Context, Event, Id, ImeEvent, Key, TextEdit};

#[derive(Default)]
pub struct BoxUndo {
    /// The box that was typed in, and how many changes the work had had. A later change means that
    /// the text has been used.
    typed: Option<(Id, u64)>,
    /// The box's own history at the first key. Later it also has moves of the caret.
    first: Option<Undoer<(CCursorRange, String)>>,
    is_undone: bool,
}

impl BoxUndo {
    /// Takes the keys that stand for commands out of the input, except those that are for the box.
    pub fn commands(&mut self, context: &Context, editor: Id, changes: u64) -> Vec<Command> {
        let events = context.input(|input| input.events.clone());
        let commands = context.input_mut(Command::pressed);
        let focused = context.memory(|memory| memory.focused()).filter(|&id| id != editor);
        let now = focused.map(|id| (id, changes));
        if self.typed != now {
            *self = BoxUndo::default();
        }
        let Some(mut state) = focused.and_then(|id| TextEdit::load_state(context, id)) else {
            return commands;
        };
        if self.typed.is_none() {
            state.clear_undoer();
        } else {
            let first = self.first.get_or_insert_with(|| state.undoer());
            let undoes = commands == [Command::Undo] && !self.is_undone;
            if undoes {
                state.set_undoer(first.clone());
            }
            if undoes || commands == [Command::Redo] {
                self.is_undone = undoes;
                context.input_mut(|input| input.events = events);
                return Vec::new();
            }
        }
        if events.iter().any(edits) {
            (self.typed, self.is_undone) = (now, false);
        }
        commands
    }
}

fn edits(event: &Event) -> bool {
    matches!(
        event,
        Event::Text(_)
            | Event::Paste(_)
            | Event::Cut
            | Event::Ime(ImeEvent::Commit(_))
            | Event::Key { key: Key::Backspace | Key::Delete, pressed: true, .. }
    )
}
