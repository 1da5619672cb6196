//! The original's oddities in placing, moving and drawing sprites.

use crate::arena::{Arena, FIRST, MONSTER, ON_FLOOR, SECOND, WALL};
use faxsprite_engine::data::sprite_ids::{MATTOCK, PAKUKAME, RARE_POISON};
use faxsprite_engine::data::tables::*;
use faxsprite_engine::data::{Animation, Category, Frame};
use faxsprite_engine::ram::Byte;
use faxsprite_engine::ram::layout::{SIZE, *};
use faxsprite_engine::screen;

on_both_engines!(
    placing_keeps_fractions,
    tile_memory_overflows,
    floor_below_the_map,
    patrol_spins_in_air,
    hop_mode_5_never_lands,
    lilith_steers_every_frame,
    borabohra_steers_every_frame,
    wyvern_skips_its_set_up,
    snake_writes_block_properties,
    point_blank_shot_divides_by_zero,
    rare_items_share_one_counter,
    flip_is_inherited,
    left_edge_drops_a_pixel,
);

fn placing_keeps_fractions(arena: &mut Arena) {
    for (fraction, x) in [(0x00, 127), (0xC0, 128)] {
        screen::clear_sprites(&mut arena.ram);
        arena.ram[X_FRACTION.of(FIRST)] = fraction;
        arena.start("Behavior_MoveX ticks=0 pixels=128 blocks=0 / End");
        assert_eq!(arena.track(X), [x]);
    }
}

fn tile_memory_overflows(arena: &mut Arena) {
    arena.set(TILE_COUNTS, MONSTER, 120);
    arena.place(MONSTER, 64, ON_FLOOR);
    arena.place(MONSTER, 128, ON_FLOOR);
    screen::assign_tiles(&mut arena.ram, &arena.data);
    // The second sprite is drawn with the hero's tiles.
    assert_eq!([FIRST, SECOND].map(|slot| arena.ram[FIRST_TILE.of(slot)]), [0x90, 0x08]);
}

fn floor_below_the_map(arena: &mut Arena) {
    arena.script(MONSTER, "Behavior_BounceAndExpire / End");
    arena.place(MONSTER, 128, 192);
    arena.ram[BLOCKS.at(0xE8)] = WALL;
    arena.passes(5);
    assert_eq!((arena.own(Y), arena.own(PHASE), arena.is(HEADS_DOWN)), (208, 1, false));
}

fn patrol_spins_in_air(arena: &mut Arena) {
    arena.script(MONSTER, "Behavior_WalkForward ticks=9 pixels=0 blocks=1 / Behavior_Wait 0 / End");
    arena.place(MONSTER, 128, 64);
    assert_eq!(arena.track(FLAGS).map(|flags| flags & FACES_RIGHT.1), [1, 0, 1, 0]);
    assert_eq!([X, Y, FRAMES_LEFT].map(|column| arena.own(column)), [128, 96, 9]);
}

fn hop_mode_5_never_lands(arena: &mut Arena) {
    // Each of the mode's numbers is the first of the next table. In the game its scale is past 15.
    assert!(arena.data.tables.get(HOP_SCALES, 5) > 15);
    arena.start("Behavior_Hop pixels=0 blocks=0 mode=5 / Behavior_Wait 0 / End");
    arena.passes(300);
    assert_eq!((arena.own(Y), arena.own(BEHAVIOUR)), (ON_FLOOR, 0x09));
}

fn lilith_steers_every_frame(arena: &mut Arena) {
    arena.script(MONSTER, "Behavior_Lilith / End");
    arena.place(MONSTER, 200, 80);
    arena.passes(60);
    for (hero_y, down) in [(0, false), (144, true), (0, false)] {
        arena.ram[HERO_Y] = hero_y;
        arena.passes(1);
        assert_eq!(arena.is(HEADS_DOWN), down);
    }
}

