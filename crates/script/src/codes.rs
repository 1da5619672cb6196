//! Every diagnostic that a script can get. The manual's list is made from this one.

use crate::{Diagnostic, Severity, Span};
use std::collections::HashSet;

/// How many errors, and how many warnings, one run reports.
pub const DIAGNOSTIC_LIMIT: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Error,
    /// An error that Echoes of Eolis lets through. Allowing hazards makes it a warning.
    Hazard,
    Warning,
}

#[derive(Clone, Copy, Debug)]
pub struct Code {
    pub name: &'static str,
    pub level: Level,
    pub summary: &'static str,
}

macro_rules! codes {
    ($($constant:ident $name:literal $level:ident $summary:literal;)*) => {
        $(pub const $constant: Code =
            Code { name: $name, level: Level::$level, summary: $summary };)*

        pub static ALL: &[Code] = &[$($constant),*];
    };
}

codes! {
    SYNTAX "syntax" Error "A line is none of the forms that the language has.";
    UNKNOWN_MNEMONIC "unknown_mnemonic" Error "No instruction or directive has this name.";
    UNKNOWN_OPERAND "unknown_operand" Error "The instruction has no such operand.";
    MISSING_OPERAND "missing_operand" Error "An operand, or its value, is left out.";
    BAD_VALUE "bad_value" Error "A number or expression is malformed, or its place cannot hold it.";
    UNDEFINED_CONSTANT "undefined_constant" Error "No `define` gives this name.";
    UNDEFINED_LABEL "undefined_label" Error "No label has this name.";
    UNKNOWN_SPRITE "unknown_sprite" Error "No sprite has this name or number.";
    UNKNOWN_SCREEN "unknown_screen" Error "The game has no such screen.";
    NO_SUCH_ANIMATION "no_such_animation" Hazard "A sprite can come to a `Play` of an animation that it lacks, or has one only for while it is hurt.";
    UNKNOWN_OWNER "unknown_owner" Error "Nothing of this name has constants to tune.";
    MISSING_ENTRYPOINT "missing_entrypoint" Error "A sprite has no script, and the file is not partial.";
    NOTHING_FOLLOWS "nothing_follows" Error "An entrypoint, or a label in use, has no instruction after it.";
    BAD_INCLUDE "bad_include" Error "An included file cannot be read, or includes itself.";
    PAST_LIMIT "past_limit" Error "The input is too large or too deeply nested, or has too many problems to list.";
    NO_ROOM "no_room" Error "Scripts, their 6502 code, pictures, lists or drops do not fit, or two scripts are given the same address.";
    OVERWRITES_PATCH "overwrites_patch" Error "The scripts or constants need bytes that something else in the ROM uses.";
    CODE_CLASHES "code_clashes" Error "The code of our opcodes needs an instruction of the game's that this ROM has changed.";
    CANNOT_STORE "cannot_store" Error "This ROM keeps what the file changes in a way of its own.";
    BAD_ART "bad_art" Error "A sheet cannot be read, is not laid out as its sprite needs, or has a colour that it cannot have.";
    NOT_PLACED "not_placed" Error "A `.remove` finds no such sprite on its screen.";
    NINTH_SPRITE "ninth_sprite" Error "A screen gets more sprites than the game has slots.";
    TOO_MANY_TILES "too_many_tiles" Hazard "The sprites of a screen need more tiles than it has room for.";
    DUPLICATE_LABEL "duplicate_label" Hazard "A label is defined twice. The first stands.";
    DUPLICATE_CONSTANT "duplicate_constant" Hazard "A name is defined with two values. The first stands.";
    DUPLICATE_OPERAND "duplicate_operand" Hazard "An operand or a stat is given twice. The first stands.";
    DUPLICATE_ENTRYPOINT "duplicate_entrypoint" Hazard "A sprite has two entrypoints. The first stands.";
    IGNORED_ENTRYPOINT "ignored_entrypoint" Hazard "An entrypoint's number is that of no sprite.";
    TARGET_WITHOUT_AT "target_without_at" Hazard "A target starts with another character than `@`, which is dropped.";
    VALUE_WRAPS "value_wraps" Hazard "A value does not fit its operand, and only its low bits are kept.";
    PAST_TABLE "past_table" Hazard "An action, axis, hop mode, percentage, count or the like is outside the values that it can have.";
    UNKNOWN_OPCODE "unknown_opcode" Hazard "The script reaches bytes that are no instruction.";
    NEVER_YIELDS "never_yields" Hazard "A loop starts no behaviour, so the console hangs.";
    SLOW_LOOP "slow_loop" Hazard "Loops that start no behaviour can take more cycles than a frame has, so the whole game stalls.";
    SHARED_COUNTER "shared_counter" Hazard "Two loops of `Repeat` can be under way at once on one counter.";
    NOT_A_LOOP "not_a_loop" Hazard "The label of a `Repeat` lies below it, or does not lead back to it.";
    CALL_TOO_DEEP "call_too_deep" Hazard "A `Call` can come while two others are under way.";
    STRAY_RETURN "stray_return" Hazard "A `Return` can come while no `Call` is under way.";
    NEVER_DIES "never_dies" Hazard "Nothing that follows an `OnDeath` ends the sprite or brings it back to life.";
    RUNS_OFF_END "runs_off_end" Hazard "The script can go on past its last instruction.";
    INTO_OPERAND "into_operand" Hazard "The game reads an instruction from another place than its start, as after `Behavior_NOP`.";
    END_RESTARTS "end_restarts" Hazard "`End` restarts a finished behaviour that has operands, which then reads `End` as one.";
    DANGEROUS_RAM "dangerous_ram" Hazard "In some slot, `AddValue` reaches hardware, a byte that the game indexes by, or one that is not known to be safe.";
    FLAGS_CARRY "flags_carry" Hazard "`AddValue` on the flags can make a behaviour skip its operands, or read them twice.";
    NO_SUCH_DIALOGUE "no_such_dialogue" Hazard "A person, a trigger or a door can open a dialogue that the ROM lacks, so the console hangs.";
    CANNOT_TALK "cannot_talk" Warning "A dialogue is given to a sprite that is neither a person nor a trigger.";
    UNUSUAL_RAM "unusual_ram" Warning "`AddValue` changes something other than a plain value of its own sprite.";
    TEST_NEVER_RUNS "test_never_runs" Warning "No behaviour is ever running at a distance test, so it always falls through.";
    TEST_FALLS_THROUGH "test_falls_through" Warning "Once the behaviour has finished, a repeated distance test goes on with the next line, which is one of its own targets.";
    NOT_FOLLOWED "not_followed" Warning "A script goes on at an address outside the file, and there is no ROM to follow it in.";
    NEVER_FINISHES "never_finishes" Warning "An instruction waits for a behaviour that never finishes.";
    REACTION_MISSED "reaction_missed" Warning "A reaction is not at the start of a script, or an earlier one can fire in its place.";
    MARK_OUT_OF_REACH "mark_out_of_reach" Warning "A mark on a sprite's health is 0, or above its full health.";
    NO_PICTURE "no_picture" Warning "A kind that is placed or spawned has no picture, so it is invisible.";
    LOST_PRIZE "lost_prize" Warning "A spawned item may vanish by its own script, or a spawned coin is worth nothing.";
    CANNOT_BE_WON "cannot_be_won" Warning "A sprite locks the room, and never drops its `Guard all`.";
    SHARED_FLAG "shared_flag" Warning "Two scripts have `StayDead` with one flag, so the death of one ends the other.";
    POSE_PAST_SHEET "pose_past_sheet" Warning "A sprite can come to a pose that its sheet lacks, and then shows garbage, or with own art its first pose.";
    TILES_NOT_LOADED "tiles_not_loaded" Warning "A shot or minion would be drawn with tiles that are not its own.";
    UNREACHABLE "unreachable" Warning "No entrypoint leads to this code.";
    TUNES_EDITED_CODE "tunes_edited_code" Warning "A tuned constant lies in a routine that a patch has changed.";
    ODD_SHEET "odd_sheet" Warning "A sheet has no clear ground, is empty, looks scaled up, or seems to hold more poses than its sprite shows.";
    STARTS_IN_WALL "starts_in_wall" Warning "A placed sprite overlaps a solid block.";
    CUT_OFF "cut_off" Warning "A sprite is placed on a screen to which no edge, door or passage leads, as in a seed that has left it out.";
    TAKEN_BACK "taken_back" Warning "A file replaces lines with which an earlier build has placed or removed sprites.";
    RESISTANCE_LOST "resistance_lost" Warning "The ROM's code cannot give a kind this resistance, as in a seed with spell immunities.";
    SPRITE_IN_USE "sprite_in_use" Warning "A `.sprite` replaces a kind that the game uses.";
    ODD_NUMBER "odd_number" Warning "A number has a doubled sign or prefix, or a constant is named like a number.";
}

