//! Each file has a role that can be seen and changed.

use crate::*;

fn roles(bench: &Workbench) -> Vec<String> {
    bench.files().iter().map(|it| format!("{}: {}", it.title(), it.role)).collect()
}

#[test]
fn a_script_is_laid_over_until_the_user_says_otherwise() {
    let mut bench = bench(WALKER);
    bench.open_one("strong.basm", ".stats slime health=99");
    assert_eq!(
        roles(&bench)[1..],
        ["strong.basm: laid over the scripts above", "mine.basm: not used"]
    );
    bench.give("mine.basm", Role::LaidOver);
    assert_eq!(bench.export_sources(), "Starter pack + strong.basm + mine.basm");
    bench.give("mine.basm", Role::OwnScripts);
    bench.give("strong.basm", Role::Unused);
    assert_eq!(bench.export_sources(), "Starter pack + your edits in mine.basm");
    bench.undo().unwrap();
    assert_eq!(bench.game().data().stats(4).unwrap().health, 99);
}

#[test]
fn a_saved_first_tab_opens_as_the_first_tab_and_so_does_a_scenes_of_another_rom() {
    let mut bench = on_rom(&made_up_rom());
    let edited = format!("{}.stats 4 health=99\n", bench.documents()[0].text());
    bench.open_one("scripts.basm", edited);
    assert_eq!(roles(&bench)[1..], ["scripts.basm: the game's own scripts, changed"]);
    assert!(bench.told().contains("takes the place of the game's scripts"));
    let scene = bench.export(Export::Scene);
    bench.open(&[file("renamed.nes", made_up_rom()), file("play.toml", scene)]).unwrap();
    assert_eq!(roles(&bench)[1], "scripts.basm: the game's own scripts, changed");
    assert_eq!((bench.documents().len(), bench.game().data().stats(4).unwrap().health), (1, 99));
}

#[test]
fn a_control_changes_the_line_that_is_there_in_a_lower_script() {
    let mut bench = Workbench::starter();
    bench.open(&[file("low.basm", ".stats slime health=9\n"), file("top.basm", WALKER)]).unwrap();
    bench.set(&setting(".stats", "slime", Some(4), "health=55")).unwrap();
    let texts = [1, 2].map(|at| &**bench.documents()[at].text());
    assert_eq!(texts, [".stats slime health=55\n", WALKER]);
}

#[test]
fn a_patch_takes_only_the_place_of_one_of_its_name_and_can_be_turned_off() {
    let mut bench = on_rom(&made_up_rom());
    for (name, ticks) in [("hard.ips", 54), ("hard.ips", 55), ("hard v2.ips", 56)] {
        bench.open_one(name, patch(Format::Ips, ticks));
    }
    assert_eq!(bench.title(), "hack.nes + hard.ips + hard v2.ips");
    assert!(bench.told().contains("overwrites 1 of the bytes that hard.ips"));
    let refusal = bench.open(&[file("new.bps", patch(Format::Bps, 57))]).unwrap_err();
    assert!(refusal.to_string().contains("cannot follow hard.ips"), "{refusal}");
    bench.give("hard v2.ips", Role::Unused);
    assert!(bench.documents()[0].text().contains("ticks=55"));
    bench.give("hard v2.ips", Role::Applied);
    assert_eq!(bench.game().data().tables.at(TICKS), 56);
}

#[test]
fn a_patch_changes_only_the_quoted_stats_of_an_edited_first_tab() {
    let mut bench = on_rom(&made_up_rom());
    bench.open_one("strong.basm", ".stats 4 health=98");
    let mut other = on_rom(&bench.export(Export::Rom));
    let mut bench = on_rom(other.game().rom().unwrap().file());
    other.open_one("strong.basm", ".stats 4 health=99");
    bench.edit(0, "ticks=77", "ticks=1");
    bench.open_one("strong.ips", other.export(Export::Patch(Format::Ips)));
    let text = bench.documents()[0].text().clone();
    assert!(text.contains("health=99") && bench.game().data().stats(4).unwrap().health == 99);
    assert!(!bench.told().contains("scripts.basm"));
    bench.open_one("slow.ips", patch(Format::Ips, 56));
    assert!(bench.told().contains("stays as it is") && *bench.documents()[0].text() == text);
    assert_eq!(bench.game().data().tables.at(TICKS), 1);
}

