//! What the last release gave. The expected hashes were made by that release's command: with
//! FAXSPRITE_COMMAND set to it, these tests pass too.

use crate::Folder;
use expect_test::expect;
use serde_json::Value;

const SCENES: [&str; 6] =
    ["hop", "hour-glass", "next-screen", "own-script", "platform", "showcase"];
/// The keys of its traces, less `source`, which follows the comments of the starter pack.
const KEYS: &str = "frame area screen buttons random hero sprites events fault version x y facing \
    health magic gold experience slot id name phase behaviour type script value parent by damage \
    spell item side block code address message";

fn hash(bytes: &[u8]) -> String {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
    format!("{:016x}", bytes.iter().fold(0xCBF2_9CE4_8422_2325, step))
}

/// Writes a trace's line without the keys that were added since.
fn write_released(value: &Value, out: &mut String) {
    match value {
        Value::Object(fields) => {
            for (key, value) in KEYS.split(' ').filter_map(|key| Some((key, fields.get(key)?))) {
                out.push_str(key);
                write_released(value, out);
            }
        }
        Value::Array(items) => items.iter().for_each(|item| write_released(item, out)),
        plain => out.push_str(&plain.to_string()),
    }
    out.push(';');
}

/// The hashes of a run's trace, last RAM and last picture.
fn results(folder: &Folder, what: &str) -> String {
    folder.ok(&format!("run {what} --trace run.jsonl --dump-ram run.bin --png run.png"));
    let mut trace = String::new();
    for line in folder.text("run.jsonl").lines() {
        write_released(&serde_json::from_str(line).unwrap(), &mut trace);
    }
    // That release never wrote this byte. `verify` now holds it to the original.
    let mut ram = folder.read("run.bin");
    ram[usize::from(faxsprite_engine::ram::layout::LAST_Y_FRACTION.0)] = 0;
    let hashes = [trace.into_bytes(), ram, folder.read("run.png")];
    hashes.map(|bytes| hash(&bytes)).join(" ") + "\n"
}

#[test]
fn the_example_scenes_give_the_released_results() {
    let folder = Folder::with_examples();
    let results = SCENES
        .map(|name| format!("{name:<12}") + &results(&folder, &format!("scenes/{name}.toml")));
    expect![[r#"
        hop         2fe49eb740c8a259 4f503f3a27485517 5614ab4ae0c50312
        hour-glass  70b8046d80773cb4 edb14099832011cc 70e1428b789f1a17
        next-screen 80ce51b56e2922a7 cf83185b6bfc6705 5efa108b29832d42
        own-script  e6df7eb328a63bff 60baf33cf62df68c 55bce3fb5e947b6e
        platform    7ea090eaad27dccb 2813fe18acfa4db0 60c4e6603da073fb
        showcase    9214356f1807d887 95c4cb3d679ca6ea a6e0cf44cd4da5a9
    "#]]
    .assert_eq(&results.concat());
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn fights_in_the_game_give_the_released_results() {
    let folder = Folder::with_retail_rom();
    let results = ["0:8", "1:58", "2:23", "5:7", "6:15", "7:0"].map(|screen| {
        let play =
            "--weapon dagger --spell fire --buttons \"(right 9, a 3, b 2, up+b, left 6) x20\"";
        // That release took doors only when asked, and started this hero outside the branch.
        let start = if screen == "5:7" { "--doors --hero 32,48" } else { "--doors" };
        format!("{screen:<5}")
            + &results(&folder, &format!("--rom game.nes --screen {screen} {start} {play}"))
    });
    expect![[r#"
        0:8  0fb164b357916108 86dad8f38622a434 20be94fce71bec0e
        1:58 394ebee054e7893a 6814150d492b1993 353d9a4bfe796eca
        2:23 8f0ad9d32106ea13 490ab122150e7afc d9f8d849a1ddfa66
        5:7  544db1ca22a551f0 0da422ee6c9b0c37 0f738d145d566143
        6:15 2fd2207098aa72ed 210cbd650410092e a0a4afb6fef83c35
        7:0  628660afc1e41b45 2b94235fd7e3ac27 cbe15ec6a04230eb
    "#]]
    .assert_eq(&results.concat());
}
