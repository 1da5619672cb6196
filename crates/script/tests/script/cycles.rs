//! Loops that take more time than a frame has.

use crate::fight::Fight;
use crate::support::*;
use fastrand::Rng;
use faxsprite_cpu::Cpu;
use faxsprite_engine::data::Placement;
use faxsprite_engine::isa::{Flow, Kind, Op};
use faxsprite_engine::ram::layout::{CHANCE, FLAGS, SIZE};
use faxsprite_engine::{GameData, Mode, Slot, screen};
use faxsprite_rom::Rom;
use faxsprite_script::Options;

#[test]
fn a_loop_is_judged_by_its_cycles() {
    let looking = |times, mark| {
        format!(
            "@a:\nIfWallAhead pixels=8 true=@b\n@b:\nRepeat times={times} addr=@a {mark}\n\
             Behavior_Wait 1\nJump @a"
        )
    };
    expect_marks(&looking(12, ""));
    expect_marks(&looking(13, ";! slow_loop"));
    expect_marks("@a:\nHide\nRepeat times=20 addr=@a\nEnd");
    expect_marks("@a:\nHide\nRepeat times=8 addr=@a\nRepeat times=8 addr=@a ;! slow_loop\nEnd");
    expect_marks("@a:\nBehavior_Wait 1\nRepeat times=255 addr=@a\nRepeat times=255 addr=@a\nEnd");
}

#[test]
fn loops_add_up_only_within_one_frame() {
    let busy = |name| format!("@{name}:\nHide\nRepeat times=15 addr=@{name}");
    let [a, b] = ["a", "b"].map(busy);
    expect_marks(&format!("{a}\n{b} ;! slow_loop\nEnd"));
    expect_marks(&format!("{a}\nBehavior_Wait 1\n{b}\nEnd"));
    expect_marks(&format!("IfOnFloor true=@b\n{a}\nEnd\n{b}\nEnd"));
    expect_marks(&format!("{a}\nEnd\n.entrypoint 7\n{b}\nEnd"));
    // The outer loop's last round runs on into the next loop.
    expect_marks(&format!(
        "@outer:\nBehavior_Wait 1\n{a}\nRepeat times=9 addr=@outer\n{b} ;! slow_loop\nEnd"
    ));
}

/// Each instruction that a sprite's turn goes on after, to the label `@next`.
fn lines() -> Vec<String> {
    let ends_turn = |op: &&Op| matches!(op.flow, Flow::Start | Flow::Stay | Flow::Stop);
    let lines = Op::all().filter(|op| !ends_turn(op)).flat_map(|op| {
        let choices = op.operands.first().map_or(1, |first| match first.kind {
            Kind::Action => 8,
            Kind::Axis | Kind::Field => 2,
            _ => 1,
        });
        (0..choices).map(move |choice| {
            op.operands.iter().fold(op.mnemonic.to_owned(), |line, operand| match operand.kind {
                Kind::Counter => line,
                Kind::Target => format!("{line} {}=@next", operand.name),
                Kind::Action | Kind::Axis | Kind::Field => {
                    format!("{line} {}={choice}", operand.name)
                }
                Kind::Ram => format!("{line} ram=RAM_SPRITE_X_POS"),
                Kind::Sprite => format!("{line} sprite=fireball"),
                _ => format!("{line} {}=1", operand.name),
            })
        })
    });
    lines.chain([String::new()]).collect()
}

/// A frame's cycles, less the fewest that the interrupt takes.
const ROOM: u32 = 29_780 - 7_200;

/// The most cycles that the 6502 takes for the first pass with sprite 4, of any size and anywhere.
fn longest_turn(game: &GameData, cpu: &mut Cpu, text: &str) -> u32 {
    let options = Options { allow_hazards: true, ..over(&game.tables) };
    let data = GameData { tables: build(text, options), ..game.clone() };
    let random = &mut Rng::with_seed(1);
    let turns = (0..60).map(|_| {
        let mut ram = Fight::new(&data, &[4], 0, random).ram;
        let sprite = Placement { id: 4, x: random.u8(..), y: random.u8(..176), value: 0 };
        screen::clear_sprites(&mut ram);
        // What it spawns has its first turn in the next pass.
        let last = Slot::new(0).unwrap();
        screen::place_in(&mut ram, &data, last, sprite);
        (ram[SIZE.of(last)], ram[FLAGS.of(last)]) = (random.u8(..7), random.u8(..2));
        ram.set_word(CHANCE, random.u16(..));
        cpu.run_timed(Mode::SPRITE_PASS, &data, &mut ram, &mut ()).unwrap()
    });
    turns.max().unwrap()
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_longest_loop_that_passes_nearly_fills_a_frame_of_the_6502() {
    let rom = Rom::parse(faxsprite_fixtures::usa_file()).unwrap();
    let (game, cpu, room) = (rom.data(), &mut Cpu::new(&rom), ROOM);
    // The more opcodes are built in, the longer it takes to find one.
    let others =
        "IfOnFloor true=@on\n@on:\nIfHeroAbove true=@up\n@up:\nPlayMusic 1\nMoveTo x=0 y=0";
    let mut wrong = Vec::new();
    // In the annex, and in bank 14.
    let ways = [("", ""), (others, ".org $BDB5\n")];
    for (line, (others, place)) in lines().iter().flat_map(|line| ways.map(|way| (line, way))) {
        let text = |times| {
            format!(
                "{place}.entrypoint 4\nOnHit @a\n@a:\n{line}\n@next:\nRepeat times={times} addr=@a\n\
                 Behavior_Wait 1\n{others}\nVanish"
            )
        };
        let passes = |&times: &u8| !codes(&partial(&text(times))).contains(&"slow_loop");
        let most = Vec::from_iter(1..=u8::MAX).partition_point(passes) as u8;
        let [once, in_all] = [1, most].map(|times| longest_turn(&game, cpu, &text(times)));
        let taken = (in_all - once) * u32::from(most) / u32::from(most - 1);
        if !(room * 85 / 100..=room).contains(&taken) {
            wrong.push(format!(
                "{most} times `{line}` {place:?} take {} cycles each",
                taken / u32::from(most)
            ));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
