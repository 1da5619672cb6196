//! The recording follows the game through edits, and never keeps work from opening.

use crate::samples::{SLIME, made_up_rom};
use crate::storage::{Storage, Tab};
use crate::{Bench, bench, file};
use faxsprite_engine::ram::layout::{FIRST_TILE, HEALTH, ID, X};
use faxsprite_engine::{Buttons, Slot, tiles};
use faxsprite_workbench::model::{Export, Keeper, Role, Setting, Store, Workbench};

const WARDEN: &str = ".sprite 37 like=slime name=warden\n";
const PICTURE: &[u8] = b"\x89PNG, or so";

fn added(bench: &Workbench) -> Vec<&str> {
    bench.player.recording().start.sprites.iter().map(|it| it.name.as_str()).collect()
}

fn sprites(bench: &mut Workbench) -> Vec<(u8, u8, u8)> {
    bench.settle();
    let mut all =
        Vec::from_iter(bench.player.view().session.sprites().map(|it| (it.id, it.x, it.y)));
    all.sort();
    all
}

fn with_a_warden() -> Tab {
    let mut tab = Tab::open(&Storage::default());
    tab.bench.open(&[file("mine.basm", WARDEN), file("warden.png", PICTURE)]).unwrap();
    tab.bench.add_sprite(37, None).unwrap();
    tab.bench.settle();
    tab
}

#[test]
fn an_added_sprite_follows_its_kind_to_a_new_name_and_through_a_reload() {
    let mut tab = with_a_warden();
    tab.bench.edit(1, "warden", "guard");
    assert_eq!((tab.bench.refusal(), added(&tab.bench)), (None, vec!["guard"]));
    tab.reload();
    assert_eq!(added(&tab.bench), ["guard"]);
}

#[test]
fn an_added_sprite_goes_with_its_kind_however_that_goes_and_undo_brings_it_back() {
    let ways: [fn(&mut Workbench); 3] = [
        |bench| bench.edit(1, WARDEN, ".stats bat health=9\n"),
        |bench| bench.open_one("other.basm", "; nothing\n"),
        |bench| {
            let script = bench.files().into_iter().find(|it| it.role == Role::Script(1));
            bench.close(&script.unwrap()).unwrap();
        },
    ];
    for way in ways {
        let bench = &mut with_a_warden().bench;
        way(bench);
        assert!(added(bench).is_empty() && bench.take_notes().concat().contains("no warden"));
        bench.undo().unwrap();
        assert_eq!(added(bench), ["warden"]);
    }
}

#[test]
fn stored_work_opens_whatever_is_wrong_with_its_recording() {
    let damages =
        [("warden@", "nobody@"), ("warden@", "warden"), ("frames = ", "screen = '9:99' # ")];
    for (from, to) in damages {
        let mut tab = with_a_warden();
        tab.keep().unwrap();
        let key =
            tab.storage.keys().unwrap().into_iter().find(|it| it.starts_with("work")).unwrap();
        let text = tab.storage.get(&key).unwrap().unwrap();
        assert!(text.contains(from));
        tab.storage.set(&key, &text.replace(from, to)).unwrap();

        let mut tab = Tab::open(&tab.storage);
        for _ in 0..2 {
            assert_eq!(&**tab.bench.documents()[1].text(), WARDEN, "{to}");
            assert!(tab.bench.files().iter().any(|it| it.role == Role::Picture));
            assert!(tab.bench.take_notes().concat().contains("as it was"), "{to}");
            tab.keep().unwrap();
            tab.keeper.open(&mut tab.storage, &mut tab.bench, &key).unwrap();
        }
        assert!(Keeper::salvage(&tab.storage, &key).unwrap().iter().any(|it| it.bytes == PICTURE));
    }
}

