use crate::support::*;
use expect_test::expect;
use faxsprite_engine::data::{Tables, annex};
use faxsprite_rom::space::Reserved;
use faxsprite_script::{Free, Options};

/// A script of exactly this many bytes, all of which falls through to its `End`.
fn script(id: u8, size: usize) -> String {
    format!(
        ".entrypoint {id}\n{}{}End\n",
        format!("SetPhase {id}\n").repeat((size - 1) / 2),
        "EndBehavior\n".repeat((size - 1) % 2)
    )
}

/// Sprites 0, 1 and so on get scripts of these sizes, and the rest share the last.
fn whole(sizes: &[usize]) -> String {
    let mut scripts = Vec::from_iter((0..).zip(sizes).map(|(id, &size)| script(id, size)));
    scripts.insert(
        sizes.len() - 1,
        (sizes.len()..101).map(|id| format!(".entrypoint {id}\n")).collect(),
    );
    scripts.concat()
}

fn base(sizes: &[usize]) -> Tables {
    build(&whole(sizes), Options::default())
}

fn with_patch(mut tables: Tables, addresses: std::ops::Range<u16>) -> Tables {
    addresses
        .for_each(|address| tables.set_at(address, if address % 5 == 0 { 0xFF } else { 0xEA }));
    tables
}

