//! The opcodes and the actions.

use super::{Action, END, Flow, Gate, Kind, Op, Operand, START_BEHAVIOUR, operand};
use crate::sprite::interpreter as run;

const TARGET: Operand = operand("addr", Kind::Target, "The label to go on at.");

/// The game's opcodes in order, with `End` last.
pub static OPS: [Op; 9] = [
    Op {
        byte: START_BEHAVIOUR,
        mnemonic: "Behavior",
        operands: &[],
        gate: Gate::AfterBehaviour,
        flow: Flow::Start,
        doc: "Adds 1 to the phase and starts a behaviour, which has its first frame at once. \
              Each behaviour has a mnemonic of its own.",
        run: run::start_behaviour,
    },
    Op {
        byte: 0x01,
        mnemonic: "DisableJump",
        operands: &[TARGET],
        gate: Gate::AfterBehaviour,
        flow: Flow::Jump,
        doc: "Goes on at a label and keeps the phase. Despite its name it disables nothing.",
        run: run::jump,
    },
    Op {
        byte: 0x02,
        mnemonic: "Action",
        operands: &[operand("action", Kind::Action, "What to do, 0 to 7.")],
        gate: Gate::AfterBehaviour,
        flow: Flow::Next,
        doc: "Turns the sprite, or casts a fireball. It takes no time.",
        run: run::act,
    },
    Op {
        byte: 0x03,
        mnemonic: "IfDistLessThan",
        operands: &[
            operand(
                "direction",
                Kind::Axis,
                "0 measures the gap across, between the sprite's side and the hero's. \
                 1 measures down, between their tops.",
            ),
            operand("pixels", Kind::Distance, "The distance, in whole pixels."),
            operand("true", Kind::Target, "The label to go on at if the hero is nearer."),
            operand("false", Kind::Target, "The label to go on at if he is not."),
        ],
        gate: Gate::Immediate,
        flow: Flow::Test,
        doc: "While a behaviour runs, picks a label by the distance to the hero, and goes on there \
              on the next frame. With no behaviour running it tests nothing and falls through.",
        run: run::test_distance,
    },
    Op {
        byte: 0x04,
        mnemonic: "EndBehavior",
        operands: &[],
        gate: Gate::Immediate,
        flow: Flow::Finish,
        doc: "Finishes the running behaviour now.",
        run: run::end_behaviour,
    },
    Op {
        byte: 0x05,
        mnemonic: "Jump",
        operands: &[TARGET],
        gate: Gate::AfterBehaviour,
        flow: Flow::Jump,
        doc: "Sets the phase to 0 and goes on at a label.",
        run: run::restart,
    },
    Op {
        byte: 0x06,
        mnemonic: "AddValue",
        operands: &[
            operand("ram", Kind::Ram, "An address, to which the sprite's slot (0 to 7) is added."),
            operand("value", Kind::Amount, "The amount to add. The sum wraps at 256."),
        ],
        gate: Gate::Immediate,
        flow: Flow::Next,
        doc: "Adds to this sprite's byte of a column of RAM, such as its x or y.",
        run: run::add_value,
    },
    Op {
        byte: 0x07,
        mnemonic: "SetPhase",
        operands: &[operand(
            "phase",
            Kind::Phase,
            "The new phase. The next behaviour adds 1 to it.",
        )],
        gate: Gate::AfterBehaviour,
        flow: Flow::Next,
        doc: "Sets the phase, by which many sprites pick their animation.",
        run: run::set_phase,
    },
    Op {
        byte: END,
        mnemonic: "End",
        operands: &[],
        gate: Gate::Immediate,
        flow: Flow::Stay,
        doc: "Stops the script at this line, but not the sprite. Whenever the last behaviour \
              finishes it starts again, with no time limit, and reads any operands from this byte \
              and those after it.",
        run: run::stay,
    },
];

macro_rules! actions {
    ($($id:literal $name:literal $run:ident, $doc:literal;)*) => {
        /// The actions in order.
        pub static ACTIONS: [Action; 8] = [$(Action { id: $id, name: $name, doc: $doc, run: |me| me.$run() }),*];
    };
}

actions! {
    0 "ACTION_FACE_PLAYER_X" face_hero, "Faces the hero. Nothing changes if their x is the same.";
    1 "ACTION_FLIP_X" turn_around, "Turns around.";
    2 "ACTION_FACE_PLAYER_Y" head_for_hero, "Heads up or down, towards the hero. Nothing changes if their y is the same.";
    3 "ACTION_FLIP_Y" reverse_heading, "Heads up instead of down, or down instead of up.";
    4 "ACTION_RANDOMLY_FLIP_X" face_at_random, "Faces right if the next random number is 128 or more, else left.";
    5 "ACTION_RANDOMLY_FLIP_Y" head_at_random, "Heads down if the next random number is 128 or more, else up.";
    6 "ACTION_FLY_UP" head_up, "Heads up.";
    7 "ACTION_CAST_MAGIC" cast_fireball, "Casts sprite 84 the way it faces, from 8 pixels below its top, if a slot is free.";
}
