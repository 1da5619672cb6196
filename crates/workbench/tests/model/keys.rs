//! What the user does to a sprite stays with it through edits, and no edit rewrites the recording.

use crate::*;
use faxsprite_engine::tiles;

const WARDEN: &str = ".sprite 37 like=slime name=warden\n";
const PLACED_WARDEN: &str = ".sprite 37 like=slime name=warden\n.place 0:0 warden x=160 y=32\n";
const PICTURE: &[u8] = b"\x89PNG, or so";

fn added(bench: &Workbench) -> Vec<&str> {
    bench.player.recording().start.sprites.iter().map(|it| it.name.as_str()).collect()
}

fn with_a_warden() -> Tab {
    let mut tab = Tab::first();
    tab.bench.open(&[file("mine.basm", WARDEN), file("warden.png", PICTURE)]).unwrap();
    tab.bench.add_sprite(37, None).unwrap();
    tab.bench.settle();
    tab
}

fn waiting(bench: &Workbench) -> Vec<String> {
    let listed = bench.change_ids().into_iter().map(|part| bench.describe(&part));
    listed.filter(|it| it.waits).map(|it| it.words).collect()
}

#[test]
fn an_added_sprite_waits_for_its_kind_however_that_goes_and_through_a_reload() {
    let ways: [fn(&mut Workbench); 3] = [
        |bench| bench.edit(1, "warden", "guard"),
        |bench| bench.open_one("other.basm", "; nothing\n"),
        |bench| {
            let script = bench.files().into_iter().find(|it| it.name == "mine.basm");
            bench.close(&script.unwrap()).unwrap();
        },
    ];
    for way in ways {
        let mut tab = with_a_warden();
        let whole = sprites(&mut tab.bench);
        way(&mut tab.bench);
        tab.reload();
        let bench = &mut tab.bench;
        assert_eq!((added(bench), waiting(bench).len()), (vec!["warden"], 1));
        assert_eq!(sprites(bench).len() + 1, whole.len());
        assert_eq!(bench.replay_alone(None).sprites().count() + 1, whole.len());
        bench.open_one("again.basm", WARDEN);
        assert_eq!((sprites(bench), waiting(bench).len()), (whole, 0));
    }
}

#[test]
fn an_added_sprite_waits_for_a_slot() {
    let bench = &mut with_a_warden().bench;
    bench.edit(1, "\n", "\n.place 0:0 bat x=16 y=16\n.place 0:0 bat x=32 y=16\n");
    assert_eq!(waiting(bench).len(), 1);
}

#[test]
fn changes_stay_with_their_sprites_when_a_script_changes_the_slots() {
    let [second, third, fourth] = [6, 5, 4].map(|slot| Slot::new(slot).unwrap());
    let mut bench = bench("; mine\n");
    bench.remove(second);
    assert_eq!(bench.add_sprite(45, Some((100, 40))).unwrap(), second);
    bench.remove(third);
    bench.drag(fourth, 77, 33);
    let (mut expected, recording) = (sprites(&mut bench), bench.player.recording().clone());
    expected.retain(|&(id, ..)| id != 4);
    bench.edit(1, "; mine", ".remove 0:0 slime");
    assert_eq!((sprites(&mut bench), bench.player.recording()), (expected, &recording));
}

#[test]
fn changes_to_one_of_two_of_a_kind_never_go_to_the_other() {
    let mut bench = bench(".place 0:0 slime x=160 y=32\n");
    bench.run(5, Buttons::NONE);
    bench.write(HEALTH.of(SLIME), 99).unwrap();
    bench.edit(1, ".place", ".remove 0:0 slime x=208\n.place");
    assert!(bench.shown().sprites().all(|it| it.health != 99));
    assert_eq!(waiting(&bench), ["slime@208,160 on 0:0: health = 99"]);
    bench.run(5, Buttons::LEFT);
    bench.edit(1, ".remove", "; .remove");
    assert_eq!((bench.settle()[HEALTH.of(SLIME)], waiting(&bench).len()), (99, 0));
    assert_eq!(bench.replay_alone(None).ram()[HEALTH.of(SLIME)], 99);
}

