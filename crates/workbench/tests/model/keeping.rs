//! Nothing is lost to a reload, another tab, or a full store.

use crate::samples::{WALKER, made_up_rom};
use crate::storage::{Storage, Tab};
use crate::{Bench, file};
use base64::prelude::{BASE64_STANDARD, Engine};
use faxsprite_engine::Buttons;
use faxsprite_play::ScreenId;
use faxsprite_workbench::model::{Budget, Export, Store};
use serde_json::{Value, json};

fn has(tab: &Tab, words: &str) -> bool {
    tab.bench.documents()[0].text().contains(words)
}

#[test]
fn an_idle_tab_never_displaces_the_edit_of_another() {
    for has_edited_before in [false, true] {
        let mut idle = Tab::open(&Storage::default());
        if has_edited_before {
            idle.bench.edit(0, "ticks=150", "ticks=151");
        }
        idle.keep().unwrap();
        let mut busy = Tab::open(&idle.storage);
        busy.bench.edit(0, "ticks=40", "ticks=41");
        busy.keep().unwrap();
        for _ in 0..3 {
            idle.bench.play(50, Buttons::NONE, &mut Budget::unlimited());
            idle.keep().unwrap();
        }
        idle.reload();
        assert!(has(&Tab::open(&idle.storage), "ticks=41"));
        assert_eq!(has(&idle, "ticks=41"), !has_edited_before);
    }
}

#[test]
fn a_tab_gets_its_own_work_back_after_another_has_gone_on_from_it() {
    for is_duplicate in [false, true] {
        let mut one = Tab::open(&Storage::default());
        one.bench.edit(0, "ticks=150", "ticks=151");
        one.keep().unwrap();
        let mut other =
            if is_duplicate { Tab::load(one.storage.clone()) } else { Tab::open(&one.storage) };
        other.bench.edit(0, "ticks=40", "ticks=41");
        other.keep().unwrap();
        // A tab in the background has had no turn in which to notice.
        for _ in 0..2 {
            one = Tab::load(one.storage.clone());
            assert!(has(&one, "ticks=151") && !has(&one, "ticks=41"));
            assert_eq!(one.keeper.earlier(&one.storage).len(), 1);
        }
        other.reload();
        assert!(has(&other, "ticks=41"));
    }
}

#[test]
fn two_tabs_that_both_edit_keep_their_own_and_reach_the_others() {
    let mut one = Tab::open(&Storage::default());
    one.bench.edit(0, "ticks=150", "ticks=151");
    one.keep().unwrap();
    let mut other = Tab::open(&one.storage);
    for (tab, ticks) in [(&mut other, "ticks=42"), (&mut one, "ticks=41")] {
        tab.bench.edit(0, "ticks=40", ticks);
        tab.keep().unwrap();
    }
    one.reload();
    other.reload();
    assert!(has(&one, "ticks=41") && has(&other, "ticks=42"));
    let key = one.earlier_with("ticks=42").unwrap();
    one.keeper.open(&mut one.storage, &mut one.bench, &key).unwrap();
    one.reload();
    assert!(has(&one, "ticks=42") && one.earlier_with("ticks=41").is_some());
}

#[test]
fn two_tabs_keep_different_roms() {
    let (storage, mut roms) = (Storage::default(), [made_up_rom(), made_up_rom()]);
    roms[1].extend(b"a signature");
    let mut tabs = roms.each_ref().map(|rom| {
        let mut tab = Tab::open(&storage);
        tab.bench.open_one("game.nes", rom);
        tab.keep().unwrap();
        tab
    });
    for (tab, rom) in tabs.iter_mut().zip(roms) {
        tab.reload();
        assert!(tab.bench.game().rom().unwrap().file() == rom);
    }
}

#[test]
fn work_whose_rom_did_not_fit_goes_on_once_that_is_opened_again() {
    let mut tab = Tab::open(&Storage::with_quota(100_000));
    tab.bench.open_one("big.nes", made_up_rom());
    tab.bench.edit(0, "ticks=77", "ticks=78");
    assert!(tab.keep().unwrap_err().to_string().contains("no room to keep big.nes"));
    for _ in 0..2 {
        tab.reload();
        assert!(tab.bench.take_notes()[0].contains("it needs big.nes"));
    }
    assert!(tab.keeper.resume(
        &mut tab.storage,
        &mut tab.bench,
        &[file("renamed.nes", made_up_rom())]
    ));
    assert!(has(&tab, "ticks=78"));
}

#[test]
fn old_recordings_make_room_and_unsaved_edits_never_do() {
    let mut tab = Tab::open(&Storage::with_quota(150_000));
    tab.bench.edit(0, "ticks=40", "ticks=41");
    tab.bench.open_starter().unwrap();
    for round in 1..20 {
        tab.bench.run(round, Buttons::RIGHT);
        tab.bench.pick_screen(ScreenId { area: 0, number: 1 }).unwrap();
        tab.keep().unwrap();
    }
    assert!(tab.earlier_with("ticks=41").is_some() && tab.earlier_with("right 19").is_some());
    assert!(tab.earlier_with("right 2\"").is_none());
}

