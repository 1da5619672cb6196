use faxsprite_engine::data::Placement;
use faxsprite_engine::ram::layout::NONE;
use faxsprite_engine::{Engine, Mode, Native, figures, screen};
use faxsprite_picture::sheet::{Layout, pose_count, sprite_sheet};
use faxsprite_picture::{Colour, sprite_thumbnail};

#[test]
fn a_sheet_has_every_pose_that_its_kind_shows() {
    let data = faxsprite_starter::data();
    for id in (0..=100).filter(|&id| !data.sprite_names[usize::from(id)].is_empty()) {
        let mut ram = screen::new_game();
        screen::load(&mut ram, &data, 0, 1).unwrap();
        let slot = screen::place(&mut ram, &data, Placement { id, x: 99, y: 96, value: NONE });
        for _ in (0..600).take_while(|_| slot.is_some()) {
            Native.run(Mode::SPRITE_PASS, &data, &mut ram, &mut ()).unwrap();
            for pose in figures::poses(&ram, &data).filter(|pose| pose.id == id) {
                assert!(pose.number < pose_count(&data, id), "{pose:?}");
            }
        }
    }
}

#[test]
fn the_first_cell_holds_the_first_pose() {
    const SLIME: u8 = 4;
    let data = faxsprite_starter::data();
    let (layout, sheet) = (Layout::of(&data, SLIME).unwrap(), sprite_sheet(&data, SLIME).unwrap());
    assert_eq!((layout.width, layout.height, layout.origin), (16, 16, (0, 0)));
    assert_eq!((sheet.width(), sheet.height()), (16 * usize::from(layout.poses), 16));
    let inked = |pixel: &&u8| **pixel != Colour::CLEAR.0;
    let cell = sheet.pixels().chunks(sheet.width()).flat_map(|row| &row[..16]).filter(inked);
    assert!(cell.eq(sprite_thumbnail(&data, SLIME).unwrap().pixels().iter().filter(inked)));
}