#[test]
fn a_change_stays_with_a_sprite_of_a_later_screen() {
    let mut bench = bench(".clear 0:0\n.clear 0:3\n.place 0:3 bat x=96 y=32\n");
    while bench.shown().screen().number == 0 {
        bench.run(8, Buttons::RIGHT);
        bench.run(4, Buttons::RIGHT | Buttons::A);
        assert!(bench.player.frame() < 2000);
    }
    let bat = bench.slot_of(7);
    bench.write(HEALTH.of(bat), 99).unwrap();
    bench.player.select(Some(bat));
    bench.edit(1, ".place", ".place 0:3 slime x=208 y=32\n.place");
    let moved = bench.slot_of(7);
    assert!(moved != bat && bench.settle()[HEALTH.of(moved)] == 99);
    assert_eq!(bench.player.selected_slot(), Some(moved));
}

#[test]
fn controls_write_to_the_users_script_and_not_to_the_games_own() {
    let bench = &mut with_a_warden().bench;
    let slot = bench.slot_of(37);
    assert_eq!(bench.place(slot).document, 1);
    bench.set(&setting(".stats", "bat", Some(7), "health=77")).unwrap();
    assert!(!bench.documents()[0].is_modified());
    assert_eq!(bench.game().data().stats(7).unwrap().health, 77);
}

const PLACED: &str = ".remove 0:0 slime\n.place 0:0 slime x=160 y=32\n";

#[test]
fn the_selection_stays_with_its_sprite_through_edits_and_their_undoing() {
    let (mut bench, other) = (bench("; mine\n"), Slot::new(5));
    bench.player.select(other);
    bench.edit(1, "; mine", ".remove 0:0 slime");
    assert_eq!(bench.player.selected_slot(), Slot::new(6));
    bench.undo().unwrap();
    bench.settle();
    assert_eq!(bench.player.selected_slot(), other);
    bench.player.select(Some(SLIME));
    bench.redo().unwrap();
    bench.settle();
    assert_eq!(bench.player.selected_slot(), Slot::new(6), "a step has its own selection");
}

#[test]
fn a_drag_does_not_hide_a_new_place_in_the_script() {
    let mut bench = bench(PLACED);
    let slime = bench.slot_of(4);
    bench.drag(slime, 77, 33);
    bench.edit(1, "x=160", "x=96");
    assert_eq!(bench.settle()[X.of(slime)], 96);
    assert_eq!(waiting(&bench), ["slime@160,32 on 0:0 is moved to 77, 33"]);
}

#[test]
fn a_saved_moment_follows_a_renumbered_kind_and_leaves_out_one_that_is_gone() {
    let mut bench = bench(PLACED_WARDEN);
    let slot = bench.slot_of(37);
    bench.run(20, Buttons::NONE);
    bench.save_moment();
    bench.player.set_running(false);
    let before = bench.run(20, Buttons::NONE);
    bench.edit(1, ".sprite 37", ".sprite 39");
    let after = bench.settle();
    assert!(!bench.has_errors());
    assert_eq!([after[ID.of(slot)], after[X.of(slot)]], [39, before[X.of(slot)]]);
    bench.set_text(1, "; nothing\n", "an edit").unwrap();
    assert!(bench.told().contains("has no warden"));
    assert!(sprites(&mut bench).iter().all(|it| ![37, 39].contains(&it.0)));
}

