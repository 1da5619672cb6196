//! The annex of a built ROM, damaged: its directory, code, scripts, animations and texts.

use crate::{STARTER, Target, enemy, noise, rom};
use faxsprite_engine::data::{Placement, annex, sequences, texts};
use faxsprite_play::Game;
use faxsprite_rom::Rom;
use faxsprite_script::{NoIncludes, Options, assemble, extract_game};
use std::sync::LazyLock;

pub const TARGET: Target = Target { name: "annex", run, seeds, words: Vec::new };

const IMP: u8 = 37;
const SCRIPT: &str = "\
.sprite 37 like=slime name=imp
.sprite like=slime name=twin health=9
.animation imp walk poses=0,1 ticks=4,9
.animation imp hurt poses=1
.entrypoint imp
@top:
Play walk
Say \"Who goes there? Speak, or turn back!\"
Spawn sprite=twin x=8 y=0
Behavior_Wait 2
Jump @top
";

/// A built ROM, and the addresses worth changing: the annex's directory, and what the build wrote.
static BUILT: LazyLock<(Rom, [Vec<u16>; 2])> = LazyLock::new(|| {
    let options = Options { partial: true, ..Options::over(&STARTER) };
    let program = assemble("", SCRIPT, &mut NoIncludes, &options).program.unwrap();
    let (plain, mut tables) = (enemy::GAME.0.tables(), enemy::GAME.0.tables());
    program.apply(&mut tables);
    assert_eq!((texts::all(&tables).len(), sequences::of_kind(&tables, IMP).len()), (1, 2));
    let written = (annex::ADDRESSES.start..=u16::MAX).filter(|&at| tables.at(at) != plain.at(at));
    (enemy::GAME.0.with_tables(&tables), [annex::DIRECTORY.collect(), written.collect()])
});

/// After the buttons, each three bytes of an input are a place and its new value.
pub fn run(input: &[u8]) {
    let Some((&buttons, edits)) = input.split_first() else { return };
    let (built, places) = &*BUILT;
    let mut tables = built.tables();
    for &[low, high, value] in edits.as_chunks().0 {
        let number = usize::from(u16::from_le_bytes([low, high]));
        let places = &places[number % 2];
        tables.set_at(places[number / 2 % places.len()], value);
    }
    let mut data = rom::decode(&built.with_tables(&tables));
    extract_game(&data, None, Some(""));
    data.areas[0].screens[0].placements = vec![Placement { id: IMP, x: 128, y: 144, value: 0 }];
    rom::play(&Game::from_data(data), 0, buttons);
}

fn seeds() -> Vec<Vec<u8>> {
    (0..16).map(|seed| noise(seed, 1 + 3 * seed as usize)).collect()
}
