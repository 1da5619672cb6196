use crate::{follow, run, says};
use std::fs;
use tempfile::TempDir;

#[test]
fn the_route_of_the_manual_wins_and_each_verdict_has_its_status() {
    let folder = follow("route.md");
    let (status, json) = run(&folder, "route --starter --plan --format json");
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!((status, &json["verdict"]), (0, &"planned".into()));
    assert_eq!(json["steps"][3]["screens"], serde_json::json!(["0:2", "0:4", "0:3", "0:7"]));

    fs::write(folder.path().join("gone.basm"), ".remove roost pendant").unwrap();
    says(&folder, "route --starter --scripts gone.basm --partial", 1, "which is nowhere to be had");
    says(&folder, "route --starter -o win.fm2", 2, "a movie needs a ROM");
    says(&folder, "route --rom none.nes", 2, "none.nes");
    says(&folder, "route Seed.NES", 2, "tip: a ROM is given as '--rom Seed.NES'");
}

#[test]
fn a_boss_whose_script_gives_the_key_is_fought_for_it() {
    let folder = TempDir::new().unwrap();
    let script = ".remove roost pendant\n.entrypoint owl-king\nOnDeath @gift\n\
                  Behavior_Wait ticks=0\nEnd\n@gift:\nGive key-a\nDie";
    fs::write(folder.path().join("gift.basm"), script).unwrap();
    let line = "route --starter --scripts gift.basm --partial";
    says(&folder, line, 0, "Kill owl-king on 0:6 (roost), for key-a");
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_run_that_runs_out_of_time_goes_on_from_its_part_to_the_ending() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("game.nes"), faxsprite_fixtures::usa_file()).unwrap();
    let line = "route --rom game.nes -o win.fm2";
    says(&folder, &format!("{line} --time 3"), 3, "Wrote win.part.fm2");
    says(&folder, &format!("{line} --movie win.part.fm2"), 0, "which ends the game\n\nWon in ");
    assert!(!folder.path().join("win.part.fm2").exists());

    says(&folder, "run --rom game.nes --movie win.fm2", 0, "7:0");
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn the_movie_of_the_whole_game_reaches_the_closing_dialogue() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("game.nes"), faxsprite_fixtures::usa_file()).unwrap();
    fs::copy(faxsprite_fixtures::WHOLE_GAME, folder.path().join("win.zip")).unwrap();
    let line = "run --rom game.nes --movie win.zip --buttons wait --frames 800";
    says(&folder, line, 0, "dialogue 121 opens");
}
