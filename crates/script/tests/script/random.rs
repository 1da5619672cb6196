//! Random scripts that can be read, though many are unsound.

use fastrand::Rng;
use faxsprite_engine::isa::{ADDED_OPS, BEHAVIOURS, Ending, Flow, Kind, OPS, Operand};
use faxsprite_engine::ram::layout::{FIELDS, FLAGS, FRAMES_LEFT};

fn value(random: &mut Rng, kind: Kind, lines: usize) -> String {
    let number = match (kind, kind.choices(), random.u8(..8)) {
        (Kind::Target, ..) => return format!("@l{}", random.usize(..lines)),
        (Kind::Velocity, ..) => return format!("{}/16", random.i8(..) >> random.u8(..4)),
        (Kind::Text, ..) => return format!("\"Text {}\"", random.u8(..4)),
        (Kind::Pace, ..) => return format!("{}/16", random.u8(1..128)),
        (Kind::Gravity, ..) => return format!("{}/256", random.u8(..) >> random.u8(..8)),
        (Kind::Goal, ..) => random.u16(..12),
        (Kind::Sprite, Some(count), _) => random.u8(..count).into(),
        (Kind::Number | Kind::Times, _, 1..4) => random.u16(..12),
        (_, Some(count), 0) => random.u8(..=count).into(),
        (_, Some(count), _) => random.u8(..count).into(),
        (Kind::Ram, _, 0) => random.u16(..),
        (Kind::Ram, _, 1 | 2) => random.u16(..0x800),
        (Kind::Ram, _, 3) => FLAGS.0,
        (Kind::Ram, _, 4) => FRAMES_LEFT.0,
        (Kind::Ram, ..) => {
            random
                .choice(Vec::from_iter(FIELDS.iter().filter(|field| field.per_slot)))
                .unwrap()
                .address
        }
        (Kind::Duration | Kind::SpeedPixels, _, 1..) => random.u16(..4),
        _ => random.u8(..).into(),
    };
    number.to_string()
}

fn line(random: &mut Rng, mnemonic: &str, operands: &[Operand], lines: usize) -> String {
    let line = operands.iter().fold(mnemonic.to_owned(), |line, each| {
        format!("{line} {}={}", each.name, value(random, each.kind, lines))
    });
    // Aiming and homing need a speed.
    match line.split_once(" aim=").filter(|_| mnemonic == "Launch") {
        Some((start, _)) if start.contains(" speed=-") || start.contains(" speed=0") => {
            start.into()
        }
        _ => line,
    }
}

/// One tangle of instructions, in which each of these sprites starts somewhere. With `thinks` it has
/// our opcodes too.
pub fn script(random: &mut Rng, sprites: &[u8], thinks: bool) -> String {
    let count = random.usize(2..10);
    let starts = Vec::from_iter(sprites.iter().map(|&id| (id, random.usize(..count.div_ceil(2)))));
    let ending = Vec::from_iter(BEHAVIOURS.iter().filter(|each| each.ending != Ending::Never));
    let mut text = String::new();
    for number in 0..count {
        for (id, _) in starts.iter().filter(|&&(_, start)| start == number) {
            text += &format!(".entrypoint {id}\n");
            for op in ADDED_OPS.iter().filter(|op| thinks && op.flow == Flow::React) {
                if random.bool() {
                    text += &(line(random, op.mnemonic, op.operands, count) + "\n");
                }
            }
        }
        let instruction = match random.u8(..10) {
            1.. if number == count - 1 => line(random, "Jump", OPS[5].operands, count.div_ceil(2)),
            0 => random
                .choice(&BEHAVIOURS)
                .map(|each| line(random, each.mnemonic, each.operands, count))
                .unwrap(),
            1..4 => random
                .choice(&ending)
                .map(|each| line(random, each.mnemonic, each.operands, count))
                .unwrap(),
            4..9 if thinks => {
                // Loops are the likeliest to go wrong.
                let op = if random.u8(..4) == 0 {
                    &ADDED_OPS[2]
                } else {
                    random.choice(ADDED_OPS).unwrap()
                };
                line(random, op.mnemonic, op.operands, count)
            }
            4 => line(random, "AddValue", OPS[6].operands, count),
            _ => random
                .choice(&OPS[1..])
                .map(|op| line(random, op.mnemonic, op.operands, count))
                .unwrap(),
        };
        text += &format!("@l{number}:\n{instruction}\n");
    }
    text
}
