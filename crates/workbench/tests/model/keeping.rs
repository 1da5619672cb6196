//! Nothing is lost to a reload, another tab, or a full store.

use crate::*;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

fn has(tab: &Tab, words: &str) -> bool {
    tab.bench.documents()[0].text().contains(words)
}

fn edited(from: &str, to: &str) -> Tab {
    let mut tab = Tab::first();
    tab.bench.edit(0, from, to);
    tab.persist().unwrap();
    tab
}

/// A ROM of its own, which takes about 20 KB to keep.
fn rom(seed: u64) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut rom = made_up_rom();
    rom.extend((0..20_000).map(|_| random.u8(..)));
    rom
}

#[test]
fn undo_redo_breakpoints_and_the_selection_outlast_a_reload() {
    let mut tab = edited("ticks=40", "ticks=41");
    tab.bench.edit(0, "ticks=41", "ticks=42");
    tab.bench.undo().unwrap();
    tab.bench.player.breakpoints.events.insert("hero_hit".into());
    tab.bench.settle();
    tab.bench.player.select(Some(SLIME));
    tab.reload();
    assert_eq!(tab.bench.player.selected_slot(), Some(SLIME));
    assert!(has(&tab, "ticks=41") && tab.bench.player.breakpoints.events.len() == 1);
    tab.bench.redo().unwrap();
    assert!(has(&tab, "ticks=42"));
    (0..2).for_each(|_| _ = tab.bench.undo().unwrap());
    assert!(!tab.bench.documents()[0].is_modified() && tab.bench.undo_name().is_none());
}

#[test]
fn a_breakpoint_comes_back_with_its_line() {
    let losses: [fn(&mut Tab); 3] = [
        |tab| tab.bench.open_one("other.nes", rom(2)),
        |tab| tab.bench.open_one("game.nes", rom(1)),
        |tab| tab.bench.edit(0, "Behavior_Wait 9\n", ""),
    ];
    for lose in losses {
        let mut tab = Tab::first();
        tab.bench.open_one("game.nes", rom(1));
        tab.bench.edit(0, "[bscript]\n", "[bscript]\nBehavior_Wait 9\n");
        let at = tab.bench.documents()[0].text().lines().position(|it| it == "Behavior_Wait 9");
        let line = at.unwrap() + 1;
        tab.bench.toggle_breakpoint(Place { document: 0, line });
        lose(&mut tab);
        tab.reload();
        tab.bench.undo().unwrap();
        assert_eq!(Vec::from_iter(&tab.bench.documents()[0].breakpoints), [&line]);
    }
}

#[test]
fn undo_takes_back_no_saving() {
    let mut tab = edited("ticks=40", "ticks=41");
    tab.bench.mark_saved(0, Some("mine.basm".into()));
    tab.reload();
    tab.bench.undo().unwrap();
    let script = &tab.bench.documents()[0];
    assert_eq!((script.title(), script.is_modified()), ("mine.basm", true));
}

#[test]
fn an_idle_tab_never_displaces_the_edit_of_another() {
    for mut idle in [Tab::first(), edited("ticks=150", "ticks=151")] {
        let mut busy = Tab::open(&idle.storage);
        busy.bench.edit(0, "ticks=40", "ticks=41");
        busy.persist().unwrap();
        idle.bench.play(50, Buttons::NONE, &mut Budget::unlimited());
        idle.reload();
        assert!(has(&Tab::open(&idle.storage), "ticks=41"));
        assert_ne!(has(&idle, "ticks=41"), has(&idle, "ticks=151"));
    }
}

#[test]
fn two_tabs_that_both_edit_keep_their_own_and_reach_the_others() {
    let mut one = edited("ticks=150", "ticks=151");
    let mut other = Tab::load(one.storage.clone());
    for (tab, ticks) in [(&mut other, "ticks=42"), (&mut one, "ticks=41")] {
        tab.bench.edit(0, "ticks=40", ticks);
        tab.persist().unwrap();
    }
    let key = one.earlier_with("ticks=42").unwrap();
    one.reload();
    other.reload();
    assert!(has(&one, "ticks=41") && has(&other, "ticks=42"));
    one.bench.open_earlier(&key).unwrap();
    one.reload();
    assert!(has(&one, "ticks=42") && one.earlier_with("ticks=41").is_some());
}

