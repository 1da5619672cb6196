//! Our own opcodes: natively against their 6502 code, alone and on top of real hacks.

use crate::{compare, mixed, usa};
use faxsprite_console::loading;
use faxsprite_cpu::{Addresses, Cpu};
use faxsprite_engine::Span;
use faxsprite_engine::built_in::OpSet;
use faxsprite_engine::data::annex::Block;
use faxsprite_engine::data::sequences::{self, Sequence};
use faxsprite_engine::data::tables::SCRIPT_POINTERS;
use faxsprite_engine::data::texts;
use faxsprite_engine::isa::{ADDED_OPS, GIVE, HEAL, KNOCK_BACK, LAUNCH, ON_DEATH, PLAY, SPAWN};
use faxsprite_rom::Rom;
use faxsprite_rom::added::{Code, Needs};
use faxsprite_rom::code::Edits;
use faxsprite_rom::space::{FIXED_BANK_SPARE, Space};
use faxsprite_script::{NoIncludes, Options, assemble, extract};
use faxsprite_verify::{Plan, verify};

const EXAMPLES: [&str; 3] = [
    include_str!("../../../../scenes/boss.basm"),
    include_str!("../../../../scenes/summoner.basm"),
    include_str!("../../../../scenes/trickster.basm"),
];

fn build(text: &str, rom: &Rom) -> Result<Rom, String> {
    let data = loading::load(rom).data;
    // A seed may crowd a summoner's screen.
    let options = Options { rom: Some(rom), allow_hazards: true, ..Options::over(&data) };
    let assembly = assemble("", text, &mut NoIncludes, &options);
    assembly.program.as_ref().map(|it| it.apply_to_rom(rom)).ok_or_else(|| assembly.render(false))
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn random_scripts_reach_all_of_our_code_and_agree() {
    let kinds =
        ".sprite like=wolfman name=one\n.sprite like=fireball name=two\n.sprite 37 like=zombie";
    let more = String::from_iter((4..26).map(|like| format!("\n.sprite like={like} name=k{like}")));
    let rom = build(&format!("{kinds}{more}"), &usa()).unwrap();
    let (before, mut after) = (rom.data(), rom.data());
    let poses = (0..2).map(|pose| before.pose(33, pose).unwrap().clone()).collect();
    after.set_art(101, before.art.sprites[33].clone(), poses);
    after.set_art(102, after.art.sprites[101].clone(), after.own_poses[101].clone());
    after.share_art(102, Some(200));
    let rom = rom.encode(&before, &after).unwrap();
    let (mut tables, mut space) = (rom.tables(), Space::default());
    faxsprite_rom::added::remove(&mut tables);
    space.survey_tables(&tables, |_| false);
    let ops = OpSet::from_iter(ADDED_OPS.iter().map(|op| op.byte));
    let companions = (0..60).map(|id| [id, id / 2]).collect();
    let animation = |number| Sequence {
        number,
        steps: vec![[1, 2], [0, 3]],
        loops: number != 2,
        is_hurt: number == 0,
    };
    let animated = (101..110).chain([37]).map(|id| (id, [1, 2, 0].map(animation).into()));
    let animations = sequences::encode(&animated.collect());
    let needs =
        Needs { ops, companions, looks: tables.look_ids(), animations, texts: texts::encode(&[]) };
    let code = Code::place(needs, &tables, &mut space).unwrap();
    code.write(&mut tables);
    assert_eq!(Edits::of(&tables), Edits::default());
    // Few random scripts are hit after `KnockBack off`, spawn or give as they die, or throw a shot.
    let start = space.allocate_in_first(46, &[FIXED_BANK_SPARE]).unwrap() as u16;
    let [steady, waits, dies] = [3, 5, 11].map(|offset| (start + offset).to_le_bytes());
    let (wait, go_to) = ([0, 1, 2], [1]);
    let life = [&[ON_DEATH][..], &dies, &[KNOCK_BACK, 0], &wait, &go_to, &waits].concat();
    let throws = [84, 102].map(|shot| [LAUNCH, shot, 0, 0, 16, 0, 200, 0, 0]).concat();
    let acts = [SPAWN, 7, 0, 0, HEAL, 1, 0, HEAL, 9, 9, GIVE, 0x80, PLAY, 2];
    let death = [&acts[..], &throws, &go_to, &steady].concat();
    tables.write(start, &[life, death].concat());
    (21..38)
        .chain(104..108)
        .for_each(|id| tables.write(tables.entry(SCRIPT_POINTERS, id), &start.to_le_bytes()));

    let rom = rom.with_tables(&tables);
    let (cpu, data, mut reached) = (Cpu::new(&rom), rom.data(), Addresses::default());
    // Short runs have the most scripts.
    for seed in 0..6 {
        let span = if seed % 2 == 0 { Span::SpritePass } else { Span::WholeFrame };
        let plan = Plan { span, spans: 20_000, seed };
        reached.merge(&verify(&cpu, &data, plan, &|_| {}).unwrap().reached);
    }
    let mut missed = Vec::new();
    let is_data = |&block: &Block| {
        tables.copy_in(block).is_some()
            || matches!(block, Block::Companions | Block::Animations | Block::Texts)
    };
    let data = Vec::from_iter(Block::ALL.into_iter().filter(is_data).map(|it| tables.block(it)));
    for mut left in code.ranges().filter(|it| !data.contains(&(it.start as u16))) {
        while !left.is_empty() {
            let address = left.start as u16;
            missed.extend((!reached.contains(address)).then_some(address));
            left.start += length(tables.at(address));
        }
    }
    // Half are tables. Most others place sprites, load their tiles, show a text or draw from another bank, which
    // no frame here does; tests on the console cover those.
    assert_eq!(missed.len(), 372, "{missed:04X?}");
}

/// Of an instruction that our code has, by the pattern of the opcodes.
fn length(opcode: u8) -> usize {
    match opcode & 0x1F {
        _ if opcode == 0x20 => 3,
        0x08 | 0x0A | 0x18 | 0x1A => 1,
        0x00 if opcode < 0x80 => 1,
        0x0C..=0x0F | 0x19 | 0x1C..=0x1F => 3,
        _ => 2,
    }
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_built_rom_has_no_edits_and_comes_back_from_its_source() {
    let built = build(&EXAMPLES.concat(), &usa()).unwrap();
    assert_eq!(Edits::of(&built.tables()), Edits::default());
    let text = extract(&built.tables(), &built.data().sprite_names);
    assert!(build(&text, &built).unwrap().file() == built.file());

    let stats = EXAMPLES.into_iter().flat_map(str::lines).filter(|line| line.starts_with(".stats"));
    let whole = stats.fold(text, |text, line| format!("{text}{line}\n"));
    assert!(build(&whole, &usa()).unwrap().file() == built.file());
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn our_code_adds_nothing_to_the_share_of_the_6502() {
    const USING_AN_ITEM: u16 = 0xC4C5;
    let mut tables = usa().tables();
    crate::detour(&mut tables, USING_AN_ITEM, crate::SPARE, &[]);
    let built = build(&EXAMPLES.concat(), &usa().with_tables(&tables)).unwrap();
    assert_eq!(mixed(&built).emulated_parts(), ["using an item"]);
    compare(&built, Span::WholeFrame, 4_000, 1).unwrap();
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn an_opcode_that_calls_edited_code_runs_on_the_6502() {
    const KIND_OF_DEATH: usize = 16 + 14 * 0x4000 + 0x2BF2;
    let mut file = usa().file().to_vec();
    file[KIND_OF_DEATH] ^= 7;
    let script =
        String::from_iter((4..10).map(|id| format!(".entrypoint {id}\n"))) + "Behavior_Wait 2\nDie";
    let built = build(&script, &Rom::parse(file).unwrap()).unwrap();
    assert!(mixed(&built).emulated_parts().contains(&"the opcodes".to_owned()));
    compare(&built, Span::WholeFrame, 2_000, 1).unwrap();
}

#[test]
#[ignore = "needs FAXANADU_HACKS"]
fn the_brass_monsters_combine_with_real_hacks() {
    let text = include_str!("../../../../scenes/brass/monsters.basm");
    let hacks = faxsprite_fixtures::hack_files();
    assert!(!hacks.is_empty());
    for (seed, (name, file)) in (0..).zip(hacks) {
        let built =
            build(text, &Rom::parse(file).unwrap()).unwrap_or_else(|said| panic!("{name}: {said}"));
        // So many that some have a locked room, whose walls a hack may see on their way to the picture.
        let result = compare(&built, Span::WholeFrame, 10_000, seed);
        assert!(result.is_ok(), "{name}: {}", result.err().unwrap());
    }
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_patch_that_has_our_place_is_named() {
    let mut tables = usa().tables();
    crate::detour(&mut tables, 0xA686, crate::SPARE, &[]);
    let said = build(&EXAMPLES.concat(), &usa().with_tables(&tables)).err().unwrap();
    assert!(said.contains("other code at $A686, in the script interpreter"), "{said}");
}

#[test]
#[ignore = "needs FAXANADU_HACKS"]
fn the_examples_combine_with_real_hacks() {
    let mut tried = 0;
    for (name, file) in faxsprite_fixtures::hack_files() {
        let rom = Rom::parse(file).unwrap();
        let built =
            &build(&EXAMPLES.concat(), &rom).unwrap_or_else(|said| panic!("{name}: {said}"));
        assert_eq!(Edits::of(&built.tables()), Edits::of(&rom.tables()), "{name}");
        assert_eq!(mixed(built).emulated_parts(), mixed(&rom).emulated_parts(), "{name}");
        let result = compare(built, Span::WholeFrame, 300, tried);
        assert!(result.is_ok(), "{name}: {}", result.err().unwrap());
        tried += 1;
    }
    assert!(tried > 0);
}
