use crate::{Folder, HANGING};

const FRAME_CLOCK: usize = 0x1A;

#[test]
fn one_pass_moves_the_sprites_and_touches_neither_clock_nor_hero() {
    let folder = Folder::new();
    folder.ok("run --frames 0 --hero 48,20 --dump-ram before.bin");
    assert_eq!(folder.ok("step before.bin -o after.bin"), "");
    let (before, after) = (folder.read("before.bin"), folder.read("after.bin"));
    assert_ne!(before[0xBA..0xCA], after[0xBA..0xCA]);
    for untouched in [FRAME_CLOCK, 0x1C, 0xA1] {
        assert_eq!(before[untouched], after[untouched]);
    }
    folder.ok("step before.bin -o none.bin --repeat 0");
    assert_eq!(folder.read("none.bin"), before);
}

#[test]
fn repeated_passes_count_and_reset_only_in_between() {
    let folder = Folder::new();
    folder.ok("run --frames 0 --dump-ram before.bin");
    folder.ok("step before.bin -o one.bin");
    let mut between = faxsprite_play::parse_dump(&folder.read("one.bin")).unwrap();
    between.0[FRAME_CLOCK] += 1;
    faxsprite_engine::oam::reset(&mut between);
    folder.write("between.bin", between.0);
    folder.ok("step between.bin -o two.bin");
    folder.ok("step before.bin -o both.bin --repeat 2");
    assert_eq!(folder.read("both.bin"), folder.read("two.bin"));
}

#[test]
fn whole_frames_are_those_of_run_and_a_press_counts_once() {
    let folder = Folder::new();
    folder.ok("run --frames 0 --set held=128 --set pressed=128 --dump-ram before.bin");
    folder.ok("step before.bin -o stepped.bin --whole-frame --repeat 90");
    folder.ok("run --buttons \"a 90\" --dump-ram run.bin");
    folder.ok("diff run.bin stepped.bin");
    assert_eq!(folder.read("stepped.bin")[0x19..=FRAME_CLOCK], [0, 89]);
}

#[test]
fn a_wrong_dump_and_a_fault_are_errors() {
    let folder = Folder::new();
    folder.write("big.bin", [0; 8192]);
    folder.says(
        "step big.bin -o out.bin",
        1,
        "cannot use big.bin: a RAM dump has 2048 bytes, and this has 8192",
    );
    assert!(!folder.path("out.bin").exists());

    folder.write("spin.basm", HANGING);
    let scripts = "--scripts spin.basm --partial --allow-hazards";
    folder.run(&format!("run {scripts} --frames 0 --dump-ram in.bin"));
    folder.says(
        &format!("step in.bin -o out.bin --repeat 99 {scripts}"),
        1,
        "on frame 11, for slime",
    );
    folder.says("step in.bin -o in.bin", 1, "is also an input");
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn both_engines_give_the_same_bytes() {
    let folder = Folder::with_retail_rom();
    folder.ok("run --rom game.nes --screen 0:8 --frames 0 --dump-ram before.bin");
    for span in ["", "--whole-frame"] {
        for engine in ["native", "6502"] {
            folder.ok(&format!("step --rom game.nes before.bin -o {engine}.bin --repeat 300 --engine {engine} {span}"));
        }
        folder.ok("diff native.bin 6502.bin");
        folder.says("diff before.bin native.bin", 1, "x[7]");
    }
}
