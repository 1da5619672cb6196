//! Loops that take more time than a frame has.

use crate::fight::Fight;
use crate::support::*;
use expect_test::expect_file;
use fastrand::Rng;
use faxsprite_cpu::Cpu;
use faxsprite_engine::data::Placement;
use faxsprite_engine::isa::{Flow, Kind, Op};
use faxsprite_engine::ram::layout::{CHANCE, FLAGS, SIZE};
use faxsprite_engine::{GameData, Mode, Slot, screen};
use faxsprite_rom::Rom;
use faxsprite_script::Options;
use std::collections::BTreeMap;

#[test]
fn a_loop_is_judged_by_its_cycles() {
    let looking = |times, mark| {
        format!(
            "@a:\nIfWallAhead pixels=8 true=@b\n@b:\nRepeat times={times} addr=@a {mark}\n\
             Behavior_Wait 1\nJump @a"
        )
    };
    expect_marks(&looking(11, ""));
    expect_marks(&looking(12, ";! slow_loop"));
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
    let ends_turn = |op: &&Op| {
        matches!(op.flow, Flow::Start | Flow::Move | Flow::Stay | Flow::Stop | Flow::Return)
    };
    let lines = Op::all().filter(|op| !ends_turn(op)).flat_map(|op| {
        let choices = op.operands.first().map_or(1, |first| match first.kind {
            Kind::Action => 8,
            Kind::Axis | Kind::Field => 2,
            _ => 1,
        });
        (0..choices).map(move |choice| {
            op.operands.iter().fold(op.mnemonic.to_owned(), |line, operand| match operand.kind {
                Kind::Counter => line,
                Kind::Target if op.flow == Flow::Call => format!("{line} @routine"),
                Kind::Item => format!("{line} item=key-a"),
                Kind::Text => format!("{line} text=\"a\""),
                Kind::Gravity => format!("{line} gravity=0.5"),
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
        if text.contains("MoveBeside ") {
            screen::place(&mut ram, &data, Placement { id: 84, x: 128, ..sprite });
        }
        (ram[SIZE.of(last)], ram[FLAGS.of(last)]) = (random.u8(..7), random.u8(..2));
        ram.set_word(CHANCE, random.u16(..));
        cpu.run_timed(Mode::SPRITE_PASS, &data, &mut ram, &mut ()).unwrap()
    });
    turns.max().unwrap()
}

/// A loop of one line, in the annex or in bank 14.
fn loop_of(line: &str, times: u8, is_near: bool) -> String {
    let place = if is_near { ".org $BDB5\n" } else { "" };
    format!(
        ".animation 4 2 poses=0,1,0,1\n.animation 4 1 poses=0\n{place}.entrypoint 4\nOnHit @a\n\
         @a:\n{line}\n@next:\nRepeat times={times} addr=@a\nBehavior_Wait 1\nVanish\n@routine:\nReturn"
    )
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_checker_has_the_cycles_of_the_6502() {
    const ROUNDS: u8 = 17;
    let rom = Rom::parse(faxsprite_fixtures::usa_file()).unwrap();
    let (game, cpu) = (rom.data(), &mut Cpu::new(&rom));
    // Ours are slower in the annex, and for the game's own the checker adds what that costs.
    let mut round = |line: &str, is_near| {
        // Only the rounds that fit a frame count: a spawn is cheap once the slots are full.
        let mut rounds = ROUNDS;
        loop {
            let [once, in_all] =
                [1, rounds].map(|times| longest_turn(&game, cpu, &loop_of(line, times, is_near)));
            let each = (in_all - once).div_ceil(u32::from(rounds - 1));
            if each * u32::from(rounds) <= ROOM {
                return each;
            }
            rounds = (ROOM / each) as u8;
        }
    };
    let (repeats, mut most) = ([round("", false), round("", true)], BTreeMap::new());
    for line in lines() {
        let name = match line.split_once(" action=") {
            Some((name, action)) => format!("{name} {action}"),
            None => line.split(' ').next().unwrap().to_owned(),
        };
        let is_near =
            Op::all().any(|op| !op.is_added() && name.split(' ').next() == Some(op.mnemonic));
        let (name, cycles) = match line.is_empty() {
            true => ("Repeat".into(), repeats[0]),
            false => (name, round(&line, is_near) - repeats[usize::from(is_near)]),
        };
        let entry = most.entry(name).or_insert(0);
        *entry = cycles.max(*entry);
    }
    // That of `Call` has its `Return` in it.
    let table = most
        .iter()
        .map(|(name, cycles)| format!("{name} {}\n", (cycles + cycles / 50).next_multiple_of(5)));
    expect_file!["../../src/lints/cycles.txt"].assert_eq(&String::from_iter(table));
}

#[test]
fn the_checker_has_the_cycles_of_every_instruction() {
    let table = include_str!("../../src/lints/cycles.txt");
    let is_listed =
        |line: &String| table.contains(&format!("{} ", line.split(' ').next().unwrap()));
    assert_eq!(Vec::from_iter(lines().into_iter().filter(|line| !is_listed(line))), [""; 0]);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_longest_loop_that_passes_nearly_fills_a_frame_of_the_6502() {
    let rom = Rom::parse(faxsprite_fixtures::usa_file()).unwrap();
    let (game, cpu, mut wrong) = (rom.data(), &mut Cpu::new(&rom), Vec::new());
    for (line, is_near) in lines().iter().flat_map(|line| [(line, false), (line, true)]) {
        let text = |times| loop_of(line, times, is_near);
        let passes = |&times: &u8| !codes(&partial(&text(times))).contains(&"slow_loop");
        let most = Vec::from_iter(1..=u8::MAX).partition_point(passes) as u8;
        let [once, in_all] = [1, most].map(|times| longest_turn(&game, cpu, &text(times)));
        let taken = (in_all - once) * u32::from(most) / u32::from(most - 1);
        let each = taken / u32::from(most);
        // A loop has only whole rounds.
        if taken > ROOM || taken + each < ROOM * 85 / 100 {
            wrong.push(format!("{most} times `{line}` take {each} cycles each; near: {is_near}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
