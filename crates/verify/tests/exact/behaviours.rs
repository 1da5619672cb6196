//! A short trace of each behaviour, for people to read, in `behaviours.txt`.
//!
//! With a ROM, the original's code must give the same text, so refreshing it hides no difference.

use crate::{cartridge, usa, world};
use expect_test::expect_file;
use faxsprite_cpu::Instruments;
use faxsprite_engine::data::sprite_ids::{KING_GRIEVE, RIPASHEIKU, ZORADOHNA, ZORUGERIRU};
use faxsprite_engine::data::tables::*;
use faxsprite_engine::data::{Animation, Category, Placement};
use faxsprite_engine::isa::{BEHAVIOURS, Behaviour, END, Kind, START_BEHAVIOUR};
use faxsprite_engine::ram::Column;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Engine, Event, GameData, Mode, Native, Ram, Slot, figures, oam, screen};
use std::fmt::Write;

const HEAD: &str = "\
Each behaviour runs alone in the starter pack's arena, with the pack's tables and the game's constants.
It starts at 160,128 facing left, above the floor. The hero stands at 96,144 facing right, in ointment.
Items start beside their guards. On frame 8 the guards go, and the springs flow.
A row is a frame on which the phase, a direction or a state changed, or something happened.
";
const COLUMNS: &str = "frame        x        y  goes        phase timer cycle memo pose";
const SUBJECT: u8 = 6;
const GUARDS: [u8; 4] = [RIPASHEIKU, ZORADOHNA, ZORUGERIRU, KING_GRIEVE];
const ME: Slot = Slot::FIRST;
const FRAMES: u32 = 600;
const ROWS: usize = 10;
const WAIT_FOR_EVER: [u8; 4] = [START_BEHAVIOUR, 0x01, 0, END];

/// The data in which the subject runs a behaviour once, and the line that says so.
fn setting(behaviour: &Behaviour) -> (GameData, String) {
    let mut data = world::starter();
    let (mut bytes, mut line) =
        (vec![START_BEHAVIOUR, behaviour.id], behaviour.mnemonic.to_owned());
    for operand in behaviour.operands {
        bytes.push(match operand.kind {
            Kind::UnusedDuration => 0,
            Kind::Duration => 40,
            Kind::SpeedFraction => 128,
            _ => 1,
        });
        if operand.kind != Kind::UnusedDuration {
            write!(line, " {}={}", operand.name, bytes[bytes.len() - 1]).unwrap();
        }
    }
    bytes.resize(bytes.len().max(3), 0);
    let waits = SCRIPT_REGION_2.at(0x100 + bytes.len() as u16);
    bytes.extend(WAIT_FOR_EVER);
    data.tables.bytes_mut(SCRIPT_REGION_2)[0x100..][..bytes.len()].copy_from_slice(&bytes);

    for (id, script) in
        GUARDS.map(|id| (id, waits)).into_iter().chain([(SUBJECT, SCRIPT_REGION_2.at(0x100))])
    {
        data.tables.bytes_mut(SCRIPT_POINTERS).as_chunks_mut().0[usize::from(id)] =
            script.to_le_bytes();
        let category = if id == SUBJECT { Category::Effect } else { Category::Monster };
        data.tables.set_at(CATEGORIES.at(id.into()), category as u8);
        data.tables.set_at(SIZES.at(id.into()), 0);
    }
    let own = world::PAIRS.iter().find(|&&(id, _)| id == behaviour.id);
    data.animations[usize::from(SUBJECT)] = Some(own.map_or(Animation::Still, |&(_, own)| own));
    (data, line)
}

fn start(data: &GameData, behaviour: &Behaviour) -> Ram {
    let mut ram = screen::new_game();
    screen::load(&mut ram, data, 0, faxsprite_starter::ARENA).unwrap();
    screen::clear_sprites(&mut ram);
    (ram[HERO_X], ram[HERO_Y], ram[OINTMENT], ram[VISITS]) = (96, 144, 1, 3);
    screen::place(&mut ram, data, Placement { id: SUBJECT, x: 160, y: 128, value: NONE });
    // What a death leaves the drop of.
    ram[MEMO.of(ME)] = SUBJECT;
    for id in GUARDS.into_iter().filter(|_| is_item(behaviour)) {
        screen::place(&mut ram, data, Placement { id, x: 208, y: 64, value: NONE });
    }
    ram
}

fn is_item(behaviour: &Behaviour) -> bool {
    behaviour.mnemonic.starts_with("Behavior_Item")
}