#[test]
fn a_removal_is_kept_as_a_line_of_the_script() {
    let mut bench = bench(&PLACED.replace("x=160", "x=(10 * 16)"));
    for slot in [bench.slot_of(4), SLIME] {
        bench.remove(slot);
    }
    let left = sprites(&mut bench);
    assert!(Export::Rom.omission(&bench).is_some());
    while let Some(part) = bench.change_ids().pop() {
        bench.keep_set_up(&bench.describe(&part).sprite.unwrap()).unwrap();
        assert_eq!(sprites(&mut bench), left);
    }
    let text = bench.documents()[1].text().clone();
    assert!(
        text.contains("\n; .place 0:0 slime") && text.matches(".remove").count() == 2,
        "{text}"
    );
    assert_eq!((sprites(&mut crate::bench(&text)), Export::Rom.omission(&bench)), (left, None));
}

#[test]
fn a_sprite_that_was_added_and_kept_can_be_removed_in_the_script() {
    let mut bench = bench("; mine\n");
    let own = sprites(&mut bench);
    let slot = bench.add_sprite(7, Some((72, 40))).unwrap();
    let key = bench.key(slot);
    bench.write(HEALTH.of(slot), 99).unwrap();
    bench.place_in_script(&key).unwrap();
    let health = bench.settle()[HEALTH.of(bench.player.selected_slot().unwrap())];
    assert_eq!((health, added(&bench).len()), (99, 0));
    bench.remove_in_script(&bench.player.selected.clone().unwrap()).unwrap();
    assert!(bench.documents()[1].text().starts_with("; mine\n; .place 0:0 bat x="));
    assert_eq!((sprites(&mut bench), bench.change_ids()), (own, Vec::new()));
}

#[test]
fn a_script_stays_open_over_a_first_rom() {
    for is_edited in [false, true] {
        let mut bench = bench("; mine\n");
        bench.edit(1, "mine", if is_edited { "edited" } else { "mine" });
        bench.open_one("game.nes", made_up_rom());
        assert_eq!(bench.top_document(), 1);
    }
}

#[test]
fn a_saved_moments_sprites_keep_their_pictures_when_another_goes() {
    let mut bench = bench(PLACED_WARDEN);
    bench.add_sprite(7, None).unwrap();
    bench.run(3, Buttons::NONE);
    bench.save_moment();
    bench.open_one("other.basm", ".stats bat damage=1\n");
    assert!(bench.told().contains("has no warden"));
    let (start, data) = (bench.player.start(), bench.game().data());
    let loaded = Vec::from_iter(start.loaded_graphics());
    for sprite in start.sprites().filter(|it| tiles::count(data, it.id) > 0) {
        let first = start.ram()[FIRST_TILE.of(sprite.slot)];
        assert!(loaded.contains(&(sprite.id, first)), "{}", sprite.name);
    }
}

#[test]
fn an_edit_reaches_a_saved_moments_sprite_in_the_middle_of_its_behaviour() {
    let endless = ".entrypoint slime\nBehavior_MoveX ticks=0 pixels=0 blocks=1\n";
    let watching = "@watch:\nIfDistLessThan direction=DIR_X pixels=1 true=@watch false=@watch\n";
    for rest in ["End\n", watching] {
        let mut bench = bench(&format!("{endless}{rest}"));
        assert!(!bench.has_errors(), "{rest}");
        let first = bench.run(3, Buttons::NONE)[X.of(SLIME)];
        bench.save_moment();
        assert_eq!(bench.run(5, Buttons::NONE)[X.of(SLIME)].abs_diff(first), 5);
        bench.edit(1, "blocks=1", "blocks=3");
        assert_eq!(bench.settle()[X.of(SLIME)].abs_diff(first), 15, "{rest}");
    }
}

#[test]
fn a_saved_moments_sprite_takes_the_script_of_the_kind_that_it_is_now_like() {
    let mut bench = bench(PLACED_WARDEN);
    let slot = bench.slot_of(37);
    let health = bench.run(20, Buttons::NONE)[HEALTH.of(slot)];
    bench.save_moment();
    bench.edit(1, "like=slime", "like=bat");
    let warden = bench.player.start().sprite(slot).unwrap();
    assert_eq!((bench.current_line(&warden), warden.health), (bench.entrypoint(7), health));
}
