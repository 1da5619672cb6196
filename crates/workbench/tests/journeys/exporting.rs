use crate::*;
use faxsprite_formats::{Scene, TraceFormat, TraceWriter};
use faxsprite_play::{NoFiles, Report};
use faxsprite_rom::Rom;

/// Buttons, an edited script, a change of gear, an added sprite and a dragged block.
fn play_a_little() -> User {
    let mut user = User::with_script(WALKER);
    user.hold(Key::ArrowRight, 6);
    user.edit("blocks=1", "blocks=2");
    user.click("Glove");
    user.click("Add a sprite…");
    user.click("Pick bat");
    user.step_frames(6);
    user.hold(Key::X, 3);
    user.drag(user.on_picture(8, 184), user.on_picture(24, 24));
    user.step_frames(3);
    user
}

#[test]
fn the_exported_scene_replays_to_the_same_ram_and_trace() {
    let mut user = play_a_little();
    let scene = Scene::parse("play.toml", &user.export("Scene…", "play.toml")).unwrap();
    let mut session = scene.open(None, &mut NoFiles, &mut Report::default()).unwrap();
    let mut trace = TraceWriter::new(TraceFormat::JsonLines, Vec::new()).unwrap();
    for _ in 0..scene.recording.length() {
        scene.recording.advance(&mut session).unwrap();
        trace.write(&session).unwrap();
    }
    assert_eq!((session.frame(), session.ram()), (12, &user.ram()));

    // The scene names its script without the folder.
    let exported = String::from_utf8(user.export("Trace as JSON", "play.jsonl")).unwrap();
    let whole_path = serde_json::to_string(&user.path("mine.basm")).unwrap();
    let exported = exported.replace(whole_path.trim_matches('"'), "mine.basm");
    assert_eq!(exported, String::from_utf8(trace.into_inner()).unwrap());
}

#[test]
fn an_exported_scene_opens_again_with_the_edited_starter_scripts() {
    let mut user = User::paused();
    user.edit("ticks=40", "ticks=2");
    user.step_frames(20);
    let (scene, script, end) = (user.export("Scene…", "play.toml"), user.script(), user.ram());

    let mut other = User::with("play.toml", scene);
    other.pause();
    other.step_frames(20 - other.frame());
    assert_eq!((other.script(), other.ram()), (script, end));
}

#[test]
fn a_gif_is_made_with_the_overlays_that_are_on() {
    let mut user = User::paused();
    user.step_frames(4);
    let plain = user.export("GIF…", "plain.gif");
    assert_eq!(&plain[..10], b"GIF89a\x00\x02\xE0\x01", "512 by 480");
    user.click("Overlays");
    user.click("Hitboxes");
    assert_ne!(user.export("GIF…", "boxes.gif"), plain);
}

#[test]
fn a_rom_and_its_patches_hold_the_edit_and_spare_the_original() {
    let (mut user, original) = (User::with("hack.nes", made_up_rom()), made_up_rom());
    user.edit("ticks=77", "ticks=78");

    let built = user.export("ROM…", "built.nes");
    let changes = Vec::from_iter(original.iter().zip(&built).filter(|(old, new)| old != new));
    assert_eq!(changes, [(&77, &78)]);
    for (item, name) in [("IPS patch…", "edit.ips"), ("BPS patch…", "edit.bps")] {
        let patched = Rom::parse(&original[..]).unwrap().patched(&user.export(item, name)).unwrap();
        assert!(patched.file() == built);
    }
    assert!(user.export("ROM…", "hack.nes") == original);
    user.expect("is also an input");
}

#[test]
fn an_export_that_cannot_be_written_says_why() {
    let mut user = User::paused();
    user.choose(&["no such folder/ram.bin"]);
    user.menu("Export", "RAM dump…");
    user.expect("cannot write");
}

#[test]
fn no_export_replaces_any_open_file() {
    let mut user = User::paused();
    user.write("hack.nes", made_up_rom());
    user.write("slow.ips", patch(Format::Ips, 55));
    user.write("pace.basm", "define PACE 9\n");
    user.write("mine.basm", ".include \"pace.basm\"\n.stats 4 health=PACE\n");
    let scene = "version = 1\ngame = \"rom\"\nframes = 0\npatches = [\"slow.ips\"]\nram = \"ram.bin\"\n\
                 scripts = [{ file = \"mine.basm\", partial = true }]";
    user.write("fight.toml", scene);
    user.write("ram.bin", user.ram().0);
    user.drop_files(&["hack.nes", "fight.toml"]);
    assert_eq!(user.bench().inputs().len(), 6);
    for name in ["hack.nes", "slow.ips", "pace.basm", "mine.basm", "fight.toml", "ram.bin"] {
        let before = user.read(name);
        assert!(user.export("Scene…", name) == before, "{name} was replaced");
        user.expect(&format!("{name} is also an input"));
    }
}

#[test]
fn escape_cancels_an_export() {
    // The longest export there is: a fast machine has made a GIF before the key comes.
    let mut user = User::in_arena("frames = 36000");
    user.scrub(1.0);
    user.choose(&["long.jsonl"]);
    user.menu("Export", "Trace as JSON");
    user.expect("Making long.jsonl");
    user.press(Key::Escape);
    assert!(!user.sees("Making") && !user.path("long.jsonl").exists());
}

#[test]
fn an_export_names_a_script_that_has_stayed_open_from_another_rom() {
    let mut user = User::with_hack(".stats 4 health=9\n");
    user.open("two.nes", made_up_rom());
    user.click("Export");
    user.expect("From two.nes + mine.basm");
    user.press(Key::Escape);
    assert!(user.export("ROM…", "built.nes") != made_up_rom());
    user.expect("built.nes, from two.nes + mine.basm");
    user.click("Close this script");
    assert!(user.export("ROM…", "built.nes") == made_up_rom());
    user.expect("from two.nes, unchanged");
}
