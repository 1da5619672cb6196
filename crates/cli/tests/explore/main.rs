mod route;

mod search;

use std::fs;
use std::path::Path;
use std::process::Command;
use tempfile::TempDir;

/// Runs a command line in a folder, and gives its status and all that it printed.
fn run(folder: &TempDir, line: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_faxsprite"));
    command.args(line.split_whitespace()).current_dir(folder);
    let output = command.env_remove("FAXANADU_ROM").env_remove("CLICOLOR_FORCE").output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), text)
}

#[track_caller]
fn says(folder: &TempDir, line: &str, status: i32, words: &str) {
    let ran = run(folder, line);
    assert!(ran.0 == status && ran.1.contains(words), "{line}: {ran:?}");
}

/// Runs a page's examples, and checks that they print what it shows.
fn follow(page: &str) -> TempDir {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs").join(page);
    let (manual, folder) =
        (fs::read_to_string(path).unwrap().replace('\r', ""), TempDir::new().unwrap());
    for example in manual.split("```console\n$ faxsprite ").skip(1) {
        let (line, shown) = example.split("```").next().unwrap().split_once('\n').unwrap();
        let (status, printed) = run(&folder, line);
        assert_eq!(status, 0, "{line}: {printed}");
        faxsprite_fixtures::assert_shown(shown, &printed);
    }
    folder
}

#[test]
fn the_sweep_of_the_manual_runs_and_all_its_scenes_pass() {
    let folder = follow("sweep.md");
    says(&folder, "test found", 0, " passed, 0 failed");
    assert!(fs::read_to_string(folder.path().join("report.html")).unwrap().contains("never moves"));
}

#[test]
fn the_balance_of_the_manual_runs_and_its_fight_replays() {
    let folder = follow("balance.md");
    let line = "balance --starter --screen roost --weapon giant-blade --tries 2";
    says(&folder, &format!("{line} -o fight.toml -o fight.json"), 0, "giant-blade");
    says(&folder, "run fight.toml", 0, "killed 1 sprite");
    says(&folder, &format!("{line} --baseline fight.toml"), 0, "100% (+0)");
    says(&folder, &format!("{line} -o fight.csv"), 1, "end its name in .html");
    says(&folder, &format!("{line} --frames 9"), 2, "up to --limit");
    says(&folder, &format!("{line} --gear daggar"), 2, "dagger");
}

#[test]
fn the_search_of_the_manual_runs_and_its_input_is_safe() {
    let folder = follow("search.md");
    says(&folder, "search fight.toml --kill owl-king -o fight.toml", 1, "is also an input");
    says(&folder, "search fight.toml --kill owl-king --keep 172", 1, "first 172 frames; --keep");
    let loose = "search fight.toml --kill owl-king --width 4 --expect happens='hero_hit'";
    says(&folder, loose, 0, "other --expect are left out");
}

#[test]
fn the_boss_with_three_phases_can_be_beaten_unhurt() {
    let folder = TempDir::new().unwrap();
    let script = include_str!("../../../../scenes/boss.basm");
    fs::write(folder.path().join("boss.basm"), script).unwrap();
    let start = "--starter --screen roost --weapon long-sword --scripts boss.basm --partial";
    let search = format!("search {start} --kill owl-king --unhurt --width 24 --frames 1500");
    says(&folder, &search, 0, "Found a way to kill owl-king unhurt");
}

#[test]
fn a_fault_in_a_script_file_comes_with_a_scene_that_finds_the_file() {
    let folder = TempDir::new().unwrap();
    let script = ".entrypoint slime\nBehavior_Wait ticks=9\n@spin:\nJump @spin\n";
    fs::write(folder.path().join("hang.basm"), script).unwrap();
    let sweep = "sweep --placed --screen glade --scripts hang.basm --partial --allow-hazards";
    says(&folder, &format!("{sweep} --scenes found -o all.json"), 1, "(hang.basm:4)");
    says(&folder, sweep, 1, "Can make the game unplayable: 1 finding");

    let json: serde_json::Value =
        serde_json::from_slice(&fs::read(folder.path().join("all.json")).unwrap()).unwrap();
    let scene = json["findings"][0]["scene"].as_str().unwrap();
    fs::write(folder.path().join("copied.toml"), scene).unwrap();
    says(&folder, "test found copied.toml", 0, "2 passed, 0 failed");
    fs::write(folder.path().join("found/older.toml"), scene).unwrap();
    says(&folder, &format!("{sweep} --scenes found"), 1, "also holds 1 scene from before");
    says(&folder, &format!("{sweep} --format csv"), 1, "\nfault,true,0:0,0,208,160,4,slime,10,0,");
}