#[test]
fn earlier_work_lists_no_copy_and_blames_no_other_window_for_what_cannot_open() {
    let mut tab = Tab::open(&Storage::default());
    tab.bench.open_one("game.nes", made_up_rom());
    tab.keep().unwrap();
    for key in tab.storage.keys().unwrap() {
        let text = tab.storage.get(&key).unwrap().unwrap();
        match key.starts_with("file-") {
            true => tab.storage.remove(&key).unwrap(),
            false if text.contains("game.nes") => {
                tab.storage.set(&format!("{key}0"), &text).unwrap()
            }
            false => {}
        }
    }
    let tab = Tab::open(&tab.storage);
    let rows =
        tab.keeper.earlier(&tab.storage).into_iter().filter(|it| it.title.contains("game.nes"));
    let details = Vec::from_iter(rows.map(|it| it.detail));
    assert!(details.len() == 1 && details[0].starts_with("Set aside"), "{details:?}");
}

#[test]
fn changes_stay_with_their_sprites_when_a_script_changes_the_slots() {
    let [second, third, fourth] = [6, 5, 4].map(|slot| Slot::new(slot).unwrap());
    let mut bench = bench("; mine\n");
    bench.remove_sprite(second).unwrap();
    bench.settle();
    assert_eq!(bench.add_sprite(45, Some((100, 40))).unwrap(), second);
    assert!(bench.describe_added(0).contains("in place of the removed"));
    bench.settle();
    bench.remove_sprite(third).unwrap();
    bench.settle();
    bench.carry(Some(fourth), 77, 33).unwrap();
    let mut expected = sprites(&mut bench);
    expected.retain(|&(id, ..)| id != 4);
    bench.edit(1, "; mine", ".remove 0:0 slime");
    assert_eq!(sprites(&mut bench), expected);
}

#[test]
fn changes_to_a_sprite_that_a_script_removes_go_to_no_other() {
    let mut expected = bench(".remove 0:0 slime\n");
    expected.run(5, Buttons::NONE);
    let mut bench = bench("; mine\n");
    bench.remove_sprite(SLIME).unwrap();
    assert!(bench.describe_edits(&bench.player.recording().edits).starts_with("slime at"));
    bench.run(5, Buttons::NONE);
    bench.carry(Some(SLIME), 77, 33).unwrap();
    bench.edit(1, "; mine", ".remove 0:0 slime");
    assert!(bench.take_notes().concat().contains("The slime is no longer"));
    assert!(bench.player.recording().edits.is_empty());
    let ids = |bench: &mut Workbench| Vec::from_iter(sprites(bench).into_iter().map(|it| it.0));
    assert_eq!(ids(&mut bench), ids(&mut expected));
}

#[test]
fn controls_write_to_the_users_script_and_not_to_the_games_own() {
    let bench = &mut with_a_warden().bench;
    let slot = bench.player.view().session.sprites().find(|it| it.id == 37).unwrap().slot;
    assert_eq!(bench.place_in_script(slot).unwrap().document, 1);
    let (subject, operands) = ("bat".into(), vec![("health".into(), "77".into())]);
    bench.set(&Setting { directive: ".stats", subject, sprite: Some(7), operands }).unwrap();
    assert!(!bench.documents()[0].is_modified());
    assert_eq!(bench.game().data().stats(7).unwrap().health, 77);
}

const PLACED: &str = ".remove 0:0 slime\n.place 0:0 slime x=160 y=32\n";

fn slot_of(bench: &mut Workbench, id: u8) -> Slot {
    bench.settle();
    bench.player.view().session.sprites().find(|it| it.id == id).unwrap().slot
}

#[test]
fn the_selection_stays_with_its_sprite_through_edits_and_their_undoing() {
    let mut bench = bench("; mine\n");
    let other = Slot::new(5).unwrap();
    let id = bench.settle()[ID.of(other)];
    bench.carry(Some(SLIME), 77, 33).unwrap();
    bench.player.selected = Some(other);
    bench.edit(1, "; mine", ".remove 0:0 slime");
    assert_eq!(bench.player.selected_sprite(), Some((Slot::new(6).unwrap(), id)));
    bench.undo().unwrap();
    bench.settle();
    assert_eq!(bench.player.selected_sprite(), Some((other, id)));
    bench.player.selected = Some(SLIME);
    bench.redo().unwrap();
    assert_eq!(bench.player.selected, None);
}

