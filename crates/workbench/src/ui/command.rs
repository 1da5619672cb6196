//! Everything that a menu, a button or a key can ask for. Each has one name and one key.

use crate::model::Export;
use eframe::egui::{self, Key, KeyboardShortcut, Modifiers};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Open,
    Save,
    SaveAs,
    Revert,
    Close,
    OwnScripts,
    StarterPack,
    EarlierWork,
    Undo,
    Redo,
    Find,
    Replace,
    FindNext,
    FindPrevious,
    GoTo,
    ToggleComment,
    MoveKeys,
    Export(Export),
    PickScreen,
    AddSprite,
    RunOrPause,
    StepFrame,
    StepFrameBack,
    StepOpcode,
    StepOpcodeBack,
    SwitchEngine,
    FirstRecording,
    SwitchOn,
    Rewind,
    Cut,
    ClearRecording,
    ToggleBreakpoint,
    Help,
}

/// The debugger's keys are Mesen's. A key with Shift comes before the same key without.
static KEYS: [(Command, Modifiers, Key); 23] = [
    (Command::Open, Modifiers::COMMAND, Key::O),
    (Command::SaveAs, Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::S),
    (Command::Save, Modifiers::COMMAND, Key::S),
    (Command::Redo, Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::Z),
    (Command::Redo, Modifiers::COMMAND, Key::Y),
    (Command::Undo, Modifiers::COMMAND, Key::Z),
    (Command::Find, Modifiers::COMMAND, Key::F),
    (Command::Replace, Modifiers::COMMAND, Key::H),
    (Command::FindPrevious, Modifiers::SHIFT, Key::F3),
    (Command::FindNext, Modifiers::NONE, Key::F3),
    (Command::GoTo, Modifiers::COMMAND, Key::G),
    (Command::ToggleComment, Modifiers::COMMAND, Key::Slash),
    (Command::MoveKeys, Modifiers::NONE, Key::F6),
    (Command::Rewind, Modifiers::SHIFT, Key::F5),
    (Command::RunOrPause, Modifiers::NONE, Key::F5),
    (Command::FirstRecording, Modifiers::SHIFT, Key::F7),
    (Command::SwitchEngine, Modifiers::NONE, Key::F7),
    (Command::StepFrameBack, Modifiers::SHIFT, Key::F8),
    (Command::StepFrame, Modifiers::NONE, Key::F8),
    (Command::ToggleBreakpoint, Modifiers::NONE, Key::F9),
    (Command::StepOpcodeBack, Modifiers::SHIFT, Key::F10),
    (Command::StepOpcode, Modifiers::NONE, Key::F10),
    (Command::Help, Modifiers::NONE, Key::F1),
];

impl Command {
    pub fn name(self) -> &'static str {
        match self {
            Command::Open => "Open…",
            Command::Save => "Save script",
            Command::SaveAs => "Save script as…",
            Command::Revert => "Revert script",
            Command::Close => "Close script",
            Command::OwnScripts => "Back to the game's own scripts",
            Command::EarlierWork => "Earlier work…",
            Command::Undo => "Undo",
            Command::Redo => "Redo",
            Command::Find => "Find…",
            Command::Replace => "Replace…",
            Command::FindNext => "Find next",
            Command::FindPrevious => "Find previous",
            Command::GoTo => "Go to…",
            Command::ToggleComment => "Toggle comment",
            Command::MoveKeys => "Keys to hero, editor, controls",
            Command::StarterPack => "Back to the starter pack",
            Command::Export(export) => export.name(),
            Command::PickScreen => "Pick a screen…",
            Command::AddSprite => "Add a sprite…",
            Command::RunOrPause => "Run or pause",
            Command::StepFrame => "Step a frame",
            Command::StepFrameBack => "Step a frame back",
            Command::StepOpcode => "Step an opcode",
            Command::StepOpcodeBack => "Step an opcode back",
            Command::SwitchEngine => "To the console, or back",
            Command::FirstRecording => "Back to the first recording",
            Command::SwitchOn => "Play from the title screen",
            Command::Rewind => "Go to the start",
            Command::Cut => "Cut the recording here",
            Command::ClearRecording => "Clear the recording",
            Command::ToggleBreakpoint => "Toggle a breakpoint",
            Command::Help => "Keys and tips",
        }
    }

    /// Its key as the user's system writes it, or nothing.
    pub fn key_name(self, context: &egui::Context) -> String {
        let key = KEYS.iter().find(|&&(command, ..)| command == self);
        key.map_or(String::new(), |&(_, modifiers, key)| {
            context.format_shortcut(&KeyboardShortcut::new(modifiers, key))
        })
    }

    pub fn with_keys() -> impl Iterator<Item = Command> {
        KEYS.chunk_by(|one, next| one.0 == next.0).map(|same| same[0].0)
    }

    /// Takes the keys that stand for commands out of the input.
    pub fn pressed(input: &mut egui::InputState) -> Vec<Command> {
        let presses = |(command, modifiers, key)| {
            std::iter::repeat_n(command, input.count_and_consume_key(modifiers, key))
        };
        KEYS.into_iter().flat_map(presses).collect()
    }
}