#[test]
fn reports_hold_no_local_path() {
    let (folder, elsewhere) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let script = ".entrypoint slime\nBehavior_Wait ticks=9\n@spin:\nJump @spin\n";
    for place in [&folder, &elsewhere] {
        let path = place.path().join("hang.basm");
        fs::write(&path, script).unwrap();
        let sweep = "sweep --placed --screen glade --partial --allow-hazards";
        let outputs = "-o r.json -o r.csv -o r.html";
        says(&folder, &format!("{sweep} {outputs} --scripts {}", path.display()), 1, "Swept");
        for report in ["r.json", "r.csv", "r.html"] {
            let text = fs::read_to_string(folder.path().join(report)).unwrap();
            let private = place.path().file_name().unwrap().to_str().unwrap();
            assert!(text.contains("hang.basm") && !text.contains(private), "{report}: {text}");
        }
    }
}

#[test]
fn a_rom_that_cannot_start_is_an_error() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("made-up.nes"), faxsprite_rom::sample::image()).unwrap();
    let sweep = "sweep --rom made-up.nes --placed -o report.json";
    says(&folder, sweep, 1, "cannot sweep made-up.nes: it does not start on the console");
    assert!(!folder.path().join("report.json").exists());
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_rom_is_no_worse_than_itself_and_one_that_hangs_at_power_on_is_refused() {
    let (folder, mut file) = (TempDir::new().unwrap(), faxsprite_fixtures::usa_file());
    fs::write(folder.path().join("game.nes"), &file).unwrap();
    let sweep = "sweep --rom game.nes --placed --screen 5:36 --engine 6502 --starts 1";
    says(&folder, sweep, 0, "with edited code, a sweep of 600 frames takes");
    says(&folder, sweep, 0, "As placed: 2 findings\n");
    for words in ["As placed: 0 findings", "the baseline is the very game"] {
        says(&folder, &format!("{sweep} --baseline game.nes"), 0, words);
    }
    let whole = folder.path().join("game.nes").display().to_string();
    let (_, json) = run(&folder, &(sweep.replace("game.nes", &whole) + " --format json"));
    assert!(json.contains("made_on") && !json.contains(&whole), "{json}");
    // The reset vector leads to a jump to itself, at $FFD0.
    let end = file.len();
    file[end - 0x30..][..3].copy_from_slice(&[0x4C, 0xD0, 0xFF]);
    file[end - 4..][..2].copy_from_slice(&[0xD0, 0xFF]);
    fs::write(folder.path().join("game.nes"), &file).unwrap();
    says(&folder, sweep, 1, "3000 frames begins no game");
}

#[test]
fn mistakes_and_dead_ends_get_a_message_and_leave_no_file() {
    let folder = TempDir::new().unwrap();
    for (line, words) in [
        ("sweep -o report.txt", "end its name in .html, .json or .csv"),
        ("sweep -o nowhere/report.csv", "cannot write"),
        ("sweep --monster slim -o report.csv", "did you mean `slime`?"),
        ("sweep --baseline old.nes", "give the hack with --rom"),
        ("search --screen roost --kill owl-king", "no weapon"),
        ("search --screen arena --leave left", "no screen lies beyond the left edge"),
        ("search --screen arena --reach 200,144 --frames 3 -o way.toml", "there is no way"),
        (
            "search --screen arena --reach 200,0 --frames 40 --width 4 -o way.toml",
            "there may be none",
        ),
        ("search --screen arena --reach 200,0 --time 1 --width 999999", "a larger --time"),
    ] {
        says(&folder, line, 1, words);
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn lag_is_refused_with_no_rom_and_as_html() {
    let folder = TempDir::new().unwrap();
    says(&folder, "run --lag", 1, "give --rom");
    says(&folder, "sweep --lag", 1, "give --rom");
    says(&folder, "sweep --lag -o lag.html", 1, "no HTML");
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_lagging_screen_comes_with_a_scene_that_run_times_alike() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("game.nes"), faxsprite_fixtures::usa_file()).unwrap();
    let crowd = (1..5).map(|column| format!(".place 0:8 monodron x={} y=96\n", column * 16));
    fs::write(folder.path().join("crowd.basm"), String::from_iter(crowd)).unwrap();
    says(&folder, "run --rom game.nes --screen 0:8 --frames 60 --lag", 0, "Lag: none in 60 frames");

    let sweep = "sweep --rom game.nes --scripts crowd.basm --partial --screen 0:8 --frames 60";
    let outputs = "--starts 1 --lag --baseline game.nes --scenes found -o lag.json";
    says(&folder, &format!("{sweep} {outputs}"), 0, "in 1 of them the console misses more frames");
    let json: serde_json::Value =
        serde_json::from_slice(&fs::read(folder.path().join("lag.json")).unwrap()).unwrap();
    let busiest = format!("with {}% of the console's", json["lag"][0]["percent"]);
    says(&folder, "run found/lag-0-8.toml --rom game.nes --lag", 0, &busiest);
}