fn trace(
    data: &GameData,
    behaviour: &Behaviour,
    mut pass: impl FnMut(&mut Ram, &mut Vec<Event>),
) -> Vec<String> {
    let (mut ram, mut rows, mut last) = (start(data, behaviour), Vec::new(), None);
    for frame in 1..=FRAMES {
        if frame == 8 {
            ram[QUESTS] = FORTRESS_SPRING_FLOWS.1 | SKY_SPRING_FLOWS.1 | JOKER_SPRING_FLOWS.1;
            Slot::all()
                .skip(1)
                .filter(|_| is_item(behaviour))
                .for_each(|slot| ram[ID.of(slot)] = NONE);
        }
        let mut events = Vec::new();
        oam::reset(&mut ram);
        pass(&mut ram, &mut events);
        ram[FRAME_CLOCK] = ram[FRAME_CLOCK].wrapping_add(1);

        let (is_gone, is_finished) = (ram[ID.of(ME)] == NONE, ram.is(FINISHED.of(ME)));
        let states = [
            (is_gone, "gone"),
            (is_finished, "finished"),
            (ram.is(HIDDEN.of(ME)), "hidden"),
            (ram.is(AIRBORNE.of(ME)), "falling"),
            (ram.is(GREY_FLASH), "flash"),
        ];
        let states = states.into_iter().filter(|&(is, _)| is).map(|(_, word)| word.to_owned());
        let notes = Vec::from_iter(states.chain(events.iter().filter_map(|it| note(it, &ram))));
        let state = Some((ram[PHASE.of(ME)], ram[FLAGS.of(ME)]));
        let is_news = std::mem::replace(&mut last, state) != state || !events.is_empty();
        if is_news || is_gone || is_finished || frame == 2 || frame == FRAMES {
            rows.push(format!("{frame:5} {}  {}", row(&ram, data), notes.join(", ")));
        }
        if is_gone || is_finished || rows.len() == ROWS {
            break;
        }
    }
    rows
}

fn note(event: &Event, ram: &Ram) -> Option<String> {
    Some(match *event {
        Event::Spawn { slot, id, .. } => {
            format!("spawns {id}, now at {},{}", ram[X.of(slot)], ram[Y.of(slot)])
        }
        Event::Sound { id } => format!("sound {id}"),
        Event::Music { id } => format!("music {id}"),
        Event::HeroHit { damage, .. } => format!("hero loses {}", f64::from(damage) / 256.0),
        _ => return None,
    })
}

fn row(ram: &Ram, data: &GameData) -> String {
    let own = |column: Column| ram[column.of(ME)];
    let [x, y] = [(X, X_FRACTION), (Y, Y_FRACTION)]
        .map(|(whole, fraction)| f64::from(own(whole)) + f64::from(own(fraction)) / 256.0);
    let across = if ram.is(FACES_RIGHT.of(ME)) { "right" } else { "left" };
    let along = if ram.is(HEADS_DOWN.of(ME)) { "down" } else { "up" };
    let [phase, timer, cycle, memo] = [PHASE, TIMER, CYCLE, MEMO].map(own);
    let pose = figures::poses(ram, data).find(|pose| pose.slot == ME.number());
    let pose = pose.map_or("-".into(), |pose| pose.number.to_string());
    format!(
        "{x:8.3} {y:8.3}  {across:5} {along:5} {phase:5} {timer:5} {cycle:5} {memo:4} {pose:>4}"
    )
}

fn text(mut trace: impl FnMut(&GameData, &Behaviour) -> Vec<String>) -> String {
    BEHAVIOURS.iter().fold(HEAD.to_owned(), |text, behaviour| {
        let (data, line) = setting(behaviour);
        let rows =
            Vec::from_iter(trace(&data, behaviour).iter().map(|row| row.trim_end().to_owned()));
        format!("{text}\n{line}\n{COLUMNS}\n{}\n", rows.join("\n"))
    })
}

#[test]
fn each_behaviour_follows_its_trace() {
    expect_file!["behaviours.txt"].assert_eq(&text(|data, behaviour| {
        trace(data, behaviour, |ram, events| {
            Native.run(Mode::SPRITE_PASS, data, ram, events).unwrap()
        })
    }));
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_original_gives_the_same_traces() {
    let code = usa().tables();
    let original = text(|data, behaviour| {
        let (mut cpu, overlay) = cartridge::build(&code, data);
        trace(data, behaviour, |ram, events| {
            let instruments = Instruments { overlay: Some(&overlay), ..Instruments::default() };
            cpu.run_with(instruments, Mode::SPRITE_PASS, data, ram, events).unwrap();
        })
    });
    let recorded = include_str!("behaviours.txt");
    assert_eq!(original.lines().zip(recorded.lines()).find(|(a, b)| a != b), None);
    assert_eq!(original.lines().count(), recorded.lines().count());
}
