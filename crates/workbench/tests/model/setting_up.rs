//! The set-up is not part of the take, and a sprite's numbers are lines of script.

use crate::*;
use faxsprite_engine::hitbox;

const ARENA: ScreenId = ScreenId { area: 0, number: 1 };

#[test]
fn gear_and_sprites_chosen_in_the_middle_stay_for_the_next_try() {
    let mut bench = Workbench::starter();
    bench.run(50, Buttons::RIGHT);
    bench.set_gear(|gear| gear.weapon = Some(3)).unwrap();
    bench.remove(SLIME);
    assert_eq!(bench.add_sprite(45, None).unwrap(), SLIME);
    bench.settle();
    let ram = bench.run(1, Buttons::LEFT);
    assert_eq!((bench.player.recording().length(), ram[WEAPON], ram[ID.of(SLIME)]), (1, 3, 45));
    bench.cut(0);
    assert_eq!(bench.settle()[ID.of(SLIME)], 45);
    bench.pick_screen(ARENA).unwrap();
    assert!(bench.settle()[WEAPON] == 3 && bench.told().contains("Undo brings back the last"));
}

#[test]
fn added_sprites_stand_clear_of_the_hero_and_of_each_other_on_every_screen() {
    let mut bench = Workbench::starter();
    for screen in Vec::from_iter(bench.game().screens()) {
        bench.pick_screen(screen).unwrap();
        bench.settle();
        while let Ok(slot) = bench.add_sprite(4, None) {
            let (ram, data) = (bench.settle(), bench.game().data());
            let place = |slot| (ram[X.of(slot)], ram[Y.of(slot)]);
            assert!(!hitbox::hero(&ram, data).meets(hitbox::body(&ram, data, slot)), "{screen}");
            let others = bench.shown().sprites().filter(|it| it.slot != slot);
            assert!(others.map(|it| place(it.slot)).all(|other| other != place(slot)), "{screen}");
        }
    }
}

#[test]
fn tiles_that_do_not_fit_are_warned_of() {
    let mut bench = Workbench::starter();
    bench.pick_screen(ARENA).unwrap();
    while bench.set_up_warnings().is_empty() {
        bench.settle();
        bench.add_sprite(45, None).unwrap();
    }
    assert!(bench.told().contains("so the picture is garbled"));
}

#[test]
fn a_setting_changes_only_its_value_on_the_line_that_counts() {
    let lines = [
        (
            ".stats 4 damage = 3  health = (1 + 2) ; tough",
            ".stats 4 damage = 3  health = 77 ; tough",
        ),
        (
            ".stats $04 health=1\n.stats Slime drop=none",
            ".stats $04 health=77\n.stats Slime drop=none",
        ),
        ("define HP 3 ; few\n.stats slime health=HP", "define HP 77 ; few\n.stats slime health=HP"),
        (
            "define HP 3\n.stats slime health=HP damage=HP",
            "define HP 3\n.stats slime health=77 damage=HP ; health was HP",
        ),
        (".stats slime health=150%", ".stats slime health=77 ; health was 150%"),
        (".stats slime drop=none ; poor", ".stats slime drop=none health=77 ; poor"),
        (
            "; .stats slime health=1\n.stats bat health=1",
            "; .stats slime health=1\n.stats bat health=1\n.stats slime health=77",
        ),
    ];
    for (before, after) in lines {
        let mut bench = bench(&format!("{before}\n{WALKER}"));
        bench.set(&setting(".stats", "slime", Some(4), "health=77")).unwrap();
        assert_eq!(**bench.documents()[1].text(), format!("{after}\n{WALKER}"));
        assert_eq!(bench.settle()[HEALTH.of(SLIME)], 77);
    }
}

#[test]
fn a_control_refuses_a_line_that_would_be_an_error() {
    let mut bench = bench(WALKER);
    assert!(bench.set(&setting(".stats", "slime", Some(4), "drop=kittens")).is_err());
    assert_eq!((&**bench.documents()[1].text(), bench.undo_steps()), (WALKER, 1));
}

#[test]
fn a_dragged_sprite_is_kept_as_a_place_and_the_others_stay_as_they_were_set_up() {
    let mut bench = Workbench::starter();
    let bat = bench.add_sprite(7, None).unwrap();
    for (slot, x, y) in [(bat, 32, 16), (SLIME, 160, 32), (Slot::new(5).unwrap(), 3, 5)] {
        bench.drag(slot, x, y);
    }
    let set_up = sprites(&mut bench);
    for id in [4, 7] {
        let slot = bench.slot_of(id);
        bench.place(slot);
        assert_eq!(sprites(&mut bench), set_up);
    }
    let slime = bench.slot_of(4);
    bench.run(3, Buttons::NONE);
    bench.drag(slime, 70, 27);
    bench.place(slime);
    let script = bench.documents()[0].text();
    assert!(script.contains("\n.remove 0:0 slime x=208 y=160\n.place 0:0 slime x=64 y=32\n.entry"));
    assert!(script.contains("\n.place 0:0 bat x=32 y=16\n"));
    assert!(bench.player.recording().start.sprites.is_empty());
}

#[test]
fn a_kept_sprite_stays_selected_and_drags_in_the_take_follow_their_sprites() {
    let mut bench = Workbench::starter();
    bench.run(5, Buttons::NONE);
    let sprites = Vec::from_iter(bench.shown().sprites().map(|it| (it.slot, it.id)));
    let [(kept, kept_id), (other, other_id), ..] = sprites[..] else { panic!() };
    bench.drag(other, 77, 33);
    bench.place(kept);
    bench.at(5);
    let session = &bench.player.view().session;
    assert_eq!(session.sprite(bench.player.selected_slot().unwrap()).unwrap().id, kept_id);
    assert!(session.sprites().any(|it| (it.id, it.x, it.y) == (other_id, 77, 33)));
}

#[test]
fn a_drag_that_becomes_the_start_leaves_the_take() {
    for is_placed in [false, true] {
        let mut bench = crate::bench(WALKER);
        bench.run(42, Buttons::NONE);
        bench.drag(SLIME, 128, 96);
        let key = bench.key(SLIME);
        match is_placed {
            true => _ = bench.place_in_script(&key).unwrap(),
            false => bench.move_start(Some(&key), 128, 96).unwrap(),
        }
        assert_eq!(bench.player.played(), 0);
    }
}