#[test]
fn trying_ones_own_patch_neither_doubles_nor_drops_an_edit() {
    for (line, saves) in [("5", false), ("ticks=5", false), ("ticks=5", true)] {
        let mut bench = on_rom(&made_up_rom());
        bench.edit(0, "ticks=77", &format!("ticks=77\n    Behavior_Wait {line}"));
        let text = bench.documents()[0].text().clone();
        saves.then(|| bench.mark_saved(0, None));
        bench.open_one("mine.ips", bench.export(Export::Patch(Format::Ips)));
        assert_eq!(*bench.documents()[0].text(), text);
        bench.give("mine.ips", Role::Unused);
        assert_eq!(*bench.documents()[0].text(), text);
    }
}

#[test]
fn what_is_not_used_says_so() {
    let mut bench = Workbench::starter();
    let notes = file("README.txt", "My hack\n\nApply the patch to your ROM.\nEnd of story.\n");
    let files = [notes, file("warden (1).png", b"\x89PNG"), file("mine.txt", WALKER)];
    bench.open(&files).unwrap();
    assert_eq!(files.each_ref().map(|it| bench.uses(it)), [false, false, true]);
    assert_eq!(bench.told().matches("is not used").count(), 2);
    let refusal = bench.open(&[file("photo.png", b"\xFF\xD8\xFF")]).unwrap_err();
    assert!(refusal.to_string().contains("is no PNG"));
    assert!(bench.open(&[file("LICENSE", [b'a'; 2048])]).is_err());
}

#[test]
fn the_file_that_was_opened_last_or_chosen_is_the_one_that_a_script_gets() {
    let with = |scale| {
        let (mut bench, script) = (Workbench::starter(), ".art slime \"art/warden.png\"\n");
        bench.open(&[file("mine.basm", script), sheet("warden.png", scale)]).unwrap();
        assert!(!bench.has_errors(), "{}", bench.problems()[0].diagnostic.message);
        bench
    };
    let mut bench = with(1);
    bench.edit(1, "warden.png", "typo.png");
    assert!(roles(&bench).contains(&"warden.png: used as warden.png".into()));
    bench.undo().unwrap();
    bench.open_one("play.toml", bench.export(Export::Scene));
    bench.open(&[sheet("warden.png", 2)]).unwrap();
    assert!(bench.game().data() == with(2).game().data());
    bench.open(&[sheet("warden (1).png", 3)]).unwrap();
    bench.give("warden (1).png", Role::UsedAs("art/warden.png".into()));
    assert!(roles(&bench).contains(&"warden.png: not used".into()));
    assert!(bench.replay_alone(None).game().data() == with(3).game().data());
    let mut tab = Tab { bench, ..Tab::first() };
    tab.bench.open_starter().unwrap();
    let key = tab.earlier().remove(0).key;
    let files = tab.bench.files_of_step(&key).unwrap();
    tab.bench.open(&files).unwrap();
    assert!(tab.bench.game().data() == with(3).game().data());
}

#[test]
fn a_sheets_tags_are_used_once_they_are_opened() {
    let mut bench = bench(".art slime \"slime.png\"\n.animation slime idle poses=0 ticks=9\n");
    bench.open(&[file("slime.png", b"\x89PNG"), file("slime.json", "{}")]).unwrap();
    assert!(roles(&bench).contains(&"slime.json: used as slime.json".into()));
}

#[test]
fn hazards_are_named_in_an_export_and_forbidden_again_with_another_rom() {
    let mut bench = on_rom(&made_up_rom());
    bench.allow_hazards(true);
    bench.open_one("hang.basm", ".entrypoint 4\n@hang:\nJump @hang\n");
    assert!(bench.export_sources().contains("hang.basm (with hazards"));
    bench.open_one("play.toml", bench.export(Export::Scene));
    bench.open_one("other.nes", made_up_rom());
    assert!(Export::Rom.obstacle(&bench).is_some());
}
