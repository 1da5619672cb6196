//! The recording follows the game through edits, and never keeps work from opening.

use crate::samples::{SLIME, made_up_rom};
use crate::storage::{Storage, Tab};
use crate::{Bench, bench, file};
use faxsprite_engine::{Buttons, Slot};
use faxsprite_workbench::model::{Keeper, Role, Setting, Store, Workbench};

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
        [("warden@", "nobody@"), ("warden@", "warden"), ("doors = true", "screen = '9:99'")];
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
    assert!(bench.describe_edit(&bench.player.recording().edits[0]).starts_with("slime at"));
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