#[test]
fn what_went_with_a_sprite_comes_back_with_it_until_the_recording_changes() {
    for plays in [false, true] {
        let mut bench = bench(&format!("{WARDEN}{PLACED}"));
        let slime = slot_of(&mut bench, 4);
        bench.carry(Some(slime), 77, 33).unwrap();
        bench.add_sprite(37, None).unwrap();
        let whole = sprites(&mut bench);
        bench.take_notes();
        for line in [".place", ".sprite"] {
            bench.edit(1, line, &format!("; {line}"));
            assert!(bench.take_notes().len() == 1 && bench.lacks_a_sprite());
        }
        bench.run(plays.into(), Buttons::LEFT);
        bench.player.seek(0);
        for line in [".place", ".sprite"] {
            bench.edit(1, &format!("; {line}"), line);
        }
        assert_eq!(sprites(&mut bench) == whole, !plays);
        assert!(bench.take_notes().is_empty() && !bench.lacks_a_sprite());
    }
}

#[test]
fn a_place_or_health_in_the_set_up_gives_way_to_a_later_one_in_the_script() {
    let mut bench = bench(&format!("{PLACED}.stats slime health=9\n"));
    let slime = slot_of(&mut bench, 4);
    bench.carry(Some(slime), 77, 33).unwrap();
    bench.settle();
    bench.write(HEALTH.of(slime), 50).unwrap();
    let shown = |bench: &mut Workbench| [X, HEALTH].map(|column| bench.settle()[column.of(slime)]);
    bench.edit(1, "x=160", "x=96");
    assert_eq!(shown(&mut bench), [96, 50]);
    assert!(bench.take_notes().concat().contains("now starts at 96, 32"));
    bench.edit(1, "health=9", "health=12");
    bench.edit(1, "x=96", "x=160");
    assert_eq!(shown(&mut bench), [160, 12]);
}

#[test]
fn a_saved_moment_follows_a_renumbered_kind_and_leaves_out_one_that_is_gone() {
    let mut bench = bench(&format!("{WARDEN}.place 0:0 warden x=160 y=32\n"));
    let slot = slot_of(&mut bench, 37);
    bench.run(20, Buttons::NONE);
    bench.open_one("moment.bin", bench.export(Export::Ram));
    bench.player.set_running(false);
    let before = bench.run(20, Buttons::NONE);
    bench.edit(1, ".sprite 37", ".sprite 39");
    let after = bench.settle();
    assert!(!bench.has_errors());
    assert_eq!([after[ID.of(slot)], after[X.of(slot)]], [39, before[X.of(slot)]]);
    bench.set_text(1, "; nothing\n", "an edit").unwrap();
    assert!(bench.take_notes().concat().contains("has no warden"));
    assert!(sprites(&mut bench).iter().all(|it| ![37, 39].contains(&it.0)));
}

#[test]
fn a_sprite_can_be_kept_in_place_of_one_that_the_script_placed() {
    let mut bench = bench(&PLACED.replace("x=160", "x=(10 * 16)"));
    let slime = slot_of(&mut bench, 4);
    bench.remove_sprite(slime).unwrap();
    bench.settle();
    assert_eq!(bench.add_sprite(7, Some((72, 40))).unwrap(), slime);
    bench.settle();
    bench.place_in_script(slime).unwrap();
    let text = bench.documents()[1].text().clone();
    assert!(text.contains("\n; .place 0:0 slime") && text.contains("\n.place 0:0 bat"), "{text}");
    assert!(sprites(&mut bench).iter().all(|it| it.0 != 4) && added(&bench).is_empty());
}