#[test]
fn work_of_a_later_version_is_left_alone_and_can_be_saved() {
    let (mut storage, later) = (Storage::default(), r#"{"version":3,"content":"from the future"}"#);
    storage.set("work-1", later).unwrap();
    let mut tab = Tab::open(&storage);
    assert!(tab.bench.take_notes()[0].contains("it is of version 3"));
    tab.bench.edit(0, "ticks=40", "ticks=41");
    tab.reload();
    assert!(has(&tab, "ticks=41"));
    assert_eq!(tab.earlier_with(later).as_deref(), Some("work-1"));
}

#[test]
fn the_first_releases_rom_and_set_aside_work_open_too() {
    let released: Value =
        serde_json::from_str(include_str!("../released/storage-0.1.0.json")).unwrap();
    let aside = released["faxsprite-workbench.work"].as_str().unwrap();
    let mut work: Value = serde_json::from_str(aside).unwrap();
    work["content"]["rom"] = json!("hack.nes");
    work["content"]["scene"] = json!("version = 1\ngame = \"rom\"\nframes = 2");
    work["content"]["documents"][0]["saved"] = json!(".stats 4 health=9");
    work["content"]["documents"][0]["text"] = json!(".stats 4 health=");
    let binaries =
        json!({"version": 1, "content": {"hack.nes": BASE64_STANDARD.encode(made_up_rom())}});
    let mut storage = Storage::default();
    for (key, text) in [
        ("work", work.to_string()),
        ("binaries", binaries.to_string()),
        ("work-set-aside", aside.into()),
    ] {
        storage.set(key, &text).unwrap();
    }
    let mut tab = Tab::open(&storage);
    tab.bench.run(1, Buttons::RIGHT);
    tab.reload();
    assert_eq!(
        (tab.bench.title().as_str(), tab.bench.game().data().stats(4).unwrap().health),
        ("hack.nes", 9)
    );
    tab.keeper.open(&mut tab.storage, &mut tab.bench, "work-set-aside").unwrap();
    assert!(has(&tab, "mode=4 ") && tab.bench.documents()[0].breakpoints.contains(&21));
}

fn details(tab: &Tab) -> Vec<String> {
    tab.keeper.earlier(&tab.storage).into_iter().map(|it| it.detail).collect()
}

#[test]
fn undone_text_outlasts_whatever_ends_the_redo() {
    let endings: [fn(&mut Tab); 7] = [
        |tab| _ = tab.bench.run(2, Buttons::LEFT),
        |tab| tab.bench.carry(None, 40, 40).unwrap(),
        |tab| tab.bench.pick_screen(ScreenId { area: 0, number: 1 }).unwrap(),
        |tab| tab.bench.edit(0, "ticks=150", "ticks=151"),
        |tab| tab.bench.open_one("mine.basm", WALKER),
        Tab::reload,
        |tab| *tab = tab.keep().map(|()| Tab::open(&tab.storage)).unwrap(),
    ];
    for (end, keeps_often) in endings.into_iter().flat_map(|end| [(end, false), (end, true)]) {
        let mut tab = Tab::open(&Storage::default());
        tab.bench.edit(0, "ticks=40", "ticks=40 ; KEEPME");
        _ = keeps_often.then(|| tab.keep());
        tab.bench.undo().unwrap();
        _ = keeps_often.then(|| tab.keep());
        end(&mut tab);
        tab.reload();
        let undone = details(&tab).into_iter().filter(|it| it.starts_with("Undone"));
        assert_eq!((undone.count(), has(&tab, "KEEPME")), (1, false));
        let key = tab.earlier_with("KEEPME").unwrap();
        tab.keeper.open(&mut tab.storage, &mut tab.bench, &key).unwrap();
        tab.reload();
        assert!(has(&Tab::open(&tab.storage), "KEEPME"));
    }
}

#[test]
fn slips_and_redone_text_leave_nothing_and_undone_lines_push_out_only_each_other() {
    let mut tab = Tab::open(&Storage::default());
    let undo = |tab: &mut Tab, text: &str| {
        tab.bench.edit(0, "ticks=40", &format!("ticks=40{text}"));
        tab.bench.undo().unwrap();
        tab.keep().unwrap();
    };
    for slip in ["x", "xy", " ; redone"] {
        undo(&mut tab, slip);
    }
    tab.bench.redo().unwrap();
    tab.keep().unwrap();
    assert_eq!(details(&tab), [""; 0]);
    tab.bench.run(7, Buttons::RIGHT);
    tab.bench.clear_recording();
    undo(&mut tab, " ; two\n; lines");
    (0..20).for_each(|round| undo(&mut tab, &format!(" ; try {round}")));
    assert!(tab.earlier_with("right 7").is_some() && tab.earlier_with("; lines").is_some());
    assert!(details(&tab).len() < 18);
}

#[test]
fn earlier_work_quotes_the_latest_edit_names_its_source_and_has_no_two_rows_alike() {
    let mut tab = Tab::open(&Storage::default());
    for first in ["one", "two"] {
        let text = format!("{}; {first}\n", tab.bench.documents()[0].text());
        tab.bench.set_text(0, &text, "an edit").unwrap();
        tab.bench.edit(0, "ticks=40", "ticks=41");
        tab.bench.open_starter().unwrap();
        tab.keep().unwrap();
    }
    let [newer, older] = &details(&tab)[..] else { panic!("{:?}", details(&tab)) };
    assert!(newer.starts_with("Set aside") && newer.contains("ticks=41"), "{newer}");
    assert!(older.ends_with(": ; one"), "{older}");
    let mut other = Tab::open(&tab.storage);
    other.bench.edit(0, "ticks=40", "ticks=42");
    other.keep().unwrap();
    tab.keep().unwrap();
    assert!(details(&tab).iter().any(|it| it.contains("another window") && it.contains("=42")));
}

#[test]
fn a_patch_that_displaces_saved_edits_says_so() {
    let (mut bench, rom) = (crate::starter(), faxsprite_rom::Rom::parse(made_up_rom()).unwrap());
    bench.open_one("game.nes", rom.file());
    bench.edit(0, "ticks=77", "ticks=79");
    let patch = bench.export(Export::Patch(faxsprite_rom::patch::Format::Ips));
    bench.edit(0, "ticks=79", "ticks=78");
    bench.mark_saved(0, None);
    bench.open_one("other.ips", patch);
    assert!(bench.take_notes().concat().contains("Its edits no longer run"));
}

#[test]
fn earlier_work_quotes_the_line_that_was_edited() {
    let wait = "    Behavior_Wait ticks=5\n";
    for (new, quote) in [
        (format!("    Behavior_Wait ticks=9\n{wait}"), "(line 5: Behavior_Wait ticks=9)"),
        (wait.replace('5', "6"), "(line 5: Behavior_Wait ticks=6)"),
        (String::new(), "(line 5 removed: Behavior_Wait ticks=5)"),
        (format!("\n{wait}"), "(blank lines at line 5)"),
    ] {
        let mut tab = Tab::open(&Storage::default());
        tab.bench.open_one("mine.basm", WALKER);
        tab.bench.edit(1, wait, &new);
        tab.bench.open_starter().unwrap();
        tab.keep().unwrap();
        let details =
            Vec::from_iter(tab.keeper.earlier(&tab.storage).into_iter().map(|it| it.detail));
        assert!(details.iter().any(|detail| detail.contains(quote)), "{details:?}");
    }
}

#[test]
fn earlier_work_names_edits_that_are_saved() {
    let mut tab = Tab::open(&Storage::default());
    tab.bench.open_one("game.nes", made_up_rom());
    tab.bench.edit(0, "ticks=77", "ticks=78");
    tab.bench.mark_saved(0, None);
    tab.bench.run(700, Buttons::LEFT);
    tab.bench.take_notes();
    tab.bench.open_one("play.toml", crate::starter().export(Export::Scene));
    let notes = tab.bench.take_notes().concat();
    assert!(notes.contains("closed with its game") && notes.contains("not of game.nes"), "{notes}");
    tab.keep().unwrap();
    let details = details(&tab);
    assert!(
        details.iter().any(|it| it.contains("ticks=78") && !it.contains("unsaved")),
        "{details:?}"
    );
}

#[test]
fn unsaved_lines_that_are_typed_over_outlast_a_reload() {
    let edited = WALKER.replace("ticks=5", "ticks=6 ; precious");
    let fewer = Vec::from_iter(WALKER.lines().take(3)).join("\n");
    let commented = edited.replace("    ", "; ");
    for (new, is_kept) in [("x", true), ("", true), (&fewer, true), (&commented, false)] {
        let mut tab = Tab::open(&Storage::default());
        tab.bench.open_one("mine.basm", WALKER);
        tab.bench.type_text(1, &edited).unwrap();
        tab.bench.type_text(1, new).unwrap();
        tab.reload();
        assert_eq!(**tab.bench.documents()[1].text(), *new);
        let earlier = tab.keeper.earlier(&tab.storage);
        assert_eq!(earlier.len(), usize::from(is_kept), "{new}");
        for kept in earlier {
            tab.keeper.open(&mut tab.storage, &mut tab.bench, &kept.key).unwrap();
            assert_eq!(**tab.bench.documents()[1].text(), edited);
        }
    }
}
