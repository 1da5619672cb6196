//! The 6502 code of our opcodes.

use faxsprite_engine::built_in::OpSet;
use faxsprite_engine::data::{Tables, sequences, texts};
use faxsprite_engine::isa::{ADDED_OPS, PLAY, SAY_TEXT};
use faxsprite_rom::added::{Code, Needs, remove};
use faxsprite_rom::space::{ANNEX, FIXED_BANK_SPARE, Space, Use};

/// The opcodes of version 1.
const OLD: u64 = (1 << 26) - 1;
const ALL: u64 = (1 << ADDED_OPS.len()) - 1;

fn needs(ops: u64, companions: &[[u8; 2]]) -> Needs {
    let (ops, companions) = (OpSet(ops), companions.into());
    let animations = if ops.has(PLAY) { sequences::encode(&[].into()) } else { Vec::new() };
    let texts = if ops.has(SAY_TEXT) { texts::encode(&["Hello".into()]) } else { Vec::new() };
    Needs { ops, companions, looks: 0..0, animations, texts }
}

fn empty_space() -> Space {
    let mut space = Space::default();
    [ANNEX, FIXED_BANK_SPARE, 0xBDB5..0xC000].into_iter().for_each(|it| space.set(it, Use::Free));
    space
}

fn written(code: Code) -> (Code, Tables) {
    let mut tables = Tables::zeroed();
    code.write(&mut tables);
    (code, tables)
}

fn built(needs: Needs) -> (Code, Tables) {
    written(Code::place(needs, &Tables::zeroed(), &mut empty_space()).unwrap())
}

/// Where the last release put it.
fn as_version_1(needs: Needs) -> (Code, Tables) {
    let apart = Code::of_version_1(needs.clone(), [0x8000, 0x9000, 0xA000]);
    let (mut space, mut starts) = (empty_space(), [0x8000; 3]);
    for block in [2, 0, 1] {
        if let Some(range) = apart.ranges().find(|range| range.start == 0x8000 + 0x1000 * block) {
            let start = space.allocate_in_first(range.len(), &[FIXED_BANK_SPARE, 0xBDB5..0xC000]);
            starts[block] = start.unwrap() as u16;
        }
    }
    written(Code::of_version_1(needs, starts))
}

/// Each opcode alone, each pair, and all of them.
fn sets() -> impl Iterator<Item = u64> {
    (0..26).flat_map(|one| (0..=one).map(move |other| 1 << one | 1 << other)).chain([OLD])
}

/// ROMs hold this code, so the sum must never change. New code is a new version.
#[test]
fn version_1_is_as_it_was_released() {
    let mut sum = crc32fast::Hasher::new();
    for ops in sets() {
        sum.update(&as_version_1(needs(ops, &[])).1.0[..]);
    }
    let all = as_version_1(needs(OLD, &[[4, 7], [4, 9]])).1;
    sum.update(&all.0[..]);
    assert_eq!(sum.finalize(), 1_115_562_465);
    assert!(Code::find(&all).is_some_and(|code| !code.meets(&code.needs)));
}

#[test]
fn each_opcode_assembles_with_any_kinds_and_stays_out_of_the_fixed_banks_end() {
    for ops in (0..ADDED_OPS.len()).map(|bit| 1 << bit).chain([0, OLD, ALL]) {
        for looks in [0..0, 37..38, 101..if ops <= OLD { 125 } else { 106 }] {
            let (code, tables) = built(Needs { looks, ..needs(ops, &[]) });
            assert_eq!(Code::find(&tables).as_ref(), Some(&code));
            assert!(!code.ranges().flatten().any(|at| (0x6000..0x6100).contains(&at)), "Eolis");
            // The patcher needs 155 bytes after ours in bank 14, and 223 in the fixed bank.
            let is_in_the_way = |end| (0xBF65..=0xC000).contains(&end) || end > 0xFEFF;
            assert!(
                !code.ranges().any(|range| is_in_the_way(range.end)),
                "{:04X?}",
                Vec::from_iter(code.ranges())
            );
        }
    }
}

#[test]
fn it_is_recognised_unless_a_byte_of_it_differs() {
    let with = |ops| needs(ops, &[[4, 7]]);
    for (code, tables) in [as_version_1(with(OLD)), built(Needs { looks: 100..103, ..with(ALL) })] {
        assert_eq!(Code::find(&tables).as_ref(), Some(&code));
        // The list of companions is data, where it lies apart.
        let code_ranges = code.ranges().filter(|range| range.len() > 4);
        for address in code_ranges.flatten().step_by(101).map(|address| address as u16) {
            let mut edited = tables.clone();
            edited.set_at(address, !tables.at(address));
            assert_eq!(Code::find(&edited), None, "${address:04X}");
        }
        let mut removed = tables;
        remove(&mut removed);
        assert!(code.ranges().flatten().all(|address| removed.at(address as u16) == 0xFF));
        assert_eq!(Code::find(&removed), None);
    }
}

#[test]
fn the_manual_has_its_sizes() {
    let page = include_str!("../../../../docs/opcodes.md");
    let rows = [
        ("`IfHealthLessThan`", needs(0b1, &[])),
        ("All opcodes, with one minion", needs(ALL, &[[4, 7]])),
        ("Those, and 24 new kinds", Needs { looks: 101..125, ..needs(ALL, &[[4, 7]]) }),
    ];
    let rows = rows.map(|(what, needs)| (what, built(needs).0.sizes()));
    let rows = rows.map(|(what, [near, far])| format!("| {what} | {near} | {far} |"));
    assert!(rows.iter().all(|row| page.contains(row)), "{rows:#?}");
}

/// ROMs hold this code, so once it is released the sum must never change.
#[test]
fn version_2_is_as_it_was_released() {
    let mut sum = crc32fast::Hasher::new();
    let plain = [0..0, 37..38, 101..125].map(|looks| Needs { looks, ..needs(0, &[]) });
    let all = [0..0, 37..125].map(|looks| Needs { looks, ..needs(ALL, &[[4, 7], [4, 9]]) });
    for needs in plain.into_iter().chain(all) {
        let tables = built(needs).1;
        sum.update(&[&tables.0[..], &tables.1[..]].concat());
    }
    assert_eq!(sum.finalize(), 4_071_042_626);
}
