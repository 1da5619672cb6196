mod allocation;
mod comparing;
mod expectations;
mod mistakes;
mod movies;
mod scenes;
mod sessions;
mod traces;

use faxsprite_formats::Scene;
use faxsprite_play::{NoFiles, Report, Session};

const HEAD: &str = "version = 2\ngame = \"starter\"\n";

/// A scene for the starter pack, and its frame 0.
fn open(body: &str) -> (Scene, Session) {
    let scene = Scene::parse("test.toml", format!("{HEAD}{body}").as_bytes());
    let scene = scene.unwrap_or_else(|report| panic!("{report}"));
    let report = &mut Report::default();
    let session = scene.open(None, &mut NoFiles, report).unwrap_or_else(|| panic!("{report}"));
    (scene, session)
}

/// The last frame of a scene.
fn played(body: &str) -> Session {
    let (scene, mut session) = open(body);
    _ = scene.recording.play(&mut session);
    session
}

/// Everything that reading and opening a file finds.
fn problems(text: &[u8]) -> Report {
    let mut report = Report::default();
    if let Some(scene) = Scene::read("test.toml", text, &mut report) {
        scene.open(None, &mut |path: &str| Err(format!("there is no {path}")), &mut report);
    }
    report
}

/// The text with a few bytes changed, dropped or repeated.
fn mangled(text: &str, random: &mut fastrand::Rng) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..random.usize(1..4) {
        let at = random.usize(..bytes.len());
        match random.u8(..4) {
            0 => bytes[at] = random.u8(..),
            1 => bytes[at] = *random.choice(b"09[]{}\"=,@:+()x-\n ").unwrap(),
            2 => _ = bytes.remove(at),
            _ => bytes.insert(at, bytes[at]),
        }
    }
    bytes
}

/// A script whose slime hangs the console after 10 frames, on line 12 of a scene.
const HANGING: &str = r#"screen = "arena"
sprites = ["slime@160,160"]
[[scripts]]
partial = true
allow_hazards = true
text = """
.entrypoint slime
    Behavior_Wait ticks=10
@spin:
    Jump @spin
"""
"#;

/// A scene that uses every key which needs no file.
const FULL: &str = r#"description = "It's \"everything\"."
engine = "native"
screen = "duskwood:arena"
clear_sprites = true
random = 0x2A
frames = 90
buttons = "right 20, (b 2, wait 14) x3"
room = """
................
................
................
................
................
................
....====........
................
................
................
................
################
################
"""

[hero]
x = 40
y = 144
facing = "right"
weapon = "Long Sword"
armour = "full_plate"
shield = "none"
spell = 2
item = "red-potion"
carries = ["elixir", "pendant"]
ointment = 5
glove = 6
wing_boots = 7
hour_glass = "none"
health = 50
magic = 40
title = 9
gold = 70000
experience = 300

[[sprites]]
name = "slime"
x = 120
y = 160
slot = 2
facing = "right"
health = 30
value = 4

[[scripts]]
partial = true
text = '''
.entrypoint slime
@walk:
    Behavior_WalkForward ticks=9 speed=1.5
    Jump @walk
'''

[[edits]]
frame = 30
"x[2]" = 200
spawn = { name = "bat", x = 9, y = 8, health = 3 }

[[edits]]
frame = 40
before = { slot = 2, step = 1 }
gold = 12

[[edits]]
"blocks[17]" = [1, 2, 3]
"$0003" = 9
experience = 513

[[expect]]
sprite = "slime"
slot = 2
always = { y = [100, 160], "$00A1" = 144 }
from = 2
by = 9

[[expect]]
happens = "sprite_hit"
times = [0, 5]
"#;