fn without_annex(options: Options<'_>) -> Options<'_> {
    Options { reserved: &[Reserved { bank: annex::BANK, addresses: 0x8000..0xC000 }], ..options }
}

#[test]
fn what_fits_neither_region_goes_to_the_annex_which_leaves_with_its_last_script() {
    let (small, large) = (base(&[1000, 100]), base(&[1000, 6000, 4000, 100]));
    assert_eq!([0, 3].map(|id| pointer(&large, id)), [REGION_1, REGION_1 + 1000]);
    assert!([1, 2].iter().all(|&id| annex::ADDRESSES.contains(&pointer(&large, id))));
    let again = build(&(script(1, 6000) + &script(2, 4200)), over(&large));
    assert!(build(&whole(&[1000, 100]), over(&again)).1 == small.1);
    let said = with(&whole(&[6000, 7000, 5000]), Options::default()).render(false);
    assert!(
        said.contains("scripts: sprite 1 (bread) has 7000, sprite 0 (nothing) has 6000"),
        "{said}"
    );
}

#[test]
fn both_regions_fill_to_the_last_byte() {
    let full = with(&whole(&[1148, 587]), Options::default());
    assert_eq!(full.program.unwrap().free, Free { region_1: 0, region_2: 0, for_code: 786 });
    for sizes in [&[1148, 588][..], &[1149, 1], &[1000, 600]] {
        assert_eq!(codes(&with(&whole(sizes), without_annex(Options::default()))), ["no_room"]);
        assert!(base(sizes).has_annex());
    }
    assert_eq!(
        with(&whole(&[1000, 200]), Options::default()).program.unwrap().free,
        Free { region_1: 148, region_2: 387, for_code: 387 + 786 }
    );
}

#[test]
fn pieces_are_reordered_only_when_one_cut_is_not_enough() {
    let tables = base(&[500, 1000, 100]);
    assert_eq!([0, 1, 2].map(|id| pointer(&tables, id)), [REGION_2, REGION_1, REGION_1 + 1000]);
}

#[test]
fn a_file_that_does_not_fit_is_still_checked() {
    let text = script(1, 9000) + ".entrypoint 2\n@a:\nJump @a";
    assert_eq!(codes(&partial(&text)), ["no_room", "never_yields"]);
}

#[test]
fn a_partial_file_reuses_the_bytes_of_the_script_that_it_replaces() {
    let before = base(&[500, 148, 500, 587]);
    let after = build(&script(1, 148).replace("SetPhase 1", "SetPhase 9"), over(&before));
    assert_eq!(pointer(&after, 1), REGION_1 + 500);
    let changed = Vec::from_iter(
        (0x8000..=0xFFFF).filter(|&address| before.at(address) != after.at(address)),
    );
    assert!(
        changed.len() == 73
            && changed.iter().all(|address| (REGION_1 + 500..REGION_1 + 648).contains(address))
    );
    assert_eq!(codes(&with(&script(1, 149), without_annex(over(&before)))), ["no_room"]);
}

#[test]
fn code_that_another_sprite_needs_stays() {
    let shared = ".entrypoint 0\n.entrypoint 1\nEnd\n";
    let falls_in = ".entrypoint 0\nAction 0\n.entrypoint 1\nAction 1\nEnd\n";
    let jumps_in = ".entrypoint 1\n@one:\nAction 1\nEnd\n.entrypoint 0\nJump @one\n";
    let strays_in = ".entrypoint 0\nBehavior_MoveX ticks=1 speed=1\nEnd\n.entrypoint 1\nEndBehavior\nAction 1\nEnd\n";
    for start in [shared, falls_in, jumps_in, strays_in] {
        let rest: String = (2..101).map(|id| format!(".entrypoint {id}\n")).collect();
        let text = format!("{start}{rest}End");
        let lenient = Options { allow_hazards: true, ..Options::default() };
        let (before, size) = (build(&text, lenient), code(&with(&text, lenient)).len());
        let after = build(&script(1, 1), over(&before));
        assert_eq!(bytes_at(&after, REGION_1, size), bytes_at(&before, REGION_1, size));
        assert!(usize::from(pointer(&after, 1) - REGION_1) >= size, "{start}");
    }
}

#[test]
fn building_over_the_last_build_never_runs_out_of_room() {
    let mut tables = base(&[1148]);
    for size in [500, 20, 587, 300, 587] {
        tables = build(&script(1, size), over(&tables));
        assert_eq!(pointer(&tables, 1), REGION_2);
    }
    assert!(build(&whole(&[1148]), over(&tables)) == base(&[1148]));
}

#[test]
fn another_patch_is_stepped_around_or_refused() {
    let patched = with_patch(base(&[1]), 0xBDC0..0xBE40);
    let patch = |tables: &Tables| bytes_at(tables, REGION_2, 0xBE42 - usize::from(REGION_2));
    let around = build(&whole(&[1148, 400]), over(&patched));
    assert_eq!((pointer(&around, 1), patch(&around)), (0xBE42, patch(&patched)));

    let too_long = whole(&[1148, 500]);
    assert_eq!(
        codes(&with(&too_long, Options { allow_hazards: true, ..without_annex(over(&patched)) })),
        ["overwrites_patch"]
    );
    assert_eq!(
        pointer(&build(&too_long, Options { overwrite: true, ..over(&patched) }), 1),
        REGION_2
    );
}

#[test]
fn org_takes_only_unused_bytes() {
    let tables = with_patch(base(&[9, 9]), 0xBE01..0xBE04);
    let at = |address: u16| format!(".org ${address:X}\n.entrypoint 0\nAction 1\nEnd\n");
    assert_eq!(bytes_at(&build(&at(0xBF00), over(&tables)), 0xBF00, 3), [2, 1, 0xFF]);
    for (address, code) in [
        (0xBE02, "overwrites_patch"),
        (0x9000, "overwrites_patch"),
        (REGION_1 + 9, "no_room"),
        (0xFFFE, "no_room"),
        (0x7FFF, "no_room"),
        (0x3FFF, "bad_value"),
    ] {
        assert!(codes(&with(&at(address), over(&tables))).contains(&code), "{address:X}");
    }
    assert_eq!(codes(&partial(&(at(0xBF00) + ".org $BF02\nEnd"))), ["no_room"]);
}

#[test]
fn listing_and_label_files() {
    let assembly = partial(
        ".entrypoint zombie\n@1st-try:\n  Behavior_Wait 9 ; rest\n.entrypoint giant-bees\n  Action 1\n@1st_try:\n  .byte 4,4,4,4,4,4,4,4\n  Jump @1st-try\n",
    );
    let program = assembly.program.unwrap();
    let mesen = program.mesen_labels(|address| usize::from(address) + 0x30000);
    expect![[r#"
        ; test.basm
                                       1  .entrypoint zombie
                                       2  @1st-try:
        ADF7  00 01 09                 3    Behavior_Wait 9 ; rest
                                       4  .entrypoint giant-bees
        ADFA  02 01                    5    Action 1
                                       6  @1st_try:
        ADFC  04 04 04 04 04 04 04     7    .byte 4,4,4,4,4,4,4,4
        AE03  04
        AE04  05 F7 AD                 8    Jump @1st-try

        NesPrgRom:3ADF7:_1st_try
        NesPrgRom:3ADFA:script_giant_bees
        NesPrgRom:3ADFC:_1st_try_ADFC

        $ADF7#_1st_try#
        $ADFA#script_giant_bees#
        $ADFC#_1st_try_ADFC#
    "#]]
    .assert_eq(&[program.listing(&assembly.sources), mesen, program.fceux_labels()].join("\n"));
}