#[test]
fn whatever_is_undone_or_dropped_is_earlier_work_however_small() {
    let mut tab = edited("ticks=40", "ticks=40;!");
    tab.bench.undo().unwrap();
    tab.bench.run(2, Buttons::RIGHT);
    tab.bench.player.seek(1);
    tab.bench.run(2, Buttons::LEFT);
    tab.bench.pick_screen(ScreenId { area: 0, number: 1 }).unwrap();
    tab.reload();
    for words in ["ticks=40;!", "right 2", "left 2"] {
        assert!(tab.earlier_with(words).is_some(), "{words}");
    }
    assert_eq!((tab.earlier().len(), tab.bench.earlier(&tab.storage, true, 99).len()), (3, 4));
}

#[test]
fn the_latest_work_is_on_top_after_an_undo_through_older_work_and_names_its_saved_script() {
    let mut tab = edited("ticks=40", "ticks=41");
    tab.bench.mark_saved(0, Some("saved.basm".into()));
    (1..4).for_each(|number| tab.bench.pick_screen(ScreenId { area: 0, number }).unwrap());
    (0..3).for_each(|_| _ = tab.bench.undo().unwrap());
    let top = &tab.bench.earlier(&tab.storage, true, 9)[0];
    assert!(top.title.ends_with("0:3") && top.detail.ends_with("It has saved.basm."));
}

#[test]
fn work_that_is_alike_is_one_row_and_rows_say_how_they_differ() {
    let mut tab = edited("ticks=40", "ticks=41");
    for _ in 0..11 {
        tab.bench.open_one("mine.basm", WALKER);
        tab.bench.undo().unwrap();
    }
    assert_eq!(tab.earlier().len(), 1);
    for mode in ["mode=3", "mode=4"] {
        tab.bench.edit(0, "mode=2", mode);
        tab.bench.undo().unwrap();
    }
    let rows = tab.earlier();
    for (row, words) in rows.iter().zip(["mode=4", "mode=3", "After opening mine.basm"]) {
        assert!(row.detail.contains(words), "{}", row.detail);
    }
    tab.bench.forget_earlier(&mut tab.storage).unwrap();
    tab.reload();
    assert!(tab.earlier().is_empty() && has(&tab, "ticks=41"));
}

#[test]
fn the_budget_drops_the_oldest_steps_before_work_that_was_replaced() {
    let mut tab = edited("ticks=40", "ticks=41");
    tab.storage.budget = Some(100_000);
    tab.bench.open_starter().unwrap();
    for round in 0..60 {
        tab.bench.edit(0, "\n", &format!(" {round}\n"));
        tab.persist().unwrap();
        assert!(tab.storage.size() < 100_000);
    }
    tab.reload();
    assert!((5..60).contains(&tab.bench.undo_steps()) && tab.earlier_with("ticks=41").is_some());
    while tab.bench.undo().unwrap().is_some() {}
}

#[test]
fn roms_that_were_only_looked_at_make_room() {
    let mut tab = Tab::first();
    (tab.storage.budget, tab.storage.quota) = (Some(150_000), Some(150_000));
    for seed in 0..13 {
        tab.bench.open_one("game.nes", rom(seed));
        tab.persist().unwrap();
    }
    tab.bench.edit(0, "ticks=77", "ticks=78");
    tab.reload();
    assert!(has(&tab, "ticks=78") && tab.bench.game().rom().unwrap().file() == rom(12));
}

