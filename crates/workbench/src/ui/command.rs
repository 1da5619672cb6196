//! Everything that a menu, a button or a key can ask for.

use crate::model::Export;
use eframe::egui::{self, Key, KeyboardShortcut, Modifiers};

const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);

macro_rules! commands {
    ($($command:ident $name:literal $(, $modifiers:ident $key:ident)*;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Command { $($command,)* Export(Export) }

        const KEYS: &[(Command, Modifiers, Key)] =
            &[$($((Command::$command, $modifiers, Key::$key),)*)*];

        impl Command {
            pub fn name(self) -> &'static str {
                match self { $(Command::$command => $name,)* Command::Export(_) => "Export" }
            }
        }
    };
}

// The debugger's keys are Mesen's. A key with Shift comes before the same key without.
commands! {
    Open "Open…", CTRL O;
    SaveAs "Save script as…", CTRL_SHIFT S;
    Save "Save script", CTRL S;
    Revert "Revert script";
    Close "Close script";
    OwnScripts "Back to the game's own scripts";
    StarterPack "Back to the starter pack";
    EarlierWork "Earlier work…";
    Redo "Redo", CTRL_SHIFT Z, CTRL Y;
    Undo "Undo", CTRL Z;
    Find "Find…", CTRL F;
    Replace "Replace…", CTRL H;
    FindPrevious "Find previous", SHIFT F3;
    FindNext "Find next", PLAIN F3;
    GoTo "Go to…", CTRL G;
    ToggleComment "Toggle comment", CTRL Slash;
    MoveKeys "Keys to hero, editor, controls", PLAIN F6;
    PickScreen "Pick a screen…";
    AddSprite "Add a sprite…";
    Rewind "Go to the start", SHIFT F5;
    RunOrPause "Run or pause", PLAIN F5;
    FirstRecording "Back to the first recording", SHIFT F7;
    SwitchEngine "To the console, or back", PLAIN F7;
    SwitchOn "Play from the title screen";
    StepFrameBack "Step a frame back", SHIFT F8;
    StepFrame "Step a frame", PLAIN F8;
    ToggleBreakpoint "Toggle a breakpoint", PLAIN F9;
    StepOpcodeBack "Step an opcode back", SHIFT F10;
    StepOpcode "Step an opcode", PLAIN F10;
    Cut "Cut the recording here";
    ClearRecording "Clear the recording";
    Help "Keys and tips", PLAIN F1;
}

impl Command {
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
        let presses = |&(command, modifiers, key)| {
            std::iter::repeat_n(command, input.count_and_consume_key(modifiers, key))
        };
        KEYS.iter().flat_map(presses).collect()
    }
}