impl Code {
    pub fn at(self, span: impl Into<Option<Span>>, message: impl Into<String>) -> Diagnostic {
        match self.level {
            Level::Error | Level::Hazard => Diagnostic::error(self.name, span, message),
            Level::Warning => Diagnostic::warning(self.name, span, message),
        }
    }
}

/// The diagnostics of one run.
#[derive(Default)]
pub struct Report {
    allow_hazards: bool,
    diagnostics: Vec<Diagnostic>,
    seen: HashSet<(&'static str, Option<Span>)>,
    errors: usize,
    warnings: usize,
}

impl Report {
    pub fn new(allow_hazards: bool) -> Report {
        Report { allow_hazards, ..Report::default() }
    }

    /// Adds a diagnostic, unless its place already has one with that code.
    pub fn add(&mut self, mut diagnostic: Diagnostic) {
        if self.is_full() || !self.seen.insert((diagnostic.code, diagnostic.span)) {
            return;
        }
        let is_hazard = |code: &Code| code.name == diagnostic.code && code.level == Level::Hazard;
        if self.allow_hazards && ALL.iter().any(is_hazard) {
            diagnostic.severity = Severity::Warning;
        }
        let count = if diagnostic.is_error() { &mut self.errors } else { &mut self.warnings };
        *count += 1;
        if *count <= DIAGNOSTIC_LIMIT {
            self.diagnostics.push(diagnostic);
        }
    }

    /// No more errors will be listed, so looking for them is wasted.
    pub fn is_full(&self) -> bool {
        self.errors > DIAGNOSTIC_LIMIT
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// In the order of the source, with those about the whole file last.
    pub fn finish(mut self) -> Vec<Diagnostic> {
        self.diagnostics.sort_by_key(|each| (each.span.is_none(), each.span));
        for (count, severity) in
            [(self.warnings, Severity::Warning), (self.errors, Severity::Error)]
        {
            if count > DIAGNOSTIC_LIMIT {
                let message = format!("only {DIAGNOSTIC_LIMIT} {}s are listed", severity.name());
                self.diagnostics.push(Diagnostic { severity, ..PAST_LIMIT.at(None, message) });
            }
        }
        self.diagnostics
    }
}