fn borabohra_steers_every_frame(arena: &mut Arena) {
    arena.script(MONSTER, "Behavior_Borabora / End");
    arena.place(MONSTER, 128, 32);
    arena.passes(20);
    for (hero_x, right) in [(240, true), (0, false), (240, true)] {
        arena.ram[HERO_X] = hero_x;
        arena.passes(1);
        assert_eq!(arena.is(FACES_RIGHT), right);
    }
}

fn wyvern_skips_its_set_up(arena: &mut Arena) {
    arena.start("Behavior_Wyvern / End");
    arena.passes(1);
    // Its set-up would have given phase 0 and size class 3.
    assert_eq!((arena.own(PHASE), arena.own(SIZE), arena.is(STARTED)), (1, 0, false));
}

fn snake_writes_block_properties(arena: &mut Arena) {
    arena.set(SNAKE_SWAY_RIGHT, 0, 0);
    arena.start("Behavior_Unused_06 / End");
    arena.passes(8);
    assert_eq!(arena.ram[Byte(0x0478)], 8);
    assert_eq!(Field::containing(Byte(0x0478)).unwrap().name, "BLOCK_PROPERTIES");
}

fn point_blank_shot_divides_by_zero(arena: &mut Arena) {
    arena.start("Behavior_MagicC / End");
    (arena.ram[HERO_X], arena.ram[HERO_Y]) = (128, ON_FLOOR);
    arena.passes(1);
    assert_eq!([SPEED_X, SPEED_X_FRACTION].map(|column| arena.own(column)), [0xFF, 0xFE]);
}

fn rare_items_share_one_counter(arena: &mut Arena) {
    arena.script(MATTOCK, "Behavior_ItemMattockRandom / End");
    arena.script(RARE_POISON, "Behavior_ItemPoisonRandom / End");
    let stayed = [MATTOCK, MATTOCK, MATTOCK, RARE_POISON, MATTOCK].map(|id| {
        screen::clear_sprites(&mut arena.ram);
        arena.place(id, 128, ON_FLOOR);
        arena.passes(1);
        arena.own(ID) == id
    });
    assert_eq!(stayed, [false, false, false, true, false]);
}

fn flip_is_inherited(arena: &mut Arena) {
    arena.data.animations[usize::from(PAKUKAME)] = Some(Animation::Pakukame);
    arena.define(PAKUKAME, Category::Effect);
    arena.script(PAKUKAME, "Behavior_Wait 0 / End");
    arena.place(PAKUKAME, 128, 64);
    let [plain, mirrored] = [0, 0x40].map(|flip| {
        arena.ram[FLIP] = flip;
        arena.passes(1);
        first_entry(arena)[2]
    });
    assert_eq!(plain ^ mirrored, 0x40);
}

fn left_edge_drops_a_pixel(arena: &mut Arena) {
    // Any frame will do that starts left of its sprite and has a tile beyond the first column.
    let reaches_left = |frame: &Frame| {
        (-8..0).contains(&frame.offset_x) && frame.cells.iter().any(|cell| cell.column > 0)
    };
    let frames = &mut arena.data.sprite_frames;
    let number = (0..=255).find(|&number| frames.get(number).is_some_and(reaches_left));
    let number = number.unwrap_or_else(|| {
        frames.set(0, Frame { offset_x: -4, ..frames.get(0).unwrap().clone() });
        0
    });
    let frame = frames.get(number).unwrap().clone();
    arena.set(FIRST_FRAMES, MATTOCK, number);
    arena.data.animations[usize::from(MATTOCK)] = Some(Animation::Still);
    arena.script(MATTOCK, "Behavior_Wait 0 / End");
    arena.place(MATTOCK, 0, 64);
    arena.passes(1);
    let shown = frame.cells.iter().find(|cell| cell.column > 0).unwrap();
    let proper_y = (64 + 32 + 8 * shown.row).wrapping_add_signed(frame.offset_y);
    assert_eq!(first_entry(arena)[0], proper_y + 1);
}

/// The first entry that the last pass added to the hardware sprite list.
fn first_entry(arena: &Arena) -> [u8; 4] {
    [0, 1, 2, 3].map(|offset| arena.ram[OAM.at((4 ^ arena.ram[OAM_HALF]) + offset)])
}