#[test]
fn a_full_store_keeps_the_scripts_and_takes_the_rom_once_there_is_room() {
    for makes_room in [false, true] {
        let mut tab = Tab::first();
        tab.bench.open_one("old.nes", rom(1));
        tab.persist().unwrap();
        tab.storage.quota = Some(tab.storage.size() + 15_000);
        tab.bench.open_one("big.nes", rom(2));
        tab.bench.edit(0, "ticks=77", "ticks=78");
        assert_eq!(tab.persist().unwrap_err().to_string(), "cannot keep big.nes");
        if makes_room {
            tab.bench.forget_earlier(&mut tab.storage).unwrap();
        }
        tab.reload();
        tab.reload();
        assert_eq!(tab.bench.told().contains("it needs big.nes"), !makes_room);
        if !makes_room {
            let script = file("mine.basm", ".stats 4 health=9");
            tab.bench
                .open(&[script, file("renamed.nes", rom(2)), file("a.png", b"\x89PNG")])
                .unwrap();
            assert_eq!(tab.bench.files().len(), 4);
        }
        assert!(has(&tab, "ticks=78"));
    }
}

#[test]
fn work_of_a_later_version_is_left_alone_and_can_be_saved() {
    let (mut storage, later) = (Storage::default(), r#"{"version":4,"content":"from the future"}"#);
    storage.set("step-1.json", later);
    storage.budget = Some(0);
    let mut tab = Tab::open(&storage);
    assert!(tab.bench.take_notes()[0].contains("it is of version 4"));
    tab.bench.edit(0, "ticks=40", "ticks=41");
    tab.reload();
    assert!(has(&tab, "ticks=41") && tab.earlier_with(later).is_some());
}

#[test]
fn work_opens_whatever_is_wrong_with_its_recording_and_stays_as_it_was() {
    for damage in ["frames = 9:99", "screen = '9:99' # "] {
        let mut tab = edited("ticks=40", "ticks=41");
        for key in tab.storage.keys().iter().filter(|key| key.starts_with("step")) {
            let text = String::from_utf8(tab.storage.get(key).unwrap().to_vec()).unwrap();
            tab.storage.set(key, text.replace("frames = ", damage));
        }
        let mut tab = Tab::open(&tab.storage);
        assert!(has(&tab, "ticks=41") && tab.bench.told().contains("recording"));
        assert!(tab.earlier_with("9:99").is_some());
    }
}

#[test]
fn the_roms_of_both_releases_move_to_the_journal() {
    let released: Value =
        serde_json::from_str(include_str!("../released/storage-a71a0aa.json")).unwrap();
    let aside = released["faxsprite-workbench.work"].as_str().unwrap();
    for version in [1, 2] {
        let (mut storage, rom) = (Storage::default(), BASE64_STANDARD.encode(made_up_rom()));
        let mut work = serde_json::from_str::<Value>(aside).unwrap()["content"].take();
        work["rom"] = json!("hack.nes");
        work["scene"] = json!("version = 1\ngame = \"rom\"\nframes = 2");
        work["documents"][0]["saved"] = json!(".stats 4 health=9");
        work["documents"][0]["text"] = json!(".stats 4 health=");
        if version == 1 {
            storage.set("binaries.json", json!({"version": 1, "content": {"hack.nes": rom}}));
        } else {
            work["files"] = json!({"hack.nes": "0123"});
            work["documents"][0]["fallbacks"] =
                json!([null, {"text": ".stats 4 health=9", "includes": {}}]);
            storage.set("file-0123.json", json!({"version": 1, "content": rom}));
        }
        storage.set("work.json", json!({"version": version, "content": work}));
        storage.set("work-set-aside.json", aside);
        let mut tab = Tab::open(&storage);
        (0..2).for_each(|_| tab.reload());
        assert!(
            storage.keys().iter().all(|key| key.starts_with("step") || key.starts_with("blob"))
        );
        let health = tab.bench.game().data().stats(4).unwrap().health;
        assert_eq!((tab.bench.title().as_str(), health), ("hack.nes", 9));
        let key = tab.earlier().remove(0).key;
        tab.bench.open_earlier(&key).unwrap();
        assert!(has(&tab, "mode=4 ") && tab.bench.documents()[0].breakpoints.contains(&21));
    }
}
