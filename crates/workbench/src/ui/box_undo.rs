//! Undo in a box for a number or for words. What is typed there is not yet part of the work, so it
//! is taken back first.

use super::command::Command;
use eframe::egui::text::CCursorRange;
use eframe::egui::util::undoer::Undoer;
use eframe::egui::{Context, Event, Id, ImeEvent, Key, TextEdit};

#[derive(Default)]
pub struct BoxUndo {
    /// The box that has the keys, and how many changes the work has had. A change means that what
    /// was typed has been used.
    since: Option<(Id, u64)>,
    typing: Typing,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Typing {
    #[default]
    None,
    Pending,
    Undone,
}

impl BoxUndo {
    /// Takes the keys that stand for commands out of the input, but for those that are the box's.
    pub fn commands(&mut self, context: &Context, editor: Id, changes: u64) -> Vec<Command> {
        let events = context.input(|input| input.events.clone());
        let mut commands = context.input_mut(Command::pressed);
        let focused = context.memory(|memory| memory.focused()).filter(|&id| id != editor);
        let now = focused.map(|id| (id, changes));
        if std::mem::replace(&mut self.since, now) != now {
            self.typing = Typing::None;
        }
        let Some(mut state) = focused.and_then(|id| TextEdit::load_state(context, id)) else {
            return commands;
        };
        let (undoes, redoes) = (commands == [Command::Undo], commands == [Command::Redo]);
        let is_the_boxes = match self.typing {
            Typing::None => {
                state.clear_undoer();
                false
            }
            Typing::Pending if undoes => {
                state.set_undoer(only_the_oldest(state.undoer()));
                true
            }
            Typing::Pending | Typing::Undone => redoes,
        };
        if is_the_boxes {
            self.typing = if undoes { Typing::Undone } else { Typing::Pending };
            commands.clear();
            context.input_mut(|input| input.events = events);
        } else if events.iter().any(edits) {
            self.typing = Typing::Pending;
        }
        commands
    }
}

/// egui counts a move of the caret as a step too.
fn only_the_oldest(mut steps: Undoer<(CCursorRange, String)>) -> Undoer<(CCursorRange, String)> {
    // No box of one line holds this.
    let mut oldest = (CCursorRange::default(), "\n".to_owned());
    let mut only = Undoer::default();
    while let Some(older) = steps.undo(&oldest) {
        oldest = older.clone();
        only = Undoer::default();
        only.add_undo(&oldest);
    }
    only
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
