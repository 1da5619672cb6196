//! The 6502 code of our opcodes.

use faxsprite_engine::built_in::{Header, OpSet};
use faxsprite_engine::data::Tables;
use faxsprite_engine::isa::ADDED_OPS;
use faxsprite_rom::added::{Code, Needs, remove};
use faxsprite_rom::space::{FIXED_BANK_SPARE, Space, Use};

/// The opcodes of version 1.
const ALL: u32 = (1 << 26) - 1;

fn built(ops: u32, companions: &[[u8; 2]]) -> (Code, Tables) {
    let (mut space, mut tables) = (Space::default(), Tables::zeroed());
    space.set(FIXED_BANK_SPARE, Use::Free);
    space.set(0xBDB5..0xC000, Use::Free);
    let needs = Needs { ops: OpSet(ops), companions: companions.into() };
    let code = Code::place(needs, &mut space).unwrap();
    code.write(&mut tables);
    (code, tables)
}

/// Each opcode alone, each pair, and all of them.
fn sets() -> impl Iterator<Item = u32> {
    (0..26).flat_map(|one| (0..=one).map(move |other| 1 << one | 1 << other)).chain([ALL])
}

/// The same code as the version before built it.
fn as_version_1(mut tables: Tables) -> Tables {
    tables.set_at(Header::find(&tables).unwrap().address + 2, 1);
    (0xC931..0xC937).for_each(|address| tables.set_at(address, 0));
    tables
}

/// ROMs hold this code, so the sum must never change. New code is a new version.
#[test]
fn version_1_is_as_it_was_released() {
    let mut sum = crc32fast::Hasher::new();
    for ops in sets() {
        sum.update(&as_version_1(built(ops, &[]).1).0[..]);
    }
    let all = as_version_1(built(ALL, &[[4, 7], [4, 9]]).1);
    sum.update(&all.0[..]);
    assert_eq!(sum.finalize(), 1_115_562_465);
    assert_eq!(OpSet::from_iter(ADDED_OPS.iter().map(|op| op.byte)), OpSet(ALL));
    assert!(Code::find(&all).is_some_and(|code| !code.meets(&code.needs)));
}

#[test]
fn version_2_adds_two_stores_at_power_on_and_only_for_if_chance() {
    let (with, without) = (built(0b10, &[]).1, built(ALL - 0b10, &[]).1);
    assert_eq!([&with, &without].map(|tables| Header::find(tables).unwrap().version), [2, 1]);
    assert_eq!(with.0[0x4931..0x4937], [0x8D, 0x86, 0x01, 0x8D, 0x87, 0x01]);
    assert!(as_version_1(without.clone()) == without);
}

#[test]
fn it_is_recognised_unless_a_byte_of_it_differs() {
    let (code, tables) = built(ALL, &[[4, 7]]);
    assert_eq!(Code::find(&tables).as_ref(), Some(&code));
    for address in code.ranges().flatten().step_by(7).map(|address| address as u16) {
        let mut edited = tables.clone();
        edited.set_at(address, !tables.at(address));
        assert_eq!(Code::find(&edited), None, "${address:04X}");
    }
    let mut removed = tables;
    remove(&mut removed);
    assert!(code.ranges().flatten().all(|address| removed.at(address as u16) == 0xFF));
    assert_eq!(Code::find(&removed), None);
}

#[test]
fn the_manual_has_its_sizes() {
    let page = include_str!("../../../../docs/opcodes.md");
    let rows = [
        ("`IfHealthLessThan`", built(0b1, &[])),
        ("`IfHealthLessThan`, `IfChance`, `Repeat` and `Shoot`", built(0b1111, &[])),
        ("All, with one minion", built(ALL, &[[4, 7]])),
    ];
    let rows = rows.map(|(what, (code, _))| format!("| {what} | {} |", code.size()));
    assert!(rows.iter().all(|row| page.contains(row)), "{rows:#?}");
}