#[test]
fn the_list_of_changes_and_an_exports_advice_name_the_sprite() {
    let mut bench = bench(PLACED);
    let (slime, own) = (slot_of(&mut bench, 4), SLIME);
    bench.run(3, Buttons::NONE);
    bench.carry(Some(slime), 77, 33).unwrap();
    bench.settle();
    let words = bench.describe_edits(&bench.player.recording().edits);
    assert_eq!(words, format!("slime (slot {slime}) is moved to 77, 33"));
    bench.undo().unwrap();
    for slot in [slime, own] {
        bench.settle();
        bench.remove_sprite(slot).unwrap();
    }
    bench.player.seek(0);
    let (left, advice) = (sprites(&mut bench), Export::Rom.omission(&bench).unwrap());
    assert!(advice.contains("To leave slime out, delete its .place at mine.basm:2."), "{advice}");
    let line = advice.split_once("write: ").unwrap().1;
    let followed = &mut crate::bench(&format!(".remove 0:0 slime\n{line}\n"));
    assert_eq!(sprites(followed), left);
}

#[test]
fn earlier_work_whose_opening_is_undone_stays_for_good() {
    let mut tab = Tab::open(&Storage::default());
    tab.bench.edit(0, "mode=2", "mode=4");
    tab.bench.open_starter().unwrap();
    tab.keep().unwrap();
    let key = tab.keeper.earlier(&tab.storage).remove(0).key;
    tab.keeper.open(&mut tab.storage, &mut tab.bench, &key).unwrap();
    tab.keep().unwrap();
    tab.bench.undo().unwrap();
    tab.keep().unwrap();
    tab.bench.edit(0, "mode=2", "mode=3");
    tab.keep().unwrap();
    let details = Vec::from_iter(tab.keeper.earlier(&tab.storage).into_iter().map(|it| it.detail));
    assert!(details.iter().any(|it| it.contains("mode=4")), "{details:?}");
    assert!(details.iter().all(|it| it.starts_with("Set aside")), "{details:?}");
}

#[test]
fn a_script_with_unsaved_edits_stays_open_over_a_first_rom() {
    for is_edited in [false, true] {
        let mut bench = bench("; mine\n");
        bench.edit(1, "mine", if is_edited { "edited" } else { "mine" });
        bench.open_one("game.nes", made_up_rom());
        assert_eq!(bench.documents().len() > 1, is_edited);
    }
}

#[test]
fn a_saved_moments_sprites_keep_their_pictures_when_another_goes() {
    let mut bench = bench(&format!("{WARDEN}.place 0:0 warden x=160 y=32\n"));
    bench.add_sprite(7, None).unwrap();
    bench.run(3, Buttons::NONE);
    bench.open_one("moment.bin", bench.export(Export::Ram));
    bench.open_one("other.basm", ".stats bat damage=1\n");
    assert!(bench.take_notes().concat().contains("has no warden"));
    let (start, data) = (bench.player.run().start(), bench.game().data());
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
        bench.open_one("moment.bin", bench.export(Export::Ram));
        assert_eq!(bench.run(5, Buttons::NONE)[X.of(SLIME)].abs_diff(first), 5);
        bench.edit(1, "blocks=1", "blocks=3");
        assert_eq!(bench.settle()[X.of(SLIME)].abs_diff(first), 15, "{rest}");
    }
}

#[test]
fn a_saved_moments_sprite_takes_the_script_of_the_kind_that_it_is_now_like() {
    let mut bench = bench(&format!("{WARDEN}.place 0:0 warden x=160 y=32\n"));
    let slot = slot_of(&mut bench, 37);
    let health = bench.run(20, Buttons::NONE)[HEALTH.of(slot)];
    bench.open_one("moment.bin", bench.export(Export::Ram));
    bench.edit(1, "like=slime", "like=bat");
    let warden = bench.player.run().start().sprite(slot).unwrap();
    assert_eq!((bench.current_line(&warden), warden.health), (bench.entrypoint(7), health));
}
